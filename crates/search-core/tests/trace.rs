//! Traces, against the statistics of the searches that they follow.

use quickcheck::{Gen, QuickCheck};
use search_core::backtrack::trace::Trace;
use search_core::backtrack::tree::Tree;
use search_core::internal::Random;
use search_core::{Backtrack, Limits, Stats};

/// A tree whose nodes have up to three children, and may be pruned or be solutions at any depth.
fn random_tree(seed: u64) -> Backtrack<impl Tree<State = (u64, u8), Choice = (u64, u8)>> {
    let children = |&(name, depth): &(u64, u8)| {
        let mut random = Random::new(name);
        let count = if depth < 7 { random.index(4) } else { 0 };
        Vec::from_iter((0..count).map(|_| (random.bits(), depth + 1)))
    };
    Backtrack::from_fn((seed, 0), children, |(name, _)| name % 5 == 0)
        .prune(|(name, _)| name % 7 == 0)
}

fn follow(seed: u64, cap: usize, slice: u64) -> (Trace, Stats) {
    let mut trace = Trace::new(cap);
    let mut search = random_tree(seed)
        .limits(Limits::new().nodes(slice))
        .observe(|event| trace.record(event, |&(name, _), _| "n".repeat(1 + name as usize % 9)));
    while search.count().is_err() {}
    let stats = search.stats();
    drop(search);
    (trace, stats)
}

/// The sum of the numbers that come just before `words`.
fn sum_before(text: &str, words: &str) -> u64 {
    let number = |(at, _)| text[..at].rsplit([' ', '(']).next()?.parse::<u64>().ok();
    text.match_indices(words).filter_map(number).sum()
}

fn attribute(tag: &str, name: &str) -> usize {
    let (_, rest) = tag.split_once(&format!(" {name}=\"")).unwrap();
    rest.split('"').next().unwrap().parse().unwrap()
}

fn check(property: fn(u64, u8) -> bool) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 8)).tests(300).quickcheck(property);
}

#[test]
fn a_whole_trace_shows_every_node_dead_end_and_solution() {
    check(|seed, slice| {
        let (trace, stats) = follow(seed, usize::MAX, u64::MAX);
        let expected = [stats.nodes(), stats.dead_ends(), stats.solutions()];
        let counts =
            |text: String, marks: [&str; 3]| marks.map(|it| text.matches(it).count() as u64);
        counts(trace.to_string(), ["─ ", "(dead end)", "(solution)"]) == expected
            && counts(trace.to_dot(), ["->", "\"dead end\"", "\"solution\""]) == expected
            && trace.to_svg().matches("<circle").count() as u64 == expected[1] + expected[2]
            && follow(seed, usize::MAX, 1 + u64::from(slice)).0 == trace
    });
}

#[test]
fn a_capped_trace_accounts_for_what_it_leaves_out() {
    check(|seed, cap| {
        let (trace, stats) = follow(seed, usize::from(cap % 16), u64::MAX);
        let text = trace.to_string();
        let kept = text.matches("─ n").count() as u64;
        let solutions = text.matches("(solution)").count() as u64 + sum_before(&text, " solution");
        kept == stats.nodes().min(u64::from(cap % 16))
            && kept + sum_before(&text, " more node") == stats.nodes()
            && solutions == stats.solutions()
    });
}

#[test]
fn the_frames_of_an_image_are_inside_it_and_apart() {
    check(|seed, cap| {
        let svg = follow(seed, cap.into(), u64::MAX).0.to_svg();
        let frames =
            Vec::from_iter(svg.lines().filter(|it| it.starts_with("<rect x")).map(|tag| {
                let [x, y, width, height] =
                    ["x", "y", "width", "height"].map(|it| attribute(tag, it));
                [x..x + width, y..y + height]
            }));
        let size = ["width", "height"].map(|name| attribute(&svg, name));
        frames.iter().enumerate().all(|(index, frame)| {
            (0..2).all(|axis| frame[axis].end < size[axis])
                && frames[..index].iter().all(|other| {
                    (0..2).any(|it| {
                        other[it].end < frame[it].start || frame[it].end < other[it].start
                    })
                })
        })
    });
}

#[test]
fn an_outline_keeps_its_branches_through_labels_and_the_cap() {
    let mut trace = Trace::new(4);
    Backtrack::from_fn(1, |n| [2 * n, 2 * n + 1], |&n| n == 3)
        .prune(|&n| n > 3)
        .observe(|event| {
            trace.record(event, |&n, _| if n == 2 { "t\nwo".into() } else { n.to_string() });
        })
        .count()
        .unwrap();
    let outline = [
        "start",
        "├─ t",
        "│  wo",
        "│  ├─ 4 (dead end)",
        "│  └─ 5 (dead end)",
        "└─ 3 (solution)",
        "   └─ (2 more nodes)",
    ];
    assert_eq!(trace.to_string(), outline.join("\n"));
}

#[test]
fn a_deep_trace_prints_in_linear_space() {
    let (mut trace, depth) = (Trace::new(usize::MAX), 50_000);
    Backtrack::from_fn(0, |n| [n + 1], |&n| n == depth)
        .observe(|event| trace.record(event, |n, _| n))
        .solve()
        .unwrap();
    assert!(trace.to_string().ends_with("[50000] 50000 (solution)"));
    for text in [trace.to_string(), trace.to_dot(), trace.to_svg()] {
        assert!(text.len() < 300 * depth);
    }
}

#[test]
fn labels_stay_text() {
    let mut trace = Trace::new(1);
    Backtrack::from_fn(0, |_| [1], |&n| n == 1)
        .observe(|event| trace.record(event, |_, _| "</text><b>\"]&\u{1b}\\"))
        .solve()
        .unwrap();
    assert!(trace.to_svg().contains(">&lt;/text&gt;&lt;b&gt;&quot;]&amp;\u{fffd}\\</text>"));
    assert!(trace.to_dot().contains("label=\"</text><b>\\\"]&amp;\u{fffd}\\\\\" "));
    assert!(!trace.to_string().contains('\u{1b}'));
}
