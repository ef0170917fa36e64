// A separable filter over a picture's planes: down into floats, then across into the destination's size.
// The weights come from scale.rs, so ratio and phase are data.

// Mirrors `PlaneFilter` in scale.rs, which explains the fields. A table starts with one for each plane.
typedef struct {
    int in_samples, in_offset, in_stride, in_columns;
    int columns, between_offset, between_stride, height;
    int out_samples, out_offset, out_stride, width;
    int down_taps, down_firsts, down_weights, unused;
    int across_taps, across_firsts, across_weights;
    float gain;
} plane_filter;

INLINE void filter_down(const plane_filter *f, global const int *table, global const uchar *in,
                        global uchar *between_passes, int y, int samples) {
    global const uchar *first = in + f->in_offset + (size_t)table[f->down_firsts + y] * f->in_stride;
    global const float *weights = (global const float *)table + f->down_weights + y * f->down_taps;
    global uchar *out = between_passes + f->between_offset + (size_t)y * f->between_stride;
    ALONG_ROW(x, f->columns) {
        vf sum = 0.0f;
        for (int tap = 0; tap < f->down_taps; tap++)
            sum += weights[tap] * load(first + tap * f->in_stride, x, samples);
        // Taps across come in fours, so some fall on padding, which may hold NaN.
        store(out, x, x + LANE_INDEX < f->in_columns ? sum : 0.0f, SAMPLES_F32);
    }
}

kernel void scale_down(global const int *restrict table, global const uchar *restrict in,
                       global uchar *restrict between_passes) {
    const plane_filter f = ((global const plane_filter *)table)[get_global_id(2)];
    int y = get_global_id(1);
    if (y >= f.height) return;
    if (f.in_samples == SAMPLES_U8) filter_down(&f, table, in, between_passes, y, SAMPLES_U8);
    else if (f.in_samples == SAMPLES_U16) filter_down(&f, table, in, between_passes, y, SAMPLES_U16);
    else filter_down(&f, table, in, between_passes, y, SAMPLES_F32);
}

typedef float4 four_floats __attribute__((aligned(4)));

// Four partial sums of one output pixel.
INLINE float4 filter_across(const plane_filter *f, global const int *table, global const float *row, int x) {
    global const four_floats *in = (global const four_floats *)(row + table[f->across_firsts + x]);
    global const float4 *weights = (global const float4 *)(table + f->across_weights + x * f->across_taps);
    float4 sum = weights[0] * in[0];
    for (int n = 1; n < f->across_taps / 4; n++) sum += weights[n] * in[n];
    return sum;
}

#if !GPU
// Each lane's sum, given LANES runs of four floats.
INLINE vf sum_pairs(vf a, vf b) { return (vf)(a.even, b.even) + (vf)(a.odd, b.odd); }
INLINE vf sum_fours(vf a, vf b, vf c, vf d) { return sum_pairs(sum_pairs(a, b), sum_pairs(c, d)); }
#endif

kernel void scale_across(global const int *restrict table, global const uchar *restrict between_passes,
                         global uchar *restrict out) {
    const plane_filter f = ((global const plane_filter *)table)[get_global_id(2)];
    int y = get_global_id(1);
    if (y >= f.height) return;
    global const float *row = (global const float *)(between_passes + f.between_offset + (size_t)y * f.between_stride);
    ALONG_ROW(x, f.width) {
#define PIXEL(lane) filter_across(&f, table, row, x + lane)
        vf sum = SUM_EACH_LANE(PIXEL);
#undef PIXEL
        if (f.out_samples == SAMPLES_U16) sum = between(sum * f.gain + 0.5f, 0.0f, 65535.0f);
        store(out + f.out_offset + y * f.out_stride, x, sum, f.out_samples);
    }
}
