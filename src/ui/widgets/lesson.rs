//! A shot beside the advice, on a board and in words. The review and the drills show it alike.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::coach::story::Tone;
use crate::coach::{Lesson, Mistake};
use crate::game::{Chart, Side, Square};
use crate::odds::Odds;
use crate::ui::board::Board;
use crate::ui::geometry::below;
use crate::ui::surface::Surface;
use crate::ui::text;
use crate::ui::theme::Role;

/// The sea as the shooter knew it, with the shot, the advice and the squares that show why.
pub(crate) fn board<'a>(
    title: impl Into<Line<'a>>,
    chart: &'a Chart,
    lesson: &Lesson,
) -> Board<'a> {
    Board {
        crosshair: Some(lesson.played),
        advice: Some(lesson.advice),
        reach: lesson.evidence,
        ..Board::new(title, chart)
    }
}

/// The two squares and their chances, in the colours that they have on the board.
pub(crate) fn chances(
    played: Square,
    advice: Square,
    odds: &Odds,
    surface: &Surface<'_>,
) -> [Line<'static>; 2] {
    [(played, "shot", Role::Accent), (advice, "best", Role::Good)].map(|(square, name, role)| {
        let about = if odds.layouts().is_some() { "" } else { "about " };
        Line::from(vec![
            Span::styled(format!(" {square:<3}"), surface.theme.badge(role)),
            surface.span(format!(" {name} "), Role::Dim),
            format!("{about}{}", odds.percent(square)).into(),
        ])
    })
}

/// What the marks on [`board`] stand for.
pub(crate) fn marks(lesson: &Lesson, surface: &Surface<'_>) -> Line<'static> {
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

/// Writes lines down an area for as long as they fit whole, apart if there is room for that.
/// Returns the lines that are left over.
pub(crate) fn stack(
    mut lines: Vec<Line<'static>>,
    mut area: Rect,
    surface: &mut Surface<'_>,
) -> Vec<Line<'static>> {
    let spaced = text::total_height(&lines, area.width) + lines.len() as u16;
    let gap = u16::from(spaced <= area.height);
    while lines.first().is_some_and(|line| text::wrapped_height(line, area.width) <= area.height) {
        area = below(surface.paragraph(lines.remove(0), area), gap);
    }
    lines
}
