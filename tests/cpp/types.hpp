/* An engine's own types, as the C++ tests know them. */
#ifndef TESTS_CPP_TYPES_HPP
#define TESTS_CPP_TYPES_HPP

#include <vtxlayout.hpp>

struct Vec3 {
    float x, y, z;
};
struct alignas(16) PaddedVec3 {
    float x, y, z;
};
struct Affine { /* three rows of four */
    float rows[3][4];
};
struct PaddedMat3 {
    PaddedVec3 columns[3];
};
struct Light {
    Vec3 color;
    float range;
    const char *label; /* not for the GPU */
};

template <> struct vtx::type_of<Vec3> : vtx::vector_of<float, 3> {};
template <> struct vtx::type_of<PaddedVec3> : vtx::vector_of<float, 3> {};
template <> struct vtx::type_of<Affine> : vtx::matrix_of<float, 4, 3, true> {};
template <> struct vtx::type_of<PaddedMat3> : vtx::matrix_of<float, 3, 3, false, 16> {};
template <> struct vtx::type_of<Light> {
    static constexpr const char *name = "Light";
    static constexpr vtx_field fields[] = {VTX_MEMBER(Light, color), VTX_MEMBER(Light, range)};
};

#endif
