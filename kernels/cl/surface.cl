// What the effect kernels share. Each works in place on a surface: premultiplied float planes that hold just one
// layer's part of the frame. So only layers with an effect pay for it, and `combine` stays small.

// Mirrors `SurfaceLayout` in surface.rs. Offsets are in bytes.
typedef struct { int width, height, offset, stride, plane_step; } surface;

typedef struct { vf c[3], a; } pixels;

#define RGB(c) _Pragma("unroll") for (int c = 0; c < 3; c++)
#define EACH_RUN(s) for (int y = get_global_id(1); y < s.height; y = s.height) ALONG_ROW(x, s.width)
#define ROW_OF(planes, s, plane, y) (planes + s.offset + (size_t)(plane) * s.plane_step + (size_t)(y) * s.stride)

INLINE pixels read_surface(global const uchar *planes, surface s, int x, int y) {
    pixels p;
    RGB(c) p.c[c] = load(ROW_OF(planes, s, c, y), x, SAMPLES_F32);
    p.a = load(ROW_OF(planes, s, 3, y), x, SAMPLES_F32);
    return p;
}

INLINE void write_surface(global uchar *planes, surface s, int x, int y, pixels p) {
    RGB(c) store(ROW_OF(planes, s, c, y), x, p.c[c], SAMPLES_F32);
    store(ROW_OF(planes, s, 3, y), x, p.a, SAMPLES_F32);
}

INLINE pixels straight(pixels p) {
    vf factor = 1.0f / most(p.a, 1e-6f);
    RGB(c) p.c[c] *= factor;
    return p;
}

INLINE pixels premultiplied(pixels p) {
    RGB(c) p.c[c] *= p.a;
    return p;
}

INLINE vf unit(vf x) { return between(x, 0.0f, 1.0f); }
INLINE vf weigh(const float *weights, const vf *c) { return weights[0] * c[0] + weights[1] * c[1] + weights[2] * c[2]; }
INLINE vf largest_of(const vf *c) { return most(most(c[0], c[1]), c[2]); }
INLINE vf smallest_of(const vf *c) { return least(least(c[0], c[1]), c[2]); }
INLINE vf columns_from(int x) { return CONVERT(x + LANE_INDEX, float); }
