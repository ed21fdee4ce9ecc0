//! The least that any game of Battleship would draw.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Paragraph};

/// Two framed grids of coloured dots, with a cursor in this column of the top row.
pub(crate) fn draw(cursor: u16, frame: &mut Frame<'_>) {
    let square = |is_cursor| {
        let paper = if is_cursor { Color::Yellow } else { Color::Blue };
        Span::styled("∙ ", Style::new().fg(Color::Cyan).bg(paper))
    };
    let row = |y| (0..10).map(|x| square(y == 0 && x == cursor)).collect::<Line<'_>>();
    let grid = || Paragraph::new((0..10).map(row).collect::<Vec<_>>()).block(Block::bordered());
    frame.render_widget(grid(), Rect::new(2, 2, 22, 12));
    frame.render_widget(grid(), Rect::new(30, 2, 22, 12));
}
