//! The main menu.

use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::keys::{Action, Scene};
use crate::app::message::{Effect, Lookup};
use crate::app::parts::form::{Form, Shift};
use crate::bot::Level;
use crate::coach::stats::Stats;
use crate::game::{Preset, Rules};
use crate::session::preferences::{Preference, Preferences};
use crate::session::record::Saved;

#[derive(Debug)]
pub(crate) struct Menu {
    pub(crate) form: Form<MenuRow>,
    pub(crate) unfinished: Unfinished,
    /// Empty until they have been read.
    pub(crate) stats: Stats,
    /// Whether any key has been pressed here. Until then the cursor may move by itself.
    is_touched: bool,
    /// The presets, and any house rules, so that a stray arrow key cannot lose those.
    rule_sets: Vec<Rules>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuRow {
    NewGame,
    Continue,
    Opponent,
    Rules,
    Daily,
    TwoPlayers,
    PaperGame,
    PastGames,
    Statistics,
    Settings,
}

/// The game that "Continue" carries on. The first frame does not wait to know.
#[derive(Debug)]
pub(crate) enum Unfinished {
    Looking { wanted: bool },
    Nothing,
    Game(Box<Saved>),
}

impl Menu {
    pub(in crate::app) fn new(context: &mut Context) -> Self {
        use MenuRow::*;
        context.emit(Effect::Look(Lookup::Unfinished));
        context.emit(Effect::Look(Lookup::Standing));
        let rows = [
            NewGame, Continue, Opponent, Rules, Daily, TwoPlayers, PaperGame, PastGames,
            Statistics, Settings,
        ];
        let (mut rule_sets, current) =
            (Preset::ALL.map(Preset::rules).to_vec(), &context.preferences.rules);
        rule_sets.extend(current.preset().is_none().then(|| current.clone()));
        Self {
            rule_sets,
            stats: Stats::default(),
            is_touched: false,
            form: Form::new(rows),
            unfinished: Unfinished::Looking { wanted: false },
        }
    }

    pub(in crate::app) fn take_unfinished(&mut self, saved: Option<Box<Saved>>) -> Transition {
        let is_wanted = matches!(self.unfinished, Unfinished::Looking { wanted: true });
        if saved.is_some() && !self.is_touched {
            self.form.select(MenuRow::Continue);
        }
        self.unfinished = saved.map_or(Unfinished::Nothing, Unfinished::Game);
        if is_wanted { self.carry_on() } else { Transition::Stay }
    }

    fn carry_on(&mut self) -> Transition {
        match &mut self.unfinished {
            Unfinished::Game(saved) => return Transition::to_game((**saved).clone()),
            Unfinished::Looking { wanted } => *wanted = true,
            Unfinished::Nothing => {}
        }
        Transition::Stay
    }

    fn change(&self, step: Shift, context: &mut Context) -> Transition {
        let Preferences { opponent, rules, .. } = &context.preferences;
        match self.form.row() {
            MenuRow::Opponent => {
                context.prefer(Preference::Opponent(step.through(&Level::ALL, *opponent)))
            }
            MenuRow::Rules => {
                context.prefer(Preference::Rules(step.through(&self.rule_sets, rules.clone())))
            }
            _ => {}
        }
        Transition::Stay
    }
}

impl Controls for Menu {
    fn scene(&self) -> Scene {
        Scene::Menu
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        self.is_touched = true;
        self.form.navigate(action);
        match (action, self.form.row()) {
            (Action::Back, _) => Transition::OpenPause,
            (Action::Confirm, MenuRow::NewGame) => Transition::to_game(context.new_game()),
            (Action::Confirm, MenuRow::Continue) => self.carry_on(),
            (Action::Confirm, MenuRow::Opponent) => self.change(Shift::Forward, context),
            (Action::Confirm, MenuRow::Rules) => Transition::ToHouseRules,
            (Action::Confirm, MenuRow::Daily) => {
                context.emit_and_await(Effect::OpenDaily(context.preferences.name.clone()));
                Transition::Stay
            }
            (Action::Confirm, MenuRow::TwoPlayers) => Transition::ToFriends,
            (Action::Confirm, MenuRow::PaperGame) => {
                context.emit_and_await(Effect::OpenAssist(context.preferences.rules.clone()));
                Transition::Stay
            }
            (Action::Confirm, MenuRow::PastGames) => Transition::ToPastGames,
            (Action::Confirm, MenuRow::Statistics) => Transition::ToStatistics,
            (Action::Confirm, MenuRow::Settings) => Transition::OpenSettings,
            _ => Shift::of(action).map_or(Transition::Stay, |step| self.change(step, context)),
        }
    }
}
