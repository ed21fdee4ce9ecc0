//! A bot as a referee sees it: something that takes orders, and answers legally or forfeits.
//!
//! A program is not trusted. Each of its three pipes has a thread of its own, so that a program
//! that stops reading or never answers cannot block the referee.

mod group;
mod log;

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{self, Path};
use std::process::{ChildStderr, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use thiserror::Error;

use super::engine::BotKnowledge;
use super::{Answer, Engine, GREETING, MAX_LINE_BYTES, Order, parse_ready, spec};
use crate::bot::{Dossier, Level};
use crate::game::{Fleet, NotationError, PlacementError, text};
use crate::system::text_input::{self, BadLine};
use group::{EXIT_WAIT, ProcessGroup};
pub(crate) use group::{kill_all, kill_all_on_signal};
pub(crate) use log::BotLog;

/// How long a program may take over an answer, unless the arena is told otherwise.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(5);
/// How many orders may wait for a program to read them. A whole game on the largest board has
/// fewer.
const MAX_BACKLOG: usize = 4096;
/// How much a program may write to standard error in one game.
const MAX_STDERR_BYTES: usize = 1 << 20;
/// A line of standard error with more bytes than this is taken as several lines.
const MAX_STDERR_LINE: u64 = 64 * 1024;
/// How much of its last line of standard error is quoted when a program crashes.
const QUOTED_CHARS: usize = 100;

/// Why a bot loses a game without playing it out.
#[derive(Clone, Debug, Error)]
#[error("{reason}")]
pub(crate) struct Forfeit {
    /// Worded to follow the bot's name. Any text from the bot in it is cleaned and cut short.
    reason: String,
    /// What the bot's author might do about it, worded to follow "try". The arena prints this.
    pub(crate) advice: &'static str,
}

const TRY_COMMAND: &str = "running the bot's command by itself, in this folder";
const TRY_LOG: &str = "--bot-log FILE, for all its errors and every line that it was sent";
const TRY_FLUSH: &str =
    "a flush after each answer, as in print(..., flush=True), or a longer --time-limit";
const TRY_STDERR: &str = "printing all but answers to standard error, which --bot-log FILE keeps";
const LOST_BACKSLASHES: &str =
    "backslashes in the command were taken as escapes; single quotes keep them";

impl Forfeit {
    fn new(reason: impl Into<String>, advice: &'static str) -> Self {
        Self { reason: reason.into(), advice }
    }

    /// The forfeit for an order that no bot could obey, such as to place a fleet that does not fit.
    fn impossible_order(cause: anyhow::Error) -> Self {
        Self::new(format!("could not obey: {cause}"), TRY_LOG)
    }

    /// The bot answered `request` with `line`, which is no legal answer.
    fn illegal(request: &str, line: &str, cause: anyhow::Error) -> Self {
        // A line that is not even in the notation was probably printed for the bot's author.
        let is_debug_output = request == GREETING
            || cause.is::<NotationError>()
            || matches!(cause.downcast_ref(), Some(PlacementError::Notation(_)));
        let reason = format!("answered \"{}\" to {request}: {cause}", text::excerpt(line));
        Self::new(reason, if is_debug_output { TRY_STDERR } else { TRY_LOG })
    }
}

/// A built-in bot or a running program. Dropping it ends the program and all that it started.
#[derive(Debug)]
pub(crate) enum BotRunner {
    BuiltIn(Box<Engine>),
    Program(Box<Program>),
}

impl BotRunner {
    pub(crate) fn built_in(level: Level, seed: u64, dossier: Dossier) -> Self {
        Self::BuiltIn(Box::new(Engine::new(level, seed, dossier)))
    }

    /// Starts a command, in `folder` if there is one, and waits until the program is ready.
    pub(crate) fn program(
        command: &str,
        folder: Option<&Path>,
        time_limit: Duration,
        log: Option<BotLog>,
    ) -> Result<Self, Forfeit> {
        let started = parse_command(command, folder)
            .and_then(|(name, command)| Program::spawn(command, time_limit, log).context(name))
            .map_err(|cause| Forfeit::new(format!("could not be started: {cause:#}"), TRY_COMMAND));
        match started.and_then(Program::greet) {
            Ok(program) => Ok(Self::Program(Box::new(program))),
            // A path that was written the Windows way has lost its backslashes, which is probably
            // why the program or its script was not found.
            Err(forfeit) if !cfg!(windows) && spec::loses_backslashes(command) => {
                Err(Forfeit::new(format!("{forfeit} ({LOST_BACKSLASHES})"), TRY_COMMAND))
            }
            Err(forfeit) => Err(forfeit),
        }
    }

    /// What the bot calls itself, safe to show.
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::BuiltIn(engine) => engine.level.title(),
            Self::Program(program) => &program.name,
        }
    }

    /// Gives an order. [`Order::Place`] and [`Order::Fire`] wait for a legal answer. The other
    /// orders have no answer, and never wait. After a forfeit the runner is of no more use.
    pub(crate) fn send(&mut self, order: &Order) -> Result<Option<Answer>, Forfeit> {
        match self {
            Self::BuiltIn(engine) => engine.obey(order).map_err(Forfeit::impossible_order),
            Self::Program(program) => program.obey(order),
        }
    }
}

/// A running program.
///
/// The fields are dropped in order. `input` goes first, so that the program can exit by itself.
/// `stderr` goes after `group`, so that what the program writes as it exits still reaches the log.
#[derive(Debug)]
pub(crate) struct Program {
    input: SyncSender<String>,
    output: Receiver<Output>,
    group: ProcessGroup,
    stderr: StderrThread,
    log: Option<BotLog>,
    name: String,
    knowledge: BotKnowledge,
    time_limit: Duration,
}

/// What the threads that read from a program tell the referee.
#[derive(Debug)]
enum Output {
    Line(Result<String, BadLine>),
    TooMuchStderr,
    Closed,
}

impl Program {
    fn spawn(mut command: Command, time_limit: Duration, log: Option<BotLog>) -> Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = ProcessGroup::spawn(&mut command)?;
        let child = &mut group.leader;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three pipes were asked for");

        let (input, backlog) = mpsc::sync_channel::<String>(MAX_BACKLOG);
        let write = move || backlog.iter().try_for_each(|line| stdin.write_all(line.as_bytes()));
        thread::Builder::new().spawn(write)?;

        // The channel holds one line, so a program that floods its output only blocks itself.
        let (referee, output) = mpsc::sync_channel(1);
        let stderr = StderrThread::spawn(stderr, log.clone(), referee.clone())?;
        let mut stdout = BufReader::new(stdout);
        thread::Builder::new().spawn(move || {
            while let Ok(Some(line)) = text_input::read_line(&mut stdout, MAX_LINE_BYTES) {
                referee.send(Output::Line(line))?;
            }
            referee.send(Output::Closed)
        })?;
        // The name stays empty until the program answers the greeting.
        let (name, knowledge) = (String::new(), BotKnowledge::default());
        Ok(Self { input, output, group, stderr, log, name, knowledge, time_limit })
    }

    /// Waits for the program to give its name. It gets at least the default time limit for that,
    /// since starting up may take much longer than a move.
    fn greet(mut self) -> Result<Self, Forfeit> {
        self.send(GREETING)?;
        let line = self.await_answer(GREETING, self.time_limit.max(TIME_LIMIT))?;
        self.name = parse_ready(&line).map_err(|cause| Forfeit::illegal(GREETING, &line, cause))?;
        Ok(self)
    }

    fn obey(&mut self, order: &Order) -> Result<Option<Answer>, Forfeit> {
        let request = order.to_string();
        self.knowledge.note(order).map_err(Forfeit::impossible_order)?;
        self.send(&request)?;
        let parse: fn(&str, &mut BotKnowledge) -> Result<Answer> = match order {
            Order::Place => |line, it| Ok(Answer::Fleet(Fleet::parse(line, it.chart()?.rules())?)),
            Order::Fire => |line, it| it.note_shot(line.parse()?),
            Order::Game(_) => {
                self.stderr.bytes_this_game.store(0, Ordering::Relaxed);
                return Ok(None);
            }
            Order::Result(_) | Order::Incoming(_) | Order::Over { .. } => return Ok(None),
        };
        let line = self.await_answer(&request, self.time_limit)?;
        let answer = parse(&line, &mut self.knowledge);
        answer.map(Some).map_err(|cause| Forfeit::illegal(&request, &line, cause))
    }

    fn send(&self, request: &str) -> Result<(), Forfeit> {
        if let Some(log) = &self.log {
            request.lines().for_each(|line| log.write(&format!("> {line}")));
        }
        match self.input.try_send(format!("{request}\n")) {
            Err(TrySendError::Full(_)) => Err(Forfeit::new("stopped reading its input", TRY_LOG)),
            // A program that has closed its input has probably crashed. That is reported, with its
            // exit status, when the referee next waits for an answer.
            Ok(()) | Err(TrySendError::Disconnected(_)) => Ok(()),
        }
    }

    fn await_answer(&mut self, request: &str, limit: Duration) -> Result<String, Forfeit> {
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
            Ok(Output::Closed) => self.end(request, EXIT_WAIT).unwrap_or_else(|| {
                Forfeit::new(format!("closed its output without answering {request}"), TRY_LOG)
            }),
            // Silence may be a crash too, since a child of the program can hold its output open.
            Err(_) => self.end(request, Duration::ZERO).unwrap_or_else(|| {
                Forfeit::new(format!("did not answer {request} within {limit:?}"), TRY_FLUSH)
            }),
        })
    }

    /// Ends a program that has not answered. If it exits by itself within `wait`, returns the
    /// forfeit for that crash.
    fn end(&mut self, request: &str, wait: Duration) -> Option<Forfeit> {
        let (status, last_line) = (self.group.end(wait)?, self.stderr.finish());
        let colon = if last_line.is_empty() { "" } else { ": " };
        let reason = format!("stopped without answering {request} ({status}){colon}{last_line}");
        Some(Forfeit::new(reason, TRY_LOG))
    }
}

/// Splits a command line into words as a POSIX shell would, to be run in `folder` if there is one.
/// The command comes with the program's name as it was typed, for use in messages.
fn parse_command(line: &str, folder: Option<&Path>) -> Result<(String, Command)> {
    let words = shlex::split(line).unwrap_or_default();
    let (program, arguments) = words.split_first().context("that is not a command")?;
    // Systems differ on whether a relative path to a program starts from our folder or from the
    // child's, so the child's folder is put in front of the path.
    let start = folder.filter(|_| program.contains(path::is_separator));
    let mut command = Command::new(start.map_or(program.into(), |start| start.join(program)));
    command.args(arguments);
    if let Some(folder) = folder {
        ensure!(
            folder.is_dir(),
            "its folder, {}, is gone. Put it back, or delete the \"folder\" line from the save",
            text::clean(&folder.to_string_lossy())
        );
        command.current_dir(folder);
    }
    Ok((text::excerpt(program), command))
}

/// The thread that reads a program's standard error. It copies each line to the log, holds the
/// program to its limit, and remembers the last line, which usually explains a crash.
#[derive(Debug)]
struct StderrThread {
    bytes_this_game: Arc<AtomicUsize>,
    /// The thread sends the last line as it ends.
    last_line: Receiver<String>,
}

impl StderrThread {
    fn spawn(pipe: ChildStderr, log: Option<BotLog>, referee: SyncSender<Output>) -> Result<Self> {
        let bytes_this_game = Arc::new(AtomicUsize::new(0));
        let (total, (finished, last_line)) = (Arc::clone(&bytes_this_game), mpsc::channel());
        thread::Builder::new().spawn(move || {
            let (mut pipe, mut bytes, mut last) = (BufReader::new(pipe), Vec::new(), String::new());
            while let Ok(1..) = (&mut pipe).take(MAX_STDERR_LINE).read_until(b'\n', &mut bytes) {
                let before = total.fetch_add(bytes.len(), Ordering::Relaxed);
                if before + bytes.len() > MAX_STDERR_BYTES {
                    _ = referee.send(Output::TooMuchStderr);
                    break;
                }
                let line = String::from_utf8_lossy(&bytes);
                log.iter().for_each(|log| log.write(&line));
                if !text::is_blank(&line) {
                    last = line.into_owned();
                }
                bytes.clear();
            }
            finished.send(text::clean_to(&last, QUOTED_CHARS))
        })?;
        Ok(Self { bytes_this_game, last_line })
    }

    /// Once the program has ended, waits a moment for the thread to read the rest. Returns the last
    /// line that had any text in it.
    fn finish(&self) -> String {
        self.last_line.recv_timeout(EXIT_WAIT).unwrap_or_default()
    }
}

impl Drop for StderrThread {
    fn drop(&mut self) {
        self.finish();
    }
}
