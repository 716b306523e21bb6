#include "language/marks.h"

#include "language/words.h"

#include <string.h>

/* DXC joins the parts of a type's name with dots, as in type.ConstantBuffer.Light. */
#define DOTTED_NAMES "type.* counter.var.* in.var.*"
/* glslang has $Global and @data, and DXC $Globals. Slang has the others. */
#define MEMBER_MARKS "$^* @*"
#define SLANG_WRAPPERS "_MatrixStorage_* _Array_*"
#define SLANG_HELPERS "__member* " SLANG_WRAPPERS
#define SLANG_BUFFERS "(|RW|RasterizerOrdered|Append|Consume)(Structured|ByteAddress)Buffer"
#define COMMON_NAMES                                                                               \
    "(|type.)$Global(|s) (Global|EntryPoint)Params_* globalParams entryPointParams "               \
    "(|type.)" SLANG_BUFFERS " type." SLANG_BUFFERS ".* type.ACSBuffer.* counter.var.* @count"

/* After the last "::" that is outside the <> of a template; the whole name if there is none. */
static const char *without_namespaces(const char *name) {
    const char *last = name;
    for (const char *at = name; *at && *at != '<'; at++)
        if (at[0] == ':' && at[1] == ':')
            last = at + 2;
    return last;
}

const char *vtx_source_name(const char *name) {
    if (!name)
        return "";
    if (name[0] != '_' && !strpbrk(name, ".:$@"))
        return name;
    const char *rest = vtx_is_listed(DOTTED_NAMES, name) ? strrchr(name, '.') + 1 : name;
    rest = without_namespaces(rest);
    if (vtx_is_listed(MEMBER_MARKS, rest))
        rest++;
    else if (vtx_is_listed(SLANG_HELPERS, rest))
        rest += strspn(rest, "_");
    return *rest ? rest : name;
}

bool vtx_is_compilers_name(const char *name) {
    const char *at_sign = strrchr(name, '@');
    return vtx_source_name(name) != name || vtx_is_listed(SLANG_BUFFERS, name) ||
           (at_sign && strcmp(at_sign, "@count") == 0);
}

bool vtx_is_wrapper_name(const char *name) {
    return vtx_is_listed(SLANG_WRAPPERS, name);
}

size_t vtx_length_without_layout_suffix(const char *name) {
    const char *suffix = strrchr(name, '_');
    const bool is_marked = suffix && suffix != name &&
                           vtx_is_listed("_(std140|std430|natural|scalar|default)", suffix);
    return is_marked ? (size_t)(suffix - name) : strlen(name);
}

const char *vtx_source_type_name(const char *name, size_t *length) {
    const char *own = vtx_source_name(name);
    const bool is_common = name && vtx_is_listed(COMMON_NAMES, name);
    if (length)
        *length = is_common ? 0 : vtx_length_without_layout_suffix(own);
    return own;
}

bool vtx_type_is_called(const char *type_name, const char *name) {
    const char *own = vtx_source_name(type_name);
    const size_t length = vtx_length_without_layout_suffix(own);
    name += name[0] == '$' && name[1] != '\0';
    return strcmp(own, name) == 0 || (strncmp(own, name, length) == 0 && name[length] == '\0');
}
