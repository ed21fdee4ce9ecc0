//! The player's aim and mistakes: a grade for each game, and which way the grades are going.

use std::collections::VecDeque;
use std::fmt;
use std::path::{Path, PathBuf};

use strum::VariantArray;

use crate::coach::review::Review;
use crate::coach::{METHOD, Mistake};
use crate::game::Side;

/// No board has more squares, so nothing is counted in more shots.
const MOST_SHOTS: f64 = 26.0 * 26.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Grading {
    #[default]
    Awaited,
    /// The game was reviewed, and shows no aim.
    NoAim,
    Given(Grade),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grade {
    pub(crate) aim: f64,
    /// In the order of [`Mistake::VARIANTS`].
    lapses: [Lapses; Mistake::VARIANTS.len()],
}

/// One kind of mistake, over one game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lapses {
    pub(crate) lessons: u16,
    /// In shots, with those that were too cheap for a lesson.
    pub(crate) cost: f32,
}

impl Grading {
    pub(crate) fn of(review: &Review, side: Side) -> Self {
        let Some(aim) = review.aim(side) else { return Self::NoAim };
        let mut grade = Grade::flawless(aim.worth());
        for verdict in review.verdicts(side) {
            if let Some(flaw) = &verdict.flaw {
                let lapses = &mut grade.lapses[flaw.mistake as usize];
                lapses.lessons += u16::from(verdict.lesson().is_some());
                lapses.cost += verdict.cost() as f32;
            }
        }
        grade.lapses.iter_mut().for_each(|it| it.cost = (it.cost * 10.0).round() / 10.0);
        Self::Given(grade)
    }

    pub(crate) fn grade(&self) -> Option<&Grade> {
        if let Self::Given(grade) = self { Some(grade) } else { None }
    }

    /// Reads what `Display` writes. A grade by an earlier method is kept, since its game may have no
    /// save to judge again. The cache is discarded whole when the method changes.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        if words.next()? == "-" {
            return Some(Self::Awaited);
        }
        let mut grade = match words.next()? {
            "none" => return Some(Self::NoAim),
            aim => Grade::flawless(shots(aim)?),
        };
        for word in words {
            let (kind, lapses) = word.split_once('=')?;
            let (lessons, cost) = lapses.split_once('/')?;
            grade.lapses[Mistake::from_word(kind)? as usize] =
                Lapses { lessons: lessons.parse().ok()?, cost: shots(cost)? as f32 };
        }
        Some(Self::Given(grade))
    }
}

impl Grade {
    fn flawless(aim: f64) -> Self {
        Self { aim, lapses: Default::default() }
    }

    pub(crate) fn lapses(&self, mistake: Mistake) -> Lapses {
        self.lapses[mistake as usize]
    }
}

fn shots(text: &str) -> Option<f64> {
    text.parse().ok().filter(|shots| (0.0..=MOST_SHOTS).contains(shots))
}

/// The coach's method, the aim, and each kind's lessons and cost: `3 47.3 dropped=2/1.4`.
impl fmt::Display for Grading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grade = match self {
            Self::Awaited => return f.write_str("-"),
            Self::NoAim => return write!(f, "{METHOD} none"),
            Self::Given(grade) => grade,
        };
        write!(f, "{METHOD} {}", grade.aim)?;
        for (mistake, lapses) in Mistake::VARIANTS.iter().copied().zip(grade.lapses) {
            if lapses != Lapses::default() {
                write!(f, " {}={}/{}", mistake.word(), lapses.lessons, lapses.cost)?;
            }
        }
        Ok(())
    }
}

/// The player's present aim and habits are those of this many games.
pub(crate) const RECENT: usize = 10;
/// A game that was not graded as it ended is graded later only if it is among this many of the
/// latest, so that a long history costs no more than a short one.
const GRADING_REACH: usize = 100;
/// Fewer games than this show nothing.
pub(super) const FEW: usize = 3;
/// A change of aim is real if it is this many shots, and this many standard errors.
const CLEAR_SHOTS: f64 = 1.5;
const CLEAR_ERRORS: f64 = 2.5;
/// A game is odd if its aim is this much worse than that of every other game beside it.
const ODD: f64 = 15.0;
/// A kind of mistake matters in a game once it has cost this many shots.
const COSTLY: f32 = 0.5;
/// A kind of mistake is a habit if it matters in this share of games.
const HABITUAL: f64 = 0.8;

/// Grading a game takes a review of it, so a history may have gaps, which are filled newest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct AimHistory {
    /// One for each game that is charted, oldest first.
    grades: Vec<Option<Grade>>,
    ungraded: VecDeque<Ungraded>,
}

#[derive(Clone, Debug)]
struct Ungraded {
    file: PathBuf,
    index: usize,
}

/// The aim in the latest games, beside that in those before them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trend {
    pub(crate) games: usize,
    pub(crate) now: f64,
    pub(crate) before: f64,
    pub(crate) course: Course,
}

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
            self.ungraded.push_back(Ungraded { file: file.to_owned(), index: self.grades.len() });
        }
        self.grades.push(grading.grade().copied());
        if self.ungraded.front().is_some_and(|it| it.index + GRADING_REACH < self.grades.len()) {
            self.ungraded.pop_front();
        }
    }

    /// The same history, and then one more game.
    pub(super) fn followed_by(&self, grade: Grade) -> Self {
        let mut history = self.clone();
        history.grades.push(Some(grade));
        history
    }

    pub(crate) fn next_ungraded(&self) -> Option<&Path> {
        self.ungraded.back().map(|game| game.file.as_path())
    }

    /// Takes the grading of [`Self::next_ungraded`].
    pub(crate) fn fill(&mut self, grading: Grading) {
        if let Some(game) = self.ungraded.pop_back() {
            self.grades[game.index] = grading.grade().copied();
        }
    }

    pub(crate) fn ungraded(&self) -> usize {
        self.ungraded.len()
    }

    pub(super) fn has_gaps(&self) -> bool {
        self.grades.contains(&None)
    }

    /// The aim in each game graded so far, oldest first.
    pub(crate) fn aims(&self) -> Vec<f64> {
        self.grades.iter().flatten().map(|grade| grade.aim).collect()
    }

    pub(crate) fn recent_aim(&self) -> Option<f64> {
        let aims: Vec<f64> = self.recent().map(|grade| grade.aim).collect();
        (!aims.is_empty()).then(|| mean(&aims))
    }

    /// The mean of the recent games, without an odd one.
    pub(super) fn usual_aim(&self) -> Option<f64> {
        let aims = Vec::from_iter(self.ordinary(RECENT).iter().map(|grade| grade.aim));
        (!aims.is_empty()).then(|| mean(&aims))
    }

    /// The later half of up to twice [`RECENT`] games, beside the earlier.
    pub(crate) fn trend(&self) -> Option<Trend> {
        let aims = Vec::from_iter(self.ordinary(2 * RECENT).iter().map(|grade| grade.aim));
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
        let weakness = |mistake| {
            let grades = self.ordinary(RECENT).into_iter();
            let costs: Vec<f64> = grades.map(|it| it.lapses(mistake).cost.into()).collect();
            Weakness { mistake, cost: mean(&costs) }
        };
        let costly =
            Mistake::VARIANTS.iter().copied().map(weakness).filter(|it| it.cost >= COSTLY.into());
        costly.max_by(|one, other| one.cost.total_cmp(&other.cost))
    }

    /// A habit that has been absent from just the last few games, so that it is news only once.
    pub(super) fn habit_shaken(&self) -> Option<Mistake> {
        let recent: Vec<&Grade> = self.recent().collect();
        let (last, earlier) = recent.split_at_checked(FEW).filter(|(_, rest)| rest.len() > FEW)?;
        Mistake::VARIANTS.iter().copied().find(|&mistake| {
            let has_it = |grade: &&&Grade| grade.lapses(mistake).cost >= COSTLY;
            let share = earlier.iter().filter(has_it).count() as f64 / earlier.len() as f64;
            !last.iter().any(|grade| has_it(&grade)) && has_it(&&earlier[0]) && share >= HABITUAL
        })
    }

    /// How many lessons there have been lately, of each kind that had any.
    pub(crate) fn recent_lessons(&self) -> impl Iterator<Item = (Mistake, usize)> {
        let times = |mistake| self.recent().map(|it| usize::from(it.lapses(mistake).lessons)).sum();
        let lessons = Mistake::VARIANTS.iter().map(move |&mistake| (mistake, times(mistake)));
        lessons.filter(|&(_, times)| times > 0)
    }

    /// How many more games it takes to show a trend.
    pub(super) fn games_wanted(&self) -> usize {
        (2 * FEW).saturating_sub(self.ordinary(2 * RECENT).len())
    }

    /// So many of the latest grades, newest first, less any one game that is far worse than the rest.
    fn ordinary(&self, games: usize) -> Vec<&Grade> {
        let mut grades: Vec<&Grade> = self.newest_first().take(games).collect();
        let is_odd = |aim: f64| grades.iter().filter(|other| other.aim > aim - ODD).count() == 1;
        let worst = (0..grades.len()).max_by(|&a, &b| grades[a].aim.total_cmp(&grades[b].aim));
        if let Some(odd) = worst.filter(|&at| grades.len() > FEW && is_odd(grades[at].aim)) {
            grades.remove(odd);
        }
        grades
    }

    fn newest_first(&self) -> impl Iterator<Item = &Grade> {
        self.grades.iter().rev().flatten()
    }

    fn recent(&self) -> impl Iterator<Item = &Grade> {
        self.newest_first().take(RECENT)
    }
}

/// The mean of no values is zero.
pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

fn variance_of_mean(values: &[f64]) -> f64 {
    let (mean, count) = (mean(values), values.len() as f64);
    values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0) / count
}
