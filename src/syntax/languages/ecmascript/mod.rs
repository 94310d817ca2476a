//! What is particular to reading JavaScript and TypeScript.

mod definitions;
mod fingerprint;
mod flow;
mod function_values;
mod keywords;
mod outline;
mod references;
mod stand_ins;
mod wrapped;

use std::ops::Range;

use outline::EcmascriptBraces;

use crate::base::Binding;
use crate::syntax::hooks::DefinitionHooks;
use crate::syntax::imports::ImportReader;
use crate::syntax::language::{Language, OutlineRules};
use crate::syntax::outline::{Dialect, OutlineStyle};
use crate::syntax::token::{Kind, Tokens};

#[derive(PartialEq)]
pub enum Ecmascript {
    JavaScript,
    TypeScript,
}

impl DefinitionHooks for Ecmascript {
    fn outline_style(&self) -> OutlineStyle {
        OutlineStyle::Braces(&EcmascriptBraces { stand_in: stand_ins::stand_in })
    }

    fn whole_text(&self, _rules: &OutlineRules, tokens: &Tokens) -> String {
        keywords::with_plain_names(tokens)
    }

    /// Reads the `import` and `export` statements of JavaScript and TypeScript.
    fn read_import(&self, reader: &mut ImportReader, statement: Range<usize>) {
        let tokens = reader.tokens;
        reader.exported = tokens.text(statement.start) == "export";
        let source = tokens.top_level(statement.clone()).find(|&at| tokens.kind(at) == Kind::String);
        let module = source.map(|at| reader.unquoted(at)).unwrap_or_default();
        let is_typed = tokens.text(statement.start + 1) == "type" && source != Some(statement.start + 3);
        let clause = statement.start + 1 + usize::from(is_typed)..source.map_or(statement.end, |at| at - 1);
        if tokens.text(clause.start) == "default" {
            return reader.add_member("", tokens.text(clause.start + 1), Some("default"), clause.start);
        }
        if tokens.kind(clause.start + 1) == Kind::Assign {
            let alias = Some(tokens.text(clause.start).into());
            return reader.add(
                &reader.unquoted(statement.end.saturating_sub(2)),
                Binding::Module { alias },
                clause.start,
            );
        }
        if clause.is_empty() {
            return reader.add(&module, Binding::File, statement.start);
        }
        for part in tokens.split_at_commas(clause) {
            match (tokens.kind(part.start), reader.split_alias(part.clone()).1) {
                (Kind::Star, None) => reader.add(&module, Binding::Everything, part.start),
                (Kind::Star, alias) => reader.add(&module, Binding::Module { alias }, part.start),
                (Kind::OpenBrace, _) => {
                    for member in tokens.split_at_commas(tokens.inside(part.start)).filter(|member| !member.is_empty())
                    {
                        let (name, alias) = reader.split_alias(member);
                        reader.add_member(&module, &reader.unquoted(name.end - 1), alias.as_deref(), name.start);
                    }
                }
                _ => reader.add_member(&module, "default", Some(tokens.text(part.start)), part.start),
            }
        }
    }

    /// A `.js` file may hold Flow's types, which are rewritten for TypeScript's parser.
    fn fallback_dialect(&self) -> Option<Dialect> {
        let hooks = &EcmascriptBraces { stand_in: flow::stand_in };
        if *self == Self::JavaScript { Some(Dialect { language: Language::of_path(".tsx")?, hooks }) } else { None }
    }
}
