//! The figures that depend on how crowded the board is.

use crate::game::Rules;

/// A board is roomy if the ships fill at most this share of it, and crowded from the second on.
const ROOMY_FILL: f64 = 0.2;
const CROWDED_FILL: f64 = 0.45;

pub(super) struct Balance {
    /// A square this likely to hold a ship already hit is tried before any search.
    pub(super) lead: f64,
    /// What the likeliest square to find a ship is worth for that, where a sure hit on a ship
    /// already found is worth one.
    pub(super) search: f64,
    /// How much it heeds what a shot leaves for later, from 0 to 1.
    pub(super) planning: f64,
    /// The endgame starts at this many fleets, counted as if ships could overlap. Any sooner it
    /// takes much longer and chooses little better.
    pub(super) endgame: f64,
}

const ROOMY: Balance = Balance { lead: 0.1, search: 0.53, planning: 1.0, endgame: 12_000.0 };
/// Here wrecks break up any net long before it is finished, and most fleets counted do overlap.
const CROWDED: Balance = Balance { lead: 0.25, search: 0.7, planning: 0.0, endgame: 50_000.0 };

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
            endgame: between(ROOMY.endgame, CROWDED.endgame),
        }
    }
}
