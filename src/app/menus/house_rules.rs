//! The form for changing every rule. Its rules hold for the next game, against any opponent.

use strum::VariantArray;

use crate::app::keys::Action;
use crate::app::parts::field::Field;
use crate::app::parts::form::{self, Form, Row};
use crate::app::{Context, Controls};
use crate::game::notation::{Rule, RulesDraft};
use crate::game::{Preset, Rules, Ship, Sinking, Size};
use crate::layout;
use crate::session::preferences::{Preference, Preferences};
use crate::session::wording;

/// The fleet's field has room for the most ships with the longest names.
const MAX_FLEET_CHARS: usize = Rules::MAX_SHIPS * (Ship::MAX_NAME_CHARS + ":26, ".len());

/// What is said about the two rows for the size of the board.
pub(crate) const ABOUT_SIZE: &str = "From 4 to 26.";

#[derive(Clone, Debug)]
pub(crate) struct HouseRules {
    /// The index of the row that the cursor is on.
    pub(crate) cursor: usize,
    /// Every rule but the fleet, which may be half typed.
    pub(crate) draft: RulesDraft,
    fleet: Field,
    /// Why the last change was refused, or why the fleet did not fit when the player tried to
    /// leave.
    refusal: Option<String>,
}

impl HouseRules {
    pub(super) fn new(rules: &Rules) -> Self {
        let fleet = Field::new(Some(Rule::Fleet.value_in(rules)), MAX_FLEET_CHARS);
        Self { cursor: 0, draft: rules.into(), fleet, refusal: None }
    }

    /// The rules as the form stands, or what is wrong with them.
    pub(crate) fn rules(&self) -> Result<Rules, String> {
        let mut draft = self.draft.clone();
        let rules = draft.set(Rule::Fleet, self.fleet.text()).and_then(|()| draft.finish());
        self.refusal.clone().map_or(rules.map_err(|error| error.to_string()), Err)
    }

    /// Leaves the form, and makes its rules the preferred ones. If the rules cannot be played,
    /// Enter stays on the form, and Esc leaves it without changing the preference.
    fn leave(mut self, action: Action, context: &mut Context) {
        let rules = self.rules();
        context.load(
            // The search for a fleet that fits may take a while, and keys must wait for its answer.
            move |_, _| layout::check(&rules.ok()?).err(),
            move |context, misfit| {
                self.refusal = misfit.map(|error| error.to_string());
                match self.rules() {
                    Ok(rules) => context.set_preference(Preference::Rules(rules)),
                    Err(_) if action == Action::Confirm => return context.replace(self),
                    Err(cause) => context.notice = Some(format!("Rules unchanged: {cause}.")),
                }
                context.close();
            },
        );
    }

    /// A row for one side of the board. `size` makes the board with that side changed.
    fn side(label: &'static str, now: u8, size: impl Fn(u8) -> Option<Size>) -> Row<Self> {
        // Right picks the next choice, and Left wraps round to the last. A size past either limit
        // is `None`, and changes nothing.
        let choices = [size(now), size(now + 1), size(now - 1)];
        let resize = |form: &mut Self, size: Option<Size>, _: &mut Context| {
            form.draft.size = size.unwrap_or(form.draft.size);
        };
        Row::choice(label, now, (&choices, &size(now)), resize).about(ABOUT_SIZE)
    }

    /// A row that steps through the choices for one rule.
    fn rule(&self, rule: Rule, label: &'static str, shown: impl ToString) -> Row<Self> {
        let current = rule.value_in(self.draft.choices());
        Row::choice(label, shown, (&rule.choices(), &current), move |form: &mut Self, next, _| {
            form.refusal = form.draft.set(rule, &next).err().map(|error| error.to_string());
        })
    }
}

impl Form for HouseRules {
    fn rows(&self, _: &Preferences) -> Vec<Row<Self>> {
        let (size, now) = (self.draft.size, self.draft.choices());
        let preset = self.rules().ok().and_then(|rules| rules.preset());
        let presets = Vec::from_iter(Preset::VARIANTS.iter().copied().map(Some));
        let preset_name = preset.map_or("custom".into(), |preset| preset.to_string());
        let start_from = |form: &mut Self, preset: Option<Preset>, _: &mut Context| {
            preset.into_iter().for_each(|preset| *form = Self::new(&preset.rules()));
        };
        let touching = if now.touching() { "allowed" } else { "forbidden" };
        let sinking = match now.sinking() {
            Sinking::Cells => "name and squares",
            Sinking::Name => "name only",
            Sinking::None => "nothing",
        };
        let row = |&rule: &Rule| match rule {
            Rule::Size => Self::side("Rows", size.height(), |it| Size::new(size.width(), it).ok()),
            Rule::Fleet => Row::text("Fleet", &self.fleet, "", |form: &mut Self| &mut form.fleet)
                .about("Lengths, with names if you like: 5,4,Tug:2"),
            Rule::Touching => {
                self.rule(rule, "Touching", touching).about(wording::touching(now.touching()))
            }
            Rule::Turn => self.rule(rule, "Turn", now.turn()).about(wording::turn(now.turn())),
            Rule::Hits => self.rule(rule, "Hits", now.hits()).about(wording::hits(now.hits())),
            Rule::Sinking => {
                self.rule(rule, "Sinking tells", sinking).about(wording::sinking(now.sinking()))
            }
        };
        let first_rows = [
            Row::choice("Start from", preset_name, (&presets, &preset), start_from)
                .about("A named set of rules, which the rows below adjust."),
            Self::side("Columns", size.width(), |width| Size::new(width, size.height()).ok()),
        ];
        first_rows.into_iter().chain(Rule::VARIANTS.iter().map(row)).collect()
    }
}

impl Controls for HouseRules {
    fn act(&mut self, action: Action, context: &mut Context) {
        self.refusal = None;
        match action {
            Action::Confirm | Action::Back => self.clone().leave(action, context),
            _ => form::act(self, |rules| &mut rules.cursor, action, context),
        }
    }
}
