//! Practice: asking a few positions in turn, with the words for each step. The `deck` chooses the
//! positions, and a [`Round`] asks them.

mod deck;

use rand::RngExt;

pub(crate) use deck::{Card, Deck, DrillRequest, Origin};

use crate::coach::{self, Decision, Lesson};
use crate::game::{Chart, Letters, Outcome, Report, Square, Symmetry};
use crate::odds::Odds;
use crate::rng::SeededRng;
use crate::session::wording;

/// A few drills, which are asked in turn.
#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub(crate) drills: Vec<Drill>,
    /// The index of the drill being asked. It is past the last once the round is over.
    pub(crate) at: usize,
}

/// A card, as it is asked.
#[derive(Clone, Debug)]
pub(crate) struct Drill {
    pub(crate) card: Card,
    /// The card's position, turned or mirrored so that memory does not help.
    pub(crate) chart: Chart,
    pub(crate) odds: Odds,
    pub(crate) advice: Square,
    pub(crate) attempt: DrillState,
}

/// How far the player has got with a drill.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum DrillState {
    Untried,
    /// The first answer was wrong. The player has a hint and a second try, but not yet the reason.
    Nudged(Lesson),
    /// The answer is about as good as the advice.
    Right {
        square: Square,
        is_first_try: bool,
    },
    /// Both answers were wrong. The lesson is that of the second.
    Wrong(Lesson),
}

impl Round {
    pub(crate) fn drill(&self) -> Option<&Drill> {
        self.drills.get(self.at)
    }

    pub(crate) fn drill_mut(&mut self) -> Option<&mut Drill> {
        self.drills.get_mut(self.at)
    }

    /// `Position 2 of 5`.
    pub(crate) fn place(&self) -> String {
        format!("Position {} of {}", self.at + 1, self.drills.len())
    }

    pub(crate) fn solved(&self) -> usize {
        self.drills.iter().filter(|drill| drill.is_solved() == Some(true)).count()
    }

    /// The score, and what becomes of the positions.
    pub(crate) fn result(&self) -> [String; 2] {
        if self.drills.is_empty() {
            return ["Nothing to practise.", "No such mistake is waiting to be solved."]
                .map(Into::into);
        }
        let solved = self.solved();
        let comes_back =
            |drill: &&Drill| drill.is_solved() == Some(false) && !drill.card.is_anothers();
        let next = match self.drills.iter().filter(comes_back).count() {
            0 if solved == self.drills.len() => "Well done!".into(),
            0 => "Keep practising.".into(),
            1 => "The one you missed will come back another day.".into(),
            missed => format!("The {missed} you missed will come back another day."),
        };
        [format!("{solved} of {} right first time.", self.drills.len()), next]
    }
}

impl Drill {
    /// Turns or flips the card's position at random. Returns `None` if no fleet agrees with the
    /// card, or if every ship on it is sunk.
    fn new(card: Card, rng: &mut SeededRng) -> Option<Self> {
        let size = card.chart.rules().size();
        let symmetry = Symmetry::new(size, rng.random_range(1..Symmetry::count(size)));
        let chart = turned(&card.chart, symmetry)?;
        let odds = Odds::of(&chart).ok()?;
        let advice = coach::advice(&chart, &odds, &[])?;
        Some(Self { card, chart, odds, advice, attempt: DrillState::Untried })
    }

    /// Takes an answer. A square that cannot be an answer is refused with the reason, and uses up
    /// no try.
    pub(crate) fn answer(&mut self, played: Square) -> Result<(), String> {
        self.chart.check_target(played).map_err(|cause| cause.to_string())?;
        let Self { chart, odds, advice, .. } = &*self;
        let lesson = Decision { chart, odds, played, advice: *advice }.lesson();
        self.attempt = match (&self.attempt, lesson) {
            (DrillState::Right { .. } | DrillState::Wrong(_), _) => return Ok(()),
            (DrillState::Nudged(first), _) if first.played == played => {
                return Err(format!("you have tried {played}; choose another square"));
            }
            (DrillState::Untried, Some(lesson)) => DrillState::Nudged(lesson),
            (DrillState::Nudged(_), Some(lesson)) => DrillState::Wrong(lesson),
            (so_far, None) => {
                DrillState::Right { square: played, is_first_try: *so_far == DrillState::Untried }
            }
        };
        Ok(())
    }

    /// Whether the first answer was right, once there has been one.
    pub(crate) fn is_solved(&self) -> Option<bool> {
        match self.attempt {
            DrillState::Untried => None,
            DrillState::Right { is_first_try, .. } => Some(is_first_try),
            DrillState::Nudged(_) | DrillState::Wrong(_) => Some(false),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.attempt, DrillState::Right { .. } | DrillState::Wrong(_))
    }

    /// What to say now: a few words, and then a sentence.
    pub(crate) fn words(&self, letters: Letters) -> [String; 2] {
        let (advice, chance) = (self.advice, |square| self.odds.percent(square));
        match &self.attempt {
            DrillState::Untried => ["Where would you fire next?".into(), self.origin()],
            DrillState::Nudged(lesson) => {
                [format!("Not {}. Try once more.", lesson.played), lesson.nudge().into()]
            }
            &DrillState::Right { square, .. } if chance(square) == chance(advice) => {
                let why = format!("No square is likelier than {square}, at {}.", chance(square));
                ["Yes!".into(), why]
            }
            &DrillState::Right { square, .. } => {
                let [own, best] = [square, advice].map(|at| wording::chance(&self.odds, at));
                let why = format!("Yours: {own}. Best: {best}.");
                ["Yes, that is about as good as any.".into(), why]
            }
            DrillState::Wrong(lesson) => {
                [format!("The best is {advice}, at {}.", chance(advice)), lesson.sentence(letters)]
            }
        }
    }

    fn origin(&self) -> String {
        match &self.card.origin {
            _ if self.card.missed.is_some() => "You missed this one before.".into(),
            Origin::Own => "This is from a game of yours, turned round.".into(),
            Origin::Named(name) => format!("This is from {name}'s game, turned round."),
            Origin::Bot => "A weak bot got this one wrong.".into(),
        }
    }
}

/// The same position, flipped or turned.
fn turned(chart: &Chart, symmetry: Symmetry) -> Option<Chart> {
    let mut turned = Chart::new(chart.rules());
    for report in chart.reports() {
        let mut report = Report { square: symmetry.square(report.square), ..report.clone() };
        if let Outcome::Sunk { span: Some(span), .. } = &mut report.outcome {
            *span = symmetry.span(*span);
        }
        turned.record(report).ok()?;
    }
    Some(turned)
}

#[cfg(test)]
mod tests;
