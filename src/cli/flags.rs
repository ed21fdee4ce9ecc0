//! The flags that several commands share.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;

use clap::builder::{PossibleValue, TypedValueParser};
use strum::VariantArray;

use super::BadArguments;
use crate::bot::Level;
use crate::game::{Hits, Letters, Preset, Rules, Ship, Sinking, Size, Turn, notation};
use crate::layout;
use crate::outside_bot::BotSpec;
use crate::plain::{self, Boards};
use crate::services::{Machine, Startup};
use crate::session::preferences::{Glyphs, Pace, ThemeName};
use crate::store::Store;
use crate::system::entropy;

// These are global, so that they work before or after any command.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
#[command(next_help_heading = "Display")]
pub(super) struct ViewFlags {
    /// Play in lines of text, not on the full screen
    #[arg(global = true, long)]
    pub(super) plain: bool,
    /// For screen readers: --plain, with boards only if asked
    #[arg(global = true, long)]
    pub(super) no_boards: bool,
    /// Colours
    #[arg(global = true, long, value_name = "NAME", value_parser = choice(ThemeName::VARIANTS))]
    theme: Option<ThemeName>,
    /// What the letters label
    #[arg(global = true, long, value_name = "AXIS", value_parser = choice(Letters::VARIANTS))]
    pub(super) letters: Option<Letters>,
    /// Print nothing but ASCII
    #[arg(global = true, long)]
    ascii: bool,
    /// Show no effects, and make no pauses
    #[arg(global = true, long)]
    no_animation: bool,
}

/// The full screen, or plain mode.
pub(super) enum FrontEnd {
    Screen,
    Plain(Boards),
}

impl ViewFlags {
    /// The output for a command that only prints. With `--ascii`, it writes nothing but ASCII.
    pub(super) fn output<'a>(self, out: impl Write + 'a) -> Box<dyn Write + 'a> {
        if self.ascii { Box::new(plain::AsciiOnly(out)) } else { Box::new(out) }
    }

    /// Loads the player's settings and applies these flags. The startup opens the menu, unless a
    /// command sets its `start`.
    pub(super) fn startup(self, store: Store, machine: Arc<dyn Machine>, seed: u64) -> Startup {
        let (mut preferences, notice) = store.preferences();
        let ascii = self.ascii || preferences.glyphs == Glyphs::Ascii;
        if self.ascii {
            preferences.glyphs = Glyphs::ForcedAscii;
        }
        preferences.theme = self.theme.unwrap_or(preferences.theme);
        preferences.letters = self.letters.unwrap_or(preferences.letters);
        if self.no_animation {
            preferences.pace = Pace::Instant;
        }
        Startup { ascii, notice, ..Startup::new(store, machine, preferences, seed) }
    }

    /// Chooses the front end, and obeys `NO_COLOR`. `variable` reads the player's environment.
    pub(super) fn choose(
        self,
        startup: &mut Startup,
        has_terminal: bool,
        variable: impl Fn(&str) -> String,
    ) -> FrontEnd {
        let has_chosen_theme = self.theme.is_some() || startup.preferences.has_chosen_theme;
        if !variable("NO_COLOR").is_empty() && !has_chosen_theme {
            startup.preferences.theme = ThemeName::Mono;
        }
        if self.no_boards {
            FrontEnd::Plain(Boards::WhenAsked)
        } else if self.plain || !has_terminal || variable("TERM") == "dumb" {
            FrontEnd::Plain(Boards::EachRound)
        } else {
            FrontEnd::Screen
        }
    }
}

/// clap takes a field written as `Vec` for a flag that may be repeated. Under this name, the whole
/// list is one value.
type ShipList = Vec<Ship>;

#[derive(Debug, Default, PartialEq, Eq, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// The rules to start from; the flags below adjust them [default: classic]
    #[arg(long = "rules", value_name = "PRESET", value_parser = choice(Preset::VARIANTS))]
    preset: Option<Preset>,
    /// The size of the board, from 4 to 26 a side, as in 12x10
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// The lengths of 1 to 20 ships, as in 5,4,3 or "Aircraft Carrier:5,Tug:2"
    #[arg(long, value_name = "LIST", value_parser = notation::ships)]
    fleet: Option<ShipList>,
    /// Let no two ships touch, not even at a corner
    #[arg(long)]
    no_touch: bool,
    /// The shots in a turn: one (single), another after each hit (streak), one for each of your
    /// ships afloat (salvo), or as many all chosen before any is answered (volley)
    #[arg(long, value_name = "KIND", value_parser = choice(Turn::VARIANTS))]
    turn: Option<Turn>,
    /// What a sinking tells: the ship and its squares (cells), only its name, or nothing (none)
    #[arg(long, value_name = "KIND", value_parser = choice(Sinking::VARIANTS))]
    sinking: Option<Sinking>,
    /// Whether a hit says which ship it struck (named) or not (plain)
    #[arg(long, value_name = "KIND", value_parser = choice(Hits::VARIANTS))]
    hits: Option<Hits>,
}

impl RuleFlags {
    /// The rules asked for, if a game can be played under them.
    pub(super) fn rules(&self) -> Result<Rules, BadArguments> {
        let preset = self.preset.unwrap_or(Preset::Classic).rules();
        let ships = self.fleet.as_deref().unwrap_or(preset.ships()).to_vec();
        let rules = (preset.clone().with_fleet(self.size.unwrap_or(preset.size()), ships))
            .map_err(BadArguments::new)?
            .with_touching(preset.touching() && !self.no_touch)
            .with_turn(self.turn.unwrap_or(preset.turn()))
            .with_sinking(self.sinking.unwrap_or(preset.sinking()))
            .with_hits(self.hits.unwrap_or(preset.hits()));
        layout::check(&rules).map_err(BadArguments::new)?;
        Ok(rules)
    }

    /// Any rule flag starts from the classic game. Without one, the rules are those last chosen.
    pub(super) fn or_last_chosen(&self, last_chosen: &Rules) -> Result<Rules, BadArguments> {
        if self.is_given() { self.rules() } else { Ok(last_chosen.clone()) }
    }

    pub(super) fn is_given(&self) -> bool {
        *self != Self::default()
    }
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct JsonFlag {
    /// Print JSON instead of text
    #[arg(long)]
    pub(super) json: bool,
}

#[derive(Debug, clap::Args)]
pub(super) struct SeedFlag {
    /// Make the same random choices as another run with this number
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
}

impl SeedFlag {
    pub(super) fn or_fresh(&self) -> anyhow::Result<u64> {
        self.seed.map_or_else(entropy::fresh_seed, Ok)
    }
}

/// Reads one of `values` by its displayed name, in any letter case. This spares the lower layers
/// from knowing about clap.
pub(super) fn choice<T>(values: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Display + Clone + Send + Sync,
{
    let refusal = move || format!("choose {}", notation::one_of(values));
    suggesting(values, move |word: &str| notation::choice(values, word).ok_or_else(refusal))
}

/// Reads a level, or `cmd:COMMAND` for a program.
pub(super) fn bot_spec() -> impl TypedValueParser<Value = BotSpec> {
    suggesting(Level::VARIANTS, |input: &str| BotSpec::from_argument(input, cfg!(windows)))
}

/// Lists `values` in the help and in completions, and leaves the reading to `parser`.
pub(super) fn suggesting<P>(values: &[impl Display], parser: P) -> Suggesting<P> {
    Suggesting { names: values.iter().map(ToString::to_string).collect(), parser }
}

#[derive(Clone)]
pub(super) struct Suggesting<P> {
    names: Vec<String>,
    parser: P,
}

impl<P: TypedValueParser> TypedValueParser for Suggesting<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.parser.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
    }
}
