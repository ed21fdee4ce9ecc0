//! The form that starts a game with another person, and the standings that a server's lobby opens.

use crate::app::keys::Action;
use crate::app::parts::field::Field;
use crate::app::parts::form::{self, Form, Row, Value};
use crate::app::{Context, Controls};
use crate::game::{Direction, PerSide, Side};
use crate::network::{self, Code, DEFAULT_PORT, Invitation, Medium, OpenInvitation};
use crate::session::preferences::{Preference, Preferences};
use crate::session::record::{Name, Record};
use crate::session::solo::{Challenge, Source};
use crate::session::{Plan, wording};

const MAX_PORT_CHARS: usize = 5;
const MAX_INVITATION_CHARS: usize = 300;
/// The lobby's row for the first player who is waiting.
const FIRST_WAITING_ROW: usize = 1;

/// The form for two players, and for challenges. The venue in its first row decides the other rows.
#[derive(Debug)]
pub(crate) struct Friends {
    /// The index of the row that the cursor is on.
    pub(crate) cursor: usize,
    pub(crate) venue: Venue,
    /// Why the game could not be started, or why it failed.
    pub(crate) error: Option<String>,
    /// The choices in the first row.
    venues: &'static [Venue],
    name: Field,
    /// The name of the player who fires first in a hot seat.
    first: Field,
    second: Field,
    port: Field,
    /// What a friend sent: an address and a code, a server's code, or a challenge.
    invitation: Field,
    /// The invitations that the rows show.
    lobby: Vec<OpenInvitation>,
    /// The SSH user name, for a player who has no name yet.
    offered_name: Option<Name>,
    has_standings: bool,
}

/// Where and how the two people play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Venue {
    HotSeat,
    Host,
    Join,
    SendChallenge,
    TakeChallenge,
    // A server has these two in place of `Host` and `Join`.
    Lobby,
    InviteFriend,
}

impl Venue {
    pub(crate) const CHALLENGES: &[Self] = &[Self::SendChallenge, Self::TakeChallenge];

    /// The ways that two people can play at the same time on this machine.
    pub(super) fn live(context: &Context) -> &'static [Self] {
        match context.machine.medium() {
            Medium::Tcp => &[Self::HotSeat, Self::Host, Self::Join],
            Medium::Server => &[Self::Lobby, Self::InviteFriend, Self::HotSeat],
        }
    }
}

impl Friends {
    pub(super) fn open(venues: &'static [Venue], context: &mut Context) {
        let players = context.preferences.hot_seat_names(PerSide::default());
        context.open(Self {
            cursor: 0,
            venue: venues[0],
            error: None,
            venues,
            name: Field::new(context.preferences.name.as_ref(), Name::MAX_CHARS),
            first: Field::new(players[Side::First].as_ref(), Name::MAX_CHARS),
            second: Field::new(players[Side::Second].as_ref(), Name::MAX_CHARS),
            port: Field::new(Some(DEFAULT_PORT), MAX_PORT_CHARS),
            invitation: Field::new(None::<Invitation>, MAX_INVITATION_CHARS),
            lobby: context.lobby.clone(),
            offered_name: context.machine.offered_name(),
            has_standings: context.machine.is_club(),
        })
    }

    /// Starts the game, as Enter does on any row that is not a button.
    fn start(&mut self, context: &mut Context) -> Result<(), String> {
        let (typed, rules) = (self.invitation.text(), &context.preferences.rules);
        match self.venue {
            Venue::HotSeat => {
                let [first, second] = [&self.first, &self.second].map(|it| Name::new(it.text()));
                context.play(Record::hot_seat(rules, first, second));
            }
            Venue::SendChallenge => context.play(Record::challenging()),
            Venue::TakeChallenge => self.take_challenge(context)?,
            Venue::Join | Venue::Lobby if Challenge::is_named_in(typed) => {
                self.take_challenge(context)?;
            }
            Venue::Host => {
                let port = network::parse_port(self.port.text())?;
                self.connect(Invitation::host(None, port), context);
            }
            Venue::Join => self.connect(Invitation::from_command(typed)?, context),
            Venue::InviteFriend => self.connect(Invitation::host_on_server(), context),
            Venue::Lobby if !typed.is_empty() => self.join(typed.parse()?, context),
            Venue::Lobby if self.lobby.is_empty() => self.wait_for_anyone(context),
            Venue::Lobby => self.join(self.lobby[0].code, context),
        }
        Ok(())
    }

    /// The plan for a new game with a friend elsewhere. A server remembers the player's name.
    fn plan(&self, invitation: Invitation, context: &mut Context) -> Plan {
        let name = Name::new(self.name.text());
        if context.machine.medium() == Medium::Server {
            context.set_preference(Preference::Name(name.clone()));
        }
        Record::networked(invitation, &context.preferences.rules, name).into()
    }

    fn connect(&self, invitation: Invitation, context: &mut Context) {
        let plan = self.plan(invitation, context);
        context.play(plan);
    }

    fn wait_for_anyone(&mut self, context: &mut Context) {
        let plan = self.plan(Invitation::host_on_server(), context);
        context.play(Plan { is_open: true, ..plan });
    }

    /// Joins a new game on this server, or resumes the player's own game if a friend waits in it.
    fn join(&self, code: Code, context: &mut Context) {
        let new = self.plan(Invitation::guest_on_server(code), context);
        context.load(
            move |store, machine| store.awaited_game(code, &machine.lobby()),
            |context, saved| context.play(saved.map_or(new, Plan::from)),
        );
    }

    /// A row for each player who is waiting, and a row for waiting for anyone.
    fn waiting_rows(&self, preferences: &Preferences) -> Vec<Row<Self>> {
        let row = |(index, open): (usize, &OpenInvitation)| {
            let (label, code) = (if index == 0 { "Waiting now" } else { "" }, open.code);
            Row::new(label)
                .beside(Value::Button(open.description.clone()))
                .on_enter(move |form: &mut Self, context| form.join(code, context))
                .about("Enter joins this game.")
        };
        let rules = wording::rules_title(&preferences.rules);
        let about = format!("Everyone here sees your name, and can join you. {rules} rules.");
        let wait = Row::new("Wait for anyone").on_enter(Self::wait_for_anyone).about(about);
        self.lobby.iter().enumerate().map(row).chain([wait]).collect()
    }

    /// The row that takes the offered name, while the player has typed none.
    fn offer_row(&self) -> Option<Row<Self>> {
        let name = self.offered_name.clone().filter(|_| self.name.text().is_empty())?;
        let shown = Value::Button(name.to_string());
        let take = move |form: &mut Self, _: &mut Context| {
            (form.name, form.cursor) = (Field::new(Some(name), Name::MAX_CHARS), 0);
        };
        let about = "Enter takes your SSH user name. Nobody sees it unless you do.";
        Some(Row::new("Or be called").beside(shown).on_enter(take).about(about))
    }

    fn take_challenge(&self, context: &mut Context) -> Result<(), String> {
        let challenge = self.invitation.text().parse::<Challenge>();
        let source = Source::Challenge(challenge.map_err(|cause| cause.to_string())?);
        let name = Name::new(self.name.text());
        context.load(
            move |store, machine| store.attempt(source, machine.today(), name),
            Context::play,
        );
        Ok(())
    }
}

impl Form for Friends {
    fn rows(&self, preferences: &Preferences) -> Vec<Row<Self>> {
        let name = |default| Row::<Self>::text("Your name", &self.name, default, |it| &mut it.name);
        let invitation = |label, example| {
            Row::<Self>::text(label, &self.invitation, example, |form| &mut form.invitation)
        };
        let (title, about, mut rows) = match self.venue {
            Venue::HotSeat => {
                let about = "Hide your fleets in turn, then play side by side.";
                let rows = vec![
                    Row::<Self>::text("Fires first", &self.first, Name::FIRST, |it| &mut it.first),
                    Row::<Self>::text("Fires second", &self.second, Name::SECOND, |it| {
                        &mut it.second
                    }),
                ];
                ("At this keyboard", about, rows)
            }
            Venue::Host => {
                let port = Row::<Self>::text("Port", &self.port, "", |form| &mut form.port)
                    .about("0 takes any free port.");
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
                let rows = [name(Name::HOST)].into_iter().chain(self.offer_row()).collect();
                ("Invite a friend", "You get a code for your friend.", rows)
            }
            Venue::Lobby => {
                let (about, default_name) = match self.lobby.is_empty() {
                    _ if !self.invitation.text().is_empty() => {
                        ("Enter joins by code.", Name::GUEST)
                    }
                    true => ("Nobody is waiting. Enter waits for someone.", Name::HOST),
                    false => ("Enter joins the first who is waiting.", Name::GUEST),
                };
                let mut rows = self.waiting_rows(preferences);
                rows.extend([invitation("Friend's code", "000-000-000"), name(default_name)]);
                rows.extend(self.offer_row());
                let standings = Row::button("Standings", StandingsPage::open)
                    .about("Everyone's wins and losses, and today's daily.");
                rows.extend(self.has_standings.then_some(standings));
                ("Lobby", about, rows)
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
    fn act(&mut self, action: Action, context: &mut Context) {
        self.error = None;
        if action != Action::Confirm || self.rows(&context.preferences)[self.cursor].is_button() {
            return form::act(self, |friends| &mut friends.cursor, action, context);
        }
        self.error = self.start(context).err();
    }

    /// Takes the latest lobby. The cursor stays with its row, so that Enter never joins a stranger
    /// by surprise.
    fn poll(&mut self, context: &mut Context) {
        let (before, now) = (&self.lobby, &context.lobby);
        if self.venue == Venue::Lobby
            && let Some(index) = self.cursor.checked_sub(FIRST_WAITING_ROW)
        {
            self.cursor = FIRST_WAITING_ROW
                + match before.get(index) {
                    // If the chosen player has left, the cursor goes to "Wait for anyone".
                    Some(chosen) => now.iter().position(|it| it == chosen).unwrap_or(now.len()),
                    // The rows below the waiting players move as their list grows or shrinks.
                    None => index - before.len() + now.len(),
                };
        }
        self.lobby.clone_from(now);
    }
}

/// The table of a server's members.
#[derive(Debug)]
pub(crate) struct StandingsPage {
    /// The heading, and a line for each player.
    pub(crate) lines: Vec<String>,
    /// How many players have been scrolled past.
    pub(crate) scroll: usize,
}

impl StandingsPage {
    fn open(context: &mut Context) {
        context.load(
            |_, machine| machine.standings(),
            |context, table| {
                let text =
                    table.map_or_else(|cause| wording::sentence(&cause), |it| it.to_string());
                context.open(Self { lines: text.lines().map(Into::into).collect(), scroll: 0 })
            },
        )
    }
}

impl Controls for StandingsPage {
    fn act(&mut self, action: Action, context: &mut Context) {
        let scroll = match action {
            Action::Back | Action::Confirm => return context.close(),
            Action::NextView => Action::Page(Direction::Down),
            other => other,
        };
        self.scroll = form::moved(self.scroll, scroll, self.lines.len() - 1);
    }
}
