// dxc: -T cs_6_0 -E main
// Arithmetic that feeds a precise parameter is kept as written, with no fast flags.
// Terms {1e8, 1} give Lost[0] = 0, since 1e8 + 1 rounds to 1e8 in binary32.
StructuredBuffer<float> Terms : register(t0);
RWStructuredBuffer<float> Lost : register(u0);

precise float pin(precise float x) { return x; }

[numthreads(1, 1, 1)]
void main() {
  float big = Terms[0], small = Terms[1];
  Lost[0] = pin((big + small) - big);
}
// has: fadd float
// lacks: fast
