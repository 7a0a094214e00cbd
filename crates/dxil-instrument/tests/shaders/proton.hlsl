// proton.dxil: -T lib_6_6
struct Payload { float3 color; };
tbuffer Table { float4 colors[8]; };

[shader("raygeneration")]
void main() {
    Payload payload = { colors[DispatchRaysIndex().x].rgb };
    CallShader(0, payload);
}
