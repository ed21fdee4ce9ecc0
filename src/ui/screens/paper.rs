//! Help with a game on paper: the friend's sea with the odds on it.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::battle;
use crate::app::keys::Action;
use crate::app::paper::{Assist, Prompt};
use crate::game::{Report, SquareSet};
use crate::paper::written::OutcomeWord;
use crate::session::wording;
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::row;
use crate::ui::theme::Role;
use crate::ui::widgets::fleet::FleetPanel;
use crate::ui::widgets::form;
use crate::ui::{Target, text};

const BUTTONS: [(&str, OutcomeWord); 3] =
    [(" Miss ", OutcomeWord::Miss), (" Hit ", OutcomeWord::Hit), (" Sunk ", OutcomeWord::Sunk)];
const QUESTION_WIDTH: u16 = 44;
const LATEST_ANSWERS: usize = 3;
const MOST_CHOICES_SHOWN: usize = 12;

pub(crate) fn draw(assist: &Assist, canvas: &mut Canvas<'_>) {
    let chart = assist.position.chart();
    let table = canvas.table(chart.rules()).for_enemy_alone();
    let [fleet, buttons] = Layout::vertical([Fill(1), Length(2)]).spacing(1).areas(table.panel);
    let subject = format!("A game on paper: {} rules", wording::rules_title(chart.rules()));
    canvas.title(&subject, &wording::count(chart.reports().len(), "shot"));

    let chance = |square| assist.odds.as_ref().map_or(0.0, |odds| odds.chance(square));
    let clashes: SquareSet = match &assist.prompt {
        Prompt::Refused(objection) => {
            objection.clashes.iter().map(|report| report.square).collect()
        }
        _ => SquareSet::default(),
    };
    let board = Board {
        heat: Some(&chance),
        last_shots: clashes,
        advice: assist.best,
        crosshair: Some(assist.crosshair.square),
        is_pointed_at: assist.crosshair.clicked,
        is_active: true,
        ..Board::new("Their waters", chart)
    };
    canvas.hotspots.grid = Some(board.draw(table.right, canvas));
    let panel = FleetPanel::at_sea(canvas.theme, "Their fleet".into(), chart, &[]);
    canvas.render(panel.enlarged(table.right.scale, fleet), fleet);
    draw_buttons(row(buttons, 0), canvas);

    let rest = canvas.paragraph(status(assist, canvas), table.footer);
    canvas.wrap(explanation(assist, rest, canvas), rest);
    if let Prompt::Which { choices, form } = &assist.prompt {
        draw_question(choices, form.at(), canvas);
    }
}

fn draw_buttons(line: Rect, canvas: &mut Canvas<'_>) {
    let widths = BUTTONS.map(|(label, _)| Length(label.len() as u16));
    let areas: [Rect; 3] = Layout::horizontal(widths).spacing(1).areas(line);
    for ((label, outcome), area) in BUTTONS.into_iter().zip(areas) {
        canvas.render(Span::styled(label, canvas.theme.on(Role::Text, Role::Band)), area);
        canvas.hotspots.add(area, Target::Button(Action::Answer(outcome)));
    }
}

fn status(assist: &Assist, canvas: &Canvas<'_>) -> Line<'static> {
    let Some(odds) = &assist.odds else {
        return canvas.span("Working out the odds...", Role::Dim).into();
    };
    let advice = canvas.strong(wording::paper_advice(odds, assist.best), Role::Good);
    let is_untried = !assist.position.chart().is_tried(assist.crosshair.square);
    let target = battle::target(&assist.crosshair, Some(odds).filter(|_| is_untried));
    vec![advice, format!("   Target {target}").into()].into()
}

fn explanation(assist: &Assist, area: Rect, canvas: &Canvas<'_>) -> Vec<Line<'static>> {
    match (&assist.crosshair.complaint, &assist.prompt) {
        (Some(complaint), _) => vec![canvas.strong(wording::sentence(complaint), Role::Bad).into()],
        (None, Prompt::Refused(objection)) => {
            let mut lines = vec![canvas.strong(wording::sentence(objection), Role::Bad).into()];
            if !objection.clashes.is_empty() {
                lines.push("Your friend may have slipped. Ask about those shots again.".into());
            }
            lines
        }
        (None, Prompt::ReallyRestart) => {
            let warning = "Press Home again to forget every shot and start afresh.";
            vec![canvas.strong(warning, Role::Accent).into()]
        }
        (None, _) => {
            let tip = "Call a square, and mark your friend's answer. High numbers are likelier.";
            let tip = Line::from(canvas.span(tip, Role::Dim));
            let room = area.height.saturating_sub(text::wrapped_height(&tip, area.width) + 1);
            let reports = assist.position.chart().reports();
            let older = reports.len().saturating_sub(LATEST_ANSWERS.min(room.into()));
            let latest = reports[older..].iter().map(|report| report.to_string().into());
            [tip, Line::default()].into_iter().chain(latest).collect()
        }
    }
}

fn draw_question(choices: &[Report], at: usize, canvas: &mut Canvas<'_>) {
    canvas.hotspots = Default::default();
    let rows = choices.len().min(MOST_CHOICES_SHOWN);
    let area = canvas.dialog("Which ship?", QUESTION_WIDTH, rows as u16);
    for ((index, choice), line) in
        choices.iter().enumerate().skip(at / rows * rows).zip(area.rows())
    {
        let room = form::cursor(index == at, line, canvas);
        canvas.write(choice.to_string(), Role::Text, room);
        canvas.hotspots.add(line, Target::Row(index, Some(Action::Confirm)));
    }
}
