//! The real binary in a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Instant;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use crate::support::{BINARY, Home, PATIENCE};

const GAME: &str = "play --layout random --seed 1";

struct Window {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    written: Vec<u8>,
    parser: vt100::Parser,
    cooked: String,
    home: Home,
}

fn command(home: &Home, arguments: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new(BINARY);
    command.args(shlex::split(arguments).unwrap());
    command.cwd(home.path());
    command.env_clear();
    command.env("BATTLESHIP_HOME", home.path());
    command.env("TERM", "xterm-256color");
    command
}

impl Window {
    fn open(arguments: &str, environment: &[[&str; 2]]) -> Self {
        let (home, pty) = (Home::new(), native_pty_system().openpty(PtySize::default()).unwrap());
        let cooked = format!("{:?}", pty.master.get_termios());
        let mut command = command(&home, arguments);
        environment.iter().for_each(|[name, value]| command.env(name, value));

        let (mut reader, (sender, output)) =
            (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let (child, keyboard) =
            (pty.slave.spawn_command(command).unwrap(), pty.master.take_writer().unwrap());
        let parser = vt100::Parser::default();
        Self {
            child,
            master: pty.master,
            keyboard,
            output,
            written: Vec::new(),
            parser,
            cooked,
            home,
        }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn read(&mut self) -> bool {
        let Ok(bytes) = self.output.recv_timeout(PATIENCE) else { return false };
        self.parser.process(&bytes);
        self.written.extend(bytes);
        true
    }

    #[track_caller]
    fn expect(&mut self, words: &str) -> &mut Self {
        while !self.parser.screen().contents().contains(words) {
            assert!(self.read(), "never saw {words:?} in\n{}", self.parser.screen().contents());
        }
        self
    }

    /// Waits for the end, and checks that the shell is as it was found. Returns the exit status.
    #[track_caller]
    fn ends_cleanly(&mut self) -> u32 {
        while self.read() {}
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.cooked);
        self.child.wait().unwrap().exit_code()
    }
}

#[test]
fn a_whole_game_from_the_menu_to_a_win() {
    let mut window = Window::open("", &[]);
    window.expect("New game").press("\r").expect("Place your fleet");
    window.press("\r\x1b[B\r\x1b[B\r\x1b[B\r\x1b[B\r\r").expect("Your turn");
    assert!(window.parser.screen().alternate_screen());
    let deadline = Instant::now() + PATIENCE;
    while window.home.saves().is_empty() {
        assert!(Instant::now() < deadline, "the game was never saved");
        thread::yield_now();
    }
    let shots = window.home.enemy_squares().join("\r");
    window.press(&shots).press("\r").expect("You win in 17 shots!");
    assert_eq!(window.press("q").ends_cleanly(), 0);
}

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
fn an_error_is_shown_on_a_restored_terminal() {
    let mut window = Window::open("play --bot cmd:./no-such-bot", &[]);
    assert_eq!(window.ends_cleanly(), 1);
    assert!(window.parser.screen().contents().starts_with("battleship: the bot "));
}

#[test]
fn a_closed_window_ends_the_game_even_without_a_signal() {
    let (home, pty) = (Home::new(), native_pty_system().openpty(PtySize::default()).unwrap());
    let mut command = command(&home, GAME);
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
    window.expect("Your turn").press("\x1ae5").expect("Target E5").expect("Enemy waters");
    assert_eq!(window.press("\x03").ends_cleanly(), 0);
    assert_eq!(String::from_utf8_lossy(&window.written).matches("\x1b[?1049l").count(), 2);
}

#[test]
fn quitting_leaves_no_bot_running_even_one_that_has_stalled() {
    // The pipe stays open for as long as any process that the bot started is alive.
    let folder = Home::new();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    folder.write("bot.sh", format!("echo ready Sloth; sleep 100 > '{}'", pipe.display()));
    let bot = format!("play --bot 'cmd:sh {}'", folder.path().join("bot.sh").display());
    let mut window = Window::open(&bot, &[["PATH", "/usr/bin:/bin"]]);
    window.expect("against Sloth");
    let mut pipe = File::open(pipe).unwrap();
    assert_eq!(window.press("\x03").ends_cleanly(), 0);
    let (closed, close) = mpsc::channel();
    thread::spawn(move || closed.send(pipe.read(&mut [0]).unwrap()));
    assert_eq!(close.recv_timeout(PATIENCE), Ok(0));
}

#[test]
fn a_long_burst_of_keys_is_not_lost() {
    let burst = format!("{}j10", "\x1b[B\x1b[A".repeat(500));
    let mut window = Window::open(GAME, &[]);
    assert_eq!(
        window.expect("Your turn").press(&burst).expect("Target J10").press("\x03").ends_cleanly(),
        0
    );
}

#[test]
fn the_terminal_gets_only_the_colours_it_has() {
    let written = |environment| {
        let mut window = Window::open(GAME, environment);
        window.expect("Your turn").press("q").ends_cleanly();
        String::from_utf8(window.written).unwrap()
    };
    assert!(written(&[["COLORTERM", "truecolor"]]).contains("48;2;"));
    assert!(!written(&[]).contains("48;2;"));
    let basic = written(&[["TERM", "linux"]]);
    assert!(basic.contains(";44m") && !basic.contains("8;5;"));
    let mono = written(&[["NO_COLOR", "1"], ["COLORTERM", "truecolor"]]);
    assert!(!mono.contains("38;") && !mono.contains("48;") && mono.contains("\x1b[7m"));
    let mut dumb = Window::open(GAME, &[["TERM", "dumb"]]);
    dumb.expect("Where do you fire?").press("quit\r").ends_cleanly();
    assert!(!dumb.written.contains(&0x1b));
}
