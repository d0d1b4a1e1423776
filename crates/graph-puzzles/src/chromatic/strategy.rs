//! Decomposes a graph, counts each part by the method that its [`Route`] names, and multiplies the
//! results.

use std::borrow::Cow;

use search_core::{Integer, Meter, Stopped, TooLarge};

use super::Polynomial;
use super::reduce::Factors;
use super::route::{self, Route};
use super::sweep::{Plan, classes, colors, contraction};
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Watch;
use crate::graph::sweep::Sweep;
use crate::{coloring, product};

/// The most memory for a vertex or an edge in the graph's copies, the reductions and the orders.
pub(super) const BYTES_EACH: usize = 80;
/// Joins inside joins are taken apart this deep, which bounds the recursion.
const DEEPEST_JOIN: usize = 32;

/// A smaller part is counted about as fast as it could be tested for a coloring.
const SMALLEST_TESTED_PART: usize = 16;

/// Where a graph stands in a call.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    /// The joins that it is inside of.
    joins: usize,
    /// Its share of the call's progress.
    share: f64,
}

impl Scope {
    pub const WHOLE: Self = Self { joins: 0, share: 1.0 };

    fn split(self, parts: usize) -> Self {
        Self { share: self.share / parts as f64, ..self }
    }
}

pub(super) fn polynomial(
    graph: &Neighbors,
    scope: Scope,
    meter: &mut Meter<'_>,
) -> Result<Polynomial, Stopped> {
    let _polynomials = room_for_polynomials(graph, meter)?;
    let (factors, mut product) = (Factors::of(graph, meter)?, Polynomial::new([1]));
    for (part, shared) in &factors.parts {
        let factor = polynomial_of_part(part, scope.split(factors.parts.len()), meter)?;
        product = product.times(&factor.over_clique(*shared, meter)?, meter)?;
    }
    for (root, &power) in factors.powers.iter().enumerate() {
        product = Polynomial::linear_power(root, power, meter)?.times(&product, meter)?;
    }
    Ok(product)
}

/// Holds the memory of a product, which is three polynomials of the graph's size.
fn room_for_polynomials<'a>(graph: &Neighbors, meter: &Meter<'a>) -> Result<Meter<'a>, Stopped> {
    TooLarge::check("the number of vertices", graph.order(), Polynomial::MAX_DEGREE)?;
    // A coefficient counts forests: sets of edges, with at most one for each vertex.
    let by_degrees: usize = graph.iter().map(|it| (it.len() + 1).ilog2() as usize + 1).sum();
    let bytes = size_of::<Integer>() + by_degrees.min(graph.size()) / 8;
    let mut room = meter.budget().meter()?;
    room.hold((3 * graph.order()).saturating_mul(bytes)).map(|()| room)
}

fn polynomial_of_part(
    graph: &Neighbors,
    scope: Scope,
    meter: &mut Meter<'_>,
) -> Result<Polynomial, Stopped> {
    if is_cycle(graph) {
        return Polynomial::of_cycle(graph.order(), meter);
    }
    let watch = &Watch::new(meter.budget());
    let route = Route::of(graph, Sweep::new(graph, watch)?, scope.joins < DEEPEST_JOIN, watch)?;
    follow(route, graph, scope, meter)
}

fn follow(
    route: Route<'_>,
    graph: &Neighbors,
    scope: Scope,
    meter: &mut Meter<'_>,
) -> Result<Polynomial, Stopped> {
    match route {
        Route::Contraction(plan) | Route::Hopeless(plan) => {
            contraction::polynomial(&plan, scope.share, meter)
        }
        Route::Classes(plan) => classes::polynomial(&plan, scope.share, meter),
        Route::Join(parts) => {
            let inside = Scope { joins: scope.joins + 1, ..scope.split(parts.len()) };
            // No independent set spans two parts, so their numbers add up.
            let (mut falling, watch) = (Polynomial::new([1]), &Watch::new(meter.budget()));
            for part in parts {
                let part = polynomial(&graph.induced(&part, watch)?, inside, meter)?;
                falling = part.into_falling(meter)?.times(&falling, meter)?;
            }
            Polynomial::from_falling(falling, meter)
        }
    }
}

/// The colorings of a graph, divided by those of a clique in it that has `given` vertices.
pub(super) fn count(
    graph: &Neighbors,
    colors: usize,
    given: usize,
    meter: &mut Meter<'_>,
) -> Result<Integer, Stopped> {
    let factors = Factors::of(graph, meter)?;
    // Refuting a coloring is far easier than counting, and one part without any settles the product.
    let is_refuted = |(part, _): &(Neighbors, usize)| {
        part.order() >= SMALLEST_TESTED_PART
            && !is_cycle(part)
            && coloring::is_plainly_too_few(part, colors, meter.budget())
    };
    if factors.powers.len() > colors || given > colors || factors.parts.iter().any(is_refuted) {
        return Ok(Integer::ZERO);
    }
    let power = |(root, &power): (usize, &usize)| {
        Integer::from(colors - root).pow_within(power as u32, meter.budget())
    };
    let mut values = factors.powers.iter().enumerate().map(power).collect::<Result<Vec<_>, _>>()?;
    for (part, shared) in &factors.parts {
        let value = count_of_part(part, colors, Scope::WHOLE.split(factors.parts.len()), meter)?;
        if value == 0 {
            return Ok(value);
        }
        values.extend(value.checked_div(&of_clique(*shared, colors)));
    }
    Ok(product::of(values, meter)?.checked_div(&of_clique(given, colors)).unwrap_or_default())
}

fn count_of_part(
    graph: &Neighbors,
    colors: usize,
    scope: Scope,
    meter: &mut Meter<'_>,
) -> Result<Integer, Stopped> {
    if is_cycle(graph) {
        let others = Integer::from(colors) - 1;
        let power = others.pow_within(graph.order() as u32, meter.budget())?;
        meter.tick(1)?;
        return Ok(if graph.order().is_multiple_of(2) { power + others } else { power - others });
    }
    let watch = &Watch::new(meter.budget());
    // The sweeps that count multiply by machine words.
    let (mut sweep, small) = (Sweep::new(graph, watch)?, u32::try_from(colors).ok());
    if let Some(colors) = small
        && route::suits_few_colors(graph, &mut sweep, colors, watch)?
    {
        let plan = Plan { graph: Cow::Borrowed(graph), sweep };
        return colors::count(&plan, colors, scope.share, meter);
    }
    match (Route::of(graph, sweep, true, watch)?, small) {
        (Route::Contraction(plan), Some(colors)) => {
            contraction::count(&plan, colors, scope.share, meter)
        }
        (Route::Hopeless(_), Some(_)) => count_by_search(graph, colors, meter),
        (route, _) => {
            let room = room_for_polynomials(graph, meter);
            match room.and_then(|_room| follow(route, graph, scope, meter)) {
                Err(Stopped::TooLarge(_)) if small.is_some() => {
                    count_by_search(graph, colors, meter)
                }
                polynomial => Ok(polynomial?.at(colors)),
            }
        }
    }
}

/// Visits the colorings that give a clique its first colors.
fn count_by_search(
    graph: &Neighbors,
    colors: usize,
    meter: &mut Meter<'_>,
) -> Result<Integer, Stopped> {
    let (mut options, mut clique) = (Vec::from_iter(0..graph.order()), Vec::new());
    while clique.len() < colors
        && let Some(&vertex) = options.iter().max_by_key(|&&it| graph[it].len())
    {
        clique.push(vertex);
        options.retain(|&other| graph.are_joined(vertex, other));
        meter.tick(1)?;
    }
    let beyond = coloring::count_beyond(graph, colors, &clique, meter.budget())?;
    Ok(beyond * of_clique(clique.len(), colors))
}

fn of_clique(size: usize, colors: usize) -> Integer {
    (0..size).map(|taken| colors.saturating_sub(taken)).product()
}

/// For a graph that no vertex cuts.
fn is_cycle(graph: &Neighbors) -> bool {
    graph.size() == graph.order()
}
