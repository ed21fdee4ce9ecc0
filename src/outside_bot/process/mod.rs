//! A bot as a referee sees it: something that takes orders, and answers legally or forfeits.
//!
//! A program is not trusted. Each of its pipes has a thread, so that none can block the referee.

mod group;
mod stderr;

use std::io::{BufReader, Write};
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::time::Duration;
use std::{io, thread};

use thiserror::Error;

pub(crate) use group::{kill_all, kill_all_on_signal};
pub(crate) use stderr::BotLog;

use super::{Answer, BotSpec, Briefing, Engine, GREETING, MAX_LINE_BYTES, Order, ProtocolError};
use crate::bot::{Dossier, Level};
use crate::game::{Fleet, PlacementError, text};
use crate::system::text_input::{self, BadLine};
use group::{EXIT_WAIT, ProcessGroup};
use stderr::{MAX_STDERR_BYTES, StderrReader};

/// How long a program may take over an answer, unless the arena is told otherwise.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(5);
/// Orders that may wait to be read: more than a whole game on the largest board.
const MAX_BACKLOG: usize = 4096;

/// Why a bot loses by default, worded to follow its name. Text from the bot is cleaned and cut.
#[derive(Clone, Debug, Error)]
#[error("{reason}")]
pub(crate) struct Forfeit {
    reason: String,
    /// What the bot's author might try in the arena.
    pub(crate) advice: &'static str,
}

const TRY_COMMAND: &str = "running the bot's command by itself, in this folder";
const TRY_LOG: &str = "--bot-log FILE, for all its errors and every line that it was sent";
const TRY_FLUSH: &str =
    "a flush after each answer, as in print(..., flush=True), or a longer --time-limit";
const TRY_STDERR: &str = "printing all but answers to standard error, which --bot-log FILE keeps";

impl Forfeit {
    fn new(reason: impl Into<String>, advice: &'static str) -> Self {
        Self { reason: reason.into(), advice }
    }
}

impl From<ProtocolError> for Forfeit {
    fn from(error: ProtocolError) -> Self {
        Self::new(format!("could not obey: {error}"), TRY_LOG)
    }
}

/// A built-in bot or a running program. Dropping it ends the program and all that it started.
#[derive(Debug)]
pub(crate) enum BotRunner {
    BuiltIn(Level, Box<Engine>),
    Program(Box<Program>),
}

impl BotRunner {
    pub(crate) fn built_in(level: Level, seed: u64, dossier: Dossier) -> Self {
        Self::BuiltIn(level, Box::new(Engine::new(level, seed, dossier)))
    }

    /// Starts a command, split as a shell would split it, and waits until it is ready.
    pub(crate) fn program(command: &str, folder: Option<&Path>) -> Result<Self, Forfeit> {
        Self::program_with(command, folder, TIME_LIMIT, None)
    }

    /// Like [`Self::program`], with another time limit, and perhaps a log.
    pub(crate) fn program_with(
        command: &str,
        folder: Option<&Path>,
        time_limit: Duration,
        log: Option<BotLog>,
    ) -> Result<Self, Forfeit> {
        let started = Program::start(command, folder, time_limit, log)
            .map_err(|cause| Forfeit::new(format!("could not be started: {cause}"), TRY_COMMAND));
        match started.and_then(Program::greet) {
            Ok(program) => Ok(Self::Program(Box::new(program))),
            // A path written the Windows way names no program, or no script for it to run.
            Err(forfeit) if !cfg!(windows) && BotSpec::loses_backslashes(command) => {
                let note =
                    "backslashes in the command were taken as escapes; single quotes keep them";
                Err(Forfeit::new(format!("{forfeit} ({note})"), TRY_COMMAND))
            }
            Err(forfeit) => Err(forfeit),
        }
    }

    /// What the bot calls itself, safe to show.
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::BuiltIn(level, _) => level.title(),
            Self::Program(program) => &program.name,
        }
    }

    /// Gives an order. [`Order::Place`] and [`Order::Fire`] wait for a legal answer; the others
    /// have none and never wait. After a forfeit the runner is of no more use.
    pub(crate) fn send(&mut self, order: &Order) -> Result<Option<Answer>, Forfeit> {
        match self {
            Self::BuiltIn(_, engine) => Ok(engine.obey(order)?),
            Self::Program(program) => program.obey(order),
        }
    }
}

/// The fields are dropped in order. The pipes close first, so that the program can exit by itself,
/// and `stderr` goes after `group`, so that what the program writes as it exits is logged.
#[derive(Debug)]
pub(crate) struct Program {
    input: SyncSender<String>,
    output: Receiver<Output>,
    group: ProcessGroup,
    stderr: StderrReader,
    log: Option<BotLog>,
    name: String,
    briefing: Briefing,
    time_limit: Duration,
}

#[derive(Debug)]
enum Output {
    Line(Result<String, BadLine>),
    TooMuchStderr,
    Closed,
}

impl Program {
    fn start(
        command: &str,
        folder: Option<&Path>,
        time_limit: Duration,
        log: Option<BotLog>,
    ) -> Result<Self, String> {
        let words = shlex::split(command).unwrap_or_default();
        let (program, arguments) = words.split_first().ok_or("that is not a command")?;
        let failed = |error: io::Error| format!("{}: {error}", text::excerpt(program));
        let mut command = match folder {
            Some(folder) => command_in(folder, program)?,
            None => Command::new(program),
        };
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = ProcessGroup::spawn(&mut command).map_err(failed)?;
        let child = &mut group.leader;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three pipes were asked for");

        let (input, backlog) = mpsc::sync_channel::<String>(MAX_BACKLOG);
        let write = move || backlog.iter().try_for_each(|line| stdin.write_all(line.as_bytes()));
        thread::Builder::new().spawn(write).map_err(failed)?;

        // With room for one line, a program that floods its output only blocks itself.
        let (to_referee, output) = mpsc::sync_channel(1);
        let alarm = to_referee.clone();
        let on_too_much = move || drop(alarm.send(Output::TooMuchStderr));
        let stderr = StderrReader::spawn(stderr, log.clone(), on_too_much).map_err(failed)?;
        let read = move || {
            let mut stdout = BufReader::new(stdout);
            while let Ok(Some(line)) = text_input::read_line(&mut stdout, MAX_LINE_BYTES) {
                to_referee.send(Output::Line(line))?;
            }
            to_referee.send(Output::Closed)
        };
        thread::Builder::new().spawn(read).map_err(failed)?;
        let (name, briefing) = Default::default();
        Ok(Self { input, output, group, stderr, log, name, briefing, time_limit })
    }

    /// Waits for the program to give its name. A short time limit does not hurry its start-up.
    fn greet(mut self) -> Result<Self, Forfeit> {
        self.send(GREETING)?;
        let line = self.await_line(GREETING, self.time_limit.max(TIME_LIMIT))?;
        self.name = super::name_in(&line).map_err(|fault| illegal(GREETING, &line, &fault))?;
        Ok(self)
    }

    fn obey(&mut self, order: &Order) -> Result<Option<Answer>, Forfeit> {
        let request = order.to_string();
        self.briefing.note(order)?;
        self.send(&request)?;
        let read: fn(&str, &mut Briefing) -> Result<Answer, ProtocolError> = match order {
            Order::Place => {
                |line, told| Ok(Answer::Fleet(Fleet::parse(line, told.chart()?.rules())?))
            }
            Order::Fire => |line, told| told.note_shot(line.parse()?),
            Order::Game(_) => {
                self.stderr.begin_game();
                return Ok(None);
            }
            Order::Result(_) | Order::Incoming(_) | Order::Over { .. } => return Ok(None),
        };
        let line = self.await_line(&request, self.time_limit)?;
        read(&line, &mut self.briefing).map(Some).map_err(|fault| illegal(&request, &line, &fault))
    }

    fn send(&self, line: &str) -> Result<(), Forfeit> {
        if let Some(log) = &self.log {
            line.lines().for_each(|line| log.write(&format!("> {line}")));
        }
        match self.input.try_send(format!("{line}\n")) {
            Err(TrySendError::Full(_)) => Err(Forfeit::new("stopped reading its input", TRY_LOG)),
            // A closed pipe is better explained by what happens to the next request.
            Ok(()) | Err(TrySendError::Disconnected(_)) => Ok(()),
        }
    }

    fn await_line(&mut self, request: &str, limit: Duration) -> Result<String, Forfeit> {
        Err(match self.output.recv_timeout(limit) {
            Ok(Output::Line(Ok(line))) => {
                self.log.iter().for_each(|log| log.write(&format!("< {line}")));
                return Ok(line);
            }
            Ok(Output::Line(Err(fault))) => {
                Forfeit::new(format!("answered {request} unreadably: {fault}"), TRY_STDERR)
            }
            Ok(Output::TooMuchStderr) => Forfeit::new(
                format!("wrote more than {MAX_STDERR_BYTES} bytes to standard error in one game"),
                TRY_LOG,
            ),
            Ok(Output::Closed) => self.crash(request, EXIT_WAIT).unwrap_or_else(|| {
                Forfeit::new(format!("closed its output without answering {request}"), TRY_LOG)
            }),
            // Silence may be a crash too, since a child of the program can hold its output open.
            Err(_) => self.crash(request, Duration::ZERO).unwrap_or_else(|| {
                Forfeit::new(format!("did not answer {request} within {limit:?}"), TRY_FLUSH)
            }),
        })
    }

    /// Ends the program, and tells how it died if it did so by itself.
    fn crash(&mut self, request: &str, wait: Duration) -> Option<Forfeit> {
        let (status, last_line) = (self.group.end(wait)?, self.stderr.last_line());
        let colon = if last_line.is_empty() { "" } else { ": " };
        let reason = format!("stopped without answering {request} ({status}){colon}{last_line}");
        Some(Forfeit::new(reason, TRY_LOG))
    }
}

fn command_in(folder: &Path, program: &str) -> Result<Command, String> {
    if !folder.is_dir() {
        return Err(format!(
            "its folder, {}, is gone. Put it back, or delete the \"folder\" line from the save",
            text::clean(&folder.to_string_lossy())
        ));
    }
    // Systems differ on which folder a program's own path starts from.
    let is_path = program.contains(path::is_separator);
    let mut command = Command::new(if is_path { folder.join(program) } else { program.into() });
    command.current_dir(folder);
    Ok(command)
}

fn illegal(request: &str, line: &str, fault: &ProtocolError) -> Forfeit {
    // A line that is not even in the notation was probably meant for the bot's author.
    let is_stray = matches!(
        fault,
        ProtocolError::NotReady
            | ProtocolError::Notation(_)
            | ProtocolError::Placement(PlacementError::Notation(_))
    );
    let reason = format!("answered \"{}\" to {request}: {fault}", text::excerpt(line));
    Forfeit::new(reason, if is_stray { TRY_STDERR } else { TRY_LOG })
}
