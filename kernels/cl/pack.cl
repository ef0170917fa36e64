// From the mix to memory: as float planes, or as left-sited 4:2:0 over black.

// Mirrors `Target` in target.rs, which explains the fields.
typedef struct {
    int samples, from_linear, width, height;
    int first_row, row_step, stride, chroma_stride;
    int offset[4];
    float matrix[3][4];
    float least_code, most_code, top_row_share, unused;
} target;

INLINE void store_quad(global uchar *plane, const target *t, int x, int y, quad q, int samples) {
    store_pair(plane + y * t->stride, x, (pair){q.at[0], q.at[1]}, samples);
    store_pair(plane + (y + 1) * t->stride, x, (pair){q.at[2], q.at[3]}, samples);
}

INLINE void store_floats(global uchar *out, const target *t, int x, int y, const block *p) {
    store_quad(out + t->offset[0], t, x, y, p->r, SAMPLES_F32);
    store_quad(out + t->offset[1], t, x, y, p->g, SAMPLES_F32);
    store_quad(out + t->offset[2], t, x, y, p->b, SAMPLES_F32);
    store_quad(out + t->offset[3], t, x, y, p->a, SAMPLES_F32);
}

// NaN becomes black. Infinities become values that saturate any code, without making NaN in the matrix.
INLINE vf finite(vf x) { return x == x ? between(x, -4.0f, 4.0f) : 0.0f; }

// Dithers, rounds and clamps. The noise is a fixed low-discrepancy pattern (R2), so it costs an encoder
// nothing from frame to frame. It stays inside half a step, so exact codes come through unchanged.
INLINE vf quantize(vf code, const target *t, vi x, int y) {
    vu pattern = CONVERT(x, uint) * 0xc13fa9a9u + (uint)y * 0x91e10da5u;
    vf offset = CONVERT(CONVERT(pattern >> 16, int), float) * (0.94f / 65536.0f) + 0.03f;
    return between(code + offset, t->least_code, t->most_code);
}

// Codes, with chroma already filtered down the block but not yet across.
typedef struct { quad luma; pair cb, cr; } ycbcr;

INLINE ycbcr to_ycbcr(block p, const target *t, int x, int y) {
    EACH(i) p.r.at[i] = finite(p.r.at[i]), p.g.at[i] = finite(p.g.at[i]), p.b.at[i] = finite(p.b.at[i]);
    if (t->from_linear) raise_color(&p, 1.0f / SDR_POWER);
#define ROW(m, r, g, b) (m[3] + m[0] * (r) + m[1] * (g) + m[2] * (b))
    ycbcr c;
    EACH(i) c.luma.at[i] = ROW(t->matrix[0], p.r.at[i], p.g.at[i], p.b.at[i]);
    // At an odd size, the last row and column stand in for the missing ones.
    float top = y + 1 < t->height ? t->top_row_share : 1.0f;
#define DOWN(q, i) (top * q.at[i] + (1.0f - top) * q.at[i + 2])
    vf r = DOWN(p.r, 0), g = DOWN(p.g, 0), b = DOWN(p.b, 0);
    c.cb.even = ROW(t->matrix[1], r, g, b), c.cr.even = ROW(t->matrix[2], r, g, b);
    vi has_odd = x + 2 * LANE_INDEX + 1 < t->width;
    r = has_odd ? DOWN(p.r, 1) : r, g = has_odd ? DOWN(p.g, 1) : g, b = has_odd ? DOWN(p.b, 1) : b;
    c.cb.odd = ROW(t->matrix[1], r, g, b), c.cr.odd = ROW(t->matrix[2], r, g, b);
#undef DOWN
#undef ROW
    return c;
}

INLINE void store_luma(global uchar *out, const target *t, int x, int y, quad luma, int samples) {
    EACH(i) luma.at[i] = quantize(luma.at[i], t, x + 2 * LANE_INDEX + (i & 1), y + (i >> 1));
    store_quad(out + t->offset[0], t, x, y, luma, samples);
}

// `left` has the pixels just left of the even ones: left siting needs a 1-2-1 filter.
INLINE void store_chroma(global uchar *plane, const target *t, int x, int y, pair own, vf left, int samples) {
    vf codes = quantize(0.25f * (left + own.odd) + 0.5f * own.even, t, (x >> 1) + LANE_INDEX, y >> 1);
    store(plane + (y >> 1) * t->chroma_stride, x >> 1, codes, samples);
}
