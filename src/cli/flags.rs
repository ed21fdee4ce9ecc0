//! The flags that several commands share.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io::Write;

use clap::builder::{PossibleValue, TypedValueParser};
use strum::VariantArray;

use super::BadArguments;
use crate::game::{Hits, Letters, Preset, Rules, Ship, Sinking, Size, Turn, notation};
use crate::layout;
use crate::plain::{self, Boards};
use crate::services::Startup;
use crate::session::preferences::{Glyphs, Pace, ThemeName};
use crate::system::entropy;

// These are global, so that they work before or after any command.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
#[command(next_help_heading = "Display")]
pub(super) struct ViewFlags {
    /// Play in lines of text, not on the full screen
    #[arg(global = true, long)]
    pub(super) plain: bool,
    /// Plain, with boards only on request: for screen readers
    #[arg(global = true, long)]
    pub(super) no_boards: bool,
    /// Colours
    #[arg(global = true, long, value_name = "NAME", value_parser = choice(ThemeName::VARIANTS))]
    theme: Option<ThemeName>,
    /// What letters name
    #[arg(global = true, long, value_name = "AXIS", value_parser = choice(Letters::VARIANTS))]
    pub(super) letters: Option<Letters>,
    /// Print nothing but ASCII
    #[arg(global = true, long)]
    ascii: bool,
    /// No effects and no pauses
    #[arg(global = true, long)]
    no_animation: bool,
}

pub(super) enum FrontEnd {
    Screen,
    Plain(Boards),
}

impl ViewFlags {
    /// Where a command that only prints should write.
    pub(super) fn output<'a>(self, out: impl Write + 'a) -> Box<dyn Write + 'a> {
        if self.ascii { Box::new(plain::AsciiOnly(out)) } else { Box::new(out) }
    }

    pub(super) fn apply(self, startup: &mut Startup) {
        if self.ascii {
            startup.preferences.glyphs = Glyphs::ForcedAscii;
        }
        startup.ascii = self.ascii || startup.preferences.glyphs == Glyphs::Ascii;
        startup.preferences.theme = self.theme.unwrap_or(startup.preferences.theme);
        startup.preferences.letters = self.letters.unwrap_or(startup.preferences.letters);
        if self.no_animation {
            startup.preferences.pace = Pace::Instant;
        }
    }

    /// Applies the flags and the player's environment, and chooses the front end.
    pub(super) fn choose(
        self,
        startup: &mut Startup,
        has_terminal: bool,
        variable: impl Fn(&str) -> String,
    ) -> FrontEnd {
        if !variable("NO_COLOR").is_empty() && !startup.preferences.has_chosen_theme {
            startup.preferences.theme = ThemeName::Mono;
        }
        self.apply(startup);
        if self.no_boards {
            FrontEnd::Plain(Boards::WhenAsked)
        } else if self.plain || !has_terminal || variable("TERM") == "dumb" {
            FrontEnd::Plain(Boards::EachRound)
        } else {
            FrontEnd::Screen
        }
    }
}

/// Under another name, clap takes the list as one value.
type ShipList = Vec<Ship>;

#[derive(Debug, Default, PartialEq, Eq, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// The rules that the flags below adjust [default: classic]
    #[arg(long = "rules", value_name = "PRESET", value_parser = choice(Preset::VARIANTS))]
    preset: Option<Preset>,
    /// The board, from 4 to 26 a side
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// 1 to 20 ships, as in 5,4,3 or "Aircraft Carrier:5,Tug:2"
    #[arg(long, value_name = "LIST", value_parser = notation::ships)]
    fleet: Option<ShipList>,
    /// No two ships are neighbours, not even at a corner
    #[arg(long)]
    no_touch: bool,
    /// One shot, another after each hit, or one for each own ship afloat; a volley is answered as one
    #[arg(long, value_name = "KIND", value_parser = choice(Turn::VARIANTS))]
    turn: Option<Turn>,
    /// What a sinking tells
    #[arg(long, value_name = "KIND", value_parser = choice(Sinking::VARIANTS))]
    sinking: Option<Sinking>,
    /// Whether a hit says which ship it struck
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
    pub(super) fn or(&self, last_chosen: &Rules) -> Result<Rules, BadArguments> {
        if self.is_given() { self.rules() } else { Ok(last_chosen.clone()) }
    }

    pub(super) fn is_given(&self) -> bool {
        *self != Self::default()
    }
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
