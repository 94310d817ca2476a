//! Edits that a footprint counts though they change no code, as far as that can be told without a parser.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::base::{ChangedFile, Content};
use crate::syntax::language::Language;

/// False for a change of mode, for content that cannot be seen, and for comments and spacing in a language that is not
/// parsed.
pub fn may_change_code(file: &ChangedFile) -> bool {
    let (Some(Content::Bytes(before)), Some(Content::Bytes(after))) = (&file.before, &file.after) else { return false };
    let notation = Notation::of(&file.path);
    before != after && (Language::of_path(&file.path).is_some() || notation.code(before) != notation.code(after))
}

/// The lines that hold more than comments and spacing.
pub fn unparsed_code_lines(path: &str, text: &str) -> usize {
    Notation::of(path).code_and_lines(text.as_bytes()).1
}

/// The contents of `grammars/notations.toml`, which explains each key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Notations {
    notation: Vec<Notation>,
    fallback: Notation,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Notation {
    endings: Vec<String>,
    line_comments: Vec<String>,
    block_comments: Vec<(String, String)>,
    indentation_counts: bool,
    free_form: bool,
    comments_start_lines: bool,
}

static NOTATIONS: LazyLock<Notations> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../grammars/notations.toml")).expect("a test loads the notations")
});

impl Notation {
    fn of(path: &str) -> &'static Self {
        let ending = path.rsplit(['.', '/']).next().unwrap_or(path);
        let listed = NOTATIONS.notation.iter().find(|notation| notation.endings.iter().any(|it| it == ending));
        listed.unwrap_or(&NOTATIONS.fallback)
    }

    /// The text without comments, and without spacing but what parts two words. What stands in quotes on one line is kept whole.
    fn code(&self, text: &[u8]) -> Vec<u8> {
        self.code_and_lines(text).0
    }

    /// With the number of lines that add to the code.
    fn code_and_lines(&self, text: &[u8]) -> (Vec<u8>, usize) {
        let (mut code, mut lines, mut comment_closer) = (Vec::new(), 0, None::<&str>);
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
        if text.starts_with(b"#!") {
            code.extend(text.iter().take_while(|&&byte| byte != b'\n'));
        }
        for line in text.split(|&byte| byte == b'\n') {
            let start = line.len() - line.trim_ascii_start().len();
            let (mut at, length_before) = (start, code.len());
            while let rest @ [first, tail @ ..] = &line[at..] {
                let begins = |mark: &str| rest.starts_with(mark.as_bytes());
                let may_be_comment = at == start || !self.comments_start_lines && line[at - 1].is_ascii_whitespace();
                at += if let Some(end) = comment_closer.take_if(|end| begins(end)) {
                    end.len()
                } else if comment_closer.is_some() {
                    1
                } else if may_be_comment && self.line_comments.iter().any(|mark| begins(mark)) {
                    break;
                } else if let Some((opener, end)) = self.block_comments.iter().find(|(opener, _)| begins(opener)) {
                    comment_closer = Some(end);
                    opener.len()
                } else if first.is_ascii_whitespace() {
                    1
                } else {
                    let quoted = b"\"'".contains(first).then(|| memchr::memchr(*first, tail)).flatten();
                    let length = quoted.map_or(1, |inner| inner + 2);
                    let follows_space = at == start || line[at - 1].is_ascii_whitespace();
                    if follows_space && is_word(first) && code.last().is_some_and(is_word) {
                        code.push(b' ');
                    }
                    code.extend(&rest[..length]);
                    length
                };
            }
            lines += usize::from(code.len() > length_before);
            if !self.free_form && code.len() > length_before {
                code.extend(if self.indentation_counts { &line[..start] } else { &[] });
                code.push(b'\n');
            }
        }
        (code, lines)
    }
}

#[cfg(test)]
mod tests {
    use super::Notation;

    #[test]
    fn comments_and_spacing_are_told_from_code() {
        for (path, before, after, is_same) in [
            ("a.yaml", "a:\n  b: 1\n", "a:  # Why.\r\n\n# More.\n  b:  1\n", true),
            ("a.yaml", "a:\n  b: 1\n", "a:\nb: 1\n", false),
            ("a.yaml", "a: \"x y # z\"\n", "a: \"xy # z\"\n", false),
            ("a.sh", "rm a b\n", "rm ab\n", false),
            ("a.sh", "rm a\nb\n", "rm a b\n", false),
            ("a.sh", "#!/bin/sh\nrm a\n", "#!/bin/bash\nrm a\n", false),
            ("a.yaml", "a: x#1\n", "a: x#2\n", false),
            ("a.css", "#a { color: red }\n", "#a { color: blue }\n", false),
            ("a.css", "a { top: 0 }\n", "/* One\ntwo */ a {\n  top: 0\n}\n", true),
            ("pom.xml", "<a/>\n", "<!-- One\ntwo -->\n<a/>\n", true),
            ("a.unknown", "a\n", "// One\na\n", true),
            ("a.unknown", "#define A 1 // 2\n", "#define A 1 // 3\n", false),
        ] {
            let notation = Notation::of(path);
            assert_eq!(notation.code(before.as_bytes()) == notation.code(after.as_bytes()), is_same, "{after}");
        }
    }
}
