//! A round of drills: a board to aim at, and what the coach says of the answer.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span, Text};

use super::battle;
use crate::app::drills::Drills;
use crate::coach::drill::{Drill, DrillState, Round};
use crate::game::Rules;
use crate::session::wording;
use crate::ui::board::Board;
use crate::ui::geometry;
use crate::ui::pixels::headline;
use crate::ui::surface::Surface;
use crate::ui::theme::Role;
use crate::ui::widgets::fleet::Race;
use crate::ui::widgets::lesson;

const TITLE: &str = "Enemy waters";
const RESULT_HEIGHT: u16 = 10;

pub(crate) fn draw(state: &Drills, surface: &mut Surface<'_>) {
    let round = &state.round;
    let Some(drill) = round.drill() else { return draw_result(round, surface) };
    surface.title("Drills", &round.place());

    let page = surface.one_sea(drill.chart.rules());
    let [opening, sentence] = drill.words(surface.letters);
    let mood = match drill.attempt {
        DrillState::Untried | DrillState::Nudged(_) => Role::Accent,
        DrillState::Right { .. } => Role::Good,
        DrillState::Wrong(_) => Role::Bad,
    };
    let sentence = match &state.crosshair.complaint {
        Some(complaint) => surface.strong(wording::sentence(complaint), Role::Bad),
        None => sentence.into(),
    };
    surface.wrap(vec![surface.strong(opening, mood).into(), Line::from(sentence)], page.text());

    let chance = |square| drill.odds.chance(square);
    let board = match &drill.attempt {
        DrillState::Untried | DrillState::Nudged(_) => Board {
            crosshair: Some(state.crosshair.square),
            is_pointed_at: state.crosshair.clicked,
            ..Board::new(TITLE, &drill.chart)
        },
        &DrillState::Right { square, .. } => Board {
            crosshair: Some(square),
            advice: Some(drill.advice),
            heat: Some(&chance),
            ..Board::new(TITLE, &drill.chart)
        },
        DrillState::Wrong(lesson) => lesson::board(TITLE, &drill.chart, lesson),
    };
    let grid = board.draw(page.sea, surface);
    surface.hotspots.grid = (!drill.is_over()).then_some(grid);
    draw_side(state, drill, page.side, surface);
}

/// The ships that are left, and under them the target or the answer.
fn draw_side(state: &Drills, drill: &Drill, side: Rect, surface: &mut Surface<'_>) {
    let [ships, words] =
        Layout::vertical([Length(side.height / 2), Fill(1)]).spacing(1).areas(side);
    surface.render(Race::alone(surface.theme, &drill.chart), ships);

    let chances = |square| lesson::chances(square, drill.advice, &drill.odds, surface).into();
    let blocks = match &drill.attempt {
        DrillState::Untried | DrillState::Nudged(_) => {
            let target = format!("Target {}", battle::target(&state.crosshair, None));
            vec![vec![target.into()], other_rules(drill.chart.rules(), surface)]
        }
        DrillState::Right { square, .. } => {
            let key = surface.span("Higher numbers are likelier.", Role::Dim);
            vec![vec![key.into()]]
                .into_iter()
                .chain((*square != drill.advice).then(|| chances(*square)))
                .collect()
        }
        DrillState::Wrong(lesson) => {
            vec![chances(lesson.played), vec![lesson::marks(lesson, surface)]]
        }
    };
    surface.wrap(blocks.concat(), words);
}

/// A note for a position that comes from a game whose rules were not the classic ones.
fn other_rules(rules: &Rules, surface: &Surface<'_>) -> Vec<Line<'static>> {
    let note = match *rules == Rules::classic() {
        true => None,
        false if rules.touching() => Some("Press ? for this game's rules."),
        false => Some("Ships cannot touch. Press ? for the other rules."),
    };
    note.map(|note| surface.span(note, Role::Dim).into()).into_iter().collect()
}

fn draw_result(round: &Round, surface: &mut Surface<'_>) {
    surface.title("Drills", "");
    let room = surface.body().inner(Margin::new(2, 0));
    let area = geometry::centred(room, room.width, RESULT_HEIGHT);
    let [score, next] = round.result();
    let mark = |drill: &Drill| match drill.is_solved() {
        Some(true) => Span::styled(" yes ", surface.theme.badge(Role::Good)),
        _ => Span::styled(" no ", surface.theme.badge(Role::Bad)),
    };
    let mut lines: Vec<Line<'_>> = Vec::new();
    if !round.drills.is_empty() {
        let large = headline(&round.solved().to_string(), surface.theme);
        lines.extend(large.into_iter().map(|line| line.style(surface.theme.bold(Role::Accent))));
        lines.push(Line::default());
    }
    lines.extend([surface.strong(score, Role::Text).into(), Line::default()]);
    lines.push(round.drills.iter().flat_map(|drill| [mark(drill), " ".into()]).collect());
    lines.extend([Line::default(), next.into()]);
    surface.wrap(Text::from(lines).centered(), area);
}
