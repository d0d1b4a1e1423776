//! The stored format. The samples in `version-1` must never be written again.

use search_core::Limits;
use search_core::backtrack::units::{Error, Tally, Unit};

use crate::{climbs, folder, twenty_stairs};

const SAMPLE: &str = include_str!("version-1/stairs.checkpoint");

/// The sample with one change, and the checksum made to fit.
fn forged(old: &str, new: &str) -> String {
    assert!(SAMPLE.contains(old));
    let words = SAMPLE.rsplit_once(' ').unwrap().0.replacen(old, new, 1);
    format!("{words} crc32={:08x}", crc32fast::hash(words.as_bytes()))
}

#[test]
fn version_1_opens_prints_and_resumes() {
    let mut job = twenty_stairs();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/units/version-1/stairs.checkpoint");
    let mut tally = job.open(&job.whole(), path).unwrap();
    assert_eq!(format!("{tally}\n"), SAMPLE);
    assert!(*tally.so_far() > 0 && tally.total().is_err());
    assert_eq!(job.resume(&mut tally), Ok(10_946.into()));
}

#[test]
fn version_1_merges_with_version_2_and_is_saved_as_that() {
    let (mut job, old) = (twenty_stairs(), SAMPLE.parse::<Tally>().unwrap());
    let mut all = Tally::new(job.whole());
    all.merge(&old).unwrap();
    all.merge(&job.count(&old.missing()).unwrap()).unwrap();
    assert_eq!(all.total(), Ok(10_946.into()));

    let path = folder("upgrade").join("count");
    old.save(&path).unwrap();
    assert_eq!(job.count_with_checkpoint(&job.whole(), &path), all.total());
    assert_eq!(Tally::load(path), Ok(all));
}

#[test]
fn version_2_is_pinned_and_depends_on_no_limit() {
    let line = "unit 2 key=20%20stairs tree=d5f5e03a22f71464 probes=7557cbea4dc7317f nodes=start-end crc32=5cd3c60f";
    assert_eq!(twenty_stairs().whole().to_string(), line);
    let limited = climbs(20, &[1, 2]).limits(Limits::new().nodes(1000).cancel_when(|| false));
    assert_eq!(line.parse(), Ok(limited.into_job("20 stairs").unwrap().whole()));
}

#[test]
fn every_cut_and_every_wrong_bit_is_noticed() {
    let line = SAMPLE.trim_end();
    for index in 0..line.len() {
        assert!(matches!(line[..index].parse::<Tally>(), Err(Error::Damaged { .. })), "{index}");
        for bit in 0..8 {
            let mut bytes = Vec::from(line);
            bytes[index] ^= 1 << bit;
            assert!(String::from_utf8_lossy(&bytes).parse::<Tally>().is_err(), "{index} {bit}");
        }
    }
    assert!(SAMPLE.repeat(2).parse::<Tally>().is_err());
    assert!(matches!(SAMPLE.parse::<Unit>(), Err(Error::Unrecognized { .. })));
    assert_eq!("tally 3 anything".parse::<Tally>(), Err(Error::Newer { version: 3 }));
}

#[test]
fn nonsense_with_a_right_checksum_is_refused() {
    for (old, new, part) in [
        ("%20", "%2", "key"),
        ("%20", "%ff", "key"),
        ("tree=", "tree=g", "tree"),
        ("start-end", "end-start", "nodes"),
        ("start-end", "start-0/2,0/2-end", "nodes"),
        ("start-end", "2/2-end", "nodes"),
        ("start-end", "0/99999999999-end", "nodes"),
        ("start-end", "start-0/2", "missing"),
        ("count=", "count=-", "count"),
        ("count=", "count=1 ", "end"),
    ] {
        assert_eq!(forged(old, new).parse::<Tally>(), Err(Error::Damaged { part }), "{new}");
    }
}

#[test]
fn any_key_reads_back() {
    for key in ["", "100% \"sure\"", "a=b\r\n\0", "é𝄞\u{a0}"] {
        let unit = climbs(3, &[1]).into_job(key).unwrap().whole();
        let read: Unit = format!("\u{feff} {unit}\r\n").parse().unwrap();
        assert_eq!((read.key(), &read), (key, &unit));
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_stores_the_line() {
    let tally: Tally = SAMPLE.parse().unwrap();
    let json = serde_json::to_string(&(&tally, tally.missing())).unwrap();
    assert_eq!(json, format!(r#"["{tally}","{}"]"#, tally.missing()));
    assert_eq!(
        serde_json::from_str::<(Tally, Unit)>(&json).unwrap(),
        (tally.clone(), tally.missing())
    );
    assert!(serde_json::from_str::<(Tally, Unit)>(&json.replace("count=", "count=1")).is_err());
}
