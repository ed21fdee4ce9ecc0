//! The commands of a visitor to a server. They are a list of their own, so that nothing added to
//! the program reaches a visitor unless it is added here: none takes a file, an address or a program.

use std::io::Write;
use std::sync::Arc;
use std::{iter, panic, thread};

use anyhow::{Result, ensure};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use strum::VariantArray;

use super::StandingsArgs;
use crate::bot::Level;
use crate::cli::flags::{FrontEnd, ViewFlags, choice};
use crate::cli::play::{
    self, AssistArgs, ChallengeArgs, DailyArgs, GameCommand, NewGameFlags, PlayArgs, PlayerFlags,
};
use crate::cli::review::{self, ReviewArgs};
use crate::cli::stats::{self, StatsArgs};
use crate::cli::{self, BadArguments};
use crate::network::{Code, Invitation};
use crate::outside_bot::BotSpec;
use crate::plain;
use crate::server::{Exit, RemoteTerminal, Visitor, screen};
use crate::services::{Machine, Start, Startup};
use crate::session::record::Name;
use crate::session::{Plan, wording};
use crate::system::{entropy, pool};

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
        #[arg(long, value_name = "LEVEL", value_parser = choice(Level::VARIANTS), conflicts_with = "hotseat")]
        bot: Option<Level>,
        #[command(flatten)]
        args: PlayArgs,
    },
    /// Invite another visitor
    Host {
        /// Wait in the lobby, where everyone on this server can join you
        #[arg(long)]
        open: bool,
        #[command(flatten)]
        game: NewGameFlags,
    },
    /// Accept an invitation
    Join {
        /// The nine digits that the host shows; without them, the lobby is listed
        code: Option<Code>,
        #[command(flatten)]
        player: PlayerFlags,
    },
    /// Sink today's fleet in as few shots as you can
    Daily(DailyArgs),
    /// Hide a fleet for a friend and get a line to send them, or sink theirs
    Challenge(ChallengeArgs),
    /// Carry on your newest unfinished game
    Resume,
    /// Step through your newest finished game
    Replay,
    /// Keep the score of a game on paper, and get the odds shot by shot
    Assist(AssistArgs),
    /// Print the review of your newest finished game
    Review(ReviewArgs),
    /// Print your results, streaks and habits
    Stats(StatsArgs),
    /// Print the members' wins and losses, and today's daily
    Standings(StandingsArgs),
}

/// A game that is ready for the full screen.
struct FullScreen(Startup, RemoteTerminal);

pub(super) fn play(visitor: Arc<Visitor>, command: &str, terminal: RemoteTerminal) -> Exit {
    // A thread cannot get its priority back, so everything but the full screen runs on a thread
    // of its own.
    let outcome = thread::scope(|scope| {
        let low_priority = scope.spawn(|| {
            pool::lower_priority();
            run(visitor, command, terminal)
        });
        low_priority.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    });
    let outcome = match outcome {
        Ok(Some(FullScreen(startup, terminal))) => screen::run(startup, terminal),
        outcome => outcome.map(drop),
    };
    outcome.err().map_or(Exit::default(), |error| Exit {
        status: cli::exit_status(&error),
        complaint: Some(cli::error_line(format!("{error:#}"))),
    })
}

/// Carries out the command, unless it is for the full screen.
fn run(
    visitor: Arc<Visitor>,
    command: &str,
    terminal: RemoteTerminal,
) -> Result<Option<FullScreen>> {
    let (mut out, mut errors) = (terminal.lines(), terminal.error_lines());
    let VisitorArgs { command, view } = match parse(words(command)?, &visitor) {
        Ok(args) => args,
        Err(error) if error.use_stderr() => return Err(BadArguments::from(error).into()),
        Err(help) => return Ok(write!(out, "{help}").map(|()| None)?),
    };
    let (store, out) = (visitor.store(), &mut view.output(out));
    let mut startup = play::startup(store.clone(), visitor.clone(), entropy::fresh_seed()?);
    startup.preferences.name = startup.preferences.name.or(visitor.default_name());
    startup.start = match command {
        None => Start::Menu,
        Some(VisitorCommand::Play { bot, args }) => {
            GameCommand::Play { bot: bot.map(BotSpec::Level), args }.start(&mut startup)?
        }
        Some(VisitorCommand::Host { open, game }) => Start::Play(Plan {
            is_open: open,
            ..game.host(Invitation::host_on_server(), &startup)?
        }),
        Some(VisitorCommand::Join { code: Some(code), player }) => {
            Start::Play(match store.awaited_game(code, &visitor.lobby()) {
                Some(saved) => saved.into(),
                None => player.join(Invitation::guest_on_server(code), &startup),
            })
        }
        Some(VisitorCommand::Daily(args)) => GameCommand::Daily(args).start(&mut startup)?,
        Some(VisitorCommand::Challenge(args)) => {
            GameCommand::Challenge(args).start(&mut startup)?
        }
        Some(VisitorCommand::Resume) => {
            GameCommand::Resume { file: None, port: None }.start(&mut startup)?
        }
        Some(VisitorCommand::Replay) => GameCommand::Replay { file: None }.start(&mut startup)?,
        Some(VisitorCommand::Assist(args)) => {
            GameCommand::Assist { file: None, args }.start(&mut startup)?
        }
        Some(VisitorCommand::Join { code: None, .. }) => {
            writeln!(out, "{}", wording::lobby(&visitor.lobby()))?;
            return Ok(None);
        }
        Some(VisitorCommand::Review(args)) => {
            review::run(None, &args, view.letters, &store, &*visitor, out, &mut errors)?;
            return Ok(None);
        }
        Some(VisitorCommand::Stats(args)) => {
            stats::run(&args, &store, visitor.today(), out, &mut errors)?;
            return Ok(None);
        }
        Some(VisitorCommand::Standings(args)) => {
            args.print(&visitor.standings()?, out)?;
            return Ok(None);
        }
    };
    let offer = offer_name(&startup);
    let later_notice = startup.notice.take().into_iter().chain(offer);
    play::add_notices(&mut startup, visitor.notices().into_iter().chain(later_notice));
    match view.choose(&mut startup, terminal.has_window(), |name| terminal.variable(name)) {
        FrontEnd::Screen => Ok(Some(FullScreen(startup, terminal))),
        FrontEnd::Plain(boards) => plain::run(startup, boards, terminal.into()).map(|()| None),
    }
}

/// Offers the SSH user name to a visitor who is about to meet somebody without a name.
fn offer_name(Startup { start, machine, .. }: &Startup) -> Option<String> {
    let Start::Play(Plan { record, file: None, .. }) = start else { return None };
    let (name, offered) = (&record.names[record.side()], machine.offered_name()?);
    (record.remote().is_some() && Name::is_network_default(&name.to_string())).then(|| {
        format!("You play as {name}. To play as {offered}, add --name, or choose it in the lobby.")
    })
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
