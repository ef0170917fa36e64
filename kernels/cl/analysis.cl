// For the alarms: reduces a packed picture to a grid of cells, each with its mean luma and its mean difference from
// another picture, in codes. A large cell is only sampled, which keeps the cost the same at any size.

INLINE float luma_at(global const uchar *row, int x, int samples) {
    return samples == SAMPLES_U8 ? row[x] : ((global const ushort *)row)[x];
}

kernel void analysis(const target t, global const uchar *now, global const uchar *before, global float2 *cells) {
    int column = get_global_id(0), row = get_global_id(1);
    float2 sum = 0.0f;
    for (int j = 0; j < ANALYSIS_SAMPLES; j++) {
        size_t line = t.offset[0] + (size_t)((row * ANALYSIS_SAMPLES + j) * t.height / (ANALYSIS_ROWS * ANALYSIS_SAMPLES)) * t.stride;
        for (int i = 0; i < ANALYSIS_SAMPLES; i++) {
            int x = (column * ANALYSIS_SAMPLES + i) * t.width / (ANALYSIS_COLUMNS * ANALYSIS_SAMPLES);
            float luma = luma_at(now + line, x, t.samples), change = luma - luma_at(before + line, x, t.samples);
            sum += (float2)(luma, change < 0.0f ? -change : change);
        }
    }
    cells[row * ANALYSIS_COLUMNS + column] = sum / (ANALYSIS_SAMPLES * ANALYSIS_SAMPLES);
}
