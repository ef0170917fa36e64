//! How work is laid out on a device.

/// The size of a GPU work group. It is fixed, since some drivers compile again for each size.
pub(crate) const GROUP: [usize; 2] = [32, 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// For GPUs: a work item for each pixel or 2 × 2 block.
    Scalar,
    /// For CPUs: a work item for each row, which it walks in vectors of 8 floats.
    Lanes8,
    /// The same with 16, for AVX-512.
    Lanes16,
}

/// The sizes of one dispatch.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub global: [usize; 3],
    pub local: [usize; 3],
}

impl Shape {
    pub(crate) fn lanes(self) -> usize {
        match self {
            Self::Scalar => 1,
            Self::Lanes8 => 8,
            Self::Lanes16 => 16,
        }
    }

    /// For a kernel that makes single pixels.
    pub fn grid(self, width: usize, height: usize, planes: usize) -> Grid {
        let [columns, rows] = GROUP;
        match self {
            Self::Scalar => Grid {
                global: [width.next_multiple_of(columns), height.next_multiple_of(rows), planes],
                local: [columns, rows, 1],
            },
            _ => Grid { global: [1, height, planes], local: [1, 1, 1] },
        }
    }

    /// For `combine_N`, which makes blocks, and whose GPU groups overlap by a column.
    pub(crate) fn combine_grid(self, width: usize, height: usize) -> Grid {
        self.grid(width.div_ceil(2).div_ceil(GROUP[0] - 1) * GROUP[0], height.div_ceil(2), 1)
    }
}
