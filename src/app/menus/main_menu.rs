//! The main menu, whose rows lead to every other screen.

use jiff::civil::Date;
use rand::Rng;
use strum::VariantArray;

use super::friends::{Friends, Venue};
use super::history::{PastGames, Statistics};
use super::house_rules::HouseRules;
use super::pause::Pause;
use super::settings::{Settings, setting};
use crate::app::drills::Drills;
use crate::app::keys::Action;
use crate::app::parts::form::{self, Form, Row, Value};
use crate::app::{Context, Controls, Job};
use crate::bot::Level;
use crate::coach::drill::DrillRequest;
use crate::coach::stats::{GameResult, ParResult, Rival, Stats, answers};
use crate::game::{Preset, Rules};
use crate::session::preferences::{Preference, Preferences};
use crate::session::record::{PaperOdds, Record, Saved};
use crate::session::solo::Source;
use crate::session::{Plan, wording};
use crate::store::Found;

/// The last unfinished game, and the statistics.
type FromSaves = Found<(Option<Saved>, Stats)>;

const CONTINUE_ROW: usize = 1;
const OPPONENT_ROW: usize = 2;
/// How many characters fit beside a row's label.
const BESIDE_WIDTH: usize = 15;

/// The menu is the one screen that opens before its data is read, so that the first frame never
/// waits for a disk.
#[derive(Debug, Default)]
pub(crate) struct Menu {
    /// The index of the row that the cursor is on.
    pub(crate) cursor: usize,
    /// The game that "Continue" carries on.
    unfinished: Option<Saved>,
    pub(crate) stats: Stats,
    today: Date,
    /// How many players are waiting in a server's lobby.
    waiting: usize,
    /// Whether any key has been pressed here. Until then the cursor may move by itself.
    is_touched: bool,
    /// The last rules that were not a preset. They stay among the choices, so that a stray arrow on
    /// that row cannot lose them.
    house_rules: Option<Rules>,
    /// Reads the last unfinished game, the statistics and today's date.
    reading: Job<(FromSaves, Date)>,
}

impl Menu {
    pub(in crate::app) fn new(context: &mut Context) -> Self {
        context.watch_lobby();
        let reading =
            context.read(|store, machine| (store.unfinished_and_stats(), machine.today()));
        Self { reading, ..Self::default() }
    }

    pub(crate) fn is_choosing_opponent(&self) -> bool {
        self.cursor == OPPONENT_ROW
    }

    /// The player's wins and losses against a level, once there are any.
    pub(crate) fn score_against(&self, level: Level) -> Option<(usize, usize)> {
        let results = self.stats.by_rival().remove(&Rival::Level(level))?;
        Some((results.wins, results.losses))
    }

    fn continue_row(&self) -> Row<Self> {
        let row = Row::new("Continue").on_enter(Self::continue_game);
        match &self.unfinished {
            Some(Saved { record, .. }) => {
                row.about(format!("{}, turn {}.", wording::matchup(record), record.game.round()))
            }
            None if self.reading.is_running() => row.beside(Value::Disabled),
            None => Row::new("Continue").beside(Value::Disabled).about("No game is unfinished."),
        }
    }

    fn continue_game(&mut self, context: &mut Context) {
        match self.unfinished.take() {
            Some(saved) => context.play(saved),
            // Enter has come before the menu has read the saves.
            None => context.load(
                |store, _| store.unfinished_and_stats().value.0,
                |context, saved| saved.into_iter().for_each(|saved| context.play(saved)),
            ),
        }
    }

    fn opponent_row(&self, level: Level) -> Row<Self> {
        let shown =
            if self.stats.has_beaten(level) { format!("{level} *") } else { level.to_string() };
        let score = self.score_against(level);
        let about = score.map(|(won, lost)| format!("You have won {won} and lost {lost}."));
        setting("Opponent", shown, (Level::VARIANTS, &level), Preference::Opponent)
            .about(about.unwrap_or_default())
    }

    fn rules_row(&self, rules: &Rules) -> Row<Self> {
        let presets = Preset::VARIANTS.iter().map(|preset| preset.rules());
        let choices = Vec::from_iter(presets.chain(self.house_rules.clone()));
        setting("Rules", wording::rules_title(rules), (&choices, rules), Preference::Rules)
            .on_enter(|_, context| context.open(HouseRules::new(&context.preferences.rules)))
            .about("Enter opens the house rules: board, fleet, salvos and more.")
    }

    /// The row for the daily. It shows today's result and the streak, or only the streak until
    /// today's fleet is sunk.
    fn daily_row(&self) -> Row<Self> {
        let (tried, streak) =
            (self.stats.dailies.get(&self.today), answers::streak(&self.stats, self.today));
        let beside = match tried {
            Some(&ParResult { result: GameResult::Won, shots, par: Some(par), .. }) => {
                let result = wording::against_par(shots, par);
                let brief = result.trim_end_matches(" par").replace("level with", "par");
                let days = wording::count(self.stats.daily_streak(self.today), "day");
                let both = format!("{brief}, {days}");
                if both.len() <= BESIDE_WIDTH { both } else { result }
            }
            _ => streak.clone().unwrap_or_default(),
        };
        let about = match (tried.map(answers::par_result), streak) {
            (Some(result), Some(streak)) => format!("Today: {result}. {streak}."),
            (Some(result), None) => format!("Today: {result}."),
            (None, Some(_)) => "Sink today's fleet to keep your streak. Can you beat par?".into(),
            (None, None) => "The same hidden fleet for everyone today. Can you beat par?".into(),
        };
        Row::button("Daily fleet", play_daily).beside(Value::Button(beside)).about(about)
    }
}

impl Form for Menu {
    fn rows(&self, Preferences { rules, opponent, .. }: &Preferences) -> Vec<Row<Self>> {
        let matchup =
            format!("{} rules, against the {}.", wording::rules_title(rules), opponent.title());
        let waiting = (self.waiting > 0).then(|| format!("{} waiting!", self.waiting));
        vec![
            Row::button("New game", play_new_game).about(matchup),
            self.continue_row(),
            self.opponent_row(*opponent),
            self.rules_row(rules),
            self.daily_row(),
            Row::button("Two players", |context| Friends::open(Venue::live(context), context))
                .beside(Value::Button(waiting.unwrap_or_default()))
                .about("At this keyboard, or on two machines."),
            Row::button("Challenge", |context| Friends::open(Venue::CHALLENGES, context))
                .about("Send a friend a fleet to sink, or sink theirs."),
            Row::button("Paper game", play_on_paper)
                .about("Playing on paper or with a boxed set? Keep the score, or get the odds."),
            Row::button("Drills", |it| Drills::open(DrillRequest::Due(None), it))
                .about("Practise five positions, from your own mistakes."),
            Row::button("Past games", PastGames::open)
                .about("Replay a game, and see where you could have aimed better."),
            Row::button("Statistics", Statistics::open).about("Your results and your aim."),
            Row::button("Settings", Settings::open).about("Theme, pace, mouse, name and keys."),
        ]
    }
}

/// Starts a game against the preferred opponent, under the preferred rules.
fn play_new_game(context: &mut Context) {
    let (preferences, seed) = (&context.preferences, context.rng.next_u64());
    let name = preferences.name.clone();
    context.play(Record::against(preferences.bot(), seed, &preferences.rules, name));
}

fn play_daily(context: &mut Context) {
    let name = context.preferences.name.clone();
    context.load(
        |store, machine| {
            let today = machine.today();
            store.attempt(Source::Daily(today), today, name)
        },
        Context::play,
    );
}

/// Carries on the game on paper, or starts one.
fn play_on_paper(context: &mut Context) {
    let name = context.preferences.name.clone();
    context.load(
        |store, _| store.paper_game(name),
        |context, kept| {
            context.notice = kept.complaint().map(|note| wording::sentence(&note));
            let new = || Plan::on_paper(PaperOdds::Unasked, &context.preferences);
            context.play(kept.value.unwrap_or_else(new));
        },
    );
}

impl Controls for Menu {
    fn act(&mut self, action: Action, context: &mut Context) {
        self.is_touched = true;
        if context.preferences.rules.preset().is_none() {
            self.house_rules = Some(context.preferences.rules.clone());
        }
        match action {
            Action::Back => context.open(Pause::over_main_menu()),
            _ => form::act(self, |menu| &mut menu.cursor, action, context),
        }
    }

    fn poll(&mut self, context: &mut Context) {
        self.waiting = context.lobby.len();
        if let Some((found, today)) = self.reading.take() {
            ((self.unfinished, self.stats), self.today) = (context.warn_of_skipped(found), today);
            if self.unfinished.is_some() && !self.is_touched {
                self.cursor = CONTINUE_ROW;
            }
        }
    }
}
