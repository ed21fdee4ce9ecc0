//! Chat between the players. Each line is kept until the other side says that it has received it,
//! so no line is lost or doubled when the link drops.

use std::collections::VecDeque;

use super::{LinkStatus, Network};
use crate::network::{ChatLine, Message};
use crate::session::{LiveGame, Session, SessionEvent};

const MAX_QUEUED: usize = 20;

#[derive(Debug, Default)]
pub(super) struct ChatQueue {
    /// Our lines that the other side is not known to have received, oldest first.
    queued: VecDeque<ChatLine>,
    /// How many of the queued lines have been sent on this connection.
    sent: usize,
    /// How many of our lines the other side last said that it had received.
    acknowledged: usize,
    /// How many of the other side's lines we have received.
    received: usize,
}

impl Session {
    pub(crate) fn can_chat(&self) -> bool {
        self.network().is_some_and(|network| network.status != LinkStatus::Closed)
    }

    /// Sends a line of chat. If the link is down, the line waits for it.
    pub(crate) fn say(&mut self, line: ChatLine) {
        if !self.can_chat() || line.is_blank() {
            return;
        }
        self.against(|network: &mut Network, live| {
            if network.chat.queued.len() == MAX_QUEUED {
                let cause = "that was not sent, as too many lines are waiting already";
                return live.tell(SessionEvent::Notice(cause.into()));
            }
            network.chat.queued.push_back(line.clone());
            live.tell(SessionEvent::Said { by: live.record.side(), line });
            network.send_chat(live);
        });
    }
}

impl Network {
    /// How many of the player's last lines of chat are waiting for a link.
    pub(crate) fn unsent_lines(&self) -> usize {
        if self.status == LinkStatus::InStep { 0 } else { self.chat.queued.len() }
    }

    /// Sends the queued lines that have not been sent yet.
    pub(super) fn send_chat(&mut self, live: &mut LiveGame) {
        if self.status == LinkStatus::InStep {
            let first = std::mem::replace(&mut self.chat.sent, self.chat.queued.len());
            self.send(self.chat.queued.range(first..).cloned().map(Message::Say), live);
        }
    }

    pub(super) fn hear_chat(&mut self, line: ChatLine, live: &mut LiveGame) {
        self.chat.received += 1;
        self.send([self.chat.receipt()], live);
        if !line.is_blank() {
            live.tell(SessionEvent::Said { by: live.opponent(), line });
        }
    }
}

impl ChatQueue {
    /// The message that tells the other side how many of its lines have arrived.
    pub(super) fn receipt(&self) -> Message {
        Message::Heard(self.received)
    }

    /// Drops the lines that the other side has received. Either program may have been restarted,
    /// and then counts from zero, so only a rise in the count means anything.
    pub(super) fn take_receipt(&mut self, count: usize) {
        let arrived = count.saturating_sub(self.acknowledged).min(self.sent);
        self.queued.drain(..arrived);
        self.sent -= arrived;
        self.acknowledged = count;
    }

    /// Takes the receipt that opens a connection. Any line that is still queued after it was lost
    /// with the previous connection, and must be sent again.
    pub(super) fn take_first_receipt(&mut self, count: usize) {
        self.take_receipt(count);
        self.sent = 0;
    }
}
