// dxc: -T vs_6_0
// error: `main` does not write all components of SV_Position
struct Output { float4 position : SV_Position; };

Output main(float3 position : POSITION) {
    Output output;
    output.position.xyz = position;
    return output;
}
