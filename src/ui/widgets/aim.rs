//! The text that says where the player is aiming. The battle, paper games and drills share it.

use crate::app::parts::crosshair::Crosshair;
use crate::app::parts::field::Field;
use crate::odds::Odds;
use crate::session::wording;
use crate::ui::theme::glyph;

/// The name of the crosshair's square, with its chance if there are odds. While the player is
/// typing anything other than that name, it is the typed text instead.
pub(crate) fn target(crosshair: &Crosshair, odds: Option<&Odds>) -> String {
    let square = crosshair.square;
    let just_the_square = format!("{square}{}", glyph::CARET);
    match (crosshair.typed.field().map(typed), odds) {
        (Some(typed), _) if !typed.eq_ignore_ascii_case(&just_the_square) => typed,
        (_, Some(odds)) => wording::chance(odds, square),
        (_, None) => square.to_string(),
    }
}

/// A field's text, with a mark at its caret.
pub(crate) fn typed(field: &Field) -> String {
    let (before, after) = field.split_at_caret();
    format!("{before}{}{after}", glyph::CARET)
}
