use super::{Game, Refusal, Square};

/// The shots of a volley while they are being chosen. Until it is fired, any can be taken back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Volley(Vec<Square>);

impl Volley {
    pub(crate) fn squares(&self) -> &[Square] {
        &self.0
    }

    pub(crate) fn is_full(&self, game: &Game) -> bool {
        self.0.len() == game.shots_at_once()
    }

    /// Adds a shot for the side whose turn it is.
    pub(crate) fn add(&mut self, square: Square, game: &Game) -> Result<(), Refusal> {
        game.check_shot(game.turn().ok_or(Refusal::Over)?, square)?;
        if self.0.contains(&square) {
            return Err(Refusal::Repeated(square));
        }
        if self.is_full(game) {
            return Err(Refusal::ShotCount { expected: self.0.len(), found: self.0.len() + 1 });
        }
        self.0.push(square);
        Ok(())
    }

    /// Returns whether the square had been chosen.
    pub(crate) fn take_back(&mut self, square: Square) -> bool {
        let was_chosen = self.0.contains(&square);
        self.0.retain(|&chosen| chosen != square);
        was_chosen
    }

    pub(crate) fn take_back_last(&mut self) {
        self.0.pop();
    }
}
