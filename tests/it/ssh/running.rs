//! What whoever runs a server meets: signals, a second server, and a machine that runs short.

use super::*;

#[test]
fn a_signal_tells_the_players_and_a_restart_keeps_their_games_and_the_host_key() {
    // Under `nohup` the server would inherit an ignored SIGHUP. It cannot inherit a handler.
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Default::default()).unwrap();
    for signal in [Signal::TERM, Signal::HUP] {
        let mut server = Server::start("");
        let mut ann = server.window(ANN, "play --layout random --no-animation", &[]);
        ann.expect("Target").press("e5\r").expect("Turn 2");
        server.process.signal(signal);
        assert_eq!(ann.ends_cleanly(), 1);
        ann.expect("The server is shutting down. Your games are saved.");
        assert!(server.process.expect("127.0.0.1:").contains(" arrived as "));
        let logged = server.process.expect("127.0.0.1:");
        assert!(logged.contains(" SHA256:") && logged.ends_with("the server stopped"), "{logged}");
        assert!(server.process.ends().success());

        let again = Server::start_in(server.home, "");
        assert_eq!(again.fingerprint, server.fingerprint);
        again.window(ANN, "", &[]).expect("► Continue").press("\r").expect("You fire at E5");
    }
}

#[test]
fn a_killed_server_loses_no_shot_that_it_saved_in_place() {
    let mut server = Server::start("");
    let mut ann = server.window(ANN, "play --layout random --no-animation", &[]);
    ann.expect("Target").press("e5\r").expect("Turn 2").press("j9\r").expect("Turn 3");
    server.process.signal(Signal::KILL);
    server.process.ends();
    let [save] = &saves_of(ANN, &server.home)[..] else { panic!("not one save") };
    assert_eq!((save.len(), save.matches("\nshot ").count()), (2048, 4));

    let again = Server::start_in(server.home, "");
    again.once(ANN, "", "resume").write_stdin("resign\ny\n").assert().success();
    let [save] = &saves_of(ANN, &again.home)[..] else { panic!("not one save") };
    assert!(save.contains("\nshot 1 J9 ") && save.ends_with("Z\nend\n"), "{save}");
}

#[test]
fn under_nohup_a_hangup_stops_nothing() {
    let server = Server::start_after("trap '' HUP", Home::new());
    server.process.signal(Signal::HUP);
    assert!(output(&mut server.once(ANN, "", "")).contains("BATTLESHIP"));
}

#[test]
fn a_host_key_that_others_can_read_is_refused() {
    let home = Server::start("").stop();
    let file = home.path().join("server/host_key");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    fs::set_permissions(&file, fs::Permissions::from_mode(0o644)).unwrap();
    let cause = failure(&mut home.battleship(SERVE), 1);
    assert!(cause.contains("change this host key; chmod 600 it, or") && cause.contains("FAT"));
}

#[test]
fn a_second_server_on_one_folder_is_refused() {
    let server = Server::start("");
    let cause = failure(&mut server.home.battleship(SERVE), 1);
    assert!(cause.contains("another server is using it"), "{cause}");
    assert!(output(&mut server.once(ANN, "", "")).contains("BATTLESHIP"));
}

#[test]
fn a_disk_that_takes_nothing_is_told_to_the_player_and_the_log_without_a_path() {
    let mut server = Server::start_after("ulimit -f 0", Server::start("").stop());
    let mut ann = server.window(ANN, "play --layout random --no-animation", &[]);
    ann.expect("Target").press("e5\r").expect("NOT SAVED");
    assert!(server.process.expect("cannot save: games: File too large").contains(" SHA256:"));

    let mut told = String::new();
    for (command, typed) in
        [(MINI_GAME, "b2\n"), ("assist", "a1 miss\n"), ("", "opponent hunter\n")]
    {
        let ended = server.once(BOB, "", command).write_stdin(typed).output().unwrap();
        let said = String::from_utf8([ended.stdout, ended.stderr].concat()).unwrap();
        assert!(said.contains("File too large"), "{said}");
        told += &said;
    }
    server.process.signal(Signal::TERM);
    assert_eq!(ann.ends_cleanly(), 1);
    ann.expect("The server is shutting down.\nbattleship: a game was left unsaved");
    told += &String::from_utf8_lossy(&ann.written);
    for untrue_or_private in ["are saved", "players", "SHA256"] {
        assert!(!told.contains(untrue_or_private), "{untrue_or_private} in {told}");
    }
}

#[test]
fn too_few_file_descriptors_are_raised_or_else_fewer_are_admitted() {
    let server = Server::start_after("ulimit -S -n 24", Home::new());
    let _silent: Vec<_> = (0..24).map(|_| limits::silent_client(&server)).collect();
    output(server.once(ANN, "", MINI_GAME).write_stdin("b2\n"));

    let mut server = Server::start_after("ulimit -n 72", Home::new());
    server.process.expect("admitting only 2 connections: ulimit -n allows 72 files, not 2064");
    let mut ann = server.plain(ANN, MINI_GAME);
    ann.expect("Where do you fire?");
    let _silent: Vec<_> = (0..100).map(|_| limits::silent_client(&server)).collect();
    assert!(complaint(&mut server.once(BOB, "", "")).len() > 1);
    server.process.expect("refused: the server is full");
    ann.type_in("b2").expect("You fire at B2");
    ann.quit();
}
