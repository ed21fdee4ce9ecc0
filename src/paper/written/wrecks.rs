//! Turns a grid into a chart. A grid does not divide its X squares into ships, so five in a row may
//! be one ship of 5, or one of 3 and one of 2.
//!
//! Only the lengths of the sunk ships matter to the rest of the game. So partitions with the same
//! lengths count as one, and of two ships of one length the first in the fleet is taken.

use anyhow::{Context, Result, bail, ensure};

use super::grid::Grid;
use super::{OutcomeWord, WrittenReport};
use crate::game::{
    Chart, Hits, Orientation, Outcome, Report, Rules, Ship, Sinking, Size, Span, Square, SquareSet,
};
use crate::paper::readings::is_possible;

const MAX_STEPS: usize = 100_000;
const MAX_PARTITIONS: usize = 16;

/// A way to divide the X squares into ships, which may be unfinished.
#[derive(Clone)]
struct Partition {
    unassigned: SquareSet,
    afloat: Vec<Ship>,
    sunk: Vec<(Ship, Span)>,
}

/// The grid's chart and its sunk ships, if a fleet agrees with exactly one way to read it.
pub(crate) fn chart(grid: &Grid, rules: &Rules) -> Result<(Chart, Vec<(Ship, Span)>)> {
    // When sinkings only name the ship, boards show a sunk ship as plain hits.
    let hides_sinkings = rules.sinking() == Sinking::Name && grid.wrecks.is_empty();
    let mut places = rules.ships().iter().flat_map(|ship| rules.size().spans(ship.length()));
    if let Some(span) = places.find(|&span| hides_sinkings && grid.hits.covers(span)) {
        bail!(
            "under --sinking name a grid does not say whether the hits at {} sank a ship; give the reports",
            span.first()
        );
    }
    let mut start =
        Partition { unassigned: grid.wrecks, afloat: rules.ships().to_vec(), sunk: Vec::new() };
    for (number, line) in &grid.sunk_lines {
        start = start.settled_by(line, rules).with_context(|| format!("line {number}"))?;
    }
    let mut readings = Vec::new();
    let mut cause =
        "the X squares do not make whole ships of this fleet; a hit on a ship afloat is H".into();
    for partition in start.completions(rules)? {
        match partition.chart(grid, rules) {
            Ok(chart) if is_possible(&chart) => readings.push((chart, partition.sunk)),
            Ok(_) => cause = "no fleet agrees with this grid".into(),
            Err(error) => cause = error.to_string(),
        }
    }
    match &readings[..] {
        [_] => Ok(readings.remove(0)),
        [] if grid.water.is_empty() => bail!(cause),
        [] => bail!("{cause}; - marks water, and . an untried square"),
        [(_, one), (_, other), ..] => {
            let [first, second] = [spans_only_in(one, other), spans_only_in(other, one)];
            bail!(
                "the wrecks can be read two ways, as {} or as {}; say which with a line like \"sunk {}\"",
                first.join(" and "),
                second.join(" and "),
                first.first().map_or("A1-E1", String::as_str),
            )
        }
    }
}

fn spans_only_in(these: &[(Ship, Span)], those: &[(Ship, Span)]) -> Vec<String> {
    let spans = these.iter().map(|(_, span)| span);
    spans
        .filter(|&span| those.iter().all(|(_, other)| other != span))
        .map(Span::to_string)
        .collect()
}

impl Partition {
    /// Sinks the ship that a line like `sunk A1-E1` or `sunk A3-C3 Cruiser` gives.
    fn settled_by(&self, line: &str, rules: &Rules) -> Result<Self> {
        // A grid has no sinking shot, so any square will do.
        let written = WrittenReport::parse(&format!("{} {line}", Square::A1), rules)?;
        let settled = written.span.and_then(|span| self.with_sunk(span, &written.ships, rules));
        settled
            .context("give a sunk ship of the fleet that lies on X squares, as in \"sunk A1-E1\"")
    }

    /// Sinks the first ship that can lie on the span, among those `named` if any are.
    fn with_sunk(&self, span: Span, named: &[Ship], rules: &Rules) -> Option<Self> {
        let fits = self.unassigned.covers(span)
            && self.sunk.iter().all(|(_, other)| other.distance(span) > rules.gap());
        let is_meant = |ship: &Ship| named.is_empty() || named.contains(ship);
        let index = self
            .afloat
            .iter()
            .position(|ship| fits && ship.length() == span.length() && is_meant(ship))?;
        let mut next = Self { unassigned: self.unassigned - span.to_set(), ..self.clone() };
        next.sunk.push((next.afloat.remove(index), span));
        Some(next)
    }

    /// Every way to divide the remaining X squares. The first of them must be the top or left end
    /// of a ship.
    fn completions(self, rules: &Rules) -> Result<Vec<Self>> {
        let (mut waiting, mut found) = (vec![self], Vec::<Self>::new());
        for _ in 0..MAX_STEPS {
            let Some(partition) = waiting.pop() else { return Ok(found) };
            if let Some(first) = partition.unassigned.iter().next() {
                let spans = (1..=Size::MAX)
                    .flat_map(|length| Orientation::BOTH.map(|way| Span::new(first, way, length)));
                let mut spans: Vec<Span> = spans.flatten().collect();
                spans.dedup();
                waiting.extend(
                    spans.into_iter().filter_map(|span| partition.with_sunk(span, &[], rules)),
                );
            } else if found.iter().all(|other| other.afloat != partition.afloat) {
                found.push(partition);
            }
            if found.len() > MAX_PARTITIONS {
                break;
            }
        }
        bail!(
            "the X squares can be read in too many ways; add a line like \"sunk A1-E1\" for each ship"
        )
    }

    /// Water is taken for a miss, unless the no-touch rule already accounts for it.
    fn chart(&self, grid: &Grid, rules: &Rules) -> Result<Chart> {
        let cleared = self.chart_with(grid.misses, grid.hits, rules)?.cleared();
        self.chart_with(grid.misses | (grid.water - cleared), grid.hits, rules)
    }

    /// Misses come first, since no shot may follow the last sinking.
    fn chart_with(&self, misses: SquareSet, hits: SquareSet, rules: &Rules) -> Result<Chart> {
        let mut chart = Chart::new(rules);
        misses.iter().try_for_each(|square| chart.record(Report::new(square, Outcome::Miss)))?;
        for (ship, span) in &self.sunk {
            let ship_hit = (rules.hits() == Hits::Named).then(|| ship.clone());
            for square in span.squares().filter(|&square| square != span.last()) {
                chart.record(Report {
                    square,
                    outcome: Outcome::Hit,
                    ship_hit: ship_hit.clone(),
                })?;
            }
            let shown = (rules.sinking() == Sinking::Cells).then_some(*span);
            chart.record(Report::new(
                span.last(),
                Outcome::Sunk { ship: ship.clone(), span: shown },
            ))?;
        }
        for square in hits.iter() {
            chart.check_target(square)?;
            let mut meanings = WrittenReport::new(square, OutcomeWord::Hit).meanings(&chart);
            ensure!(
                meanings.len() == 1,
                "under --hits named a grid does not say which ship was hit at {square}; give the reports"
            );
            chart.record(meanings.remove(0))?;
        }
        Ok(chart)
    }
}
