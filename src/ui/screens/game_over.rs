//! The result, with both fleets shown.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::battle;
use crate::app::game_over::{Button, GameOver};
use crate::app::game_screen::GameScreen;
use crate::app::keys::Action;
use crate::game::Ending;
use crate::play::record::Record;
use crate::play::session::Session;
use crate::play::wording;
use crate::ui::Target;
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{Table, row};
use crate::ui::theme::Role;
use crate::ui::widgets::fleet::FleetPanel;
use crate::ui::widgets::log::Log;

const BUTTONS_ROW: u16 = 5;

pub(super) fn draw(state: &GameOver, screen: &GameScreen, table: Table, canvas: &mut Canvas<'_>) {
    let record = screen.session.record();
    let [ours, theirs] = record.sides();
    let ships = |side| record.game.spans(side);
    for (side, place) in [(ours, table.left), (theirs, table.right)] {
        let board = Board {
            ships: ships(side),
            ..battle::sea(&wording::fleet_title(record, side), side, screen)
        };
        board.draw(place, canvas);
    }
    let panels = [theirs, ours].map(|side| {
        FleetPanel::at_sea(
            canvas.theme,
            wording::who(record, side),
            record.game.chart(side),
            ships(side),
        )
    });
    battle::draw_panels(panels, &record.game, table.panel, canvas);

    canvas.wrap(summary(state, record, canvas), Rect { height: BUTTONS_ROW, ..table.footer });
    draw_buttons(state, &screen.session, row(table.footer, BUTTONS_ROW), canvas);
}

fn summary(state: &GameOver, record: &Record, canvas: &Canvas<'_>) -> Vec<Line<'static>> {
    let is_lost = record.you().is_some_and(|you| record.game.winner() != Some(you));
    let (result, role) =
        (wording::ending(record).unwrap_or_default(), if is_lost { Role::Bad } else { Role::Good });
    let log = Log { theme: canvas.theme, record, reader: record.you() };
    let mut lines: Vec<Line<'_>> = match (record.game.ending(), record.game.shots().last()) {
        (Some(Ending::Victory { .. }), Some(shot)) => {
            vec![
                Span::styled(format!(" {result} "), canvas.theme.badge(role)).into(),
                log.sentence(shot).into(),
            ]
        }
        _ => vec![canvas.strong(result, role).into()],
    };
    lines.extend(record.shooters().map(|side| wording::score(record, side).into()));
    lines.extend(
        wording::verification(record).map(|verdict| canvas.span(verdict, Role::Accent).into()),
    );
    lines.extend(state.remark.iter().map(|remark| canvas.span(remark, Role::Accent).into()));
    let copied = state
        .share
        .as_ref()
        .map(|_| "Lines for a friend are copied, and printed on exit.".to_owned());
    lines.push(state.standing.iter().cloned().chain(copied).collect::<Vec<_>>().join(" ").into());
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
