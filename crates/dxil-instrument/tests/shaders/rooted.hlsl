// rooted.dxil: -T lib_6_3
GlobalRootSignature first = { "UAV(u0)" };
LocalRootSignature local = { "CBV(b0, space=1000)" };
GlobalRootSignature second = { "UAV(u0), SRV(t0)" };
RWByteAddressBuffer output : register(u0);

[shader("raygeneration")]
void generate() { output.Store(0, DispatchRaysIndex().x); }
