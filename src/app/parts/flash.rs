//! Short effects on the water. They only decorate: the game has already moved on.

use std::time::Duration;

use crate::game::{Outcome, Shot, Side, Span, Square};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flash {
    /// Whose sea it is on.
    pub(crate) sea: Side,
    pub(crate) kind: FlashKind,
    pub(in crate::app) age: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FlashKind {
    Splash(Square),
    Hit(Square),
    /// Of as much of the ship as the report showed.
    Sinking(Span),
    Fireworks,
}

impl Flash {
    pub(in crate::app) fn of(Shot { by, report }: &Shot) -> Self {
        let kind = match report.outcome {
            Outcome::Miss => FlashKind::Splash(report.square),
            Outcome::Hit => FlashKind::Hit(report.square),
            Outcome::Sunk { span, .. } => FlashKind::Sinking(span.unwrap_or(report.square.into())),
        };
        Self { sea: by.other(), kind, age: Duration::ZERO }
    }

    pub(in crate::app) fn fireworks(winner: Side) -> Self {
        Self { sea: winner.other(), kind: FlashKind::Fireworks, age: Duration::ZERO }
    }

    /// How far it has run, from 0 to 1.
    pub(crate) fn progress(&self) -> f32 {
        self.age.div_duration_f32(Duration::from_millis(match self.kind {
            FlashKind::Splash(_) | FlashKind::Hit(_) => 420,
            FlashKind::Sinking(_) => 800,
            FlashKind::Fireworks => 2200,
        }))
    }
}
