/* libvtxlayout for C++17: owning handles, and descriptions that take their types from your own.
 *
 * The functions here only fill the C API's structs or call its functions, so the C headers give the
 * rules, and the two APIs mix freely. If a function has no parameter for an option, set that member
 * of the struct that it returns. Nothing throws: a failure is an empty handle or false, with the
 * reason in *error.
 *
 * A "container" is anything that works with std::data and std::size: a vector, an array or a
 * span. */
#ifndef VTXLAYOUT_HPP
#define VTXLAYOUT_HPP

#include "vtxlayout.h"
#include "vtxlayout/members.hpp"

#include <initializer_list>
#include <iterator>
#include <memory>
#include <string_view>
#include <utility>

namespace vtx {

struct deleter {
    void operator()(vtx_layout *layout) const noexcept {
        vtx_layout_destroy(layout);
    }
    void operator()(vtx_shader *shader) const noexcept {
        vtx_shader_destroy(shader);
    }
    void operator()(vtx_writer *writer) const noexcept {
        vtx_writer_destroy(writer);
    }
    void operator()(vtx_converter *converter) const noexcept {
        vtx_converter_destroy(converter);
    }
};

/* Each also takes what a C call made: vtx::layout_ptr(vtx_layout_create_like(...)). */
using layout_ptr = std::unique_ptr<vtx_layout, deleter>;
using shader_ptr = std::unique_ptr<vtx_shader, deleter>;
using writer_ptr = std::unique_ptr<vtx_writer, deleter>;
using converter_ptr = std::unique_ptr<vtx_converter, deleter>;

namespace detail {

/* With its const, if the container gives only const access. */
template <class Container>
using element_of = std::remove_pointer_t<decltype(std::data(std::declval<Container &>()))>;

template <class T, class = void> inline constexpr bool is_container = false;
template <class T> inline constexpr bool is_container<T, std::void_t<element_of<T>>> = true;

template <class Container> constexpr size_t bytes_in(Container &container) {
    return std::size(container) * sizeof(element_of<Container>);
}

/* For the forwarded type of a container whose address is kept. A temporary span is fine. */
template <class Container> constexpr void refuse_temporary() {
    static_assert(std::is_lvalue_reference_v<Container> ||
                      (std::is_trivially_destructible_v<Container> &&
                       array_traits<std::remove_cv_t<Container>>::length == 0),
                  "the values would not outlive this call: keep them in a variable");
}

template <class Byte> struct memory {
    Byte *data;
    size_t size;

    memory(Byte *start, size_t byte_count) : data(start), size(byte_count) {
    }
    template <class Container, class Element = element_of<Container>>
    // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): a `memory` is no container
    memory(Container &&container) : data(std::data(container)), size(bytes_in(container)) {
        static_assert(std::is_trivially_copyable_v<Element>, "the elements are not plain bytes");
    }
};

} // namespace detail

/* For parameters only: a container, or {pointer, size in bytes}, as for mapped GPU memory. */
using bytes = detail::memory<void>;
using const_bytes = detail::memory<const void>;

/* For parameters only: a container of T, or a list in braces. */
template <class T> struct list {
    const T *data;
    size_t size;

    list(std::initializer_list<T> items) : data(std::data(items)), size(items.size()) {
    }
    template <class Container, class = detail::element_of<const Container>>
    list(const Container &items) : data(std::data(items)), size(std::size(items)) {
    }
};

/* A container of values that you have only a pointer to, as from a file loader. */
template <class T> class span {
  public:
    constexpr span(T *values, size_t count) : first(values), length(count) {
    }
    constexpr T *data() const {
        return first;
    }
    constexpr size_t size() const {
        return length;
    }

  private:
    T *first;
    size_t length;
};

/* ---- Layouts and shaders ---- */

/* `length` makes it an array. */
constexpr vtx_field field(const char *name, vtx_type type, uint32_t length = 0) {
    vtx_field made{};
    made.name = name;
    made.type = type;
    made.array[0] = length;
    return made;
}

inline layout_ptr create_layout(vtx_rules rules, list<vtx_field> fields, vtx_error *error) {
    const vtx_struct_desc desc = {nullptr, fields.data, fields.size, 0};
    return layout_ptr(vtx_layout_create(&desc, rules, nullptr, error));
}

/* The layout of your own struct, from a VTX_MEMBER for each member. */
template <class Struct> layout_ptr host_layout(list<vtx_field> members, vtx_error *error) {
    const vtx_struct_desc desc = {detail::name_of<Struct>, members.data, members.size,
                                  sizeof(Struct)};
    return layout_ptr(vtx_layout_create(&desc, VTX_RULES_HOST, nullptr, error));
}

/* The same, from the fields of type_of<Struct>. */
template <class Struct> layout_ptr host_layout(vtx_error *error) {
    return host_layout<Struct>(type_of<Struct>::fields, error);
}

/* From text in GLSL, HLSL or WGSL. GLSL and HLSL need the stage only for their vertex inputs. For
 * defines and includes, fill a vtx_shader_desc. */
inline shader_ptr create_shader(vtx_language language, vtx_stage stage, std::string_view text,
                                vtx_error *error) {
    vtx_shader_desc desc{};
    desc.language = language;
    desc.stage = stage;
    desc.code = text.data();
    desc.size = text.size();
    return shader_ptr(vtx_shader_create(&desc, nullptr, error));
}

inline shader_ptr shader_from_spirv(const_bytes code, vtx_error *error) {
    return shader_ptr(vtx_shader_from_spirv(code.data, code.size, nullptr, error));
}

/* ---- Sources and targets ----
 *
 * They point into your containers, and copy nothing. Each takes the vtx_type from the C++ type.
 * Where that does not say enough, name the type: source<VTX_HEX_RGBA>("tint", words). This also
 * groups plain numbers into values: source<VTX_VEC3F>("position", floats) takes three floats for
 * each record. */

namespace detail {

/* Fills what vtx_source and vtx_target share, for `count` values of T. */
template <class Column, vtx_type As, class T>
Column column(const char *path, T *first, size_t count, size_t stride) {
    using value = std::remove_cv_t<T>;
    constexpr vtx_field described = describe<value, As>();
    static_assert(described.type != VTX_TYPE_NONE,
                  "name one member of the struct, or use a converter");
    static_assert(described.matrix_stride == 0 && described.array_stride[0] == 0,
                  "padded columns and padded array elements need a converter");
    Column made{};
    made.path = path;
    made.type = described.type;
    made.data = first;
    made.size = count > 0 ? (count - 1) * stride + sizeof(T) : 0;
    made.stride = stride;
    made.length = described.array[0];
    made.row_major = described.row_major;
    return made;
}

template <class Column, vtx_type As, class Container>
Column column_of_elements(const char *path, Container &&values) {
    refuse_temporary<Container>();
    using element = std::remove_cv_t<element_of<Container>>;
    if constexpr (As != VTX_TYPE_NONE && std::is_arithmetic_v<element>) {
        static_assert(can_hold(type_of<element>::type, As) && size_of(As) % sizeof(element) == 0,
                      "the C++ type cannot hold this vtx_type");
        auto made = column<Column, VTX_TYPE_NONE>(path, std::data(values), std::size(values),
                                                  sizeof(element));
        made.type = As;
        made.stride = size_of(As);
        return made;
    } else {
        return column<Column, As>(path, std::data(values), std::size(values), sizeof(element));
    }
}

template <class Column, vtx_type As, class Container, class Member, class Struct>
Column column_of_members(const char *path, Container &&structs, Member Struct::*member) {
    refuse_temporary<Container>();
    const size_t count = std::size(structs);
    auto *first = count > 0 ? std::addressof(std::data(structs)->*member) : nullptr;
    return column<Column, As>(path, first, count, sizeof(element_of<Container>));
}

template <class T> vtx_indices indices_at(T *first, size_t count, size_t stride) {
    const auto values = column<vtx_source, VTX_TYPE_NONE>(nullptr, first, count, stride);
    constexpr vtx_type type = type_of<std::remove_cv_t<T>>::type;
    static_assert(type == VTX_U8 || type == VTX_U16 || type == VTX_U32,
                  "indices are unsigned, of 8, 16 or 32 bits");
    vtx_indices made{};
    made.type = type;
    made.data = values.data;
    made.size = values.size;
    made.count = count;
    made.stride = stride;
    return made;
}

} // namespace detail

/* One value for each record. */
template <vtx_type As = VTX_TYPE_NONE, class Container>
vtx_source source(const char *path, Container &&values) {
    return detail::column_of_elements<vtx_source, As>(path, std::forward<Container>(values));
}

/* One member of each struct: source("uv", vertices, &Vertex::uv). */
template <vtx_type As = VTX_TYPE_NONE, class Container, class Member, class Struct>
vtx_source source(const char *path, Container &&structs, Member Struct::*member) {
    return detail::column_of_members<vtx_source, As>(path, std::forward<Container>(structs),
                                                     member);
}

/* One value for every record. */
template <vtx_type As = VTX_TYPE_NONE, class T> vtx_source constant(const char *path, T &&value) {
    static_assert(std::is_lvalue_reference_v<T>,
                  "the value would not outlive this call: keep it in a variable");
    auto made = detail::column<vtx_source, As>(path, std::addressof(value), 1, 0);
    made.constant = true;
    return made;
}

template <vtx_type As = VTX_TYPE_NONE, class Container>
vtx_target target(const char *path, Container &&values) {
    return detail::column_of_elements<vtx_target, As>(path, std::forward<Container>(values));
}

template <vtx_type As = VTX_TYPE_NONE, class Container, class Member, class Struct>
vtx_target target(const char *path, Container &&structs, Member Struct::*member) {
    return detail::column_of_members<vtx_target, As>(path, std::forward<Container>(structs),
                                                     member);
}

template <class Container> vtx_indices indices(Container &&values) {
    detail::refuse_temporary<Container>();
    return detail::indices_at(std::data(values), std::size(values),
                              sizeof(detail::element_of<Container>));
}

/* One member of each struct: indices(corners, &Corner::normal). */
template <class Container, class Member, class Struct>
vtx_indices indices(Container &&structs, Member Struct::*member) {
    detail::refuse_temporary<Container>();
    const size_t count = std::size(structs);
    return detail::indices_at(count > 0 ? std::addressof(std::data(structs)->*member) : nullptr,
                              count, sizeof(detail::element_of<Container>));
}

/* ---- Writing and reading ---- */

constexpr vtx_range range(size_t count, size_t first = 0) {
    vtx_range made{};
    made.count = count;
    made.first = first;
    return made;
}

/* The bytes to allocate for the records. 0 if the range is bad, which a write then explains. */
inline size_t buffer_size(const vtx_layout *layout, vtx_range records = range(1)) {
    size_t size = 0;
    return vtx_buffer_size(layout, records, &size, nullptr) ? size : 0;
}

[[nodiscard]] inline bool write_records(const vtx_layout *layout, bytes buffer, vtx_range records,
                                        list<vtx_source> sources, vtx_error *error) {
    return vtx_write_records(layout, buffer.data, buffer.size, records, sources.data, sources.size,
                             error);
}

[[nodiscard]] inline bool update_records(const vtx_layout *layout, bytes buffer, vtx_range records,
                                         list<vtx_source> sources, vtx_error *error) {
    return vtx_update_records(layout, buffer.data, buffer.size, records, sources.data, sources.size,
                              error);
}

[[nodiscard]] inline bool read_records(const vtx_layout *layout, const_bytes buffer,
                                       vtx_range records, list<vtx_target> targets,
                                       vtx_error *error) {
    return vtx_read_records(layout, buffer.data, buffer.size, records, targets.data, targets.size,
                            error);
}

[[nodiscard]] inline bool write_indices(vtx_type type, bytes buffer, const vtx_indices &values,
                                        vtx_error *error) {
    return vtx_write_indices(type, buffer.data, buffer.size, &values, error);
}

/* Only the sources' paths, types and options are used, so their containers may still be empty. */
inline writer_ptr create_writer(const vtx_layout *layout, list<vtx_source> sources,
                                vtx_error *error) {
    vtx_writer_desc desc{};
    desc.layout = layout;
    desc.sources = sources.data;
    desc.source_count = sources.size;
    return writer_ptr(vtx_writer_create(&desc, nullptr, error));
}

/* The first `count` values of each source, for the buffer's records from `base_record` on. */
constexpr vtx_batch batch(size_t count, size_t base_record = 0) {
    vtx_batch made{};
    made.count = count;
    made.base_record = base_record;
    return made;
}

/* The sources must be like those that the writer was made with, in the same order, or the call
 * fails. They take the place of the batch's streams. */
template <size_t Count>
[[nodiscard]] bool write(const vtx_writer *writer, bytes buffer, vtx_batch records,
                         const vtx_source (&sources)[Count], vtx_error *error) {
    vtx_stream streams[Count];
    for (size_t i = 0; i < Count; i++) {
        const vtx_source &source = sources[i];
        streams[i] = {source.data, source.size, source.indices, source.scale, source.bias};
    }
    records.streams = streams;
    records.stream_count = Count;
    return vtx_writer_check_sources(writer, sources, Count, error) &&
           vtx_write(writer, buffer.data, buffer.size, &records, error);
}

inline converter_ptr create_converter(const vtx_layout *to, const vtx_layout *from,
                                      vtx_missing missing, vtx_error *error) {
    const vtx_converter_desc desc = {to, from, missing};
    return converter_ptr(vtx_converter_create_with(&desc, nullptr, error));
}

inline converter_ptr create_converter(const vtx_layout *to, const vtx_layout *from,
                                      vtx_error *error) {
    return create_converter(to, from, VTX_MISSING_REFUSE, error);
}

[[nodiscard]] inline bool convert(const vtx_converter *converter, bytes to, const_bytes from,
                                  vtx_range records, vtx_error *error) {
    return vtx_convert(converter, to.data, to.size, from.data, from.size, records, error);
}

/* One struct, as for a uniform block. */
template <class Struct>
[[nodiscard]] bool convert(const vtx_converter *converter, bytes to, const Struct &from,
                           vtx_error *error) {
    static_assert(std::is_class_v<Struct> && !detail::is_container<Struct>,
                  "pass the struct itself; a container of them needs a range");
    return convert(converter, to, {std::addressof(from), sizeof from}, range(1), error);
}

} // namespace vtx

#endif
