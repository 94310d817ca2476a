//! What work on one repository draws on: threads, the cache on disk, and what an open repository keeps in memory.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rayon::ThreadPool;
use rustc_hash::FxHashMap;

use super::build::{Built, Focus, Listed, Want, build};
use super::store::Key;
use crate::base::{Result, new_pool, on_a_pool, on_threads};
use crate::tree::source::Source;

/// Encoded values, by the content that they were derived from.
pub type Records = FxHashMap<Key, Arc<[u8]>>;

/// Clones share their memory.
#[derive(Clone, Default)]
pub struct Resources {
    pub cache: Option<PathBuf>,
    pub threads: Option<NonZeroUsize>,
    /// Is told how many of the source files have been read, and how many there are.
    pub progress: Option<Arc<dyn Fn(usize, usize) + Send + Sync>>,
    /// `None` where only one question will be asked, so that nothing is built or kept for a second.
    memory: Option<Arc<Mutex<Memory>>>,
}

/// It is never locked during work, as a thread that waits on a pool may take up another job that needs it.
#[derive(Default)]
struct Memory {
    /// With the process that started it, since a forked child has none of its threads.
    pool: Option<(u32, Arc<ThreadPool>)>,
    /// The last index of the folder and that of a revision. They tell their files apart in different ways.
    indexes: [Option<Arc<Built>>; 2],
    derived: FxHashMap<&'static str, Arc<Records>>,
}

impl Resources {
    pub fn with_memory(self) -> Self {
        Self { memory: Some(Arc::default()), ..self }
    }

    /// The same, with this cache if one is given.
    pub fn through(&self, cache: Option<&Path>) -> Self {
        Self { cache: cache.map(Path::to_owned).or(self.cache.clone()), ..self.clone() }
    }

    /// Does the work on this repository's threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T> {
        let Some(mut memory) = self.memory() else {
            let is_on_fitting_pool = |count: NonZeroUsize| {
                rayon::current_thread_index().is_some() && rayon::current_num_threads() == count.get()
            };
            return if self.threads.is_none_or(is_on_fitting_pool) {
                on_a_pool(work)
            } else {
                on_threads(self.threads, work)
            };
        };
        let pool = match &memory.pool {
            Some((process, pool)) if *process == std::process::id() => pool.clone(),
            _ => {
                let pool = Arc::new(new_pool(self.threads)?);
                // Dropping a parent's pool would signal threads that do not exist here.
                std::mem::forget(memory.pool.replace((std::process::id(), pool.clone())));
                pool
            }
        };
        drop(memory);
        Ok(pool.install(work))
    }

    /// The index of the files as they are now. With a memory, it has all that any caller could want.
    pub fn index(&self, source: &Source, want: Want, focus: Option<&Focus>) -> Result<Arc<Built>> {
        self.run(|| self.index_listed(&Listed::of(source)?, want, focus))?
    }

    /// The same, for a caller that needs the listing too.
    pub fn index_listed(&self, listed: &Listed<'_>, want: Want, focus: Option<&Focus>) -> Result<Arc<Built>> {
        let progress = |done, total| self.progress.iter().for_each(|report| report(done, total));
        let build = |want, focus| build(listed, self.cache.as_deref(), want, focus, &progress).map(Arc::new);
        let slot = usize::from(!matches!(listed.source, Source::Folder(_)));
        let Some(kept) = self.memory().map(|memory| memory.indexes[slot].clone()) else {
            return self.run(|| build(want, focus))?;
        };
        let built = self.run(|| match &kept {
            Some(kept) => kept.refreshed(listed, &progress),
            None => build(Want::Kept, None),
        })??;
        self.memory().into_iter().for_each(|mut memory| memory.indexes[slot] = Some(built.clone()));
        Ok(built)
    }

    /// What was last derived of one kind. `None` without a memory.
    pub(super) fn remembered(&self, kind: &'static str) -> Option<Arc<Records>> {
        Some(self.memory()?.derived.entry(kind).or_default().clone())
    }

    /// The earlier records of that kind go, so memory does not grow with the number of edits.
    pub(super) fn remember(&self, kind: &'static str, records: Records) {
        self.memory().map(|mut memory| memory.derived.insert(kind, Arc::new(records)));
    }

    fn memory(&self) -> Option<MutexGuard<'_, Memory>> {
        Some(self.memory.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
