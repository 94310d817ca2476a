//! Threads, with room on their stacks for the deepest nesting that a file may have.
//!
//! Reading code is recursive, and a caller's thread may have a small stack: Python's often have 1 MB or less.

use std::num::NonZeroUsize;

use rayon::prelude::*;

use super::{Error, Result};

/// The stack of locscope's own threads, and of the temporary ones that [`with_room`] makes.
pub const STACK_SIZE: usize = 32 << 20;
/// What the deepest permitted nesting may take. Frames are several times as large without optimization.
const NEEDED: usize = if cfg!(debug_assertions) { 16 << 20 } else { 6 << 20 };

/// Whether this thread's stack has the room.
fn has_room() -> bool {
    stacker::remaining_stack().is_some_and(|remaining| remaining >= NEEDED)
}

/// Does the work on this thread, on a temporary stack if the present one is short.
pub fn with_room<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(NEEDED, STACK_SIZE, work)
}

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

/// In parallel on a rayon pool, and else on this thread alone. Scoring thus starts no thread, and survives a `fork`.
///
/// The work has room on the stack to read any file, whoever made the thread.
pub fn map_in_pool<'i, T: Sync, U: Send>(items: &'i [T], work: impl Fn(&'i T) -> U + Send + Sync) -> Vec<U> {
    match rayon::current_thread_index() {
        Some(_) => items.par_iter().map(|item| with_room(|| work(item))).collect(),
        None if items.is_empty() => Vec::new(),
        None => with_room(|| items.iter().map(work).collect()),
    }
}

/// Side by side on a rayon pool, and else one after the other on this thread. Both have room on the stack.
pub fn join_in_pool<A: Send, B: Send>(one: impl FnOnce() -> A + Send, other: impl FnOnce() -> B + Send) -> (A, B) {
    match rayon::current_thread_index() {
        Some(_) => rayon::join(|| with_room(one), || with_room(other)),
        None => (with_room(one), with_room(other)),
    }
}

/// Freeing an index takes a while, and nobody needs to wait for it. On a pool, a thread does it when it is idle.
pub fn drop_later(unwanted: impl Send + 'static) {
    if rayon::current_thread_index().is_some() {
        rayon::spawn(move || drop(unwanted));
    }
}
