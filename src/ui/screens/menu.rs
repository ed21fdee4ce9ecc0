//! The main menu and the pause menu.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{self, Layout, Margin, Rect};
use ratatui::text::{Line, Text};

use crate::app::App;
use crate::app::menus::main_menu::Menu;
use crate::app::menus::pause::Pause;
use crate::app::parts::form::Form;
use crate::bot::Level;
use crate::session::preferences::Preferences;
use crate::ui::character::{self, FACE, Face, Mood};
use crate::ui::geometry::{self, below};
use crate::ui::pixels::headline;
use crate::ui::surface::Surface;
use crate::ui::text;
use crate::ui::theme::{Charset, Role};
use crate::ui::widgets::form;

const BANNER: &str = include_str!("../../../assets/banner.txt");
const SHIP: &str = include_str!("../../../assets/ship.txt");
const BANNER_ROLES: [Role; 5] = [Role::Text, Role::Text, Role::Hull, Role::OtherHull, Role::Ripple];
/// The line of waves, and two lines about the chosen row.
const WORDS_HEIGHT: u16 = 3;
const PAUSE_WIDTH: u16 = 20;
const FORM_WIDTH: u16 = 35;
/// The rows and the ship, side by side.
const WIDTH: u16 = 65;
/// In a smaller window than this, the game's name is written in smaller letters.
const ROOMY: layout::Size = layout::Size::new(WIDTH, 20);

pub(crate) fn draw(menu: &Menu, preferences: &Preferences, surface: &mut Surface<'_>) {
    let (body, theme) = (surface.body(), surface.theme);
    let rows = menu.rows(preferences);
    let is_roomy = geometry::holds(body, ROOMY);
    let banner: Text<'_> = if is_roomy {
        let lines = BANNER.lines().zip(BANNER_ROLES);
        lines.map(|(line, role)| Line::styled(line, theme.fg(role))).collect()
    } else {
        headline("BATTLESHIP", theme).style(theme.bold(Role::Text))
    };
    let spare = u16::from(is_roomy);
    let banner_height = banner.height() as u16 + spare;
    let height = banner_height + rows.len() as u16;
    // The sea gets twice the room that is left above the name.
    let top = body.height.saturating_sub(height + WORDS_HEIGHT) / 3;
    let (width, ship_width) =
        if body.width >= WIDTH { (WIDTH, WIDTH - FORM_WIDTH) } else { (FORM_WIDTH + 2, 0) };

    let [_, sky, sea] = Layout::vertical([Length(top), Length(height), Fill(1)]).areas(body);
    let [name, middle] = Layout::vertical([Length(banner_height), Fill(1)])
        .areas(geometry::centred(sky, width, height));
    let [list, beside] = Layout::horizontal([Fill(1), Length(ship_width)]).areas(middle);

    surface.render(banner, name);
    form::draw(&rows, menu.at, list, surface);
    if menu.is_choosing_opponent() {
        draw_ladder(menu, preferences.opponent, beside, surface);
        return draw_sea(
            &format!("{} {}", character::about(preferences.opponent), rows[menu.at].about),
            sea,
            surface,
        );
    }
    // The ship is drawn in half blocks.
    if theme.capabilities.charset == Charset::Unicode {
        let ship = Text::styled(SHIP, theme.fg(Role::OtherHull));
        let [_, afloat] = Layout::vertical([Fill(1), Length(ship.height() as u16)]).areas(beside);
        surface.render(ship, afloat);
    }
    draw_sea(&rows[menu.at].about, sea, surface);
}

/// The chosen opponent's face, beside all six with the strongest on top. Each has its star, if it
/// has been beaten, and the player's wins and losses against it.
fn draw_ladder(menu: &Menu, chosen: Level, area: Rect, surface: &mut Surface<'_>) {
    if area.is_empty() {
        return;
    }
    let area = below(area, 2);
    surface.render(Face { theme: surface.theme, level: chosen, mood: Mood::Calm }, area);
    let rungs = Rect { x: area.x + FACE.width + 1, width: area.width - FACE.width - 1, ..area };
    for (&level, rung) in Level::all().iter().rev().zip(rungs.rows()) {
        let star = if menu.stats.has_beaten(level) { '*' } else { ' ' };
        let score = menu.score_against(level).map(|(won, lost)| format!("{won}-{lost}"));
        let style = if level == chosen {
            surface.theme.badge(Role::Accent)
        } else {
            surface.theme.fg(Role::Dim)
        };
        let words = format!("{star}{:<10}{:>5} ", level.title(), score.unwrap_or_default());
        surface.render(Line::styled(words, style), rung);
    }
}

fn draw_sea(about: &str, sea: Rect, surface: &mut Surface<'_>) {
    surface.tint(Role::Sea, sea);
    let (about, words) = (Line::from(about).centered(), below(sea, 1).inner(Margin::new(1, 0)));
    let calm = 1..=usize::from(text::wrapped_height(&about, words.width));
    for (depth, area) in sea.rows().enumerate().filter(|(depth, _)| !calm.contains(depth)) {
        let crest = if depth == 0 {
            "~~~ ~ ~~  ".into()
        } else {
            format!("~~{}", " ".repeat(9 + 4 * depth))
        };
        let waves = crest.chars().cycle().skip(depth * depth * 3).take(area.width.into());
        surface.write(String::from_iter(waves), Role::Ripple, area);
    }
    surface.paragraph(about, words);
}

pub(crate) fn pause(pause: &Pause, app: &App, surface: &mut Surface<'_>) {
    // In a hot seat, it must be plain who is giving up.
    let session = app.game().map(|game| &game.session);
    let title = match session.filter(|session| session.record().is_hot_seat()) {
        _ if pause.is_leaving() => "This game is not saved".into(),
        _ if !pause.is_resigning => "Paused".into(),
        Some(session) => format!("Resign, {}?", session.record().names[session.player()]),
        None => "Resign?".to_owned(),
    };
    let rows = pause.rows(app.preferences());
    let width = PAUSE_WIDTH.max(Line::raw(&title).width() as u16);
    let area = surface.dialog(&title, width, rows.len() as u16);
    form::draw(&rows, pause.at, area, surface);
}
