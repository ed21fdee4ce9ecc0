use super::Side;

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Victory { winner: Side },
    Resignation { loser: Side },
    Forfeit { loser: Side, reason: String },
}

impl Ending {
    pub(crate) fn winner(&self) -> Side {
        match self {
            Self::Victory { winner } => *winner,
            Self::Resignation { loser } | Self::Forfeit { loser, .. } => loser.other(),
        }
    }
}
