use std::collections::HashSet;

use graph_puzzles::dominoes::{self, Flaw, Reason, Solver};
use search_core::{Limits, Stopped, Unsolved};

use crate::{Pair, all_trails, check, multigraph};

fn double(top: usize) -> Vec<Pair> {
    (0..=top).flat_map(|high| (0..=high).map(move |low| (low, high))).collect()
}

#[test]
fn small_sets_agree_with_brute_force() {
    fn property(seed: u64) {
        let tiles = multigraph(seed, 6, 7);
        let mut full = all_trails(&tiles, false);
        full.retain(|(_, used)| used.len() == tiles.len());
        let count = full.len() + usize::from(tiles.is_empty());
        let chains = Vec::from_iter(dominoes::solutions(tiles.clone()).map(Result::unwrap));
        assert!(chains.iter().all(|chain| chain.verify(&tiles).is_ok()));
        assert_eq!([chains.len(), HashSet::<_>::from_iter(&chains).len()], [count; 2]);
        assert_eq!(dominoes::count(tiles.clone()), Ok(count.into()));
        assert_eq!(dominoes::chain(tiles.clone()).is_ok_and(|it| chains.contains(&it)), count > 0);
        let is_ring =
            dominoes::ring(tiles.clone()).is_ok_and(|it| it.is_closed() && chains.contains(&it));
        assert_eq!(is_ring, chains.iter().any(dominoes::Chain::is_closed));

        let cover = dominoes::fewest_chains(tiles.clone()).unwrap();
        let mut laid =
            Vec::from_iter(cover.iter().flat_map(|it| it.tiles().map(|laid| laid.index())));
        laid.sort_unstable();
        assert_eq!((laid, cover.len() <= 1), (Vec::from_iter(0..tiles.len()), count > 0));
    }
    check(300, property as fn(u64));
}

#[test]
fn the_longest_chain_agrees_with_brute_force() {
    fn property(seed: u64) {
        let mut tiles = multigraph(seed, 12, 14);
        tiles.truncate(3 + HashSet::<_>::from_iter(tiles.iter().flat_map(|&(a, b)| [a, b])).len());
        let truth = all_trails(&tiles, false).last().map_or(0, |(_, used)| used.len());
        let longest = dominoes::longest_chain(tiles.clone()).unwrap();
        assert_eq!(
            (longest.chain().len(), longest.upper_bound(), longest.is_optimal()),
            (truth, truth, true)
        );
        assert!(matches!(longest.chain().verify(&tiles), Ok(()) | Err(Flaw::Missed(_))));

        let hurried = Solver::new().limits(Limits::new().nodes(2)).longest_chain(tiles).unwrap();
        assert!((hurried.chain().len()..=hurried.upper_bound()).contains(&truth));
        assert_eq!(
            hurried.stopped(),
            (hurried.chain().len() < hurried.upper_bound()).then_some(Stopped::Nodes)
        );
    }
    check(1500, property as fn(u64));
}

#[test]
fn full_sets_match_the_published_values() {
    let small = [(1, 1), (3, 1), (2, 1), (1, 3), (2, 2), (1, 2)];
    assert_eq!(
        (dominoes::count(small), dominoes::ring(small).unwrap().verify(&small)),
        (Ok(48.into()), Ok(()))
    );
    for (top, count) in [(2, 12_u64), (3, 0), (4, 126_720), (6, 7_959_229_931_520)] {
        assert_eq!(dominoes::count(double(top)), Ok(count.into()));
    }
    // With an odd top, all but two of the pips must each lose half a tile.
    for top in [3, 9, 15, 51] {
        let longest = Solver::new()
            .limits(Limits::new().nodes(10_000))
            .longest_chain(double(top).repeat(3))
            .unwrap();
        assert_eq!(
            (longest.chain().len(), longest.is_optimal()),
            (3 * double(top).len() - top / 2, true)
        );
    }
}

#[test]
fn reasons_speak_of_pips() {
    assert_eq!(
        dominoes::ring([('a', 'b')]),
        Err(Unsolved::Impossible(Reason::OddPips(vec!['a', 'b'])))
    );
    assert_eq!(dominoes::chain([(5, 5), (6, 7)]), Err(Unsolved::Impossible(Reason::Apart(5, 6))));
    let chain = dominoes::chain([(1, 2), (2, 3)]).unwrap();
    assert_eq!(chain.verify(&[(1, 2), (3, 2)]), Err(Flaw::Mismatch(1)));
}

#[test]
fn every_way_to_write_tiles_reads_the_same() {
    for text in [
        "[1,2] [12,0]",
        "[1|2][12|0]",
        "(1, 2), (12, 0)",
        "1-2 12-0",
        "1 - 2, 12 - 0",
        "1:2;12:0",
        "1|2 12|0",
        "1 2\n12 0",
        "1,2 12,0",
        "1 2, 12 0",
        "\u{feff}Set 1\r\n\r\n1\t2 # first\r\n12\t0\r\n",
        "left,right\n\"1\",\"2\",\n12,0,",
        "[\n [\n  1,\n  2\n ],\n [12, 0]\n]",
    ] {
        assert_eq!(dominoes::parse::<u8>(text), Ok(vec![(1, 2), (12, 0)]), "{text}");
    }
    assert_eq!(dominoes::parse::<u8>("[]\n"), Ok(vec![]));
    assert_eq!(dominoes::parse("[a|é]"), Ok(vec![('a', 'é')]));
}

#[test]
fn pips_are_never_paired_by_guessing() {
    for (text, error) in [
        ("1 2 3 4", "line 1, column 5: expected a tile of two pips"),
        ("1-2-3-4", "line 1, column 4: unexpected '-'"),
        ("1-2 3 4-5", "line 1, column 7: expected a tile of two pips"),
        ("1 2\n3\n4", "line 2, column 2: expected a tile of two pips"),
        ("[1,2,3,4]", "line 1, column 6: expected a tile of two pips"),
        ("[-1,2]", "line 1, column 2: unexpected '-'"),
        ("[1,-2]", "line 1, column 4: unexpected '-'"),
        ("[1,256]", "line 1, column 4: `256` is not a pip"),
        ("[1,2] [3,4", "line 1, column 1: the brackets don't match"),
        ("NaN,2\n2,3", "line 1, column 1: `NaN` is not a pip"),
        ("x 2\n2 3", "line 1, column 1: `x` is not a pip"),
        ("no tiles", "line 1, column 1: `no` is not a pip"),
    ] {
        assert_eq!(dominoes::parse::<u8>(text).unwrap_err().to_string(), error);
    }
}
