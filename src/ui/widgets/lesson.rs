//! A shot beside the advice, on a board and in words. The review and the drills show it alike.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::coach::{Lesson, Mistake};
use crate::game::{Chart, Square};
use crate::odds::Odds;
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::below;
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
    canvas: &Canvas<'_>,
) -> [Line<'static>; 2] {
    [(played, "shot", Role::Accent), (advice, "best", Role::Good)].map(|(square, name, role)| {
        let about = if odds.layouts().is_some() { "" } else { "about " };
        Line::from(vec![
            Span::styled(format!(" {square:<3}"), canvas.theme.badge(role)),
            canvas.span(format!(" {name} "), Role::Dim),
            format!("{about}{}", odds.percent(square)).into(),
        ])
    })
}

/// What the marks on [`board`] stand for.
pub(crate) fn marks(lesson: &Lesson, canvas: &Canvas<'_>) -> Line<'static> {
    let meaning = match lesson.mistake {
        Mistake::OffGrid => "The dotted squares are the grid to keep to.".into(),
        _ => format!("A ship on {} could reach the dotted squares.", lesson.advice),
    };
    canvas.span(meaning, Role::Dim).into()
}

/// Writes blocks of lines down an area, apart if there is room. Those that do not fit whole are
/// left out, but never the first. Returns the rest of the area.
pub(crate) fn stack(
    blocks: Vec<Vec<Line<'static>>>,
    mut area: Rect,
    canvas: &mut Canvas<'_>,
) -> Rect {
    let height = |block: &Vec<Line<'_>>| text::total_height(block, area.width);
    let heights: Vec<u16> = blocks.iter().map(height).collect();
    let gap = u16::from(heights.iter().map(|height| height + 1).sum::<u16>() <= area.height + 1);
    for (index, (block, height)) in blocks.into_iter().zip(heights).enumerate() {
        if index == 0 || height <= area.height {
            canvas.wrap(block, area);
            area = below(area, height + gap);
        }
    }
    area
}
