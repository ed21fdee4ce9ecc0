//! The set-up screens for playing with somebody else.

use crate::app::keys::{Action, Scene, Typing};
use crate::app::parts::field::Field;
use crate::app::parts::form::{self, Form, Row};
use crate::app::{Context, Controls, Job, Transition};
use crate::game::{PerSide, Side};
use crate::network::{self, DEFAULT_PORT, Invitation, Medium, OpenInvitation};
use crate::session::preferences::Preferences;
use crate::session::record::{Name, Record};
use crate::session::solo::{Challenge, Source};
use crate::session::{Plan, wording};

const MAX_PORT_CHARS: usize = 5;
const MAX_INVITATION_CHARS: usize = 300;
/// Where the rows of [`Venue::Accept`] are: the code, and the first open invitation.
const CODE_ROW: usize = 1;
const FIRST_OPEN_ROW: usize = 3;

/// The form for two players, and for challenges. The venue in its first row decides the others.
#[derive(Debug)]
pub(crate) struct Friends {
    pub(crate) at: usize,
    pub(crate) venue: Venue,
    pub(crate) complaint: Option<String>,
    venues: &'static [Venue],
    name: Field,
    /// The names of both players in a hot seat.
    players: PerSide<Field>,
    port: Field,
    /// What a friend sent: an address and a code, a server's code, or a challenge.
    invitation: Field,
    /// On a server, the visitors who will play anyone.
    open: Vec<OpenInvitation>,
    watching: Job<Vec<OpenInvitation>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Venue {
    HotSeat,
    Host,
    Join,
    SendChallenge,
    TakeChallenge,
    // A server has these three in place of `Host` and `Join`.
    InviteFriend,
    InviteAnyone,
    Accept,
}

impl Venue {
    pub(crate) const CHALLENGES: &[Self] = &[Self::SendChallenge, Self::TakeChallenge];

    /// The ways that two can play at the same time on this machine.
    pub(super) fn live(context: &Context) -> &'static [Self] {
        match context.machine.medium() {
            Medium::Tcp => &[Self::HotSeat, Self::Host, Self::Join],
            Medium::Server => {
                &[Self::InviteFriend, Self::Accept, Self::InviteAnyone, Self::HotSeat]
            }
        }
    }
}

impl Friends {
    pub(super) fn open(venues: &'static [Venue], context: &mut Context) -> Transition {
        let players = context.preferences.seat(PerSide::default());
        Transition::open(Self {
            at: 0,
            venue: venues[0],
            complaint: None,
            venues,
            name: Field::new(context.preferences.name.as_ref(), Name::MAX_CHARS),
            players: PerSide::from_fn(|side| Field::new(players[side].as_ref(), Name::MAX_CHARS)),
            port: Field::new(Some(DEFAULT_PORT), MAX_PORT_CHARS),
            invitation: Field::new(None::<Invitation>, MAX_INVITATION_CHARS),
            open: Vec::new(),
            watching: context.watch_invitations(),
        })
    }

    /// Comes back from a game that could not be played.
    pub(in crate::app) fn reopen(&mut self, cause: String, context: &mut Context) {
        self.watching = context.watch_invitations();
        self.complaint = Some(cause);
    }

    fn chosen_invitation(&self) -> Option<&OpenInvitation> {
        self.open.get(self.at.checked_sub(FIRST_OPEN_ROW)?)
    }

    fn start(&self, context: &mut Context) -> Result<Transition, String> {
        let (name, pasted) = (Name::new(self.name.text()), self.invitation.text());
        let rules = &context.preferences.rules;
        let invitation = match (self.venue, self.chosen_invitation()) {
            (Venue::HotSeat, _) => {
                let [first, second] = Side::BOTH.map(|side| Name::new(self.players[side].text()));
                return Ok(Transition::play(Record::hot_seat(rules, first, second)));
            }
            (Venue::SendChallenge, _) => return Ok(Transition::play(Record::challenging())),
            (Venue::TakeChallenge, _) => return self.take_challenge(context),
            (Venue::Join | Venue::Accept, None) if Challenge::is_named_in(pasted) => {
                return self.take_challenge(context);
            }
            (Venue::Host, _) => Invitation::host(None, network::parse_port(self.port.text())?),
            (Venue::Join, _) => Invitation::from_command(pasted)?,
            (Venue::InviteFriend | Venue::InviteAnyone, _) => Invitation::host_on_server(),
            (Venue::Accept, Some(open)) => Invitation::guest_on_server(open.code),
            (Venue::Accept, None) => Invitation::from_server_command(pasted)?,
        };
        let is_open = self.venue == Venue::InviteAnyone;
        Ok(Transition::play(Plan { is_open, ..Record::networked(invitation, rules, name).into() }))
    }

    fn take_challenge(&self, context: &mut Context) -> Result<Transition, String> {
        let challenge = self.invitation.text().parse::<Challenge>();
        let source = Source::Challenge(challenge.map_err(|cause| cause.to_string())?);
        let name = Name::new(self.name.text());
        Ok(context.load(
            move |store, machine| store.attempt(source, machine.today(), name),
            |plan, _| Transition::play(plan),
        ))
    }
}

impl Form for Friends {
    fn rows(&self, _: &Preferences) -> Vec<Row<Self>> {
        let name = |usual| {
            Row::text("Your name", &self.name, usual, |form: &mut Self, key, _| form.name.edit(key))
        };
        let player = |label, side, usual| {
            let edit = move |form: &mut Self, key, _: &mut Context| form.players[side].edit(key);
            Row::text(label, &self.players[side], usual, edit)
        };
        let invitation = |label, example| {
            let edit = |form: &mut Self, key, _: &mut Context| form.invitation.edit(key);
            Row::text(label, &self.invitation, example, edit)
        };
        let (title, about, mut rows) = match self.venue {
            Venue::HotSeat => (
                "At this keyboard",
                "Hide your fleets in turn, then play side by side.",
                vec![
                    player("Fires first", Side::First, Name::FIRST),
                    player("Fires second", Side::Second, Name::SECOND),
                ],
            ),
            Venue::Host => {
                let edit = |form: &mut Self, key, _: &mut Context| form.port.edit(key);
                let port = Row::text("Port", &self.port, "", edit).about("0 takes any free port.");
                let about = "You get a command for your friend to run.";
                ("Host a game", about, vec![name(Name::HOST), port])
            }
            Venue::Join => {
                let address = invitation("Invitation", "ADDRESS:PORT CODE").about(
                    "Type the address and the code on the host's screen, or paste the whole command.",
                );
                let about = "Your friend hosts, and sets the rules.";
                ("Join a game", about, vec![address, name(Name::GUEST)])
            }
            Venue::SendChallenge => {
                let about = "Hide a fleet, and get a line for a friend to play at any time.";
                ("Send a challenge", about, Vec::new())
            }
            Venue::TakeChallenge => {
                let about = "Paste the line that a friend sent, and sink their fleet.";
                ("Take a challenge", about, vec![invitation("Code", "XXXX-XXXX-XXXX")])
            }
            Venue::InviteFriend => {
                ("Invite a friend", "You get a code for your friend.", vec![name(Name::HOST)])
            }
            Venue::InviteAnyone => {
                let about = "Everyone on this server sees your name and rules.";
                ("Invite anyone", about, vec![name(Name::HOST)])
            }
            Venue::Accept => {
                let about = match self.open.is_empty() {
                    true => "Type a friend's code. No invitation is open just now.",
                    false => "Type a friend's code, or choose an open invitation.",
                };
                let mut rows = vec![invitation("Code", "000-000-000"), name(Name::GUEST)];
                rows.extend(open_rows(&self.open, "Enter joins this game."));
                ("Join a game", about, rows)
            }
        };
        let label = if self.venues == Venue::CHALLENGES { "What" } else { "Where" };
        let go_to = |form: &mut Self, venue, _: &mut Context| form.venue = venue;
        rows.insert(0, Row::choice(label, title, (self.venues, &self.venue), go_to));
        rows.into_iter()
            .map(|row| if row.about.is_empty() { row.about(about) } else { row })
            .collect()
    }
}

impl Controls for Friends {
    fn scene(&self) -> Scene {
        Scene::Setup
    }

    fn typing(&self, preferences: &Preferences) -> Typing {
        form::typing(self, self.at, preferences)
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        self.complaint = None;
        if action != Action::Confirm {
            return form::act(self, |friends| &mut friends.at, action, context);
        }
        match self.start(context) {
            Ok(transition) => {
                // The form stays open under the game, which other visitors' invitations must not wake.
                self.watching = Job::default();
                transition
            }
            Err(cause) => {
                self.complaint = Some(cause);
                Transition::Stay
            }
        }
    }

    fn poll(&mut self, _: &mut Context) -> Transition {
        while let Some(open) = self.watching.take() {
            // The cursor stays with its invitation, so that Enter never joins a stranger by surprise.
            if let Some(chosen) = self.chosen_invitation() {
                let moved_to = open.iter().position(|invitation| invitation == chosen);
                self.at = moved_to.map_or(CODE_ROW, |index| FIRST_OPEN_ROW + index);
            }
            self.open = open;
        }
        Transition::Stay
    }
}

/// The rows for a server's open invitations. The form's own Enter joins the chosen one.
fn open_rows<Screen: 'static>(open: &[OpenInvitation], about: &str) -> Vec<Row<Screen>> {
    let row = |(index, invitation): (usize, &OpenInvitation)| {
        let label = if index == 0 { "Waiting now" } else { "" };
        Row::button(label, |_, _| Transition::Stay).beside(&invitation.description).about(about)
    };
    open.iter().enumerate().map(row).collect()
}

/// The games that already wait on a server, offered to someone who is about to open another.
#[derive(Debug)]
pub(crate) struct OpenGames {
    pub(crate) at: usize,
    open: Vec<OpenInvitation>,
    own: Plan,
    watching: Job<Vec<OpenInvitation>>,
}

impl OpenGames {
    /// The screen, unless there is nothing to offer before this plan.
    pub(in crate::app) fn before(own: &Plan, context: &mut Context) -> Option<Self> {
        let open = if own.is_open { context.machine.open_invitations() } else { Vec::new() };
        (!open.is_empty()).then(|| Self {
            at: 0,
            open,
            own: own.clone(),
            watching: context.watch_invitations(),
        })
    }
}

impl Form for OpenGames {
    fn rows(&self, _: &Preferences) -> Vec<Row<Self>> {
        let rules = wording::rules_title(self.own.record.rules());
        let own = Row::button("Or", |_, _| Transition::Stay)
            .beside("Open my own game")
            .about(format!("{rules} rules. You wait until someone joins."));
        let mut rows = open_rows(&self.open, "Enter joins this game, with no wait.");
        rows.push(own);
        rows
    }
}

impl Controls for OpenGames {
    fn scene(&self) -> Scene {
        Scene::Setup
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match (action, self.open.get(self.at)) {
            (Action::Back, _) => Transition::ToMenu,
            (Action::Confirm, Some(open)) => Transition::play(self.own.joining(open.code)),
            (Action::Confirm, None) => Transition::play(self.own.clone()),
            _ => form::act(self, |games| &mut games.at, action, context),
        }
    }

    fn poll(&mut self, _: &mut Context) -> Transition {
        while let Some(open) = self.watching.take() {
            let chosen = self.open.get(self.at);
            self.at = open.iter().position(|it| Some(it) == chosen).unwrap_or(open.len());
            self.open = open;
        }
        Transition::Stay
    }
}
