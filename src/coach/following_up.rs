//! Mistakes made while a hit was waiting to be followed up.

use super::decision::Decision;
use super::lesson::{Lesson, Mistake};
use super::prospect::Prospect;
use crate::game::{Orientation, Span, Square, SquareSet};

/// A shot with this share of the advice's chance is about as good.
const GOOD_SHARE: f64 = 0.65;
/// So is one within this of it, since the Admiral gives up as much to search on the way.
const GOOD_GAP: f64 = 0.15;

pub(super) fn lesson(decision: Decision<'_>, prospect: &Prospect) -> Option<Lesson> {
    if !decision.falls_short(GOOD_SHARE, GOOD_GAP) {
        return None;
    }
    let Decision { chart, played, advice, .. } = decision;
    let open: SquareSet = chart.open_hits().collect();
    let berths: Vec<Span> =
        prospect.berths().filter(|&span| span.contains(advice) && open.meets(span)).collect();
    let room: SquareSet = berths.iter().flat_map(|span| span.squares()).collect();
    let hit = (room & open).iter().min_by_key(|&hit| distance(hit, advice))?;
    let (line, other_end) = line_of_hits(&open, hit, advice)?;
    let way = match Span::between(hit, advice)?.orientation() {
        Orientation::Across => "across",
        Orientation::Down => "down",
    };

    let (mistake, sentence) = if !open.iter().any(|hit| is_aimed_at(played, hit)) {
        let sentence = format!("You had a hit on {hit}. Finish that ship first, at {advice}.");
        (Mistake::DroppedHit, sentence)
    } else if line.length() > 1 && other_end == Some(played) {
        let sentence = format!("The ship on {line} had more room at the other end, {advice}.");
        (Mistake::WrongEnd, sentence)
    } else if line.length() > 1 {
        let sentence = format!("Your hits on {line} run {way}, so keep to that line: {advice}.");
        (Mistake::MisreadHit, sentence)
    } else if runs_one_way(prospect, hit) && !is_in_line(played, hit, advice) {
        (Mistake::MisreadHit, format!("You had a hit on {hit} and the ship can only run {way}."))
    } else {
        let sentence =
            format!("You had a hit on {hit} and the ship most likely goes on to {advice}.");
        (Mistake::MisreadHit, sentence)
    };
    Some(decision.teach(mistake, sentence, room - *chart.hits()))
}

fn distance(one: Square, other: Square) -> u8 {
    Span::from(one).distance(other.into())
}

/// Whether a shot looks like a try at the ship that was hit: beside the hit, or two along from it.
fn is_aimed_at(shot: Square, hit: Square) -> bool {
    distance(shot, hit) == 1 || (distance(shot, hit) == 2 && Span::between(shot, hit).is_some())
}

fn is_in_line(shot: Square, one: Square, other: Square) -> bool {
    Span::between(shot, one).is_some() && Span::between(shot, other).is_some()
}

fn runs_one_way(prospect: &Prospect, hit: Square) -> bool {
    let can_run =
        |way| prospect.berths().any(|span| span.contains(hit) && span.orientation() == way);
    !Orientation::ALL.into_iter().all(can_run)
}

/// The unbroken line of hits that starts at `hit` and leads away from `from`, and the square past
/// its far end.
fn line_of_hits(hits: &SquareSet, hit: Square, from: Square) -> Option<(Span, Option<Square>)> {
    let columns = hit.column().cmp(&from.column()) as i8;
    let rows = hit.row().cmp(&from.row()) as i8;
    let mut end = hit;
    while let Some(next) = end.offset(columns, rows).filter(|&next| hits.contains(next)) {
        end = next;
    }
    Some((Span::between(hit, end)?, end.offset(columns, rows)))
}
