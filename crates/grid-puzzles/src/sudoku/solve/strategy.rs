//! The one place that picks an engine for a puzzle.

use search_core::{Budget, Integer, Meter, Stats, Stopped};

use super::classic::{self, ClassicSearch, Halt};
use super::general::Portfolio;
use super::variant::VariantPortfolio;
use crate::backend::Backend;
use crate::sudoku::Sudoku;
use crate::sudoku::count::{self, symmetry};
use crate::sudoku::rules::relation::LARGEST_SIDE;

/// So many solutions of a classic puzzle are visited in about the time that it takes to plan a sum.
const FEW: u64 = 3000;
const VISITS_PER_ESTIMATE: u64 = 128;
/// The steps of a sum that take as long as a visit.
const STEPS_PER_VISIT: f64 = 100.0;

/// As many solutions as were wanted or exist, in order.
pub(in crate::sudoku) type FirstTwo = [Option<Sudoku>; 2];

/// Finds one or two solutions.
#[inline]
pub(in crate::sudoku) fn find(
    puzzle: &Sudoku,
    wanted: usize,
    backend: Backend,
    budget: &Budget,
) -> Result<FirstTwo, Stopped> {
    if let Some(grid) = puzzle.as_classic() {
        let (mut search, mut meter) = (ClassicSearch::new(backend), budget.meter()?);
        let found = find_classic(grid, wanted, &mut search, &mut meter);
        budget.record(search.take_stats());
        if let Some(found) = found? {
            return Ok(found);
        }
    }
    find_in_general(puzzle, wanted, budget)
}

/// What the tuned engine finds, unless it gets lost.
#[inline]
pub(in crate::sudoku) fn find_classic(
    grid: &classic::Grid,
    wanted: usize,
    search: &mut ClassicSearch,
    meter: &mut Meter<'_>,
) -> Result<Option<FirstTwo>, Stopped> {
    let mut found = [None, None];
    search.start(grid);
    for slot in &mut found[..wanted] {
        match search.run(1, meter)? {
            Halt::Found => *slot = Some(Sudoku::from_classic(&search.solution())),
            Halt::Exhausted => break,
            Halt::Lost => return Ok(None),
        }
    }
    Ok(Some(found))
}

fn find_in_general(puzzle: &Sudoku, wanted: usize, budget: &Budget) -> Result<FirstTwo, Stopped> {
    if wanted == 1
        && let Some(grid) = shifted_rows(puzzle)
    {
        return budget.check().map(|()| [Some(grid), None]);
    }
    let (mut search, mut found) = (Enumeration::general(puzzle), [None, None]);
    found[..wanted].iter_mut().try_for_each(|slot| search.next(budget).map(|grid| *slot = grid))?;
    Ok(found)
}

pub(in crate::sudoku) fn count(
    puzzle: &Sudoku,
    backend: Backend,
    budget: &Budget,
) -> Result<Integer, Stopped> {
    // Renaming digits shares the grids evenly among the values of a lone clue.
    let clues = puzzle.clue_count();
    if let Some(boxes) = puzzle.shape().layout().plain_boxes().filter(|_| clues <= 1)
        && let Some(grids) = count::filled_grids(boxes, &mut budget.meter()?)?
        && let Some(count) = grids.checked_div(&puzzle.shape().side().pow(clues as u32).into())
    {
        return Ok(count);
    }
    if let Some(grid) = puzzle.as_classic() {
        return count_classic(puzzle, grid, None, backend, budget).map(Integer::from);
    }
    if is_variant(puzzle) {
        return count_up_to(puzzle, u64::MAX, backend, budget).map(Integer::from);
    }
    let (puzzle, images) = symmetry::reduce(puzzle);
    Ok(Portfolio::new(&puzzle).count(budget)? * images)
}

pub(in crate::sudoku) fn count_up_to(
    puzzle: &Sudoku,
    cap: u64,
    backend: Backend,
    budget: &Budget,
) -> Result<u64, Stopped> {
    match puzzle.as_classic() {
        Some(grid) => count_classic(puzzle, grid, Some(cap), backend, budget)
            .map(|count| count.min(cap.into()) as u64),
        None => Enumeration::general(puzzle).count_up_to(cap, budget),
    }
}

/// The number of solutions of a classic puzzle, or any number from `cap` up if it has that many.
fn count_classic(
    puzzle: &Sudoku,
    grid: &classic::Grid,
    cap: Option<u64>,
    backend: Backend,
    budget: &Budget,
) -> Result<u128, Stopped> {
    let (wanted, mut search) = (cap.unwrap_or(u64::MAX), ClassicSearch::new(backend));
    search.start(grid);
    let halt = budget.meter().and_then(|mut it| visit_if_few(&mut search, wanted, &mut it));
    let stats = search.take_stats();
    if halt == Ok(Halt::Lost) {
        // The solutions so far will be found again.
        budget.record(Stats::from_counts(stats.nodes(), stats.dead_ends(), 0));
        let few = Enumeration::general(puzzle).count_up_to(wanted.min(FEW), budget)?;
        if few < FEW || few == wanted {
            return Ok(few.into());
        }
        return count::Sum::new(puzzle, budget)?.add_up(few, budget);
    }
    budget.record(stats);
    let visited = stats.solutions();
    if halt? == Halt::Exhausted || visited == wanted {
        budget.add_progress(1.0);
        return Ok(visited.into());
    }
    let sum = count::Sum::new(puzzle, budget)?;
    if cap.is_some_and(|cap| STEPS_PER_VISIT * (cap as f64) < sum.steps()) {
        return Ok((visited + classic::count_rest(search, wanted - visited, budget)?).into());
    }
    sum.add_up(visited, budget)
}

/// Visits up to `wanted` solutions, for as long as the rest seem to be few.
fn visit_if_few(
    search: &mut ClassicSearch,
    wanted: u64,
    meter: &mut Meter<'_>,
) -> Result<Halt, Stopped> {
    let mut visited = 0;
    loop {
        let more = VISITS_PER_ESTIMATE.min(wanted - visited);
        let halt = search.run(more, meter)?;
        visited += more;
        if halt != Halt::Found || visited == wanted {
            return Ok(halt);
        }
        let share = search.share_left();
        let rest = (visited as f64 * share / (1.0 - share)).min((wanted - visited) as f64);
        // An estimate can be far too low, so it isn't trusted for ever.
        if rest > 2.0 * FEW as f64 || visited >= 4 * FEW {
            return Ok(halt);
        }
    }
}

/// All solutions of a puzzle, on demand.
#[derive(Debug)]
pub(in crate::sudoku) enum Enumeration {
    Unstarted(Sudoku, Backend),
    Few(FirstTwo),
    Classic(Box<ClassicSearch>),
    General(Box<Portfolio>),
    Variant(Box<VariantPortfolio>),
}

fn is_variant(puzzle: &Sudoku) -> bool {
    !puzzle.shape().has_only_groups() && puzzle.shape().side() <= LARGEST_SIDE
}

impl Enumeration {
    /// The engine for any puzzle.
    fn general(puzzle: &Sudoku) -> Self {
        if is_variant(puzzle) {
            Self::Variant(VariantPortfolio::new(puzzle.shape(), puzzle.possible_digits()).into())
        } else {
            Self::General(Portfolio::new(puzzle).into())
        }
    }

    fn count_up_to(mut self, cap: u64, budget: &Budget) -> Result<u64, Stopped> {
        let mut solutions = (0..cap).map_while(|_| self.next(budget).transpose());
        solutions.try_fold(0, |count, solution| solution.map(|_| count + 1))
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<Sudoku>, Stopped> {
        match self {
            Self::Unstarted(puzzle, backend) => {
                *self = Self::start(puzzle, *backend, budget)?;
                self.next(budget)
            }
            Self::Few(found) => Ok(found.iter_mut().find_map(Option::take)),
            Self::Classic(search) => {
                let mut meter = budget.meter()?;
                loop {
                    match search.run(1, &mut meter)? {
                        Halt::Found => return Ok(Some(Sudoku::from_classic(&search.solution()))),
                        Halt::Exhausted => return Ok(None),
                        Halt::Lost => {}
                    }
                }
            }
            Self::General(search) => search.next(budget),
            Self::Variant(search) => search.next(budget),
        }
    }

    /// The tuned engine gets a puzzle only if it doesn't lose its way to the first two solutions.
    fn start(puzzle: &Sudoku, backend: Backend, budget: &Budget) -> Result<Self, Stopped> {
        if let Some(grid) = puzzle.as_classic() {
            let mut search = Box::new(ClassicSearch::new(backend));
            match find_classic(grid, 2, &mut search, &mut budget.meter()?)? {
                Some(found @ [_, None]) => return Ok(Self::Few(found)),
                Some(_) => {
                    search.start(grid);
                    return Ok(Self::Classic(search));
                }
                None => {}
            }
        }
        Ok(Self::general(puzzle))
    }
}

/// A solution of an empty grid with plain boxes: each row is the first, shifted.
fn shifted_rows(puzzle: &Sudoku) -> Option<Sudoku> {
    let (rows, columns) =
        puzzle.shape().layout().plain_boxes().filter(|_| puzzle.clue_count() == 0)?;
    let side = rows * columns;
    let shift = |row: usize| row % rows * columns + row / rows;
    let digits = (0..side * side).map(|cell| ((shift(cell / side) + cell) % side) as u8 + 1);
    Some(Sudoku::from_parts(puzzle.shape().clone(), digits))
}
