//! The ways of hiding that the Admiral considers.

use std::fmt;

use crate::bot::Habit;

/// One account of how the opponent hides. Those from `Repeat` on are built from earlier games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::bot) enum Theory {
    /// Every fleet is equally likely.
    Random,
    /// By one of the listed habits.
    Habit(Habit),
    /// Ships lie against each other.
    Tight,
    /// An earlier fleet comes again.
    Repeat,
    /// An earlier fleet comes again, flipped or turned.
    Mirror,
    /// Most ships stay where they were in the last game.
    Stay,
    /// Some ships have favourite places.
    Favourites,
    /// Ships lie across more than down, or the reverse.
    Direction,
    /// Some parts of the board are used more than others.
    Area,
    /// Some rows and columns are.
    Lines,
    /// Some squares are.
    Squares,
    /// Ships lean towards where the Admiral has been searching last.
    Wary,
    /// Ships keep to such places.
    Evasive,
    /// Ships keep to where it searched last in the last game or two.
    Dodging,
}

impl Theory {
    pub(in crate::bot) const ALL: [Self; 17] = [
        Self::Random,
        Self::Habit(Habit::People),
        Self::Habit(Habit::Apart),
        Self::Habit(Habit::Rim),
        Self::Habit(Habit::Admiral),
        Self::Tight,
        Self::Repeat,
        Self::Mirror,
        Self::Stay,
        Self::Favourites,
        Self::Direction,
        Self::Area,
        Self::Lines,
        Self::Squares,
        Self::Wary,
        Self::Evasive,
        Self::Dodging,
    ];

    /// Its position in [`Self::ALL`].
    pub(in crate::bot) fn index(self) -> usize {
        Self::ALL.iter().position(|&theory| theory == self).expect("every theory is listed")
    }

    /// The belief in it before any fleet is seen. A dossier's line leaves out beliefs that still
    /// have these values, so to change one is to change what old lines mean.
    pub(in crate::bot) fn first_belief(self) -> u32 {
        match self {
            Self::Random => 600_000,
            Self::Habit(Habit::People) => 200_000,
            Self::Habit(Habit::Apart) => 150_000,
            Self::Habit(Habit::Rim) => 10_000,
            Self::Habit(Habit::Admiral) => 40_000,
            Self::Tight => 60_000,
            Self::Repeat => 30_000,
            Self::Wary | Self::Evasive | Self::Dodging => 20_000,
            Self::Mirror | Self::Stay | Self::Favourites | Self::Direction => 20_000,
            Self::Area | Self::Lines | Self::Squares => 20_000,
        }
    }
}

impl fmt::Display for Theory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Random => "random",
            Self::Habit(habit) => return habit.fmt(f),
            Self::Tight => "tight",
            Self::Repeat => "repeat",
            Self::Mirror => "mirror",
            Self::Stay => "stay",
            Self::Favourites => "favourites",
            Self::Direction => "direction",
            Self::Area => "area",
            Self::Lines => "lines",
            Self::Squares => "squares",
            Self::Wary => "wary",
            Self::Evasive => "evasive",
            Self::Dodging => "dodging",
        })
    }
}
