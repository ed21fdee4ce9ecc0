//! `battleship odds`: advice for a game on paper.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use serde::{Serialize, Serializer};

use super::rule_flags::RuleFlags;
use crate::game::{Chart, FullReport, NotationError, Rules, Square, text};
use crate::io::text_input;
use crate::odds::{self, Basis, Odds, OddsError};
use crate::play::{text_board, wording};

const MAX_INPUT_BYTES: usize = 1 << 20;
/// How many of the lines that a report clashes with are quoted.
const MAX_LINES_NAMED: usize = 12;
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

/// A report, and the chart as it stood before.
struct ReportLine {
    number: usize,
    report: FullReport,
    before: Chart,
}

/// The position that some reports describe, or an error that names the first line that cannot be.
fn assess(input: &str, rules: &Rules) -> anyhow::Result<(Chart, Odds)> {
    let mut chart = Chart::new(rules);
    let mut lines = Vec::new();
    for (number, words) in (1..).zip(input.lines().map(text::clean)) {
        if words.is_empty() || words.starts_with('#') {
            continue;
        }
        let report = parse(&words, rules).with_context(|| format!("line {number}"))?;
        let line = ReportLine { number, report: report.clone(), before: chart.clone() };
        if let Err(refusal) = chart.record_full(report) {
            // The mistake may be older, and only now plain to see.
            blame_a_line(&lines, &chart)?;
            bail!("line {number}: {refusal}{}", clashing_lines(&line, &lines));
        }
        lines.push(line);
    }
    match Odds::of(&chart) {
        Ok(odds) => Ok((chart, odds)),
        Err(error) => blame_a_line(&lines, &chart).and(Err(error.into())),
    }
}

/// A ship's name may hold a `#`, so one begins a comment only if the whole line is no report.
fn parse(line: &str, rules: &Rules) -> Result<FullReport, NotationError> {
    FullReport::parse(line, rules).or_else(|error| match line.split_once('#') {
        Some((report, _comment)) => FullReport::parse(report, rules),
        None => Err(error),
    })
}

/// If no fleet agrees with the chart that the lines led to, fails with the first after which that
/// was so. No later report can bring a fleet back, so a binary search finds it.
fn blame_a_line(lines: &[ReportLine], chart: &Chart) -> anyhow::Result<()> {
    let is_possible = |chart: &Chart| odds::check(chart) != Err(OddsError::Impossible);
    if is_possible(chart) {
        return Ok(());
    }
    let possible = lines.partition_point(|line| is_possible(&line.before));
    let Some(line) = lines[..possible].last() else { return Ok(()) };
    let (number, report) = (line.number, &line.report);
    bail!("line {number}: no fleet agrees with \"{report}\"{}", clashing_lines(line, lines))
}

/// `; it clashes with line 1 (A2 miss) and line 2 (B1 miss)`, or nothing.
fn clashing_lines(line: &ReportLine, lines: &[ReportLine]) -> String {
    let clash = odds::clash(&line.before, &line.report);
    let quote = |&at: &usize| format!("line {} ({})", lines[at].number, lines[at].report);
    let mut names: Vec<String> = clash.iter().take(MAX_LINES_NAMED).map(quote).collect();
    if clash.len() > MAX_LINES_NAMED {
        names.push(format!("{} more", clash.len() - MAX_LINES_NAMED));
    }
    match &names[..] {
        [] => String::new(),
        [only] => format!("; it clashes with {only}"),
        [others @ .., last] => format!("; it clashes with {} and {last}", others.join(", ")),
    }
}

fn draw(chart: &Chart, odds: &Odds, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "{}",
        text_board::draw(chart.rules().size(), 3, |square| mark(chart, odds, square))
    )?;
    writeln!(out, "\nPercent chance of a ship. M miss, H hit, X sunk, . must be water.")?;
    writeln!(out, "{}", basis(odds))?;
    match odds.best() {
        Some(best) if odds.layouts().is_some() => {
            writeln!(out, "Best shot: {best} ({:.1}%)", 100.0 * odds.chance(best))
        }
        Some(best) => writeln!(out, "Best shot: {best} (about {})", odds.percent(best)),
        None => writeln!(out, "Every ship is sunk."),
    }
}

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

/// Rounding never makes a square look certain.
fn mark(chart: &Chart, odds: &Odds, square: Square) -> String {
    match odds.chance(square) {
        _ if chart.wrecks().contains(square) => "X".into(),
        _ if chart.hits().contains(square) => "H".into(),
        _ if chart.misses().contains(square) => "M".into(),
        0.0 => ".".into(),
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
    margin: f64,
    best: Option<String>,
    #[serde(serialize_with = "in_reading_order")]
    odds: Vec<(Square, f64)>,
}

impl Advice {
    fn new(chart: &Chart, odds: &Odds) -> Self {
        Self {
            layouts: odds.layouts(),
            margin: odds.margin(),
            best: odds.best().map(|best| best.to_string()),
            odds: chart.untried().map(|square| (square, odds.chance(square))).collect(),
        }
    }
}

fn in_reading_order<S: Serializer>(odds: &[(Square, f64)], json: S) -> Result<S::Ok, S::Error> {
    json.collect_map(odds.iter().map(|(square, chance)| (square.to_string(), chance)))
}
