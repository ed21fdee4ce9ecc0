//! The set-up screen for every rule.

use super::form::{Field, Form, Step};
use super::{Controls, Go, Screen, Shared};
use crate::app::keys::{Action, Scene, Typing};
use crate::game::{Preset, Rules, Ship, Sinking, Size, Turn, notation};
use crate::layout;
use crate::play::preferences::Preference;

/// Room for the most ships with the longest names.
const MAX_FLEET_CHARS: usize = Rules::MAX_SHIPS * (Ship::MAX_NAME_CHARS + ":26, ".len());

#[derive(Debug)]
pub(crate) struct HouseRules {
    pub(crate) form: Form<Row>,
    pub(crate) size: Size,
    pub(crate) fleet: Field,
    /// Holds the choices that can never be wrong: touching, turn and sinking.
    pub(crate) options: Rules,
    /// Why the fleet did not fit, when play was last asked for.
    misfit: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    Preset,
    Width,
    Height,
    Fleet,
    Touching,
    Turn,
    Sinking,
}

impl HouseRules {
    pub(super) fn open(rules: &Rules) -> Screen {
        Screen::HouseRules(Self::showing(rules.clone()))
    }

    fn showing(rules: Rules) -> Self {
        use Row::*;
        Self {
            form: Form::new([Preset, Width, Height, Fleet, Touching, Turn, Sinking]),
            size: rules.size(),
            fleet: Field::new(Some(notation::ship_list(rules.ships())), MAX_FLEET_CHARS),
            options: rules,
            misfit: None,
        }
    }

    /// The rules as the form stands, or what is wrong with them.
    pub(crate) fn rules(&self) -> Result<Rules, String> {
        let ships = notation::ships(self.fleet.text());
        let rules = ships.and_then(|ships| self.options.clone().with_fleet(self.size, ships));
        self.misfit.clone().map_or(rules.map_err(|error| error.to_string()), Err)
    }

    /// Makes these the preferred rules, if a game can be played under them.
    fn adopt(&mut self, shared: &mut Shared) -> Result<(), String> {
        self.misfit = layout::check(&self.rules()?).err().map(|error| error.to_string());
        shared.prefer(Preference::Rules(self.rules()?));
        Ok(())
    }

    fn change(&mut self, step: Step) {
        let (width, height, rules) = (self.size.width(), self.size.height(), self.options.clone());
        let stepped = |side: u8| if step == Step::Back { side - 1 } else { side + 1 };
        match self.form.row() {
            Row::Preset => {
                let preset = self.rules().ok().and_then(|rules| rules.preset());
                *self = Self::showing(step.through(&Preset::ALL, preset).rules());
            }
            Row::Width => self.size = Size::new(stepped(width), height).unwrap_or(self.size),
            Row::Height => self.size = Size::new(width, stepped(height)).unwrap_or(self.size),
            Row::Fleet => {}
            Row::Touching => self.options = rules.with_touching(!self.options.touching()),
            Row::Turn => {
                self.options = rules.with_turn(step.through(&Turn::ALL, self.options.turn()))
            }
            Row::Sinking => {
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

    fn typing(&self) -> Typing {
        if self.form.row() == Row::Fleet { Typing::Text } else { Typing::Nothing }
    }

    fn act(&mut self, action: Action, shared: &mut Shared) -> Go {
        self.misfit = None;
        self.form.navigate(action);
        match (action, Step::of(action)) {
            (Action::Confirm, _) if self.adopt(shared).is_ok() => return shared.new_game(),
            (Action::Back, _) => {
                shared.notice =
                    self.adopt(shared).err().map(|cause| format!("Rules unchanged: {cause}."));
                return Go::Menu;
            }
            (_, Some(step)) => self.change(step),
            _ if self.form.row() == Row::Fleet => self.fleet.edit(action),
            _ => {}
        }
        Go::Nowhere
    }
}
