// Unpacks, blends and packs in one pass. The generated `combine_N` kernels only collect their N
// pictures and call `combine`; all else about a layer is data, so no scene needs a new build.

typedef global const uchar *picture;

INLINE bool touches(global const slot *s, int x, int y) {
    return x + 2 * LANES > s->first_column && x < s->end_column && y + 2 > s->first_row && y < s->end_row;
}

// Porter-Duff over, from the nearest slot to the farthest: each adds what still shows through.
// In that order, slots that are summed (MIXED_WITH_NEXT) need only share one `clear`.
INLINE block blend(global const slot *slots, int count, local const picture *pictures, const target *t, int x, int y) {
    block mix = {flat(0.0f), flat(0.0f), flat(0.0f), flat(0.0f)};
    quad clear = flat(1.0f);
    for (int n = count - 1; n >= 0; n--) {
        global const slot *s = slots + n;
        if (!(s->flags & MIXED_WITH_NEXT)) EACH(i) clear.at[i] = 1.0f - mix.a.at[i];
        if (!touches(s, x, y)) continue;
        block p = unpack(s, pictures[n], x, y);
        cover(&p, s, x, y * t->row_step + t->first_row, t->row_step);
        EACH(i) {
            vf share = clear.at[i] * s->weight;
            mix.r.at[i] += share * p.r.at[i], mix.g.at[i] += share * p.g.at[i];
            mix.b.at[i] += share * p.b.at[i], mix.a.at[i] += share * p.a.at[i];
        }
    }
    return mix;
}

#if LANES == 1

// A work item makes one block. A group's first column repeats the last of the group before,
// only to hand its chroma to its neighbor.
INLINE void combine(global const slot *slots, int count, local const picture *pictures,
                    const target *t, global uchar *out, local float2 *odd_chroma) {
    int column = get_local_id(0), item = get_local_id(1) * GROUP_COLUMNS + column;
    int x = 2 * ((int)get_group_id(0) * (GROUP_COLUMNS - 1) + column - 1), y = 2 * get_global_id(1);
    bool writes = column > 0 && x < t->width && y < t->height;
    block mix = blend(slots, count, pictures, t, x, y);
    if (t->samples == SAMPLES_F32 && writes) store_floats(out, t, x, y, &mix);
    ycbcr c = to_ycbcr(mix, t, x, y);
    odd_chroma[item] = (float2)(c.cb.odd, c.cr.odd);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t->samples != SAMPLES_F32 && writes) {
        float2 left = x > 0 ? odd_chroma[item - 1] : (float2)(c.cb.even, c.cr.even);
        store_ycbcr(out, t, x, y, c, left.x, left.y);
    }
}

#else

// A work item walks two rows, and carries the chroma of each block over to the next.
INLINE void combine(global const slot *slots, int count, local const picture *pictures,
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
