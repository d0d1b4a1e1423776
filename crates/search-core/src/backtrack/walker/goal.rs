//! The hooks through which solving, counting and minimizing control the one search loop.

/// The defaults stop at every solution and skip nothing.
pub(crate) trait Goal<S> {
    const STOPS_AT_SOLUTIONS: bool = true;

    /// Whether to treat a state as a dead end.
    fn is_hopeless(&mut self, _: &S) -> bool {
        false
    }

    /// Whether to visit a state that is no dead end. If so, `leave` follows in the end.
    fn enter(&mut self, _: &S) -> bool {
        true
    }

    fn leave(&mut self, _: &S) {}

    /// Whether to pause. Asked after every node.
    fn interrupts(&self) -> bool {
        false
    }
}

pub(crate) struct Find;

impl<S> Goal<S> for Find {}

pub(crate) struct Count;

impl<S> Goal<S> for Count {
    const STOPS_AT_SOLUTIONS: bool = false;
}
