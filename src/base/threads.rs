use std::num::NonZeroUsize;

use super::{Error, Result, STACK_SIZE, has_room};

/// The default is a thread for each core.
pub fn new_pool(threads: Option<NonZeroUsize>) -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZeroUsize::get)).stack_size(STACK_SIZE);
    pool.build().map_err(|cause| Error::other("threads", format!("cannot be started ({cause})"), "Ask for fewer."))
}

/// Does the work on a pool of its own.
pub fn on_threads<T: Send>(threads: Option<NonZeroUsize>, work: impl FnOnce() -> T + Send) -> Result<T> {
    Ok(new_pool(threads)?.install(work))
}

/// On the pool that this thread belongs to, or else on a new one. A pool with small stacks is replaced by one of as
/// many threads.
pub fn on_a_pool<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T> {
    match rayon::current_thread_index() {
        Some(_) if has_room() => Ok(work()),
        Some(_) => on_threads(NonZeroUsize::new(rayon::current_num_threads()), work),
        None => on_threads(None, work),
    }
}
