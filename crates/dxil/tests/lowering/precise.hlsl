// dxc: -T cs_6_0
// Only what leads to the precise field is precise, and of a variable only the assignment that gets there.
// has: fmul float
// has: fsub float
// has: !dx.precise
// has: fdiv fast float
// lacks: fmul fast
struct Sums { precise float exact; float rough; };
RWStructuredBuffer<float> Data;

[numthreads(1, 1, 1)]
void main() {
  float x = Data[0] * Data[1];
  Sums sums;
  sums.exact = sqrt(x) - Data[2];
  x = Data[3] / Data[4];
  sums.rough = x;
  Data[0] = sums.exact;
  Data[1] = sums.rough;
}
