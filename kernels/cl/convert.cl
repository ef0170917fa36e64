// Moves premultiplied float planes from one space to another, in place: curve, gamut and tone map.
// Only HDR and wide-gamut pictures pay for this pass. Light has reference white at 1.0.

// Mirrors `Conversion` in convert.rs, which explains the fields.
typedef struct {
    int from_curve, to_curve, width, height;
    int offset[4];
    int stride;
    float from_peak, to_peak;
    float gamut[3][3];
} conversion;

#define RGB(c) _Pragma("unroll") for (int c = 0; c < 3; c++)

INLINE vf pq_to_light(vf signal) {
    vf p = power(between(signal, 0.0f, 1.0f), 1.0f / PQ_M2);
    return power(most(p - PQ_C1, 0.0f) / (PQ_C2 - PQ_C3 * p), 1.0f / PQ_M1) * PQ_PEAK;
}

INLINE vf light_to_pq(vf light) {
    vf y = power(light / PQ_PEAK, PQ_M1);
    return power((PQ_C1 + PQ_C2 * y) / (1.0f + PQ_C3 * y), PQ_M2);
}

INLINE vf luminance(const vf *rgb) { return most(LUMA_R * rgb[0] + LUMA_G * rgb[1] + LUMA_B * rgb[2], 1e-9f); }

INLINE void to_light(vf *rgb, int curve) {
    if (curve == CURVE_SDR) RGB(c) rgb[c] = signed_power(rgb[c], SDR_POWER);
    if (curve == CURVE_PQ) RGB(c) rgb[c] = pq_to_light(rgb[c]);
    if (curve == CURVE_HLG) {
        RGB(c) {
            vf signal = most(rgb[c], 0.0f);
            vf upper = (exp2_of((signal - HLG_C) * (M_LOG2E_F / HLG_A)) + HLG_B) / 12.0f;
            rgb[c] = signal <= 0.5f ? signal * signal / 3.0f : upper;
        }
        vf gain = power(luminance(rgb), HLG_GAMMA - 1.0f) * HLG_PEAK;
        RGB(c) rgb[c] *= gain;
    }
}

INLINE void from_light(vf *rgb, int curve) {
    if (curve == CURVE_SDR) RGB(c) rgb[c] = power(rgb[c], 1.0f / SDR_POWER);
    if (curve == CURVE_PQ) RGB(c) rgb[c] = light_to_pq(rgb[c]);
    if (curve == CURVE_HLG) {
        vf gain = power(luminance(rgb) / HLG_PEAK, 1.0f / HLG_GAMMA - 1.0f) / HLG_PEAK;
        RGB(c) {
            vf scene = rgb[c] * gain;
            vf upper = HLG_A * M_LN2_F * log2_of(most(12.0f * scene - HLG_B, 1e-6f)) + HLG_C;
            rgb[c] = scene <= 1.0f / 12.0f ? power(3.0f * scene, 0.5f) : upper;
        }
    }
}

// BT.2390's EETF: a Hermite knee in the PQ domain. Applied to the largest component, which keeps hue.
INLINE void tone_map(vf *rgb, float from_peak, float to_peak) {
    vf largest = most(most(rgb[0], rgb[1]), most(rgb[2], 1e-9f));
    vf level = least(light_to_pq(largest) / from_peak, 1.0f);
    float ceiling = to_peak / from_peak, knee = 1.5f * ceiling - 0.5f;
    vf t = (level - knee) / (1.0f - knee), t2 = t * t, t3 = t2 * t;
    vf bent = (2.0f * t3 - 3.0f * t2 + 1.0f) * knee + (t3 - 2.0f * t2 + t) * (1.0f - knee)
            + (3.0f * t2 - 2.0f * t3) * ceiling;
    vf gain = level > knee ? pq_to_light(bent * from_peak) / largest : 1.0f;
    RGB(c) rgb[c] *= gain;
}

kernel void convert(const conversion how, global uchar *planes) {
    int y = get_global_id(1);
    if (y >= how.height) return;
    global uchar *row = planes + (size_t)y * how.stride;
    ALONG_ROW(x, how.width) {
        vf alpha = load(row + how.offset[3], x, SAMPLES_F32), in[3], out[3];
        RGB(c) in[c] = load(row + how.offset[c], x, SAMPLES_F32) / most(alpha, 1e-6f);
        to_light(in, how.from_curve);
        RGB(c) out[c] = most(how.gamut[c][0] * in[0] + how.gamut[c][1] * in[1] + how.gamut[c][2] * in[2], 0.0f);
        if (how.from_peak > how.to_peak) tone_map(out, how.from_peak, how.to_peak);
        from_light(out, how.to_curve);
        RGB(c) store(row + how.offset[c], x, out[c] * alpha, SAMPLES_F32);
    }
}
