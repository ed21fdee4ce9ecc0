//! The table of a server's players, worked out afresh from each one's games.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;
use std::{fmt, fs};

use anyhow::{Context, Result};
use jiff::civil::Date;
use rayon::prelude::*;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{KeptGame, Store};
use crate::coach::stats::{GameResult, GameSummary, Rival};
use crate::network::PlayerId;
use crate::session::record::Name;
use crate::session::solo::{Attempt, Source};
use crate::session::wording;
use crate::system::shown;

/// Both lists are best first. The fields are those of the JSON in `docs/reference/server.md`.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Standings {
    players: Vec<Player>,
    daily: Vec<Daily>,
    /// What could not be read. It names the players' folders, and so is only for the operator.
    #[serde(skip)]
    pub(crate) complaints: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Player {
    name: String,
    wins: usize,
    losses: usize,
}

/// A first try that sank today's fleet.
#[derive(Debug, Serialize)]
struct Daily {
    name: String,
    shots: usize,
    assisted: bool,
}

impl Standings {
    /// Reads the games of all players. Each has a folder of their own inside `folder`.
    pub(crate) fn read(folder: &Path, today: Date) -> Result<Self> {
        let entries = fs::read_dir(folder).with_context(|| {
            format!("no server's players are in {}; is BATTLESHIP_HOME right?", shown(folder))
        })?;
        let homes = Vec::from_iter(entries.flatten().map(|it| it.path()).filter(|it| it.is_dir()));
        let read = |home| (home, Store::at(Path::new(home)).catalog());
        let mut found: Vec<_> = homes.par_iter().map(read).collect();
        // Of two players with one name, the one who began playing later gets the number.
        found.sort_by_key(|(home, games)| (games.value.first().map(|game| game.time), *home));

        let (mut standings, mut taken) = (Self::default(), HashSet::new());
        for (home, games) in found {
            let complaint = games.complaint().map(|it| format!("{}: {it}", shown(home)));
            standings.complaints.extend(complaint);
            standings.add_player(&games.value, today, &mut taken);
        }
        standings.players.sort_by_key(|player| (Reverse(player.wins), player.losses));
        standings.daily.sort_by_key(|daily| (daily.assisted, daily.shots));
        Ok(standings)
    }

    /// Adds the owner of these games, under a name that is not yet `taken`.
    fn add_player(&mut self, games: &[KeptGame], today: Date, taken: &mut HashSet<String>) {
        let own =
            || games.iter().map(|game| &*game.summary).filter(|it| it.rival.faced_the_player());
        let is_against_person = |game: &&GameSummary| {
            matches!(game.rival, Rival::Friend(_) | Rival::Unnamed)
                && game.rival_id != Some(PlayerId::Yourself)
        };
        // A player is listed under the name that they last gave in a game against a person, or
        // failing that in any game. A default name is the last resort.
        let has_name = |name: &str| name != Name::SOLO && !Name::is_network_default(name);
        let latest = own().max_by_key(|game| (has_name(&game.player), is_against_person(game)));
        let Some(latest) = latest else { return };
        let name = wording::distinct_name(&latest.player, taken);

        let is_todays =
            |attempt: Attempt| attempt.source == Source::Daily(today) && !attempt.is_practice;
        let daily = own().find(|game| matches!(game.rival, Rival::Solo(it) if is_todays(it)));
        if let Some(game) = daily.filter(|game| game.has_sunk()) {
            let (shots, assisted) = (game.score.shots, game.is_assisted);
            self.daily.push(Daily { name: name.clone(), shots, assisted });
        }
        let count =
            |result| own().filter(is_against_person).filter(|it| it.result == result).count();
        let [wins, losses] = [GameResult::Won, GameResult::Lost].map(count);
        self.players.push(Player { name, wins, losses });
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAME: &str = "Player";

        if self.players.is_empty() {
            return writeln!(f, "Nobody has played yet.");
        }
        let width = self.players.iter().map(|it| it.name.width()).fold(NAME.len(), usize::max);
        writeln!(f, "{NAME:width$}   Won  Lost  Daily")?;
        for Player { name, wins, losses } in &self.players {
            let daily = self.daily.iter().find(|daily| daily.name == *name).map(|daily| {
                format!("{}{}", daily.shots, if daily.assisted { ", hints" } else { " shots" })
            });
            let padding = " ".repeat(width - name.width());
            writeln!(f, "{name}{padding}{wins:>6}{losses:>6}  {}", daily.unwrap_or("-".into()))?;
        }
        Ok(())
    }
}

#[cfg(all(test, feature = "ssh"))]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::network::Seat;

    #[test]
    fn a_claimed_game_is_saved_as_a_loss_once() {
        let server = tempfile::tempdir().unwrap();
        let (home, code) = (server.path().join("ann"), "482-913-057".parse().unwrap());
        fs::create_dir_all(home.join("games")).unwrap();
        let unfinished = include_str!("../../tests/saves/version-1-server.txt");
        fs::write(home.join("games/game.txt"), unfinished).unwrap();
        let losses_after = |seat, number| {
            Store::at(&home).forfeit(code, seat, number).unwrap();
            Standings::read(server.path(), date(2026, 3, 1)).unwrap().players[0].losses
        };
        let claims = [(Seat::Guest, 3), (Seat::Host, 2), (Seat::Host, 3), (Seat::Host, 3)];
        assert_eq!(claims.map(|(seat, number)| losses_after(seat, number)), [0, 0, 1, 1]);
    }
}
