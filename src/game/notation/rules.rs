//! Rules as flags spell them (`12x10`, `Tug:2,3`) and as files and the wire do:
//!
//! ```text
//! game 4x4 touching=yes turn=single sinking=cells
//! ship 3 Cruiser
//! ship 2 Submarine
//! ```

use std::iter;
use std::str::FromStr;

use super::choice;
use crate::game::{Hits, Rules, RulesError, Ship, Sinking, Size, Turn, text};

impl FromStr for Size {
    type Err = RulesError;

    fn from_str(input: &str) -> Result<Self, Self::Err> {
        let folded = text::fold(input);
        let (width, height) = folded.split_once(['x', '×']).ok_or(RulesError::Size)?;
        let side = |text: &str| text.trim().parse().map_err(|_| RulesError::Size);
        Self::new(side(width)?, side(height)?)
    }
}

/// The classic fleet has two 3-ships of different names, which its lengths alone would lose.
const CLASSIC_LIST: &str = "5,4,3,3,2";

/// Reads `5,4,3` or `5 4 3` or `Aircraft Carrier:5,Tug:2`, or a mixture.
pub(crate) fn ships(list: &str) -> Result<Vec<Ship>, RulesError> {
    let items: Vec<String> = list.split([',', '，']).flat_map(items).collect();
    if text::fold(&items.join(",")) == CLASSIC_LIST {
        return Ok(Rules::classic().ships().to_vec());
    }
    items.iter().map(|item| ship(item)).collect()
}

/// What lies between two commas: one named ship, or any number of bare lengths.
fn items(between_commas: &str) -> Vec<String> {
    let folded = text::fold(between_commas).replace(';', " ");
    if folded.chars().all(|c| c.is_ascii_digit() || c == ' ') {
        folded.split_whitespace().map(str::to_owned).collect()
    } else {
        vec![between_commas.to_owned()]
    }
}

fn ship(item: &str) -> Result<Ship, RulesError> {
    if let Some((name, squares)) = item.rsplit_once([':', '：']) {
        return Ship::new(name, length(squares)?);
    }
    // Some write the count first and some the length, so `2x3` is not guessed at.
    let folded = text::fold(item);
    if folded.starts_with(|c: char| c.is_ascii_digit()) && folded.contains(['x', '×', '*']) {
        return Err(RulesError::ShipMultiple(text::excerpt(item)));
    }
    let length = length(item)?;
    Ship::new(&Ship::usual_name(length), length)
}

/// The shortest list that [`ships`] reads back.
pub(crate) fn ship_list(ships: &[Ship]) -> String {
    let item = |ship: &Ship| match ship.length() {
        length if ship.name() == Ship::usual_name(length) => length.to_string(),
        length => format!("{ship}:{length}"),
    };
    match ships.iter().map(item).collect::<Vec<_>>().join(",") {
        _ if ships == Rules::classic().ships() => CLASSIC_LIST.into(),
        list if list == CLASSIC_LIST => list.replacen('3', "Cruiser:3", 1),
        list => list,
    }
}

fn length(input: &str) -> Result<u8, RulesError> {
    text::fold(input).parse().map_err(|_| RulesError::ShipLength(text::excerpt(input)))
}

/// The `game` line and a `ship` line for each ship.
pub(crate) fn rule_lines(rules: &Rules) -> impl Iterator<Item = String> {
    let (size, turn, sinking) = (rules.size(), rules.turn(), rules.sinking());
    let touching = if rules.touching() { "yes" } else { "no" };
    let mut game = format!("game {size} touching={touching} turn={turn} sinking={sinking}");
    // Left out when it is the default, so that older versions can still read the line.
    if rules.hits() != Hits::Plain {
        game += &format!(" hits={}", rules.hits());
    }
    let ships = rules.ships().iter().map(|ship| format!("ship {} {ship}", ship.length()));
    iter::once(game).chain(ships)
}

/// Gathers what [`rule_lines`] wrote, a line at a time.
#[derive(Clone, Debug)]
pub(crate) struct RulesReader {
    size: Size,
    touching: bool,
    turn: Turn,
    sinking: Sinking,
    hits: Hits,
    ships: Vec<Ship>,
}

impl RulesReader {
    /// Starts from what follows the word `game`.
    pub(crate) fn new(game: &str) -> Result<Self, RulesError> {
        let folded = text::fold(game);
        let (size, options) = text::first_word(&folded);
        let mut reader = Self {
            size: size.parse()?,
            touching: true,
            turn: Turn::Single,
            sinking: Sinking::Cells,
            hits: Hits::Plain,
            ships: Vec::new(),
        };
        for option in options.split_whitespace() {
            reader.set(option).ok_or_else(|| RulesError::UnknownRule(text::excerpt(option)))?;
        }
        Ok(reader)
    }

    fn set(&mut self, option: &str) -> Option<()> {
        match option.split_once('=')? {
            ("touching", "yes") => self.touching = true,
            ("touching", "no") => self.touching = false,
            ("turn", word) => self.turn = choice(&Turn::ALL, word)?,
            ("sinking", word) => self.sinking = choice(&Sinking::ALL, word)?,
            ("hits", word) => self.hits = choice(&Hits::ALL, word)?,
            _ => return None,
        }
        Some(())
    }

    /// Adds what follows the word `ship`.
    pub(crate) fn add_ship(&mut self, ship: &str) -> Result<(), RulesError> {
        if self.ships.len() == Rules::MAX_SHIPS {
            return Err(RulesError::ShipCount(Rules::MAX_SHIPS + 1));
        }
        let ship = text::clean(ship);
        let (squares, name) = text::first_word(&ship);
        self.ships.push(Ship::new(name, length(squares)?)?);
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Rules, RulesError> {
        let rules = Rules::new(self.size, self.ships)?.with_touching(self.touching);
        Ok(rules.with_turn(self.turn).with_sinking(self.sinking).with_hits(self.hits))
    }
}
