//! The terminal of a visitor to a server. Nothing here touches this process's own.

mod events;
mod terminal;

use std::io::Write;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::environment;
use super::input::Input;
use super::runtime::Runtime;
use crate::front::startup::Startup;
use crate::front::visitor::{FarTerminal, Window};
use terminal::RemoteTerminal;

pub(crate) fn run(startup: Startup, far: FarTerminal) -> Result<()> {
    let capabilities = environment::capabilities(|name| match far.variable(name) {
        // Many clients send no locale, which says nothing about their terminal.
        unsent if unsent.is_empty() && name == "LANG" => "C.UTF-8".into(),
        value => value,
    });
    let visit = startup.machine.visit().cloned();
    let mut runtime = Runtime::new(startup, capabilities);
    if let Some(visit) = visit {
        let sender = runtime.sender();
        visit.on_stop(move || drop(sender.send(Input::Stop)));
    }
    let mut lines = far.lines();
    let window = Arc::new(Mutex::new(far.window.unwrap_or(Window { columns: 0, rows: 0 })));
    events::read_terminal(far.input, Arc::clone(&window), runtime.sender());
    let mut terminal = RemoteTerminal::enter(far.output, capabilities.depth, window)?;
    let outcome = runtime.run(&mut terminal);
    drop(terminal);
    for words in runtime.exit_messages() {
        // The visitor may be gone.
        let _ = writeln!(lines, "{words}");
    }
    outcome
}
