//! The full-screen front end: one channel in, one frame out.
//!
//! Keys, signals and the workers' results all arrive on one channel. The loop drains it, draws once
//! if anything changed, and sleeps until there is more or the app wants a tick.

mod effects;
mod headless;
mod input;
mod output;
mod runtime;
mod terminal;

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

pub use headless::Headless;

use crate::front::startup::Startup;
use crate::ui::theme::Capabilities;
use effects::{Control, Network};
use runtime::Runtime;
use terminal::Terminal;

/// However fast input arrives, a frame is drawn after this much of it.
const MOST_INPUTS_PER_FRAME: usize = 4096;

pub(crate) fn run(launch: Startup) -> Result<()> {
    let capabilities = Capabilities { depth: terminal::color_depth(), ascii: launch.ascii };
    let (mut runtime, inputs) = Runtime::new(launch, capabilities, Network::Allowed);
    input::watch_signals(runtime.sender()).context("cannot watch for signals")?;
    // Declared after the runtime, so the shell is back before the last saves are waited for.
    let mut terminal =
        Terminal::enter(capabilities.depth).context("cannot use the terminal; try --plain")?;
    input::read_terminal(runtime.sender());

    let mut last_tick = Instant::now();
    loop {
        if runtime.is_stale() {
            let drawn = terminal.draw(runtime.wants_mouse(), |frame| runtime.draw(frame));
            drawn.context("cannot draw on the terminal")?;
        }
        let timeout = runtime.next_tick();
        let first = match inputs.recv_timeout(timeout.unwrap_or(Duration::MAX)) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            received => received.ok(),
        };
        let elapsed = std::mem::replace(&mut last_tick, Instant::now()).elapsed();
        if timeout.is_some() {
            runtime.tick(elapsed);
        }
        for input in first.into_iter().chain(inputs.try_iter().take(MOST_INPUTS_PER_FRAME)) {
            runtime.take(input);
            match runtime.take_control() {
                None => {}
                Some(Control::Suspend) => {
                    terminal.suspend().context("cannot resume the terminal")?
                }
                Some(Control::Quit) => return Ok(()),
                Some(Control::Fail(cause)) => bail!(cause),
            }
        }
    }
}
