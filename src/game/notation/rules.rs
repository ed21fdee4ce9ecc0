//! Rules as they are written in flags (`12x10`, `Tug:2,3`), and in files and protocols:
//!
//! ```text
//! game 4x4 touching=yes turn=single sinking=cells
//! ship 3 Cruiser
//! ship 2 Submarine
//! ```

use std::str::FromStr;
use std::{fmt, iter};

use strum::{Display, IntoStaticStr, VariantArray};

use super::{choice, one_of};
use crate::game::{Hits, Rules, RulesError, Ship, ShipError, Sinking, Size, SizeError, Turn, text};

/// The key by which a rule is set, in a file, at a prompt or on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Rule {
    Size,
    Fleet,
    Touching,
    Turn,
    Sinking,
    Hits,
}

const YES: &str = "yes";
const NO: &str = "no";

impl Rule {
    /// The rule that has this key, in any letter case.
    pub(crate) fn named(key: &str) -> Result<Self, RulesError> {
        choice(Self::VARIANTS, key).ok_or_else(|| RulesError::UnknownRule(text::excerpt(key)))
    }

    /// The values that this rule accepts. The list is empty for the size and the fleet.
    pub(crate) fn choices(self) -> Vec<String> {
        fn words(choices: &[impl ToString]) -> Vec<String> {
            choices.iter().map(ToString::to_string).collect()
        }
        match self {
            Self::Size | Self::Fleet => Vec::new(),
            Self::Touching => words(&[YES, NO]),
            Self::Turn => words(Turn::VARIANTS),
            Self::Sinking => words(Sinking::VARIANTS),
            Self::Hits => words(Hits::VARIANTS),
        }
    }

    /// The one of this rule's `choices` that is displayed as `value`.
    fn choose<T: fmt::Display + Clone>(self, choices: &[T], value: &str) -> Result<T, RulesError> {
        choice(choices, value).ok_or_else(|| RulesError::UnknownChoice {
            rule: self.to_string(),
            choices: one_of(choices),
            given: text::excerpt(value),
        })
    }

    /// This rule's value in `rules`, spelled as [`RulesDraft::set`] reads it.
    pub(crate) fn value_in(self, rules: &Rules) -> String {
        match self {
            Self::Size => rules.size().to_string(),
            Self::Fleet => ship_list(rules.ships()),
            Self::Touching => if rules.touching() { YES } else { NO }.into(),
            Self::Turn => rules.turn().to_string(),
            Self::Sinking => rules.sinking().to_string(),
            Self::Hits => rules.hits().to_string(),
        }
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(input: &str) -> Result<Self, Self::Err> {
        let folded = text::fold(input);
        let (width, height) = folded.split_once(['x', '×']).ok_or(SizeError)?;
        let side = |text: &str| text.trim().parse().map_err(|_| SizeError);
        Self::new(side(width)?, side(height)?)
    }
}

/// This list means the classic fleet, whose two ships of length 3 have different names.
const CLASSIC_LIST: &str = "5,4,3,3,2";

/// Reads `5,4,3` or `5 4 3` or `Aircraft Carrier:5,Tug:2`, or a mixture.
pub(crate) fn ships(list: &str) -> Result<Vec<Ship>, RulesError> {
    let items: Vec<String> = list.split([',', '，']).flat_map(items).collect();
    if text::fold(&items.join(",")) == CLASSIC_LIST {
        return Ok(Rules::classic().ships().to_vec());
    }
    items.iter().map(|item| ship(item)).collect()
}

/// Splits the text between two commas, which is one named ship or any number of bare lengths.
fn items(between_commas: &str) -> Vec<String> {
    let folded = text::fold(between_commas).replace(';', " ");
    if folded.chars().all(|c| c.is_ascii_digit() || c == ' ') {
        folded.split_whitespace().map(str::to_owned).collect()
    } else {
        vec![between_commas.to_owned()]
    }
}

/// Reads one item of a fleet's list, which is `Tug:2` or a bare length.
fn ship(item: &str) -> Result<Ship, RulesError> {
    if let Some((name, squares)) = item.rsplit_once([':', '：']) {
        return Ok(Ship::new(name, length(squares)?)?);
    }
    // `2x3` could be two ships of length 3 or three of length 2, so it is refused.
    let folded = text::fold(item);
    if folded.starts_with(|c: char| c.is_ascii_digit()) && folded.contains(['x', '×', '*']) {
        return Err(RulesError::ShipMultiple(text::excerpt(item)));
    }
    let length = length(item)?;
    // `Ship::new` checks that the length is in range.
    Ok(Ship::new(Ship::usual(length).name(), length)?)
}

/// A list that [`ships`] reads back. It has only the lengths, unless some ship has an unusual name.
fn ship_list(fleet: &[Ship]) -> String {
    let list = |item: fn(&Ship) -> String| fleet.iter().map(item).collect::<Vec<_>>().join(",");
    let lengths = list(|ship| ship.length().to_string());
    match ships(&lengths) {
        Ok(read) if read == fleet => lengths,
        _ => list(|ship| format!("{ship}:{}", ship.length())),
    }
}

fn length(input: &str) -> Result<u8, ShipError> {
    text::fold(input).parse().map_err(|_| ShipError::Length(text::excerpt(input)))
}

/// The rules as files and protocols write them: a `game` line, and a `ship` line for each ship.
pub(crate) fn rule_lines(rules: &Rules) -> impl Iterator<Item = String> {
    // The bot protocol promises `touching`, `turn` and `sinking`. Any other rule is written only if
    // it differs from the classic game.
    let is_written = |rule: &&Rule| match rule {
        Rule::Size | Rule::Fleet => false,
        Rule::Touching | Rule::Turn | Rule::Sinking => true,
        _ => rule.value_in(rules) != rule.value_in(&Rules::classic()),
    };
    let choices = Rule::VARIANTS.iter().filter(is_written);
    let choices: String = choices.map(|rule| format!(" {rule}={}", rule.value_in(rules))).collect();
    let ships = rules.ships().iter().map(|ship| format!("ship {} {ship}", ship.length()));
    iter::once(format!("game {}{choices}", rules.size())).chain(ships)
}

/// Rules that are being set one at a time. The ships need not suit the board until
/// [`Self::finish`].
#[derive(Clone, Debug)]
pub(crate) struct RulesDraft {
    pub(crate) size: Size,
    ships: Vec<Ship>,
    /// The rules that are chosen from a list. The size and the ships in this value are those that
    /// the draft started from, and are never changed.
    choices: Rules,
}

impl From<&Rules> for RulesDraft {
    fn from(rules: &Rules) -> Self {
        Self { size: rules.size(), ships: rules.ships().to_vec(), choices: rules.clone() }
    }
}

impl RulesDraft {
    /// Reads what follows the word `game`. The ships are still to be added.
    pub(crate) fn from_game_line(game: &str) -> Result<Self, RulesError> {
        let folded = text::fold(game);
        let (size, choices) = text::first_word(&folded);
        let mut draft = Self { size: size.parse()?, ships: Vec::new(), choices: Rules::classic() };
        for choice in choices.split_whitespace() {
            let unknown = || RulesError::UnknownRule(text::excerpt(choice));
            let (key, value) = choice.split_once('=').ok_or_else(unknown)?;
            Rule::named(key).and_then(|rule| draft.set(rule, value)).map_err(|_| unknown())?;
        }
        Ok(draft)
    }

    /// The draft's rules, but with the size and the ships that it started from.
    pub(crate) fn choices(&self) -> &Rules {
        &self.choices
    }

    /// Sets one rule. If the value is refused, the draft is unchanged.
    pub(crate) fn set(&mut self, rule: Rule, value: &str) -> Result<(), RulesError> {
        match rule {
            Rule::Size => self.size = value.parse()?,
            Rule::Fleet => self.ships = ships(value)?,
            Rule::Touching => self.choices.touching = rule.choose(&[YES, NO], value)? == YES,
            Rule::Turn => self.choices.turn = rule.choose(Turn::VARIANTS, value)?,
            Rule::Sinking => self.choices.sinking = rule.choose(Sinking::VARIANTS, value)?,
            Rule::Hits => self.choices.hits = rule.choose(Hits::VARIANTS, value)?,
        }
        Ok(())
    }

    /// Adds a ship from the rest of a `ship` line, such as `3 Cruiser`.
    pub(crate) fn add_ship(&mut self, ship: &str) -> Result<(), RulesError> {
        if self.ships.len() == Rules::MAX_SHIPS {
            return Err(RulesError::ShipCount(Rules::MAX_SHIPS + 1));
        }
        let ship = text::clean(ship);
        let (squares, name) = text::first_word(&ship);
        self.ships.push(Ship::new(name, length(squares)?)?);
        Ok(())
    }

    /// The rules, if the ships suit the board.
    pub(crate) fn finish(self) -> Result<Rules, RulesError> {
        self.choices.with_fleet(self.size, self.ships)
    }
}
