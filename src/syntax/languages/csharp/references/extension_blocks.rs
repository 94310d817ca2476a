//! Reads a member of `extension<T>(List<T> list) { ... }` as the extension method that the compiler makes of it. The
//! block's type parameters and its receiver come before the member's own.

use std::ops::Range;

use super::declarations;
use crate::base::{Expression, Parameter, Traits};
use crate::syntax::Shape;
use crate::syntax::references::parameters::{self, Owner, Parameters};
use crate::syntax::references::{Extractor, Nodes, types};
use crate::syntax::token::{Kind, Tokens};

pub fn parameters(ex: &mut Extractor, index: usize) -> Parameters {
    let (tokens, shape, traits) = (ex.cursor.tokens, &ex.parsed.shapes[index], ex.parsed.definitions[index].traits);
    for (position, (name, _)) in (0..).zip(type_parameters(tokens, shape)) {
        let parameter = ex.emit(Expression::TypeParameter { definition: ex.facts.scope, position });
        ex.locals.declare(ex.cursor.name_at(name), parameter);
    }
    let brackets = tokens.inside(bracket_of_receiver(tokens, shape));
    let receiver = declarations::parameters(ex, brackets.clone(), Owner::Function).first().copied().unwrap_or_default();
    let mut all = parameters::of_definition(ex, index);
    if traits.has(Traits::STATIC) {
        // The receiver need not have a name here, and is told from a true parameter by having no label.
        let declared = ex.within(brackets, types::single_type);
        all.insert(0, Parameter { declared, ..Parameter::default() });
    } else {
        all.insert(0, receiver);
    }
    all
}

pub fn bounds(ex: &mut Extractor, shape: &Shape) -> Nodes {
    let all = type_parameters(ex.cursor.tokens, shape);
    all.into_iter().map(|(name, header)| declarations::constraints(ex, name, header)).collect()
}

fn bracket_of_receiver(tokens: &Tokens, shape: &Shape) -> usize {
    tokens.top_level(shape.receiver.clone()).find(|&at| tokens.kind(at) == Kind::OpenParen).unwrap_or_default()
}

/// The token of each one's name, and the tokens among which its constraints stand.
fn type_parameters(tokens: &Tokens, shape: &Shape) -> Vec<(usize, Range<usize>)> {
    let open = bracket_of_receiver(tokens, shape);
    let end_of_header = if shape.body.is_empty() { shape.whole.end } else { shape.body.start };
    let lists = [(shape.receiver.start + 1..open, shape.receiver.end), (shape.type_parameters.clone(), end_of_header)];
    let names = |(list, end): (Range<usize>, usize)| {
        let after = list.end;
        tokens.top_level(list).filter(|&at| tokens.kind(at) == Kind::Name).map(move |name| (name, after..end))
    };
    lists.into_iter().flat_map(names).collect()
}
