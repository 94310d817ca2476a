//! What a log's run cost, and how long the agent worked.

use serde_json::Value;

use super::draft::Draft;
use crate::analysis::trace::Response;
use crate::evaluation::dataset::amounts::instant;

/// Where each format has the time of an entry.
const TIMES: [&str; 5] =
    ["/timestamp", "/extra/timestamp", "/message/timestamp", "/info/time/completed", "/info/time/created"];
/// No model responds faster. Some converters stamp every step with the time of the conversion.
const LEAST_SECONDS_A_TURN: f64 = 0.1;

impl Draft {
    /// Charges the current turn with the time up to an entry that has just been read. The wait for a user is left out.
    pub fn pass_time(&mut self, entry: &Value) {
        let (is_work, is_users) = (std::mem::take(&mut self.meter.is_work), std::mem::take(&mut self.meter.is_users));
        let Some(now) = TIMES.iter().find_map(|pointer| instant(entry.pointer(pointer)?)) else { return };
        let before = self.meter.clock.unwrap_or(now);
        match self.current_turn() {
            _ if is_users => self.meter.clock = Some(now.max(before)),
            Some(turn) if is_work => {
                *turn.seconds.get_or_insert(0.0) += (now - before).max(0.0);
                self.meter.clock = Some(now.max(before));
            }
            _ => {}
        }
    }

    /// A total that the log gives goes before the sum of its turns, as it also has the requests that the log leaves out.
    pub fn add_up_cost_and_time(&mut self) {
        let (meter, responses) = (&self.meter, &mut self.log.responses);
        for response in responses.iter_mut().filter(|it| it.tokens.input == Some(0) && it.tokens.output == Some(0)) {
            // The request failed, and nothing was billed.
            response.cost_usd.get_or_insert(0.0);
        }
        let sum = |responses: &[Response], of: fn(&Response) -> Option<f64>| responses.iter().map(of).sum();
        let (cost, mut seconds): (Option<f64>, Option<f64>) =
            (sum(responses, |it| it.cost_usd), sum(responses, |it| it.seconds));
        if seconds < Some(LEAST_SECONDS_A_TURN * responses.len() as f64) {
            responses.iter_mut().for_each(|response| response.seconds = None);
            seconds = None;
        }
        (self.log.cost_usd, self.log.seconds) =
            (cost.map(|cost| cost + meter.other_cost).filter(|cost| *cost > 0.0), seconds);
        // A run that was killed has turns after its last total, and a resumed log's total has those before it.
        if meter.stated_turns.is_some_and(|turns| turns < responses.len()) {
            self.stated.output = None;
        } else if !self.is_resumed {
            self.log.cost_usd = meter.stated_cost.or(self.log.cost_usd);
            self.log.seconds = meter.stated_seconds.or(self.log.seconds);
        }
    }
}
