//! Players' names, and the names of those who give none.

use std::fmt;

use crate::game::text;

/// A player's name: short, visible, and safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Name(String);

impl Name {
    /// The longest name, in graphemes.
    pub(crate) const MAX_CHARS: usize = 20;
    /// The default name of a person who plays alone.
    pub(crate) const SOLO: &str = "Player";
    /// The default names in a hot seat.
    pub(crate) const FIRST: &str = "Player 1";
    pub(crate) const SECOND: &str = "Player 2";
    /// The default names in a network game.
    pub(crate) const HOST: &str = "Host";
    pub(crate) const GUEST: &str = "Guest";

    /// The visible characters of the text, cut to the limit. There is no name if none is left.
    pub(crate) fn new(text: &str) -> Option<Self> {
        let name = text::clean_to(text, Self::MAX_CHARS);
        (!text::is_blank(&name)).then_some(Self(name))
    }

    /// This name, with a number added if it would otherwise read like the other: `Sam (2)`.
    pub(super) fn apart_from(&self, other: &Self) -> Self {
        let stem = text::cut(&self.0, Self::MAX_CHARS - " (2)".len());
        let numbered = [2, 3].map(|number| Self::new(&format!("{stem} ({number})")));
        let mut choices = [self.clone()].into_iter().chain(numbered.into_iter().flatten());
        choices.find(|name| text::fold(&name.0) != text::fold(&other.0)).unwrap_or(self.clone())
    }

    /// Whether this is one of the default names in a hot seat.
    pub(crate) fn is_hot_seat_default(&self) -> bool {
        [Self::FIRST, Self::SECOND].contains(&self.0.as_str())
    }

    /// Whether this is one of the default names in a network game.
    pub(crate) fn is_network_default(name: &str) -> bool {
        [Self::HOST, Self::GUEST].contains(&name)
    }

    /// The name if there is one, and otherwise the default.
    pub(super) fn or(name: Option<Self>, fallback: &str) -> Self {
        name.unwrap_or_else(|| Self(fallback.into()))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::game::{Rules, Side};
    use crate::rng;
    use crate::session::record::Record;
    use crate::testing::mini_record;

    const FAMILY: &str = "👨\u{200D}👩\u{200D}👧\u{200D}👦";

    fn name(text: &str) -> String {
        Name::new(text).unwrap().to_string()
    }

    #[test]
    fn a_name_is_cut_after_twenty_whole_graphemes() {
        for grapheme in ["a", "e\u{323}\u{302}", "🇳🇿", FAMILY] {
            assert_eq!(name(&grapheme.repeat(21)), grapheme.repeat(20));
        }
    }

    #[test]
    fn two_players_with_one_name_get_names_that_differ() {
        let second = |first: &str, second: &str| {
            let record = Record::hot_seat(&Rules::mini(), Name::new(first), Name::new(second));
            record.names[Side::Second].to_string()
        };
        assert_eq!(second("Sam", "Ann"), "Ann");
        assert_eq!(second("Sam", "SAM"), "SAM (2)");
        assert_eq!(second("Player 2", ""), "Player 2 (2)");
        let longest = format!("{} (2)", "x".repeat(16));
        assert_eq!(second(&longest, &longest), longest.replace('2', "3"));
    }

    #[test]
    fn joiners_are_kept_only_where_they_join() {
        assert_eq!(name("علی\u{200C}رضا"), "علی\u{200C}رضا");
        assert_eq!(name("\u{200D}A\u{200D}nn \u{200C} é\u{200C}"), "Ann é");
    }

    #[test]
    fn a_name_with_nothing_to_see_is_refused() {
        for text in ["", " \u{200D}", "\u{3164}", "\u{2800} \u{2800}", "\u{FE0F}", "\u{E0041}"] {
            assert_eq!(Name::new(text), None, "{text:?}");
        }
    }

    #[test]
    fn no_heap_of_accents_makes_a_name_too_long_for_a_line() {
        let heaped = format!("e{}", "\u{301}".repeat(100));
        assert_eq!(name(&heaped.repeat(20)), heaped.repeat(3));
    }

    #[test]
    fn any_name_comes_back_from_a_save_unchanged() {
        let parts = ["a", "ی", " ", "\u{200C}", "\u{200D}", "\u{301}", "\u{7}", "\u{3164}", FAMILY];
        let rng = &mut rng::stream(1, 0);
        let mut record = mini_record("A1");
        for length in (0..60).cycle().take(1000) {
            let text: String = (0..length).map(|_| *parts.choose(rng).unwrap()).collect();
            record.names[Side::First] = Name::or(Name::new(&text), Name::FIRST);
            assert_eq!(record.to_string().parse::<Record>().as_ref(), Ok(&record), "{text:?}");
        }
    }
}
