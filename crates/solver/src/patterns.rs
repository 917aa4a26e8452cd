//! Additive pattern databases, for boards of up to 16 cells.
//!
//! The tiles are split into groups. A group's table gives, for each placing of its tiles, the
//! fewest moves of those tiles that bring them home. No move counts in two groups, so the sum
//! never overestimates. A placing's index is its cells, four bits each: that wastes space on
//! impossible placings, and makes a move one exclusive-or.

use memmap2::MmapMut;
use tilerace_core::Size;

pub(crate) const MAX_CELLS: usize = 16;
const UNKNOWN: u8 = u8::MAX;
const LARGEST_PLAIN_GROUP: usize = 5;
/// Of the splits that were timed, this one searches fastest: twice as fast as two upright blocks.
const GROUPS_4X4: [&[u8]; 3] = [&[1, 5, 6, 9, 10, 13], &[7, 8, 11, 12, 14, 15], &[2, 3, 4]];

pub(crate) type Group = Vec<u8>;

pub(crate) struct Patterns {
    pub(crate) size: Size,
    pub(crate) groups: Vec<Group>,
    /// The groups' tables, one after another.
    pub(crate) table: MmapMut,
}

/// Tiles that lie together hinder each other most, so a group is a block across the short side.
fn groups(size: Size) -> Vec<Group> {
    if (size.width(), size.height()) == (4, 4) {
        return GROUPS_4X4.map(Vec::from).into();
    }
    let mut tiles: Vec<u8> = (1..size.cells() as u8).collect();
    if size.width() > size.height() {
        tiles.sort_by_key(|&tile| usize::from(tile - 1) % size.width());
    }
    let count = tiles.len().div_ceil(LARGEST_PLAIN_GROUP);
    tiles.chunks(tiles.len().div_ceil(count)).map(Vec::from).collect()
}

pub(crate) fn table_len(group: &[u8]) -> usize {
    1 << (4 * group.len())
}

impl Patterns {
    /// With tables of zeros. A search jumps all over them, so they ask for huge pages, as only
    /// mapped memory can.
    pub(crate) fn blank(size: Size) -> Self {
        let groups = groups(size);
        let table = MmapMut::map_anon(groups.iter().map(|group| table_len(group)).sum())
            .expect("memory for the tables");
        #[cfg(target_os = "linux")]
        let _ = table.advise(memmap2::Advice::HugePage);
        Self { size, groups, table }
    }
    /// `progress` hears the share that is done, from 0 to 1.
    pub(crate) fn build(size: Size, progress: &dyn Fn(f64)) -> Self {
        let Self { groups, mut table, .. } = Self::blank(size);
        table.fill(UNKNOWN);
        let placings =
            |group: &Group| (size.cells() - group.len() + 1..=size.cells()).product::<usize>();
        let total: usize = groups.iter().map(placings).sum();
        let (mut start, mut done) = (0, 0);
        for group in &groups {
            fill(&mut table[start..][..table_len(group)], Grid::new(size), group, |found| {
                progress((done + found) as f64 / total as f64)
            });
            start += table_len(group);
            done += placings(group);
        }
        Self { size, groups, table }
    }
}

/// Sets of cells as bits.
#[derive(Clone, Copy)]
struct Grid {
    width: usize,
    all: u32,
    first_column: u32,
}

impl Grid {
    fn new(size: Size) -> Self {
        let first_column = (0..size.height()).map(|row| 1 << (row * size.width())).sum();
        Self { width: size.width(), all: (1 << size.cells()) - 1, first_column }
    }

    fn around(self, cells: u32) -> u32 {
        let sideways = (cells << 1 & !self.first_column) | (cells & !self.first_column) >> 1;
        (sideways | cells << self.width | cells >> self.width) & self.all
    }

    /// Where the gap can go for nothing, through tiles of other groups.
    fn region(self, gap: u32, blocked: u32) -> u32 {
        let mut region = gap;
        loop {
            let wider = region | self.around(region) & !blocked;
            if wider == region {
                return region;
            }
            region = wider;
        }
    }
}

/// Breadth first from the goal, over placings together with the gap's region.
fn fill(table: &mut [u8], grid: Grid, group: &[u8], progress: impl Fn(usize)) {
    let cell_of = |index: u32, slot: usize| index >> (4 * slot) & 15;
    let occupied =
        |index: u32| (0..group.len()).fold(0, |cells, slot| cells | 1 << cell_of(index, slot));
    let goal = group.iter().rev().fold(0, |index, &tile| index << 4 | u32::from(tile - 1));
    let start = grid.region(grid.all ^ grid.all >> 1, occupied(goal)) as u16;

    let mut seen_regions = vec![0u16; table.len()];
    seen_regions[goal as usize] = start;
    // Reserved once, and mostly never touched. The allocator would keep the buffers that they
    // outgrew.
    let [mut frontier, mut next] = [(); 2].map(|()| Vec::with_capacity(table.len() / 2));
    frontier.push((goal, start));
    let mut found = 0;
    for depth in 0..UNKNOWN {
        // In order, the neighbours' entries are close to those just touched.
        frontier.sort_unstable();
        for &(index, region) in &frontier {
            found += usize::from(table[index as usize] == UNKNOWN);
            table[index as usize] = table[index as usize].min(depth);
            let blocked = occupied(index);
            for slot in 0..group.len() {
                let from = cell_of(index, slot);
                let mut targets = grid.around(1 << from) & u32::from(region);
                while targets != 0 {
                    let to = targets.trailing_zeros();
                    targets &= targets - 1;
                    let moved = index ^ (from ^ to) << (4 * slot);
                    if seen_regions[moved as usize] & 1 << from == 0 {
                        let region = grid.region(1 << from, blocked ^ 1 << from ^ 1 << to) as u16;
                        seen_regions[moved as usize] |= region;
                        next.push((moved, region));
                    }
                }
            }
        }
        progress(found);
        if next.is_empty() {
            return;
        }
        std::mem::swap(&mut frontier, &mut next);
        next.clear();
    }
}
