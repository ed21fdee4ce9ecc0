//! The terminal that this process was started in. All that is global to a process is here: raw
//! mode, signals and the environment.

mod events;
mod output;
mod terminal;

use anyhow::{Context, Result};

use super::effects::Permissions;
use super::runtime::Runtime;
use crate::front::startup::Startup;
use crate::ui::theme::Capabilities;
use terminal::LocalTerminal;

pub(crate) fn run(startup: Startup) -> Result<()> {
    let capabilities = Capabilities { depth: terminal::color_depth(), ascii: startup.ascii };
    let mut runtime = Runtime::new(startup, capabilities, Permissions { use_network: true });
    events::watch_signals(runtime.sender()).context("cannot watch for signals")?;
    // Declared after the runtime, so the shell is back before the last saves are waited for.
    let mut terminal =
        LocalTerminal::enter(capabilities.depth).context("cannot use the terminal; try --plain")?;
    events::read_terminal(runtime.sender());
    runtime.run(&mut terminal)
}
