use std::fmt;

use thiserror::Error;

use super::{
    Draft, Hits, NotationError, Outcome, Report, Rules, Ship, Sinking, Size, Span, Square,
    SquareSet, notation,
};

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
#[non_exhaustive]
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

    /// The rules it was checked against.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Where each of the rules' ships lies.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub(crate) fn squares(&self) -> SquareSet {
        self.spans.iter().flat_map(|span| span.squares()).collect()
    }

    /// The true answer to a shot at `square`, when the squares in `hits` were struck before.
    pub(crate) fn answer(&self, square: Square, hits: &SquareSet) -> Report {
        let report = |outcome| Report::new(square, outcome);
        let mut ships = self.rules.ships().iter().zip(&self.spans);
        let Some((ship, &span)) = ships.find(|(_, span)| span.contains(square)) else {
            return report(Outcome::Miss);
        };
        let (ship, sinks) =
            (ship.clone(), span.squares().all(|at| at == square || hits.contains(at)));
        match (self.rules.sinking(), self.rules.hits()) {
            (Sinking::Cells, _) if sinks => report(Outcome::Sunk { ship, span: Some(span) }),
            (Sinking::Name, _) if sinks => report(Outcome::Sunk { ship, span: None }),
            (_, Hits::Named) => Report::hit_on(square, ship),
            (_, Hits::Plain) => report(Outcome::Hit),
        }
    }
}

impl fmt::Display for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spans: Vec<String> = self.spans.iter().map(Span::to_string).collect();
        f.write_str(&spans.join(" "))
    }
}
