//! One shot of a finished game: the boards, its chance beside the advice's, and any lesson.

use ratatui::layout::Constraint::{Fill, Length, Min};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;

use super::worst;
use crate::app::replay::Replay;
use crate::coach::review::{Summary, Verdict};
use crate::game::{Shot, Side};
use crate::session::wording;
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{BoardPlace, Table};
use crate::ui::text;
use crate::ui::theme::Role;
use crate::ui::widgets::lesson;
use crate::ui::widgets::log::ShotLog;
use crate::ui::widgets::trend::{Point, TrendChart};

const CHANCES_HEIGHT: u16 = 8;
const WORDS_HEIGHT: u16 = 3;
/// Its title and two rows of bars.
const LEAST_TIMELINE_HEIGHT: u16 = 3;
/// A short footer this wide has the timeline beside the words.
const SIDE_BY_SIDE_WIDTH: u16 = 88;
const SCALE_WIDTH: u16 = 5;

pub(super) fn draw(replay: &Replay, shot: &Shot, canvas: &mut Canvas<'_>) {
    let record = &replay.record;
    let (number, all) = (replay.game.chart(shot.by.other()).reports().len(), record.score(shot.by));
    let place = format!("{}: shot {number} of {}", wording::who(record, shot.by), all.shots);
    canvas.title(&wording::matchup(record), &place);

    let table = Table::fit_with_chart(canvas.window(), canvas.letters.size(record.rules().size()));
    let [near, far] = record.seas();
    match table.left {
        Some(left) if record.game.is_solo() => draw_verdict(replay, left.area, canvas),
        Some(left) => draw_sea(replay, near, left, canvas),
        None => {}
    }
    // With room for one board, it is the one that the shot fell on.
    draw_sea(replay, if table.left.is_some() { far } else { shot.by.other() }, table.right, canvas);

    let [chances, list] =
        Layout::vertical([Length(CHANCES_HEIGHT), Fill(1)]).spacing(1).areas(table.panel);
    if let Some(verdict) = replay.verdict() {
        draw_chances(verdict, chances, canvas);
    }
    worst::draw(replay, list, canvas);
    draw_footer(replay, shot, table.footer, canvas);
}

/// In place of a board, for a player who had no fleet.
fn draw_verdict(replay: &Replay, area: Rect, canvas: &mut Canvas<'_>) {
    let summary = Summary::of(&replay.record, &replay.review, replay.player());
    let verdict = summary.map(Summary::verdict).unwrap_or_default();
    canvas.wrap(canvas.span(verdict, Role::Dim), area.inner(Margin::new(2, 1)));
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
    let said = ShotLog { theme: canvas.theme, record, reader: record.you() }.sentence(shot);
    let remark = match replay.lesson() {
        Some(lesson) => canvas.strong(lesson.sentence(canvas.letters), Role::Accent),
        None if replay.is_at_end() => wording::ending(record).unwrap_or_default().into(),
        None => "".into(),
    };
    let lines = vec![said.into(), remark.into()];
    let words_height = text::total_height(&lines, footer.width).max(WORDS_HEIGHT);
    let [words, timeline] = if footer.height >= words_height + LEAST_TIMELINE_HEIGHT {
        Layout::vertical([Length(words_height), Min(0)]).areas(footer)
    } else if footer.width >= SIDE_BY_SIDE_WIDTH {
        Layout::horizontal([Fill(1); 2]).spacing(2).areas(footer)
    } else {
        return canvas.wrap(lines, footer);
    };
    canvas.wrap(lines, words);
    draw_timeline(replay, shot.by, timeline, canvas);
}

/// The chance that each of a side's shots had, with its mistakes and the shot in view picked out.
fn draw_timeline(replay: &Replay, side: Side, area: Rect, canvas: &mut Canvas<'_>) {
    let [heading, rest] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    let [scale, chart] = Layout::horizontal([Length(SCALE_WIDTH), Fill(1)]).areas(rest);
    let mistakes = replay.review.lessons(side).count();
    let role = if mistakes > 0 { Role::Bad } else { Role::Dim };
    let title = vec![
        canvas.strong("Each shot's chance", Role::Text),
        canvas.span(format!("  {}, ", wording::who(&replay.record, side)), Role::Dim),
        canvas.span(wording::count(mistakes, "mistake"), role),
    ];
    canvas.render(Line::from(title), heading);
    let [top, bottom] = Layout::vertical([Fill(1), Length(1)]).areas(scale);
    canvas.write("100%", Role::Dim, top);
    canvas.write("  0%", Role::Dim, bottom);
    let point = |verdict: &Verdict| {
        let role = match verdict.lesson() {
            _ if verdict.index + 1 == replay.at() => Role::Accent,
            Some(_) => Role::Bad,
            None => Role::Frame,
        };
        Point { height: verdict.chance(), role }
    };
    let points = replay.review.verdicts(side).map(point).collect();
    canvas.render(TrendChart { theme: canvas.theme, points }, chart);
}
