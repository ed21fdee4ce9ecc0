//! What a review comes to: first in words that need no manual, and then in numbers.

use super::{BadHabit, Review};
use crate::coach::aim::{self, Aim};
use crate::game::Side;
use crate::session::record::Record;
use crate::session::wording;

/// Luck of fewer shots than this, either way, is even.
const EVEN_LUCK: f64 = 2.0;

/// The words for one side of a game, once all its shots are judged.
#[derive(Clone, Copy)]
pub(crate) struct Summary<'a> {
    record: &'a Record,
    review: &'a Review,
    side: Side,
}

impl<'a> Summary<'a> {
    pub(crate) fn of(record: &'a Record, review: &'a Review, side: Side) -> Option<Self> {
        review.progress(side).is_none().then_some(Self { record, review, side })
    }

    /// `You aimed like the Commander. Luck helped.`
    pub(crate) fn verdict(self) -> String {
        let verdict =
            self.review.aim(self.side).map_or_else(|| self.no_aim(), |aim| self.skill(aim));
        let showed_odds = self.record.is_on_paper() && self.record.assisted[self.side];
        if showed_odds { format!("{verdict} Assisted by the odds.") } else { verdict }
    }

    fn skill(self, aim: Aim) -> String {
        let who = wording::who(self.record, self.side);
        let skill = match aim.shots.lost.round() {
            _ if aim::fits_scale(self.record.rules()) => {
                format!("aimed {}", aim::likeness(aim.worth()))
            }
            ..1.0 => "hardly wasted a shot".into(),
            lost => format!("wasted about {lost} of {}", wording::count(aim.shots.fired, "shot")),
        };
        let luck = match aim.shots.luck {
            EVEN_LUCK.. => "Luck helped.",
            luck if luck <= -EVEN_LUCK => "Luck was bad.",
            _ => "Luck was even.",
        };
        format!("{who} {skill}. {luck}")
    }

    /// The one thing to try. There is none for a side that never fired.
    pub(crate) fn tip(self) -> Option<String> {
        self.review.verdicts(self.side).next()?;
        Some(match self.review.costliest_habit(self.side) {
            Some(habit) => format!("Next time: {}", habit.mistake.cure()),
            None => "No shot was a real mistake.".into(),
        })
    }

    /// The aim, the luck and the habit as numbers, each with its unit.
    pub(crate) fn numbers(self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(aim) = self.review.aim(self.side) {
            let worth = shots(aim.worth());
            lines.push(format!("Aim: {worth} to sink a fleet with even luck. Fewer is better."));
            lines.push(self.luck(aim));
        }
        lines.extend(self.review.costliest_habit(self.side).map(habit));
        lines
    }

    /// How well the side hid its fleet, and why, once that is known.
    pub(crate) fn hiding(self) -> Option<String> {
        Some(self.review.hiding(self.side)?.sentences(&self.whose("Your")).join(" "))
    }

    fn no_aim(self) -> String {
        match self.review.unjudged(self.side).is_empty() {
            _ if self.record.game.unordered_shots() > 0 => {
                "This game began from a grid, so only the later shots are judged.".into()
            }
            _ if !self.record.game.misled.is_empty() => {
                "The shots between a wrong answer and its correction are not judged.".into()
            }
            true => format!("Too few shots to judge {} aim.", self.whose("your")),
            false => {
                format!("{} aim cannot be judged: the reports were false.", self.whose("Your"))
            }
        }
    }

    fn luck(self, aim: Aim) -> String {
        let who = wording::who(self.record, self.side);
        let fired = wording::count(aim.shots.fired, "shot");
        let luck = match aim.shots.luck.round() {
            0.0 => "luck made no difference".into(),
            saved @ 0.0.. => format!("luck saved {saved}"),
            saved => format!("bad luck cost {}", -saved),
        };
        let unfinished = if aim.left > 0.0 { " before the game ended" } else { "" };
        format!("{who} fired {fired}{unfinished}, and {luck}.")
    }

    fn whose(self, your: &str) -> String {
        match self.record.you() == Some(self.side) {
            true => your.into(),
            false => format!("{}'s", self.record.names[self.side]),
        }
    }
}

fn habit(BadHabit { mistake, times, cost }: BadHabit) -> String {
    let (habit, times) = (wording::capital(&mistake.habit()), wording::count(times, "time"));
    format!("{habit} cost about {} ({times}).", shots(cost))
}

fn shots(shots: f64) -> String {
    wording::count(shots.round() as usize, "shot")
}
