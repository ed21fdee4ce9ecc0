//! What a review comes to, in sentences.

use super::Review;
use crate::coach::{self, Aim};
use crate::game::Side;
use crate::session::record::Record;
use crate::session::wording;

/// `You took 52 shots. Your aim was worth 47; the rest was luck.`
pub(crate) fn aim(record: &Record, side: Side, aim: Aim) -> String {
    let (who, shots) = (wording::who(record, side), wording::count(aim.fired, "shot"));
    let (worth, left) = (aim.worth().round(), aim.left.round());
    let took = match left {
        0.0 => format!("{who} took {shots}"),
        _ => format!("{who} fired {}, with about {left} to go", aim.fired),
    };
    let luck = match worth - left - aim.fired as f64 {
        0.0 => "luck was even".into(),
        ..0.0 => "the rest was luck".into(),
        saved => format!("luck saved {saved}"),
    };
    let whose = if record.you() == Some(side) { "Your" } else { "The" };
    format!("{took}. {whose} aim was worth {worth}; {luck}.")
}

/// The aim and where it stands, once it is known.
pub(crate) fn verdict(record: &Record, review: &Review, side: Side) -> Option<String> {
    let measured = review.aim(side)?;
    let mut verdict = aim(record, side, measured);
    if coach::fits_scale(record.rules()) {
        verdict += &format!(" That is {}.", coach::place_on_scale(measured.worth()));
    }
    Some(verdict)
}

/// The habit that cost the most and its cure, once every shot is judged.
pub(crate) fn habit(review: &Review, side: Side) -> Option<String> {
    review.aim(side)?;
    Some(match review.costliest_habit(side) {
        Some((mistake, times)) => {
            let times = wording::count(times, "time");
            format!("Costliest habit: {} ({times}). {}", mistake.habit(), mistake.cure())
        }
        None => "No shot was a real mistake.".into(),
    })
}

/// How well the side hid its fleet, and why.
pub(crate) fn hiding(record: &Record, review: &Review, side: Side) -> Option<String> {
    let whose = match record.you() == Some(side) {
        true => "your".into(),
        false => format!("{}'s", record.names[side]),
    };
    Some(review.concealment(side)?.sentences(&whose).join(" "))
}
