//! The set-up screen for every rule. What it sets holds for the next game, against anyone.

use strum::VariantArray;

use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::job::{Job, JobAnswer};
use crate::app::keys::{Action, Scene, Typing};
use crate::app::parts::field::Field;
use crate::app::parts::form::{Form, Shift};
use crate::game::notation::{Rule, RulesDraft};
use crate::game::{Preset, Rules, Ship, Size};
use crate::layout::{self, LayoutError};
use crate::session::preferences::Preference;

/// Room for the most ships with the longest names.
const MAX_FLEET_CHARS: usize = Rules::MAX_SHIPS * (Ship::MAX_NAME_CHARS + ":26, ".len());

#[derive(Debug)]
pub(crate) struct HouseRules {
    pub(crate) form: Form<RuleRow>,
    /// All but the fleet, which may be half typed.
    pub(crate) draft: RulesDraft,
    pub(crate) fleet: Field,
    /// Why the fleet did not fit, when that was last checked.
    misfit: Option<String>,
    /// Whether the player wants to leave even if the rules cannot be kept.
    is_backing_out: bool,
    checking: Job<Result<(), LayoutError>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleRow {
    Preset,
    /// The size has two rows, of which this is the first.
    Width,
    Rule(Rule),
}

impl HouseRules {
    pub(in crate::app) fn new(rules: &Rules) -> Self {
        let rows = Rule::VARIANTS.iter().copied().map(RuleRow::Rule);
        Self {
            form: Form::new(Vec::from_iter(
                [RuleRow::Preset, RuleRow::Width].into_iter().chain(rows),
            )),
            draft: rules.into(),
            fleet: Field::new(Some(Rule::Fleet.value_in(rules)), MAX_FLEET_CHARS),
            misfit: None,
            is_backing_out: false,
            checking: Job::default(),
        }
    }

    /// The rules as the form stands, or what is wrong with them.
    pub(crate) fn rules(&self) -> Result<Rules, String> {
        let mut draft = self.draft.clone();
        let rules = draft.set(Rule::Fleet, self.fleet.text()).and_then(|()| draft.finish());
        self.misfit.clone().map_or(rules.map_err(|error| error.to_string()), Err)
    }

    fn check(&mut self, context: &mut Context) -> Transition {
        let Ok(rules) = self.rules() else { return self.leave(context) };
        self.checking = context.think(move || layout::check(&rules));
        Transition::Stay
    }

    /// Rules that can be played become the preferred ones.
    fn leave(&self, context: &mut Context) -> Transition {
        match self.rules() {
            Ok(rules) => context.prefer(Preference::Rules(rules)),
            Err(cause) if self.is_backing_out => {
                context.notice = Some(format!("Rules unchanged: {cause}."));
            }
            Err(_) => return Transition::Stay,
        }
        Transition::ToMenu
    }

    fn change(&mut self, step: Shift) {
        let size = self.draft.size;
        let stepped = |side: u8| if step == Shift::Back { side - 1 } else { side + 1 };
        match self.form.row() {
            RuleRow::Preset => {
                let preset = self.rules().ok().and_then(|rules| rules.preset());
                *self = Self::new(&step.through(Preset::VARIANTS, preset).rules());
            }
            RuleRow::Width => {
                self.draft.size = Size::new(stepped(size.width()), size.height()).unwrap_or(size);
            }
            RuleRow::Rule(Rule::Size) => {
                self.draft.size = Size::new(size.width(), stepped(size.height())).unwrap_or(size);
            }
            RuleRow::Rule(Rule::Fleet) => {}
            RuleRow::Rule(rule) => {
                let next = step.through(&rule.choices(), rule.value_in(self.draft.choices()));
                self.misfit = self.draft.set(rule, &next).err().map(|error| error.to_string());
            }
        }
    }

    fn is_at_fleet(&self) -> bool {
        self.form.row() == RuleRow::Rule(Rule::Fleet)
    }
}

impl Controls for HouseRules {
    fn scene(&self) -> Scene {
        Scene::HouseRules
    }

    fn receive(&mut self, answer: &mut JobAnswer, context: &mut Context) -> Transition {
        let Some(fit) = self.checking.take(answer) else { return Transition::Stay };
        self.misfit = fit.err().map(|error| error.to_string());
        self.leave(context)
    }

    fn is_waiting(&self) -> bool {
        self.checking.is_running()
    }

    fn typing(&self) -> Typing {
        if self.is_at_fleet() { Typing::Text } else { Typing::Nothing }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        (self.misfit, self.is_backing_out) = (None, action == Action::Back);
        self.form.navigate(action);
        match (action, Shift::of(action)) {
            (Action::Confirm | Action::Back, _) => return self.check(context),
            (_, Some(step)) => self.change(step),
            _ if self.is_at_fleet() => self.fleet.edit(action),
            _ => {}
        }
        Transition::Stay
    }
}
