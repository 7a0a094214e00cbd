// dxc: -T cs_6_0
// [unroll(n)] cuts off a loop that only a break at its start leaves.
RWStructuredBuffer<uint> o;
[numthreads(1,1,1)] void main(){ uint s=0,n=o[0]&7,i=0;
 [unroll(3)] while(true){ if(i>=n) break; s+=++i; }
 o[0]=s; }
