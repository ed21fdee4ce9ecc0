use super::*;
use crate::game::Rules;
use crate::testing::{MINI_ROWS, mini_record, square};

impl Session {
    /// Acts as a disk that is never late.
    pub(super) fn save_at_once(&mut self) {
        self.receive(Reply::Disk(DiskReply::Saved(Box::new(self.live.record.clone()))));
    }
}

fn open(record: Record) -> Session {
    Session::new(record.into(), &Preferences::default(), crate::rng::stream(0, 0))
}

fn place_rows(session: &mut Session) {
    session.place(Fleet::parse(MINI_ROWS, session.game().rules()).unwrap());
}

#[test]
fn a_bots_late_forfeit_does_not_end_the_rematch() {
    let mut session = open(mini_record("A1"));
    session.receive(BotReply::Ready { name: None, folder: None });
    session.resign();
    session.rematch(&Preferences::default());
    session.receive(BotReply::Forfeit("stalled".into()));
    assert_eq!(session.stage(), Stage::Placing(Side::First));
}

#[test]
fn a_hot_seat_is_handed_over_to_place_the_second_fleet_and_for_a_rematch() {
    let mut session = open(Record::hot_seat(&Rules::mini(), None, None));
    session.take_seat();
    place_rows(&mut session);
    assert_eq!(session.stage(), Stage::Handover(Side::Second));
    session.take_seat();
    place_rows(&mut session);
    assert_eq!(session.stage(), Stage::Aiming(Side::First));
    session.fire(&[square("D4")]).unwrap();
    session.save_at_once();
    assert_eq!(session.stage(), Stage::Aiming(Side::Second));
    session.take_events();
    session.resign();
    assert_eq!(session.take_events(), [SessionEvent::Ended { winner: Side::First }]);
    session.rematch(&Preferences::default());
    assert_eq!(session.stage(), Stage::Handover(Side::First));
}

#[test]
fn a_shot_is_shown_once_it_is_saved_or_the_disk_has_failed() {
    let mut session = open(mini_record("A1 A1"));
    session.take_events();
    let earlier = Box::new(session.record().clone());
    session.fire(&[square("B1")]).unwrap();
    session.receive(Reply::Disk(DiskReply::Saved(earlier)));
    assert_eq!((session.game().shots().len(), session.take_events()), (2, Vec::new()));
    assert_eq!(session.shots_in_flight().collect::<Vec<_>>(), [square("B1")]);

    session.save_at_once();
    assert_eq!((session.game().shots().len(), session.take_events().len()), (3, 1));

    session.receive(BotReply::Ready { name: None, folder: None });
    session.receive(BotReply::Shot(square("D4")));
    session.give_up_on_disk();
    session.fire(&[square("C1")]).unwrap();
    assert_eq!((session.game().shots().len(), session.is_unsaved()), (5, true));
}
