//! What players have left for opponents who were away, so that both come to one verdict even if
//! they are never here together.

use std::collections::VecDeque;

use crate::network::{Code, Seat};

/// Beyond this many, the oldest is forgotten. Its game is then settled when both resume it.
const MOST_KEPT: usize = 1000;

/// Oldest first.
#[derive(Default)]
pub(super) struct LeftWords(VecDeque<LeftWord>);

struct LeftWord {
    code: Code,
    to: Seat,
    lines: Vec<String>,
}

impl LeftWords {
    pub(super) fn keep(&mut self, code: Code, to: Seat, lines: Vec<String>) {
        self.0.retain(|word| word.code != code || word.to != to);
        if self.0.len() == MOST_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(LeftWord { code, to, lines });
    }

    pub(super) fn find(&self, code: Code, to: Seat) -> Option<&[String]> {
        self.0.iter().find(|word| word.code == code && word.to == to).map(|word| &word.lines[..])
    }

    pub(super) fn forget(&mut self, code: Code) {
        self.0.retain(|word| word.code != code);
    }
}
