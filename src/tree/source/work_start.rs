//! The commit at which the work in a working tree began.

use std::collections::BTreeSet;

use gix::ObjectId;
use gix::remote::Direction;

use super::{GitRepository, Revision};
use crate::base::Result;

/// Taken for the default branch where no remote names one.
const USUAL_DEFAULTS: [&str; 3] = ["main", "master", "trunk"];

pub struct WorkStart {
    pub revision: Revision,
    /// For a message, such as "1a2b3c4, where the work left origin/main".
    pub description: String,
}

impl GitRepository {
    /// The id of the commit that is checked out, or of the empty tree if there is no commit yet.
    pub fn head_id(&self) -> Option<String> {
        let id = |git: &gix::Repository| self.unborn(git).or_else(|| Some(git.head_id().ok()?.detach()));
        self.with_git(|git| id(git)).map(|id| id.to_string())
    }

    /// The empty tree, if there is no commit yet.
    fn unborn(&self, git: &gix::Repository) -> Option<ObjectId> {
        let is_unborn = git.head().is_ok_and(|head| head.is_unborn()) && !self.has_reftable();
        is_unborn.then(|| ObjectId::empty_tree(git.object_hash()))
    }

    /// Where `HEAD` left its upstream or the default branch, whichever is later, and else `HEAD` itself.
    pub fn work_start(&self) -> Result<WorkStart> {
        let (id, description) = self.with_git(|git| {
            if let Some(nothing) = self.unborn(git) {
                return (nothing.to_string(), "an empty tree, as there is no commit yet".to_owned());
            }
            let (branches, pushed_copy) = starting_branches(git);
            match latest_fork(git, &branches).or_else(|| latest_fork(git, pushed_copy.as_slice())) {
                Some((id, branch)) => {
                    let branch = branch.trim_start_matches("refs/heads/").trim_start_matches("refs/remotes/");
                    (id.to_string(), format!("{}, where the work left {branch}", id.to_hex_with_len(7)))
                }
                None if git.shallow_file().is_ok_and(|file| file.exists()) => {
                    ("HEAD".to_owned(), "HEAD, as this shallow clone does not show where the work began".to_owned())
                }
                None => ("HEAD".to_owned(), "HEAD".to_owned()),
            }
        });
        Ok(WorkStart { revision: self.revision(&id)?, description })
    }
}

/// The full names of the branches that the work may have started from. Some need not exist.
///
/// An upstream that only holds the work as it was pushed is given apart, since it would hide that work.
fn starting_branches(git: &gix::Repository) -> (Vec<String>, Option<String>) {
    let head = git.head_name().ok().flatten();
    let own = head.as_ref().map(|name| name.shorten().to_string());
    let remotes: Vec<String> = git.remote_names().iter().map(|remote| format!("refs/remotes/{remote}/")).collect();
    let defaults = default_names(git, &remotes);
    let is_on_default = own.as_ref().is_some_and(|own| defaults.contains(own));

    let mut branches: Vec<String> =
        remotes.iter().flat_map(|remote| defaults.iter().map(move |name| format!("{remote}{name}"))).collect();
    if !is_on_default {
        branches.extend(defaults.iter().map(|name| format!("refs/heads/{name}")));
    }
    let Some((head, own)) = head.zip(own) else { return (branches, None) };
    let Some(Ok(merged)) = git.branch_remote_ref_name(head.as_ref(), Direction::Fetch) else { return (branches, None) };
    // An upstream that no remote tracks is a local branch.
    let upstream = match git.branch_remote_tracking_ref_name(head.as_ref(), Direction::Fetch) {
        Some(Ok(tracking)) => tracking.as_bstr().to_string(),
        _ => merged.as_bstr().to_string(),
    };
    let is_another_branch = git.find_reference(merged.as_ref()).is_ok();
    if merged.shorten() == own.as_str() || (was_pushed_to(git, &upstream) && !is_another_branch) {
        return (branches, Some(upstream));
    }
    branches.insert(0, upstream);
    (branches, None)
}

fn default_names(git: &gix::Repository, remotes: &[String]) -> BTreeSet<String> {
    let named_by = |remote: &String| {
        let head = git.find_reference(format!("{remote}HEAD").as_str()).ok()?;
        let target = head.target().try_name()?.as_bstr().to_string();
        git.find_reference(target.as_str()).ok()?;
        target.strip_prefix(remote).map(str::to_owned)
    };
    let named: BTreeSet<String> = remotes.iter().filter_map(named_by).collect();
    if named.is_empty() { USUAL_DEFAULTS.map(str::to_owned).into() } else { named }
}

/// Whether a push from this clone made or moved the remote branch.
fn was_pushed_to(git: &gix::Repository, branch: &str) -> bool {
    let Ok(reference) = git.find_reference(branch) else { return false };
    let mut log = reference.log_iter();
    let Ok(Some(lines)) = log.all() else { return false };
    lines.flatten().any(|line| line.message == "update by push")
}

/// The latest commit that the work shares with one of `branches`, and that branch.
fn latest_fork<'b>(git: &gix::Repository, branches: &'b [String]) -> Option<(ObjectId, &'b str)> {
    let commit = |name: &str| Some(git.rev_parse_single(name).ok()?.detach());
    let shared = |one, others: &[ObjectId]| Some(git.merge_bases_many(one, others).ok()?.first()?.detach());
    // During a merge the working tree already holds what is merged in.
    let work: Vec<ObjectId> = ["HEAD", "MERGE_HEAD"].into_iter().filter_map(commit).collect();
    let forks = branches.iter().filter_map(|branch| Some((shared(commit(branch)?, &work)?, branch.as_str())));
    forks.reduce(|best, next| if next.0 != best.0 && shared(best.0, &[next.0]) == Some(best.0) { next } else { best })
}
