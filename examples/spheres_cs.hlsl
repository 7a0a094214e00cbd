// dxc -T cs_6_0 -Od -Zi -Qembed_debug spheres_cs.hlsl -Fo spheres_cs.dxil
RWStructuredBuffer<float4> image : register(u0);

struct Ray { float3 origin; float3 direction; };

float sphere(float3 p, float3 centre, float radius) {
    return length(p - centre) - radius;
}

// The distance to two spheres that melt into each other.
float scene(float3 p) {
    float large = sphere(p, float3(0, 0, 4), 1.25);
    float small = sphere(p, float3(1, 0.5, 3), 0.5);
    float blend = saturate(0.5 + (small - large));
    return lerp(small, large, blend) - 0.5 * blend * (1 - blend);
}

bool march(Ray ray, out float travelled) {
    travelled = 0;
    for (int i = 0; i < 32; i++) {
        float3 p = ray.origin + ray.direction * travelled;
        float gap = scene(p);
        if (gap < 0.01)
            return true;
        travelled += gap;
    }
    return false;
}

[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID) {
    float2 uv = (id + 0.5) / 4 - 1;
    float2x2 roll = { 0.96, -0.28, 0.28, 0.96 };
    Ray ray = { float3(0, 0, 0), normalize(float3(mul(roll, uv), 2)) };
    float depth;
    float3 color = float3(0.25, 0.5, 1);
    if (march(ray, depth))
        color = float3(1, 0.5, 0.25) * (4 - depth) / 2;
    image[id.y * 8 + id.x] = float4(color, 1);
}
