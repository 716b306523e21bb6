#include "emit/assertions.h"

#include "core/layout/field.h"
#include "core/layout/layout.h"
#include "core/layout/path.h"
#include "core/layout/place.h"
#include "core/layout/range.h"
#include "emit/names.h"
#include "language/marks.h"

#include <inttypes.h>
#include <string.h>

/* C++'s offsetof cannot index a std::array, so there the offset is taken in the element's type. */
static const char offset_in_macro[] =
    "#ifdef __cplusplus\n"
    "#include <type_traits>\n"
    "#define VTX_OFFSET_IN(root, outer, member) \\\n"
    "    offsetof(std::remove_reference<decltype(((root *)0)->outer)>::type, member)\n"
    "#else\n"
    "#define VTX_OFFSET_IN(root, outer, member) \\\n"
    "    (offsetof(root, outer.member) - offsetof(root, outer))\n"
    "#endif\n";

typedef struct asserter {
    const char *type;
    vtx_text *text;
    vtx_error *error;
} asserter;

/* "lights[0].color" */
static void put_path(vtx_text *text, const vtx_trail *trail) {
    if (trail->outer) {
        put_path(text, trail->outer);
        vtx_put(text, ".");
    }
    vtx_put(text, "%s", trail->name);
    for (uint32_t i = 0; i < trail->indices; i++)
        vtx_put(text, "[0]");
}

/* Ends the condition, and starts the message with the member's name. */
static void begin_message(const asserter *a, const vtx_trail *trail) {
    vtx_put(a->text, ", \"%s.", a->type);
    put_path(a->text, trail);
}

static void assert_offset(const asserter *a, const vtx_trail *trail, uint32_t offset) {
    vtx_put(a->text, "static_assert(%s(%s, ", trail->outer ? "VTX_OFFSET_IN" : "offsetof", a->type);
    if (trail->outer) {
        put_path(a->text, trail->outer);
        vtx_put(a->text, ", ");
    }
    vtx_put(a->text, "%s) == %" PRIu32, trail->name, offset);
    begin_message(a, trail);
    vtx_put(a->text, " must be at offset %" PRIu32 "%s\");\n", offset,
            trail->outer ? " of its struct" : "");
}

static void put_size_is(const asserter *a, const vtx_trail *trail, uint64_t size) {
    vtx_put(a->text, "sizeof(((%s *)0)->", a->type);
    put_path(a->text, trail);
    vtx_put(a->text, ") == %" PRIu64, size);
}

/* Either size will do; they may be the same. */
static void assert_size(const asserter *a, const vtx_trail *trail, uint64_t size, uint64_t padded) {
    vtx_put(a->text, "static_assert(");
    put_size_is(a, trail, size);
    if (padded != size) {
        vtx_put(a->text, " || ");
        put_size_is(a, trail, padded);
    }
    begin_message(a, trail);
    vtx_put(a->text, " must take %" PRIu64, size);
    if (padded != size)
        vtx_put(a->text, " or %" PRIu64, padded);
    vtx_put(a->text, " bytes\");\n");
}

/* With the padding after the last element or column, or a fourth component after three. */
static uint64_t padded_size(const vtx_member *member) {
    const vtx_type_info info = vtx_type_describe(member->type);
    if (member->array[0] != 0)
        return (uint64_t)member->array[0] * member->array_stride[0];
    if (member->matrix_stride != 0)
        return (uint64_t)(member->row_major ? info.rows : info.columns) * member->matrix_stride;
    const uint64_t size = vtx_natural_size(member);
    return info.rows == 3 && size % 3 == 0 ? size / 3 * 4 : size;
}

/* A user's struct has the matrix or the array itself where Slang wraps it in a struct. */
static const vtx_member *without_wrappers(const vtx_member *member) {
    while (member->nested && member->array[0] == 0 && member->nested->member_count == 1 &&
           vtx_is_wrapper_name(member->nested->name))
        member = member->nested->members;
    return member;
}

static bool has_own_members(const vtx_member *member) {
    return member->nested && !vtx_is_wrapper_name(member->nested->name);
}

/* `room` reaches to the next member. Not inlined, to keep the frames of the recursion small. */
static VTX_NOINLINE void assert_sizes(const asserter *a, const vtx_member *member, vtx_trail trail,
                                      uint64_t room) {
    const bool is_runtime_sized = member->array[0] == VTX_RUNTIME_SIZED;
    const bool is_lone_struct = has_own_members(member) && member->array[0] == 0;
    if (!is_runtime_sized && !is_lone_struct) {
        const uint64_t size = vtx_natural_size(member);
        const uint64_t padded = padded_size(member);
        assert_size(a, &trail, size, padded > size && padded <= room ? padded : size);
    }
    /* An array of numbers may be declared in any shape, such as one flat array. */
    const uint32_t levels =
        has_own_members(member) ? vtx_array_rank(member->array) : is_runtime_sized;
    for (uint32_t i = 0; i < levels; i++) {
        trail.indices = i + 1;
        assert_size(a, &trail, member->array_stride[i], member->array_stride[i]);
    }
}

static bool assert_members(const asserter *a, const vtx_layout *layout, const vtx_trail *outer) {
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = vtx_member_by_offset(layout, i);
        if (vtx_member_is_padding(member))
            continue;
        vtx_trail trail = {outer, member->name, 0};
        if (!vtx_check_member_name(VTX_LANGUAGE_C, layout, &trail, a->error))
            return false;
        trail.name = vtx_emitted_name(member->name);
        const uint64_t room = i + 1 < layout->member_count
                                  ? vtx_member_by_offset(layout, i + 1)->offset - member->offset
                                  : UINT64_MAX;
        assert_offset(a, &trail, member->offset);
        member = without_wrappers(member);
        assert_sizes(a, member, trail, room);
        trail.indices = vtx_array_rank(member->array);
        if (has_own_members(member) && !assert_members(a, member->nested, &trail))
            return false;
    }
    return true;
}

/* "Light", "struct Light" or "scene::Light". */
static bool is_type_name(const char *name) {
    if (strlen(name) > VTX_MAX_NAME_LENGTH)
        return false;
    name += strncmp(name, "struct ", strlen("struct ")) == 0 ? strlen("struct ") : 0;
    name += strncmp(name, "::", 2) == 0 ? 2 : 0;
    for (;; name += 2) {
        const size_t length = vtx_identifier_length(name);
        name += length;
        if (length == 0 || strncmp(name, "::", 2) != 0)
            return length > 0 && *name == '\0';
    }
}

bool vtx_write_assertions(const vtx_assertions_desc *desc, vtx_text *text, vtx_error *error) {
    if (!is_type_name(desc->type))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "\"%.100s\" is not a type's name such as Light, struct Light or "
                        "scene::Light; give a template an alias",
                        desc->type);
    const vtx_layout *layout = desc->layout;
    uint32_t stride = desc->is_element && !vtx_runtime_array(layout) ? layout->stride : 0;
    const vtx_member *array = vtx_runtime_array(layout);
    if (array && layout->member_count == 1 && has_own_members(array) && array->array[1] == 0) {
        stride = array->array_stride[0];
        layout = array->nested;
    }
    bool has_structs = false;
    for (size_t i = 0; i < layout->member_count; i++)
        has_structs |= layout->members[i].nested != NULL;

    vtx_put(text, "#include <assert.h>\n#include <stddef.h>\n%s\n",
            has_structs ? offset_in_macro : "");
    if (!assert_members(&(asserter){desc->type, text, error}, layout, NULL))
        return false;
    if (stride != 0)
        vtx_put(text,
                "static_assert(sizeof(%s) == %" PRIu32 ", \"%s must take %" PRIu32 " bytes\");\n",
                desc->type, stride, desc->type, stride);
    vtx_put(text, "%s", has_structs ? "#undef VTX_OFFSET_IN\n" : "");
    return true;
}
