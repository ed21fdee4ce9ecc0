//! The main menu.

use super::form::{Form, Step};
use super::friends::Friends;
use super::history::{Games, Statistics};
use super::house_rules::HouseRules;
use super::settings::Settings;
use super::{Controls, Effect, Go, Lookup, Msg, Screen, Shared};
use crate::app::keys::{Action, Scene};
use crate::bot::Level;
use crate::game::{Preset, Rules};
use crate::play::preferences::{Preference, Preferences};
use crate::play::record::Saved;

#[derive(Debug)]
pub(crate) struct Menu {
    pub(crate) form: Form<Row>,
    pub(crate) unfinished: Unfinished,
    /// The presets, and any house rules, so that a stray arrow key cannot lose those.
    rule_sets: Vec<Rules>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    NewGame,
    Continue,
    Opponent,
    Rules,
    TwoPlayers,
    PastGames,
    Statistics,
    Settings,
    HowToPlay,
    Quit,
}

/// The game that "Continue" carries on. The first frame does not wait to know.
#[derive(Debug)]
pub(crate) enum Unfinished {
    Looking { wanted: bool },
    Nothing,
    Game(Box<Saved>),
}

impl Menu {
    pub(super) fn open(shared: &mut Shared) -> Screen {
        use Row::*;
        shared.emit(Effect::Look(Lookup::Unfinished));
        let rows = [
            NewGame, Continue, Opponent, Rules, TwoPlayers, PastGames, Statistics, Settings,
            HowToPlay, Quit,
        ];
        let (mut rule_sets, current) =
            (Preset::ALL.map(Preset::rules).to_vec(), &shared.preferences.rules);
        rule_sets.extend(current.preset().is_none().then(|| current.clone()));
        Screen::Menu(Self {
            rule_sets,
            form: Form::new(rows),
            unfinished: Unfinished::Looking { wanted: false },
        })
    }

    fn carry_on(&mut self, shared: &mut Shared) -> Go {
        match &mut self.unfinished {
            Unfinished::Game(saved) => return shared.play((**saved).clone().into()),
            Unfinished::Looking { wanted } => *wanted = true,
            Unfinished::Nothing => {}
        }
        Go::Nowhere
    }

    fn change(&self, step: Step, shared: &mut Shared) -> Go {
        let Preferences { opponent, rules, .. } = &shared.preferences;
        match self.form.row() {
            Row::Opponent => {
                shared.prefer(Preference::Opponent(step.through(&Level::ALL, *opponent)))
            }
            Row::Rules => {
                shared.prefer(Preference::Rules(step.through(&self.rule_sets, rules.clone())))
            }
            _ => {}
        }
        Go::Nowhere
    }
}

impl Controls for Menu {
    fn scene(&self) -> Scene {
        Scene::Menu
    }

    fn act(&mut self, action: Action, shared: &mut Shared) -> Go {
        self.form.navigate(action);
        match (action, self.form.row()) {
            (Action::Back, _) => Go::Pause,
            (Action::Confirm, Row::NewGame) => shared.new_game(),
            (Action::Confirm, Row::Continue) => self.carry_on(shared),
            (Action::Confirm, Row::Opponent) => self.change(Step::Forward, shared),
            (Action::Confirm, Row::Rules) => Go::To(HouseRules::open(&shared.preferences.rules)),
            (Action::Confirm, Row::TwoPlayers) => Go::To(Friends::open(&shared.preferences)),
            (Action::Confirm, Row::PastGames) => Go::To(Games::open(shared)),
            (Action::Confirm, Row::Statistics) => Go::To(Statistics::open(shared)),
            (Action::Confirm, Row::Settings) => Go::Open(Settings::open(&shared.preferences)),
            (Action::Confirm, Row::HowToPlay) => Go::Help,
            (Action::Confirm, Row::Quit) => Go::Quit,
            _ => Step::of(action).map_or(Go::Nowhere, |step| self.change(step, shared)),
        }
    }

    fn hear(&mut self, news: &Msg, shared: &mut Shared) -> Go {
        let Msg::Unfinished(saved) = news else { return Go::Nowhere };
        let is_wanted = matches!(self.unfinished, Unfinished::Looking { wanted: true });
        self.unfinished = saved.clone().map_or(Unfinished::Nothing, Unfinished::Game);
        if is_wanted { self.carry_on(shared) } else { Go::Nowhere }
    }
}
