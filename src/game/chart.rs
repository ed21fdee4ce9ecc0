use thiserror::Error;

use super::{Outcome, Report, Rules, Ship, Sinking, Size, Span, Square, SquareSet};

/// What is publicly known about one sea: its rules and the reports so far, and nothing else.
///
/// ```
/// use battleship::game::{Chart, Report, Rules};
///
/// let rules = Rules::classic();
/// let mut chart = Chart::new(&rules);
/// for line in ["E5 hit", "E6 sunk E5-E6 Destroyer"] {
///     chart.record(Report::parse(line, &rules)?)?;
/// }
/// assert_eq!(chart.afloat().len(), 4);
/// assert_eq!(chart.untried().count(), 98);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    rules: Rules,
    reports: Vec<Report>,
    afloat: Vec<Ship>,
    hits: SquareSet,
    misses: SquareSet,
    wrecks: SquareSet,
    clearance: SquareSet,
}

/// A sunk ship and where it may have lain.
pub(crate) struct Wreck<'a> {
    pub(crate) ship: &'a Ship,
    pub(crate) spans: Vec<Span>,
}

/// Why a report cannot be true.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ImpossibleReport {
    #[error("{} is off the board, which runs from A1 to {}", .0, .1.last())]
    OffBoard(Square, Size),
    #[error("already fired at {0}")]
    AlreadyFired(Square),
    #[error("every ship is already sunk")]
    AllSunk,
    #[error("no {0} is afloat")]
    NotAfloat(Ship),
    #[error("under these rules a sinking gives the ship's squares, as in \"sunk E5-E6 {0}\"")]
    SpanMissing(Ship),
    #[error("under these rules a sinking gives only the name, as in \"sunk {0}\"")]
    SpanGiven(Ship),
    #[error("the {} needs {} hits in a line through {} to sink", .0, .0.length(), .1)]
    NotHitEnough(Ship, Square),
    #[error("a ship at {0} would touch another")]
    Touching(Square),
    #[error("that is more hits than the ships afloat could take")]
    TooManyHits,
    #[error("that leaves too few squares for the ships afloat")]
    TooManyMisses,
}

impl Chart {
    /// A sea that nobody has fired at.
    pub fn new(rules: &Rules) -> Self {
        let none = SquareSet::default();
        Self {
            rules: rules.clone(),
            reports: Vec::new(),
            afloat: rules.ships().to_vec(),
            hits: none,
            misses: none,
            wrecks: none,
            clearance: none,
        }
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Every report, oldest first.
    pub fn reports(&self) -> &[Report] {
        &self.reports
    }

    /// The ships not yet sunk.
    pub fn afloat(&self) -> &[Ship] {
        &self.afloat
    }

    /// The squares not yet fired at, in reading order.
    pub fn untried(&self) -> impl Iterator<Item = Square> {
        self.rules.size().squares().filter(|&square| !self.is_tried(square))
    }

    /// Adds a report, unless it is plainly impossible; then nothing changes.
    ///
    /// Whether a whole fleet agrees with every report is a search, left to [`crate::odds`].
    pub fn record(&mut self, report: Report) -> Result<(), ImpossibleReport> {
        let Report { square, outcome } = &report;
        self.check_target(*square)?;
        self.check_outcome(*square, outcome)?;
        if outcome.is_hit() {
            self.note_hit(*square);
        } else {
            self.misses.insert(*square);
        }
        if let Outcome::Sunk { ship, span } = outcome {
            self.note_sinking(*square, ship, *span);
        }
        self.reports.push(report);
        Ok(())
    }

    pub(crate) fn is_tried(&self, square: Square) -> bool {
        self.hits.contains(square) || self.misses.contains(square)
    }

    /// Every square struck, on ships afloat or sunk.
    pub(crate) fn hits(&self) -> &SquareSet {
        &self.hits
    }

    pub(crate) fn misses(&self) -> &SquareSet {
        &self.misses
    }

    /// The squares that sinkings have shown. There are none when sinkings only name the ship.
    pub(crate) fn wrecks(&self) -> &SquareSet {
        &self.wrecks
    }

    /// The untried squares that the no-touch rule makes water.
    pub(crate) fn cleared(&self) -> SquareSet {
        self.clearance - self.misses
    }

    /// The untried squares that the no-touch rule does not rule out.
    pub(crate) fn targets(&self) -> impl Iterator<Item = Square> {
        self.untried().filter(|&square| !self.clearance.contains(square))
    }

    /// Each ship sunk, in order. One that is only named lay on squares hit by then, the sinking shot
    /// among them.
    pub(crate) fn sinkings(&self) -> impl Iterator<Item = Wreck<'_>> {
        let mut struck = SquareSet::default();
        self.reports.iter().filter(|report| report.outcome.is_hit()).filter_map(move |report| {
            struck.insert(report.square);
            let Outcome::Sunk { ship, span } = &report.outcome else { return None };
            let spans = match span {
                Some(span) => vec![*span],
                None => self.berths(report.square, ship, &struck).collect(),
            };
            Some(Wreck { ship, spans })
        })
    }

    pub(crate) fn check_target(&self, square: Square) -> Result<(), ImpossibleReport> {
        if !self.rules.size().contains(square) {
            Err(ImpossibleReport::OffBoard(square, self.rules.size()))
        } else if self.is_tried(square) {
            Err(ImpossibleReport::AlreadyFired(square))
        } else if self.afloat.is_empty() {
            Err(ImpossibleReport::AllSunk)
        } else {
            Ok(())
        }
    }

    /// The counts keep any sequence of accepted reports from running out of squares to fire at.
    fn check_outcome(&self, square: Square, outcome: &Outcome) -> Result<(), ImpossibleReport> {
        let unhit = self.rules.ship_squares() - self.hits.len();
        let untried = self.rules.size().area() - self.reports.len();
        match outcome {
            Outcome::Miss if untried <= unhit => Err(ImpossibleReport::TooManyMisses),
            Outcome::Miss => Ok(()),
            _ if self.clearance.contains(square) => Err(ImpossibleReport::Touching(square)),
            Outcome::Hit if unhit <= self.afloat.len() => Err(ImpossibleReport::TooManyHits),
            Outcome::Hit => Ok(()),
            Outcome::Sunk { ship, span } => self.check_sinking(square, ship, *span),
        }
    }

    fn check_sinking(
        &self,
        square: Square,
        ship: &Ship,
        span: Option<Span>,
    ) -> Result<(), ImpossibleReport> {
        if !self.afloat.contains(ship) {
            return Err(ImpossibleReport::NotAfloat(ship.clone()));
        }
        let mut struck = self.hits - self.wrecks;
        struck.insert(square);
        let berths: Vec<Span> = self.berths(square, ship, &struck).collect();
        let berths = match (self.rules.sinking(), span) {
            (Sinking::Cells, None) => return Err(ImpossibleReport::SpanMissing(ship.clone())),
            (Sinking::Name, Some(_)) => return Err(ImpossibleReport::SpanGiven(ship.clone())),
            (_, Some(span)) => berths.into_iter().filter(|&berth| berth == span).collect(),
            (_, None) => berths,
        };
        let touches_a_hit =
            |berth: &Span| self.hits.iter().any(|hit| berth.distance(hit.into()) == 1);
        if berths.is_empty() {
            Err(ImpossibleReport::NotHitEnough(ship.clone(), square))
        } else if !self.rules.touching() && berths.iter().all(touches_a_hit) {
            Err(ImpossibleReport::Touching(square))
        } else {
            Ok(())
        }
    }

    /// Where a ship sunk by a shot at `square` can lie, if it lies wholly on `struck`.
    fn berths(
        &self,
        square: Square,
        ship: &Ship,
        struck: &SquareSet,
    ) -> impl Iterator<Item = Span> {
        let spans = self.rules.size().spans(ship.length());
        spans.filter(move |&span| span.contains(square) && struck.covers(span))
    }

    fn note_hit(&mut self, square: Square) {
        self.hits.insert(square);
        if !self.rules.touching() {
            let size = self.rules.size();
            let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
            let corners = corners.into_iter().filter_map(|(x, y)| square.offset(x, y));
            self.clearance.extend(corners.filter(|&corner| size.contains(corner)));
        }
    }

    fn note_sinking(&mut self, square: Square, ship: &Ship, span: Option<Span>) {
        if let Some(index) = self.afloat.iter().position(|afloat| afloat == ship) {
            self.afloat.remove(index);
        }
        self.wrecks.extend(span.into_iter().flat_map(Span::squares));
        if !self.rules.touching() {
            // Ships that cannot touch leave one berth, whether or not the sinking shows it.
            let berth = self.berths(square, ship, &self.hits).next();
            let beside = |at: &Square| berth.is_some_and(|berth| berth.distance((*at).into()) == 1);
            self.clearance.extend(self.rules.size().squares().filter(beside));
        }
    }
}
