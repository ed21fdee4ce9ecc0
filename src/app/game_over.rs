//! The result, and what to do next.

use super::keys::Action;
use super::menus::pause::Pause;
use super::parts::form;
use super::replay::Replay;
use super::{Context, Control, Controls, Job, Transition};
use crate::bot::Level;
use crate::coach::review::{Finding, Review};
use crate::coach::stats::Standing;
use crate::coach::story::Debrief;
use crate::game::{Direction, Square};
use crate::session::preferences::Preference;
use crate::session::record::Record;
use crate::session::{PaperChange, Session};

#[derive(Debug)]
pub(crate) struct GameOver {
    pub(crate) buttons: Vec<Button>,
    /// The index of the chosen button.
    pub(crate) at: usize,
    /// What is said of the game. It grows as the review and the standing come in.
    pub(crate) debrief: Debrief,
    /// Whether the board that there was no room for at first is shown.
    pub(crate) is_swapped: bool,
    /// While the arrows move over the boards and not the buttons, the square that is kept in view.
    pub(crate) looked_at: Option<Square>,
    /// The review's screen, the statistics and the drills all start from this.
    review: Review,
    pub(crate) standing: Standing,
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

fn look_up(record: &Record, context: &mut Context) -> Job<Standing> {
    let record = record.clone();
    context.read(move |store, _| store.standing(&record))
}

impl GameOver {
    pub(super) fn new(record: &Record, context: &mut Context) -> Self {
        let (review, standing) = (Review::new(&record.game), Standing::default());
        let mut screen = Self {
            buttons: Vec::new(),
            at: 0,
            debrief: Debrief::default(),
            is_swapped: false,
            looked_at: None,
            judging: context.think_each(review.steps(record)),
            looking_up: look_up(record, context),
            review,
            standing,
        };
        screen.sum_up(record);
        screen
    }

    fn sum_up(&mut self, record: &Record) {
        self.debrief = Debrief::of(record, &self.review, &self.standing);
        let chosen = self.buttons.get(self.at).copied().unwrap_or(Button::Rematch);
        self.buttons = vec![Button::Rematch, Button::Review];
        self.buttons.extend(self.debrief.level_to_try.map(Button::Try));
        self.buttons.extend(record.is_on_paper().then_some(Button::Undo));
        self.buttons.extend([Button::Menu, Button::Quit]);
        self.select(chosen);
    }

    /// A network game counts only once the other side's fleet has come.
    pub(super) fn count_again(&mut self, record: &Record, context: &mut Context) {
        self.looking_up = look_up(record, context);
    }

    pub(super) fn poll(&mut self, record: &Record, context: &mut Context) {
        if !self.judging.is_running() && !self.looking_up.is_running() {
            return;
        }
        while let Some(finding) = self.judging.take() {
            self.review.take(finding);
        }
        if let Some(standing) = self.looking_up.take() {
            self.standing = standing;
        }
        self.sum_up(record);
        if !self.judging.is_running() && !self.looking_up.is_running() {
            // If it cannot be kept, the statistics and the drills judge the game themselves.
            let (kept, review) = (record.clone(), self.review.clone());
            context.write(move |store| {
                let _ = store.keep_review(&kept, &review);
                None
            });
            if let Some(share) = &self.debrief.share {
                context.control(Control::Share(share.clone()));
            }
        }
    }

    pub(super) fn act(
        &mut self,
        action: Action,
        session: &mut Session,
        context: &mut Context,
    ) -> Transition {
        if self.look_round(action, session.record(), context) {
            return Transition::Stay;
        }
        let along = match action {
            Action::Move(Direction::Left) => Action::Move(Direction::Up),
            Action::Move(Direction::Right) => Action::Move(Direction::Down),
            other => other,
        };
        self.at = form::moved(self.at, along, self.buttons.len());
        self.is_swapped ^= action == Action::NextView;
        match (action, self.buttons[self.at]) {
            // Leaving hangs up on a friend, so one slip must not do it.
            (Action::Back, button) if button != Button::Menu && session.network().is_some() => {
                self.select(Button::Menu);
                Transition::Stay
            }
            (Action::Confirm, Button::Rematch) if !session.can_rematch() => {
                context.notice = Some(
                    "There can be no rematch unless the game is verified and the link is open."
                        .into(),
                );
                Transition::Stay
            }
            (Action::Confirm, Button::Rematch | Button::Try(_)) if session.would_be_lost() => {
                Pause::ask_to_leave(|game, context| game.act(Action::Confirm, context))
            }
            (Action::Confirm, Button::Rematch) => {
                session.rematch(&context.preferences);
                Transition::Stay
            }
            (Action::Confirm, Button::Review) => {
                let (record, review) = (session.record().clone(), self.review.clone());
                Transition::open(Replay::new(record, Some(review), context))
            }
            (Action::Confirm, Button::Try(level)) => {
                context.prefer(Preference::Opponent(level));
                session.start_game_against(level, &context.preferences);
                Transition::Stay
            }
            (Action::Confirm, Button::Menu) | (Action::Back, _) => Transition::ToMenu,
            (Action::Confirm, Button::Undo) | (Action::Erase, _) => {
                context.notice = session.change_paper(PaperChange::Undo).err();
                Transition::Stay
            }
            (Action::Confirm, Button::Quit) => Transition::Quit,
            _ => Transition::Stay,
        }
    }

    fn select(&mut self, button: Button) {
        self.at = self.buttons.iter().position(|&other| other == button).unwrap_or(0);
    }

    /// Moves over a board that is too large to see whole. Returns whether that was all the action did.
    fn look_round(&mut self, action: Action, record: &Record, context: &Context) -> bool {
        self.looked_at = match (self.looked_at, action) {
            (None, Action::LookRound) => {
                Some(record.game.shots().last().map_or(Square::A1, |shot| shot.report.square))
            }
            (Some(square), Action::Move(seen)) => {
                let way = context.preferences.letters.on_the_board(seen);
                record.rules().size().step(square, way).or(Some(square))
            }
            (_, Action::Hover(square)) => Some(square),
            (Some(_), Action::LookRound | Action::Confirm | Action::Back) => None,
            (_, Action::NextView) => return false,
            _ => {
                self.looked_at = None;
                return false;
            }
        };
        true
    }
}
