//! Siblings by the look of lines, which serves for a table in any kind of file.

use crate::analysis::locate::terms::words;

/// How many lines above and below are searched.
const REACH: usize = 25;
/// A longer line is data.
pub const LONGEST_LINE: usize = 300;
pub const MOST_SIBLINGS: usize = 10;

/// What stands around a word, with each word before it blanked out.
#[derive(PartialEq)]
struct Position {
    before: String,
    next: Option<char>,
}

fn positions(line: &str) -> impl Iterator<Item = (&str, Position)> {
    let (mut before, mut end) = (String::new(), 0);
    words(line).map(move |word| {
        let start = word.as_ptr() as usize - line.as_ptr() as usize;
        // Indentation counts, but not the spaces that align a column.
        before.extend(line[end..start].chars().filter(|character| end == 0 || !character.is_whitespace()));
        end = start + word.len();
        // The last entry of a list often has no comma.
        let next = line[end..].trim_start().chars().next().filter(|&next| next != ',');
        let position =
            Position { before: before.clone(), next: next.map(|it| if it.is_alphanumeric() { 'w' } else { it }) };
        before.push('w');
        (word, position)
    })
}

/// The words that stand where `word` stands in `lines[at]`, on the nearest lines that `is_old` takes.
pub fn siblings<'t>(lines: &[&'t str], at: usize, word: &str, is_old: impl Fn(usize) -> bool) -> Vec<&'t str> {
    let Some((_, own)) = positions(lines[at]).find(|&(other, _)| other == word) else { return Vec::new() };
    let nearby = (1..=REACH).flat_map(|distance| [at.checked_sub(distance), Some(at + distance)]).flatten();
    let mut found = Vec::new();
    for line in nearby.filter(|&other| is_old(other)).filter_map(|other| lines.get(other)) {
        if line.len() <= LONGEST_LINE
            && let Some((sibling, _)) = positions(line).find(|(_, position)| *position == own)
            && found.len() < MOST_SIBLINGS
            && !found.contains(&sibling)
        {
            found.push(sibling);
        }
    }
    found
}
