//! What has been read so far of the cost and the time of a run.

#[derive(Default)]
pub struct Meter {
    /// The whole cost, as the log itself gives it.
    pub stated_cost: Option<f64>,
    /// The whole time, as the log itself gives it.
    pub stated_seconds: Option<f64>,
    /// Where the log gives its totals along the way: the number of turns that they cover.
    pub stated_turns: Option<usize>,
    /// The cost of the requests that are no turns, such as compactions.
    pub other_cost: f64,
    /// The last of a running total, and the session that kept it.
    running_cost: (f64, String),
    /// What the entry that is being read has shown so far.
    pub is_work: bool,
    pub is_users: bool,
    /// The time up to which the turns have been charged.
    pub clock: Option<f64>,
}

impl Meter {
    /// A total that falls, or is another session's, has started again from nothing.
    pub fn follow_total(&mut self, total: f64, session: &str) {
        let (before, earlier_session) = std::mem::replace(&mut self.running_cost, (total, session.to_owned()));
        let counted = if earlier_session == session && before <= total { before } else { 0.0 };
        self.stated_cost = Some(self.stated_cost.unwrap_or(0.0) - counted + total);
    }
}
