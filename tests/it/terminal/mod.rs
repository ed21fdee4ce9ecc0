//! The real binary in a pseudo-terminal.

mod keys;
mod kills;
mod looks;
mod signals;

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Instant;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{BINARY, Home, PATIENCE};

const GAME: &str = "play --layout random --seed 1";

pub(crate) struct Window {
    child: Box<dyn Child + Send + Sync>,
    pub(crate) master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    pub(crate) written: Vec<u8>,
    pub(crate) parser: vt100::Parser,
    cooked: String,
    home: Home,
}

fn command(home: &Home, program: &str, arguments: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(shlex::split(arguments).unwrap());
    command.cwd(home.path());
    command.env_clear();
    command.env("BATTLESHIP_HOME", home.path());
    command.env("TERM", "xterm-256color");
    command
}

/// The terminal's modes, less PENDIN, which macOS sets by itself on leaving raw mode.
fn modes(terminal: &dyn MasterPty) -> String {
    let modes = terminal.get_termios().unwrap();
    let local: Vec<_> =
        modes.local_flags.iter_names().filter(|(name, _)| *name != "PENDIN").collect();
    let others = (modes.input_flags, modes.output_flags, modes.control_flags, modes.control_chars);
    format!("{local:?} {others:?}")
}

impl Window {
    fn open(arguments: &str, environment: &[[&str; 2]]) -> Self {
        Self::start(Home::new(), PtySize::default(), BINARY, arguments, environment)
    }

    /// Runs a script with job control, in which `$0` is the binary.
    fn shell(script: &str) -> Self {
        let arguments = shlex::try_join(["-c", &format!("set -m; {script}"), BINARY]).unwrap();
        let path = [["PATH", "/usr/bin:/bin"]];
        Self::start(Home::new(), PtySize::default(), "bash", &arguments, &path)
    }

    pub(crate) fn start(
        home: Home,
        size: PtySize,
        program: &str,
        arguments: &str,
        environment: &[[&str; 2]],
    ) -> Self {
        let pty = native_pty_system().openpty(size).unwrap();
        let cooked = modes(&*pty.master);
        let mut command = command(&home, program, arguments);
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

    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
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
    pub(crate) fn expect(&mut self, words: &str) -> &mut Self {
        while !self.parser.screen().contents().contains(words) {
            assert!(self.read(), "never saw {words:?} in\n{}", self.parser.screen().contents());
        }
        self
    }

    /// Waits for the end, and checks that the shell is as it was found. Returns the exit status.
    #[track_caller]
    pub(crate) fn ends_cleanly(&mut self) -> u32 {
        while self.read() {}
        let screen = self.parser.screen();
        let is_taken =
            screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste();
        let last = &self.written[self.written.len().saturating_sub(400)..];
        assert!(!is_taken, "not given back, after {:?}", String::from_utf8_lossy(last));
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(modes(&*self.master), self.cooked);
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
    window.press(&shots).press("\r").expect("in 17 shots");
    assert_eq!(window.press("q").ends_cleanly(), 0);
}

#[test]
fn an_error_is_shown_on_a_restored_terminal() {
    let mut window = Window::open("play --bot cmd:./no-such-bot", &[]);
    assert_eq!(window.ends_cleanly(), 1);
    assert!(window.parser.screen().contents().starts_with("battleship: the bot "));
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
