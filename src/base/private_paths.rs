//! Results are made for sharing, so they do not tell where their author keeps files.

const SEPARATORS: [char; 2] = ['/', '\\'];
/// What may stand directly before a path in a sentence, and directly after one.
const OPENERS: [char; 7] = [' ', '\n', '(', '`', '"', '\'', '='];
const CLOSERS: [char; 8] = [':', ',', ';', ')', '`', '"', '\'', '\n'];

fn is_absolute(text: &str) -> bool {
    match text.as_bytes() {
        [b'/' | b'\\', next, ..] => !next.is_ascii_whitespace(),
        [drive, b':', b'/' | b'\\', ..] => drive.is_ascii_alphabetic(),
        _ => false,
    }
}

/// An absolute path is cut to its last part, and anything else stays as it is.
pub fn shortened(path: &str) -> String {
    match path.trim_end_matches(SEPARATORS).rsplit_once(SEPARATORS) {
        Some((_, last)) if is_absolute(path) => format!("…/{last}"),
        _ => path.to_owned(),
    }
}

/// Shortens each absolute path in a message.
pub fn without_absolute_paths(message: &str) -> String {
    let (mut result, mut rest) = (String::new(), message);
    while !rest.is_empty() {
        let end = if is_absolute(rest) {
            path_length(rest)
        } else {
            rest.find(OPENERS).map_or(rest.len(), |opener| opener + 1)
        };
        result += &shortened(&rest[..end]);
        rest = &rest[end..];
    }
    result
}

pub fn shorten_in(message: &mut String) {
    *message = without_absolute_paths(message);
}

/// A folder's name may hold a space, as in `/Users/Jo Doe/x`, so a path takes in the next word if that has a separator.
fn path_length(text: &str) -> usize {
    // The colon of a drive ends nothing.
    let limit = text.char_indices().skip(2).find(|(_, it)| CLOSERS.contains(it)).map_or(text.len(), |(at, _)| at);
    let mut words = text[..limit].split(' ');
    let first = words.next().map_or(0, str::len);
    let further = words.take_while(|word| word.contains(SEPARATORS) && !is_absolute(word));
    first + further.map(|word| word.len() + 1).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::without_absolute_paths;

    #[test]
    fn only_absolute_paths_are_shortened() {
        for (message, shown) in [
            ("/home/jo/clones/o__r: no such folder", "…/o__r: no such folder"),
            ("looked in `/Users/Jo Doe/é` and (C:\\Users\\jo\\x.diff)", "looked in `…/é` and (…/x.diff)"),
            ("/a/b /c/d/ is gone", "…/b …/d is gone"),
            ("src/a.py, 1 / 2 and https://host/o/r", "src/a.py, 1 / 2 and https://host/o/r"),
        ] {
            assert_eq!(without_absolute_paths(message), shown);
        }
    }
}
