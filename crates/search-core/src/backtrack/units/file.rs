//! A tally in a file. At every moment the file holds a whole tally, the old one or the new.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use super::text::NO_TALLY;
use super::{Error, Tally};
use crate::TooLarge;
use crate::internal::Lines;

const LARGEST: usize = 1 << 28;

/// Checkpoints. [`Job::count_with_checkpoint`](super::Job::count_with_checkpoint) calls these for you.
impl Tally {
    /// Writes the tally to a file, and waits for the disk.
    ///
    /// It goes to a new file beside `path`, which then takes that name. So a crash leaves the old
    /// checkpoint or the new one, and at worst a stray file whose name ends in `.saving`.
    ///
    /// # Errors
    ///
    /// [`Error::Io`], or a refusal above 256 MiB. What was at `path` is then unchanged.
    ///
    /// ```
    /// use search_core::{Backtrack, backtrack::units::Tally};
    ///
    /// let mut job = Backtrack::from_fn(9, |&n| (n > 0).then(|| n - 1), |_| true).into_job("countdown")?;
    /// let path = std::env::temp_dir().join(format!("countdown-{}", std::process::id()));
    /// job.count(&job.whole())?.save(&path)?;
    /// assert_eq!(Tally::load(&path)?.total()?, 10);
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let line = format!("{self}\n");
        TooLarge::check("the size of a checkpoint", line.len(), LARGEST)?;
        replace(path.as_ref(), &line).map_err(|error| failure("save", &error))
    }

    /// Reads a file that holds a tally. [`Job::open`](super::Job::open) also checks whose it is.
    ///
    /// # Errors
    ///
    /// [`Error::Io`], [`Error::Unrecognized`], [`Error::Damaged`] or [`Error::Newer`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        read(path.as_ref()).map_err(|error| failure("read", &error))?.ok_or(NO_TALLY)?.parse()
    }
}

pub(super) fn failure(action: &str, error: &io::Error) -> Error {
    Error::Io(error.kind(), format!("can't {action} the checkpoint: {error}"))
}

/// The text of a file, unless it is too large to be a checkpoint.
fn read(path: &Path) -> io::Result<Option<String>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > LARGEST as u64 {
        return Ok(None);
    }
    let mut lines = Lines::new(BufReader::new(file.take(LARGEST as u64)), LARGEST);
    let mut text = String::new();
    while let Some(line) = lines.next_line()? {
        text.extend([&line.text(), "\n"]);
    }
    Ok(Some(text))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A symbolic link stays one, and a device is never swapped for a file.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    if fs::metadata(&path).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::new(ErrorKind::InvalidInput, "it is not a regular file"));
    }
    let (mut file, draft) = create_beside(&path)?;
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| {
        let _ = fs::remove_file(&draft);
    })?;
    // Not every system can sync a folder. Without that, a power cut may bring back the old file.
    let _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
    Ok(())
}

/// A file that no other process is writing, even on another machine.
fn create_beside(path: &Path) -> io::Result<(File, PathBuf)> {
    let mut number = 0_u64;
    loop {
        let mut draft = path.as_os_str().to_owned();
        draft.push(format!(".{number}.saving"));
        match File::create_new(&draft) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => return Ok((created?, draft.into())),
        }
    }
}
