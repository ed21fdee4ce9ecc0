//! Drawing. [`draw`] reads the app and changes nothing.
//!
//! Everything is drawn on a [`Surface`], which holds the frame's buffer and the theme, and collects
//! what can be clicked on. `screens` draws each screen from a `board` and the other `widgets`, in
//! the places that `layout` gives them. This file draws what surrounds every screen.

mod board;
mod character;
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
use screens::{chat, drills, game_screen, help, history, menus, replay};
use surface::Surface;
use theme::{Capabilities, Role, Theme, glyph};

/// The least that any screen needs: a classic board, a panel beside it and four lines under it.
const SMALLEST_WINDOW: Size = Size::new(46, 19);
/// The columns between two keys in the key bar, when it is nearly full and when it is not.
const TIGHT_GAP: u16 = 2;
const USUAL_GAP: u16 = 3;

/// Draws a frame, and returns what can be clicked on in it. `scroll` is from the frame before.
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
    for screen in &app.screens()[app.screens().iter().rposition(fills_window).unwrap_or(0)..] {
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
        Screen::PastGames(state) => history::past_games(state, surface),
        Screen::Statistics(state) => history::statistics(state, surface),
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
