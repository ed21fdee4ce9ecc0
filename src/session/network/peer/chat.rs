//! Talking to the other player.
//!
//! An older release forfeits the game over any line that it does not know, so the two sides first
//! agree to chat without one. The guest says its name twice, which means nothing to an older host,
//! and a newer host answers `chat`.

use super::Network;
use super::link::{Chat, LinkStatus};
use crate::session::live_game::LiveGame;
use crate::session::message::SessionEvent;
use crate::session::network::protocol::{ChatLine, Message, Seat};

impl Network {
    pub(crate) fn can_chat(&self) -> bool {
        self.link.chat() == Chat::Agreed && self.status() == LinkStatus::InStep
    }

    pub(in crate::session) fn say(&self, line: ChatLine, live: &mut LiveGame) {
        if self.can_chat() && !line.is_blank() {
            self.link.send([Message::Say(line.clone())], live);
            live.tell(SessionEvent::Said { by: live.record.side(), line });
        }
    }

    /// Takes a message if it is about chat. Otherwise it is returned.
    pub(super) fn hear_chat(&mut self, message: Message, live: &mut LiveGame) -> Option<Message> {
        match (&message, live.remote().invitation.seat, self.link.chat()) {
            (Message::Name(_), Seat::Host, Chat::Unknown) => self.link.set_chat(Chat::NamedOnce),
            (Message::Name(_), Seat::Host, Chat::NamedOnce) => {
                self.link.set_chat(Chat::Agreed);
                self.link.send([Message::Chat], live);
            }
            (Message::Chat, Seat::Guest, _) => {
                self.link.set_chat(Chat::Agreed);
                return None;
            }
            (Message::Say(line), _, Chat::Agreed) => {
                if self.can_chat() && !line.is_blank() {
                    live.tell(SessionEvent::Said { by: live.opponent(), line: line.clone() });
                }
                return None;
            }
            _ => {}
        }
        Some(message)
    }
}
