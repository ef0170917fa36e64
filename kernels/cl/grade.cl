// Color correction and lookup tables, on straight signal values.

// These mirror `Grading` and `Lookup` in grade.rs, which explain the fields.
typedef struct {
    int size, first;
    float low[3], scale[3];
} lookup;

typedef struct {
    float input_black, input_scale, levels_power;
    float matrix[3][4], power[3];
    int inverts;
    float lut_amount;
    lookup curve, cube;
} grading;

// The entry before each value, never the last, and how far it is from there to the next.
INLINE vi locate(const lookup *table, int c, vf value, vf *fraction) {
    vf position = unit((value - table->low[c]) * table->scale[c]) * (float)(table->size - 1);
    vi index = CONVERT(least(position, (float)(table->size - 2)), int);
    *fraction = position - CONVERT(index, float);
    return index;
}

INLINE void look_up_curve(const lookup *table, global const float *entries, vf *rgb) {
    RGB(c) {
        vf fraction;
        vi at = table->first + c + 3 * locate(table, c, rgb[c], &fraction);
        rgb[c] = (1.0f - fraction) * GATHER(entries, at) + fraction * GATHER(entries + 3, at);
    }
}

// Tetrahedral: from the cell's first corner to its last, one axis at a time, the largest fraction first.
INLINE void look_up_cube(const lookup *table, global const float *entries, vf *rgb) {
    const int step[3] = {3, 3 * table->size, 3 * table->size * table->size};
    vf f[3];
    vi first = table->first;
    RGB(c) first += step[c] * locate(table, c, rgb[c], f + c);
    vi last = first + (step[0] + step[1] + step[2]);
    vf high = largest_of(f), low = smallest_of(f), middle = f[0] + f[1] + f[2] - high - low;
    vi second = first + (f[0] == high ? (vi)step[0] : f[1] == high ? (vi)step[1] : (vi)step[2]);
    vi third = last - (f[2] == low ? (vi)step[2] : f[1] == low ? (vi)step[1] : (vi)step[0]);
    RGB(c) rgb[c] = (1.0f - high) * GATHER(entries + c, first) + (high - middle) * GATHER(entries + c, second)
                  + (middle - low) * GATHER(entries + c, third) + low * GATHER(entries + c, last);
}

kernel void grade(const surface s, const grading how, global uchar *planes, global const float *entries) {
    EACH_RUN(s) {
        pixels p = straight(read_surface(planes, s, x, y));
        vf v[3];
        RGB(c) v[c] = unit((p.c[c] - how.input_black) * how.input_scale);
        if (how.levels_power != 1.0f) RGB(c) v[c] = power(v[c], how.levels_power);
        RGB(c) {
            p.c[c] = unit(weigh(how.matrix[c], v) + how.matrix[c][3]);
            if (how.power[c] != 1.0f) p.c[c] = power(p.c[c], how.power[c]);
            if (how.inverts) p.c[c] = 1.0f - p.c[c];
        }
        RGB(c) v[c] = p.c[c];
        if (how.curve.size) look_up_curve(&how.curve, entries, v);
        if (how.cube.size) look_up_cube(&how.cube, entries, v);
        RGB(c) p.c[c] += how.lut_amount * (unit(v[c]) - p.c[c]);
        write_surface(planes, s, x, y, premultiplied(p));
    }
}
