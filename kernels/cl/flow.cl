// Estimates optical flow between two pictures, in both directions, by dense inverse search (Kroeger et al., 2016).
// Each picture is reduced to a pyramid of gray images. From the smallest on, each patch of 8 × 8 starts from the best of
// the vectors that were found around it, and improves on that by Gauss-Newton steps. There is no variational
// refinement, which would take dozens of launches.

// The steps that a patch takes, how long each may be, and what keeps them short where there is little to follow.
#define STEPS 6
#define MOST_STEP 2.0f
#define DAMPING 0.5f

#define INLINE static inline __attribute__((always_inline))

// A grid's size is fixed, and its items share the work among them.
#define EACH_ROW(y, from, to) for (int y = (from) + (int)get_global_id(1); y < (to); y += (int)get_global_size(1))
#define EACH_COLUMN(x, from, to) for (int x = (from) + (int)get_global_id(0); x < (to); x += (int)get_global_size(0))

// CPU drivers compile built-in functions as calls, so only operators are used there.
#if GPU
#define FLOATS(count, address) vload##count(0, address)
#else
#define FLOATS(count, address) (((global const struct __attribute__((packed)) { float##count at; } *)(address))->at)
#endif

// These mirror the structures in motion.rs, which explains the fields.
typedef struct {
    int image[2], stride, width, height;
    int patches[2], columns, rows;
} level;

typedef struct {
    int offset[4], stride[4], width[4], height[4];
    int across[4], down[4];
    float first_x[4], first_y[4];
    int is_wide, is_rgb, alpha_plane, is_straight;
    float black, span, most_code;
    int shrink;
} planes;

typedef global const uchar *picture;

INLINE int index_up_to(int index, int last) { return index < 0 ? 0 : index > last ? last : index; }
INLINE float between(float x, float low, float high) { return x > low ? x < high ? x : high : low; }
INLINE int whole(float x) { int near = (int)x; return near - ((float)near > x); }
INLINE float sum_of_4(float4 v) { return (v.x + v.y) + (v.z + v.w); }
INLINE float sum_of_8(float8 v) { return sum_of_4(v.lo + v.hi); }

INLINE float code_at(picture row, int x, int is_wide) {
    return is_wide ? (float)((global const ushort *)row)[x] : (float)row[x];
}

// What is followed: brightness from 0 to 255, with a share for alpha, so that a black shape on nothing shows.
INLINE float gray_at(const planes *p, picture in, int x, int y) {
#define CODE(plane) code_at(in + p->offset[plane] + y * p->stride[plane], x, p->is_wide)
    float gray = ((p->is_rgb ? 0.25f * (CODE(0) + CODE(2)) + 0.5f * CODE(1) : CODE(0)) - p->black) / p->span;
    if (p->alpha_plane == 0) return 255.0f * gray;
    float alpha = (p->alpha_plane == 1 ? CODE(1) : CODE(3)) / p->most_code;
    return 192.0f * gray * (p->is_straight ? alpha : 1.0f) + 63.0f * alpha;
#undef CODE
}

// The largest image of each pyramid. An image repeats its edges into a border, so that patches need no bounds.
kernel void flow_gray(const planes p, const level to, picture first, picture second, global float *images) {
    bool is_second = get_global_id(2);
    global float *out = images + (is_second ? to.image[1] : to.image[0]);
    EACH_ROW(y, -BORDER, to.height + BORDER) EACH_COLUMN(x, -BORDER, to.width + BORDER) {
        int left = index_up_to(x, to.width - 1) * p.shrink, top = index_up_to(y, to.height - 1) * p.shrink;
        float sum = 0.0f;
        for (int j = 0; j < p.shrink; j++)
            for (int i = 0; i < p.shrink; i++)
                sum += gray_at(&p, is_second ? second : first, index_up_to(left + i, p.width[0] - 1),
                               index_up_to(top + j, p.height[0] - 1));
        out[y * to.stride + x] = sum / (float)(p.shrink * p.shrink);
    }
}

kernel void flow_halve(const level from, const level to, global float *images) {
    bool is_second = get_global_id(2);
    global const float *in = images + (is_second ? from.image[1] : from.image[0]);
    global float *out = images + (is_second ? to.image[1] : to.image[0]);
    EACH_ROW(y, -BORDER, to.height + BORDER) EACH_COLUMN(x, -BORDER, to.width + BORDER) {
        global const float *at =
            in + (2 * index_up_to(y, to.height - 1) - 1) * from.stride + 2 * index_up_to(x, to.width - 1) - 1;
        float4 columns = FLOATS(4, at) + 3.0f * (FLOATS(4, at + from.stride) + FLOATS(4, at + 2 * from.stride))
            + FLOATS(4, at + 3 * from.stride);
        out[y * to.stride + x] = sum_of_4(columns * (float4)(1.0f, 3.0f, 3.0f, 1.0f)) / 64.0f;
    }
}

// Where a window of an image begins, and how far past that sample.
typedef struct { global const float *at; float right, down; } window;

INLINE window window_at(const level *l, global const float *image, float2 corner) {
    float x = between(corner.x, -BORDER, l->width - 1), y = between(corner.y, -BORDER, l->height - 1);
    int left = whole(x), top = whole(y);
    return (window){image + top * l->stride + left, x - left, y - top};
}

INLINE float8 window_row(window w, int row, int stride) {
    return FLOATS(8, w.at + row * stride) * (1.0f - w.right) + FLOATS(8, w.at + row * stride + 1) * w.right;
}

// How a patch differs from a window of the other image, apart from their mean brightness. `slope` is half the cost's gradient.
typedef struct { float cost; float2 slope; } mismatch;

INLINE mismatch compare(global const float *patch, window w, int stride, float2 mean_gradient) {
    float8 sum = 0.0f, squares = 0.0f, across = 0.0f, down = 0.0f, above = window_row(w, 0, stride);
    for (int row = 0; row < 8; row++, patch += stride) {
        float8 below = window_row(w, row + 1, stride);
        float8 difference = above + (below - above) * w.down - FLOATS(8, patch);
        sum += difference;
        squares += difference * difference;
        across += difference * (FLOATS(8, patch + 1) - FLOATS(8, patch - 1));
        down += difference * (FLOATS(8, patch + stride) - FLOATS(8, patch - stride));
        above = below;
    }
    float mean = sum_of_8(sum) / 64.0f;
    float2 slope = (float2)(sum_of_8(across), sum_of_8(down)) / 128.0f;
    return (mismatch){sum_of_8(squares) / 64.0f - mean * mean, slope - mean * mean_gradient};
}

// A patch's result is its vector, its cost, and its own variance. `known` has those of the level above, if there is one.
kernel void flow_search(const level l, const level known, global const float *images, global float4 *patches) {
    bool is_back = get_global_id(2);
    global const float *own = images + (is_back ? l.image[1] : l.image[0]);
    global const float *other = images + (is_back ? l.image[0] : l.image[1]);
    global const float4 *starts = patches + (is_back ? known.patches[1] : known.patches[0]);
    global float4 *out = patches + (is_back ? l.patches[1] : l.patches[0]);
    EACH_ROW(y, 0, l.rows) EACH_COLUMN(x, 0, l.columns) {
        // It is centered on its own 4 × 4 samples.
        float2 corner = (float2)(4 * x - 2, 4 * y - 2);
        global const float *patch = own + (4 * y - 2) * l.stride + 4 * x - 2;
        float8 sum = 0.0f, squares = 0.0f, gx = 0.0f, gy = 0.0f, gxx = 0.0f, gxy = 0.0f, gyy = 0.0f;
        for (int row = 0; row < 8; row++) {
            global const float *at = patch + row * l.stride;
            float8 value = FLOATS(8, at) - *patch, across = 0.5f * (FLOATS(8, at + 1) - FLOATS(8, at - 1));
            float8 down = 0.5f * (FLOATS(8, at + l.stride) - FLOATS(8, at - l.stride));
            sum += value, squares += value * value, gx += across, gy += down;
            gxx += across * across, gxy += across * down, gyy += down * down;
        }
        float mean = sum_of_8(sum) / 64.0f;
        float2 gradient = (float2)(sum_of_8(gx), sum_of_8(gy)) / 64.0f;
        float xx = sum_of_8(gxx) / 64.0f - gradient.x * gradient.x + DAMPING;
        float xy = sum_of_8(gxy) / 64.0f - gradient.x * gradient.y;
        float yy = sum_of_8(gyy) / 64.0f - gradient.y * gradient.y + DAMPING;

        float2 best = 0.0f;
        mismatch least = {MAXFLOAT, (float2)(0.0f)};
        float stride = 1.0f;
        // The nine starts, then no motion at all, then the steps.
        for (int n = known.columns ? 0 : 9; n < 10 + STEPS; n++) {
            float2 vector = 0.0f;
            if (n < 9) {
                int column = index_up_to(x / 2 + n % 3 - 1, known.columns - 1);
                int row = index_up_to(y / 2 + n / 3 - 1, known.rows - 1);
                vector = starts[row * known.columns + column].xy * 2.0f;
            } else if (n > 9) {
                float2 g = least.slope, step = (float2)(yy * g.x - xy * g.y, xx * g.y - xy * g.x) / (xx * yy - xy * xy);
                step = (float2)(between(step.x, -MOST_STEP, MOST_STEP), between(step.y, -MOST_STEP, MOST_STEP));
                vector = best - stride * step;
            }
            mismatch found = compare(patch, window_at(&l, other, corner + vector), l.stride, gradient);
            if (found.cost < least.cost) best = vector, least = found;
            else if (n > 9) stride *= 0.5f;
        }
        out[y * l.columns + x] = (float4)(best, least.cost, sum_of_8(squares) / 64.0f - mean * mean);
    }
}
