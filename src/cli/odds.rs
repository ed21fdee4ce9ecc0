//! `battleship odds`: advice for a game on paper.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Serialize, Serializer};

use super::rule_flags::RuleFlags;
use crate::game::{Chart, NotationError, Report, Rules, Square, text};
use crate::io::text_input;
use crate::odds::{self, Odds, OddsError};
use crate::play::text_board;

const MAX_INPUT_BYTES: usize = 1 << 20;
const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A report a line: "E5 miss", "E5 hit" or "E6 sunk E5-E6 Destroyer" [default: standard input]
    file: Option<PathBuf>,
    /// Print the odds as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let rules = args.rules.rules()?;
    let (chart, odds) = assess(&read(args.file.as_deref())?, &rules)?;
    if args.json {
        let advice = Advice::new(&chart, &odds);
        writeln!(out, "{}", serde_json::to_string_pretty(&advice)?)?;
    } else {
        draw(&chart, &odds, out)?;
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

/// The chart after the report on one line.
struct Step {
    line: usize,
    chart: Chart,
}

/// The position that some reports describe, or an error that names the first line that cannot be.
fn assess(input: &str, rules: &Rules) -> anyhow::Result<(Chart, Odds)> {
    let mut chart = Chart::new(rules);
    let mut steps = Vec::new();
    for (line, words) in (1..).zip(input.lines().map(text::clean)) {
        if words.is_empty() || words.starts_with('#') {
            continue;
        }
        let report = parse(&words, rules).with_context(|| format!("line {line}"))?;
        if let Err(refusal) = chart.record(report) {
            // The mistake may be older, and only now plain to see.
            blame(&steps)?;
            return Err(refusal).context(format!("line {line}"));
        }
        steps.push(Step { line, chart: chart.clone() });
    }
    match Odds::of(&chart) {
        Ok(odds) => Ok((chart, odds)),
        Err(error) => blame(&steps).and(Err(error.into())),
    }
}

/// A ship's name may hold a `#`, so one begins a comment only if the whole line is no report.
fn parse(line: &str, rules: &Rules) -> Result<Report, NotationError> {
    Report::parse(line, rules).or_else(|error| match line.split_once('#') {
        Some((report, _comment)) => Report::parse(report, rules),
        None => Err(error),
    })
}

/// Fails with the first line after which no fleet is found. No later report can bring one back, so
/// a binary search finds it.
fn blame(steps: &[Step]) -> anyhow::Result<()> {
    let first_bad = steps.partition_point(|step| odds::check(&step.chart).is_ok());
    let Some(Step { line, chart }) = steps.get(first_bad) else { return Ok(()) };
    match (odds::check(chart), chart.reports().last()) {
        (Err(OddsError::Impossible), Some(report)) => {
            anyhow::bail!(
                "line {line}: no fleet agrees with \"{report}\" and the reports before it"
            )
        }
        (verdict, _) => verdict.with_context(|| format!("line {line}")),
    }
}

fn draw(chart: &Chart, odds: &Odds, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "{}",
        text_board::draw(chart.rules().size(), 3, |square| mark(chart, odds, square))
    )?;
    writeln!(out, "\nPercent chance of a ship. M miss, H hit, X sunk, . must be water.")?;
    match odds.layouts() {
        Some(1) => writeln!(out, "Exact: only one fleet agrees with the reports.")?,
        Some(layouts) => writeln!(out, "Exact, over {} fleets.", with_commas(layouts))?,
        None => writeln!(out, "Sampled: there are too many fleets to count.")?,
    }
    match odds.best() {
        Some(best) => writeln!(out, "Best shot: {best} ({:.1}%)", 100.0 * odds.chance(best)),
        None => writeln!(out, "Every ship is sunk."),
    }
}

/// Rounding never makes a square look certain, and a sample never proves one empty.
fn mark(chart: &Chart, odds: &Odds, square: Square) -> String {
    match odds.chance(square) {
        _ if chart.wrecks().contains(square) => "X".into(),
        _ if chart.hits().contains(square) => "H".into(),
        _ if chart.misses().contains(square) => "M".into(),
        0.0 if odds.layouts().is_some() => ".".into(),
        1.0 => "100".into(),
        ..0.01 => "<1".into(),
        chance => format!("{:.0}", (100.0 * chance).min(99.0)),
    }
}

fn with_commas(number: u128) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}

#[derive(Serialize)]
struct Advice {
    layouts: Option<u128>,
    best: Option<String>,
    #[serde(serialize_with = "in_reading_order")]
    odds: Vec<(Square, f64)>,
}

impl Advice {
    fn new(chart: &Chart, odds: &Odds) -> Self {
        Self {
            layouts: odds.layouts(),
            best: odds.best().map(|best| best.to_string()),
            odds: chart.untried().map(|square| (square, odds.chance(square))).collect(),
        }
    }
}

fn in_reading_order<S: Serializer>(odds: &[(Square, f64)], json: S) -> Result<S::Ok, S::Error> {
    json.collect_map(odds.iter().map(|(square, chance)| (square.to_string(), chance)))
}
