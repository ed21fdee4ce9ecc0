//! The settings screen. Each change takes effect, and is kept, at once.

use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::keys::{Action, Scene, Typing};
use crate::app::parts::form::{Field, Form, Shift};
use crate::play::preferences::{Pace, Preference, Preferences, ThemeName};
use crate::play::record::Name;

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
}

impl Settings {
    pub(in crate::app) fn new(preferences: &Preferences) -> Self {
        let rows = [
            SettingsRow::Theme,
            SettingsRow::Pace,
            SettingsRow::Mouse,
            SettingsRow::ViKeys,
            SettingsRow::Name,
            SettingsRow::Learning,
        ];
        let name = Field::new(preferences.name.as_ref(), Name::MAX_CHARS);
        Self { form: Form::new(rows), name }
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
        self.form.navigate(action);
        let step = Shift::of(action).or((action == Action::Confirm).then_some(Shift::Forward));
        let now = &context.preferences;
        context.prefer(match (self.form.row(), step) {
            _ if action == Action::Back => return Transition::CloseLayer,
            (SettingsRow::Name, _) => {
                self.name.edit(action);
                Preference::Name(Name::new(self.name.text()))
            }
            (_, None) => return Transition::Stay,
            (SettingsRow::Theme, Some(step)) => {
                Preference::Theme(step.through(&ThemeName::ALL, now.theme))
            }
            (SettingsRow::Pace, Some(step)) => Preference::Pace(step.through(&Pace::ALL, now.pace)),
            (SettingsRow::Mouse, _) => Preference::Mouse(!now.mouse),
            (SettingsRow::ViKeys, _) => Preference::ViKeys(!now.vi_keys),
            (SettingsRow::Learning, _) => Preference::Learning(!now.learning),
        });
        Transition::Stay
    }
}
