//! The linear program that covers each row at least once with the fewest sets, in fractions.
//!
//! It is the revised simplex method with a dense inverse of the basis, which suits a few hundred rows
//! whose bases fill in. The primal method (with Devex pricing) follows new sets, and the dual one (with
//! steepest edge pricing) follows new rows and barred sets. Nothing relies on its accuracy: its
//! solutions are only suggestions, which are then tested in integers.

use search_core::internal::Random;
use search_core::{Meter, Stopped};
use smallvec::{SmallVec, smallvec};

pub(super) type Rows = SmallVec<[u16; 12]>;

const TOLERANCE: f64 = 1e-8;
const LEAST_PIVOT: f64 = 1e-6;
/// Costs or demands differ by up to this much, so that no two vertices of the program tie.
const PERTURBATION: f64 = 1e-5;
/// The dual value 1, as an integer weight.
pub(super) const UNIT: u32 = 1 << 20;
/// The work that counts as one node.
const WORK_PER_NODE: u64 = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Set,
    /// A set that must leave the basis, and can't come back.
    Barred,
    /// Takes up the excess of a row.
    Surplus,
    /// Covers a row alone, so that the program always has a solution.
    Artificial,
}

#[derive(Clone)]
pub(super) struct Column {
    pub rows: Rows,
    pub kind: Kind,
    reduced_cost: f64,
    /// Devex's estimate of the squared length of its edge.
    reference: f64,
    /// Its row of the basis.
    place: Option<u16>,
}

impl Column {
    fn new(rows: Rows, kind: Kind, reduced_cost: f64, place: Option<u16>) -> Self {
        Self { rows, kind, reduced_cost, reference: 1.0, place }
    }

    #[inline]
    fn dot(&self, vector: &[f64]) -> f64 {
        let sum: f64 = self.rows.iter().map(|&row| vector[usize::from(row)]).sum();
        if self.kind == Kind::Surplus { -sum } else { sum }
    }
}

#[derive(Clone)]
pub(super) struct Program {
    pub columns: Vec<Column>,
    /// For each row of the basis: its column, its value, its row of the inverse, and that row's squared length.
    basis: Vec<usize>,
    values: Vec<f64>,
    inverse: Vec<Vec<f64>>,
    norms: Vec<f64>,
    duals: Vec<f64>,
    random: Random,
}

impl Program {
    /// A start for the primal method, in which each row is covered by a set of its own.
    pub fn of_singletons(rows: usize) -> Self {
        let mut program = Self::empty();
        for row in 0..rows {
            program.add_row(1.0, |_| false);
            program.values[row] -= program.noise();
        }
        for row in 0..rows {
            program.pivot(row, 2 * row + 1, &program.pivot_row(row));
        }
        program
    }

    /// A start for the dual method, in which nothing is covered. A row alone costs `penalty`.
    pub fn of_sets(rows: usize, sets: Vec<Rows>, penalty: f64) -> Self {
        let mut program = Self::empty();
        (0..rows).for_each(|_| program.add_row(penalty, |_| false));
        for rows in sets {
            let cost = 1.0 + program.noise();
            program.columns.push(Column::new(rows, Kind::Set, cost, None));
        }
        program
    }

    fn empty() -> Self {
        let (columns, basis, values, inverse, norms, duals) = Default::default();
        Self { columns, basis, values, inverse, norms, duals, random: Random::new(0) }
    }

    fn noise(&mut self) -> f64 {
        PERTURBATION * self.random.index(1 << 20) as f64 / f64::from(1 << 20)
    }

    /// Adds a row that the sets which pass the test cover. The duals stay feasible.
    pub fn add_row(&mut self, penalty: f64, covers: impl Fn(&Rows) -> bool) {
        let row = self.basis.len();
        let (mut inverse, mut value) = (vec![0.0; row], -1.0);
        for column in &mut self.columns {
            if matches!(column.kind, Kind::Set | Kind::Barred) && covers(&column.rows) {
                column.rows.push(row as u16);
                if let Some(place) = column.place.map(usize::from) {
                    add_multiple(&mut inverse, 1.0, &self.inverse[place]);
                    value += self.values[place];
                }
            }
        }
        inverse.push(-1.0);
        self.inverse.iter_mut().for_each(|it| it.push(0.0));
        self.norms.push(squared_length(&inverse));
        self.inverse.push(inverse);
        self.values.push(value);
        self.duals.push(0.0);
        self.basis.push(self.columns.len());
        self.columns.push(Column::new(smallvec![row as u16], Kind::Surplus, 0.0, Some(row as u16)));
        self.columns.push(Column::new(smallvec![row as u16], Kind::Artificial, penalty, None));
    }

    /// Adds the sets, and then keeps only the `most` that look best, besides those in the basis.
    pub fn add_sets(&mut self, sets: impl Iterator<Item = Rows>, most: usize) {
        for rows in sets {
            let mut column = Column::new(rows, Kind::Set, 1.0, None);
            column.reduced_cost -= column.dot(&self.duals);
            self.columns.push(column);
        }
        let is_optional = |it: &Column| it.kind == Kind::Set && it.place.is_none();
        self.columns.iter_mut().for_each(|it| it.reference = 1.0);
        self.columns.sort_by(|a, b| {
            is_optional(a).cmp(&is_optional(b)).then(a.reduced_cost.total_cmp(&b.reduced_cost))
        });
        self.columns.truncate(self.columns.partition_point(|it| !is_optional(it)) + most);
        self.index_basis();
    }

    /// Bars the sets that pass the test.
    pub fn bar(&mut self, is_barred: impl Fn(&Rows) -> bool) {
        self.columns.retain_mut(|column| {
            if column.kind == Kind::Set && is_barred(&column.rows) {
                column.kind = Kind::Barred;
            }
            column.kind != Kind::Barred || column.place.is_some()
        });
        self.index_basis();
    }

    fn index_basis(&mut self) {
        for (index, column) in self.columns.iter().enumerate() {
            column.place.into_iter().for_each(|place| self.basis[usize::from(place)] = index);
        }
    }

    pub fn objective(&self) -> f64 {
        self.duals.iter().sum()
    }

    /// The duals, in [`UNIT`]s.
    #[expect(clippy::cast_sign_loss, reason = "a negative one becomes 0")]
    pub fn weights(&self) -> Vec<u32> {
        self.duals.iter().map(|dual| (dual * f64::from(UNIT)) as u32).collect()
    }

    /// The sets that the solution uses, and how much of each.
    pub fn solution(&self) -> impl Iterator<Item = (&Rows, f64)> {
        let basic =
            self.basis.iter().zip(&self.values).map(|(&at, &value)| (&self.columns[at], value));
        basic
            .filter(|(it, value)| it.kind == Kind::Set && *value > 1e-4)
            .map(|it| (&it.0.rows, it.1))
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.columns[..]) + 2 * size_of_val(&self.duals[..]) * self.duals.len()
    }

    /// Takes steps of the primal method. Returns whether it ended before the `work` did.
    pub fn improve(&mut self, work: &mut u64, meter: &mut Meter<'_>) -> Result<bool, Stopped> {
        while self.spend(work, meter)? {
            let gains =
                self.columns.iter().enumerate().filter(|it| it.1.reduced_cost < -LEAST_PIVOT);
            let gains =
                gains.map(|(at, it)| (it.reduced_cost * it.reduced_cost / it.reference, at));
            let Some((_, entering)) = gains.max_by(|a, b| a.0.total_cmp(&b.0)) else {
                return Ok(true);
            };
            let rates = self.inverse.iter().map(|row| self.columns[entering].dot(row));
            let Some(place) = ratio_test(self.values.iter().copied().zip(rates)) else {
                return Ok(true);
            };
            self.pivot(place, entering, &self.pivot_row(place));
        }
        Ok(false)
    }

    /// Takes steps of the dual method, until the objective passes `cutoff` at the latest. Returns whether it
    /// ended before the `work` did.
    pub fn repair(
        &mut self,
        cutoff: f64,
        work: &mut u64,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stopped> {
        while self.spend(work, meter)? {
            let faults = (0..self.basis.len()).filter_map(|place| {
                let (value, kind) = (self.values[place], self.columns[self.basis[place]].kind);
                (value < -LEAST_PIVOT || value > LEAST_PIVOT && kind == Kind::Barred)
                    .then(|| (value * value / self.norms[place], place))
            });
            let worst = faults.max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, place)) = worst.filter(|_| self.objective() <= cutoff) else {
                return Ok(true);
            };
            let (row, sign) = (self.pivot_row(place), self.values[place].signum());
            let rates = self.columns.iter().zip(&row).map(|(column, &rate)| {
                (column.reduced_cost, if column.kind == Kind::Barred { 0.0 } else { sign * rate })
            });
            let Some(entering) = ratio_test(rates) else { return Ok(true) };
            self.pivot(place, entering, &row);
        }
        Ok(false)
    }

    /// Pays for a step, unless no work is left.
    fn spend(&self, work: &mut u64, meter: &mut Meter<'_>) -> Result<bool, Stopped> {
        let (cost, is_left) =
            ((self.basis.len().pow(2) / 4 + 8 * self.columns.len()) as u64, *work > 0);
        *work = work.saturating_sub(cost);
        meter.tick(1 + cost / WORK_PER_NODE).map(|()| is_left)
    }

    /// A row of the tableau, with 0 for the basic columns.
    fn pivot_row(&self, place: usize) -> Vec<f64> {
        let rate =
            |it: &Column| if it.place.is_some() { 0.0 } else { it.dot(&self.inverse[place]) };
        self.columns.iter().map(rate).collect()
    }

    fn pivot(&mut self, place: usize, entering: usize, row: &[f64]) {
        let (pivot, column) = (row[entering], self.columns[entering].clone());
        let (step, reference) = (column.reduced_cost / pivot, column.reference / (pivot * pivot));
        for (other, &rate) in self.columns.iter_mut().zip(row) {
            other.reduced_cost -= step * rate;
            other.reference = other.reference.max(rate * rate * reference);
        }
        let leaving = &mut self.columns[std::mem::replace(&mut self.basis[place], entering)];
        (leaving.reduced_cost, leaving.reference, leaving.place) =
            (-step, reference.max(1.0), None);
        (self.columns[entering].reduced_cost, self.columns[entering].place) =
            (0.0, Some(place as u16));

        let (mut own, value) =
            (std::mem::take(&mut self.inverse[place]), self.values[place] / pivot);
        add_multiple(&mut self.duals, step, &own);
        own.iter_mut().for_each(|it| *it /= pivot);
        // Only the dual method reads the norms, and only the primal one takes a negative reduced cost.
        let needs_norms = column.reduced_cost > -LEAST_PIVOT;
        for (at, other) in self.inverse.iter_mut().enumerate().filter(|it| it.0 != place) {
            let rate = column.dot(other);
            if rate.abs() > 1e-12 {
                add_multiple(other, -rate, &own);
                self.values[at] -= rate * value;
                if needs_norms {
                    self.norms[at] = squared_length(other);
                }
            }
        }
        (self.values[place], self.norms[place]) = (value, squared_length(&own));
        self.inverse[place] = own;
    }
}

/// Which of these amounts reaches 0 first, when each falls at its rate. Of those that nearly tie, it takes
/// the highest rate, for stability (Harris).
fn ratio_test(amounts: impl Iterator<Item = (f64, f64)>) -> Option<usize> {
    let falling = Vec::from_iter(amounts.enumerate().filter(|(_, it)| it.1 > LEAST_PIVOT));
    let ratios = falling.iter().map(|(_, (amount, rate))| (amount.max(0.0) + TOLERANCE) / rate);
    let limit = ratios.fold(f64::INFINITY, f64::min);
    let near = falling.into_iter().filter(|(_, (amount, rate))| *amount <= limit * rate);
    near.max_by(|(_, a), (_, b)| a.1.total_cmp(&b.1)).map(|it| it.0)
}

fn add_multiple(sum: &mut [f64], factor: f64, term: &[f64]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += factor * term);
}

/// Eight separate sums let the compiler use vectors.
fn squared_length(vector: &[f64]) -> f64 {
    let ((chunks, rest), mut sums) = (vector.as_chunks::<8>(), [0.0; 8]);
    for chunk in chunks {
        sums = std::array::from_fn(|lane| sums[lane] + chunk[lane] * chunk[lane]);
    }
    sums.into_iter().chain(rest.iter().map(|it| it * it)).sum()
}
