// dxc: -T lib_6_9 -disable-payload-qualifiers
// has: @dx.op.traceRay.struct.Payload(
// has: @dx.op.hitObject_FromRayQueryWithAttrs.struct.Attributes(
// has: @dx.op.maybeReorderThread(
// What an any-hit shader has stored counts when it gives up.
// has: store i32 77,
// Row 3, column 1 of the transpose.
// has: @dx.op.objectToWorld.f32(i32 151, i32 1, i8 3)
// -O3 lacks: @dx.op.objectToWorld.f32(i32 151, i32 2,
RaytracingAccelerationStructure Scene;
RWStructuredBuffer<float4> Data;
struct Payload { float4 color; uint mark; };
struct Attributes { float2 uv; };

[shader("raygeneration")]
void generate() {
  RayDesc ray = { Data[0].xyz, 0, DispatchRaysIndex(), 9 };
  Payload payload = (Payload)0;
  Attributes attributes = { Data[1].xy };
  TraceRay(Scene, 0, 255, 0, 1, 0, ray, payload);
  RayQuery<RAY_FLAG_NONE> query;
  query.TraceRayInline(Scene, 0, 255, ray);
  query.Proceed();
  dx::HitObject hit = dx::HitObject::FromRayQuery(query, 1, attributes);
  hit.SetShaderTableIndex(2);
  dx::MaybeReorderThread(hit);
  dx::HitObject::Invoke(hit, payload);
  hit.GetAttributes(attributes);
  Data[0] = payload.color + query.CommittedObjectToWorld3x4()[1] + attributes.uv.x + hit.GetWorldRayOrigin().y;
}

[shader("anyhit")]
void test(inout Payload payload, Attributes attributes) {
  payload.mark = 77;
  if (attributes.uv.x > ObjectToWorld4x3()[3][1])
    IgnoreHit();
  payload.mark = 78;
}
