//! A game's screens, and the two among them that show no board.

use ratatui::text::{Line, Text};

use super::{battle, game_over, placement, table};
use crate::app::game_screen::{GameScreen, Phase};
use crate::game::Side;
use crate::play::link_protocol::Seat;
use crate::play::record::Record;
use crate::play::session::{Network, Session};
use crate::play::wording;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::below;
use crate::ui::theme::Role;
use crate::ui::widgets::log::Log;

const DIALOG_WIDTH: u16 = 70;
const HANDOVER_LOG_LINES: usize = 5;

pub(in crate::ui) fn draw(screen: &GameScreen, canvas: &mut Canvas<'_>) {
    let record = screen.session.record();
    if let Phase::Starting = screen.phase {
        return lobby(&screen.session, canvas);
    }
    let Some(table) = table(record.rules(), canvas) else { return };
    let has_begun = record.game.turn().is_some() || !record.game.shots().is_empty();
    let turn = if has_begun { format!("Turn {}", record.game.round()) } else { String::new() };
    canvas.title(&wording::matchup(record), &turn);
    match &screen.phase {
        Phase::Starting => {}
        Phase::Placement(state) => placement::draw(state, &screen.session, table, canvas),
        Phase::Handover(to) => handover(record, *to, canvas),
        Phase::Battle(state) | Phase::TurnOver(state) => battle::draw(state, screen, table, canvas),
        Phase::GameOver(state) => game_over::draw(state, screen, table, canvas),
    }
}

fn lobby(session: &Session, canvas: &mut Canvas<'_>) {
    let Some(invitation) = session.record().remote().map(|remote| &remote.invitation) else {
        return;
    };
    canvas.title("Two players", "");
    let lines = match session.network().and_then(Network::invitation) {
        Some(command) => vec![
            "Your friend runs this, or enters it under Two players:".into(),
            Line::default(),
            canvas.strong(command, Role::Accent).into(),
            Line::default(),
            canvas
                .span(
                    format!("{} rules. Waiting...", wording::rules_title(session.game().rules())),
                    Role::Dim,
                )
                .into(),
        ],
        None if invitation.seat == Seat::Host => vec!["Opening the port...".into()],
        None => vec![format!("Calling {}...", invitation.address).into()],
    };
    let title = if invitation.seat == Seat::Host { "Invite a friend" } else { "Join a game" };
    let area = canvas.dialog(title, DIALOG_WIDTH, lines.len() as u16);
    canvas.wrap(Text::from(lines).centered(), area);
}

/// It shows only what both players have heard.
fn handover(record: &Record, to: Side, canvas: &mut Canvas<'_>) {
    let (name, other) = (&record.names[to], &record.names[to.other()]);
    let log = Log { theme: canvas.theme, record, reader: None };
    let turn = record.game.shots().iter().rev().take_while(|shot| shot.by != to);
    let mut shots: Vec<Line<'_>> =
        turn.take(HANDOVER_LOG_LINES).map(|shot| log.sentence(shot).into()).collect();
    shots.reverse();
    let lines = vec![
        Line::from(canvas.strong(format!("Pass the keyboard to {name}"), Role::Accent)),
        Line::default(),
        format!("Press Enter once {other} is not looking.").into(),
    ];
    let log_height = if shots.is_empty() { 0 } else { shots.len() + 1 };
    let area = canvas.dialog("Handover", DIALOG_WIDTH, (lines.len() + log_height) as u16);
    canvas.render(Text::from(shots).centered(), below(area, lines.len() as u16 + 1));
    canvas.render(Text::from(lines).centered(), area);
}
