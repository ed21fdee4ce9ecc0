//! The settings that are kept from one run to the next.

use std::time::Duration;

use strum::VariantArray;

use super::record::{Name, Record};
use crate::bot::Level;
use crate::game::{Letters, PerSide, Rules, Side};
use crate::outside_bot::BotSpec;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Preferences {
    pub(crate) theme: ThemeName,
    /// Whether the player chose the theme. A chosen theme wins over `NO_COLOR`.
    pub(crate) has_chosen_theme: bool,
    pub(crate) glyphs: Glyphs,
    pub(crate) letters: Letters,
    pub(crate) pace: Pace,
    pub(crate) mouse: bool,
    pub(crate) vi_keys: bool,
    /// Whether the terminal rings when a friend moves after a long wait.
    pub(crate) bell: bool,
    pub(crate) name: Option<Name>,
    /// Who played the last hot seat.
    pub(crate) players: PerSide<Option<Name>>,
    /// Whether the Admiral studies the player's finished games.
    pub(crate) learning: bool,
    pub(crate) opponent: Level,
    pub(crate) rules: Rules,
}

/// A change to one preference. Only changes are written down, never the whole, so that a flag
/// given for one run is not kept by accident.
///
/// A variant's name is its key in the settings file, so it must not change.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Preference {
    Theme(ThemeName),
    Glyphs(Glyphs),
    Letters(Letters),
    Pace(Pace),
    Mouse(bool),
    ViKeys(bool),
    Bell(bool),
    Name(Option<Name>),
    Players(PerSide<Option<Name>>),
    Learning(bool),
    Opponent(Level),
    Rules(Rules),
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: ThemeName::Dark,
            has_chosen_theme: false,
            glyphs: Glyphs::Auto,
            letters: Letters::Columns,
            pace: Pace::Normal,
            mouse: true,
            vi_keys: false,
            bell: true,
            name: None,
            players: PerSide::default(),
            learning: true,
            opponent: Level::default(),
            rules: Rules::classic(),
        }
    }
}

impl Preferences {
    pub(crate) fn set(&mut self, preference: Preference) {
        match preference {
            Preference::Theme(theme) => (self.theme, self.has_chosen_theme) = (theme, true),
            Preference::Glyphs(glyphs) => self.glyphs = glyphs,
            Preference::Letters(letters) => self.letters = letters,
            Preference::Pace(pace) => self.pace = pace,
            Preference::Mouse(mouse) => self.mouse = mouse,
            Preference::ViKeys(vi_keys) => self.vi_keys = vi_keys,
            Preference::Bell(bell) => self.bell = bell,
            Preference::Name(name) => self.name = name,
            Preference::Players(players) => self.players = players,
            Preference::Learning(learning) => self.learning = learning,
            Preference::Opponent(opponent) => self.opponent = opponent,
            Preference::Rules(rules) => self.rules = rules,
        }
    }

    pub(crate) fn is_changed_by(&self, preference: &Preference) -> bool {
        let mut changed = self.clone();
        changed.set(preference.clone());
        changed != *self
    }

    /// The names for a hot seat. A side that is given no name gets one from the last hot seat.
    pub(crate) fn hot_seat_names(&self, given: PerSide<Option<Name>>) -> PerSide<Option<Name>> {
        let mut last = self.players.clone();
        // With no earlier hot seat to go by, the first player is the owner of these settings.
        last[Side::First] = last[Side::First].take().or(self.name.clone());
        // If a given name sat on the other side last time, the two players have swapped sides.
        let has_crossed = |side: Side| given[side].is_some() && given[side] == last[side.other()];
        if Side::BOTH.into_iter().any(has_crossed) {
            last = last.swapped();
        }
        PerSide::from_fn(|side| given[side].clone().or(last[side].clone()))
    }

    /// A new hot seat, whose names are filled in by [`Self::hot_seat_names`].
    pub(crate) fn hot_seat(&self, given: PerSide<Option<Name>>, rules: &Rules) -> Record {
        let players = self.hot_seat_names(given);
        Record::hot_seat(rules, players[Side::First].clone(), players[Side::Second].clone())
    }

    pub(crate) fn bot(&self) -> BotSpec {
        BotSpec::Level(self.opponent)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum ThemeName {
    Dark,
    Light,
    Colorblind,
    Mono,
}

/// Which characters to draw with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Glyphs {
    /// Unicode or ASCII, whichever the terminal seems to support.
    Auto,
    Unicode,
    Ascii,
    /// ASCII because of `--ascii`, which the settings screen cannot override.
    #[strum(to_string = "ascii")]
    ForcedAscii,
}

impl Glyphs {
    /// The values that the settings screen and file offer.
    pub(crate) const OFFERED: [Self; 3] = [Self::Auto, Self::Unicode, Self::Ascii];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Pace {
    Relaxed,
    Normal,
    Quick,
    /// No effects and no pauses.
    Instant,
}

impl Pace {
    /// How long a shot stays alone on the screen before the computer's next one.
    pub(crate) fn pause(self) -> Duration {
        Duration::from_millis(match self {
            Self::Relaxed => 1100,
            Self::Normal => 550,
            Self::Quick => 250,
            Self::Instant => 0,
        })
    }
}
