//! Chooses the drawing for a game's phase, and draws the phases that are only a dialog.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::{Line, Span, Text};

use super::{battle, game_over, paper, placement};
use crate::app::game_screen::{GameScreen, Phase};
use crate::app::side_by_side::Peek;
use crate::game::{Side, Square};
use crate::network::Seat;
use crate::session::record::Record;
use crate::session::{Network, Session, Stage, wording};
use crate::ui::board::Board;
use crate::ui::surface::Surface;
use crate::ui::theme::Role;
use crate::ui::{geometry, text};

const DIALOG_WIDTH: u16 = 70;
const SECRET_WIDTH: u16 = 48;
/// The room for the turn's number, at the right of the title bar.
const TURN_WIDTH: u16 = 11;
/// In a narrower window, the title bar names the key for chat more briefly.
const WORDY_FROM: u16 = 70;
/// How many missed moves the offer to catch up lists. A narrow window lists half as many, as they may wrap.
const MISSED_MOVES_SHOWN: usize = 8;

pub(crate) fn draw(screen: &GameScreen, surface: &mut Surface<'_>) {
    let record = screen.session.record();
    if let Phase::Starting = screen.phase {
        return lobby(&screen.session, surface);
    }
    let rules = record.rules();
    let layout =
        if record.game.is_solo() { surface.one_sea(rules) } else { surface.two_seas(rules) };
    draw_title(&screen.session, surface);
    match &screen.phase {
        Phase::Starting => {}
        Phase::Placement(state) => {
            placement::draw(state, &screen.session, layout.alone(surface.window()), surface)
        }
        Phase::ChallengeMade(line) => challenge_made(line, surface),
        Phase::CatchUp => catch_up(&screen.session, surface),
        Phase::Approve => approve(record, surface),
        Phase::Handover(to) => handover(record, *to, surface),
        Phase::Battle(_) => battle::draw(screen, layout, surface),
        Phase::SideBySide(both) => match (both.peek, both.battle().side) {
            (None, _) => battle::draw(screen, layout, surface),
            (Some(Peek::Asked), side) => {
                secret("Secret", wording::look_away(record, side), surface)
            }
            (Some(Peek::Shown(at)), side) => own_fleet(record, side, at, surface),
        },
        Phase::Paper(state) => paper::draw(state, screen, layout, surface),
        Phase::GameOver(_) if screen.last_shot().is_some() => battle::draw(screen, layout, surface),
        Phase::GameOver(state) => game_over::draw(state, screen, layout, surface),
    }
}

/// Whether Enter would add a square to a volley, and not fire.
pub(crate) fn is_choosing(screen: &GameScreen) -> bool {
    let (Some(battle), game) = (screen.phase.battle(), screen.session.game()) else {
        return false;
    };
    screen.session.stage() == Stage::Aiming(battle.side)
        && game.shots_at_once() > 1
        && screen.session.volley.squares().len() < game.shots_at_once()
}

fn draw_title(session: &Session, surface: &mut Surface<'_>) {
    let record = session.record();
    let has_begun = record.game.turn().is_some() || !record.game.shots().is_empty();
    let turn = match has_begun {
        true if record.is_on_paper() => wording::count(record.game.shots().len(), "shot"),
        true => format!("Turn {}", record.game.round()),
        false => String::new(),
    };
    // The key bar has no room for the chat's key, so the title bar names it.
    let is_narrow = surface.window().width < WORDY_FROM;
    let chat = if is_narrow { ": chat" } else { "Press : to chat" };
    let note = if session.can_chat() { format!("{chat}   {turn}") } else { turn };
    let subject = match wording::match_score(record) {
        Some(score) if is_narrow => score,
        Some(score) => format!("{} ({score})", wording::matchup(record)),
        None if record.is_on_paper() && record.assisted[Side::First] => {
            format!("{} (assisted)", wording::matchup(record))
        }
        None => wording::matchup(record),
    };
    surface.title(&subject, note.trim_end());
    if session.is_unsaved() {
        let [bar, _, _] = geometry::bands(surface.window());
        let [before_turn, _] = Layout::horizontal([Fill(1), Length(TURN_WIDTH)]).areas(bar);
        let mark = Span::styled(" NOT SAVED ", surface.theme.badge(Role::Bad));
        surface.render(Line::from(mark).right_aligned(), before_turn);
    }
}

fn lobby(session: &Session, surface: &mut Surface<'_>) {
    let Some(invitation) = session.record().remote().map(|remote| &remote.invitation) else {
        return;
    };
    surface.title("Two players", "Press : to chat");
    let lines = match session.network().and_then(Network::directions) {
        Some(directions) => {
            let mut lines = vec![
                "Your friend runs this, or enters it under Two players:".into(),
                Line::default(),
                surface.strong(&directions.command, Role::Accent).into(),
                Line::default(),
            ];
            let waiting =
                format!("{} rules. Waiting...", wording::rules_title(session.game().rules()));
            let notes = directions.notes.iter().cloned().chain([waiting]);
            lines.extend(notes.map(|note| surface.span(note, Role::Dim).into()));
            lines
        }
        None => vec![wording::connecting(invitation).into()],
    };
    let title = if invitation.seat == Seat::Host { "Invite a friend" } else { "Join a game" };
    message(title, lines, surface);
}

fn challenge_made(line: &str, surface: &mut Surface<'_>) {
    let lines = vec![
        wording::SEND_A_CHALLENGE.into(),
        Line::default(),
        surface.strong(line, Role::Accent).into(),
        Line::default(),
        wording::HOW_TO_TAKE_IT.into(),
        surface
            .span("It is copied if your terminal allows, and printed when you quit.", Role::Dim)
            .into(),
    ];
    message("Your fleet is hidden", lines, surface);
}

/// A dialog that is as tall as its lines, once they are wrapped.
fn message(title: &str, lines: Vec<Line<'_>>, surface: &mut Surface<'_>) {
    let height = text::total_height(&lines, surface.dialog_width(DIALOG_WIDTH));
    let area = surface.dialog(title, DIALOG_WIDTH, height);
    surface.wrap(Text::from(lines).centered(), area);
}

fn catch_up(session: &Session, surface: &mut Surface<'_>) {
    let mut missed = wording::missed_moves(session);
    let most =
        MISSED_MOVES_SHOWN / if surface.dialog_width(DIALOG_WIDTH) < DIALOG_WIDTH { 2 } else { 1 };
    if missed.len() > most {
        let skipped = most / 2..=missed.len() - most / 2;
        let gap = format!("... {} more ...", skipped.clone().count());
        missed.splice(skipped, [gap]);
    }
    let mut lines = vec![
        surface.strong(wording::save_is_behind(session.record()), Role::Text).into(),
        Line::default(),
    ];
    lines.extend(missed.into_iter().map(Line::from));
    lines.extend([
        Line::default(),
        surface.strong("Enter catches up, taking your own moves on trust.", Role::Accent).into(),
        surface.span("Esc leaves the game unfinished.", Role::Dim).into(),
    ]);
    message("Catch up?", lines, surface);
}

fn approve(record: &Record, surface: &mut Surface<'_>) {
    let lines = vec![
        wording::unapproved_command(record).into(),
        Line::default(),
        surface.strong("Enter runs it from the folder that you are in.", Role::Accent).into(),
        surface.span("Esc leaves the game as it is.", Role::Dim).into(),
    ];
    message("Run this command?", lines, surface);
}

fn handover(record: &Record, to: Side, surface: &mut Surface<'_>) {
    let (name, other) = (&record.names[to], &record.names[to.other()]);
    let words = [
        format!("Pass the keyboard to {name}"),
        format!("Press Enter once {other} is not looking."),
    ];
    secret("Handover", words, surface);
}

/// In a hot seat, the player's own ships, while the other looks away.
fn own_fleet(record: &Record, side: Side, looked_at: Square, surface: &mut Surface<'_>) {
    let layout = surface.two_seas(record.rules()).alone(surface.window());
    let (chart, ships) = (record.game.chart(side), record.game.spans(side));
    let board = Board { ships, looked_at: Some(looked_at), ..Board::new("Your fleet", chart) };
    board.draw(layout.sea, surface);
    let warning =
        surface.strong(format!("No peeking, {}!", record.names[side.other()]), Role::Accent);
    let rest = surface.paragraph(warning, layout.text());
    surface.write("Enter hides it again.", Role::Dim, rest);
}

/// The dialog that comes before a screen that only one player may see.
fn secret(title: &str, [first, then]: [String; 2], surface: &mut Surface<'_>) {
    let lines = vec![surface.strong(first, Role::Accent).into(), Line::default(), then.into()];
    let height = text::total_height(&lines, surface.dialog_width(SECRET_WIDTH));
    let area = surface.dialog(title, SECRET_WIDTH, height);
    surface.wrap(Text::from(lines).centered(), area);
}
