//! What the shots at one sea have shown, and which reports about it cannot be true.

use thiserror::Error;

use super::{Hits, Outcome, Report, Rules, Ship, Sinking, Size, Span, Square, SquareSet};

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
    /// The ships not yet reported sunk.
    afloat: Vec<Ship>,
    /// Every square that was struck, including those of sunk ships.
    hits: SquareSet,
    misses: SquareSet,
    /// The squares of the sunk ships whose reports said where they lay.
    wrecks: SquareSet,
    /// The squares next to ships, which must be water if ships may not touch.
    known_water: SquareSet,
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
            known_water: none,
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

    /// The ships not yet reported sunk. There are none once the whole fleet is hit.
    pub fn afloat(&self) -> &[Ship] {
        &self.afloat
    }

    /// The squares not yet fired at, in reading order.
    pub fn untried(&self) -> impl Iterator<Item = Square> {
        self.rules.size().squares().filter(|&square| !self.is_tried(square))
    }

    /// Whether the square has been fired at.
    pub fn is_tried(&self, square: Square) -> bool {
        self.hits.contains(square) || self.misses.contains(square)
    }

    /// The hits that are not known to be on a sunk ship, in reading order.
    pub fn open_hits(&self) -> impl Iterator<Item = Square> {
        let afloat: usize = self.afloat.iter().map(|ship| usize::from(ship.length())).sum();
        let sunk = self.rules.ship_squares() - afloat;
        // If the sunk ships account for every hit, it does not matter where each of them lay.
        if self.hits.len() == sunk {
            return SquareSet::default().iter();
        }
        (self.hits - squares_surely_sunk(self.sinkings().collect())).iter()
    }

    /// The ship that the report on this square named, as hit or as sunk.
    pub fn ship_hit_at(&self, square: Square) -> Option<&Ship> {
        self.report_on(square)?.ship()
    }

    /// Adds a report, unless it is plainly impossible, in which case nothing changes.
    ///
    /// It takes a search to tell whether some whole fleet agrees with every report. That is left to
    /// [`crate::odds`].
    pub fn record(&mut self, report: Report) -> Result<(), ImpossibleReport> {
        self.check(&report)?;
        match report.outcome {
            Outcome::Miss => self.misses.insert(report.square),
            _ => self.note_hit(report.square),
        }
        if let Outcome::Sunk { ship, span } = &report.outcome {
            self.note_sinking(report.square, ship, *span);
        }
        self.reports.push(report);
        Ok(())
    }

    /// The report of the shot at this square, if it has been fired at.
    pub(crate) fn report_on(&self, square: Square) -> Option<&Report> {
        self.reports.iter().find(|report| report.square == square)
    }

    /// The chart as it stood after this many reports.
    pub(crate) fn rewound(&self, reports: usize) -> Self {
        let mut chart = Self::new(&self.rules);
        for report in self.reports().iter().take(reports).cloned() {
            chart.record(report).expect("these reports were accepted once, in the same order");
        }
        chart
    }

    /// The squares whose reports named this ship, or another with the same name and length.
    pub(crate) fn hits_on(&self, ship: &Ship) -> SquareSet {
        let named = self.reports.iter().filter(|report| report.ship() == Some(ship));
        named.map(|report| report.square).collect()
    }

    /// How many more hits sink the whole fleet.
    pub(crate) fn hits_needed(&self) -> usize {
        self.rules.ship_squares() - self.hits.len()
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

    /// The untried squares that must be water, because ships may not touch.
    pub(crate) fn cleared(&self) -> SquareSet {
        self.known_water - self.misses
    }

    /// The untried squares that are worth a shot, which are all but the [`Self::cleared`] ones.
    pub(crate) fn targets(&self) -> impl Iterator<Item = Square> {
        self.untried().filter(|&square| !self.known_water.contains(square))
    }

    /// Each sunk ship, in the order of sinking. If a sinking gave only the name, the ship may have
    /// lain on any line of earlier hits that includes the sinking shot.
    pub(crate) fn sinkings(&self) -> impl Iterator<Item = Wreck<'_>> {
        let mut struck = SquareSet::default();
        self.reports.iter().filter(|report| report.outcome.is_hit()).filter_map(move |report| {
            struck.insert(report.square);
            let Outcome::Sunk { ship, span } = &report.outcome else { return None };
            let possible = || self.wreck_spans(report.square, ship, struck);
            Some(Wreck { ship, spans: span.map_or_else(possible, |span| vec![span]) })
        })
    }

    /// Whether a shot may be fired at this square.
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

    /// Whether the report could be the next one, as far as that is plain without a search. A hit or
    /// a miss is refused if it would leave the ships afloat too few untried squares to lie on.
    fn check(&self, report: &Report) -> Result<(), ImpossibleReport> {
        let (square, needed) = (report.square, self.hits_needed());
        self.check_target(square)?;
        let untried = self.rules.size().area() - self.reports.len();
        // Each ship afloat needs a hit of its own to sink, so there may be no hit to spare.
        let must_sink = self.rules.sinking() != Sinking::None && needed <= self.afloat.len();
        match &report.outcome {
            Outcome::Miss if untried <= needed => Err(ImpossibleReport::TooManyMisses),
            Outcome::Miss => Ok(()),
            _ if self.known_water.contains(square) => Err(ImpossibleReport::Touching(square)),
            Outcome::Hit if must_sink => Err(ImpossibleReport::TooManyHits),
            Outcome::Hit => self.check_hit(square, report.ship_hit.as_ref()),
            Outcome::Sunk { ship, span } => self.check_sinking(square, ship, *span),
        }
    }

    /// Checks that a hit names a ship if and only if the rules ask for a name, and that the named
    /// ship could lie on the square.
    fn check_hit(&self, square: Square, named: Option<&Ship>) -> Result<(), ImpossibleReport> {
        let ship = match (self.rules.hits(), named) {
            (Hits::Plain, None) => return Ok(()),
            (Hits::Plain, Some(_)) => return Err(ImpossibleReport::NameGiven),
            (Hits::Named, None) => {
                return Err(ImpossibleReport::NameMissing(square, self.afloat[0].clone()));
            }
            (Hits::Named, Some(ship)) => ship,
        };
        if !self.afloat.contains(ship) {
            return Err(ImpossibleReport::NotAfloat(ship.clone()));
        }
        // If several ships share the name, only a search can tell which was hit. `odds` does that.
        let shares_its_name = ship.count_in(self.rules.ships()) > 1;
        let earlier = self.hits_on(ship);
        let mut spans = self.rules.size().spans(ship.length()).filter(|span| span.contains(square));
        let fits = shares_its_name || spans.any(|span| earlier.iter().all(|at| span.contains(at)));
        if fits { Ok(()) } else { Err(ImpossibleReport::OutOfReach(ship.clone(), square)) }
    }

    /// Checks that a sinking gives the ship's squares if and only if the rules ask for them, and
    /// that the ship can lie on the hits so far.
    fn check_sinking(
        &self,
        square: Square,
        ship: &Ship,
        span: Option<Span>,
    ) -> Result<(), ImpossibleReport> {
        if !self.afloat.contains(ship) {
            return Err(ImpossibleReport::NotAfloat(ship.clone()));
        }
        let mut spans = self.wreck_spans(square, ship, self.hits - self.wrecks);
        match (self.rules.sinking(), span) {
            (Sinking::None, _) => return Err(ImpossibleReport::SinkingAnnounced),
            (Sinking::Cells, None) => return Err(ImpossibleReport::SpanMissing(ship.clone())),
            (Sinking::Name, Some(_)) => return Err(ImpossibleReport::SpanGiven(ship.clone())),
            (Sinking::Cells, Some(shown)) => spans.retain(|&span| span == shown),
            (Sinking::Name, None) => {}
        }
        let touches_a_hit = |span: &Span| self.hits.iter().any(|at| span.distance(at.into()) == 1);
        if spans.is_empty() {
            Err(ImpossibleReport::NotHitEnough(ship.clone(), square))
        } else if !self.rules.touching() && spans.iter().all(touches_a_hit) {
            Err(ImpossibleReport::Touching(square))
        } else {
            Ok(())
        }
    }

    /// Where a ship that was sunk by a shot at `square` can lie, if its other squares are all among
    /// the `hits`. Hits whose reports named another ship are left out.
    fn wreck_spans(&self, square: Square, ship: &Ship, mut hits: SquareSet) -> Vec<Span> {
        if self.rules.hits() == Hits::Named {
            hits = hits & self.hits_on(ship);
        }
        hits.insert(square);
        hits.spans(ship.length()).filter(|span| span.contains(square)).collect()
    }

    fn note_hit(&mut self, square: Square) {
        self.hits.insert(square);
        // When sinkings are secret, the hit that ends the game sinks every ship at once.
        if self.rules.sinking() == Sinking::None && self.hits_needed() == 0 {
            self.afloat.clear();
        }
        if !self.rules.touching() {
            // Ships are straight, so a square at the corner of a hit cannot be on the same ship.
            let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| square.offset(x, y));
            let is_on_board = |&corner: &Square| self.rules.size().contains(corner);
            self.known_water.extend(corners.into_iter().flatten().filter(is_on_board));
        }
    }

    fn note_sinking(&mut self, square: Square, ship: &Ship, span: Option<Span>) {
        if let Some(index) = self.afloat.iter().position(|afloat| afloat == ship) {
            self.afloat.remove(index);
        }
        self.wrecks.extend(span.into_iter().flat_map(Span::squares));
        // When ships cannot touch, the wreck has only one possible span, even if that is not shown.
        if !self.rules.touching()
            && let Some(wreck) = self.wreck_spans(square, ship, self.hits).first()
        {
            let beside = |&at: &Square| wreck.distance(at.into()) == 1;
            self.known_water.extend(self.rules.size().squares().filter(beside));
        }
    }
}

/// A sunk ship, and each span that it may have lain on.
pub(crate) struct Wreck<'a> {
    pub(crate) ship: &'a Ship,
    pub(crate) spans: Vec<Span>,
}

impl Wreck<'_> {
    /// The squares that the ship covered, whichever of its possible spans is the true one.
    fn sure_squares(&self) -> SquareSet {
        self.spans.iter().map(|span| span.to_set()).reduce(|all, one| all & one).unwrap_or_default()
    }
}

/// The squares that must belong to one of the wrecks. When sinkings only name the ship, a square
/// that is certain for one wreck rules out spans for the others.
fn squares_surely_sunk(mut wrecks: Vec<Wreck<'_>>) -> SquareSet {
    let mut certain = SquareSet::default();
    loop {
        let before = certain;
        for wreck in &mut wrecks {
            let taken_by_others = certain - wreck.sure_squares();
            wreck.spans.retain(|&span| !taken_by_others.meets(span));
            certain = certain | wreck.sure_squares();
        }
        if certain == before {
            return certain;
        }
    }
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
    #[error(
        "under these rules a sinking is reported as a hit; leave out --sinking none if yours are announced"
    )]
    SinkingAnnounced,
    #[error("under these rules a hit names its ship, as in \"{0} hit {1}\"")]
    NameMissing(Square, Ship),
    #[error("under these rules a hit does not name its ship; --hits named makes it do so")]
    NameGiven,
    #[error("the {0} cannot lie on {1} as well as where it was hit before")]
    OutOfReach(Ship, Square),
    #[error("the {} needs {} hits in a line through {} to sink", .0, .0.length(), .1)]
    NotHitEnough(Ship, Square),
    #[error("a ship at {0} would touch another")]
    Touching(Square),
    #[error("that is more hits than the ships afloat could take")]
    TooManyHits,
    #[error("that leaves too few squares for the ships afloat")]
    TooManyMisses,
}
