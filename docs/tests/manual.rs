//! The guide's links and pictures work both in the repository and in rustdoc.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut files =
        Vec::from_iter(entries.filter(|it| it.extension().is_some_and(|it| it == extension)));
    files.sort();
    files
}

#[test]
fn every_link_has_a_file_and_a_place_in_rustdoc() {
    let guides =
        ["search-core", "graph-puzzles", "grid-puzzles"].map(|it| format!("crates/{it}/guide"));
    for folder in guides.iter().map(String::as_str).chain(["docs", "."]) {
        let guide = if folder.starts_with("crates") { folder } else { &guides[0] };
        let redirects = fs::read_to_string(root().join(guide).join("links.md")).unwrap();
        for page in
            files(folder, "md").iter().filter(|it| !it.is_symlink() && !it.ends_with("links.md"))
        {
            let text = fs::read_to_string(page).unwrap();
            let exists =
                |target: &str| root().join(folder).join(target.split('#').next().unwrap()).exists();
            for (label, target) in
                text.lines().filter_map(|it| it.strip_prefix('[')?.split_once("]: "))
            {
                assert!(exists(target) && redirects.contains(&format!("[{label}]: ")), "{label}");
            }
            for target in text.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
                assert!(folder == "." && exists(target), "{target} in {}", page.display());
            }
        }
    }
}

/// Rustdoc copies no files, so `links.md` has each picture as a data URI.
#[test]
fn the_pictures_in_rustdoc_are_current() {
    let path = root().join("crates/search-core/guide/links.md");
    let stored = fs::read_to_string(&path).unwrap();
    let links = stored.lines().filter(|line| line.contains("::guide::"));
    let mut current = String::from_iter(links.flat_map(|line| [line, "\n"]));
    for picture in files("crates/search-core/guide/pictures", "svg")
        .iter()
        .filter(|it| !it.ends_with("banner.svg"))
    {
        write!(current, "[{}]: data:image/svg+xml,", picture.file_name().unwrap().display())
            .unwrap();
        for byte in fs::read(picture).unwrap() {
            if byte.is_ascii_alphanumeric() || b"-.,/:;=".contains(&byte) {
                current.push(byte.into());
            } else {
                write!(current, "%{byte:02X}").unwrap();
            }
        }
        current.push('\n');
    }
    current.push('\n');
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        fs::write(path, current).unwrap();
    } else {
        assert!(stored == current, "run this test again with UPDATE_PICTURES=1");
    }
}
