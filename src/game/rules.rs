//! The board, the ships and the house rules of a game, and the sets of rules that have a name.

use std::sync::Arc;

use strum::VariantArray;
use thiserror::Error;

use super::{Ship, ShipError, Size, SizeError, text};

/// The board, the ships and the house rules of a game. It is cheap to clone.
///
/// ```
/// use battleship::game::{Rules, Ship, Turn};
///
/// let rules = Rules::new("12x10".parse()?, vec![Ship::new("Tug", 2)?])?.with_turn(Turn::Salvo);
/// assert_eq!(rules.size().width(), 12);
/// # Ok::<(), battleship::game::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: Size,
    ships: Arc<[Ship]>,
    pub(super) touching: bool,
    pub(super) turn: Turn,
    pub(super) sinking: Sinking,
    pub(super) hits: Hits,
}

/// Why some rules cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RulesError {
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Ship(#[from] ShipError),
    #[error("a fleet has 1 to {} ships, not {}", Rules::MAX_SHIPS, .0)]
    ShipCount(usize),
    #[error("\"{0}\" could be read two ways; give each ship's length, as in 4,3,3")]
    ShipMultiple(String),
    #[error("the {} ({} squares) is too long for a {} board", .0, .0.length(), .1)]
    TooLong(Ship, Size),
    #[error("two different ships are both called {0}")]
    SameName(Ship),
    #[error("\"{0}\" is not a rule")]
    UnknownRule(String),
    #[error("{rule} is {choices}, not \"{given}\"")]
    UnknownChoice { rule: String, choices: String, given: String },
}

impl Rules {
    pub(crate) const MAX_SHIPS: usize = 20;

    /// Rules for this board and these ships. A turn is one shot, ships may touch, and a sinking
    /// shows the ship's squares.
    ///
    /// This does not check that all the ships fit at once. [`crate::layout`] searches for that.
    pub fn new(size: Size, ships: Vec<Ship>) -> Result<Self, RulesError> {
        if !(1..=Self::MAX_SHIPS).contains(&ships.len()) {
            return Err(RulesError::ShipCount(ships.len()));
        }
        for ship in &ships {
            if ship.length() > size.width().max(size.height()) {
                return Err(RulesError::TooLong(ship.clone(), size));
            }
            // Reports refer to ships by name, so two different ships cannot share one.
            let name = text::fold(ship.name());
            if ships.iter().any(|other| other != ship && text::fold(other.name()) == name) {
                return Err(RulesError::SameName(ship.clone()));
            }
        }
        Ok(Self::unchecked(size, ships))
    }

    /// Rules whose ships are known to suit the board, with the default house rules.
    fn unchecked(size: Size, ships: impl IntoIterator<Item = Ship>) -> Self {
        let ships = ships.into_iter().collect();
        let (turn, sinking, hits) = (Turn::Single, Sinking::Cells, Hits::Plain);
        Self { size, ships, touching: true, turn, sinking, hits }
    }

    /// 10x10, with ships of 5, 4, 3, 3 and 2.
    pub fn classic() -> Self {
        let [carrier, battleship, cruiser, destroyer] = [5, 4, 3, 2].map(Ship::usual);
        let ships = [carrier, battleship, Ship::unchecked("Submarine", 3), cruiser, destroyer];
        Self::unchecked(Size { width: 10, height: 10 }, ships)
    }

    /// The game as it is sold: classic, but every hit names its ship and a sinking shows no
    /// squares.
    pub fn boxed() -> Self {
        Self::classic().with_hits(Hits::Named).with_sinking(Sinking::Name)
    }

    /// 7x7, with ships of 4, 3 and 2.
    pub fn quick() -> Self {
        Self::unchecked(Size { width: 7, height: 7 }, [4, 3, 2].map(Ship::usual))
    }

    /// 4x4, with ships of 3 and 2.
    pub fn mini() -> Self {
        let ships = [Ship::usual(3), Ship::unchecked("Submarine", 2)];
        Self::unchecked(Size { width: 4, height: 4 }, ships)
    }

    /// 10x10, with ten ships that may not touch, and another shot after each hit.
    pub fn russian() -> Self {
        let ships = [4, 3, 3, 2, 2, 2, 1, 1, 1, 1].map(Ship::usual);
        Self { touching: false, turn: Turn::Streak, ships: ships.into(), ..Self::classic() }
    }

    /// These rules, with ships allowed or forbidden to touch, even at a corner.
    #[must_use]
    pub fn with_touching(self, touching: bool) -> Self {
        Self { touching, ..self }
    }

    /// These rules, with another number of shots in a turn.
    #[must_use]
    pub fn with_turn(self, turn: Turn) -> Self {
        Self { turn, ..self }
    }

    /// These rules, with a change to what a sinking gives away.
    #[must_use]
    pub fn with_sinking(self, sinking: Sinking) -> Self {
        Self { sinking, ..self }
    }

    /// These rules, with a change to what a hit gives away.
    #[must_use]
    pub fn with_hits(self, hits: Hits) -> Self {
        Self { hits, ..self }
    }

    /// These rules, on another board with other ships.
    pub(crate) fn with_fleet(self, size: Size, ships: Vec<Ship>) -> Result<Self, RulesError> {
        Ok(Self { size, ships: Self::new(size, ships)?.ships, ..self })
    }

    /// The board.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Each side's ships, in the order they are placed.
    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    /// Whether ships may be neighbours.
    pub const fn touching(&self) -> bool {
        self.touching
    }

    /// How many shots make a turn.
    pub const fn turn(&self) -> Turn {
        self.turn
    }

    /// What a sinking gives away.
    pub const fn sinking(&self) -> Sinking {
        self.sinking
    }

    /// What a hit gives away.
    pub const fn hits(&self) -> Hits {
        self.hits
    }

    /// How many empty squares must lie between any two ships.
    pub(crate) fn gap(&self) -> u8 {
        u8::from(!self.touching)
    }

    /// The number of squares a whole fleet covers.
    pub(crate) fn ship_squares(&self) -> usize {
        self.ships.iter().map(|ship| usize::from(ship.length())).sum()
    }

    /// The preset that has exactly these rules, if any does.
    pub(crate) fn preset(&self) -> Option<Preset> {
        Preset::VARIANTS.iter().copied().find(|preset| preset.rules() == *self)
    }
}

/// The rule sets that have a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Preset {
    Classic,
    Boxed,
    Quick,
    Mini,
    Russian,
}

impl Preset {
    pub(crate) fn rules(self) -> Rules {
        match self {
            Self::Classic => Rules::classic(),
            Self::Boxed => Rules::boxed(),
            Self::Quick => Rules::quick(),
            Self::Mini => Rules::mini(),
            Self::Russian => Rules::russian(),
        }
    }
}

/// How many shots make a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Turn {
    /// One shot.
    Single,
    /// One shot, and another after each hit.
    Streak,
    /// One shot for each of the shooter's ships afloat, each answered at once.
    Salvo,
    /// One shot for each of the shooter's ships afloat, all chosen before any is answered.
    Volley,
}

/// What a sinking gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Sinking {
    /// The ship's name and its squares.
    Cells,
    /// Only the ship's name.
    Name,
    /// Nothing: it is reported as a hit. Every ship counts as afloat until the last is sunk.
    None,
}

/// What a hit gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Hits {
    /// Only that a ship was struck.
    Plain,
    /// Which ship was struck. [`super::Report`] carries the name.
    Named,
}
