use super::*;
use crate::game::Rules;
use crate::testing::square;

#[test]
fn the_empty_classic_board_has_the_known_counts() {
    let odds = Odds::of(&Chart::new(&Rules::classic())).unwrap();
    assert_eq!(odds.layouts(), Some(30_093_975_536));
    let percent = |at| format!("{:.2}", 100.0 * odds.chance(square(at)));
    assert_eq!([percent("A1"), percent("E5")], ["8.00", "21.36"]);
    assert_eq!(odds.best(), Some(square("E5")));

    let apart = Odds::of(&Chart::new(&Rules::classic().with_touching(false))).unwrap();
    assert_eq!(apart.layouts(), Some(3_851_502_784));
}
