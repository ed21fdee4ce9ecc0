//! The results. They are displayed for people and serialized for scripts.

use std::fmt;

use serde::Serialize;

use super::scorecard::ForfeitedGame;
use super::statistics::{Histogram, Interval};
use super::{Placer, Scorecard, Tournament};
use crate::play::bot_protocol::BotSpec;

const MAX_BARS: usize = 20;
const LONGEST_BAR: u32 = 50;

/// How many shots one bot needed, over the games that it did not forfeit.
#[derive(Debug, Serialize)]
pub(crate) struct Solo {
    #[serde(flatten)]
    run: Run,
    #[serde(flatten)]
    conduct: Conduct,
    mean: Option<f64>,
    standard_error: Option<f64>,
    median: Option<f64>,
    min: Option<usize>,
    max: Option<usize>,
    histogram: Histogram,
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
    conduct: Conduct,
    wins: u32,
    win_rate: f64,
    interval: Interval,
}

#[derive(Debug, Serialize)]
struct Run {
    games: u32,
    placer: Option<String>,
    seed: u64,
}

/// What is told of a bot in either kind of run.
#[derive(Debug, Serialize)]
struct Conduct {
    bot: String,
    name: String,
    ms_per_move: Option<f64>,
    forfeits: u32,
    forfeit_examples: Vec<ForfeitedGame>,
}

impl Solo {
    pub(super) fn new(plan: &Tournament, placer: Placer, bot: &BotSpec, tally: &Scorecard) -> Self {
        let shots = &tally.wins;
        Self {
            run: Run::new(plan, Some(placer)),
            conduct: Conduct::new(bot, tally),
            mean: shots.mean(),
            standard_error: shots.standard_error(),
            median: shots.median(),
            min: shots.min(),
            max: shots.max(),
            histogram: shots.clone(),
        }
    }
}

impl Duel {
    pub(super) fn new(plan: &Tournament, bots: [(&BotSpec, &Scorecard); 2]) -> Self {
        let bots = bots.map(|(bot, tally)| {
            let wins = tally.wins.games();
            Duellist {
                conduct: Conduct::new(bot, tally),
                wins,
                win_rate: f64::from(wins) / f64::from(plan.games),
                interval: Interval::of(wins, plan.games),
            }
        });
        Self { run: Run::new(plan, plan.placer), bots }
    }
}

impl Run {
    fn new(plan: &Tournament, placer: Option<Placer>) -> Self {
        Self { games: plan.games, placer: placer.map(|placer| placer.to_string()), seed: plan.seed }
    }
}

impl Conduct {
    fn new(bot: &BotSpec, tally: &Scorecard) -> Self {
        Self {
            bot: bot.to_string(),
            name: tally.name.clone().unwrap_or_else(|| bot.to_string()),
            ms_per_move: tally.ms_per_move(),
            forfeits: tally.forfeits,
            forfeit_examples: tally.examples.clone(),
        }
    }
}

impl fmt::Display for Solo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}\n", self.conduct.name, self.run)?;
        if let Some(mean) = self.mean {
            let error = self.standard_error.map(|error| format!(", standard error {error:.2}"));
            writeln!(f, "  mean      {mean:.2} shots{}", error.unwrap_or_default())?;
        }
        if let (Some(median), Some(min), Some(max)) = (self.median, self.min, self.max) {
            writeln!(f, "  median    {median}, best {min}, worst {max}")?;
        }
        write!(f, "{}{}", self.conduct, self.histogram)
    }
}

impl fmt::Display for Duel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [bot, rival] = &self.bots;
        writeln!(f, "{} against {}: {}", bot.conduct.name, rival.conduct.name, self.run)?;
        for Duellist { conduct, wins, win_rate, interval } in &self.bots {
            let [rate, low, high] =
                [win_rate, &interval.low, &interval.high].map(|rate| rate * 100.0);
            writeln!(f, "\n{}", conduct.name)?;
            writeln!(f, "  wins      {wins} ({rate:.1}%, 95% interval {low:.1}% to {high:.1}%)")?;
            conduct.fmt(f)?;
        }
        Ok(())
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, placer, seed } = self;
        let plural = if *games == 1 { "" } else { "s" };
        let fleets = placer.as_deref().unwrap_or("their own");
        write!(f, "{games} game{plural}, {fleets} fleets, seed {seed}")
    }
}

impl fmt::Display for Conduct {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(ms) = self.ms_per_move {
            writeln!(f, "  time      {ms:.3} ms a move")?;
        }
        if self.forfeits > 0 {
            writeln!(f, "  forfeits  {}", self.forfeits)?;
        }
        let mut examples = self.forfeit_examples.iter();
        examples
            .try_for_each(|ForfeitedGame { game, reason }| writeln!(f, "    game {game}: {reason}"))
    }
}

impl fmt::Display for Histogram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Some(min), Some(max)) = (self.min(), self.max()) else { return Ok(()) };
        let fits = |step: &usize| max / step - min / step < MAX_BARS;
        let step = [1, 2, 5, 10, 20].into_iter().find(fits).unwrap_or(50);
        let mut bars = vec![0; max / step - min / step + 1];
        self.iter().for_each(|(shots, games)| bars[shots / step - min / step] += games);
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
