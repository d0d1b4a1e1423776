use std::cell::Cell;
use std::rc::Rc;

use search_core::backtrack::Law;
use search_core::{Backtrack, State, Trail, Undo};

use crate::oracle::{Node, check, search};

#[test]
fn lawful_trees_pass() {
    check((|seed| assert_eq!(search(seed).check_laws(300), Ok(()))) as fn(u64));
}

#[test]
fn hidden_memory_is_caught() {
    let calls = Rc::new(Cell::new(0_u8));
    let tick = || calls.replace(calls.get().wrapping_add(1));
    let root = (0..9).map(Node::root).find(|root| !root.is_failed()).unwrap();

    let fault = Backtrack::new(root.clone(), |_| [tick()]).check_laws(100).unwrap_err();
    assert_eq!(fault.law(), Law::ChoicesDependOnState);
    let fault = Backtrack::new(root, |_| [0]).prune(|_| tick() % 2 == 0).check_laws(100);
    assert_eq!(fault.unwrap_err().law(), Law::VerdictsDependOnState);

    let fault = Backtrack::cloning(Stamped(0, Rc::clone(&calls)), |_| [()]).check_laws(100);
    assert_eq!(fault.unwrap_err().law(), Law::ApplyIsRepeatable);
}

#[derive(Clone, PartialEq)]
struct Stamped(u8, Rc<Cell<u8>>);

impl State for Stamped {
    type Choice = ();

    fn apply(&mut self, (): &()) {
        self.0 = self.1.replace(self.1.get().wrapping_add(1));
    }

    fn is_solution(&self) -> bool {
        false
    }
}

/// Writes each slot several times per choice, and can forget to undo a failed one.
#[derive(Clone, PartialEq)]
struct Sums {
    slots: Trail<u32>,
    skips_failed_undo: bool,
}

impl State for Sums {
    type Choice = u32;

    fn apply(&mut self, &amount: &u32) {
        self.slots.mark();
        for slot in (0..amount as usize).map(|turn| turn % 2) {
            self.slots.set(slot, self.slots[slot] + amount);
        }
    }

    fn is_solution(&self) -> bool {
        self.slots[1] == 20
    }

    fn is_failed(&self) -> bool {
        self.slots[0] > 40
    }
}

impl Undo for Sums {
    fn undo(&mut self, _: &u32) {
        if !(self.skips_failed_undo && self.is_failed()) {
            self.slots.undo();
        }
    }
}

#[test]
fn undo_is_tested_after_a_failed_apply_too() {
    let verdict = |skips_failed_undo| {
        let root = Sums { slots: Trail::from(vec![0, 0]), skips_failed_undo };
        Backtrack::new(root, |_| 1..5).check_laws(1000).map_err(|fault| fault.law())
    };
    assert_eq!(verdict(false), Ok(()));
    assert_eq!(verdict(true), Err(Law::UndoInvertsApply));
}
