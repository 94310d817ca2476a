//! Joins the other analyses: a [`Change`] is applied to a [`Base`], and candidates are scored against a [`Reference`].

mod applied;
mod apply;
mod base;
mod change;
mod derived;
mod explainer;
mod harm;
mod levels;
mod reference;
mod reward;
mod scorecard;
mod work;

pub use applied::AppliedChange;
pub use base::Base;
pub use change::Change;
pub use explainer::Explainer;
pub use levels::{Granularity, Levels};
pub use reference::{Attempt, Reference};
pub use reward::{Reward, Weights};
pub use scorecard::{AddedLevels, Application, NO_REPOSITORY, Scorecard};
