//! The rules in force and the keys, which come from the real bindings.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::rules_in_view;
use crate::app::keys::{self, Scene};
use crate::app::{App, Layer, Screen};
use crate::play::wording;
use crate::ui::board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{self, below, row, split};
use crate::ui::theme::Role;

const WIDTH: u16 = 78;
const HEIGHT: u16 = 20;
const TEXT_HEIGHT: u16 = 6;

const REVIEW: [&str; 3] = [
    "Aim is the shots you would have needed with even luck. Fewer is better.",
    "The advice is what the Admiral would play, and a shot about as good is no mistake.",
    "At a mistake, [ ] is the shot, ( ) the advice, and the marked squares show where the ship had room, or the grid to keep to.",
];

pub(in crate::ui) fn draw(app: &App, canvas: &mut Canvas<'_>) {
    let rules = rules_in_view(app).unwrap_or(&app.preferences().rules);
    let is_replay = app.layers().iter().any(|layer| matches!(layer, Layer::Replay(_)));
    canvas.erase(Role::Page, canvas.window());
    canvas.title("How to play", &format!("{} rules", wording::rules_title(rules)));
    let area = geometry::centred(canvas.body(), WIDTH, HEIGHT);

    let lines: Vec<Line<'_>> = if is_replay {
        REVIEW.map(Line::from).into()
    } else {
        let goal = canvas
            .strong("Hide your fleet, then sink the enemy's before it sinks yours.", Role::Accent);
        [goal.into()].into_iter().chain(wording::rules(rules).into_iter().map(Line::from)).collect()
    };
    canvas.wrap(lines, Rect { height: TEXT_HEIGHT, ..area });
    canvas.render(board::legend(canvas.theme, !rules.touching()), row(area, TEXT_HEIGHT));

    let [left, right] = split(below(area, TEXT_HEIGHT + 2), WIDTH / 2 + 2);
    if is_replay {
        draw_keys("Replay", Scene::Replay, left, canvas);
    } else if matches!(app.screen(), Screen::Assist(_)) {
        draw_keys("A game on paper", Scene::Assist, left.union(right), canvas);
    } else {
        draw_keys("Placing your fleet", Scene::Placement, left, canvas);
        draw_keys("Battle", Scene::Battle, right, canvas);
    }
}

fn draw_keys(heading: &str, scene: Scene, area: Rect, canvas: &mut Canvas<'_>) {
    canvas.render(canvas.strong(heading, Role::Accent), row(area, 0));
    let explained =
        keys::bindings(scene).filter_map(|binding| Some((binding.label, binding.help?)));
    for ((label, help), line) in explained.zip(below(area, 1).rows()) {
        let spans =
            vec![canvas.strong(format!("{label:<9}"), Role::Text), canvas.span(help, Role::Dim)];
        canvas.render(Line::from(spans), line);
    }
}
