//! A record as the text of a save, which `docs/reference/formats.md` describes. Every fleet and
//! shot that is read is checked by [`Game`], so a save that parses is a legal game.

use std::fmt::{self, Display, Formatter};
use std::num::NonZero;
use std::str::FromStr;

use thiserror::Error;

use super::{Computer, Name, Opponent, PaperOdds, Record, Remote};
use crate::bot::Dossier;
use crate::game::notation::{self, RulesDraft};
use crate::game::{Chart, Ending, Fleet, Game, PerSide, Report, Rules, Shot, Side, Square, text};
use crate::session::solo::{Attempt, Source, daily};

/// The version of the format.
const VERSION: u32 = 1;
/// The reason for a forfeit is cut to this length as it is read.
const MAX_REASON_CHARS: usize = 300;

/// How a save spells a side.
fn number(side: Side) -> &'static str {
    match side {
        Side::First => "1",
        Side::Second => "2",
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (game, remote) = (&self.game, self.remote());
        writeln!(f, "battleship save {VERSION}")?;
        notation::rule_lines(self.rules()).try_for_each(|line| writeln!(f, "{line}"))?;
        write_per_side(f, "player", |side| Some(&self.names[side]))?;
        write_opponent(f, self)?;
        write_each(f, "unordered", NonZero::new(game.unordered_shots()))?;
        write_each(f, "misled", square_list(game.misled.iter()))?;
        write_per_side(f, "fleet", |side| game.fleet(side))?;
        for Shot { by, report } in game.shots() {
            writeln!(f, "shot {} {report}", number(*by))?;
        }
        write_each(f, "aimed", remote.and_then(|it| square_list(it.aimed.iter().copied())))?;
        write_each(f, "resigned", game.resigner().map(number))?;
        if let Some(Ending::Forfeit { loser, reason }) = game.ending() {
            writeln!(f, "forfeit {} {reason}", number(*loser))?;
        }
        write_each(f, "claimed", self.claimed_by().map(number))?;
        write_if(f, "unconfirmed", self.awaits_receipt())?;
        write_per_side(f, "marks", |side| square_list(self.marks[side].iter()))?;
        let assisted = Side::BOTH.into_iter().filter(|&side| self.assisted[side]);
        write_each(f, "assisted", assisted.map(number))?;
        // The match's score gives away other games' results, so it is saved only while this game
        // can be resumed.
        if !self.is_finished() || remote.is_some_and(|remote| remote.invitation.code.is_some()) {
            write_per_side(f, "won", |side| NonZero::new(self.earlier_wins[side]))?;
        }
        write_each(f, "ended", self.ended)?;
        writeln!(f, "end")
    }
}

fn write_opponent(f: &mut Formatter<'_>, record: &Record) -> fmt::Result {
    match &record.opponent {
        Opponent::HotSeat => writeln!(f, "hotseat"),
        Opponent::Target => writeln!(f, "target"),
        Opponent::Paper(PaperOdds::Shown) => writeln!(f, "paper\nodds"),
        Opponent::Paper(PaperOdds::Hidden | PaperOdds::Unasked) => writeln!(f, "paper"),
        Opponent::Challenged => Ok(()),
        Opponent::Solo(Attempt { source, is_practice, par }) => {
            writeln!(f, "{source}")?;
            write_if(f, "practice", *is_practice)?;
            write_each(f, "par", par)
        }
        Opponent::Computer(Computer { bot, folder, seed, dossier }) => {
            // A finished game may be sent to others. So it leaves out the player's folder, and the
            // dossier, which holds the player's fleets in other games.
            let is_unfinished = !record.is_finished();
            let has_learned = *dossier != Dossier::default();
            // A path that reading would change is left out, since it could name another folder.
            let reads_back =
                |path: &&str| path.trim() == *path && !path.contains(text::is_invisible);
            let folder = folder.as_ref().and_then(|folder| folder.to_str()).filter(reads_back);
            writeln!(f, "bot {bot}")?;
            write_each(f, "folder", folder.filter(|_| is_unfinished))?;
            writeln!(f, "seed {seed}")?;
            if has_learned && is_unfinished {
                return writeln!(f, "learned {dossier}");
            }
            write_if(f, "studied", has_learned || record.has_studied)
        }
        Opponent::Remote(Remote { invitation, number, opponent, salt, commitment, .. }) => {
            writeln!(f, "link {invitation}\nnumber {number}")?;
            write_each(f, "opponent", opponent)?;
            write_each(f, "salt", salt)?;
            write_each(f, "commitment", commitment)
        }
    }
}

/// Writes a line that starts with the keyword for each value, and so no line for `None`.
fn write_each(
    f: &mut Formatter<'_>,
    keyword: &str,
    values: impl IntoIterator<Item: Display>,
) -> fmt::Result {
    values.into_iter().try_for_each(|value| writeln!(f, "{keyword} {value}"))
}

/// Writes a line such as `marks 1 C2` for each side that has a value.
fn write_per_side<T: Display>(
    f: &mut Formatter<'_>,
    keyword: &str,
    value: impl Fn(Side) -> Option<T>,
) -> fmt::Result {
    let numbered = |side| Some(format!("{} {}", number(side), value(side)?));
    write_each(f, keyword, Side::BOTH.into_iter().filter_map(numbered))
}

fn write_if(f: &mut Formatter<'_>, keyword: &str, is_so: bool) -> fmt::Result {
    if is_so { writeln!(f, "{keyword}") } else { Ok(()) }
}

/// The squares with spaces between them, or `None` if there are none.
fn square_list(squares: impl Iterator<Item = Square>) -> Option<String> {
    Some(notation::square_list(squares)).filter(|list| !list.is_empty())
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("line {line}: {cause}")]
pub(crate) struct RecordError {
    line: usize,
    cause: String,
}

/// What is wrong with the line that was read last.
type Cause = Box<dyn std::error::Error>;

impl FromStr for Record {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Lines::of(text).read_to_end(read)
    }
}

/// Reads `assist.txt`, in which earlier releases kept the game on paper. It has a save's rules, and
/// then a `report` line for each answer. Returns `None` for a text with another first line.
pub(crate) fn read_position(text: &str) -> Option<Result<Chart, RecordError>> {
    let mut lines = Lines::of(text);
    (text::fold(lines.next()?) == "battleship position 1").then(|| lines.read_to_end(read_reports))
}

fn read_reports(lines: &mut Lines<'_>) -> Result<Chart, Cause> {
    let mut chart = Chart::new(&read_rules(lines)?);
    while let Some(report) = lines.take("report") {
        chart.record(Report::parse(report, chart.rules())?)?;
    }
    Ok(chart)
}

fn read(lines: &mut Lines<'_>) -> Result<Record, Cause> {
    read_version(lines)?;
    let rules = read_rules(lines)?;
    let names = PerSide::new(read_name(lines, Side::First)?, read_name(lines, Side::Second)?);
    let mut record = Record::new(Game::new(&rules), names, read_opponent(lines)?);
    record.has_studied = record.computer().is_some() && lines.take("studied").is_some();
    // Earlier releases let both players have one name.
    if record.is_hot_seat() {
        record.tell_names_apart(Side::Second);
    }
    read_fleets(lines, &mut record)?;
    read_moves(lines, &mut record)?;
    read_settlement(lines, &mut record)?;
    read_notes(lines, &mut record)?;
    Ok(record)
}

fn read_version(lines: &mut Lines<'_>) -> Result<(), Cause> {
    let first = text::fold(lines.next().unwrap_or_default());
    let newer = |it| format!("saved by a newer battleship (format {it}); upgrade to open it");
    match first.strip_prefix("battleship save ").map(str::parse::<u32>) {
        Some(Ok(VERSION)) => Ok(()),
        Some(Ok(version)) if version > VERSION => Err(newer(version).into()),
        _ => Err("not a saved game: it does not start with \"battleship save 1\"".into()),
    }
}

fn read_rules(lines: &mut Lines<'_>) -> Result<Rules, Cause> {
    let mut reader = RulesDraft::from_game_line(lines.expect("game")?)?;
    reader.add_ship(lines.expect("ship")?)?;
    while let Some(ship) = lines.take("ship") {
        reader.add_ship(ship)?;
    }
    Ok(reader.finish()?)
}

fn read_name(lines: &mut Lines<'_>, side: Side) -> Result<Name, Cause> {
    let (found, name) = split_side(lines.expect("player")?)?;
    if found != side || name.is_empty() {
        return Err(format!("expected player {} and a name", number(side)).into());
    }
    // The first release allowed invisible names, and its saves must still open.
    let fallback = if side == Side::First { Name::FIRST } else { Name::SECOND };
    Ok(Name::or(Name::new(name), fallback))
}

fn read_opponent(lines: &mut Lines<'_>) -> Result<Opponent, Cause> {
    if lines.take("hotseat").is_some() {
        return Ok(Opponent::HotSeat);
    }
    if lines.take("paper").is_some() {
        let odds = lines.take("odds").map_or(PaperOdds::Hidden, |_| PaperOdds::Shown);
        return Ok(Opponent::Paper(odds));
    }
    if lines.take("target").is_some() {
        return Ok(Opponent::Target);
    }
    if let Some(source) = read_source(lines)? {
        return Ok(Opponent::Solo(Attempt {
            source,
            is_practice: lines.take("practice").is_some(),
            par: lines.take("par").map(str::parse::<u8>).transpose()?.map(usize::from),
        }));
    }
    if let Some(invitation) = lines.take("link") {
        let mut remote = Remote::new(invitation.parse()?, lines.expect("number")?.parse()?);
        remote.opponent = lines.take("opponent").map(str::parse).transpose()?;
        // Only a rematch is saved before its fleet is placed.
        let salt = if remote.number > 1 { lines.take("salt") } else { Some(lines.expect("salt")?) };
        remote.salt = salt.map(str::parse).transpose()?;
        remote.commitment = lines.take("commitment").map(str::parse).transpose()?;
        return Ok(Opponent::Remote(remote));
    }
    Ok(Opponent::Computer(Computer {
        bot: lines.expect("bot")?.parse()?,
        folder: lines.take("folder").map(Into::into),
        seed: lines.expect("seed")?.parse()?,
        dossier: lines.take("learned").map(str::parse).transpose()?.unwrap_or_default(),
    }))
}

/// Reads a `daily` or a `challenge` line, if one comes next.
fn read_source(lines: &mut Lines<'_>) -> Result<Option<Source>, Cause> {
    if let Some(date) = lines.take("daily") {
        return Ok(Some(Source::Daily(daily::parse_date(date)?)));
    }
    Ok(lines.take("challenge").map(str::parse).transpose()?.map(Source::Challenge))
}

fn read_fleets(lines: &mut Lines<'_>, record: &mut Record) -> Result<(), Cause> {
    if record.is_on_paper() {
        let unordered = lines.take("unordered").map_or(Ok(0), str::parse)?;
        record.game = Game::on_paper(&Chart::new(record.rules()), unordered);
        if let Some(squares) = lines.take("misled") {
            record.game.misled = notation::squares(squares)?.into_iter().collect();
        }
        return Ok(());
    }
    if matches!(record.opponent, Opponent::Solo(_) | Opponent::Target) {
        let (_, fleet) = split_side(lines.expect("fleet")?)?;
        record.game = Game::solo(Fleet::parse(fleet, record.rules())?);
    }
    while let Some(line) = lines.take("fleet") {
        let (side, fleet) = split_side(line)?;
        record.game.place(side, Fleet::parse(fleet, record.rules())?)?;
    }
    // Only a network game is saved without the player's own fleet, and it then has no salt either.
    let is_placing = record.remote().is_some_and(|remote| remote.salt.is_none());
    if is_placing && record.game.is_placed(record.side()) {
        return Err("a fleet needs a salt before it".into());
    }
    if !is_placing && !record.game.is_placed(record.side()) {
        // The error is to name the line where the fleet should have been.
        lines.next();
        return Err(format!("expected fleet {}", number(record.side())).into());
    }
    // Over a network, the other side's commitment stands for its fleet until that is revealed.
    let other = record.side().other();
    let committed = record.remote().is_some_and(|remote| remote.commitment.is_some());
    if committed && !record.game.is_placed(other) {
        record.game.conceal(other)?;
    }
    Ok(())
}

fn read_moves(lines: &mut Lines<'_>, record: &mut Record) -> Result<(), Cause> {
    while let Some(line) = lines.take("shot") {
        let (side, report) = split_side(line)?;
        record.game.apply(side, Report::parse(report, record.rules())?)?;
    }
    if let Opponent::Remote(remote) = &mut record.opponent
        && let Some(squares) = lines.take("aimed")
    {
        remote.aimed = notation::squares(squares)?;
        record.game.check_shots(remote.side(), &remote.aimed)?;
    }
    if let Some(line) = lines.take("resigned") {
        record.game.resign(split_side(line)?.0)?;
    }
    if let Some(line) = lines.take("forfeit") {
        let (loser, reason) = split_side(line)?;
        record.game.forfeit(loser, text::clean_to(reason, MAX_REASON_CHARS));
    }
    Ok(())
}

/// Reads whether a network game was claimed as abandoned, or still awaits the other side's receipt.
fn read_settlement(lines: &mut Lines<'_>, record: &mut Record) -> Result<(), Cause> {
    let Opponent::Remote(remote) = &mut record.opponent else { return Ok(()) };
    // Earlier releases saved an abandoned game and an unrevealed fleet as forfeits. Neither proves
    // who won, so such a game is reopened as unsettled.
    if let Some(Ending::Forfeit { loser, reason }) = record.game.ending().cloned() {
        if reason == "abandoned the game" {
            remote.claimed_by = Some(loser.other());
            record.game.take_back_forfeit();
        } else if lines.take("overdue").is_some() || reason == "never revealed the fleet" {
            record.game.take_back_forfeit();
        }
    }
    if let Some(line) = lines.take("claimed") {
        remote.claimed_by = Some(split_side(line)?.0);
    }
    remote.awaits_receipt = lines.take("unconfirmed").is_some();
    Ok(())
}

/// Reads what is kept beside the moves: pencil marks, hints, the match's score and the time.
fn read_notes(lines: &mut Lines<'_>, record: &mut Record) -> Result<(), Cause> {
    while let Some(line) = lines.take("marks") {
        let (side, squares) = split_side(line)?;
        for square in notation::squares(squares)? {
            if !record.rules().size().contains(square) {
                return Err(format!("{square} is off the board").into());
            }
            record.marks[side].insert(square);
        }
    }
    while let Some(line) = lines.take("assisted") {
        record.assisted[split_side(line)?.0] = true;
    }
    while let Some(line) = lines.take("won") {
        let (side, games) = split_side(line)?;
        record.earlier_wins[side] = games.parse()?;
    }
    record.ended = lines.take("ended").map(str::parse).transpose()?;
    Ok(())
}

/// Splits off a leading player number.
fn split_side(line: &str) -> Result<(Side, &str), Cause> {
    let (word, rest) = split(line);
    let side = Side::BOTH.into_iter().find(|&side| number(side) == word);
    let side = side.ok_or_else(|| format!("\"{}\" is not player 1 or 2", text::excerpt(word)))?;
    Ok((side, rest))
}

/// The first word and the rest, whose inner spaces are kept because a command may need them.
fn split(line: &str) -> (&str, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim_start())
}

/// The lines of a save, without blank lines and comments, and the number of the last line taken.
#[derive(Clone)]
struct Lines<'a> {
    rest: std::str::Lines<'a>,
    number: usize,
}

impl<'a> Lines<'a> {
    fn of(text: &'a str) -> Self {
        Self { rest: text.lines(), number: 0 }
    }

    /// Reads the rest of the text with `read`. An error gets the number of the line at fault.
    fn read_to_end<T>(mut self, read: fn(&mut Self) -> Result<T, Cause>) -> Result<T, RecordError> {
        let mut read_all = || -> Result<T, Cause> {
            let value = read(&mut self)?;
            // Without a last line, a file cut short would pass for an earlier position.
            self.expect("end")?;
            let surplus = |line| format!("\"{}\" comes after the end", text::excerpt(line)).into();
            self.next().map_or(Ok(value), |line| Err(surplus(line)))
        };
        read_all()
            .map_err(|cause| RecordError { line: self.number.max(1), cause: cause.to_string() })
    }

    fn next(&mut self) -> Option<&'a str> {
        loop {
            let line = self.rest.next()?;
            self.number += 1;
            let line = line.trim_matches(|c: char| c.is_whitespace() || text::is_invisible(c));
            if !line.is_empty() && !line.starts_with('#') {
                return Some(line);
            }
        }
    }

    /// Takes the next line if it starts with `keyword`, and returns the rest of that line.
    fn take(&mut self, keyword: &str) -> Option<&'a str> {
        let mut ahead = self.clone();
        let (word, rest) = split(ahead.next()?);
        word.eq_ignore_ascii_case(keyword).then(|| {
            *self = ahead;
            rest
        })
    }

    /// Like [`Self::take`], for a line that must be there.
    fn expect(&mut self, keyword: &str) -> Result<&'a str, Cause> {
        self.take(keyword).ok_or_else(|| match self.next() {
            Some(line) => format!("expected \"{keyword}\", not \"{}\"", text::excerpt(line)).into(),
            None => format!("the file is cut short: expected \"{keyword}\"").into(),
        })
    }
}
