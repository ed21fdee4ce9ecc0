//! The player's aim and mistakes: a grade for each game, and which way the grades are going.
//!
//! An aim score is in shots, so a lower one is better.

use std::collections::VecDeque;
use std::fmt;
use std::path::{Path, PathBuf};

use strum::VariantArray;

use crate::coach::review::Review;
use crate::coach::{METHOD, Mistake, mean};
use crate::game::Side;
use crate::session::wording;

/// The squares of the largest board. A file that gives more shots than this is damaged.
const MOST_SHOTS: f64 = 26.0 * 26.0;

/// Whether a game has a grade.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grading {
    /// The game has not been reviewed yet.
    Awaited,
    /// The game was reviewed, but gave no aim score.
    NoAim,
    Given(Grade),
}

/// What the statistics keep of a game's review.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Grade {
    pub(crate) aim: f64,
    /// One for each kind of mistake, in the order of [`Mistake::VARIANTS`].
    tallies: [MistakeTally; Mistake::VARIANTS.len()],
}

/// One kind of mistake, over one game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct MistakeTally {
    lessons: u16,
    /// The shots lost, including by mistakes that were too cheap for a lesson.
    cost: f32,
}

impl Grading {
    pub(crate) fn of(review: &Review, side: Side) -> Self {
        let Some(aim) = review.aim(side) else { return Self::NoAim };
        let mut grade = Grade { aim, ..Grade::default() };
        for verdict in review.verdicts(side) {
            if let Some(flaw) = &verdict.flaw {
                let tally = &mut grade.tallies[flaw.mistake as usize];
                tally.lessons += u16::from(verdict.lesson().is_some());
                tally.cost += verdict.cost() as f32;
            }
        }
        // Tenths are enough, and keep the saved line short.
        grade.tallies.iter_mut().for_each(|it| it.cost = (it.cost * 10.0).round() / 10.0);
        Self::Given(grade)
    }

    pub(crate) fn grade(&self) -> Option<&Grade> {
        if let Self::Given(grade) = self { Some(grade) } else { None }
    }

    /// Reads what `Display` writes. The method's number is ignored, because a grade by an earlier
    /// method may be all that is left of a game whose save is gone. Grades in the cache are safe
    /// from that, as the cache is discarded whole when the method changes.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        if words.next()? == "-" {
            return Some(Self::Awaited);
        }
        let mut grade = match words.next()? {
            "none" => return Some(Self::NoAim),
            aim => Grade { aim: shots(aim)?, ..Grade::default() },
        };
        for word in words {
            let (kind, tally) = word.split_once('=')?;
            let (lessons, cost) = tally.split_once('/')?;
            grade.tallies[kind.parse::<Mistake>().ok()? as usize] =
                MistakeTally { lessons: lessons.parse().ok()?, cost: shots(cost)? as f32 };
        }
        Some(Self::Given(grade))
    }
}

/// Reads a number of shots, and refuses one that no game could have.
fn shots(text: &str) -> Option<f64> {
    text.parse().ok().filter(|shots| (0.0..=MOST_SHOTS).contains(shots))
}

/// The coach's method, the aim, and each kind's lessons and cost: `3 47.3 dropped=2/1.4`. A game
/// that awaits its grade is `-`, and one without an aim is `3 none`.
impl fmt::Display for Grading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grade = match self {
            Self::Awaited => return f.write_str("-"),
            Self::NoAim => return write!(f, "{METHOD} none"),
            Self::Given(grade) => grade,
        };
        write!(f, "{METHOD} {}", grade.aim)?;
        for (mistake, tally) in Mistake::VARIANTS.iter().zip(grade.tallies) {
            if tally != MistakeTally::default() {
                write!(f, " {mistake}={}/{}", tally.lessons, tally.cost)?;
            }
        }
        Ok(())
    }
}

/// The player's present aim and habits are those of this many games.
const RECENT: usize = 10;
/// A game that was not graded as it ended is graded later only if it is among this many of the
/// latest, so that a long history costs no more than a short one.
const GRADING_REACH: usize = 100;
/// Fewer games than this are too few to conclude anything from.
const FEW: usize = 3;
/// A change of aim is too small to mention unless it is this many shots.
const CLEAR_SHOTS: f64 = 1.5;
/// A change of aim may be mere chance unless it is this many standard errors. See
/// [`AimHistory::trend`].
const CLEAR_ERRORS: f64 = 2.5;
/// A game is an outlier if its aim is this many shots worse than every other that it is compared
/// with.
const OUTLIER: f64 = 15.0;
/// A kind of mistake matters in a game once it has cost this many shots.
const COSTLY: f32 = 0.5;
/// A kind of mistake is a habit if it matters in this share of games.
const HABITUAL: f64 = 0.8;

/// The grades of the charted games. Grading a game takes a review of it, so a history may have
/// gaps, which are filled newest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct AimHistory {
    /// One for each game that is charted, oldest first.
    grades: Vec<Option<Grade>>,
    /// The games that await a grade, oldest first: each one's index in `grades`, and its save.
    ungraded: VecDeque<(usize, PathBuf)>,
}

/// The mean aim in the latest `games`, and in about as many games before them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trend {
    pub(crate) games: usize,
    pub(crate) now: f64,
    pub(crate) before: f64,
    pub(crate) course: Course,
}

/// Which way the player's aim is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Course {
    Better,
    /// Better, but by no more than chance might make it.
    Unsure,
    Steady,
    Worse,
}

/// A kind of mistake, and the shots that it has lately cost in a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Weakness {
    pub(crate) mistake: Mistake,
    pub(crate) cost: f64,
}

impl AimHistory {
    /// Adds the next game that is charted.
    pub(super) fn add(&mut self, file: &Path, grading: &Grading) {
        if *grading == Grading::Awaited {
            self.ungraded.push_back((self.grades.len(), file.to_owned()));
        }
        self.grades.push(grading.grade().copied());
        let is_out_of_reach = |index: usize| index + GRADING_REACH < self.grades.len();
        if self.ungraded.front().is_some_and(|&(index, _)| is_out_of_reach(index)) {
            self.ungraded.pop_front();
        }
    }

    /// One line on how the next game's grade compares with these, if there is good news: a best
    /// score, a habit shaken off, or a trend for the better.
    pub(super) fn news_of(&self, grade: Grade) -> Option<String> {
        let aims = self.aims();
        let best = aims.iter().copied().reduce(f64::min).filter(|_| aims.len() >= FEW)?;
        if grade.aim.round() < best.round() {
            // An older game that has no grade may have been better.
            let since = match self.grades.contains(&None) {
                true => format!("in {}", wording::count(aims.len() + 1, "game")),
                false => "yet".into(),
            };
            return Some(format!("Your best aim score {since}: {:.0}!", grade.aim));
        }
        let mut history = self.clone();
        history.grades.push(Some(grade));
        if let Some(mistake) = history.habit_shaken() {
            return Some(format!("You have shaken a habit: {}.", mistake.habit()));
        }
        let Trend { now, before, course, .. } = history.trend()?;
        let is_better = course == Course::Better && grade.aim < before;
        is_better.then(|| format!("Your aim score is {now:.0} lately, down from {before:.0}."))
    }

    pub(crate) fn next_ungraded(&self) -> Option<&Path> {
        self.ungraded.back().map(|(_, file)| file.as_path())
    }

    /// Records the grading of the game that [`Self::next_ungraded`] names.
    pub(crate) fn fill(&mut self, grading: Grading) {
        if let Some((index, _)) = self.ungraded.pop_back() {
            self.grades[index] = grading.grade().copied();
        }
    }

    pub(crate) fn ungraded(&self) -> usize {
        self.ungraded.len()
    }

    /// The aim in each game graded so far, oldest first.
    pub(crate) fn aims(&self) -> Vec<f64> {
        aims_of(self.grades.iter().flatten())
    }

    /// The mean aim in the recent games.
    pub(crate) fn recent_aim(&self) -> Option<f64> {
        let aims = aims_of(self.latest(RECENT));
        (!aims.is_empty()).then(|| mean(&aims))
    }

    /// The mean aim in the recent games, without an outlier.
    pub(super) fn usual_aim(&self) -> Option<f64> {
        let aims = aims_of(self.without_outlier(RECENT));
        (!aims.is_empty()).then(|| mean(&aims))
    }

    /// Compares the later half of up to twice [`RECENT`] games with the earlier half.
    ///
    /// Scores vary from game to game, so the two means differ a little even if the player has not
    /// changed. The *standard error* is how large that chance difference typically is, judging by
    /// how much the scores vary within each half. A change counts as real only if it is several
    /// times as large.
    pub(crate) fn trend(&self) -> Option<Trend> {
        let aims = aims_of(self.without_outlier(2 * RECENT));
        let (later, earlier) = aims.split_at(aims.len() / 2);
        if later.len() < FEW {
            return None;
        }
        let (now, before) = (mean(later), mean(earlier));
        let error = (variance_of_mean(later) + variance_of_mean(earlier)).sqrt();
        let course = match before - now {
            gain if gain >= CLEAR_SHOTS.max(CLEAR_ERRORS * error) => Course::Better,
            gain if gain >= CLEAR_SHOTS.max(error) => Course::Unsure,
            gain if -gain >= CLEAR_SHOTS.max(CLEAR_ERRORS * error) => Course::Worse,
            _ => Course::Steady,
        };
        Some(Trend { games: later.len(), now, before, course })
    }

    /// The kind of mistake that has lately cost most, if that is enough to matter.
    pub(crate) fn weakness(&self) -> Option<Weakness> {
        let grades = self.without_outlier(RECENT);
        let weakness = |&mistake: &Mistake| {
            let costs = grades.iter().map(|grade| grade.tallies[mistake as usize].cost.into());
            Weakness { mistake, cost: mean(&Vec::from_iter(costs)) }
        };
        let costly = Mistake::VARIANTS.iter().map(weakness).filter(|it| it.cost >= COSTLY.into());
        costly.max_by(|one, other| one.cost.total_cmp(&other.cost))
    }

    /// A habit that has been absent from the last few games. It must have shown in the game just
    /// before those, so that this is news only once.
    fn habit_shaken(&self) -> Option<Mistake> {
        Mistake::VARIANTS.iter().copied().find(|&mistake| {
            let showed = Vec::from_iter(self.recent_tallies(mistake).map(|it| it.cost >= COSTLY));
            let (last, earlier) = showed.split_at(FEW.min(showed.len()));
            let share =
                earlier.iter().filter(|&&showed| showed).count() as f64 / earlier.len() as f64;
            earlier.len() > FEW && !last.contains(&true) && earlier[0] && share >= HABITUAL
        })
    }

    /// How many lessons there have been lately, of each kind that had any.
    pub(crate) fn recent_lessons(&self) -> impl Iterator<Item = (Mistake, usize)> {
        let times = |mistake| self.recent_tallies(mistake).map(|it| usize::from(it.lessons)).sum();
        let lessons = Mistake::VARIANTS.iter().map(move |&mistake| (mistake, times(mistake)));
        lessons.filter(|&(_, times)| times > 0)
    }

    /// One kind of mistake in each recent game, newest first.
    fn recent_tallies(&self, mistake: Mistake) -> impl Iterator<Item = MistakeTally> {
        self.latest(RECENT).map(move |grade| grade.tallies[mistake as usize])
    }

    /// How many more games it takes to show a trend.
    pub(super) fn games_wanted(&self) -> usize {
        (2 * FEW).saturating_sub(self.without_outlier(2 * RECENT).len())
    }

    /// The grades of the latest `games`, newest first, less any one game that is far worse than the
    /// rest. Such a game, perhaps played in jest, would otherwise outweigh all the others.
    fn without_outlier(&self, games: usize) -> Vec<&Grade> {
        let mut grades: Vec<&Grade> = self.latest(games).collect();
        let is_outlier =
            |aim: f64| grades.iter().filter(|other| other.aim > aim - OUTLIER).count() == 1;
        let worst = (0..grades.len()).max_by(|&a, &b| grades[a].aim.total_cmp(&grades[b].aim));
        if let Some(worst) = worst.filter(|&at| grades.len() > FEW && is_outlier(grades[at].aim)) {
            grades.remove(worst);
        }
        grades
    }

    /// The grades of the latest `games` that have one, newest first.
    fn latest(&self, games: usize) -> impl Iterator<Item = &Grade> {
        self.grades.iter().rev().flatten().take(games)
    }
}

/// The square of the standard error of the mean of two or more scores.
fn variance_of_mean(scores: &[f64]) -> f64 {
    let (mean, count) = (mean(scores), scores.len() as f64);
    scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (count - 1.0) / count
}

fn aims_of<'a>(grades: impl IntoIterator<Item = &'a Grade>) -> Vec<f64> {
    grades.into_iter().map(|grade| grade.aim).collect()
}
