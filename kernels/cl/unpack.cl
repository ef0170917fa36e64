// From a picture's native planes to premultiplied float RGBA in the blend space, in registers.

// Mirrors `Slot` in slot.rs, which explains the fields.
typedef struct __attribute__((aligned(16))) {
    int samples, flags, x, y;
    int first_column, first_row, end_column, end_row;
    int whole_first_column, whole_first_row, whole_end_column, whole_end_row;
    int offset[4];
    int stride, chroma_stride, last_row, chroma_last_row;
    int chroma_x, chroma_y, chroma_y_shift, chroma_last_column;
    float across_even, across_odd[3];
    float down_top, down_bottom[3];
    float matrix[3][4];
    float left, top, right, bottom;
    float alpha_scale, weight, luma_gain, chroma_gain;
    float code_offset[4];
} slot;

// One component of a block of pixels: two rows of 2 × LANES.
//   at[0] at[1]   at[0] at[1] …
//   at[2] at[3]   at[2] at[3] …
//     lane 0        lane 1
typedef struct { vf at[4]; } quad;
typedef struct { quad r, g, b, a; } block;

#define EACH(i) _Pragma("unroll") for (int i = 0; i < 4; i++)

INLINE quad flat(float value) { return (quad){{(vf)value, (vf)value, (vf)value, (vf)value}}; }

// Lanes beside the picture read its padding. `cover` discards them.
INLINE quad full_plane(constant slot *s, global const uchar *plane, int x, int y, int samples) {
    pair top = load_pair(plane + index_up_to(y - s->y, s->last_row) * s->stride, x - s->x, samples);
    pair bottom = load_pair(plane + index_up_to(y + 1 - s->y, s->last_row) * s->stride, x - s->x, samples);
    return (quad){{top.even, top.odd, bottom.even, bottom.odd}};
}

// One column of chroma for each lane, interpolated to the block's two rows.
typedef struct { vf top, bottom; } column;

INLINE column chroma_column(constant slot *s, global const uchar *plane, int x, int y, int samples) {
    vf rows[3];
    _Pragma("unroll") for (int i = 0; i < 3; i++)
        rows[i] = load(plane + index_up_to(y + i, s->chroma_last_row) * s->chroma_stride, x, samples);
    return (column){
        rows[0] + s->down_top * (rows[1] - rows[0]),
        s->down_bottom[0] * rows[0] + s->down_bottom[1] * rows[1] + s->down_bottom[2] * rows[2]};
}

INLINE column pick(vi first, column a, column b) {
    return (column){first ? a.top : b.top, first ? a.bottom : b.bottom};
}

// Bilinear, at the sited position.
INLINE quad half_plane(constant slot *s, global const uchar *plane, int x, int y, int samples) {
    int first = (x >> 1) + s->chroma_x, row = (y >> s->chroma_y_shift) + s->chroma_y;
    vi index = first + LANE_INDEX;
    column a = chroma_column(s, plane, first, row, samples);
    column b = chroma_column(s, plane, first + 1, row, samples);
    a = pick(index < 0, b, a);
    b = pick(index >= s->chroma_last_column, a, b);
    quad q = {{
        a.top + s->across_even * (b.top - a.top),
        s->across_odd[0] * a.top + s->across_odd[1] * b.top,
        a.bottom + s->across_even * (b.bottom - a.bottom),
        s->across_odd[0] * a.bottom + s->across_odd[1] * b.bottom}};
    if (s->across_odd[2] != 0.0f) {
        column c = pick(index + 1 >= s->chroma_last_column, b, chroma_column(s, plane, first + 2, row, samples));
        q.at[1] += s->across_odd[2] * c.top;
        q.at[3] += s->across_odd[2] * c.bottom;
    }
    return q;
}

// `samples` is a constant at each call, so that the loads compile without branches.
INLINE block read_planes(constant slot *s, picture planes, int x, int y, int samples) {
    quad first = full_plane(s, planes + s->offset[0], x, y, samples), second, third;
    if (samples != SAMPLES_F32 && (s->flags & SUBSAMPLED)) {
        second = half_plane(s, planes + s->offset[1], x, y, samples);
        third = half_plane(s, planes + s->offset[2], x, y, samples);
    } else {
        second = full_plane(s, planes + s->offset[1], x, y, samples);
        third = full_plane(s, planes + s->offset[2], x, y, samples);
    }
    block p;
#define ROW(m, i) (m[3] + m[0] * first.at[i] + m[1] * second.at[i] + m[2] * third.at[i])
    EACH(i) {
        p.r.at[i] = ROW(s->matrix[0], i);
        p.g.at[i] = ROW(s->matrix[1], i);
        p.b.at[i] = ROW(s->matrix[2], i);
    }
#undef ROW
    p.a = flat(1.0f);
    if (s->flags & HAS_ALPHA) {
        quad codes = full_plane(s, planes + s->offset[3], x, y, samples);
        EACH(i) p.a.at[i] = least(codes.at[i] * s->alpha_scale, 1.0f);
    }
    return p;
}

INLINE void scale_color(block *p, int i, vf factor) {
    p->r.at[i] *= factor, p->g.at[i] *= factor, p->b.at[i] *= factor;
}

INLINE void raise_color(block *p, float exponent) {
    EACH(i) {
        p->r.at[i] = signed_power(p->r.at[i], exponent);
        p->g.at[i] = signed_power(p->g.at[i], exponent);
        p->b.at[i] = signed_power(p->b.at[i], exponent);
    }
}

INLINE block unpack(constant slot *s, picture planes, int x, int y) {
    block p;
    if (s->samples == SAMPLES_U8) p = read_planes(s, planes, x, y, SAMPLES_U8);
    else if (s->samples == SAMPLES_U16) p = read_planes(s, planes, x, y, SAMPLES_U16);
    else if (s->samples == SAMPLES_F32) p = read_planes(s, planes, x, y, SAMPLES_F32);
    else p = (block){flat(s->matrix[0][3]), flat(s->matrix[1][3]), flat(s->matrix[2][3]), flat(1.0f)};

    // Alpha never goes through the curve: divide, convert, and multiply in the blend space.
    if (s->flags & DIVIDE_BY_ALPHA) EACH(i) scale_color(&p, i, 1.0f / most(p.a.at[i], 1e-6f));
    if (s->flags & TO_LINEAR) raise_color(&p, SDR_POWER);
    if (s->flags & MULTIPLY_BY_ALPHA) EACH(i) scale_color(&p, i, p.a.at[i]);
    return p;
}

INLINE bool touches_rows(constant slot *s, int y) { return y + 2 > s->first_row && y < s->end_row; }

INLINE bool covers(constant slot *s, int x, int y) {
    return (x >= s->whole_first_column) & (x + 2 * LANES <= s->whole_end_column)
         & (y >= s->whole_first_row) & (y + 2 <= s->whole_end_row);
}

INLINE quad plain_chroma(constant slot *s, global const uchar *plane, int x, int y) {
    int first = (x >> 1) + s->chroma_x, row = (y >> s->chroma_y_shift) + s->chroma_y;
    column a = chroma_column(s, plane, first, row, SAMPLES_U8), b = chroma_column(s, plane, first + 1, row, SAMPLES_U8);
    b = pick(first + LANE_INDEX >= s->chroma_last_column, a, b);
    return (quad){{a.top, 0.5f * (a.top + b.top), a.bottom, 0.5f * (a.bottom + b.bottom)}};
}

// What `unpack` and `cover` give inside ordinary 8-bit video, which is most pixels of most frames.
// With no format to branch on, all its loads are under way at once.
INLINE block unpack_plain(constant slot *s, picture planes, int x, int y) {
    global const uchar *luma = planes + (s->offset[0] + (y - s->y) * s->stride + x - s->x);
    pair top = load_byte_pair(luma), bottom = load_byte_pair(luma + s->stride);
    quad codes = {{top.even, top.odd, bottom.even, bottom.odd}};
    quad cb = plain_chroma(s, planes + s->offset[1], x, y), cr = plain_chroma(s, planes + s->offset[2], x, y);
    block p;
    p.a = flat(1.0f);
    EACH(i) {
        p.r.at[i] = s->matrix[0][3] + s->matrix[0][0] * codes.at[i] + s->matrix[0][2] * cr.at[i];
        p.g.at[i] = s->matrix[1][3] + s->matrix[1][0] * codes.at[i] + s->matrix[1][1] * cb.at[i] + s->matrix[1][2] * cr.at[i];
        p.b.at[i] = s->matrix[2][3] + s->matrix[2][0] * codes.at[i] + s->matrix[2][1] * cb.at[i];
    }
    if (s->flags & TO_LINEAR) raise_color(&p, SDR_POWER);
    return p;
}

// Scales each pixel by the share of it that lies inside the slot's edges.
// The block's rows are rows `top` and `top + row_step` of the frame.
INLINE void cover(block *p, constant slot *s, int x, int top, int row_step) {
    if (x >= s->left && x + 2 * LANES <= s->right && top >= s->top && top + row_step + 1 <= s->bottom) return;
    EACH(i) {
        vf column = CONVERT(x + 2 * LANE_INDEX + (i & 1), float), row = (vf)(float)(top + (i >> 1) * row_step);
        vf share = most(least(column + 1.0f, s->right) - most(column, s->left), 0.0f)
                 * most(least(row + 1.0f, s->bottom) - most(row, s->top), 0.0f);
        // Chosen, not multiplied: padding may hold anything, NaN too.
        vi inside = share > 0.0f;
        p->r.at[i] = inside ? p->r.at[i] * share : 0.0f;
        p->g.at[i] = inside ? p->g.at[i] * share : 0.0f;
        p->b.at[i] = inside ? p->b.at[i] * share : 0.0f;
        p->a.at[i] = inside ? p->a.at[i] * share : 0.0f;
    }
}
