//! Where plain mode reads and writes.

use std::io::{self, BufRead, BufReader, IsTerminal, Write};

pub(crate) struct Streams {
    pub(crate) input: Box<dyn BufRead + Send>,
    pub(crate) output: Box<dyn Write>,
    /// Whether a person is typing, as opposed to a script whose lines may come early.
    pub(crate) is_interactive: bool,
}

impl Streams {
    pub(crate) fn standard() -> Self {
        Self {
            input: Box::new(BufReader::new(io::stdin())),
            output: Box::new(io::stdout()),
            is_interactive: io::stdin().is_terminal(),
        }
    }
}
