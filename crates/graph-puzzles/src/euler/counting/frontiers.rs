//! A map from small multigraphs to weights. Its entries share a few large allocations, so that
//! millions of them can be freed quickly when a call is stopped.

use std::hash::BuildHasher;
use std::ops::Range;

use indexmap::IndexMap;
use indexmap::map::RawEntryApiV1;
use indexmap::map::raw_entry_v1::RawEntryMut;
use rustc_hash::FxBuildHasher;
use search_core::{Budget, Integer, Meter, Stopped};

/// Two vertices, the lower first, and the number of edges between them.
pub(super) type Bundle = ([u32; 2], u32);

/// A block, and where a graph's sorted bundles are in it.
type Place = (u32, Range<u32>);

/// The bundles of a block. The first grows to that, and the others start with it.
const BLOCK: usize = 1 << 12;
const SOURCES_PER_SHARD: usize = 1 << 15;
/// A graph's entry and hash, and its index in the table. The table may have twice the room that it
/// uses, and is copied as it grows.
const BYTES_PER_GRAPH: usize = 3 * (size_of::<(Place, Integer)>() + 20);

pub(super) struct Frontiers<'a> {
    blocks: Vec<Vec<Bundle>>,
    /// The bundles that all blocks but the last have room for.
    earlier_room: usize,
    /// Split by hash, so that no table takes long to grow.
    shards: Vec<IndexMap<Place, Integer, FxBuildHasher>>,
    len: usize,
    /// Holds the memory for as long as it is in use.
    meter: Meter<'a>,
}

impl<'a> Frontiers<'a> {
    /// An empty map, for graphs that come from that many `sources`.
    pub fn new(sources: usize, budget: &'a Budget) -> Result<Self, Stopped> {
        let shards = vec![IndexMap::default(); 1 + sources / SOURCES_PER_SHARD];
        Ok(Self {
            blocks: vec![Vec::new()],
            earlier_room: 0,
            shards,
            len: 0,
            meter: budget.meter()?,
        })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[Bundle], &Integer)> {
        self.shards.iter().flatten().map(|(place, weight)| (graph_at(&self.blocks, place), weight))
    }

    /// The weight of a graph, which is 0 at first. No weight will have many more than `bits`.
    #[expect(clippy::cast_sign_loss, reason = "a number of bits")]
    pub fn weight_of(&mut self, graph: &[Bundle], bits: f64) -> Result<&mut Integer, Stopped> {
        let Self { blocks, earlier_room, shards, len, meter } = self;
        let (hash, count) = (FxBuildHasher.hash_one(graph), *len + 1);
        // The tables use the lowest and the highest bits of the same hash.
        let shard = ((hash >> 32 & 0xffff) as usize * shards.len()) >> 16;
        let is_graph = |place: &Place| graph_at(blocks, place) == graph;
        let entry = match shards[shard].raw_entry_mut_v1().from_hash(hash, is_graph) {
            RawEntryMut::Occupied(entry) => return Ok(entry.into_mut()),
            RawEntryMut::Vacant(entry) => entry,
        };
        let last = &blocks[blocks.len() - 1];
        let (is_full, room) = (last.len() + graph.len() > BLOCK, BLOCK.max(graph.len()));
        *earlier_room += if is_full { last.capacity() } else { 0 };
        // A weight that has grown may have twice the room that it uses.
        let entries = count.saturating_mul(BYTES_PER_GRAPH + 2 * bits as usize / 8);
        meter.hold(entries.saturating_add((*earlier_room + room) * size_of::<Bundle>()))?;
        *len = count;
        if is_full {
            blocks.push(Vec::with_capacity(room));
        }
        let last = blocks.len() - 1;
        let start = blocks[last].len() as u32;
        blocks[last].extend(graph);
        let place = (last as u32, start..start + graph.len() as u32);
        Ok(entry.insert_hashed_nocheck(hash, place, Integer::ZERO).1)
    }
}

fn graph_at<'a>(blocks: &'a [Vec<Bundle>], (block, range): &Place) -> &'a [Bundle] {
    &blocks[*block as usize][range.start as usize..range.end as usize]
}
