#include "common.h"
#ifdef __cplusplus
#error this is not C++
#endif

#define TEXT(x) #x
#define SLOT(kind, n, ...) register(kind##n, ##__VA_ARGS__)
#line 100 "scene"

namespace scene {
static const uint LIGHTS = 2 + COMMON;
static const uint2 GRID = {2, (uint)2.5};
enum class Kind : uint { Point, Spot = LIGHTS, Count };
struct Base { double time; float3 position; };
struct Light : Base {
    Kind kind;
    uint shadowed : 1, layer : 7;
    float1x2 range;
    float radius() { return range[0][1]; }
};
}
using namespace scene;

template <typename T, int N = 2> struct List { T items[N]; };
typedef struct { min16float2 uv; } Corner;
struct Material { Texture2D albedo; SamplerState filter; };
interface Shape { float area(); };

#pragma pack_matrix(row_major)
cbuffer Frame : SLOT(b, 1, space2) {
    float4x3 view : packoffset(c1);
    float exposure : packoffset(c0.x);
    column_major matrix<float, 2, 2> twist : packoffset(c5);
};
ConstantBuffer<List<vector<float, 3>, (int)Kind::Count> > points : SLOT(b, 2);
StructuredBuffer<Light> lights[GRID.y] : SLOT(t, 0);
RWStructuredBuffer<Corner> corners;
Texture2DMS<uint4, 4> samples : register(t8);
const float weights[] = {1, 2, 1};
float4 tint : register(c4);
Material material;

struct Vertex { float3 position : POSITION; float4x3 world : WORLD1; uint id : SV_VertexID; };

[RootSignature(TEXT(CBV(b1, space = 2)))]
float4 main(Vertex vertex, in float2 uv[2] : TEXCOORD2, out float fog : FOG) : SV_Position {
    fog = exposure + points.items[0].x + lights[0][0].radius() + corners[0].uv.x + tint.x;
    return float4(vertex.position, 1);
}
