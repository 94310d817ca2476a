//! A candidate's reward, for a verifier that has only the command.

use clap::Args;

use super::Start;
use crate::analysis::task::Granularity;
use crate::api::settings::{FoundSettings, Scoring};
use crate::api::{AppliedChange, Base, Change, ChangeArgument, Error, Reference, Repository, Result, Setting, Weights};

#[derive(Args)]
#[command(mut_arg("base", |base| base.help(BASE_HELP)))]
pub struct RewardRequest {
    /// A change that solved the task: a patch file, `-` for standard input, or a git range BASE..HEAD. May be
    /// repeated, and the best reward counts
    #[arg(long, value_name = "CHANGE", required = true)]
    pub reference: Vec<ChangeArgument>,

    /// The patch to reward: a file, or `-` for standard input
    #[arg(long, value_name = "PATCH")]
    pub candidate: ChangeArgument,

    #[command(flatten)]
    start: Start,

    /// How much each level's F1 counts, of folder, file, class, function and line
    #[arg(long, value_name = "LEVEL=N,...", default_value = "file=1,function=1", value_parser = read_weights)]
    weights: Weights,

    #[command(flatten)]
    scoring: Scoring,

    /// Take no file of the reference for a test, as suits a dataset that has split the tests off
    #[arg(long)]
    reference_has_no_tests: bool,
}

const BASE_HELP: &str = "The revision that the agent started from. It need not be checked out [default: the start of a \
                         range, else HEAD, or the files of a plain folder]";

pub struct Rewarded {
    pub value: f64,
    pub candidate: AppliedChange,
    pub settings_warning: Option<String>,
}

impl RewardRequest {
    /// Fails wherever the task is at fault, since a 0 would be taken for the candidate's doing.
    pub fn run(&self, repository: &Repository) -> Result<Rewarded> {
        let changes: Vec<_> = self.reference.iter().map(|it| it.read("the reference")).collect::<Result<_>>()?;
        let candidate = Change::patch("the candidate", self.candidate.patch_text()?);
        let mut base = repository.start_of(self.start.revision(), &Vec::from_iter(&changes))?;
        // In a verifier, the working tree holds the agent's edits.
        let is_head = base.require_source()?.is_working_tree();
        if is_head {
            base = self.start.committed(repository)?;
        }
        let references: Vec<_> = changes.iter().map(|it| Reference::new(base.clone(), it)).collect::<Result<_>>()?;
        let found = self.scoring.file.find(|| FoundSettings::for_task(&base, &changes[0]))?;
        let options = self.scoring.options(&found)?.reference_has_no_tests(self.reference_has_no_tests);
        if !references.iter().any(|reference| reference.can_reward(&options, self.weights)) {
            let cause = "edits no existing code that counts, so every reward would be 0";
            let advice = "Leave this task out, or count more with --roles or --weights.";
            return Err(Error::change(references[0].change().name(), cause, advice));
        }
        let applied = base.apply(&candidate)?;
        found.require_untouched(&applied)?;
        if is_head {
            require_uncommitted(&base, &candidate, &applied)?;
        }
        let (_, reward) =
            Reference::best_reward(&references, &candidate, &options, self.weights).expect("there is a reference");
        Ok(Rewarded { value: reward.value, candidate: applied, settings_warning: found.warning })
    }
}

/// An agent that commits its work moves `HEAD`, which is then no longer the base.
fn require_uncommitted(head: &Base, candidate: &Change, applied: &AppliedChange) -> Result<()> {
    // Lines that a patch only removes are absent from any base, if it made them up.
    if head.undoing_held(candidate, applied, None)?.is_some_and(|undoing| undoing.removes_lines()) {
        let advice = "The base must be the commit that the agent started from.";
        return Err(Error::change(applied.name(), "is already committed in HEAD", advice).mended_by(Setting::Base));
    }
    Ok(())
}

fn read_weights(text: &str) -> Result<Weights, String> {
    let mistake =
        || format!("give some of {} positive numbers, as in file=1,function=3", Granularity::NAMES.join(", "));
    let mut weights = Weights::NONE;
    for part in text.split(',') {
        let (name, number) = part.split_once('=').ok_or_else(mistake)?;
        let level = Granularity::ALL.into_iter().find(|level| level.name() == name.trim());
        let weight = number.trim().parse().ok().filter(|weight| (0.0..f64::INFINITY).contains(weight));
        weights = weights.with(level.ok_or_else(mistake)?, weight.ok_or_else(mistake)?);
    }
    if weights == Weights::NONE { Err(mistake()) } else { Ok(weights) }
}
