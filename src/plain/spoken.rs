//! The position in sentences, for a screen reader, which can make nothing of a grid of dots.

use crate::game::{Chart, Letters, Ship, Shot, Side, Sinking, Span, Square, SquareSet, text};
use crate::session::record::Record;
use crate::session::wording::{self, list};

/// What is afloat, which hits are open, and each side's last turn.
pub(super) fn status(record: &Record, side: Side) -> String {
    let game = &record.game;
    let mut lines = vec![format!("Turn {}.", game.round())];
    if record.is_hot_seat() {
        for side in [side, side.other()] {
            let told = enemy_status(game.chart(side.other())).join(" ");
            lines.push(format!("{}: {told}", wording::target_title(record, side)));
        }
    } else {
        lines.extend(enemy_status(game.chart(side.other())));
        lines.extend((!game.is_solo()).then(|| own_status(game.chart(side), game.spans(side))));
    }
    let is_same_turn = |one: &Shot, next: &Shot| one.by == next.by && !game.is_solo();
    let last_turns = Vec::from_iter(game.shots().chunk_by(is_same_turn).rev().take(2));
    let shots = last_turns.into_iter().rev().flatten();
    lines.extend(shots.map(|shot| wording::shot(record, listener(record), shot)));
    lines.join("\n")
}

/// The side that is called "you". A hot seat has none, since both players are listening.
pub(super) fn listener(record: &Record) -> Option<Side> {
    (!record.is_hot_seat()).then(|| record.side())
}

/// Where each ship lies, and how it has fared.
pub(super) fn fleet(chart: &Chart, spans: &[Span]) -> String {
    let describe = |(ship, span): (&Ship, &Span)| {
        let fate = match span.to_set() & *chart.hits() {
            hits if hits.is_empty() => String::new(),
            hits if hits.covers(*span) => ", sunk".into(),
            hits => format!(", hit at {}", list(hits.iter())),
        };
        format!("{ship} at {}{fate}.", span.in_words())
    };
    chart.rules().ships().iter().zip(spans).map(describe).collect::<Vec<_>>().join("\n")
}

/// Where the ships lay that a side had left at the end, if it had any.
pub(super) fn survivors(record: &Record, side: Side) -> Option<String> {
    let ships = record.rules().ships().iter().zip(record.game.spans(side));
    let afloat = ships.filter(|(_, span)| !record.game.chart(side).hits().covers(**span));
    let afloat = list(afloat.map(|(ship, span)| format!("{ship} at {}", span.in_words())));
    (!afloat.is_empty()).then(|| format!("{} still had: {afloat}.", wording::who(record, side)))
}

/// Which enemy ships are afloat, and which hits are open, that is, not yet part of a sunk ship.
pub(super) fn enemy_status(chart: &Chart) -> [String; 2] {
    let with_length = |ship: &Ship| format!("{ship} of {}", ship.length());
    let afloat = match (chart.afloat(), chart.rules().sinking()) {
        ([], _) => "No enemy ship is afloat.".into(),
        (ships, Sinking::None) => {
            let left = wording::count(chart.rules().ship_squares() - chart.hits().len(), "hit");
            format!(
                "Sinkings are not announced. {left} to go on: {}.",
                list(ships.iter().map(with_length))
            )
        }
        (ships, _) => format!("Enemy ships afloat: {}.", list(ships.iter().map(with_length))),
    };
    let with_name = |hit| match chart.ship_hit_at(hit) {
        Some(ship) => format!("{hit} on the {ship}"),
        None => hit.to_string(),
    };
    let open = match list(chart.open_hits().map(with_name)).as_str() {
        "" => "There are no open hits.".into(),
        hits => format!("Open hits: {hits}."),
    };
    [afloat, open]
}

/// Every stretch of squares that is still worth a shot, a row to a line: `A1-C1 and J1.`
pub(super) fn open_water(chart: &Chart, letters: Letters) -> String {
    let open: SquareSet = chart.targets().collect();
    let picture = letters.size(chart.rules().size());
    let squares = Vec::from_iter(picture.squares().map(|at| letters.square(at)));
    let rows = squares.chunks(picture.width().into()).filter_map(|row| {
        let stretches = row.split(|&at| !open.contains(at));
        let spans = stretches.filter_map(|run| Span::between(*run.first()?, *run.last()?));
        Some(list(spans.map(Span::in_words))).filter(|words| !words.is_empty())
    });
    format!("Open water:\n{}.", rows.collect::<Vec<_>>().join(".\n"))
}

fn own_status(chart: &Chart, spans: &[Span]) -> String {
    let afloat =
        chart.rules().ships().iter().zip(spans).filter(|(_, span)| !chart.hits().covers(**span));
    let with_damage = |(ship, span): (&Ship, &Span)| match (span.to_set() & *chart.hits()).len() {
        0 => ship.to_string(),
        hits => format!("{ship} with {}", wording::count(hits, "hit")),
    };
    match list(afloat.map(with_damage)).as_str() {
        "" => "You have no ship afloat.".into(),
        ships => format!("Your ships afloat: {ships}."),
    }
}

/// One sentence on what is in the row or column with this label, such as `5` or `e`. The label
/// alone decides which of the two is meant. Only the ships in `spans` are mentioned.
pub(super) fn row_or_column(
    label: &str,
    heading: &str,
    chart: &Chart,
    spans: &[Span],
    letters: Letters,
) -> Result<String, String> {
    let (label, picture) = (text::fold(label).to_uppercase(), letters.size(chart.rules().size()));
    let is_in_line =
        |&at: &Square| [letters.row_label(at), letters.column_label(at)].contains(&label);
    let squares = Vec::from_iter(picture.squares().filter(is_in_line));
    let Some(&first) = squares.first() else {
        let [rows, columns] = [Letters::row_label, Letters::column_label].map(|label| {
            format!("{} to {}", label(letters, Square::A1), label(letters, picture.last()))
        });
        return Err(format!("give a row from {rows}, or a column from {columns}"));
    };
    // The squares are grouped by what is on them, in the order that each kind first appears.
    let (mut groups, mut has_blanks) = (Vec::<(String, Vec<Square>)>::new(), false);
    for square in squares.into_iter().map(|at| letters.square(at)) {
        match kind_of(square, chart, spans) {
            None => has_blanks = true,
            Some(kind) => match groups.iter_mut().find(|(known, _)| *known == kind) {
                Some((_, squares)) => squares.push(square),
                None => groups.push((kind, vec![square])),
            },
        }
    }
    let mut parts =
        Vec::from_iter(groups.iter().map(|(kind, at)| format!("{kind} at {}", list(at))));
    let how_many = if groups.is_empty() { "all" } else { "the rest" };
    let blank = if spans.is_empty() { "untried" } else { "water" };
    parts.extend(has_blanks.then(|| format!("{how_many} {blank}")));
    let noun = if letters.row_label(first) == label { "row" } else { "column" };
    Ok(format!("{heading}, {noun} {label}: {}.", parts.join("; ")))
}

/// What is on a square, unless it is untried or, in the player's own sea, plain water.
fn kind_of(square: Square, chart: &Chart, spans: &[Span]) -> Option<String> {
    let own = chart.rules().ships().iter().zip(spans).find(|(_, span)| span.contains(square));
    Some(match (own, chart.ship_hit_at(square)) {
        (Some((ship, &span)), _) if chart.hits().covers(span) => format!("{ship} sunk"),
        (Some((ship, _)), _) if chart.hits().contains(square) => format!("{ship} hit"),
        (Some((ship, _)), _) => ship.to_string(),
        _ if chart.misses().contains(square) => "miss".into(),
        _ if chart.cleared().contains(square) => "must be water".into(),
        _ if !chart.hits().contains(square) => return None,
        _ if chart.open_hits().all(|open| open != square) => "sunk".into(),
        (None, Some(ship)) => format!("hit on the {ship}"),
        (None, None) => "hit".into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::testing::chart;

    #[test]
    fn the_open_water_is_said_in_stretches() {
        let shots = ["B1 miss", "A2 miss", "B2 miss", "C2 miss", "D2 miss", "D4 hit"];
        let said = open_water(&chart(&Rules::mini(), &shots), Letters::default());
        assert_eq!(said, "Open water:\nA1 and C1-D1.\nA3-D3.\nA4-C4.");
    }
}
