//! The pause menu.

use super::form::Form;
use super::play::Play;
use super::settings::Settings;
use super::{Controls, Go, Layer, Shared};
use crate::app::keys::{Action, Scene};

#[derive(Debug)]
pub(crate) struct Pause {
    pub(crate) form: Form<Row>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    Resume,
    HowToPlay,
    Settings,
    Resign,
    ReallyResign,
    Menu,
    Quit,
}

impl Pause {
    pub(super) fn open(play: Option<&Play>) -> Layer {
        let mut rows = vec![Row::Resume, Row::HowToPlay, Row::Settings];
        if let Some(play) = play {
            rows.extend(play.can_resign().then_some(Row::Resign));
            rows.push(Row::Menu);
        }
        rows.push(Row::Quit);
        Layer::Pause(Self { form: Form::new(rows) })
    }
}

impl Controls for Pause {
    fn scene(&self) -> Scene {
        Scene::Pause
    }

    fn act(&mut self, action: Action, shared: &mut Shared) -> Go {
        self.form.navigate(action);
        match (action, self.form.row()) {
            (Action::Back, _) | (Action::Confirm, Row::Resume) => Go::Close,
            (Action::Confirm, Row::HowToPlay) => Go::Help,
            (Action::Confirm, Row::Settings) => Go::Open(Settings::open(&shared.preferences)),
            (Action::Confirm, Row::Resign) => {
                self.form = Form::new([Row::Resume, Row::ReallyResign]);
                Go::Nowhere
            }
            (Action::Confirm, Row::ReallyResign) => Go::Resign,
            (Action::Confirm, Row::Menu) => Go::Menu,
            (Action::Confirm, Row::Quit) => Go::Quit,
            _ => Go::Nowhere,
        }
    }
}
