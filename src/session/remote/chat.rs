//! The players' own words. A line is kept until the other side says that it has heard it, so none
//! is lost or doubled when the link drops.

use std::collections::VecDeque;

use crate::network::{ChatLine, Message};

const MOST_KEPT: usize = 20;

#[derive(Debug, Default)]
pub(super) struct ChatQueue {
    /// Our lines that the other side is not known to have heard, oldest first.
    kept: VecDeque<ChatLine>,
    /// How many of those have been sent.
    sent: usize,
    /// The other side's count of what it has heard, as last given.
    their_count: usize,
    our_count: usize,
}

impl ChatQueue {
    /// Returns whether there was room for it.
    pub(super) fn keep(&mut self, line: ChatLine) -> bool {
        let has_room = self.kept.len() < MOST_KEPT;
        self.kept.extend(has_room.then_some(line));
        has_room
    }

    pub(super) fn lines_kept(&self) -> usize {
        self.kept.len()
    }

    pub(super) fn take_unsent(&mut self) -> Vec<Message> {
        let first = std::mem::replace(&mut self.sent, self.kept.len());
        self.kept.range(first..).cloned().map(Message::Say).collect()
    }

    pub(super) fn count_heard(&mut self) {
        self.our_count += 1;
    }

    pub(super) fn receipt(&self) -> Message {
        Message::Heard(self.our_count)
    }

    /// Either side may have been restarted, so only a rise in the count means anything.
    pub(super) fn take_receipt(&mut self, count: usize) {
        let arrived = count.saturating_sub(self.their_count).min(self.sent);
        self.kept.drain(..arrived);
        self.sent -= arrived;
        self.their_count = count;
    }

    /// After the first receipt on a connection, whatever is still kept was lost with the last one.
    pub(super) fn send_again(&mut self) {
        self.sent = 0;
    }
}
