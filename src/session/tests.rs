use super::*;
use crate::game::Rules;
use crate::testing::{MINI_ROWS, mini_record, square};

fn open(record: Record) -> Session {
    Session::new(record.into(), &Preferences::default())
}

fn place_rows(session: &mut Session) {
    session.place(Fleet::parse(MINI_ROWS, session.game().rules()).unwrap());
}

#[test]
fn a_bots_late_forfeit_does_not_end_the_rematch() {
    let mut session = open(mini_record("A1"));
    session.receive(Reply::BotReady(None));
    session.resign();
    session.rematch(2, &Preferences::default());
    session.receive(Reply::BotForfeit("stalled".into()));
    assert_eq!(session.stage(), Stage::Placing(Side::First));
}

#[test]
fn a_hot_seat_takes_no_move_until_the_keyboard_is_handed_over() {
    let mut session = open(Record::hot_seat(&Rules::mini(), None, None));
    for to in [Side::Second, Side::First] {
        place_rows(&mut session);
        assert_eq!(session.stage(), Stage::Handover(to));
        assert!(session.fire(&[Square::A1]).is_err());
        session.take_seat();
    }
    session.take_events();
    session.fire(&[square("D4")]).unwrap();
    let shot = SessionEvent::Shot(session.game().shots()[0].clone());
    let handover = SessionEvent::Handover { to: Side::Second, changes_hands: true };
    assert_eq!(session.take_events(), [shot, handover]);
    session.take_seat();
    session.resign();
    assert_eq!(session.take_events(), [SessionEvent::Ended { winner: Side::First }]);
}
