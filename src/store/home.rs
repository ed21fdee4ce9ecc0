//! Where the game's files go.

use std::env;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::quota::Quota;

#[derive(Clone, Debug, Default)]
pub(crate) struct Home {
    pub(crate) games: Option<PathBuf>,
    pub(crate) settings: Option<PathBuf>,
    pub(crate) quota: Option<Quota>,
}

impl Home {
    /// `BATTLESHIP_HOME`, or else the platform's folders.
    pub(crate) fn locate() -> Self {
        if let Some(home) = env::var_os("BATTLESHIP_HOME").filter(|home| !home.is_empty()) {
            return Self::at(Path::new(&home));
        }
        etcetera::choose_base_strategy().map_or_else(
            |_| Self::default(),
            |base| {
                Self::split(
                    &base.data_dir().join("battleship"),
                    &base.config_dir().join("battleship"),
                )
            },
        )
    }

    pub(crate) fn at(folder: &Path) -> Self {
        Self::split(folder, folder)
    }

    fn split(data: &Path, config: &Path) -> Self {
        let (games, settings) = (Some(data.join("games")), Some(config.join("settings.toml")));
        Self { games, settings, quota: None }
    }
}
