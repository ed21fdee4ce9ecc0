//! All that the statistics, the menus and the list of past games need of one game, and its form
//! as one line of text.

use std::fmt;

use jiff::Timestamp;
use strum::{IntoStaticStr, VariantArray};

use super::Grading;
use crate::bot::Level;
use crate::coach;
use crate::game::notation::Rule;
use crate::game::{Ending, Rules, Side, Size, Square, SquareSet, text};
use crate::network::PlayerId;
use crate::outside_bot::BotSpec;
use crate::session::record::{Opponent, Record, Score};
use crate::session::solo::{Attempt, Source};
use crate::session::wording;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameSummary {
    /// [`Record::shots_hash`], by which a grade finds its game.
    pub(crate) shots_hash: u64,
    /// How many shots both sides have fired.
    pub(crate) moves: usize,
    pub(crate) ended: Option<Timestamp>,
    pub(crate) result: GameResult,
    /// Whether it ended with a fleet sunk.
    pub(crate) is_fought_out: bool,
    /// Whether the other machine has yet to confirm the result.
    pub(crate) awaits_receipt: bool,
    pub(crate) rival: Rival,
    /// Who the rival is, if a server has said.
    pub(crate) rival_id: Option<PlayerId>,
    /// The name of the player, or in a hot seat of the first.
    pub(crate) player: String,
    /// A preset's name, or `Custom 10x10`.
    pub(crate) rules: String,
    /// What tells custom rules of one size apart: `fleet=5,4 touching=no`. It is empty for a
    /// preset.
    pub(crate) house_rules: String,
    pub(crate) size: Size,
    /// See [`coach::fits_scale`].
    pub(crate) fits_scale: bool,
    pub(crate) is_assisted: bool,
    pub(crate) score: Score,
    /// Where the player's ships lay.
    pub(crate) fleet: SquareSet,
    pub(crate) grading: Grading,
}

/// How a game stands for the player, or in a hot seat for the first player. Files hold its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum GameResult {
    #[strum(to_string = "{turn}")]
    Playing {
        turn: usize,
    },
    /// A network game that stopped without a result.
    Unsettled,
    Won,
    Lost,
}

impl GameResult {
    pub(crate) fn is_final(self) -> bool {
        matches!(self, Self::Won | Self::Lost)
    }
}

impl GameSummary {
    pub(crate) fn of(record: &Record) -> Self {
        let (game, side) = (&record.game, record.side());
        let result = match record.winner() {
            Some(winner) if winner == side => GameResult::Won,
            Some(_) => GameResult::Lost,
            None if record.is_unsettled() => GameResult::Unsettled,
            None => GameResult::Playing { turn: game.round() },
        };
        Self {
            shots_hash: record.shots_hash(),
            moves: game.shots().len(),
            ended: record.ended,
            result,
            is_fought_out: matches!(game.ending(), Some(Ending::Victory { .. })),
            awaits_receipt: record.awaits_receipt(),
            rival: Rival::of(record),
            rival_id: record.remote().and_then(|remote| remote.opponent),
            player: record.names[side].to_string(),
            rules: wording::rules_title(record.rules()),
            house_rules: house_rules(record.rules()),
            size: record.rules().size(),
            fits_scale: coach::fits_scale(record.rules()),
            is_assisted: record.assisted[side],
            score: record.score(side),
            fleet: game.spans(side).iter().flat_map(|span| span.squares()).collect(),
            grading: Grading::Awaited,
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.result.is_final()
    }

    /// Whether the player sank the other fleet.
    pub(crate) fn has_sunk(&self) -> bool {
        self.result == GameResult::Won && self.is_fought_out
    }

    pub(crate) fn awaits_grade(&self) -> bool {
        self.grading == Grading::Awaited && self.is_finished() && self.rival.faced_the_player()
    }

    /// Why a finished game's aim cannot be compared with that of the others, if it cannot.
    pub(crate) fn why_not_charted(&self) -> Option<&'static str> {
        Some(match &self.rival {
            Rival::HotSeat(_) => "anyone may have sat in a hot seat",
            Rival::Solo(attempt) if attempt.is_practice => "it was practice",
            _ if !self.fits_scale => "only classic games are compared",
            _ if self.is_assisted => "it had hints",
            _ if !self.is_fought_out => "it was not played to the end",
            Rival::Paper if self.grading == Grading::NoAim => "its aim could not be judged",
            _ if self.grading == Grading::NoAim => "it had too few shots",
            _ => return None,
        })
    }

    /// Reads the line that `Display` writes, or gives `None` if it is damaged.
    pub(crate) fn parse(line: &str) -> Option<Self> {
        let mut fields = line.split('\t');
        let mut next = || fields.next();
        let shots_hash = u64::from_str_radix(next()?, 16).ok()?;
        let result = match next()? {
            "won" => GameResult::Won,
            "lost" => GameResult::Lost,
            "unsettled" => GameResult::Unsettled,
            turn => GameResult::Playing { turn: turn.parse().ok()? },
        };
        let flags = next()?;
        let (rival, player, rules) = (visible(next()?)?, visible(next()?)?, visible(next()?)?);
        let ((width, height), (hits, shots)) = (next()?.split_once('x')?, next()?.split_once('/')?);
        let count = |text: &str| text.parse::<u16>().ok().map(usize::from);
        Some(Self {
            shots_hash,
            result,
            is_fought_out: flags.contains('e'),
            awaits_receipt: flags.contains('r'),
            fits_scale: flags.contains('c'),
            is_assisted: flags.contains('h'),
            rival: Rival::parse(rival)?,
            player: player.into(),
            rules: rules.into(),
            size: Size::new(width.parse().ok()?, height.parse().ok()?).ok()?,
            score: Score { shots: count(shots)?, hits: count(hits)? },
            fleet: parse_squares(next()?),
            // `games.results`, which an earlier release wrote, has squares in this field. Nothing
            // needs them, so they read as zero moves.
            moves: next()?.parse().unwrap_or_default(),
            grading: Grading::parse(next()?)?,
            house_rules: visible(next().unwrap_or_default())?.into(),
            ended: next().and_then(|time| time.parse().ok()),
            rival_id: next().and_then(|id| id.parse().ok()),
        })
    }
}

/// Refuses a field with a control character or the like, which could reach the terminal.
fn visible(field: &str) -> Option<&str> {
    field.chars().all(|c| text::is_joiner(c) || !text::is_invisible(c)).then_some(field)
}

/// The ships' lengths, and each other rule that is not the classic game's.
fn house_rules(rules: &Rules) -> String {
    if rules.preset().is_some() {
        return String::new();
    }
    let lengths: Vec<String> = rules.ships().iter().map(|ship| ship.length().to_string()).collect();
    let (mut words, classic) = (format!("fleet={}", lengths.join(",")), Rules::classic());
    for rule in Rule::VARIANTS.iter().filter(|rule| !matches!(rule, Rule::Size | Rule::Fleet)) {
        if rule.value_in(rules) != rule.value_in(&classic) {
            words += &format!(" {rule}={}", rule.value_in(rules));
        }
    }
    words
}

/// The line in `games.summaries` and `games.results`. It has these fields, with tabs between them:
///
/// 1. The hash of the shots, as 16 hexadecimal digits.
/// 2. `won`, `lost`, `unsettled`, or the number of the turn that is being played.
/// 3. Four flags, each a letter or `-`: `e` if it ended with a fleet sunk, `r` if it awaits a
///    receipt, `c` if its rules fit the classic scale, and `h` if the player had hints.
/// 4. The [`Rival`], such as `level Hunter` or `friend Ann`.
/// 5. The player's name.
/// 6. The title of the rules.
/// 7. The board's size, such as `10x10`.
/// 8. The player's hits and shots, such as `17/45`.
/// 9. The squares of the player's fleet, as [`two_letters`] each.
/// 10. The number of shots that both sides fired.
/// 11. The [`Grading`].
/// 12. Any house rules.
/// 13. When the game ended, if that is known.
/// 14. The rival's id on a server. This field is left out if there is none.
///
/// Lines from earlier releases may stop after the grading.
impl fmt::Display for GameSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shots_hash, result, rival, player, rules, size, score, moves, .. } = self;
        let fleet = String::from_iter(self.fleet.iter().flat_map(two_letters));
        let flags = [
            (self.is_fought_out, 'e'),
            (self.awaits_receipt, 'r'),
            (self.fits_scale, 'c'),
            (self.is_assisted, 'h'),
        ];
        let flags = String::from_iter(flags.map(|(is_set, flag)| if is_set { flag } else { '-' }));
        write!(f, "{shots_hash:016x}\t{result}\t{flags}\t{rival}\t{player}\t{rules}\t{size}\t")?;
        write!(f, "{}/{}\t{fleet}\t{moves}\t", score.hits, score.shots)?;
        write!(f, "{}\t{}\t", self.grading, self.house_rules)?;
        write!(f, "{}", self.ended.map(|time| time.to_string()).unwrap_or_default())?;
        self.rival_id.map_or(Ok(()), |id| write!(f, "\t{id}"))
    }
}

/// A square as the two letters of its column and its row, so that B3 is `Bc`.
fn two_letters(square: Square) -> [char; 2] {
    [square.letter(), char::from(b'a' + square.row())]
}

/// Reads a run of squares that are written as [`two_letters`] each.
fn parse_squares(text: &str) -> SquareSet {
    let square = |pair: &[u8]| Square::new(pair[0].wrapping_sub(b'A'), pair[1].wrapping_sub(b'a'));
    text.as_bytes().chunks_exact(2).filter_map(square).collect()
}

/// Who a game was against. The levels sort first, weakest first.
///
/// Each variant converts to the word for its kind, which files hold and so must not change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Rival {
    Level(Level),
    /// A `cmd:` bot, by the name that it gave.
    #[strum(serialize = "bot")]
    Program(String),
    Friend(String),
    /// Any friend who cannot be told from another, and so has no record against the player.
    #[strum(serialize = "friend")]
    Unnamed,
    /// The second player at one keyboard.
    HotSeat(String),
    Solo(Attempt),
    /// A fleet that a lone bot fired at in the arena.
    Target,
    /// A friend at the table, whose own shots are not known.
    Paper,
}

impl Rival {
    fn of(record: &Record) -> Self {
        let name = || record.opponent_name().to_string();
        match &record.opponent {
            Opponent::Computer(computer) => match computer.bot {
                BotSpec::Level(level) => Self::Level(level),
                BotSpec::Program(_) => Self::Program(name()),
            },
            Opponent::Remote(_) | Opponent::Challenged => Self::Friend(name()),
            Opponent::HotSeat => Self::HotSeat(record.names[Side::Second].to_string()),
            Opponent::Solo(attempt) => Self::Solo(*attempt),
            Opponent::Target => Self::Target,
            Opponent::Paper(_) => Self::Paper,
        }
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Level(level) => level.title(),
            Self::Program(name) | Self::Friend(name) | Self::HotSeat(name) => name,
            Self::Solo(attempt) => attempt.source.title(),
            Self::Unnamed => "Unnamed friend",
            Self::Target => "Target",
            Self::Paper => "Friend",
        }
    }

    fn kind(&self) -> &'static str {
        self.into()
    }

    /// The name, and what it is if that could be mistaken: `Admiral (friend)`.
    pub(crate) fn label(&self) -> String {
        let is_namesake = level_titled(self.name()).is_some();
        match self {
            Self::Program(name) | Self::Friend(name) if is_namesake => {
                format!("{name} ({})", self.kind())
            }
            _ => self.name().into(),
        }
    }

    /// Whether this rival played against the owner of the saves. Anyone may have sat in a hot seat,
    /// and a target was fired at by a bot.
    pub(crate) fn faced_the_player(&self) -> bool {
        !matches!(self, Self::HotSeat(_) | Self::Target)
    }

    /// Reads what `Display` writes.
    fn parse(text: &str) -> Option<Self> {
        let (kind, rest) = text.split_once(' ')?;
        Some(match kind {
            "level" => Self::Level(level_titled(rest)?),
            "bot" => Self::Program(rest.into()),
            "friend" => Self::Friend(rest.into()),
            "hotseat" => Self::HotSeat(rest.into()),
            "solo" => Self::Solo(parse_attempt(rest)?),
            "target" => Self::Target,
            "paper" => Self::Paper,
            _ => return None,
        })
    }
}

fn level_titled(name: &str) -> Option<Level> {
    Level::all().iter().copied().find(|level| level.title().eq_ignore_ascii_case(name))
}

fn parse_attempt(text: &str) -> Option<Attempt> {
    let mut words = text.split(' ');
    let source = match (words.next()?, words.next()?) {
        ("daily", date) => Source::Daily(date.parse().ok()?),
        (_, code) => Source::Challenge(code.parse().ok()?),
    };
    let is_practice = words.next()? == "practice";
    let par = words.next().map(str::parse::<u8>).transpose().ok()?.map(usize::from);
    Some(Attempt { source, is_practice, par })
}

/// `friend Ann`, or `solo daily 2026-03-01 first 44` with its par.
impl fmt::Display for Rival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Solo(Attempt { source, is_practice, par }) = self else {
            return write!(f, "{} {}", self.kind(), self.name());
        };
        write!(f, "{} {source} {}", self.kind(), if *is_practice { "practice" } else { "first" })?;
        par.map_or(Ok(()), |par| write!(f, " {par}"))
    }
}
