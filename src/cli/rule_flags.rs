//! The flags that choose the rules, shared by every command that takes them.

use strum::VariantArray;

use super::choice::Choice;
use super::failure::BadArguments;
use crate::game::{Hits, Preset, Rules, Ship, Sinking, Size, Turn, notation};
use crate::layout;

/// Under another name, clap takes the list as one value.
type ShipList = Vec<Ship>;

#[derive(Debug, Default, PartialEq, Eq, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// The rules that the flags below adjust [default: classic]
    #[arg(long = "rules", value_name = "PRESET", value_parser = Choice::of(Preset::VARIANTS))]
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
    #[arg(long, value_name = "KIND", value_parser = Choice::of(Turn::VARIANTS))]
    turn: Option<Turn>,
    /// What a sinking tells
    #[arg(long, value_name = "KIND", value_parser = Choice::of(Sinking::VARIANTS))]
    sinking: Option<Sinking>,
    /// Whether a hit says which ship it struck
    #[arg(long, value_name = "KIND", value_parser = Choice::of(Hits::VARIANTS))]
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

    /// Whether any of the flags was given.
    pub(super) fn is_given(&self) -> bool {
        *self != Self::default()
    }
}
