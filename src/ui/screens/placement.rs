//! Placing a fleet: the board, the ships still to place, and whether the one in hand may be dropped.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use strum::VariantArray;

use crate::app::keys::Action;
use crate::app::placement::Placement;
use crate::game::{self, Chart, NotationError, PlacementError, SquareSet};
use crate::layout::Mode;
use crate::session::{Session, wording};
use crate::ui::board::{Board, Class, DrawnShip, Paint};
use crate::ui::geometry::{BoardPlace, GameLayout, below};
use crate::ui::surface::Surface;
use crate::ui::theme::{Role, Theme};
use crate::ui::widgets::fleet::{Condition, ShipList};
use crate::ui::widgets::form;
use crate::ui::{Target, text};

/// A narrower side panel names the suggested fleets without describing them.
const DESCRIBING_WIDTH: u16 = 24;
const SUGGESTIONS_HEIGHT: u16 = 4;

pub(super) fn draw(
    placement: &Placement,
    session: &Session,
    layout: GameLayout,
    surface: &mut Surface<'_>,
) {
    draw_board(placement, layout.sea, surface);
    let order = wording::place_your_fleet(session.record(), placement.side);
    let notes = surface.paragraph(surface.strong(order, Role::Accent), layout.text());
    draw_notes(placement, session, notes, surface);

    let dock = Rect { height: layout.side.height - SUGGESTIONS_HEIGHT - 1, ..layout.side };
    let (placed, all) =
        (placement.draft().spans().count(), placement.draft().rules().ships().len());
    let list =
        surface.paragraph(surface.strong(format!("{placed} of {all} placed"), Role::Text), dock);
    surface.render(ships(placement, surface.theme), list);
    draw_suggestions(below(layout.side, dock.height + 1), surface);
}

fn draw_board(placement: &Placement, place: BoardPlace, surface: &mut Surface<'_>) {
    let rules = placement.draft().rules();
    let (chart, ships) = (Chart::new(rules), placement.draft().spans().collect::<Vec<_>>());
    let paint = match placement.hand.map(|hand| placement.landing(hand)) {
        Some(Err(cause)) if !is_half_typed(&cause) => Paint::Forbidden,
        _ => Paint::Allowed,
    };
    let is_beside = |at: &game::Square| ships.iter().any(|ship| ship.distance((*at).into()) == 1);
    let cleared = match rules.touching() {
        true => SquareSet::default(),
        false => rules.size().squares().filter(is_beside).collect(),
    };
    let in_hand = placement.hand.map(|hand| DrawnShip {
        span: hand.span,
        class: Class::of(placement.ship(hand.ship)),
        paint,
    });
    let board = Board {
        ships: &ships,
        draft: Some(placement.draft()),
        in_hand,
        cleared,
        is_pointed_at: placement.is_pointed_at,
        ..Board::new("Your fleet", &chart)
    };
    surface.hotspots.grid = Some(board.draw(place, surface));
}

fn draw_notes(placement: &Placement, session: &Session, room: Rect, surface: &mut Surface<'_>) {
    let record = session.record();
    let mut lines = vec![status(placement, surface)];
    if placement.can_bring_back() {
        lines.push(surface.span("Backspace brings back the ships you placed.", Role::Text).into());
    }
    lines.extend(
        wording::link_trouble(session).map(|trouble| surface.span(trouble, Role::Bad).into()),
    );
    if let Some(rules) = wording::hosts_rules(record) {
        lines.push(rules[1..].join(" ").into());
        if text::total_height(&lines, room.width) > room.height {
            lines.pop();
            lines.push("Press ? for the host's rules.".into());
        }
    }
    lines.extend(wording::studied(record).map(|studied| surface.span(studied, Role::Dim).into()));
    surface.wrap(lines, room);
}

fn ships(placement: &Placement, theme: Theme) -> ShipList<'_> {
    let condition = |index| match placement.draft().span(index) {
        Some(_) => Condition::Afloat { hits: 0 },
        None if placement.hand.is_some_and(|hand| hand.ship == index) => Condition::InHand,
        None => Condition::InDock,
    };
    let ships = placement.draft().rules().ships().iter().enumerate();
    ShipList { theme, ships: ships.map(|(index, ship)| (ship, condition(index))).collect() }
}

fn draw_suggestions(area: Rect, surface: &mut Surface<'_>) {
    let list = surface.paragraph(surface.strong("Or take a suggestion", Role::Text), area);
    let effects = ["anywhere", "side by side", "far apart"];
    for ((key, row), (mode, effect)) in
        (1..).zip(list.rows()).zip(Mode::VARIANTS.iter().copied().zip(effects))
    {
        let effect = if area.width < DESCRIBING_WIDTH { "" } else { effect };
        let line = vec![
            surface.strong(format!("{key}  "), Role::Accent),
            Span::raw(format!("{:<8}", wording::capital(&mode))),
            surface.span(effect, Role::Dim),
        ];
        surface.render(Line::from(line), row);
        surface.hotspots.add(row, Target::Button(Action::Suggest(mode)));
    }
}

/// Whether more typing may yet mend it, so that it is not shown as a mistake.
fn is_half_typed(cause: &PlacementError) -> bool {
    matches!(cause, PlacementError::Notation(NotationError::NotAShip(_) | NotationError::Empty))
}

/// What Enter would do.
fn verdict(placement: &Placement, surface: &Surface<'_>) -> Span<'static> {
    if let Some(complaint) = &placement.complaint {
        return surface.strong(wording::sentence(complaint), Role::Bad);
    }
    if let Some(cause) = game::notation::other_alphabet(placement.typed.text()) {
        return surface.strong(wording::sentence(&cause), Role::Bad);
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
        Err(cause @ (PlacementError::Overlaps(_) | PlacementError::Touches(_))) => surface
            .span(format!("{ship} at {} {cause}. Move it clear.", hand.span.in_words()), Role::Bad),
        Err(cause) => surface.span(wording::sentence(&cause), Role::Bad),
    }
}

fn status(placement: &Placement, surface: &Surface<'_>) -> Line<'static> {
    let verdict = verdict(placement, surface);
    let Some(field) = placement.typed.field() else { return verdict.into() };
    Line::from_iter(form::with_caret(field, surface).into_iter().chain(["  ".into(), verdict]))
}
