//! Reads a file's lines in order. What a line means depends on the block around it: `size_t count` is a declaration
//! only under a header such as `cdef:`.

use std::ops::Range;

use super::statement::{self, Members, Statement};
use crate::syntax::token::{Kind, Tokens};

pub struct Line {
    pub tokens: Range<usize>,
    pub statement: Statement,
    /// The header of the `cdef` block that it stands in directly, without the colon.
    pub block: Option<Range<usize>>,
}

#[derive(Clone, Default)]
struct Block {
    /// Of its header.
    column: usize,
    members: Members,
    header: Option<Range<usize>>,
}

pub fn lines<'t>(tokens: &'t Tokens) -> impl Iterator<Item = Line> + 't {
    let mut open: Vec<Block> = Vec::new();
    tokens.logical_lines().map(move |line| {
        let column = tokens.column(line.start);
        while open.pop_if(|block| block.column >= column).is_some() {}
        let outer = open.last().cloned().unwrap_or_default();
        let statement = match tokens.kind(line.start) {
            Kind::At => Statement::Python,
            _ => statement::read(tokens, line.clone(), outer.members),
        };
        let inner = match &statement {
            // A block inside another may lack the keyword.
            Statement::Block { .. } if outer.header.is_some() && tokens.text(line.start) != "cdef" => {
                Some((Members::Declarations, outer.header.clone()))
            }
            Statement::Block { colon } => Some((Members::Declarations, Some(line.start..*colon))),
            // The items of an enum without a name belong to the block around it.
            Statement::Class(class) if class.name.is_empty() => Some((class.members, outer.header.clone())),
            Statement::Class(class) => Some((class.members, None)),
            Statement::Fused { .. } => Some((Members::Types, None)),
            Statement::Function { .. } | Statement::Property { .. } => Some((Members::Python, None)),
            _ => None,
        };
        open.extend(inner.map(|(members, header)| Block { column, members, header }));
        Line { tokens: line, statement, block: outer.header }
    })
}
