use std::sync::mpsc::{self, Receiver};

use super::*;

const NEW: bool = false;
const RESUMED: bool = true;

struct End {
    link: MemoryLink,
    events: Receiver<LinkEvent>,
    losses: Receiver<String>,
}

impl End {
    fn heard(&self) -> Vec<LinkEvent> {
        let is_news = |event: &LinkEvent| {
            !matches!(event, LinkEvent::Listening { .. } | LinkEvent::Seated { .. })
        };
        self.events.try_iter().filter(is_news).collect()
    }
}

fn connect(
    switchboard: &Arc<Switchboard>,
    who: &str,
    invitation: Invitation,
    is_resumed: bool,
) -> Result<End, SeatError> {
    let caller = Caller {
        folder: who.into(),
        id: PlayerId::Key(who.as_bytes()[0].into()),
        place: Arc::new([127, 0, 0, 1].into()),
        server: "127.0.0.1:2222".parse().unwrap(),
        longest_wait: String::new(),
    };
    let (sender, events) = mpsc::channel();
    let open_rules = invitation.code.is_none().then(String::new);
    let call = Call { invitation, is_resumed, name: who.into(), open_rules };
    let report = Box::new(move |event| drop(sender.send(event)));
    let (loss_sender, losses) = mpsc::channel();
    let record_loss = move |folder: &Path, _, seat, number| {
        loss_sender.send(format!("{} {seat} {number}", folder.display())).unwrap();
    };
    let link = switchboard.connect(&caller, call, report, Box::new(record_loss))?;
    Ok(End { link, events, losses })
}

fn host(switchboard: &Arc<Switchboard>, who: &str) -> End {
    connect(switchboard, who, Invitation::host_on_server(), NEW).unwrap()
}

fn join(switchboard: &Arc<Switchboard>, who: &str, code: Code) -> Result<End, SeatError> {
    connect(switchboard, who, Invitation::guest_on_server(code), NEW)
}

#[test]
fn a_resumed_game_takes_over_its_own_seat_and_nobody_elses() {
    let switchboard = Arc::default();
    let ann = host(&switchboard, "ann");
    let (code, line) = (ann.link.code, ["fire 1 A1".to_owned()]);
    let bob = join(&switchboard, "bob", code).unwrap();
    let resume = |who| connect(&switchboard, who, Invitation::guest_on_server(code), RESUMED);
    assert_eq!(join(&switchboard, "bob", code).err(), Some(SeatError::Taken));
    assert_eq!(resume("eve").err(), Some(SeatError::Taken));

    let bob_again = resume("bob").unwrap();
    let (first, second) = (Connection(bob.link.number), Connection(bob_again.link.number));
    assert!(matches!(bob.heard()[..], [LinkEvent::Up(_), LinkEvent::Failed(_)]));
    bob.link.send(second, &line);
    drop(bob);
    bob_again.link.send(first, &line);
    assert_eq!(ann.heard(), [LinkEvent::Up(first), LinkEvent::Dropped, LinkEvent::Up(second)]);

    bob_again.link.send(second, &line);
    drop(bob_again);
    assert_eq!(ann.heard(), [LinkEvent::Line(line[0].clone()), LinkEvent::Left]);
    drop(ann);
    assert!(lock(&switchboard.0).by_code.is_empty());
}

#[test]
fn an_invitation_is_listed_while_its_seat_is_free_and_is_kept_for_a_guest_who_has_placed() {
    let (switchboard, (sender, lists)) = (Arc::<Switchboard>::default(), mpsc::channel());
    let watcher: Arc<InvitationWatcher> = Arc::new(Box::new(move |list| {
        let _ = sender.send(list.iter().map(|open| &open.description[..1]).collect::<String>());
    }));
    switchboard.watch(PlayerId::Guest, &watcher);
    let (ann, bob) = (host(&switchboard, "A"), host(&switchboard, "B"));
    drop(join(&switchboard, "C", ann.link.code).unwrap());
    let placed = join(&switchboard, "D", ann.link.code).unwrap();
    ann.link.tell_server(ServerNote::CloseInvitation);
    drop((placed, bob));
    assert_eq!(lists.try_iter().collect::<Vec<_>>(), ["", "A", "AB", "B", "BA", "B", ""]);
    assert_eq!(join(&switchboard, "C", ann.link.code).err(), Some(SeatError::Taken));
    assert!(join(&switchboard, "D", ann.link.code).is_ok());
}

#[test]
fn a_claim_is_a_loss_for_whoever_sat_opposite() {
    let switchboard = Arc::default();
    let ann = host(&switchboard, "ann");
    drop(join(&switchboard, "bob", ann.link.code).unwrap());
    ann.link.tell_server(ServerNote::Claim(3));
    assert_eq!(ann.losses.try_recv().unwrap(), "bob guest 3");
}

#[test]
fn lines_are_kept_for_a_player_who_is_away_until_the_two_meet() {
    let switchboard = Arc::default();
    let ann = host(&switchboard, "ann");
    let guest = Invitation::guest_on_server(ann.link.code);
    let resume_bob = || connect(&switchboard, "bob", guest.clone(), RESUMED).unwrap();
    ann.link.tell_server(ServerNote::KeepForAbsentPlayer(vec!["claim".into()]));
    ann.link.tell_server(ServerNote::KeepForAbsentPlayer(vec!["resign".into()]));
    drop(ann);

    let bob = resume_bob();
    let looked_in = LinkEvent::Up(Connection(bob.link.number));
    assert_eq!(bob.heard(), [looked_in, LinkEvent::Line("resign".into()), LinkEvent::Left]);
    let host = Invitation { seat: Seat::Host, ..guest.clone() };
    drop((connect(&switchboard, "ann", host, RESUMED).unwrap(), bob));
    assert_eq!(resume_bob().heard(), []);
}

#[test]
fn after_too_many_wrong_codes_only_a_listed_one_is_taken() {
    let switchboard = Arc::default();
    let unlisted = Invitation { code: Some(Code::new(1)), ..Invitation::host_on_server() };
    let ann = connect(&switchboard, "ann", unlisted, RESUMED).unwrap();
    let listed = host(&switchboard, "bob");
    let wrong = [Code::new(2), Code::new(3)].into_iter().find(|&code| code != listed.link.code);
    for _ in 0..memory::MOST_PER_ADDRESS {
        assert_eq!(join(&switchboard, "eve", wrong.unwrap()).err(), Some(SeatError::WrongCode));
    }
    let refusal = join(&switchboard, "eve", ann.link.code).err();
    assert!(matches!(refusal, Some(SeatError::TooManyWrongCodes(_))), "{refusal:?}");
    assert!(join(&switchboard, "eve", listed.link.code).is_ok());
}
