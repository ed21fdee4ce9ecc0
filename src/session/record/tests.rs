use proptest::prelude::*;

use super::*;
use crate::testing::{mini_record, seeded, square};

fn fault(text: &str) -> String {
    text.parse::<Record>().unwrap_err().to_string()
}

fn sample() -> Record {
    let mut record = mini_record("A3 D4 B3 A1");
    record.marks[Side::First].insert(square("C2"));
    record.assisted[Side::First] = true;
    record
}

#[test]
fn a_save_is_readable_text_that_reads_back() {
    let text = sample().to_string();
    insta::assert_snapshot!(text);
    assert_eq!(text.parse(), Ok(sample()));
}

#[test]
fn every_ending_reads_back() {
    let (mut resigned, mut forfeited) = (sample(), sample());
    resigned.game.resign(Side::First).unwrap();
    forfeited.game.forfeit(Side::Second, "fell \"asleep\"".into());
    for record in [resigned, forfeited, mini_record("A1 D1 B1 D2 C1 D3 A3 D4 B3")] {
        assert!(record.is_finished());
        assert_eq!(record.to_string().parse(), Ok(record));
    }
}

#[test]
fn a_finished_save_tells_of_no_other_game() {
    let text = include_str!("../../../tests/saves/version-1-admiral-games.txt");
    let mut record: Record = text.parse().unwrap();
    assert_eq!(record.computer().unwrap().dossier.fleets(), 2);
    // Only the beliefs in theories that have since been retired are dropped.
    let kept = (text.replace(" admiral 56393", "").replace(" direction 25064", ""))
        .replace(" lines 21207 squares 46825 wary 9737", "")
        .replace(" dodging 8435", "");
    assert_eq!(record.to_string(), kept);

    record.earlier_wins[Side::First] = 2;
    record.game.resign(Side::First).unwrap();
    record.ended = "2026-03-01T18:45:02.127Z".parse().ok();
    let finished = include_str!("../../../tests/saves/version-1-ended.txt");
    assert_eq!(record.to_string(), finished);
    assert_eq!(finished.parse::<Record>().unwrap().to_string(), finished);
}

#[test]
fn a_save_that_went_through_an_editor_opens_the_same() {
    let text = sample().to_string();
    let edited =
        text.replace('\n', " \t\r\n\r\n").replace("A3", "a3").replace("shot", "  SHOT\u{a0}");
    assert_eq!(format!("\u{feff}# From a friend\n{edited}").parse(), Ok(sample()));
}

#[test]
fn a_damaged_save_is_refused_with_its_line() {
    let damaged = |from, to| fault(&sample().to_string().replace(from, to));
    assert_eq!(
        damaged("save 1", "save 2"),
        "line 1: saved by a newer battleship (format 2); upgrade to open it"
    );
    assert_eq!(damaged("fleet 2 A1-C1", "fleet 2 A1-A3"), "line 10: overlaps the Cruiser");
    assert_eq!(
        damaged("D4 miss", "D4 hit"),
        r#"line 12: the report was "D4 hit", but the fleet gives "D4 miss""#
    );
    assert_eq!(damaged("shot 2 D4", "shot 1 D4"), "line 12: it is the other side's turn");
    assert_eq!(damaged("assisted", "\u{1b}[2J"), r#"line 16: expected "end", not "[2J 1""#);
}

#[test]
fn a_save_cut_short_anywhere_is_refused() {
    let text = sample().to_string();
    for end in 0..text.trim_end().len() {
        assert!(fault(&text[..end]).starts_with("line "));
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn whatever_reads_is_a_game_that_can_be_saved_again(at in 0..300usize, cut in 0..9usize, patch in "[ -~\n]{0,3}") {
        let mut text = sample().to_string();
        text.replace_range(at.min(text.len())..(at + cut).min(text.len()), &patch);
        if let Ok(record) = text.parse::<Record>() {
            prop_assert_eq!(record.to_string().parse(), Ok(record));
        }
    }
}
