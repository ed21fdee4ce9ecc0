//! The pause menu.

use super::Help;
use super::settings::Settings;
use crate::app::chat::ChatPrompt;
use crate::app::game_screen::GameScreen;
use crate::app::keys::{Action, Scene};
use crate::app::parts::form::{self, Form, Row};
use crate::app::screen::GameCommand;
use crate::app::{Context, Controls, Transition};
use crate::session::preferences::Preferences;

/// The rows are fixed as the menu opens, so that none moves under the cursor. The default value is
/// the pause menu over the main menu.
#[derive(Default)]
pub(crate) struct Pause {
    pub(crate) at: usize,
    /// Whether the player is being asked if they really resign.
    pub(crate) is_resigning: bool,
    /// While the player is asked whether to leave a game that is not saved, what they were doing.
    leaving: Option<GameCommand>,
    is_over_a_game: bool,
    is_on_paper: bool,
    can_chat: bool,
    can_peek: bool,
    can_claim: bool,
    can_claim_win: bool,
    can_resign: bool,
}

impl Pause {
    pub(in crate::app) fn over(game: &GameScreen) -> Self {
        Self {
            is_over_a_game: true,
            is_on_paper: game.session.record().is_on_paper(),
            can_chat: game.session.can_chat(),
            can_peek: game.can_peek(),
            can_claim: game.session.can_claim(),
            can_claim_win: game.session.can_claim_win(),
            can_resign: game.can_resign(),
            ..Self::default()
        }
    }

    /// Asks before doing something that would lose a game that is not saved.
    pub(in crate::app) fn ask_to_leave(
        leave: impl FnOnce(&mut GameScreen, &mut Context) -> Transition + Send + 'static,
    ) -> Transition {
        Transition::open(Self { leaving: Some(Box::new(leave)), ..Self::default() })
    }

    pub(crate) fn is_leaving(&self) -> bool {
        self.leaving.is_some()
    }

    fn leave(&mut self, _: &mut Context) -> Transition {
        let Some(leave) = self.leaving.take() else { return Transition::Close };
        Transition::in_game(|game, context| {
            game.session.accept_loss();
            leave(game, context)
        })
    }

    fn ask_to_resign(&mut self, _: &mut Context) -> Transition {
        Transition::replace(Self { is_resigning: true, ..Self::default() })
    }
}

impl Form for Pause {
    fn rows(&self, _: &Preferences) -> Vec<Row<Self>> {
        let in_game = |label, act: fn(&mut GameScreen, &mut Context) -> Transition| {
            Row::button(label, move |_, _| Transition::in_game(act))
        };
        let resume = Row::button("Resume", |_, _| Transition::Close);
        if self.is_resigning {
            return vec![resume, in_game("Yes, I give up", GameScreen::resign)];
        }
        if self.is_leaving() {
            let stay = in_game("Stay and retry", GameScreen::save_again);
            return vec![stay, Row::button("Leave it anyway", Self::leave)];
        }
        let claim = if self.can_claim_win { "Claim the win" } else { "Leave unsettled" };
        let rows = [
            (true, resume),
            (self.can_chat, Row::button("Chat", |_, _| Transition::replace(ChatPrompt::new()))),
            (self.can_peek, in_game("See my fleet", GameScreen::peek)),
            (true, Row::button("How to play", |_, _| Transition::open(Help::default()))),
            (true, Row::button("Settings", |_, context| Settings::open(context))),
            (self.can_claim, in_game(claim, GameScreen::claim)),
            (self.can_resign && !self.is_on_paper, Row::button("Resign", Self::ask_to_resign)),
            // Ending a game on paper can be undone, so nothing more is asked.
            (self.can_resign && self.is_on_paper, in_game("End the game", GameScreen::resign)),
            (self.is_over_a_game, Row::button("Main menu", |_, _| Transition::ToMenu)),
            (true, Row::button("Quit", |_, _| Transition::Quit)),
        ];
        rows.into_iter().filter_map(|(is_offered, row)| is_offered.then_some(row)).collect()
    }
}

impl Controls for Pause {
    fn scene(&self) -> Scene {
        Scene::Pause
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        form::act(self, |pause| &mut pause.at, action, context)
    }
}
