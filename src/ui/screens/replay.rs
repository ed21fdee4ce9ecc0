//! A finished game, shot by shot, with its review.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::LineGauge;

use super::{battle, table};
use crate::app::keys::Action;
use crate::app::replay::{Replay, Retry};
use crate::game::{Side, Square, SquareSet};
use crate::play::review::Verdict;
use crate::play::wording;
use crate::ui::Target;
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{BoardPlace, below, row, split};
use crate::ui::theme::Role;
use crate::ui::widgets::log::Log;
use crate::ui::widgets::trend::{Point, Trend};

const CHART_LABEL_WIDTH: u16 = 21;
/// Luck is charted from this many hits below even to as many above, unless it went further.
const LUCK_RANGE: f64 = 3.0;

pub(in crate::ui) fn draw(replay: &Replay, canvas: &mut Canvas<'_>) {
    let record = &replay.record;
    canvas.erase(Role::Page, canvas.window());
    let Some(table) = table(record.rules(), canvas) else { return };
    canvas.title(
        &wording::matchup(record),
        &format!("Shot {} of {}", replay.at(), record.game.shots().len()),
    );
    let sides = record.sides();
    for (side, place) in sides.into_iter().zip([table.left, table.right]) {
        draw_sea(replay, side, place, canvas);
    }
    draw_panel(replay, sides, table.panel, canvas);
    for (line, area) in commentary(replay, canvas).into_iter().zip(table.footer.rows()) {
        canvas.render(line, area);
    }
    let charts = below(table.footer, if table.footer.height > 7 { 3 } else { 2 });
    for (side, top) in sides.into_iter().zip([0, 2]) {
        draw_charts(replay, side, below(charts, top), canvas);
    }
}

/// Both fleets are shown, except on a sea that is being seen as the shooter saw it.
fn draw_sea(replay: &Replay, owner: Side, place: BoardPlace, canvas: &mut Canvas<'_>) {
    let title = wording::fleet_title(&replay.record, owner);
    let shot =
        replay.game.shots().last().filter(|shot| shot.by != owner).map(|shot| shot.report.square);
    let odds = replay.verdict().map(|verdict| &verdict.odds);
    let chance = |square| odds.map_or(0.0, |odds| odds.chance(square));
    let last_shots: SquareSet = shot.into_iter().collect();
    let board = match (shot.and(replay.before.as_ref()), &replay.retry) {
        (Some(before), Some(Retry { crosshair, answer })) => Board {
            crosshair: Some(crosshair.square),
            heat: answer.map(|_| &chance as _),
            is_active: true,
            ..Board::new(title, before)
        },
        (Some(before), None) if replay.shows_odds => {
            Board { crosshair: shot, heat: Some(&chance), ..Board::new(title, before) }
        }
        _ => {
            let ships = replay.game.spans(owner);
            Board { ships, last_shots, ..Board::new(title, replay.game.chart(owner)) }
        }
    };
    let is_active = board.is_active;
    let grid = board.draw(place, canvas);
    if is_active {
        canvas.hotspots.grid = Some(grid);
    }
}

fn draw_panel(replay: &Replay, sides: [Side; 2], area: Rect, canvas: &mut Canvas<'_>) {
    let review = &replay.review;
    if let Some(progress) = review.progress() {
        canvas.render(canvas.strong("Reviewing...", Role::Text), row(area, 0));
        let gauge = LineGauge::default().ratio(progress).filled_symbol("━");
        let gauge = gauge
            .filled_style(canvas.theme.fg(Role::Accent))
            .unfilled_style(canvas.theme.fg(Role::Frame));
        return canvas.render(gauge, row(area, 1));
    }
    for (side, top) in sides.into_iter().zip([0, 4]) {
        let accuracy = review
            .accuracy(side)
            .map_or("-".into(), |share| format!("{} of best", wording::percent(share)));
        let luck = format!("{} hits", wording::luck(review.luck(side)));
        canvas
            .render(canvas.strong(wording::who(&replay.record, side), Role::Text), row(area, top));
        for (line, (name, value)) in (top + 1..).zip([("Accuracy", accuracy), ("Luck", luck)]) {
            let spans = vec![canvas.span(format!("{name:<9}"), Role::Dim), value.into()];
            canvas.render(Line::from(spans), row(area, line));
        }
    }
    let costliest = replay.costliest();
    let heading = if costliest.is_empty() { "No costly shots" } else { "Costliest shots" };
    canvas.render(canvas.strong(heading, Role::Text), row(area, 8));
    for (rank, verdict) in costliest.into_iter().enumerate() {
        let line = row(area, 9 + rank as u16);
        let [chance, best] = [verdict.chance(), verdict.best_chance()].map(wording::percent);
        let shot = format!("{:<4}{chance}, best {best}", verdict.square());
        canvas.render(
            Line::from(vec![canvas.strong(format!("{} ", rank + 1), Role::Accent), shot.into()]),
            line,
        );
        canvas.hotspots.add(line, Target::Button(Action::Retry(rank)));
    }
}

fn commentary(replay: &Replay, canvas: &Canvas<'_>) -> [Line<'static>; 2] {
    let record = &replay.record;
    let Some(shot) = replay.game.shots().last() else {
        let result = canvas.strong(wording::ending(record).unwrap_or_default(), Role::Text);
        return [
            result.into(),
            canvas.span("Step through the shots with the arrows.", Role::Dim).into(),
        ];
    };
    let sentence = Log { theme: canvas.theme, record, reader: record.you() }.sentence(shot).into();
    let Some(verdict) = replay.verdict() else { return [sentence, Line::default()] };
    let played = wording::chance(&verdict.odds, verdict.square());
    match &replay.retry {
        None => [sentence, judgement(verdict, verdict.square(), canvas)],
        Some(Retry { crosshair, answer: None }) => [
            canvas
                .strong(
                    format!(
                        "{} fired at {played}. Find a better shot.",
                        wording::who(record, shot.by)
                    ),
                    Role::Accent,
                )
                .into(),
            match &crosshair.complaint {
                Some(complaint) => canvas.strong(wording::sentence(complaint), Role::Bad).into(),
                None => format!("Target {}", battle::target(crosshair, None)).into(),
            },
        ],
        Some(Retry { answer: Some(answer), .. }) => {
            [format!("In the game it was {played}.").into(), judgement(verdict, *answer, canvas)]
        }
    }
}

fn judgement(verdict: &Verdict, square: Square, canvas: &Canvas<'_>) -> Line<'static> {
    let chance = Span::raw(format!("Chance: {}   ", wording::chance(&verdict.odds, square)));
    let best = match verdict.is_best(square) {
        true => canvas.strong("The best on offer.", Role::Good),
        false => canvas.span(wording::best_shot(&verdict.odds), Role::Accent),
    };
    vec![chance, best].into()
}

/// A side's accuracy shot by shot, and under it the luck so far.
fn draw_charts(replay: &Replay, side: Side, area: Rect, canvas: &mut Canvas<'_>) {
    let review = &replay.review;
    let role = |verdict: &Verdict, usual| {
        if verdict.index + 1 == replay.at() { Role::Accent } else { usual }
    };
    let range = review.running_luck(side).map(f64::abs).fold(LUCK_RANGE, f64::max);
    let accuracy = review
        .verdicts(side)
        .map(|verdict| Point { height: verdict.accuracy(), role: role(verdict, Role::Frame) });
    let luck = review.verdicts(side).zip(review.running_luck(side)).map(|(verdict, luck)| Point {
        height: 0.5 + luck / range / 2.0,
        role: role(verdict, if luck < 0.0 { Role::Bad } else { Role::Good }),
    });
    let name = wording::who(&replay.record, side);
    let so_far = review.verdicts(side).filter(|verdict| verdict.index < replay.at());
    let so_far = format!("luck {}", wording::luck(so_far.map(Verdict::luck).sum()));
    let charts = [
        (format!("{name:<10.10}"), "accuracy", accuracy.collect()),
        (" ".repeat(10), &so_far, luck.collect()),
    ];
    for ((name, measure, points), line) in charts.into_iter().zip(area.rows()) {
        let [label, chart] = split(line, CHART_LABEL_WIDTH);
        canvas.render(
            Line::from(vec![name.into(), canvas.span(format!(" {measure}"), Role::Dim)]),
            label,
        );
        canvas.render(Trend { theme: canvas.theme, points }, chart);
    }
}
