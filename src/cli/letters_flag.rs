//! The flag that turns the picture of a board.

use strum::VariantArray;

use super::choice::Choice;
use crate::game::Letters;

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(super) struct LettersFlag {
    /// What letters name
    #[arg(long, value_name = "AXIS", value_parser = Choice::of(Letters::VARIANTS))]
    pub(super) letters: Option<Letters>,
}
