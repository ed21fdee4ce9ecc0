//! A game on paper: the friend's sea, with the odds on it if the player wants them.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::app::game_screen::GameScreen;
use crate::app::keys::Action;
use crate::app::paper::PaperBoard;
use crate::game::{Chart, OutcomeKind, Side};
use crate::paper::PaperQuestion;
use crate::session::{Session, wording};
use crate::ui::board::Board;
use crate::ui::surface::Surface;
use crate::ui::theme::Role;
use crate::ui::widgets::{aim, fleet, form};
use crate::ui::{Target, text};

const BUTTONS: [(&str, OutcomeKind); 3] =
    [("Miss", OutcomeKind::Miss), ("Hit", OutcomeKind::Hit), ("Sunk", OutcomeKind::Sunk)];
const QUESTION_WIDTH: u16 = 68;
/// How many of the friend's answers are listed under the board, at most.
const LATEST_ANSWERS: usize = 3;
const MOST_CHOICES_SHOWN: usize = 8;

pub(super) fn draw(state: &PaperBoard, screen: &GameScreen, surface: &mut Surface<'_>) {
    let game = screen.landed_game();
    let (chart, layout) = (game.chart(Side::Second), surface.one_sea(game.rules()));
    let advice = state.advice.as_ref();
    let objection = state.question.as_ref().and_then(|(question, _)| question.objection.as_ref());
    // While an answer is questioned, the board picks out the earlier answers that it contradicts.
    let clashes = objection.iter().flat_map(|objection| &objection.clashes);
    let board = Board {
        odds: advice.map(|advice| &advice.odds),
        advice: advice.filter(|_| !state.is_advising()).and_then(|advice| advice.square),
        last_shots: clashes.map(|report| report.square).collect(),
        animations: screen.animations().iter().collect(),
        ..Board::aimed(&state.crosshair)
    };
    surface.hotspots.grid = Some(board.draw("Their waters", chart, layout.sea, surface));

    let [race, _, line, _] =
        Layout::vertical([Fill(1), Length(1), Length(1), Length(1)]).areas(layout.panel);
    fleet::draw_solo_race(chart, race, surface);
    let buttons = BUTTONS.map(|(label, outcome)| (label, Target::Button(Action::Answer(outcome))));
    form::draw_buttons(&buttons, None, 1, line, surface);

    match &state.question {
        Some((question, at)) => draw_question(question, *at, surface),
        None => draw_footer(state, &screen.session, layout.text(), surface),
    }
}

/// Draws the status, a message, and as many of the friend's latest answers as fit.
fn draw_footer(state: &PaperBoard, session: &Session, area: Rect, surface: &mut Surface<'_>) {
    let chart = session.game().chart(Side::Second);
    let rest = surface.paragraph(status(state, chart, surface), area);
    let rest = surface.paragraph(message(state, session, surface), rest);
    let shown = LATEST_ANSWERS.min(rest.height.saturating_sub(2).into());
    let latest = chart.reports().iter().skip(chart.reports().len().saturating_sub(shown));
    let lines = [Line::default()].into_iter().chain(latest.map(|it| it.to_string().into()));
    surface.wrap(Vec::from_iter(lines), rest);
}

/// The line that is being typed, or else the best square and the square under the crosshair.
fn status(state: &PaperBoard, chart: &Chart, surface: &Surface<'_>) -> Line<'static> {
    if let Some(field) = state.crosshair.typed.field() {
        return surface.strong(format!("> {}", aim::typed(field)), Role::Accent).into();
    }
    if state.is_advising() {
        return surface.span("Working out the odds...", Role::Dim).into();
    }
    let (advice, is_untried) = (state.advice.as_ref(), !chart.is_tried(state.crosshair.square));
    let best = advice.map(|it| format!("{}.   ", wording::best_shot(&it.odds, it.square)));
    let target = aim::target(&state.crosshair, advice.filter(|_| is_untried).map(|it| &it.odds));
    surface.strong(best.unwrap_or_default(), Role::Good) + Span::raw(format!("Target {target}"))
}

/// Why the last answer was refused, or else what that answer changed, or else a tip.
fn message(state: &PaperBoard, session: &Session, surface: &Surface<'_>) -> Span<'static> {
    let tip = match (&state.crosshair.error, &state.outcome) {
        (Some(cause), _) | (_, Err(cause)) => {
            return surface.strong(wording::sentence(cause), Role::Bad);
        }
        (_, Ok(Some(news))) if !session.is_saving() => {
            return surface.span(news, Role::Accent);
        }
        _ if state.crosshair.typed.field().is_some() => {
            "Type an answer like e5 miss, or fix e5 hit to change one."
        }
        _ if session.is_new_paper_game() => "A new game. Backspace brings the last one back.",
        _ if state.advice.is_some() => {
            "Call a square, and mark your friend's answer. High numbers are likelier."
        }
        _ => "Call a square, and mark your friend's answer.",
    };
    surface.span(tip, Role::Dim)
}

/// Draws a question and its choices in a dialog over the board, with the cursor on the choice at
/// index `at`.
fn draw_question(question: &PaperQuestion, at: usize, surface: &mut Surface<'_>) {
    surface.start_layer();
    let cause = question.objection.as_ref().map(wording::sentence);
    let cause = Vec::from_iter(cause.into_iter().flat_map(|it| [it.into(), Line::default()]));
    let cause_height = text::total_height(&cause, surface.dialog_width(QUESTION_WIDTH));
    let rows = question.choices.len().min(MOST_CHOICES_SHOWN);
    let title = match question.choices.len() {
        choices if choices > rows => format!("{} {} of {choices}", question.title, at + 1),
        _ => question.title.clone(),
    };
    // The dialog stands low, to leave as much of the board in view as it can.
    let height = cause_height + rows as u16;
    let [_, room] = Layout::vertical([Fill(1), Length(height + 2)]).areas(surface.body);
    let area = surface.dialog(room, &title, QUESTION_WIDTH, height);
    let [words, list] = Layout::vertical([Fill(1), Length(rows as u16)]).areas(area);

    surface.wrap(cause, words);
    let choices = question.choices.iter().enumerate().skip(at / rows * rows);
    for ((index, choice), line) in choices.zip(list.rows()) {
        let room = form::cursor(index == at, line, surface);
        surface.write(&choice.label, Role::Text, room);
        surface.hotspots.add(line, Target::Row(index, Some(Action::Confirm)));
    }
}
