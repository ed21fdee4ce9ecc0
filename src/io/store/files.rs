//! Where the game's files go, and writing one safely.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use etcetera::BaseStrategy;
use tempfile::NamedTempFile;

#[derive(Clone, Debug, Default)]
pub(crate) struct Home {
    pub(crate) games: Option<PathBuf>,
    pub(crate) settings: Option<PathBuf>,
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
        Self { games: Some(data.join("games")), settings: Some(config.join("settings.toml")) }
    }
}

/// Replaces a file's text so that, whenever the program dies, it holds all of the old or the new.
pub(crate) fn replace(file: &Path, text: &str) -> io::Result<()> {
    let folder = file.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft = NamedTempFile::new_in(folder).map_err(|error| io::Error::from(error.kind()))?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.as_file().sync_data()?;
    draft.persist(file)?;
    Ok(())
}
