// dxc: -T ps_6_0
// error: `a` is declared twice with index 1
float main(float rows[2] : A, float other : a1) : SV_Target { return rows[0] + other; }
