//! A game together with who plays it, which is everything that a save holds.
//!
//! Resume, replay, review and statistics all derive from a [`Record`].

mod name;
mod save;

use std::path::PathBuf;

use jiff::Timestamp;
use sha2::{Digest, Sha256};
use strum::VariantArray;

use super::solo::{Attempt, Challenge, Source};
use crate::bot::{Dossier, Level};
use crate::game::{Ending, Game, PerSide, Rules, Side, Square, SquareSet};
use crate::network::{Commitment, Invitation, PlayerId, Salt, Seat};
use crate::outside_bot::BotSpec;

pub(crate) use name::Name;
pub(crate) use save::read_position;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) game: Game,
    pub(crate) names: PerSide<Name>,
    pub(crate) opponent: Opponent,
    /// Each side's pencil marks on the other's sea.
    pub(crate) marks: PerSide<SquareSet>,
    /// Whether each side has looked at a hint.
    pub(crate) assisted: PerSide<bool>,
    /// In a match between two people, the games that each had won before this one.
    pub(crate) earlier_wins: PerSide<u32>,
    /// When the game ended. The store sets this as it saves. Saves from earlier releases lack it.
    pub(crate) ended: Option<Timestamp>,
    /// Whether a finished save says that the Admiral had studied the player's earlier games.
    pub(crate) has_studied: bool,
}

/// A record, and the file that it was read from.
#[derive(Clone, Debug)]
pub(crate) struct Saved {
    pub(crate) file: PathBuf,
    pub(crate) record: Record,
}

impl Record {
    /// A new game against the computer.
    pub(crate) fn against(bot: BotSpec, seed: u64, rules: &Rules, name: Option<Name>) -> Self {
        let title = match &bot {
            BotSpec::Level(level) => level.title(),
            BotSpec::Program(_) => "Bot",
        };
        let names = PerSide::new(Name::or(name, Name::SOLO), Name::or(None, title));
        let computer = Computer { bot, folder: None, seed, dossier: Dossier::default() };
        Self::new(Game::new(rules), names, Opponent::Computer(computer))
    }

    pub(crate) fn hot_seat(rules: &Rules, first: Option<Name>, second: Option<Name>) -> Self {
        let names = PerSide::new(Name::or(first, Name::FIRST), Name::or(second, Name::SECOND));
        let mut record = Self::new(Game::new(rules), names, Opponent::HotSeat);
        record.tell_names_apart(Side::Second);
        record
    }

    /// A game over the network. A guest's `rules` are used only until the host's arrive.
    pub(crate) fn networked(invitation: Invitation, rules: &Rules, name: Option<Name>) -> Self {
        let names = match invitation.seat {
            Seat::Host => PerSide::new(Name::or(name, Name::HOST), Name::or(None, Name::GUEST)),
            Seat::Guest => PerSide::new(Name::or(None, Name::HOST), Name::or(name, Name::GUEST)),
        };
        Self::new(Game::new(rules), names, Opponent::Remote(Remote::new(invitation, 1)))
    }

    /// A new try at the daily or at a challenge.
    pub(crate) fn try_at(source: Source, is_practice: bool, name: Option<Name>) -> Self {
        let names = PerSide::new(Name::or(name, Name::SOLO), Name::or(None, source.title()));
        let attempt = Attempt { source, is_practice, par: None };
        Self::new(Game::solo(source.fleet()), names, Opponent::Solo(attempt))
    }

    /// A game in which the player only places a fleet, to send to a friend as a challenge.
    pub(crate) fn challenging() -> Self {
        let names = PerSide::new(Name::or(None, Name::SOLO), Name::or(None, "Friend"));
        Self::new(Game::new(&Rules::classic()), names, Opponent::Challenged)
    }

    /// A game of the arena in which one bot fired at a fleet that did not fire back.
    pub(crate) fn lone_bot(game: Game, name: Option<Name>) -> Self {
        let names = PerSide::new(Name::or(name, "Bot"), Name::or(None, "Target"));
        Self::new(game, names, Opponent::Target)
    }

    pub(crate) fn on_paper(game: Game, odds: PaperOdds, name: Option<Name>) -> Self {
        let names = PerSide::new(Name::or(name, Name::SOLO), Name::or(None, "Friend"));
        let mut record = Self::new(game, names, Opponent::Paper(odds));
        record.set_paper_odds(odds);
        record
    }

    pub(crate) fn new(game: Game, names: PerSide<Name>, opponent: Opponent) -> Self {
        Self {
            game,
            names,
            opponent,
            marks: PerSide::default(),
            assisted: PerSide::default(),
            earlier_wins: PerSide::default(),
            ended: None,
            has_studied: false,
        }
    }

    /// If both players have one name, this side's gets a number.
    pub(crate) fn tell_names_apart(&mut self, side: Side) {
        self.names[side] = self.names[side].apart_from(&self.names[side.other()]);
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.game.rules()
    }

    /// The side of the person who keeps this record; in a hot seat, the first.
    pub(crate) fn side(&self) -> Side {
        self.remote().map_or(Side::First, Remote::side)
    }

    /// [`Self::side`], and then the opponent's side.
    pub(crate) fn sides(&self) -> [Side; 2] {
        [self.side(), self.side().other()]
    }

    /// The owners of the two seas, in the order that they are shown. In a hot seat, the sea that
    /// the first player fires at comes first.
    pub(crate) fn seas(&self) -> [Side; 2] {
        if self.is_hot_seat() { [Side::Second, Side::First] } else { self.sides() }
    }

    /// The sides that fire.
    pub(crate) fn shooters(&self) -> impl Iterator<Item = Side> + use<> {
        self.sides().into_iter().take(if self.game.is_solo() { 1 } else { 2 })
    }

    /// The side that can be called "you". In a hot seat or the arena neither can.
    pub(crate) fn you(&self) -> Option<Side> {
        (!matches!(self.opponent, Opponent::HotSeat | Opponent::Target)).then(|| self.side())
    }

    /// The sides that a review is about: the player's own, or else every side that fires.
    pub(crate) fn players(&self) -> Vec<Side> {
        self.you().map_or_else(|| self.shooters().collect(), |you| vec![you])
    }

    pub(crate) fn opponent_name(&self) -> &Name {
        &self.names[self.side().other()]
    }

    pub(crate) fn is_hot_seat(&self) -> bool {
        self.opponent == Opponent::HotSeat
    }

    pub(crate) fn is_on_paper(&self) -> bool {
        self.paper_odds().is_some()
    }

    pub(crate) fn paper_odds(&self) -> Option<PaperOdds> {
        if let Opponent::Paper(odds) = self.opponent { Some(odds) } else { None }
    }

    /// Shows or hides the odds. A game that has ever shown them stays assisted.
    pub(super) fn set_paper_odds(&mut self, odds: PaperOdds) {
        self.opponent = Opponent::Paper(odds);
        self.assisted[Side::First] |= odds == PaperOdds::Shown;
    }

    pub(crate) fn computer(&self) -> Option<&Computer> {
        if let Opponent::Computer(computer) = &self.opponent { Some(computer) } else { None }
    }

    pub(crate) fn attempt(&self) -> Option<&Attempt> {
        if let Opponent::Solo(attempt) = &self.opponent { Some(attempt) } else { None }
    }

    /// The challenge that the player has made, once its fleet is placed.
    pub(crate) fn challenge_made(&self) -> Option<Challenge> {
        let fleet = self.game.fleet(Side::First).filter(|_| self.opponent == Opponent::Challenged);
        fleet.and_then(Challenge::of)
    }

    pub(crate) fn remote(&self) -> Option<&Remote> {
        if let Opponent::Remote(remote) = &self.opponent { Some(remote) } else { None }
    }

    pub(crate) fn remote_mut(&mut self) -> Option<&mut Remote> {
        if let Opponent::Remote(remote) = &mut self.opponent { Some(remote) } else { None }
    }

    /// Whether the result is final. Over a network it is not, until the other side has revealed its
    /// fleet.
    pub(crate) fn is_finished(&self) -> bool {
        match self.game.ending() {
            None => false,
            Some(Ending::Forfeit { .. }) => true,
            Some(_) => self.remote().is_none() || self.game.fleet(self.side().other()).is_some(),
        }
    }

    /// Who won, once that is final.
    pub(crate) fn winner(&self) -> Option<Side> {
        self.game.winner().filter(|_| self.is_finished())
    }

    /// Whether a network game has stopped without a result: it was claimed as abandoned, or the
    /// other side's fleet has not been seen.
    pub(crate) fn is_unsettled(&self) -> bool {
        !self.is_finished() && (self.game.ending().is_some() || self.claimed_by().is_some())
    }

    /// Who has claimed this network game as abandoned.
    pub(crate) fn claimed_by(&self) -> Option<Side> {
        self.remote()?.claimed_by
    }

    /// Whether the game is finished here, but the other machine may not have seen our fleet yet.
    pub(crate) fn awaits_receipt(&self) -> bool {
        self.remote().is_some_and(|remote| remote.awaits_receipt)
    }

    /// The opponent's level, if the opponent is a built-in bot.
    pub(crate) fn level(&self) -> Option<Level> {
        if let BotSpec::Level(level) = self.computer()?.bot { Some(level) } else { None }
    }

    /// The next level up, if the player has sunk a built-in bot's fleet in this game.
    pub(crate) fn next_level(&self) -> Option<Level> {
        let has_won = self.game.ending() == Some(&Ending::Victory { winner: self.side() });
        let beaten = self.level().filter(|_| has_won)?;
        Level::VARIANTS.iter().copied().find(|&level| level > beaten)
    }

    /// Whether the game has gone far enough that it could be resumed from a save.
    pub(crate) fn is_worth_saving(&self) -> bool {
        let is_placed = self.game.is_placed(self.side());
        match &self.opponent {
            Opponent::Computer(_) => is_placed && self.game.is_placed(Side::Second),
            Opponent::HotSeat | Opponent::Target | Opponent::Paper(_) => is_placed,
            Opponent::Challenged => false,
            Opponent::Solo(_) => is_placed && (!self.game.shots().is_empty() || self.is_finished()),
            // A fleet is saved only together with the salt of its commitment.
            Opponent::Remote(remote) => remote.is_under_way() && is_placed == remote.salt.is_some(),
        }
    }

    /// The games that each side has won in this match, counting this one if it is finished.
    pub(crate) fn wins(&self) -> PerSide<u32> {
        let mut wins = self.earlier_wins;
        if let Some(winner) = self.winner() {
            wins[winner] = wins[winner].saturating_add(1);
        }
        wins
    }

    /// A hash of the player's shots and their answers. `games.drills` keeps it, so it must not
    /// change.
    pub(crate) fn shots_hash(&self) -> u64 {
        let mut hash = Sha256::new();
        for report in self.game.chart(self.side().other()).reports() {
            hash.update(format!("{report}\n"));
        }
        hash.finalize().iter().take(8).fold(0, |key, &byte| key << 8 | u64::from(byte))
    }

    pub(crate) fn score(&self, side: Side) -> Score {
        let chart = self.game.chart(side.other());
        Score { shots: chart.reports().len(), hits: chart.hits().len() }
    }
}

/// How one side has shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Score {
    pub(crate) shots: usize,
    pub(crate) hits: usize,
}

impl Score {
    pub(crate) fn hit_rate(self) -> f64 {
        self.hits as f64 / self.shots.max(1) as f64
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Opponent {
    Computer(Computer),
    /// A second person at the same keyboard.
    HotSeat,
    Remote(Remote),
    /// The daily's fleet or a challenge's, which does not fire back.
    Solo(Attempt),
    /// A friend who will be sent the player's fleet as a code. Nothing is played or saved here.
    Challenged,
    /// A fleet that a lone bot fires at in the arena.
    Target,
    /// A friend at the table, whose answers the player marks. The friend's shots are not kept.
    Paper(PaperOdds),
}

/// Whether a game on paper shows the odds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PaperOdds {
    /// The player has yet to say.
    #[default]
    Unasked,
    Hidden,
    Shown,
}

/// Everything that a bot's shots depend on, so that a resumed game goes on exactly as it would
/// have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Computer {
    pub(crate) bot: BotSpec,
    /// Where a program was started. Anywhere else, its command could mean another program.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) seed: u64,
    pub(crate) dossier: Dossier,
}

/// What is saved of a game against another machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remote {
    pub(crate) invitation: Invitation,
    /// The games on one invitation are numbered from 1. The host fires first in the odd ones.
    pub(crate) number: u32,
    /// Who the other player is, if a server has said.
    pub(crate) opponent: Option<PlayerId>,
    /// The salt of our own commitment, once our fleet is placed.
    pub(crate) salt: Option<Salt>,
    /// The hash of the other side's fleet, which that fleet must match when it is revealed.
    pub(crate) commitment: Option<Commitment>,
    /// Our shots that have not been answered yet: one, or a volley.
    pub(crate) aimed: Vec<Square>,
    /// Who has claimed the game as abandoned. The claim lapses when the players meet again.
    pub(crate) claimed_by: Option<Side>,
    /// Whether we have checked the other side's fleet, but it has yet to say that it has checked
    /// ours.
    pub(crate) awaits_receipt: bool,
}

impl Remote {
    /// The reason for a forfeit by a player whom a server saw leave.
    pub(crate) const LEFT: &str = "left the game";

    pub(crate) fn new(invitation: Invitation, number: u32) -> Self {
        Self {
            invitation,
            number,
            opponent: None,
            salt: None,
            commitment: None,
            aimed: Vec::new(),
            claimed_by: None,
            awaits_receipt: false,
        }
    }

    /// Whether there is a match to come back to: our fleet is committed, or this is a rematch.
    pub(crate) fn is_under_way(&self) -> bool {
        self.salt.is_some() || self.number > 1
    }

    /// Whether a newcomer may still take the other seat, because nobody in it has placed a fleet.
    pub(crate) fn is_open_to_newcomers(&self) -> bool {
        self.number == 1 && self.commitment.is_none()
    }

    pub(crate) fn is_host(&self) -> bool {
        self.invitation.seat == Seat::Host
    }

    pub(crate) fn side(&self) -> Side {
        let does_host_start = self.number % 2 == 1;
        if does_host_start == self.is_host() { Side::First } else { Side::Second }
    }
}

#[cfg(test)]
mod tests;
