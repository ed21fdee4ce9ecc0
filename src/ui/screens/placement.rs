//! Placing a fleet: the board, the ships still to place, and whether the one in hand may be
//! dropped.

use ratatui::layout::Rect;
use ratatui::text::{Span, Text};
use strum::VariantArray;

use crate::app::keys::Action;
use crate::app::placement::Placement;
use crate::game::{Chart, NotationError, PlacementError, Square, notation};
use crate::layout::Mode;
use crate::session::{Session, wording};
use crate::ui::board::{Board, Class, DrawnShip, Paint};
use crate::ui::grid::BoardPlace;
use crate::ui::layout::below;
use crate::ui::surface::Surface;
use crate::ui::theme::Role;
use crate::ui::widgets::fleet::{self, Condition};
use crate::ui::widgets::form;
use crate::ui::{Target, text};

/// A narrower panel names the suggested fleets without describing them.
const DESCRIBING_WIDTH: u16 = 24;
const SUGGESTIONS_HEIGHT: u16 = 4;

pub(super) fn draw(placement: &Placement, session: &Session, surface: &mut Surface<'_>) {
    let layout = surface.two_seas(session.game().rules()).alone(surface.body);
    draw_board(placement, layout.sea, surface);
    let heading = wording::place_your_fleet(session.record(), placement.side);
    let notes = surface.paragraph(surface.strong(heading, Role::Accent), layout.text());
    draw_notes(placement, session, notes, surface);

    let list = Rect { height: layout.panel.height - SUGGESTIONS_HEIGHT - 1, ..layout.panel };
    draw_ships(placement, list, surface);
    draw_suggestions(below(layout.panel, list.height + 1), surface);
}

fn draw_board(placement: &Placement, place: BoardPlace, surface: &mut Surface<'_>) {
    let (draft, rules) = (placement.draft(), placement.draft().rules());
    let ships = Vec::from_iter(draft.spans());
    let paint = match placement.hand.map(|hand| placement.landing(hand)) {
        Some(Err(cause)) if !is_half_typed(&cause) => Paint::Forbidden,
        _ => Paint::Allowed,
    };
    let is_beside = |square: Square| ships.iter().any(|ship| ship.distance(square.into()) == 1);
    let cleared = rules.size().squares().filter(|&square| !rules.touching() && is_beside(square));
    let class = |ship| Class::of(placement.ship(ship));
    let board = Board {
        ships: &ships,
        draft: Some(draft),
        in_hand: placement.hand.map(|it| DrawnShip { span: it.span, class: class(it.ship), paint }),
        cleared: cleared.collect(),
        is_pointed_at: placement.is_pointed_at,
        ..Board::default()
    };
    surface.hotspots.grid = Some(board.draw("Your fleet", &Chart::new(rules), place, surface));
}

fn draw_notes(placement: &Placement, session: &Session, room: Rect, surface: &mut Surface<'_>) {
    let record = session.record();
    let typed = placement.typed.field().map(|it| form::with_caret(it, surface) + Span::raw("  "));
    let mut notes = Text::from(typed.unwrap_or_default() + prompt(placement, surface));
    if placement.can_bring_back() {
        notes.push_line("Backspace brings back the ships you placed.");
    }
    notes.extend(wording::link_trouble(session).map(|trouble| surface.span(trouble, Role::Bad)));
    if let Some(rules) = wording::hosts_rules(record) {
        // The first sentence gives the board and the fleet, which the screen already shows.
        notes.push_line(rules[1..].join(" "));
        if text::total_height(&notes.lines, room.width) > room.height {
            notes.lines.pop();
            notes.push_line("Press ? for the host's rules.");
        }
    }
    notes.extend(wording::studied(record).map(|studied| surface.span(studied, Role::Dim)));
    surface.wrap(notes, room);
}

fn draw_ships(placement: &Placement, area: Rect, surface: &mut Surface<'_>) {
    let (draft, ships) = (placement.draft(), placement.draft().rules().ships());
    let count = format!("{} of {} placed", draft.spans().count(), ships.len());
    let list = surface.paragraph(surface.strong(count, Role::Text), area);
    let conditions = (0..).map(|index| match draft.span(index) {
        Some(_) => Condition::Afloat(0),
        None if placement.hand.is_some_and(|hand| hand.ship == index) => Condition::InHand,
        None => Condition::Unplaced,
    });
    fleet::draw_ships(&Vec::from_iter(ships.iter().zip(conditions)), list, surface);
}

fn draw_suggestions(area: Rect, surface: &mut Surface<'_>) {
    let list = surface.paragraph(surface.strong("Or take a suggestion", Role::Text), area);
    let modes = Mode::VARIANTS.iter().zip(["anywhere", "side by side", "far apart"]);
    for ((key, row), (&mode, about)) in (1..).zip(list.rows()).zip(modes) {
        let key = surface.strong(format!("{key}  "), Role::Accent);
        let name = Span::raw(format!("{:<8}", wording::capital(&mode)));
        let about = if area.width < DESCRIBING_WIDTH { "" } else { about };
        surface.render(key + name + surface.span(about, Role::Dim), row);
        surface.hotspots.add(row, Target::Button(Action::Suggest(mode)));
    }
}

/// Whether more typing may yet put the error right. Such an error is not shown as a mistake.
fn is_half_typed(cause: &PlacementError) -> bool {
    matches!(cause, PlacementError::Notation(NotationError::NotAShip(_) | NotationError::Empty))
}

/// What Enter would do with the ship in hand, or why it would do nothing.
fn prompt(placement: &Placement, surface: &Surface<'_>) -> Span<'static> {
    let foreign = notation::other_alphabet(placement.typed.text()).map(|cause| cause.to_string());
    if let Some(error) = placement.error.as_ref().or(foreign.as_ref()) {
        return surface.strong(wording::sentence(error), Role::Bad);
    }
    let Some(hand) = placement.hand else {
        return surface.strong("All ships are placed. Press Enter to start.", Role::Good);
    };
    let ship = placement.ship(hand.ship);
    match placement.landing(hand) {
        Ok(span) => {
            surface.span(format!("{ship} at {}: Enter drops it here.", span.in_words()), Role::Good)
        }
        Err(_) if !placement.draft().has_room_for(hand.ship) => {
            let boxed_out = format!("No room is left for the {ship}. Backspace takes a ship back.");
            surface.strong(boxed_out, Role::Bad)
        }
        Err(cause) if is_half_typed(&cause) => {
            surface.span("Type on, as in C3 or C3 DOWN. Esc cancels.", Role::Text)
        }
        Err(cause @ (PlacementError::Overlaps(_) | PlacementError::Touches(_))) => {
            let place = hand.span.in_words();
            surface.span(format!("{ship} at {place} {cause}. Move it clear."), Role::Bad)
        }
        Err(cause) => surface.span(wording::sentence(&cause), Role::Bad),
    }
}
