//! What the Admiral has learned of one opponent, and the line that it is saved as.

use std::fmt::{self, Display};
use std::str::FromStr;

use strum::{EnumCount, IntoEnumIterator};
use thiserror::Error;

use super::Habit;
use super::admiral::{self, Experience, Prior, Theory};
use super::hiding::{self, FIRST_CREDIT, Hiding, search_shots};
use crate::game::{Chart, Fleet, NotationError, Rules, Size, Span, Square, notation, text};
use crate::layout::{self, LayoutError, Mode};
use crate::rng::SeededRng;

/// Beliefs are kept in millionths, as whole numbers, so that a dossier can be written down exactly.
const CERTAIN: u32 = 1_000_000;
/// The chance that a new opponent changes their way of hiding after a game. Allowing for that keeps
/// every belief above zero, so that the Admiral can follow a change.
const CHANGE_OF_HABIT: f64 = 0.02;
/// [`CHANGE_OF_HABIT`] has halved after this many games, because doubting a steady opponent costs
/// shots.
const SETTLING_GAMES: f64 = 10.0;
/// The least that the chance of a change falls to.
const LEAST_CHANGE: f64 = 0.002;

/// The most games of which anything is kept.
const MAX_GAMES: usize = 40;
/// The most search shots kept of each side, over all its games. Only large boards reach it.
const MAX_SEARCH_SHOTS: usize = 2_000;
/// More than any dossier's line needs.
const MAX_BYTES: usize = 32_000;
/// Theories that earlier releases had. Saves may still give a belief in them, which is ignored.
const RETIRED_THEORIES: [&str; 6] = ["admiral", "direction", "lines", "squares", "wary", "dodging"];

/// What has been learned of one opponent: a belief in each theory of how they hide, their latest
/// fleets, and where each side searched in the latest games.
///
/// It is written as one line of less than 32,000 bytes, which reads back exactly.
///
/// ```
/// use battleship::bot::Dossier;
/// use battleship::game::{Fleet, Rules};
///
/// let mut dossier = Dossier::default();
/// dossier.observe(&Fleet::parse("A1-E1 G1-J1 A3-A5 J4-J6 C10-D10", &Rules::classic())?);
/// assert_eq!(dossier.fleets(), 1);
/// assert_eq!(dossier.to_string().parse(), Ok(dossier));
/// # Ok::<(), battleship::game::PlacementError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dossier {
    /// How many fleets have been seen.
    fleets: u32,
    /// Indexed by theory. Only their proportions matter, so they need not add up to [`CERTAIN`].
    beliefs: [u32; Theory::COUNT],
    past: Option<Box<RecentGames>>,
}

/// What happened in the latest games, all on one board. Each list has the oldest first.
#[derive(Clone, Debug, PartialEq, Eq)]
struct RecentGames {
    board: Size,
    /// Where the opponent's ships lay.
    fleets: Vec<Vec<Span>>,
    /// Where the Admiral searched.
    own_searches: Vec<Vec<Square>>,
    /// Where the opponent searched.
    their_searches: Vec<Vec<Square>>,
    hiding: Hiding,
}

impl Default for Dossier {
    fn default() -> Self {
        Self { fleets: 0, beliefs: Theory::FIRST_BELIEFS, past: None }
    }
}

impl Dossier {
    /// Learns from a revealed fleet, under any rules. Give the oldest first.
    pub fn observe(&mut self, fleet: &Fleet) {
        self.fleets = (self.fleets + 1).min(CERTAIN);
        self.revise_beliefs(fleet);
        let past = self.past_on(fleet.rules().size());
        past.fleets.push(fleet.spans().to_vec());
        past.trim();
    }

    /// Learns from a whole game, in place of [`Self::observe`]: from the opponent's fleet if it
    /// was revealed, from the shots that the Admiral `fired`, and from those `incoming` at its
    /// own fleet. A chart with no shots teaches nothing.
    pub fn observe_game(&mut self, fleet: Option<&Fleet>, fired: &Chart, incoming: &Chart) {
        // The fleet comes first, as it was hidden before this game's search could be known.
        if let Some(fleet) = fleet {
            self.observe(fleet);
        }
        if !fired.reports().is_empty() {
            let past = self.past_on(fired.rules().size());
            past.own_searches.push(search_shots(fired));
            past.trim();
        }
        if !incoming.reports().is_empty() {
            let (past, search) = (self.past_on(incoming.rules().size()), search_shots(incoming));
            past.hiding = past.hiding.after(incoming.rules(), &past.their_searches, &search);
            past.their_searches.push(search);
            past.trim();
        }
    }

    /// How many fleets the dossier has observed.
    pub fn fleets(&self) -> usize {
        self.fleets as usize
    }

    /// One sentence that tells the opponent what the Admiral had noticed of them, if that steered
    /// the shots it `fired` and proved true of their `fleet`. Call this before the dossier has
    /// observed the game.
    pub(crate) fn noticed(&self, fleet: &Fleet, fired: &Chart) -> Option<String> {
        admiral::noticed(&self.experience(fleet.rules()), fleet, fired)
    }

    /// The part of the dossier that bears on shooting under these rules.
    pub(super) fn experience<'a>(&'a self, rules: &'a Rules) -> Experience<'a> {
        let past = self.past_under(rules);
        let fleets = past.iter().flat_map(|past| &past.fleets);
        Experience {
            rules,
            beliefs: self.beliefs,
            fleets: fleets.filter_map(|spans| Fleet::new(rules, spans.clone()).ok()).collect(),
            searches: past.map_or(&[], |past| &past.own_searches),
        }
    }

    /// The Admiral's fleet for its next game against this opponent.
    pub(super) fn hide(&self, rules: &Rules, rng: &mut SeededRng) -> Result<Fleet, LayoutError> {
        let searches = self.past_under(rules).map(|past| (past.hiding, &past.their_searches[..]));
        match searches {
            None | Some((_, [])) => Habit::Admiral.fleet(rules, rng),
            Some((Hiding::Resting { .. }, _)) => layout::suggest(rules, Mode::Random, rng),
            Some((Hiding::Evading { .. }, searches)) => {
                Ok(hiding::evade(&Habit::Admiral.fleet(rules, rng)?, searches, rng))
            }
        }
    }

    /// The recent games, if they were played on the board of these rules.
    fn past_under(&self, rules: &Rules) -> Option<&RecentGames> {
        self.past.as_deref().filter(|past| past.board == rules.size())
    }

    /// The recent games on this board, for adding to. If the recent games were on another board,
    /// they are forgotten.
    fn past_on(&mut self, board: Size) -> &mut RecentGames {
        self.past.take_if(|past| past.board != board);
        self.past.get_or_insert_with(|| Box::new(RecentGames::new(board)))
    }

    /// Moves belief towards the theories that expected this fleet, and then returns a little of it
    /// to where it began, in case the opponent changes. A theory that had nothing to say about this
    /// game keeps its belief.
    fn revise_beliefs(&mut self, fleet: &Fleet) {
        let settled = 1.0 + f64::from(self.fleets) / SETTLING_GAMES;
        let change = (CHANGE_OF_HABIT / settled).max(LEAST_CHANGE);
        let prior = Prior::of(&self.experience(fleet.rules()), |_| true);
        for (theory, share) in prior.shares_given(fleet) {
            let kept = (1.0 - change) * share * f64::from(CERTAIN);
            let afresh = change * f64::from(Theory::FIRST_BELIEFS[theory as usize]);
            self.beliefs[theory as usize] = (kept + afresh) as u32;
        }
    }
}

impl RecentGames {
    fn new(board: Size) -> Self {
        let (fleets, own_searches, their_searches) = Default::default();
        let hiding = Hiding::Evading { credit: FIRST_CREDIT };
        Self { board, fleets, own_searches, their_searches, hiding }
    }

    /// Drops the oldest of whatever is over its limit.
    fn trim(&mut self) {
        self.fleets.retain(|fleet| fleet.len() <= Rules::MAX_SHIPS);
        self.fleets.drain(..self.fleets.len().saturating_sub(MAX_GAMES));
        for searches in [&mut self.own_searches, &mut self.their_searches] {
            while searches.len() > MAX_GAMES || searches.concat().len() > MAX_SEARCH_SHOTS {
                searches.remove(0);
            }
        }
    }
}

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

/// One line of names, each followed by its value.
///
/// ```text
/// fleets 2 random 21000 ... repeat 880000 board 4x4 hid A1-C1,A3-B3;A1-C1,A3-B3 fired B2,C3;C2
/// ```
///
/// `fleets` counts the fleets seen, and each theory's name gives the belief in it. After `board`
/// come the latest games, oldest first with semicolons between: where the opponent `hid`, the
/// search shots that the Admiral `fired`, and those `incoming`. Last comes its own way of hiding:
/// `evading` and its credit, or `resting` and the games to go. Any entry may be left out.
impl Display for Dossier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "fleets {}", self.fleets)?;
        for theory in Theory::iter() {
            let belief = self.beliefs[theory as usize];
            if belief != Theory::FIRST_BELIEFS[theory as usize] {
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
        // The line is within the limits if trimming drops nothing.
        let mut trimmed = dossier.clone();
        trimmed.past.iter_mut().for_each(|past| past.trim());
        if trimmed == dossier { Ok(dossier) } else { Err(DossierError::TooLarge) }
    }
}

impl Dossier {
    /// Reads one name and its value from a dossier's line.
    fn read_entry(&mut self, name: &str, value: &str) -> Result<(), DossierError> {
        let bad_games = |cause: String| DossierError::BadGames { name: name.into(), cause };
        let searches = |board| read_games(value, board, notation::squares).map_err(bad_games);
        let number = |least| {
            let number = value.parse().ok().filter(|number| (least..=CERTAIN).contains(number));
            number.ok_or_else(|| DossierError::BadNumber { name: name.into(), least })
        };
        match (name, self.past.as_deref_mut()) {
            ("fleets", _) => self.fleets = number(0)?,
            ("board", _) => {
                let board = value.parse::<Size>().map_err(|cause| bad_games(cause.to_string()))?;
                self.past = Some(Box::new(RecentGames::new(board)));
            }
            ("hid" | "fired" | "incoming" | "evading" | "resting", None) => {
                return Err(bad_games("no board comes before it".into()));
            }
            ("hid", Some(past)) => {
                past.fleets = read_games(value, past.board, notation::spans).map_err(bad_games)?;
            }
            ("fired", Some(past)) => past.own_searches = searches(past.board)?,
            ("incoming", Some(past)) => past.their_searches = searches(past.board)?,
            ("evading", Some(past)) => past.hiding = Hiding::Evading { credit: number(0)? },
            ("resting", Some(past)) => past.hiding = Hiding::Resting { games: number(0)? },
            _ if RETIRED_THEORIES.contains(&name) => {}
            _ => {
                let unknown = |_| DossierError::UnknownName(text::excerpt(name));
                // A belief of zero could never be corrected.
                self.beliefs[name.parse::<Theory>().map_err(unknown)? as usize] = number(1)?;
            }
        }
        Ok(())
    }
}

/// Reads the squares or the spans of each game, and checks that they are all on the board.
fn read_games<T: Copy + Into<Span>>(
    text: &str,
    board: Size,
    read: fn(&str) -> Result<Vec<T>, NotationError>,
) -> Result<Vec<Vec<T>>, String> {
    let read_game = |game| {
        let items = read(game).map_err(|cause| cause.to_string())?;
        match items.iter().map(|&item| item.into().last()).find(|&end| !board.contains(end)) {
            Some(square) => Err(format!("{square} is off the {board} board")),
            None => Ok(items),
        }
    };
    text.split(';').map(read_game).collect()
}

#[cfg(test)]
mod tests;
