//! The commands of a visitor to a server. They are a list of their own, so that nothing added to
//! the program reaches a visitor unless it is added here: none takes a file, an address or a program.

use std::io::Write;
use std::sync::Arc;
use std::{iter, panic, thread};

use anyhow::{Result, ensure};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use jiff::civil::Date;
use strum::VariantArray;

use crate::bot::Level;
use crate::cli::choice::Choice;
use crate::cli::failure::{self, BadArguments};
use crate::cli::play::{self, ChallengeArgs, GameCommand, PlayerFlags};
use crate::cli::review::{self, ReviewArgs};
use crate::cli::rule_flags::RuleFlags;
use crate::cli::seed_flag::SeedFlag;
use crate::cli::stats::{self, StatsArgs};
use crate::cli::view_flags::{FrontEnd, ViewFlags};
use crate::network::{Code, Invitation};
use crate::outside_bot::BotSpec;
use crate::plain;
use crate::server::{Exit, RemoteTerminal, Visitor, screen};
use crate::services::{Machine, Startup};
use crate::session::solo::daily;
use crate::session::wording;
use crate::store::Store;
use crate::system::{entropy, threads};

const MAX_COMMAND_BYTES: usize = 2048;
const TIME_ZONE_TIP: &str =
    "For the daily of your own date, give ssh your time zone:\n  -o SetEnv=TZ=Europe/Paris";

/// Battleship: no command opens the menu, and a command needs -t for the full screen
#[derive(Debug, Parser)]
#[command(version, term_width = 80)]
struct VisitorArgs {
    #[command(subcommand)]
    command: Option<VisitorCommand>,
    #[command(flatten)]
    view: ViewFlags,
}

#[derive(Debug, Subcommand)]
enum VisitorCommand {
    /// Go straight to a game against the computer, or a friend at your keyboard
    Play {
        /// The computer's level
        #[arg(long, value_name = "LEVEL", value_parser = Choice::of(Level::VARIANTS), conflicts_with = "hotseat")]
        bot: Option<Level>,
        /// Two players at your keyboard
        #[arg(long)]
        hotseat: bool,
        /// Keep the Admiral from studying your past games
        #[arg(long)]
        no_learning: bool,
        #[command(flatten)]
        seed: SeedFlag,
        #[command(flatten)]
        player: PlayerFlags,
        #[command(flatten)]
        rules: RuleFlags,
        #[command(flatten)]
        view: ViewFlags,
    },
    /// Invite another visitor
    Host {
        /// Show the invitation to everyone on this server
        #[arg(long)]
        open: bool,
        #[command(flatten)]
        player: PlayerFlags,
        #[command(flatten)]
        rules: RuleFlags,
        #[command(flatten)]
        view: ViewFlags,
    },
    /// Accept an invitation
    Join {
        /// The nine digits that the host shows; without them, the open invitations are listed
        code: Option<Code>,
        #[command(flatten)]
        player: PlayerFlags,
        #[command(flatten)]
        view: ViewFlags,
    },
    /// Sink today's fleet in as few shots as you can
    Daily {
        /// Practise on an earlier day's fleet
        #[arg(long, value_name = "YYYY-MM-DD", value_parser = daily::parse_date)]
        date: Option<Date>,
        #[command(flatten)]
        view: ViewFlags,
    },
    /// Hide a fleet for a friend and get a line to send them, or sink theirs
    Challenge(ChallengeArgs),
    /// Carry on your newest unfinished game
    Resume(ViewFlags),
    /// Step through your newest finished game
    Replay(ViewFlags),
    /// Keep the score of a game on paper, and get the odds shot by shot
    Assist {
        /// Only keep the score, for the review afterwards
        #[arg(long)]
        no_odds: bool,
        #[command(flatten)]
        rules: RuleFlags,
        #[command(flatten)]
        view: ViewFlags,
    },
    /// Print the review of your newest finished game
    Review {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print your results, streaks and habits
    Stats(StatsArgs),
}

/// A game that is ready for the full screen.
struct FullScreen(Startup, RemoteTerminal);

pub(super) fn play(visitor: Arc<Visitor>, command: &str, terminal: RemoteTerminal) -> Exit {
    // A thread cannot get its priority back, so all but the full screen has one of its own.
    let outcome = thread::scope(|scope| {
        let giving_way = scope.spawn(|| {
            threads::give_way();
            run(visitor, command, terminal)
        });
        giving_way.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    });
    let outcome = match outcome {
        Ok(Some(FullScreen(startup, terminal))) => screen::run(startup, terminal),
        outcome => outcome.map(drop),
    };
    outcome.err().map_or(Exit::default(), |error| Exit {
        status: failure::status(&error),
        complaint: Some(failure::line(format!("{error:#}"))),
    })
}

/// Carries out the command, unless it is for the full screen.
fn run(
    visitor: Arc<Visitor>,
    command: &str,
    terminal: RemoteTerminal,
) -> Result<Option<FullScreen>> {
    let (mut out, mut errors) = (terminal.lines(), terminal.error_lines());
    let args = match parse(words(command)?, &visitor) {
        Ok(args) => args,
        Err(error) if error.use_stderr() => return Err(BadArguments::from(error).into()),
        Err(help) => return Ok(write!(out, "{help}").map(|()| None)?),
    };
    let home = visitor.home();
    match args.command {
        Some(VisitorCommand::Review { json }) => {
            review::run(ReviewArgs::newest(json), &home, &*visitor, &mut out, &mut errors)?;
        }
        Some(VisitorCommand::Stats(args)) => {
            stats::run(&args, &Store::new(&home), visitor.today(), &mut out, &mut errors)?
        }
        Some(VisitorCommand::Join { code: None, .. }) => {
            writeln!(out, "{}", wording::open_invitations(&visitor.open_invitations()))?;
        }
        command => {
            return start(command.and_then(VisitorCommand::game), args.view, visitor, terminal);
        }
    }
    Ok(None)
}

fn start(
    command: Option<GameCommand>,
    leading: ViewFlags,
    visitor: Arc<Visitor>,
    terminal: RemoteTerminal,
) -> Result<Option<FullScreen>> {
    let (mut startup, view) =
        play::prepare(command, visitor.home(), visitor.clone(), entropy::fresh_seed()?)?;
    let notices: Vec<_> = visitor.take_notices().into_iter().chain(startup.notice).collect();
    startup.notice = (!notices.is_empty()).then(|| notices.join(" "));
    let variable = |name: &str| terminal.variable(name);
    match view.or(leading).choose(&mut startup, terminal.has_window(), variable) {
        FrontEnd::Screen => Ok(Some(FullScreen(startup, terminal))),
        FrontEnd::Plain(boards) => plain::run(startup, boards, terminal.into()).map(|()| None),
    }
}

/// Without the `--` in the usage, `ssh` would take a leading flag for one of its own.
fn parse(
    words: impl Iterator<Item = String>,
    visitor: &Visitor,
) -> clap::error::Result<VisitorArgs> {
    let command = VisitorArgs::command()
        .bin_name(format!("{} --", visitor.ssh_line()))
        .after_help(format!("{}\n\n{TIME_ZONE_TIP}", visitor.terms()));
    VisitorArgs::from_arg_matches(&command.try_get_matches_from(words)?)
}

/// The command as a shell would split it, after the program's name, which people may type too.
fn words(command: &str) -> Result<impl Iterator<Item = String>> {
    ensure!(
        command.len() <= MAX_COMMAND_BYTES,
        BadArguments::new(format!("the command is longer than {MAX_COMMAND_BYTES} bytes"))
    );
    let words = shlex::split(command).ok_or(BadArguments::new("a quote is not closed"))?;
    let words = words.into_iter().skip_while(|word| word == "battleship");
    Ok(iter::once("battleship".into()).chain(words))
}

impl VisitorCommand {
    fn game(self) -> Option<GameCommand> {
        Some(match self {
            Self::Play { bot, hotseat, no_learning, seed, player, rules, view } => {
                let bot = bot.map(BotSpec::Level);
                GameCommand::Play { bot, hotseat, no_learning, seed, player, rules, view }
            }
            Self::Host { open, player, rules, view } => {
                let invitation = Invitation::host_on_server();
                GameCommand::Meet { invitation, is_open: open, player, rules, view }
            }
            Self::Join { code, player, view } => {
                let (invitation, rules) =
                    (Invitation::guest_on_server(code?), RuleFlags::default());
                GameCommand::Meet { invitation, is_open: false, player, rules, view }
            }
            Self::Daily { date, view } => GameCommand::Daily { date, view },
            Self::Challenge(args) => GameCommand::Challenge(args),
            Self::Resume(view) => GameCommand::Resume { file: None, port: None, view },
            Self::Replay(view) => GameCommand::Replay { file: None, view },
            Self::Assist { no_odds, rules, view } => {
                GameCommand::Assist { file: None, no_odds, rules, view }
            }
            Self::Review { .. } | Self::Stats(_) => return None,
        })
    }
}
