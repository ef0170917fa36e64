// For the alarms: reduces a packed picture to a grid of cells, each with its mean luma and its mean difference from
// another picture, in codes. A large cell is only sampled, which keeps the cost the same at any size.

INLINE float luma_at(global const uchar *row, int x, int samples) {
    return samples == SAMPLES_U8 ? row[x] : ((global const ushort *)row)[x];
}

kernel void survey(const target t, global const uchar *now, global const uchar *before, global float2 *cells) {
    int column = get_global_id(0), row = get_global_id(1);
    float2 sum = 0.0f;
    for (int j = 0; j < SURVEY_SAMPLES; j++) {
        size_t line = t.offset[0] + (size_t)((row * SURVEY_SAMPLES + j) * t.height / (SURVEY_ROWS * SURVEY_SAMPLES)) * t.stride;
        for (int i = 0; i < SURVEY_SAMPLES; i++) {
            int x = (column * SURVEY_SAMPLES + i) * t.width / (SURVEY_COLUMNS * SURVEY_SAMPLES);
            float luma = luma_at(now + line, x, t.samples), change = luma - luma_at(before + line, x, t.samples);
            sum += (float2)(luma, change < 0.0f ? -change : change);
        }
    }
    cells[row * SURVEY_COLUMNS + column] = sum / (SURVEY_SAMPLES * SURVEY_SAMPLES);
}
