//! Checkpoint files. At every moment the file holds a whole tally, either the old or the new one.
//!
//! A save writes a draft beside the file, syncs it, and renames it. The writer locks its draft, so a
//! draft that nobody has locked was left by a process that was killed, and is deleted.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use crate::TooLarge;
use crate::text::{Lines, Unreadable};
use crate::units::stored::text::NO_TALLY;
use crate::units::{Error, Tally};

const MAX_BYTES: usize = 1 << 28;
const DRAFT_SUFFIX: &str = ".saving";
/// The longest chain of symbolic links that Linux follows.
const MAX_LINKS: usize = 40;

/// Checkpoints. [`Job::count_with_checkpoint`](crate::units::Job::count_with_checkpoint) calls these for you.
impl Tally {
    /// Writes the tally to a file, and waits for the disk.
    ///
    /// The tally goes to a temporary file beside `path`, which is then renamed, so a crash leaves
    /// either the old checkpoint or the new one. The next save deletes the temporary file of a process
    /// that was killed. An existing file keeps its permissions, and a symbolic link stays a link.
    ///
    /// # Errors
    ///
    /// [`Error::Io`] if writing or syncing fails, and [`Error::Stopped`] above 256 MiB. The file is
    /// then unchanged, unless only the final sync of its folder failed.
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
        remove_stale_drafts(path.as_ref());
        self.save_again(path.as_ref())
    }

    /// [`save`](Self::save) without listing the folder, which may hold thousands of checkpoints.
    pub(in crate::units) fn save_again(&self, path: &Path) -> Result<(), Error> {
        let line = format!("{self}\n");
        TooLarge::check("the size of a checkpoint", line.len(), MAX_BYTES)?;
        replace(path, &line).map_err(|error| failure("save", &error))
    }

    /// Reads a file that holds a tally. [`Job::open`](crate::units::Job::open) also checks whose it is.
    ///
    /// # Errors
    ///
    /// [`Error::Io`], [`Error::Unrecognized`], [`Error::Damaged`] or [`Error::Newer`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        read(path.as_ref()).map_err(|error| failure("read", &error))?.ok_or(NO_TALLY)?.parse()
    }
}

pub(in crate::units) fn failure(action: &str, error: &io::Error) -> Error {
    Error::Io(error.kind(), format!("can't {action} the checkpoint: {error}"))
}

/// The text of a file, unless it is too large to be a checkpoint or isn't text.
fn read(path: &Path) -> io::Result<Option<String>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES as u64 {
        return Ok(None);
    }
    let (mut lines, mut text) = (Lines::new(file.take(MAX_BYTES as u64), MAX_BYTES), String::new());
    loop {
        match lines.next_line() {
            Ok(Some(line)) => text.extend([line.text, "\n"]),
            Ok(None) => return Ok(Some(text)),
            Err((_, Unreadable::Io(kind, message))) => return Err(io::Error::new(kind, message)),
            Err(_) => return Ok(None),
        }
    }
}

/// The file that a path stands for, whether or not it exists yet.
struct Target {
    path: PathBuf,
    folder: PathBuf,
    /// How the names of its drafts begin.
    prefix: OsString,
}

impl Target {
    fn of(path: &Path) -> io::Result<Self> {
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            let Ok(next) = fs::read_link(&path) else { break };
            path.pop();
            path.push(next);
        }
        // A device, a folder or a cycle of links is never replaced with a file.
        let is_usable = !fs::symlink_metadata(&path).is_ok_and(|found| !found.is_file());
        let (true, Some(folder), Some(name)) = (is_usable, path.parent(), path.file_name()) else {
            return Err(io::Error::new(ErrorKind::InvalidInput, "it is not a regular file"));
        };
        let (folder, prefix) = (folder.into(), [name, ".".as_ref()].into_iter().collect());
        Ok(Self { path, folder, prefix })
    }
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let Target { path, folder, prefix } = Target::of(path)?;
    let mut draft = loop {
        // `create_new` gives a new checkpoint the usual permissions, and not `tempfile`'s own.
        let mut builder = tempfile::Builder::new();
        builder.prefix(&prefix).suffix(DRAFT_SUFFIX);
        let draft = builder.make_in(&folder, |path| File::create_new(path))?;
        // Some file systems have no locks. Before the lock, another save may have deleted the draft.
        if draft.as_file().lock().is_err() || draft.path().exists() {
            break draft;
        }
    };
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        // These say that a folder can't be synced here at all, as on Windows.
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::PermissionDenied | ErrorKind::InvalidInput | ErrorKind::Unsupported
            ) =>
        {
            Ok(())
        }
        synced => synced,
    }
}

/// Deletes the drafts that killed processes left. A draft that stays does no harm, so errors are
/// ignored.
fn remove_stale_drafts(path: &Path) {
    let Ok(Target { folder, prefix, .. }) = Target::of(path) else { return };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let middle = (name.as_encoded_bytes().strip_prefix(prefix.as_encoded_bytes()))
            .and_then(|rest| rest.strip_suffix(DRAFT_SUFFIX.as_bytes()));
        if middle.is_some_and(|middle| middle.iter().all(u8::is_ascii_alphanumeric))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::open(entry.path())
            && !matches!(draft.try_lock_shared(), Err(TryLockError::WouldBlock))
        {
            _ = fs::remove_file(entry.path());
        }
    }
}
