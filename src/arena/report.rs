//! Keeping the score, and the results as text for people and as JSON for scripts.

use std::cmp::Reverse;
use std::collections::BTreeSet;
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
    /// Those of the forfeits that were never played, because the series was already lost.
    unplayed: u32,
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
    #[serde(skip)]
    advice: &'static str,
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
        let (reason, advice) = (forfeit.to_string(), forfeit.advice);
        self.keep_if_new(ForfeitedGame { game: game + 1, reason, advice });
    }

    pub(super) fn note_unplayed(&mut self, is_won: bool) {
        self.wins += u32::from(is_won);
        self.forfeits += u32::from(!is_won);
        self.unplayed += u32::from(!is_won);
    }

    fn add_series(&mut self, series: Self) {
        self.by_series.push(SeriesScore { wins: series.wins, mean: series.sinkings.mean() });
        self.name = self.name.take().or(series.name);
        self.wins += series.wins;
        series.sinkings.iter().for_each(|(shots, games)| self.sinkings.add(shots, games));
        self.forfeits += series.forfeits;
        self.unplayed += series.unplayed;
        series.examples.into_iter().for_each(|example| self.keep_if_new(example));
        self.placing.add(series.placing.answers, series.placing.total);
        self.firing.add(series.firing.answers, series.firing.total);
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
    /// The duellists, in the order of the command line.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bots: Vec<BotReport>,
    /// Only a round robin has these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pairs: Vec<PairReport>,
}

#[derive(Debug, Serialize)]
struct PairReport {
    /// Two indices into [`Report::bots`].
    bots: Vec<usize>,
    wins: [u32; 2],
}

/// The figures for shots are over the games in which the bot sank the fleet.
#[derive(Debug, Serialize)]
struct BotReport {
    bot: String,
    name: String,
    /// The name, with the bot's place on the command line if another has the same name.
    #[serde(skip)]
    heading: String,
    ms_to_place: Option<f64>,
    ms_per_move: Option<f64>,
    forfeits: u32,
    unplayed: u32,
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

#[derive(Clone, Copy, Debug, Serialize)]
struct Wins {
    wins: u32,
    win_rate: f64,
    interval: Interval,
}

impl Report {
    /// For each pairing and each of its series, `results` has a scorecard for each bot.
    pub(super) fn new(tournament: &Tournament, results: Vec<Vec<Vec<Scorecard>>>) -> Self {
        let &Tournament { games, series, seed, .. } = tournament;
        let mut totals = vec![Scorecard::default(); tournament.bots.len()];
        let (mut pairs, mut dealing) = (Vec::new(), Timing::default());
        for (bots, all_series) in tournament.pairings().into_iter().zip(results) {
            let mut wins = [0; 2];
            for (seat, card) in all_series.into_iter().flat_map(|it| it.into_iter().enumerate()) {
                wins[seat] += card.wins;
                dealing.add(card.dealing.answers, card.dealing.total);
                totals[bots[seat]].add_series(card);
            }
            pairs.extend((totals.len() > 2).then_some(PairReport { bots, wins }));
        }
        let bots = tournament.bots.iter().zip(totals);
        let mut bots =
            Vec::from_iter(bots.map(|(bot, card)| BotReport::new(bot, card, tournament)));
        for index in 0..bots.len() {
            if bots.iter().filter(|other| other.name == bots[index].name).count() > 1 {
                bots[index].heading += &format!(" (bot {})", index + 1);
            }
        }
        let lone_bot = bots.pop_if(|bot| bot.duel.is_none());
        let placer = tournament.placer.as_ref().map(ToString::to_string);
        let placer_ms_to_place = dealing.mean_ms();
        Self { games, series, placer, placer_ms_to_place, seed, lone_bot, bots, pairs }
    }

    /// The table of a round robin, best first, and then any forfeits.
    fn write_table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ranked = Vec::from_iter(self.bots.iter().flat_map(|it| it.duel.zip(Some(it))));
        ranked.sort_by_key(|(duel, _)| Reverse(duel.wins));
        writeln!(f, "\n    wins     won      95% interval  forfeits  bot")?;
        for &(Wins { wins, win_rate, interval }, BotReport { forfeits, heading, .. }) in &ranked {
            let [rate, low, high] = [win_rate, interval.low, interval.high].map(|it| it * 100.0);
            write!(f, "{wins:>8}  {rate:>5.1}%  {low:>5.1}% to {high:>5.1}%")?;
            writeln!(f, "  {forfeits:>8}  {heading}")?;
        }
        for (_, bot) in ranked.iter().filter(|(_, bot)| bot.forfeits > 0) {
            writeln!(f, "\n{}", bot.heading)?;
            bot.write_forfeits(f)?;
        }
        Ok(())
    }
}

impl BotReport {
    fn new(bot: &BotSpec, card: Scorecard, tournament: &Tournament) -> Self {
        let opponents = tournament.bots.len() as u32 - 1;
        let (wins, games) = (card.wins, tournament.games * opponents.max(1));
        let name = card.name.unwrap_or_else(|| bot.to_string());
        let (win_rate, interval) = (f64::from(wins) / f64::from(games), Interval::of(wins, games));
        Self {
            bot: bot.to_string(),
            heading: name.clone(),
            name,
            ms_to_place: card.placing.mean_ms(),
            ms_per_move: card.firing.mean_ms(),
            forfeits: card.forfeits,
            unplayed: card.unplayed,
            forfeit_examples: card.examples,
            mean: card.sinkings.mean(),
            standard_error: card.sinkings.standard_error(),
            median: card.sinkings.median(),
            min: card.sinkings.min(),
            max: card.sinkings.max(),
            histogram: card.sinkings,
            by_series: card.by_series,
            duel: (opponents > 0).then_some(Wins { wins, win_rate, interval }),
        }
    }

    fn write_forfeits(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.forfeits, self.unplayed) {
            (0, _) => {}
            (all, 0) => writeln!(f, "  forfeits  {all}")?,
            (all, unplayed) => writeln!(
                f,
                "  forfeits  {all}: {} in play, and {unplayed} unplayed once a series was lost",
                all - unplayed
            )?,
        }
        for ForfeitedGame { game, reason, .. } in &self.forfeit_examples {
            writeln!(f, "    game {game}: {reason}")?;
        }
        let advice = BTreeSet::from_iter(self.forfeit_examples.iter().map(|it| it.advice));
        advice.iter().try_for_each(|advice| writeln!(f, "  try       {advice}"))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bots = || self.lone_bot.iter().chain(&self.bots);
        let games = wording::count(self.games as usize, "game");
        if self.pairs.is_empty() {
            let names = Vec::from_iter(bots().map(|bot| bot.heading.as_str()));
            write!(f, "{}: {games}", names.join(" against "))?;
        } else {
            write!(f, "A round robin of {} bots: {games} for each pair", self.bots.len())?;
        }
        if self.series != DEFAULT_SERIES {
            write!(f, " in series of {}", self.series)?;
        }
        write!(f, ", {} fleets", self.placer.as_deref().unwrap_or("their own"))?;
        if let Some(ms) = self.placer_ms_to_place {
            write!(f, " ({ms:.3} ms to place)")?;
        }
        writeln!(f, ", seed {}", self.seed)?;
        if !self.pairs.is_empty() {
            return self.write_table(f);
        }
        bots().try_for_each(|bot| write!(f, "\n{bot}"))?;
        self.lone_bot.iter().try_for_each(|bot| bot.histogram.fmt(f))
    }
}

impl fmt::Display for BotReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Wins { wins, win_rate, interval }) = &self.duel {
            let [rate, low, high] =
                [win_rate, &interval.low, &interval.high].map(|rate| rate * 100.0);
            writeln!(f, "{}", self.heading)?;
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
        self.write_forfeits(f)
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
