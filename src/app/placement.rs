//! The phase in which a fleet is placed. One ship is in the player's [`Hand`], and the others are
//! placed or still to come.

use strum::VariantArray;

use super::Context;
use super::keys::Action;
use super::parts::field::TypedSquares;
use crate::game::{
    Direction, Draft, Letters, NotationError, Orientation, PlacementError, Rules, Ship, Side, Size,
    Span, Square, notation,
};
use crate::session::Session;

/// The most arrangements that Backspace can bring back after suggestions have replaced them.
const MAX_REPLACED: usize = 100;

#[derive(Debug)]
pub(crate) struct Placement {
    pub(crate) side: Side,
    /// The ship being placed. It is `None` only when every ship is down.
    pub(crate) hand: Option<Hand>,
    pub(crate) typed: TypedSquares,
    /// Why the last action was refused.
    pub(crate) error: Option<String>,
    /// Whether the mouse put the ship in hand where it is.
    pub(crate) is_pointed_at: bool,
    /// Which edge of the board has the letters. That decides which way a typed "down" runs.
    letters: Letters,
    placed: PlacedShips,
    /// The player's own arrangements that suggestions have replaced, the latest last. Backspace
    /// brings them back.
    replaced: Vec<(PlacedShips, Option<Hand>)>,
    /// The last one or two keys, if they asked for suggestions.
    digits: Vec<SuggestionKey>,
}

#[derive(Clone, Debug)]
struct PlacedShips {
    draft: Draft,
    /// The ships in the order that they were dropped.
    order: Vec<usize>,
    /// Whether the player chose the place of any ship.
    is_by_hand: bool,
}

/// A press of 1, 2 or 3. It suggests a fleet at once, but the next key may show that it was the
/// start of a square such as `3c` or `10a`. The suggestion is then undone.
#[derive(Debug)]
struct SuggestionKey {
    digit: char,
    /// The ships as they were before the key.
    before: (PlacedShips, Option<Hand>),
    /// The length of [`Placement::replaced`] before the key.
    replaced: usize,
}

impl PlacedShips {
    /// Puts the ship down, if it may lie there.
    fn put(&mut self, ship: usize, span: Span) {
        if self.draft.place(ship, span).is_ok() {
            self.order.push(ship);
        }
    }

    fn put_by_hand(&mut self, ship: usize, span: Span) {
        self.put(ship, span);
        self.is_by_hand = true;
    }

    fn lift(&mut self, ship: usize) -> Option<Span> {
        self.order.retain(|&other| other != ship);
        self.draft.lift(ship)
    }
}

impl Placement {
    pub(super) fn new(side: Side, rules: &Rules) -> Self {
        let draft = Draft::new(rules);
        Self {
            side,
            hand: Hand::next(&draft, Square::A1.into()),
            typed: TypedSquares::default(),
            error: None,
            is_pointed_at: false,
            letters: Letters::default(),
            placed: PlacedShips { draft, order: Vec::new(), is_by_hand: false },
            replaced: Vec::new(),
            digits: Vec::new(),
        }
    }

    pub(crate) fn draft(&self) -> &Draft {
        &self.placed.draft
    }

    pub(crate) fn ship(&self, index: usize) -> &Ship {
        &self.draft().rules().ships()[index]
    }

    /// Where Enter would drop the ship, or why it would refuse. The screen uses the same answer, so
    /// it never promises a drop that Enter would not make.
    pub(crate) fn landing(&self, hand: Hand) -> Result<Span, PlacementError> {
        let span = hand.typed_span(self.typed.text(), self.letters, self.size())?;
        self.draft().check(hand.ship, span)?;
        Ok(span)
    }

    /// Whether Backspace would bring back ships that a suggestion replaced.
    pub(crate) fn can_bring_back(&self) -> bool {
        let nothing_to_take_back = !self.placed.is_by_hand || self.placed.order.is_empty();
        !self.replaced.is_empty() && self.typed.is_empty() && nothing_to_take_back
    }

    pub(super) fn act(&mut self, action: Action, session: &mut Session, context: &Context) {
        self.letters = context.preferences.letters;
        self.error = None;
        if action != Action::Rotate {
            self.is_pointed_at =
                matches!(action, Action::Hover(_) | Action::Click(_) | Action::Drag(..));
        }
        match action {
            Action::Confirm if self.hand.is_none() => {
                self.draft().finish().into_iter().for_each(|fleet| session.place(fleet));
            }
            Action::Confirm => self.drop(),
            Action::Type(c) => self.type_char(c),
            _ if self.typed.edit(action) => self.show_typing(),
            _ => {
                self.typed.take();
                self.act_without_typing(action, session);
            }
        }
        if !matches!(action, Action::Suggest(_)) {
            self.digits.clear();
        }
    }

    /// Takes the suggested fleet, if one has been found.
    pub(super) fn poll(&mut self, session: &mut Session) {
        match session.take_suggestion() {
            Some(Ok(fleet)) => {
                if self.placed.is_by_hand {
                    self.replaced.push((self.placed.clone(), self.hand));
                    self.replaced.drain(..self.replaced.len().saturating_sub(MAX_REPLACED));
                }
                let (draft, order) = (Draft::from(&fleet), (0..fleet.spans().len()).collect());
                (self.placed, self.hand) = (PlacedShips { draft, order, is_by_hand: false }, None);
            }
            Some(Err(error)) => self.error = Some(error.to_string()),
            None => {}
        }
    }

    fn act_without_typing(&mut self, action: Action, session: &mut Session) {
        let size = self.size();
        match action {
            Action::Move(direction) => self.hand = self.hand.map(|hand| hand.slid(direction, size)),
            Action::Hover(square) => self.hand = self.hand.map(|hand| hand.moved_to(square, size)),
            Action::Click(square) => self.click(square),
            Action::Drag(from, to) => self.drag(from, to),
            Action::Release => self.release(),
            Action::Rotate => self.rotate(),
            Action::Erase => self.undo(),
            Action::NextShip => self.pick_up_next(),
            Action::Suggest(mode) => {
                let digit = char::from(b'1' + mode as u8);
                let before = (self.placed.clone(), self.hand);
                self.digits.drain(..self.digits.len().saturating_sub(1));
                self.digits.push(SuggestionKey { digit, before, replaced: self.replaced.len() });
                session.suggest(mode);
            }
            _ => {}
        }
    }

    /// Types a character. If the keys just before it asked for suggestions, they were really the
    /// row of a square such as `3c`, so they are typed first and their suggestions are undone.
    fn type_char(&mut self, c: char) {
        let row: String = self.digits.iter().map(|key| key.digit).collect();
        let is_whole_row =
            !c.is_ascii_digit() && row.parse().is_ok_and(|row: u8| row <= self.size().height());
        // If the digits together name no row, only the last of them begins the square.
        let start = if is_whole_row { 0 } else { row.len().saturating_sub(1) };
        for c in row[start..].chars().chain([c]) {
            self.typed.edit(Action::Type(c));
        }
        if let Some(first) = self.digits.drain(..).nth(start) {
            self.replaced.truncate(first.replaced);
            (self.placed, self.hand) = first.before;
        }
        self.show_typing();
    }

    /// Moves the ship in hand to where the typed line puts it so far.
    fn show_typing(&mut self) {
        self.hand =
            self.hand.map(|hand| hand.previewing(self.typed.text(), self.letters, self.size()));
    }

    /// Backspace undoes the latest thing: a suggestion, a pick-up or a drop.
    fn undo(&mut self) {
        if self.can_bring_back()
            && let Some(replaced) = self.replaced.pop()
        {
            (self.placed, self.hand) = replaced;
        } else if !self.put_back()
            && let Some(&ship) = self.placed.order.last()
        {
            self.hand = self.placed.lift(ship).map(|span| Hand::new(ship, span));
        }
    }

    fn rotate(&mut self) {
        let Some(hand) = self.hand else { return };
        let turned = hand.turned(self.size());
        if hand.span.length() > 1 && turned.span == hand.span {
            let ship = self.ship(hand.ship);
            self.error = Some(format!("the {ship} is too long to lie the other way"));
        }
        self.hand = Some(turned);
    }

    /// Drops the ship in hand at the square. If it cannot lie there, picks up any ship on that
    /// square.
    fn click(&mut self, square: Square) {
        self.hand = self.hand.map(|hand| hand.moved_to(square, self.size()));
        let can_drop = self.hand.is_some_and(|hand| self.landing(hand).is_ok());
        match self.draft().ship_at(square) {
            Some(ship) if !can_drop => self.pick_up(ship),
            _ => self.drop(),
        }
    }

    /// Carries the ship that lay at `from` along, by the square that it was grabbed at. The click
    /// that began the drag has picked that ship up, or has just dropped it.
    fn drag(&mut self, from: Square, to: Square) {
        if let Some(ship) = self.draft().ship_at(from) {
            self.pick_up(ship);
        }
        let Some(hand @ Hand { origin: Some(origin), .. }) = self.hand else { return };
        let moved =
            |axis: fn(Square) -> u8| (axis(origin.first()) + axis(to)).saturating_sub(axis(from));
        let first = Square::new(moved(Square::column), moved(Square::row)).unwrap_or(to);
        self.hand = Some(hand.moved_to(first, self.size()));
    }

    /// Drops a dragged ship. If it cannot lie there, it goes back to where it came from.
    fn release(&mut self) {
        if self.hand.is_some_and(|hand| hand.origin.is_some()) {
            self.drop();
        }
        if self.error.is_some() {
            self.put_back();
        }
    }

    /// Puts the ship in hand back where it was picked up. Returns false if it was never placed.
    fn put_back(&mut self) -> bool {
        let Some(Hand { ship, origin: Some(origin), .. }) = self.hand else { return false };
        self.placed.put(ship, origin);
        self.hand = Hand::next(self.draft(), origin);
        true
    }

    fn drop(&mut self) {
        let Some(hand) = self.hand else { return };
        match self.landing(hand) {
            Ok(span) => {
                self.placed.put_by_hand(hand.ship, span);
                self.hand = Hand::next(self.draft(), span);
            }
            Err(cause) => {
                self.error = Some(format!("cannot drop the {}: {cause}", self.ship(hand.ship)));
            }
        }
        self.typed.take();
    }

    /// Picks up the placed ship that follows the one in hand, in the order of the fleet.
    fn pick_up_next(&mut self) {
        let ships = self.draft().rules().ships().len();
        let start = self.hand.map_or(0, |hand| hand.ship + 1);
        let mut in_turn = (start..ships).chain(0..start);
        if let Some(ship) = in_turn.find(|&ship| self.draft().span(ship).is_some()) {
            self.pick_up(ship);
        }
    }

    /// Picks up a placed ship. A ship already in hand is first put down if it had a place, and
    /// otherwise goes back among those still to come.
    fn pick_up(&mut self, ship: usize) {
        if let Some(hand @ Hand { origin: Some(origin), .. }) = self.hand {
            if hand.span != origin && self.landing(hand).is_ok() {
                self.placed.put_by_hand(hand.ship, hand.span);
            } else {
                self.placed.put(hand.ship, origin);
            }
        }
        self.hand = self.placed.lift(ship).map(|span| Hand::picked_up(ship, span));
    }

    fn size(&self) -> Size {
        self.draft().rules().size()
    }
}

/// The ship that is being placed. It is always wholly on the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hand {
    pub(crate) ship: usize,
    pub(crate) span: Span,
    /// The square where the player put the ship's first end. The span differs if it would hang over
    /// the edge.
    anchor: Square,
    /// Where the ship was picked up from, and goes back to if it is let go somewhere illegal.
    origin: Option<Span>,
}

impl Hand {
    fn new(ship: usize, span: Span) -> Self {
        Self { ship, span, anchor: span.first(), origin: None }
    }

    fn picked_up(ship: usize, span: Span) -> Self {
        Self { origin: Some(span), ..Self::new(ship, span) }
    }

    /// The next ship to place, at the free place nearest to the `last` one dropped. It lies the
    /// same way if it can, and below rather than above. If no place is free, it overlaps.
    fn next(draft: &Draft, last: Span) -> Option<Self> {
        let ship = draft.next_unplaced()?;
        let rules = draft.rules();
        let places = rules.size().spans(rules.ships()[ship].length());
        let nearest = places.min_by_key(|&span| {
            let is_taken = draft.check(ship, span).is_err();
            let is_turned = span.orientation() != last.orientation();
            let is_behind = span.first() < last.first();
            (is_taken, is_turned, steps_between(span.first(), last.first()), is_behind)
        })?;
        Some(Self::new(ship, nearest))
    }

    fn moved_to(self, anchor: Square, size: Size) -> Self {
        self.held_at(anchor, self.span.orientation(), size)
    }

    /// The ship moved by one square, unless it is at the edge.
    fn slid(self, direction: Direction, size: Size) -> Self {
        let first = self.span.first();
        let moved = self.moved_to(first.step(direction).unwrap_or(first), size);
        Self { anchor: moved.span.first(), ..moved }
    }

    fn turned(self, size: Size) -> Self {
        self.held_at(self.anchor, self.span.orientation().turned(), size)
    }

    /// Where a typed line puts the ship. Since the player can see the ship, two short forms are
    /// safe here. A single square leaves the ship where it is shown, and a square followed by its
    /// neighbour lays the ship in that direction.
    fn typed_span(self, line: &str, letters: Letters, size: Size) -> Result<Span, NotationError> {
        let short_form = match notation::squares(line).unwrap_or_default()[..] {
            _ if line.is_empty() => Some(self.span),
            [only] if size.contains(only) => Some(self.span),
            [first, second] if !line.contains('-') => {
                let is_neighbour = size.neighbours(first).any(|square| square == second);
                reaching(first, second, self.span.length()).filter(|_| is_neighbour)
            }
            _ => None,
        };
        short_form.map_or_else(|| notation::ship_span(line, self.span.length(), letters), Ok)
    }

    /// The ship, moved to show what a half-typed line says so far.
    fn previewing(self, line: &str, letters: Letters, size: Size) -> Self {
        let length = self.span.length();
        let spelled = notation::ship_span(line, length, letters).ok();
        let whole_squares = line.trim_end_matches(|c: char| !c.is_ascii_digit());
        let squares = notation::squares(line).or_else(|_| notation::squares(whole_squares));
        let span = match (spelled, &squares.unwrap_or_default()[..]) {
            (Some(span), _) if span.length() == length => Some(span),
            (_, &[first]) if size.contains(first) => return self.moved_to(first, size),
            (_, &[first, second, ..]) => reaching(first, second, length),
            _ => None,
        };
        span.map_or(self, |span| self.held_at(span.first(), span.orientation(), size))
    }

    /// The ship as near to `anchor` as the edges allow, and turned if it only fits the other way.
    fn held_at(self, anchor: Square, orientation: Orientation, size: Size) -> Self {
        let lying = |orientation| size.nudge(anchor, orientation, self.span.length());
        let span = lying(orientation).or(lying(orientation.turned())).unwrap_or(self.span);
        Self { span, anchor, ..self }
    }
}

fn steps_between(one: Square, other: Square) -> u8 {
    one.column().abs_diff(other.column()) + one.row().abs_diff(other.row())
}

/// The span of this length that starts at `from` and runs towards `towards`.
fn reaching(from: Square, towards: Square, length: u8) -> Option<Span> {
    let leads_there = |direction: &Direction| {
        let mut onwards = std::iter::successors(from.step(*direction), |at| at.step(*direction));
        onwards.any(|square| square == towards)
    };
    notation::span_from(from, Direction::VARIANTS.iter().copied().find(leads_there)?, length)
}
