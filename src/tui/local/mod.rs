//! The terminal that this process was started in. All that is global to a process is here: raw
//! mode, signals and the environment.

mod events;
#[cfg_attr(not(unix), path = "no_signals.rs")]
mod signals;
mod terminal;

use std::{env, io};

use anyhow::{Context, Result};

use super::environment;
use super::runtime::Runtime;
use crate::services::Startup;
use crate::ui::theme::Capabilities;
use signals::Signals;
use terminal::LocalTerminal;

pub(crate) fn run(startup: Startup) -> Result<()> {
    let capabilities = if cfg!(windows) {
        Capabilities::FULL
    } else {
        environment::capabilities(|name| env::var(name).unwrap_or_default())
    };
    let mut runtime = Runtime::new(startup, capabilities);
    let signals = Signals::watch(runtime.sender()).context("cannot watch for signals")?;
    let mut terminal = LocalTerminal::enter(capabilities.depth, signals)
        .context("cannot use the terminal; try --plain")?;
    // The first frame does not wait for the threads that read the keys.
    runtime.refresh(&mut terminal).context("cannot draw on the terminal")?;
    events::read_terminal(runtime.sender());
    let outcome = runtime.run(&mut terminal);
    // The shell is back before the last saves are waited for.
    drop(terminal);
    outcome.and(runtime.finish(io::stdout()))
}
