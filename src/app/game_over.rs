//! The result, and what to do next.

use super::Control;
use super::context::Context;
use super::controls::Transition;
use super::job::{Job, JobAnswer};
use super::keys::Action;
use super::parts::form::Form;
use crate::bot::Level;
use crate::coach::review::{Finding, Review};
use crate::coach::stats::Stats;
use crate::game::{Direction, Square};
use crate::session::preferences::Preference;
use crate::session::record::Record;
use crate::session::{Session, wording};

#[derive(Debug)]
pub(crate) struct GameOver {
    pub(crate) form: Form<Button>,
    /// The score against this opponent and any record set, once the saves have been read.
    pub(crate) standing: Vec<String>,
    /// Of the players' own shots. The review's screen, the statistics and the drills all start from it.
    pub(crate) review: Review,
    /// What the Admiral had noticed.
    pub(crate) remark: Option<String>,
    /// For a daily, the lines to send to a friend.
    pub(crate) share: Option<wording::Share>,
    /// Whether a window with room for one board shows the other than it did at first.
    pub(crate) is_swapped: bool,
    /// While the arrows move over the boards and not the buttons, the square that is kept in view.
    pub(crate) looked_at: Option<Square>,
    judging: Job<Finding>,
    reading_stats: Job<Stats>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Rematch,
    Review,
    NextLevel(Level),
    Menu,
    Quit,
}

impl GameOver {
    pub(super) fn new(record: &Record, context: &mut Context) -> Self {
        let mut buttons = vec![Button::Rematch, Button::Review];
        buttons.extend(record.next_level().map(Button::NextLevel));
        buttons.extend([Button::Menu, Button::Quit]);
        let review = Review::new(&record.game);
        let steps = record.players().into_iter().flat_map(|side| review.shot_steps(side));
        let judging = context.think_each(steps.collect());
        Self {
            form: Form::new(buttons),
            review,
            looked_at: None,
            standing: Vec::new(),
            remark: None,
            share: None,
            is_swapped: false,
            judging,
            reading_stats: context.read(|store| store.stats().value),
        }
    }

    /// A network game counts only once the other side's fleet has come.
    pub(super) fn count_again(&mut self, context: &mut Context) {
        self.reading_stats = context.read(|store| store.stats().value);
    }

    pub(super) fn receive(
        &mut self,
        answer: &mut JobAnswer,
        record: &Record,
        context: &mut Context,
    ) {
        if let Some(finding) = self.judging.take(answer) {
            self.review.take(finding);
            if !self.judging.is_running() {
                // If it cannot be kept, the statistics and the drills judge the game themselves.
                let (record, review) = (record.clone(), self.review.clone());
                context.write(move |store| store.keep_review(&record, &review));
            }
        }
        if let Some(stats) = self.reading_stats.take(answer) {
            self.standing = stats.standing(record);
            self.share = wording::Share::of(record, None, stats.streak_after(record));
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
        self.form.navigate(match action {
            Action::Move(Direction::Left) => Action::Move(Direction::Up),
            Action::Move(Direction::Right) => Action::Move(Direction::Down),
            other => other,
        });
        self.is_swapped ^= action == Action::NextView;
        match (action, self.form.row()) {
            // Leaving hangs up on a friend, so one slip must not do it.
            (Action::Back, button) if button != Button::Menu && session.network().is_some() => {
                self.form.select(Button::Menu);
                Transition::Stay
            }
            (Action::Confirm, Button::Rematch) if !session.can_rematch() => {
                context.notice = Some(
                    "There can be no rematch unless the game is verified and the link is open."
                        .into(),
                );
                Transition::Stay
            }
            (Action::Confirm, Button::Rematch) => {
                session.rematch(&context.preferences);
                Transition::Stay
            }
            (Action::Confirm, Button::Review) => Transition::OpenReplay(
                Box::new(session.record().clone()),
                Some(Box::new(self.review.clone())),
            ),
            (Action::Confirm, Button::NextLevel(level)) => {
                context.prefer(Preference::Opponent(level));
                session.take_on_next_level(&context.preferences);
                Transition::Stay
            }
            (Action::Confirm, Button::Menu) | (Action::Back, _) => Transition::ToMenu,
            (Action::Confirm, Button::Quit) => Transition::Quit,
            _ => Transition::Stay,
        }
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
