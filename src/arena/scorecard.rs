//! Keeping one bot's score, first over a series and then over the whole run.

use serde::Serialize;

use super::statistics::Timing;
use crate::outside_bot::process::Forfeit;

/// How many of a bot's forfeits are quoted: enough to debug with, and few enough to read.
const MAX_EXAMPLES: usize = 3;

/// What one bot did in one series, or in several that have been added up.
#[derive(Clone, Debug, Default)]
pub(super) struct Scorecard {
    /// What the bot calls itself, if it ever started.
    pub(super) name: Option<String>,
    /// A forfeit by the opponent is a win too.
    pub(super) wins: u32,
    /// For each game in which the bot sank the whole fleet, the shots that it took.
    pub(super) shots_to_sink: Vec<u16>,
    /// The score of each series that has ended, in the order of their games.
    pub(super) by_series: Vec<SeriesScore>,
    /// The games that the bot forfeited while they were being played.
    pub(super) forfeits_in_play: u32,
    /// The games that the bot forfeited without playing, because it had already lost the series.
    pub(super) unplayed: u32,
    /// The earliest forfeits that differ in their reason.
    pub(super) examples: Vec<ForfeitedGame>,
    pub(super) placing: Timing,
    pub(super) firing: Timing,
    /// The time taken by a program that dealt the fleets for this bot's games.
    pub(super) dealing: Timing,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct SeriesScore {
    pub(super) wins: u32,
    /// The mean number of shots, in the games in which the bot sank the whole fleet.
    pub(super) mean: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct ForfeitedGame {
    /// The game's number, counted from one.
    pub(super) game: u32,
    pub(super) reason: String,
    #[serde(skip)]
    pub(super) advice: &'static str,
}

impl Scorecard {
    pub(super) fn note_forfeit(&mut self, game: u32, forfeit: &Forfeit) {
        self.forfeits_in_play += 1;
        let (reason, advice) = (forfeit.to_string(), forfeit.advice);
        self.add_example(ForfeitedGame { game: game + 1, reason, advice });
    }

    /// Adds the same bot's scorecard from some later games.
    pub(super) fn add(&mut self, later: Self) {
        self.name = self.name.take().or(later.name);
        self.wins += later.wins;
        self.shots_to_sink.extend(later.shots_to_sink);
        self.by_series.extend(later.by_series);
        self.forfeits_in_play += later.forfeits_in_play;
        self.unplayed += later.unplayed;
        later.examples.into_iter().for_each(|example| self.add_example(example));
        self.placing.add(later.placing);
        self.firing.add(later.firing);
        self.dealing.add(later.dealing);
    }

    /// Keeps a forfeit as an example, unless there are enough or one already has its reason.
    fn add_example(&mut self, example: ForfeitedGame) {
        let is_new = self.examples.iter().all(|kept| kept.reason != example.reason);
        if is_new && self.examples.len() < MAX_EXAMPLES {
            self.examples.push(example);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scorecard of a series of one game, which was forfeited.
    fn forfeited(game: u32, reason: &str) -> Scorecard {
        let examples = vec![ForfeitedGame { game, reason: reason.into(), advice: "" }];
        Scorecard { forfeits_in_play: 1, examples, ..Scorecard::default() }
    }

    fn sum(cards: &[Scorecard]) -> Scorecard {
        let mut total = Scorecard::default();
        cards.iter().for_each(|card| total.add(card.clone()));
        total
    }

    #[test]
    fn the_first_three_reasons_are_kept_however_the_series_are_grouped() {
        let reasons = (1..).zip(["late", "late", "crashed", "late", "illegal", "silent"]);
        let cards = Vec::from_iter(reasons.map(|(game, reason)| forfeited(game, reason)));
        for split in 0..=cards.len() {
            let total = sum(&[sum(&cards[..split]), sum(&cards[split..])]);
            assert_eq!(Vec::from_iter(total.examples.iter().map(|it| it.game)), [1, 3, 5]);
            assert_eq!(total.forfeits_in_play, 6);
        }
    }
}
