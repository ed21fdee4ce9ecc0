//! The terminal of a visitor to a server. Nothing here touches this process's own.

mod events;
mod terminal;

use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::visitor::{FarTerminal, Window};
use crate::machine::Startup;
use crate::tui::environment;
use crate::tui::input::Input;
use crate::tui::runtime::Runtime;
use terminal::RemoteTerminal;

pub(crate) fn run(startup: Startup, far: FarTerminal) -> Result<()> {
    let capabilities = environment::capabilities(|name| match far.variable(name) {
        // Many clients send no locale, which says nothing about their terminal.
        unsent if unsent.is_empty() && name == "LANG" => "C.UTF-8".into(),
        value => value,
    });
    let machine = Arc::clone(&startup.machine);
    let mut runtime = Runtime::new(startup, capabilities);
    let sender = runtime.sender();
    machine.on_leaving(Box::new(move || drop(sender.send(Input::Stop))));
    let lines = far.lines();
    let window = Arc::new(Mutex::new(far.window.unwrap_or(Window { columns: 0, rows: 0 })));
    events::read_terminal(far.input, Arc::clone(&window), runtime.sender());
    let mut terminal = RemoteTerminal::enter(far.output, capabilities.depth, window)?;
    let outcome = runtime.run(&mut terminal);
    drop(terminal);
    outcome.and(runtime.finish(lines))
}
