use rayon::prelude::*;

/// In parallel on a rayon pool, and else on this thread alone. Scoring thus starts no thread, and survives a `fork`.
pub fn map_in_pool<'i, T: Sync, U: Send>(items: &'i [T], work: impl Fn(&'i T) -> U + Send + Sync) -> Vec<U> {
    match rayon::current_thread_index() {
        Some(_) => items.par_iter().map(work).collect(),
        None => items.iter().map(work).collect(),
    }
}
