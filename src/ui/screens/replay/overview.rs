//! The review's first pages: for each player one in words, with the worst shot, and one in numbers.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;

use super::worst;
use crate::app::replay::Replay;
use crate::coach;
use crate::coach::review::Summary;
use crate::session::wording;
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry;
use crate::ui::theme::Role;
use crate::ui::widgets::aim_scale::AimScale;
use crate::ui::widgets::lesson;

const NUMBERS_PAGE: [u16; 2] = [76, 19];

pub(super) fn draw(replay: &Replay, canvas: &mut Canvas<'_>) {
    let Replay { record, review, .. } = replay;
    let players = record.players().len();
    let page = canvas.title_of_page(&wording::matchup(record), replay.page, 2 * players);
    match Summary::of(record, review, replay.player()) {
        Some(summary) if page >= players => draw_numbers(replay, summary, canvas),
        summary => draw_words(replay, summary, canvas),
    }
}

/// Without a worst shot, the board is the sea as the game left it.
fn draw_words(replay: &Replay, summary: Option<Summary<'_>>, canvas: &mut Canvas<'_>) {
    let (record, enemy) = (&replay.record, replay.player().other());
    let page = canvas.one_sea(record.rules());
    if let Some(summary) = summary {
        let verdict = canvas.strong(summary.verdict(), Role::Accent).into();
        canvas.wrap(vec![verdict, Line::from(summary.tip().unwrap_or_default())], page.text());
    }

    let worst = replay.worst().first().copied();
    let chart = worst.and_then(|(verdict, _)| replay.review.chart_before(verdict));
    let Some(((verdict, lesson), chart)) = worst.zip(chart.as_ref()) else {
        let sea = Board::new(wording::fleet_title(record, enemy), record.game.chart(enemy));
        sea.draw(page.sea, canvas);
        worst::draw(replay, page.side, canvas);
        let well_played = summary.map(|_| "No single shot was bad enough for a lesson.");
        return canvas.wrap(canvas.span(well_played.unwrap_or_default(), Role::Good), page.side);
    };
    lesson::board(format!("Shot {}", verdict.number), chart, lesson).draw(page.sea, canvas);
    let why = vec![
        canvas.strong(format!("Worst: {}", lesson.mistake.title()), Role::Bad).into(),
        lesson.sentence(canvas.letters).into(),
    ];
    let chances = lesson::chances(lesson.played, lesson.advice, &verdict.odds, canvas);
    let rest = lesson::stack(vec![why, chances.into()], page.side, canvas);
    let rest = if rest.height < worst::HEIGHT { geometry::below(page.text(), 4) } else { rest };
    if rest.height >= worst::HEIGHT {
        worst::draw(replay, rest, canvas);
    }
}

fn draw_numbers(replay: &Replay, summary: Summary<'_>, canvas: &mut Canvas<'_>) {
    let (Replay { record, review, .. }, side) = (replay, replay.player());
    let room = canvas.body().inner(Margin::new(1, 0));
    let page = geometry::centred(room, NUMBERS_PAGE[0], NUMBERS_PAGE[1]);
    let aim = review.aim(side).filter(|_| coach::fits_scale(record.rules()));
    let scale_height = if aim.is_some() { AimScale::HEIGHT + 1 } else { 0 };
    let [scale, words]: [Rect; 2] = Layout::vertical([Length(scale_height), Fill(1)]).areas(page);
    if let Some(aim) = aim {
        let who = wording::who(record, side);
        canvas.render(AimScale { theme: canvas.theme, who, aim: aim.worth() }, scale);
    }

    let no_aim = review.aim(side).is_none().then(|| summary.verdict());
    let mut sentences = no_aim.into_iter().chain(summary.numbers());
    let first = sentences.next().unwrap_or_default();
    let opponent = record.shooters().find(|shooter| !record.players().contains(shooter));
    let opponent = opponent.and_then(|side| Summary::of(record, review, side));
    let mut blocks = vec![vec![canvas.strong(first, Role::Accent).into()]];
    blocks.extend(sentences.chain(summary.hiding()).map(|sentence| vec![sentence.into()]));
    blocks.extend(opponent.map(|it| vec![canvas.span(it.verdict(), Role::Dim).into()]));
    lesson::stack(blocks, words, canvas);
}
