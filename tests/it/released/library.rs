//! The released Rust API. Nothing here runs: if an item goes or changes its type, this file stops compiling.
//!
//! Bring the item back, and leave this file as it is. A release adds its new items. The traits of crates
//! that locscope uses only inside, such as its cache's encoder and its argument parser, are not promised.

#![allow(clippy::type_complexity)]

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::ops::AddAssign;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use locscope::*;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Can be moved and shared between threads, and used across `catch_unwind`.
trait Plain: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

macro_rules! implements {
    ($type:ty: $($bound:path),+) => {
        const _: fn() = || {
            fn require<T>() where $(T: $bound),+ {}
            require::<$type>();
        };
    };
}

macro_rules! fields {
    ($type:ty: $($field:ident: $field_type:ty),+) => {
        // A raw pointer is not coerced as a reference is, so the type must be the very same.
        $(const _: fn(&'static $type) -> *const $field_type = |value| &raw const value.$field;)+
    };
}

macro_rules! variants {
    ($type:ident: $($variant:ident),+) => {
        const _: &[$type] = &[$($type::$variant),+];
    };
}

const _: fn(Result<u8>) -> std::result::Result<u8, Error> = |result| result;
const _: fn(Result<u8, ()>) -> std::result::Result<u8, ()> = |result| result;
const _: fn(Role) -> LeftOutReason = LeftOutReason::Role;

implements!(Additions: Plain, Clone, Debug, PartialEq);
fields!(Additions: file: Level, class: Option<Level>, function: Option<Level>, declarations: Option<Adherence>);

implements!(Adherence: Plain, Clone, Debug, Default, Eq);
fields!(Adherence: same: Vec<String>, different: Vec<Deviation>, missing: Vec<String>);

implements!(Affected: Plain, Clone, Debug, Eq);
fields!(Affected: id: String, callers: Vec<String>, implementers: Vec<String>);

implements!(Api: Plain, Clone, Debug, Eq);
fields!(Api:
    id: String, path: String, name: String, kind: DefinitionKind, status: Edit, signature: String,
    old_signature: Option<String>, doc: Option<String>
);

implements!(AppliedChange: Send, Sync, Unpin, Debug);
const _: fn(&AppliedChange) -> Status = AppliedChange::status;
const _: fn(&AppliedChange) -> Vec<Repair> = AppliedChange::repairs;
const _: fn(&AppliedChange) -> &[Unplaced] = AppliedChange::unplaced;
const _: fn(&AppliedChange) -> Footprint = AppliedChange::footprint;
const _: fn(&AppliedChange, &GuideOptions) -> Result<Guide> = AppliedChange::guide;
const _: fn(&AppliedChange, Option<&Path>) -> Result<Omissions> = AppliedChange::omissions;
const _: fn(&AppliedChange, &str, &LocateOptions) -> Result<Located> = AppliedChange::locate;

implements!(Attempt: Send, Sync, Unpin, Debug);
fields!(Attempt: change: AppliedChange, footprint: Footprint, score: Score);

implements!(Base: Send, Sync, Unpin, Clone, Debug);
fn _base_folder(first: impl AsRef<Path>) -> Result<Base> {
    Base::folder(first)
}
fn _base_revision(first: impl AsRef<Path>, second: &str) -> Result<Base> {
    Base::revision(first, second)
}
const _: fn() -> Base = Base::absent;
const _: fn(&Base, &Change) -> Result<AppliedChange> = Base::apply;
const _: fn(&Base, &str, &LocateOptions) -> Result<Located> = Base::locate;
const _: fn(&Base, &Trajectory, Option<&Path>) -> Result<Trace> = Base::trace;

implements!(Certainty: Plain, Copy, Debug, Hash, Ord, Serialize, JsonSchema);
variants!(Certainty: Resolved, Ambiguous);

implements!(Change: Plain, Debug);
fn _change_patch(first: impl Into<String>, second: impl AsRef<[u8]>) -> Change {
    Change::patch(first, second)
}
fn _change_patch_file(first: impl AsRef<Path>) -> Result<Change> {
    Change::patch_file(first)
}
const _: fn(&str, &str) -> Change = Change::range;
fn _change_named(first: impl AsRef<Path>) -> Result<Change> {
    Change::named(first)
}

implements!(Confidence: Plain, Copy, Debug, Hash, Ord, Serialize, JsonSchema);
variants!(Confidence: Low, Medium, High);
const _: fn(Confidence) -> &'static str = Confidence::name;

implements!(DefinitionKind: Plain, Copy, Debug, Hash, Ord, Serialize, JsonSchema, DeserializeOwned);
variants!(DefinitionKind: Function, Class, Declaration, Variable, Type, Macro, Namespace, Extension);

implements!(Deviation: Plain, Clone, Debug, Eq);
fields!(Deviation: id: String, specified: String, delivered: String);

implements!(Diagnostic: Plain, Clone, Debug, Ord, Serialize, JsonSchema, DeserializeOwned);
fields!(Diagnostic: path: String, problem: Problem, message: String);

implements!(Edge<'static>: Plain, Copy, Debug, Eq, Serialize, JsonSchema);
fields!(Edge<'static>:
    kind: EdgeKind, from: Id<'static>, to: Id<'static>, path: &str, line: u32, to_path: &str, to_line: u32,
    certainty: Certainty
);

implements!(EdgeKind: Plain, Copy, Debug, Hash, Ord, Serialize, JsonSchema);
variants!(EdgeKind: Contains, Imports, Inherits, Calls, Overrides, Uses, Declares);

implements!(Edit: Plain, Copy, Debug, Ord);
variants!(Edit: Added, Modified, Deleted, Renamed);
const _: fn(Edit) -> &'static str = Edit::name;

implements!(Error: Plain, Clone, Debug, std::error::Error, Display);
const _: fn(&Error) -> ErrorKind = Error::kind;

implements!(ErrorKind: Plain, Copy, Debug, Hash, Eq);
variants!(ErrorKind: Repository, Change, Dataset, Argument, Output, Other);

implements!(Evidence: Plain, Clone, Debug, Eq);
fields!(Evidence: kind: EvidenceKind, detail: String);

implements!(EvidenceKind: Plain, Copy, Debug, Hash, Ord, Serialize, JsonSchema);
variants!(EvidenceKind: Words, Path, Frame, Name, Phrase, History, Graph, Test, Folder);

implements!(Explanation: Plain, Clone, Debug, Default, Eq, Serialize, JsonSchema, DeserializeOwned);
fields!(Explanation: misses: Vec<Relation>, extras: Vec<Relation>);

implements!(Footprint: Plain, Clone, Debug, Default, Eq);
fields!(Footprint:
    files: Vec<TouchedFile>, classes: Vec<TouchedDefinition>, functions: Vec<TouchedDefinition>,
    warnings: Vec<Diagnostic>, files_only: bool
);

implements!(Funnel: Plain, Clone, Debug, Eq);
fields!(Funnel: file: Vec<Reached>, function: Vec<Reached>);

implements!(Guide: Plain, Clone, Debug, Default, Eq);
fields!(Guide:
    tree: Vec<TouchedFile>, apis: Vec<Api>, edits: Vec<String>, affected: Vec<Affected>, order: Vec<String>,
    dropped: Vec<(&'static str, usize)>, warnings: Vec<Diagnostic>
);
const _: fn(&Guide) -> String = Guide::markdown;
const _: fn(&Guide, usize) -> Result<Guide> = Guide::within;
fields!(Guide: unparsed: Vec<String>);

implements!(GuideLevel: Plain, Copy, Debug, Default, Ord);
variants!(GuideLevel: Tree, Api, Full);

implements!(GuideOptions: Plain, Clone, Debug, Default);
const _: fn(GuideOptions, GuideLevel) -> GuideOptions = GuideOptions::level;
const _: fn(GuideOptions, bool) -> GuideOptions = GuideOptions::private;
const _: fn(GuideOptions, bool) -> GuideOptions = GuideOptions::docs;
const _: fn(GuideOptions, bool) -> GuideOptions = GuideOptions::tested;
fn _guide_options_tests(this: GuideOptions, first: impl Into<Vec<u8>>) -> GuideOptions {
    GuideOptions::tests(this, first)
}
fn _guide_options_roles(this: GuideOptions, first: impl IntoIterator<Item = Role>) -> GuideOptions {
    GuideOptions::roles(this, first)
}
const _: fn(GuideOptions, Option<PathBuf>) -> GuideOptions = GuideOptions::cache;
const _: fn(GuideOptions, bool) -> GuideOptions = GuideOptions::with_tested;

implements!(Id<'static>: Plain, Copy, Debug, Eq, Hash, JsonSchema, Display, Serialize);

implements!(Index: Send, Sync, Unpin);
fn _index_build(first: impl AsRef<Path>, second: &IndexOptions) -> Result<Index> {
    Index::build(first, second)
}
const _: fn(&Index) -> &IndexSummary = Index::summary;
const _: fn(&Index) -> &[Diagnostic] = Index::warnings;
const _: fn(&Index) -> Option<&str> = Index::cache_warning;
fn _index_symbols(this: &Index) -> impl Iterator<Item = Symbol<'_>> {
    Index::symbols(this)
}
fn _index_edges(this: &Index) -> impl Iterator<Item = Edge<'_>> {
    Index::edges(this)
}
fn _index_callers<'a>(this: &'a Index, name: &str, depth: u32) -> Result<Vec<Step<'a>>> {
    Index::callers(this, name, depth)
}
fn _index_callees<'a>(this: &'a Index, name: &str, depth: u32) -> Result<Vec<Step<'a>>> {
    Index::callees(this, name, depth)
}
fn _index_subtypes<'a>(this: &'a Index, name: &str, depth: u32) -> Result<Vec<Step<'a>>> {
    Index::subtypes(this, name, depth)
}
fn _index_importers<'a>(this: &'a Index, name: &str, depth: u32) -> Result<Vec<Step<'a>>> {
    Index::importers(this, name, depth)
}
fn _index_dependents<'a>(this: &'a Index, name: &str, depth: u32) -> Result<Vec<Step<'a>>> {
    Index::dependents(this, name, depth)
}
fn _index_dependencies<'a>(this: &'a Index, name: &str, depth: u32) -> Result<Vec<Step<'a>>> {
    Index::dependencies(this, name, depth)
}
fn _index_path<'a>(this: &'a Index, from: &str, to: &str) -> Result<Option<Vec<Step<'a>>>> {
    Index::path(this, from, to)
}
fn _index_unknown_callers<'a>(this: &'a Index, name: &str) -> Result<Vec<UnknownCall<'a>>> {
    Index::unknown_callers(this, name)
}

implements!(IndexOptions: Send, Sync, Unpin, Default);
fn _index_options_revision(this: IndexOptions, first: impl Into<String>) -> IndexOptions {
    IndexOptions::revision(this, first)
}
const _: fn(IndexOptions, NonZeroUsize) -> IndexOptions = IndexOptions::threads;
const _: fn(IndexOptions, Option<PathBuf>) -> IndexOptions = IndexOptions::cache;
fn _index_options_progress(this: IndexOptions, first: impl Fn(usize, usize) + Send + Sync + 'static) -> IndexOptions {
    IndexOptions::progress(this, first)
}

implements!(IndexSummary: Plain, Clone, Debug, Default, PartialEq, Serialize, JsonSchema);
fields!(IndexSummary:
    files: usize, lines: u64, definitions: usize, edges: usize, files_left_out: usize,
    languages: Vec<LanguageSummary>, seconds: StageSeconds
);

implements!(LanguageSummary: Plain, Clone, Debug, Default, Eq, Serialize, JsonSchema);
fields!(LanguageSummary:
    language: &'static str, files: usize, lines: u64, definitions: usize, files_parsed_whole: usize,
    files_with_errors: usize, references: ReferenceCounts, calls: ReferenceCounts
);

implements!(LeftOut: Plain, Clone, Debug, Eq);
fields!(LeftOut: id: String, reason: LeftOutReason, in_reference: bool, in_candidate: bool);

implements!(LeftOutReason: Plain, Copy, Debug, Ord);
variants!(LeftOutReason: Excluded, Cosmetic);
const _: fn(LeftOutReason) -> &'static str = LeftOutReason::name;
variants!(LeftOutReason: Neutral);

implements!(Level: Plain, Clone, Debug, PartialEq);
fields!(Level:
    precision: Option<f64>, recall: Option<f64>, f1: Option<f64>, hit: Vec<String>, missed: Vec<String>,
    extra: Vec<String>
);

implements!(LocateMethod: Plain, Copy, Debug, Default, Eq);
variants!(LocateMethod: Blend, Bm25);

implements!(LocateOptions: Plain, Clone, Debug, Default);
const _: fn(LocateOptions, usize) -> LocateOptions = LocateOptions::top;
const _: fn(LocateOptions, LocateMethod) -> LocateOptions = LocateOptions::method;
fn _locate_options_roles(this: LocateOptions, roles: impl IntoIterator<Item = Role>) -> LocateOptions {
    LocateOptions::roles(this, roles)
}
const _: fn(LocateOptions, Option<PathBuf>) -> LocateOptions = LocateOptions::cache;

implements!(Located: Plain, Clone, Debug, PartialEq);
fields!(Located:
    files: Vec<RankedFile>, functions: Vec<RankedFunction>, confidence: Option<Confidence>, notes: Vec<String>,
    warnings: Vec<Diagnostic>
);

implements!(Obstacle: Plain, Copy, Debug, Eq, Serialize, JsonSchema, DeserializeOwned, Display);
variants!(Obstacle:
    NoMatch, SeveralMatches, AlreadyApplied, NoSuchFile, FileExists, OutsideRepository, NoFileNamed, NoHunks
);
variants!(Obstacle: SearchLimit);

implements!(Omission: Plain, Clone, Debug, Ord, Serialize, JsonSchema);
fields!(Omission: path: String, line: u32, kind: OmissionKind, cause: String, evidence: String);

implements!(OmissionKind: Plain, Copy, Debug, Ord, Serialize, JsonSchema);
variants!(OmissionKind: Removed, Call, Implementer, Prototype);

implements!(Omissions: Plain, Clone, Debug, Default, Eq, Serialize, JsonSchema);
fields!(Omissions: findings: Vec<Omission>, warnings: Vec<Diagnostic>);

implements!(PatchSource: Plain, Copy, Debug, Eq, Serialize, JsonSchema, DeserializeOwned);
variants!(PatchSource: Prediction, Submitted, Replayed, Unknown);

implements!(PathEdge: Plain, Copy, Debug, Hash, Eq, Serialize, JsonSchema, DeserializeOwned);
fields!(PathEdge: kind: EdgeKind, is_forward: bool);

implements!(Phase: Plain, Copy, Debug, Hash, Ord, Serialize, JsonSchema, DeserializeOwned);
variants!(Phase: Localize, Edit, Verify, Other);
const _: fn(Phase) -> &'static str = Phase::name;

implements!(PhaseCost: Plain, Copy, Debug, Eq);
fields!(PhaseCost: turns: usize, uncached_input: Option<u64>, output: Option<u64>);

implements!(Problem: Plain, Copy, Debug, Hash, Ord, Serialize, JsonSchema, DeserializeOwned);
variants!(Problem: MissingBlob, Unreadable, Submodule, Link, Binary, Encoding, Syntax, Limit);
variants!(Problem: NotParsed);

implements!(RankedFile: Plain, Clone, Debug, PartialEq);
fields!(RankedFile: path: String, score: f64, evidence: Vec<Evidence>);

implements!(RankedFunction: Plain, Clone, Debug, PartialEq);
fields!(RankedFunction: id: String, path: String, line: u32, signature: String, score: f64, evidence: Vec<Evidence>);

implements!(Reached: Plain, Clone, Debug, Eq);
fields!(Reached: id: String, stage: Stage, first_turn: Option<usize>, named_turn: Option<usize>);

implements!(Reading: Plain, Copy, Debug, PartialEq);
fields!(Reading:
    files: usize, lines: usize, repeated: Option<f64>, needed_files: Option<usize>, needed_lines: Option<usize>
);

implements!(Reason: Plain, Copy, Debug, Hash, Ord, Serialize, JsonSchema, DeserializeOwned);
variants!(Reason: Caller, Override, Declaration, Callee, SameClass, SameFile, Importer, Distant, Unconnected);
const _: fn(Reason) -> &'static str = Reason::name;

implements!(Reference: Send, Sync, Unpin, Debug);
const _: fn(&Reference, &Attempt, Option<&Path>) -> Result<Explanation> = Reference::explain;
const _: fn(Base, &Change) -> Result<Reference> = Reference::new;
const _: fn(&Reference) -> &AppliedChange = Reference::change;
const _: fn(&Reference) -> &Footprint = Reference::footprint;
const _: fn(&Reference, &Change, &ScoreOptions) -> Result<Attempt> = Reference::score;
const _: fn(&Reference, &Change, &ScoreOptions, Weights) -> Reward = Reference::reward;
const _: fn(&Reference, &ScoreOptions, Weights) -> bool = Reference::can_reward;
fn _reference_best_reward<'a>(
    references: impl IntoIterator<Item = &'a Reference>,
    candidate: &Change,
    options: &ScoreOptions,
    weights: Weights,
) -> Option<(usize, Reward)> {
    Reference::best_reward(references, candidate, options, weights)
}
const _: fn(&Reference, &Trajectory, &ScoreOptions, Option<&Path>) -> Result<TracedAttempt> = Reference::trace;

implements!(ReferenceCounts: Plain, Copy, Debug, Default, Eq, Serialize, JsonSchema, AddAssign);
fields!(ReferenceCounts: resolved: u64, ambiguous: u64, external: u64, unknown: u64);

implements!(Relation: Plain, Clone, Debug, Eq, Hash, Serialize, JsonSchema, DeserializeOwned);
fields!(Relation:
    id: String, is_file: bool, reason: Reason, via: Vec<String>, distance: Option<usize>, folder_reached: bool,
    signature_changed: bool
);
fields!(Relation: edges: Vec<PathEdge>, stage: Option<Stage>);

implements!(Repair: Plain, Copy, Debug, Ord, Serialize, JsonSchema, DeserializeOwned, Display);
variants!(Repair:
    Encoding, Colours, Unwrapped, FinalNewline, LineEnds, Recounted, UnmarkedContext, IdleHunk, NoLineNumbers,
    Whitespace, ReducedContext, UndeclaredNewFile
);
variants!(Repair: TrailingText);

implements!(Repository: Send, Sync, Unpin, Clone, Debug);
fn _repository_open(path: impl AsRef<Path>, options: &IndexOptions) -> Result<Repository> {
    Repository::open(path, options)
}
const _: fn(&Repository) -> Result<Base> = Repository::base;
const _: fn(&Repository, &str) -> Result<Base> = Repository::revision;
const _: fn(&Repository) -> Result<Index> = Repository::index;
const _: fn(&Repository) -> Result<AppliedChange> = Repository::uncommitted;
const _: fn(&Repository) -> usize = Repository::files_read;

implements!(Reward: Plain, Copy, Debug, PartialEq);
fields!(Reward: value: f64, status: Status);

implements!(Role: Plain, Copy, Debug, Hash, Ord, Serialize, JsonSchema, DeserializeOwned);
variants!(Role: Source, Test, Docs, Generated, Vendored, Config);
const _: &[Role] = Role::ALL;
const _: &[Role] = Role::COUNTED;
const _: &[Role] = Role::SCORED;
const _: fn(Role) -> &'static str = Role::name;

implements!(Score: Plain, Clone, Debug, PartialEq);
fields!(Score:
    folder: Level, file: Level, class: Option<Level>, function: Option<Level>, line: Option<Level>, added: Additions,
    left_out: Vec<LeftOut>
);

implements!(ScoreOptions: Plain, Clone, Debug, Default);
fn _score_options_roles(this: ScoreOptions, first: impl IntoIterator<Item = Role>) -> ScoreOptions {
    ScoreOptions::roles(this, first)
}
const _: fn(ScoreOptions, &str) -> Result<ScoreOptions> = ScoreOptions::exclude;
const _: fn(ScoreOptions, &str) -> Result<ScoreOptions> = ScoreOptions::include;
const _: fn(ScoreOptions, bool) -> ScoreOptions = ScoreOptions::ignore_cosmetic;
const _: fn(ScoreOptions, bool) -> ScoreOptions = ScoreOptions::outermost;
const _: fn(ScoreOptions, bool) -> ScoreOptions = ScoreOptions::strict;
const _: fn(ScoreOptions, bool) -> ScoreOptions = ScoreOptions::reference_has_no_tests;

implements!(SeenFile: Plain, Clone, Debug, Eq);
fields!(SeenFile: path: String, first_turn: usize, lines: Vec<[u32; 2]>);

implements!(Stage: Plain, Copy, Debug, Hash, Ord, Serialize, JsonSchema, DeserializeOwned);
variants!(Stage: Unseen, Named, Glimpsed, Read, Edited);
const _: fn(Stage) -> &'static str = Stage::name;

implements!(StageSeconds: Plain, Copy, Debug, Default, PartialEq, Serialize, JsonSchema);
fields!(StageSeconds: list: f64, extract: f64, resolve: f64);

implements!(Status: Plain, Copy, Debug, Hash, Ord, Serialize, JsonSchema, DeserializeOwned);
variants!(Status: Ok, Repaired, Partial, Empty, Unreadable, Missing, Error);
const _: fn(Status) -> &'static str = Status::name;

implements!(Step<'static>: Plain, Copy, Debug, Eq);
fields!(Step<'static>: edge: Edge<'static>, depth: u32);

implements!(Symbol<'static>: Plain, Copy, Debug, Eq, Serialize, JsonSchema);
fields!(Symbol<'static>:
    id: Id<'static>, path: &str, kind: DefinitionKind, name: &str, line: u32, start: u32, end: u32,
    visibility: Visibility
);

implements!(Tokens: Plain, Copy, Debug, Default, Eq);
fields!(Tokens: input: Option<u64>, cached_input: Option<u64>, output: Option<u64>);
const _: fn(Tokens) -> Option<u64> = Tokens::uncached_input;

implements!(TouchedDefinition: Plain, Clone, Debug, Eq);
fields!(TouchedDefinition:
    id: String, path: String, name: String, status: Edit, role: Role, cosmetic: bool, base_line: Option<u32>,
    line: Option<u32>, moved_to: Option<String>, moved_from: Option<String>
);

implements!(TouchedFile: Plain, Clone, Debug, Eq);
fields!(TouchedFile:
    path: String, status: Edit, role: Role, cosmetic: bool, old_path: Option<String>, new_path: Option<String>,
    lines: Vec<TouchedLine>
);

implements!(TouchedLine: Plain, Copy, Debug, Eq);
fields!(TouchedLine: number: u32, cosmetic: bool, in_test: bool);

implements!(Trace: Plain, Clone, Debug, PartialEq);
fields!(Trace:
    format: String, turns: usize, tokens: Tokens, phases: BTreeMap<Phase, PhaseCost>, steps: Vec<Turn>,
    seen: Option<Vec<SeenFile>>, reading: Option<Reading>, patch: Option<PatchSource>, funnel: Option<Funnel>,
    warnings: Vec<String>
);

implements!(TracedAttempt: Send, Sync, Unpin, Debug);
fields!(TracedAttempt: trace: Trace, attempt: Option<Attempt>);

implements!(Trajectory: Plain, Clone, Debug, Default);
fn _trajectory_read(path: impl AsRef<Path>) -> Result<Trajectory> {
    Trajectory::read(path)
}
fn _trajectory_read_task(path: impl AsRef<Path>, instance_id: &str) -> Result<Trajectory> {
    Trajectory::read_task(path, instance_id)
}

implements!(Turn: Plain, Clone, Debug, Eq);
fields!(Turn:
    turn: usize, phase: Phase, uncached_input: Option<u64>, output: Option<u64>, new_lines: Option<usize>,
    paths: Vec<String>
);

implements!(UnknownCall<'static>: Plain, Copy, Debug, Eq);
fields!(UnknownCall<'static>: from: Id<'static>, path: &str, line: u32, name: &str);

implements!(Unplaced: Plain, Clone, Debug, Eq, Serialize, JsonSchema, DeserializeOwned, Display);
fields!(Unplaced: path: String, patch_line: usize, reason: Obstacle);

implements!(Visibility: Plain, Copy, Debug, Ord, Serialize, JsonSchema, DeserializeOwned);
variants!(Visibility: Private, Internal, Protected, Public);

implements!(Weights: Plain, Copy, Debug, PartialEq, Default);
const _: Weights = Weights::NONE;
const _: fn(Weights, f64) -> Weights = Weights::folder;
const _: fn(Weights, f64) -> Weights = Weights::file;
const _: fn(Weights, f64) -> Weights = Weights::class;
const _: fn(Weights, f64) -> Weights = Weights::function;
const _: fn(Weights, f64) -> Weights = Weights::line;
