// dxc: -T cs_6_0
// [unroll(n)] cuts off a loop that only a break at its end leaves.
RWStructuredBuffer<uint> o;
[numthreads(8,1,1)] void main(uint t:SV_GroupIndex){ uint s=0,n=o[t]&7;
 [unroll(3)] for(uint j=0;;j++){ s+=j+1; if(j>=n) break; }
 o[t]=s; }
