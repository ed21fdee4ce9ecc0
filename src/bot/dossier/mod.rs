//! What the Admiral has learned of one opponent.

mod history;
mod line;

use history::RecentGames;
pub use line::DossierError;

use super::admiral::{self, Experience, Prior, Theory};
use super::hiding::Hiding;
use super::lateness::search_shots;
use crate::game::{Chart, Fleet, Rules, Size};
use crate::layout::LayoutError;
use crate::rng::SeededRng;

/// Beliefs are whole parts of this, so that a dossier can be written down exactly.
const CERTAIN: u32 = 1_000_000;
/// The chance that an opponent starts afresh after an early game, which keeps every belief alive.
const CHANGE_OF_HABIT: f64 = 0.02;
/// That chance has halved after this many games, as doubt costs shots against one who never changes.
const SETTLING_GAMES: f64 = 10.0;
/// It never falls below this.
const LEAST_CHANGE: f64 = 0.002;

/// What has been learned of one opponent: a belief in each theory of how they hide, their latest
/// fleets, and where each side searched in the latest games.
///
/// It is written as one line of less than 32,000 bytes, which reads back exactly.
///
/// ```
/// use battleship::bot::Dossier;
/// use battleship::game::{Fleet, Rules};
///
/// let mut dossier = Dossier::default();
/// dossier.observe(&Fleet::parse("A1-E1 G1-J1 A3-A5 J4-J6 C10-D10", &Rules::classic())?);
/// assert_eq!(dossier.fleets(), 1);
/// assert_eq!(dossier.to_string().parse(), Ok(dossier));
/// # Ok::<(), battleship::game::PlacementError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dossier {
    fleets: u32,
    /// In the order of [`Theory::ALL`]. They need not add up to anything.
    beliefs: [u32; Theory::ALL.len()],
    past: Option<Box<RecentGames>>,
}

impl Default for Dossier {
    fn default() -> Self {
        Self { fleets: 0, beliefs: Theory::ALL.map(Theory::first_belief), past: None }
    }
}

impl Dossier {
    /// Learns from a revealed fleet, under any rules. Give the oldest first.
    pub fn observe(&mut self, fleet: &Fleet) {
        self.fleets = (self.fleets + 1).min(CERTAIN);
        self.revise_beliefs(fleet);
        let past = self.past_on(fleet.rules().size());
        past.fleets.push(fleet.spans().to_vec());
        past.trim();
    }

    /// Learns from a whole game, in place of [`Self::observe`]: from the opponent's fleet if it
    /// was revealed, from the shots that the Admiral `fired`, and from those `incoming` at its
    /// own fleet. A chart with no shots teaches nothing.
    pub fn observe_game(&mut self, fleet: Option<&Fleet>, fired: &Chart, incoming: &Chart) {
        // The fleet comes first, as it was hidden before this game's search could be known.
        if let Some(fleet) = fleet {
            self.observe(fleet);
        }
        if !fired.reports().is_empty() {
            let past = self.past_on(fired.rules().size());
            past.own_searches.push(search_shots(fired));
            past.trim();
        }
        if !incoming.reports().is_empty() {
            let (past, search) = (self.past_on(incoming.rules().size()), search_shots(incoming));
            past.hiding = past.hiding.after(incoming.rules(), &past.their_searches, &search);
            past.their_searches.push(search);
            past.trim();
        }
    }

    /// How many fleets it has seen.
    pub fn fleets(&self) -> usize {
        self.fleets as usize
    }

    /// One sentence for the opponent on what the Admiral had noticed of them, if that steered the
    /// shots it `fired` and proved true of their `fleet`. This is the dossier that it played with.
    pub(crate) fn noticed(&self, fleet: &Fleet, fired: &Chart) -> Option<String> {
        admiral::noticed(&self.experience(fleet.rules()), fleet, fired)
    }

    /// The part of it that bears on shooting under these rules.
    pub(super) fn experience<'a>(&'a self, rules: &'a Rules) -> Experience<'a> {
        let past = self.past_under(rules);
        Experience {
            rules,
            beliefs: self.beliefs,
            fleets: past.map_or_else(Vec::new, |past| past.fleets_under(rules)),
            searches: past.map_or(&[], |past| &past.own_searches),
        }
    }

    /// The Admiral's fleet for its next game against this opponent.
    pub(super) fn hide(&self, rules: &Rules, rng: &mut SeededRng) -> Result<Fleet, LayoutError> {
        match self.past_under(rules) {
            Some(past) => past.hiding.place(rules, &past.their_searches, rng),
            None => Hiding::FIRST.place(rules, &[], rng),
        }
    }

    fn past_under(&self, rules: &Rules) -> Option<&RecentGames> {
        self.past.as_deref().filter(|past| past.board == rules.size())
    }

    /// The games on this board. Those on any other are forgotten.
    fn past_on(&mut self, board: Size) -> &mut RecentGames {
        self.past.take_if(|past| past.board != board);
        self.past.get_or_insert_with(|| Box::new(RecentGames::new(board)))
    }

    /// Bayes' rule. A theory that had nothing to say about this game keeps its belief.
    fn revise_beliefs(&mut self, fleet: &Fleet) {
        let settled = 1.0 + f64::from(self.fleets) / SETTLING_GAMES;
        let change = (CHANGE_OF_HABIT / settled).max(LEAST_CHANGE);
        for (theory, share) in Prior::whole(&self.experience(fleet.rules())).shares_given(fleet) {
            let kept = (1.0 - change) * share * f64::from(CERTAIN);
            let afresh = change * f64::from(theory.first_belief());
            self.beliefs[theory.index()] = (kept + afresh) as u32;
        }
    }
}

#[cfg(test)]
mod tests;
