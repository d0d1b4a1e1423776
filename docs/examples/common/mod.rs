//! What the example programs share: options, input, output and the exit status.

#![allow(dead_code, reason = "each example uses a part of this")]

use std::error::Error;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, StdoutLock, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};
use search_core::{Limits, Stopped, Unsolved};

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Options for work that can be long.
#[derive(clap::Args)]
pub struct Effort {
    /// The number of threads [default: all]
    #[arg(long, global = true, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The time limit for each question
    #[arg(long, global = true, value_parser = seconds)]
    seconds: Option<Duration>,
}

impl Effort {
    /// Starts the threads, and returns the limits.
    pub fn limits(&self) -> Outcome<Limits> {
        self.limits_over(Limits::new())
    }

    /// The same, with other defaults.
    pub fn limits_over(&self, defaults: Limits) -> Outcome<Limits> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .build_global()?;
        Ok(self.seconds.into_iter().fold(defaults, Limits::time))
    }
}

/// Adds a progress bar, if standard error is a terminal.
pub fn with_progress(limits: Limits) -> Limits {
    let bar = ProgressBar::new(1000).with_finish(ProgressFinish::AndClear);
    if bar.is_hidden() {
        return limits;
    }
    #[expect(clippy::cast_sign_loss, reason = "a share is never negative")]
    limits.on_progress(move |done| bar.set_position((1000.0 * done.share()) as u64))
}

fn seconds(text: &str) -> Result<Duration, Box<dyn Error + Send + Sync>> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// Reads two numbers such as `2x3` or `2,3`.
pub fn pair(text: &str) -> Result<(usize, usize), Box<dyn Error + Send + Sync>> {
    let (first, second) = text.split_once(['x', 'X', '×', ',']).ok_or("expected two numbers")?;
    Ok((first.trim().parse()?, second.trim().parse()?))
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Outcome<Box<dyn BufRead>> {
    if path == Path::new("-") {
        return Ok(Box::new(BufReader::with_capacity(1 << 16, io::stdin())));
    }
    let file = File::open(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(Box::new(BufReader::with_capacity(1 << 16, file)))
}

/// Prints a line per question, and remembers how they went.
pub struct Answers {
    out: BufWriter<StdoutLock<'static>>,
    any_failed: bool,
    any_stopped: bool,
}

impl Answers {
    pub fn line(&mut self, answer: impl Display) -> Outcome {
        Ok(writeln!(self.out, "{answer}")?)
    }

    pub fn error(&mut self, error: impl Display) -> Outcome {
        self.any_failed = true;
        self.line(format_args!("error {error}"))
    }

    pub fn stopped(&mut self, why: Stopped) -> Outcome {
        if let Stopped::TooLarge(refusal) = why {
            return self.error(refusal);
        }
        if why != Stopped::Time {
            writeln!(io::stderr(), "note: {why}")?;
        }
        self.any_stopped = true;
        self.line("stopped")
    }

    pub fn unsolved(&mut self, why: Unsolved<impl Display>) -> Outcome {
        match why {
            Unsolved::Impossible(reason) => self.line(format_args!("none {reason}")),
            Unsolved::Stopped(why) => self.stopped(why),
        }
    }

    pub fn value(&mut self, value: Result<impl Display, Stopped>) -> Outcome {
        match value {
            Ok(value) => self.line(value),
            Err(why) => self.stopped(why),
        }
    }

    /// Prints a solution after `prefix`.
    pub fn solution(
        &mut self,
        prefix: &str,
        found: Result<impl Display, Unsolved<impl Display>>,
    ) -> Outcome {
        match found {
            Ok(solution) => self.line(format_args!("{prefix}{solution}")),
            Err(why) => self.unsolved(why),
        }
    }

    pub fn flush(&mut self) -> Outcome {
        Ok(self.out.flush()?)
    }
}

/// Runs a program. The status is 1 for bad input, or else 3 if a question was stopped.
pub fn run(program: impl FnOnce(&mut Answers) -> Outcome) -> ExitCode {
    let out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut answers = Answers { out, any_failed: false, any_stopped: false };
    if let Err(error) = program(&mut answers).and_then(|()| answers.flush()) {
        if error.downcast_ref().is_some_and(|it: &io::Error| it.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        let _ = writeln!(io::stderr(), "error {error}");
        answers.any_failed = true;
    }
    ExitCode::from(if answers.any_failed { 1 } else { 3 * u8::from(answers.any_stopped) })
}
