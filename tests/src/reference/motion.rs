//! The picture between two along their motion, by dense inverse search. It is for pictures of up to 960 pixels a side.

use std::array::from_fn;

use lamina_model::picture::{Alpha, Components};

use super::{Planes, Source};

type Point = [f64; 2];

/// Beyond its edges it repeats them.
struct Grid<T> {
    size: [i32; 2],
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    fn new(size: [i32; 2], value: impl Fn(i32, i32) -> T) -> Self {
        Self { size, values: (0..size[0] * size[1]).map(|n| value(n % size[0], n / size[0])).collect() }
    }

    fn at(&self, x: i32, y: i32) -> T {
        self.values[(y.clamp(0, self.size[1] - 1) * self.size[0] + x.clamp(0, self.size[0] - 1)) as usize]
    }

    fn filtered(&self, [x, y]: Point, reach: i32, kernel: fn(f64) -> f64, part: impl Fn(T) -> f64) -> f64 {
        let taps = |at: f64| {
            (at.floor() as i32 + 1 - reach..=at.floor() as i32 + reach)
                .map(move |n| (n, kernel((at - f64::from(n)).abs())))
        };
        taps(y)
            .flat_map(|(row, down)| taps(x).map(move |(column, across)| (column, row, across * down)))
            .map(|(x, y, weight)| weight * part(self.at(x, y)))
            .sum()
    }
}

impl Grid<f64> {
    /// 8 × 8 from a corner, which may lie up to 12 samples outside.
    fn window(&self, corner: Point) -> [f64; 64] {
        let [x, y] = from_fn(|axis| corner[axis].clamp(-12.0, f64::from(self.size[axis] - 1)));
        from_fn(|n| self.filtered([x + (n % 8) as f64, y + (n / 8) as f64], 1, triangle, |value| value))
    }

    fn halved(&self) -> Self {
        let taps = || (-1..).zip([1.0, 3.0, 3.0, 1.0]);
        let sum = |x: i32, y: i32| {
            taps()
                .flat_map(|(j, down)| {
                    taps().map(move |(i, across)| across * down * self.at(2 * x + i, 2 * y + j))
                })
                .sum::<f64>()
        };
        Self::new(self.size.map(|side| (side + 1) / 2), |x, y| sum(x, y) / 64.0)
    }
}

fn triangle(distance: f64) -> f64 {
    1.0 - distance
}

fn catmull_rom(d: f64) -> f64 {
    if d < 1.0 { (1.5 * d - 2.5) * d * d + 1.0 } else { ((2.5 - 0.5 * d) * d - 4.0) * d + 2.0 }
}

fn moved(point: Point, by: Point, times: f64) -> Point {
    from_fn(|axis| point[axis] + by[axis] * times)
}

fn mean(value: impl Fn(usize) -> f64) -> f64 {
    (0..64).map(value).sum::<f64>() / 64.0
}

fn covariance(one: &[f64; 64], other: &[f64; 64]) -> f64 {
    mean(|n| one[n] * other[n]) - mean(|n| one[n]) * mean(|n| other[n])
}

#[derive(Clone, Copy)]
struct Patch {
    vector: Point,
    cost: f64,
    variance: f64,
}

fn flow(own: &Grid<f64>, other: &Grid<f64>) -> Grid<Patch> {
    let [width, height] = own.size;
    let coarse =
        (width.max(height) > 32 && width.min(height) >= 16).then(|| flow(&own.halved(), &other.halved()));
    Grid::new(own.size.map(|side| (side + 3) / 4), |x, y| {
        let corner = [4 * x - 2, 4 * y - 2].map(f64::from);
        let patch = own.window(corner);
        let [gx, gy] = [[1.0, 0.0], [0.0, 1.0]].map(|way| {
            let [before, after] = [-1.0, 1.0].map(|times| own.window(moved(corner, way, times)));
            from_fn(|n| (after[n] - before[n]) / 2.0)
        });
        let (xx, xy, yy) = (covariance(&gx, &gx) + 0.5, covariance(&gx, &gy), covariance(&gy, &gy) + 0.5);
        let tried = |vector: Point| {
            let found = other.window(moved(corner, vector, 1.0));
            let difference = from_fn(|n| found[n] - patch[n]);
            (
                covariance(&difference, &difference),
                vector,
                [covariance(&difference, &gx), covariance(&difference, &gy)],
            )
        };
        let around = coarse.iter().flat_map(|coarse| {
            (0..9).map(move |n| coarse.at(x / 2 + n % 3 - 1, y / 2 + n / 3 - 1).vector.map(|part| 2.0 * part))
        });
        let (mut best, mut stride) = (
            around.chain([[0.0; 2]]).map(tried).min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is one"),
            1.0,
        );
        for _ in 0..6 {
            let (cost, vector, [across, down]) = best;
            let step = [yy * across - xy * down, xx * down - xy * across]
                .map(|part| (part / (xx * yy - xy * xy)).clamp(-2.0, 2.0));
            match tried(moved(vector, step, -stride)) {
                better if better.0 < cost => best = better,
                _ => stride /= 2.0,
            }
        }
        Patch { vector: best.1, cost: best.0, variance: covariance(&patch, &patch) }
    })
}

fn plane(source: &Source, index: usize) -> Grid<f64> {
    let (width, codes) = &source.planes.0[index];
    Grid { size: [*width as i32, (codes.len() / width) as i32], values: codes.clone() }
}

fn opacity(source: &Source) -> Option<Grid<f64>> {
    let codes =
        (source.format.alpha != Alpha::Opaque).then(|| plane(source, source.format.color_planes()))?;
    Some(Grid::new(codes.size, |x, y| codes.at(x, y) / source.format.alpha_span()))
}

fn brightness(source: &Source) -> Grid<f64> {
    let weights: &[f64] =
        if source.format.components == Components::Rgb { &[0.25, 0.5, 0.25] } else { &[1.0] };
    let (planes, levels, alpha) = (
        Vec::from_iter((0..weights.len()).map(|index| plane(source, index))),
        source.format.levels(0),
        opacity(source),
    );
    Grid::new(planes[0].size, |x, y| {
        let gray = (planes.iter().zip(weights).map(|(plane, weight)| weight * plane.at(x, y)).sum::<f64>()
            - levels.zero)
            / levels.span;
        match alpha.as_ref().map(|alpha| alpha.at(x, y)) {
            None => 255.0 * gray,
            Some(alpha) if source.format.alpha == Alpha::Straight => 192.0 * gray * alpha + 63.0 * alpha,
            Some(alpha) => 192.0 * gray + 63.0 * alpha,
        }
    })
}

/// For each 4 × 4 pixels at that moment: the vector across and down, and how far it is trusted.
fn cells([first, second]: &[Grid<f64>; 2], progress: f64) -> Grid<[f64; 3]> {
    let flows = [flow(first, second), flow(second, first)];
    let [columns, rows] = flows[0].size;
    let judged = (0..1024)
        .map(|n| flows[n as usize % 2].at(n % 32 * columns / 32, n / 32 * rows / 32))
        .filter(|patch| patch.variance > 20.0);
    let is_cut =
        2 * judged.clone().filter(|patch| patch.cost > patch.variance / 2.0 + 20.0).count() > judged.count();
    Grid::new([columns, rows], |x, y| {
        let center = [4 * x + 2, 4 * y + 2].map(f64::from);
        let candidates = [(&flows[0], progress, 1.0), (&flows[1], 1.0 - progress, -1.0)]
            .into_iter()
            .flat_map(|(flow, share, sign)| {
                let [column, row] =
                    moved(center, flow.at(x, y).vector, -share).map(|at| (at / 4.0).floor() as i32);
                (0..9)
                    .map(move |n| flow.at(column + n % 3 - 1, row + n / 3 - 1).vector.map(|part| part * sign))
            });
        let tried = Vec::from_iter(candidates.map(|vector| {
            let corner = from_fn(|axis| {
                let (back, on) = (-progress * vector[axis], (1.0 - progress) * vector[axis]);
                let (wanted, low, high) =
                    (center[axis] - 4.0, -back.min(on), f64::from(first.size[axis] - 8) - back.max(on));
                if wanted > low { wanted.min(high) } else { low }
            });
            let (from, to) = (
                first.window(moved(corner, vector, -progress)),
                second.window(moved(corner, vector, 1.0 - progress)),
            );
            (vector, mean(|n| (from[n] - to[n]).powi(2)))
        }));
        let sum = |part: &dyn Fn(Point) -> f64| {
            tried.iter().map(|&(vector, cost)| part(vector) / (cost + 20.0).powi(2)).sum::<f64>()
        };
        let least = tried.iter().map(|(_, cost)| *cost).fold(f64::MAX, f64::min);
        let trust = if is_cut { 0.0 } else { ((2400.0 - least) / 1600.0).clamp(0.0, 1.0) };
        [sum(&|vector| vector[0]) / sum(&|_| 1.0), sum(&|vector| vector[1]) / sum(&|_| 1.0), trust]
    })
}

/// The two have one format.
pub fn interpolate(sources: [&Source; 2], progress: f64) -> Source {
    let (format, cells) = (sources[0].format, cells(&sources.map(brightness), progress));
    let alphas = sources.map(|source| opacity(source).filter(|_| format.alpha == Alpha::Straight));
    let made = (0..sources[0].planes.0.len()).map(|index| {
        let (codes, step) = (
            sources.map(|source| plane(source, index)),
            <[u32; 2]>::from(format.subsampling(index)).map(f64::from),
        );
        let sample = |x: i32, y: i32| {
            let (own, siting, size) = (
                [x, y].map(f64::from),
                [format.siting.x, format.siting.y],
                [format.width, format.height].map(f64::from),
            );
            let pixel: Point =
                from_fn(|axis| own[axis] * step[axis] + if step[axis] > 1.0 { siting[axis] } else { 0.0 });
            let [across, down, trust] = from_fn(|part| {
                cells.filtered(pixel.map(|at| (at + 0.5) / 4.0 - 0.5), 1, triangle, |cell| cell[part])
            });
            let joined = |vector: Point| {
                let sides = [(0, 1.0 - progress, -progress), (1, progress, 1.0 - progress)].map(
                    |(side, share, along)| {
                        let at = moved(pixel, vector, along);
                        let inside: f64 = (0..2)
                            .map(|axis| {
                                (at[axis] + 1.0).clamp(0.001, 1.0) * (size[axis] - at[axis]).clamp(0.001, 1.0)
                            })
                            .product();
                        let alpha = alphas[side].as_ref().filter(|_| index < format.color_planes());
                        let alpha = alpha.map_or(1.0, |alpha| {
                            alpha.at((at[0] + 0.5) as i32, (at[1] + 0.5) as i32) + 0.001
                        });
                        let place = from_fn(|axis| {
                            (own[axis] + vector[axis] * along / step[axis])
                                .clamp(0.0, f64::from(codes[side].size[axis] - 1))
                        });
                        (share * inside * alpha, codes[side].filtered(place, 2, catmull_rom, |code| code))
                    },
                );
                (sides[0].0 * sides[0].1 + sides[1].0 * sides[1].1) / (sides[0].0 + sides[1].0)
            };
            (trust * joined([across, down]) + (1.0 - trust) * joined([0.0; 2]))
                .round()
                .clamp(0.0, format.alpha_span())
        };
        (codes[0].size[0] as usize, Grid::new(codes[0].size, sample).values)
    });
    Source { format, planes: Planes(made.collect()) }
}
