//! The referee's end of the protocol, with a program that is not trusted.

use std::io;
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::pipes::{Pipes, Received};
use super::process_group::{EXIT_WAIT, ProcessGroup};
use super::stderr::StderrReader;
use super::{BotLog, Forfeit};
use crate::game::text;
use crate::outside_bot::{self, Answer, Briefing, Order, ProtocolError};

/// How long a program may take over an answer, unless it is told otherwise.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(super) struct Program {
    /// Dropped before the group, so that the program can see its input end and exit by itself.
    pipes: Pipes,
    group: ProcessGroup,
    /// Dropped after the group, so that what the program writes as it exits is logged.
    stderr: StderrReader,
    briefing: Briefing,
    time_limit: Duration,
}

impl Program {
    pub(super) fn start(
        command: &str,
        folder: Option<&Path>,
        time_limit: Duration,
        log: Option<BotLog>,
    ) -> Result<Self, Forfeit> {
        let words = shlex::split(command).unwrap_or_default();
        let Some((program, arguments)) = words.split_first() else {
            return Err(Forfeit::NotStarted("that is not a command".into()));
        };
        let failed =
            |error: io::Error| Forfeit::NotStarted(format!("{}: {error}", text::excerpt(program)));
        let mut command = match folder {
            Some(folder) => command_in(folder, program)?,
            None => Command::new(program),
        };
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = ProcessGroup::spawn(&mut command).map_err(failed)?;
        let (pipes, stderr) = Pipes::attach(&mut group.leader, log).map_err(failed)?;
        Ok(Self { pipes, group, stderr, briefing: Briefing::default(), time_limit })
    }

    /// Waits for the program to give its name. A short time limit does not hurry its start-up.
    pub(super) fn greet(&mut self) -> Result<String, Forfeit> {
        let request = outside_bot::GREETING;
        self.pipes.send(request)?;
        let line = self.await_line(request, self.time_limit.max(TIME_LIMIT))?;
        outside_bot::name_in(&line).map_err(|fault| illegal(request, &line, fault))
    }

    pub(super) fn obey(&mut self, order: &Order) -> Result<Option<Answer>, Forfeit> {
        self.briefing.note(order)?;
        self.pipes.send(&order.to_string())?;
        match order {
            Order::Place => self.answer("place", Answer::fleet),
            Order::Fire => self.answer("fire", Answer::shot),
            Order::Game(_) => {
                self.stderr.begin_game();
                Ok(None)
            }
            Order::Result(_) | Order::Incoming(_) | Order::Over { .. } => Ok(None),
        }
    }

    fn answer(
        &mut self,
        request: &'static str,
        read: fn(&str, &mut Briefing) -> Result<Answer, ProtocolError>,
    ) -> Result<Option<Answer>, Forfeit> {
        let line = self.await_line(request, self.time_limit)?;
        let answer = read(&line, &mut self.briefing);
        answer.map(Some).map_err(|fault| illegal(request, &line, fault))
    }

    fn await_line(&mut self, request: &'static str, limit: Duration) -> Result<String, Forfeit> {
        match self.pipes.receive(limit) {
            Received::Line(line) => line.map_err(|fault| Forfeit::Unreadable { request, fault }),
            Received::TooMuchStderr => Err(Forfeit::TooMuchStderr),
            Received::EndOfOutput => {
                Err(self.crash(request, EXIT_WAIT).unwrap_or(Forfeit::ClosedOutput { request }))
            }
            // Silence may be a crash too, for a child of the program can hold its output open.
            Received::Timeout => Err(self
                .crash(request, Duration::ZERO)
                .unwrap_or(Forfeit::TimedOut { request, limit })),
        }
    }

    /// Ends the program, and tells how it died if it did so by itself.
    fn crash(&mut self, request: &'static str, wait: Duration) -> Option<Forfeit> {
        let status = self.group.end(wait)?;
        Some(Forfeit::Stopped { request, status, last_stderr_line: self.stderr.last_line() })
    }
}

fn command_in(folder: &Path, program: &str) -> Result<Command, Forfeit> {
    if !folder.is_dir() {
        return Err(Forfeit::NotStarted(format!(
            "its folder, {}, is gone. Put it back, or delete the \"folder\" line from the save",
            text::clean(&folder.to_string_lossy())
        )));
    }
    // Systems differ on which folder a program's own path starts from.
    let is_path = program.contains(path::is_separator);
    let mut command = Command::new(if is_path { folder.join(program) } else { program.into() });
    command.current_dir(folder);
    Ok(command)
}

fn illegal(request: &'static str, line: &str, fault: ProtocolError) -> Forfeit {
    Forfeit::Illegal { request, line: text::excerpt(line), fault }
}
