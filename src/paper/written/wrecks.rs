//! From a grid's marks to charts. A grid does not part its X squares into ships, so five in a row
//! may be one ship of 5, or one of 3 and one of 2.
//!
//! Only the lengths of the sunk ships bear on the rest of the game. So partings with the same
//! lengths count as one, and of two ships of one length the first in the fleet is taken.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::grid_lines::WrittenGrid;
use super::grids::GridMarks;
use super::reports::WrittenReport;
use super::words::OutcomeWord;
use crate::game::{
    Chart, Hits, Orientation, Outcome, Report, Rules, Ship, Sinking, Span, Square, SquareSet,
};

const MAX_STEPS: usize = 100_000;
const MAX_READINGS: usize = 16;

/// One way to read a grid.
#[derive(Clone, Debug)]
pub(crate) struct GridReading {
    pub(crate) wrecks: Vec<SunkShip>,
    pub(crate) chart: Chart,
}

#[derive(Clone, Debug)]
pub(crate) struct SunkShip {
    pub(crate) ship: Ship,
    pub(crate) span: Span,
}

/// A search for the ways to part the X squares into ships.
struct WreckSearch {
    gap: u8,
    unparted: SquareSet,
    afloat: Vec<Ship>,
    sunk: Vec<SunkShip>,
    found: Vec<Vec<SunkShip>>,
    steps: usize,
}

/// Every way to read a grid that `is_possible`, of which there is at least one. A line like
/// `sunk A1-E1` or `sunk A3-C3 Cruiser` beside the grid settles that ship.
pub(crate) fn grid_readings(
    grid: &WrittenGrid,
    rules: &Rules,
    is_possible: fn(&Chart) -> bool,
) -> Result<Vec<GridReading>> {
    let marks = grid.marks(rules.size())?;
    check_no_hidden_sinking(&marks, rules)?;
    let mut search = WreckSearch::new(marks.wrecks, rules);
    for (number, line) in &grid.wrecks {
        search.settle(line, rules).with_context(|| format!("line {number}"))?;
    }
    search.explore()?;

    let mut readings = Vec::new();
    let mut cause =
        anyhow!("the X squares do not make whole ships of this fleet; a hit on a ship afloat is H");
    for wrecks in search.found {
        match chart_with_water(&marks, &wrecks, rules) {
            Ok(chart) if is_possible(&chart) => readings.push(GridReading { wrecks, chart }),
            Ok(_) => cause = anyhow!("no fleet agrees with this grid"),
            Err(error) => cause = error,
        }
    }
    match readings.is_empty() {
        true if marks.water.is_empty() => Err(cause),
        true => bail!("{cause}; - marks water, and . an untried square"),
        false => Ok(readings),
    }
}

/// When sinkings only name the ship, boards show a sunk ship as plain hits.
fn check_no_hidden_sinking(marks: &GridMarks, rules: &Rules) -> Result<()> {
    if rules.sinking() != Sinking::Name || !marks.wrecks.is_empty() {
        return Ok(());
    }
    let mut places = rules.ships().iter().flat_map(|ship| rules.size().spans(ship.length()));
    match places.find(|&span| marks.hits.covers(span)) {
        Some(span) => bail!(
            "under --sinking name a grid does not say whether the hits at {} sank a ship; \
             give the reports",
            span.first()
        ),
        None => Ok(()),
    }
}

impl WreckSearch {
    fn new(wrecks: SquareSet, rules: &Rules) -> Self {
        let (afloat, sunk, found) = (rules.ships().to_vec(), Vec::new(), Vec::new());
        Self { gap: rules.gap(), unparted: wrecks, afloat, sunk, found, steps: 0 }
    }

    fn settle(&mut self, line: &str, rules: &Rules) -> Result<()> {
        const ADVICE: &str =
            "give a sunk ship of the fleet that lies on X squares, as in \"sunk A1-E1\"";
        // A grid has no sinking shot, so any square will do.
        let written = WrittenReport::parse(&format!("{} {line}", Square::A1), rules)?;
        let span = written.span.filter(|&span| self.fits(span)).context(ADVICE)?;
        let is_meant = |ship: &Ship| written.ships.is_empty() || written.ships.contains(ship);
        let is_right = |ship: &Ship| ship.length() == span.length() && is_meant(ship);
        self.sink(self.afloat.iter().position(is_right).context(ADVICE)?, span);
        Ok(())
    }

    /// The first square left, in reading order, must be the top or left end of a ship.
    fn explore(&mut self) -> Result<()> {
        self.steps += 1;
        ensure!(
            self.steps <= MAX_STEPS && self.found.len() <= MAX_READINGS,
            "the X squares can be read in too many ways; \
             add a line like \"sunk A1-E1\" for each ship"
        );
        let Some(first) = self.unparted.iter().next() else {
            if !self.found.iter().any(|found| lengths(found) == lengths(&self.sunk)) {
                self.found.push(self.sunk.clone());
            }
            return Ok(());
        };
        let mut tried = Vec::new();
        for index in 0..self.afloat.len() {
            for orientation in Orientation::BOTH {
                let span = Span::new(first, orientation, self.afloat[index].length());
                if let Some(span) = span.filter(|span| self.fits(*span) && !tried.contains(span)) {
                    tried.push(span);
                    self.sink(index, span);
                    self.explore()?;
                    self.raise_last(index);
                }
            }
        }
        Ok(())
    }

    fn fits(&self, span: Span) -> bool {
        self.unparted.covers(span)
            && self.sunk.iter().all(|sunk| sunk.span.distance(span) > self.gap)
    }

    fn sink(&mut self, index: usize, span: Span) {
        self.unparted = self.unparted - span.to_set();
        self.sunk.push(SunkShip { ship: self.afloat.remove(index), span });
    }

    fn raise_last(&mut self, index: usize) {
        if let Some(SunkShip { ship, span }) = self.sunk.pop() {
            self.unparted |= span.to_set();
            self.afloat.insert(index, ship);
        }
    }
}

fn lengths(sunk: &[SunkShip]) -> Vec<u8> {
    let mut lengths: Vec<u8> = sunk.iter().map(|sunk| sunk.span.length()).collect();
    lengths.sort_unstable();
    lengths
}

/// Water is taken for a miss, unless the no-touch rule already accounts for it.
fn chart_with_water(marks: &GridMarks, sunk: &[SunkShip], rules: &Rules) -> Result<Chart> {
    let mut misses = marks.water - chart(marks, sunk, rules)?.cleared();
    misses |= marks.misses;
    chart(&GridMarks { misses, ..*marks }, sunk, rules)
}

/// Misses come first, since no shot may follow the last sinking.
fn chart(marks: &GridMarks, sunk: &[SunkShip], rules: &Rules) -> Result<Chart> {
    let mut chart = Chart::new(rules);
    for square in marks.misses.iter() {
        chart.record(Report::new(square, Outcome::Miss))?;
    }
    for SunkShip { ship, span } in sunk {
        for square in span.squares().filter(|&square| square != span.last()) {
            match rules.hits() {
                Hits::Plain => chart.record(Report::new(square, Outcome::Hit))?,
                Hits::Named => chart.record(Report::hit_on(square, ship.clone()))?,
            }
        }
        let shown = (rules.sinking() == Sinking::Cells).then_some(*span);
        let outcome = Outcome::Sunk { ship: ship.clone(), span: shown };
        chart.record(Report::new(span.last(), outcome))?;
    }
    for square in marks.hits.iter() {
        chart.check_target(square)?;
        match &WrittenReport::new(square, OutcomeWord::Hit).meanings(&chart)[..] {
            [only] => chart.record(only.clone())?,
            _ => bail!(
                "under --hits named a grid does not say which ship was hit at {square}; \
                 give the reports"
            ),
        }
    }
    Ok(chart)
}
