//! Drawing. [`draw`] reads the app and changes nothing.
//!
//! Everything is drawn on a [`Surface`], which holds the frame's buffer and the theme, and collects
//! what can be clicked on. This file chooses the screen, and draws the key bar that every screen
//! has.
//!
//! | Module | Holds |
//! |---|---|
//! | `screens` | A function that draws each screen |
//! | `board`, `widgets`, `character` | The parts that screens are made of |
//! | `layout`, `grid` | Where the parts go, and where a board's squares go |
//! | `surface`, `hotspots` | The frame being drawn, and what can be clicked on in it |
//! | `pixels`, `font`, `text` | Pictures in half blocks, large letters, and fitting text |
//! | `theme` | Colours and glyphs |
//!
//! A *cell* is one character's place in the terminal, and a *pixel* is half of a cell. A *square*
//! is one of the game's squares, and a *sea* is one player's squares. A *board* is a sea with its
//! labels and its caption.

mod board;
mod character;
mod font;
mod grid;
mod hotspots;
mod layout;
mod pixels;
mod screens;
mod surface;
mod text;
pub(crate) mod theme;
mod widgets;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::{Line, Text};

pub(crate) use hotspots::{Hotspots, Target, Visibility};

use crate::app::keys::{Action, Binding};
use crate::app::{App, Screen};
use grid::Scroll;
use screens::{chat, drills, game_screen, help, menus, past_games, replay, statistics};
use surface::Surface;
use theme::{Capabilities, Role, Theme, glyph};

/// Every screen fits this window. It holds a classic board, with a panel beside it and four lines
/// of messages under it.
const SMALLEST_WINDOW: Size = Size::new(46, 19);
/// The columns between two keys in the key bar.
const USUAL_GAP: u16 = 3;
/// The gap in a key bar that would not fit with the usual gap.
const TIGHT_GAP: u16 = 2;

/// Draws a frame, and returns what can be clicked on in it. `scroll` is how far a large board had
/// scrolled in the previous frame.
pub(crate) fn draw(
    app: &App,
    capabilities: Capabilities,
    scroll: Scroll,
    buffer: &mut Buffer,
) -> Hotspots {
    let theme = Theme::new(app.preferences(), capabilities);
    let mut surface = Surface::new(buffer, theme, app.preferences().letters);
    surface.hotspots.scroll = scroll;
    if layout::holds(surface.window, SMALLEST_WINDOW) {
        draw_app(app, &mut surface);
    } else {
        draw_too_small(&mut surface);
    }
    glyph::restrict(surface.buffer, theme.capabilities.charset);
    surface.hotspots
}

fn draw_app(app: &App, surface: &mut Surface<'_>) {
    // The pause menu and the chat's prompt leave the screen under them in view.
    let fills_window = |screen: &Screen| !matches!(screen, Screen::Pause(_) | Screen::Chat(_));
    let lowest_visible = app.screens().iter().rposition(fills_window).unwrap_or(0);
    for screen in &app.screens()[lowest_visible..] {
        surface.start_layer();
        draw_screen(app, screen, surface);
    }
    chat::draw(app, surface);
    draw_key_bar(app, layout::last_row(surface.window), surface);
    if app.is_slow() {
        let sign = Line::from(surface.badge("Working...", Role::Accent));
        surface.render(sign.right_aligned(), surface.title_bar);
    }
    if let Some(notice) = app.notice() {
        surface.notice(notice);
    }
}

fn draw_screen(app: &App, screen: &Screen, surface: &mut Surface<'_>) {
    let preferences = app.preferences();
    match screen {
        Screen::Menu(state) => menus::main_menu(state, preferences, surface),
        Screen::HouseRules(state) => menus::house_rules(state, preferences, surface),
        Screen::Friends(state) => menus::friends(state, preferences, surface),
        Screen::Standings(state) => menus::standings(state, surface),
        Screen::Settings(state) => menus::settings(state, preferences, surface),
        Screen::Pause(state) => menus::pause(state, preferences, surface),
        Screen::PastGames(state) => past_games::draw(state, surface),
        Screen::Statistics(state) => statistics::draw(state, surface),
        Screen::Game(state) => game_screen::draw(state, surface),
        Screen::Replay(state) => replay::draw(state, surface),
        Screen::Drills(state) => drills::draw(state, surface),
        Screen::Help(state) => help::draw(state, app, surface),
        // `chat::draw` draws the prompt, as the last line of the chat panel.
        Screen::Chat(_) => {}
    }
}

/// Lists the keys that work now. If they do not all fit, the optional ones are dropped first, and
/// then those at the end.
fn draw_key_bar(app: &App, bar: Rect, surface: &mut Surface<'_>) {
    let is_picking = app.top().game().is_some_and(game_screen::is_picking_volley);
    let labelled = |binding: &'static Binding| {
        let is_enter = binding.sole_action() == Some(Action::Confirm);
        let hint = if is_picking && is_enter { "pick" } else { binding.hint? };
        let key = surface.strong(binding.label, Role::Text);
        Some((binding, key + surface.span(format!(" {hint}"), Role::Dim)))
    };
    let works = |binding: &&Binding| surface.hotspots.visibility.allows(binding.sole_action());
    let mut keys: Vec<_> =
        app.key_map().working_bindings().filter(works).filter_map(labelled).collect();
    let width = |keys: &[(_, Line<'_>)], gap: u16| {
        keys.iter().map(|(_, label)| label.width() as u16 + gap).sum::<u16>().saturating_sub(gap)
    };
    while width(&keys, TIGHT_GAP) > bar.width {
        let optional = keys.iter().position(|(binding, _)| binding.is_optional);
        keys.remove(optional.unwrap_or(keys.len() - 1));
    }
    let gap = if width(&keys, USUAL_GAP) < bar.width { USUAL_GAP } else { TIGHT_GAP };
    let widths = keys.iter().map(|(_, label)| label.width() as u16);
    let areas = Layout::horizontal(widths).flex(Flex::Center).spacing(gap).split(bar);

    surface.erase(Role::Band, bar);
    for ((binding, label), &area) in keys.into_iter().zip(areas.iter()) {
        surface.render(label, area);
        if let Some(action) = binding.sole_action() {
            surface.hotspots.add(area, Target::Button(action));
        }
    }
}

fn draw_too_small(surface: &mut Surface<'_>) {
    let window = surface.window;
    surface.hotspots.visibility = Visibility::Nothing;
    let text = Text::from_iter([
        surface.strong("Window too small", Role::Accent),
        format!("This needs {SMALLEST_WINDOW}, and it is {}.", window.as_size()).into(),
        surface.span("Nothing is lost. Ctrl-C quits.", Role::Dim),
    ]);
    let height = text::total_height(&text.lines, window.width);
    surface.wrap(text.centered(), window.centered_vertically(Constraint::Length(height + 2)));
}
