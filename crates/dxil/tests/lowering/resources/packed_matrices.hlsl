// dxc: -T cs_6_0
// Both are read where reflection says that they are. DXC reads `first` for one, and past its end for the other.
// -O3 has: i32 2)  ; CBufferLoadLegacy
// -O3 lacks: i32 3)  ; CBufferLoadLegacy
// -O3 has: extractvalue %dx.types.CBufRet.f32 %3, 2
cbuffer Block { float first; row_major float1x2 thin; double2x2 wide; };
RWBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() { Out[0] = thin[0][1] + (float)wide[1][1]; }
