//! `declares` edges: from a prototype or an overload signature to the function that it announces.

use super::{EdgeList, certainty_of};
use crate::base::{DefinitionKind, Traits};
use crate::index::graph::EdgeKind;
use crate::index::resolve::value::{Candidates, Symbol, keep_if_any};
use crate::index::resolve::view::{Distance, FileView};

pub(super) fn write(edges: &mut EdgeList<'_>) {
    let view = edges.view;
    if view.rules.foreign_declarations {
        return;
    }
    for (symbol, definition, _) in view.definitions() {
        if definition.kind == DefinitionKind::Declaration {
            let bodies = bodies(view, symbol);
            for &body in &bodies {
                edges.add(
                    EdgeKind::Declares,
                    edges.vertex(symbol),
                    edges.vertex(body),
                    definition.line,
                    certainty_of(&bodies),
                );
            }
        }
    }
}

/// The functions that a declaration in this file may stand for.
pub(super) fn bodies(view: &FileView<'_>, declaration: Symbol) -> Candidates {
    let program = view.program;
    let info = program.info(declaration);
    let is_file_private = info.owner.is_none() && info.traits.has(Traits::STATIC);
    let mut bodies = view
        .overloads()
        .definitions_of(declaration, &view.overloads().candidates(view.lookup().first_namesake(declaration), None));
    bodies.retain(|body| {
        *body != declaration && (!is_file_private || view.lookup().distance(*body) <= Distance::Included)
    });
    // Types that the resolver takes for one, such as `T&` and `const T&`, differ in how they are written.
    let spelled = |symbol| program.definition(symbol).written_parameters;
    keep_if_any(&mut bodies, |body| spelled(body) == spelled(declaration));
    view.overloads().keep_nearest_bodies(&mut bodies);
    bodies
}
