//! Omissions in C and C++.

use std::ops::Range;

use crate::analysis::omissions::header::Qualifiers;
use crate::analysis::omissions::hooks::OmissionHooks;
use crate::syntax::language::ParameterForm;
use crate::syntax::token::Tokens;
use crate::syntax::{Parsed, Shape, parameter_types};

pub struct C;

impl OmissionHooks for C {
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
