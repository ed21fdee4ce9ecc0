use crate::game::*;
use crate::testing::{ROWS, game, square};

/// The first side fires at these squares while the second works up from J10, finding only water.
fn fire_at(game: &mut Game, squares: &str) -> Vec<String> {
    let mut reports = Vec::new();
    for target in notation::squares(squares).unwrap() {
        reports.push(game.fire(Side::First, target).unwrap().to_string());
        while game.turn() == Some(Side::Second) {
            let ships = game.fleet(Side::First).unwrap().squares();
            let water = game.chart(Side::First).untried().filter(|&at| !ships.contains(at));
            game.fire(Side::Second, water.last().unwrap()).unwrap();
        }
    }
    reports
}

#[test]
fn a_destroyer_hit_once_floats_and_hit_twice_sinks() {
    let mut game = game(&Rules::classic(), ROWS);
    assert_eq!(fire_at(&mut game, "A9"), ["A9 hit"]);
    assert_eq!(game.chart(Side::Second).afloat().len(), 5);
    assert_eq!(fire_at(&mut game, "B9"), ["B9 sunk A9-B9 Destroyer"]);
    assert_eq!(game.chart(Side::Second).afloat().len(), 4);
}

#[test]
fn the_last_sinking_wins_at_once() {
    let mut game = game(&Rules::classic(), ROWS);
    fire_at(&mut game, "A1 B1 C1 D1 E1 A3 B3 C3 D3 A5 B5 C5 A7 B7 C7 A9");
    assert_eq!(game.winner(), None);
    assert_eq!(fire_at(&mut game, "B9"), ["B9 sunk A9-B9 Destroyer"]);
    assert_eq!(game.winner(), Some(Side::First));
    assert_eq!(game.fire(Side::Second, square("A1")), Err(Refusal::Over));
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let mut game = game(&Rules::classic(), ROWS);
    fire_at(&mut game, "A9");
    let before = game.clone();
    for (side, target, cause) in [
        (Side::First, "A9", "already fired at A9"),
        (Side::First, "K1", "K1 is off the board, which runs from A1 to J10"),
        (Side::Second, "A1", "it is the other side's turn"),
    ] {
        assert_eq!(game.fire(side, square(target)).unwrap_err().to_string(), cause);
        assert_eq!(game, before);
    }
}

#[test]
fn nobody_fires_before_both_fleets_are_placed() {
    let rules = Rules::classic();
    let mut game = Game::new(&rules);
    game.place(Side::Second, Fleet::parse(ROWS, &rules).unwrap()).unwrap();
    assert_eq!(game.fire(Side::First, Square::A1), Err(Refusal::NotPlaced));
    let mini = Fleet::parse("A1-C1 A3-B3", &Rules::mini()).unwrap();
    assert_eq!(game.place(Side::First, mini), Err(Refusal::OtherRules));
}

#[test]
fn a_streak_lasts_until_a_miss() {
    let mut game = game(&Rules::classic().with_turn(Turn::Streak), ROWS);
    for (target, next) in [("A9", Side::First), ("B9", Side::First), ("C9", Side::Second)] {
        game.fire(Side::First, square(target)).unwrap();
        assert_eq!(game.turn(), Some(next));
    }
}

#[test]
fn a_salvo_has_a_shot_for_each_ship_afloat() {
    let mut game = game(&Rules::classic().with_turn(Turn::Salvo), ROWS);
    for target in notation::squares("A9 B9 J1 J2 J3").unwrap() {
        game.fire(Side::First, target).unwrap();
    }
    assert_eq!((game.turn(), game.shots_left()), (Some(Side::Second), 4));
}

#[test]
fn a_name_only_sinking_shows_no_squares() {
    let mut game = game(&Rules::classic().with_sinking(Sinking::Name), ROWS);
    assert_eq!(fire_at(&mut game, "A9 B9"), ["A9 hit", "B9 sunk Destroyer"]);
    assert!(game.chart(Side::Second).wrecks().is_empty());
}

#[test]
fn a_revealed_fleet_must_bear_out_its_reports() {
    let rules = Rules::mini();
    let fleet = |text| Fleet::parse(text, &rules).unwrap();
    let mut game = Game::new(&rules);
    game.place(Side::First, fleet("A1-C1 A3-B3")).unwrap();
    game.conceal(Side::Second).unwrap();
    game.apply(Side::First, Report::parse("A1 miss", &rules).unwrap()).unwrap();
    let lie = game.reveal(Side::Second, fleet("A1-C1 A3-B3")).unwrap_err();
    assert_eq!(lie.to_string(), r#"the report was "A1 miss", but the fleet gives "A1 hit""#);
    assert_eq!(game.reveal(Side::Second, fleet("B1-D1 A3-B3")), Ok(()));
}

#[test]
fn fleets_are_checked_whole() {
    let apart = Rules::mini().with_touching(false);
    let cause = |text| Fleet::parse(text, &apart).unwrap_err().to_string();
    assert_eq!(cause("A1-C1"), "the fleet has 2 ships, not 1");
    assert_eq!(cause("A1-B1 A3-B3"), "wrong length: the Cruiser is 3 long, not 2");
    assert_eq!(cause("C1-E1 A3-B3"), "E1 is off the board, which runs from A1 to D4");
    assert_eq!(cause("A1-C1 D2-D3"), "touches the Cruiser");
    assert!(Fleet::parse("B1-D1 D3-D4", &apart).is_ok(), "a ship may end on the last column");
}
