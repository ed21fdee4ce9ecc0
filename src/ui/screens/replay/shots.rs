//! One shot of a finished game: the boards, its chance beside the advice's, and any lesson.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::worst;
use crate::app::replay::Replay;
use crate::coach::review::Verdict;
use crate::game::{Shot, Side};
use crate::session::wording;
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::BoardPlace;
use crate::ui::theme::Role;
use crate::ui::widgets::lesson;
use crate::ui::widgets::log::ShotLog;

const CHANCES_HEIGHT: u16 = 8;

pub(super) fn draw(replay: &Replay, shot: &Shot, canvas: &mut Canvas<'_>) {
    let record = &replay.record;
    let (number, all) = (replay.game.chart(shot.by.other()).reports().len(), record.score(shot.by));
    let place = format!("{}: shot {number} of {}", wording::who(record, shot.by), all.shots);
    canvas.title(&wording::matchup(record), &place);

    let layout = canvas.one_sea(record.rules());
    draw_sea(replay, shot.by.other(), layout.sea, canvas);

    let [chances, list] = Layout::vertical([Length(CHANCES_HEIGHT), Fill(1)]).areas(layout.side);
    if let Some(verdict) = replay.verdict() {
        draw_chances(verdict, chances, canvas);
    }
    worst::draw(replay, list, canvas);
    draw_footer(replay, shot, layout.text(), canvas);
}

/// A sea is shown as the shooter saw it whenever there is something to learn from that.
fn draw_sea(replay: &Replay, owner: Side, place: BoardPlace, canvas: &mut Canvas<'_>) {
    let title = wording::fleet_title(&replay.record, owner);
    let shot = replay.game.shots().last().filter(|shot| shot.by != owner);
    let shot = shot.map(|shot| shot.report.square);
    let verdict = replay.verdict();
    let chance = |square| verdict.map_or(0.0, |verdict| verdict.odds.chance(square));

    let board = match (shot.and(replay.before.as_ref()), replay.lesson()) {
        (Some(before), _) if replay.shows_odds => Board {
            crosshair: shot,
            advice: verdict.map(|verdict| verdict.advice),
            heat: Some(&chance),
            ..Board::new(title, before)
        },
        (Some(before), Some(lesson)) => lesson::board(title, before, lesson),
        _ => Board {
            ships: if replay.shows_fleet(owner) { replay.game.spans(owner) } else { &[] },
            last_shots: shot.into_iter().collect(),
            ..Board::new(title, replay.game.chart(owner))
        },
    };
    board.draw(place, canvas);
}

/// The shot's chance beside the advice's, what it cost, and what its answer was worth.
fn draw_chances(verdict: &Verdict, area: Rect, canvas: &mut Canvas<'_>) {
    let [heading, shot, shot_bar, best, best_bar, _, cost, luck] =
        Layout::vertical([Length(1); CHANCES_HEIGHT as usize]).areas(area);
    let (played, advice) = (verdict.square(), verdict.advice);
    let [own, advised] = lesson::chances(played, advice, &verdict.odds, canvas);
    let bar = |square, role| worst::gauge(verdict.odds.chance(square), role, canvas).label("");
    let bars = [(bar(played, Role::Accent), shot_bar), (bar(advice, Role::Good), best_bar)];

    canvas.render(canvas.strong("Chance of a hit", Role::Text), heading);
    canvas.render(own, shot);
    canvas.render(advised, best);
    bars.into_iter().for_each(|(bar, line)| canvas.render(bar, line));
    let role = if verdict.lesson().is_some() { Role::Bad } else { Role::Dim };
    canvas.write(format!("Wasted {:.1} shots", verdict.cost()), role, cost);
    let verb = if verdict.luck < 0.0 { "cost" } else { "saved" };
    canvas.write(format!("Luck {verb} {:.1} shots", verdict.luck.abs()), Role::Dim, luck);
}

fn draw_footer(replay: &Replay, shot: &Shot, footer: Rect, canvas: &mut Canvas<'_>) {
    let record = &replay.record;
    let said =
        ShotLog { theme: canvas.theme, record, shots: &[], reader: record.you() }.sentence(shot);
    let remark = match replay.lesson() {
        Some(lesson) => canvas.strong(lesson.sentence(canvas.letters), Role::Accent),
        None if replay.is_at_end() => wording::ending(record).unwrap_or_default().into(),
        None => "".into(),
    };
    canvas.wrap(vec![said.into(), remark.into()], footer);
}
