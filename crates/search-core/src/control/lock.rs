//! Locking a mutex even if a thread has panicked while holding it.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks even after a panic on another thread. That panic reaches the caller by itself.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
