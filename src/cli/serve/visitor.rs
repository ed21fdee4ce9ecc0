//! The commands of a visitor to a server. They are a list of their own, so that nothing added to
//! the program reaches a visitor unless it is added here: none takes a file, an address or a program.

use std::io::Write;
use std::{iter, panic, thread};

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};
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
use crate::io::entropy;
use crate::machine::Startup;
use crate::plain;
use crate::server::visitor::{Exit, FarTerminal, Visitor};
use crate::server::{screen, visit};
use crate::session::network::protocol::{Code, Invitation};
use crate::session::outside_bot::protocol::BotSpec;
use crate::session::solo::daily;
use crate::session::wording;
use crate::store::Store;

const MAX_COMMAND_BYTES: usize = 2048;

/// Battleship: no command opens the menu, and a command needs -t for the full screen
#[derive(Debug, Parser)]
#[command(bin_name = "ssh -t SERVER", version, term_width = 80)]
struct VisitorLine {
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
    /// Get the odds, shot by shot, for a game on paper
    Assist {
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

/// What is left to do once everything that can give way to other visitors is done.
enum Rest {
    Nothing,
    Screen(Box<Startup>, FarTerminal),
}

pub(super) fn play(visitor: Visitor) -> Exit {
    // A thread cannot get its priority back, so the slow part has one of its own.
    let slow_part = thread::spawn(move || {
        visit::give_way();
        run(visitor)
    });
    let outcome = match slow_part.join().unwrap_or_else(|panic| panic::resume_unwind(panic)) {
        Ok(Rest::Screen(startup, terminal)) => screen::run(*startup, terminal),
        outcome => outcome.map(drop),
    };
    outcome.err().map_or(Exit::default(), |error| Exit {
        status: failure::status(&error),
        complaint: Some(failure::line(format!("{error:#}"))),
    })
}

fn run(Visitor { command, home, machine, notice, terminal }: Visitor) -> Result<Rest> {
    let mut out = terminal.lines();
    let line = match VisitorLine::try_parse_from(words(&command)?) {
        Ok(line) => line,
        Err(error) if error.use_stderr() => return Err(BadArguments::from(error).into()),
        Err(help) => return Ok(write!(out, "{help}").map(|()| Rest::Nothing)?),
    };
    let command = match line.command {
        None => None,
        Some(VisitorCommand::Review { json }) => {
            review::run(ReviewArgs::newest(json), &home, &*machine, &mut out)?;
            return Ok(Rest::Nothing);
        }
        Some(VisitorCommand::Stats(args)) => {
            stats::run(&args, &Store::new(&home), &mut out)?;
            return Ok(Rest::Nothing);
        }
        Some(VisitorCommand::Join { code: None, .. }) => {
            writeln!(out, "{}", wording::open_invitations(&machine.open_invitations()))?;
            return Ok(Rest::Nothing);
        }
        Some(command) => command.game(),
    };
    let (startup, view) = play::prepare(command, home, machine, entropy::fresh_seed()?)?;
    let mut startup = Startup { notice: startup.notice.or(notice), ..startup };
    let has_terminal = terminal.window.is_some();
    match view.or(line.view).choose(&mut startup, has_terminal, |name| terminal.variable(name)) {
        FrontEnd::Screen => Ok(Rest::Screen(Box::new(startup), terminal)),
        FrontEnd::Plain(boards) => {
            plain::run(startup, boards, terminal.into()).map(|()| Rest::Nothing)
        }
    }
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
            Self::Assist { rules, view } => GameCommand::Assist { file: None, rules, view },
            Self::Review { .. } | Self::Stats(_) => return None,
        })
    }
}
