//! Choosing the game to carry on: the last one played, a try at a fleet, or the game on paper.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::civil::Date;

use super::autosave::Autosave;
use super::progress::add_up;
use super::{Found, KeptGame, MAX_FILE_BYTES, Store, files};
use crate::coach::stats::{GameResult, Rival, Stats};
use crate::game::Game;
use crate::network::{Code, Invitation, OpenInvitation, Seat};
use crate::session::Plan;
use crate::session::record::{Name, PaperOdds, Record, Remote, Saved, read_position};
use crate::session::solo::{Challenge, Source};
use crate::system::shown;

/// The file that lists the games played last, the latest first. Games not in it are ordered by when
/// they ended.
const RECENT: &str = "games.recent";
const MAX_RECENT: usize = 20;
/// The codes of the challenges that the player has made, the latest first.
const CHALLENGES: &str = "games.challenges";
const MAX_CHALLENGES: usize = 1000;
/// Where an earlier release kept the game on paper.
const OLD_PAPER_FILE: &str = "assist.txt";

impl Store {
    /// The games that still have a save, the most recently played first.
    pub(crate) fn last_played_first(&self) -> Found<Vec<KeptGame>> {
        self.catalog().map(|games| self.by_last_played(games))
    }

    pub(crate) fn latest_finished(&self) -> Found<Option<Saved>> {
        self.last_played_first().map(|games| finished_saves(games).next())
    }

    /// The game that a menu offers to continue, and the statistics that it shows. An unsettled
    /// network game may stay so for ever, so it is offered only until another game is played.
    pub(crate) fn unfinished_and_stats(&self) -> Found<(Option<Saved>, Stats)> {
        self.catalog().map(|games| {
            let stats = add_up(&games);
            (first_unfinished(&self.by_last_played(games), 1), stats)
        })
    }

    /// The game that `resume` carries on or settles, however long ago it was played.
    pub(crate) fn game_to_resume(&self) -> Found<Option<Saved>> {
        self.catalog().map(|games| {
            // Two windows that resume a network game together must not choose the same seat.
            let has_saves = self.folder().is_ok_and(Path::is_dir);
            let _lock = has_saves.then(|| self.lock_for_writing());
            let saved = first_unfinished(&self.by_last_played(games), usize::MAX)?;
            if saved.record.remote().is_some() {
                let _ = self.note_played(&saved.file);
            }
            Some(saved)
        })
    }

    /// The game to open for a daily or a challenge. Only a first try counts, and only at today's
    /// daily or at someone else's challenge. That try is opened even if it is finished. Failing
    /// that, an unfinished try is resumed, or a new one is begun.
    pub(crate) fn attempt(&self, source: Source, today: Date, name: Option<Name>) -> Plan {
        let is_current = match source {
            Source::Daily(date) => date == today,
            Source::Challenge(it) => !self.read_list(CHALLENGES).contains(&it.to_string()),
        };
        let tries = self.tries(source);
        // A fleet that the player has seen, even in practice, cannot count again.
        let is_practice = !is_current || !tries.is_empty();
        let counts =
            |game: &KeptGame| matches!(game.summary.rival, Rival::Solo(it) if !it.is_practice);
        let mut tries = self.by_last_played(tries);
        tries.retain(|game| !game.summary.is_finished() || (is_current && counts(game)));
        let saved = tries.iter().min_by_key(|game| !counts(game)).and_then(|game| game.open().ok());
        saved.map_or_else(|| Record::try_at(source, is_practice, name).into(), Plan::from)
    }

    /// The player's unfinished game with this code, if the lobby says that a friend waits in it.
    pub(crate) fn awaited_game(&self, code: Code, lobby: &[OpenInvitation]) -> Option<Saved> {
        self.game_on_server(code, lobby.iter().find(|open| open.code == code)?.own_seat?)
    }

    /// Saves a game as the player's loss, because they left it and their opponent has claimed it.
    #[cfg(feature = "ssh")]
    pub(crate) fn forfeit(&self, code: Code, seat: Seat, number: u32) -> Result<()> {
        let Some(Saved { file, record }) = self.game_on_server(code, seat) else { return Ok(()) };
        let mut lost = record.clone();
        let remote = lost.remote_mut().filter(|remote| remote.number == number);
        let Some(remote) = remote else { return Ok(()) };
        (remote.invitation.code, remote.claimed_by) = (None, None);
        lost.game.forfeit(record.side(), Remote::LEFT.into());
        let mut autosave = Autosave::new(self.clone());
        // Any refusal from `begin` comes again from `write`.
        autosave.begin(Some(file), record);
        autosave.write(lost)
    }

    /// The player's unfinished game on this server that has this code, and in which they have this
    /// seat.
    fn game_on_server(&self, code: Code, seat: Seat) -> Option<Saved> {
        let wanted = Invitation { seat, ..Invitation::guest_on_server(code) };
        let games = self.catalog().value.into_iter().rev();
        let mut unfinished =
            games.filter(|game| !game.summary.is_finished()).filter_map(|game| game.open().ok());
        unfinished.find(|saved| saved.record.remote().is_some_and(|it| it.invitation == wanted))
    }

    /// The player's games against this daily or challenge.
    pub(super) fn tries(&self, source: Source) -> Vec<KeptGame> {
        let mut games = self.catalog().value;
        games.retain(|game| matches!(game.summary.rival, Rival::Solo(it) if it.source == source));
        games
    }

    /// Remembers that the player made this challenge, and so knows its fleet.
    pub(crate) fn keep_challenge(&self, challenge: Challenge) -> Result<()> {
        let _lock = self.lock_for_writing();
        self.put_first(CHALLENGES, challenge.to_string(), MAX_CHALLENGES)
    }

    /// The game on paper that was played last, unless it is over.
    pub(crate) fn paper_game(&self, name: Option<Name>) -> Found<Option<Plan>> {
        let fault = self.save_old_paper_file(name).err();
        let mut found = self.last_played_first().map(|games| {
            let last = games.into_iter().find(|game| game.summary.rival == Rival::Paper)?;
            last.open().ok().filter(|saved| !saved.record.is_finished()).map(Plan::from)
        });
        found.skipped.splice(..0, fault.map(|cause| format!("{OLD_PAPER_FILE}: {cause:#}")));
        found
    }

    /// Gives the game in `assist.txt` a save, and only then renames that file `assist.txt.old`.
    fn save_old_paper_file(&self, name: Option<Name>) -> Result<()> {
        let Some(file) = self.beside(OLD_PAPER_FILE).ok().filter(|file| file.exists()) else {
            return Ok(());
        };
        let text = files::read_or_empty(&file, MAX_FILE_BYTES)?;
        let chart = read_position(&text).context("it does not hold a position")??;
        let record = Record::on_paper(Game::on_paper(&chart, 0), PaperOdds::Shown, name);
        if !chart.reports().is_empty() {
            Autosave::new(self.clone()).write(record)?;
        }
        Ok(fs::rename(&file, file.with_extension("txt.old"))?)
    }

    /// Puts a game at the top of the list of recent games.
    pub(super) fn note_played(&self, game: &Path) -> Result<()> {
        files::check_not_special(&self.beside(RECENT)?)?;
        let name = game.file_name().unwrap_or_default().display().to_string();
        self.put_first(RECENT, name, MAX_RECENT)
    }

    /// Takes games in the order that they ended, and returns those that have a save, the most
    /// recently played first.
    fn by_last_played(&self, mut games: Vec<KeptGame>) -> Vec<KeptGame> {
        let Ok(folder) = self.folder() else { return games };
        let recent: Vec<PathBuf> =
            self.read_list(RECENT).iter().map(|it| folder.join(it)).collect();
        games.retain(KeptGame::has_save);
        games.reverse();
        games.sort_by_cached_key(|game| {
            let rank = recent.iter().position(|other| other.as_os_str() == game.file.as_os_str());
            rank.unwrap_or(recent.len())
        });
        games
    }

    /// The lines of a list that is kept beside the folder of games. A missing or damaged file has
    /// none.
    fn read_list(&self, name: &str) -> Vec<String> {
        let text = self.beside(name).and_then(|file| files::read_or_empty(&file, MAX_FILE_BYTES));
        text.unwrap_or_default().lines().map(|line| line.trim().into()).collect()
    }

    /// Moves a line to the top of a list beside the folder of games, and keeps only the first
    /// `most` lines.
    fn put_first(&self, name: &str, line: String, most: usize) -> Result<()> {
        let (file, mut lines) = (self.beside(name)?, self.read_list(name));
        if lines.first() == Some(&line) {
            return Ok(());
        }
        lines.retain(|other| *other != line);
        lines.insert(0, line);
        lines.truncate(most);
        files::replace(&file, &(lines.join("\n") + "\n")).with_context(|| shown(&file))
    }
}

/// Opens the finished games one at a time, and skips any that cannot be read.
pub(super) fn finished_saves(games: Vec<KeptGame>) -> impl Iterator<Item = Saved> {
    games.into_iter().filter(|game| game.summary.is_finished()).filter_map(|game| game.open().ok())
}

/// The first game that is still being played. A network game that has stopped, but whose result is
/// not settled, counts too if it is among the first `latest_to_settle` games.
fn first_unfinished(games: &[KeptGame], latest_to_settle: usize) -> Option<Saved> {
    games.iter().enumerate().find_map(|(index, game)| {
        let is_wanted = match game.summary.result {
            GameResult::Playing { .. } => true,
            GameResult::Unsettled => index < latest_to_settle,
            _ => game.summary.awaits_receipt && index < latest_to_settle,
        };
        let saved = is_wanted.then(|| game.open().ok())??;
        other_seat(&saved.record, &games[index + 1..]).or(Some(saved))
    })
}

/// The other player's save of a network game, if both players use this folder. That save was played
/// less recently, so its seat is the one that no window has taken.
fn other_seat(record: &Record, earlier: &[KeptGame]) -> Option<Saved> {
    let ours = record.remote()?;
    let is_other_seat = |theirs: &Remote| {
        theirs.invitation.seat != ours.invitation.seat
            && theirs.invitation.code == ours.invitation.code
            && theirs.number == ours.number
    };
    let mut saves = earlier.iter().take(MAX_RECENT).filter_map(|game| game.open().ok());
    saves.find(|saved| saved.record.remote().is_some_and(is_other_seat))
}
