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
use crate::game::Direction;
use crate::session::preferences::Preference;
use crate::session::record::Record;
use crate::session::{Session, wording};

#[derive(Debug)]
pub(crate) struct GameOver {
    pub(crate) form: Form<Button>,
    /// The score against this opponent and any record set, once the saves have been read.
    pub(crate) standing: Vec<String>,
    /// Of the players' own shots, for their aim.
    pub(crate) review: Option<Review>,
    /// What the Admiral had noticed.
    pub(crate) remark: Option<String>,
    /// For a daily, the lines to send to a friend.
    pub(crate) share: Option<String>,
    /// Whether a window with room for one board shows the other than it did at first.
    pub(crate) is_swapped: bool,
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
        let tasks = record.players().into_iter().flat_map(|side| review.shot_tasks(side));
        let judging = context.think_each(tasks.map(|task| || task.run()).collect());
        Self {
            form: Form::new(buttons),
            review: Some(review),
            standing: Vec::new(),
            remark: None,
            share: None,
            is_swapped: false,
            judging,
            reading_stats: context.read(|store| store.stats().value),
        }
    }

    /// A lie, or a late reveal, can overturn a result that is already in the score.
    pub(super) fn count_again(&mut self, context: &mut Context) {
        self.reading_stats = context.read(|store| store.stats().value);
    }

    pub(super) fn receive(
        &mut self,
        answer: &mut JobAnswer,
        record: &Record,
        context: &mut Context,
    ) {
        if let (Some(finding), Some(review)) = (self.judging.take(answer), &mut self.review) {
            review.take(finding);
        }
        if let Some(stats) = self.reading_stats.take(answer) {
            self.standing = stats.standing(record);
            self.share = wording::daily_share(record, &self.standing);
            self.share.iter().for_each(|lines| context.control(Control::Share(lines.clone())));
        }
    }

    pub(super) fn act(
        &mut self,
        action: Action,
        session: &mut Session,
        context: &mut Context,
    ) -> Transition {
        self.form.navigate(match action {
            Action::Move(Direction::Left) => Action::Move(Direction::Up),
            Action::Move(Direction::Right) => Action::Move(Direction::Down),
            other => other,
        });
        self.is_swapped ^= action == Action::NextView;
        match (action, self.form.row()) {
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
            (Action::Confirm, Button::Review) => {
                Transition::OpenReplay(Box::new(session.record().clone()))
            }
            (Action::Confirm, Button::NextLevel(level)) => {
                context.prefer(Preference::Opponent(level));
                session.take_on_next_level(&context.preferences);
                Transition::Stay
            }
            (Action::Confirm, Button::Menu) => Transition::ToMenu,
            (Action::Confirm, Button::Quit) => Transition::Quit,
            _ => Transition::Stay,
        }
    }
}
