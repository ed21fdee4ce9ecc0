//! Every game in the folder once, whatever copies of it there are.
//!
//! A save is named for the moment that it began, and sync tools and editors keep that stamp in the
//! names of their copies, as does a second window that resumes the game. So two saves with one setup
//! are one game if they have one stamp. Where a name has lost its stamp, the shots have to tell.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;

use super::summaries::KeptGame;
use crate::coach::stats::{GameResult, GameSummary, Rival, Standing, Stats};

/// Each 0 is a digit, and each f a hexadecimal one.
const STAMP: &[u8] = b"0000-00-00-000000-000-ffffffff";

#[derive(Debug, Default)]
pub(super) struct Catalog {
    /// In the order that they began.
    pub(super) games: Vec<KeptGame>,
    /// The saves that another stands for.
    pub(super) copies: Vec<KeptGame>,
}

/// What a save's name says of which game it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lineage<'a> {
    /// Its stamp, or else its name up to the first dot.
    pub(super) stem: &'a [u8],
    pub(super) is_stamped: bool,
}

/// A save, while it is being compared with the others.
#[derive(Clone, Copy)]
struct CandidateSave<'a> {
    index: usize,
    lineage: Lineage<'a>,
    save: &'a KeptGame,
}

impl Catalog {
    pub(super) fn of(saves: Vec<KeptGame>) -> Self {
        let order = one_of_each_game(&saves);
        let mut saves: Vec<Option<KeptGame>> = saves.into_iter().map(Some).collect();
        let mut games = Vec::with_capacity(order.len());
        games.extend(order.into_iter().filter_map(|index| saves[index].take()));
        let copies = saves.into_iter().flatten().collect();
        // Two machines that share the folder may each have begun a first try.
        let mut tried = HashSet::new();
        for game in &mut games {
            if let Rival::Solo(attempt) = &mut game.summary.rival {
                attempt.is_practice = attempt.is_practice || !tried.insert(attempt.source);
            }
        }
        Self { games, copies }
    }

    pub(super) fn stats(&self) -> Stats {
        tally(self.games.iter())
    }

    pub(super) fn standing(&self, ended: &GameSummary) -> Standing {
        let is_it = |game: &KeptGame| {
            game.summary.has_same_play(ended) && game.summary.result == ended.result
        };
        match self.games.iter().rposition(is_it) {
            Some(at) => {
                let others = self.games[..at].iter().chain(&self.games[at + 1..]);
                Standing::of(&self.games[at].summary, tally(others))
            }
            None if self.copies.iter().any(is_it) => Standing::of_fork(),
            None => Standing::of(ended, self.stats()),
        }
    }
}

fn tally<'a>(games: impl Iterator<Item = &'a KeptGame>) -> Stats {
    let mut stats = Stats::default();
    games.for_each(|game| stats.add(&game.summary, &game.file));
    stats
}

/// The indices of the saves that count, in the order that their games began.
fn one_of_each_game(saves: &[KeptGame]) -> Vec<usize> {
    let candidate = |(index, save)| CandidateSave { index, save, lineage: Lineage::of(&save.file) };
    let mut games: Vec<CandidateSave<'_>> = saves.iter().enumerate().map(candidate).collect();

    if games.iter().any(|game| !game.lineage.is_stamped) {
        // A list of shots sorts just before those that go on from it.
        games.sort_unstable_by_key(|it| {
            let game = &it.save.summary;
            (game.setup, &game.moves, game.is_finished(), it.lineage)
        });
        merge(&mut games, |earlier, later| {
            let is_nameless = !earlier.lineage.is_stamped || !later.lineage.is_stamped;
            is_nameless && leads_to(&earlier.save.summary, &later.save.summary)
        });
    }
    // They are nearly in this order already, which the stable sort makes use of.
    games.sort_by_key(|it| (it.lineage, it.save.summary.setup, it.save.file.as_os_str()));
    merge(&mut games, |one, other| {
        one.lineage == other.lineage && one.save.summary.setup == other.save.summary.setup
    });
    games.into_iter().map(|game| game.index).collect()
}

/// Of neighbours that are one game, keeps the save that stands for it.
fn merge(
    games: &mut Vec<CandidateSave<'_>>,
    is_one_game: impl Fn(&CandidateSave<'_>, &CandidateSave<'_>) -> bool,
) {
    games.dedup_by(|later, earlier| {
        let is_one_game = is_one_game(earlier, later);
        if is_one_game && later.stands_for(earlier) {
            *earlier = *later;
        }
        is_one_game
    });
}

/// Whether the first is the second, or the second as it once was.
fn leads_to(earlier: &GameSummary, later: &GameSummary) -> bool {
    let ending = |game: &GameSummary| (game.result, game.is_assisted, game.moves.count());
    earlier.setup == later.setup
        && later.moves.starts_with(&earlier.moves)
        && (!earlier.is_finished() || ending(earlier) == ending(later))
}

impl CandidateSave<'_> {
    /// The save that has got furthest stands for a game. Of two different endings the first stands,
    /// so that a loss cannot be played again.
    fn stands_for(&self, other: &Self) -> bool {
        let progress = |game: &GameSummary| match game.result {
            GameResult::Playing { .. } => (0, game.moves.count() + usize::from(game.is_assisted)),
            GameResult::Unsettled => (1, game.moves.count()),
            GameResult::Won | GameResult::Lost => (2, usize::from(!game.awaits_receipt)),
        };
        let is_forked = self.save.summary.moves != other.save.summary.moves;
        let rank = |it: &Self| {
            let (game, file) = (&it.save.summary, it.save.file.as_os_str());
            let ended = it.save.modified.filter(|_| is_forked && game.is_finished());
            (progress(game), Reverse(ended), it.lineage.is_stamped, Reverse(file.len()))
        };
        rank(self) > rank(other)
    }
}

impl<'a> Lineage<'a> {
    pub(super) fn of(file: &'a Path) -> Self {
        let name = file.file_name().unwrap_or_default().as_encoded_bytes();
        let fits = |(&found, &wanted): (&u8, &u8)| match wanted {
            b'0' => found.is_ascii_digit(),
            b'f' => found.is_ascii_hexdigit(),
            _ => found == wanted,
        };
        let stamp = name.windows(STAMP.len()).find(|part| part.iter().zip(STAMP).all(fits));
        let stem = stamp.or_else(|| name.split(|&byte| byte == b'.').next()).unwrap_or(name);
        Self { stem, is_stamped: stamp.is_some() }
    }
}
