//! The one measure of skill, and the scale that it is read against.

use crate::game::{Rules, Turn};

/// How many shots a player would have needed with even luck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aim {
    pub(crate) fired: usize,
    /// The shots that a good player would still have needed: none if the fleet was sunk.
    pub(crate) left: f64,
    /// The shots that luck saved. Bad luck is negative.
    pub(crate) luck: f64,
}

/// A shooter's mean shots against classic fleets laid at random.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub(crate) name: &'static str,
    pub(crate) shots: f64,
}

/// Best first. `docs/opponents.md` gives the source of each figure.
pub(crate) const SCALE: [Mark; 7] = [
    Mark { name: "Admiral", shots: 43.7 },
    Mark { name: "Captain", shots: 44.4 },
    Mark { name: "People", shots: 49.5 },
    Mark { name: "Commander", shots: 51.2 },
    Mark { name: "Hunter", shots: 59.6 },
    Mark { name: "Rookie", shots: 90.2 },
    Mark { name: "Random", shots: 95.4 },
];

impl Aim {
    /// In shots, so less is better.
    pub(crate) fn worth(self) -> f64 {
        self.fired as f64 + self.left + self.luck
    }
}

/// Whether sinking a fleet is the same task as in a classic game. Extra shots in a turn make no
/// difference to that, as long as each is answered at once.
pub(crate) fn fits_scale(rules: &Rules) -> bool {
    rules.turn() != Turn::Volley && rules.clone().with_turn(Turn::Single) == Rules::classic()
}

/// `between the Captain (44.4) and people's average (49.5)`.
pub(crate) fn place_on_scale(aim: f64) -> String {
    let named = |mark: &Mark| match mark.name {
        "People" => format!("people's average ({})", mark.shots),
        "Random" => format!("random fire ({})", mark.shots),
        level => format!("the {level} ({})", mark.shots),
    };
    let better = SCALE.iter().rfind(|mark| mark.shots < aim).map(named);
    let worse = SCALE.iter().find(|mark| mark.shots >= aim).map(named);
    match (better, worse) {
        (Some(better), Some(worse)) => format!("between {better} and {worse}"),
        (Some(better), None) => format!("behind {better}"),
        (None, worse) => format!("as good as {}", worse.unwrap_or_default()),
    }
}
