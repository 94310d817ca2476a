//! Edits that a footprint counts though they change no code, as far as that can be told without a parser.

use crate::language::Language;
use crate::model::{ChangedFile, Content};

/// False for a change of mode, for content that cannot be seen, and for blank lines, spacing and whole lines of
/// comment in a language that is not parsed.
pub fn may_change_code(file: &ChangedFile) -> bool {
    let (Some(Content::Bytes(before)), Some(Content::Bytes(after))) = (&file.before, &file.after) else { return false };
    before != after && (Language::of_path(&file.path).is_some() || !code(before).eq(code(after)))
}

fn code(bytes: &[u8]) -> impl Iterator<Item = &u8> {
    let is_comment = |line: &[u8]| {
        let is_directive =
            ["#if", "#el", "#endif", "#define", "#include"].iter().any(|word| line.starts_with(word.as_bytes()));
        !is_directive
            && ["#", "//", "/*", "<!--", "-- ", ";", "{#"].iter().any(|mark| line.starts_with(mark.as_bytes()))
    };
    let lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(move |line| !is_comment(line));
    lines.flatten().filter(|byte| !byte.is_ascii_whitespace())
}
