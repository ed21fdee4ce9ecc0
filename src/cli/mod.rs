//! The command line: its arguments, a file for each command, and the exit status.

mod arena;
mod args;
mod bot;
mod choice;
mod completions;
mod failure;
mod layout;
mod letters_flag;
mod man_page;
mod odds;
mod play;
mod review;
mod rule_flags;
mod saved;
mod seed_flag;
mod serve;
mod stats;
mod view_flags;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;

use crate::services::{Machine, Offline, OwnMachine, startup};
use crate::store::{Home, Store};
use crate::system::entropy;
use crate::tui::Headless;
use args::{Command, CommandLine};
use failure::BadArguments;
use view_flags::ViewFlags;

/// Runs the `battleship` command with this process's arguments.
///
/// The status is 0 when done, 2 for bad arguments and 1 for any other error. An error is also one
/// line on standard error.
pub fn run() -> ExitCode {
    startup::survive_file_size_limit();
    let outcome = match CommandLine::try_parse() {
        Ok(args) => dispatch(args),
        Err(error) if error.use_stderr() => Err(BadArguments::from(error).into()),
        Err(help) => help.print().map_err(Into::into),
    };
    outcome.map_or_else(|error| failure::report(&error), |()| ExitCode::SUCCESS)
}

fn dispatch(args: CommandLine) -> anyhow::Result<()> {
    let (out, errors) = (&mut io::stdout(), &mut io::stderr());
    match args.command {
        None => show(None, args.view)?,
        Some(Command::Game(command)) => show(Some(command), args.view)?,
        Some(Command::Review(args)) => {
            review::run(args, &Home::locate(), &OwnMachine, out, errors)?
        }
        Some(Command::Stats(args)) => {
            stats::run(&args, &Store::new(&Home::locate()), OwnMachine.today(), out, errors)?
        }
        Some(Command::Layout(args)) => layout::run(&args, out)?,
        Some(Command::Odds(args)) => odds::run(&args, out)?,
        Some(Command::Arena(args)) => arena::run(&args, out)?,
        Some(Command::Bot(args)) => bot::run(&args, out)?,
        Some(Command::Serve(args)) => serve::run(args)?,
        Some(Command::Completions { shell }) => completions::run(shell, out)?,
        Some(Command::Man) => man_page::run(out)?,
    }
    Ok(out.flush()?)
}

fn show(command: Option<play::GameCommand>, leading: ViewFlags) -> anyhow::Result<()> {
    let (startup, view) =
        play::prepare(command, Home::locate(), Arc::new(OwnMachine), entropy::fresh_seed()?)?;
    view.or(leading).show(startup)
}

impl Headless {
    /// Starts as `battleship` would with these arguments and `home` as its `BATTLESHIP_HOME`.
    /// Without `--seed`, the seed is 0.
    pub fn new(home: &Path, arguments: &[&str]) -> anyhow::Result<Self> {
        let args = CommandLine::try_parse_from(["battleship"].iter().chain(arguments))?;
        let command = match args.command {
            None => None,
            Some(Command::Game(command)) => Some(command),
            Some(_) => anyhow::bail!("that command has no screen"),
        };
        let (mut startup, view) = play::prepare(command, Home::at(home), Arc::new(Offline), 0)?;
        view.or(args.view).apply(&mut startup);
        Ok(Self::start(startup))
    }
}
