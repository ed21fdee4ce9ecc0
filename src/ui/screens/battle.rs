//! The battle: both seas, the scores, the opponent's face and the log. It also draws the moment
//! after the last shot, before the end screen opens.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use crate::app::battle::Battle;
use crate::app::game_screen::{GameScreen, Phase};
use crate::app::parts::pacing::BEFORE_VERDICT;
use crate::bot::Level;
use crate::coach::Advice;
use crate::game::{Game, Side};
use crate::session::record::Record;
use crate::session::{Stage, Wait, wording};
use crate::ui::board::{Banner, Board, Finale, Peril};
use crate::ui::character::{self, FACE, Reaction};
use crate::ui::grid::BoardPlace;
use crate::ui::layout::{GameLayout, below, last_row, right_of};
use crate::ui::surface::Surface;
use crate::ui::theme::Role;
use crate::ui::widgets::fleet::{self, Score};
use crate::ui::widgets::{aim, log};
use crate::ui::{Visibility, text};

const HINT_OFFER: &str = "A hint marks this game as assisted. Press Tab again to see it.";
const OWN_VIEW: &str = "This is your fleet. Enter goes back.";
const OTHERS_VIEW: &str = "These are the shots at you. Enter goes back.";
const FIRST_TIP: &str = "Aim with the arrows and fire with Enter. Sink every ship to win.";
const PEEK_TIP: &str = "To see your own fleet, press Esc.";
/// The width of the opponent's face and speech, or of the chat, when either stands beside the log.
const TALK_WIDTH: u16 = 36;
/// A player's name is cut to this many characters if the caption would not fit otherwise.
const SHORT_NAME: usize = 12;

/// A battle as it is to be drawn.
#[derive(Clone, Copy)]
struct BattleView<'a> {
    screen: &'a GameScreen,
    record: &'a Record,
    /// The game without the shots that are still in the air.
    game: &'a Game,
    /// The crosshair and the hint. This is `None` once the game's last shot has been fired.
    battle: Option<&'a Battle>,
    /// The player who is looking at the screen.
    side: Side,
    layout: GameLayout,
}

pub(super) fn draw(screen: &GameScreen, surface: &mut Surface<'_>) {
    let (record, battle) = (screen.session.record(), screen.phase.battle());
    let (game, layout) = (&screen.landed_game(), surface.game_layout(&record.game));
    let side = battle.map(|battle| battle.side).or(record.you()).or(record.game.winner());
    let view =
        BattleView { screen, record, game, battle, side: side.unwrap_or(Side::First), layout };
    view.draw_seas(surface);
    view.draw_race(surface);
    view.draw_messages(surface);
    if let Some(line) = layout.status {
        surface.render(view.status(surface), line);
    }
}

impl BattleView<'_> {
    fn draw_seas(&self, surface: &mut Surface<'_>) {
        let Self { record, layout, side, .. } = *self;
        // In a hot seat, the main place keeps the last player's target until their shot has landed.
        let is_landing = matches!(&self.screen.phase, Phase::SideBySide(both) if both.is_landing);
        let has_swapped = self.battle.is_some_and(|battle| battle.own_view.is_some());
        let has_lost = self.battle.is_none() && record.game.winner() != Some(side);
        // Whose shots the main sea shows. In a hot seat, seas of one size never change places.
        let in_main_place = match layout.other {
            Some(other) if record.is_hot_seat() && other.scale == layout.sea.scale => Side::First,
            _ if is_landing => side.other(),
            None if has_swapped || has_lost => side.other(),
            _ => side,
        };
        match layout.other {
            Some(place) => self.draw_shots_of(in_main_place.other(), place, surface),
            None if !self.game.is_solo() => surface.hotspots.visibility = Visibility::Part,
            None => {}
        }
        self.draw_shots_of(in_main_place, layout.sea, surface);
    }

    /// Draws the sea that `shooter` fires at.
    fn draw_shots_of(&self, shooter: Side, place: BoardPlace, surface: &mut Surface<'_>) {
        let (Self { screen, record, game, .. }, owner) = (self, shooter.other());
        let is_own = record.you() == Some(owner);
        let aiming = self.battle.filter(|battle| battle.side == shooter);
        let board = Board {
            ships: if is_own || game.ending().is_some() { game.spans(owner) } else { &[] },
            pencil: record.marks[shooter],
            last_shots: game.last_turn(shooter).iter().map(|shot| shot.report.square).collect(),
            looked_at: self.battle.and_then(|battle| battle.own_view),
            peril: Peril::of(game.chart(owner)),
            animations: screen.animations().iter().filter(|it| it.shot.by == shooter).collect(),
            is_under_fire: is_own,
            finale: self.finale().filter(|_| shooter == self.side || self.layout.other.is_none()),
            ..aiming.map(|battle| self.aimed_board(battle)).unwrap_or_default()
        };
        let caption = self.caption(shooter, place, surface);
        let grid = board.draw(caption, game.chart(owner), place, surface);
        if aiming.is_some() {
            surface.hotspots.grid = Some(grid);
        }
    }

    /// A board with the crosshair, the shots that have no answer yet, and any hint.
    fn aimed_board<'a>(&self, battle: &'a Battle) -> Board<'a> {
        let session = &self.screen.session;
        let chosen = session.volley.squares().iter().copied().chain(session.shots_in_flight());
        let odds = advice(battle).map(|advice| &advice.odds);
        let advice = advice(battle).and_then(|advice| advice.square);
        Board { chosen: chosen.collect(), odds, advice, ..Board::aimed(&battle.crosshair) }
    }

    /// The line under the sea that `shooter` fires at.
    fn caption(&self, shooter: Side, place: BoardPlace, surface: &Surface<'_>) -> Line<'static> {
        let (Self { record, layout, .. }, is_viewer) = (self, shooter == self.side);
        if is_viewer && layout.status.is_none() && place.scale == layout.sea.scale {
            return self.status(surface);
        }
        if !record.is_hot_seat() {
            let whose = if is_viewer { "Enemy waters" } else { "Your fleet" };
            return surface.span(whose, Role::Dim).into();
        }
        let (noun, style) = match is_viewer && self.battle.is_some() {
            true => ("turn", surface.theme.badge(Role::Player(shooter))),
            false => ("shots", surface.theme.fg(Role::Player(shooter))),
        };
        let name = record.names[shooter].to_string();
        let short_name = String::from_iter(name.chars().take(SHORT_NAME));
        let choices = [&name, &short_name].map(|name| Span::raw(format!(" {name}'s {noun} ")));
        let fitting = choices.into_iter().find(|words| words.width() <= place.area.width.into());
        fitting.unwrap_or(format!(" {name} ").into()).style(style).into()
    }

    /// The verdict and its fireworks, once the last ship has gone under.
    fn finale(&self) -> Option<Finale> {
        let seconds = self.screen.last_shot()?.age.checked_sub(BEFORE_VERDICT)?.as_secs_f32();
        let is_triumph = match &self.screen.phase {
            Phase::GameOver(end) => end.standing.first_win == Some(Level::Admiral),
            _ => false,
        };
        let (lines, colour, rockets_a_second): (&[&str], _, _) = match self.record.you() {
            _ if is_triumph => (&["* * *", "YOU BEAT", "THE", "ADMIRAL!"], Role::Blaze, 9.0),
            Some(you) if self.game.winner() != Some(you) => (&["YOU", "LOSE"], Role::Bad, 0.0),
            Some(_) if !self.game.is_solo() => (&["YOU", "WIN!"], Role::Good, 4.0),
            _ => (&["ALL", "SUNK!"], Role::Good, 4.0),
        };
        Some(Finale { verdict: Banner { lines, colour }, seconds, rockets_a_second })
    }

    fn draw_race(&self, surface: &mut Surface<'_>) {
        let Self { record, game, layout, .. } = self;
        let score = |shooter: Side| {
            let colour = match record.you() {
                None => Role::Player(shooter),
                Some(you) if you == shooter => Role::Good,
                Some(_) => Role::Bad,
            };
            let hits_needed = game.chart(shooter.other()).hits_needed();
            Score { name: wording::who(record, shooter), colour, hits_needed }
        };
        let scores = Vec::from_iter(record.shooters().map(score));
        fleet::draw_race(&scores, game.chart(self.side.other()), layout.panel, surface);
        if game.is_solo() {
            let par = record.attempt().and_then(|it| it.par).map(|par| format!("Par {par}"));
            let shots = format!("Shots {:<6}{}", game.shots().len(), par.unwrap_or_default());
            surface.render(surface.strong(shots, Role::Accent), last_row(layout.panel));
        }
    }

    /// Draws the opponent's face and speech, or keeps room for the chat. Then come at most two
    /// messages, the most important first, and then the log or, before the first shot, a tip.
    fn draw_messages(&self, surface: &mut Surface<'_>) {
        let Self { record, game, side, layout, .. } = *self;
        let reaction = record.level().map(|level| Reaction::to(game, side, level));
        let (mut rest, mut quote) = (layout.messages, self.quote(reaction.as_ref(), surface));
        match (split_talk(layout.messages), reaction) {
            (Some((talk, log)), Some(reaction)) => {
                draw_talk(&reaction, talk, surface);
                (rest, quote) = (log, None);
            }
            (Some((talk, log)), None) if record.remote().is_some() => {
                surface.chat_area = Some(talk);
                rest = log;
            }
            _ => {}
        }
        let messages = [self.message(surface).or(quote), self.hint(surface)].into_iter().flatten();
        let lines = Vec::from_iter(messages.map(Line::from).chain(self.alarm(surface)).take(2));
        rest = below(rest, lines.is_empty().into());
        rest = lines.into_iter().fold(rest, |rest, line| surface.paragraph(line, rest));
        if game.shots().is_empty() && self.is_aiming() {
            let usual = if game.shots_at_once() == 1 { FIRST_TIP } else { "" };
            let tip = record.attempt().map_or(usual.into(), wording::attempt_goal);
            let note = record.is_hot_seat().then(|| PEEK_TIP.into()).or(wording::studied(record));
            let tips = format!("{tip} {}", note.unwrap_or_default());
            surface.wrap(surface.span(tips.trim(), Role::Dim), rest);
        }
        log::draw(record, game.shots(), rest, surface);
    }

    /// What the opponent says when it has no face on the screen. It speaks only when it loses a
    /// ship or has a remark.
    fn quote(&self, reaction: Option<&Reaction>, surface: &Surface<'_>) -> Option<Span<'static>> {
        let shooter = self.record.you().or(self.game.shots().last().map(|shot| shot.by))?;
        let sinking = self.game.last_turn(shooter).iter().rfind(|it| it.report.outcome.is_sunk());
        let words = match sinking.filter(|_| !self.game.is_solo()) {
            Some(shot) => wording::answer(&shot.report),
            None => reaction?.remark?.into(),
        };
        Some(surface.span(wording::quote(self.record, shooter.other(), &words), Role::Text))
    }

    /// What the player most needs to know before their next key, if anything.
    fn message(&self, surface: &Surface<'_>) -> Option<Span<'static>> {
        let (battle, session) = (self.battle?, &self.screen.session);
        let volley = wording::volley(session.game(), &session.volley).filter(|_| self.is_aiming());
        Some(if battle.own_view.is_some() {
            let view = if self.record.is_hot_seat() { OTHERS_VIEW } else { OWN_VIEW };
            surface.span(view, Role::Accent)
        } else if battle.is_hint_offered {
            surface.strong(HINT_OFFER, Role::Accent)
        } else if let Some(error) = &battle.crosshair.error {
            surface.strong(wording::sentence(error), Role::Bad)
        } else if let Some(trouble) = wording::link_trouble(session) {
            let claim = if session.can_claim() { " For that, press Esc." } else { "" };
            surface.strong(format!("{trouble}{claim}"), Role::Bad)
        } else {
            surface.span(volley?, Role::Accent)
        })
    }

    /// The best shot and how to read the odds, while the player has the hint open.
    fn hint(&self, surface: &Surface<'_>) -> Option<Span<'static>> {
        let Some(advice) = &self.battle?.hint.as_ref()?.advice else {
            return Some(surface.span("Working out the odds...", Role::Dim));
        };
        let best = wording::best_shot(&advice.odds, advice.square);
        let has_two_digits = self.layout.sea.scale > 1;
        let key = if has_two_digits { "Numbers are per cent." } else { "A 3 means 30 to 39%." };
        Some(surface.span(format!("{best}. {key}"), Role::Good))
    }

    /// Says that either fleet is down to its last ship or its last square.
    fn alarm(&self, surface: &Surface<'_>) -> Option<Line<'static>> {
        let badge = |owner: Side| {
            Some(match (Peril::of(self.game.chart(owner))?, owner == self.side) {
                (Peril::LastShip, false) => surface.badge("One ship to go!", Role::Good),
                (Peril::LastSquare, false) => surface.badge("One hit to win!", Role::Accent),
                (Peril::LastShip, true) => surface.badge("Your last ship!", Role::Bad),
                (Peril::LastSquare, true) => surface.badge("Your last square!", Role::Bad),
            })
        };
        let badges = Line::from_iter([self.side.other(), self.side].into_iter().filter_map(badge));
        (badges.width() > 0 && self.game.ending().is_none()).then_some(badges)
    }

    fn is_aiming(&self) -> bool {
        self.screen.session.stage() == Stage::Aiming(self.side)
    }

    /// Whose turn it is and where the crosshair is, or else how the game ended.
    fn status(&self, surface: &Surface<'_>) -> Line<'static> {
        let Self { record, game, side, layout, .. } = *self;
        let Some(battle) = self.battle else {
            let ending = wording::ending(record).filter(|_| self.finale().is_some());
            let ending = surface.strong(ending.unwrap_or_default(), Role::Text);
            return text::abridged(ending, layout.status.unwrap_or(layout.sea.caption()).width)
                .into();
        };
        let (your_turn, enemy) = (wording::your_turn(record, side), &record.names[side.other()]);
        let turn = match game.turn() {
            _ if record.is_hot_seat() => surface.badge(your_turn, Role::Player(side)),
            _ if self.is_aiming() => surface.strong(your_turn, Role::Accent),
            None => surface.span(format!("Waiting for {enemy}'s fleet..."), Role::Dim),
            Some(_) if self.screen.session.stage() == Stage::Waiting(Wait::Link) => {
                surface.span(format!("Waiting for {enemy}..."), Role::Dim)
            }
            Some(turn) if turn == side => surface.span("Firing...", Role::Dim),
            Some(_) => surface.span(format!("{enemy} is aiming..."), Role::Dim),
        };
        let is_untried = !game.chart(side.other()).is_tried(battle.crosshair.square);
        let odds = advice(battle).filter(|_| is_untried).map(|advice| &advice.odds);
        let target = aim::target(&battle.crosshair, odds);
        let room = layout.status.unwrap_or(layout.sea.area).width;
        let has_room = turn.width() + " Target ".len() + target.len() <= room.into();
        turn + Span::raw(format!(" {}{target}", if has_room { "Target " } else { "" }))
    }
}

/// The coach's advice, if the hint is open and has been worked out.
fn advice(battle: &Battle) -> Option<&Advice> {
    battle.hint.as_ref()?.advice.as_ref()
}

/// Splits the messages' area into a part for the face or the chat, and a part for the log. Returns
/// `None` if the log would be left too little room.
fn split_talk(area: Rect) -> Option<(Rect, Rect)> {
    let talk = Rect { height: FACE.height, ..area };
    if area.height >= FACE.height + 4 {
        Some((talk, below(area, FACE.height)))
    } else if area.height >= FACE.height && area.width >= 2 * TALK_WIDTH {
        Some((Rect { width: TALK_WIDTH, ..talk }, right_of(area, TALK_WIDTH + 2)))
    } else {
        None
    }
}

/// The opponent's face, and beside it the opponent's name and a speech bubble.
fn draw_talk(reaction: &Reaction, area: Rect, surface: &mut Surface<'_>) {
    character::draw_face(reaction.level, reaction.mood, area, surface);
    let beside = right_of(area, FACE.width + 1);
    surface.render(surface.strong(format!(" {}", reaction.level.title()), Role::Text), beside);
    let (words, room) = (Line::from(reaction.words()), below(beside, 1));
    let height = text::wrapped_height(&words, room.width - 2);
    // A short speech gets half a row of padding above and below.
    let is_padded = height + 2 <= room.height;
    let rows = Rect { y: room.y + u16::from(is_padded), height, ..room }.intersection(room);
    let width = rows.width.min(words.width() as u16 + 2);
    surface.tint(Role::Bubble, Rect { width, ..rows });
    surface.paragraph(words, rows.inner(Margin::new(1, 0)));
    if surface.theme.has_half_blocks() {
        // The bubble's tail points at the face.
        surface.write("▀", Role::Bubble, Rect::new(rows.x - 1, rows.y, 1, 1));
        if is_padded {
            surface.write("▄".repeat(width.into()), Role::Bubble, room);
            surface.write("▀".repeat(width.into()), Role::Bubble, below(room, 1 + height));
        }
    }
}
