//! What can be said about one change, or about a candidate beside its reference.

mod declaration;
pub mod explain;
pub mod footprint;
pub mod guide;
pub mod locate;
pub mod omissions;
pub mod repository_size;
pub mod score;
pub mod stage;
pub mod task;
pub mod trace;
