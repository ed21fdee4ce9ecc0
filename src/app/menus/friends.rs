//! The set-up screen for two players.

use std::sync::Arc;

use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::job::{Job, JobAnswer};
use crate::app::keys::{Action, Scene, Typing};
use crate::app::parts::field::Field;
use crate::app::parts::form::{Form, Shift};
use crate::game::{PerSide, Side};
use crate::network::{self, DEFAULT_PORT, Invitation, Medium, OpenInvitation};
use crate::session::preferences::Preferences;
use crate::session::record::{Name, Record};
use crate::session::solo::{Challenge, Source};
use crate::session::{NewGame, Plan};

const MAX_PORT_CHARS: usize = 5;
const MAX_INVITATION_CHARS: usize = 300;

#[derive(Debug)]
pub(crate) struct Friends {
    pub(crate) form: Form<FriendsRow>,
    pub(crate) venue: Venue,
    pub(crate) name: Field,
    /// Those of a hot seat.
    pub(crate) players: PerSide<Field>,
    pub(crate) port: Field,
    pub(crate) invitation: Field,
    /// On a server, the visitors who will play anyone.
    pub(crate) open: Vec<OpenInvitation>,
    pub(crate) complaint: Option<String>,
    watching: Job<Vec<OpenInvitation>>,
    /// Finding any earlier try at a challenge.
    opening: Job<Plan>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Venue {
    HotSeat,
    Host,
    Join,
    SendChallenge,
    TakeChallenge,
    // Those of a server.
    InviteFriend,
    InviteAnyone,
    Accept,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FriendsRow {
    Venue,
    Name,
    Player(Side),
    Port,
    Invitation,
    Code,
    Challenge,
    /// The open invitation at this index.
    Open(usize),
}

impl Venue {
    /// The screen opens on the first.
    fn all(medium: Medium) -> &'static [Self] {
        match medium {
            Medium::Tcp => {
                &[Self::HotSeat, Self::Host, Self::SendChallenge, Self::TakeChallenge, Self::Join]
            }
            Medium::Server => &[
                Self::InviteFriend,
                Self::Accept,
                Self::InviteAnyone,
                Self::SendChallenge,
                Self::TakeChallenge,
                Self::HotSeat,
            ],
        }
    }

    fn form(self, open_invitations: usize) -> Form<FriendsRow> {
        use FriendsRow as Row;
        Form::new(match self {
            Self::HotSeat => vec![Row::Venue, Row::Player(Side::First), Row::Player(Side::Second)],
            Self::Host => vec![Row::Venue, Row::Name, Row::Port],
            Self::Join => vec![Row::Venue, Row::Invitation, Row::Name],
            Self::SendChallenge => vec![Row::Venue],
            Self::TakeChallenge => vec![Row::Venue, Row::Challenge],
            Self::InviteFriend | Self::InviteAnyone => vec![Row::Venue, Row::Name],
            Self::Accept => {
                let open = (0..open_invitations).map(Row::Open);
                [Row::Venue, Row::Code, Row::Name].into_iter().chain(open).collect()
            }
        })
    }
}

impl Friends {
    pub(in crate::app) fn new(context: &mut Context) -> Self {
        let venue = Venue::all(context.machine.medium())[0];
        let players = context.preferences.seat(PerSide::default());
        Self {
            form: venue.form(0),
            venue,
            name: Field::new(context.preferences.name.as_ref(), Name::MAX_CHARS),
            players: PerSide::from_fn(|side| Field::new(players[side].as_ref(), Name::MAX_CHARS)),
            port: Field::new(Some(DEFAULT_PORT), MAX_PORT_CHARS),
            invitation: Field::new(None::<Invitation>, MAX_INVITATION_CHARS),
            open: Vec::new(),
            complaint: None,
            watching: context.watch_invitations(),
            opening: Job::default(),
        }
    }

    /// The form as it stands, to come back to.
    pub(in crate::app) fn put_aside(self) -> Self {
        Self { watching: Job::default(), ..self }
    }

    /// Comes back from a game that could not be played.
    pub(in crate::app) fn reopen(&mut self, cause: String, context: &mut Context) {
        self.watching = context.watch_invitations();
        self.complaint = Some(cause);
    }

    /// The cursor stays with its invitation, so that Enter never joins a stranger by surprise.
    fn take_invitations(&mut self, open: Vec<OpenInvitation>) {
        let row = match self.form.row() {
            FriendsRow::Open(index) => {
                let moved_to = open.iter().position(|other| *other == self.open[index]);
                moved_to.map_or(FriendsRow::Code, FriendsRow::Open)
            }
            other => other,
        };
        self.form = self.venue.form(open.len());
        self.form.select(row);
        self.open = open;
    }

    fn start(&mut self, context: &mut Context) -> Result<Transition, String> {
        let (name, pasted) = (Name::new(self.name.text()), self.invitation.text());
        let preferences = Preferences { name, ..context.preferences.clone() };
        let play = |game| Ok(Transition::to_game(Plan::new(game, &preferences)));
        let invitation = match (self.venue, self.form.row()) {
            (Venue::HotSeat, _) => {
                let players = PerSide::from_fn(|side| Name::new(self.players[side].text()));
                return play(NewGame::HotSeat { players });
            }
            (Venue::SendChallenge, _) => return Ok(Transition::to_game(Record::challenging())),
            (Venue::TakeChallenge, _) => return self.take_challenge(context),
            (_, FriendsRow::Invitation | FriendsRow::Code) if Challenge::is_named_in(pasted) => {
                return self.take_challenge(context);
            }
            (Venue::Host, _) => Invitation::host(None, network::parse_port(self.port.text())?),
            (Venue::Join, _) => Invitation::from_command(self.invitation.text())?,
            (Venue::InviteFriend | Venue::InviteAnyone, _) => Invitation::host_on_server(),
            (Venue::Accept, FriendsRow::Open(at)) => {
                Invitation::guest_on_server(self.open[at].code)
            }
            (Venue::Accept, _) => Invitation::from_server_command(self.invitation.text())?,
        };
        play(NewGame::Apart { invitation, is_open: self.venue == Venue::InviteAnyone })
    }

    fn take_challenge(&mut self, context: &mut Context) -> Result<Transition, String> {
        let challenge = self.invitation.text().parse::<Challenge>();
        let source = Source::Challenge(challenge.map_err(|cause| cause.to_string())?);
        let (name, machine) = (Name::new(self.name.text()), Arc::clone(&context.machine));
        self.opening = context.read(move |store| store.attempt(source, machine.today(), name));
        Ok(Transition::Stay)
    }
}

impl Controls for Friends {
    fn scene(&self) -> Scene {
        Scene::Setup
    }

    fn receive(&mut self, answer: &mut JobAnswer, _: &mut Context) -> Transition {
        if let Some(open) = self.watching.take(answer) {
            self.take_invitations(open);
        }
        self.opening.take(answer).map_or(Transition::Stay, Transition::to_game)
    }

    fn is_waiting(&self) -> bool {
        self.opening.is_running()
    }

    fn typing(&self) -> Typing {
        match self.form.row() {
            FriendsRow::Venue | FriendsRow::Open(_) => Typing::Nothing,
            _ => Typing::Text,
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        self.complaint = None;
        self.form.navigate(action);
        match (action, self.form.row()) {
            (Action::Back, _) => return Transition::ToMenu,
            (Action::Confirm, _) => match self.start(context) {
                Ok(transition) => return transition,
                Err(cause) => self.complaint = Some(cause),
            },
            (_, FriendsRow::Venue) => {
                if let Some(step) = Shift::of(action) {
                    self.venue = step.through(Venue::all(context.machine.medium()), self.venue);
                    self.form = self.venue.form(self.open.len());
                }
            }
            (_, FriendsRow::Name) => self.name.edit(action),
            (_, FriendsRow::Player(side)) => self.players[side].edit(action),
            (_, FriendsRow::Port) => self.port.edit(action),
            (_, FriendsRow::Invitation | FriendsRow::Code | FriendsRow::Challenge) => {
                self.invitation.edit(action)
            }
            (_, FriendsRow::Open(_)) => {}
        }
        Transition::Stay
    }
}
