//! What every command has in common.

use std::io;

use crate::support::{Home, failure, output};

#[test]
fn bad_arguments_exit_2_with_one_line_that_names_the_cause() {
    let cases = [
        ("reveiw", "'review'"),
        ("layout --colour", "unexpected argument '--colour'"),
        ("layout loose", "choose random, tight or sparse"),
        ("layout --count 0", "0 is not in 1..=1000000"),
        ("layout --size 3x3", "from 4 to 26 a side"),
        ("layout --size 4x4", "the Aircraft Carrier (5 squares) is too long for a 4x4 board"),
        ("layout --fleet 5,x", "a ship's length is a number"),
        ("layout --size 4x4 --fleet 4,4,4,4,1", "does not fit on a 4x4 board"),
        ("layout tight --no-touch", "needs ships that touch"),
        ("arena", "were not provided: <BOT>"),
        ("arena bot.py", "or cmd:COMMAND"),
        ("arena hunter --time-limit nan", "give seconds"),
        ("arena hunter --placer tight --rules russian", "needs ships that touch"),
    ];
    for (arguments, cause) in cases {
        let line = failure(&mut Home::new().battleship(arguments), 2);
        assert!(line.contains(cause), "{arguments}: {line}");
    }
}

#[test]
fn an_error_never_echoes_control_characters() {
    let line = failure(Home::new().battleship("layout --size").arg("\x07\x1b]0;x\n\n9"), 2);
    assert!(!line.contains(char::is_control), "{line:?}");
}

#[test]
fn choices_are_read_in_any_letter_case() {
    let layout = |arguments| output(&mut Home::new().battleship(arguments));
    assert_eq!(
        layout("layout TIGHT --rules Mini --size 5X5 --seed 1"),
        layout("layout tight --rules mini --size 5x5 --seed 1")
    );
}

#[test]
fn the_command_describes_itself() {
    let cases = [
        ("--version", env!("CARGO_PKG_VERSION")),
        ("layout --help", "single, streak, salvo"),
        ("help play", "--hotseat"),
    ];
    for (arguments, expected) in cases {
        let text = output(&mut Home::new().battleship(arguments));
        assert!(text.contains(expected), "{arguments}: {text}");
    }
}

#[test]
fn help_has_at_most_40_lines_and_the_players_commands_first() {
    let help = output(Home::new().battleship("--help").env("COLUMNS", "80"));
    assert!(help.lines().count() <= 40, "{help}");
    let place = |command| help.find(&format!("\n  {command} ")).unwrap();
    assert!(["play", "daily", "join", "review", "odds", "serve", "arena"].map(place).is_sorted());
}

#[test]
fn the_manual_page_has_every_command_with_its_flags_the_environment_and_examples() {
    let page = output(&mut Home::new().battleship("man")).replace("\\-", "-");
    let (_, arena) = page.split_once(".SH BATTLESHIP ARENA\n").unwrap();
    let (arena, _) = arena.split_once(".SH BATTLESHIP BOT\n").unwrap();
    assert!(arena.contains("--time-limit") && arena.contains("volley"), "{arena}");
    assert!(page.contains("BATTLESHIP_HOME") && page.contains("--no-boards"), "{page}");
    assert!(page.contains("\n  battleship arena hunter captain "), "{page}");
}

#[test]
fn a_display_flag_works_before_or_after_any_command() {
    let home = Home::new();
    let printed = |arguments: &str| output(&mut home.battleship(arguments));
    for command in ["layout --seed 1", "odds --rules mini", "play --seed 1 --rules mini"] {
        let turned = printed(&format!("--letters rows {command}"));
        assert_eq!(turned, printed(&format!("{command} --letters rows")));
        assert_ne!(turned, printed(command));
    }
    output(
        home.battleship("play --rules mini --hotseat --name Zoë --layout random")
            .write_stdin("a1\nresign\n"),
    );
    assert!(printed("review --no-boards").contains("Zoë"));
    assert_eq!(printed("--ascii review"), printed("review").replace('ë', "?"));
    printed("stats --plain --theme mono --no-animation");
}

/// What bash offers for the last word of this line.
#[cfg(unix)]
fn completed(line: &str) -> String {
    let home = Home::new();
    home.write("script", output(&mut home.battleship("completions bash")));
    let ask = r#"compopt() { :; }; . ./script; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _battleship "$1" "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
        printf '%s\n' "${COMPREPLY[@]}" | sort -u | xargs"#;
    let mut bash = assert_cmd::Command::new("bash");
    bash.args(["-c", ask, "bash", "battleship"]).args(line.split(' ')).current_dir(home.path());
    output(&mut bash).trim_end().to_owned()
}

#[cfg(unix)]
#[test]
fn completions_offer_bots_for_a_bot_and_files_only_for_a_file() {
    assert_eq!(completed("play --bot "), "admiral captain commander hunter random rookie");
    assert_eq!(completed("arena hunter c"), "captain commander");
    assert_eq!(completed("play --seed "), "");
    assert_eq!(completed("arena --bot-log s"), "script");
}

#[test]
fn a_closed_pipe_ends_any_command_quietly() {
    let home = Home::new();
    let commands = [
        "--help",
        "layout --count 9999",
        "odds --rules mini",
        "arena random --games 1 --json",
        "completions zsh",
        "man",
    ];
    for arguments in commands {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let ended = home.process(arguments).stdout(writer).output().unwrap();
        assert_eq!((ended.status.code(), &ended.stderr[..]), (Some(0), &b""[..]), "{arguments}");
    }
}

#[cfg(not(feature = "ssh"))]
#[test]
fn without_the_feature_serve_says_how_to_get_it() {
    let cause = failure(&mut Home::new().battleship("serve --bind 127.0.0.1 --port 0"), 1);
    assert!(cause.ends_with("--features ssh"), "{cause}");
}
