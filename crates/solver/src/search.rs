//! One iteration of IDA*: is there a solution of at most so many moves?
//!
//! A square board mirrored in its diagonal is exactly as far from the goal, so the tables are
//! asked about both, and the larger answer counts.

use tilerace_core::{Board, Move, Moves};

use crate::Budget;
use crate::patterns::{MAX_CELLS, Patterns, table_len};

const NODES_BETWEEN_CHECKS: u32 = 1 << 14;
const NO_CELL: u8 = u8::MAX;

pub(crate) struct OutOfBudget;

/// Where a tile's cell lies in a packed position, and where its group's table is.
#[derive(Clone, Copy, Default)]
struct Slot {
    shift: u8,
    group_shift: u8,
    group_mask: u32,
    table_start: u32,
}

impl Slot {
    fn entry(self, cells: u64) -> usize {
        (self.table_start + ((cells >> self.group_shift) as u32 & self.group_mask)) as usize
    }
}

/// Each tile's cell, packed so that a group's part is its table index, and the tables' sum.
#[derive(Clone, Copy, Default)]
struct Side {
    cells: u64,
    estimate: u8,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// Each cell's tile, four bits each.
    tiles: u64,
    plain: Side,
    mirrored: Side,
    gap: u8,
}

impl Node {
    fn estimate(&self) -> u8 {
        self.plain.estimate.max(self.mirrored.estimate)
    }
}

pub(crate) struct Search<'a> {
    table: &'a [u8],
    width: usize,
    /// By tile.
    slots: [Slot; MAX_CELLS],
    mirrored_slots: [Slot; MAX_CELLS],
    /// By cell. On an oblong board the mirror changes nothing.
    mirror: [u8; MAX_CELLS],
    /// By cell, up to the first `NO_CELL`.
    neighbours: [[u8; 4]; MAX_CELLS],
    budget: &'a Budget,
    nodes: u32,
    spent: bool,
    /// The gap's cells along the solution, last first.
    path: Vec<u8>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(patterns: &'a Patterns, budget: &'a Budget) -> Self {
        let (width, cells) = (patterns.size.width(), patterns.size.cells());
        let mut slots = [Slot::default(); MAX_CELLS];
        let (mut shift, mut table_start) = (0, 0);
        for group in &patterns.groups {
            let (group_shift, group_mask) = (shift, table_len(group) as u32 - 1);
            for &tile in group {
                slots[usize::from(tile)] = Slot { shift, group_shift, group_mask, table_start };
                shift += 4;
            }
            table_start += group_mask + 1;
        }
        let is_square = cells == width * width;
        let mirror = std::array::from_fn(|cell| {
            let across = cell % width * width + cell / width;
            (if is_square && cell < cells { across } else { cell }) as u8
        });
        let mirrored_slots = std::array::from_fn(|tile| {
            slots[tile.checked_sub(1).map_or(0, |home| usize::from(mirror[home]) + 1)]
        });
        let neighbours = std::array::from_fn(|cell| {
            let mut around = patterns.size.neighbours(cell).map(|other| other as u8);
            std::array::from_fn(|_| around.next().unwrap_or(NO_CELL))
        });
        Self {
            table: &patterns.table,
            width,
            slots,
            mirrored_slots,
            mirror,
            neighbours,
            budget,
            nodes: 0,
            spent: false,
            path: Vec::new(),
        }
    }

    /// No solution is shorter, and each differs from it by an even number.
    pub(crate) fn lower_bound(&self, board: &Board) -> usize {
        self.root(board).estimate().into()
    }

    pub(crate) fn within(
        &mut self,
        board: &Board,
        moves: usize,
    ) -> Result<Option<Moves>, OutOfBudget> {
        let (root, moves) = (self.root(board), u8::try_from(moves).or(Err(OutOfBudget))?);
        if root.estimate() > moves {
            return Ok(None);
        }
        self.path.clear();
        self.spent = self.budget.is_spent() && !board.is_solved();
        let found = !self.spent && self.descend(&root, NO_CELL, moves);
        if self.spent {
            return Err(OutOfBudget);
        }
        self.path.push(root.gap);
        let steps = self
            .path
            .windows(2)
            .rev()
            .map(|gaps| Move::into_gap(self.width, gaps[1].into(), gaps[0].into()));
        Ok(found.then(|| steps.collect()))
    }

    fn root(&self, board: &Board) -> Node {
        let placed = || {
            board
                .tiles()
                .iter()
                .map(|&tile| usize::from(tile))
                .enumerate()
                .filter(|&(_, tile)| tile != 0)
        };
        let side = |slots: &[Slot; MAX_CELLS], cell_of: &dyn Fn(usize) -> u64| {
            let cells = placed().map(|(cell, tile)| cell_of(cell) << slots[tile].shift).sum();
            let leaders =
                placed().map(|(_, tile)| slots[tile]).filter(|slot| slot.shift == slot.group_shift);
            Side { cells, estimate: leaders.map(|slot| self.table[slot.entry(cells)]).sum() }
        };
        Node {
            tiles: placed().map(|(cell, tile)| (tile as u64) << (4 * cell)).sum(),
            plain: side(&self.slots, &|cell| cell as u64),
            mirrored: side(&self.mirrored_slots, &|cell| self.mirror[cell].into()),
            gap: board.gap() as u8,
        }
    }

    /// True ends the search: the goal has been found, or the budget is spent.
    fn descend(&mut self, node: &Node, came_from: u8, moves_left: u8) -> bool {
        if node.plain.estimate == 0 {
            return true;
        }
        self.nodes = self.nodes.wrapping_add(1);
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) && self.budget.is_spent() {
            self.spent = true;
            return true;
        }
        // The time goes on cache misses. Looking up every child before branching on any of them
        // lets the processor wait for those misses together.
        let mut children = [Node::default(); 4];
        let mut count = 0;
        for cell in self.neighbours[usize::from(node.gap & 15)] {
            if cell != NO_CELL && cell != came_from {
                let child = self.child(node, cell);
                children[count & 3] = child;
                count += usize::from(child.estimate() < moves_left);
            }
        }
        if count > 1
            && children[1].plain.estimate + children[1].mirrored.estimate
                < children[0].plain.estimate + children[0].mirrored.estimate
        {
            children.swap(0, 1);
        }
        for child in &children[..count] {
            if self.descend(child, node.gap, moves_left - 1) {
                self.path.push(child.gap);
                return true;
            }
        }
        false
    }

    /// The node after the tile in `cell` has gone into the gap.
    #[inline(always)]
    fn child(&self, node: &Node, cell: u8) -> Node {
        let (from, to) = (usize::from(cell & 15), usize::from(node.gap & 15));
        let tile = node.tiles >> (4 * from) & 15;
        let moved = |side: Side, slot: Slot, flip: u8| {
            let cells = side.cells ^ u64::from(flip) << slot.shift;
            let others = side.estimate.wrapping_sub(self.table[slot.entry(side.cells)]);
            Side { cells, estimate: others.wrapping_add(self.table[slot.entry(cells)]) }
        };
        Node {
            tiles: node.tiles ^ tile << (4 * from) ^ tile << (4 * to),
            plain: moved(node.plain, self.slots[tile as usize], cell ^ node.gap),
            mirrored: moved(
                node.mirrored,
                self.mirrored_slots[tile as usize],
                self.mirror[from] ^ self.mirror[to],
            ),
            gap: cell,
        }
    }
}
