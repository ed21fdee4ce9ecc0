//! The battle in a hot seat: each player's shots under their name, and no fleet.

use ratatui::layout::Constraint::Length;
use ratatui::layout::Layout;

use super::battle;
use crate::app::game_screen::GameScreen;
use crate::app::side_by_side::SideBySide;
use crate::game::{Side, Square};
use crate::session::wording;
use crate::ui::Visibility;
use crate::ui::board::Board;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::{BoardPlace, Table};
use crate::ui::theme::Role;
use crate::ui::widgets::fleet::FleetPanel;

pub(super) fn draw(both: &SideBySide, screen: &GameScreen, table: Table, canvas: &mut Canvas<'_>) {
    let (battle, record) = (both.battle(), screen.session.record());
    let shown = match table.left {
        Some(left) => vec![(Side::First, left), (Side::Second, table.right)],
        None => {
            canvas.hotspots.visibility = Visibility::Part;
            // The shot that ended a turn is seen to land before the next player's board comes up.
            let is_others = both.is_landing() || battle.own_view.is_some();
            vec![(if is_others { battle.side.other() } else { battle.side }, table.right)]
        }
    };
    for (side, place) in shown {
        draw_shots(side, both, screen, place, canvas);
    }
    let fleet = |side| {
        let name = record.names[side].to_string();
        FleetPanel::at_sea(canvas.theme, name, record.game.chart(side), &[])
    };
    battle::draw_panels(Side::BOTH.map(fleet), table, canvas);
    battle::draw_footer(battle, screen, table, canvas);
}

fn draw_shots(
    side: Side,
    both: &SideBySide,
    screen: &GameScreen,
    place: BoardPlace,
    canvas: &mut Canvas<'_>,
) {
    let (battle, record) = (both.battle(), screen.session.record());
    let name = &record.names[side];
    let sea = |title: String| Board {
        short_title: Some(name.to_string()),
        player: Some(side),
        ..battle::sea(&title, side.other(), screen)
    };
    if side == battle.side {
        return battle::draw_target(sea(format!("{name}'s turn")), battle, screen, place, canvas);
    }
    let board = Board {
        pencil: record.marks[side],
        last_shots: battle::last_turn(&record.game, side),
        looked_at: battle.own_view,
        ..sea(wording::target_title(record, side))
    };
    board.draw(place, canvas);
}

/// The player's own ships, while the other looks away.
pub(super) fn draw_own_fleet(
    side: Side,
    looked_at: Square,
    screen: &GameScreen,
    canvas: &mut Canvas<'_>,
) {
    let record = screen.session.record();
    let (game, table) = (&record.game, canvas.table(record.rules()).for_enemy_alone());
    let (chart, ships) = (game.chart(side), game.spans(side));
    let board = Board { ships, looked_at: Some(looked_at), ..Board::new("Your fleet", chart) };
    board.draw(table.right, canvas);
    let panel = FleetPanel::at_sea(canvas.theme, record.names[side].to_string(), chart, ships);
    canvas.render(panel.enlarged(table.right.scale, table.panel), table.panel);

    let [warning, way_back] = Layout::vertical([Length(1); 2]).areas(table.footer);
    let other = &record.names[side.other()];
    canvas.render(canvas.strong(format!("No peeking, {other}!"), Role::Accent), warning);
    canvas.write("Enter hides it again.", Role::Dim, way_back);
}
