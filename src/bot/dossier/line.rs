//! A dossier as one line of names, each followed by its value.
//!
//! ```text
//! fleets 2 random 21000 ... repeat 880000 board 4x4 hid A1-C1,A3-B3;A1-C1,A3-B3 fired B2,C3;C2
//! ```
//!
//! `fleets` counts the fleets seen, and each theory's name gives the belief in it. After `board`
//! come the latest games, oldest first with semicolons between: where the opponent `hid`, the
//! search shots that the Admiral `fired`, and those `incoming`. Last comes its own hiding:
//! `evading` and its credit, or `resting` and the games to go. Any entry may be left out.

use std::fmt::{self, Display};
use std::str::FromStr;

use thiserror::Error;

use super::history::{MAX_GAMES, MAX_SEARCH_SHOTS, RecentGames};
use super::{CERTAIN, Dossier};
use crate::bot::admiral::Theory;
use crate::bot::hiding::Hiding;
use crate::game::{NotationError, Rules, Size, Span, Square, notation, text};

/// More than any dossier needs.
pub(super) const MAX_BYTES: usize = 32_000;

/// Why some text is not a [`Dossier`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum DossierError {
    #[error("\"{0}\" is not an entry of a dossier")]
    UnknownName(String),
    #[error("the dossier gives {0} twice")]
    Repeated(String),
    #[error("in a dossier, {name} takes a whole number from {least} to {CERTAIN}")]
    BadNumber { name: String, least: u32 },
    #[error("in a dossier, {name} is wrong: {cause}")]
    BadGames { name: String, cause: String },
    #[error(
        "a dossier holds at most {MAX_BYTES} bytes, {MAX_GAMES} games, {} ships a fleet and \
         {MAX_SEARCH_SHOTS} shots a side",
        Rules::MAX_SHIPS
    )]
    TooLarge,
}

impl Display for Dossier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "fleets {}", self.fleets)?;
        for (theory, belief) in Theory::ALL.into_iter().zip(self.beliefs) {
            if belief != theory.first_belief() {
                write!(f, " {theory} {belief}")?;
            }
        }
        let Some(past) = &self.past else { return Ok(()) };
        write!(f, " board {}", past.board)?;
        write_games(f, "hid", &past.fleets)?;
        write_games(f, "fired", &past.own_searches)?;
        write_games(f, "incoming", &past.their_searches)?;
        match past.hiding {
            Hiding::Evading { credit } => write!(f, " evading {credit}"),
            Hiding::Resting { games } => write!(f, " resting {games}"),
        }
    }
}

fn write_games(f: &mut fmt::Formatter<'_>, name: &str, games: &[Vec<impl Display>]) -> fmt::Result {
    let game = |items: &Vec<_>| items.iter().map(ToString::to_string).collect::<Vec<_>>().join(",");
    let games: Vec<String> = games.iter().map(game).collect();
    if games.is_empty() { Ok(()) } else { write!(f, " {name} {}", games.join(";")) }
}

impl FromStr for Dossier {
    type Err = DossierError;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        if line.len() > MAX_BYTES {
            return Err(DossierError::TooLarge);
        }
        let (mut dossier, mut seen) = (Self::default(), Vec::new());
        let mut words = line.split_whitespace();
        while let Some(name) = words.next() {
            if seen.contains(&name) {
                return Err(DossierError::Repeated(name.into()));
            }
            seen.push(name);
            dossier.read_entry(name, words.next().unwrap_or_default())?;
        }
        match &dossier.past {
            Some(past) if !past.is_within_limits() => Err(DossierError::TooLarge),
            _ => Ok(dossier),
        }
    }
}

impl Dossier {
    fn read_entry(&mut self, name: &str, value: &str) -> Result<(), DossierError> {
        let bad_games = |cause: String| DossierError::BadGames { name: name.into(), cause };
        match name {
            "fleets" => self.fleets = read_number(name, value, 0)?,
            "board" => {
                let board = value.parse::<Size>().map_err(|cause| bad_games(cause.to_string()))?;
                self.past = Some(Box::new(RecentGames::new(board)));
            }
            "hid" | "fired" | "incoming" => {
                read_games(self.past_for(name)?, name, value).map_err(bad_games)?;
            }
            "evading" => {
                self.past_for(name)?.hiding =
                    Hiding::Evading { credit: read_number(name, value, 0)? };
            }
            "resting" => {
                self.past_for(name)?.hiding =
                    Hiding::Resting { games: read_number(name, value, 0)? };
            }
            _ => {
                let index = Theory::ALL.iter().position(|theory| theory.to_string() == name);
                let index = index.ok_or_else(|| DossierError::UnknownName(text::excerpt(name)))?;
                // A belief of nothing could never be corrected.
                self.beliefs[index] = read_number(name, value, 1)?;
            }
        }
        Ok(())
    }

    fn past_for(&mut self, name: &str) -> Result<&mut RecentGames, DossierError> {
        let cause = "no board comes before it".into();
        self.past.as_deref_mut().ok_or_else(|| DossierError::BadGames { name: name.into(), cause })
    }
}

fn read_number(name: &str, value: &str, least: u32) -> Result<u32, DossierError> {
    let number = value.parse().ok().filter(|number| (least..=CERTAIN).contains(number));
    number.ok_or_else(|| DossierError::BadNumber { name: name.into(), least })
}

fn read_games(past: &mut RecentGames, name: &str, value: &str) -> Result<(), String> {
    let board = past.board;
    let search = |game| on_board(board, notation::squares(game), |&square| square);
    let fleet = |game| on_board(board, notation::spans(game), |span: &Span| span.last());
    let games = value.split(';');
    match name {
        "hid" => past.fleets = games.map(fleet).collect::<Result<_, _>>()?,
        "fired" => past.own_searches = games.map(search).collect::<Result<_, _>>()?,
        _ => past.their_searches = games.map(search).collect::<Result<_, _>>()?,
    }
    Ok(())
}

/// What was read, if the square `furthest` from A1 of every item is on the board.
fn on_board<T>(
    board: Size,
    read: Result<Vec<T>, NotationError>,
    furthest: impl Fn(&T) -> Square,
) -> Result<Vec<T>, String> {
    let items = read.map_err(|cause| cause.to_string())?;
    match items.iter().map(furthest).find(|&square| !board.contains(square)) {
        Some(square) => Err(format!("{square} is off the {board} board")),
        None => Ok(items),
    }
}
