/* The stack of the calls that recur once for each level of nesting, at the deepest there is. Each
 * also fails down there, as formatting a message is the costliest thing that a call ends in. */
#include "support/stack.h"
#include "shader/assembler.h"
#include "shader/text.h"
#include "support/test.h"

#include <stdlib.h>

typedef struct trial {
    void (*call)(void *trial);
    const vtx_struct_desc *desc;
    vtx_rules rules;
    const vtx_layout *layout, *other;
    vtx_language language;
    text code;
    vtx_error error;
} trial;

static size_t peak; /* of the current test */

static void measure(trial t, vtx_status expected) {
    t.call(&t); /* so that the dynamic linker has done its work, which takes stack too */
    const size_t bytes = stack_bytes_of(t.call, &t);
    peak = bytes > peak ? bytes : peak;
    if (t.error.status != expected)
        fail_msg("expected %s, got %s: %s", vtx_status_name(expected),
                 vtx_status_name(t.error.status), t.error.message);
}

static void check_peak(const char *call) {
    const size_t bytes = peak;
    peak = 0;
    print_message("%s: %zu bytes of stack\n", call, bytes);
#ifdef MEASURES_STACK
    assert_in_range(bytes, 1, NESTED_TEXT_STACK_BYTES - 1);
#endif
}

/* `depth` structs with the longest names around `innermost`. It lasts until the next call. */
static const vtx_struct_desc *nest(vtx_field innermost, size_t depth) {
    static char name[VTX_MAX_NAME_LENGTH + 1];
    static vtx_field fields[VTX_MAX_NESTING + 1];
    static vtx_struct_desc structs[VTX_MAX_NESTING + 1];
    memset(name, 'n', VTX_MAX_NAME_LENGTH);
    for (size_t i = 0; i < depth; i++) {
        fields[i] = i == 0 ? innermost : (vtx_field){name, .nested = &structs[i - 1], .array = {1}};
        structs[i] = (vtx_struct_desc){name, &fields[i], 1, 0};
    }
    return &structs[depth - 1];
}

static const vtx_field matrix = {"m", .type = VTX_MAT4X4F};

static vtx_layout *deepest(vtx_field innermost) {
    vtx_error error;
    vtx_layout *layout =
        vtx_layout_create(nest(innermost, VTX_MAX_NESTING), VTX_RULES_STD140, NULL, &error);
    assert_succeeds(layout, error);
    return layout;
}

static void call_create(void *context) {
    trial *t = context;
    vtx_layout_destroy(vtx_layout_create(t->desc, t->rules, NULL, &t->error));
}

TEST(creating_a_layout) {
    const vtx_field misplaced = {"m", VTX_MAT4X4F, .offset = 2};
    for (vtx_rules rules = VTX_RULES_STD140; rules <= VTX_RULES_HOST; rules++) {
        measure((trial){call_create, nest(matrix, VTX_MAX_NESTING), .rules = rules}, VTX_OK);
        measure((trial){call_create, nest(matrix, VTX_MAX_NESTING + 1), .rules = rules},
                VTX_ERROR_LIMIT);
    }
    measure((trial){call_create, .desc = nest(misplaced, VTX_MAX_NESTING)}, VTX_ERROR_UNSUPPORTED);
    measure((trial){call_create, .desc = nest((vtx_field){.name = "m"}, VTX_MAX_NESTING)},
            VTX_ERROR_ARGUMENT);
    check_peak("vtx_layout_create");
}

static void call_match(void *context) {
    trial *t = context;
    vtx_layout_match(t->layout, t->other, &t->error);
}

TEST(matching_layouts) {
    const vtx_field theirs[] = {matrix,
                                {"m", .type = VTX_VEC4F},
                                {"m", VTX_MAT4X4F, .row_major = true},
                                {"m", VTX_MAT4X4F, .offset = 16}};
    vtx_layout *ours = deepest(matrix);
    for (size_t i = 0; i < VTX_COUNTOF(theirs); i++) {
        vtx_layout *other = deepest(theirs[i]);
        measure((trial){call_match, .layout = ours, .other = other},
                i == 0 ? VTX_OK : VTX_ERROR_MISMATCH);
        vtx_layout_destroy(other);
    }
    vtx_layout_destroy(ours);
    check_peak("vtx_layout_match");
}

static void call_emit(void *context) {
    static char output[1 << 20];
    trial *t = context;
    vtx_emit(t->layout, t->language, output, sizeof output, NULL, &t->error);
}

static void measure_emit(vtx_field innermost, vtx_language language, vtx_status expected) {
    vtx_layout *layout = deepest(innermost);
    measure((trial){call_emit, .layout = layout, .language = language}, expected);
    vtx_layout_destroy(layout);
}

TEST(emitting) {
    for (vtx_language language = VTX_LANGUAGE_C; language <= VTX_LANGUAGE_MSL; language++) {
        measure_emit(matrix, language, VTX_OK);
        measure_emit((vtx_field){"a b", .type = VTX_F32}, language, VTX_ERROR_UNSUPPORTED);
    }
    measure_emit((vtx_field){"m", .type = VTX_MAT2X2F}, VTX_LANGUAGE_MSL, VTX_ERROR_UNSUPPORTED);
    measure_emit((vtx_field){"d", .type = VTX_F64}, VTX_LANGUAGE_WGSL, VTX_ERROR_UNSUPPORTED);
    check_peak("vtx_emit");
}

static void call_inspect(void *context) {
    trial *t = context;
    vtx_layout *better = NULL;
    vtx_layout_follows(t->layout, t->rules);
    vtx_layout_create_reordered(t->layout, &better, NULL, &t->error);
    vtx_layout_destroy(better);
    vtx_layout_cache *cache = vtx_layout_cache_create(NULL, NULL);
    vtx_cached_layout_like(cache, t->layout, t->rules, &t->error);
    vtx_layout_cache_destroy(cache);
    vtx_emit_assertions(&(vtx_assertions_desc){t->layout, "T", true}, NULL, 0, NULL, &t->error);
    vtx_check_uniform_layout(t->layout, &(vtx_limits){.api = VTX_API_VULKAN}, &t->error);
    vtx_layout_destroy(vtx_layout_create_like(t->layout, t->rules, NULL, &t->error));
}

TEST(inspecting) {
    vtx_layout *layout = deepest((vtx_field){"class", .type = VTX_F64});
    measure((trial){call_inspect, .layout = layout, .rules = VTX_RULES_METAL},
            VTX_ERROR_UNSUPPORTED);
    vtx_layout_destroy(layout);
    layout = deepest(matrix);
    measure((trial){call_inspect, .layout = layout, .rules = VTX_RULES_STD430}, VTX_OK);
    vtx_layout_destroy(layout);
    check_peak("inspect.h");
}

static void call_wgsl(void *context) {
    trial *t = context;
    vtx_shader_destroy(vtx_shader_from_wgsl(t->code.bytes, t->code.size, NULL, &t->error));
}

static void measure_wgsl(const char *innermost, unsigned depth, vtx_status expected) {
    text code = {0};
    text_add(&code, "@group(0) @binding(0) var<uniform> u: S%u; alias S0 = %s;", depth, innermost);
    for (unsigned i = 1; i <= depth; i++)
        text_add(&code, "struct S%u { a: array<S%u, 1> }", i, i - 1);
    measure((trial){call_wgsl, .code = code}, expected);
    free(code.bytes);
}

/* Each level of brackets goes through every precedence. */
static void measure_brackets(const char *opener, const char *closer) {
    text code = {0};
    text_add(&code, "const c = ");
    text_repeat(&code, opener, VTX_MAX_NESTING + 1);
    text_add(&code, "1");
    text_repeat(&code, closer, VTX_MAX_NESTING + 1);
    text_add(&code, ";");
    measure((trial){call_wgsl, .code = code}, VTX_ERROR_LIMIT);
    free(code.bytes);
}

TEST(reading_wgsl) {
    measure_wgsl("vec4f", VTX_MAX_NESTING, VTX_OK);
    measure_wgsl("vec4f", VTX_MAX_NESTING + 1, VTX_ERROR_LIMIT);
    measure_wgsl("f32", VTX_MAX_NESTING, VTX_OK);
    measure_wgsl("bool", VTX_MAX_NESTING, VTX_ERROR_UNSUPPORTED);
    measure_wgsl("array<vec4f, 1 / 0>", VTX_MAX_NESTING, VTX_ERROR_PARSE);
    measure_brackets("1 || 1 && 1 | 1 ^ 1 & 1 == 1 << 1 + 1 * (", ")");
    measure_brackets("1 || 1 == 1 + 1 * max(1, ", ")");
    measure_brackets("array<", ", 1>");
    check_peak("vtx_shader_from_wgsl");
}

static void call_spirv(void *context) {
    trial *t = context;
    vtx_shader_destroy(vtx_shader_from_spirv(t->code.bytes, t->code.size, NULL, &t->error));
}

static void measure_module(module *m, vtx_status expected) {
    const size_t size = module_end(m);
    measure((trial){call_spirv, .code = {(char *)m->words, size, size}}, expected);
    free(m->words);
}

static void measure_block(uint32_t second_offset, unsigned depth, vtx_status expected) {
    module m = module_begin();
    uint32_t type = STRUCT(&m, ID_VEC4, 0, ID_VEC4, second_offset);
    for (unsigned i = 1; i < depth; i++)
        type = STRUCT(&m, array_of(&m, type, 1, 32), 0);
    variable_of(&m, STORAGE_BUFFER, type, "block");
    measure_module(&m, expected);
}

TEST(reading_spirv) {
    measure_block(16, VTX_MAX_NESTING, VTX_OK);
    measure_block(16, VTX_MAX_NESTING + 1, VTX_ERROR_LIMIT);
    measure_block(4, VTX_MAX_NESTING, VTX_ERROR_UNSUPPORTED);

    module m = module_begin();
    uint32_t type = ID_F32;
    for (int i = 0; i <= VTX_MAX_NESTING; i++)
        type = TYPE(&m, OP_TYPE_STRUCT, type);
    const uint32_t input = variable_of(&m, STORAGE_INPUT, type, "in");
    ADD(&m, OP_DECORATE, input, DECORATION_LOCATION, 0);
    VERTEX_ENTRY(&m, "main", input);
    measure_module(&m, VTX_ERROR_LIMIT);
    check_peak("vtx_shader_from_spirv");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creating_a_layout), cmocka_unit_test(matching_layouts),
        cmocka_unit_test(emitting),          cmocka_unit_test(reading_wgsl),
        cmocka_unit_test(reading_spirv),     cmocka_unit_test(inspecting),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
