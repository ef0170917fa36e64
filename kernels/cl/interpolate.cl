// Makes the picture at a moment between two, from the patches' vectors that flow.cl has found. Where those do not explain
// the two pictures, it blends them.

// Mean squared differences of brightness. A vector that differs by this much counts a quarter as much as a perfect one.
#define NOISE 20.0f
// From the first of these to the second, motion gives way to a blend.
#define SURE 800.0f
#define UNSURE 2400.0f
// A cut is judged by this many patches across and down.
#define JUDGED 32
#define CUT_SHARE 0.5f

INLINE float4 patch_at(const level *l, global const float4 *patches, int column, int row) {
    return patches[index_up_to(row, l->rows - 1) * l->columns + index_up_to(column, l->columns - 1)];
}

// It is a cut if most of the patches that have any detail found nothing like themselves.
kernel void flow_judge(const level l, global const float4 *patches, global int *is_cut) {
    int detailed = 0, lost = 0;
    for (int n = 0; n < JUDGED * JUDGED; n++) {
        int column = n % JUDGED * l.columns / JUDGED, row = n / JUDGED * l.rows / JUDGED;
        float4 patch = patch_at(&l, patches + (n & 1 ? l.patches[1] : l.patches[0]), column, row);
        bool is_lost = patch.z > 0.5f * patch.w + NOISE;
        detailed += patch.w > NOISE;
        lost += is_lost && patch.w > NOISE;
    }
    *is_cut = lost > CUT_SHARE * detailed;
}

// The mean squared difference between the two images, around where `vector` takes a cell from and to.
INLINE float cost_of(const level *l, global const float *images, float2 center, float2 vector, float progress) {
    // Near an edge, a place further in stands in, which both images show.
    float2 back = -progress * vector, on = back + vector;
    float2 low = -(back < on ? back : on), high = (float2)(l->width - 8, l->height - 8) - (back > on ? back : on);
    float2 corner = (float2)(between(center.x - 4.0f, low.x, high.x), between(center.y - 4.0f, low.y, high.y));
    window from = window_at(l, images + l->image[0], corner + back), to = window_at(l, images + l->image[1], corner + on);
    float8 squares = 0.0f, from_above = window_row(from, 0, l->stride), to_above = window_row(to, 0, l->stride);
    for (int row = 1; row <= 8; row++) {
        float8 from_below = window_row(from, row, l->stride), to_below = window_row(to, row, l->stride);
        float8 difference = from_above + (from_below - from_above) * from.down - to_above - (to_below - to_above) * to.down;
        squares += difference * difference;
        from_above = from_below, to_above = to_below;
    }
    return sum_of_8(squares) / 64.0f;
}

// For each cell of 4 × 4 at that moment: its vector, and how far that is trusted. The candidates are the patches that pass
// near it, from either picture, and each counts by how well it joins the two.
kernel void flow_at(const level l, const float progress, global const float *images, global const float4 *patches,
                    global const int *is_cut, global float4 *cells) {
    EACH_ROW(y, 0, l.rows) EACH_COLUMN(x, 0, l.columns) {
        float2 center = (float2)(4 * x + 2, 4 * y + 2), sum = 0.0f;
        float total = 0.0f, least = MAXFLOAT;
        for (int is_back = 0; is_back < 2; is_back++) {
            global const float4 *found = patches + (is_back ? l.patches[1] : l.patches[0]);
            float2 origin = (center - patch_at(&l, found, x, y).xy * (is_back ? 1.0f - progress : progress)) / 4.0f;
            for (int n = 0; n < 9; n++) {
                float2 vector = patch_at(&l, found, whole(origin.x) + n % 3 - 1, whole(origin.y) + n / 3 - 1).xy;
                if (is_back) vector = -vector;
                float cost = cost_of(&l, images, center, vector, progress), weight = 1.0f / ((cost + NOISE) * (cost + NOISE));
                sum += weight * vector, total += weight;
                least = cost < least ? cost : least;
            }
        }
        float trust = *is_cut ? 0.0f : between((UNSURE - least) / (UNSURE - SURE), 0.0f, 1.0f);
        cells[y * l.columns + x] = (float4)(sum / total, trust, 0.0f);
    }
}

// `at` is in pixels from the center of the first.
INLINE float4 cell_at(const level *l, global const float4 *cells, float2 at, int shrink) {
    float2 place = (at + 0.5f) / (float)(4 * shrink) - 0.5f;
    int x = whole(place.x), y = whole(place.y);
    float right = place.x - x, down = place.y - y;
    float4 above = patch_at(l, cells, x, y) * (1.0f - right) + patch_at(l, cells, x + 1, y) * right;
    float4 below = patch_at(l, cells, x, y + 1) * (1.0f - right) + patch_at(l, cells, x + 1, y + 1) * right;
    return above + (below - above) * down;
}

INLINE float4 catmull_rom(float t) {
    return (((float4)(-0.5f, 1.5f, -1.5f, 0.5f) * t + (float4)(1.0f, -2.5f, 2.0f, -0.5f)) * t
        + (float4)(-0.5f, 0.0f, 0.5f, 0.0f)) * t + (float4)(0.0f, 1.0f, 0.0f, 0.0f);
}

INLINE float4 four_codes(picture row, int4 x, int is_wide) {
    return (float4)(code_at(row, x.x, is_wide), code_at(row, x.y, is_wide), code_at(row, x.z, is_wide), code_at(row, x.w, is_wide));
}

INLINE float sharp_at(picture plane, int stride, int2 last, float2 at, int is_wide) {
    float x = between(at.x, 0.0f, last.x), y = between(at.y, 0.0f, last.y);
    int left = (int)x, top = (int)y;
    int4 columns = (int4)(index_up_to(left - 1, last.x), left, index_up_to(left + 1, last.x), index_up_to(left + 2, last.x));
    float4 down = catmull_rom(y - top);
#define ROW(n) four_codes(plane + index_up_to(top + n, last.y) * stride, columns, is_wide)
    return sum_of_4((ROW(-1) * down.x + ROW(0) * down.y + ROW(1) * down.z + ROW(2) * down.w) * catmull_rom(x - left));
#undef ROW
}

// How much a picture has to say of a place: next to nothing outside its edges, or of a color that is transparent.
INLINE float weight_at(const planes *p, picture in, float2 at, bool is_color) {
    float inside = between(at.x + 1.0f, 0.001f, 1.0f) * between(p->width[0] - at.x, 0.001f, 1.0f)
        * between(at.y + 1.0f, 0.001f, 1.0f) * between(p->height[0] - at.y, 0.001f, 1.0f);
    if (!p->is_straight || !is_color) return inside;
    int x = (int)between(at.x + 0.5f, 0.0f, p->width[0] - 1), y = (int)between(at.y + 0.5f, 0.0f, p->height[0] - 1);
    int offset = p->alpha_plane == 1 ? p->offset[1] + y * p->stride[1] : p->offset[3] + y * p->stride[3];
    return inside * (code_at(in + offset, x, p->is_wide) / p->most_code + 0.001f);
}

// An argument's array that is indexed by a variable would be copied to slow memory.
#define OF_PLANE(field) (plane == 0 ? p.field[0] : plane == 1 ? p.field[1] : plane == 2 ? p.field[2] : p.field[3])

kernel void interpolate(const planes p, const level l, const float progress, global const float4 *cells, picture first,
                        picture second, global uchar *out) {
    int plane = get_global_id(2), offset = OF_PLANE(offset), stride = OF_PLANE(stride);
    int2 last = (int2)(OF_PLANE(width), OF_PLANE(height)) - 1;
    float2 step = (float2)(OF_PLANE(across), OF_PLANE(down)), origin = (float2)(OF_PLANE(first_x), OF_PLANE(first_y));
    bool is_color = plane != p.alpha_plane;
    EACH_ROW(y, 0, last.y + 1) EACH_COLUMN(x, 0, last.x + 1) {
        float2 own = (float2)(x, y), at = origin + own * step;
        float4 cell = cell_at(&l, cells, at, p.shrink);
        float2 back = -progress * cell.xy * (float)p.shrink, on = back + cell.xy * (float)p.shrink;
        float4 weights = (float4)(weight_at(&p, first, at + back, is_color), weight_at(&p, second, at + on, is_color),
                                  weight_at(&p, first, at, is_color), weight_at(&p, second, at, is_color))
            * (float4)(1.0f - progress, progress, 1.0f - progress, progress);
        int row = offset + y * stride;
        float4 codes = weights * (float4)(sharp_at(first + offset, stride, last, own + back / step, p.is_wide),
                                          sharp_at(second + offset, stride, last, own + on / step, p.is_wide),
                                          code_at(first + row, x, p.is_wide), code_at(second + row, x, p.is_wide));
        float moved = (codes.x + codes.y) / (weights.x + weights.y), still = (codes.z + codes.w) / (weights.z + weights.w);
        float code = between(still + (moved - still) * cell.z + 0.5f, 0.0f, p.most_code);
        if (p.is_wide) ((global ushort *)(out + row))[x] = (ushort)code;
        else out[row + x] = (uchar)code;
    }
}
