/* glm's vectors, matrices and quaternions for vtxlayout.hpp, packed or aligned. Needs glm 0.9.9. */
#ifndef VTXLAYOUT_ADAPTERS_GLM_HPP
#define VTXLAYOUT_ADAPTERS_GLM_HPP

#include "../../vtxlayout.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace vtx {

template <glm::length_t Length, class T, glm::qualifier Q>
struct type_of<glm::vec<Length, T, Q>> : vector_of<T, Length> {};

/* An aligned matrix of three rows pads each column. */
template <glm::length_t Columns, glm::length_t Rows, class T, glm::qualifier Q>
struct type_of<glm::mat<Columns, Rows, T, Q>>
    : matrix_of<T, Columns, Rows, false, sizeof(glm::vec<Rows, T, Q>)> {};

/* A quaternion is the vector (x, y, z, w). */
template <class T, glm::qualifier Q> struct type_of<glm::qua<T, Q>> : vector_of<T, 4> {
    using quaternion = glm::qua<T, Q>;
    static_assert(offsetof(quaternion, x) == 0,
                  "this glm keeps a quaternion's w first: copy it to a glm::vec4");
};

} // namespace vtx

#endif
