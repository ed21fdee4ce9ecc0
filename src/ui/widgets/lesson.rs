//! How the coach's findings are shown: a shot beside the best shot, on a board and in words. The
//! review, the drills and the end screen share these.

use ratatui::text::{Line, Span};

use crate::coach::story::Tone;
use crate::coach::{Lesson, Mistake};
use crate::game::{Side, Square};
use crate::odds::Odds;
use crate::ui::board::Board;
use crate::ui::surface::Surface;
use crate::ui::theme::Role;

/// A board with a poor shot, the advice, and the squares that show why the advice was better.
pub(crate) fn board(lesson: &Lesson) -> Board<'static> {
    let &Lesson { played, advice, evidence, .. } = lesson;
    Board { crosshair: Some(played), advice: Some(advice), evidence, ..Board::default() }
}

/// The square that was fired at and then the best square, each with its chance and in the colour
/// that it has on the board.
pub(crate) fn chances(
    [shot, best]: [Square; 2],
    odds: &Odds,
    surface: &Surface<'_>,
) -> [Line<'static>; 2] {
    let about = if odds.layouts().is_some() { "" } else { "about " };
    [(shot, " shot ", Role::Accent), (best, " best ", Role::Good)].map(|(square, name, role)| {
        let label = Span::styled(format!(" {square:<3}"), surface.theme.badge(role));
        let chance = Span::raw(format!("{about}{}", odds.percent(square)));
        label + surface.span(name, Role::Dim) + chance
    })
}

/// A sentence that says what the dotted squares on a lesson's [`board`] stand for.
pub(crate) fn key(lesson: &Lesson, surface: &Surface<'_>) -> Line<'static> {
    let meaning = match lesson.mistake {
        Mistake::OffGrid => "The dotted squares are the grid to keep to.".into(),
        _ => format!("A ship on {} could reach the dotted squares.", lesson.advice),
    };
    surface.span(meaning, Role::Dim).into()
}

/// A sentence of the coach's, in the colour of its tone.
pub(crate) fn line((tone, words): (Tone, String), surface: &Surface<'_>) -> Line<'static> {
    Line::from(match tone {
        Tone::Cheer => surface.strong(words, Role::Good),
        Tone::Result => surface.strong(words, Role::Text),
        Tone::Fact => surface.span(words, Role::Text),
        Tone::Voice => surface.span(words, Role::Player(Side::First)),
        Tone::Tip => surface.span(words, Role::Accent),
        Tone::Aside => surface.span(words, Role::Dim),
    })
}
