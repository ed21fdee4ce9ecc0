//! A record as the text of a save. `docs/reference/formats.md` describes the format.

use std::fmt;

use super::{Computer, Opponent, PaperOdds, Record, Remote, VERSION};
use crate::bot::Dossier;
use crate::game::{Ending, Shot, Side, notation, text};
use crate::session::solo::Attempt;

pub(super) fn number(side: Side) -> &'static str {
    match side {
        Side::First => "1",
        Side::Second => "2",
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "battleship save {VERSION}")?;
        for line in notation::rule_lines(self.rules()) {
            writeln!(f, "{line}")?;
        }
        for side in Side::BOTH {
            writeln!(f, "player {} {}", number(side), self.names[side])?;
        }
        write_opponent(f, self)?;
        if self.game.unordered_shots() > 0 {
            writeln!(f, "unordered {}", self.game.unordered_shots())?;
        }
        for side in Side::BOTH {
            if let Some(fleet) = self.game.fleet(side) {
                writeln!(f, "fleet {} {fleet}", number(side))?;
            }
        }
        for Shot { by, report } in self.game.shots() {
            writeln!(f, "shot {} {report}", number(*by))?;
        }
        if let Some(remote) = self.remote().filter(|remote| !remote.aimed.is_empty()) {
            writeln!(f, "aimed {}", notation::square_list(remote.aimed.iter().copied()))?;
        }
        if let Some(loser) = self.game.resigner() {
            writeln!(f, "resigned {}", number(loser))?;
        }
        if let Some(Ending::Forfeit { loser, reason }) = self.game.ending() {
            writeln!(f, "forfeit {} {reason}", number(*loser))?;
        }
        if let Some(side) = self.claimed_by() {
            writeln!(f, "claimed {}", number(side))?;
        }
        if self.awaits_receipt() {
            writeln!(f, "unconfirmed")?;
        }
        for side in Side::BOTH.into_iter().filter(|&side| !self.marks[side].is_empty()) {
            let squares = notation::square_list(self.marks[side].iter());
            writeln!(f, "marks {} {squares}", number(side))?;
        }
        for side in Side::BOTH.into_iter().filter(|&side| self.assisted[side]) {
            writeln!(f, "assisted {}", number(side))?;
        }
        // The match's score tells of other games, so it is kept only while this one can be resumed.
        if !self.is_finished() || self.remote().is_some_and(|it| it.invitation.code.is_some()) {
            for side in Side::BOTH.into_iter().filter(|&side| self.earlier_wins[side] > 0) {
                writeln!(f, "won {} {}", number(side), self.earlier_wins[side])?;
            }
        }
        if let Some(time) = self.ended {
            writeln!(f, "ended {time}")?;
        }
        writeln!(f, "end")
    }
}

fn write_opponent(f: &mut fmt::Formatter<'_>, record: &Record) -> fmt::Result {
    match &record.opponent {
        Opponent::HotSeat => writeln!(f, "hotseat")?,
        Opponent::Target => writeln!(f, "target")?,
        Opponent::Paper(PaperOdds::Shown) => writeln!(f, "paper\nodds")?,
        Opponent::Paper(PaperOdds::Hidden | PaperOdds::Unasked) => writeln!(f, "paper")?,
        Opponent::Challenged => {}
        Opponent::Solo(Attempt { source, is_practice, par }) => {
            writeln!(f, "{source}")?;
            if *is_practice {
                writeln!(f, "practice")?;
            }
            if let Some(par) = par {
                writeln!(f, "par {par}")?;
            }
        }
        Opponent::Computer(Computer { bot, folder, seed, dossier }) => {
            writeln!(f, "bot {bot}")?;
            // A finished game may be sent to others, who have no need of the player's paths.
            let folder = folder.as_ref().filter(|_| !record.is_finished());
            let reads_back =
                |path: &&str| path.trim() == *path && !path.contains(text::is_invisible);
            if let Some(folder) = folder.and_then(|folder| folder.to_str()).filter(reads_back) {
                writeln!(f, "folder {folder}")?;
            }
            writeln!(f, "seed {seed}")?;
            // The dossier holds the player's fleets in other games, so a finished save leaves it out.
            match *dossier != Dossier::default() {
                true if !record.is_finished() => writeln!(f, "learned {dossier}")?,
                has_learned if has_learned || record.has_studied => writeln!(f, "studied")?,
                _ => {}
            }
        }
        Opponent::Remote(Remote { invitation, number, salt, commitment, .. }) => {
            writeln!(f, "link {invitation}\nnumber {number}")?;
            if let Some(salt) = salt {
                writeln!(f, "salt {salt}")?;
            }
            if let Some(commitment) = commitment {
                writeln!(f, "commitment {commitment}")?;
            }
        }
    }
    Ok(())
}
