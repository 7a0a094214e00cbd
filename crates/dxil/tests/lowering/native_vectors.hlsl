// dxc: -T cs_6_9
// From shader model 6.9 vectors stay whole.
// has: fmul fast <8 x float>
// wave size: any
RWByteAddressBuffer Data;

[numthreads(1, 1, 1)]
void main() {
  vector<float, 8> a = Data.Load<vector<float, 8> >(0), b = Data.Load<vector<float, 8> >(32);
  a[2] = b[5];
  for (uint i = 0; i < Data.Load(64) % 4; i++) a = a * b + 1;
  b[Data.Load(68) % 8] = 0;
  Data.Store<vector<float, 8> >(0, a - b);
}
