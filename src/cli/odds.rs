//! `battleship odds`: advice for a game on paper.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Serialize, Serializer};

use super::flags::RuleFlags;
use crate::game::{Chart, Letters, Square};
use crate::odds::{Basis, Odds};
use crate::paper::{self, Import};
use crate::session::{text_board, wording};
use crate::system::text_input;

const MAX_INPUT_BYTES: usize = 1 << 20;
const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

#[derive(Debug, clap::Args)]
pub(super) struct OddsArgs {
    /// The shots so far: one on each line, like "E5 miss", "E5 hit" or "E6 sunk", or else a grid of
    /// . M H X [default: standard input]
    file: Option<PathBuf>,
    /// Print the odds as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(super) fn run(args: &OddsArgs, letters: Letters, out: &mut impl Write) -> anyhow::Result<()> {
    let rules = args.rules.rules()?;
    let Import { chart, skipped, remark, .. } =
        paper::import(&read(args.file.as_deref())?, &rules)?;
    let odds = Odds::of(&chart)?;
    if args.json {
        let json = OddsJson {
            layouts: odds.layouts(),
            margin: odds.margin(),
            best: odds.best().map(|best| best.to_string()),
            sunk: chart.sinkings().map(|wreck| wreck.ship.to_string()).collect(),
            skipped,
            odds: chart.untried().map(|square| (square, odds.chance(square))).collect(),
        };
        writeln!(out, "{}", serde_json::to_string_pretty(&json)?)?;
    } else {
        remark.iter().try_for_each(|remark| writeln!(out, "{remark}\n"))?;
        draw(&chart, &odds, letters, out)?;
    }
    Ok(())
}

fn read(file: Option<&Path>) -> anyhow::Result<String> {
    if let Some(path) = file.filter(|&path| path != Path::new("-")) {
        let file = File::open(path).map_err(Into::into);
        let text = file.and_then(|file| text_input::read_text(file, MAX_INPUT_BYTES));
        return text.with_context(|| format!("cannot read {}", path.display()));
    }
    if io::stdin().is_terminal() {
        writeln!(io::stderr(), "Type a report a line, like \"E5 hit\", and then {END_OF_INPUT}.")?;
    }
    text_input::read_text(io::stdin(), MAX_INPUT_BYTES).context("cannot read standard input")
}

fn draw(chart: &Chart, odds: &Odds, letters: Letters, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}\n\n{}", text_board::odds(chart, odds, letters), text_board::ODDS_LEGEND)?;
    writeln!(out, "{}", basis(odds))?;
    match odds.best() {
        Some(best) if odds.layouts().is_some() => {
            writeln!(out, "Best shot: {best} ({:.1}%)", 100.0 * odds.chance(best))
        }
        Some(best) => writeln!(out, "Best shot: {best} (about {})", odds.percent(best)),
        None => writeln!(out, "Every ship is sunk."),
    }
}

/// A sentence on how the odds were found, and how far they can be trusted.
fn basis(odds: &Odds) -> String {
    let points = wording::count((100.0 * odds.margin()).ceil() as usize, "point");
    let sampled = "Sampled: there are too many fleets to count.";
    match odds.basis() {
        Basis::Count { layouts: 1 } => "Exact: only one fleet agrees with the reports.".into(),
        Basis::Count { layouts } => format!("Exact, over {} fleets.", with_commas(layouts)),
        Basis::Sample { .. } if odds.is_rough() => {
            format!("{sampled} These odds are rough, and may be out by {points}.")
        }
        Basis::Sample { .. } => format!("{sampled} Good to about {points}."),
        Basis::Guess => {
            "A rough guess: the search found no fleet that agrees, so a report may be wrong.".into()
        }
    }
}

fn with_commas(number: u128) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}

/// This is a struct, since `json!` cannot hold a count of fleets that needs more than 64 bits.
#[derive(Serialize)]
struct OddsJson {
    layouts: Option<u128>,
    margin: f64,
    best: Option<String>,
    sunk: Vec<String>,
    skipped: Vec<String>,
    #[serde(serialize_with = "in_reading_order")]
    odds: Vec<(Square, f64)>,
}

/// Writes the odds as an object whose keys keep their order. A map would sort A10 before A2.
fn in_reading_order<S: Serializer>(odds: &[(Square, f64)], json: S) -> Result<S::Ok, S::Error> {
    json.collect_map(odds.iter().map(|(square, chance)| (square.to_string(), chance)))
}
