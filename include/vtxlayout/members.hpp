/* The vtx_type of a C++ type, and VTX_MEMBER. Include vtxlayout.hpp, which includes this. */
#ifndef VTXLAYOUT_MEMBERS_HPP
#define VTXLAYOUT_MEMBERS_HPP

#include "layout.h"

#include <array>
#include <cstddef>
#include <type_traits>

/* A member of your own struct, as a vtx_field for VTX_RULES_HOST. Its type, offset, lengths and
 * strides come from the compiler. An array, or a std::array, is an array: float[3] is no vec3. */
#define VTX_MEMBER(Struct, member) VTX_MEMBER_AS(Struct, member, VTX_TYPE_NONE)

/* The same, for a member whose C++ type does not say what it holds: a float[3] as VTX_VEC3F, or a
 * uint32_t as VTX_HEX_RGBA. A type that the member cannot hold does not compile. */
#define VTX_MEMBER_AS(Struct, member, type)                                                        \
    ::vtx::detail::host_field<decltype(Struct::member), type>(#member, offsetof(Struct, member))

namespace vtx {

/* Says what a C++ type holds. Numbers, bools and enums are known. Specialise it for your own types,
 * by deriving from one of the three structs below:
 *
 *   template <> struct vtx::type_of<Vec3> : vtx::vector_of<float, 3> {};
 *
 * For a struct that is a member of others, list its fields instead. `name` may be left out.
 *
 *   template <> struct vtx::type_of<Light> {
 *       static constexpr const char *name = "Light";
 *       static constexpr vtx_field fields[] = {VTX_MEMBER(Light, color), VTX_MEMBER(Light, range)};
 *   };
 */
template <class T, class Enable = void> struct type_of {};

template <vtx_type Type> struct type_is {
    static constexpr vtx_type type = Type;
    static constexpr bool row_major = false;
    static constexpr uint32_t matrix_stride = 0;
};

namespace detail {

/* As VTX_MAT, whose casts would trip a project's -Wold-style-cast. */
constexpr vtx_type with_shape(vtx_type scalar, int columns, int rows) {
    return static_cast<vtx_type>(static_cast<int>(scalar) | (rows - 1) << 8 | (columns - 1) << 12);
}

} // namespace detail

/* The C++ type must start with the components. Padding may follow them. */
template <class Scalar, int Components>
struct vector_of : type_is<detail::with_shape(type_of<Scalar>::type, 1, Components)> {
    static_assert(type_of<Scalar>::type <= VTX_SNORM16, "the components must be plain scalars");
    static_assert(Components >= 1 && Components <= 4, "a vector has 1 to 4 components");
};

/* Stride is the bytes from one column to the next, or from one row if RowMajor; 0 means packed. */
template <class Scalar, int Columns, int Rows, bool RowMajor = false, uint32_t Stride = 0>
struct matrix_of : type_is<detail::with_shape(vector_of<Scalar, 1>::type, Columns, Rows)> {
    static_assert(Columns >= 2 && Columns <= 4 && Rows >= 2 && Rows <= 4,
                  "a matrix has 2 to 4 columns and rows");
    static constexpr bool row_major = RowMajor;
    static constexpr uint32_t matrix_stride =
        // NOLINTNEXTLINE(bugprone-branch-clone): a square matrix has both alike
        Stride == sizeof(Scalar) * size_t{RowMajor ? Columns : Rows} ? 0 : Stride;
};

namespace detail {

constexpr vtx_type integer_type(size_t size, bool is_signed) {
    if (is_signed)
        return size == 1 ? VTX_I8 : size == 2 ? VTX_I16 : size == 4 ? VTX_I32 : VTX_I64;
    return size == 1 ? VTX_U8 : size == 2 ? VTX_U16 : size == 4 ? VTX_U32 : VTX_U64;
}

} // namespace detail

template <> struct type_of<bool> : type_is<VTX_BOOL> {};
template <> struct type_of<float> : type_is<VTX_F32> {};
template <> struct type_of<double> : type_is<VTX_F64> {};
template <class T>
struct type_of<T, std::enable_if_t<std::is_integral_v<T> && sizeof(T) <= 8>>
    : type_is<detail::integer_type(sizeof(T), std::is_signed_v<T>)> {};
template <class T>
struct type_of<T, std::enable_if_t<std::is_enum_v<T>>> : type_of<std::underlying_type_t<T>> {};

namespace detail {

constexpr vtx_type scalar_of(vtx_type type) {
    return static_cast<vtx_type>(type & 0xff);
}

constexpr size_t columns_of(vtx_type type) {
    return static_cast<size_t>(type >> 12) + 1;
}

constexpr size_t rows_of(vtx_type type) {
    return static_cast<size_t>(type >> 8 & 0xf) + 1;
}

constexpr size_t scalar_size(vtx_type type) {
    const vtx_type s = scalar_of(type);
    if (s == VTX_BOOL || s == VTX_I8 || s == VTX_U8 || s == VTX_UNORM8 || s == VTX_SNORM8)
        return 1;
    if (s == VTX_F16 || s == VTX_I16 || s == VTX_U16 || s == VTX_UNORM16 || s == VTX_SNORM16 ||
        s == VTX_OCT_SNORM8X2)
        return 2;
    return s == VTX_F64 || s == VTX_I64 || s == VTX_U64 ? 8 : s == VTX_SRGB8X3 ? 3 : 4;
}

/* Of one value in a source, where it is packed and a bool is one byte. */
constexpr size_t size_of(vtx_type type) {
    return scalar_size(type) * columns_of(type) * rows_of(type);
}

/* Scalars hold their own kind. Integers also hold the types that C++ lacks: halves, normalized
 * values and packed ones. */
constexpr bool can_hold(vtx_type holder, vtx_type held) {
    const bool is_integer = scalar_of(holder) >= VTX_I8 && scalar_of(holder) <= VTX_U64;
    const bool is_encoded = scalar_of(held) == VTX_F16 || scalar_of(held) >= VTX_UNORM8;
    return scalar_of(holder) == scalar_of(held) || (is_integer && is_encoded);
}

template <class T, class = void> inline constexpr bool is_value = false;
template <class T>
inline constexpr bool is_value<T, std::void_t<decltype(type_of<T>::type)>> = true;

template <class T, class = void> inline constexpr bool has_fields = false;
template <class T>
inline constexpr bool has_fields<T, std::void_t<decltype(type_of<T>::fields)>> = true;

template <class T, class = void> inline constexpr const char *name_of = nullptr;
template <class T>
inline constexpr const char *name_of<T, std::void_t<decltype(type_of<T>::name)>> = type_of<T>::name;

template <class T>
inline constexpr vtx_struct_desc desc_of = {name_of<T>, type_of<T>::fields,
                                            std::extent_v<decltype(type_of<T>::fields)>, sizeof(T)};

template <class T> struct array_traits { static constexpr uint32_t length = 0; };
template <class T, size_t N> struct array_traits<T[N]> {
    static constexpr uint32_t length = N;
    using element = std::remove_cv_t<T>;
};
template <class T, size_t N> struct array_traits<std::array<T, N>> : array_traits<T[N]> {};

/* A std::array that has its own type_of is one value, and not an array. */
template <class T> inline constexpr bool is_array = array_traits<T>::length > 0 && !is_value<T>;

/* Whether T is nothing but values in a row, as a source must be. */
template <class T> constexpr bool is_packed() {
    if constexpr (is_array<T>)
        return is_packed<typename array_traits<T>::element>();
    else if constexpr (is_value<T>)
        return sizeof(T) == size_of(type_of<T>::type);
    else
        return false;
}

template <class T> constexpr vtx_type innermost_type() {
    if constexpr (is_array<T>)
        return innermost_type<typename array_traits<T>::element>();
    else if constexpr (is_value<T>)
        return type_of<T>::type;
    else
        return VTX_TYPE_NONE;
}

/* The field, without its name and offset, for a scalar, a vector or a matrix. */
template <class T, vtx_type As> constexpr vtx_field describe_value() {
    using traits = type_of<T>;
    constexpr size_t lines = traits::row_major ? rows_of(traits::type) : columns_of(traits::type);
    static_assert(sizeof(T) >= size_of(traits::type) && sizeof(T) >= lines * traits::matrix_stride,
                  "vtx::type_of describes more bytes than this type has");
    static_assert(As == VTX_TYPE_NONE || size_of(As) == size_of(traits::type),
                  "the vtx_type differs in size from the C++ type");
    vtx_field field{};
    field.type = As == VTX_TYPE_NONE ? traits::type : As;
    field.row_major = traits::row_major;
    field.matrix_stride = traits::matrix_stride;
    return field;
}

/* The same for any T. `As` stands for the innermost values, or for whole arrays of its size. */
template <class T, vtx_type As> constexpr vtx_field describe() {
    static_assert(As == VTX_TYPE_NONE || can_hold(innermost_type<T>(), As),
                  "the C++ type cannot hold this vtx_type");
    vtx_field field{};
    if constexpr (is_value<T>) {
        field = describe_value<T, As>();
    } else if constexpr (As != VTX_TYPE_NONE && is_packed<T>() && sizeof(T) == size_of(As)) {
        field.type = As;
    } else if constexpr (is_array<T>) {
        using element = typename array_traits<T>::element;
        constexpr vtx_field inner = describe<element, As>();
        static_assert(inner.array[VTX_MAX_ARRAY_RANK - 1] == 0, "too many array dimensions");
        field = inner;
        for (size_t i = 1; i < VTX_MAX_ARRAY_RANK; i++) {
            field.array[i] = inner.array[i - 1];
            field.array_stride[i] = inner.array_stride[i - 1];
        }
        field.array[0] = array_traits<T>::length;
        field.array_stride[0] = is_packed<element>() ? 0 : sizeof(element);
    } else if constexpr (has_fields<T>) {
        field.nested = &desc_of<T>;
    } else {
        static_assert(has_fields<T>, "this type is unknown: specialise vtx::type_of for it");
    }
    return field;
}

template <class T, vtx_type As> constexpr vtx_field host_field(const char *name, size_t offset) {
    vtx_field field = describe<std::remove_cv_t<T>, As>();
    field.name = name;
    field.offset = static_cast<uint32_t>(offset);
    return field;
}

} // namespace detail
} // namespace vtx

#endif
