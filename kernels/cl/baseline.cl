// The multi-pass baseline that `lamina bench` measures against: a re-implementation of the design of
// Streampunk's Phaneron. Every step is a pass through a float RGBA image. The server never uses it.

// Mirrors `BaselinePlanes` in baseline.rs.
typedef struct { int offset[3], stride, chroma_stride, linear; } planes;

constant sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

#define HERE ((int2)(get_global_id(0), get_global_id(1)))

static float3 curve(float3 rgb, float exponent) { return copysign(native_powr(fabs(rgb), exponent), rgb); }

kernel void baseline_unpack(const planes p, global const uchar *in, write_only image2d_t out) {
    int2 at = HERE;
    int chroma = at.y / 2 * p.chroma_stride + at.x / 2;
    float y = (in[p.offset[0] + at.y * p.stride + at.x] - 16.0f) / 219.0f;
    float cb = (in[p.offset[1] + chroma] - 128.0f) / 224.0f, cr = (in[p.offset[2] + chroma] - 128.0f) / 224.0f;
    float3 rgb = y + FROM_CB * cb + FROM_CR * cr;
    write_imagef(out, at, (float4)(p.linear ? curve(rgb, SDR_POWER) : rgb, 1.0f));
}

kernel void baseline_resample(const float4 rect, const float opacity, read_only image2d_t in, write_only image2d_t out) {
    float2 position = ((convert_float2(HERE) + 0.5f) / convert_float2(get_image_dim(out)) - rect.xy) / rect.zw;
    bool is_inside = all(position >= 0.0f && position <= 1.0f);
    write_imagef(out, HERE, is_inside ? read_imagef(in, smooth, position) * opacity : 0.0f);
}

static float4 over(float4 under, read_only image2d_t layer) {
    float4 top = read_imagef(layer, exact, HERE);
    return top + under * (1.0f - top.w);
}

// A work item packs 2 × 2 pixels.
kernel void baseline_pack(const planes p, read_only image2d_t in, global uchar *out) {
    int2 at = HERE;
    float3 mean = 0.0f;
    for (int i = 0; i < 4; i++) {
        int2 pixel = 2 * at + (int2)(i & 1, i >> 1);
        float3 rgb = read_imagef(in, exact, pixel).xyz;
        if (p.linear) rgb = curve(rgb, 1.0f / SDR_POWER);
        out[p.offset[0] + pixel.y * p.stride + pixel.x] = convert_uchar_sat_rte(16.0f + 219.0f * dot(TO_Y, rgb));
        mean += 0.25f * rgb;
    }
    int chroma = at.y * p.chroma_stride + at.x;
    out[p.offset[1] + chroma] = convert_uchar_sat_rte(128.0f + 224.0f * dot(TO_CB, mean));
    out[p.offset[2] + chroma] = convert_uchar_sat_rte(128.0f + 224.0f * dot(TO_CR, mean));
}
