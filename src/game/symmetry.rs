use super::{Size, Span, Square};

/// One of the ways to flip or turn a board onto itself: eight if it is square, else four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    size: Size,
    mirror: bool,
    flip: bool,
    transpose: bool,
}

impl Symmetry {
    /// The symmetry picked by the low bits of `choice`. Zero changes nothing.
    pub(crate) fn new(size: Size, choice: u64) -> Self {
        let transpose = choice & 4 != 0 && size.width() == size.height();
        Self { size, mirror: choice & 1 != 0, flip: choice & 2 != 0, transpose }
    }

    pub(crate) fn square(self, square: Square) -> Square {
        let last = self.size.last();
        let column = if self.mirror { last.column() - square.column() } else { square.column() };
        let row = if self.flip { last.row() - square.row() } else { square.row() };
        let image =
            if self.transpose { Square::new(row, column) } else { Square::new(column, row) };
        image.unwrap_or(square)
    }

    pub(crate) fn span(self, span: Span) -> Span {
        Span::between(self.square(span.first()), self.square(span.last())).unwrap_or(span)
    }
}
