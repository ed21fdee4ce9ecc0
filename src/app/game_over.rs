//! The end screen: what is said about the game, and the buttons for what to do next.

use super::keys::Action;
use super::menus::pause::Pause;
use super::parts::form;
use super::replay::Replay;
use super::{Context, Controls, Effect, Job, Transition, WakeAfter};
use crate::bot::Level;
use crate::coach::review::{Finding, Review};
use crate::coach::stats::Standing;
use crate::coach::story::Debrief;
use crate::game::{Side, Square};
use crate::session::preferences::Preference;
use crate::session::record::Record;
use crate::session::{PaperChange, Session};

const NO_REMATCH: &str =
    "There can be no rematch unless the game is verified and the link is open.";

#[derive(Debug)]
pub(crate) struct GameOver {
    pub(crate) buttons: Vec<Button>,
    /// The index of the chosen button.
    pub(crate) cursor: usize,
    /// What is said about the game. It grows as the standing and the review come in.
    pub(crate) debrief: Debrief,
    /// In a window with room for only one board, whether the player has swapped to the other.
    pub(crate) is_swapped: bool,
    /// While the arrows scroll the boards and do not choose a button, the square to keep in view.
    pub(crate) looked_at: Option<Square>,
    /// How the game compares with the player's earlier ones.
    pub(crate) standing: Standing,
    /// The winner when the standing was looked up. A network game has none until the friend's fleet
    /// has been checked, and its standing is then looked up again.
    winner: Option<Side>,
    /// The review's screen, the statistics and the drills all start from this review.
    review: Review,
    judging: Job<Finding>,
    looking_up: Job<Standing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Rematch,
    Review,
    /// The next level up after a win, or the next down for a player who is outclassed.
    Try(Level),
    /// Go back to a game on paper.
    Undo,
    Menu,
    Quit,
}

fn look_up_standing(record: &Record, context: &mut Context) -> Job<Standing> {
    let record = record.clone();
    context.read(move |store, _| store.standing(&record))
}

impl GameOver {
    pub(super) fn new(record: &Record, context: &mut Context) -> Self {
        let review = Review::new(&record.game);
        let mut screen = Self {
            buttons: Vec::new(),
            cursor: 0,
            debrief: Debrief::default(),
            is_swapped: false,
            looked_at: None,
            standing: Standing::default(),
            winner: record.winner(),
            // The debrief waits for the whole review, so only the last step needs a frame.
            judging: context.compute_steps(review.steps(record), WakeAfter::LastStep),
            looking_up: look_up_standing(record, context),
            review,
        };
        screen.sum_up(record);
        screen
    }

    /// Writes the debrief and chooses the buttons, from what is known so far.
    fn sum_up(&mut self, record: &Record) {
        self.debrief = Debrief::of(record, &self.review, &self.standing);
        let chosen = self.buttons.get(self.cursor).copied().unwrap_or(Button::Rematch);
        self.buttons = vec![Button::Rematch, Button::Review];
        self.buttons.extend(self.debrief.level_to_try.map(Button::Try));
        self.buttons.extend(record.is_on_paper().then_some(Button::Undo));
        self.buttons.extend([Button::Menu, Button::Quit]);
        self.select(chosen);
    }

    /// Takes the review's findings and the standing, and writes the debrief again when either is
    /// complete. Once both are, the review is kept and any result to share is copied.
    pub(super) fn poll(&mut self, record: &Record, context: &mut Context) {
        if self.winner != record.winner() {
            (self.winner, self.looking_up) = (record.winner(), look_up_standing(record, context));
        }
        let was_judging = self.judging.is_running();
        while let Some(finding) = self.judging.take() {
            self.review.take(finding);
        }
        let has_review_just_ended = was_judging && !self.judging.is_running();
        if let Some(standing) = self.looking_up.take() {
            self.standing = standing;
        } else if !has_review_just_ended {
            return;
        }
        self.sum_up(record);
        if !self.judging.is_running() && !self.looking_up.is_running() {
            let (record, review) = (record.clone(), self.review.clone());
            // If the review cannot be kept, the statistics and the drills judge the game
            // themselves.
            context.start_work(|workers| {
                workers.write(move |store, _| drop(store.keep_review(&record, &review)));
            });
            context.effects.extend(self.debrief.share.clone().map(Effect::Share));
        }
    }

    pub(super) fn act(&mut self, action: Action, session: &mut Session, context: &mut Context) {
        if self.scroll_boards(action, session.record(), context) {
            return;
        }
        self.cursor = form::moved(self.cursor, action, self.buttons.len());
        match (action, self.buttons[self.cursor]) {
            (Action::NextView, _) => self.is_swapped = !self.is_swapped,
            // Leaving hangs up on a friend, so the first Esc only moves to the button for that.
            (Action::Back, button) if button != Button::Menu && session.network().is_some() => {
                self.select(Button::Menu);
            }
            (Action::Confirm, Button::Rematch) if !session.can_rematch() => {
                context.notice = Some(NO_REMATCH.into());
            }
            (Action::Confirm, Button::Rematch | Button::Try(_)) if session.would_be_lost() => {
                context.open(Pause::ask_to_leave(move |game, context| game.act(action, context)));
            }
            (Action::Confirm, Button::Rematch) => session.rematch(&context.preferences),
            (Action::Confirm, Button::Review) => {
                // The replay starts from the findings so far, and need not work them out again.
                self.poll(session.record(), context);
                let (record, review) = (session.record().clone(), self.review.clone());
                let replay = Replay::new(record, Some(review), context);
                context.open(replay);
            }
            (Action::Confirm, Button::Try(level)) => {
                context.set_preference(Preference::Opponent(level));
                session.start_game_against(level, &context.preferences);
            }
            (Action::Confirm, Button::Menu) | (Action::Back, _) => context.go(Transition::ToMenu),
            (Action::Confirm, Button::Undo) | (Action::Erase, _) => {
                context.notice = session.change_paper(PaperChange::Undo).err();
            }
            (Action::Confirm, Button::Quit) => context.go(Transition::Quit),
            _ => {}
        }
    }

    fn select(&mut self, button: Button) {
        self.cursor = self.buttons.iter().position(|&other| other == button).unwrap_or(0);
    }

    /// Starts, continues or ends scrolling over boards that are too large to see whole. Returns
    /// whether that used up the action.
    fn scroll_boards(&mut self, action: Action, record: &Record, context: &Context) -> bool {
        self.looked_at = match (self.looked_at, action) {
            (None, Action::ScrollBoards) => {
                Some(record.game.shots().last().map_or(Square::A1, |shot| shot.report.square))
            }
            (Some(square), Action::Move(arrow)) => {
                let direction = context.preferences.letters.on_the_board(arrow);
                Some(Action::Move(direction).moves(square, record.rules().size()))
            }
            (_, Action::Hover(square)) => Some(square),
            (Some(_), Action::ScrollBoards | Action::Confirm | Action::Back) => None,
            (_, Action::NextView) => return false,
            _ => {
                self.looked_at = None;
                return false;
            }
        };
        true
    }
}
