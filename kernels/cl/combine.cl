// Unpacks, blends and packs in one pass. The generated `combine_N` kernels only collect their N
// pictures and call `combine`; all else about a layer is data, so no scene needs a new build.
//
// Blending is Porter-Duff over, from the nearest slot to the farthest: each adds what still shows through.
// In that order, slots that are summed (MIXED_WITH_NEXT) need only share one `clear`.

INLINE void add(block *mix, block p, quad clear, float weight) {
    EACH(i) {
        vf share = clear.at[i] * weight;
        mix->r.at[i] += share * p.r.at[i], mix->g.at[i] += share * p.g.at[i];
        mix->b.at[i] += share * p.b.at[i], mix->a.at[i] += share * p.a.at[i];
    }
}

INLINE void add_slot(block *mix, quad clear, constant slot *s, picture samples, const target *t, int x, int y) {
    if ((s->flags & PLAIN_VIDEO) && covers(s, x, y)) {
        add(mix, unpack_plain(s, samples, x, y), clear, s->weight);
    } else if (touches_rows(s, y) && x + 2 * LANES > s->first_column && x < s->end_column) {
        block p = unpack(s, samples, x, y);
        cover(&p, s, x, y * t->row_step + t->first_row, t->row_step);
        add(mix, p, clear, s->weight);
    }
}

#if GPU

INLINE block blend(constant slot *slots, int count, local const picture *pictures, const target *t, int x, int y) {
    block mix = {flat(0.0f), flat(0.0f), flat(0.0f), flat(0.0f)};
    quad clear = flat(1.0f);
    for (int n = count - 1; n >= 0; n--) {
        if (!(slots[n].flags & MIXED_WITH_NEXT)) EACH(i) clear.at[i] = 1.0f - mix.a.at[i];
        add_slot(&mix, clear, slots + n, pictures[n], t, x, y);
    }
    return mix;
}

// For plain video that fills the frame, in slots that differ only in their weights. Addresses are then worked out once,
// and with no other path to hold registers for, twice as many work items run at a time.
INLINE block blend_alike(constant slot *slots, int count, local const picture *pictures, int x, int y) {
    block mix = {flat(0.0f), flat(0.0f), flat(0.0f), flat(0.0f)};
    float alpha = 0.0f, clear = 1.0f;
    for (int n = count - 1; n >= 0; n--) {
        block p = unpack_plain(slots, pictures[n], x, y);
        if (!(slots[n].flags & MIXED_WITH_NEXT)) clear = 1.0f - alpha;
        add(&mix, p, flat(clear), slots[n].weight);
        alpha += clear * slots[n].weight;
    }
    mix.a = flat(alpha);
    return mix;
}

// A work item makes one block. Blocks are counted through the rows, so no group has idle items at a row's
// end. A group's first item repeats the last of the group before, only to hand its chroma to its neighbor.
INLINE void combine(constant slot *slots, int count, local const picture *pictures,
                    const target *t, global uchar *out, local float2 *odd_chroma, bool are_alike) {
    int item = get_local_id(0);
    uint index = max((int)get_group_id(0) * (COMBINE_GROUP - 1) + item - 1, 0);
    uint in_row = (t->width + 2 * LANES - 1) / (2 * LANES);
    int x = 2 * LANES * (index % in_row), y = 2 * (index / in_row);
    bool writes = item > 0 && y < t->height;

    block mix = are_alike ? blend_alike(slots, count, pictures, x, min(y, t->height - 2)) : blend(slots, count, pictures, t, x, y);
    if (t->samples == SAMPLES_F32 && writes) store_floats(out, t, x, y, &mix);

    ycbcr c = to_ycbcr(mix, t, x, y);
    odd_chroma[item] = (float2)(c.cb.odd.s1, c.cr.odd.s1);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t->samples != SAMPLES_F32 && writes) {
        float2 left = x > 0 ? odd_chroma[item - 1] : (float2)(c.cb.even.s0, c.cr.even.s0);
        store_luma(out, t, x, y, c.luma, t->samples);
        store_chroma(out + t->offset[1], t, x, y, c.cb, (vf)(left.x, c.cb.odd.s0), t->samples);
        store_chroma(out + t->offset[2], t, x, y, c.cr, (vf)(left.y, c.cr.odd.s0), t->samples);
    }
}

#else

// A work item walks two rows, run by run.
INLINE void combine(constant slot *slots, int count, local const picture *pictures,
                    const target *t, global uchar *out, local float2 *odd_chroma, bool are_alike) {
    int y = 2 * get_global_id(1);
    if (y >= t->height) return;
    carried last = {0.0f, 0.0f};
    for (int x = 0; x < t->width;) {
        run r;
        find_run(&r, slots, count, t, x, y);
        if (r.is_in_codes) {
            x = mix_codes(&r, slots, pictures, t, out, x, y, &last);
            continue;
        }
        for (; x < r.end; x += 2 * LANES) {
            block mix = {flat(0.0f), flat(0.0f), flat(0.0f), flat(0.0f)};
            quad clear = flat(1.0f);
            for (int n = 0; n < r.count; n++) {
                if (r.goes_under[n]) EACH(i) clear.at[i] = 1.0f - mix.a.at[i];
                add_slot(&mix, clear, slots + r.slots[n], pictures[r.slots[n]], t, x, y);
            }
            if (t->samples == SAMPLES_F32) store_floats(out, t, x, y, &mix);
            else store_along(out, t, x, y, to_ycbcr(mix, t, x, y), &last, t->samples);
        }
    }
}

#endif
