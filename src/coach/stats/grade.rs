//! What is kept of the review of a player's shots.

use std::fmt;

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

    /// Reads it as it is displayed. A grade by an earlier method is kept, since its game may have no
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
