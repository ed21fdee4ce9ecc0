//! `battleship layout`: suggested fleets.

use std::io::Write;

use strum::VariantArray;

use super::BadArguments;
use super::flags::{RuleFlags, SeedFlag, choice};
use crate::game::Letters;
use crate::layout::{self, Mode};
use crate::rng;
use crate::session::text_board;

#[derive(Debug, clap::Args)]
pub(super) struct LayoutArgs {
    /// Where the ships lie: anywhere (random), each against another (tight), or at least two
    /// squares apart (sparse)
    #[arg(default_value_t = Mode::Random, value_parser = choice(Mode::VARIANTS))]
    mode: Mode,
    /// How many fleets to draw, up to a million
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// Print each fleet on one line, as in A1-C1 A3-B3
    #[arg(long)]
    spans: bool,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(super) fn run(args: &LayoutArgs, letters: Letters, out: &mut impl Write) -> anyhow::Result<()> {
    let rules = args.rules.rules()?;
    let rng = &mut rng::stream(args.seed.or_fresh()?, 0);
    for index in 0..args.count {
        let fleet = layout::suggest(&rules, args.mode, rng).map_err(BadArguments::new)?;
        if args.spans {
            writeln!(out, "{fleet}")?;
        } else {
            let ships = fleet.squares();
            let mark = |square| if ships.contains(square) { "S" } else { "." }.into();
            let gap = if index > 0 { "\n" } else { "" };
            writeln!(out, "{gap}{}", text_board::lines(rules.size(), letters, 1, mark).join("\n"))?;
        }
    }
    Ok(())
}
