use super::{Fleet, PlacementError, Rules, Span, Square};

/// A fleet in the making. Ships go by their position in [`Rules::ships`], and those placed so far
/// are always legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Draft {
    rules: Rules,
    spans: Vec<Option<Span>>,
}

impl Draft {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), spans: vec![None; rules.ships().len()] }
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn span(&self, ship: usize) -> Option<Span> {
        self.spans[ship]
    }

    pub(crate) fn spans(&self) -> impl Iterator<Item = Span> {
        self.spans.iter().flatten().copied()
    }

    pub(crate) fn ship_at(&self, square: Square) -> Option<usize> {
        self.spans.iter().position(|span| span.is_some_and(|span| span.contains(square)))
    }

    pub(crate) fn next_unplaced(&self) -> Option<usize> {
        self.spans.iter().position(Option::is_none)
    }

    /// Whether the ship may lie there, given the other ships placed.
    pub(crate) fn check(&self, index: usize, span: Span) -> Result<(), PlacementError> {
        let ships = self.rules.ships();
        if !self.rules.size().contains(span.last()) {
            return Err(PlacementError::OffBoard(span.last(), self.rules.size()));
        }
        if span.length() != ships[index].length() {
            return Err(PlacementError::WrongLength(ships[index].clone(), span.length()));
        }
        let nearest = (0..ships.len())
            .filter(|&other| other != index)
            .filter_map(|other| Some((self.spans[other]?.distance(span), other)))
            .min();
        match nearest {
            Some((0, other)) => Err(PlacementError::Overlaps(ships[other].clone())),
            Some((1, other)) if !self.rules.touching() => {
                Err(PlacementError::Touches(ships[other].clone()))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn place(&mut self, ship: usize, span: Span) -> Result<(), PlacementError> {
        self.check(ship, span)?;
        self.spans[ship] = Some(span);
        Ok(())
    }

    pub(crate) fn lift(&mut self, ship: usize) -> Option<Span> {
        self.spans[ship].take()
    }

    /// Whether the ships already placed leave this one anywhere to lie.
    pub(crate) fn has_room_for(&self, ship: usize) -> bool {
        let length = self.rules.ships()[ship].length();
        self.rules.size().spans(length).any(|span| self.check(ship, span).is_ok())
    }

    /// The fleet, once every ship is placed.
    pub(crate) fn finish(&self) -> Option<Fleet> {
        Fleet::new(&self.rules, self.spans().collect()).ok()
    }
}

impl From<&Fleet> for Draft {
    fn from(fleet: &Fleet) -> Self {
        let spans = fleet.spans().iter().copied().map(Some).collect();
        Self { rules: fleet.rules().clone(), spans }
    }
}
