//! The forms: house rules, two players and settings; and the standings that the lobby opens.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::app::menus::friends::{Friends, StandingsPage, Venue};
use crate::app::menus::house_rules::{ABOUT_SIZE, HouseRules};
use crate::app::menus::settings::Settings;
use crate::app::parts::form::{Form, Row};
use crate::session::preferences::Preferences;
use crate::session::wording;
use crate::ui::board::Legend;
use crate::ui::geometry::GameLayout;
use crate::ui::surface::Surface;
use crate::ui::theme::Role;
use crate::ui::widgets::form;

const WIDTH: u16 = 66;
const TABLE_WIDTH: u16 = 48;
/// With this many rows, the settings leave room for a legend of large squares.
const TALL: u16 = 22;

/// Draws a form in a dialog, over what is wrong with it or else a word on the chosen row.
fn draw<Screen: 'static>(
    title: &str,
    (rows, at): (Vec<Row<Screen>>, usize),
    fault: Option<&String>,
    room: Rect,
    surface: &mut Surface<'_>,
) {
    let height = rows.len() as u16;
    let about_height = if surface.dialog_width(WIDTH) < WIDTH { 3 } else { 2 };
    let area = surface.dialog_in(room, title, WIDTH, height + 1 + about_height);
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
    let will_scroll = !GameLayout::two_seas(surface.window(), size).sea.shows_all_of(size);
    let mut rows = state.rows(preferences);
    if will_scroll && rows[state.at].about == ABOUT_SIZE {
        rows[state.at].about += " In this window, the board will scroll.";
    }
    surface.title("For your next game, against anyone", "");
    draw("House rules", (rows, state.at), state.rules().err().as_ref(), surface.body(), surface);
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
    let rows = (state.rows(preferences), state.at);
    draw(title, rows, state.complaint.as_ref(), surface.body(), surface);
}

pub(crate) fn standings(page: &StandingsPage, surface: &mut Surface<'_>) {
    surface.title("Games against each other, and today's daily", "");
    let height = (page.lines.len() as u16).min(surface.body().height - 2);
    let area = surface.dialog_in(surface.body(), "Standings", TABLE_WIDTH, height);
    let lines =
        page.lines.iter().enumerate().filter(|&(index, _)| index == 0 || index > page.scroll);
    for ((index, line), row) in lines.zip(area.rows()) {
        surface.write(line, if index == 0 { Role::Dim } else { Role::Text }, row);
    }
}

pub(crate) fn settings(state: &Settings, preferences: &Preferences, surface: &mut Surface<'_>) {
    surface.title("Changes are kept as you make them", "");
    let body = surface.body();
    let is_tall = body.height >= TALL;
    let scale = if is_tall { surface.two_seas(&preferences.rules).sea.scale } else { 1 };
    let legend = Legend::new(surface.theme, scale, false, body.width);
    let size = legend.size();
    let [above, foot] =
        Layout::vertical([Fill(1), Length(size.height + u16::from(is_tall))]).areas(body);
    draw("Settings", (state.rows(preferences), state.at), None, above, surface);
    surface.render(legend, foot.centered_horizontally(Length(size.width)));
}
