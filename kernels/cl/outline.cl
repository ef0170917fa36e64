// Cuts a surface to a rounded rectangle, and draws a border just inside that.

// These mirror `RoundedBox` and `Outline` in outline.rs, which explain the fields.
typedef struct { float left, top, right, bottom, radius; } rounded_box;

typedef struct {
    rounded_box outer, inner;
    float pixel_width, pixel_height, border[4];
} outlining;

// Exact along the sides. Around a corner, it falls off over one pixel across the arc.
INLINE vf share_inside(const rounded_box *box, const outlining *how, vf x, vf y) {
    vf sides = unit(least(x + 1.0f, box->right) - most(x, box->left))
             * unit(least(y + 1.0f, box->bottom) - most(y, box->top));
    // From the center of the nearest corner's circle.
    vf across = most(box->left - x - 0.5f, x + 0.5f - box->right) * how->pixel_width + box->radius;
    vf down = most(box->top - y - 0.5f, y + 0.5f - box->bottom) * how->pixel_height + box->radius;
    vf squared = across * across + down * down, length = square_root(squared);
    vf slope_x = across * how->pixel_width, slope_y = down * how->pixel_height;
    vf pixels_out = (length - box->radius) * length / square_root(slope_x * slope_x + slope_y * slope_y + 1e-12f);
    return (across > 0.0f) & (down > 0.0f) & ((vf)box->radius > 0.0f) ? least(sides, unit(0.5f - pixels_out)) : sides;
}

kernel void outline(const surface s, const outlining how, global uchar *planes) {
    EACH_RUN(s) {
        vf outer = share_inside(&how.outer, &how, columns_from(x), (vf)(float)y);
        vf ring = most(outer - share_inside(&how.inner, &how, columns_from(x), (vf)(float)y), 0.0f);
        pixels p = read_surface(planes, s, x, y);
        vf shows = outer - ring * how.border[3];
        RGB(c) p.c[c] = shows * p.c[c] + ring * how.border[c];
        p.a = shows * p.a + ring * how.border[3];
        write_surface(planes, s, x, y, p);
    }
}
