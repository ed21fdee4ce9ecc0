//! The results of a run, as text for people and as JSON for scripts.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;

use super::scorecard::{ForfeitedGame, Scorecard, SeriesScore};
use super::statistics::{ShotCounts, Timing, Wins};
use super::{DEFAULT_SERIES, Tournament};
use crate::outside_bot::BotSpec;
use crate::session::wording;

/// The most bars in the printed histogram. A wider range of shots is grouped to fit.
const MAX_BARS: u16 = 20;
/// The length of the histogram's longest bar, in characters.
const LONGEST_BAR: usize = 50;

/// The results of a run. Its fields, and those of the types in it, are the fields of the JSON in
/// `docs/reference/bots.md`.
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
    /// The score of each pair of bots. It is empty unless the run is a round robin.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pairs: Vec<PairReport>,
}

#[derive(Debug, Serialize)]
struct PairReport {
    /// Two indices into [`Report::bots`].
    bots: Vec<usize>,
    wins: Vec<u32>,
}

/// What one bot did in all its series.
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
    /// These figures cover only the games in which the bot sank the whole fleet.
    #[serde(flatten)]
    shots: ShotCounts,
    by_series: Vec<SeriesScore>,
    /// A lone bot has no duels.
    #[serde(flatten)]
    duels: Option<Wins>,
}

impl Report {
    /// For each pairing, `results` has a scorecard for each of its bots.
    pub(super) fn new(tournament: &Tournament, results: Vec<Vec<Scorecard>>) -> Self {
        let &Tournament { games, series, seed, .. } = tournament;
        let mut totals = vec![Scorecard::default(); tournament.bots.len()];
        let (mut pairs, mut dealing) = (Vec::new(), Timing::default());
        for (bots, cards) in tournament.pairings().into_iter().zip(results) {
            let wins = cards.iter().map(|card| card.wins).collect();
            for (&bot, card) in bots.iter().zip(cards) {
                dealing.add(card.dealing);
                totals[bot].add(card);
            }
            pairs.extend((totals.len() > 2).then_some(PairReport { bots, wins }));
        }
        let report = |(bot, total)| BotReport::new(bot, total, tournament);
        let mut bots = Vec::from_iter(tournament.bots.iter().zip(totals).map(report));
        // Bots with the same name are told apart by their places on the command line.
        for index in 0..bots.len() {
            if bots.iter().filter(|other| other.name == bots[index].name).count() > 1 {
                bots[index].heading += &format!(" (bot {})", index + 1);
            }
        }
        let lone_bot = bots.pop_if(|bot| bot.duels.is_none());
        let placer = tournament.placer.as_ref().map(ToString::to_string);
        let placer_ms_to_place = dealing.mean_ms();
        Self { games, series, placer, placer_ms_to_place, seed, lone_bot, bots, pairs }
    }

    /// The table of a round robin, best first, and then any forfeits.
    fn write_table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ranked = Vec::from_iter(self.bots.iter().flat_map(|it| it.duels.zip(Some(it))));
        ranked.sort_by_key(|(duels, _)| Reverse(duels.wins));
        writeln!(f, "\n    wins     won      95% interval  forfeits  bot")?;
        for (duels, BotReport { forfeits, heading, .. }) in &ranked {
            let (wins, [rate, low, high]) = (duels.wins, duels.percentages());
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
    fn new(bot: &BotSpec, total: Scorecard, tournament: &Tournament) -> Self {
        let name = total.name.unwrap_or(bot.to_string());
        let duels = tournament.games * (tournament.bots.len() as u32 - 1);
        Self {
            bot: bot.to_string(),
            heading: name.clone(),
            name,
            ms_to_place: total.placing.mean_ms(),
            ms_per_move: total.firing.mean_ms(),
            forfeits: total.forfeits_in_play + total.unplayed,
            unplayed: total.unplayed,
            forfeit_examples: total.examples,
            shots: ShotCounts::of(total.shots_to_sink),
            by_series: total.by_series,
            duels: (duels > 0).then(|| Wins::of(total.wins, duels)),
        }
    }

    fn write_forfeits(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (all, unplayed) = (self.forfeits, self.unplayed);
        if unplayed > 0 {
            write!(f, "  forfeits  {all}: {} in play, ", all - unplayed)?;
            writeln!(f, "and {unplayed} unplayed once a series was lost")?;
        } else if all > 0 {
            writeln!(f, "  forfeits  {all}")?;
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
        self.lone_bot.iter().try_for_each(|bot| write_histogram(&bot.shots, f))
    }
}

impl fmt::Display for BotReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ShotCounts { mean, standard_error, median, min, max, .. } = self.shots;
        if let Some(duels) = self.duels {
            let (wins, [rate, low, high]) = (duels.wins, duels.percentages());
            writeln!(f, "{}", self.heading)?;
            writeln!(f, "  wins      {wins} ({rate:.1}%, 95% interval {low:.1}% to {high:.1}%)")?;
            if let Some(mean) = mean {
                writeln!(f, "  mean      {mean:.2} shots, when it sank the fleet")?;
            }
        } else if let (Some(mean), Some(median), Some(min), Some(max)) = (mean, median, min, max) {
            let error = standard_error.map(|error| format!(", standard error {error:.2}"));
            writeln!(f, "  mean      {mean:.2} shots{}", error.unwrap_or_default())?;
            writeln!(f, "  median    {median}, best {min}, worst {max}")?;
        }
        let mut times = Vec::from_iter(self.ms_to_place.map(|ms| format!("{ms:.3} ms to place")));
        times.extend(self.ms_per_move.map(|ms| format!("{ms:.3} ms a move")));
        if !times.is_empty() {
            writeln!(f, "  time      {}", times.join(", "))?;
        }
        self.write_forfeits(f)
    }
}

/// Draws the histogram as bars. Each bar counts the games in a range of shots, such as 40-44, and
/// `step` is the width of that range.
fn write_histogram(shots: &ShotCounts, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (Some(min), Some(max)) = (shots.min, shots.max) else { return Ok(()) };
    let fits = |step: &u16| max / step - min / step < MAX_BARS;
    let step = [1, 2, 5, 10, 20].into_iter().find(fits).unwrap_or(50);
    let lows = (min - min % step..=max).step_by(step.into());
    let games_from = |low| shots.histogram.range(low..low + step).map(|(_, games)| games).sum();
    let tallest: usize = lows.clone().map(games_from).max().unwrap_or(1);
    writeln!(f, "\n    shots    games")?;
    for (low, games) in lows.map(|low| (low, games_from(low))) {
        let range = if step == 1 { low.to_string() } else { format!("{low}-{}", low + step - 1) };
        let bar = "#".repeat((games * LONGEST_BAR).div_ceil(tallest));
        writeln!(f, "{}", format!("{range:>9} {games:>8} {bar}").trim_end())?;
    }
    Ok(())
}
