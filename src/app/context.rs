//! What every screen may use.

use rand::Rng;

use super::message::Effect;
use crate::game::Rules;
use crate::layout::Mode;
use crate::paper::{PaperInput, Position};
use crate::rng::{self, SeededRng};
use crate::session::network::protocol::Medium;
use crate::session::preferences::{Preference, Preferences};
use crate::session::record::Record;

#[derive(Debug)]
pub(super) struct Context {
    pub(super) preferences: Preferences,
    pub(super) medium: Medium,
    pub(super) rng: SeededRng,
    /// News that stops nothing. It stays until the next Enter or Esc.
    pub(super) notice: Option<String>,
    /// Whether an effect is under way whose result decides what the next keys mean. They wait for it.
    pub(super) is_awaiting_result: bool,
    pub(super) effects: Vec<Effect>,
}

impl Context {
    pub(super) fn new(preferences: Preferences, medium: Medium, seed: u64) -> Self {
        let rng = rng::stream(seed, 0);
        Self {
            preferences,
            medium,
            rng,
            notice: None,
            is_awaiting_result: false,
            effects: Vec::new(),
        }
    }

    pub(super) fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    /// The same, holding back the player's keys until the effect's result arrives.
    pub(super) fn emit_and_await(&mut self, effect: Effect) {
        self.is_awaiting_result = true;
        self.emit(effect);
    }

    pub(super) fn prefer(&mut self, preference: Preference) {
        let before = self.preferences.clone();
        self.preferences.set(preference.clone());
        if self.preferences != before {
            self.emit(Effect::Remember(preference));
        }
    }

    /// A game against the preferred opponent under the preferred rules.
    pub(super) fn new_game(&mut self) -> Record {
        let Preferences { rules, name, .. } = &self.preferences;
        Record::against(self.preferences.bot(), self.rng.next_u64(), rules, name.clone())
    }

    pub(super) fn suggest_fleet(&mut self, rules: &Rules, mode: Mode) {
        self.emit_and_await(Effect::Suggest { rules: rules.clone(), mode, rng: self.rng.clone() });
    }

    pub(super) fn step_assist(&mut self, position: &Position, input: PaperInput) {
        self.emit_and_await(Effect::StepAssist(Box::new(position.clone()), input));
    }

    pub(super) fn check_rules(&mut self, rules: Rules) {
        self.emit_and_await(Effect::CheckRules(rules));
    }
}
