//! What each kind of terminal is sent.

use super::*;

#[test]
fn the_terminal_gets_only_the_colours_it_has() {
    let written = |environment| {
        let mut window = Window::open(GAME, environment);
        window.expect("Your turn").press("q\r").ends_cleanly();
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

/// All that is not ASCII on the menu, the help, and each screen of a game.
fn glyphs_shown(settings: &str, environment: &[[&str; 2]]) -> String {
    let home = Home::new();
    home.write("settings.toml", settings);
    let mut window = Window::start(home, PtySize::default(), BINARY, "", environment);
    window.expect("New game").press("?").expect("Esc back").press("?\r").expect("Place your fleet");
    window.press("1\r").expect("Your turn").press("e5\r").expect("You fire at E5");
    window.press("\x03").ends_cleanly();
    String::from_utf8(window.written).unwrap().replace(|c: char| c.is_ascii(), "")
}

#[test]
fn the_locale_chooses_the_glyphs_unless_the_setting_does() {
    assert_eq!(glyphs_shown("", &[["LC_ALL", "C"]]), "");
    assert_eq!(glyphs_shown("", &[["TMUX", "1"]]), "");
    assert_eq!(glyphs_shown("glyphs = 'ascii'", &[["LANG", "C.UTF-8"]]), "");
    assert!(glyphs_shown("glyphs = 'unicode'", &[["LC_ALL", "C"]]).contains('←'));
    assert!(glyphs_shown("", &[]).contains('←'));
}

#[test]
fn the_settings_screen_changes_the_glyphs_at_once_and_keeps_them() {
    let mut window = Window::open(GAME, &[["LC_ALL", "C"]]);
    window.expect("Your turn").press("\x1b").expect("Paused").press("\x1b[B\x1b[B\r\x1b[A\x1b[A");
    window.expect("< Auto >").press("\r").expect("‹ Unicode ›").press("\x03").ends_cleanly();
    let kept = std::fs::read_to_string(window.home.path().join("settings.toml")).unwrap();
    assert_eq!(kept, "glyphs = \"unicode\"\n");
}

#[test]
fn the_linux_console_gets_only_glyphs_that_its_fonts_have() {
    let shown = glyphs_shown("", &[["TERM", "linux"]]);
    assert!(shown.contains('·'));
    assert_eq!(shown.replace(|c| "·▒■▶▼█─│┌┐└┘←↑→↓".contains(c), ""), "");
}

#[test]
fn plain_mode_keeps_a_name_whole_unless_ascii_is_asked_for() {
    let game = "play --hotseat --name Zoë --no-boards";
    Window::open(game, &[["LC_ALL", "C"]]).expect("Zoë").press("quit\r").ends_cleanly();
    Window::open(&format!("{game} --ascii"), &[]).expect("Zo?").press("quit\r").ends_cleanly();
}

#[test]
fn a_window_with_no_size_is_taken_as_80x24() {
    let size = PtySize { rows: 0, cols: 0, ..PtySize::default() };
    let mut window = Window::start(Home::new(), size, BINARY, GAME, &[]);
    assert_eq!(window.expect("Your turn").press("\x03").ends_cleanly(), 0);
}

impl Window {
    /// Waits for the hidden cursor to rest between these two texts.
    #[track_caller]
    fn expect_cursor(&mut self, before: &str, after: &str) -> &mut Self {
        loop {
            let screen = self.parser.screen();
            let (row, column) = screen.cursor_position();
            let left = screen.contents_between(row, 0, row, column);
            let right = screen.contents_between(row, column, row, screen.size().1.get());
            if screen.hide_cursor() && left.ends_with(before) && right.starts_with(after) {
                return self;
            }
            assert!(self.read(), "the cursor is between {left:?} and {right:?}");
        }
    }
}

#[test]
fn the_cursor_rests_on_the_chosen_row_the_ship_in_hand_and_the_crosshair() {
    let mut window = Window::open("--ascii", &[]);
    window.expect_cursor("> ", "New game").press("\r").expect_cursor("", "@   =   =   =   >");
    window
        .press("1\r")
        .expect("Your turn")
        .press("c7")
        .expect("Target C7")
        .expect_cursor("[ ", ". ]");
    window.press("\x15\x1b").expect_cursor("> ", "Resume");
    window.press("\x1b[B\x1b[B\r\x1b[B\x1b[B\x1b[B\x1b[BAnn").expect_cursor("Ann", "_");
    assert_eq!(window.press("\x03").ends_cleanly(), 0);
}
