//! The command line: its arguments, a file for each command, and the exit status.

mod arena;
mod args;
mod bot;
mod choice;
mod failure;
mod grid;
mod layout;
mod manual;
mod odds;
mod rule_flags;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Args, Command};
use failure::BadArguments;

/// Runs the `battleship` command with this process's arguments.
///
/// The status is 0 when done, 2 for bad arguments and 1 for any other error. An error is also one
/// line on standard error.
pub fn run() -> ExitCode {
    let outcome = match Args::try_parse() {
        Ok(args) => dispatch(args),
        Err(error) if error.use_stderr() => Err(BadArguments::from(error).into()),
        Err(help) => help.print().map_err(Into::into),
    };
    outcome.map_or_else(|error| failure::report(&error), |()| ExitCode::SUCCESS)
}

fn dispatch(args: Args) -> anyhow::Result<()> {
    let out = &mut io::stdout();
    match args.command {
        None => Args::command().print_help()?,
        Some(Command::Layout(args)) => layout::run(&args, out)?,
        Some(Command::Odds(args)) => odds::run(&args, out)?,
        Some(Command::Arena(args)) => arena::run(&args, out)?,
        Some(Command::Bot(args)) => bot::run(&args, out)?,
        Some(Command::Completions { shell }) => manual::completions(shell, out)?,
        Some(Command::Man) => manual::man_page(out)?,
    }
    Ok(out.flush()?)
}
