//! A game on the screen. It holds a [`Session`], and the phase that shows what the session is
//! waiting for.

use std::borrow::Cow;
use std::iter;
use std::time::Duration;

use super::battle::{Battle, Peek, SideBySide};
use super::chat::Conversation;
use super::game_over::GameOver;
use super::keys::{Action, Scene, Typing};
use super::menus::pause::Pause;
use super::paper::PaperBoard;
use super::parts::enter_guard::EnterGuard;
use super::parts::pacing::{Animation, BEFORE_VERDICT, Pacing};
use super::placement::Placement;
use super::{Context, Controls, Effect, Job, Transition};
use crate::game::{Game, Side};
use crate::session::{BotReply, Plan, Reply, Session, SessionEvent, Stage, Wait, wording};

#[derive(Debug)]
pub(crate) struct GameScreen {
    pub(crate) session: Session,
    pub(crate) phase: Phase,
    pub(crate) conversation: Conversation,
    pacing: Pacing,
    guard: EnterGuard,
    /// The replies to the session's requests.
    replies: Job<Reply>,
}

#[derive(Debug)]
pub(crate) enum Phase {
    /// There is no board to show until the other machine is met, or the fleets are laid out.
    Starting,
    Placement(Box<Placement>),
    /// The player is asked whether to accept the moves that a resumed save lacks.
    CatchUp,
    /// The player is asked whether to run the bot's command that a save names.
    Approve,
    Battle(Box<Battle>),
    SideBySide(Box<SideBySide>),
    Paper(Box<PaperBoard>),
    /// Nothing secret is shown until this side has the keyboard.
    Handover(Side),
    /// The fleet for a challenge is placed, and this is the command to send to the friend.
    ChallengeMade(String),
    GameOver(Box<GameOver>),
}

impl Phase {
    /// The battle that the keys go to.
    pub(crate) fn battle(&self) -> Option<&Battle> {
        match self {
            Self::Battle(battle) => Some(battle),
            Self::SideBySide(both) if both.peek.is_none() => Some(both.battle()),
            _ => None,
        }
    }

    /// Whether this phase is a page that Enter leaves, so that a stray Enter must not skip it.
    fn is_page(&self) -> bool {
        match self {
            Self::Starting | Self::Placement(_) | Self::Battle(_) | Self::Paper(_) => false,
            Self::SideBySide(both) => both.peek == Some(Peek::Asked),
            _ => true,
        }
    }
}

impl GameScreen {
    pub(super) fn new(plan: Plan, context: &mut Context) -> Self {
        plan.players_to_remember().into_iter().for_each(|names| context.set_preference(names));
        let mut screen = Self {
            session: Session::new(plan, &context.preferences, context.rng.clone()),
            phase: Phase::Starting,
            conversation: Conversation::default(),
            pacing: Pacing::default(),
            guard: EnterGuard::default(),
            replies: Job::default(),
        };
        screen.sync(context);
        screen
    }

    pub(crate) fn animations(&self) -> &[Animation] {
        &self.pacing.animations
    }

    /// The shot that ended the game, for as long as its animation holds the end screen back.
    pub(crate) fn last_shot(&self) -> Option<&Animation> {
        self.animations().last().filter(|animation| animation.is_last)
    }

    /// The game without the shots that are still in the air, so that nothing tells a result early.
    pub(crate) fn landed_game(&self) -> Cow<'_, Game> {
        let game = self.session.game();
        match self.animations().iter().filter(|animation| animation.is_in_flight()).count() {
            0 => Cow::Borrowed(game),
            flying => Cow::Owned(game.rewound(game.shots().len().saturating_sub(flying))),
        }
    }

    pub(super) fn scene(&self) -> Scene {
        match &self.phase {
            Phase::Starting => Scene::Lobby,
            Phase::Placement(placement) if placement.hand.is_none() => Scene::Ready,
            Phase::Placement(_) => Scene::Placement,
            Phase::ChallengeMade(_) => Scene::Page,
            Phase::SideBySide(both) if both.peek.is_some() => Scene::Peek,
            Phase::Battle(_) | Phase::SideBySide(_) => Scene::Battle,
            Phase::CatchUp | Phase::Approve | Phase::Handover(_) => Scene::Handover,
            Phase::Paper(board) => board.scene(&self.session),
            Phase::GameOver(_) if self.last_shot().is_some() => Scene::Finale,
            Phase::GameOver(_) => Scene::GameOver,
        }
    }

    pub(super) fn typing(&self) -> Typing {
        let size = self.session.game().rules().size();
        match (&self.phase, self.phase.battle()) {
            (Phase::Starting | Phase::ChallengeMade(_) | Phase::Approve, _) => Typing::Nothing,
            (Phase::Placement(placement), _) => placement.typed.typing(size),
            (Phase::Paper(board), _) => board.crosshair.typed.typing(size),
            (_, Some(battle)) => battle.crosshair.typed.typing(size),
            (_, None) => Typing::IgnoreSquares { columns: size.width() },
        }
    }

    /// In a hot seat, asks the other player to look away, so that this one can see their own fleet.
    pub(super) fn peek(&mut self) {
        if let Phase::SideBySide(both) = &mut self.phase {
            both.peek = Some(Peek::Asked);
            self.guard.raise();
        }
    }

    /// Whether a result is due that decides what the next keys mean.
    pub(super) fn is_waiting(&self) -> bool {
        self.session.is_suggesting()
            || match &self.phase {
                // The last shot decides whose key is next, and it shows only once it is saved.
                Phase::SideBySide(_) => self.session.is_saving(),
                Phase::Paper(board) if board.is_checking() => true,
                // On paper, the next answer is checked against the last.
                _ => self.session.record().is_on_paper() && self.session.is_saving(),
            }
    }

    /// Brings the screen into line with the session, after anything has happened to either.
    pub(super) fn sync(&mut self, context: &mut Context) {
        self.pacing.time_the_disk(&mut self.session);
        self.show_events(context);
        // The computer's shots land first, and then any that the player fired ahead of them.
        let is_hurried = matches!(&self.phase, Phase::Battle(battle) if battle.has_fired_ahead());
        self.pacing.release(&mut self.session, is_hurried);
        match &mut self.phase {
            Phase::Battle(battle) => battle.sync(&mut self.session, context),
            Phase::SideBySide(both) => both.sync(&mut self.session, &mut self.guard, context),
            _ => {}
        }
        // If saves are failing, the shots just played do not wait for the disk, so their events are
        // ready now.
        self.show_events(context);
        self.pacing.time_the_disk(&mut self.session);
        // The save is asked for before the phase changes, since the new phase may read it.
        for request in self.session.take_requests() {
            let reporter = self.replies.reporter(&context.wake);
            context.start_work(|workers| workers.perform(request, move |it| reporter.send(it)));
        }
        self.open_phase(context);
        if let Phase::Paper(board) = &mut self.phase {
            board.sync(&self.session, context);
        }
    }

    fn show_events(&mut self, context: &mut Context) {
        for event in self.session.take_events() {
            self.conversation.note_event(&event, self.session.record());
            if context.preferences.bell && event.rings_for(self.session.player()) {
                context.effects.push(Effect::Bell);
            }
            match event {
                SessionEvent::Began => {
                    (self.phase, self.pacing) = (Phase::Starting, Pacing::default());
                }
                SessionEvent::Shot(shot) => self.pacing.show(&shot, self.session.record(), context),
                SessionEvent::Notice(cause) => context.notice = Some(wording::sentence(&cause)),
                SessionEvent::Failed(cause) => context.go(Transition::GameFailed(cause)),
                // The screen reads the rest from the session as it draws.
                _ => {}
            }
        }
    }

    /// Opens the phase for the session's stage, unless it is open already.
    fn open_phase(&mut self, context: &mut Context) {
        let (session, record, game) = (&self.session, self.session.record(), self.session.game());
        self.phase = match (session.stage(), &self.phase) {
            // A short wait keeps whichever phase is open, and so does a stage that has its phase.
            (Stage::Waiting(Wait::Meeting | Wait::Layout | Wait::Save), _)
            | (Stage::Handover(_), Phase::Handover(_))
            | (Stage::CatchingUp, Phase::CatchUp)
            | (Stage::ChallengeMade(_), Phase::ChallengeMade(_))
            | (Stage::Approving, Phase::Approve)
            | (Stage::Placing(_), Phase::Placement(_))
            | (Stage::Over | Stage::Waiting(Wait::Reveal), Phase::GameOver(_)) => return,
            (Stage::Handover(to), _) => Phase::Handover(to),
            (Stage::CatchingUp, _) => Phase::CatchUp,
            (Stage::ChallengeMade(challenge), _) => {
                let line = context.machine.command_line(&challenge.command());
                context.effects.push(Effect::Copy(line.clone()));
                Phase::ChallengeMade(line)
            }
            (Stage::Approving, _) => Phase::Approve,
            (Stage::Placing(side), _) => {
                Phase::Placement(Placement::new(side, game.rules()).into())
            }
            (Stage::Over | Stage::Waiting(Wait::Reveal), _) => {
                Phase::GameOver(GameOver::new(record, context).into())
            }
            (_, Phase::Battle(_) | Phase::SideBySide(_) | Phase::Paper(_)) => return,
            _ if record.is_on_paper() => Phase::Paper(PaperBoard::new(session).into()),
            (Stage::Aiming(side), _) if record.is_hot_seat() => {
                self.guard.hand_over();
                Phase::SideBySide(SideBySide::new(side, game).into())
            }
            _ => Phase::Battle(Battle::new(session.player(), game).into()),
        };
        if self.phase.is_page() {
            self.guard.raise();
        }
    }
}

impl Controls for GameScreen {
    fn act(&mut self, action: Action, context: &mut Context) {
        if let Some(last_shot) = self.last_shot() {
            // Until the verdict is shown, Enter may have been meant for another shot.
            let has_verdict = last_shot.age >= BEFORE_VERDICT;
            if action == Action::Back || (action == Action::Confirm && has_verdict) {
                self.pacing.animations.clear();
                self.guard.raise();
            }
            return;
        }
        if (self.phase.is_page() || self.guard.is_handing_over()) && self.guard.blocks(action) {
            return;
        }
        let session = &mut self.session;
        match (&mut self.phase, action) {
            (Phase::GameOver(game_over), _) => game_over.act(action, session, context),
            // Esc closes a question or a peek, and does not pause the game.
            (Phase::Paper(board), _) if action != Action::Back || board.question.is_some() => {
                board.act(action, session, context);
            }
            (Phase::SideBySide(both), _) if action != Action::Back || both.peek.is_some() => {
                both.act(action, session, &mut self.guard);
            }
            (Phase::Starting | Phase::CatchUp | Phase::Approve, Action::Back)
            | (Phase::ChallengeMade(_), Action::Back) => context.go(Transition::ToMenu),
            (_, Action::Back) => context.open(Pause::over_game(self)),
            (Phase::Placement(placement), _) => placement.act(action, session, context),
            (Phase::Battle(battle), _) => battle.act(action, session),
            (Phase::Approve, Action::Confirm) => session.approve(),
            (Phase::CatchUp, Action::Confirm) => session.catch_up(),
            (Phase::Handover(_), Action::Confirm) => session.take_seat(),
            _ => {}
        }
        self.sync(context);
    }

    fn poll(&mut self, context: &mut Context) {
        let replies = Vec::from_iter(iter::from_fn(|| self.replies.take()));
        let is_only_a_shot = matches!(replies[..], [Reply::Bot(BotReply::Shot(_))]);
        for reply in replies {
            match reply {
                Reply::Bot(BotReply::Shot(square)) => self.pacing.held_shots.push(square),
                _ => self.session.receive(reply),
            }
            self.sync(context);
        }
        // A shot that is held back for the pause needs no frame yet.
        context.looks_the_same = is_only_a_shot && !self.pacing.held_shots.is_empty();
        match &mut self.phase {
            Phase::Placement(placement) => placement.poll(&mut self.session),
            Phase::Battle(battle) => battle.poll(),
            Phase::SideBySide(both) => both.poll(),
            Phase::Paper(board) => board.poll(&mut self.session),
            Phase::GameOver(game_over) => game_over.poll(self.session.record(), context),
            _ => {}
        }
        self.sync(context);
    }

    fn next_tick(&self) -> Option<Duration> {
        let ticks =
            [self.guard.next_tick(), self.pacing.next_tick(), self.conversation.next_tick()];
        ticks.into_iter().flatten().min()
    }

    fn tick(&mut self, elapsed: Duration, context: &mut Context) {
        let was_finale = self.last_shot().is_some();
        self.pacing.tick(elapsed);
        self.conversation.tick(elapsed);
        if was_finale {
            // The end screen may open with this tick, so its guard must start afresh.
            self.guard.raise();
        } else if self.guard.tick(elapsed) && self.phase.is_page() {
            // The guard kept an Enter back, and no repeat has followed it.
            self.act(Action::Confirm, context);
        }
        self.sync(context);
    }
}
