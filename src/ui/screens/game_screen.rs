//! Chooses the drawing for a game's phase, and draws the phases that are only a dialog.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};
use unicode_width::UnicodeWidthStr;

use super::{battle, game_over, paper, placement};
use crate::app::battle::Peek;
use crate::app::game_screen::{GameScreen, Phase};
use crate::game::{Side, Square};
use crate::network::Seat;
use crate::session::record::Record;
use crate::session::{Network, Session, Stage, wording};
use crate::ui::board::Board;
use crate::ui::surface::Surface;
use crate::ui::theme::Role;

const DIALOG_WIDTH: u16 = 70;
const LOOK_AWAY_WIDTH: u16 = 48;
/// The room for the turn's number, at the right of the title bar.
const TURN_WIDTH: u16 = 11;
/// In a narrower window, the title bar says things more briefly.
const WIDE_TITLE: u16 = 70;
/// How many missed moves the offer to catch up lists. A narrow window lists half as many, as they
/// may wrap.
const MISSED_MOVES_SHOWN: usize = 8;

pub(crate) fn draw(screen: &GameScreen, surface: &mut Surface<'_>) {
    let (session, record) = (&screen.session, screen.session.record());
    if !matches!(screen.phase, Phase::Starting) {
        draw_title(session, surface);
    }
    match &screen.phase {
        Phase::Starting => lobby(session, surface),
        Phase::Placement(state) => placement::draw(state, session, surface),
        Phase::ChallengeMade(line) => challenge_made(line, surface),
        Phase::CatchUp => catch_up(session, surface),
        Phase::Approve => approve(record, surface),
        Phase::Handover(to) => handover(record, *to, surface),
        Phase::Battle(_) => battle::draw(screen, surface),
        Phase::SideBySide(both) => match (both.peek, both.battle().side) {
            (None, _) => battle::draw(screen, surface),
            (Some(Peek::Asked), side) => {
                look_away("Secret", wording::look_away(record, side), surface)
            }
            (Some(Peek::Shown(at)), side) => own_fleet(record, side, at, surface),
        },
        Phase::Paper(state) => paper::draw(state, screen, surface),
        // The battle stays on the screen while the last shot plays out.
        Phase::GameOver(_) if screen.last_shot().is_some() => battle::draw(screen, surface),
        Phase::GameOver(state) => game_over::draw(state, session, surface),
    }
}

/// Whether Enter would add a square to a volley rather than fire.
pub(crate) fn is_picking_volley(screen: &GameScreen) -> bool {
    let (session, at_once) = (&screen.session, screen.session.game().shots_at_once());
    let has_room = at_once > 1 && session.volley.squares().len() < at_once;
    has_room && screen.phase.battle().is_some_and(|it| session.stage() == Stage::Aiming(it.side))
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
    let is_narrow = surface.window.width < WIDE_TITLE;
    let chat = if is_narrow { ": chat" } else { "Press : to chat" };
    let note = if session.can_chat() { format!("{chat}   {turn}") } else { turn };
    let matchup = wording::matchup(record);
    let room = usize::from(surface.window.width).saturating_sub(note.len() + 3);
    let subject = match wording::match_score(record) {
        // If both do not fit, the score stands alone. The title bar would cut it off otherwise.
        Some(score) if is_narrow || format!("{matchup} ({score})").width() > room => score,
        Some(score) => format!("{matchup} ({score})"),
        None if record.is_on_paper() && record.assisted[Side::First] => {
            format!("{matchup} (assisted)")
        }
        None => matchup,
    };
    surface.title(&subject, note.trim_end());
    if session.is_unsaved() {
        let before_turn = Rect { width: surface.window.width - TURN_WIDTH, ..surface.title_bar };
        let mark = Line::from(surface.badge("NOT SAVED", Role::Bad));
        surface.render(mark.right_aligned(), before_turn);
    }
}

/// Draws the dialog that waits for a friend on another machine.
fn lobby(session: &Session, surface: &mut Surface<'_>) {
    let Some(remote) = session.record().remote() else { return };
    surface.title("Two players", "Press : to chat");
    let title =
        if remote.invitation.seat == Seat::Host { "Invite a friend" } else { "Join a game" };
    let Some(directions) = session.network().and_then(Network::directions) else {
        return message(title, wording::connecting(&remote.invitation).into(), surface);
    };
    let mut text = Text::from_iter(["Your friend runs this, or enters it under Two players:", ""]);
    text.extend([surface.strong(&directions.command, Role::Accent), Span::default()]);
    text.extend(directions.notes.iter().map(|note| surface.span(note, Role::Dim)));
    let rules = wording::rules_title(session.game().rules());
    text.push_line(surface.span(format!("{rules} rules. Waiting..."), Role::Dim));
    message(title, text, surface);
}

fn challenge_made(line: &str, surface: &mut Surface<'_>) {
    let mut text = Text::from_iter([wording::SEND_A_CHALLENGE, ""]);
    text.push_line(surface.strong(line, Role::Accent));
    text.extend(["", wording::HOW_TO_TAKE_IT]);
    let copied = "It is copied if your terminal allows, and printed when you quit.";
    text.push_line(surface.span(copied, Role::Dim));
    message("Your fleet is hidden", text, surface);
}

fn message(title: &str, text: Text<'_>, surface: &mut Surface<'_>) {
    surface.text_dialog(title, DIALOG_WIDTH, text.centered());
}

/// Offers the moves that the friend's save has and the player's lacks.
fn catch_up(session: &Session, surface: &mut Surface<'_>) {
    let mut missed = wording::missed_moves(session);
    let is_narrow = surface.dialog_width(DIALOG_WIDTH) < DIALOG_WIDTH;
    let most = if is_narrow { MISSED_MOVES_SHOWN / 2 } else { MISSED_MOVES_SHOWN };
    if missed.len() > most {
        let skipped = most / 2..=missed.len() - most / 2;
        let gap = format!("... {} more ...", skipped.clone().count());
        missed.splice(skipped, [gap]);
    }
    let mut text =
        Text::from(surface.strong(wording::save_is_behind(session.record()), Role::Text));
    text.push_line("");
    text.extend(missed);
    text.extend([
        Span::default(),
        surface.strong("Enter catches up, taking your own moves on trust.", Role::Accent),
        surface.span("Esc leaves the game unfinished.", Role::Dim),
    ]);
    message("Catch up?", text, surface);
}

/// Asks before running the outside bot that a saved game names.
fn approve(record: &Record, surface: &mut Surface<'_>) {
    let text = Text::from_iter([
        wording::unapproved_command(record).into(),
        Line::default(),
        surface.strong("Enter runs it from the folder that you are in.", Role::Accent).into(),
        surface.span("Esc leaves the game as it is.", Role::Dim).into(),
    ]);
    message("Run this command?", text, surface);
}

fn handover(record: &Record, to: Side, surface: &mut Surface<'_>) {
    let pass = format!("Pass the keyboard to {}", record.names[to]);
    let then = format!("Press Enter once {} is not looking.", record.names[to.other()]);
    look_away("Handover", [pass, then], surface);
}

/// Shows one player of a hot seat their own ships, while the other player looks away.
fn own_fleet(record: &Record, side: Side, looked_at: Square, surface: &mut Surface<'_>) {
    let (game, layout) = (&record.game, surface.two_seas(record.rules()).alone(surface.body));
    let board = Board { ships: game.spans(side), looked_at: Some(looked_at), ..Board::default() };
    board.draw("Your fleet", game.chart(side), layout.sea, surface);
    let warning = format!("No peeking, {}!", record.names[side.other()]);
    let rest = surface.paragraph(surface.strong(warning, Role::Accent), layout.text());
    surface.write("Enter hides it again.", Role::Dim, rest);
}

/// The dialog that comes before a screen that only one player may see.
fn look_away(title: &str, [first, then]: [String; 2], surface: &mut Surface<'_>) {
    let text = Text::from_iter([surface.strong(first, Role::Accent), Span::default(), then.into()]);
    surface.text_dialog(title, LOOK_AWAY_WIDTH, text.centered());
}
