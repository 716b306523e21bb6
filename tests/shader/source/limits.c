/* Limits, stack and memory of the GLSL and HLSL reader. */
#include "suites.h"

#include "support/allocator.h"
#include "support/stack.h"

static void assert_past_limit(vtx_shader_desc desc, const char *part) {
    allocation_counts counts = {0};
    const vtx_allocator allocator = counting_allocator(&counts);
    vtx_error error;
    assert_fails(vtx_shader_create(&desc, &allocator, &error), error, VTX_ERROR_LIMIT, part);
    assert_true(error.line > 0 && counts.peak_bytes < 100 << 20);
}

/* Each of 40 levels, from `level` with its own number and the one before, doubles the work. */
static void assert_doubling_is_stopped(const char *first, const char *level, const char *last) {
    text code = {0};
    text_add(&code, "%s\n", first);
    for (int i = 1; i <= 40; i++) {
        for (const char *next = level; *next; next++)
            if (*next == '@' || *next == '$')
                text_add(&code, "%d", i - (*next == '$'));
            else
                text_add(&code, "%c", *next);
        text_add(&code, "\n");
    }
    text_add(&code, "%s", last);
    assert_past_limit(HLSL(code.bytes), "expands too far");
    free(code.bytes);
}

TEST(what_multiplies_is_stopped) {
    assert_doubling_is_stopped("#define A0 ;", "#define A@ A$ A$", "A40");
    assert_doubling_is_stopped("#define A0(x) x##x", "#define A@(x) A$(x##x)", "A40(a)");
    assert_doubling_is_stopped(
        "template<class T> struct A0 { T t; };",
        "template<class T> struct A@ { A$<T> a; A$<T> b; A$<T> c; A$<T> d; A$<T> e; A$<T> f; };",
        "A8<int> a;");
    assert_doubling_is_stopped("struct A0 { Texture2D t; };", "struct A@ { A$ a, b; };", "A40 a;");
}

TEST(includes_nest_to_the_limit) {
    static const char recursive[] = "#if __COUNTER__ < DEPTH - 1\n#include \"a\"\n#endif";
    assert_offsets(HLSL("#include \"a\"", DEFINES({"DEPTH", "64"}), FILES(FILE_OF("a", recursive))),
                   "");
    assert_past_limit(
        HLSL("#include \"a\"", DEFINES({"DEPTH", "65"}), FILES(FILE_OF("a", recursive))),
        "nested more than 64");
    const vtx_include huge = {"a", "", VTX_MAX_SHADER_SIZE};
    assert_past_limit(HLSL("#include \"a\"", FILES(huge)), "with its includes");
}

typedef struct nesting {
    vtx_language language;
    const char *before, *opening, *middle, *closing, *after;
    size_t least; /* the levels that must be read */
} nesting;

static const nesting nestings[] = {
    {VTX_LANGUAGE_GLSL, "uniform B { float a[", "(", "1", ")", "]; };", 60},
    {VTX_LANGUAGE_GLSL, "uniform B { float a[", "int(", "1", ")", "]; };", 30},
    {VTX_LANGUAGE_GLSL, "uniform B { float a[", "max(1, ", "1", ")", "]; };", 30},
    {VTX_LANGUAGE_GLSL, "uniform B { float a[", "1 | 1 + 1 * (", "1", ")", "]; };", 20},
    {VTX_LANGUAGE_GLSL, "uniform B { float a[", "true ? 1 : ", "1", "", "]; };", 60},
    {VTX_LANGUAGE_GLSL, "uniform B { ", "struct { ", "float a;", " } s;", " };", 30},
    {VTX_LANGUAGE_GLSL, "#define F(x) x\nuniform B { float a[", "F(",
     "\n#if F(F(((1))))\n1\n#endif\n", ")", "]; };", 64},
    {VTX_LANGUAGE_GLSL, "#if ", "(", "1", ")", "\n#endif", 60},
    {VTX_LANGUAGE_HLSL, "float a[", "(int)", "1", "", "];", 20},
    {VTX_LANGUAGE_HLSL, "float a[", "vector<int, ", "1", ">(1)", "];", 15},
    {VTX_LANGUAGE_HLSL, "", "struct { ", "min16float a;", " } s;", "", 16},
    {VTX_LANGUAGE_HLSL, "", "namespace n { ", "float a;", " }", "", 30},
    {VTX_LANGUAGE_HLSL, "", "cbuffer C { ", "float a;", " }", "", 30},
    {VTX_LANGUAGE_HLSL, "template<class T> struct A { T t; };", "A<", "int", " >", " a;", 15},
    {VTX_LANGUAGE_HLSL, "", "ConstantBuffer<", "int", " >", " a;", 1},
};

typedef struct read_call {
    vtx_shader_desc desc;
    vtx_error error;
} read_call;

static void make_read_call(void *context) {
    read_call *call = context;
    call->error = (vtx_error){0};
    vtx_shader_destroy(vtx_shader_create(&call->desc, NULL, &call->error));
}

/* Frees the code. */
static vtx_status read_within_stack(vtx_language language, text code) {
    read_call call = {.desc = {.language = language,
                               .code = code.bytes,
                               .size = code.size,
                               .stage = VTX_STAGE_VERTEX}};
    make_read_call(&call);
#ifdef MEASURES_STACK
    const size_t bytes = stack_bytes_of(make_read_call, &call);
    if (bytes >= NESTED_TEXT_STACK_BYTES)
        fail_msg("%zu bytes of stack for %.100s", bytes, code.bytes);
#endif
    free(code.bytes);
    return call.error.status;
}

static text nested_text(const nesting *kind, size_t levels) {
    text code = {0};
    text_add(&code, "%s", kind->before);
    text_repeat(&code, kind->opening, levels);
    text_add(&code, "%s", kind->middle);
    text_repeat(&code, kind->closing, levels);
    text_add(&code, "%s", kind->after);
    return code;
}

TEST(nesting_is_bounded) {
    for (size_t i = 0; i < VTX_COUNTOF(nestings); i++) {
        const nesting *kind = &nestings[i];
        if (read_within_stack(kind->language, nested_text(kind, kind->least)) != VTX_OK)
            fail_msg("%s is not read %zu deep", kind->opening, kind->least);
        const vtx_status status = read_within_stack(kind->language, nested_text(kind, 500));
        if (status != VTX_ERROR_LIMIT && kind->least > 1)
            fail_msg("%s 500 deep gives %s", kind->opening, vtx_status_name(status));
    }
}

/* The deepest struct is laid out from the deepest declaration. */
TEST(a_chain_of_structs_is_bounded) {
    for (int levels = VTX_MAX_NESTING - 1; levels <= VTX_MAX_NESTING; levels++) {
        text code = {0};
        text_add(&code, "struct S1 { float1x2 m : M; };\n");
        for (int i = 2; i <= levels; i++)
            text_add(&code, "struct S%d { S%d s; };\n", i, i - 1);
        text_add(&code, "void main(S%d s) {}\n", levels);
        text_repeat(&code, "cbuffer C { ", 30);
        text_add(&code, "S%d s;", levels);
        text_repeat(&code, "}", 30);
        assert_int_equal(read_within_stack(VTX_LANGUAGE_HLSL, code),
                         levels < VTX_MAX_NESTING ? VTX_OK : VTX_ERROR_LIMIT);
    }
}

static vtx_shader_desc sample_desc;

static vtx_shader *read_sample(const void *code, size_t size, const vtx_allocator *allocator,
                               vtx_error *error) {
    vtx_shader_desc desc = sample_desc;
    desc.code = code;
    desc.size = size;
    return vtx_shader_create(&desc, allocator, error);
}

static void check_sample(vtx_language language, const char *path) {
    const text code = text_from_file(path);
    sample_desc = (vtx_shader_desc){.language = language,
                                    .name = "sample",
                                    .stage = VTX_STAGE_VERTEX,
                                    DEFINES({"UNUSED", "1"}),
                                    FILES(FILE_OF("common.h", "#pragma once\n#define COMMON 1\n"))};
    check_every_allocation(read_sample, code.bytes, code.size);
    for (size_t size = 0; size < code.size; size += 3) {
        vtx_error error = {0};
        vtx_shader *shader = read_sample(code.bytes, size, NULL, &error);
        assert_true(shader || (error.line > 0 && error.column > 0));
        vtx_shader_destroy(shader);
    }
    free(code.bytes);
}

TEST(samples_survive_cuts_and_failed_allocations) {
    check_sample(VTX_LANGUAGE_GLSL, SOURCE_SAMPLES_DIR "/scene.vert");
    check_sample(VTX_LANGUAGE_HLSL, SOURCE_SAMPLES_DIR "/scene.hlsl");
}

/* VULKAN makes it preprocess twice, and the shared id makes it read twice. */
TEST(reading_again_survives_failed_allocations) {
    static const char code[] =
        "#ifdef VULKAN\nlayout(constant_id = 0) const uint N = 1;\n#endif\n"
        "layout(local_size_x_id = 0) in;\n"
        "layout(set = 1, binding = 0) buffer B { float b[gl_WorkGroupSize.x]; };";
    sample_desc = GLSL(code, .stage = VTX_STAGE_COMPUTE, DEFINES({"N", "4"}));
    check_every_allocation(read_sample, code, sizeof code - 1);
    assert_shader_is(must_create(sample_desc), "storage 1.0 : B {b f32[4/4] @0}\n");
}

int run_source_limit_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_multiplies_is_stopped),
        cmocka_unit_test(includes_nest_to_the_limit),
        cmocka_unit_test(nesting_is_bounded),
        cmocka_unit_test(a_chain_of_structs_is_bounded),
        cmocka_unit_test(samples_survive_cuts_and_failed_allocations),
        cmocka_unit_test(reading_again_survives_failed_allocations),
    };
    return RUN_NAMED_TESTS("limits", tests, NULL, NULL);
}
