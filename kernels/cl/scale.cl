// A separable filter over a picture's planes: down into floats, then across into the destination's size.
// The weights come from scale.rs, so ratio and phase are data. The generated `scale` kernel takes several pictures,
// since launching costs more than a small one does.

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

// Bytes are loaded as words, which deals them out over the four vectors.
INLINE int column_of(int vector, int lane, int samples) {
    return samples == SAMPLES_U8 ? 4 * lane + vector : LANES * vector + lane;
}

// 4 × LANES columns of row y, from x on.
INLINE quad filter_down(const plane_filter *f, global const int *table, picture in, int x, int y, int samples) {
    picture at = in + f->in_offset + (size_t)table[f->down_firsts + y] * f->in_stride + x * samples;
    global const float *weights = (global const float *)table + f->down_weights + y * f->down_taps;
    quad sum = flat(0.0f);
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
    // Taps across come in fours, so some fall on padding, which may hold NaN.
    if (samples == SAMPLES_F32) EACH(i) sum.at[i] = x + i * LANES + LANE_INDEX < f->in_columns ? sum.at[i] : 0.0f;
    return sum;
}

// Four taps of an output, from `tap` on. The table has them side by side for MOST_LANES outputs at a time.
INLINE global const float *weights_across(const plane_filter *f, global const int *table, int x, int tap) {
    int first = (x & -MOST_LANES) * f->across_taps + tap * MOST_LANES + 4 * (x & (MOST_LANES - 1));
    return (global const float *)table + f->across_weights + first;
}

INLINE void store_scaled(const plane_filter *f, global uchar *out, int x, int y, vf sum) {
    global uchar *row = out + f->out_offset + y * f->out_stride;
    if (f->out_samples == SAMPLES_U16) store(row, x, between(sum * f->gain + 0.5f, 0.0f, 65535.0f), SAMPLES_U16);
    else store(row, x, sum, SAMPLES_F32);
}

#define EACH_LANE(lane) _Pragma("unroll") for (int lane = 0; lane < LANES; lane++)

#if GPU

INLINE void row_down(const plane_filter *f, global const int *table, picture in, global float *row, int y, int samples) {
    ALONG_ROW(quarter, (f->columns + 3) / 4) {
        quad sum = filter_down(f, table, in, 4 * quarter, y, samples);
        float columns[8];
        EACH(i) columns[column_of(i, 0, samples)] = sum.at[i].s0, columns[column_of(i, 1, samples)] = sum.at[i].s1;
        *(global float8 *)(row + 4 * quarter) = vload8(0, columns);
    }
}

// A work group makes one row. Local memory is too small for the widest.
INLINE void scale_rows(const plane_filter *f, global const int *table, picture in, global uchar *between_steps,
                       global uchar *out) {
    int y = get_global_id(1);
    if (y >= f->height) return;
    global float *row = (global float *)(between_steps + f->between_offset + (size_t)y * f->between_stride);
    if (f->in_samples == SAMPLES_U8) row_down(f, table, in, row, y, SAMPLES_U8);
    else if (f->in_samples == SAMPLES_U16) row_down(f, table, in, row, y, SAMPLES_U16);
    else row_down(f, table, in, row, y, SAMPLES_F32);
    barrier(CLK_GLOBAL_MEM_FENCE);

    ALONG_ROW(x, f->width) {
        global const float *from[LANES];
        float4 sums[LANES];
        EACH_LANE(lane) from[lane] = row + table[f->across_firsts + x + lane], sums[lane] = 0.0f;
        for (int tap = 0; tap < f->across_taps; tap += 4) {
            global const float4 *weights = (global const float4 *)weights_across(f, table, x, tap);
            EACH_LANE(lane) sums[lane] += weights[lane] * vload4(0, from[lane] + tap);
        }
        store_scaled(f, out, x, y, (vf)(dot(sums[0], (float4)1.0f), dot(sums[1], (float4)1.0f)));
    }
}

#else

// A work item makes eight rows. Between the steps they lie in columns, a row to a lane, so that the way across is
// whole vectors too.
typedef struct { float8 at[8]; } square;

// First within each half of a vector, which is the cheap kind of shuffle.
INLINE square transposed(square s) {
    square t;
    _Pragma("unroll") for (int round = 0; round < 2; round++, s = t) {
        _Pragma("unroll") for (int i = 0; i < 4; i++) {
            float8 a = s.at[(i & 1) + 2 * (i & 2)], b = s.at[(i & 1) + 2 * (i & 2) + 2];
            t.at[2 * i] = __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13);
            t.at[2 * i + 1] = __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
        }
    }
    EACH(i) t.at[i] = (float8)(s.at[i].lo, s.at[i + 4].lo), t.at[i + 4] = (float8)(s.at[i].hi, s.at[i + 4].hi);
    return t;
}

typedef union { vf whole; float8 eights[LANES / 8]; } lanes;
#define EACH_OF_EIGHT(n) _Pragma("unroll") for (int n = 0; n < 8; n++)

// In stretches that stay in the first cache, and that are long enough for memory to see them coming.
#define STRETCH 512

INLINE void rows_down(const plane_filter *f, global const int *table, picture in, float8 *columns, int y, int samples) {
    for (int start = 0; start < f->columns; start += STRETCH) {
        lanes sums[STRETCH / LANES][8];
        int vectors = ((f->columns - start < STRETCH ? f->columns - start : STRETCH) + LANES - 1) / LANES;
        if (samples == SAMPLES_U8) vectors = (vectors + 3) & -4;
        _Pragma("nounroll") for (int row = 0; row < 8; row++) {
            for (int n = 0; n < vectors; n += 4) {
                quad sum = filter_down(f, table, in, start + n * LANES, index_up_to(y + row, f->height - 1), samples);
                EACH(i) sums[n + i][row].whole = sum.at[i];
            }
        }
        for (int n = 0; n < vectors; n++) for (int part = 0; part < LANES / 8; part++) {
            square s;
            EACH_OF_EIGHT(row) s.at[row] = sums[n][row].eights[part];
            s = transposed(s);
            EACH_OF_EIGHT(lane) columns[start + (n & -4) * LANES + column_of(n & 3, 8 * part + lane, samples)] = s.at[lane];
        }
    }
}

// Eight outputs from x on, as rows.
INLINE square filter_across(const plane_filter *f, global const int *table, const float8 *columns, int x) {
    const float8 *from[8];
    square sums;
    EACH_OF_EIGHT(n) from[n] = columns + table[f->across_firsts + x + n], sums.at[n] = 0.0f;
    _Pragma("nounroll") for (int tap = 0; tap < f->across_taps; tap += 4) {
        global const float *weights = weights_across(f, table, x, tap);
        EACH(i) EACH_OF_EIGHT(n) sums.at[n] += weights[4 * n + i] * from[n][tap + i];
    }
    return transposed(sums);
}

INLINE void scale_rows(const plane_filter *f, global const int *table, picture in, global uchar *unused,
                       global uchar *out) {
    int y = 8 * get_global_id(1);
    if (y >= f->height) return;
    float8 columns[MOST_SCALED_COLUMNS];
    if (f->in_samples == SAMPLES_U8) rows_down(f, table, in, columns, y, SAMPLES_U8);
    else if (f->in_samples == SAMPLES_U16) rows_down(f, table, in, columns, y, SAMPLES_U16);
    else rows_down(f, table, in, columns, y, SAMPLES_F32);

    for (int x = 0; x < f->width; x += LANES) {
        lanes sums[8];
        for (int part = 0; part < LANES / 8; part++) {
            square s = filter_across(f, table, columns, x + 8 * part);
            EACH_OF_EIGHT(row) sums[row].eights[part] = s.at[row];
        }
        EACH_OF_EIGHT(row) if (y + row < f->height) store_scaled(f, out, x, y + row, sums[row].whole);
    }
}

#endif
