//! Files: a stop is saved, and what can't be used is left alone.

use std::fs;
use std::io::ErrorKind;
use std::time::Duration;

use search_core::backtrack::units::{Error, Tally};
use search_core::{Backtrack, Limits, Stopped};

use crate::oracle::binary;
use crate::{climbs, folder, twenty_stairs};

#[test]
fn each_stop_is_saved_and_a_finished_count_is_only_read() {
    let folder = folder("stops");
    let (path, mut stops) = (folder.join("count"), 0);
    loop {
        let mut job = twenty_stairs().limits(Limits::new().nodes(10_000));
        match job.count_with_checkpoint(&job.whole(), &path) {
            Err(Error::Stopped(Stopped::Nodes)) => stops += 1,
            total => break assert_eq!((total, stops), (Ok(10_946.into()), 5)),
        }
    }
    let mut job = twenty_stairs().limits(Limits::new().nodes(0));
    assert_eq!(job.count_with_checkpoint(&job.whole(), &path), Ok(10_946.into()));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_file_that_cannot_be_used_is_left_as_it_was() {
    let (path, mut job) = (folder("refusals").join("count"), twenty_stairs());
    let own = Tally::new(job.whole()).to_string();
    let other = |stairs, key| {
        Tally::new(climbs(stairs, &[1, 2]).into_job(key).unwrap().whole()).to_string()
    };
    let shard = Tally::new(job.split(&job.whole(), 2).unwrap().remove(0)).to_string();
    for (content, message) in [
        ("", "this is cut short or corrupt: its version is missing or wrong"),
        (&own[..own.len() / 2], "this is cut short or corrupt: its checksum is missing or wrong"),
        ("Dear diary,\n", "this is not a tally or checkpoint"),
        ("tally 7 key=", "this is in version 7 of the format, which needs a later release"),
        (&other(9, "9 stairs"), r#"this belongs to the job "9 stairs", not to "20 stairs""#),
        (
            &other(9, "20 stairs"),
            "the problem or the search strategy has changed since this was made",
        ),
        (&shard, "this belongs to another part of the job"),
    ] {
        fs::write(&path, content).unwrap();
        assert_eq!(
            job.count_with_checkpoint(&job.whole(), &path).unwrap_err().to_string(),
            message
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
}

#[test]
fn a_running_count_is_saved_and_ends_when_saving_fails() {
    let folder = folder("running");
    let (path, moved) = (folder.join("in/count"), folder.join("out"));
    let mut job = binary(99).into_job("endless").unwrap().save_every(Duration::from_millis(5));
    let is_not_found = |outcome| matches!(outcome, Err(Error::Io(ErrorKind::NotFound, _)));
    assert!(is_not_found(job.count_with_checkpoint(&job.whole(), &path)));

    fs::create_dir(folder.join("in")).unwrap();
    let mut job = job.limits(Limits::new().time(Duration::from_secs(60)));
    std::thread::scope(|scope| {
        let count = scope.spawn(|| job.count_with_checkpoint(&job.whole(), &path));
        while !count.is_finished() && !Tally::load(&path).is_ok_and(|it| *it.so_far() > 0) {
            std::thread::sleep(Duration::from_millis(1));
        }
        fs::rename(folder.join("in"), moved).unwrap();
        assert!(is_not_found(count.join().unwrap()));
    });
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, tally) = (folder("links"), Tally::new(twenty_stairs().whole()));
    let mode = |name| fs::metadata(folder.join(name)).unwrap().permissions().mode() & 0o777;
    symlink("real", folder.join("dangling")).unwrap();
    symlink("dangling", folder.join("link")).unwrap();
    tally.save(folder.join("link")).unwrap();
    fs::write(folder.join("plain"), "").unwrap();
    assert_eq!(mode("real"), mode("plain"));

    for kept in [0o600, 0o664] {
        fs::set_permissions(folder.join("real"), PermissionsExt::from_mode(kept)).unwrap();
        tally.save(folder.join("link")).unwrap();
        assert_eq!((mode("real"), Tally::load(folder.join("real"))), (kept, Ok(tally.clone())));
        assert!(folder.join("link").is_symlink() && folder.join("dangling").is_symlink());
    }

    symlink("cycle", folder.join("cycle")).unwrap();
    for unusable in [folder.join("cycle"), folder.clone()] {
        assert!(matches!(tally.save(unusable), Err(Error::Io(ErrorKind::InvalidInput, _))));
    }
}

#[test]
fn saving_deletes_only_the_drafts_that_were_abandoned() {
    let folder = folder("drafts");
    let kept = ["count", "count.2.Ab12cD.saving", "count.in0use.saving", "count.notes"];
    for name in kept.into_iter().chain(["count.0.saving", "count.Ab12cD.saving"]) {
        fs::write(folder.join(name), "").unwrap();
    }
    let in_use = fs::File::open(folder.join(kept[2])).unwrap();
    in_use.lock().unwrap();
    Tally::new(twenty_stairs().whole()).save(folder.join("count")).unwrap();
    let mut left = Vec::from_iter(fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name()));
    left.sort();
    assert_eq!(left, kept);
}

#[test]
fn several_threads_can_save_to_one_file() {
    let (folder, tally) = (folder("threads"), Tally::new(twenty_stairs().whole()));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..20).for_each(|_| tally.save(folder.join("count")).unwrap()));
        }
    });
    assert_eq!(Tally::load(folder.join("count")), Ok(tally));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_checkpoint_of_a_slightly_different_tree_is_refused() {
    let job = |is_solution: &'static (dyn Fn(u32) -> bool + Sync)| {
        let children = |&n: &u32| (2 * n..).take(if n < 1 << 16 { 2 } else { 0 });
        let tree = Backtrack::from_fn(1, children, move |&n| n >= 1 << 16 && is_solution(n));
        tree.into_job("leaves").unwrap()
    };
    let (path, mut all) = (folder("changed").join("count"), job(&|_| true));
    assert_eq!(all.count_with_checkpoint(&all.whole(), &path), Ok(65_536.into()));
    for mut fewer in [job(&|n| n % 1000 != 0), job(&|n| n % 1000 != 777), job(&|n| n % 4999 != 0)] {
        assert_eq!(fewer.count_with_checkpoint(&fewer.whole(), &path), Err(Error::Changed));
    }
}
