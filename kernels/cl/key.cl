// Keys, which judge a layer's own pixels, and masks, which come from elsewhere.

// Mirrors `Keying` in key.rs, which explains the fields.
typedef struct {
    int kind, inverts;
    float along[3], across[3], spill[3];
    float low, high, steepness;
} keying;

INLINE vf fade_in(vf past, float steepness) {
    vf t = unit(past * steepness);
    return t * t * (3.0f - 2.0f * t);
}

kernel void key(const surface s, const keying how, global uchar *planes, global const uchar *plate) {
    EACH_RUN(s) {
        pixels p = straight(read_surface(planes, s, x, y));
        vf level = weigh(how.along, p.c), kept;
        if (how.kind == KEY_CHROMA) {
            // 1 at the screen's color, and 0 at gray or 45 degrees of hue away.
            vf likeness = level - magnitude_of(weigh(how.across, p.c));
            kept = fade_in(1.0f - likeness - how.low, how.steepness);
            RGB(c) p.c[c] -= most(likeness, 0.0f) * how.spill[c];
        } else if (how.kind == KEY_LUMA) {
            kept = 1.0f - fade_in(most(how.low - unit(level), unit(level) - how.high), how.steepness);
        } else {
            pixels clean = straight(read_surface(plate, s, x, y));
            RGB(c) clean.c[c] = magnitude_of(p.c[c] - clean.c[c]);
            kept = fade_in(largest_of(clean.c) - how.low, how.steepness);
        }
        p.a *= how.inverts ? 1.0f - kept : kept;
        write_surface(planes, s, x, y, premultiplied(p));
    }
}

// Mirrors `Masking` in key.rs, which explains the fields.
typedef struct {
    int reads_matte, spares_color;
    float weights[4], at_first, per_column, per_row;
} masking;

kernel void mask(const surface s, const masking how, global uchar *planes, global const uchar *matte) {
    EACH_RUN(s) {
        vf share = how.at_first + how.per_column * columns_from(x) + how.per_row * y;
        if (how.reads_matte) {
            pixels m = read_surface(matte, s, x, y);
            share += weigh(how.weights, m.c) + how.weights[3] * m.a;
        }
        pixels p = read_surface(planes, s, x, y);
        p.a *= unit(share);
        if (!how.spares_color) RGB(c) p.c[c] *= unit(share);
        write_surface(planes, s, x, y, p);
    }
}
