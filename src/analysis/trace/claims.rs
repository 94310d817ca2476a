//! What a message of the agent claims. Only the claim is kept, and never the text.

use super::trajectory::Claim;
use super::vocabulary::VOCABULARY;

impl Claim {
    /// `None` for a text without words.
    pub fn of(text: &str) -> Option<Self> {
        let rules = &VOCABULARY.claims;
        // A command in the text claims nothing.
        let prose = || text.split("```").step_by(2);
        let sentences = || prose().flat_map(str::lines).flat_map(|line| line.split(". ")).map(str::as_bytes);
        let says = |claim: &regex::bytes::Regex| sentences().any(|it| claim.is_match(it) && !rules.hedge.is_match(it));
        let admits_failure = |it: &[u8]| rules.failed.is_match(it) && !rules.no_failure.is_match(it);
        if prose().all(|part| part.trim().is_empty()) {
            None
        } else if says(&rules.passed) {
            // An agent that reports a failure beside what passed has not misread the result.
            Some(if sentences().any(admits_failure) { Self::Success } else { Self::Passed })
        } else {
            Some(if says(&rules.success) { Self::Success } else { Self::Nothing })
        }
    }
}
