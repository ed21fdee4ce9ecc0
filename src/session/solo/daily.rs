//! The daily: one hidden fleet for each date, the same for every player.

use jiff::civil::Date;

use super::challenge::{SIDE, places};
use crate::game::{Fleet, Rules, Span, text};

pub(crate) fn parse_date(input: &str) -> Result<Date, String> {
    let date =
        Date::strptime("%Y-%m-%d", text::fold(input)).ok().filter(|date| date.year() >= 1000);
    date.ok_or_else(|| format!("\"{}\" is not a date like 2026-01-31", text::excerpt(input)))
}

/// The date's fleet. Every legal classic fleet is equally likely.
///
/// A date's fleet must never change, so this depends on neither `layout` nor a library's generator.
pub(crate) fn fleet(date: Date) -> Fleet {
    let rules = Rules::classic();
    let digits =
        i64::from(date.year()) * 10_000 + i64::from(date.month()) * 100 + i64::from(date.day());
    let mut generator = SplitMix64(digits.cast_unsigned());
    loop {
        let spans = rules.ships().iter().map(|ship| generator.place(ship.length())).collect();
        if let Ok(fleet) = Fleet::new(&rules, spans) {
            return fleet;
        }
    }
}

/// The generator of Steele, Lea and Flood (2014).
struct SplitMix64(u64);

impl SplitMix64 {
    /// The next random number, from zero up to but not including `limit`.
    fn below(&mut self, limit: u8) -> u8 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = self.0;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % u64::from(limit)) as u8
    }

    /// A random place for a ship on the empty classic board: across or down, in which row or
    /// column, and how far along it. [`places`] lists the places in that order.
    fn place(&mut self, length: u8) -> Span {
        let offsets = SIDE + 1 - length;
        let (orientation, line, offset) = (self.below(2), self.below(SIDE), self.below(offsets));
        places(length)[usize::from((orientation * SIDE + line) * offsets + offset)]
    }
}

#[cfg(test)]
mod tests {
    use jiff::ToSpan;
    use jiff::civil::date;

    use super::*;
    use crate::game::Chart;
    use crate::odds::Odds;

    #[test]
    fn a_dates_fleet_never_changes() {
        for (day, spans) in [
            (date(2000, 2, 29), "B3-B7 D7-D10 I8-I10 F8-H8 C1-C2"),
            (date(2024, 7, 4), "F4-J4 E3-H3 E4-E6 C3-C5 J2-J3"),
            (date(2026, 1, 1), "A5-E5 I1-I4 B1-B3 C7-C9 G1-G2"),
        ] {
            assert_eq!(fleet(day).to_string(), spans);
        }
    }

    #[test]
    fn over_the_years_each_square_is_used_as_often_as_the_odds_say() {
        let days = date(2026, 1, 1).series(1.day()).take(10_000);
        let fleets: Vec<_> = days.map(|day| fleet(day).squares()).collect();
        let odds = Odds::of(&Chart::new(&Rules::classic())).unwrap();
        for square in Rules::classic().size().squares() {
            let share = fleets.iter().filter(|ships| ships.contains(square)).count() as f64 / 1e4;
            assert!((share - odds.chance(square)).abs() < 0.015, "{square}: {share}");
        }
    }
}
