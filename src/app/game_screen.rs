//! A game on the screen: a [`Session`], and the phase that shows what it is waiting for.

use std::borrow::Cow;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::battle::Battle;
use super::chat::Conversation;
use super::game_over::GameOver;
use super::keys::{Action, Scene, Typing};
use super::menus::pause::Pause;
use super::paper::PaperBoard;
use super::parts::animation::{Animation, BEFORE_VERDICT};
use super::parts::enter_guard::EnterGuard;
use super::parts::pacing::Pacing;
use super::placement::Placement;
use super::side_by_side::{Peek, SideBySide};
use super::{Context, Control, Controls, Effect, Transition};
use crate::game::{Game, Side};
use crate::network::ChatLine;
use crate::session::preferences::Preferences;
use crate::session::{BotReply, Plan, Reply, Session, SessionEvent, Stage, Wait, wording};

#[derive(Debug)]
pub(crate) struct GameScreen {
    pub(crate) session: Session,
    pub(crate) phase: Phase,
    pub(crate) conversation: Conversation,
    pacing: Pacing,
    guard: EnterGuard,
    /// The channel for the replies to the session's requests.
    replies: (Sender<Reply>, Receiver<Reply>),
}

#[derive(Debug)]
pub(crate) enum Phase {
    /// There is no board to show until the other machine is met, or the fleets are laid out.
    Starting,
    Placement(Box<Placement>),
    /// The player is asked whether to accept the moves that a resumed save lacks.
    CatchUp,
    /// A save names a command, which is shown before it is run.
    Approve,
    Battle(Box<Battle>),
    SideBySide(Box<SideBySide>),
    Paper(Box<PaperBoard>),
    /// Nothing secret is shown until this side has the keyboard.
    Handover(Side),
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
}

impl GameScreen {
    pub(super) fn new(plan: Plan, context: &mut Context) -> Self {
        plan.players_to_remember().into_iter().for_each(|players| context.prefer(players));
        let session = Session::new(plan, &context.preferences, context.rng.clone());
        let mut screen = Self {
            session,
            phase: Phase::Starting,
            conversation: Conversation::default(),
            pacing: Pacing::default(),
            guard: EnterGuard::default(),
            replies: mpsc::channel(),
        };
        // A new session cannot have failed, so the transition is always to stay.
        screen.follow_session(context);
        screen
    }

    pub(crate) fn animations(&self) -> &[Animation] {
        self.pacing.animations()
    }

    /// The shot that ended the game, for as long as it holds the end screen back.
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

    pub(super) fn can_resign(&self) -> bool {
        let is_at_a_board = self.phase.battle().is_some() || matches!(self.phase, Phase::Paper(_));
        is_at_a_board && self.session.can_resign()
    }

    pub(super) fn can_peek(&self) -> bool {
        matches!(self.phase, Phase::SideBySide(_))
    }

    pub(super) fn peek(&mut self, _: &mut Context) -> Transition {
        if let Phase::SideBySide(both) = &mut self.phase {
            both.peek = Some(Peek::Asked);
            self.guard.raise();
        }
        Transition::Stay
    }

    pub(super) fn resign(&mut self, context: &mut Context) -> Transition {
        self.session.resign();
        self.follow_session(context)
    }

    pub(super) fn save_again(&mut self, context: &mut Context) -> Transition {
        self.session.save_again();
        self.follow_session(context)
    }

    pub(super) fn claim(&mut self, context: &mut Context) -> Transition {
        self.session.claim();
        self.follow_session(context)
    }

    pub(super) fn say(&mut self, line: ChatLine, context: &mut Context) -> Transition {
        if !self.session.can_chat() && !line.is_blank() {
            context.notice = Some(wording::sentence(&wording::no_chat(&self.session)));
        }
        self.session.say(line);
        self.follow_session(context)
    }

    fn take_reply(&mut self, reply: Reply, context: &mut Context) -> Transition {
        let (was_over, winner) =
            (matches!(self.phase, Phase::GameOver(_)), self.session.record().winner());
        self.pacing.pass_or_hold(reply, &mut self.session);
        let transition = self.follow_session(context);
        match &mut self.phase {
            Phase::Placement(placement) => {
                if let Some(fleet) = self.session.take_suggestion() {
                    placement.take_suggestion(fleet);
                }
            }
            Phase::GameOver(game_over) if was_over && winner != self.session.record().winner() => {
                game_over.count_again(self.session.record(), context);
            }
            _ => {}
        }
        transition
    }

    /// Brings the screen into line with the session, after anything has happened to either.
    fn follow_session(&mut self, context: &mut Context) -> Transition {
        self.pacing.time_the_disk(&mut self.session);
        let mut failure = self.show_events(context);
        self.play_due_shots(context);
        // If saves are failing, the shots just played do not wait for the disk, so their events are
        // ready now.
        failure = failure.or(self.show_events(context));
        self.pacing.time_the_disk(&mut self.session);
        // The save goes first, since a new phase may want to read it.
        for request in self.session.take_requests() {
            context.effects.push(Effect::Session(request, self.replies.0.clone()));
        }
        self.show_stage(context);
        if let Phase::Paper(board) = &mut self.phase {
            board.follow(&self.session, context);
        }
        failure.map_or(Transition::Stay, Transition::GameFailed)
    }

    /// Returns why the game cannot go on, if it cannot.
    fn show_events(&mut self, context: &mut Context) -> Option<String> {
        let mut failure = None;
        for event in self.session.take_events() {
            self.conversation.follow(&event, &self.session);
            if context.preferences.bell && event.rings_for(self.session.player()) {
                context.control(Control::Bell);
            }
            match event {
                SessionEvent::Began => {
                    (self.phase, self.pacing) = (Phase::Starting, Pacing::default())
                }
                SessionEvent::Shot(shot) => self.pacing.show(&shot, self.session.record(), context),
                SessionEvent::Notice(cause) => context.notice = Some(wording::sentence(&cause)),
                SessionEvent::Failed(cause) => failure = Some(cause),
                SessionEvent::TookHint(_) | SessionEvent::Said { .. } => {}
                SessionEvent::TurnCame | SessionEvent::RematchOffered => {}
                SessionEvent::Ended { .. } => {}
            }
        }
        failure
    }

    /// Lets the computer's shots land, and then any that the player fired ahead of them.
    fn play_due_shots(&mut self, context: &mut Context) {
        let is_hurried = matches!(&self.phase, Phase::Battle(battle) if battle.has_fired_ahead());
        self.pacing.release(&mut self.session, is_hurried);
        match &mut self.phase {
            Phase::Battle(battle) => battle.follow(&mut self.session, context),
            Phase::SideBySide(both) => both.follow(&mut self.session, context),
            _ => {}
        }
    }

    /// Opens the phase for the session's stage, unless it is open already.
    fn show_stage(&mut self, context: &mut Context) {
        let game = self.session.game();
        let (session, record) = (&self.session, self.session.record());
        self.phase = match (session.stage(), &self.phase) {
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
                context.control(Control::Copy(line.clone()));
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
                Phase::SideBySide(SideBySide::new(side, game).into())
            }
            _ => Phase::Battle(Battle::new(session.player(), game).into()),
        };
        if self.is_guarded() {
            self.guard.raise();
        }
    }

    /// Whether this phase is a page that Enter leaves, so that a stray Enter must not skip it.
    fn is_guarded(&self) -> bool {
        match &self.phase {
            Phase::Starting | Phase::Placement(_) | Phase::Battle(_) | Phase::Paper(_) => false,
            Phase::SideBySide(both) => both.peek == Some(Peek::Asked),
            _ => true,
        }
    }

    /// Whether a result is due that decides what the next keys mean.
    pub(super) fn is_waiting(&self) -> bool {
        // In a hot seat, the last shot decides whose key is next. On paper, the next answer is
        // checked against the last. So in both, keys wait for the save.
        let waits_for_saves = self.can_peek() || self.session.record().is_on_paper();
        self.session.is_suggesting()
            || (waits_for_saves && self.session.is_saving())
            || matches!(&self.phase, Phase::Paper(board) if board.is_waiting())
    }
}

impl Controls for GameScreen {
    fn scene(&self) -> Scene {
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

    fn poll(&mut self, context: &mut Context) -> Transition {
        let replies = Vec::from_iter(self.replies.1.try_iter());
        let is_only_a_shot = matches!(replies[..], [Reply::Bot(BotReply::Shot(_))]);
        for reply in replies {
            if let failed @ Transition::GameFailed(_) = self.take_reply(reply, context) {
                return failed;
            }
        }
        context.looks_the_same = is_only_a_shot && self.pacing.is_holding();
        match &mut self.phase {
            Phase::Battle(battle) => battle.poll(),
            Phase::SideBySide(both) => both.poll(),
            Phase::Paper(board) => {
                board.poll(&mut self.session);
                return self.follow_session(context);
            }
            Phase::GameOver(game_over) => game_over.poll(self.session.record(), context),
            _ => {}
        }
        Transition::Stay
    }

    fn typing(&self, _: &Preferences) -> Typing {
        let size = self.session.game().rules().size();
        match (&self.phase, self.phase.battle()) {
            (Phase::Starting | Phase::ChallengeMade(_) | Phase::Approve, _) => Typing::Nothing,
            (Phase::Placement(placement), _) => placement.typed.typing(size),
            (Phase::Paper(board), _) => board.crosshair.typed.typing(size),
            (_, Some(battle)) => battle.crosshair.typed.typing(size),
            (_, None) => Typing::IgnoreSquares { columns: size.width() },
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if let Some(last_shot) = self.last_shot() {
            // Until the verdict is up, Enter may have been meant for another shot.
            if action == Action::Back
                || (action == Action::Confirm && last_shot.age >= BEFORE_VERDICT)
            {
                self.pacing.end_animations();
                self.guard.raise();
            }
            return Transition::Stay;
        }
        if self.is_guarded() && self.guard.blocks(action) {
            return Transition::Stay;
        }
        let session = &mut self.session;
        let mut transition = Transition::Stay;
        match (&mut self.phase, action) {
            (Phase::GameOver(game_over), _) => transition = game_over.act(action, session, context),
            (Phase::Paper(board), _) if action != Action::Back || board.question.is_some() => {
                transition = board.act(action, session, context)
            }
            (Phase::SideBySide(both), _) if action != Action::Back || both.peek.is_some() => {
                both.act(action, session)
            }
            (Phase::Starting | Phase::CatchUp | Phase::Approve, Action::Back)
            | (Phase::ChallengeMade(_), Action::Back) => return Transition::ToMenu,
            (_, Action::Back) => return Transition::open(Pause::over(self)),
            (Phase::Placement(placement), _) => placement.act(action, session, context),
            (Phase::Battle(battle), _) => battle.act(action, session),
            (Phase::Approve, Action::Confirm) => session.approve(),
            (Phase::CatchUp, Action::Confirm) => session.catch_up(),
            (Phase::Handover(_), Action::Confirm) => session.take_seat(),
            _ => {}
        }
        if let Transition::Stay = transition { self.follow_session(context) } else { transition }
    }

    fn next_tick(&self) -> Option<Duration> {
        let passing =
            if let Phase::SideBySide(both) = &self.phase { both.next_tick() } else { None };
        [self.guard.next_tick(), self.pacing.next_tick(), passing, self.conversation.next_tick()]
            .into_iter()
            .flatten()
            .min()
    }

    fn tick(&mut self, elapsed: Duration, context: &mut Context) -> Transition {
        let was_finale = self.last_shot().is_some();
        self.pacing.tick(elapsed);
        self.conversation.tick(elapsed);
        if let Phase::SideBySide(both) = &mut self.phase {
            both.tick(elapsed);
        }
        if was_finale {
            self.guard.raise();
        } else if self.guard.tick(elapsed) && self.is_guarded() {
            return self.act(Action::Confirm, context);
        }
        self.follow_session(context)
    }
}
