//! Frames of the full screen, reached by real key and mouse events.

mod battle;
mod coach;
mod daily;
mod drama;
mod history;
mod hot_seat;
mod menus;
mod mouse;
mod paper;
mod placement;
mod properties;
mod slow_work;
mod small_windows;
mod typing;

use std::ops::Range;
use std::time::Duration;

use battleship::Headless;
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use crate::support::Home;

/// Without colour, a snapshot is readable as text. Without pauses, the computer answers at once.
const STILL: &str = "--theme mono --no-animation";

/// The top of each large word.
const WIN: &str = "█   █ █ █▄ █ █";
const LOSE: &str = "█   █▀█ █▀▀ █▀▀";

struct Screen {
    app: Headless,
    terminal: Terminal<TestBackend>,
    home: Home,
}

impl Screen {
    fn open(arguments: &str) -> Self {
        Self::open_in(Home::new(), arguments)
    }

    fn still(arguments: &str) -> Self {
        Self::open(&format!("{arguments} {STILL}"))
    }

    fn open_in(home: Home, arguments: &str) -> Self {
        Self::start(home, &arguments.split_whitespace().collect::<Vec<_>>())
    }

    fn resume(home: Home, name: &str) -> Self {
        let file = home.path().join(name);
        Self::start(home, &["resume", file.to_str().unwrap()])
    }

    fn start(home: Home, arguments: &[&str]) -> Self {
        let app = Headless::new(home.path(), arguments).unwrap();
        let mut screen =
            Self { app, terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(), home };
        screen.draw();
        screen
    }

    /// Quits, and starts again with the same saves and settings.
    fn reopen(self, arguments: &str) -> Self {
        drop(self.app);
        Self::open_in(self.home, arguments)
    }

    fn draw(&mut self) -> &mut Self {
        self.terminal.draw(|frame| self.app.draw(frame)).unwrap();
        self
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.app.update(event);
        self.draw()
    }

    /// Each word is a key's name, or characters to type.
    fn press(&mut self, keys: &str) -> &mut Self {
        for word in keys.split_whitespace() {
            let codes = match word {
                "Up" => vec![KeyCode::Up],
                "Down" => vec![KeyCode::Down],
                "Left" => vec![KeyCode::Left],
                "Right" => vec![KeyCode::Right],
                "Enter" => vec![KeyCode::Enter],
                "Esc" => vec![KeyCode::Esc],
                "Tab" => vec![KeyCode::Tab],
                "Home" => vec![KeyCode::Home],
                "End" => vec![KeyCode::End],
                "Delete" => vec![KeyCode::Delete],
                "PageUp" => vec![KeyCode::PageUp],
                "PageDown" => vec![KeyCode::PageDown],
                "Backspace" => vec![KeyCode::Backspace],
                "Space" => vec![KeyCode::Char(' ')],
                text => text.chars().map(KeyCode::Char).collect(),
            };
            for code in codes {
                self.send(Event::Key(code.into()));
            }
        }
        self
    }

    fn control(&mut self, c: char) -> &mut Self {
        self.send(Event::Key(KeyEvent::new(KeyCode::Char(c), KeyModifiers::CONTROL)))
    }

    fn type_in(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |screen, c| screen.send(Event::Key(KeyCode::Char(c).into())))
    }

    fn fire(&mut self, squares: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        for square in squares {
            self.press(square.as_ref()).press("Enter");
        }
        self
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    fn click(&mut self, column: u16, row: u16) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), column, row)
    }

    fn click_on(&mut self, words: &str) -> &mut Self {
        let Position { x, y } = self.find(words);
        self.click(x, y)
    }

    fn find(&self, words: &str) -> Position {
        let text = self.text();
        let (row, before) = (0..)
            .zip(text.lines())
            .find_map(|(row, line)| Some((row, line.split_once(words)?.0)))
            .unwrap();
        Position::new(before.chars().count() as u16, row)
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.app.tick(Duration::from_millis(milliseconds));
        self.draw()
    }

    /// Lets time pass until nothing moves.
    fn settle(&mut self) -> &mut Self {
        while self.app.tick(Duration::from_millis(100)) {}
        self.draw()
    }

    fn is_moving(&mut self) -> bool {
        self.app.tick(Duration::ZERO)
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.send(Event::Resize(width, height))
    }

    fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    fn rows(&self, cell: impl FnMut(&Cell) -> String) -> String {
        let cells: Vec<String> = self.buffer().content.iter().map(cell).collect();
        let rows = cells.chunks(usize::from(self.buffer().area.width).max(1));
        rows.map(|row| format!("{}\n", row.concat().trim_end())).collect()
    }

    fn text(&self) -> String {
        self.rows(|cell| cell.symbol().into())
    }

    /// The text, then a letter for each cell's style, then what the letters stand for.
    fn styled(&self) -> String {
        let (letters, mut styles): (Vec<char>, _) = ((' '..='~').collect(), Vec::new());
        let map = self.rows(|cell| {
            let style = format!("{} on {} {:?}", cell.fg, cell.bg, cell.modifier);
            if !styles.contains(&style) {
                styles.push(style.clone());
            }
            letters[33 + styles.iter().position(|known| *known == style).unwrap()].into()
        });
        let key: Vec<_> = letters[33..]
            .iter()
            .zip(styles)
            .map(|(letter, style)| format!("{letter} {style}"))
            .collect();
        format!("{}\n{map}\n{}", self.text(), key.join("\n"))
    }

    /// A character for each pixel, by its colour. The dark theme's water is blank.
    fn picture(&self, area: Rect) -> String {
        let pixel = |colour: Color| match colour {
            Color::Rgb(red, green, blue) => match (red, green, blue) {
                (..12, _, _) => '%',
                (..40, _, 80..) => ' ',
                (240.., 240.., 240..) => '@',
                (240.., 190.., _) => '*',
                (220.., _, _) => 'x',
                (_, 220.., ..200) => 'G',
                (..140, _, 180..) => '~',
                (140.., 140.., _) => '#',
                _ => ':',
            },
            _ => '?',
        };
        let half = |row: Rect, is_upper: bool| {
            let cells = row.positions().map(|at| &self.buffer()[at]);
            let colours =
                cells.map(|it| if is_upper && it.symbol() == "▀" { it.fg } else { it.bg });
            colours.map(pixel).chain(['\n']).collect::<String>()
        };
        area.rows().flat_map(|row| [half(row, true), half(row, false)]).collect()
    }

    /// The words in some columns of the screen, read as one paragraph.
    fn strip(&self, columns: Range<usize>) -> String {
        let rows = self.buffer().content.chunks(usize::from(self.buffer().area.width).max(1));
        let cells = rows.flat_map(|row| row[columns.clone()].iter().map(Cell::symbol).chain([" "]));
        Vec::from_iter(cells.collect::<String>().split_whitespace()).join(" ")
    }

    /// Whether the words are on one line, or wrapped in a column that reaches the right edge.
    fn says(&self, words: &str) -> bool {
        let (text, width) = (self.text(), usize::from(self.buffer().area.width));
        let is_wrapped = || (0..width).any(|left| self.strip(left..width).contains(words));
        text.contains(words) || (words.split(' ').all(|word| text.contains(word)) && is_wrapped())
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        assert!(self.says(words), "no {words:?} in\n{}", self.text());
        self
    }

    #[track_caller]
    fn hides(&mut self, words: &str) -> &mut Self {
        assert!(!self.says(words), "{words:?} in\n{}", self.text());
        self
    }
}
