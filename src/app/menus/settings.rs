//! The settings screen. Each change takes effect, and is kept, at once.

use strum::VariantArray;

use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::keys::{Action, Scene, Typing};
use crate::app::parts::field::Field;
use crate::app::parts::form::{Form, Shift};
use crate::game::Letters;
use crate::session::preferences::{Glyphs, Pace, Preference, Preferences, ThemeName};
use crate::session::record::Name;

#[derive(Debug)]
pub(crate) struct Settings {
    pub(crate) form: Form<SettingsRow>,
    pub(crate) name: Field,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SettingsRow {
    Theme,
    Pace,
    Mouse,
    ViKeys,
    Name,
    Learning,
    Glyphs,
    Letters,
    Bell,
}

impl Settings {
    pub(in crate::app) fn new(preferences: &Preferences) -> Self {
        let rows = [
            SettingsRow::Theme,
            SettingsRow::Pace,
            SettingsRow::Mouse,
            SettingsRow::ViKeys,
            SettingsRow::Name,
            SettingsRow::Bell,
            SettingsRow::Learning,
            SettingsRow::Glyphs,
            SettingsRow::Letters,
        ];
        let name = Field::new(preferences.name.as_ref(), Name::MAX_CHARS);
        Self { form: Form::new(rows), name }
    }

    /// What an action makes of the chosen row's setting, if anything.
    fn change(&mut self, action: Action, now: &Preferences) -> Option<Preference> {
        let shift =
            if action == Action::Confirm { Some(Shift::Forward) } else { Shift::of(action) };
        match self.form.row() {
            SettingsRow::Name => {
                self.name.edit(action);
                Some(Preference::Name(Name::new(self.name.text())))
            }
            SettingsRow::Theme => {
                Some(Preference::Theme(shift?.through(ThemeName::VARIANTS, now.theme)))
            }
            SettingsRow::Glyphs if now.glyphs == Glyphs::ForcedAscii => None,
            SettingsRow::Glyphs => {
                Some(Preference::Glyphs(shift?.through(&Glyphs::OFFERED, now.glyphs)))
            }
            SettingsRow::Pace => Some(Preference::Pace(shift?.through(Pace::VARIANTS, now.pace))),
            SettingsRow::Letters => {
                Some(Preference::Letters(shift?.through(Letters::VARIANTS, now.letters)))
            }
            SettingsRow::Mouse => shift.and(Some(Preference::Mouse(!now.mouse))),
            SettingsRow::ViKeys => shift.and(Some(Preference::ViKeys(!now.vi_keys))),
            SettingsRow::Bell => shift.and(Some(Preference::Bell(!now.bell))),
            SettingsRow::Learning => shift.and(Some(Preference::Learning(!now.learning))),
        }
    }
}

impl Controls for Settings {
    fn scene(&self) -> Scene {
        Scene::Settings
    }

    fn typing(&self) -> Typing {
        if self.form.row() == SettingsRow::Name { Typing::Text } else { Typing::Nothing }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if action == Action::Back {
            return Transition::CloseLayer;
        }
        self.form.navigate(action);
        if let Some(preference) = self.change(action, &context.preferences) {
            context.prefer(preference);
        }
        Transition::Stay
    }
}
