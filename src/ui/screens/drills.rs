//! A round of drills: a board to aim at, and what the coach says of the answer.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span, Text};

use crate::app::drills::Drills;
use crate::coach::drill::{Drill, DrillState, Round};
use crate::game::Rules;
use crate::session::wording;
use crate::ui::board::Board;
use crate::ui::font::headline;
use crate::ui::surface::Surface;
use crate::ui::theme::Role;
use crate::ui::widgets::{aim, fleet, lesson};

const RESULT_HEIGHT: u16 = 10;

pub(crate) fn draw(state: &Drills, surface: &mut Surface<'_>) {
    let round = &state.round;
    let Some(drill) = round.drill() else { return draw_result(round, surface) };
    surface.title("Drills", &round.place());

    let layout = surface.one_sea(drill.chart.rules());
    let [opening, sentence] = drill.words(surface.letters);
    let role = match drill.attempt {
        DrillState::Untried | DrillState::Nudged(_) => Role::Accent,
        DrillState::Right { .. } => Role::Good,
        DrillState::Wrong(_) => Role::Bad,
    };
    let sentence = match &state.crosshair.error {
        Some(error) => surface.strong(wording::sentence(error), Role::Bad),
        None => sentence.into(),
    };
    surface.wrap(vec![surface.strong(opening, role).into(), Line::from(sentence)], layout.text());

    let board = match &drill.attempt {
        DrillState::Untried | DrillState::Nudged(_) => Board::aimed(&state.crosshair),
        &DrillState::Right { square, .. } => {
            let (advice, odds) = (Some(drill.advice), Some(&drill.odds));
            Board { crosshair: Some(square), advice, odds, ..Board::default() }
        }
        DrillState::Wrong(lesson) => lesson::board(lesson),
    };
    let grid = board.draw("Enemy waters", &drill.chart, layout.sea, surface);
    surface.hotspots.grid = (!drill.is_over()).then_some(grid);
    draw_panel(state, drill, layout.panel, surface);
}

/// Draws the ships that are left. Under them goes the square being aimed at or, once the player has
/// answered, how that square compares with the best.
fn draw_panel(state: &Drills, drill: &Drill, area: Rect, surface: &mut Surface<'_>) {
    let [ships, words] =
        Layout::vertical([Length(area.height / 2), Fill(1)]).spacing(1).areas(area);
    fleet::draw_solo_race(&drill.chart, ships, surface);

    let chances = |square| lesson::chances([square, drill.advice], &drill.odds, surface);
    let mut text = Text::default();
    match &drill.attempt {
        DrillState::Untried | DrillState::Nudged(_) => {
            text.push_line(format!("Target {}", aim::target(&state.crosshair, None)));
            text.extend(other_rules(drill.chart.rules()).map(|it| surface.span(it, Role::Dim)));
        }
        &DrillState::Right { square, .. } => {
            text.push_line(surface.span("Higher numbers are likelier.", Role::Dim));
            text.extend(chances(square).into_iter().filter(|_| square != drill.advice));
        }
        DrillState::Wrong(lesson) => {
            text.extend(chances(lesson.played));
            text.push_line(lesson::key(lesson, surface));
        }
    }
    surface.wrap(text, words);
}

/// A note for a position that comes from a game whose rules were not the classic ones.
fn other_rules(rules: &Rules) -> Option<&'static str> {
    (*rules != Rules::classic()).then(|| match rules.touching() {
        true => "Press ? for this game's rules.",
        false => "Ships cannot touch. Press ? for the other rules.",
    })
}

fn draw_result(round: &Round, surface: &mut Surface<'_>) {
    surface.title("Drills", "");
    let [score, next] = round.result();
    let mark = |drill: &Drill| match drill.is_solved() {
        Some(true) => surface.badge("yes", Role::Good) + Span::raw(" "),
        _ => surface.badge("no", Role::Bad) + Span::raw(" "),
    };
    let mut lines: Vec<Line<'_>> = Vec::new();
    if !round.drills.is_empty() {
        let large = headline(&round.solved().to_string(), surface.theme);
        lines.extend(large.into_iter().map(|line| line.style(surface.theme.bold(Role::Accent))));
        lines.push(Line::default());
    }
    lines.extend([surface.strong(score, Role::Text).into(), Line::default()]);
    lines.extend([round.drills.iter().flat_map(mark).collect(), Line::default(), next.into()]);
    surface.wrap(Text::from(lines).centered(), surface.page(surface.body.width - 4, RESULT_HEIGHT));
}
