//! The pause menu, and the two questions that look like it: whether to resign, and whether to leave
//! a game that is not saved.

use super::Help;
use super::settings::Settings;
use crate::app::chat::ChatPrompt;
use crate::app::game_screen::{GameScreen, Phase};
use crate::app::keys::Action;
use crate::app::parts::form::{self, Form, Row};
use crate::app::screen::GameCommand;
use crate::app::{Context, Controls, Transition};
use crate::session::preferences::Preferences;

/// A row's label, and what Enter does there.
type Button = (&'static str, fn(&mut Context));

const RESUME: Button = ("Resume", Context::close);
const CHAT: Button = ("Chat", |context| context.replace(ChatPrompt::new()));
const PEEK: Button = ("See my fleet", |context| context.in_game(|game, _| game.peek()));
const HELP: Button = ("How to play", |context| context.open(Help::default()));
const SETTINGS: Button = ("Settings", Settings::open);
const RESIGN: Button = ("Resign", |context| context.in_game(Pause::ask_to_resign));
const MAIN_MENU: Button = ("Main menu", |context| context.go(Transition::ToMenu));
const QUIT: Button = ("Quit", |context| context.go(Transition::Quit));

pub(crate) struct Pause {
    /// The index of the row that the cursor is on.
    pub(crate) cursor: usize,
    pub(crate) title: String,
    /// The buttons are fixed as the menu opens, so that none moves under the cursor.
    buttons: Vec<Button>,
    /// What "Leave it anyway" does. It is set only in the question about a game that is not saved.
    leaving: Option<GameCommand>,
}

impl Pause {
    fn new(title: &str, buttons: Vec<Button>) -> Self {
        Self { cursor: 0, title: title.into(), buttons, leaving: None }
    }

    pub(super) fn over_main_menu() -> Self {
        Self::new("Paused", vec![RESUME, HELP, SETTINGS, QUIT])
    }

    pub(in crate::app) fn over_game(GameScreen { session, phase, .. }: &GameScreen) -> Self {
        let mut buttons = vec![RESUME];
        buttons.extend(session.can_chat().then_some(CHAT));
        buttons.extend(matches!(phase, Phase::SideBySide(_)).then_some(PEEK));
        buttons.extend([HELP, SETTINGS]);
        if session.can_claim() {
            let label = if session.can_claim_win() { "Claim the win" } else { "Leave unsettled" };
            buttons.push((label, |context| context.in_game(|game, _| game.session.claim())));
        }
        match phase {
            _ if !session.can_resign() => {}
            Phase::Battle(_) | Phase::SideBySide(_) => buttons.push(RESIGN),
            // Ending a game on paper can be undone, so nothing more is asked.
            Phase::Paper(_) => buttons.push(("End the game", Self::resign)),
            _ => {}
        }
        buttons.extend([MAIN_MENU, QUIT]);
        Self::new("Paused", buttons)
    }

    /// Asks whether to lose a game that is not saved, and calls `leave` if the player agrees.
    pub(in crate::app) fn ask_to_leave(
        leave: impl FnOnce(&mut GameScreen, &mut Context) + Send + 'static,
    ) -> Self {
        let stay: Button = ("Stay and retry", |it| it.in_game(|game, _| game.session.save_again()));
        Self { leaving: Some(Box::new(leave)), ..Self::new("This game is not saved", vec![stay]) }
    }

    pub(in crate::app) fn is_leaving(&self) -> bool {
        self.leaving.is_some()
    }

    fn leave(&mut self, context: &mut Context) {
        let Some(leave) = self.leaving.take() else { return };
        context.in_game(|game, context| {
            game.session.accept_loss();
            leave(game, context);
        });
    }

    fn ask_to_resign(GameScreen { session, .. }: &mut GameScreen, context: &mut Context) {
        // In a hot seat, it must be plain who is giving up.
        let title = match session.record().is_hot_seat() {
            true => &format!("Resign, {}?", session.record().names[session.player()]),
            false => "Resign?",
        };
        context.open(Self::new(title, vec![RESUME, ("Yes, I give up", Self::resign)]));
    }

    fn resign(context: &mut Context) {
        context.in_game(|game, _| game.session.resign());
    }
}

impl Form for Pause {
    fn rows(&self, _: &Preferences) -> Vec<Row<Self>> {
        let leave = self.is_leaving().then(|| Row::new("Leave it anyway").on_enter(Self::leave));
        self.buttons.iter().map(|&(label, press)| Row::button(label, press)).chain(leave).collect()
    }
}

impl Controls for Pause {
    fn act(&mut self, action: Action, context: &mut Context) {
        form::act(self, |pause| &mut pause.cursor, action, context);
    }
}
