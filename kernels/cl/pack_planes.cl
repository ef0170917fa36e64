// From a surface of signal values to 4:2:2 or 4:4:4, with or without straight alpha. `combine` packs 4:2:0 itself,
// and is faster for not knowing these.

kernel void pack_planes(const surface s, const target t, global const uchar *planes, global uchar *out,
                        const int is_subsampled, const float alpha_span) {
    int y = get_global_id(1), row = t.first_row + y * t.row_step;
    if (y >= t.height) return;
    ALONG_ROW(half_x, (t.width + 1) / 2) {
        int x = 2 * half_x;
        vi columns = x + 2 * LANE_INDEX;
        pair alpha = load_pair(ROW_OF(planes, s, 3, row), x, SAMPLES_F32);
        vf left_alpha = load_pair(ROW_OF(planes, s, 3, row), x - 2, SAMPLES_F32).odd;
        // The even pixels, the odd ones, and those just left of the even ones.
        vf rgb[3][3];
        RGB(c) {
            pair own = load_pair(ROW_OF(planes, s, c, row), x, SAMPLES_F32);
            vf left = load_pair(ROW_OF(planes, s, c, row), x - 2, SAMPLES_F32).odd;
            if (alpha_span > 0.0f) {
                own.even /= most(alpha.even, 1e-6f), own.odd /= most(alpha.odd, 1e-6f), left /= most(left_alpha, 1e-6f);
            }
            rgb[0][c] = finite(own.even), rgb[1][c] = finite(own.odd), rgb[2][c] = columns > 0 ? finite(left) : rgb[0][c];
        }
        RGB(plane) {
            vf codes[3];
            RGB(n) codes[n] = weigh(t.matrix[plane], rgb[n]) + t.matrix[plane][3];
            global uchar *to = out + t.offset[plane] + (size_t)y * (plane ? t.chroma_stride : t.stride);
            if (plane && is_subsampled) {
                store(to, half_x, quantize(0.5f * codes[0] + 0.25f * (codes[1] + codes[2]), &t, columns >> 1, y), t.samples);
            } else {
                store_pair(to, x, (pair){quantize(codes[0], &t, columns, y), quantize(codes[1], &t, columns + 1, y)}, t.samples);
            }
        }
        if (alpha_span > 0.0f) {
            pair codes = {unit(alpha.even) * alpha_span + 0.5f, unit(alpha.odd) * alpha_span + 0.5f};
            store_pair(out + t.offset[3] + (size_t)y * t.stride, x, codes, t.samples);
        }
    }
}
