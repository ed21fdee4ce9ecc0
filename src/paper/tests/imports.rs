use proptest::prelude::*;

use super::*;
use crate::testing::{rules, seeded};

const KEPT: &str = include_str!("../../../tests/saves/position-1.txt");

#[test]
fn reports_are_read_as_people_write_them() {
    let classic = Rules::classic();
    let four_hits = "A1 h/A2 h/A3 h/A4 h";
    for (lines, expected) in [
        ("E5 m", "E5 miss"),
        ("e5 h", "E5 hit"),
        ("h5h", "H5 hit"),
        ("5 h m", "H5 miss"),
        ("E5 miss.", "E5 miss"),
        ("E5 hit!", "E5 hit"),
        ("E5 - water # oh well", "E5 miss"),
        ("E5 hit/E6 sank", "E6 sunk E5-E6 Destroyer"),
        ("D3 hit/D4 hit and sunk!", "D4 sunk D3-D4 Destroyer"),
        ("D3 hit/You fire at D4: hit, you sunk my Destroyer!", "D4 sunk D3-D4 Destroyer"),
        ("D3 hit/You fire at D4: hit, the Destroyer is sunk!", "D4 sunk D3-D4 Destroyer"),
        ("result,square/hit,C3/hit,C4/sunk Cruiser,C5", "C5 sunk C3-C5 Cruiser"),
        ("D3 hit/D4 destroyer sunk", "D4 sunk D3-D4 Destroyer"),
        ("D3 hit/D4 hit/D5 sunk D4-D5", "D5 sunk D4-D5 Destroyer"),
        ("D3 hit/D4 hit/D5 you sank my sub (d3, d5)", "D5 sunk D3-D5 Submarine"),
        (&format!("{four_hits}/A5 sunk Carrier"), "A5 sunk A1-A5 Aircraft Carrier"),
    ] {
        assert_eq!(reports(&position(&classic, lines)).pop().unwrap(), expected, "{lines}");
    }
    assert_eq!(
        reports(&position(&Rules::russian(), "D4 sunk D4-D4")),
        ["D4 sunk D4-D4 Patrol Boat"]
    );
    let by_name = classic.with_sinking(Sinking::Name);
    assert_eq!(reports(&position(&by_name, "D3 h/D4 sunk")), ["D3 hit", "D4 sunk Destroyer"]);
}

#[test]
fn a_report_in_doubt_is_refused_with_the_cause() {
    for (lines, cause) in [
        ("A5 sunk Canoe", "try Aircraft Carrier, Battleship, Submarine, Cruiser or Destroyer"),
        ("E5 hit Destroyer", "--hits named"),
        ("E5 h carrier!", "--hits named"),
        (
            "A1 h/A2 h/B1 m/A3 s",
            "could be \"A3 sunk A1-A3 Submarine\" or \"A3 sunk A1-A3 Cruiser\"",
        ),
        ("A1 h/A2 h/B1 m/B2 m/A3 m", "use --sinking none"),
        ("D4 sunk D4-D4", "no ship afloat fits"),
        ("Е5 hit", "\"Е\" is from another alphabet"),
        ("1. к10 m", "columns are Latin letters"),
        ("E5 hit?", "line 1: "),
        ("E5 not hit", "line 1: "),
        ("E5 hit or miss", "line 1: "),
        ("1. e miss", "is not a report"),
        ("El miss/E2 miss", "line 1: "),
        ("E2 miss/a note", "line 2: "),
        ("hello there", "no report was found in line 1 (\"hello there\")"),
        ("shot,square/1,E5", "line 2: "),
        ("1,E5,hit/#REF!,E6,miss", "line 2: "),
        ("Al hti/C2 miss", "line 1: \"Al hti\" is not a report"),
        ("square,result/text,word/A1,hit", "line 2: \"text word\" is not a report"),
        ("square,result,notes/A1,hit,/B1,hit,sunk Destroyer", "line 3: \"sunk Destroyer\" reads"),
        ("square,result,notes/A1,hit,miss", "line 2: \"miss\" reads like a report"),
        ("You fire at A1: hit./Hunter fires at C2: miss.", "a second player's shot"),
        ("# A1 hit", "no report was found in line 1"),
        ("square,result", "no report was found"),
        ("---", "no report was found"),
        ("El m/E2 miss", "line 1: "),
        ("E5 mis/E2 miss", "line 1: "),
        ("#1 E5 mis/#2 E2 miss", "line 1: "),
        ("D3 hit/sunk D3-D4", "line 2: \"sunk D3-D4\" is not a report"),
        ("square,result,notes/A1,hit,\"lucky/C2,miss,", "line 2: a quotation mark is never closed"),
        ("square,result,notes/A1,hit,/,,C2 missed", "line 3: "),
        ("turn,player_move,player_hit,bot_move,bot_hit/1,A1,hit,D4,miss", "a second player's shot"),
        ("turn,my move,hit,his move,hit/1,A1,true,D4,false", "a second player's shot"),
        ("square,result,Sam,said/A1,hit,D4,miss", "\"D4 miss\" reads like a report"),
        ("1,A1,hit,D4,miss", "a second player's shot"),
        ("name,square,result/Ann,A1,hit/Bob,D4,miss", "line 3: \"ann\" and \"bob\" in column 1"),
        ("square,result,joueur/A1,hit,1/B1,hit,1/D4,miss,2", "two players"),
        ("square,result,notes/A1,hit,Ann/D4,miss,Bob/B1,hit,Ann", "two players"),
        ("turn,square,result/1,A1,hit/2,D4,miss/1,B1,hit", "two players"),
        ("who,square,result/Ann,A1,hit/,B1,hit/Bob,D4,miss", "two players"),
        ("game,square,result/1,A1,hit/2,D4,miss", "two players or games"),
    ] {
        let refusal = refusal(&Rules::classic(), lines);
        assert!(refusal.contains(cause), "{lines}: {refusal}");
    }
    let secret = Rules::classic().with_sinking(Sinking::None);
    assert!(refusal(&secret, "D3 hit/D4 sunk").contains("leave out --sinking none"));
}

#[test]
fn numbers_and_a_header_are_skipped() {
    for lines in [
        "1. E5 miss/2) F5 hit",
        "shot,square,result/1,E5,miss/,,/2,F5,hit,",
        "Against Sam/No;Column;Row;Result/1;E;5;M/2;F;5;H",
        "\"Square\"\t\"Result\"/\"E5\"\t\"miss\"/\"F5\"\t\"hit\"",
        "1 5e miss/2 5f hit",
    ] {
        assert_eq!(reports(&position(&Rules::classic(), lines)), ["E5 miss", "F5 hit"], "{lines}");
    }
}

/// The chart after a hit on A1 and a miss on C2, whichever came first.
#[track_caller]
fn assert_is_the_example(text: &str) {
    let read = import(text, &Rules::mini()).unwrap_or_else(|cause| panic!("{text}\n{cause:#}"));
    let mut reports: Vec<_> = read.chart.reports().iter().map(Report::to_string).collect();
    reports.sort();
    assert_eq!(reports, ["A1 hit", "C2 miss"], "{text}");
}

#[test]
fn every_kind_of_log_gives_the_same_position() {
    for log in [
        "#1 A1 hit/#2 C2 miss",
        "#1 rule: no peeking/#1,A1,hit/# C3 hit/#2,C2,miss # bad luck",
        "hit,A1/miss,C2",
        "ship,result,square,shot/,hit,A1,1/none,miss,C2,n.a.",
        "shot,square,result,notes/1,A1,hit,/,,,tea/2,C2,miss,/3,,,",
        "1;H;A1/2;M;C2",
        "square,result,notes/A1,hit,lucky/C2,miss,\"so B1, then\nnext\"",
        "#,notes,result,square/1,a hit!,hit,A1/2,,miss,C2",
        "time;player;square;hit;sunk/12:01;Ann;A1;TRUE;FALSE/12:02;Ann;C2;FALSE;FALSE",
        "sep=,/1.0,A1,hit/2.0,C2,miss",
        "sep=;/1,0;A;1,0;hit/2,0;C;2,0;miss",
        "Sam/A1 hit/C2 miss",
        "Sunday at Al's/A1 hit/C2 miss",
        "Game 3, 2024-05-01/Turn 1: A1 hit/Turn 2: C2 miss",
        "| Square | Result | Notes |/|---|---|---|/| A1 | hit | lucky |/| C2 | miss | |",
        "Feld;Ergebnis/A1;hit/C2;miss",
        "A,1,H/C,2,M",
        "You fire at A1: hit./You fire at C2: miss.",
        "Hit at A1/Miss at C2",
        "Sam's 4x4 game/H = hit, M = miss/A1 H/C2 M",
    ] {
        assert_is_the_example(&log.replace('/', "\n"));
    }
}

#[test]
fn every_kind_of_grid_gives_the_same_position() {
    let rule = "+---+---+---+---+";
    let blank = "|   |   |   |   |";
    for grid in [
        "H.../..-./..../....",
        "Sam/---/H~~~/~~M~/~~~~/~~~~",
        "| | A | B | C | D |/|:-:|:-:|:-:|:-:|:-:|/| **1** | H | | | |/| 2 | | | M | |/| 3 | | | | |/| 4 | | | | |",
        &format!(
            "{rule}/| H |   |   |   |/{rule}/|   |   | M |   |/{rule}/{blank}/{rule}/{blank}/{rule}"
        ),
        &format!(
            "    A   B   C   D/  {rule}/1 | H |   |   |   |/2 |   |   | M |   |/3 {blank}/4 {blank}"
        ),
        "┌─┬─┬─┬─┐/│H│ │ │ │/│ │ │M│ │/│ │ │ │ │/│ │ │ │ │/└─┴─┴─┴─┘",
        "  | A B C D |/1 | H . . . |/2 | . . M . |/3 | . . . . |/4 | . . . . |",
        "H,,,/,,M,/,,,/,,,",
        "H,,,/,,M,/   /,,,/,,,",
        ",A,B,C,D,,Ships/1,H,,,,,Cruiser/2,,,M,,,Submarine/3,,,,,,/4,,,,,,",
        "H\t\t\t/\t\tM\t/\t\t\t/\t\t\t/\t\t\t",
        "A,B,C,D/H,,,/,,M,/,,,/,,,",
        "\tA\tB\tC\tD/1\tH/2\t\t\tM/3/4",
        "sep=;/Sam;;;;;/;;;;;/;Row;A;B;C;D/;1,0;hit;;;/;2,0;;;miss;/;3,0;;;;/;4,0;;;;",
        "  A B C D/1 H/2     M/3/4",
        "4 . . . ./3 . . . ./2 . . M ./1 H . . ./  A B C D",
        "  A B C D/4 ..../3 ..../2 ..M./1 H...",
        "  A B C D/1 H . . . 1/2 . . M . 2/3 . . . . 3/4 . . . . 4/  A B C D",
        "+- Enemy -+/| H . . . |/| . . M . |/| . . . . |/| . . . . |/+---------+",
        ",,A,B,C,D/1,,H,,,/2,,,,M,/3,,,,,/4,,,,,",
        "Marked C2 miss./H.../..M./..../..../H = hit, M = miss",
    ] {
        assert_is_the_example(&grid.replace('/', "\n"));
    }
}

#[test]
fn water_that_follows_from_the_rules_is_no_shot() {
    let rules = Rules::mini().with_touching(false);
    assert_eq!(reports(&position(&rules, "H.../.--./..../....")), ["C2 miss", "A1 hit"]);
}

#[test]
fn what_is_skipped_or_assumed_is_named() {
    let remark = |text: &str| import(text, &Rules::mini()).unwrap().remark.unwrap_or_default();
    assert!(remark("XX..\n....\n....\n....").starts_with("Taken as sunk: the Submarine at A1-B1."));
    assert_eq!(
        remark("Sam\nshot,square,result,notes\n1,A1,hit,lucky\n# tea"),
        "Skipped: line 1 (\"Sam\"), line 4 (\"# tea\") and column 4 (\"notes\")."
    );
    assert_eq!(
        remark("Sam\n  A B C D\n1 H . . . lucky\n2 ....\n3 ....\n4 ...."),
        "Skipped: \"lucky\" on line 3 and line 1 (\"Sam\")."
    );
    assert_eq!(remark(",,,\n,,,\n,,,\n,,,"), "");
    assert_eq!(remark("\n"), "");
}

#[test]
fn fleets_are_read_as_people_list_them() {
    let read = |text: &str| -> Vec<String> {
        let fleets = written::fleets(&text.replace('/', "\n"), &Rules::mini());
        fleets.unwrap().iter().map(ToString::to_string).collect()
    };
    for text in [
        "A1-C1;A3-B3/D1-D3; A4-B4",
        "Cruiser,Submarine/\"A1-C1\",\"A3-B3\"/,/D1-D3,A4-B4",
        "1. A1-C1 A3-B3/2) D1-D3 A4-B4 # by the edge",
        "sep=;/no;ship 1;ship 2/1,0;A1-C1;A3-B3/2,0;D1-D3;A4-B4",
        "#1 A1-C1 A3-B3/# A2-C2 A4-B4/1 d-3 d 4 a-4 b",
    ] {
        assert_eq!(read(text), ["A1-C1 A3-B3", "D1-D3 A4-B4"], "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn no_text_panics_a_reader(text in "((A|B|C|D|1|2|3|4|H|M|X|hit|sunk|sep=|#|\"|│|∙|é|-|\\+|\\.)?[ ,;|\t]?){0,8}(\n((A B C D|1|2|3|4|H|X|│|∙|\\.)?[ ,|]?){0,12}){0,6}") {
        if let Ok(read) = import(&text, &Rules::mini()) {
            prop_assert!(crate::odds::check(&read.chart).is_ok());
        }
        let _ = written::fleets(&text, &Rules::mini());
    }
}

#[test]
fn saves_and_protocols_stay_strict() {
    for line in ["E5 m", "E5 hit!", "E5 sunk", "1. E5 miss", "A5 sunk A1-A5 Carrier"] {
        assert!(Report::parse(line, &Rules::classic()).is_err(), "{line}");
    }
}

#[test]
fn a_grid_is_read_with_or_without_labels() {
    let mini = Rules::mini();
    let expected = chart(&mini, &["C2 miss", "A1 hit", "B1 sunk A1-B1 Submarine", "C3 hit"]);
    for grid in [
        "XX../..M./..H./....",
        "x x . ./. . m ./. . h ./. . . .",
        "  A B C D/1 X X . ./2 . . M ./3 . . H ./4 . . . .",
        ",,,,/,A,B,C,D/1,X,X,,/2,,,M,/,,,,/3,,,H,/4,,,,",
        "1 XX../2 ..M./3 ..H./4 ....",
        "  A B C D  Left/1 X X . .  Cruiser/2 . . M ./3 . . H .  got one here/4 . . . .",
        ",A,B,C,D/1,X,X,,/2,,,M,/3,,,H,/4,,,,",
        "  1 2 3 4/A X . . ./B X . . ./C . M H ./D . . . .",
        "| |A|B|C|D|/|--|--|--|--|--|/|1|X|X|.|.|/|2|.|.|M|.|/|3|.|.|H|.|/|4|.|.|.|.|",
        "|X|X| | |/| | |-| |/| | |H| |/| | | | |",
        "Your fleet/S S S ./. . . ./S S . ./. . . .//Enemy waters/XX../..M./..H./....",
    ] {
        assert_eq!(position(&mini, grid), expected, "{grid}");
    }
}

#[test]
fn a_grid_that_can_be_read_two_ways_says_how_to_settle_it() {
    let rules = rules("5x4", "5,3,2");
    let grid = "XXXXX/...../...../.....";
    assert_eq!(
        refusal(&rules, grid),
        "the wrecks can be read two ways, as A1-E1 or as A1-C1 and D1-E1; \
         say which with a line like \"sunk A1-E1\""
    );
    let afloat = |rules: &Rules, grid: &str| position(rules, grid).afloat().len();
    assert_eq!(afloat(&rules, &format!("{grid}/sunk A1-E1")), 2);
    assert_eq!(afloat(&rules, &format!("{grid}/sunk A1-B1 Destroyer")), 1);
    // No room is left for the ship of 5.
    assert_eq!(afloat(&rules, "XXXXX/..M../..M../..M.."), 2);
    assert_eq!(afloat(&rules.with_touching(false), grid), 2);
}

#[test]
fn a_bad_grid_names_its_cause() {
    let mini = Rules::mini();
    for (rules, grid, cause) in [
        (&mini, "..../..../..../..../...M", "5 rows, but the board is 4x4"),
        (&mini, "..../..M../..../....", "line 2 (\"..M..\") has 5 squares"),
        (&mini, "..../..O./..../....", "line 2: \"O\" is not a mark"),
        (&mini, "0 0 1 0/0 0 0 0/0 0 0 0/0 0 0 0", "is not a mark"),
        (&mini, "SSS./..../SS../....", "a ship of your own"),
        (&mini, "1 ..../2 ..../4 ..M./3 ....", "line 3 (\"4 ..M.\"): the labels"),
        (&mini, "  D C B A/1 ..../2 ..M./3 ..../4 ....", "\"): the labels"),
        (&mini, "  A C B D/1 ..../2 ..M./3 ..../4 ....", "\"): the labels"),
        (&mini, "H~~~/~~.~/~~~~/~~~~", "line 2: \"~\" and \".\" are two marks for untried"),
        (&mini, "H,,,/,,.,/,,,/,,,", "\"\" and \".\" are two marks for untried"),
        (&mini, "H---/--M-/----/----", "- marks water"),
        (&mini, "H,,/,,M", "2 rows, but the board is 4x4; give one board and label its rows"),
        (&mini, "  0 1 2 3/0 H . . ./1 . . M ./2 . . . ./3 . . . .", "\"): the labels"),
        (&mini, "H.../..M./tea/..../....", "line 3 (\"tea\") is inside the grid"),
        (&mini, "H.../..^./..../....", "line 2: \"^\" is not a mark"),
        (&mini, ",A,B,C,D/1,1,,,/2,,,2,/3,,,,/4,,,,", "line 2: \"1\" is not a mark"),
        (&mini, "  A B C D/1 1 . . ./2 . . 2 ./3 . . . ./4 . . . .", "line 2: \"1\" is not a mark"),
        (&mini, "🟥🟦🟦🟦/🟦🟦⬜🟦/🟦🟦🟦🟦/🟦🟦🟦🟦", "line 1: \"🟥\" is not a mark"),
        (&mini, "1│[✕]∙ ∙ ∙ │/2│ ∙ ∙(●)∙ │/3│ ∙ ∙ ∙ ∙ │/4│ ∙ ∙ ∙ ∙ │", "line 1"),
        (&mini, "H.../..M./..../..../D4 miss", "line 5 (\"D4 miss\") may be a shot"),
        (&mini, "  A B C D/1 .... D4 miss/2 ..../3 ..../4 ....", "line 2"),
        (
            &mini,
            "  A B C D    A B C D/1 H...  1 ..../2 ....  2 .M../3 ....  3 ..../4 ....  4 ....",
            "a second board",
        ),
        (
            &mini,
            "  A B C D/1 H.../2 ..../3 ..../4 ..../  A B C D/1 ..../2 ..../3 ..../4 ....",
            "a second board",
        ),
        (&mini, "X.../..../..../....", "whole ships"),
        (&mini, "HM../M.../..../....", "no fleet agrees"),
        (&mini, "XX../..../..../..../sunk A1-C1", "line 5: "),
        (&mini.clone().with_hits(Hits::Named), "H.../..../..../....", "--hits named"),
        (&mini.clone().with_sinking(Sinking::Name), "HH../..../..../....", "--sinking name"),
        (&mini.clone().with_sinking(Sinking::None), "XX../..../..../....", "--sinking none"),
    ] {
        let refusal = refusal(rules, grid);
        assert!(refusal.contains(cause), "{grid}: {refusal}");
    }
}

#[test]
fn a_header_with_as_many_labels_as_can_be_counted_is_refused_for_its_width() {
    let header = Vec::from_iter((1..=u8::MAX).map(|label| label.to_string())).join(",");
    let refusal = refusal(&Rules::mini(), &format!(",{header}/A,H/B/C/D"));
    assert!(refusal.contains("has 255 squares, but the board is 4x4"), "{refusal}");
}

#[test]
fn a_kept_position_of_version_1_opens_under_its_own_rules() {
    let kept = position(&Rules::classic(), KEPT);
    let named = Rules::mini().with_hits(Hits::Named);
    assert_eq!(kept, position(&named, "A1 hit sub/B1 sunk/C3 hit/C4 miss"));
}

#[test]
fn a_damaged_position_is_refused() {
    for end in 1..KEPT.len() - 1 {
        assert!(import(&KEPT[..end], &Rules::mini()).is_err(), "{}", &KEPT[..end]);
    }
    let cause = |old, new| refusal(&Rules::mini(), &KEPT.replace(old, new));
    assert!(cause("C4 miss", "C4 m").starts_with("line 8: "));
    assert!(cause("C4 miss", "C3 miss").starts_with("line 8: already fired at C3"));
}
