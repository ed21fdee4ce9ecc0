//! A visitor's game, on a thread of its own, and the ways that it can end.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio::time;

use super::handler::GameRequest;
use super::idle::Silence;
use super::limits::{self, Limits};
use super::shared::Shared;
use super::terminal::{Output, RemoteTerminal};
use super::visitor::{Stop, Visitor};
use crate::services::Machine;

const STANDARD_ERROR: u32 = 1;
/// How long a game that is told to stop has to save and give the terminal back.
const STOP_WAIT: Duration = Duration::from_secs(3);

/// Runs what a visitor typed after the server's address, and returns when they are done.
pub(super) type Play = fn(Arc<Visitor>, &str, RemoteTerminal) -> Exit;

/// How a visitor's command ended.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exit {
    pub(crate) status: u8,
    /// A line for their standard error.
    pub(crate) complaint: Option<String>,
}

pub(super) struct GameThread {
    visitor: Arc<Visitor>,
    channel: Arc<ChannelWriteHalf<Msg>>,
    running: Option<oneshot::Receiver<Exit>>,
    /// There is none while the game runs, or if it panicked.
    exit: Option<Exit>,
    line_end: &'static str,
}

impl GameThread {
    pub(super) fn start(
        play: Play,
        visitor: &Arc<Visitor>,
        GameRequest { command, window, variables, input, channel, .. }: GameRequest,
        limits: &Limits,
    ) -> Self {
        let channel = Arc::new(channel);
        let [output, errors] = [None, Some(STANDARD_ERROR)]
            .map(|stream| output(Arc::clone(&channel), stream, visitor, limits.stall_time));
        let terminal = RemoteTerminal { window, variables, input, output, errors };
        let (line_end, (sender, running)) = (terminal.line_end(), oneshot::channel());
        let player = Arc::clone(visitor);
        let game = move || {
            let game = AssertUnwindSafe(|| play(Arc::clone(&player), &command, terminal));
            match panic::catch_unwind(game) {
                Ok(exit) => drop(sender.send(exit)),
                Err(_) => player.stop(Stop::Panic),
            }
        };
        let exit = thread::Builder::new().spawn(game).err().map(|error| {
            visitor.note_fault(&format!("cannot start a thread: {error}"));
            Exit::failure("The server is too busy to start a game. Try again later.".into())
        });
        let running = exit.is_none().then_some(running);
        Self { visitor: Arc::clone(visitor), channel, running, exit, line_end }
    }

    /// Waits for the game to end, or ends it, and then closes the channel.
    pub(super) async fn watch(&mut self, server: &Shared) -> Stop {
        let idle_clock = self.visitor.idle_clock.clone();
        let cause = tokio::select! {
            () = self.returns() => Stop::Finished,
            silence = idle_clock.runs_out(&server.limits) => Stop::Silent(silence),
            () = server.closing() => Stop::Shutdown,
        };
        let stop = self.end(cause).await;
        let exit = self.last_words(stop, &server.limits);
        if stop == Stop::Stalled {
            return stop;
        }
        time::timeout(server.limits.stall_time, self.close(exit))
            .await
            .map_or(Stop::Stalled, |_| stop)
    }

    /// Stops the game, waits for it to save, and returns the first cause that there was.
    pub(super) async fn end(&mut self, cause: Stop) -> Stop {
        self.visitor.stop(cause);
        let _ = time::timeout(STOP_WAIT, self.returns()).await;
        self.visitor.stopped().unwrap_or(cause)
    }

    async fn returns(&mut self) {
        if let Some(running) = &mut self.running {
            self.exit = running.await.ok();
            self.running = None;
        }
    }

    /// A visitor who did not choose to leave is told why, and what has become of their games.
    fn last_words(&self, stop: Stop, limits: &Limits) -> Exit {
        let cause = match stop {
            Stop::Finished | Stop::Disconnected | Stop::Stalled => {
                return self.exit.clone().unwrap_or_default();
            }
            Stop::Silent(Silence::Idle) => {
                format!("Nothing was typed for {}.", limits::in_words(limits.idle_time))
            }
            Stop::Silent(Silence::WaitingForFriend) => {
                let limit = limits::in_words(limits.wait_time);
                format!("You have waited {limit} for the other player, which is the limit.")
            }
            Stop::Shutdown => "The server is shutting down.".into(),
            Stop::Panic => "The game has crashed. Sorry.".into(),
        };
        Exit::failure(match &self.exit {
            _ if !self.visitor.keeps_games() => cause,
            Some(Exit { complaint: Some(fault), .. }) => format!("{cause}{}{fault}", self.line_end),
            Some(_) if !self.visitor.has_met_a_fault() => format!("{cause} Your games are saved."),
            Some(_) | None => format!("{cause} Your last move may not be saved."),
        })
    }

    async fn close(&self, Exit { status, complaint }: Exit) -> Result<(), russh::Error> {
        if let Some(complaint) = complaint {
            let line = format!("{complaint}{}", self.line_end);
            self.channel.extended_data_bytes(STANDARD_ERROR, line).await?;
        }
        self.channel.exit_status(status.into()).await?;
        self.channel.eof().await?;
        self.channel.close().await
    }
}

/// A panic in russh ends a connection's task without a word, and its game must not outlive it.
impl Drop for GameThread {
    fn drop(&mut self) {
        self.visitor.stop(Stop::Disconnected);
    }
}

impl Exit {
    fn failure(complaint: String) -> Self {
        Self { status: 1, complaint: Some(complaint) }
    }
}

/// A write waits for the client, on the game's own thread, and nothing piles up.
fn output(
    channel: Arc<ChannelWriteHalf<Msg>>,
    stream: Option<u32>,
    visitor: &Arc<Visitor>,
    stall_time: Duration,
) -> Output {
    let (runtime, visitor) = (Handle::current(), Arc::downgrade(visitor));
    Output::new(move |bytes| {
        let is_heard = |visitor: &Arc<Visitor>| {
            !matches!(visitor.stopped(), Some(Stop::Stalled | Stop::Disconnected))
        };
        let visitor = visitor.upgrade().filter(is_heard).ok_or(io::ErrorKind::BrokenPipe)?;
        let send = async {
            match stream {
                None => channel.data_bytes(bytes.to_vec()).await,
                Some(stream) => channel.extended_data_bytes(stream, bytes.to_vec()).await,
            }
        };
        let cause = match runtime.block_on(async { time::timeout(stall_time, send).await }) {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(_)) => Stop::Disconnected,
            Err(_) => Stop::Stalled,
        };
        visitor.stop(cause);
        Err(io::ErrorKind::BrokenPipe.into())
    })
}
