//! The set-up screen for two players.

use crate::app::context::Context;
use crate::app::controls::{Controls, Transition};
use crate::app::keys::{Action, Scene, Typing};
use crate::app::parts::form::{Field, Form, Shift};
use crate::game::Rules;
use crate::play::link_protocol::{self, DEFAULT_PORT, Invitation};
use crate::play::preferences::Preferences;
use crate::play::record::{Name, Record};

const MAX_PORT_CHARS: usize = 5;
const MAX_INVITATION_CHARS: usize = 300;

#[derive(Clone, Debug)]
pub(crate) struct Friends {
    pub(crate) form: Form<FriendsRow>,
    pub(crate) venue: Venue,
    pub(crate) name: Field,
    pub(crate) friend: Field,
    pub(crate) port: Field,
    pub(crate) invitation: Field,
    pub(crate) complaint: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Venue {
    HotSeat,
    Host,
    Join,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FriendsRow {
    Venue,
    Name,
    Friend,
    Port,
    Invitation,
}

impl Venue {
    const ALL: [Self; 3] = [Self::HotSeat, Self::Host, Self::Join];

    fn form(self) -> Form<FriendsRow> {
        Form::new(match self {
            Self::HotSeat => [FriendsRow::Venue, FriendsRow::Name, FriendsRow::Friend],
            Self::Host => [FriendsRow::Venue, FriendsRow::Name, FriendsRow::Port],
            Self::Join => [FriendsRow::Venue, FriendsRow::Invitation, FriendsRow::Name],
        })
    }
}

impl Friends {
    pub(in crate::app) fn new(preferences: &Preferences) -> Self {
        Self {
            form: Venue::HotSeat.form(),
            venue: Venue::HotSeat,
            name: Field::new(preferences.name.as_ref(), Name::MAX_CHARS),
            friend: Field::new(None::<Name>, Name::MAX_CHARS),
            port: Field::new(Some(DEFAULT_PORT), MAX_PORT_CHARS),
            invitation: Field::new(None::<Invitation>, MAX_INVITATION_CHARS),
            complaint: None,
        }
    }

    fn record(&self, rules: &Rules) -> Result<Record, String> {
        let name = Name::new(self.name.text());
        let invitation = match self.venue {
            Venue::HotSeat => {
                return Ok(Record::hot_seat(rules, name, Name::new(self.friend.text())));
            }
            Venue::Host => Invitation::host(None, link_protocol::parse_port(self.port.text())?),
            Venue::Join => Invitation::from_command(self.invitation.text())?,
        };
        Ok(Record::networked(invitation, rules, name))
    }
}

impl Controls for Friends {
    fn scene(&self) -> Scene {
        Scene::Setup
    }

    fn typing(&self) -> Typing {
        if self.form.row() == FriendsRow::Venue { Typing::Nothing } else { Typing::Text }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        self.complaint = None;
        self.form.navigate(action);
        match (action, self.form.row()) {
            (Action::Back, _) => return Transition::ToMenu,
            (Action::Confirm, _) => match self.record(&context.preferences.rules) {
                Ok(record) => return Transition::to_game(record),
                Err(cause) => self.complaint = Some(cause),
            },
            (_, FriendsRow::Venue) => {
                if let Some(step) = Shift::of(action) {
                    self.venue = step.through(&Venue::ALL, self.venue);
                    self.form = self.venue.form();
                }
            }
            (_, FriendsRow::Name) => self.name.edit(action),
            (_, FriendsRow::Friend) => self.friend.edit(action),
            (_, FriendsRow::Port) => self.port.edit(action),
            (_, FriendsRow::Invitation) => self.invitation.edit(action),
        }
        Transition::Stay
    }
}
