// Unpacks, blends and packs in one pass. The generated `combine_N` kernels only collect their N
// pictures and call `combine`; all else about a layer is data, so no scene needs a new build.

typedef global const uchar *picture;

INLINE bool touches(constant slot *s, int x, int y) {
    return x + 2 * LANES > s->first_column && x < s->end_column && y + 2 > s->first_row && y < s->end_row;
}

INLINE void add(block *mix, block p, quad clear, float weight) {
    EACH(i) {
        vf share = clear.at[i] * weight;
        mix->r.at[i] += share * p.r.at[i], mix->g.at[i] += share * p.g.at[i];
        mix->b.at[i] += share * p.b.at[i], mix->a.at[i] += share * p.a.at[i];
    }
}

// Porter-Duff over, from the nearest slot to the farthest: each adds what still shows through.
// In that order, slots that are summed (MIXED_WITH_NEXT) need only share one `clear`.
INLINE block blend(constant slot *slots, int count, local const picture *pictures, const target *t, int x, int y) {
    block mix = {flat(0.0f), flat(0.0f), flat(0.0f), flat(0.0f)};
    quad clear = flat(1.0f);
    for (int n = count - 1; n >= 0; n--) {
        constant slot *s = slots + n;
        if (!(s->flags & MIXED_WITH_NEXT)) EACH(i) clear.at[i] = 1.0f - mix.a.at[i];
        if (is_plain(s, x, y)) {
            add(&mix, unpack_plain(s, pictures[n], x, y), clear, s->weight);
        } else if (touches(s, x, y)) {
            block p = unpack(s, pictures[n], x, y);
            cover(&p, s, x, y * t->row_step + t->first_row, t->row_step);
            add(&mix, p, clear, s->weight);
        }
    }
    return mix;
}

#if GPU

// A work item makes one block. Blocks are counted through the rows, so no group has idle items at a row's
// end. A group's first item repeats the last of the group before, only to hand its chroma to its neighbor.
INLINE void combine(constant slot *slots, int count, local const picture *pictures,
                    const target *t, global uchar *out, local float2 *odd_chroma) {
    int item = get_local_id(0);
    uint index = max((int)get_group_id(0) * (COMBINE_GROUP - 1) + item - 1, 0);
    uint in_row = (t->width + 2 * LANES - 1) / (2 * LANES);
    int x = 2 * LANES * (index % in_row), y = 2 * (index / in_row);
    bool writes = item > 0 && y < t->height;
    block mix = blend(slots, count, pictures, t, x, y);
    if (t->samples == SAMPLES_F32 && writes) store_floats(out, t, x, y, &mix);
    ycbcr c = to_ycbcr(mix, t, x, y);
    odd_chroma[item] = (float2)(c.cb.odd.s1, c.cr.odd.s1);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t->samples != SAMPLES_F32 && writes) {
        float2 left = x > 0 ? odd_chroma[item - 1] : (float2)(c.cb.even.s0, c.cr.even.s0);
        store_ycbcr(out, t, x, y, c, (vf)(left.x, c.cb.odd.s0), (vf)(left.y, c.cr.odd.s0));
    }
}

#else

// A work item walks two rows, and carries the chroma of each block over to the next.
INLINE void combine(constant slot *slots, int count, local const picture *pictures,
                    const target *t, global uchar *out, local float2 *odd_chroma) {
    int y = 2 * get_global_id(1);
    vf last_cb = 0.0f, last_cr = 0.0f;
    for (int x = 0; x < t->width; x += 2 * LANES) {
        block mix = blend(slots, count, pictures, t, x, y);
        if (t->samples == SAMPLES_F32) {
            store_floats(out, t, x, y, &mix);
            continue;
        }
        ycbcr c = to_ycbcr(mix, t, x, y);
        if (x == 0) last_cb = c.cb.even.s0, last_cr = c.cr.even.s0;
        store_ycbcr(out, t, x, y, c, SHIFT_IN(last_cb, c.cb.odd), SHIFT_IN(last_cr, c.cr.odd));
        last_cb = c.cb.odd, last_cr = c.cr.odd;
    }
}

#endif
