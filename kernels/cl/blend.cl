// Blend modes, after W3C Compositing and Blending Level 1. `b` is the backdrop's color and `s` the layer's.
// The layer's color is replaced by the blended one, so that plain Porter-Duff over then gives the result.

// Divisors stay above this. Rounding leaves black and white a hair off, which must not be magnified.
#define LEAST_DIVISOR 2e-4f

INLINE vf dodge(vf b, vf s) { return least(b / most(1.0f - s, LEAST_DIVISOR), 1.0f); }
INLINE vf burn(vf b, vf s) { return 1.0f - dodge(1.0f - b, 1.0f - s); }
INLINE vf hard_light(vf b, vf s) { return s <= 0.5f ? 2.0f * b * s : 1.0f - 2.0f * (1.0f - b) * (1.0f - s); }

INLINE vf soft_light(vf b, vf s) {
    vf lightest = b <= 0.25f ? ((16.0f * b - 12.0f) * b + 4.0f) * b : square_root(b);
    return b + (2.0f * s - 1.0f) * (s <= 0.5f ? b * (1.0f - b) : lightest - b);
}

INLINE vf blend_component(int mode, vf b, vf s) {
    // These mean something above white too, where HDR has its highlights.
    switch (mode) {
    case BLEND_MULTIPLY: return b * s;
    case BLEND_DARKEN: return least(b, s);
    case BLEND_LIGHTEN: return most(b, s);
    case BLEND_DIFFERENCE: return magnitude_of(b - s);
    case BLEND_ADD: return b + s;
    case BLEND_SUBTRACT: return most(b - s, 0.0f);
    case BLEND_AVERAGE: return 0.5f * (b + s);
    }
    b = least(b, 1.0f), s = least(s, 1.0f);
    switch (mode) {
    case BLEND_SCREEN: return b + s - b * s;
    case BLEND_OVERLAY: return hard_light(s, b);
    case BLEND_COLOR_DODGE: return dodge(b, s);
    case BLEND_COLOR_BURN: return burn(b, s);
    case BLEND_HARD_LIGHT: return hard_light(b, s);
    case BLEND_SOFT_LIGHT: return soft_light(b, s);
    case BLEND_EXCLUSION: return b + s - 2.0f * b * s;
    case BLEND_NEGATION: return 1.0f - magnitude_of(1.0f - b - s);
    case BLEND_LINEAR_DODGE: return least(b + s, 1.0f);
    case BLEND_LINEAR_BURN: return most(b + s - 1.0f, 0.0f);
    case BLEND_LINEAR_LIGHT: return unit(b + 2.0f * s - 1.0f);
    case BLEND_VIVID_LIGHT: return s < 0.5f ? burn(b, 2.0f * s) : dodge(b, 2.0f * s - 1.0f);
    case BLEND_PIN_LIGHT: return s < 0.5f ? least(b, 2.0f * s) : most(b, 2.0f * s - 1.0f);
    case BLEND_HARD_MIX: return unit((b + s - 1.0f) / LEAST_DIVISOR + 1.0f);
    case BLEND_REFLECT: return s < 1.0f - LEAST_DIVISOR ? dodge(b * b, s) : 1.0f;
    case BLEND_GLOW: return b < 1.0f - LEAST_DIVISOR ? dodge(s * s, b) : 1.0f;
    default: /* BLEND_PHOENIX */ return 1.0f - magnitude_of(b - s);
    }
}

INLINE vf lum(const vf *c) { return 0.3f * c[0] + 0.59f * c[1] + 0.11f * c[2]; }
INLINE vf sat(const vf *c) { return largest_of(c) - smallest_of(c); }

// The four non-separable modes take hue, saturation and luminosity each from the layer or from the backdrop.
INLINE void blend_color(int mode, const vf *backdrop, const vf *layer, vf *out) {
    bool takes_hue = mode != BLEND_SATURATION && mode != BLEND_LUMINOSITY;
    bool takes_saturation = mode == BLEND_SATURATION || mode == BLEND_COLOR;
    vf b[3], s[3];
    RGB(c) b[c] = least(backdrop[c], 1.0f), s[c] = least(layer[c], 1.0f), out[c] = takes_hue ? s[c] : b[c];
    vf luminosity = mode == BLEND_LUMINOSITY ? lum(s) : lum(b), own = lum(out);
    vf gain = (takes_saturation ? sat(s) : sat(b)) / most(sat(out), LEAST_DIVISOR);
    RGB(c) out[c] = (out[c] - own) * gain;
    // Drawn towards gray until it fits.
    vf fits = least(luminosity / most(-smallest_of(out), 1e-9f), (1.0f - luminosity) / most(largest_of(out), 1e-9f));
    RGB(c) out[c] = luminosity + out[c] * unit(fits);
}

kernel void blend_mode(const surface s, const int mode, global uchar *planes, global const uchar *backdrop) {
    EACH_RUN(s) {
        pixels p = straight(read_surface(planes, s, x, y)), under = straight(read_surface(backdrop, s, x, y));
        vf layer[3], blended[3];
        RGB(c) layer[c] = between(p.c[c], 0.0f, MOST_LIGHT), under.c[c] = between(under.c[c], 0.0f, MOST_LIGHT);
        if (mode == BLEND_HUE || mode == BLEND_SATURATION || mode == BLEND_COLOR || mode == BLEND_LUMINOSITY) {
            blend_color(mode, under.c, layer, blended);
        } else {
            RGB(c) blended[c] = blend_component(mode, under.c[c], layer[c]);
        }
        RGB(c) p.c[c] += under.a * (blended[c] - p.c[c]);
        write_surface(planes, s, x, y, premultiplied(p));
    }
}
