//! The set-up screen for every rule.

use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::job::{Job, JobAnswer};
use crate::app::keys::{Action, Scene, Typing};
use crate::app::parts::field::Field;
use crate::app::parts::form::{Form, Shift};
use crate::game::{Hits, Preset, Rules, Ship, Sinking, Size, Turn, notation};
use crate::layout::{self, LayoutError};
use crate::session::preferences::Preference;

/// Room for the most ships with the longest names.
const MAX_FLEET_CHARS: usize = Rules::MAX_SHIPS * (Ship::MAX_NAME_CHARS + ":26, ".len());

#[derive(Debug)]
pub(crate) struct HouseRules {
    pub(crate) form: Form<RuleRow>,
    pub(crate) size: Size,
    pub(crate) fleet: Field,
    /// Holds the choices that can never be wrong: touching, turn, sinking and hits.
    pub(crate) options: Rules,
    /// Why the fleet did not fit, when play was last asked for.
    misfit: Option<String>,
    /// Where to go once the rules have been checked.
    exit: Exit,
    checking: Job<Result<(), LayoutError>>,
}

#[derive(Clone, Copy, Debug)]
enum Exit {
    ToGame,
    ToMenu,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleRow {
    Preset,
    Width,
    Height,
    Fleet,
    Touching,
    Turn,
    Sinking,
    Hits,
}

impl HouseRules {
    pub(in crate::app) fn new(rules: &Rules) -> Self {
        use RuleRow::*;
        Self {
            form: Form::new([Preset, Width, Height, Fleet, Touching, Turn, Sinking, Hits]),
            size: rules.size(),
            fleet: Field::new(Some(notation::ship_list(rules.ships())), MAX_FLEET_CHARS),
            options: rules.clone(),
            misfit: None,
            exit: Exit::ToMenu,
            checking: Job::default(),
        }
    }

    /// The rules as the form stands, or what is wrong with them.
    pub(crate) fn rules(&self) -> Result<Rules, String> {
        let ships = notation::ships(self.fleet.text());
        let rules = ships.and_then(|ships| self.options.clone().with_fleet(self.size, ships));
        self.misfit.clone().map_or(rules.map_err(|error| error.to_string()), Err)
    }

    /// Takes the answer to whether the fleet fits. If it does, these become the preferred rules.
    fn take_check(&mut self, fit: Result<(), LayoutError>, context: &mut Context) -> Transition {
        self.misfit = fit.err().map(|error| error.to_string());
        match self.rules() {
            Ok(rules) => context.prefer(Preference::Rules(rules)),
            Err(cause) => return self.refuse(&cause, context),
        }
        match self.exit {
            Exit::ToGame => Transition::to_game(context.new_game()),
            Exit::ToMenu => Transition::ToMenu,
        }
    }

    fn leave(&mut self, exit: Exit, context: &mut Context) -> Transition {
        self.exit = exit;
        match self.rules() {
            Ok(rules) => self.checking = context.think(move || layout::check(&rules)),
            Err(cause) => return self.refuse(&cause, context),
        }
        Transition::Stay
    }

    /// Rules that cannot be played start no game, but do not keep the player on this screen.
    fn refuse(&self, cause: &str, context: &mut Context) -> Transition {
        match self.exit {
            Exit::ToGame => Transition::Stay,
            Exit::ToMenu => {
                context.notice = Some(format!("Rules unchanged: {cause}."));
                Transition::ToMenu
            }
        }
    }

    fn change(&mut self, step: Shift) {
        let (width, height, rules) = (self.size.width(), self.size.height(), self.options.clone());
        let stepped = |side: u8| if step == Shift::Back { side - 1 } else { side + 1 };
        match self.form.row() {
            RuleRow::Preset => {
                let preset = self.rules().ok().and_then(|rules| rules.preset());
                *self = Self::new(&step.through(&Preset::ALL, preset).rules());
            }
            RuleRow::Width => self.size = Size::new(stepped(width), height).unwrap_or(self.size),
            RuleRow::Height => self.size = Size::new(width, stepped(height)).unwrap_or(self.size),
            RuleRow::Fleet => {}
            RuleRow::Touching => self.options = rules.with_touching(!self.options.touching()),
            RuleRow::Turn => {
                self.options = rules.with_turn(step.through(&Turn::ALL, self.options.turn()))
            }
            RuleRow::Hits => {
                self.options = rules.with_hits(step.through(&Hits::ALL, self.options.hits()))
            }
            RuleRow::Sinking => {
                self.options =
                    rules.with_sinking(step.through(&Sinking::ALL, self.options.sinking()));
            }
        }
    }
}

impl Controls for HouseRules {
    fn scene(&self) -> Scene {
        Scene::Setup
    }

    fn receive(&mut self, answer: &mut JobAnswer, context: &mut Context) -> Transition {
        self.checking.take(answer).map_or(Transition::Stay, |fit| self.take_check(fit, context))
    }

    fn is_waiting(&self) -> bool {
        self.checking.is_running()
    }

    fn typing(&self) -> Typing {
        if self.form.row() == RuleRow::Fleet { Typing::Text } else { Typing::Nothing }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        self.misfit = None;
        self.form.navigate(action);
        match (action, Shift::of(action)) {
            (Action::Confirm, _) => return self.leave(Exit::ToGame, context),
            (Action::Back, _) => return self.leave(Exit::ToMenu, context),
            (_, Some(step)) => self.change(step),
            _ if self.form.row() == RuleRow::Fleet => self.fleet.edit(action),
            _ => {}
        }
        Transition::Stay
    }
}
