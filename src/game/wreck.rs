use super::{Ship, Span, SquareSet};

/// A sunk ship and where it may have lain.
pub(crate) struct Wreck<'a> {
    pub(crate) ship: &'a Ship,
    pub(crate) spans: Vec<Span>,
}

impl Wreck<'_> {
    /// The squares that it covers wherever it lay.
    fn sure_squares(&self) -> SquareSet {
        self.spans.iter().map(|span| span.to_set()).reduce(|all, one| all & one).unwrap_or_default()
    }
}

/// The squares that must be on one of the wrecks. When sinkings only name the ship, what is sure of
/// one wreck narrows down the others.
pub(super) fn certain_squares(mut wrecks: Vec<Wreck<'_>>) -> SquareSet {
    let mut certain = SquareSet::default();
    loop {
        let before = certain;
        for wreck in &mut wrecks {
            let taken_by_others = certain - wreck.sure_squares();
            wreck.spans.retain(|&span| !taken_by_others.meets(span));
            certain |= wreck.sure_squares();
        }
        if certain == before {
            return certain;
        }
    }
}
