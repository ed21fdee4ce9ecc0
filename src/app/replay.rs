//! Stepping through a finished game, with its review.

use std::time::Duration;

use super::drills::Drills;
use super::keys::{Action, Scene};
use super::{Context, Controls, Job, Transition};
use crate::coach::Lesson;
use crate::coach::drill::{Card, DrillRequest};
use crate::coach::review::{Finding, Review, Verdict};
use crate::game::{Chart, Direction, Game, Side};
use crate::session::record::Record;

const STEP: Duration = Duration::from_millis(700);

#[derive(Debug)]
pub(crate) struct Replay {
    pub(crate) record: Record,
    pub(crate) review: Review,
    /// The game up to and including the shot in view.
    pub(crate) game: Game,
    /// The sea that shot was fired into, as it stood before.
    pub(crate) before: Option<Chart>,
    pub(crate) shows_odds: bool,
    /// How often the overview's page has been turned. Each player has one of words, and then each
    /// has one of numbers.
    pub(crate) page: usize,
    /// While it plays by itself, the time to the next shot.
    until_step: Option<Duration>,
    judging: Job<Finding>,
}

impl Replay {
    /// Whatever the `review` has judged already is not judged again.
    pub(super) fn new(record: Record, review: Option<Review>, context: &mut Context) -> Self {
        let review = review.unwrap_or_else(|| Review::new(&record.game));
        let steps_for = |side: Side| match record.you() == Some(side.other()) {
            true => review.shot_steps(side),
            false => review.steps(side),
        };
        Self {
            judging: context.think_each(record.shooters().flat_map(steps_for).collect()),
            game: record.game.rewound(0),
            record,
            review,
            before: None,
            shows_odds: false,
            page: 0,
            until_step: None,
        }
    }

    /// How many shots have been fired.
    pub(crate) fn at(&self) -> usize {
        self.game.shots().len()
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.at() == self.record.game.shots().len()
    }

    /// The player whose page or shot is in view. Two players' lessons are never mixed.
    pub(crate) fn player(&self) -> Side {
        let players = self.record.players();
        let shooter = self.game.shots().last().map(|shot| shot.by);
        shooter.filter(|side| players.contains(side)).unwrap_or(players[self.page % players.len()])
    }

    /// The player's costliest lessons, once all the shots are judged.
    pub(crate) fn worst(&self) -> Vec<(&Verdict, &Lesson)> {
        match self.review.progress(self.player()) {
            Some(_) => Vec::new(),
            None => self.review.worst(self.player()),
        }
    }

    /// A fleet that a player fired at stays hidden until the end, as it was for them.
    pub(crate) fn shows_fleet(&self, owner: Side) -> bool {
        !self.record.players().contains(&owner.other()) || self.is_at_end()
    }

    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.review.verdict(self.at().checked_sub(1)?)
    }

    /// The lesson of the shot in view, if the player fired it.
    pub(crate) fn lesson(&self) -> Option<&Lesson> {
        self.verdict().filter(|verdict| verdict.shot.by == self.player())?.lesson()
    }

    fn seek(&mut self, shots: usize) {
        self.game = self.record.game.rewound(shots);
        self.before = self.at().checked_sub(1).and_then(|last| self.game.chart_before(last));
        self.until_step = None;
    }

    fn play(&mut self) {
        self.seek(if self.is_at_end() { 1 } else { self.at() + 1 });
        self.until_step = (!self.is_at_end()).then_some(STEP);
    }

    /// The player's mistakes in this game, or the usual round if it has none to ask.
    fn open_drills(&mut self, context: &mut Context) -> Transition {
        if self.review.progress(self.player()).is_some() {
            return Transition::Stay;
        }
        self.until_step = None;
        let cards = Card::from_review(&self.record, &self.review, self.player());
        let request = match cards.is_empty() {
            true => DrillRequest::Due(None),
            false => DrillRequest::Cards(cards),
        };
        Drills::deal(request, Transition::Open, context)
    }
}

impl Controls for Replay {
    fn scene(&self) -> Scene {
        Scene::Replay
    }

    fn poll(&mut self, _: &mut Context) -> Transition {
        while let Some(finding) = self.judging.take() {
            self.review.take(finding);
        }
        Transition::Stay
    }

    fn next_tick(&self) -> Option<Duration> {
        self.until_step
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match action {
            Action::Back => return Transition::Close,
            Action::Confirm => return self.open_drills(context),
            Action::Move(Direction::Left) => self.seek(self.at().saturating_sub(1)),
            Action::Move(Direction::Right) => self.seek(self.at() + 1),
            Action::ToStart => self.seek(0),
            Action::ToEnd => self.seek(usize::MAX),
            Action::PlayOrPause if self.until_step.is_some() => self.until_step = None,
            Action::PlayOrPause => self.play(),
            Action::Hint => {
                self.shows_odds = !self.shows_odds;
                self.seek(self.at().max(1));
            }
            Action::NextView => self.page += 1,
            Action::WorstShot(rank) => {
                if let Some(index) = self.worst().get(rank).map(|(verdict, _)| verdict.index) {
                    self.seek(index + 1);
                }
            }
            _ => {}
        }
        Transition::Stay
    }

    fn tick(&mut self, elapsed: Duration, _: &mut Context) -> Transition {
        self.until_step = self.until_step.map(|left| left.saturating_sub(elapsed));
        if self.until_step == Some(Duration::ZERO) {
            self.play();
        }
        Transition::Stay
    }
}
