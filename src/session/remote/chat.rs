//! The players' own words. A line is kept until the other side says that it has heard it, so none
//! is lost or doubled when the link drops.

use std::collections::VecDeque;

use super::{LinkStatus, Network};
use crate::network::{ChatLine, Message};
use crate::session::{LiveGame, Session, SessionEvent};

const MOST_KEPT: usize = 20;

#[derive(Debug, Default)]
pub(super) struct ChatQueue {
    /// Our lines that the other side is not known to have heard, oldest first.
    kept: VecDeque<ChatLine>,
    /// How many of those have been sent.
    sent: usize,
    /// How many lines the other side last said that it had heard.
    their_count: usize,
    /// How many lines we have heard.
    our_count: usize,
}

impl Session {
    pub(crate) fn can_chat(&self) -> bool {
        self.network().is_some_and(|network| network.status() != LinkStatus::Closed)
    }

    /// A line that cannot be sent yet is kept until it can.
    pub(crate) fn say(&mut self, line: ChatLine) {
        if !self.can_chat() || line.is_blank() {
            return;
        }
        self.against(|network: &mut Network, live| {
            if network.chat.kept.len() == MOST_KEPT {
                let cause = "that was not sent, as too many lines are waiting already";
                return live.tell(SessionEvent::Notice(cause.into()));
            }
            network.chat.kept.push_back(line.clone());
            live.tell(SessionEvent::Said { by: live.record.side(), line });
            network.send_chat(live);
        });
    }
}

impl Network {
    /// How many of the player's last lines of chat are waiting for a link.
    pub(crate) fn unsent_lines(&self) -> usize {
        if self.status() == LinkStatus::InStep { 0 } else { self.chat.kept.len() }
    }

    pub(super) fn send_chat(&mut self, live: &mut LiveGame) {
        if self.status() == LinkStatus::InStep {
            let first = std::mem::replace(&mut self.chat.sent, self.chat.kept.len());
            self.send(self.chat.kept.range(first..).cloned().map(Message::Say), live);
        }
    }

    pub(super) fn hear_chat(&mut self, line: ChatLine, live: &mut LiveGame) {
        self.chat.our_count += 1;
        self.send([self.chat.receipt()], live);
        if !line.is_blank() {
            live.tell(SessionEvent::Said { by: live.opponent(), line });
        }
    }
}

impl ChatQueue {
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

    /// For a connection's first receipt: any line still kept was lost with the previous connection.
    pub(super) fn send_again(&mut self) {
        self.sent = 0;
    }
}
