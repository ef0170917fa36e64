// On a CPU, two rows are cut into runs of blocks that the same slots show in, so that no block asks about the rest.
//
// Where all of those are opaque Y′CbCr in the target's own matrix, the blend is a weighted sum of their codes, and
// the way through R′G′B′ cancels out. That is the same picture for a fraction of the work.

#if !GPU

typedef struct {
    // Blocks that start before this column belong to it.
    int end;
    bool is_in_codes;
    // The nearest first.
    int count;
    uchar slots[MOST_SLOTS];
    // Rather than being summed with the one before.
    bool goes_under[MOST_SLOTS];
} run;

// The column up to which a slot's blocks need no care at an edge.
INLINE int clear_of_edge(constant slot *s) {
    int last_chroma = 2 * (s->chroma_last_column - s->chroma_x);
    return (s->flags & PLAIN_VIDEO) && last_chroma < s->whole_end_column ? last_chroma : s->whole_end_column;
}

INLINE void find_run(run *r, constant slot *slots, int count, const target *t, int x, int y) {
    r->end = t->width, r->count = 0, r->is_in_codes = t->samples != SAMPLES_F32 && !t->from_linear;
    bool goes_under = false;
    for (int n = count - 1; n >= 0; n--) {
        constant slot *s = slots + n;
        goes_under |= !(s->flags & MIXED_WITH_NEXT);
        if (!touches_rows(s, y) || x >= s->end_column) continue;

        bool is_ahead = x + 2 * LANES <= s->first_column;
        bool is_inside = covers(s, x, y) && x + 2 * LANES <= clear_of_edge(s);
        int changes_at = is_ahead ? s->first_column - 2 * LANES + 1 : is_inside ? clear_of_edge(s) - 2 * LANES + 1 : x + 1;
        if (changes_at < r->end) r->end = changes_at;
        if (is_ahead) continue;

        r->slots[r->count] = n, r->goes_under[r->count++] = goes_under;
        goes_under = false;
        r->is_in_codes &= is_inside && (s->flags & IN_CODES);
        bool is_summed = (s->flags & MIXED_WITH_NEXT) || (n > 0 && (s[-1].flags & MIXED_WITH_NEXT));
        if (is_inside && s->weight == 1.0f && !(s->flags & HAS_ALPHA) && !is_summed) return;
    }
}

// The odd chroma of the block before, which left siting filters with.
typedef struct { vf cb, cr; } carried;

INLINE void store_chroma_along(global uchar *out, const target *t, int x, int y, pair cb, pair cr, carried *last,
                               int samples) {
    if (x == 0) last->cb = cb.even.s0, last->cr = cr.even.s0;
    store_chroma(out + t->offset[1], t, x, y, cb, SHIFT_IN(last->cb, cb.odd), samples);
    store_chroma(out + t->offset[2], t, x, y, cr, SHIFT_IN(last->cr, cr.odd), samples);
    last->cb = cb.odd, last->cr = cr.odd;
}

INLINE void store_along(global uchar *out, const target *t, int x, int y, ycbcr c, carried *last, int samples) {
    store_luma(out, t, x, y, c.luma, samples);
    store_chroma_along(out, t, x, y, c.cb, c.cr, last, samples);
}

// One picture's rows, from the frame's column 0, and the share of each in the sum.
typedef struct {
    picture luma[2], cb[3];
    long to_cr;
    float luma_share, chroma_shares[3];
    bool is_video;
} term;

INLINE term term_of(constant slot *s, picture samples, float weight, float top_share, int y) {
    term k = {.to_cr = s->offset[2] - s->offset[1], .luma_share = weight * s->luma_gain, .is_video = s->flags & PLAIN_VIDEO};
    float top = weight * s->chroma_gain * top_share, bottom = weight * s->chroma_gain - top;
    for (int i = 0; i < 2; i++) k.luma[i] = samples + s->offset[0] + (long)(y + i - s->y) * s->stride - s->x * s->samples;
    if (!k.is_video) {
        for (int i = 0; i < 2; i++) k.cb[i] = k.luma[i] + (s->offset[1] - s->offset[0]);
        k.chroma_shares[0] = top, k.chroma_shares[1] = bottom;
        return k;
    }
    float down_top[3] = {1.0f - s->down_top, s->down_top, 0.0f};
    for (int i = 0; i < 3; i++) {
        int row = index_up_to((y >> s->chroma_y_shift) + s->chroma_y + i, s->chroma_last_row);
        k.cb[i] = samples + s->offset[1] + (long)row * s->chroma_stride + s->chroma_x;
        k.chroma_shares[i] = top * down_top[i] + bottom * s->down_bottom[i];
    }
    return k;
}

// Adds to the chroma at each even pixel and at the next even one. The odd pixel is halfway between the two.
INLINE void add_chroma(pair *sum, const term *k, long plane, int x) {
    if (k->is_video) {
        _Pragma("unroll") for (int i = 0; i < 3; i++) {
            sum->even += k->chroma_shares[i] * load(k->cb[i] + plane, x >> 1, SAMPLES_U8);
            sum->odd += k->chroma_shares[i] * load(k->cb[i] + plane, (x >> 1) + 1, SAMPLES_U8);
        }
        return;
    }
    _Pragma("unroll") for (int i = 0; i < 2; i++) {
        pair own = load_pair(k->cb[i] + plane, x, SAMPLES_U16);
        sum->even += k->chroma_shares[i] * own.even, sum->odd += k->chroma_shares[i] * (2.0f * own.odd - own.even);
    }
}

INLINE int pass_luma(term k, const float *level, const target *t, global uchar *out, int x, int end, int y, carried *last) {
    k.is_video = true;
    for (; x < end; x += 2 * LANES) {
        _Pragma("unroll") for (int i = 0; i < 4; i++) {
            bytes codes = LOAD(k.luma[i >> 1] + x + (i & 1) * LANES, uchar), least = t->least_code, most = t->most_code;
            global uchar *row = out + t->offset[0] + (y + (i >> 1)) * t->stride;
            *(global bytes *)(row + x + (i & 1) * LANES) = codes < least ? least : codes > most ? most : codes;
        }
        pair cb = {level[1], level[1]}, cr = {level[2], level[2]};
        add_chroma(&cb, &k, 0, x);
        add_chroma(&cr, &k, k.to_cr, x);
        cb.odd = 0.5f * (cb.even + cb.odd), cr.odd = 0.5f * (cr.even + cr.odd);
        store_chroma_along(out, t, x, y, cb, cr, last, SAMPLES_U8);
    }
    return x;
}

// Returns the column that it stops at.
INLINE int mix_codes(const run *r, constant slot *slots, local const picture *pictures, const target *shared_target,
                     global uchar *out, int x, int y, carried *last) {
    // A copy, which no store can alias.
    const target t = *shared_target;
    term terms[MOST_SLOTS];
    int count = 0;
    float alpha = 0.0f, clear = 1.0f, level[3] = {t.matrix[0][3], t.matrix[1][3], t.matrix[2][3]};
    for (int n = 0; n < r->count; n++) {
        constant slot *s = slots + r->slots[n];
        if (r->goes_under[n]) clear = 1.0f - alpha;
        float weight = clear * s->weight;
        alpha += weight;
        for (int plane = 0; plane < 3; plane++) level[plane] += weight * s->code_offset[plane];
        if (s->samples != SAMPLES_NONE) terms[count++] = term_of(s, pictures[r->slots[n]], weight, t.top_row_share, y);
    }

    // A lone clip's luma is the output's own.
    float gain_error = count ? terms[0].luma_share - 1.0f : 1.0f;
    if (count == 1 && terms[0].is_video && t.samples == SAMPLES_U8 && gain_error * gain_error + level[0] * level[0] * 1e-4f < 1e-10f)
        return pass_luma(terms[0], level, &t, out, x, r->end, y, last);

    for (; x < r->end; x += 2 * LANES) {
        ycbcr c = {flat(level[0]), {level[1], level[1]}, {level[2], level[2]}};
        for (const term *k = terms; k < terms + count; k++) {
            _Pragma("unroll") for (int i = 0; i < 2; i++) {
                pair luma = k->is_video ? load_byte_pair(k->luma[i] + x) : load_pair(k->luma[i], x, SAMPLES_U16);
                c.luma.at[2 * i] += k->luma_share * luma.even, c.luma.at[2 * i + 1] += k->luma_share * luma.odd;
            }
            add_chroma(&c.cb, k, 0, x);
            add_chroma(&c.cr, k, k->to_cr, x);
        }
        c.cb.odd = 0.5f * (c.cb.even + c.cb.odd), c.cr.odd = 0.5f * (c.cr.even + c.cr.odd);
        if (t.samples == SAMPLES_U8) store_along(out, &t, x, y, c, last, SAMPLES_U8);
        else store_along(out, &t, x, y, c, last, SAMPLES_U16);
    }
    return x;
}

#endif
