//! The command line: the tree of commands, and how an error becomes one line and an exit status.
//!
//! The other files each carry out one command or a few related ones. In the types that derive
//! clap's traits, a doc comment is the text of `--help`.

mod arena;
mod bot;
mod flags;
mod layout;
mod manual;
mod odds;
mod play;
mod review;
#[cfg(feature = "ssh")]
mod serve;
mod stats;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::{env, panic};

use anyhow::{Result, bail};
use clap::error::ContextKind;
use clap::{Parser, Subcommand};
use clap_complete::Shell;
use crossterm::tty::IsTty;
use jiff::tz::TimeZone;
use thiserror::Error;

use crate::game::text;
use crate::outside_bot::process;
use crate::plain::{self, Streams};
use crate::services::{self, Machine, Offline, OwnMachine, Startup};
use crate::store::{Standings, Store};
use crate::system::entropy;
use crate::tui::{self, Headless};
use flags::{FrontEnd, JsonFlag, ViewFlags};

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
        format: JsonFlag,
    },
    /// Print your results, streaks and habits
    Stats(JsonFlag),
    /// Draw a suggested fleet
    Layout(layout::LayoutArgs),
    /// Print the chance of a ship on each square, given the shots so far
    Odds(odds::OddsArgs),
    /// Run a server that people play on with ssh, installing nothing
    #[cfg(feature = "ssh")]
    Serve(serve::Options),
    /// Run a server for ssh; this needs a build with --features ssh
    #[cfg(not(feature = "ssh"))]
    Serve {
        #[arg(allow_hyphen_values = true, hide = true)]
        _flags: Vec<String>,
    },
    /// Print the wins and losses of the players on your server
    Standings(JsonFlag),
    /// Measure a bot, or play several against each other
    Arena(arena::ArenaArgs),
    /// Run a built-in opponent as a program, in the bot protocol
    Bot(bot::BotArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell that the script is for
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

fn dispatch(CommandLine { command, view }: CommandLine) -> Result<()> {
    let (out, errors) = (&mut view.output(io::stdout()), &mut io::stderr());
    let letters = view.letters.unwrap_or_default();
    let startup = || {
        entropy::fresh_seed().map(|seed| view.startup(Store::locate(), Arc::new(OwnMachine), seed))
    };
    match command {
        None => show(None, view, startup()?)?,
        Some(Command::Game(command)) => show(Some(command), view, startup()?)?,
        Some(Command::Review { file, format }) => {
            review::run(file, format, startup()?, out, errors)?
        }
        Some(Command::Stats(format)) => {
            stats::run(format, &Store::locate(), OwnMachine.today(), out, errors)?
        }
        Some(Command::Layout(args)) => layout::run(&args, letters, out)?,
        Some(Command::Odds(args)) => odds::run(&args, letters, out)?,
        Some(Command::Arena(args)) => arena::run(args, out)?,
        Some(Command::Bot(args)) => bot::run(&args, out)?,
        #[cfg(feature = "ssh")]
        Some(Command::Serve(options)) => serve::run(options, server_folder()?)?,
        #[cfg(not(feature = "ssh"))]
        Some(Command::Serve { .. }) => bail!(
            "this build has no server; use a release binary, or build one with: \
             cargo install --locked --path . --features ssh"
        ),
        Some(Command::Standings(format)) => {
            let standings = Standings::read(&server_folder()?.join("players"), OwnMachine.today())?;
            standings.complaints.iter().for_each(|complaint| warn(errors, complaint));
            stats::print_standings(format, &standings, out)?;
        }
        Some(Command::Completions { shell }) => manual::completions(shell, out)?,
        Some(Command::Man) => manual::man(out)?,
    }
    Ok(out.flush()?)
}

/// Where a server on this machine keeps its host key and its players' games.
fn server_folder() -> Result<PathBuf> {
    Store::locate().beside("server")
}

/// Opens the full screen or plain mode on this process's terminal, on the menu or a command's game.
fn show(command: Option<play::GameCommand>, view: ViewFlags, mut startup: Startup) -> Result<()> {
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
    // Git Bash without ConPTY connects a program to pipes. `is_terminal` takes them for a terminal,
    // but they carry only whole lines, and crossterm's `is_tty` rightly refuses them.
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

/// Makes a panic on any thread end the process. Otherwise a worker's panic would leave the front
/// end waiting for that worker for ever.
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
    pub fn new(home: &Path, arguments: &[&str]) -> Result<Self> {
        let args = CommandLine::try_parse_from(["battleship"].iter().chain(arguments))?;
        let mut startup = args.view.startup(Store::at(home), Arc::new(Offline), 0);
        match args.command {
            None => {}
            Some(Command::Game(command)) => startup.start = command.start(&mut startup)?,
            Some(_) => bail!("that command has no screen"),
        }
        Ok(Self::start(startup))
    }
}

/// An error that is the fault of the arguments. It gives the exit status 2.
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
    // A closed pipe is no error: a reader such as `head` has all that it wants.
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
