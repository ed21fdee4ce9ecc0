//! Keeping the score, and the results as text for people and as JSON for scripts.

use std::fmt;

use serde::Serialize;

use super::statistics::{Histogram, Interval, Timing};
use super::{DEFAULT_SERIES, Tournament};
use crate::game::Chart;
use crate::outside_bot::BotSpec;
use crate::outside_bot::process::Forfeit;
use crate::session::wording;

/// Enough forfeits to debug with, and few enough to read.
const MAX_EXAMPLES: usize = 3;
const MAX_BARS: usize = 20;
const LONGEST_BAR: u32 = 50;

/// What one bot did in one series, or in several added together.
#[derive(Clone, Debug, Default)]
pub(super) struct Scorecard {
    /// What the bot calls itself, if it ever started.
    pub(super) name: Option<String>,
    /// A forfeit by the opponent is a win too.
    wins: u32,
    /// The games in which the bot sank the fleet, by the shots that they took.
    sinkings: Histogram,
    by_series: Vec<SeriesScore>,
    forfeits: u32,
    /// The earliest forfeits that differ in their reason.
    examples: Vec<ForfeitedGame>,
    pub(super) placing: Timing,
    pub(super) firing: Timing,
    /// The time taken by a program that deals this bot's games their fleets.
    pub(super) dealing: Timing,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct SeriesScore {
    wins: u32,
    mean: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
struct ForfeitedGame {
    /// Counted from one.
    game: u32,
    reason: String,
}

impl Scorecard {
    /// `chart` is of the fleet that the bot fired at.
    pub(super) fn note_win(&mut self, chart: &Chart) {
        self.wins += 1;
        if chart.afloat().is_empty() {
            self.sinkings.add(chart.reports().len(), 1);
        }
    }

    pub(super) fn note_forfeit(&mut self, game: u32, forfeit: &Forfeit) {
        self.forfeits += 1;
        self.keep_if_new(ForfeitedGame { game: game + 1, reason: forfeit.to_string() });
    }

    pub(super) fn add_series(&mut self, series: Self) {
        self.by_series.push(SeriesScore { wins: series.wins, mean: series.sinkings.mean() });
        self.name = self.name.take().or(series.name);
        self.wins += series.wins;
        series.sinkings.iter().for_each(|(shots, games)| self.sinkings.add(shots, games));
        self.forfeits += series.forfeits;
        series.examples.into_iter().for_each(|example| self.keep_if_new(example));
        self.placing.add(series.placing.answers, series.placing.total);
        self.firing.add(series.firing.answers, series.firing.total);
        self.dealing.add(series.dealing.answers, series.dealing.total);
    }

    fn keep_if_new(&mut self, example: ForfeitedGame) {
        let is_new = self.examples.iter().all(|kept| kept.reason != example.reason);
        if is_new && self.examples.len() < MAX_EXAMPLES {
            self.examples.push(example);
        }
    }
}

/// The fields of this and of the types in it are those of the JSON in `docs/reference/bots.md`.
#[derive(Debug, Serialize)]
pub(crate) struct Report {
    games: u32,
    series: u32,
    placer: Option<String>,
    placer_ms_to_place: Option<f64>,
    seed: u64,
    #[serde(flatten)]
    lone_bot: Option<BotReport>,
    /// The duellists.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bots: Vec<BotReport>,
}

/// The figures for shots are over the games in which the bot sank the fleet.
#[derive(Debug, Serialize)]
struct BotReport {
    bot: String,
    name: String,
    ms_to_place: Option<f64>,
    ms_per_move: Option<f64>,
    forfeits: u32,
    forfeit_examples: Vec<ForfeitedGame>,
    mean: Option<f64>,
    standard_error: Option<f64>,
    median: Option<f64>,
    min: Option<usize>,
    max: Option<usize>,
    histogram: Histogram,
    by_series: Vec<SeriesScore>,
    #[serde(flatten)]
    duel: Option<Wins>,
}

#[derive(Debug, Serialize)]
struct Wins {
    wins: u32,
    win_rate: f64,
    interval: Interval,
}

impl Report {
    pub(super) fn new(tournament: &Tournament, scorecards: Vec<Scorecard>) -> Self {
        let &Tournament { games, series, seed, .. } = tournament;
        let mut dealing = Timing::default();
        scorecards.iter().for_each(|card| dealing.add(card.dealing.answers, card.dealing.total));
        let bots = tournament.bots.iter().zip(scorecards);
        let mut bots =
            Vec::from_iter(bots.map(|(bot, card)| BotReport::new(bot, card, tournament)));
        let lone_bot = bots.pop_if(|bot| bot.duel.is_none());
        let placer = tournament.placer.as_ref().map(ToString::to_string);
        Self { games, series, placer, placer_ms_to_place: dealing.mean_ms(), seed, lone_bot, bots }
    }
}

impl BotReport {
    fn new(bot: &BotSpec, card: Scorecard, tournament: &Tournament) -> Self {
        let (wins, games) = (card.wins, tournament.games);
        let (win_rate, interval) = (f64::from(wins) / f64::from(games), Interval::of(wins, games));
        Self {
            bot: bot.to_string(),
            name: card.name.unwrap_or_else(|| bot.to_string()),
            ms_to_place: card.placing.mean_ms(),
            ms_per_move: card.firing.mean_ms(),
            forfeits: card.forfeits,
            forfeit_examples: card.examples,
            mean: card.sinkings.mean(),
            standard_error: card.sinkings.standard_error(),
            median: card.sinkings.median(),
            min: card.sinkings.min(),
            max: card.sinkings.max(),
            histogram: card.sinkings,
            by_series: card.by_series,
            duel: (tournament.bots.len() > 1).then_some(Wins { wins, win_rate, interval }),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bots = || self.lone_bot.iter().chain(&self.bots);
        let names = Vec::from_iter(bots().map(|bot| bot.name.as_str())).join(" against ");
        write!(f, "{names}: {}", wording::count(self.games as usize, "game"))?;
        if self.series != DEFAULT_SERIES {
            write!(f, " in series of {}", self.series)?;
        }
        write!(f, ", {} fleets", self.placer.as_deref().unwrap_or("their own"))?;
        if let Some(ms) = self.placer_ms_to_place {
            write!(f, " ({ms:.3} ms to place)")?;
        }
        writeln!(f, ", seed {}", self.seed)?;
        bots().try_for_each(|bot| write!(f, "\n{bot}"))?;
        self.lone_bot.iter().try_for_each(|bot| bot.histogram.fmt(f))
    }
}

impl fmt::Display for BotReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Wins { wins, win_rate, interval }) = &self.duel {
            let [rate, low, high] =
                [win_rate, &interval.low, &interval.high].map(|rate| rate * 100.0);
            writeln!(f, "{}", self.name)?;
            writeln!(f, "  wins      {wins} ({rate:.1}%, 95% interval {low:.1}% to {high:.1}%)")?;
        }
        match (self.mean.zip(self.median), self.min.zip(self.max)) {
            (Some((mean, _)), _) if self.duel.is_some() => {
                writeln!(f, "  mean      {mean:.2} shots, when it sank the fleet")?
            }
            (Some((mean, median)), Some((min, max))) => {
                let error = self.standard_error.map(|error| format!(", standard error {error:.2}"));
                writeln!(f, "  mean      {mean:.2} shots{}", error.unwrap_or_default())?;
                writeln!(f, "  median    {median}, best {min}, worst {max}")?;
            }
            _ => {}
        }
        let mut times = Vec::from_iter(self.ms_to_place.map(|ms| format!("{ms:.3} ms to place")));
        times.extend(self.ms_per_move.map(|ms| format!("{ms:.3} ms a move")));
        if !times.is_empty() {
            writeln!(f, "  time      {}", times.join(", "))?;
        }
        if self.forfeits > 0 {
            writeln!(f, "  forfeits  {}", self.forfeits)?;
        }
        for ForfeitedGame { game, reason } in &self.forfeit_examples {
            writeln!(f, "    game {game}: {reason}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Histogram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Some(min), Some(max)) = (self.min(), self.max()) else { return Ok(()) };
        let fits = |step: &usize| max / step - min / step < MAX_BARS;
        let step = [1, 2, 5, 10, 20].into_iter().find(fits).unwrap_or(50);
        let mut bars = vec![0; max / step - min / step + 1];
        for (shots, games) in self.iter() {
            bars[shots / step - min / step] += games;
        }
        let tallest = bars.iter().copied().max().unwrap_or(1);
        writeln!(f, "\n    shots    games")?;
        for (games, low) in bars.into_iter().zip((min - min % step..).step_by(step)) {
            let shots =
                if step == 1 { low.to_string() } else { format!("{low}-{}", low + step - 1) };
            let bar = "#".repeat((games * LONGEST_BAR).div_ceil(tallest) as usize);
            writeln!(f, "{}", format!("{shots:>9} {games:>8} {bar}").trim_end())?;
        }
        Ok(())
    }
}
