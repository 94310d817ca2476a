//! Many tasks at once: evaluations of runs, gold locations, guides, and a dataset's difficulty.

mod attempts;
mod choice;
mod each_task;
mod earlier;
mod evaluate;
mod gold;
mod guides;
mod journal;
mod judge;
mod locate;
mod merge;
mod ranked;
mod results;
mod start;
mod stats;
mod stretch;
mod summary;

pub use super::folder::{FIGURE_MARK, Figure, ResultFile};
pub use choice::TaskChoice;
pub use each_task::Progress;
pub use evaluate::{Evaluation, TASKS_HELP, evaluate};
pub use gold::{GoldForm, GoldLocations, GoldRow, LocAgentFile, gold_rows};
pub use guides::{GuidedDataset, guess_all, guide_all};
pub use locate::{LocatedRow, located_rows};
pub use merge::merge;
pub use results::Results;
pub use stats::stats;
pub use summary::{Subset, View};
