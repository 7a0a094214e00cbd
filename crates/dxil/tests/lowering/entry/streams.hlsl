// dxc: -T gs_6_0
// Two streams, one of which is passed to a function.
struct Vertex { float4 position : SV_Position; bool flag : FLAG; float2 rows[2] : ROWS; };
struct Mark { float size : SIZE; uint primitive : SV_PrimitiveID; };

void Emit(inout PointStream<Vertex> stream, Vertex vertex) {
    vertex.flag = !vertex.flag;
    stream.Append(vertex);
    stream.RestartStrip();
}

[maxvertexcount(4)] [instance(2)]
void main(triangle Vertex corners[3], inout PointStream<Vertex> vertices, inout PointStream<Mark> marks,
          uint primitive : SV_PrimitiveID, uint instance : SV_GSInstanceID) {
    Emit(vertices, corners[primitive % 3]);
    Mark mark = { corners[1].rows[instance & 1].y, primitive };
    marks.Append(mark);
}
