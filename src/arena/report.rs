//! The results. They are displayed for people and serialized for scripts.

use std::fmt;

use serde::Serialize;

use super::placer::Placer;
use super::scorecard::{ForfeitedGame, Scorecard, SeriesScore};
use super::statistics::{Histogram, Interval};
use super::tournament::{DEFAULT_SERIES, SeriesResults, Tournament};
use crate::outside_bot::BotSpec;
use crate::session::wording;

const MAX_BARS: usize = 20;
const LONGEST_BAR: u32 = 50;

/// How many shots one bot needed, over the games that it did not forfeit.
#[derive(Debug, Serialize)]
pub(crate) struct Solo {
    #[serde(flatten)]
    run: Run,
    #[serde(flatten)]
    summary: BotSummary,
}

/// How two bots fared against each other.
#[derive(Debug, Serialize)]
pub(crate) struct Duel {
    #[serde(flatten)]
    run: Run,
    bots: [Duellist; 2],
}

#[derive(Debug, Serialize)]
struct Duellist {
    #[serde(flatten)]
    summary: BotSummary,
    wins: u32,
    win_rate: f64,
    interval: Interval,
}

#[derive(Debug, Serialize)]
struct Run {
    games: u32,
    series: u32,
    placer: Option<String>,
    placer_ms_to_place: Option<f64>,
    seed: u64,
}

/// What is told of a bot in either kind of run.
#[derive(Debug, Serialize)]
struct BotSummary {
    bot: String,
    name: String,
    ms_to_place: Option<f64>,
    ms_per_move: Option<f64>,
    forfeits: u32,
    forfeit_examples: Vec<ForfeitedGame>,
    #[serde(flatten)]
    shots: ShotsToSink,
    by_series: Vec<SeriesScore>,
}

/// Over the games in which the bot sank the fleet.
#[derive(Debug, Serialize)]
struct ShotsToSink {
    mean: Option<f64>,
    standard_error: Option<f64>,
    median: Option<f64>,
    min: Option<usize>,
    max: Option<usize>,
    histogram: Histogram,
}

impl Solo {
    pub(super) fn new(
        tournament: &Tournament,
        placer: &Placer,
        bot: &BotSpec,
        results: &SeriesResults,
    ) -> Self {
        Self {
            run: Run::new(tournament, Some(placer), results),
            summary: BotSummary::new(bot, &results.bot),
        }
    }
}

impl Duel {
    pub(super) fn new(
        tournament: &Tournament,
        bot: &BotSpec,
        rival: &BotSpec,
        results: &SeriesResults,
    ) -> Self {
        let bot = Duellist::new(bot, &results.bot, tournament.games);
        let rival = Duellist::new(rival, &results.rival, tournament.games);
        Self { run: Run::new(tournament, tournament.placer.as_ref(), results), bots: [bot, rival] }
    }
}

impl Duellist {
    fn new(bot: &BotSpec, scorecard: &Scorecard, games: u32) -> Self {
        let wins = scorecard.wins;
        Self {
            summary: BotSummary::new(bot, scorecard),
            wins,
            win_rate: f64::from(wins) / f64::from(games),
            interval: Interval::of(wins, games),
        }
    }
}

impl Run {
    fn new(tournament: &Tournament, placer: Option<&Placer>, results: &SeriesResults) -> Self {
        Self {
            games: tournament.games,
            series: tournament.series,
            placer: placer.map(Placer::to_string),
            placer_ms_to_place: results.placer.mean_ms(),
            seed: tournament.seed,
        }
    }
}

impl BotSummary {
    fn new(bot: &BotSpec, scorecard: &Scorecard) -> Self {
        Self {
            bot: bot.to_string(),
            name: scorecard.name.clone().unwrap_or_else(|| bot.to_string()),
            ms_to_place: scorecard.placing.mean_ms(),
            ms_per_move: scorecard.firing.mean_ms(),
            forfeits: scorecard.forfeits,
            forfeit_examples: scorecard.examples.clone(),
            shots: ShotsToSink::new(&scorecard.sinkings),
            by_series: scorecard.by_series.clone(),
        }
    }
}

impl ShotsToSink {
    fn new(shots: &Histogram) -> Self {
        Self {
            mean: shots.mean(),
            standard_error: shots.standard_error(),
            median: shots.median(),
            min: shots.min(),
            max: shots.max(),
            histogram: shots.clone(),
        }
    }
}

impl fmt::Display for Solo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}\n", self.summary.name, self.run)?;
        let shots = &self.summary.shots;
        if let Some(mean) = shots.mean {
            let error = shots.standard_error.map(|error| format!(", standard error {error:.2}"));
            writeln!(f, "  mean      {mean:.2} shots{}", error.unwrap_or_default())?;
        }
        if let (Some(median), Some(min), Some(max)) = (shots.median, shots.min, shots.max) {
            writeln!(f, "  median    {median}, best {min}, worst {max}")?;
        }
        write!(f, "{}{}", self.summary, shots.histogram)
    }
}

impl fmt::Display for Duel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [bot, rival] = &self.bots;
        writeln!(f, "{} against {}: {}", bot.summary.name, rival.summary.name, self.run)?;
        for Duellist { summary, wins, win_rate, interval } in &self.bots {
            let [rate, low, high] =
                [win_rate, &interval.low, &interval.high].map(|rate| rate * 100.0);
            writeln!(f, "\n{}", summary.name)?;
            writeln!(f, "  wins      {wins} ({rate:.1}%, 95% interval {low:.1}% to {high:.1}%)")?;
            if let Some(mean) = summary.shots.mean {
                writeln!(f, "  mean      {mean:.2} shots, when it sank the fleet")?;
            }
            summary.fmt(f)?;
        }
        Ok(())
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&wording::count(self.games as usize, "game"))?;
        if self.series != DEFAULT_SERIES {
            write!(f, " in series of {}", self.series)?;
        }
        write!(f, ", {} fleets", self.placer.as_deref().unwrap_or("their own"))?;
        if let Some(ms) = self.placer_ms_to_place {
            write!(f, " ({ms:.3} ms to place)")?;
        }
        write!(f, ", seed {}", self.seed)
    }
}

impl fmt::Display for BotSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut times = Vec::new();
        times.extend(self.ms_to_place.map(|ms| format!("{ms:.3} ms to place")));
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
