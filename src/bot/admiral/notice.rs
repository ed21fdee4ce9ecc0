//! Telling the opponent, after a game, what the Admiral had noticed.

use std::iter::zip;

use super::theory::Spacing;
use super::{Experience, Prior, Theory};
use crate::bot::Dossier;
use crate::game::{Chart, Fleet, Orientation, Size, Span};

/// What the Admiral had learned made a real difference if it made the true fleet this many times
/// likelier than it is to a stranger.
const REAL_DIFFERENCE: f64 = 10.0;
/// The words for a number of games. A sentence speaks of no more games than there are words.
const NUMBERS: [&str; 5] = ["one", "two", "three", "four", "five"];
/// Something about a whole fleet is a habit if it held in this many games.
const HABIT_GAMES: usize = 3;
/// Something about single ships is a habit if it held for this share of them.
const HABIT_SHARE: f64 = 0.75;

/// A sentence on what the Admiral knew of the `fleet`, if that helped the shots that it `fired`.
pub(in crate::bot) fn noticed(
    known: &Experience<'_>,
    fleet: &Fleet,
    fired: &Chart,
) -> Option<String> {
    let mut fleets = known.fleets.clone();
    if fleets.is_empty() || fired.hits().is_empty() {
        return None;
    }
    let theory = helpful_theory(known, fleet)?;
    fleets.push(fleet.clone());
    let latest = LatestFleets(&fleets[fleets.len().saturating_sub(NUMBERS.len())..]);
    let fact = match theory {
        Theory::Random => None,
        Theory::Repeat => Some("You had used this very layout before.".into()),
        Theory::Mirror => Some("You had used this layout before, flipped or turned.".into()),
        Theory::Stay | Theory::Favourites => latest.favourite_place().or_else(|| latest.unmoved()),
        Theory::Area => latest.half().or_else(|| latest.direction()),
        Theory::Apart => latest.spacing(Spacing::Apart, "No two of your ships touched"),
        Theory::Tight => latest.spacing(Spacing::Tight, "Each of your ships lay against another"),
        Theory::People | Theory::Rim => latest.rim(),
        Theory::Evasive => Some("You hid your ships where I had been searching last.".into()),
    };
    fact.or_else(|| Some("Your ships lay much as they had in earlier games.".into()))
}

/// The theory that best explains the fleet, if learning had made that fleet much likelier.
fn helpful_theory(known: &Experience<'_>, fleet: &Fleet) -> Option<Theory> {
    // `judge` also says how likely the fleet was, given what is known. By Bayes' rule, Random's
    // share afterwards is its belief before, times the chance that it gives the fleet, divided by
    // the fleet's overall chance. Random gives every fleet the same chance, so its belief divided
    // by its share is in proportion to that overall chance.
    let judge = |known: &Experience<'_>| {
        let shares = Prior::for_play(known).shares_given(fleet);
        let random = shares.iter().find(|(theory, _)| *theory == Theory::Random)?.1;
        let (best, _) = shares.into_iter().max_by(|one, other| one.1.total_cmp(&other.1))?;
        Some((best, known.belief(Theory::Random) / random))
    };
    let (theory, likelihood) = judge(known)?;
    let (_, to_a_stranger) = judge(&Dossier::default().experience(fleet.rules()))?;
    (likelihood > REAL_DIFFERENCE * to_a_stranger).then_some(theory)
}

/// The opponent's last few fleets, ending with this game's. Each method says what they show, if
/// that is plain enough to be worth saying.
#[derive(Clone, Copy)]
struct LatestFleets<'a>(&'a [Fleet]);

impl LatestFleets<'_> {
    fn favourite_place(self) -> Option<String> {
        let last = self.0.last()?;
        let uses = |ship: usize| self.games(|spans| spans[ship] == last.spans()[ship]);
        let ship = (0..last.spans().len()).max_by_key(|&ship| uses(ship))?;
        let (name, span) = (&last.rules().ships()[ship], last.spans()[ship]);
        self.in_games(uses(ship), &format!("Your {name} was on {}", span.in_words()))
    }

    fn unmoved(self) -> Option<String> {
        let [before, last] = self.0.last_chunk()?;
        let unmoved = zip(before.spans(), last.spans()).filter(|(one, other)| one == other).count();
        (unmoved > 1)
            .then(|| format!("{unmoved} of your ships were where they had been last game."))
    }

    fn spacing(self, spacing: Spacing, fact: &str) -> Option<String> {
        self.in_games(self.games(|spans| spacing.describes(spans)), fact)
    }

    fn direction(self) -> Option<String> {
        let lies = |way| move |span: Span| span.length() > 1 && span.orientation() == way;
        self.most_ships(lies(Orientation::Across), "lay across")
            .or_else(|| self.most_ships(lies(Orientation::Down), "lay up and down"))
    }

    fn half(self) -> Option<String> {
        let (width, height) = (self.size().width(), self.size().height());
        let half = |is_in: &dyn Fn(Span) -> bool, name| {
            self.most_ships(is_in, &format!("lay in the {name} half"))
        };
        half(&|span| 2 * span.last().column() < width, "left")
            .or_else(|| half(&|span| 2 * span.first().column() + 1 >= width, "right"))
            .or_else(|| half(&|span| 2 * span.last().row() < height, "top"))
            .or_else(|| half(&|span| 2 * span.first().row() + 1 >= height, "bottom"))
    }

    fn rim(self) -> Option<String> {
        let is_on_rim = |square| self.size().is_on_rim(square);
        self.most_ships(|span| span.squares().any(is_on_rim), "touched the edge of the board")
    }

    /// `20 of your last 25 ships lay across.`
    fn most_ships(self, holds: impl Fn(Span) -> bool, fact: &str) -> Option<String> {
        let spans = || self.0.iter().flat_map(Fleet::spans);
        let (some, all) = (spans().filter(|&&span| holds(span)).count(), spans().count());
        let some_of = if some == all { "All".into() } else { some.to_string() };
        (some as f64 >= HABIT_SHARE * all as f64)
            .then(|| format!("{some_of} of your last {all} ships {fact}."))
    }

    /// `No two of your ships touched in four of your last five games.`
    fn in_games(self, games: usize, fact: &str) -> Option<String> {
        if games < HABIT_GAMES {
            return None;
        }
        let some = if games == self.0.len() { "all" } else { NUMBERS[games - 1] };
        Some(format!("{fact} in {some} of your last {} games.", NUMBERS[self.0.len() - 1]))
    }

    /// How many of the fleets pass the test.
    fn games(self, holds: impl Fn(&[Span]) -> bool) -> usize {
        self.0.iter().filter(|fleet| holds(fleet.spans())).count()
    }

    fn size(self) -> Size {
        self.0[0].rules().size()
    }
}
