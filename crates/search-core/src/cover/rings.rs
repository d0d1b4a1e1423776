//! Circular doubly linked lists in one vector, whose removals can be undone.

#[derive(Clone, Copy)]
struct Link {
    previous: u32,
    next: u32,
}

#[derive(Clone)]
pub(super) struct Rings(Vec<Link>);

impl Rings {
    pub fn with_capacity(members: usize) -> Self {
        Self(Vec::with_capacity(members))
    }

    /// Adds the next member, counting from 0, as a ring of its own.
    pub fn push(&mut self) {
        let alone = self.0.len() as u32;
        self.0.push(Link { previous: alone, next: alone });
    }

    /// Puts a member that is alone at the end of a ring.
    pub fn append(&mut self, head: u32, member: u32) {
        self.0[member as usize] = Link { previous: self.previous(head), next: head };
        self.relink(member);
    }

    #[inline]
    pub fn next(&self, member: u32) -> u32 {
        self.0[member as usize].next
    }

    #[inline]
    pub fn previous(&self, member: u32) -> u32 {
        self.0[member as usize].previous
    }

    #[inline]
    pub fn unlink(&mut self, member: u32) {
        let Link { previous, next } = self.0[member as usize];
        (self.0[previous as usize].next, self.0[next as usize].previous) = (next, previous);
    }

    #[inline]
    pub fn relink(&mut self, member: u32) {
        let Link { previous, next } = self.0[member as usize];
        (self.0[previous as usize].next, self.0[next as usize].previous) = (member, member);
    }
}
