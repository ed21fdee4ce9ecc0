//! Where one side's ships lie: a whole legal fleet, or a draft of one that is still being placed.

use std::fmt;

use thiserror::Error;

use super::notation::{self, NotationError};
use super::{Hits, Outcome, Report, Rules, Ship, Sinking, Size, Span, Square, SquareSet};

/// Where one side's ships lie. Every fleet is legal under its rules.
///
/// ```
/// use battleship::game::{Fleet, Rules};
///
/// let clash = Fleet::parse("A1-C1 B1-B2", &Rules::mini()).unwrap_err();
/// assert_eq!(clash.to_string(), "overlaps the Cruiser");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fleet {
    rules: Rules,
    spans: Vec<Span>,
}

/// Why a ship or a fleet cannot lie as asked.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PlacementError {
    #[error("{} is off the board, which runs from A1 to {}", .0, .1.last())]
    OffBoard(Square, Size),
    #[error("wrong length: the {} is {} long, not {}", .0, .0.length(), .1)]
    WrongLength(Ship, u8),
    #[error("overlaps the {0}")]
    Overlaps(Ship),
    #[error("touches the {0}")]
    Touches(Ship),
    #[error("the fleet has {expected} ships, not {found}")]
    ShipCount { expected: usize, found: usize },
    #[error(transparent)]
    Notation(#[from] NotationError),
}

impl Fleet {
    /// A fleet with one span for each of the rules' ships, in their order.
    pub fn new(rules: &Rules, spans: Vec<Span>) -> Result<Self, PlacementError> {
        let (expected, found) = (rules.ships().len(), spans.len());
        if expected != found {
            return Err(PlacementError::ShipCount { expected, found });
        }
        let mut draft = Draft::new(rules);
        for (ship, &span) in spans.iter().enumerate() {
            draft.place(ship, span)?;
        }
        Ok(Self { rules: rules.clone(), spans })
    }

    /// Reads a fleet as it is displayed: `A1-C1 A3-B3`.
    pub fn parse(text: &str, rules: &Rules) -> Result<Self, PlacementError> {
        Self::new(rules, notation::spans(text)?)
    }

    /// The rules that the fleet was checked against.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Where each of the rules' ships lies.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// Every square that a ship lies on.
    pub(crate) fn squares(&self) -> SquareSet {
        self.spans.iter().flat_map(|span| span.squares()).collect()
    }

    /// The true answer to a shot at `square`, when the squares in `hits` were struck before.
    pub(crate) fn answer(&self, square: Square, hits: &SquareSet) -> Report {
        let mut ships = self.rules.ships().iter().zip(&self.spans);
        let Some((ship, &span)) = ships.find(|(_, span)| span.contains(square)) else {
            return Report::new(square, Outcome::Miss);
        };
        let sinks = span.squares().all(|at| at == square || hits.contains(at));
        let sunk = |span| Report::new(square, Outcome::Sunk { ship: ship.clone(), span });
        match (self.rules.sinking(), self.rules.hits()) {
            (Sinking::Cells, _) if sinks => sunk(Some(span)),
            (Sinking::Name, _) if sinks => sunk(None),
            (_, Hits::Named) => Report::hit_on(square, ship.clone()),
            (_, Hits::Plain) => Report::new(square, Outcome::Hit),
        }
    }
}

impl fmt::Display for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spans: Vec<String> = self.spans.iter().map(Span::to_string).collect();
        f.write_str(&spans.join(" "))
    }
}

/// A fleet that is being placed. A ship is identified by its index in [`Rules::ships`], and the
/// ships placed so far are always legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Draft {
    rules: Rules,
    spans: Vec<Option<Span>>,
}

impl Draft {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), spans: vec![None; rules.ships().len()] }
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Where a ship lies, if it is placed.
    pub(crate) fn span(&self, ship: usize) -> Option<Span> {
        self.spans[ship]
    }

    /// Where the ships placed so far lie.
    pub(crate) fn spans(&self) -> impl Iterator<Item = Span> {
        self.spans.iter().flatten().copied()
    }

    pub(crate) fn ship_at(&self, square: Square) -> Option<usize> {
        self.spans.iter().position(|span| span.is_some_and(|span| span.contains(square)))
    }

    pub(crate) fn next_unplaced(&self) -> Option<usize> {
        self.spans.iter().position(Option::is_none)
    }

    /// Whether the ship with this index may lie on the span, given the other ships placed.
    pub(crate) fn check(&self, index: usize, span: Span) -> Result<(), PlacementError> {
        let ships = self.rules.ships();
        if !self.rules.size().contains(span.last()) {
            return Err(PlacementError::OffBoard(span.last(), self.rules.size()));
        }
        if span.length() != ships[index].length() {
            return Err(PlacementError::WrongLength(ships[index].clone(), span.length()));
        }
        let nearest = (0..ships.len())
            .filter(|&other| other != index)
            .filter_map(|other| Some((self.spans[other]?.distance(span), other)))
            .min();
        match nearest {
            Some((0, other)) => Err(PlacementError::Overlaps(ships[other].clone())),
            Some((1, other)) if !self.rules.touching() => {
                Err(PlacementError::Touches(ships[other].clone()))
            }
            _ => Ok(()),
        }
    }

    /// Puts a ship on a span, or moves it there, if [`Self::check`] allows that.
    pub(crate) fn place(&mut self, ship: usize, span: Span) -> Result<(), PlacementError> {
        self.check(ship, span)?;
        self.spans[ship] = Some(span);
        Ok(())
    }

    /// Takes a ship off the board, and returns where it lay.
    pub(crate) fn lift(&mut self, ship: usize) -> Option<Span> {
        self.spans[ship].take()
    }

    /// Whether the ships already placed leave room for this ship anywhere.
    pub(crate) fn has_room_for(&self, ship: usize) -> bool {
        let length = self.rules.ships()[ship].length();
        self.rules.size().spans(length).any(|span| self.check(ship, span).is_ok())
    }

    /// The fleet, once every ship is placed.
    pub(crate) fn finish(&self) -> Option<Fleet> {
        Fleet::new(&self.rules, self.spans().collect()).ok()
    }
}

impl From<&Fleet> for Draft {
    fn from(fleet: &Fleet) -> Self {
        Self { rules: fleet.rules.clone(), spans: fleet.spans.iter().copied().map(Some).collect() }
    }
}
