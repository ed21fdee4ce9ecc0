//! The rules in force and the keys, which come from the real bindings.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;

use crate::app::keys::{self, Scene};
use crate::app::menus::help::Help;
use crate::app::{App, Layer, Screen};
use crate::coach::Mistake;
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
const REVIEW_HEIGHT: u16 = 21;
const LABEL_WIDTH: u16 = 9;

const GOAL: &str = "Hide your fleet, then sink the enemy's before it sinks yours.";
const REVIEW: [&str; 2] = [
    "Aim is the shots you would have needed with even luck. Fewer is better.",
    "The best square is the likeliest. A shot that wasted half a shot or more gets a lesson:",
];
const DRILLS: &str =
    "Fire where a ship is most likely. Any square about as good as the best is right.";

struct KeyList {
    heading: &'static str,
    scene: Scene,
}

const PLACEMENT: KeyList = KeyList { heading: "Placing your fleet", scene: Scene::Placement };
const BATTLE: KeyList = KeyList { heading: "Battle", scene: Scene::Battle };
const REPLAY: KeyList = KeyList { heading: "Replay", scene: Scene::Replay };
const DRILL: KeyList = KeyList { heading: "Drills", scene: Scene::Drill };
const ASSIST: KeyList = KeyList { heading: "A game on paper", scene: Scene::Assist };

pub(crate) fn draw(help: &Help, app: &App, canvas: &mut Canvas<'_>) {
    let replay = app.layers().iter().find_map(|layer| match layer {
        Layer::Replay(replay) => Some(replay),
        _ => None,
    });
    let drills = app.layers().iter().find_map(|layer| match layer {
        Layer::Drills(drills) => Some(drills),
        _ => None,
    });
    if let (Some(_), None) = (replay, drills) {
        return draw_for_review(help, canvas);
    }
    let (rules, lists): (_, &[KeyList]) = match (drills, app.screen()) {
        (Some(drills), _) => {
            (drills.drill().map_or(&app.preferences().rules, |drill| drill.chart.rules()), &[DRILL])
        }
        (_, Screen::Assist(assist)) => (assist.position.chart().rules(), &[ASSIST]),
        (_, Screen::Game(screen)) => (screen.session.game().rules(), &[PLACEMENT, BATTLE]),
        _ => (&app.preferences().rules, &[PLACEMENT, BATTLE]),
    };
    let prose = goal(if drills.is_some() { DRILLS } else { GOAL }, rules, canvas);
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

/// What the review's words mean, and its keys: on a page each in a small window.
fn draw_for_review(help: &Help, canvas: &mut Canvas<'_>) {
    let kind = |mistake: Mistake| {
        let title = canvas.strong(format!("{:<13}", mistake.title()), Role::Accent);
        Line::from(vec![title, mistake.habit().into()])
    };
    let [aim, lessons] = REVIEW.map(Line::from);
    let mut words = vec![aim, Line::default(), lessons, Line::default()];
    words.extend(Mistake::ALL.map(kind));
    canvas.erase(Role::Page, canvas.window());

    let area = geometry::centred(canvas.body().inner(Margin::new(1, 0)), WIDTH, REVIEW_HEIGHT);
    let height = text::total_height(&words, area.width);
    let [above, keys] = Layout::vertical([Length(height), Fill(1)]).spacing(1).areas(area);
    if area.as_size() == (WIDTH, REVIEW_HEIGHT).into() {
        canvas.title("The review", "");
        canvas.wrap(words, above);
        draw_keys(&REPLAY, keys, canvas);
    } else if canvas.title_of_page("The review", help.page, 2) == 0 {
        canvas.wrap(words, below(area, 1));
    } else {
        draw_keys(&REPLAY, below(area, 1), canvas);
    }
}

fn goal(goal: &str, rules: &Rules, canvas: &Canvas<'_>) -> Vec<Line<'static>> {
    let goal = canvas.strong(goal, Role::Accent).into();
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
