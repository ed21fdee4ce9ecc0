//! The pause menu.

use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::game_screen::GameScreen;
use crate::app::keys::{Action, Scene};
use crate::app::parts::form::Form;

#[derive(Debug)]
pub(crate) struct Pause {
    pub(crate) form: Form<PauseRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PauseRow {
    Resume,
    Chat,
    Peek,
    HowToPlay,
    Settings,
    Claim,
    Resign,
    ReallyResign,
    /// For a game on paper. It can be undone, so nothing more is asked.
    EndGame,
    Menu,
    Quit,
}

impl Pause {
    pub(in crate::app) fn over_menu() -> Self {
        use PauseRow::*;
        Self { form: Form::new([Resume, HowToPlay, Settings, Quit]) }
    }

    pub(in crate::app) fn over_game(game: &GameScreen) -> Self {
        use PauseRow::*;
        let mut rows = vec![Resume];
        rows.extend(game.session.can_chat().then_some(Chat));
        rows.extend(game.can_peek().then_some(Peek));
        rows.extend([HowToPlay, Settings]);
        rows.extend(game.session.can_claim().then_some(Claim));
        let ending = if game.session.record().is_on_paper() { EndGame } else { Resign };
        rows.extend(game.can_resign().then_some(ending));
        rows.extend([Menu, Quit]);
        Self { form: Form::new(rows) }
    }
}

impl Controls for Pause {
    fn scene(&self) -> Scene {
        Scene::Pause
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        self.form.navigate(action);
        match (action, self.form.row()) {
            (Action::Back, _) | (Action::Confirm, PauseRow::Resume) => Transition::CloseLayer,
            (Action::Confirm, PauseRow::Chat) => Transition::OpenChat,
            (Action::Confirm, PauseRow::Peek) => Transition::Peek,
            (Action::Confirm, PauseRow::HowToPlay) => Transition::OpenHelp,
            (Action::Confirm, PauseRow::Settings) => Transition::OpenSettings,
            (Action::Confirm, PauseRow::Resign) => {
                self.form = Form::new([PauseRow::Resume, PauseRow::ReallyResign]);
                Transition::Stay
            }
            (Action::Confirm, PauseRow::Claim) => Transition::Claim,
            (Action::Confirm, PauseRow::ReallyResign | PauseRow::EndGame) => Transition::Resign,
            (Action::Confirm, PauseRow::Menu) => Transition::ToMenu,
            (Action::Confirm, PauseRow::Quit) => Transition::Quit,
            _ => Transition::Stay,
        }
    }
}
