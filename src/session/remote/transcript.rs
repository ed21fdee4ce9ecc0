//! What this side has said in a game, worked out from its record.

use crate::game::{Shot, notation};
use crate::network::{Commitment, Message, Readiness, Seat};
use crate::session::record::{Record, Remote};

/// The lines before `start`: our name, and from a host the rules and the score.
pub(super) fn introduction(record: &Record) -> Vec<String> {
    let mut lines = vec![Message::Name(record.names[record.side()].to_string()).to_string()];
    if record.remote().is_some_and(|remote| remote.invitation.seat == Seat::Host) {
        let [host, guest] = record.sides().map(|side| record.earlier_wins[side]);
        lines.extend(notation::rule_lines(record.rules()));
        lines.push(Message::Score { host, guest }.to_string());
    }
    lines
}

/// Everything, from `start` on.
pub(super) fn of(record: &Record) -> Vec<Message> {
    let Some(Remote { number, .. }) = record.remote() else { return Vec::new() };
    let us = record.side();
    let mut said = vec![Message::Start { number: *number, readiness: readiness(record) }];
    said.extend(commitment(record));
    for (number, Shot { by, report }) in (1..).zip(record.game.shots()) {
        said.push(if *by == us {
            Message::Fire { number, square: report.square }
        } else {
            Message::Report { number, report: report.clone() }
        });
    }
    said.extend(unanswered_shots(record));
    said.extend(record.assisted[us].then_some(Message::Assisted));
    said.extend((record.game.resigner() == Some(us)).then_some(Message::Resign));
    said.extend(reveal(record));
    said.extend(record.is_finished().then_some(Message::Verified));
    said
}

/// All that an absent player needs to know of a game that we have ended or claimed.
pub(super) fn parting_word(record: &Record) -> Option<Vec<String>> {
    let has_claimed = record.claimed_by() == Some(record.side());
    if !has_claimed && record.game.ending().is_none() {
        return None;
    }
    let said = of(record).into_iter().chain(has_claimed.then_some(Message::Claim));
    Some(introduction(record).into_iter().chain(said.map(|line| line.to_string())).collect())
}

pub(super) fn readiness(record: &Record) -> Readiness {
    let has_begun = !record.game.shots().is_empty() || record.game.ending().is_some();
    match record.remote() {
        Some(remote) if has_begun || !remote.aimed.is_empty() => Readiness::Fighting,
        Some(Remote { salt: Some(_), .. }) => Readiness::Placed,
        _ => Readiness::Placing,
    }
}

pub(super) fn commitment(record: &Record) -> Option<Message> {
    let (remote, fleet) = record.remote().zip(record.game.fleet(record.side()))?;
    Some(Message::Commit(Commitment::to(fleet.spans(), remote.invitation.seat, remote.salt?)))
}

pub(super) fn unanswered_shots(record: &Record) -> Vec<Message> {
    let aimed = record.remote().map_or(&[][..], |remote| &remote.aimed);
    let numbers = record.game.shots().len() + 1..;
    numbers.zip(aimed).map(|(number, &square)| Message::Fire { number, square }).collect()
}

/// The only message that holds the fleet, and there is none until the game is over.
pub(super) fn reveal(record: &Record) -> Option<Message> {
    record.game.ending()?;
    let spans = record.game.fleet(record.side())?.spans().to_vec();
    Some(Message::Reveal { salt: record.remote()?.salt?, spans })
}
