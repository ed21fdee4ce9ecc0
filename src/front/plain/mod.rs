//! The plain front end: lines in, lines out, and no escape codes.

mod boards;
mod command;
mod console;
mod game;
mod narrator;
mod placement;
mod replay;

use anyhow::Result;
use rand::Rng;

use crate::front::startup::Startup;
use crate::game::text;
use crate::io::store::Store;
use crate::play::link_protocol::{self, Invitation};
use crate::play::preferences::Preferences;
use crate::play::record::{Name, Record};
use crate::play::session::{Plan, Start};
use crate::play::wording;
use crate::rng::{self, SeededRng};
pub(crate) use boards::Boards;
use console::{Console, Quit};

const MENU: &str = "Type p to play, q to quit, or help for more.";
const MENU_HELP: &str = "\
p                  play the computer
c                  continue the last unfinished game
hotseat            two players at this keyboard; may be followed by Ann, Bob
host               invite a friend on another machine; may be followed by a port
join ADDRESS CODE  accept an invitation
q                  quit";

/// What lasts from one game to the next.
struct Plain {
    console: Console,
    preferences: Preferences,
    store: Store,
    rng: SeededRng,
    boards: Boards,
}

pub(crate) fn run(startup: Startup, boards: Boards) -> Result<()> {
    let Startup { start, preferences, home, seed, ascii, notice } = startup;
    let store = Store::new(&home);
    let console = Console::new(store.clone(), ascii);
    let mut plain = Plain { console, preferences, store, rng: rng::stream(seed, 0), boards };
    plain.console.say_all(notice)?;
    let outcome = match start {
        Start::Menu => plain.menu().and_then(|plan| game::play(plan, &mut plain)),
        Start::Play(plan) => game::play(plan, &mut plain),
        Start::Replay(record) => replay::show(&record, &mut plain),
    };
    outcome.or_else(|error| if error.is::<Quit>() { Ok(()) } else { Err(error) })
}

impl Plain {
    fn menu(&mut self) -> Result<Plan> {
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
                Record::against(self.preferences.bot(), self.rng.next_u64(), rules, name.clone())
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
