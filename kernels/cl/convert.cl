// Moves a surface from one space to another, in place: curve, gamut and tone map.
// Light has reference white at 1.0.

// Mirrors `Conversion` in convert.rs, which explains the fields.
typedef struct {
    int from_curve, to_curve, clips;
    float from_peak, to_peak;
    float gamut[3][3];
} conversion;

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
    if (curve == CURVE_SDR) RGB(c) rgb[c] = signed_power(rgb[c], 1.0f / SDR_POWER);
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

kernel void convert(const surface s, const conversion how, global uchar *planes) {
    EACH_RUN(s) {
        pixels p = straight(read_surface(planes, s, x, y));
        to_light(p.c, how.from_curve);
        vf light[3] = {p.c[0], p.c[1], p.c[2]};
        if (how.clips) RGB(c) p.c[c] = most(weigh(how.gamut[c], light), 0.0f);
        if (how.from_peak > how.to_peak) tone_map(p.c, how.from_peak, how.to_peak);
        from_light(p.c, how.to_curve);
        write_surface(planes, s, x, y, premultiplied(p));
    }
}
