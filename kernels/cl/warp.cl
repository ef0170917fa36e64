// Rotation and perspective. Each pixel is filtered from a surface that holds the layer face on, with Catmull-Rom,
// widened wherever that surface is foreshortened. Beyond the surface all is transparent, which smooths the edges.

// Mirrors `Warping` in warp.rs: from a pixel's column, row and 1 to homogeneous coordinates in the face.
typedef struct { float to_face[3][3]; } warping;

INLINE float4 catmull_rom(float4 distance) {
    float4 x = distance < 0.0f ? -distance : distance;
    float4 near = (1.5f * x - 2.5f) * x * x + 1.0f, far = ((2.5f - 0.5f * x) * x - 4.0f) * x + 2.0f;
    return x < 1.0f ? near : x < 2.0f ? far : 0.0f;
}

INLINE float total(float4 v) { return (v.s0 + v.s1) + (v.s2 + v.s3); }

// One pixel. Taps go in fours along a row, since a CPU cannot gather quickly.
INLINE float4 filter_face(global const uchar *face, surface s, float u, float v, float wide, float tall) {
    // Written so that NaN, from beyond the horizon, is outside too.
    if (!(u > -2.0f * wide && u < s.width + 2.0f * wide && v > -2.0f * tall && v < s.height + 2.0f * tall)) return 0.0f;
    // Moved above zero, so that truncating rounds down.
    int left = (int)(u - 2.0f * wide + 4 * MOST_WIDENING) - 4 * MOST_WIDENING + 1;
    int top = (int)(v - 2.0f * tall + 4 * MOST_WIDENING) - 4 * MOST_WIDENING + 1;
    const float4 four = (float4)(0.0f, 1.0f, 2.0f, 3.0f);
    float4 sums[4] = {0.0f, 0.0f, 0.0f, 0.0f}, all_weights = 0.0f;
    for (int y = top; y < v + 2.0f * tall; y += 4) {
        float4 down = catmull_rom(((float)y + four - v) * (1.0f / tall));
        float4 rows_inside = ((float)y + four >= 0.0f) & ((float)y + four < (float)s.height) ? down : 0.0f;
        for (int x = left; x < u + 2.0f * wide; x += 4) {
            float4 across = catmull_rom(((float)x + four - u) * (1.0f / wide));
            int4 inside = ((float)x + four >= 0.0f) & ((float)x + four < (float)s.width);
            all_weights += across * total(down);
#define TAPS(row) rows_inside.s##row * *(global const four_floats *)(ROW_OF(face, s, c, index_up_to(y + row, s.height - 1)) + 4 * x)
            // Chosen, not multiplied: padding may hold anything.
            _Pragma("unroll") for (int c = 0; c < 4; c++)
                sums[c] += inside ? across * (TAPS(0) + TAPS(1) + TAPS(2) + TAPS(3)) : 0.0f;
#undef TAPS
        }
    }
    float4 sum = (float4)(total(sums[0]), total(sums[1]), total(sums[2]), total(sums[3]));
    // Where alpha rings, color rings with it, so scaling both leaves no halo.
    float whole = total(all_weights);
    return sum.s3 > 0.0f ? sum / (sum.s3 > whole ? sum.s3 : whole) : 0.0f;
}

// How far a coordinate of the face moves for one pixel of the frame, but at least 1.
INLINE vf widening(const float *row, const float *depth_row, vf at, vf nearness) {
    vf across = (row[0] - at * depth_row[0]) * nearness, down = (row[1] - at * depth_row[1]) * nearness;
    vf squared = across * across + down * down;
    return squared > 1.0001f ? least(square_root(squared), MOST_WIDENING) : 1.0f;
}

kernel void warp(const surface s, const warping how, global uchar *planes, const surface face_surface,
                 global const uchar *face) {
    EACH_RUN(s) {
        vf point[3] = {columns_from(x), (vf)(float)y, (vf)1.0f};
        vf depth = weigh(how.to_face[2], point), nearness = 1.0f / depth;
        union { vf all; float lane[LANES]; } u, v, wide, tall, out[4];
        u.all = depth > 0.0f ? weigh(how.to_face[0], point) * nearness : NAN;
        v.all = weigh(how.to_face[1], point) * nearness;
        wide.all = widening(how.to_face[0], how.to_face[2], u.all, nearness);
        tall.all = widening(how.to_face[1], how.to_face[2], v.all, nearness);
        for (int n = 0; n < LANES; n++) {
            float4 p = filter_face(face, face_surface, u.lane[n], v.lane[n], wide.lane[n], tall.lane[n]);
            out[0].lane[n] = p.s0, out[1].lane[n] = p.s1, out[2].lane[n] = p.s2, out[3].lane[n] = p.s3;
        }
        write_surface(planes, s, x, y, (pixels){{out[0].all, out[1].all, out[2].all}, out[3].all});
    }
}
