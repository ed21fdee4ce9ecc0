use proptest::prelude::*;
use strum::VariantArray;

use crate::game::notation::{Rule, RulesDraft, rule_lines, ships};
use crate::game::*;
use crate::testing::{any_rules, rules, seeded, square};

fn ship_span(text: &str, length: u8) -> Result<Span, NotationError> {
    notation::ship_span(text, length, Letters::Columns)
}

#[test]
fn a_direction_is_the_one_in_the_picture() {
    assert_eq!(notation::ship_span("a1 down", 3, Letters::Rows), "A1-C1".parse());
}

#[test]
fn squares_are_read_as_people_type_them() {
    let spellings =
        ["e5", " E 5 ", "e-5", "e,5", "5e", "e05", "Ｅ５", "\u{feff}e5\r", "e\u{a0}5", "e–5"];
    for spelling in spellings {
        assert_eq!(spelling.parse(), Ok(Square::new(4, 4).unwrap()), "{spelling:?}");
    }
    assert_eq!(square("10a"), Square::new(0, 9).unwrap());
}

#[test]
fn anything_else_is_not_a_square() {
    for text in ["", "a", "5", "a1 0", "aa1", "a0", "a27", "a257", "é5", "a1.", "a1 b2", "-"] {
        assert!(text.parse::<Square>().is_err(), "{text:?}");
    }
}

#[test]
fn ships_are_spans_or_lists_in_either_direction() {
    for text in ["A1-C1", "c1 - a1", "a1 b1 c1", "c1,b1,a1", "a-1 b-1 c-1", "1a-1c", "a1-b1-c1"] {
        assert_eq!(text.parse::<Span>().unwrap().to_string(), "A1-C1", "{text:?}");
    }
    assert_eq!("a1 b1 d1".parse::<Span>(), Err(NotationError::Gap));
    assert_eq!("a1 a1 c1".parse::<Span>(), Err(NotationError::Gap));
    assert_eq!("a1 b1 b2".parse::<Span>(), Err(NotationError::NotInLine));
    assert_eq!("a1 c2 a3".parse::<Span>(), Err(NotationError::NotInLine));
}

#[test]
fn a_ship_is_placed_by_its_ends_or_by_one_end_and_a_direction() {
    let across = ["a1 h", "A1H", "a1, across", "e1 left", "a1 to e1", "a1 e1", "1a 1e", "a1..e1."];
    let down = ["A1 vertical", "a1 v", "1a down", "a5 up", "a1 a5", "A1,A5", "a1;a5", "a1-a5"];
    for (texts, span) in [(across, "A1-E1"), (down, "A1-A5")] {
        for text in texts {
            assert_eq!(ship_span(text, 5), span.parse(), "{text:?}");
        }
    }
    assert_eq!(ship_span("1a 1h", 8), "A1-H1".parse());
    assert_eq!(ship_span("b1 left", 5), Err(NotationError::OverTheEdge(square("B1"))));
    assert_eq!(ship_span("a1 b2", 2), Err(NotationError::NotInLine));
    for text in ["a1 d", "a1 diagonal", "a1 a2 down", "a1 down left"] {
        assert_eq!(ship_span(text, 5), Err(NotationError::NotAShip(text.into())));
    }
}

#[test]
fn a_letter_of_another_alphabet_is_never_guessed_at() {
    for (text, letter) in [("а1", 'а'), ("к10", 'к'), ("Е5", 'Е'), ("5Α", 'Α')] {
        assert_eq!(text.parse::<Square>(), Err(NotationError::NotLatin(letter)));
        let ship = ship_span(&format!("{text} down"), 2);
        assert!(ship.unwrap_err().to_string().contains("columns are Latin letters"));
    }
}

#[test]
fn a_fleet_needs_no_commas_but_a_count_is_not_guessed() {
    for list in ["5 4 3 3 2", "5;4;3;3;2", "5\t4, 3 3,2,"] {
        assert_eq!(ships(list), ships("5,4,3,3,2"), "{list:?}");
    }
    assert_eq!(ships("4 3,Big Tug:2"), ships("4,3,Big Tug:2"));
    for list in ["1x4,2x3", "4 × 1", "2*3"] {
        assert!(ships(list).unwrap_err().to_string().ends_with("length, as in 4,3,3"));
    }
}

#[test]
fn a_ship_may_have_an_awkward_name() {
    let rules = rules("10x10", "Tug:2,Big Tug:3,A1-B1:4,Miss Hit:1");
    for line in ["A1 sunk Big Tug", "A1 sunk A1-A2 Tug", "A1 sunk A1-B1", "A1 sunk A1-A1 Miss Hit"]
    {
        assert_eq!(Report::parse(line, &rules).unwrap().to_string(), line);
    }
}

#[test]
fn the_classic_lengths_mean_the_classic_ships() {
    assert_eq!(ships("5, 4, 3, 3, 2"), Ok(Rules::classic().ships().to_vec()));
    assert_eq!(Rule::Fleet.value_in(&Rules::classic()), "5,4,3,3,2");
    assert_eq!(Rule::Fleet.value_in(&Rules::mini()), "Cruiser:3,Submarine:2");
}

#[test]
fn bad_rules_name_their_cause() {
    let cause = |size: &str, fleet| {
        let rules = || Rules::new(size.parse()?, ships(fleet)?);
        rules().unwrap_err().to_string()
    };
    assert_eq!(cause("3x10", "2"), "a size is WIDTHxHEIGHT, from 4 to 26 a side");
    assert_eq!(cause("4x4", ""), "a fleet has 1 to 20 ships, not 0");
    assert_eq!(cause("4x4", "0"), "a ship's length is a number from 1 to 26, not \"0\"");
    assert_eq!(cause("4x4", "Ark:5"), "the Ark (5 squares) is too long for a 4x4 board");
    assert_eq!(cause("4x4", "Tug:2,tug:3"), "two different ships are both called Tug");
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn spans_and_reports_round_trip(column in 0..26u8, row in 0..26u8, down: bool, ship in 0..5usize) {
        let (rules, square) = (Rules::classic(), Square::new(column, row).unwrap());
        prop_assert_eq!(square.to_string().parse(), Ok(square));
        let ship = rules.ships()[ship].clone();
        let span = Span::new(square, Orientation::BOTH[usize::from(down)], ship.length());
        for outcome in [Outcome::Miss, Outcome::Hit, Outcome::Sunk { ship, span }] {
            let report = Report::new(square, outcome);
            prop_assert_eq!(Report::parse(&report.to_string(), &rules), Ok(report));
        }
    }

    #[test]
    fn rules_round_trip(rules in any_rules(26)) {
        let mut lines = rule_lines(&rules);
        let mut reader = RulesDraft::from_game_line(&lines.next().unwrap()["game ".len()..]).unwrap();
        lines.for_each(|line| reader.add_ship(&line["ship ".len()..]).unwrap());
        prop_assert_eq!(reader.finish(), Ok(rules.clone()));
        let mut draft = RulesDraft::from(&Rules::russian());
        for &rule in Rule::VARIANTS {
            draft.set(rule, &rule.value_in(&rules)).unwrap();
        }
        prop_assert_eq!(draft.finish(), Ok(rules.clone()));
    }

    #[test]
    fn a_refusal_is_short_and_printable(text in "(?s).{0,300}") {
        let causes = [text.parse::<Span>().err(), Report::parse(&text, &Rules::classic()).err()];
        for cause in causes.iter().flatten().map(ToString::to_string) {
            prop_assert!(cause.chars().count() < 160 && !cause.contains(char::is_control));
        }
    }
}
