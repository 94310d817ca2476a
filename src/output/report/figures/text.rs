//! How much room text takes. SVG does not wrap, and the font is the reader's, so widths are estimated from above.

use unicode_width::UnicodeWidthChar;

use crate::base::printable;

/// These three have the same widths.
pub const FONT_FAMILY: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";
pub const FONT_SIZE: f64 = 7.0;
pub const LINE_HEIGHT: f64 = 8.0;

/// XML has no way to hold control characters, or the last two of the basic plane.
pub fn writable(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

pub fn width(text: &str) -> f64 {
    writable(text).chars().map(advance).sum()
}

pub fn widest<'t>(texts: impl IntoIterator<Item = &'t String>) -> f64 {
    texts.into_iter().map(|text| width(text)).fold(0.0, f64::max)
}

fn advance(character: char) -> f64 {
    let ems = match character {
        'i' | 'j' | 'l' | 'f' | 't' | 'I' | ' ' | '.' | ',' | ':' | '/' => 0.28,
        'r' | '-' | '(' | ')' => 0.34,
        'm' | 'w' | 'M' => 0.84,
        'W' | '@' | '%' => 1.02,
        'A'..='Z' | '&' => 0.78,
        'a'..='z' | '0'..='9' | '_' => 0.56,
        _ if character.is_ascii() => 0.6,
        _ if character.width() == Some(0) => 0.0,
        _ => 1.1,
    };
    ems * FONT_SIZE
}

/// Lines of at most this width, which end after a space or a sign where they can. Nothing is left out, since two
/// names may differ anywhere.
pub fn wrapped(text: &str, most: f64) -> Vec<String> {
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0.0);
    let text = writable(text);
    // A model's name has dashes, so it is broken at them only if it fits on no line.
    let words = text.split_inclusive([' ', '/']).flat_map(|word| {
        let is_long = width(word.trim_end()) > most;
        word.split_inclusive(move |character| is_long && "-_+".contains(character))
    });
    for word in words {
        // What is still too long is broken anywhere.
        let needed = width(word.trim_end());
        let mut starts_line = needed <= most && used + needed > most;
        for character in word.chars() {
            if std::mem::take(&mut starts_line) || character != ' ' && used + advance(character) > most {
                lines.push(std::mem::take(&mut line));
                used = 0.0;
            }
            line.push(character);
            used += advance(character);
        }
    }
    lines.into_iter().chain([line]).map(|line| line.trim_end().to_owned()).collect()
}
