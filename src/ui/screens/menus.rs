//! The main menu, the pause menu, and the forms that the main menu opens: house rules, two players
//! and settings.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::text::{Line, Text};

use crate::app::menus::friends::{Friends, StandingsPage, Venue};
use crate::app::menus::house_rules::{ABOUT_SIZE, HouseRules};
use crate::app::menus::main_menu::Menu;
use crate::app::menus::pause::Pause;
use crate::app::menus::settings::Settings;
use crate::app::parts::form::{Form, Row};
use crate::bot::Level;
use crate::session::preferences::Preferences;
use crate::session::wording;
use crate::ui::board::Legend;
use crate::ui::character::{self, FACE, Mood};
use crate::ui::font::headline;
use crate::ui::layout::{self, GameLayout, below, right_of};
use crate::ui::surface::Surface;
use crate::ui::text;
use crate::ui::theme::{Charset, Role};
use crate::ui::widgets::form;

const BANNER: &str = include_str!("../../../assets/banner.txt");
const SHIP: &str = include_str!("../../../assets/ship.txt");
/// The colour of each of the banner's rows.
const BANNER_ROLES: [Role; 5] = [Role::Text, Role::Text, Role::Hull, Role::OtherHull, Role::Ripple];
/// The sea under the main menu is at least this tall: a line of waves, and two lines about the
/// chosen row.
const SEA_HEIGHT: u16 = 3;
/// The width of the main menu's rows.
const ROWS_WIDTH: u16 = 35;
/// The width of those rows and of the ship beside them.
const MENU_WIDTH: u16 = 65;
/// With less room than this, the game's name is written in smaller letters.
const ROOM_FOR_BANNER: Size = Size::new(MENU_WIDTH, 20);
const PAUSE_WIDTH: u16 = 20;
const FORM_WIDTH: u16 = 66;
const STANDINGS_WIDTH: u16 = 48;
/// In a body this tall, the settings leave room for a legend of large squares.
const HEIGHT_FOR_LARGE_LEGEND: u16 = 22;

pub(crate) fn main_menu(menu: &Menu, preferences: &Preferences, surface: &mut Surface<'_>) {
    let (body, theme) = (surface.body, surface.theme);
    let rows = menu.rows(preferences);
    let is_roomy = layout::holds(body, ROOM_FOR_BANNER);
    let banner: Text<'_> = if is_roomy {
        let lines = BANNER.lines().zip(BANNER_ROLES);
        lines.map(|(line, role)| Line::styled(line, theme.fg(role))).collect()
    } else {
        headline("BATTLESHIP", theme).style(theme.bold(Role::Text))
    };
    let banner_height = banner.height() as u16 + u16::from(is_roomy);
    let height = banner_height + rows.len() as u16;
    // A third of the spare rows go above the game's name, and the rest to the sea.
    let top = body.height.saturating_sub(height + SEA_HEIGHT) / 3;
    let ship_width = if body.width >= MENU_WIDTH { MENU_WIDTH - ROWS_WIDTH } else { 0 };

    let [_, sky, sea] = Layout::vertical([Length(top), Length(height), Fill(1)]).areas(body);
    let sky = layout::centred(sky, ROWS_WIDTH + ship_width.max(2), height);
    let [name, middle] = Layout::vertical([Length(banner_height), Fill(1)]).areas(sky);
    let [list, beside] = Layout::horizontal([Fill(1), Length(ship_width)]).areas(middle);

    surface.render(banner, name);
    form::draw(&rows, menu.cursor, list, surface);
    let mut about = rows[menu.cursor].about.clone();
    if menu.is_choosing_opponent() {
        about = format!("{} {about}", character::about(preferences.opponent));
        draw_ladder(menu, preferences.opponent, below(beside, 2), surface);
    } else if theme.capabilities.charset == Charset::Unicode {
        // The ship is drawn in half blocks.
        let ship = Text::styled(SHIP, theme.fg(Role::OtherHull));
        let [_, afloat] = Layout::vertical([Fill(1), Length(ship.height() as u16)]).areas(beside);
        surface.render(ship, afloat);
    }
    draw_sea(&about, sea, surface);
}

/// Draws the chosen opponent's face, and beside it a list of all the opponents with the strongest
/// on top. Each has a star if the player has beaten it, and the player's wins and losses against
/// it.
fn draw_ladder(menu: &Menu, chosen: Level, area: Rect, surface: &mut Surface<'_>) {
    if area.is_empty() {
        return;
    }
    character::draw_face(chosen, Mood::Calm, area, surface);
    let (theme, rungs) = (surface.theme, right_of(area, FACE.width + 1));
    for (&level, rung) in Level::all().iter().rev().zip(rungs.rows()) {
        let star = if menu.stats.has_beaten(level) { '*' } else { ' ' };
        let score = menu.score_against(level).map(|(won, lost)| format!("{won}-{lost}"));
        let style = if level == chosen { theme.badge(Role::Accent) } else { theme.fg(Role::Dim) };
        let words = format!("{star}{:<10}{:>5} ", level.title(), score.unwrap_or_default());
        surface.render(Line::styled(words, style), rung);
    }
}

/// Fills the foot of the main menu with waves, which thin out with depth and leave room for the
/// words `about` the chosen row.
fn draw_sea(about: &str, sea: Rect, surface: &mut Surface<'_>) {
    surface.tint(Role::Sea, sea);
    let (about, words) = (Line::from(about).centered(), below(sea, 1).inner(Margin::new(1, 0)));
    let calm = 1..=usize::from(text::wrapped_height(&about, words.width));
    for (depth, area) in sea.rows().enumerate().filter(|(depth, _)| !calm.contains(depth)) {
        let pattern = match depth {
            0 => "~~~ ~ ~~  ".into(),
            _ => format!("~~{}", " ".repeat(9 + 4 * depth)),
        };
        // Each row starts at another point of its pattern, so that the waves do not line up.
        let start = depth * depth * 3 % pattern.len();
        let waves = pattern.chars().cycle().skip(start).take(area.width.into());
        surface.write(String::from_iter(waves), Role::Ripple, area);
    }
    surface.paragraph(about, words);
}

pub(crate) fn pause(pause: &Pause, preferences: &Preferences, surface: &mut Surface<'_>) {
    let rows = pause.rows(preferences);
    let width = PAUSE_WIDTH.max(Line::raw(&pause.title).width() as u16);
    let area = surface.dialog(surface.body, &pause.title, width, rows.len() as u16);
    form::draw(&rows, pause.cursor, area, surface);
}

/// Draws a form in a dialog in `room`. Under its rows it says what is wrong with the form, or else
/// what the chosen row is for.
fn draw_form<Screen: 'static>(
    title: &str,
    (rows, at): (Vec<Row<Screen>>, usize),
    fault: Option<&String>,
    room: Rect,
    surface: &mut Surface<'_>,
) {
    let height = rows.len() as u16;
    let about_height = if surface.dialog_width(FORM_WIDTH) < FORM_WIDTH { 3 } else { 2 };
    let area = surface.dialog(room, title, FORM_WIDTH, height + 1 + about_height);
    let [list, foot] = Layout::vertical([Length(height), Fill(1)]).spacing(1).areas(area);
    form::draw(&rows, at, list, surface);
    let note = match fault {
        Some(fault) => surface.strong(wording::sentence(fault), Role::Bad),
        None => surface.span(&rows[at].about, Role::Dim),
    };
    surface.wrap(note, foot);
}

pub(crate) fn house_rules(
    state: &HouseRules,
    preferences: &Preferences,
    surface: &mut Surface<'_>,
) {
    let size = surface.letters.size(state.draft.size);
    let will_scroll = !GameLayout::two_seas(surface.body, size).sea.shows_all_of(size);
    let mut rows = state.rows(preferences);
    if will_scroll && rows[state.cursor].about == ABOUT_SIZE {
        rows[state.cursor].about += " In this window, the board will scroll.";
    }
    surface.title("For your next game, against anyone", "");
    let fault = state.rules().err();
    draw_form("House rules", (rows, state.cursor), fault.as_ref(), surface.body, surface);
}

pub(crate) fn friends(state: &Friends, preferences: &Preferences, surface: &mut Surface<'_>) {
    let (title, rules) = match state.venue {
        Venue::SendChallenge | Venue::TakeChallenge => ("Challenge", "Classic".into()),
        Venue::Join => ("Two players", "The host's".into()),
        _ => ("Two players", wording::rules_title(&preferences.rules)),
    };
    // In the lobby, each row has its own rules.
    let is_lobby = state.venue == Venue::Lobby;
    surface.title(&if is_lobby { "On this server".into() } else { format!("{rules} rules") }, "");
    let rows = (state.rows(preferences), state.cursor);
    draw_form(title, rows, state.error.as_ref(), surface.body, surface);
}

/// A server's standings. Their first line is a heading, which stays in place as the rest scroll.
pub(crate) fn standings(page: &StandingsPage, surface: &mut Surface<'_>) {
    surface.title("Games against each other, and today's daily", "");
    let height = (page.lines.len() as u16).min(surface.body.height - 2);
    let area = surface.dialog(surface.body, "Standings", STANDINGS_WIDTH, height);
    let Some((heading, lines)) = page.lines.split_first() else { return };
    surface.write(heading, Role::Dim, area);
    for (line, row) in lines.iter().skip(page.scroll).zip(below(area, 1).rows()) {
        surface.write(line, Role::Text, row);
    }
}

pub(crate) fn settings(state: &Settings, preferences: &Preferences, surface: &mut Surface<'_>) {
    surface.title("Changes are kept as you make them", "");
    let (body, is_tall) = (surface.body, surface.body.height >= HEIGHT_FOR_LARGE_LEGEND);
    let scale = if is_tall { surface.two_seas(&preferences.rules).sea.scale } else { 1 };
    let legend = Legend::new(surface.theme, scale, false, body.width);
    let Size { width, height } = legend.size();
    let [above, foot] =
        Layout::vertical([Fill(1), Length(height + u16::from(is_tall))]).areas(body);
    draw_form("Settings", (state.rows(preferences), state.cursor), None, above, surface);
    legend.draw(foot.centered_horizontally(Length(width)), surface);
}
