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

#[derive(Default)]
pub(crate) struct Pause {
    pub(crate) at: usize,
    /// Whether the player is being asked if they really resign.
    pub(crate) is_resigning: bool,
    /// The buttons are fixed as the menu opens, so that none moves under the cursor.
    buttons: Vec<Button>,
    /// While the player is asked whether to leave a game that is not saved, what they were doing.
    leaving: Option<GameCommand>,
}

impl Pause {
    /// The pause menu over a game, or over the main menu if there is no game.
    pub(in crate::app) fn new(game: Option<&GameScreen>) -> Self {
        let has = |test: fn(&GameScreen) -> bool| game.is_some_and(test);
        let is_on_paper = has(|game| matches!(game.phase, Phase::Paper(_)));
        let is_in_battle = has(|game| game.phase.battle().is_some());
        let can_peek = has(|game| matches!(game.phase, Phase::SideBySide(_)));
        let can_resign = has(|game| game.session.can_resign());
        let has_won = has(|game| game.session.can_claim_win());
        let claim = if has_won { "Claim the win" } else { "Leave unsettled" };
        let buttons: [(bool, Button); _] = [
            (true, RESUME),
            (has(|game| game.session.can_chat()), ("Chat", |it| it.replace(ChatPrompt::new()))),
            (can_peek, ("See my fleet", |context| context.in_game(|game, _| game.peek()))),
            (true, ("How to play", |context| context.open(Help::default()))),
            (true, ("Settings", Settings::open)),
            (has(|game| game.session.can_claim()), (claim, Self::claim)),
            (can_resign && is_in_battle, ("Resign", Self::ask_to_resign)),
            // Ending a game on paper can be undone, so nothing more is asked.
            (can_resign && is_on_paper, ("End the game", Self::resign)),
            (game.is_some(), ("Main menu", |context| context.go(Transition::ToMenu))),
            (true, ("Quit", |context| context.go(Transition::Quit))),
        ];
        let offered = buttons.into_iter().filter_map(|(is_offered, it)| is_offered.then_some(it));
        Self { buttons: offered.collect(), ..Self::default() }
    }

    /// The question to ask before `leave`, which would lose a game that is not saved.
    pub(in crate::app) fn ask_to_leave(
        leave: impl FnOnce(&mut GameScreen, &mut Context) + Send + 'static,
    ) -> Self {
        let stay: Button = ("Stay and retry", |it| it.in_game(|game, _| game.session.save_again()));
        Self { buttons: vec![stay], leaving: Some(Box::new(leave)), ..Self::default() }
    }

    pub(crate) fn is_leaving(&self) -> bool {
        self.leaving.is_some()
    }

    fn leave(&mut self, context: &mut Context) {
        let Some(leave) = self.leaving.take() else { return };
        context.in_game(|game, context| {
            game.session.accept_loss();
            leave(game, context);
        });
    }

    fn ask_to_resign(context: &mut Context) {
        let buttons = vec![RESUME, ("Yes, I give up", Self::resign)];
        context.replace(Self { is_resigning: true, buttons, ..Self::default() });
    }

    fn resign(context: &mut Context) {
        context.in_game(|game, _| game.session.resign());
    }

    fn claim(context: &mut Context) {
        context.in_game(|game, _| game.session.claim());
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
        form::act(self, |pause| &mut pause.at, action, context);
    }
}
