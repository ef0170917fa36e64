// The two shapes. `vf` and `vi` hold LANES floats or ints along a row: one on a GPU, a vector on a CPU.
// Everything after this file is written once, for both.
//
// CPU drivers compile built-in functions as calls, which stops vectorisation, so the vector shape
// uses operators alone and brings its own log2 and exp2.

#define INLINE static inline __attribute__((always_inline))

#if LANES == 1

typedef float vf;
typedef int vi;
typedef uint vu;
typedef uchar bytes;
typedef ushort words;
typedef float floats;
#define LANE_INDEX 0
#define CONVERT(value, type) ((type)(value))

INLINE vf least(vf a, vf b) { return fmin(a, b); }
INLINE vf most(vf a, vf b) { return fmax(a, b); }
INLINE vf log2_of(vf x) { return native_log2(x); }
INLINE vf exp2_of(vf x) { return native_exp2(x); }
INLINE vf with_sign_of(vf magnitude, vf x) { return copysign(magnitude, x); }
INLINE vf magnitude_of(vf x) { return fabs(x); }

#else

typedef VECTOR(float) vf;
typedef VECTOR(int) vi;
typedef VECTOR(uint) vu;
// As they lie in a picture, at any address.
typedef VECTOR(uchar) bytes __attribute__((aligned(1)));
typedef VECTOR(ushort) words __attribute__((aligned(1)));
typedef VECTOR(uint) double_words __attribute__((aligned(1)));
typedef VECTOR(float) floats __attribute__((aligned(1)));
#define CONVERT(value, type) __builtin_convertvector(value, type)
#define BITS(x) __builtin_astype(x, vi)
#define FLOAT(bits) __builtin_astype(bits, vf)

INLINE vf least(vf a, vf b) { return a < b ? a : b; }
INLINE vf most(vf a, vf b) { return a > b ? a : b; }
INLINE vf with_sign_of(vf magnitude, vf x) { return FLOAT(BITS(magnitude) | (BITS(x) & INT_MIN)); }
INLINE vf magnitude_of(vf x) { return FLOAT(BITS(x) & INT_MAX); }

// For x >= 0. Splits off a mantissa near 1, then applies a Chebyshev fit whose error is under 6e-7.
INLINE vf log2_of(vf x) {
    vi exponent = (BITS(x) - 0x3f3504f3 /* sqrt(1/2) */) >> 23;
    vf t = FLOAT(BITS(x) - (exponent << 23)) - 1.0f;
    vf p = 0.172132756f * t - 0.269512405f;
    p = p * t + 0.295634608f;
    p = p * t - 0.359350107f;
    p = p * t + 0.480629062f;
    p = p * t - 0.72136405f;
    p = p * t + 1.44269643f;
    return p * t + CONVERT(exponent, vf);
}

// Splits off the nearest integer, then applies a Chebyshev fit whose relative error is under 3e-7.
// Tiny results become 0, since denormals are slow.
INLINE vf exp2_of(vf x) {
    const float rounder = 12582912.0f; // 1.5 × 2^23 leaves a rounded integer in the low bits
    vf shifted = least(x, 100.0f) + rounder;
    vf t = x - (shifted - rounder);
    vf p = 0.00133908865f * t + 0.00966638334f;
    p = p * t + 0.0555035706f;
    p = p * t + 0.240223488f;
    p = p * t + 0.693147188f;
    p = p * t + 1.0f;
    return x > -50.0f ? FLOAT(BITS(p) + (BITS(shifted) << 23)) : 0.0f;
}

#endif

INLINE vf between(vf x, float low, float high) { return least(most(x, low), high); }
INLINE int index_up_to(int index, int last) { return index < 0 ? 0 : index > last ? last : index; }
INLINE vf power(vf x, float exponent) { return exp2_of(log2_of(x) * exponent); }

// Mirrored below zero, so that levels under black survive the way to linear light and back.
INLINE vf signed_power(vf x, float exponent) { return with_sign_of(power(magnitude_of(x), exponent), x); }

// LANES samples in a row, from sample x on.
INLINE vf load(global const uchar *row, int x, int samples) {
    if (samples == SAMPLES_U8) return CONVERT(CONVERT(*(global const bytes *)(row + x), vi), vf);
    if (samples == SAMPLES_U16) return CONVERT(CONVERT(*(global const words *)(row + 2 * x), vi), vf);
    return *(global const floats *)(row + 4 * x);
}

// 2 × LANES samples in a row, split so that each lane holds two neighbors.
typedef struct { vf even, odd; } pair;

INLINE pair load_pair(global const uchar *row, int x, int samples) {
#if LANES == 1
    return (pair){load(row, x, samples), load(row, x + 1, samples)};
#else
    if (samples == SAMPLES_U8) {
        vi both = CONVERT(*(global const words *)(row + x), vi);
        return (pair){CONVERT(both & 0xff, vf), CONVERT(both >> 8, vf)};
    }
    if (samples == SAMPLES_U16) {
        vu both = *(global const double_words *)(row + 2 * x);
        return (pair){CONVERT(BITS(both & 0xffffu), vf), CONVERT(BITS(both >> 16), vf)};
    }
    vf first = load(row, x, samples), second = load(row, x + LANES, samples);
    return (pair){(vf)(first.even, second.even), (vf)(first.odd, second.odd)};
#endif
}

// Integer codes must already be in range; they are truncated.
INLINE void store(global uchar *row, int x, vf values, int samples) {
    if (samples == SAMPLES_U8) *(global bytes *)(row + x) = CONVERT(CONVERT(values, vi), bytes);
    else if (samples == SAMPLES_U16) *(global words *)(row + 2 * x) = CONVERT(CONVERT(values, vi), words);
    else *(global floats *)(row + 4 * x) = values;
}

// x is even.
INLINE void store_pair(global uchar *row, int x, pair values, int samples) {
    if (samples == SAMPLES_U8) {
        *(global words *)(row + x) = CONVERT(CONVERT(values.even, vi) | CONVERT(values.odd, vi) << 8, words);
        return;
    }
#if LANES == 1
    vf first = values.even, second = values.odd;
#else
    vf first, second;
    first.even = values.even.lo, first.odd = values.odd.lo;
    second.even = values.even.hi, second.odd = values.odd.hi;
#endif
    store(row, x, first, samples);
    store(row, x + LANES, second, samples);
}

// A GPU work item makes one step of this loop; a CPU one walks the whole row.
#define ALONG_ROW(x, width, step) \
    for (int x = get_global_id(0) * (step); x < (width); x += get_global_size(0) * (step))
