//! The player's aim and lessons, game by game.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use strum::VariantArray;

use crate::coach::review::Review;
use crate::coach::{self, Mistake};
use crate::game::{Ending, Side};
use crate::session::record::Record;
use crate::session::wording;

/// The player's present aim and lessons are those of this many games.
pub(crate) const RECENT: usize = 10;

/// Grading a game takes a review of it, so a history starts with gaps and is filled newest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct AimHistory {
    /// One for each game that counts, oldest first.
    grades: Vec<Option<Grade>>,
    ungraded: Vec<Ungraded>,
}

/// What is kept of one side's review.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grade {
    pub(crate) aim: f64,
    pub(crate) lessons: BTreeMap<Mistake, usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ungraded {
    pub(crate) file: PathBuf,
    index: usize,
}

impl Grade {
    pub(crate) fn of(review: &Review, side: Side) -> Option<Self> {
        let mut lessons = BTreeMap::new();
        for (_, lesson) in review.lessons(side) {
            *lessons.entry(lesson.mistake).or_default() += 1;
        }
        Some(Self { aim: review.aim(side)?.worth(), lessons })
    }
}

impl AimHistory {
    /// Whether a game shows the player's own aim, on the same scale as the others. One that was
    /// given up says too little, and a practised fleet may have been known.
    pub(crate) fn counts(record: &Record) -> bool {
        record.you().is_some_and(|you| !record.assisted[you])
            && matches!(record.game.ending(), Some(Ending::Victory { .. }))
            && !record.attempt().is_some_and(|attempt| attempt.is_practice)
            && coach::fits_scale(record.rules())
    }

    /// Adds the next game that counts.
    pub(crate) fn add(&mut self, file: PathBuf, grade: Option<Grade>) {
        if grade.is_none() {
            self.ungraded.push(Ungraded { file, index: self.grades.len() });
        }
        self.grades.push(grade);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.grades.is_empty()
    }

    pub(crate) fn next_ungraded(&self) -> Option<&Ungraded> {
        self.ungraded.last()
    }

    /// Takes the grade of [`Self::next_ungraded`], or passes over a game that has none.
    pub(crate) fn fill(&mut self, grade: Option<Grade>) {
        if let Some(game) = self.ungraded.pop() {
            self.grades[game.index] = grade;
        }
    }

    pub(crate) fn ungraded(&self) -> usize {
        self.ungraded.len()
    }

    /// The aim in each game graded so far, oldest first.
    pub(crate) fn aims(&self) -> Vec<f64> {
        self.grades.iter().flatten().map(|grade| grade.aim).collect()
    }

    pub(crate) fn recent_aim(&self) -> Option<f64> {
        let games = self.recent().count();
        (games > 0).then(|| self.recent().map(|grade| grade.aim).sum::<f64>() / games as f64)
    }

    /// How many times each mistake was made lately, the commonest first.
    pub(crate) fn recent_lessons(&self) -> Vec<(Mistake, usize)> {
        let times = |mistake| self.recent().filter_map(|grade| grade.lessons.get(&mistake)).sum();
        let mut lessons = Mistake::VARIANTS
            .iter()
            .copied()
            .map(|mistake| (mistake, times(mistake)))
            .collect::<Vec<_>>();
        lessons.retain(|&(_, times)| times > 0);
        lessons.sort_by_key(|&(_, times)| Reverse(times));
        lessons
    }

    /// `last 10 games`.
    pub(crate) fn recent_games(&self) -> String {
        match self.recent().count() {
            1 => "last game".into(),
            games => format!("last {}", wording::count(games, "game")),
        }
    }

    fn recent(&self) -> impl Iterator<Item = &Grade> {
        self.grades.iter().rev().flatten().take(RECENT)
    }
}
