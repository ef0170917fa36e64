//! A change is acknowledged only once the standby has confirmed it, for as long as that is in step. It confirms a revision
//! by asking for what comes after it.

/// The latest revision of each kind.
#[derive(Default)]
pub(crate) struct Confirmations {
    confirmed: u64,
    acknowledged: u64,
    /// Its wait ran out. No other change waits until the standby has this one.
    overdue: u64,
}

impl Confirmations {
    pub fn is_awaited(&self, revision: u64) -> bool {
        self.overdue <= self.confirmed && self.confirmed < revision
    }

    pub fn acknowledge(&mut self, revision: u64, is_overdue: bool) {
        self.acknowledged = self.acknowledged.max(revision);
        if is_overdue {
            self.overdue = self.overdue.max(revision);
        }
    }

    pub fn confirm(&mut self, revision: u64) {
        self.confirmed = self.confirmed.max(revision);
    }

    pub fn why_behind(&self) -> Option<String> {
        (self.confirmed < self.acknowledged)
            .then(|| "the standby has not yet confirmed the latest change".into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_standby_holds_up_one_change_and_is_behind_until_it_has_them_all() {
        let mut confirmations = Confirmations::default();
        assert!(confirmations.is_awaited(1) && confirmations.why_behind().is_none());
        confirmations.acknowledge(1, true);
        assert!(!confirmations.is_awaited(2));
        confirmations.acknowledge(2, false);

        // Changes wait again, or under a steady stream of them it would never catch up.
        confirmations.confirm(1);
        assert!(confirmations.is_awaited(3) && confirmations.why_behind().is_some());
        confirmations.confirm(3);
        assert!(!confirmations.is_awaited(3) && confirmations.why_behind().is_none());
    }
}
