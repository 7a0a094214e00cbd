// dxc: -T ps_6_0
// A copy of a constant buffer's array that is changed afterwards stays a copy.
cbuffer C{float k[2];};
float4 main(uint i:I):SV_Target{ float a[2]=k; a[0]+=1; return a[i&1]; }
