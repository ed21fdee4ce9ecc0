//! The battle: both seas, the race, the opponent's face and the log. It also draws the moment after
//! the last shot, before the end screen opens.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use crate::app::battle::Battle;
use crate::app::game_screen::{GameScreen, Phase};
use crate::app::parts::animation::BEFORE_VERDICT;
use crate::app::parts::crosshair::Crosshair;
use crate::app::parts::field::Field;
use crate::bot::Level;
use crate::game::{Game, Outcome, Side};
use crate::odds::Odds;
use crate::session::record::Record;
use crate::session::{Stage, Wait, wording};
use crate::ui::board::{Banner, Board, Finale, Peril};
use crate::ui::character::{self, FACE, Face, Reaction};
use crate::ui::geometry::{BoardPlace, GameLayout, below};
use crate::ui::surface::Surface;
use crate::ui::theme::{Role, glyph};
use crate::ui::widgets::fleet::{Race, Runner};
use crate::ui::widgets::log::ShotLog;
use crate::ui::{Visibility, text};

const HINT_OFFER: &str = "Hints mark a game as assisted. Tab agrees.";
const OWN_VIEW: &str = "This is your fleet. Enter goes back.";
const OTHERS_VIEW: &str = "These are the shots at you. Enter goes back.";
const FIRST_TIP: &str = "Aim with the arrows and fire with Enter. Sink every ship to win.";
const PEEK_TIP: &str = "To see your own fleet, press Esc.";
/// The face and what it says, when they stand beside the log.
const TALK_WIDTH: u16 = 36;
/// Under a small board, a long name is cut to this many characters.
const SHORT_NAME: usize = 12;

/// A battle as it is to be drawn.
#[derive(Clone, Copy)]
struct BattleView<'a> {
    screen: &'a GameScreen,
    record: &'a Record,
    /// The game without the shots that are still in the air.
    game: &'a Game,
    /// There is none once the last shot is fired.
    battle: Option<&'a Battle>,
    /// Whose eyes the screen is for.
    side: Side,
    layout: GameLayout,
}

pub(super) fn draw(screen: &GameScreen, layout: GameLayout, surface: &mut Surface<'_>) {
    let (record, battle, game) =
        (screen.session.record(), screen.phase.battle(), screen.landed_game());
    let side = battle.map(|battle| battle.side).or(record.you()).or(record.game.winner());
    let view = BattleView {
        screen,
        record,
        game: &game,
        battle,
        side: side.unwrap_or(Side::First),
        layout,
    };
    view.draw_seas(surface);
    view.draw_race(surface);
    view.draw_words(surface);
    if let Some(line) = layout.status {
        surface.render(view.status(surface), line);
    }
}

impl BattleView<'_> {
    fn draw_seas(&self, surface: &mut Surface<'_>) {
        let Self { layout, side, .. } = *self;
        let is_hot_seat = self.record.is_hot_seat();
        // In a hot seat, a shot is seen to land before the next player's board takes the large place.
        let is_landing = matches!(&self.screen.phase, Phase::SideBySide(both) if both.is_landing);
        let has_swapped = self.battle.is_some_and(|battle| battle.own_view.is_some());
        let in_main_place = match layout.other {
            Some(other) if is_hot_seat && other.scale == layout.sea.scale => Side::First,
            _ if is_landing => side.other(),
            None if has_swapped || self.is_losing_last_ship() => side.other(),
            _ => side,
        };
        match layout.other {
            Some(place) => self.draw_shots_of(in_main_place.other(), place, surface),
            None if !self.game.is_solo() => surface.hotspots.visibility = Visibility::Part,
            None => {}
        }
        self.draw_shots_of(in_main_place, layout.sea, surface);
    }

    fn is_losing_last_ship(&self) -> bool {
        self.battle.is_none() && self.record.game.winner() != Some(self.side)
    }

    /// The sea that this side fires at.
    fn draw_shots_of(&self, shooter: Side, place: BoardPlace, surface: &mut Surface<'_>) {
        let (Self { screen, record, game, .. }, owner) = (self, shooter.other());
        let is_own = record.you() == Some(owner);
        let is_over = game.ending().is_some();
        let sea = Board {
            ships: if is_own || is_over { game.spans(owner) } else { &[] },
            pencil: record.marks[shooter],
            last_shots: game.last_turn(shooter).iter().map(|shot| shot.report.square).collect(),
            looked_at: self.battle.and_then(|battle| battle.own_view),
            peril: Peril::of(game.chart(owner)),
            animations: screen.animations().iter().filter(|it| it.shot.by == shooter).collect(),
            is_under_fire: is_own,
            finale: self.finale().filter(|_| shooter == self.side || self.layout.other.is_none()),
            ..Board::new(self.caption(shooter, place, surface), game.chart(owner))
        };
        let Some(battle) = self.battle.filter(|battle| battle.side == shooter) else {
            sea.draw(place, surface);
            return;
        };
        let chosen = screen.session.volley.squares().iter().copied();
        let chance = |square| odds(battle).map_or(0.0, |odds| odds.chance(square));
        let board = Board {
            chosen: chosen.chain(screen.session.shots_in_flight()).collect(),
            heat: odds(battle).map(|_| &chance as _),
            advice: battle.hint.as_ref().and_then(|hint| hint.advice.as_ref()?.square),
            crosshair: Some(battle.crosshair.square),
            is_pointed_at: battle.crosshair.clicked,
            ..sea
        };
        surface.hotspots.grid = Some(board.draw(place, surface));
    }

    fn caption(&self, shooter: Side, place: BoardPlace, surface: &Surface<'_>) -> Line<'static> {
        let Self { record, layout, .. } = self;
        if shooter == self.side && layout.status.is_none() && place.scale == layout.sea.scale {
            self.status(surface)
        } else if !record.is_hot_seat() {
            surface
                .span(if shooter == self.side { "Enemy waters" } else { "Your fleet" }, Role::Dim)
                .into()
        } else {
            let (is_playing, colour) =
                (shooter == self.side && self.battle.is_some(), Role::Player(shooter));
            let (name, noun) =
                (record.names[shooter].to_string(), if is_playing { "turn" } else { "shots" });
            let short_name = String::from_iter(name.chars().take(SHORT_NAME));
            let choices =
                [name.clone(), short_name].map(|name| Span::raw(format!(" {name}'s {noun} ")));
            let fitting =
                choices.into_iter().find(|words| words.width() <= place.area.width.into());
            let style =
                if is_playing { surface.theme.badge(colour) } else { surface.theme.fg(colour) };
            fitting.unwrap_or(format!(" {name} ").into()).style(style).into()
        }
    }

    /// The verdict and its fireworks, once the last ship has gone under.
    fn finale(&self) -> Option<Finale> {
        let seconds = self.screen.last_shot()?.age.checked_sub(BEFORE_VERDICT)?.as_secs_f32();
        let is_triumph = matches!(&self.screen.phase, Phase::GameOver(end) if end.standing.first_win == Some(Level::Admiral));
        let (lines, colour, rockets_a_second): (&[&str], _, _) = match self.record.you() {
            _ if is_triumph => (&["* * *", "YOU BEAT", "THE", "ADMIRAL!"], Role::Blaze, 9.0),
            Some(you) if self.game.winner() != Some(you) => (&["YOU", "LOSE"], Role::Bad, 0.0),
            Some(_) if !self.game.is_solo() => (&["YOU", "WIN!"], Role::Good, 4.0),
            _ => (&["ALL", "SUNK!"], Role::Good, 4.0),
        };
        Some(Finale { banner: Banner { lines, colour }, seconds, rockets_a_second })
    }

    fn draw_race(&self, surface: &mut Surface<'_>) {
        let Self { record, game, layout, .. } = self;
        let runner = |shooter: Side| {
            let colour = match record.you() {
                None => Role::Player(shooter),
                Some(you) if you == shooter => Role::Good,
                Some(_) => Role::Bad,
            };
            Runner {
                name: wording::who(record, shooter),
                colour,
                target: game.chart(shooter.other()),
            }
        };
        let (runners, target) =
            (record.shooters().map(runner).collect(), game.chart(self.side.other()));
        surface.render(Race { theme: surface.theme, runners, target }, layout.side);
        if game.is_solo() {
            let par =
                record.attempt().and_then(|attempt| attempt.par).map(|par| format!("Par {par}"));
            let score = format!("Shots {:<6}{}", game.shots().len(), par.unwrap_or_default());
            surface.render(
                surface.strong(score, Role::Accent),
                below(layout.side, layout.side.height - 1),
            );
        }
    }

    /// The opponent or the chat, then the messages that matter most, and then the log.
    fn draw_words(&self, surface: &mut Surface<'_>) {
        let Self { record, game, side, .. } = *self;
        let reaction =
            character::level_of(record).map(|level| (level, Reaction::to(game, side, level)));
        let (mut rest, mut spoken) =
            (self.layout.words, self.spoken(reaction.as_ref().map(|it| &it.1), surface));
        match (split_talk(rest), reaction) {
            (Some((talk, log)), Some((level, reaction))) => {
                draw_talk(level, &reaction, talk, surface);
                (rest, spoken) = (log, None);
            }
            (Some((talk, log)), None) if record.remote().is_some() => {
                (surface.chat_area, rest) = (Some(talk), log)
            }
            _ => {}
        }
        let said = self.message(surface).map(Line::from).or(spoken);
        let lines = Vec::from_iter(
            [said, self.hint(surface), self.alarm(surface)].into_iter().flatten().take(2),
        );
        rest = below(rest, lines.is_empty().into());
        rest = lines.into_iter().fold(rest, |rest, line| surface.paragraph(line, rest));
        if game.shots().is_empty() && self.is_aiming() {
            let usual = if game.shots_at_once() == 1 { FIRST_TIP } else { "" };
            let tip = record.attempt().map_or(usual.into(), wording::attempt_goal);
            let note =
                if record.is_hot_seat() { Some(PEEK_TIP.into()) } else { wording::studied(record) };
            let tips = Vec::from_iter([tip].into_iter().chain(note)).join(" ");
            surface.wrap(surface.span(tips.trim_start(), Role::Dim), rest);
        }
        surface.render(
            ShotLog { theme: surface.theme, record, shots: game.shots(), reader: record.you() },
            rest,
        );
    }

    /// Without a face, the opponent is heard only when a ship sinks or it has a remark.
    fn spoken(&self, reaction: Option<&Reaction>, surface: &Surface<'_>) -> Option<Line<'static>> {
        let shooter = self.record.you().or(self.game.shots().last().map(|shot| shot.by))?;
        let sinks = |outcome: &Outcome| matches!(outcome, Outcome::Sunk { .. });
        let sinking = self.game.last_turn(shooter).iter().rfind(|shot| sinks(&shot.report.outcome));
        let words = match sinking.filter(|_| !self.game.is_solo()) {
            Some(shot) => wording::answer(&shot.report),
            None => reaction?.remark?.into(),
        };
        Some(surface.span(wording::quote(self.record, shooter.other(), &words), Role::Text).into())
    }

    fn message(&self, surface: &Surface<'_>) -> Option<Span<'static>> {
        let (battle, session) = (self.battle?, &self.screen.session);
        let volley = wording::volley(session.game(), &session.volley).filter(|_| self.is_aiming());
        Some(if battle.own_view.is_some() {
            surface
                .span(if self.record.is_hot_seat() { OTHERS_VIEW } else { OWN_VIEW }, Role::Accent)
        } else if battle.is_hint_offered {
            surface.strong(HINT_OFFER, Role::Accent)
        } else if let Some(complaint) = &battle.crosshair.complaint {
            surface.strong(wording::sentence(complaint), Role::Bad)
        } else if let Some(trouble) = wording::link_trouble(session) {
            let claim = if session.can_claim() { " For that, press Esc." } else { "" };
            surface.strong(format!("{trouble}{claim}"), Role::Bad)
        } else {
            surface.span(volley?, Role::Accent)
        })
    }

    fn hint(&self, surface: &Surface<'_>) -> Option<Line<'static>> {
        let Some(advice) = &self.battle?.hint.as_ref()?.advice else {
            return Some(surface.span("Working out the odds...", Role::Dim).into());
        };
        let unit = if self.layout.sea.scale > 1 {
            "Numbers are per cent."
        } else {
            "A 3 means 30 to 39%."
        };
        Some(
            surface
                .span(
                    format!("{}. {unit}", wording::best_shot(&advice.odds, advice.square)),
                    Role::Good,
                )
                .into(),
        )
    }

    /// Says that either fleet is down to its last ship or its last square.
    fn alarm(&self, surface: &Surface<'_>) -> Option<Line<'static>> {
        let badge = |owner: Side| {
            let (words, colour) = match (Peril::of(self.game.chart(owner))?, owner == self.side) {
                (Peril::LastShip, false) => (" One ship to go! ", Role::Good),
                (Peril::LastSquare, false) => (" One hit to win! ", Role::Accent),
                (Peril::LastShip, true) => (" Your last ship! ", Role::Bad),
                (Peril::LastSquare, true) => (" Your last square! ", Role::Bad),
            };
            Some(Span::styled(words, surface.theme.badge(colour)))
        };
        let badges: Line<'_> =
            [self.side.other(), self.side].into_iter().filter_map(badge).collect();
        (badges.width() > 0 && self.game.ending().is_none()).then_some(badges)
    }

    fn is_aiming(&self) -> bool {
        self.screen.session.stage() == Stage::Aiming(self.side)
    }

    /// Whose turn it is, and the target.
    fn status(&self, surface: &Surface<'_>) -> Line<'static> {
        let (Self { record, game, side, .. }, theme) = (*self, surface.theme);
        let Some(battle) = self.battle else {
            let ending = wording::ending(record).filter(|_| self.finale().is_some());
            let room = self.layout.status.unwrap_or(self.layout.sea.caption());
            return text::abridged(
                surface.strong(ending.unwrap_or_default(), Role::Text),
                room.width,
            )
            .into();
        };
        let enemy = &record.names[side.other()];
        let turn = match game.turn() {
            _ if record.is_hot_seat() => Span::styled(
                format!(" {} ", wording::your_turn(record, side)),
                theme.badge(Role::Player(side)),
            ),
            _ if self.is_aiming() => surface.strong(wording::your_turn(record, side), Role::Accent),
            None => surface.span(format!("Waiting for {enemy}'s fleet..."), Role::Dim),
            Some(_) if self.screen.session.stage() == Stage::Waiting(Wait::Link) => {
                surface.span(format!("Waiting for {enemy}..."), Role::Dim)
            }
            Some(turn) if turn == side => surface.span("Firing...", Role::Dim),
            Some(_) => surface.span(format!("{enemy} is aiming..."), Role::Dim),
        };
        let is_untried = !game.chart(side.other()).is_tried(battle.crosshair.square);
        let target = target(&battle.crosshair, odds(battle).filter(|_| is_untried));
        let room = self.layout.status.unwrap_or(self.layout.sea.area).width;
        let has_room = turn.width() + " Target ".len() + target.len() <= room.into();
        vec![turn, format!(" {}{target}", if has_room { "Target " } else { "" }).into()].into()
    }
}

fn odds(battle: &Battle) -> Option<&Odds> {
    Some(&battle.hint.as_ref()?.advice.as_ref()?.odds)
}

/// Takes room for a face or the chat from the words, if the log would still have enough.
pub(super) fn split_talk(words: Rect) -> Option<(Rect, Rect)> {
    if words.height >= FACE.height + 4 {
        Some((Rect { height: FACE.height, ..words }, below(words, FACE.height)))
    } else if words.height >= FACE.height && words.width >= 2 * TALK_WIDTH {
        let log =
            Rect { x: words.x + TALK_WIDTH + 2, width: words.width - TALK_WIDTH - 2, ..words };
        Some((Rect { width: TALK_WIDTH, height: FACE.height, ..words }, log))
    } else {
        None
    }
}

/// The opponent's face, and beside it their name and a speech bubble.
fn draw_talk(level: Level, reaction: &Reaction, area: Rect, surface: &mut Surface<'_>) {
    surface.render(Face { theme: surface.theme, level, mood: reaction.mood }, area);
    let beside = Rect { x: area.x + FACE.width + 1, width: area.width - FACE.width - 1, ..area };
    surface.render(surface.strong(format!(" {}", level.title()), Role::Text), beside);
    let bubble = below(beside, 1);
    let (words, room) = (Line::from(reaction.words()), bubble.inner(Margin::new(1, 0)));
    let height = text::wrapped_height(&words, room.width);
    // A short speech gets half a row of padding above and below.
    let padding = u16::from(height + 2 <= bubble.height);
    let lines = Rect { y: bubble.y + padding, height, ..bubble }.intersection(bubble);
    let width = lines.width.min(words.width() as u16 + 2);
    surface.tint(Role::Bubble, Rect { width, ..lines });
    surface.paragraph(words, lines.inner(Margin::new(1, 0)));
    if surface.theme.has_half_blocks() {
        surface.write("▀", Role::Bubble, Rect::new(lines.x - 1, lines.y, 1, 1));
        for (edge, y) in
            [("▄", lines.y - 1), ("▀", lines.bottom())].into_iter().filter(|_| padding > 0)
        {
            surface.write(edge.repeat(width.into()), Role::Bubble, Rect { y, height: 1, ..lines });
        }
    }
}

/// Where the crosshair is, or what has been typed if that is no square yet.
pub(super) fn target(crosshair: &Crosshair, odds: Option<&Odds>) -> String {
    let square = crosshair.square;
    let is_more_than_the_square = |field: &&Field| {
        !field.text().eq_ignore_ascii_case(&square.to_string())
            || !field.split_at_caret().1.is_empty()
    };
    match (crosshair.typed.field().filter(is_more_than_the_square), odds) {
        (Some(field), _) => {
            let (before, after) = field.split_at_caret();
            format!("{before}{}{after}", glyph::CARET)
        }
        (None, Some(odds)) => wording::chance(odds, square),
        (None, None) => square.to_string(),
    }
}
