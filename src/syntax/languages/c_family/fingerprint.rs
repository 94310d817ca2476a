//! In C and C++, the preprocessor gives a meaning to some line ends, spaces and commas.

use super::CFamily;
use crate::syntax::fingerprint::{Builder, Layout};
use crate::syntax::token::{Kind, Tokens};

impl Layout for CFamily {
    /// In a macro's call, a last comma adds an empty argument.
    fn is_optional_comma(&self, tokens: &Tokens, at: usize) -> bool {
        tokens.kind(at + 1) == Kind::CloseBrace
    }

    /// A backslash at the end of a `//` comment turns the next line into comment too.
    fn mark(&self, builder: &mut Builder) {
        for (line, _) in builder.comments_with("//") {
            if builder.tokens.text[line.clone()].trim_end().ends_with('\\') {
                builder.keep(line.start, "\\");
            }
        }
    }
}
