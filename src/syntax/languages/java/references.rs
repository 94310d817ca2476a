//! Java's expressions, statements and types.

use super::Java;
use crate::base::{Expression, List, Name, NodeId, Usage};
use crate::syntax::language::Keyword;
use crate::syntax::references::{Cursor, Extractor, ReferenceHooks, control, operands, postfix, statements, types};
use crate::syntax::token::Kind;

/// The keywords of `outer.new Inner()` and `Type.class`. After a dot, the scan takes them for names.
const MEMBER_KEYWORDS: [Name; 2] = [Name::constant("new"), Name::constant("class")];

impl ReferenceHooks for Java {
    /// Methods, classes and variables have separate names, so a definition hides no local.
    fn local_definition(&self, _ex: &mut Extractor, _name: &str) {}

    fn statement(&self, ex: &mut Extractor) -> Option<NodeId> {
        if ex.cursor.peek() == Kind::Keyword(Keyword::Case) {
            let subject = ex.context.subject;
            control::case_label(ex, |ex| control::typed_labels(ex, subject));
            return Some(NodeId::UNKNOWN);
        }
        if ex.cursor.ahead(1) == Kind::OpenBrace && ex.cursor.eat_keyword(Keyword::Modifier) {
            return Some(statements::block(ex));
        }
        // After the `public <T>` of an anonymous class's generic method, the rest reads as a declaration.
        ex.anonymous_base.known()?;
        let open = ex.cursor.find(|_, kind| kind != Kind::Keyword(Keyword::Modifier))?;
        if ex.cursor.kind(open) != Kind::Less {
            return None;
        }
        ex.cursor.at = ex.cursor.end_of_type_arguments(open)?;
        Some(NodeId::UNKNOWN)
    }

    fn special_names(&self) -> &'static [Name] {
        &MEMBER_KEYWORDS
    }

    /// A variable cannot be called, so a call looks only among the methods of anonymous classes.
    fn local_callee(&self, name: Name) -> Name {
        method_key(name)
    }

    /// An anonymous class's own methods are no definitions, but they hide the outer methods of their names.
    fn construction_body(&self, ex: &mut Extractor, class: NodeId) {
        ex.scoped(|ex| {
            let tokens = ex.cursor.tokens;
            for at in tokens.top_level(ex.cursor.group()) {
                let follows_type = matches!(
                    tokens.kind_before(at),
                    Kind::Name | Kind::Greater | Kind::CloseSquare | Kind::Keyword(Keyword::Primitive)
                );
                if follows_type && tokens.kind(at + 1) == Kind::OpenParen {
                    ex.locals.bind(method_key(ex.cursor.name_at(at)), NodeId::UNKNOWN);
                }
            }
            operands::anonymous_class(ex, class);
        });
    }

    /// What stands before `::` may be a variable.
    fn usage(&self, cursor: &Cursor, next: usize) -> Option<Usage> {
        (cursor.kind(next) == Kind::Scope).then_some(Usage::Value)
    }

    /// The method reference `owner::name` counts as a call of the method, and its value is a function.
    fn postfix(&self, ex: &mut Extractor, owner: NodeId) -> Option<NodeId> {
        if !ex.cursor.eat(Kind::Scope) {
            return None;
        }
        ex.token_as(Expression::Member(owner, ex.cursor.name(), Usage::Call));
        Some(ex.emit(Expression::Function(List::default())))
    }

    fn member(&self, ex: &mut Extractor, owner: NodeId) -> Option<NodeId> {
        match (ex.cursor.peek(), ex.cursor.text()) {
            (Kind::Name, "new") => Some(operands::construction(ex)),
            (Kind::Name, "class") => Some(ex.token_as(Expression::Literal(Name::constant("Class")))),
            // `owner.<Type>method()`
            (Kind::Less, _) => {
                types::type_arguments(ex, owner);
                Some(if ex.cursor.peek() == Kind::Less { NodeId::UNKNOWN } else { postfix::member(ex, owner) })
            }
            _ => None,
        }
    }
}

/// Keeps the methods of an anonymous class apart from locals of the same name.
fn method_key(name: Name) -> Name {
    Name(!name.0)
}
