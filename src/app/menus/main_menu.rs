//! The main menu.

use std::sync::Arc;

use jiff::civil::Date;
use strum::VariantArray;

use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::job::{Job, JobAnswer};
use crate::app::keys::{Action, Scene};
use crate::app::parts::form::{Form, Shift};
use crate::bot::Level;
use crate::coach::drill::DrillRequest;
use crate::coach::stats::Stats;
use crate::game::{Preset, Rules};
use crate::session::preferences::{Preference, Preferences};
use crate::session::record::{PaperOdds, Saved};
use crate::session::solo::Source;
use crate::session::{NewGame, Plan, wording};
use crate::store::Found;

#[derive(Debug)]
pub(crate) struct Menu {
    pub(crate) form: Form<MenuRow>,
    pub(crate) unfinished: Unfinished,
    /// Empty until they have been read.
    pub(crate) stats: Stats,
    /// The player's date, which is looked up with them.
    pub(crate) today: Date,
    /// Which of the two that share a row is chosen: the drills, or else the statistics.
    pub(crate) is_on_drills: bool,
    /// Whether any key has been pressed here. Until then the cursor may move by itself.
    is_touched: bool,
    /// The presets, and any house rules, so that a stray arrow key cannot lose those.
    rule_sets: Vec<Rules>,
    reading: Job<FromSaves>,
    /// Finding what a row leads to.
    opening: Job<Opened>,
}

struct FromSaves {
    found: Found<(Option<Saved>, Stats)>,
    today: Date,
}

/// Where a row leads, and anything to be said about it.
struct Opened {
    transition: Transition,
    note: Option<String>,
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

        let rows = [
            NewGame, Continue, Opponent, Rules, Daily, TwoPlayers, PaperGame, PastGames,
            Statistics, Settings,
        ];
        let (mut rule_sets, current) = (
            Preset::VARIANTS.iter().copied().map(Preset::rules).collect::<Vec<_>>(),
            &context.preferences.rules,
        );
        rule_sets.extend(current.preset().is_none().then(|| current.clone()));
        let machine = Arc::clone(&context.machine);
        Self {
            rule_sets,
            today: Date::default(),
            stats: Stats::default(),
            is_on_drills: false,
            is_touched: false,
            form: Form::new(rows),
            unfinished: Unfinished::Looking { wanted: false },
            reading: context.read(move |store| FromSaves {
                found: store.unfinished_and_stats(),
                today: machine.today(),
            }),
            opening: Job::default(),
        }
    }

    pub(in crate::app) fn return_to(&mut self, row: MenuRow) {
        self.form.select(row);
        self.is_touched = true;
    }

    fn take_unfinished(&mut self, saved: Option<Box<Saved>>) -> Transition {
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

    fn change(&mut self, step: Shift, context: &mut Context) -> Transition {
        let Preferences { opponent, rules, .. } = &context.preferences;
        match self.form.row() {
            MenuRow::Opponent => {
                context.prefer(Preference::Opponent(step.through(Level::VARIANTS, *opponent)))
            }
            MenuRow::Rules => {
                context.prefer(Preference::Rules(step.through(&self.rule_sets, rules.clone())))
            }
            MenuRow::Statistics => self.is_on_drills ^= true,
            _ => {}
        }
        Transition::Stay
    }
}

impl Controls for Menu {
    fn scene(&self) -> Scene {
        Scene::Menu
    }

    fn receive(&mut self, answer: &mut JobAnswer, context: &mut Context) -> Transition {
        if let Some(FromSaves { found, today }) = self.reading.take(answer) {
            let (unfinished, stats) = context.noting(found);
            (self.stats, self.today) = (stats, today);
            return self.take_unfinished(unfinished.map(Box::new));
        }
        let Some(Opened { transition, note }) = self.opening.take(answer) else {
            return Transition::Stay;
        };
        context.notice = note.map(|note| wording::sentence(&note));
        transition
    }

    fn is_waiting(&self) -> bool {
        self.opening.is_running()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        self.is_touched = true;
        self.form.navigate(action);
        // A click says which half of a row it is on, and a row that is left forgets.
        self.is_on_drills = match action {
            Action::Select(_) => false,
            Action::Drills => true,
            _ => self.is_on_drills && self.form.row() == MenuRow::Statistics,
        };
        match (action, self.form.row()) {
            (Action::Back, _) => Transition::OpenPause,
            (Action::Confirm, MenuRow::NewGame) => Transition::to_game(context.new_game()),
            (Action::Confirm, MenuRow::Continue) => self.carry_on(),
            (Action::Confirm, MenuRow::Opponent) => self.change(Shift::Forward, context),
            (Action::Confirm, MenuRow::Rules) => Transition::ToHouseRules,
            (Action::Confirm, MenuRow::Daily) => {
                let (name, machine) =
                    (context.preferences.name.clone(), Arc::clone(&context.machine));
                self.opening = context.read(move |store| {
                    let today = machine.today();
                    let plan = store.attempt(Source::Daily(today), today, name);
                    Opened { transition: Transition::to_game(plan), note: None }
                });
                Transition::Stay
            }
            (Action::Confirm, MenuRow::TwoPlayers) => Transition::ToFriends,
            (Action::Confirm, MenuRow::PaperGame) => {
                let new = Plan::new(NewGame::Paper(PaperOdds::Unasked), &context.preferences);
                let name = context.preferences.name.clone();
                self.opening = context.write(move |store| {
                    let kept = store.paper_game(name);
                    let note = kept.complaint();
                    Opened { transition: Transition::to_game(kept.value.unwrap_or(new)), note }
                });
                Transition::Stay
            }
            (Action::Confirm, MenuRow::PastGames) => Transition::ToPastGames,
            (Action::Confirm | Action::Drills, MenuRow::Statistics) if self.is_on_drills => {
                Transition::OpenDrills(DrillRequest::Due(None))
            }
            (Action::Confirm, MenuRow::Statistics) => Transition::ToStatistics,
            (Action::Confirm, MenuRow::Settings) => Transition::OpenSettings,
            _ => Shift::of(action).map_or(Transition::Stay, |step| self.change(step, context)),
        }
    }
}
