//! Python's expressions, statements and types.

mod bindings;
pub(super) mod branches;

use std::cell::LazyCell;
use std::ops::Range;

use super::Python;
use super::cython::references as cython;
use crate::base::{DefinitionKind, Expression, Name, NodeId, Signature};
use crate::syntax::language::Keyword;
use crate::syntax::references::expressions::{expression, expressions};
use crate::syntax::references::lambdas::LambdaHeader;
use crate::syntax::references::parameters::{self, Owner, Parameters};
use crate::syntax::references::statements::statements;
use crate::syntax::references::{Cursor, Extractor, Nodes, ReferenceHooks, calls, types};
use crate::syntax::token::Kind;

const SUPER: Name = Name::constant("super");
const ISINSTANCE: Name = Name::constant("isinstance");

impl ReferenceHooks for Python {
    /// Only `return` gives a function its value.
    fn body(&self, ex: &mut Extractor) -> NodeId {
        let (tokens, body) = (ex.cursor.tokens, ex.cursor.rest());
        let is_function = |index: u32| ex.parsed.definitions[index as usize].kind == DefinitionKind::Function;
        if ex.facts.definition().is_some_and(is_function) {
            let exceptions = LazyCell::new(|| bindings::names_from_elsewhere(tokens, body));
            ex.with_late_locals(statements, |name| !exceptions.contains(&name));
        } else {
            statements(ex);
        }
        ex.returned
    }

    fn result_type(&self, ex: &mut Extractor) -> NodeId {
        if *self == Self::Cython { cython::c_type(ex) } else { types::type_expression(ex) }
    }

    fn finish_signature(&self, ex: &mut Extractor, index: usize, signature: &mut Signature) {
        signature.is_conditional |= *self == Self::Cython && cython::keeps_namesakes(ex, index);
    }

    fn parameter_list(&self, ex: &mut Extractor, range: Range<usize>, owner: Owner) -> Parameters {
        if *self == Self::Cython {
            cython::parameter_list(ex, range, owner)
        } else {
            parameters::list(ex, range, owner)
        }
    }

    fn operand(&self, ex: &mut Extractor) -> Option<NodeId> {
        if *self == Self::Cython { cython::cast(ex) } else { None }
    }

    fn statement(&self, ex: &mut Extractor) -> Option<NodeId> {
        if *self == Self::Cython && cython::statement(ex) {
            return Some(NodeId::UNKNOWN);
        }
        if branches::at_branching_statement(&ex.cursor) {
            ex.nested(branches::branching_statement);
            return Some(NodeId::UNKNOWN);
        }
        // The header of a clause or of a comprehension opens no scope of its own.
        let Kind::Keyword(keyword @ (Keyword::If | Keyword::For | Keyword::Catch | Keyword::Try | Keyword::With)) =
            ex.cursor.peek()
        else {
            return None;
        };
        ex.cursor.at += 1;
        match keyword {
            Keyword::If => _ = expression(ex),
            Keyword::For => _ = self.loop_binding(ex),
            _ => bindings::aliases(ex, keyword == Keyword::Catch),
        }
        Some(NodeId::UNKNOWN)
    }

    fn assignment(&self, ex: &mut Extractor) -> bool {
        bindings::assignment(ex)
    }

    fn special_names(&self) -> &'static [Name] {
        &[SUPER, ISINSTANCE]
    }

    fn special_call(&self, ex: &mut Extractor) -> Option<NodeId> {
        match ex.cursor.name() {
            SUPER => {
                ex.cursor.at += 1;
                ex.cursor.skip();
                Some(ex.emit(Expression::Super))
            }
            ISINSTANCE => {
                bindings::narrow_by_isinstance(ex);
                None
            }
            _ => None,
        }
    }

    /// The keys of a dictionary are expressions.
    fn brace_literal(&self, ex: &mut Extractor) {
        self.items(ex, NodeId::UNKNOWN);
    }

    fn items(&self, ex: &mut Extractor, callee: NodeId) -> Nodes {
        match ex.cursor.find_kind(Kind::Keyword(Keyword::For)) {
            Some(clause) => Nodes::from_elem(comprehension(ex, clause), 1),
            None => calls::items(ex, callee),
        }
    }

    fn marked_argument(&self, ex: &mut Extractor) -> NodeId {
        calls::keyword_argument(ex)
    }

    /// `as` binds a name, and is no cast.
    fn keyword_operator(&self, _ex: &mut Extractor, _left: NodeId) -> Option<NodeId> {
        None
    }

    fn trailing_condition(&self, ex: &mut Extractor, value: NodeId) -> Option<NodeId> {
        Some(branches::conditional_expression(ex, value))
    }

    /// `lambda parameters: body`
    fn lambda_header(&self, cursor: &Cursor) -> Option<LambdaHeader> {
        if cursor.peek() == Kind::Keyword(Keyword::Lambda) { LambdaHeader::until(cursor, Kind::Colon) } else { None }
    }

    /// A brace opens a dictionary or a set, and never a block.
    fn lambda_body(&self, ex: &mut Extractor) -> NodeId {
        expression(ex)
    }

    /// The forward reference `"module.Type"`.
    fn primary_type(&self, ex: &mut Extractor) -> Option<NodeId> {
        ex.cursor.eat(Kind::String).then(|| types::dotted_type(ex, ex.cursor.unquoted(ex.cursor.at - 1)))
    }
}

/// Reads `item for name in values`. The clauses are read first, as they bind the item's names.
fn comprehension(ex: &mut Extractor, first_clause: usize) -> NodeId {
    ex.scoped(|ex| {
        ex.within(first_clause..ex.cursor.end, statements);
        let item = ex.within(ex.cursor.at..first_clause, expressions);
        ex.derive(item, Expression::Array)
    })
}
