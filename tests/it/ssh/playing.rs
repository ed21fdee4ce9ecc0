//! Games, in a terminal and through pipes.

use super::*;

#[test]
fn two_visitors_play_a_whole_game_and_one_resumes_it_after_a_dropped_connection() {
    let server = Server::start("");
    let mut ann = server.plain(ANN, "host --rules mini --name Ann");
    let invitation = ann.expect(&format!("ssh -t -p {} 127.0.0.1 join ", server.address.port()));
    let code = invitation.rsplit(' ').next().unwrap();
    let mut bob = server.plain(BOB, &format!("join {code} --name Bob"));
    ann.type_in("a1-c1 a3-b3 d1 d2");
    bob.type_in("d1-d3 a4-b4 a1").expect("Ann fires at D2");

    drop(bob);
    ann.expect("Bob has left");
    let cause = failure(&mut server.once(GUEST, "", &format!("join {code}")), 1);
    assert!(cause.starts_with("that game already has two players"), "{cause}");
    let mut bob = server.plain(BOB, "resume");
    bob.type_line("say back\x1b[2J again").type_in("hint b2 b1 c1");
    assert_eq!(ann.expect("Bob says"), "Bob says: back again");
    ann.expect("Bob has taken a hint");
    ann.type_in("d3 a4 b4").expect("You win in 5 shots!");
    ann.expect("verified");
    bob.expect("verified");
    assert_eq!(bob.expect("Match"), "Match: Bob 0, Ann 1.");
    assert!(output(&mut server.once(ANN, "", "stats --json")).contains("\"wins\": 1"));
}

#[test]
fn two_visitors_who_never_meet_again_hear_one_verdict() {
    let server = Server::start("");
    let mut ann = server.plain(ANN, "host --rules mini --name Ann");
    let invitation = ann.expect("127.0.0.1 join ");
    let code = invitation.rsplit(' ').next().unwrap();
    let mut bob = server.plain(BOB, &format!("join {code} --name Bob"));
    ann.type_in("a1-c1 a3-b3 d1");
    bob.type_in("d1-d3 a4-b4").expect("Ann fires at D1");
    drop(bob);
    ann.expect("Bob has left");
    ann.type_in("resign").expect("Unsettled until Bob's fleet is checked");
    ann.quit();

    let mut bob = server.plain(BOB, "resume");
    bob.expect("You win! Ann resigned.");
    bob.quit();
    server.plain(ANN, "resume").expect("You lose by resignation.");
}

#[test]
fn a_challenge_made_on_a_server_counts_for_a_friend_and_is_practice_for_its_maker() {
    let server = Server::start("");
    let made = output(&mut server.once(ANN, "", "challenge --layout random"));
    let line = made.lines().find_map(|line| line.strip_prefix(&server.ssh_line())).unwrap();
    let is_practice = |key| output(&mut server.once(key, "", line)).contains(", practice.");
    assert_eq!([is_practice(ANN), is_practice(BOB)], [true, false]);
}

#[test]
fn an_open_invitation_appears_on_a_list_and_the_host_is_rung_when_it_is_taken() {
    let server = Server::start("");
    let mut bob = server.window(GUEST, "", &[]);
    bob.expect("nothing is kept").press("\x1b[B".repeat(5).as_str()).press("\r");
    bob.expect("Nobody is waiting");
    let mut ann = server.window(ANN, "host --open --rules mini --name Ann", &[]);
    bob.expect("Ann: Mini");
    assert!(output(&mut server.once(BOB, "", "join")).ends_with("  Ann: Mini\n"));

    bob.press("\r").expect("Mini, against Ann");
    ann.expect("Place your fleet").press("1\r").expect("Waiting for Guest's fleet");
    assert!(ann.written.contains(&7) && !bob.written.contains(&7));
    assert!(output(&mut server.once(BOB, "", "join")).starts_with("Nobody is waiting"));
}

#[test]
fn the_screen_follows_the_clients_terminal_its_size_and_its_mouse() {
    let server = Server::start("");
    let game = "play --layout random --no-animation";
    let uses =
        |window: &Window, code: &str| String::from_utf8_lossy(&window.written).contains(code);
    let mut old = server.window(GUEST, game, &[["TERM", "vt100"], ["LANG", "C"]]);
    old.expect("Your turn");
    assert!(old.written.is_ascii() && !uses(&old, "[38;"));

    let mut new = server.window(ANN, game, &[["COLORTERM", "truecolor"]]);
    new.expect("Your turn").press("c4").expect("Target C4");
    assert!(uses(&new, "[38;2;"));
    let click = "\x1b[<0;13;11M";
    new.press(click).expect("Target C5").press(click).expect("You fire at C5");

    new.master.resize(PtySize { rows: 10, cols: 30, ..PtySize::default() }).unwrap();
    new.expect("too small");
    assert_eq!(new.press("\x03").ends_cleanly(), 0);
}

#[test]
fn plain_mode_in_a_terminal_echoes_and_erases() {
    let server = Server::start("");
    let mut window = server.window(ANN, "play --layout random --no-boards", &[]);
    window
        .expect("Where do you fire?")
        .press("x\x7fe5\r")
        .expect("\ne5")
        .expect("\nYou fire at E5");
    assert_eq!(window.press("\x03").ends_cleanly(), 0);
}

#[test]
fn plain_mode_takes_cr_lf_for_one_enter_and_loses_no_key_to_a_lone_esc() {
    let server = Server::start("");
    let mut window = server.window(ANN, "play --layout random --no-boards", &[]);
    window.expect("Where do you fire?").press("e5\r\n\x1bf6\r\n").expect("You fire at F6");
    assert_eq!(window.press("\x03").ends_cleanly(), 0);
    assert_eq!(String::from_utf8_lossy(&window.written).matches("Where do you fire?").count(), 3);
}

#[test]
fn a_paste_fires_nothing_however_it_arrives() {
    let server = Server::start("");
    let mut ann = server.window(ANN, "daily --no-animation", &[]);
    let squares = "a1\rb2\rc3\r\x1b[Bd4\r".repeat(1400);
    ann.expect("Target").press("\x1b[200~");
    for _ in 0..2 {
        ann.press(&squares);
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
    // The first Ctrl-U clears what was pasted.
    ann.press("\x1b[201~\x15j10\r").expect("You fire at J10");
    assert_eq!(ann.press("\x1b[200~e5\rf6\r\x03").ends_cleanly(), 0);

    let [save] = &saves_of(ANN, &server.home)[..] else { panic!("not one save") };
    assert_eq!(save.matches("\nshot ").count(), 1, "{save}");
}

#[test]
fn the_daily_goes_by_the_visitors_time_zone() {
    let server = Server::start("");
    let today = |zone: &str| {
        let flags = format!("-o SetEnv=TZ={zone}");
        let cause = failure(&mut server.once(ANN, &flags, "daily --date 2999-01-01"), 2);
        cause.split_once("today is ").unwrap().1.to_owned()
    };
    // Each of the first two is a day or more ahead of the last.
    let behind = today("WEST12");
    assert!(today("Pacific/Auckland") > behind && today(":Pacific/Kiritimati") > behind);
    let told = output(&mut server.once(ANN, "-o SetEnv=TZ=../host_key", ""));
    assert!(told.contains("The time zone ../host_key is unknown here"), "{told}");
}

#[test]
fn advice_can_be_followed_from_an_ssh_line() {
    let server = Server::start("");
    let ssh = server.ssh_line();
    let usage = output(&mut server.once(ANN, "", "-- --help"));
    assert!(usage.contains(&format!("Usage: {ssh} -- [OPTIONS] [COMMAND]")), "{usage}");
    let cause = failure(&mut server.once(ANN, "", "replay"), 1);
    assert!(cause.ends_with(&format!("Start one with {ssh} play")), "{cause}");

    let told = output(server.once(ANN, "", MINI_GAME).write_stdin("help\nb2\nresign\nreview\n"));
    assert!(told.contains(&format!("{ssh} resume")) && !told.contains("battleship "), "{told}");

    let made = output(&mut server.once(ANN, "", "challenge --layout random"));
    let line = made.lines().find(|line| line.starts_with(&ssh)).unwrap();
    let taken = output(server.once(BOB, "", "").write_stdin(format!("{line}\n")));
    assert!(taken.contains("Nobody fires back"), "{taken}");
}

#[tokio::test]
async fn russhs_client_plays_a_whole_game() {
    let server = Server::start("");
    let mut ann = Client::log_in(server.address, ANN).await;
    ann = ann.run("play --rules mini --layout random --bot random --seed 1").await;
    let squares =
        ["a", "b", "c", "d"].map(|column| format!("{column}1\n{column}2\n{column}3\n{column}4\n"));
    ann.send(&squares.concat()).await;
    ann.channel.eof().await.unwrap();
    assert!(ann.ends().await.contains("Type p to play again"), "{}", ann.heard);
    assert_eq!(ann.status, Some(0));
}
