//! The list of the player's games, without copies, in the order that they ended.
//!
//! A game is identified by the stamp in its file's name, which sync tools and editors keep in the
//! names of their copies. Of the files that share a stamp, only the one that is played furthest is
//! listed. A file with no stamp is a game of its own.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::{Found, Store, files, read_save};
use crate::coach::stats::{GameResult, GameSummary, Grading, Rival};
use crate::network::PlayerId;
use crate::session::record::{Name, Saved};
use crate::session::wording;
use crate::system::{entropy, shown};

/// The time in UTC that a game began, and a random number. Each `#` is a hexadecimal digit.
const STAMP: &str = "####-##-##-######-###-########";
const TIME_FORMAT: &str = "%Y-%m-%d-%H%M%S-%3f";
/// How the arena's saves are named, before each game's number.
const ARENA_NAME: &str = "####-##-##-######-###-game-";

/// The results of games whose saves were deleted by the server of an earlier release. No other file
/// holds those results.
const RESULTS: &str = "games.results";
const RESULTS_HEADING: &str = "battleship results 1";
/// The release that wrote `games.results` stopped adding to it at half this size.
const MAX_RESULTS_BYTES: u64 = 128 << 20;

/// One of the player's games, as it is listed without reading its save.
#[derive(Clone, Debug)]
pub(crate) struct KeptGame {
    pub(crate) file: PathBuf,
    /// Boxed, so that ten thousand games are cheap to move and to sort.
    pub(crate) summary: Box<GameSummary>,
    /// When the game ended, or when it began if its save does not give the end.
    pub(super) time: Option<Timestamp>,
    /// A hash of the save's metadata, by which the cache notices a change. A game that is only a
    /// line of `games.results` has no save, and so no fingerprint.
    pub(super) fingerprint: Option<u64>,
}

impl KeptGame {
    pub(super) fn new(file: PathBuf, summary: Box<GameSummary>, fingerprint: Option<u64>) -> Self {
        Self { time: summary.ended.or_else(|| began(&file)), file, summary, fingerprint }
    }

    pub(super) fn has_save(&self) -> bool {
        self.fingerprint.is_some()
    }

    pub(crate) fn open(&self) -> Result<Saved> {
        let record = read_save(&self.file).with_context(|| shown(&self.file))?;
        Ok(Saved { file: self.file.clone(), record })
    }

    /// The time since the game was last played, for showing in a list.
    pub(crate) fn age(&self) -> Duration {
        let played = match self.time.filter(|_| self.summary.is_finished()) {
            Some(ended) => Some(UNIX_EPOCH + ended.as_duration().unsigned_abs()),
            None => self.file.metadata().and_then(|file| file.modified()).ok(),
        };
        played.and_then(|at| at.elapsed().ok()).unwrap_or_default()
    }

    /// Ranks the copies of one game. The copy with the highest rank is listed. If two are played
    /// equally far, a loss ranks above a win, and the original's short name above a copy's.
    fn rank_among_copies(&self) -> impl Ord + use<> {
        let GameSummary { result, moves, is_assisted, awaits_receipt, .. } = *self.summary;
        let stage = (result.is_final(), result == GameResult::Unsettled, moves);
        let ties = (result == GameResult::Lost, is_assisted, !awaits_receipt, self.has_save());
        (stage, ties, Reverse((self.file.as_os_str().len(), self.file.clone())))
    }
}

impl Store {
    /// Each of the player's games once, in the order that they ended.
    pub(super) fn catalog(&self) -> Found<Vec<KeptGame>> {
        let mut found = self.saves();
        found.value.retain(|game| !is_arena_game(game));
        if let Err(cause) = self.add_results(&mut found) {
            found.skipped.push(format!("{RESULTS}: {cause:#}"));
        }
        let games = &mut found.value;
        games.sort_by_cached_key(|game| identity(&game.file));
        games.dedup_by(|copy, kept| {
            let is_copy = identity(&copy.file) == identity(&kept.file);
            if is_copy && copy.rank_among_copies() > kept.rank_among_copies() {
                std::mem::swap(copy, kept);
            }
            is_copy
        });
        // Two machines that share the folder may each have begun a first try. Only the earlier
        // of those tries counts. Sorting by stamp has put the games in the order that they began.
        let mut tried = HashSet::new();
        for game in games.iter_mut() {
            if let Rival::Solo(attempt) = &mut game.summary.rival {
                attempt.is_practice = attempt.is_practice || !tried.insert(attempt.source);
            }
        }
        games.sort_by_key(|game| game.time);
        tell_friends_apart(games);
        found
    }

    /// Adds the games of `games.results`. After its heading, each line is the name that a save had,
    /// a tab, and its [`GameSummary`].
    fn add_results(&self, found: &mut Found<Vec<KeptGame>>) -> Result<()> {
        let Some(file) = self.beside(RESULTS).ok().filter(|file| file.exists()) else {
            return Ok(());
        };
        let mut bytes = Vec::new();
        files::open_regular(&file)?.take(MAX_RESULTS_BYTES).read_to_end(&mut bytes)?;
        // A line that a crash cut short may end in half a character.
        let text = String::from_utf8_lossy(&bytes);
        let has_heading = text.lines().next().is_none_or(|first| first == RESULTS_HEADING);
        ensure!(has_heading, "it does not start with \"{RESULTS_HEADING}\"");

        let mut damaged = Vec::new();
        for (number, line) in (1..).zip(text.lines()).skip(1) {
            let (name, summary) = line.split_once('\t').unwrap_or((line, ""));
            let file = self.folder()?.join(name);
            let Some(mut summary) = GameSummary::parse(summary) else {
                damaged.push((number, file));
                continue;
            };
            // Without its save, the game can never be graded.
            if summary.grading == Grading::Awaited {
                summary.grading = Grading::NoAim;
            }
            found.value.push(KeptGame::new(file, Box::new(summary), None));
        }
        // A line that a crash cut short loses nothing if its game also has a save or a whole line.
        let known: HashSet<&PathBuf> = found.value.iter().map(|game| &game.file).collect();
        let lost = damaged.iter().filter(|(_, file)| !known.contains(file));
        found.skipped.extend(lost.map(|(line, _)| format!("{RESULTS}: line {line} is damaged")));
        Ok(())
    }
}

/// The statistics group friends by name. So each SSH key on a server is given one name of its own:
/// the last that it used, with a number if another key had that name first.
fn tell_friends_apart(games: &mut [KeptGame]) {
    let with_id =
        |game: &KeptGame| Some((game.summary.rival_id?, game.summary.rival.name().into()));
    let last_names: HashMap<PlayerId, String> = games.iter().filter_map(with_id).collect();
    let (mut names, mut taken) = (HashMap::new(), HashSet::new());
    for GameSummary { rival, rival_id, .. } in games.iter_mut().map(|game| &mut *game.summary) {
        let Rival::Friend(name) = rival else { continue };
        match *rival_id {
            Some(id @ PlayerId::Key(_)) => {
                let distinct = || wording::distinct_name(&last_names[&id], &mut taken);
                name.clone_from(names.entry(id).or_insert_with(distinct));
            }
            // A friend with no key is known by name alone, unless that is a default name.
            None if !Name::is_network_default(name) => {}
            _ => *rival = Rival::Unnamed,
        }
    }
}

/// The time in UTC as part of a file's name: `2026-03-01-184502-127`.
pub(crate) fn timestamp() -> String {
    Timestamp::now().strftime(TIME_FORMAT).to_string()
}

pub(super) fn new_stamp() -> Result<String> {
    Ok(format!("{}-{:08x}", timestamp(), u32::from_le_bytes(entropy::bytes()?)))
}

pub(super) fn stamp(file: &Path) -> Option<&str> {
    find_in_name(file, STAMP)
}

/// When a game began, by the stamp in its file's name.
pub(super) fn began(file: &Path) -> Option<Timestamp> {
    let (time, _random) = stamp(file)?.rsplit_once('-')?;
    Offset::UTC.to_timestamp(DateTime::strptime(TIME_FORMAT, time).ok()?).ok()
}

/// What all the copies of one game share: their stamp, or without one the file's whole name.
pub(super) fn identity(file: &Path) -> OsString {
    stamp(file).map_or_else(|| file.file_name().unwrap_or_default().into(), Into::into)
}

/// `arena --save` may be pointed at this folder, but its games are not the player's.
fn is_arena_game(game: &KeptGame) -> bool {
    match game.summary.rival {
        Rival::HotSeat(_) => find_in_name(&game.file, ARENA_NAME).is_some(),
        ref other => *other == Rival::Target,
    }
}

/// The first part of a file's name that fits a pattern, in which `#` is any hexadecimal digit.
fn find_in_name<'a>(file: &'a Path, pattern: &str) -> Option<&'a str> {
    let fits = |(found, wanted): (&u8, u8)| match wanted {
        b'#' => found.is_ascii_hexdigit(),
        _ => *found == wanted,
    };
    let mut parts = file.file_name()?.as_encoded_bytes().windows(pattern.len());
    str::from_utf8(parts.find(|part| part.iter().zip(pattern.bytes()).all(fits))?).ok()
}
