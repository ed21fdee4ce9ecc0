//! Mistakes made while looking for a new ship.

use super::decision::Decision;
use super::lesson::{Lesson, Mistake};
use super::prospect::Prospect;
use crate::game::{Ship, Sinking, Size, Square, SquareSet};

/// A shot with this share of the advice's chance is not cramped.
const ROOMY_SHARE: f64 = 0.6;
/// A shot with this share may leave the grid, unless the last ship's grid is well begun.
const LIKELY_SHARE: f64 = 0.8;
/// A grid is as good as the best one unless it has this many times the squares left to try, and
/// [`GRID_SLACK`] more.
const GRID_SHARE: f64 = 1.25;
const GRID_SLACK: f64 = 2.0;

pub(super) fn lesson(decision: Decision<'_>, prospect: &Prospect) -> Option<Lesson> {
    match decision.chart.afloat() {
        [_] => off_grid(decision, prospect).or_else(|| cramped(decision, prospect)),
        _ => cramped(decision, prospect).or_else(|| off_grid(decision, prospect)),
    }
}

fn cramped(decision: Decision<'_>, prospect: &Prospect) -> Option<Lesson> {
    let Decision { played, advice, .. } = decision;
    let [few, many] = [played, advice].map(|square| prospect.ways_through(square));
    if !decision.falls_short(ROOMY_SHARE, 0.0) {
        return None;
    }
    let sentence = match few {
        _ if few >= many => format!("The other ships leave little room at {played}. Try {advice}."),
        1 => format!("A ship fits through {played} in only 1 way, but through {advice} in {many}."),
        _ => format!(
            "Ships fit through {played} in only {few} ways, but through {advice} in {many}."
        ),
    };
    Some(decision.teach(Mistake::Cramped, sentence, prospect.room_through(advice)))
}

fn off_grid(decision: Decision<'_>, prospect: &Prospect) -> Option<Lesson> {
    let Decision { chart, odds, played, advice } = decision;
    let shortest = chart.afloat().iter().min_by_key(|ship| ship.length())?;
    let is_last = chart.afloat().len() == 1;
    let is_less_likely = decision.falls_short(LIKELY_SHARE, 0.0);
    let is_no_likelier = odds.chance(played) <= odds.chance(advice) && !odds.is_rough();
    let may_be_off = is_less_likely || (is_last && is_no_likelier);
    // With secret sinkings, nobody knows which ships are left.
    if !may_be_off || chart.rules().sinking() == Sinking::None {
        return None;
    }

    let berths = prospect.berths().filter(|span| span.length() == shortest.length());
    let room = berths.flat_map(|span| span.squares()).collect::<SquareSet>() - *chart.hits();
    let water = stretch_of(&room, played, chart.rules().size());
    let grids = grids(&water, shortest.length());
    let best = grids.iter().min_by_key(|grid| (grid.len(), !grid.contains(advice)))?;
    let taken = grids.iter().filter(|grid| grid.contains(played)).map(SquareSet::len).min()?;
    let is_advised = best.contains(advice) || !water.contains(advice);
    let is_much_longer = taken as f64 >= GRID_SHARE * best.len() as f64 + GRID_SLACK;
    let is_worse = is_much_longer || (is_less_likely && taken > best.len());
    (is_advised && is_worse)
        .then(|| decision.teach(Mistake::OffGrid, grid_sentence(shortest, is_last), *best))
}

fn grid_sentence(shortest: &Ship, is_last: bool) -> String {
    let spacing = match shortest.length() {
        2 => "every second square".into(),
        3 => "every third square".into(),
        length => format!("one square in {length}"),
    };
    match is_last {
        true => format!("Only the {shortest} is left, so {spacing} is enough."),
        false => format!("No ship is shorter than the {shortest}, so {spacing} is enough."),
    }
}

/// The squares that can be reached from this one without leaving the room. Each such stretch of
/// water can be searched on a grid of its own.
fn stretch_of(room: &SquareSet, start: Square, size: Size) -> SquareSet {
    let (mut stretch, mut edge) = (SquareSet::default(), vec![start]);
    while let Some(square) = edge.pop() {
        if room.contains(square) && !stretch.contains(square) {
            stretch.insert(square);
            edge.extend(size.neighbours(square));
        }
    }
    stretch
}

/// Every nth diagonal of the water, in each way and from each start. A ship of n squares cannot
/// lie between them.
fn grids(water: &SquareSet, length: u8) -> Vec<SquareSet> {
    let grid = |slope: i16, start: u8| {
        let diagonal =
            |square: &Square| i16::from(square.column()) + slope * i16::from(square.row());
        water
            .iter()
            .filter(|at| diagonal(at).rem_euclid(length.into()) == i16::from(start))
            .collect()
    };
    (0..length).flat_map(|start| [grid(1, start), grid(-1, start)]).collect()
}
