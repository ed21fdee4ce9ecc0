//! The result, and what to do next.

use rand::Rng;

use super::context::Context;
use super::controls::Transition;
use super::keys::Action;
use super::message::{Effect, Lookup};
use super::parts::form::Form;
use crate::bot::Level;
use crate::coach::review::Review;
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
        context.emit(Effect::Look(Lookup::Standing));
        let mut buttons = vec![Button::Rematch, Button::Review];
        buttons.extend(record.next_level().map(Button::NextLevel));
        buttons.extend([Button::Menu, Button::Quit]);
        let review = Review::new(&record.game);
        let tasks = record.players().into_iter().flat_map(|side| review.shot_tasks(side));
        context.emit(Effect::Review(tasks.collect()));
        Self {
            form: Form::new(buttons),
            review: Some(review),
            standing: Vec::new(),
            remark: None,
            share: None,
            is_swapped: false,
        }
    }

    pub(super) fn take_standing(&mut self, record: &Record, stats: &Stats, context: &mut Context) {
        self.standing = stats.standing(record);
        self.share = wording::daily_share(record, &self.standing);
        context.effects.extend(self.share.clone().map(Effect::Share));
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
                session.rematch(context.rng.next_u64(), &context.preferences);
                Transition::Stay
            }
            (Action::Confirm, Button::Review) => {
                // The full review should not wait behind a part of itself.
                self.review.take_if(|review| review.aim(session.record().side()).is_none());
                Transition::OpenReplay(Box::new(session.record().clone()))
            }
            (Action::Confirm, Button::NextLevel(level)) => {
                context.prefer(Preference::Opponent(level));
                session.take_on_next_level(context.rng.next_u64(), &context.preferences);
                Transition::Stay
            }
            (Action::Confirm, Button::Menu) => Transition::ToMenu,
            (Action::Confirm, Button::Quit) => Transition::Quit,
            _ => Transition::Stay,
        }
    }
}
