//! `battleship serve`, and the commands of its visitors.
//!
//! A visitor's commands are a list of their own, so that nothing added to the program reaches a
//! visitor unless it is added here. None of them takes a file, an address or a program.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::{panic, thread};

use anyhow::{Result, ensure};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use strum::VariantArray;

use super::flags::{FrontEnd, JsonFlag, ViewFlags, choice};
use super::play::{
    self, AssistArgs, GameCommand, NewGameFlags, PlayArgs, PlayerFlags, SoloCommand,
};
use super::{BadArguments, review, stats};
use crate::bot::Level;
use crate::network::{Code, Invitation};
use crate::outside_bot::BotSpec;
use crate::plain;
pub(super) use crate::server::Options;
use crate::server::{self, Exit, RemoteTerminal, Visitor, screen};
use crate::services::{Machine, Start, Startup};
use crate::session::record::Name;
use crate::session::{Plan, wording};
use crate::system::{entropy, pool};

const MAX_COMMAND_BYTES: usize = 2048;
const TIME_ZONE_TIP: &str =
    "For the daily of your own date, give ssh your time zone:\n  -o SetEnv=TZ=Europe/Paris";

/// Battleship: no command opens the menu, and a command needs -t for the full screen
#[derive(Debug, Parser)]
#[command(version, term_width = 80, no_binary_name = true)]
struct VisitorArgs {
    #[command(subcommand)]
    command: Option<VisitorCommand>,
    #[command(flatten)]
    view: ViewFlags,
}

#[derive(Debug, Subcommand)]
enum VisitorCommand {
    /// What a visitor gets without a command.
    #[command(skip)]
    Menu,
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
        /// The nine-digit code on the host's screen; without it, the lobby is listed
        code: Option<Code>,
        #[command(flatten)]
        player: PlayerFlags,
    },
    #[command(flatten)]
    Solo(SoloCommand),
    /// Carry on your newest unfinished game
    Resume,
    /// Step through your newest finished game
    Replay,
    /// Keep the score of a game on paper, and get the odds shot by shot
    Assist(AssistArgs),
    /// Print the review of your newest finished game
    Review(JsonFlag),
    /// Print your results, streaks and habits
    Stats(JsonFlag),
    /// Print the members' wins and losses, and today's daily
    Standings(JsonFlag),
}

/// A game that is ready for the full screen.
struct FullScreen(Startup, RemoteTerminal);

pub(super) fn run(options: Options, folder: PathBuf) -> Result<()> {
    server::serve(options, folder, serve_visitor)
}

/// Runs what a visitor typed after the server's address.
fn serve_visitor(visitor: Arc<Visitor>, command: &str, terminal: RemoteTerminal) -> Exit {
    // Only the full screen may compete with the frames of other visitors. Everything else runs at a
    // low priority, and so on a thread of its own, since a thread cannot raise its priority again.
    let outcome = thread::scope(|scope| {
        let low_priority = scope.spawn(|| {
            pool::lower_priority();
            carry_out(visitor, command, terminal)
        });
        low_priority.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    });
    let outcome = match outcome {
        Ok(Some(FullScreen(startup, terminal))) => screen::run(startup, terminal),
        outcome => outcome.map(drop),
    };
    outcome.err().map_or(Exit::default(), |error| Exit {
        status: super::exit_status(&error),
        complaint: Some(super::error_line(format!("{error:#}"))),
    })
}

/// Carries out the command. If it needs the full screen, the game is only prepared and returned.
fn carry_out(
    visitor: Arc<Visitor>,
    command: &str,
    terminal: RemoteTerminal,
) -> Result<Option<FullScreen>> {
    let (mut out, errors) = (terminal.output.clone(), &mut terminal.standard_error());
    let VisitorArgs { command, view } = match parse(&words(command)?, &visitor) {
        Ok(args) => args,
        Err(error) if error.use_stderr() => return Err(BadArguments::from(error).into()),
        Err(help) => return Ok(write!(out, "{help}").map(|()| None)?),
    };
    let out = &mut view.output(out);
    let mut startup = view.startup(visitor.store(), visitor.clone(), entropy::fresh_seed()?);
    // The SSH user name may be private, so it is used unasked only among a server's members.
    let user_name = visitor.offered_name().filter(|_| visitor.is_club());
    startup.preferences.name = startup.preferences.name.or(user_name);
    startup.start = match command.unwrap_or(VisitorCommand::Menu) {
        VisitorCommand::Menu => Start::Menu,
        VisitorCommand::Play { bot, args } => {
            GameCommand::Play { bot: bot.map(BotSpec::Level), args }.start(&mut startup)?
        }
        VisitorCommand::Host { open, game } => {
            let plan = game.host(Invitation::host_on_server(), &startup)?;
            Start::Play(Plan { is_open: open, ..plan })
        }
        VisitorCommand::Join { code: Some(code), player } => {
            Start::Play(match startup.store.awaited_game(code, &visitor.lobby()) {
                Some(saved) => saved.into(),
                None => player.join(Invitation::guest_on_server(code), &startup),
            })
        }
        VisitorCommand::Solo(command) => GameCommand::Solo(command).start(&mut startup)?,
        VisitorCommand::Resume => {
            GameCommand::Resume { file: None, port: None }.start(&mut startup)?
        }
        VisitorCommand::Replay => GameCommand::Replay { file: None }.start(&mut startup)?,
        VisitorCommand::Assist(args) => {
            GameCommand::Assist { file: None, args }.start(&mut startup)?
        }
        VisitorCommand::Join { code: None, .. } => {
            return Ok(writeln!(out, "{}", wording::lobby(&visitor.lobby())).map(|()| None)?);
        }
        VisitorCommand::Review(format) => {
            return review::run(None, format, startup, out, errors).map(|()| None);
        }
        VisitorCommand::Stats(format) => {
            return stats::run(format, &startup.store, visitor.today(), out, errors).map(|()| None);
        }
        VisitorCommand::Standings(format) => {
            return stats::print_standings(format, &visitor.standings()?, out).map(|()| None);
        }
    };
    // The server's own notices go first, since they may say that nothing will be kept.
    let offer = offer_name(&startup);
    let later_notices = startup.notice.take().into_iter().chain(offer);
    play::add_notices(&mut startup, visitor.notices().into_iter().chain(later_notices));
    match view.choose(&mut startup, terminal.window.is_some(), |name| terminal.variable(name)) {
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

/// Parses a visitor's command. The usage that the help shows is an `ssh` line. It ends in `--`, or
/// else `ssh` would take a leading flag for one of its own.
fn parse(words: &[String], visitor: &Visitor) -> clap::error::Result<VisitorArgs> {
    let command = VisitorArgs::command()
        .bin_name(visitor.command_line("--"))
        .after_help(format!("{}\n\n{TIME_ZONE_TIP}", visitor.what_is_kept()));
    VisitorArgs::from_arg_matches(&command.try_get_matches_from(words)?)
}

/// Splits a command into words as a shell would. People may type the program's name before a
/// command, so that is dropped.
fn words(command: &str) -> Result<Vec<String>> {
    let too_long = format!("the command is longer than {MAX_COMMAND_BYTES} bytes");
    ensure!(command.len() <= MAX_COMMAND_BYTES, BadArguments::new(too_long));
    let words = shlex::split(command).ok_or(BadArguments::new("a quote is not closed"))?;
    Ok(words.into_iter().skip_while(|word| word == "battleship").collect())
}
