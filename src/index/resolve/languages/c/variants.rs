//! Chooses among the definitions that the preprocessor tells apart. Where only the build decides, all are kept.

use crate::base::{Assumption, DefinitionKind};
use crate::index::resolve::value::{Candidates, Symbol};
use crate::index::resolve::view::FileView;

/// A file's index, and a line in it.
type Spot = (usize, u32);

/// Past this many, definitions are not compared in pairs.
const MOST_VARIANTS: usize = 16;

pub struct Variants<'a>(pub &'a FileView<'a>);

impl Variants<'_> {
    /// The candidates that a call on this line can mean.
    pub fn seen_from(&self, line: u32, all: Candidates) -> Candidates {
        if !(2..=MOST_VARIANTS).contains(&all.len()) {
            return all;
        }
        let call = (self.0.file, line);
        let mut possible = all.clone();
        possible.retain(|variant| !self.excludes(call, self.spot(*variant)) && !self.is_later_macro(*variant, line));
        let is_displaced =
            |variant| possible.iter().any(|&other| self.wraps(variant, other) || self.redefines(other, variant, call));
        let kept: Candidates = possible.iter().copied().filter(|&variant| !is_displaced(variant)).collect();
        if kept.is_empty() { all } else { kept }
    }

    /// Whether the first needs fewer conditions to hold, as what stands under an `#else` does.
    pub fn assumes_less(&self, one: Symbol, other: Symbol) -> bool {
        let holding = |symbol| self.assumptions(self.spot(symbol)).filter(|assumed| assumed.holds).count();
        self.excludes(self.spot(one), self.spot(other)) && holding(one) < holding(other)
    }

    fn spot(&self, symbol: Symbol) -> Spot {
        (self.0.program.info(symbol).file as usize, self.0.program.definition(symbol).line)
    }

    fn assumptions(&self, (file, line): Spot) -> impl Iterator<Item = Assumption> {
        self.0.program.files[file].facts.conditions.at(line)
    }

    /// No build has both.
    fn excludes(&self, one: Spot, other: Spot) -> bool {
        self.assumptions(one).any(|own| self.assumptions(other).any(|assumed| assumed == own.opposite()))
    }

    /// Every build that has the first has the second.
    fn implies(&self, first: Spot, second: Spot) -> bool {
        self.assumptions(second).all(|needed| self.assumptions(first).any(|assumed| assumed == needed))
    }

    fn is_macro(&self, symbol: Symbol) -> bool {
        self.0.program.info(symbol).kind == DefinitionKind::Macro
    }

    fn is_later_macro(&self, symbol: Symbol, line: u32) -> bool {
        self.is_macro(symbol) && is_below(self.spot(symbol), (self.0.file, line))
    }

    /// A macro below a function of its name casts the arguments, and hands them on.
    fn wraps(&self, wrapper: Symbol, function: Symbol) -> bool {
        let (below, above) = (self.spot(wrapper), self.spot(function));
        let is_function = self.0.program.info(function).kind == DefinitionKind::Function;
        self.is_macro(wrapper) && is_function && is_below(below, above) && self.implies(below, above)
    }

    /// The calling file always defines the macro anew, after an `#undef`. Under an `#if`, it may be only a fallback.
    fn redefines(&self, later: Symbol, earlier: Symbol, call: Spot) -> bool {
        let (below, above) = (self.spot(later), self.spot(earlier));
        let is_certain = || self.implies(call, below) && !self.0.facts.conditions.is_fallback(below.1);
        self.is_macro(later)
            && self.is_macro(earlier)
            && is_below(call, below)
            && is_below(below, above)
            && is_certain()
    }
}

fn is_below(below: Spot, above: Spot) -> bool {
    below.0 == above.0 && below.1 > above.1
}
