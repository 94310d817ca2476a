//! Runs tree-sitter on a budget. Its time is linear on valid code, and can be quadratic on anything else.

use std::cell::Cell;
use std::ops::ControlFlow;

use tree_sitter::{ParseOptions, ParseState, Parser, Tree};

/// The work that parsing one text may take, in steps of the parser.
pub const BUDGET: usize = 10_000_000;
/// tree-sitter reports progress after this many steps.
const STEPS_IN_A_REPORT: usize = 100;
/// A step costs about this many ordinary ones while the parser recovers from an error.
const RECOVERY_WEIGHT: usize = 20;
/// The text is handed over in pieces, so that a lexer which reads the same range again and again is charged too.
const PIECE: usize = 256;
const STEPS_IN_A_PIECE: usize = 16;

/// The tree and the work that it took, or `None` once the budget is spent.
pub fn parse_on_budget(parser: &mut Parser, text: &str) -> Option<(Tree, usize)> {
    let spent = Cell::new(0);
    let can_pay = |steps| {
        spent.set(spent.get() + steps);
        spent.get() <= BUDGET
    };
    let mut read = |offset: usize, _| {
        let rest = if offset <= text.len() && can_pay(STEPS_IN_A_PIECE) { &text.as_bytes()[offset..] } else { &[] };
        &rest[..rest.len().min(text.ceil_char_boundary(offset + PIECE).saturating_sub(offset))]
    };
    let mut report = |state: &ParseState| {
        let weight = if state.has_error() { RECOVERY_WEIGHT } else { 1 };
        if can_pay(STEPS_IN_A_REPORT * weight) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let tree = parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut report)));
    // Else the next parse would resume an abandoned one.
    parser.reset();
    tree.zip(Some(spent.get())).filter(|&(_, work)| work <= BUDGET)
}
