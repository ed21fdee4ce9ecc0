//! The result, with both fleets shown.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};

use super::battle;
use crate::app::game_over::{Button, GameOver};
use crate::app::game_screen::GameScreen;
use crate::app::keys::Action;
use crate::coach::review::summary;
use crate::game::{Ending, Side};
use crate::session::record::Record;
use crate::session::wording;
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{BoardPlace, Table, below, row, split};
use crate::ui::theme::Role;
use crate::ui::widgets::headline::headline;
use crate::ui::widgets::log::Log;
use crate::ui::{Target, Visibility, text};

const COPIED: &str = "Lines to send to a friend are copied, and printed when you quit.";
const BUTTONS_ROW: u16 = 5;
/// A narrower footer has its buttons closer together.
const ROOMY_WIDTH: u16 = 60;

pub(super) fn draw(state: &GameOver, screen: &GameScreen, table: Table, canvas: &mut Canvas<'_>) {
    let record = screen.session.record();
    let table = if record.game.is_solo() { table.for_enemy_alone() } else { table };
    let [near, far] = record.sides();
    match table.left {
        Some(left) => {
            draw_sea(near, screen, left, canvas);
            draw_sea(far, screen, table.right, canvas);
        }
        None if record.game.is_solo() => draw_sea(far, screen, table.right, canvas),
        None => {
            canvas.hotspots.visibility = Visibility::Part;
            // The loser's sea in a hot seat, and otherwise the fleet that was hidden until now.
            let loser = record.game.winner().map(Side::other).filter(|_| record.is_hot_seat());
            let first = loser.unwrap_or(far);
            draw_sea(
                if state.is_swapped { first.other() } else { first },
                screen,
                table.right,
                canvas,
            );
        }
    }
    draw_result(state, record, table.panel, canvas);

    let buttons_row = BUTTONS_ROW.min(table.footer.height - 1);
    let beside_buttons = draw_buttons(state, record, row(table.footer, buttons_row), canvas);
    let mut words = Rect { height: buttons_row, ..table.footer };
    let session = &screen.session;
    if let Some(news) = wording::link_trouble(session).or_else(|| wording::rematch(session)) {
        let news = canvas.span(news, Role::Accent);
        if news.width() <= beside_buttons.width.into() {
            canvas.render(news, beside_buttons);
        } else {
            words.height -= 1;
            canvas.abridge(news, row(table.footer, words.height));
        }
    }
    canvas.wrap(summary(state, record, words, canvas), words);
}

fn draw_sea(owner: Side, screen: &GameScreen, place: BoardPlace, canvas: &mut Canvas<'_>) {
    let record = screen.session.record();
    let sea = battle::sea(&wording::fleet_title(record, owner), owner, screen);
    Board { ships: record.game.spans(owner), ..sea }.draw(place, canvas);
}

fn mood(record: &Record) -> Role {
    let is_lost = record.you().is_some_and(|you| record.game.winner() != Some(you));
    if is_lost { Role::Bad } else { Role::Good }
}

/// The result in large letters, and under it what the game means beside the others.
fn draw_result(state: &GameOver, record: &Record, area: Rect, canvas: &mut Canvas<'_>) {
    let large = |word: &str| headline(word, canvas.theme);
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

/// As much as fits. The last shot gives way first, then the scores, and then from the end.
fn summary(
    state: &GameOver,
    record: &Record,
    area: Rect,
    canvas: &Canvas<'_>,
) -> Vec<Line<'static>> {
    let (result, role) = (wording::ending(record).unwrap_or_default(), mood(record));
    let is_victory = matches!(record.game.ending(), Some(Ending::Victory { .. }));
    let result = if is_victory {
        let result = text::abridged(result.into(), area.width - 2);
        Span::styled(format!(" {result} "), canvas.theme.badge(role))
    } else {
        canvas.strong(result, role)
    };
    let mut lines = vec![Line::from(result)];
    // Whether a friend played fair is never crowded out.
    let verification = wording::verification(record)
        .map(|verdict| text::abridged(canvas.span(verdict, Role::Accent), area.width));
    let room = area.height - u16::from(verification.is_some());
    let fits = |lines: &[Line<'_>], line: &Line<'_>, room: u16| {
        text::total_height(lines, area.width) + text::wrapped_height(line, area.width) <= room
    };

    for side in record.players() {
        // The line is kept free while the aim is worked out, so that the others stay put.
        let aim = state.review.as_ref().and_then(|review| review.aim(side));
        let aim = aim.map(|aim| summary::aim(record, side, aim)).unwrap_or_default();
        let aim = canvas.strong(aim, Role::Text).into();
        if fits(&lines, &aim, room) {
            lines.push(aim);
        }
    }
    lines.extend(verification.map(Line::from));
    let remark = state.remark.as_ref().map(|remark| canvas.span(remark, Role::Accent));
    let copied =
        state.share.as_ref().map(|_| text::abridged(canvas.span(COPIED, Role::Dim), area.width));
    for note in remark.into_iter().chain(copied).map(Line::from) {
        if fits(&lines, &note, area.height) {
            lines.push(note);
        }
    }
    let mut next = 1;
    for score in record.shooters().map(|side| wording::score(record, side).into()) {
        if fits(&lines, &score, area.height) {
            lines.insert(next, score);
            next += 1;
        }
    }
    let log = Log { theme: canvas.theme, record, reader: record.you() };
    let last_shot = record.game.shots().last().filter(|_| is_victory);
    let last_shot = last_shot.map(|shot| log.sentence(shot).into());
    if let Some(shot) = last_shot.filter(|shot| fits(&lines, shot, area.height)) {
        lines.insert(1, shot);
    }
    lines
}

/// Returns the rest of the line.
fn draw_buttons(
    state: &GameOver,
    record: &Record,
    mut line: Rect,
    canvas: &mut Canvas<'_>,
) -> Rect {
    let is_roomy = line.width >= ROOMY_WIDTH;
    for (index, button) in state.form.rows().iter().enumerate() {
        let label = match button {
            Button::Rematch if record.daily().is_some() => "Practise".into(),
            Button::Rematch => "Rematch".into(),
            Button::Review => "Review".into(),
            Button::NextLevel(level) if is_roomy => wording::next_level(*level),
            Button::NextLevel(_) => "Level up".into(),
            Button::Menu => "Menu".into(),
            Button::Quit => "Quit".into(),
        };
        let label = format!(" {label} ");
        let style = match index == state.form.at() {
            true => canvas.theme.badge(Role::Accent),
            false => canvas.theme.on(Role::Text, Role::Band),
        };
        let [area, rest] = split(line, label.len() as u16);
        if index == state.form.at() {
            canvas.cursor = area.as_position();
        }
        canvas.render(Span::styled(label, style), area);
        canvas.hotspots.add(area, Target::Row(index, Some(Action::Confirm)));
        [_, line] = split(rest, 1 + u16::from(is_roomy));
    }
    line
}
