//! Go ends statements at line ends, and its tools take orders from comments.

use super::Go;
use crate::syntax::fingerprint::{Builder, Layout, Spacing};
use crate::syntax::token::{Kind, Tokens};

impl Layout for Go {
    fn mark(&self, builder: &mut Builder) {
        let tokens = builder.tokens;
        for at in 0..tokens.len() {
            if at > 0 && tokens.starts_line(at) && !tokens.kind(at).is_closer() && ends_statement(tokens, at - 1) {
                builder.notes[at].spacing = Spacing::StartsStatement;
            }
            if tokens.text(at) == "\"C\"" {
                keep_cgo_preamble(builder, at);
            }
        }
        // `go test` compares an example's output with the comment that ends it.
        for needle in ["// Output:", "// Unordered output:"] {
            let mut comments = builder.comments_with(needle);
            comments.dedup_by_key(|(_, next)| *next);
            for (line, next) in comments {
                builder.keep_lines(line.start..builder.gap_before(next).end);
            }
        }
    }
}

/// Whether Go inserts a semicolon after this token at a line's end.
fn ends_statement(tokens: &Tokens, at: usize) -> bool {
    let kind = tokens.kind(at);
    let is_operand = matches!(kind, Kind::Name | Kind::Integer | Kind::Float | Kind::String | Kind::Char);
    let words = ["break", "continue", "fallthrough", "return", "true", "false", "nil", "++", "--"];
    is_operand || kind.is_closer() || words.contains(&tokens.text(at))
}

/// The comment directly above `import "C"` is C code. `name` is the token `"C"`.
fn keep_cgo_preamble(builder: &mut Builder, name: usize) {
    let tokens = builder.tokens;
    let is_import = |back: usize| name >= back && tokens.text(name - back) == "import";
    let mut documented = Vec::new();
    if is_import(1) {
        documented.push(name - 1);
    } else if is_import(2) && tokens.kind_before(name) == Kind::OpenParen {
        documented.extend([name - 2, name]);
    } else if tokens.starts_line(name) && tokens.kind_before(name) == Kind::String {
        documented.push(name);
    }
    for at in documented {
        let gap = builder.gap_before(at);
        let comments = &tokens.text[gap.clone()];
        let is_parted = comments[comments.trim_end().len()..].matches('\n').count() > 1;
        if !is_parted {
            builder.keep_lines(gap);
        }
    }
}
