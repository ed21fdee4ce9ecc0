//! The log: the latest shots in words, with the newest last.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::game::OutcomeKind::{Hit, Miss, Sunk};
use crate::game::Shot;
use crate::session::record::Record;
use crate::session::wording;
use crate::ui::surface::Surface;
use crate::ui::text;
use crate::ui::theme::Role;

/// Draws as many of the latest turns as fit. A turn's shots get a sentence each if that leaves a
/// row for the turn before, and otherwise the turn is summed up in one line.
pub(crate) fn draw(record: &Record, shots: &[Shot], area: Rect, surface: &mut Surface<'_>) {
    let turns = shots.chunk_by(|one, next| one.by == next.by && !record.game.is_solo());
    let (mut lines, mut room) = (Vec::new(), area.height);
    for turn in turns.rev() {
        if room == 0 {
            break;
        }
        let row_for_earlier_turn = u16::from(lines.is_empty() && turn.len() < shots.len());
        let mut told = Vec::from_iter(turn.iter().map(|it| sentence(record, it, surface).into()));
        if text::total_height(&told, area.width) + row_for_earlier_turn > room {
            told = vec![summary(record, turn, area.width, surface)];
        }
        room = room.saturating_sub(text::total_height(&told, area.width));
        lines.splice(..0, told);
    }
    lines.into_iter().fold(area, |rest, line| surface.paragraph(line, rest));
}

/// A shot in words, coloured by how good it was for the player.
pub(crate) fn sentence(record: &Record, shot: &Shot, surface: &Surface<'_>) -> Span<'static> {
    let role = if record.you() == Some(shot.by.other()) { Role::Bad } else { Role::Good };
    let words = wording::shot(record, record.you(), shot);
    match shot.report.outcome.kind() {
        Miss => surface.span(words, Role::Dim),
        Hit => surface.span(words, role),
        Sunk => surface.strong(words, role),
    }
}

/// A whole turn on one line, in the colour of its best shot.
fn summary(record: &Record, turn: &[Shot], width: u16, surface: &Surface<'_>) -> Line<'static> {
    let best = turn.iter().max_by_key(|shot| shot.report.outcome.kind()).unwrap_or(&turn[0]);
    let mut short = text::abridged(sentence(record, best, surface), width);
    if turn.len() > 1 {
        let count = |(kind, result)| {
            let shots = turn.iter().filter(|shot| shot.report.outcome.kind() == kind).count();
            (shots > 0).then(|| format!("{shots} {result}"))
        };
        let counts = [(Sunk, "sunk"), (Hit, "hit"), (Miss, "missed")].into_iter().filter_map(count);
        let (who, counts) = (wording::who(record, best.by), Vec::from_iter(counts).join(", "));
        return Line::styled(format!("{who}: {counts}."), short.style);
    }
    // Abridging a sinking can drop the very words that say so.
    if best.report.outcome.is_sunk() {
        short.content = short.content.replace(": hit.", ": hit, sunk!").into();
    }
    short.into()
}
