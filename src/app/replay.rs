//! The screen that steps through a finished game, with its review.

use std::time::Duration;

use super::drills::Drills;
use super::keys::Action;
use super::{Context, Controls, Job, WakeAfter};
use crate::coach::drill::{Card, DrillRequest};
use crate::coach::review::{Finding, Review};
use crate::coach::story::Story;
use crate::game::{Direction, Side};
use crate::session::record::Record;

/// The time from one shot to the next, while the replay plays by itself.
const STEP: Duration = Duration::from_millis(700);

#[derive(Debug)]
pub(crate) struct Replay {
    pub(crate) record: Record,
    pub(crate) review: Review,
    /// The side whose shots are stepped through. Keeping to one side keeps one sea in view.
    pub(crate) side: Side,
    /// The index of the shot in view. There is none on the opening page, which tells the story.
    pub(crate) index: Option<usize>,
    pub(crate) shows_odds: bool,
    /// While the replay plays by itself, the time until the next shot.
    until_step: Option<Duration>,
    judging: Job<Finding>,
}

impl Replay {
    /// Starts judging the shots, except any that the given `review` has judged already.
    pub(super) fn new(record: Record, review: Option<Review>, context: &mut Context) -> Self {
        let review = review.unwrap_or_else(|| Review::new(&record.game));
        let judging = context.compute_steps(review.steps(&record), WakeAfter::EachStep);
        let side = Story::of(&record, &review).side;
        Self { record, review, side, index: None, shows_odds: false, until_step: None, judging }
    }

    /// The story of the side in view. If that side is a bot, it is the player's story.
    pub(crate) fn story(&self) -> Story<'_> {
        let story = Story::of(&self.record, &self.review);
        Some(story.for_side(self.side)).filter(|it| it.is_judged()).unwrap_or(story)
    }

    /// The index of the shot that the board shows. On the opening page, that is the shot that the
    /// coach's tip is about.
    pub(crate) fn shown(&self) -> Option<usize> {
        self.index.or_else(|| Some(self.story().for_side(self.side).key_shot()?.index))
    }

    /// The indexes of the side's shots.
    fn shots(&self) -> impl DoubleEndedIterator<Item = usize> {
        let shots = self.record.game.shots();
        (0..shots.len()).filter(|&index| shots[index].by == self.side)
    }

    fn next_shot(&self) -> Option<usize> {
        let shown = self.shown();
        self.shots().find(|&index| Some(index) > shown)
    }

    /// Plays on by one shot, or from the start if the replay is at either end.
    fn play(&mut self) {
        let first = self.shots().next();
        self.index = self.index.and(self.next_shot()).or(first);
        self.until_step = self.next_shot().map(|_| STEP);
    }

    /// Opens drills of the player's mistakes in this game, or the usual round if there are none.
    fn open_drills(&self, context: &mut Context) {
        let cards = Card::from_review(&self.record, &self.review, self.story().side);
        let request =
            if cards.is_empty() { DrillRequest::Due(None) } else { DrillRequest::Cards(cards) };
        Drills::open(request, context);
    }
}

impl Controls for Replay {
    fn poll(&mut self, _: &mut Context) {
        while let Some(finding) = self.judging.take() {
            self.review.take(finding);
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        self.until_step
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let (was_playing, shown) = (self.until_step.take().is_some(), self.shown());
        let lessons = self.review.lessons(self.story().side);
        let mut mistakes = Vec::from_iter(lessons.map(|(shot, _)| shot.index)).into_iter();
        self.index = match action {
            Action::Back => return context.close(),
            Action::Confirm if !self.judging.is_running() => return self.open_drills(context),
            Action::PlayOrPause if !was_playing => {
                self.play();
                self.index
            }
            Action::Move(Direction::Left) => self.shots().rfind(|&index| Some(index) < shown),
            Action::Move(Direction::Right) => self.next_shot().or(shown),
            Action::Move(Direction::Up) => {
                mistakes.rfind(|&index| Some(index) < shown).or(self.index)
            }
            // After the last mistake, or from the opening page, the search starts at the first.
            Action::Move(Direction::Down) => {
                let first = mistakes.clone().next();
                mistakes.find(|&index| Some(index) > self.index).or(first).or(self.index)
            }
            Action::ToStart => self.shots().next(),
            Action::ToEnd => self.shots().next_back(),
            Action::GoToShot(index) => Some(index),
            Action::Hint => {
                self.shows_odds = !self.shows_odds;
                shown.or(self.shots().next())
            }
            // The other side's shot with the same number comes into view.
            Action::NextView => {
                let earlier = self.shots().filter(|&index| Some(index) < self.index).count();
                self.side = self.side.other();
                self.index.and(self.shots().take(earlier + 1).last())
            }
            _ => self.index,
        };
        self.side = self.index.map_or(self.side, |index| self.record.game.shots()[index].by);
    }

    fn tick(&mut self, elapsed: Duration, _: &mut Context) {
        self.until_step = self.until_step.map(|left| left.saturating_sub(elapsed));
        if self.until_step == Some(Duration::ZERO) {
            self.play();
        }
    }
}
