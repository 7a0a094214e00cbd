// rays.dxil: -T lib_6_3
struct Payload { float distance; };

[shader("miss")] void miss(inout Payload payload) { payload.distance = -1; }
[shader("closesthit")] void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes at) { payload.distance = 1; }
[shader("callable")] void called(inout Payload payload) { payload.distance = 0; }
