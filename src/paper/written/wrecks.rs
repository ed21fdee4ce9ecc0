//! Turns a grid into a chart. A grid does not divide its X squares into ships, so five in a row may
//! be one ship of 5, or one of 3 and one of 2.
//!
//! Each way to divide them is a *partition*. Only the lengths of the sunk ships matter to the rest
//! of the game, so partitions with the same lengths count as one. If the fleet has two ships of one
//! length, the first is taken as sunk.

use anyhow::{Context, Result, bail};

use super::WrittenReport;
use super::grid::Grid;
use crate::game::{
    Chart, Hits, Outcome, OutcomeKind, Report, Rules, Ship, Sinking, Span, SquareSet,
};
use crate::paper::readings::is_possible;

/// The search for partitions gives up after this many steps.
const MAX_STEPS: usize = 100_000;
/// Each partition costs a search for a fleet, so a grid with more than this many is refused.
const MAX_PARTITIONS: usize = 16;

/// A way to divide the X squares into ships, which may be unfinished.
#[derive(Clone)]
struct Partition {
    /// The X squares that are not yet part of any ship.
    unassigned: SquareSet,
    afloat: Vec<Ship>,
    sunk: Vec<(Ship, Span)>,
}

/// The grid's chart and its sunk ships, if a fleet agrees with exactly one way to read it.
pub(crate) fn chart(grid: &Grid, rules: &Rules) -> Result<(Chart, Vec<(Ship, Span)>)> {
    // When sinkings only name the ship, boards show a sunk ship as plain hits.
    let hides_sinkings = rules.sinking() == Sinking::Name && grid.wrecks.is_empty();
    let mut hit_spans = rules.ships().iter().flat_map(|ship| grid.hits.spans(ship.length()));
    if hides_sinkings && let Some(at) = hit_spans.next().map(Span::first) {
        bail!(not_told("--sinking name", &format!("whether the hits at {at} sank a ship")));
    }
    let afloat = rules.ships().to_vec();
    let mut start = Partition { unassigned: grid.wrecks, afloat, sunk: Vec::new() };
    for (number, line) in &grid.sunk_lines {
        start = start.settled_by(line, rules).with_context(|| format!("line {number}"))?;
    }
    // `cause` is reported if no partition gives a chart that a fleet agrees with.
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
            let example = first.first().map_or("A1-E1", String::as_str);
            let [first, second] = [&first, &second].map(|spans| spans.join(" and "));
            let advice = format!("say which with a line like \"sunk {example}\"");
            bail!("the wrecks can be read two ways, as {first} or as {second}; {advice}")
        }
    }
}

/// The message that refuses a grid because it cannot show a `fact` that is needed under the rule
/// that `flag` sets.
fn not_told(flag: &str, fact: &str) -> String {
    format!("under {flag} a grid does not say {fact}; give the reports")
}

/// The spans of `these` sunk ships that none of `those` lies on.
fn spans_only_in(these: &[(Ship, Span)], those: &[(Ship, Span)]) -> Vec<String> {
    let is_shared = |span: &Span| those.iter().any(|(_, other)| other == span);
    these.iter().filter(|(_, span)| !is_shared(span)).map(|(_, span)| span.to_string()).collect()
}

impl Partition {
    /// Sinks the ship that a line like `sunk A1-E1` or `sunk A3-C3 Cruiser` gives.
    fn settled_by(&self, line: &str, rules: &Rules) -> Result<Self> {
        // A report starts with the sinking shot. A grid does not have one, so any square will do.
        let WrittenReport { span, ships, .. } = WrittenReport::parse(&format!("A1 {line}"), rules)?;
        span.and_then(|span| self.with_sunk(span, &ships, rules))
            .context("give a sunk ship of the fleet that lies on X squares, as in \"sunk A1-E1\"")
    }

    /// Sinks the first ship that can lie on the span, among those `named` if any are.
    fn with_sunk(&self, span: Span, named: &[Ship], rules: &Rules) -> Option<Self> {
        let is_clear = self.sunk.iter().all(|(_, other)| other.distance(span) > rules.gap());
        let is_meant = |ship: &Ship| named.is_empty() || named.contains(ship);
        let fits = |ship: &Ship| ship.length() == span.length() && is_meant(ship);
        let index = self.afloat.iter().position(fits);
        let index = index.filter(|_| is_clear && self.unassigned.covers(span))?;
        let mut next = Self { unassigned: self.unassigned - span.to_set(), ..self.clone() };
        next.sunk.push((next.afloat.remove(index), span));
        Some(next)
    }

    /// Every way to finish this partition. The first unassigned square must be the top or left end
    /// of a ship, so each step tries every span that starts there.
    fn completions(self, rules: &Rules) -> Result<Vec<Self>> {
        let (mut waiting, mut found) = (vec![self], Vec::<Self>::new());
        for _ in 0..MAX_STEPS {
            let Some(partition) = waiting.pop() else { return Ok(found) };
            if let Some(first) = partition.unassigned.iter().next() {
                let ends = partition.unassigned.iter();
                let mut spans: Vec<_> = ends.filter_map(|end| Span::between(first, end)).collect();
                // The last to be pushed is the first to be tried, so long ships are preferred.
                spans.sort_by_key(|span| span.length());
                waiting.extend(spans.iter().filter_map(|&it| partition.with_sunk(it, &[], rules)));
            } else if found.iter().all(|other| other.afloat != partition.afloat) {
                found.push(partition);
            }
            if found.len() > MAX_PARTITIONS {
                break;
            }
        }
        let advice = "add a line like \"sunk A1-E1\" for each ship";
        bail!("the X squares can be read in too many ways; {advice}")
    }

    /// The chart of the grid, with its X squares divided this way. A square marked as water is
    /// taken for a miss, unless it has to be water because ships may not touch.
    fn chart(&self, grid: &Grid, rules: &Rules) -> Result<Chart> {
        let cleared = self.chart_with(grid.misses, grid.hits, rules)?.cleared();
        self.chart_with(grid.misses | (grid.water - cleared), grid.hits, rules)
    }

    /// The chart with these misses, this partition's sinkings and these hits on ships afloat. The
    /// misses are recorded first, since no shot may follow the last sinking.
    fn chart_with(&self, misses: SquareSet, hits: SquareSet, rules: &Rules) -> Result<Chart> {
        let mut chart = Chart::new(rules);
        misses.iter().try_for_each(|square| chart.record(Report::new(square, Outcome::Miss)))?;
        for (ship, span) in &self.sunk {
            let shown = (rules.sinking() == Sinking::Cells).then_some(*span);
            let sunk = Outcome::Sunk { ship: ship.clone(), span: shown };
            for square in span.squares() {
                chart.record(match rules.hits() {
                    _ if square == span.last() => Report::new(square, sunk.clone()),
                    Hits::Named => Report::hit_on(square, ship.clone()),
                    Hits::Plain => Report::new(square, Outcome::Hit),
                })?;
            }
        }
        for square in hits.iter() {
            chart.check_target(square)?;
            let [hit] = &WrittenReport::new(square, OutcomeKind::Hit).meanings(&chart)[..] else {
                bail!(not_told("--hits named", &format!("which ship was hit at {square}")))
            };
            chart.record(hit.clone())?;
        }
        Ok(chart)
    }
}
