//! A direct parser for PHP: it builds the tree that tree-sitter would, many times faster.
//!
//! It reads valid code only, by recursive descent, and declines a file at the first thing that it does not know. The
//! generic tier then asks tree-sitter, which also recovers from errors. So every function here gives `None` to decline,
//! and follows the rule of `tree-sitter-php` whose node it builds.
//!
//! A literal has no children here but the code that is interpolated in it. Apart from that, the trees differ only where
//! tree-sitter misreads valid code, as when it takes the constant `E1` for a number.

mod classes;
mod expressions;
mod functions;
mod lexer;
mod names;
mod operands;
mod parser;
mod statements;
mod strings;
mod vocabulary;

use crate::syntax::query::Tree;

pub fn parse(text: &str) -> Option<Tree> {
    // tree-sitter takes this character for an error, even in a comment.
    if memchr::memchr(0, text.as_bytes()).is_some() {
        return None;
    }
    let mut parser = parser::Parser::new(text.as_bytes());
    parser.program()?;
    Some(parser.into_tree())
}
