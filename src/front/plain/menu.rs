//! Choosing what to play.

use anyhow::Result;
use rand::Rng;

use super::command;
use super::state::Plain;
use crate::bot::Level;
use crate::game::{notation, text};
use crate::play::bot_protocol::BotSpec;
use crate::play::link_protocol::{self, Invitation};
use crate::play::preferences::Preferences;
use crate::play::record::{Name, Record};
use crate::play::session::Plan;
use crate::play::wording;

const MENU: &str = "Type p to play, q to quit, or help for more.";
const MENU_HELP: &str = "\
p                  play the computer; may be followed by a level, as in p admiral
c                  continue the last unfinished game
hotseat            two players at this keyboard; may be followed by Ann, Bob
host               invite a friend on another machine; may be followed by a port
join ADDRESS CODE  accept an invitation
q                  quit";

impl Plain {
    pub(super) fn menu(&mut self) -> Result<Plan> {
        self.console.say("BATTLESHIP")?;
        loop {
            let line = self.console.ask(MENU)?;
            match self.choose(&line) {
                Ok(plan) => return Ok(plan),
                Err(answer) => self.console.say(answer)?,
            }
        }
    }

    /// The game that a line asks for, or else what to say to it.
    fn choose(&mut self, line: &str) -> Result<Plan, String> {
        let (Preferences { rules, name, .. }, (word, rest)) =
            (&self.preferences, text::first_word(line));
        let record = match text::fold(word).as_str() {
            "p" | "play" => {
                let level = if rest.is_empty() { self.preferences.opponent } else { level(rest)? };
                Record::against(BotSpec::Level(level), self.rng.next_u64(), rules, name.clone())
            }
            "c" | "continue" | "help" | "?" if !rest.is_empty() => {
                return Err(command::not_a_choice(line));
            }
            "c" | "continue" => {
                let found = self.store.latest_unfinished();
                let nothing = found.complaint().unwrap_or("No game is unfinished.".into());
                return found.value.map(Plan::from).ok_or(nothing);
            }
            "hotseat" => {
                let (first, second) = rest.split_once(',').unwrap_or(text::first_word(rest));
                Record::hot_seat(rules, Name::new(first).or(name.clone()), Name::new(second))
            }
            "host" => {
                let port =
                    link_protocol::parse_port(rest).map_err(|cause| wording::sentence(&cause))?;
                Record::networked(Invitation::host(None, port), rules, name.clone())
            }
            "join" | "battleship" => {
                let invitation =
                    Invitation::from_command(line).map_err(|cause| wording::sentence(&cause))?;
                Record::networked(invitation, rules, name.clone())
            }
            "help" | "?" => return Err(MENU_HELP.into()),
            _ => return Err(command::not_a_choice(line)),
        };
        Ok(record.into())
    }
}

fn level(word: &str) -> Result<Level, String> {
    notation::choice(&Level::ALL, word).ok_or_else(|| {
        format!(
            "\"{}\" is no opponent; choose {}.",
            text::excerpt(word),
            notation::one_of(&Level::ALL)
        )
    })
}
