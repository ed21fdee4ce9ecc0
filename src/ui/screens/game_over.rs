//! The result, with both fleets shown.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};

use super::battle;
use crate::app::game_over::{Button, GameOver};
use crate::app::game_screen::GameScreen;
use crate::app::keys::Action;
use crate::game::Ending;
use crate::play::record::Record;
use crate::play::review::summary;
use crate::play::session::Session;
use crate::play::wording;
use crate::ui::Target;
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{Table, below, row};
use crate::ui::theme::{Charset, Role};
use crate::ui::widgets::headline::headline;
use crate::ui::widgets::log::Log;

const BUTTONS_ROW: u16 = 5;

pub(super) fn draw(state: &GameOver, screen: &GameScreen, table: Table, canvas: &mut Canvas<'_>) {
    let record = screen.session.record();
    let table = if record.game.is_solo() { table.for_enemy_alone() } else { table };
    for (side, place) in record.sides().into_iter().zip([table.left, table.right]) {
        if record.shooters().any(|shooter| shooter != side) {
            let sea = battle::sea(&wording::fleet_title(record, side), side, screen);
            Board { ships: record.game.spans(side), ..sea }.draw(place, canvas);
        }
    }
    draw_result(state, record, table.panel, canvas);
    let buttons_row = BUTTONS_ROW.min(table.footer.height - 1);
    let lines = summary(state, record, buttons_row.into(), canvas);
    canvas.wrap(lines, Rect { height: buttons_row, ..table.footer });
    draw_buttons(state, &screen.session, row(table.footer, buttons_row), canvas);
}

fn mood(record: &Record) -> Role {
    let is_lost = record.you().is_some_and(|you| record.game.winner() != Some(you));
    if is_lost { Role::Bad } else { Role::Good }
}

/// The result in large letters, and under it what the game means beside the others.
fn draw_result(state: &GameOver, record: &Record, area: Rect, canvas: &mut Canvas<'_>) {
    let large = |word: &str| match canvas.theme.capabilities.charset {
        Charset::Unicode => headline(word),
        Charset::Console | Charset::Ascii => Text::from(word.to_owned()),
    };
    let Some(winner) = record.game.winner() else { return };
    let [upper, lower] = match record.you() {
        Some(you) if you != winner => [large("YOU"), large("LOSE")],
        Some(_) if record.game.is_solo() => {
            [large(&record.game.shots().len().to_string()), "shots".into()]
        }
        Some(_) => [large("YOU"), large("WIN!")],
        None => [record.names[winner].to_string().into(), large("WINS")],
    };
    let text: Text<'_> = upper.into_iter().chain(lower).collect();
    let under = below(area, text.height() as u16 + 2);
    canvas.render(text.style(canvas.theme.bold(mood(record))), below(area, 1));
    // The panel is narrow, so a sentence is broken where it pauses.
    let clauses = state.standing.iter().flat_map(|sentence| sentence.split_inclusive([':', '!']));
    canvas.wrap(clauses.map(str::trim).collect::<Text<'_>>(), under);
}

/// Short of rows, the last shot gives way first, and then the scores.
fn summary(
    state: &GameOver,
    record: &Record,
    rows: usize,
    canvas: &Canvas<'_>,
) -> Vec<Line<'static>> {
    let (result, role) = (wording::ending(record).unwrap_or_default(), mood(record));
    let log = Log { theme: canvas.theme, record, reader: record.you() };
    let last_shot = record.game.shots().last();
    let last_shot =
        last_shot.filter(|_| matches!(record.game.ending(), Some(Ending::Victory { .. })));
    let mut lines: Vec<Line<'_>> = match last_shot {
        Some(_) => vec![Span::styled(format!(" {result} "), canvas.theme.badge(role)).into()],
        None => vec![canvas.strong(result, role).into()],
    };
    for side in record.players() {
        // The line is kept free while the aim is worked out, so that the others stay put.
        let aim = state.review.as_ref().and_then(|review| review.aim(side));
        let aim = aim.map(|aim| summary::aim(record, side, aim)).unwrap_or_default();
        lines.push(canvas.strong(aim, Role::Text).into());
    }
    lines.extend(
        wording::verification(record).map(|verdict| canvas.span(verdict, Role::Accent).into()),
    );
    lines.extend(state.remark.iter().map(|remark| canvas.span(remark, Role::Accent).into()));
    if state.share.is_some() {
        let copied = "Lines to send to a friend are copied, and printed when you quit.";
        lines.push(canvas.span(copied, Role::Dim).into());
    }
    let scores = record.shooters().map(|side| wording::score(record, side).into());
    let scores: Vec<Line<'_>> = scores.take(rows.saturating_sub(lines.len())).collect();
    lines.splice(1..1, scores);
    if let Some(shot) = last_shot.filter(|_| lines.len() < rows) {
        lines.insert(1, log.sentence(shot).into());
    }
    lines
}

fn draw_buttons(state: &GameOver, session: &Session, line: Rect, canvas: &mut Canvas<'_>) {
    let mut x = line.x;
    for (index, button) in state.form.rows().iter().enumerate() {
        let label = match button {
            Button::Rematch if session.record().daily().is_some() => "Practise".into(),
            Button::Rematch => "Rematch".into(),
            Button::Review => "Review".into(),
            Button::NextLevel(level) => wording::next_level(*level),
            Button::Menu => "Menu".into(),
            Button::Quit => "Quit".into(),
        };
        let label = format!(" {label} ");
        let style = match index == state.form.at() {
            true => canvas.theme.badge(Role::Accent),
            false => canvas.theme.on(Role::Text, Role::Band),
        };
        let area = Rect { x, width: label.len() as u16, ..line };
        if index == state.form.at() {
            canvas.cursor = area.as_position();
        }
        canvas.render(Span::styled(label, style), area);
        canvas.hotspots.add(area, Target::Row(index, Some(Action::Confirm)));
        x = area.right() + 2;
    }
    let news = wording::link_trouble(session).or_else(|| wording::rematch(session));
    canvas.write(
        news.unwrap_or_default(),
        Role::Accent,
        Rect { x, width: line.right() - x, ..line },
    );
}
