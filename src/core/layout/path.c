#include "core/layout/path.h"

#include "core/base/arithmetic.h"
#include "core/layout/place.h"
#include "core/layout/suggest.h"

#include <inttypes.h>
#include <string.h>

#define REFUSE_PATH(error, status, path, ...)                                                      \
    (vtx_report_at(error, status, &(vtx_trail){NULL, path, 0}, __VA_ARGS__), NULL)

bool vtx_member_is_padding(const vtx_member *member) {
    return member->name[0] == '_' && strncmp(member->name, "_pad", strlen("_pad")) == 0;
}

vtx_member vtx_layout_as_member(const vtx_layout *layout) {
    return (vtx_member){.name = layout->name,
                        .nested = layout,
                        .align = layout->align,
                        .size = layout->size,
                        .rules = layout->rules};
}

vtx_member vtx_member_element(const vtx_member *array) {
    vtx_member element = *array;
    for (size_t i = 0; i < VTX_MAX_ARRAY_RANK; i++) {
        const bool is_last = i + 1 == VTX_MAX_ARRAY_RANK;
        element.array[i] = is_last ? 0 : array->array[i + 1];
        element.array_stride[i] = is_last ? 0 : array->array_stride[i + 1];
    }
    element.size = (uint32_t)vtx_natural_size(&element);
    while (element.align > 1 && (array->array_stride[0] & (element.align - 1)) != 0)
        element.align /= 2; /* a field's `align` holds only for the first element */
    return element;
}

static const char *kind_name(const vtx_member *member) {
    return member->nested ? "a struct" : vtx_type_name(member->type);
}

static VTX_NOINLINE const char *refuse_name(const vtx_member *holder, const char *path,
                                            const char *name, size_t length, vtx_error *error) {
    if (!error)
        return NULL;
    const vtx_short_name holder_name = vtx_shorten(holder->name, strlen(holder->name));
    if (length == 0 && *path == '\0')
        return REFUSE_PATH(error, VTX_ERROR_ARGUMENT, "path", "is empty; it must name a member");
    if (length == 0)
        return REFUSE_PATH(error, VTX_ERROR_ARGUMENT, path,
                           "a name is missing after %zu characters", (size_t)(name - path));
    if (holder->array[0] != 0)
        return REFUSE_PATH(
            error, VTX_ERROR_NOT_FOUND, path,
            "\"%s\" is an array; it needs an index, such as [0], before a member's name",
            holder_name.text);
    if (!holder->nested)
        return REFUSE_PATH(error, VTX_ERROR_NOT_FOUND, path, "\"%s\" is %s, which has no members",
                           holder_name.text, kind_name(holder));
    if (name == path && strncmp(holder->name, name, length) == 0 && holder->name[length] == '\0')
        return REFUSE_PATH(error, VTX_ERROR_NOT_FOUND, path,
                           "no member \"%s\"; the path starts inside it, so leave that name out",
                           holder_name.text);
    return REFUSE_PATH(error, VTX_ERROR_NOT_FOUND, path, "no member \"%s\"; %s",
                       vtx_shorten(name, length).text,
                       vtx_suggest_member(holder->nested, name, length).text);
}

/* The two steps move *end from `from`, which may be end->member, and give the rest of the path, or
 * NULL for an error. */

static const char *follow_name(const vtx_member *from, const char *path, const char *name,
                               vtx_path_end *end, vtx_error *error) {
    size_t length = 0;
    while (name[length] != '\0' && name[length] != '.' && name[length] != '[')
        length++;
    const vtx_member *member =
        from->nested && from->array[0] == 0 ? vtx_member_named(from->nested, name, length) : NULL;
    if (!member)
        return refuse_name(from, path, name, length, error);
    const uint32_t offset = from->offset + member->offset;
    end->member = *member;
    end->member.offset = offset;
    end->elements_left = 0;
    end->element_stride = 0;
    return name + length;
}

static VTX_NOINLINE const char *follow_index(const vtx_member *from, const char *path,
                                             const char *digits, vtx_path_end *end,
                                             vtx_error *error) {
    uint64_t index = 0;
    const char *rest = digits;
    for (; *rest >= '0' && *rest <= '9'; rest++)
        index = VTX_MIN(index * 10 + (uint64_t)(*rest - '0'), UINT32_MAX);
    if (rest == digits || rest[0] != ']' || (rest[1] != '\0' && rest[1] != '.' && rest[1] != '['))
        return REFUSE_PATH(error, VTX_ERROR_ARGUMENT, path,
                           "malformed index; write digits in brackets, as in lights[2].color");

    const uint32_t length = from->array[0];
    const uint32_t stride = from->array_stride[0];
    const uint64_t offset = from->offset + index * stride;
    if (length == 0)
        return REFUSE_PATH(error, VTX_ERROR_NOT_FOUND, path,
                           "one index too many: what it follows is %s, not an array",
                           kind_name(from));
    if (length != VTX_RUNTIME_SIZED && index >= length)
        return REFUSE_PATH(error, VTX_ERROR_NOT_FOUND, path,
                           "index %s is past the end of an array of %" PRIu32,
                           vtx_shorten(digits, (size_t)(rest - digits)).text, length);
    if (length == VTX_RUNTIME_SIZED && offset > VTX_MAX_RECORD_SIZE)
        return REFUSE_PATH(error, VTX_ERROR_LIMIT, path,
                           "with stride %" PRIu32 " the element starts past the limit of %d bytes",
                           stride, VTX_MAX_RECORD_SIZE);
    end->member = vtx_member_element(from);
    end->member.offset = (uint32_t)offset;
    end->elements_left = length == VTX_RUNTIME_SIZED ? length : length - (uint32_t)index;
    end->element_stride = stride;
    return rest + 1;
}

bool vtx_path_follow(const vtx_member *start, const char *path, vtx_path_end *end,
                     vtx_error *error) {
    if (!path)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "path is NULL; it must name a member");
    const char *rest = *path == '[' ? follow_index(start, path, path + 1, end, error)
                                    : follow_name(start, path, path, end, error);
    while (rest && *rest != '\0')
        rest = *rest == '[' ? follow_index(&end->member, path, rest + 1, end, error)
                            : follow_name(&end->member, path, rest + 1, end, error);
    return rest != NULL;
}

bool vtx_layout_find(const vtx_layout *layout, const char *path, vtx_member *found,
                     vtx_error *error) {
    if (!layout || !found)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "%s is NULL", layout ? "found" : "layout");
    const vtx_member record = vtx_layout_as_member(layout);
    vtx_path_end end;
    if (!vtx_path_follow(&record, path, &end, error))
        return false;
    *found = end.member;
    return true;
}
