//! One session's reviews in `manage` mode: the breakers, and the refusals that `/approve` can lift.

use std::collections::VecDeque;

use crate::store::Key;

const IN_A_ROW: usize = 3;
const WINDOW: usize = 50;
const IN_WINDOW: usize = 10;
/// How many refusals stay open to `/approve`.
const KEPT: usize = 10;

/// Why a turn is ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breaker {
    #[error("Auto Approval ended the turn, because the reviewer refused {IN_A_ROW} calls in a row.")]
    InARow,
    #[error("Auto Approval ended the turn, because the reviewer refused {IN_WINDOW} of the last {WINDOW} calls.")]
    TooOften,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// Counts up through the session, so that a number that the user read still means the same call.
    pub number: u32,
    /// The exact action.
    pub action: Key,
    pub summary: String,
    pub reason: String,
    /// The user has allowed one retry.
    pub approved: bool,
}

#[derive(Debug, Default)]
pub struct Refusals {
    in_a_row: usize,
    /// Whether each of the latest reviews was a refusal. It spans turns.
    window: VecDeque<bool>,
    open: VecDeque<Refusal>,
    count: u32,
    tripped: Option<Breaker>,
}

impl Refusals {
    pub fn start_turn(&mut self) {
        (self.in_a_row, self.tripped) = (0, None);
    }

    /// The breaker that ended this turn.
    pub fn tripped(&self) -> Option<Breaker> {
        self.tripped
    }

    /// Counts a review whose opinion was no refusal.
    pub fn pass(&mut self) {
        self.in_a_row = 0;
        self.remember(false);
    }

    /// Counts a refusal, and says if it ends the turn.
    pub fn refuse(&mut self, action: Key, summary: String, reason: String) -> Option<Breaker> {
        self.count = self.count.saturating_add(1);
        self.open.retain(|refusal| refusal.action != action);
        self.open.push_front(Refusal { number: self.count, action, summary, reason, approved: false });
        self.open.truncate(KEPT);
        self.in_a_row += 1;
        self.remember(true);
        if self.window.iter().filter(|&&refused| refused).count() >= IN_WINDOW {
            // The user has now been told. Otherwise every refusal would end a turn until the window had moved on.
            self.window.clear();
            self.tripped = Some(Breaker::TooOften);
        } else if self.in_a_row >= IN_A_ROW {
            self.tripped = Some(Breaker::InARow);
        }
        self.tripped
    }

    /// Newest first.
    pub fn open(&self) -> impl Iterator<Item = &Refusal> {
        self.open.iter()
    }

    /// Allows one retry of the refusal with this number, or of the latest.
    pub fn approve(&mut self, number: Option<u32>) -> Option<&Refusal> {
        let number = number.unwrap_or(self.count);
        let refusal = self.open.iter_mut().find(|refusal| refusal.number == number)?;
        refusal.approved = true;
        Some(refusal)
    }

    /// Uses up the user's approval of this action, if there is one.
    pub fn take_approval(&mut self, action: &Key) -> bool {
        let found = self.open.iter().position(|refusal| refusal.approved && refusal.action == *action);
        found.and_then(|index| self.open.remove(index)).is_some()
    }

    fn remember(&mut self, refused: bool) {
        self.window.push_front(refused);
        self.window.truncate(WINDOW);
    }
}
