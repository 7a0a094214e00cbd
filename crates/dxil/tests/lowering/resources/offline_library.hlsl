// dxc: -T lib_6_x
// has: !dx.nonuniform
// lacks: Unused
Buffer<float> Left, Right[4], Unused;
cbuffer Block { float Scale; };

float elsewhere(Buffer<float> from, out Buffer<float> next);

export float read(Buffer<float> given[2], uint i) {
  Buffer<float> either = Left, next;
  if (i > 1)
    either = Right[NonUniformResourceIndex(i)];
  return given[i][0] * Scale + elsewhere(either, next) + next[1];
}
