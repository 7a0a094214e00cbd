// dxc: -T ps_6_0
// A loop is unrolled at every level if its round chooses a resource.
Texture2D a,b; SamplerState s;
float4 main(float2 uv:UV):SV_Target{ float4 r=0; for(int i=0;i<2;i++){ Texture2D t=i?a:b; r+=t.Sample(s,uv);} return r;}
