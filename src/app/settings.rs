//! The settings screen. Each change takes effect, and is kept, at once.

use super::form::{Field, Form, Step};
use super::{Controls, Go, Layer, Shared};
use crate::app::keys::{Action, Scene, Typing};
use crate::play::preferences::{Pace, Preference, Preferences, ThemeName};
use crate::play::record::Name;

#[derive(Debug)]
pub(crate) struct Settings {
    pub(crate) form: Form<Row>,
    pub(crate) name: Field,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    Theme,
    Pace,
    Mouse,
    ViKeys,
    Name,
    Learning,
}

impl Settings {
    pub(super) fn open(preferences: &Preferences) -> Layer {
        let rows = [Row::Theme, Row::Pace, Row::Mouse, Row::ViKeys, Row::Name, Row::Learning];
        let name = Field::new(preferences.name.as_ref(), Name::MAX_CHARS);
        Layer::Settings(Self { form: Form::new(rows), name })
    }
}

impl Controls for Settings {
    fn scene(&self) -> Scene {
        Scene::Settings
    }

    fn typing(&self) -> Typing {
        if self.form.row() == Row::Name { Typing::Text } else { Typing::Nothing }
    }

    fn act(&mut self, action: Action, shared: &mut Shared) -> Go {
        self.form.navigate(action);
        let step = Step::of(action).or((action == Action::Confirm).then_some(Step::Forward));
        let now = &shared.preferences;
        shared.prefer(match (self.form.row(), step) {
            _ if action == Action::Back => return Go::Close,
            (Row::Name, _) => {
                self.name.edit(action);
                Preference::Name(Name::new(self.name.text()))
            }
            (_, None) => return Go::Nowhere,
            (Row::Theme, Some(step)) => Preference::Theme(step.through(&ThemeName::ALL, now.theme)),
            (Row::Pace, Some(step)) => Preference::Pace(step.through(&Pace::ALL, now.pace)),
            (Row::Mouse, _) => Preference::Mouse(!now.mouse),
            (Row::ViKeys, _) => Preference::ViKeys(!now.vi_keys),
            (Row::Learning, _) => Preference::Learning(!now.learning),
        });
        Go::Nowhere
    }
}
