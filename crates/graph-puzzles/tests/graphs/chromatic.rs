use graph_puzzles::chromatic::{self, ParseError, Partial, PartialError, Polynomial, Solver};
use graph_puzzles::{LabeledGraph, classic};
use search_core::internal::Random;
use search_core::{Integer, Limits, Stopped};

use crate::{Pair, check, labeled, multigraph, pairs, random_graph};

fn parallel() -> Solver {
    #[cfg(feature = "rayon")]
    return Solver::new().parallel(true);
    #[cfg(not(feature = "rayon"))]
    Solver::new()
}

/// The definition. `edges` has each edge once, with its lower end first.
fn delete_and_contract(order: usize, edges: &[Pair]) -> Vec<i64> {
    let Some((&(kept, gone), rest)) = edges.split_last() else {
        return (0..=order).map(|power| i64::from(power == order)).collect();
    };
    let merged = rest.iter().map(|&(a, b)| [a, b].map(|end| if end == gone { kept } else { end }));
    let mut merged = Vec::from_iter(merged.map(|[a, b]| (a.min(b), a.max(b))));
    merged.sort_unstable();
    merged.dedup();
    let mut deleted = delete_and_contract(order, rest);
    let contracted = delete_and_contract(order - 1, &merged);
    deleted.iter_mut().zip(contracted).for_each(|(sum, term)| *sum -= term);
    deleted
}

fn brute_force(edges: &[Pair], colors: usize, painted: &mut [Option<usize>]) -> u64 {
    if edges.iter().any(|&(a, b)| painted[a].is_some() && painted[a] == painted[b]) {
        return 0;
    }
    let Some(blank) = painted.iter().position(Option::is_none) else { return 1 };
    let with = |color| {
        painted[blank] = Some(color);
        brute_force(edges, colors, painted)
    };
    let count = (0..colors).map(with).sum();
    painted[blank] = None;
    count
}

#[test]
fn the_corner_cases() {
    let text =
        |order, edges: &[Pair]| chromatic::polynomial(&labeled(order, edges)).unwrap().to_string();
    assert_eq!(text(0, &[]), "1");
    assert_eq!(text(2, &[(0, 1), (1, 0)]), "x**2 - x");
    assert_eq!(text(3, &[(0, 1), (2, 2)]), "0");
    assert_eq!(text(100_000, &[]), "x**100000");
    assert_eq!(chromatic::count(&labeled(0, &[]), 0), Ok(1.into()));
}

#[test]
fn polynomials_agree_with_deletion_and_contraction() {
    fn property(seed: u64) -> bool {
        let random = &mut Random::new(seed);
        let order = random.index(12);
        let edges = random_graph(order, random.index(if order > 8 { 50 } else { 101 }), random);
        let expected = Polynomial::new(delete_and_contract(order, &edges));
        chromatic::polynomial(&labeled(order, &edges)) == Ok(expected)
    }
    check(400, property as fn(u64) -> bool);
}

#[test]
fn counts_and_completions_agree_with_brute_force() {
    fn property(seed: u64) {
        let (edges, random) = (multigraph(seed, 8, 14), &mut Random::new(!seed));
        let edges =
            Vec::from_iter(edges.into_iter().filter(|(a, b)| a != b || seed.is_multiple_of(16)));
        let mut painted = [(); 8].map(|()| Some(random.index(9)).filter(|&color| color < 2));
        let given =
            painted.iter().enumerate().filter_map(|(vertex, color)| Some((vertex, (*color)?)));
        let partial = Partial::new(&labeled(8, &edges), given).unwrap();
        let polynomial = partial.polynomial().unwrap();
        let blanks = painted.iter().filter(|color| color.is_none()).count();
        assert!(polynomial.degree().is_none_or(|degree| degree == blanks));
        for colors in 2..5 {
            let expected = brute_force(&edges, colors, &mut painted);
            assert_eq!([partial.count(colors).unwrap(), polynomial.at(colors)], [expected; 2]);
            let expected = brute_force(&edges, colors - 1, &mut [None; 8]);
            assert_eq!(chromatic::count(&labeled(8, &edges), colors - 1).unwrap(), expected);
        }
    }
    check(150, property as fn(u64));
}

/// These are wide enough for every engine. Counts mostly take another one than the polynomial.
#[test]
fn the_engines_agree_on_larger_graphs() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let order = 12 + random.index(7);
        let mut edges = random_graph(order, 15 + random.index(80), random);
        let whole = chromatic::polynomial(&labeled(order, &edges)).unwrap();
        for colors in [2, 3, 4, 5, 6, 9, 1000, usize::MAX] {
            assert_eq!(parallel().count(&labeled(order, &edges), colors), Ok(whole.at(colors)));
        }
        let (kept, gone) = edges.pop().unwrap();
        let deleted = parallel().polynomial(&labeled(order, &edges)).unwrap();
        let merged = edges
            .iter()
            .map(|&ends| <[_; 2]>::from(ends).map(|it| if it == gone { kept } else { it }).into());
        let contracted =
            LabeledGraph::undirected(merged).with_vertices((0..order).filter(|&it| it != gone));
        assert_eq!(
            whole.at(99),
            deleted.at(99) - chromatic::polynomial(&contracted).unwrap().at(99)
        );
    }
    check(60, property as fn(u64));
}

#[test]
fn the_published_values() {
    let petersen = chromatic::polynomial(&classic::petersen()).unwrap();
    assert_eq!(
        petersen,
        Polynomial::new([0, -704, 2606, -4305, 4275, -2861, 1353, -455, 105, -15, 1])
    );
    assert_eq!(petersen.chromatic_number(), Some(3));
    assert_eq!(petersen.acyclic_orientations(), 16_680);

    let grid = classic::grid(10, 10).unwrap();
    let three_colorings = 508_279_521_493_590_763_140_u128;
    assert_eq!(parallel().polynomial(&grid).unwrap().at(3), three_colorings);
    assert_eq!(chromatic::count(&grid, 3).unwrap(), three_colorings);
    assert_eq!(chromatic::count(&classic::queens(5, 5).unwrap(), 5).unwrap(), 240);
    // This one is too wide for any sweep.
    assert_eq!(chromatic::count(&classic::queens(7, 7).unwrap(), 7).unwrap(), 20_160);
}

#[test]
fn a_grid_is_swept_row_by_row_however_it_is_numbered() {
    let (grid, mut names) = (classic::grid(8, 8).unwrap(), Vec::from_iter(0..64));
    for seed in 0..5 {
        Random::new(seed).shuffle(&mut names);
        let ends = grid.raw_edges().iter().map(|it| [it.source(), it.target()]);
        let edges = Vec::from_iter(ends.map(|[a, b]| (names[a.index()], names[b.index()])));
        let mut solver = Solver::new();
        assert_eq!(solver.polynomial(&labeled(64, &edges)).unwrap().at(3), 40_724_629_633_188_u64);
        // Diagonals take over 40,000.
        assert!(solver.stats().nodes() < 20_000, "{:?}", solver.stats());
    }
}

#[test]
fn long_weights_keep_their_value() {
    // A ladder has x(x − 1)(x² − 3x + 3)ⁿ⁻¹ colorings, and closing it into a ring defeats the reductions.
    let rungs = 120;
    let edges =
        Vec::from_iter((0..2 * rungs).flat_map(|at| [(at, at ^ 1), (at, (at + 2) % (2 * rungs))]));
    let prism = labeled(2 * rungs, &edges);
    let polynomial = chromatic::polynomial(&prism).unwrap();
    for x in [3, 4, 7, 1_000_000_i64] {
        let power = |base: i64| Integer::from(base).pow(120);
        let expected = power(x * x - 3 * x + 3)
            + (power(3 - x) + power(1 - x)) * (x - 1)
            + (x * x - 3 * x + 1);
        assert_eq!(polynomial.at(x), expected);
        assert_eq!(chromatic::count(&prism, x.try_into().unwrap()), Ok(expected));
    }
}

#[test]
fn trees_cycles_and_chordal_graphs_take_no_sweep() {
    let (order, random) = (1000, &mut Random::new(1));
    let tree = Vec::from_iter((1..order).map(|vertex| (random.index(vertex), vertex)));
    let band = Vec::from_iter(pairs(order).filter(|(a, b)| b - a <= 40));
    let first_forty: Integer = (11..=50).product();
    let power = |base: u32, exponent| Integer::from(base).pow(exponent);
    let at_fifty = |edges: &[Pair]| chromatic::polynomial(&labeled(order, edges)).unwrap().at(50);
    assert_eq!(at_fifty(&tree), power(49, 999) * 50);
    assert_eq!(at_fifty(&band), power(10, 960) * first_forty);
    let cycle = chromatic::polynomial(&classic::cycle(1001).unwrap()).unwrap();
    assert_eq!(cycle.at(50), power(49, 1001) - 49);
    assert_eq!(chromatic::count(&classic::cycle(100_000).unwrap(), 3), Ok(power(2, 100_000) + 2));
}

#[test]
fn joins_and_glued_graphs_cost_what_their_parts_do() {
    let sides = Vec::from_iter(pairs(100).filter(|(a, b)| a % 2 != b % 2));
    let bipartite = chromatic::polynomial(&labeled(100, &sides)).unwrap();
    assert_eq!(bipartite.at(3), Integer::from(2).pow(50) * 6 - 6);

    // Each of 40 wheels has four spokes, and shares its hub and one spoke with a vertex of a clique.
    let wheel = |at: usize| {
        let rim = [at, 41 + 3 * at, 42 + 3 * at, 43 + 3 * at];
        (0..4).flat_map(move |spoke| [(40, rim[spoke]), (rim[spoke], rim[(spoke + 1) % 4])])
    };
    let glued = labeled(161, &Vec::from_iter(pairs(41).chain((0..40).flat_map(wheel))));
    let (clique, per_wheel) = ((10..=50).product::<Integer>(), 48 * (48_u64.pow(3) + 1) / 49);
    assert_eq!(chromatic::count(&glued, 50), Ok(clique * Integer::from(per_wheel).pow(40)));
}

#[test]
fn a_graph_out_of_reach_is_refused_or_stopped() {
    let grid = |side| classic::grid(side, side).unwrap();
    assert!(matches!(chromatic::polynomial(&grid(60)), Err(Stopped::TooLarge(_))));
    assert_eq!(chromatic::polynomial(&classic::cycle(500_000).unwrap()), Err(Stopped::Memory));
    let stop = |limits| parallel().limits(limits).polynomial(&grid(16)).unwrap_err();
    assert_eq!(stop(Limits::new().nodes(100_000)), Stopped::Nodes);
    assert_eq!(stop(Limits::new().time(std::time::Duration::ZERO)), Stopped::Time);
}

#[test]
fn the_memory_limit_holds() {
    let (grid, limit) = (classic::grid(16, 16).unwrap(), 16 << 20);
    let used = allocation_counter::measure(|| {
        assert_eq!(
            Solver::new().limits(Limits::new().memory(limit)).polynomial(&grid),
            Err(Stopped::Memory)
        );
    });
    assert!(used.bytes_max < 3 * limit as u64 / 2, "{used:?}");
}

#[test]
fn bad_given_colors_are_named() {
    let edge = labeled(2, &[(0, 1)]);
    assert_eq!(Partial::new(&edge, [(2, 0)]).unwrap_err(), PartialError::UnknownVertex(2));
    assert_eq!(Partial::new(&edge, [(1, 0), (1, 5)]).unwrap_err(), PartialError::TwoColors(1));
    assert_eq!(Partial::new(&edge, [(0, 9), (1, 9)]).unwrap().polynomial().unwrap().degree(), None);
    assert_eq!(Partial::new(&edge, [(0, 0), (1, 1_000_000)]).unwrap().count(1).unwrap(), 0);
}

#[test]
fn text_and_the_falling_basis_keep_the_polynomial() {
    fn property(coefficients: Vec<i8>) -> bool {
        let polynomial = Polynomial::new(coefficients.into_iter().map(|it| it / 40));
        let falling = polynomial.falling_coefficients();
        let term = |(size, times): (i32, &Integer)| {
            (0..size).map(|taken| 70 - taken).product::<Integer>() * times
        };
        polynomial.to_string().parse().as_ref() == Ok(&polynomial)
            && (0..).zip(&falling).map(term).sum::<Integer>() == polynomial.at(70)
    }
    check(200, property as fn(Vec<i8>) -> bool);

    assert_eq!(" 1 − x + 3x^2\r\n".parse(), Ok(Polynomial::new([1, -1, 3])));
    let error = |text: &str| text.parse::<Polynomial>().unwrap_err();
    assert_eq!(error("x**2 + y").to_string(), "expected a number or x at character 8");
    assert_eq!(error("2 3").to_string(), "expected a plus or a minus at character 3");
    assert!(matches!(error("x**99999999999999999999"), ParseError::TooLarge(_)));
    assert!(matches!([error(""), error("2*"), error("x^")], [ParseError::Unexpected { .. }, ..]));
    #[cfg(feature = "serde")]
    crate::assert_stored(&Polynomial::new([0, -1, 1]), r#"["0","-1","1"]"#, &[("-1", "x")]);
}

#[test]
fn a_graph_that_cannot_be_colored_is_not_searched() {
    let limits = search_core::Limits::new().nodes(20_000);
    let graph = graph_puzzles::classic::queens(9, 9).unwrap();
    assert_eq!(
        graph_puzzles::chromatic::Solver::new().limits(limits).count(&graph, 8),
        Ok(0.into())
    );
}
