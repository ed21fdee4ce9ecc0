//! The pause menu.

use super::form::Form;
use super::options::Options;
use super::play::Play;
use super::{Controls, Effect, Go, Layer, Shared};
use crate::keys::{Action, Scene};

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
    Menu,
    Quit,
}

impl Pause {
    pub(super) fn open(play: Option<&Play>) -> Layer {
        let mut rows = vec![Row::Resume, Row::HowToPlay, Row::Settings];
        rows.extend(play.filter(|play| play.can_resign()).map(|_| Row::Resign));
        rows.extend(play.map(|_| Row::Menu));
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
            (Action::Confirm, Row::Settings) => Go::Open(Options::open(&shared.preferences)),
            (Action::Confirm, Row::Resign) => Go::Resign,
            (Action::Confirm, Row::Menu) => Go::Menu,
            (Action::Confirm, Row::Quit) => shared.emit(Effect::Quit),
            _ => Go::Nowhere,
        }
    }
}
