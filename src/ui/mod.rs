//! Drawing. [`draw`] reads the app and changes nothing.
//!
//! `screens` has a file for each screen, built from `board` and the other `widgets`.

mod board;
mod character;
pub(crate) mod geometry;
mod hotspots;
mod pixels;
mod screens;
mod surface;
mod text;
pub(crate) mod theme;
mod widgets;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position};
use ratatui::text::{Line, Span, Text};

pub(crate) use hotspots::{Hotspots, Target, Visibility};

use crate::app::{App, Screen};
use geometry::{SMALLEST_WINDOW, Scroll};
use screens::{chat, drills, game_screen, help, menu, past_games, replay, setup, statistics};
use surface::Surface;
use theme::{Capabilities, Charset, Role, Theme, glyph};
use widgets::key_bar::KeyBar;

/// Draws a frame, and returns what can be clicked on in it.
pub(crate) fn draw(
    app: &App,
    capabilities: Capabilities,
    scroll: Scroll,
    frame: &mut Buffer,
) -> Hotspots {
    let theme = Theme::new(app.preferences(), capabilities);
    let mut surface = Surface::new(frame, theme, app.preferences().letters, scroll);
    if geometry::holds(surface.window(), SMALLEST_WINDOW) {
        let is_whole = |screen: &Screen| !matches!(screen, Screen::Pause(_) | Screen::Chat(_));
        let in_view = &app.screens()[app.screens().iter().rposition(is_whole).unwrap_or(0)..];
        in_view.iter().for_each(|screen| draw_screen(app, screen, &mut surface));
        chat::draw(app, &mut surface);
        let [title, _, keys] = geometry::bands(surface.window());
        surface.erase(Role::Band, keys);
        let is_choosing = app.top().game().is_some_and(game_screen::is_choosing);
        surface.render_clickable(KeyBar { theme, keys: app.key_map(), is_choosing }, keys);
        if app.is_slow() {
            let sign = Span::styled(" Working... ", theme.badge(Role::Accent));
            surface.render(Line::from(sign).right_aligned(), title);
        }
        if let Some(notice) = app.notice() {
            surface.notice(notice, Role::Bad);
        }
    } else {
        draw_too_small(&mut surface);
    }
    let Surface { mut hotspots, cursor, scroll, .. } = surface;
    hotspots.scroll = scroll;
    hotspots.cursor = cursor;
    match theme.capabilities.charset {
        Charset::Unicode => {}
        Charset::Console => keep_to_console(frame),
        Charset::Ascii => keep_to_ascii(frame),
    }
    hotspots
}

fn draw_screen(app: &App, screen: &Screen, surface: &mut Surface<'_>) {
    // Nothing that is under this screen can be clicked on.
    surface.hotspots = Hotspots::default();
    surface.cursor = Position::ORIGIN;
    let preferences = app.preferences();
    match screen {
        Screen::Menu(state) => menu::draw(state, preferences, surface),
        Screen::HouseRules(state) => setup::house_rules(state, preferences, surface),
        Screen::Friends(state) => setup::friends(state, preferences, surface),
        Screen::Standings(state) => setup::standings(state, surface),
        Screen::PastGames(state) => past_games::draw(state, surface),
        Screen::Statistics(state) => statistics::draw(state, surface),
        Screen::Settings(state) => setup::settings(state, preferences, surface),
        Screen::Game(state) => game_screen::draw(state, surface),
        Screen::Replay(state) => replay::draw(state, surface),
        Screen::Drills(state) => drills::draw(state, surface),
        Screen::Help(state) => help::draw(state, app, surface),
        Screen::Pause(state) => menu::pause(state, app, surface),
        // The prompt is a line of the chat panel.
        Screen::Chat(_) => {}
    }
}

fn draw_too_small(surface: &mut Surface<'_>) {
    let window = surface.window();
    surface.hotspots.visibility = Visibility::Nothing;
    let lines = vec![
        Line::from(surface.strong("Window too small", Role::Accent)),
        Line::from(format!("This needs {SMALLEST_WINDOW}, and it is {}.", window.as_size())),
        Line::from(surface.span("Nothing is lost. Ctrl-C quits.", Role::Dim)),
    ];
    let height = text::total_height(&lines, window.width);
    let area = window.centered_vertically(Constraint::Length(height + 2));
    surface.wrap(Text::from(lines).centered(), area);
}

/// Converts every cell of the finished frame, so that nothing slips through, not even a player's name.
fn keep_to_ascii(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let first = cell.symbol().chars().next().unwrap_or(' ');
        cell.set_char(glyph::to_ascii(first));
    }
}

fn keep_to_console(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        // A symbol of several characters is a letter with its accents, from a name.
        if let Ok(symbol) = cell.symbol().parse() {
            cell.set_char(glyph::to_console(symbol));
        }
    }
}
