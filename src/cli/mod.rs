//! The command line: the tree of commands, a file for each, and the exit status.

mod arena;
mod bot;
mod flags;
mod layout;
mod manual;
mod odds;
mod play;
mod review;
mod serve;
mod stats;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::{env, panic};

use clap::error::ContextKind;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use crossterm::tty::IsTty;
use jiff::tz::TimeZone;
use thiserror::Error;

use crate::game::text;
use crate::outside_bot::process;
use crate::plain::{self, Streams};
use crate::services::{self, Machine, Offline, OwnMachine, Start};
use crate::store::Store;
use crate::system::entropy;
use crate::tui::{self, Headless};
use flags::{FrontEnd, ViewFlags};

const EXAMPLES: &str = "Examples:
  battleship                      Open the menu
  battleship play --bot admiral   Take on the strongest opponent";

#[derive(Debug, Parser)]
#[command(version, about, after_help = EXAMPLES, max_term_width = 100)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    view: ViewFlags,
}

// In the order of `--help`: the players' commands come first.
#[derive(Debug, Subcommand)]
enum Command {
    #[command(flatten)]
    Game(play::GameCommand),
    /// Print the review of the newest finished game, shot by shot
    Review {
        /// A saved game to review instead
        file: Option<PathBuf>,
        #[command(flatten)]
        args: review::ReviewArgs,
    },
    /// Print your results, streaks and habits
    Stats(stats::StatsArgs),
    /// Draw a suggested fleet
    Layout(layout::LayoutArgs),
    /// Print the chance of a ship on each square, given the shots so far
    Odds(odds::OddsArgs),
    /// Let anyone play here with the ssh that they already have
    Serve(serve::ServeArgs),
    /// Print the table of the players on this machine's server
    Standings(serve::StandingsArgs),
    /// Measure a bot, or play several against each other
    Arena(arena::ArenaArgs),
    /// Speak the bot protocol as one of the built-in opponents
    Bot(bot::BotArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read it
        #[arg(ignore_case = true)]
        shell: Shell,
    },
    /// Print the manual page, in roff
    Man,
}

/// Runs the `battleship` command with this process's arguments.
///
/// The status is 0 when done, 2 for bad arguments and 1 for any other error. An error is also one
/// line on standard error.
pub fn run() -> ExitCode {
    services::survive_file_size_limit();
    let outcome = match CommandLine::try_parse() {
        Ok(args) => dispatch(args),
        Err(error) if error.use_stderr() => Err(BadArguments::from(error).into()),
        Err(help) => help.print().map_err(Into::into),
    };
    outcome.map_or_else(|error| report(&error), |()| ExitCode::SUCCESS)
}

fn dispatch(CommandLine { command, view }: CommandLine) -> anyhow::Result<()> {
    let (out, errors) = (&mut view.output(io::stdout()), &mut io::stderr());
    let letters = view.letters.unwrap_or_default();
    match command {
        None => show(None, view)?,
        Some(Command::Game(command)) => show(Some(command), view)?,
        Some(Command::Review { file, args }) => {
            review::run(file, &args, view.letters, &Store::locate(), &OwnMachine, out, errors)?
        }
        Some(Command::Stats(args)) => {
            stats::run(&args, &Store::locate(), OwnMachine.today(), out, errors)?
        }
        Some(Command::Layout(args)) => layout::run(&args, letters, out)?,
        Some(Command::Odds(args)) => odds::run(&args, letters, out)?,
        Some(Command::Arena(args)) => arena::run(args, out)?,
        Some(Command::Bot(args)) => bot::run(&args, out)?,
        Some(Command::Serve(args)) => serve::run(args)?,
        Some(Command::Standings(args)) => args.run(out, errors)?,
        Some(Command::Completions { shell }) => {
            manual::completions(CommandLine::command(), shell, out)?
        }
        Some(Command::Man) => manual::man(CommandLine::command(), out)?,
    }
    Ok(out.flush()?)
}

/// Opens the full screen or plain mode on this process's terminal.
fn show(command: Option<play::GameCommand>, view: ViewFlags) -> anyhow::Result<()> {
    let mut startup = play::startup(Store::locate(), Arc::new(OwnMachine), entropy::fresh_seed()?);
    if let Some(command) = command {
        startup.start = command.start(&mut startup)?;
    }
    let variable =
        |name: &str| env::var_os(name).unwrap_or_default().to_string_lossy().into_owned();
    let zone = text::excerpt(&variable("TZ"));
    if !zone.is_empty() && TimeZone::try_system().is_err() {
        let notice = format!("The time zone {zone} is unknown, so the daily goes by UTC.");
        play::add_notices(&mut startup, [notice]);
    }
    // Git Bash without ConPTY gives pipes. `is_terminal` accepts them, but they carry only lines.
    let has_terminal = io::stdin().is_tty() && io::stdout().is_tty();
    let is_git_bash = !has_terminal && io::stdin().is_terminal() && io::stdout().is_terminal();
    if is_git_bash && !view.plain && !view.no_boards {
        let advice = "This window has no full screen. For that, run: winpty battleship";
        play::add_notices(&mut startup, [advice.into()]);
    }
    exit_on_panic();
    let outcome = match view.choose(&mut startup, has_terminal, variable) {
        FrontEnd::Screen => tui::run(startup),
        FrontEnd::Plain(boards) => {
            process::kill_all_on_signal()?;
            plain::run(startup, boards, Streams::standard())
        }
    };
    process::kill_all();
    outcome
}

/// Without this, a worker's panic would leave the front end waiting for it for ever.
fn exit_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        report(panic);
        process::kill_all();
        std::process::exit(1);
    }));
}

impl Headless {
    /// Starts as `battleship` would with these arguments and `home` as its `BATTLESHIP_HOME`.
    /// Without `--seed`, the seed is 0.
    pub fn new(home: &Path, arguments: &[&str]) -> anyhow::Result<Self> {
        let args = CommandLine::try_parse_from(["battleship"].iter().chain(arguments))?;
        let mut startup = play::startup(Store::at(home), Arc::new(Offline), 0);
        startup.start = match args.command {
            None => Start::Menu,
            Some(Command::Game(command)) => command.start(&mut startup)?,
            Some(_) => anyhow::bail!("that command has no screen"),
        };
        args.view.apply(&mut startup);
        Ok(Self::start(startup))
    }
}

/// An error that other arguments would avoid.
#[derive(Debug, Error)]
#[error("{0}")]
struct BadArguments(String);

impl BadArguments {
    fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

impl From<clap::Error> for BadArguments {
    /// Keeps the cause and any tip, without the usage and the pointer to `--help`.
    fn from(mut error: clap::Error) -> Self {
        error.remove(ContextKind::Usage);
        let message = error.to_string();
        let paragraphs = message.trim_start_matches("error: ").split("\n\n");
        let kept = paragraphs.filter(|paragraph| !paragraph.starts_with("For more information"));
        Self(kept.map(str::trim).collect::<Vec<_>>().join("; "))
    }
}

fn report(error: &anyhow::Error) -> ExitCode {
    // The reader, such as `head`, has all that it wants.
    if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    warn(&mut io::stderr(), format!("{error:#}"));
    exit_status(error).into()
}

fn exit_status(error: &anyhow::Error) -> u8 {
    if error.is::<BadArguments>() { 2 } else { 1 }
}

fn error_line(cause: impl Display) -> String {
    format!("battleship: {}", text::clean(&cause.to_string()))
}

/// Writes one line to standard error. If that is closed, there is nobody left to tell.
fn warn(errors: &mut impl Write, cause: impl Display) {
    let _ = writeln!(errors, "{}", error_line(cause));
}
