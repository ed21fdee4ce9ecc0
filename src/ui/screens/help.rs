//! The rules in force and the keys, which come from the real bindings.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;

use crate::app::keys::{self, Scene};
use crate::app::menus::help::Help;
use crate::app::{App, Layer, Screen};
use crate::game::Rules;
use crate::session::wording;
use crate::ui::board::Legend;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{self, below};
use crate::ui::text;
use crate::ui::theme::Role;

/// What everything at once needs. A smaller window has a page for the rules, and one for each list.
const WIDTH: u16 = 78;
const TEXT_HEIGHT: u16 = 6;
const KEYS_HEIGHT: u16 = 12;
const LABEL_WIDTH: u16 = 9;

const GOAL: &str = "Hide your fleet, then sink the enemy's before it sinks yours.";
const REVIEW: [&str; 3] = [
    "Aim is the shots you would have needed with even luck. Fewer is better.",
    "The advice is what the Admiral would play, and a shot about as good is no mistake.",
    "At a mistake, [ ] is the shot, ( ) the advice, and the marked squares show where the ship had room, or the grid to keep to.",
];

struct KeyList {
    heading: &'static str,
    scene: Scene,
}

const PLACEMENT: KeyList = KeyList { heading: "Placing your fleet", scene: Scene::Placement };
const BATTLE: KeyList = KeyList { heading: "Battle", scene: Scene::Battle };
const REPLAY: KeyList = KeyList { heading: "Replay", scene: Scene::Replay };
const ASSIST: KeyList = KeyList { heading: "A game on paper", scene: Scene::Assist };

pub(crate) fn draw(help: &Help, app: &App, canvas: &mut Canvas<'_>) {
    let replay = app.layers().iter().find_map(|layer| match layer {
        Layer::Replay(replay) => Some(replay),
        _ => None,
    });
    let (rules, lists): (_, &[KeyList]) = match (replay, app.screen()) {
        (Some(replay), _) => (replay.record.rules(), &[REPLAY]),
        (_, Screen::Assist(assist)) => (assist.position.chart().rules(), &[ASSIST]),
        (_, Screen::Game(screen)) => (screen.session.game().rules(), &[PLACEMENT, BATTLE]),
        _ => (&app.preferences().rules, &[PLACEMENT, BATTLE]),
    };
    let prose = if replay.is_some() { REVIEW.map(Line::from).into() } else { goal(rules, canvas) };
    canvas.erase(Role::Page, canvas.window());

    let room = canvas.body().inner(Margin::new(1, 0));
    let scale = canvas.table(rules).right.scale;
    let legend = Legend::new(canvas.theme, scale, !rules.touching(), WIDTH.min(room.width));
    let legend_height = legend.size().height + 1;
    let height = TEXT_HEIGHT + legend_height + KEYS_HEIGHT;
    let area = geometry::centred(room, WIDTH, height);
    if area.width == WIDTH && area.height == height {
        let [words, marks, keys] =
            Layout::vertical([TEXT_HEIGHT, legend_height, KEYS_HEIGHT]).areas(area);
        let columns = Layout::horizontal(lists.iter().map(|_| Fill(1))).spacing(4).split(keys);

        canvas.title("How to play", &format!("{} rules", wording::rules_title(rules)));
        canvas.wrap(prose, words);
        canvas.render(legend, marks);
        for (list, &column) in lists.iter().zip(columns.iter()) {
            draw_keys(list, column, canvas);
        }
        return;
    }
    let page = canvas.title_of_page("How to play", help.page, 1 + lists.len());
    let area = below(area, 1);
    if page == 0 {
        let height = text::total_height(&prose, area.width);
        let [words, _, marks] = Layout::vertical([Length(height), Max(1), Fill(1)]).areas(area);
        canvas.wrap(prose, words);
        canvas.render(legend, marks);
    } else {
        draw_keys(&lists[page - 1], area, canvas);
    }
}

fn goal(rules: &Rules, canvas: &Canvas<'_>) -> Vec<Line<'static>> {
    let goal = canvas.strong(GOAL, Role::Accent).into();
    [goal].into_iter().chain(wording::rules(rules).into_iter().map(Line::from)).collect()
}

fn draw_keys(list: &KeyList, area: Rect, canvas: &mut Canvas<'_>) {
    let rows = canvas.paragraph(canvas.strong(list.heading, Role::Accent), area);
    let [labels, mut words] = Layout::horizontal([Length(LABEL_WIDTH), Fill(1)]).areas(rows);
    for binding in keys::bindings(list.scene) {
        let Some(help) = binding.help else { continue };
        canvas.render(canvas.strong(binding.label, Role::Text), below(labels, words.y - labels.y));
        words = canvas.paragraph(canvas.span(help, Role::Dim), words);
    }
}
