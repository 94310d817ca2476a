//! What is particular to reading Go.

mod build_tags;
mod fingerprint;
mod outline;
mod references;

use std::ops::Range;

use crate::base::{Binding, Definition, Visibility};
use crate::syntax::definitions::{Candidate, CandidateHooks};
use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::imports::ImportReader;
use crate::syntax::outline::OutlineStyle;
use crate::syntax::token::{Kind, Tokens};

pub struct Go;

impl DefinitionHooks for Go {
    fn is_opt_in(&self, text: &str) -> bool {
        build_tags::is_opt_in(text)
    }

    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::Braces(&Self)
    }

    /// Reads Go's imports, alone or in a group.
    fn read_import(&self, reader: &mut ImportReader, statement: Range<usize>) {
        let tokens = reader.tokens;
        for at in statement.filter(|&at| tokens.kind(at) == Kind::String) {
            let binding = match (tokens.kind_before(at), tokens.text(at - 1)) {
                (Kind::Dot, _) => Binding::Everything,
                (Kind::Name, "_") => Binding::File,
                (Kind::Name, alias) => Binding::Module { alias: Some(alias.into()) },
                _ => Binding::Module { alias: None },
            };
            reader.add(&reader.unquoted(at), binding, at);
        }
    }
}

impl CandidateHooks for Go {
    /// The parser does not see a method's type parameters.
    fn complete_match(&self, tokens: &Tokens, candidate: &mut Candidate, _declarator: Option<Range<usize>>) {
        let after_name = candidate.shape.name.end;
        if !candidate.shape.receiver.is_empty() && tokens.kind(after_name) == Kind::OpenSquare {
            candidate.shape.type_parameters = after_name..tokens.after(after_name);
        }
    }

    /// The receiver's last name before any type arguments, however many parentheses stand around it.
    fn qualifier(&self, tokens: &Tokens, candidate: &Candidate) -> Option<String> {
        let before_arguments = candidate.shape.receiver.clone().take_while(|&at| tokens.kind(at) != Kind::OpenSquare);
        let name = before_arguments.filter(|&at| tokens.kind(at) == Kind::Name).last()?;
        Some(tokens.text(name).to_owned())
    }

    fn fixed_visibility(&self, definition: &Definition, _is_member: bool) -> Option<Visibility> {
        Some(if definition.name.starts_with(char::is_uppercase) { Visibility::Public } else { Visibility::Internal })
    }
}
