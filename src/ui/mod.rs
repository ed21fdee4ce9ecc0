//! Drawing. [`draw`] reads the app and changes nothing.
//!
//! `screens` has a file for each screen, built from `board` and the other `widgets`.

mod board;
mod canvas;
pub(crate) mod geometry;
mod hotspots;
mod screens;
mod text;
pub(crate) mod theme;
mod widgets;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position};
use ratatui::text::{Line, Span, Text};

pub(crate) use hotspots::{Hotspots, Target, Visibility};

use crate::app::{App, Layer, Screen};
use canvas::Canvas;
use geometry::{SMALLEST_WINDOW, Scroll};
use screens::chat::ChatPanel;
use screens::{drills, game_screen, help, menu, past_games, replay, setup, statistics};
use theme::{Capabilities, Charset, Role, Theme, glyph};
use widgets::key_bar::KeyBar;

/// Draws a frame, and returns what can be clicked on in it.
pub(crate) fn draw(
    app: &App,
    capabilities: Capabilities,
    scroll: Scroll,
    frame: &mut Frame<'_>,
) -> Hotspots {
    let theme = Theme::new(app.preferences(), capabilities);
    let mut canvas = Canvas::new(frame.buffer_mut(), theme, app.preferences().letters, scroll);
    if geometry::holds(canvas.window(), SMALLEST_WINDOW) {
        let chat = ChatPanel::of(app, &canvas);
        canvas.without_rows(chat.as_ref().map_or(0, ChatPanel::own_rows), |canvas| {
            draw_screen(app, canvas);
            app.layers().iter().for_each(|layer| draw_layer(app, layer, canvas));
        });
        chat.iter().for_each(|chat| chat.draw(&mut canvas));
        let [title, _, keys] = geometry::bands(canvas.window());
        canvas.erase(Role::Band, keys);
        let is_choosing =
            app.layers().is_empty() && app.screen().game().is_some_and(game_screen::is_choosing);
        canvas.render_clickable(KeyBar { theme, keys: app.key_map(), is_choosing }, keys);
        if app.is_slow() {
            let sign = Span::styled(" Working... ", theme.badge(Role::Accent));
            canvas.render(Line::from(sign).right_aligned(), title);
        }
        if let Some(notice) = app.notice() {
            canvas.notice(notice, Role::Bad);
        }
    } else {
        draw_too_small(&mut canvas);
    }
    let Canvas { mut hotspots, cursor, scroll, .. } = canvas;
    hotspots.scroll = scroll;
    frame.set_cursor_position(cursor);
    match theme.capabilities.charset {
        Charset::Unicode => {}
        Charset::Console => keep_to_console(frame.buffer_mut()),
        Charset::Ascii => keep_to_ascii(frame.buffer_mut()),
    }
    hotspots
}

fn draw_screen(app: &App, canvas: &mut Canvas<'_>) {
    match app.screen() {
        Screen::Menu(state) => menu::draw(state, app.preferences(), canvas),
        Screen::HouseRules(state) => setup::house_rules(state, canvas),
        Screen::Friends(state) => setup::friends(state, app.preferences(), canvas),
        Screen::OpenGames(state) => setup::open_games(state, canvas),
        Screen::Game(state) => game_screen::draw(state, canvas),
        Screen::PastGames(state) => past_games::draw(state, canvas),
        Screen::Statistics(state) => statistics::draw(state, canvas),
    }
}

fn draw_layer(app: &App, layer: &Layer, canvas: &mut Canvas<'_>) {
    canvas.hotspots = Hotspots::default();
    canvas.cursor = Position::ORIGIN;
    match layer {
        // It is a line of the chat panel.
        Layer::Chat(_) => {}
        Layer::Help(state) => help::draw(state, app, canvas),
        Layer::Pause(state) => menu::pause(state, app.screen().game(), canvas),
        Layer::Settings(state) => setup::settings(state, app.preferences(), canvas),
        Layer::Replay(state) => replay::draw(state, canvas),
        Layer::Drills(state) => drills::draw(state, canvas),
    }
}

fn draw_too_small(canvas: &mut Canvas<'_>) {
    let window = canvas.window();
    canvas.hotspots.visibility = Visibility::Nothing;
    let lines = vec![
        Line::from(canvas.strong("Window too small", Role::Accent)),
        Line::from(format!("This needs {SMALLEST_WINDOW}, and it is {}.", window.as_size())),
        Line::from(canvas.span("Nothing is lost. Ctrl-C quits.", Role::Dim)),
    ];
    let height = text::total_height(&lines, window.width);
    let area = window.centered_vertically(Constraint::Length(height + 2));
    canvas.wrap(Text::from(lines).centered(), area);
}

/// Done last and to every cell, so that nothing slips through, not even a player's name.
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
