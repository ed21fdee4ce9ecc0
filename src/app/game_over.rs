//! The result, and what to do next.

use super::keys::Action;
use super::menus::pause::Pause;
use super::parts::form;
use super::replay::Replay;
use super::{Context, Control, Controls, Job, Transition};
use crate::bot::Level;
use crate::coach::review::{Finding, Review, Verdict};
use crate::coach::stats::{Grading, Standing};
use crate::coach::{Aim, Lesson};
use crate::game::{Direction, Square};
use crate::session::preferences::Preference;
use crate::session::record::Record;
use crate::session::{PaperChange, Session, wording};

#[derive(Debug)]
pub(crate) struct GameOver {
    pub(crate) buttons: Vec<Button>,
    /// The index of the chosen button.
    pub(crate) at: usize,
    /// It says nothing until the other games have been looked up.
    pub(crate) standing: Standing,
    /// How the game compares with the player's recent self, if that is worth saying.
    pub(crate) progress: Option<String>,
    /// Of the players' own shots. The review's screen, the statistics and the drills all start from it.
    pub(crate) review: Review,
    /// What the Admiral had noticed.
    pub(crate) remark: Option<String>,
    /// For the daily or a challenge, the lines to send to a friend.
    pub(crate) share: Option<wording::Share>,
    /// Whether the board that there was no room for at first is shown.
    pub(crate) is_swapped: bool,
    /// While the arrows move over the boards and not the buttons, the square that is kept in view.
    pub(crate) looked_at: Option<Square>,
    judging: Job<Finding>,
    looking_up: Job<Standing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Rematch,
    Review,
    NextLevel(Level),
    EasierLevel(Level),
    /// Go back to a game on paper.
    Undo,
    Menu,
    Quit,
}

fn buttons(extra: Option<Button>) -> Vec<Button> {
    let buttons = [Button::Rematch, Button::Review].into_iter().chain(extra);
    buttons.chain([Button::Menu, Button::Quit]).collect()
}

fn look_up(record: &Record, context: &mut Context) -> Job<Standing> {
    let record = record.clone();
    context.read(move |store, _| store.standing(&record))
}

impl GameOver {
    pub(super) fn new(record: &Record, context: &mut Context) -> Self {
        let review = Review::new(&record.game);
        let steps = record.players().into_iter().flat_map(|side| review.shot_steps(side));
        let judging = context.think_each(steps.collect());
        let undo = record.is_on_paper().then_some(Button::Undo);
        Self {
            at: 0,
            buttons: buttons(record.next_level().map(Button::NextLevel).or(undo)),
            review,
            looked_at: None,
            standing: Standing::default(),
            progress: None,
            remark: None,
            share: None,
            is_swapped: false,
            judging,
            looking_up: look_up(record, context),
        }
    }

    /// The worst shot of a game with one player at this screen, once every shot is judged.
    pub(crate) fn worst(&self, record: &Record) -> Option<(&Verdict, &Lesson)> {
        let you = record.you().filter(|_| !self.judging.is_running())?;
        self.review.worst(you).first().copied()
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
            if let Some(level) = standing.easier_level {
                let chosen = self.buttons[self.at];
                self.buttons = buttons(Some(Button::EasierLevel(level)));
                self.select(chosen);
            }
            self.standing = standing;
        }
        if !self.judging.is_running() && !self.looking_up.is_running() {
            // If it cannot be kept, the statistics and the drills judge the game themselves.
            let (kept, review) = (record.clone(), self.review.clone());
            context.write(move |store| {
                let _ = store.keep_review(&kept, &review);
                None
            });
            self.progress = self.standing.progress(Grading::of(&self.review, record.side()));
            let aim = self.review.aim(record.side()).map(Aim::worth);
            self.share = wording::Share::of(record, aim, self.standing.daily_streak);
            self.share.iter().for_each(|share| context.control(Control::Share(share.clone())));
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
            (Action::Confirm, Button::Rematch | Button::NextLevel(_) | Button::EasierLevel(_))
                if session.would_be_lost() =>
            {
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
            (Action::Confirm, Button::NextLevel(level) | Button::EasierLevel(level)) => {
                context.prefer(Preference::Opponent(level));
                session.take_on(level, &context.preferences);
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
