//! Omissions in C and C++.

use std::ops::Range;

use crate::analysis::omissions::header::{Call, Qualifiers};
use crate::analysis::omissions::hooks::OmissionHooks;
use crate::analysis::omissions::side::Declared;
use crate::base::DefinitionKind;
use crate::syntax::language::ParameterForm;
use crate::syntax::token::Tokens;
use crate::syntax::{Parsed, Shape, parameter_types};

pub struct C;

impl OmissionHooks for C {
    fn may_take_other_arguments(&self, callee: &Declared<'_>, call: &Call) -> bool {
        if callee.definition.kind == DefinitionKind::Class {
            // Any class can be copied, and `using` brings in the constructors of a base.
            return call.arguments.len() == 1
                || !callee.header().supertypes.is_empty() && callee.file.text.contains("using ");
        }
        // In C, empty brackets say nothing about the parameters.
        !callee.has_overloads() && callee.signature().contains("()")
    }

    fn may_spread(&self, tokens: &Tokens, arguments: Range<usize>) -> bool {
        tokens.top_level(arguments).any(|at| tokens.text(at) == "__VA_ARGS__")
    }

    fn parameter_qualifiers(&self, parsed: &Parsed, shape: &Shape) -> Option<Vec<Qualifiers>> {
        let types =
            parameter_types(parsed.language, &parsed.tokens, shape.parameters.clone(), ParameterForm::TypeFirst);
        Some(types.split(',').map(qualifiers).collect())
    }
}

fn qualifiers(written: &str) -> Qualifiers {
    const INDIRECTIONS: [char; 3] = ['*', '&', '['];
    // A `const` after the last indirection is the parameter's own, and no part of the function's type.
    let pointee = &written[..written.rfind(INDIRECTIONS).unwrap_or(0)];
    vec![
        written.matches(INDIRECTIONS).count(),
        pointee.matches("const").count(),
        written.matches("unsigned").count(),
        written.matches("long").count(),
    ]
}
