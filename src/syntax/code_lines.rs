//! Counts the lines of a file that hold code.

use super::Refusal;
use super::language::Language;

/// The lines that are not blank and hold some part of a token. Comments and docstrings are no code, and every branch
/// of an `#if` is.
pub fn code_lines(language: &'static Language, text: &str) -> Result<usize, Refusal> {
    let (mut count, mut counted_until) = (0, 0);
    for token in language.front_end.code_tokens(language, text)? {
        let mut start = token.start as usize;
        for part in text.as_bytes()[start..token.end as usize].split_inclusive(|&byte| byte == b'\n') {
            if start >= counted_until && !part.trim_ascii().is_empty() {
                count += 1;
                counted_until = memchr::memchr(b'\n', &text.as_bytes()[start..]).map_or(text.len(), |end| start + end);
            }
            start += part.len();
        }
    }
    Ok(count)
}
