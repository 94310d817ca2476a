//! Tasks of one repository that are worked on in turn, so that each starts from what the last one read.
//!
//! Side by side, neighbouring tasks would each read the files that both lack.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use crate::analysis::task::Base;
use crate::analysis::trace::Tracer;
use crate::base::{Result, on_a_pool};
use crate::index::build::{Built, Listed, Want, build};

/// Cuts each repository's tasks into parts of at most one thread's share. The longest come first, so that the threads
/// end together.
pub fn stretches<'t, 'r>(tasks: &'t [usize], repo_of: impl Fn(usize) -> &'r str) -> Vec<&'t [usize]> {
    let share = tasks.len().div_ceil(rayon::current_num_threads());
    let of_repos = tasks.chunk_by(|&one, &next| repo_of(one) == repo_of(next));
    let mut stretches: Vec<_> =
        of_repos.flat_map(|own| own.chunks(own.len().div_ceil(own.len().div_ceil(share)))).collect();
    stretches.sort_by_key(|stretch| Reverse(stretch.len()));
    stretches
}

/// What the last task of a stretch left.
#[derive(Default)]
pub struct Kept {
    index: Option<Arc<Built>>,
    pub tracer: Option<Tracer>,
}

impl Kept {
    /// A cache holds the earlier bases, and serves the next evaluation too. Without one, the last base stays in memory.
    pub fn index(&mut self, base: &Base, cache: Option<&Path>) -> Result<Arc<Built>> {
        let (listed, silent) = (&Listed::of(base.require_source()?)?, &|_, _| {});
        if cache.is_some() {
            return on_a_pool(|| build(listed, cache, Want::Base, None, silent))?.map(Arc::new);
        }
        let index = on_a_pool(|| match &self.index {
            Some(last) => last.refreshed(listed, silent),
            None => build(listed, None, Want::Kept, None, silent).map(Arc::new),
        })??;
        Ok(self.index.insert(index).clone())
    }
}
