//! Signals, job control and a window that closes.

use rustix::process::{Pid, Signal, kill_process};

use super::*;

#[test]
fn the_terminal_is_restored_after_ctrl_c_and_after_each_signal() {
    assert_eq!(Window::open(GAME, &[]).expect("Your turn").press("\x03").ends_cleanly(), 0);
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        let mut window = Window::open(GAME, &[]);
        window.expect("Your turn").press("e5\r").expect("You fire at E5");
        let process = Pid::from_raw(window.child.process_id().unwrap() as i32).unwrap();
        kill_process(process, signal).unwrap();
        assert_eq!(window.ends_cleanly(), 0);
        assert!(window.home.saves()[0].contains("shot 1 E5"));
    }
}

#[test]
fn a_closed_window_ends_the_game_even_without_a_signal() {
    let (home, pty) = (Home::new(), native_pty_system().openpty(PtySize::default()).unwrap());
    let mut command = command(&home, BINARY, GAME);
    // It is the controlling terminal whose end sends SIGHUP.
    command.set_controlling_tty(false);
    let mut child = pty.slave.spawn_command(command).unwrap();
    let (mut output, mut parser) =
        (pty.master.try_clone_reader().unwrap(), vt100::Parser::default());
    while !parser.screen().contents().contains("Your turn") {
        let mut byte = [0];
        output.read_exact(&mut byte).unwrap();
        parser.process(&byte);
    }
    drop((output, pty));
    let (ended, end) = mpsc::channel();
    thread::spawn(move || ended.send(child.wait().unwrap().signal().is_none()));
    assert_eq!(end.recv_timeout(PATIENCE), Ok(true));
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_takes_it_again() {
    // With no shell above it the program is not stopped, and so comes straight back.
    let mut window = Window::open(GAME, &[]);
    window.expect("Your turn").press("\x1ae5").expect("Target E5").expect("Your fleet");
    assert_eq!(window.press("\x03").ends_cleanly(), 0);
    assert_eq!(String::from_utf8_lossy(&window.written).matches("\x1b[?1049l").count(), 2);
}

#[test]
fn a_suspended_game_can_be_killed_even_with_keys_waiting_for_the_shell() {
    let mut window = Window::shell(&format!(
        "$0 {GAME}; game=$(jobs -p); echo Suspended; read; kill %1
         while kill -0 $game 2>/dev/null; do sleep 0.05; done; echo Ended"
    ));
    window.expect("Your turn").press("\x1a").expect("Suspended").press("\rls\r").expect("Ended");
    assert_eq!(window.ends_cleanly(), 0);
}

#[test]
fn a_game_sent_to_the_background_waits_to_be_brought_back() {
    let mut window = Window::shell(&format!("$0 {GAME}; bg; wait %1; echo Waiting; read; fg"));
    window.expect("Your turn").press("\x1a").expect("Waiting").press("\r").expect("Your turn");
    assert_eq!(window.press("e5").expect("Target E5").press("\x03").ends_cleanly(), 0);
}

#[test]
fn a_limit_on_file_size_is_only_a_failed_save() {
    for (flag, quit) in [("", "\x03"), ("--no-boards", "quit\r")] {
        let mut window = Window::shell(&format!("ulimit -f 0; exec $0 {GAME} {flag}"));
        window.expect("too large").press("e5\r").expect("You fire at E5");
        assert_eq!(window.press(quit).expect("game is not saved").press(quit).ends_cleanly(), 1);
        assert!(window.parser.screen().contents().contains("a game was left unsaved"));
    }
}
