//! The grid of cells that `analysis` reduces a picture to.

use crate::Grid;

pub const COLUMNS: usize = 64;
pub const ROWS: usize = 36;
/// Along each side of a cell: about every fourth pixel of 1080p.
pub const SAMPLES: usize = 8;
pub const GRID: Grid = Grid { global: [COLUMNS, ROWS, 1], local: [32, 1, 1] };
