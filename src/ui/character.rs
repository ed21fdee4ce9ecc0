//! The built-in opponents' faces, and what each opponent says about the game. The portraits and
//! the remarks are in `assets/opponents`.

use ratatui::layout::{Rect, Size};
use ratatui::text::Text;

use super::pixels::Pixels;
use super::surface::Surface;
use super::theme::Role;
use crate::bot::Level;
use crate::coach::story::CLOSE;
use crate::game::{Game, Shot, Side, Turn};
use crate::session::wording;

/// The size of a face, in cells.
pub(crate) const FACE: Size = Size::new(12, 6);
/// After this many misses in a row, the opponent says something kind to the player.
const DROUGHT: usize = 7;

/// An opponent's file draws a face for each mood, side by side in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mood {
    Calm,
    Glad,
    Shaken,
}

/// How an opponent reacts to the last round of shots.
pub(crate) struct Reaction {
    pub(crate) level: Level,
    pub(crate) mood: Mood,
    /// The opponent's answer to the player's shot, such as "Miss."
    answer: Option<String>,
    pub(crate) remark: Option<&'static str>,
}

/// The lines of one section of a level's file, from its heading to the next blank line.
fn section(level: Level, name: &str) -> impl Iterator<Item = &'static str> + Clone {
    let file = match level {
        Level::Random => include_str!("../../assets/opponents/random.txt"),
        Level::Rookie => include_str!("../../assets/opponents/rookie.txt"),
        Level::Hunter => include_str!("../../assets/opponents/hunter.txt"),
        Level::Commander => include_str!("../../assets/opponents/commander.txt"),
        Level::Captain => include_str!("../../assets/opponents/captain.txt"),
        Level::Admiral => include_str!("../../assets/opponents/admiral.txt"),
    };
    let after_heading = file.split_once(&format!("[{name}]")).map_or("", |(_, rest)| rest);
    after_heading.lines().skip(1).take_while(|line| !line.is_empty())
}

/// What to expect of a level, for the menu.
pub(crate) fn about(level: Level) -> &'static str {
    section(level, "about").next().unwrap_or_default()
}

impl Reaction {
    /// A reaction depends only on the reports and on the player's own fleet, so it cannot give the
    /// opponent's fleet away.
    pub(crate) fn to(game: &Game, player: Side, level: Level) -> Self {
        let (mood, occasion, count) = occasion(game, player);
        // The player's fleet stands in for a random number, so that each game gets other remarks.
        let ships = game.spans(player).iter();
        let seed: usize = ships.map(|at| usize::from(at.first().column() + at.last().row())).sum();
        let lines = section(level, occasion);
        let remark = lines.clone().nth((count + seed) % lines.count().max(1));
        let shots = last_answered(game, player).iter().map(|shot| &shot.report);
        let best = shots.max_by_key(|report| report.outcome.kind());
        // A remark on the opponent's own shot would read oddly after an answer to the player's.
        let is_about_the_reply = ["hits", "sinks a ship", "wins"].contains(&occasion);
        let answer = best.filter(|_| !is_about_the_reply).map(wording::answer);
        Self { level, mood, answer, remark }
    }

    /// What the speech bubble says: the answer and then the remark.
    pub(crate) fn words(&self) -> String {
        Vec::from_iter(self.answer.as_deref().into_iter().chain(self.remark)).join(" ")
    }
}

/// The player's shots that the opponent answered last: a whole volley, or else one shot.
fn last_answered(game: &Game, player: Side) -> &[Shot] {
    let turn = game.last_turn(player);
    if game.rules().turn() == Turn::Volley { turn } else { &turn[turn.len().saturating_sub(1)..] }
}

/// Returns three things about the last round:
///
/// - the opponent's mood;
/// - the name of the section of remarks that suits the round, or "" for no remark;
/// - a count that differs each time the section comes up, so that its remarks take turns.
fn occasion(game: &Game, player: Side) -> (Mood, &'static str, usize) {
    let (bots_sea, players_sea) = (game.chart(player.other()), game.chart(player));
    let fired = last_answered(game, player);
    let has_replied = game.shots().last().is_some_and(|shot| shot.by != player);
    let reply = if has_replied { game.last_turn(player.other()) } else { &[] };
    let sinks = |shots: &[Shot]| shots.iter().any(|shot| shot.report.outcome.is_sunk());
    let hits = |shots: &[Shot]| shots.iter().any(|shot| shot.report.outcome.is_hit());
    let is_near = |shot: &Shot| {
        let mut beside = bots_sea.rules().size().neighbours(shot.report.square);
        beside.any(|square| bots_sea.open_hits().any(|hit| hit == square))
    };
    let (reports, shots) = (bots_sea.reports(), bots_sea.reports().len());
    let misses = reports.iter().rev().take_while(|report| !report.outcome.is_hit()).count();
    // Common events get a remark only on every second or fourth shot, or the talk would grow
    // tiresome.
    let sometimes = |occasion| if shots % 4 == 1 { occasion } else { "" };
    let is_close = bots_sea.hits_needed().max(players_sea.hits_needed()) <= CLOSE;
    match game.winner() {
        // Every opponent is a good loser.
        Some(winner) if winner == player => (Mood::Glad, "loses", 0),
        Some(_) => (Mood::Glad, "wins", 0),
        None if fired.is_empty() => (Mood::Calm, "greeting", 0),
        None if sinks(fired) => (Mood::Shaken, "loses a ship", bots_sea.afloat().len()),
        None if sinks(reply) => (Mood::Glad, "sinks a ship", players_sea.afloat().len()),
        None if is_close && shots % 4 == 3 => (Mood::Shaken, "close", shots / 4),
        None if hits(fired) => (Mood::Shaken, sometimes("is hit"), shots / 4),
        None if fired.iter().any(is_near) && shots % 2 == 0 => (Mood::Shaken, "near", shots / 2),
        None if hits(reply) => (Mood::Glad, sometimes("hits"), shots / 4),
        None if misses == DROUGHT => (Mood::Calm, "drought", shots),
        None => (Mood::Calm, "", 0),
    }
}

/// Draws an opponent's face at the top left of an area, as a portrait in pixels if the terminal
/// allows and otherwise as a sketch in ASCII.
pub(crate) fn draw_face(level: Level, mood: Mood, area: Rect, surface: &mut Surface<'_>) {
    let (start, width) = (mood as usize * usize::from(FACE.width + 1), usize::from(FACE.width));
    let rows = |name| section(level, name).map(move |row| row.chars().skip(start).take(width));
    if !surface.theme.has_pixels() {
        return surface.render(Text::from_iter(rows("sketch").map(String::from_iter)), area);
    }
    let mut picture = Pixels::new(area.resize(FACE));
    for (y, row) in (0..).zip(rows("portrait")) {
        (0..).zip(row).for_each(|(x, letter)| picture.set(x, y, Role::Portrait(letter as u8)));
    }
    picture.draw(surface);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_has_three_faces_and_several_short_remarks_for_every_occasion() {
        for &level in Level::all() {
            let widths: Vec<usize> = section(level, "portrait").map(str::len).collect();
            assert_eq!(widths, [38; 12], "{level}");
            assert!(section(level, "sketch").count() == 5 && !about(level).is_empty(), "{level}");
            for occasion in
                "greeting,near,drought,is hit,loses a ship,hits,sinks a ship,close,wins,loses"
                    .split(',')
            {
                let lines: Vec<&str> = section(level, occasion).collect();
                assert!(lines.len() > 1, "{level} {occasion}");
                assert!(lines.iter().all(|line| line.len() <= 40 && line.is_ascii()), "{lines:?}");
            }
        }
    }
}
