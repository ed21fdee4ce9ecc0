//! Both seas, both fleets and the log.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::app::battle::Battle;
use crate::app::game_screen::GameScreen;
use crate::app::parts::crosshair::Crosshair;
use crate::app::parts::field::Field;
use crate::game::{Game, Side, SquareSet};
use crate::odds::Odds;
use crate::session::record::Record;
use crate::session::{Session, Stage, wording};
use crate::ui::Visibility;
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{BoardPlace, Table};
use crate::ui::theme::{Role, glyph};
use crate::ui::widgets::fleet::FleetPanel;
use crate::ui::widgets::log::{self, ShotLog};

/// For small squares, and for those with room for two digits.
const HINT_LEGENDS: [&str; 2] = [
    "9 is the likeliest square, 1 the least. The game counts as assisted.",
    "Each number is the chance of a ship, in per cent. The game counts as assisted.",
];
const HINT_OFFER: &str = "Hints mark a game as assisted. Tab agrees.";
const OWN_VIEW: &str = "This is your fleet. Enter goes back.";
const OTHERS_VIEW: &str = "These are the shots at you. Enter goes back.";
const PEEK_TIP: &str = "To see your own fleet, press Esc.";

pub(super) fn draw(battle: &Battle, screen: &GameScreen, table: Table, canvas: &mut Canvas<'_>) {
    let record = screen.session.record();
    let is_solo = record.game.is_solo();
    let table = if is_solo { table.for_enemy_alone() } else { table };
    if table.left.is_none() && !is_solo {
        canvas.hotspots.visibility = Visibility::Part;
    }
    let enemy = sea("Enemy waters", battle.side.other(), screen);
    match (table.left, battle.own_view) {
        (None, Some(_)) => draw_own_sea(battle, screen, table.right, canvas),
        (None, None) => draw_target(enemy, battle, screen, table.right, canvas),
        (Some(left), _) => {
            draw_own_sea(battle, screen, left, canvas);
            draw_target(enemy, battle, screen, table.right, canvas);
        }
    }

    draw_fleets(record, battle.side, table, canvas);
    draw_footer(battle, screen, table, canvas);
}

fn draw_own_sea(battle: &Battle, screen: &GameScreen, place: BoardPlace, canvas: &mut Canvas<'_>) {
    let (game, side) = (screen.session.game(), battle.side);
    let board = Board {
        ships: game.spans(side),
        last_shots: last_turn(game, side.other()),
        looked_at: battle.own_view,
        ..sea("Your fleet", side, screen)
    };
    board.draw(place, canvas);
}

/// The sea that is fired at, with the crosshair and all else that the player has put on it.
pub(super) fn draw_target(
    sea: Board<'_>,
    battle: &Battle,
    screen: &GameScreen,
    place: BoardPlace,
    canvas: &mut Canvas<'_>,
) {
    let (record, side, odds) = (screen.session.record(), battle.side, odds(battle));
    let chosen = screen.session.volley().squares().iter().copied();
    let chance = |square| odds.map_or(0.0, |odds| odds.chance(square));
    let board = Board {
        pencil: record.marks[side],
        chosen: chosen.chain(screen.session.shots_in_flight()).collect(),
        heat: odds.map(|_| &chance as _),
        advice: battle.hint.as_ref().and_then(|hint| hint.advice.as_ref()?.square),
        crosshair: Some(battle.crosshair.square),
        is_pointed_at: battle.crosshair.clicked,
        is_active: screen.session.stage() == Stage::Aiming(side) || record.is_hot_seat(),
        ..sea
    };
    canvas.hotspots.grid = Some(board.draw(place, canvas));
}

fn odds(battle: &Battle) -> Option<&Odds> {
    Some(&battle.hint.as_ref()?.advice.as_ref()?.odds)
}

/// Whose turn it is, a line for a message, and the log.
pub(super) fn draw_footer(
    battle: &Battle,
    screen: &GameScreen,
    table: Table,
    canvas: &mut Canvas<'_>,
) {
    let (record, side) = (screen.session.record(), battle.side);
    let is_aiming = screen.session.stage() == Stage::Aiming(side);
    let rest = canvas.paragraph(status(battle, &screen.session, canvas), table.footer);
    let [message, log] = Layout::vertical([Length(1), Fill(1)]).areas(rest);
    canvas.abridge(aside(battle, &screen.session, table.right.scale, canvas), message);
    if record.game.shots().is_empty() && is_aiming {
        let usual = "Aim with the arrows and fire with Enter. Sink every ship to win.";
        let usual = if record.game.shots_at_once() == 1 { usual } else { "" };
        let tip = record.attempt().map_or(usual.into(), wording::attempt_goal);
        let rest = canvas.paragraph(canvas.span(tip, Role::Dim), log);
        let note =
            if record.is_hot_seat() { Some(PEEK_TIP.into()) } else { wording::studied(record) };
        canvas.write(note.unwrap_or_default(), Role::Dim, rest);
    }
    // A tall log leaves a blank line above the key bar.
    let blank = u16::from(log.height > log::USUAL_HEIGHT);
    let [log, _] = Layout::vertical([Fill(1), Length(blank)]).areas(log);
    let reader = (!record.is_hot_seat()).then_some(side);
    canvas.render(ShotLog { theme: canvas.theme, record, reader }, log);
}

/// The one thing most worth saying under the status.
fn aside(battle: &Battle, session: &Session, scale: u16, canvas: &Canvas<'_>) -> Span<'static> {
    let is_aiming = session.stage() == Stage::Aiming(battle.side);
    let volley = wording::volley(session.game(), session.volley()).filter(|_| is_aiming);
    if battle.own_view.is_some() {
        canvas
            .span(if session.record().is_hot_seat() { OTHERS_VIEW } else { OWN_VIEW }, Role::Accent)
    } else if battle.is_hint_offered {
        canvas.strong(HINT_OFFER, Role::Accent)
    } else if let Some(complaint) = &battle.crosshair.complaint {
        canvas.strong(wording::sentence(complaint), Role::Bad)
    } else if session.can_claim() {
        canvas.span("To claim it, press Esc.", Role::Accent)
    } else if let Some(volley) = volley {
        canvas.span(volley, Role::Accent)
    } else if battle.hint.is_some() {
        canvas.span(HINT_LEGENDS[usize::from(scale > 1)], Role::Dim)
    } else {
        Span::default()
    }
}

/// A side's sea as everyone knows it.
pub(super) fn sea<'a>(title: &str, owner: Side, screen: &'a GameScreen) -> Board<'a> {
    let flashes = screen.flashes().iter().filter(|flash| flash.sea == owner).copied().collect();
    Board { flashes, ..Board::new(title, screen.session.game().chart(owner)) }
}

/// The enemy's fleet, over the player's own or else the score.
fn draw_fleets(record: &Record, side: Side, table: Table, canvas: &mut Canvas<'_>) {
    let (game, theme, scale) = (&record.game, canvas.theme, table.right.scale);
    let theirs = FleetPanel::at_sea(theme, "Enemy".into(), game.chart(side.other()), &[]);
    if game.is_solo() {
        let theirs = theirs.enlarged(scale, table.panel);
        let [fleet, under] =
            Layout::vertical([Max(theirs.height()), Length(1)]).spacing(1).areas(table.panel);
        let par = record.attempt().and_then(|attempt| attempt.par).map(|par| format!("Par {par}"));
        let score = format!("Shots {:<6}{}", game.shots().len(), par.unwrap_or_default());
        canvas.render(theirs, fleet);
        return canvas.render(canvas.strong(score, Role::Accent), under);
    }
    let ours = FleetPanel::at_sea(theme, "You".into(), game.chart(side), game.spans(side));
    draw_panels([theirs, ours], table, canvas);
}

/// One over the other.
pub(super) fn draw_panels(fleets: [FleetPanel<'_>; 2], table: Table, canvas: &mut Canvas<'_>) {
    let halves = |height| Layout::vertical([Max(height); 2]).spacing(1).areas(table.panel);
    let [half, _] = halves((table.panel.height - 1) / 2);
    let fleets = fleets.map(|fleet| fleet.enlarged(table.right.scale, half));
    let areas: [Rect; 2] = halves(half.height.min(fleets[0].height()));
    fleets.into_iter().zip(areas).for_each(|(fleet, area)| canvas.render(fleet, area));
}

/// The shots of a side's latest turn.
pub(super) fn last_turn(game: &Game, side: Side) -> SquareSet {
    let shots = game.shots().iter().rev().skip_while(|shot| shot.by != side);
    shots.take_while(|shot| shot.by == side).map(|shot| shot.report.square).collect()
}

fn status(battle: &Battle, session: &Session, canvas: &Canvas<'_>) -> Line<'static> {
    let (record, game) = (session.record(), session.game());
    let enemy = &record.names[battle.side.other()];
    if let Some(trouble) = wording::link_trouble(session) {
        return canvas.strong(trouble, Role::Bad).into();
    }
    let is_aiming = session.stage() == Stage::Aiming(battle.side);
    let turn = match game.turn() {
        _ if is_aiming || record.is_hot_seat() => wording::your_turn(record, battle.side),
        None => format!("Waiting for {enemy}'s fleet..."),
        Some(side) if side == battle.side => "Firing...".into(),
        Some(_) => format!("{enemy} is aiming..."),
    };
    let turn = if record.is_hot_seat() {
        Span::styled(format!(" {turn} "), canvas.theme.badge(Role::Player(battle.side)))
    } else if is_aiming {
        canvas.strong(turn, Role::Accent)
    } else {
        canvas.span(turn, Role::Dim)
    };
    let whose = if is_aiming || record.is_hot_seat() { " Target " } else { " Your target: " };
    let is_untried = !game.chart(battle.side.other()).is_tried(battle.crosshair.square);
    let mut spans = vec![
        turn,
        whose.into(),
        target(&battle.crosshair, odds(battle).filter(|_| is_untried)).into(),
    ];
    if let Some(hint) = &battle.hint {
        let best = hint
            .advice
            .as_ref()
            .map_or("Working out the odds...".into(), |it| wording::best_shot(&it.odds, it.square));
        spans.push(canvas.span(format!("   {best}"), Role::Good));
    }
    spans.into()
}

/// Where the crosshair is, or what has been typed if that is no square yet.
pub(super) fn target(crosshair: &Crosshair, odds: Option<&Odds>) -> String {
    let square = crosshair.square;
    let is_more_than_the_square = |field: &&Field| {
        !field.text().eq_ignore_ascii_case(&square.to_string())
            || !field.split_at_caret().1.is_empty()
    };
    match (crosshair.typed.field().filter(is_more_than_the_square), odds) {
        (Some(field), _) => {
            let (before, after) = field.split_at_caret();
            format!("{before}{}{after}", glyph::CARET)
        }
        (None, Some(odds)) => wording::chance(odds, square),
        (None, None) => square.to_string(),
    }
}
