//! The fitted weights that say what a shot is worth, where a sure hit on a ship already found is
//! worth one.
//!
//! The seven weights below, with `search` on a roomy board, were fitted by policy gradient to
//! luck-adjusted classic games: once against uniform fleets, and once against fleets that lean to
//! the rim as people's do. They are a blend of the two fits. Beside the first fit alone, the blend
//! saves 0.23 shots against people's fleets and costs 0.03 against uniform ones.
//!
//! The program that fitted them was scratch code and is not in the repository, so the fit cannot be
//! run again. They were fitted together, and there is no figure for what one is worth alone.

use crate::game::Rules;

/// What a hit gains by sinking its ship, which settles where that lay.
pub(super) const SINKING: f64 = 0.46;
/// For the shortest ship not yet found: its chance on a square, over that on its best square.
pub(super) const CHANCE: f64 = 0.49;
/// The square of that. It levels off the likelier squares, any of which will have its turn.
pub(super) const CHANCE_SQUARED: f64 = -0.315;
/// Its mean chance on the four squares beside, so that a peak beats a plateau. Here are the places
/// left for a Destroyer on each square:
///
/// ```text
///     . 1 .      . 4 .      Both middles are as likely to hit. A miss on the left also clears the
///     1 4 1      4 4 4      four squares beside it. On the right they still hold three places each,
///     . 1 .      . 4 .      so that middle is marked down four times as much.
/// ```
pub(super) const CHANCE_BESIDE: f64 = -0.05;
/// The merit of its net, unless a hit is being followed up.
pub(super) const NET: f64 = 0.14;
/// The cheaper colour of the chessboard, if the ship has two squares.
pub(super) const COLOUR: f64 = 0.06;
/// For each other ship: the merit of its net, over its length.
pub(super) const OTHER_NET: f64 = 0.24;

/// A board is roomy if the ships fill at most this share of it, and crowded from the second on.
const ROOMY_FILL: f64 = 0.2;
const CROWDED_FILL: f64 = 0.45;

/// The weights that depend on how crowded the board is. But for `search` on a roomy board, they
/// and the two fills are settings with no recorded fit.
pub(super) struct Balance {
    /// A square this likely to hold a ship already hit is tried before any search.
    pub(super) lead: f64,
    /// What the likeliest square to find a ship is worth for that.
    pub(super) search: f64,
    /// How much it heeds what a shot leaves for later, from 0 to 1.
    pub(super) planning: f64,
}

const ROOMY: Balance = Balance { lead: 0.1, search: 0.53, planning: 1.0 };
/// Here wrecks break up any net long before it is finished, and most fleets counted do overlap.
/// These were tuned on crowded boards, where the Admiral had done no better than the Captain.
const CROWDED: Balance = Balance { lead: 0.25, search: 0.7, planning: 0.0 };

impl Balance {
    /// Somewhere between the two.
    pub(super) fn of(rules: &Rules) -> Self {
        let fill = rules.ship_squares() as f64 / rules.size().area() as f64;
        let crowding = ((fill - ROOMY_FILL) / (CROWDED_FILL - ROOMY_FILL)).clamp(0.0, 1.0);
        let between = |roomy: f64, crowded: f64| roomy + crowding * (crowded - roomy);
        Self {
            lead: between(ROOMY.lead, CROWDED.lead),
            search: between(ROOMY.search, CROWDED.search),
            planning: between(ROOMY.planning, CROWDED.planning),
        }
    }
}
