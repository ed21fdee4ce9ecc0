//! The story of a finished game: how close it was, what decided it, and one thing to try.
//!
//! The end screen, the review and plain mode all take their words from here. Every sentence is
//! built from the numbers in `figures`.

mod figures;

use strum::VariantArray;

use super::review::{Review, Verdict};
use super::stats::{Grading, Standing};
use super::{Mistake, aim};
use crate::bot::Level;
use crate::game::{Ending, Letters, Side};
use crate::session::record::Record;
use crate::session::wording::{self, Share, count};
use figures::Cause;

/// A game was close if the loser needed no more hits than this.
pub(crate) const CLOSE: usize = 3;
/// A kind of mistake is worth a tip once its lessons have cost this many shots in one game.
const WORTH_A_TIP: f64 = 1.5;

/// What kind of sentence a line is, so that a screen can colour it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Cheer,
    Result,
    Fact,
    /// The Admiral is speaking.
    Voice,
    Tip,
    Aside,
}

/// All that the end of a game says and offers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Debrief {
    /// The most important come first, so a screen that is short of room drops the last.
    pub(crate) lines: Vec<(Tone, String)>,
    /// A harder level after a win, or an easier one for a player who is outclassed.
    pub(crate) level_to_try: Option<Level>,
    /// For the daily or a challenge, the lines to send to a friend.
    pub(crate) share: Option<Share>,
}

/// A game as one side saw it. Whatever needs the review is left out until the review is complete.
#[derive(Clone, Copy)]
pub(crate) struct Story<'a> {
    record: &'a Record,
    review: &'a Review,
    pub(crate) side: Side,
}

impl Debrief {
    pub(crate) fn of(record: &Record, review: &Review, standing: &Standing) -> Self {
        let story = Story::of(record, review);
        let progress = standing.progress(Grading::of(review, record.side()));
        let easier = standing.easier_level.filter(|_| progress.is_none() && story.is_outclassed());
        let news = standing.occasion().into_iter().chain(progress);
        let mut lines = Vec::from_iter(news.map(|news| (Tone::Cheer, news)));
        lines.extend(story.lines());
        lines.extend(standing.score.clone().map(|score| (Tone::Aside, score)));
        let share = Share::of(record, review.aim(record.side()), standing.daily_streak);
        Self { lines, level_to_try: record.next_level().or(easier), share }
    }
}

impl<'a> Story<'a> {
    /// The story for the player, or in a hot seat for the loser, who has most to learn.
    pub(crate) fn of(record: &'a Record, review: &'a Review) -> Self {
        let loser = record.winner().filter(|_| record.is_hot_seat()).map(Side::other);
        let loser = loser.filter(|&loser| record.score(loser).shots > 0);
        Self { record, review, side: loser.unwrap_or(record.side()) }
    }

    pub(crate) fn for_side(self, side: Side) -> Self {
        Self { side, ..self }
    }

    /// How close it was, what decided it, what the Admiral knew, and the one thing to try.
    pub(crate) fn lines(self) -> Vec<(Tone, String)> {
        // Where nothing can be said to have decided the game, the aim score takes that place.
        let has_aim = self.review.aim(self.side).is_some() || self.record.is_on_paper();
        let fact = self.cause().or_else(|| self.aim().filter(|_| has_aim));
        let admiral = self.record.side().other();
        let lines = [
            self.closeness(),
            fact.map(|words| (Tone::Fact, words)),
            self.noticed().map(|words| (Tone::Voice, wording::quote(self.record, admiral, words))),
            self.tip().map(|words| (Tone::Tip, words)),
        ];
        lines.into_iter().flatten().collect()
    }

    /// The story, and then each player's aim and worst shots, and the opponent's luck.
    pub(crate) fn report(self, letters: Letters) -> Vec<String> {
        let mut lines = Vec::from_iter(self.lines().into_iter().map(|(_, line)| line));
        for story in self.record.shooters().map(|side| self.for_side(side)) {
            lines.extend(story.aim().filter(|aim| !lines.contains(aim)));
            lines.extend(story.luck());
            let worst = self.review.worst(story.side).into_iter().filter(|_| story.is_judged());
            for (verdict, _) in worst {
                let why = verdict.why(letters).unwrap_or_default();
                lines.push(format!("Shot {}, at {}: {why}", verdict.number, verdict.square()));
            }
        }
        lines
    }

    /// What the review's page for the shot at this index shows, for a player who has no screen.
    pub(crate) fn in_words(self, index: usize, letters: Letters) -> Option<String> {
        let verdict = self.review.verdict(index)?;
        let lead = self.for_side(verdict.shot.by).lead_after(verdict)?;
        Some(verdict.why(letters).map_or(lead.clone(), |why| format!("{why} {lead}")))
    }

    /// How the race stood once one of this side's shots had been replied to.
    pub(crate) fn lead_after(self, verdict: &Verdict) -> Option<String> {
        let mut race = self.race().into_iter().filter(|_| self.is_judged());
        let (_, lead) = race.find(|(shot, _)| shot.index == verdict.index)?;
        Some(match lead.round() {
            0.0 => "The race is level.".into(),
            1.0.. => format!("Ahead by about {}.", shots(lead)),
            _ => format!("Behind by about {}.", shots(lead)),
        })
    }

    /// Whether the story speaks of this side's aim. For a bot it speaks only of luck.
    pub(crate) fn is_judged(self) -> bool {
        self.record.computer().is_none() || self.side == self.record.side()
    }

    /// The indices of the players' shots that have a lesson, in the order that they were fired.
    pub(crate) fn mistakes(self) -> Vec<usize> {
        let players = self.record.players();
        let is_mistake = |it: &&Verdict| it.lesson().is_some() && players.contains(&it.shot.by);
        self.review.all_verdicts().filter(is_mistake).map(|verdict| verdict.index).collect()
    }

    /// The shot to show beside the tip: the worst with the tip's kind of mistake. Without a tip it
    /// is the worst of all.
    pub(crate) fn key_shot(self) -> Option<&'a Verdict> {
        let habit = self.costliest_habit();
        let lessons = self.review.lessons_by_cost(self.side).into_iter();
        let mut fitting = lessons.filter(|(_, it)| habit.is_none_or(|habit| habit == it.mistake));
        let is_wanted = self.review.progress().is_none() && self.is_judged();
        fitting.next().filter(|_| is_wanted && !self.was_remembered()).map(|(verdict, _)| verdict)
    }

    /// Whether the Admiral's memory decided the game.
    pub(crate) fn was_remembered(self) -> bool {
        matches!(self.decider(), Some((Cause::Memory, _)))
    }

    /// The side's aim score, or why it has none.
    pub(crate) fn aim(self) -> Option<String> {
        let (Self { record, review, side }, whose) = (self, self.whose(self.side));
        let words = match review.aim(side) {
            _ if review.progress().is_some() || !self.is_judged() => return None,
            Some(aim) if aim::fits_scale(record.rules()) => {
                format!("{whose} aim scored {aim:.0}, {}.", aim::likeness(aim))
            }
            Some(aim) => format!("{whose} aim scored {aim:.0}. Lower is better."),
            None if record.game.unordered_shots() > 0 => {
                "This game began from a grid, so only the later shots are judged.".into()
            }
            None if !record.game.misled.is_empty() => {
                "The shots between a wrong answer and its correction are not judged.".into()
            }
            None if review.unjudged(side).is_empty() => {
                format!("{whose} shots were too few to judge.")
            }
            None => format!("{whose} aim cannot be judged: the reports were false."),
        };
        let showed_odds = record.is_on_paper() && record.assisted[side];
        Some(if showed_odds { format!("{words} Assisted by the odds.") } else { words })
    }

    /// The side's luck over the whole game. An Admiral that knew the player is not called lucky.
    pub(crate) fn luck(self) -> Option<String> {
        let luck = self.figures(self.side).filter(|_| !self.may_have_known(self.side))?.luck;
        Some(format!("{} luck {}.", self.whose(self.side), saved_or_cost(luck)))
    }

    /// What the answer to one shot was worth, if that was a shot or more.
    pub(crate) fn luck_of(self, verdict: &Verdict) -> Option<String> {
        let matters = verdict.luck.abs() >= 1.0 && !self.may_have_known(verdict.shot.by);
        matters.then(|| format!("Luck {}.", saved_or_cost(verdict.luck)))
    }

    /// `Your` or `Ann's`.
    pub(crate) fn whose(self, side: Side) -> String {
        match self.record.you() == Some(side) {
            true => "Your".into(),
            false => format!("{}'s", self.record.names[side]),
        }
    }

    /// The side that sank a whole fleet, once that is final.
    fn victor(self) -> Option<Side> {
        let is_fought_out = matches!(self.record.game.ending(), Some(Ending::Victory { .. }));
        self.record.winner().filter(|_| is_fought_out)
    }

    /// How far the loser was from winning, or the player from par.
    fn closeness(self) -> Option<(Tone, String)> {
        let (record, victor) = (self.record, self.victor()?);
        if record.game.is_solo() {
            let (fired, par) = (record.score(victor).shots, self.par()?);
            let gap = count(fired.abs_diff(par), "shot");
            return Some(match fired {
                _ if fired < par => (Tone::Cheer, format!("You beat the Admiral by {gap}!")),
                _ if fired == par => (Tone::Cheer, "You matched the Admiral!".into()),
                _ => (Tone::Result, format!("The Admiral needs {gap} fewer.")),
            });
        }
        let hits = record.game.chart(victor).hits_needed();
        // With a tiny fleet, a loser who needs three hits may hardly have begun.
        let is_close = hits <= CLOSE && 2 * hits < record.rules().ship_squares();
        let (who, close) =
            (wording::who(record, victor.other()), if is_close { "So close! " } else { "" });
        let more = if hits == 1 { "1 more hit".into() } else { format!("{hits} more hits") };
        Some((Tone::Result, format!("{close}{who} needed {more}.")))
    }

    /// The sentence on what decided the game.
    fn cause(self) -> Option<String> {
        let (cause, gain) = self.decider()?;
        let amount = shots(gain);
        let rival = match self.record.game.is_solo() {
            true => "a good player's".into(),
            false => self.whose(self.side.other()),
        };
        // A gain is in this side's favour, so the opponent's good luck is a negative one.
        let is_good = |side| (gain > 0.0) == (side == self.side);
        Some(match cause {
            _ if gain.abs() < 0.5 => "Neither aim nor luck made a real difference.".into(),
            Cause::Aim => {
                let (whose, more) =
                    (self.whose(self.side), if gain > 0.0 { "less" } else { "more" });
                format!("{whose} aim decided it, wasting {amount} {more} than {rival}.")
            }
            Cause::Luck(side) if !is_good(side) => {
                format!("{} bad luck decided it, costing {amount}.", self.whose(side))
            }
            Cause::Luck(side) if self.may_have_known(side) => {
                format!("{rival} luck or memory decided it, saving {amount}.")
            }
            Cause::Luck(side) => format!("{} luck decided it, saving {amount}.", self.whose(side)),
            Cause::Memory => format!("{rival} memory decided it, saving {amount}."),
            Cause::Par => {
                let higher = if gain > 0.0 { "higher" } else { "lower" };
                format!("This fleet's par decided it, being {amount} {higher} than most.")
            }
        })
    }

    /// The Admiral's sentence on what it knew of the player, if that helped it.
    fn noticed(self) -> Option<&'a str> {
        self.review.background.as_ref()?.noticed.as_deref()
    }

    /// Whether this side is an Admiral that knew the player's habits. It may also have known them
    /// if it had studied games that are not on this machine, as in a save from someone else.
    fn may_have_known(self, side: Side) -> bool {
        let is_unknown = |fleets| self.record.has_studied && fleets == 0;
        let admiral = self.record.computer().filter(|_| side != self.record.side());
        admiral.is_some_and(|it| self.noticed().is_some() || is_unknown(it.dossier.fleets()))
    }

    /// The one thing to try next time, if anything stands out.
    fn tip(self) -> Option<String> {
        let advice = match self.key_shot() {
            _ if self.was_remembered() => "Hide your ships in new places.",
            shot => self.costliest_habit().and(shot)?.lesson()?.nudge(),
        };
        Some(match self.record.you() == Some(self.side) {
            true => format!("Next time: {advice}"),
            false => format!("For {}: {advice}", self.record.names[self.side]),
        })
    }

    /// The kind of mistake whose lessons cost most in sum, if that is worth a tip.
    fn costliest_habit(self) -> Option<Mistake> {
        let cost = |mistake: Mistake| {
            let lessons = self.review.lessons(self.side).filter(|(_, it)| it.mistake == mistake);
            (mistake, lessons.map(|(verdict, _)| verdict.cost()).sum::<f64>())
        };
        let costs = Mistake::VARIANTS.iter().copied().map(cost);
        let (mistake, cost) = costs.max_by(|one, other| one.1.total_cmp(&other.1))?;
        (cost >= WORTH_A_TIP).then_some(mistake)
    }

    /// Whether the player lost by a long way and through their own aim, or gave up far behind.
    fn is_outclassed(self) -> bool {
        let is_far = self.record.game.chart(self.side.other()).hits_needed() > CLOSE;
        is_far && (self.victor().is_none() || matches!(self.decider(), Some((Cause::Aim, _))))
    }
}

/// `5 shots`, whether they were gained or lost.
fn shots(shots: f64) -> String {
    count(shots.abs().round() as usize, "shot")
}

fn saved_or_cost(luck: f64) -> String {
    match luck.round() {
        0.0 => "was even".into(),
        1.0.. => format!("saved {}", shots(luck)),
        _ => format!("cost {}", shots(luck)),
    }
}

#[cfg(test)]
mod tests;
