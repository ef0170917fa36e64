// A separable filter over a picture's planes. A work group makes one row: down into floats, then across into the
// destination's size. The weights come from scale.rs, so ratio and phase are data.

// Mirrors `PlaneFilter` in scale.rs, which explains the fields. A table starts with four, of which those
// beyond the picture's planes have no rows.
typedef struct {
    int in_samples, in_offset, in_stride, in_columns;
    int columns, between_offset, between_stride, height;
    int out_samples, out_offset, out_stride, width;
    int down_taps, down_firsts, down_weights, unused;
    int across_taps, across_firsts, across_weights;
    float gain;
} plane_filter;

// Where the row between the two steps is. A CPU's stays in its cache; a GPU has too little local memory for any width.
#if GPU
#define BETWEEN global
#else
#define BETWEEN private
#endif

INLINE pair interleaved(vf even, vf odd) {
    pair p;
    p.even.even = even.lo, p.even.odd = odd.lo;
    p.odd.even = even.hi, p.odd.odd = odd.hi;
    return p;
}

// Makes four vectors at a step. Bytes are loaded as words, and sorted into their places once they are summed.
INLINE void filter_down(const plane_filter *f, global const int *table, picture in, BETWEEN vf *row, int y, int samples) {
    picture first = in + f->in_offset + (size_t)table[f->down_firsts + y] * f->in_stride;
    global const float *weights = (global const float *)table + f->down_weights + y * f->down_taps;
    ALONG_ROW(quarter, (f->columns + 3) / 4) {
        int x = 4 * quarter;
        quad sum = flat(0.0f);
        picture at = first + x * samples;
        _Pragma("unroll 4") for (int tap = 0; tap < f->down_taps; tap++, at += f->in_stride) {
            if (samples == SAMPLES_U8) {
                vu four = *(global const vu *)at;
                EACH(i) sum.at[i] += weights[tap] * from_code(CONVERT(four >> 8 * i & 0xff, int));
            } else if (samples == SAMPLES_U16) {
                EACH(i) sum.at[i] += weights[tap] * from_code(CONVERT(((global const words *)at)[i], int));
            } else {
                EACH(i) sum.at[i] += weights[tap] * ((global const vf *)at)[i];
            }
        }
        if (samples == SAMPLES_U8) {
            pair even = interleaved(sum.at[0], sum.at[2]), odd = interleaved(sum.at[1], sum.at[3]);
            pair low = interleaved(even.even, odd.even), high = interleaved(even.odd, odd.odd);
            sum = (quad){{low.even, low.odd, high.even, high.odd}};
        }
        // Taps across come in fours, so some fall on padding, which may hold NaN.
        if (samples == SAMPLES_F32) EACH(i) sum.at[i] = x + i * LANES + LANE_INDEX < f->in_columns ? sum.at[i] : 0.0f;
        EACH(i) row[x / LANES + i] = sum.at[i];
    }
}

typedef float4 four_floats __attribute__((aligned(4)));

#if !GPU
// Each lane's sum, given LANES runs of four floats.
INLINE vf sum_pairs(vf a, vf b) { return (vf)(a.even, b.even) + (vf)(a.odd, b.odd); }
INLINE vf sum_fours(vf a, vf b, vf c, vf d) { return sum_pairs(sum_pairs(a, b), sum_pairs(c, d)); }
#endif

#define EACH_LANE(lane) _Pragma("unroll") for (int lane = 0; lane < LANES; lane++)

// Four taps of every lane at a step. The table has them in that order, for MOST_LANES pixels at a time.
INLINE vf filter_across(const plane_filter *f, global const int *table, BETWEEN const float *row, int x) {
    global const float4 *weights =
        (global const float4 *)(table + f->across_weights + (x & -MOST_LANES) * f->across_taps) + (x & (MOST_LANES - 1));
    BETWEEN const float *from[LANES];
    float4 sums[LANES];
    EACH_LANE(lane) from[lane] = row + table[f->across_firsts + x + lane], sums[lane] = 0.0f;
    _Pragma("nounroll") for (int tap = 0; tap < f->across_taps; tap += 4, weights += MOST_LANES) {
        EACH_LANE(lane) sums[lane] += weights[lane] * *(BETWEEN const four_floats *)(from[lane] + tap);
    }
#define FOUR(lane) sums[lane]
    return SUM_EACH_LANE(FOUR);
#undef FOUR
}

// The generated `scale` kernel takes several pictures, since launching costs more than a small one does.
INLINE void scale_row(global const int *table, picture in, global uchar *between_steps, global uchar *out, int plane) {
    const plane_filter f = ((global const plane_filter *)table)[plane];
    int y = get_global_id(1);
    if (y >= f.height) return;
#if GPU
    global vf *row = (global vf *)(between_steps + f.between_offset + (size_t)y * f.between_stride);
#else
    vf row[MOST_SCALED_COLUMNS / LANES];
#endif
    if (f.in_samples == SAMPLES_U8) filter_down(&f, table, in, row, y, SAMPLES_U8);
    else if (f.in_samples == SAMPLES_U16) filter_down(&f, table, in, row, y, SAMPLES_U16);
    else filter_down(&f, table, in, row, y, SAMPLES_F32);
#if GPU
    barrier(CLK_GLOBAL_MEM_FENCE);
#endif
    ALONG_ROW(x, f.width) {
        vf sum = filter_across(&f, table, (BETWEEN const float *)row, x);
        if (f.out_samples == SAMPLES_U16) sum = between(sum * f.gain + 0.5f, 0.0f, 65535.0f);
        store(out + f.out_offset + y * f.out_stride, x, sum, f.out_samples);
    }
}
