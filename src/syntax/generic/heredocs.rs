//! Keeps overlong heredoc names from a parser that cannot hold them.
//!
//! Ruby's scanner stores a name's length in one byte, and aborts the process on a longer name. A lost quote, as in
//! `<<'TEXT`, is enough to make one.

use std::borrow::Cow;

/// The room for the names that one line opens, and what the scanner stores beside each.
const ROOM: usize = 255;
const OVERHEAD: usize = 4;

/// The text for the parser, with a space for the last character of each opener whose name does not fit. Offsets stay
/// the same. In a string or a comment this changes no node, and a real heredoc becomes a syntax error.
pub fn without_overlong_names<'t>(text: &'t str, opener: &str) -> Cow<'t, str> {
    let mut safe = Cow::Borrowed(text);
    let (mut used, mut previous) = (0, 0);
    let starts = opener.bytes().take(1).flat_map(|first| memchr::memchr_iter(first, text.as_bytes()));
    for at in starts.filter(|&at| text[at..].starts_with(opener)) {
        if text[std::mem::replace(&mut previous, at)..at].contains('\n') {
            used = 0;
        }
        let end = at + opener.len();
        let Some(length) = name_length(&text[end..]) else { continue };
        if used + length + OVERHEAD > ROOM {
            safe.to_mut().replace_range(end - 1..end, " ");
        } else {
            used += length + OVERHEAD;
        }
    }
    safe
}

/// `None` where no name follows the opener. It counts no further than the room.
fn name_length(after_opener: &str) -> Option<usize> {
    let mut characters = after_opener.strip_prefix(['~', '-']).unwrap_or(after_opener).chars().take(ROOM);
    let is_in_word = |character: &char| character.is_alphanumeric() || *character == '_';
    match characters.next()? {
        quote @ ('\'' | '"' | '`') => Some(characters.take_while(|&character| character != quote).count()),
        first if is_in_word(&first) => Some(1 + characters.take_while(is_in_word).count()),
        _ => None,
    }
}
