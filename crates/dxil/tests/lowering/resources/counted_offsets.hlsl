// dxc: -T ps_6_0
Texture2D Color;

float4 main() : SV_Target {
  float4 sum = 0;
  for (int x = -1; x <= 1; x++)
    sum += Color.Load(int3(1, 1, 0), int2(x, 0));
  return sum;
}
