//! Whole games in plain mode, as transcripts.

use insta::assert_snapshot;

use crate::support::{Home, failure, output};

const MINI: &str = "play --rules mini --seed 2";

fn transcript(arguments: &str, typed: impl Into<Vec<u8>>) -> String {
    output(Home::new().battleship(arguments).write_stdin(typed))
}

fn lines(words: &str) -> String {
    words.split(' ').map(|word| format!("{}\n", word.replace('_', " "))).collect()
}

#[test]
fn a_whole_game_with_boards() {
    let moves = "a1_b1_c1 b3-a3 a1 b1 c1 d1 a2 b2 c2 d2 a3 b3 c3 d3 a4 b4 c4 d4";
    let text = transcript(MINI, lines(moves));
    let (game, _) = text.split_once("or q to quit.").unwrap();
    assert_snapshot!(game);
}

#[test]
fn the_menu_leads_to_placement() {
    assert_snapshot!(transcript("--no-boards", lines("help x c p a1-e1 undo undo quit")));
}

#[test]
fn a_screen_reader_gets_boards_only_when_it_asks() {
    let moves = "random help b2 board hint resign p quit";
    assert_snapshot!(transcript(
        &format!("{MINI} --no-boards --no-touch --turn salvo"),
        lines(moves)
    ));
}

#[test]
fn a_hot_seat_prints_no_fleet_unasked() {
    let moves = "a1-c1 a3-b3 d1-d3 a4-b4 d1 a1 d2 b2 d3 b1 a4 c1 b4 q";
    let text = transcript("play --hotseat --rules mini --name Ann --name Bob", lines(moves));
    let (during, _) = text.rsplit_once("Ann fires at B4").unwrap();
    assert!(!during.contains(" S ") && !during.contains(" S\n"));
    assert_snapshot!(text);
}

#[test]
fn a_hot_seat_says_the_same_of_any_fleets_that_gave_the_same_reports() {
    let play = |fleet: &str| {
        let moves = format!("{fleet} {fleet} a1 b1 board status row_1 column_a help d4 c4");
        transcript("play --hotseat --rules mini", lines(&moves))
    };
    assert_eq!(play("a1-c1 a3-b3"), play("b1-b3 a1-a2"));
}

#[test]
fn a_fleet_in_a_hot_seat_is_shown_after_a_warning_and_then_scrolled_away() {
    let game = "play --hotseat --rules mini --no-boards";
    let text = transcript(game, "a1-c1\na3-b3\nboard\nrandom\nd4\nb1\nfleet\nno\nfleet\n\n\n");
    let gap = "\n".repeat(50);
    assert!(text.contains(&format!("Your fleet is placed.\n{gap}")), "{text}");
    assert!(text.contains(
        "Look away, Player 2! Player 1, press Enter to see your fleet.\nYour fleet stays hidden."
    ));
    let shown = "Cruiser at A1-C1, hit at B1.\nSubmarine at A3-B3.\nPress Enter to hide it.";
    assert!(text.contains(&format!("{shown}\n{gap}")), "{text}");
}

#[test]
fn plain_mode_remembers_the_names_in_a_hot_seat() {
    let home = Home::new();
    output(home.battleship("").write_stdin("hotseat Ann, Bob\n"));
    assert!(output(home.battleship("").write_stdin("hotseat\n")).contains("Ann against Bob"));
}

#[test]
fn without_boards_it_says_what_was_placed_what_sank_and_what_survived() {
    let game = "play --hotseat --size 4x4 --fleet 2,1 --no-boards";
    let text = transcript(game, lines("a1-b1 d4 a2-a3 c3 c3 a1 resign"));
    assert!(text.contains("Player 2's Patrol Boat is sunk! It lay at C3."), "{text}");
    assert!(
        text.contains("Player 1 still had: Destroyer at A1-B1 and Patrol Boat at D4.\n"),
        "{text}"
    );
    assert!(text.contains("Player 2 still had: Destroyer at A2-A3.\n"), "{text}");

    let text =
        transcript("play --size 4x4 --fleet 1,2 --no-boards", lines("c3 undo d4 a1-b1 fleet"));
    for said in [
        "like A1,",
        "Your Patrol Boat lies at C3.",
        "is taken back.",
        "lie at D4 and A1-B1.",
        "Boat at D4.",
    ] {
        assert!(text.contains(said), "{said} in {text}");
    }
}

#[test]
fn bad_lines_get_their_cause_and_cost_no_turn() {
    let mut typed =
        lines("a1-b1 a1_b2_c3 a1_b1_d1 c1-e1 a1-c1 b1-b2 a3-b3 a  e5 a1_b2 \u{1b}]2J undo")
            .into_bytes();
    typed.extend(b"\xff\xfe\n");
    typed.extend(format!("{}\nb2\nb2\n", "a".repeat(1 << 20)).bytes());
    assert_snapshot!(transcript(&format!("{MINI} --no-boards"), typed));
}

#[test]
fn moves_are_read_as_people_type_them() {
    let game = "play --seed 2 --no-boards";
    let sloppy = "\u{feff}RANDOM\r\n E 5 \r\na-10\r\n10b\r\nＣ３\r\n\td,04\u{a0}\r\nQuit";
    assert_eq!(transcript(game, sloppy), transcript(game, lines("random e5 a10 b10 c3 d4 quit")));
    assert!(transcript(game, sloppy).contains("You fire at A10"));
}

#[test]
fn the_largest_game_plays() {
    let game = format!(
        "play --size 26x26 --fleet {} --layout random --bot admiral",
        ["5,4,3,2"; 5].join(",")
    );
    assert_eq!(transcript(&game, lines("z26 q1 r2")).matches("Admiral fires at").count(), 3);
}

#[test]
fn what_cannot_be_played_is_refused_before_it_starts() {
    let home = Home::new();
    let refused = |arguments| failure(&mut home.battleship(arguments), 2);
    assert_eq!(
        refused("play --size 4x4 --fleet 4,4,4,4,1"),
        "the fleet does not fit on a 4x4 board"
    );
    assert!(
        refused("play --no-touch --layout tight")
            .starts_with("a tight fleet needs ships that touch")
    );
    assert!(
        failure(&mut home.battleship("play --bot cmd:./no-such-bot"), 1).starts_with("the bot ")
    );
    assert!(refused("play --name \u{200b}\u{200d}").ends_with("something that can be seen"));
    assert_eq!(home.saves(), [""; 0]);
}

#[test]
fn the_menu_plays_the_level_asked_for_or_refuses() {
    let text = transcript("--no-boards", lines("p_admirl p_Admiral"));
    assert!(text.contains("\"admirl\" is no opponent; choose random, rookie, "), "{text}");
    assert!(text.contains("Classic, against Admiral.") && !text.contains("Hunter"));
}

#[test]
fn old_mac_and_windows_scripts_play_like_any_other() {
    let (game, moves) = ("play --seed 2 --no-boards --size 15x15", "random\no1\u{8}2\nb3\n");
    let expected = transcript(game, moves);
    assert!(expected.contains("You fire at O2:") && expected.contains("You fire at B3:"));
    assert_eq!(transcript(game, moves.replace('\n', "\r")), expected);
    let utf16 = format!("\u{feff}{}", moves.replace('\n', "\r\n"));
    assert_eq!(
        transcript(game, utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
        expected
    );
}

#[test]
fn the_position_can_be_asked_for_in_sentences() {
    let moves = "a1-c1 a3-b3 status b2 c2 d4 status row_2 column_a row_9 column";
    assert_snapshot!(transcript(&format!("{MINI} --no-boards"), lines(moves)));
}

#[test]
fn a_volley_is_typed_on_one_line_or_several_and_can_be_changed() {
    let game = "play --hotseat --rules mini --turn volley --hits named --no-boards";
    let moves = "a1-c1 a3-b3 d1-d3 a4-b4 d1_d1 d1_d2_d3 a1 undo d1 d1 a4 a3_b3 status";
    assert_snapshot!(transcript(game, lines(moves)));
}

#[test]
fn the_menu_chooses_and_keeps_the_opponent_and_the_rules() {
    let home = Home::new();
    let typed =
        lines("opponent_rookie rules_mini rules_turn_volley rules_size_3x3 rules_hits_loud");
    let text = output(home.battleship("--no-boards").write_stdin(typed));
    assert!(text.contains("from 4 to 26 a side") && text.contains("is plain or named"), "{text}");
    let text = output(home.battleship("--letters rows").write_stdin(lines("p a1_down a3_v")));
    assert!(
        text.contains("Custom 4x4, against Rookie") && text.contains("2 shots at once"),
        "{text}"
    );
    assert!(text.contains("   1 2 3 4\n A S . . .\n B S . . .\n C S . . ."), "{text}");
}

#[test]
fn next_keeps_the_new_opponent_for_later_games() {
    let home = Home::new();
    output(
        home.battleship("play --bot random --size 9x9 --fleet 2 --seed 1").write_stdin("random\n"),
    );
    let typed = format!("{}\nnext\n", home.enemy_squares().join("\n"));
    assert!(output(home.battleship("resume").write_stdin(typed)).contains("against Rookie"));
    assert!(output(&mut home.battleship("play")).contains("against Rookie"));
}

#[test]
fn fleet_gives_the_ships_placed_so_far() {
    let text = transcript(&format!("{MINI} --no-boards"), lines("fleet a1-c1 fleet"));
    assert!(
        text.contains("\nNo ship is placed yet.\n") && text.contains("\nCruiser at A1-C1.\n"),
        "{text}"
    );
}

#[test]
fn help_lists_only_the_commands_that_work_now() {
    for (typed, expected) in [
        ("help", "random, undo row board fleet quit"),
        ("random help", "status row board fleet hint resign quit"),
        ("random resign help", "p review status row board fleet quit"),
    ] {
        let text = transcript(&format!("{MINI} --no-boards"), lines(typed));
        let commands = text
            .lines()
            .filter(|line| line.contains("  "))
            .map(|line| line.split(' ').next().unwrap());
        assert_eq!(commands.collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn a_hot_seats_rematch_begins_with_a_handover() {
    let text = transcript(
        "play --hotseat --rules mini --name Ann --name Bob",
        lines("random random resign p"),
    );
    let (_, rematch) = text.split_once("Bob against Ann").unwrap();
    assert!(
        rematch.find("Pass the keyboard to Bob.").unwrap()
            < rematch.find("Place your fleet").unwrap()
    );
}
