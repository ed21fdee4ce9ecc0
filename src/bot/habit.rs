//! Ways of laying out a fleet that favour some places.

use rand::Rng;

use crate::game::{Fleet, Rules, Size, Span};
use crate::layout::{self, LayoutError, Mode};

/// A way of placing ships other than uniformly at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Habit {
    /// Spread as people spread them, which fills every square about equally often.
    People,
    /// Never touching.
    Apart,
    /// All along the rim.
    Rim,
    /// The Admiral's own: often along the rim, where a shooter that expects no habit looks last,
    /// but not so often that it pays to look there first.
    Admiral,
}

impl Habit {
    /// The habits of opponents. The Admiral's own fleets come from [`super::Bot::place`].
    pub(crate) const OF_OPPONENTS: [Self; 3] = [Self::People, Self::Apart, Self::Rim];

    /// A fleet with this habit, after a bounded amount of work.
    pub(crate) fn fleet(self, rules: &Rules, rng: &mut impl Rng) -> Result<Fleet, LayoutError> {
        let weight = |span| self.weight(rules.size(), span);
        let spans = match self {
            Self::Apart => {
                let apart = rules.clone().with_touching(false);
                layout::suggest(&apart, Mode::Random, rng)?.spans().to_vec()
            }
            Self::People | Self::Rim | Self::Admiral => {
                match layout::draw_weighted(rules, weight, rng) {
                    Some(spans) => spans,
                    // The board is so crowded that random fleets keep clashing. It leaves little
                    // choice of fleets anyway, so any will do.
                    None if self != Self::Rim => return layout::suggest(rules, Mode::Random, rng),
                    None => return Err(LayoutError::RimTooShort(rules.size())),
                }
            }
        };
        Ok(Fleet::new(rules, spans).expect("a habit is at least as strict as the rules"))
    }

    /// How much the habit favours a place: a place that weighs twice as much as another is taken
    /// twice as often. A whole fleet's chance is in proportion to the product of its ships'
    /// weights.
    ///
    /// People's weights are set to fill the corners, the rim and the centre as often as real fleets
    /// do, which the first test below checks.
    pub(super) fn weight(self, size: Size, span: Span) -> u8 {
        let along_rim = span.squares().all(|square| size.is_on_rim(square));
        let open_ends = span.past_ends(span.orientation()).filter(|&end| size.contains(end));
        let end_on_rim = span.length() > 1 && open_ends.count() < 2;
        match (self, along_rim, end_on_rim) {
            (Self::Apart, ..) => 1,
            (Self::Rim, ..) => along_rim.into(),
            (Self::People, false, false) => 5,
            (Self::People, false, true) => 16,
            (Self::People, true, false) => 9,
            (Self::People, true, true) => 24,
            (Self::Admiral, false, false) => 2,
            (Self::Admiral, false, true) => 3,
            (Self::Admiral, true, false) => 5,
            (Self::Admiral, true, true) => 11,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{SquareSet, notation};
    use crate::rng;
    use crate::testing::rules;

    fn fleets(habit: Habit, count: usize) -> Vec<Fleet> {
        let (rules, rng) = (Rules::classic(), &mut rng::stream(0, 0));
        (0..count).map(|_| habit.fleet(&rules, rng).unwrap()).collect()
    }

    fn rim() -> SquareSet {
        let size = Rules::classic().size();
        size.squares().filter(|&square| size.is_on_rim(square)).collect()
    }

    /// The figures are those of the 56,837 fleets in C. Liam Brown's battleship-data.
    #[test]
    fn people_fill_the_corners_rim_and_centre_as_real_people_do() {
        let fleets = fleets(Habit::People, 4_000);
        let set = |text| notation::squares(text).unwrap().into_iter().collect();
        for (squares, known) in
            [(set("A1 J1 A10 J10"), 17.8), (rim(), 18.8), (set("E5 F5 E6 F6"), 15.6)]
        {
            let filled: usize = fleets.iter().map(|fleet| (fleet.squares() & squares).len()).sum();
            let percent = 100.0 * filled as f64 / (fleets.len() * squares.len()) as f64;
            assert!((percent - known).abs() < 0.8, "{percent} against {known}");
        }
    }

    #[test]
    fn apart_fleets_never_touch_and_rim_fleets_stay_on_the_rim() {
        let no_touch = Rules::classic().with_touching(false);
        for fleet in fleets(Habit::Apart, 50) {
            assert!(Fleet::new(&no_touch, fleet.spans().to_vec()).is_ok(), "{fleet}");
        }
        for fleet in fleets(Habit::Rim, 50) {
            assert!((fleet.squares() - rim()).is_empty(), "{fleet}");
        }
    }

    #[test]
    fn a_crowded_board_stops_only_the_strict_habits() {
        let rules = rules("6x6", "6,6,6,6,6,6");
        let fleet = |habit: Habit| habit.fleet(&rules, &mut rng::stream(0, 0));
        assert!(fleet(Habit::Admiral).is_ok());
        let causes = [Habit::Apart, Habit::Rim].map(|habit| fleet(habit).unwrap_err().to_string());
        assert_eq!(
            causes,
            [
                "the fleet does not fit on a 6x6 board without touching",
                "found no way to fit the fleet along the rim of a 6x6 board",
            ]
        );
    }
}
