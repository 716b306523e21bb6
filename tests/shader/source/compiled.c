/* The reader against glslang, and its preprocessor against cpp, on random sources. */
#define _POSIX_C_SOURCE 200809L
#include "../compiled/glsl.h"
#include "../compiled/tools.h"
#include "reading.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>

extern char **environ;

#define PICK(random, ...)                                                                          \
    ((const char *const[]){__VA_ARGS__})[rng_below(                                                \
        random, sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))]

/* SOURCE_ROUNDS in the environment makes the runs longer. */
static uint64_t rounds(void) {
    const char *given = getenv("SOURCE_ROUNDS");
    return given ? strtoull(given, NULL, 10) : 1;
}

/* ---- cpp ---- */

/* An integer expression that is defined for every operand, in C and in GLSL alike. */
static void add_expression(text *to, rng *random, const char *name, uint32_t names, int depth) {
    const uint32_t choice = depth == 0 ? rng_below(random, 2) : 2 + rng_below(random, 6);
    if (choice < 2) {
        const bool is_named = choice == 1 && names > 0;
        text_add(to, "%s%u", is_named ? name : "", rng_below(random, is_named ? names : 10));
        return;
    }
    text_add(to, "%s", choice == 2 ? PICK(random, "(- ", "(~", "(+ ") : "(");
    add_expression(to, random, name, names, depth - 1);
    if (choice == 3) {
        text_add(to, " %s %u", PICK(random, "/", "*", ">>", "& 63 %"), 1 + rng_below(random, 7));
    } else {
        text_add(to, " %s ", PICK(random, "+", "-", "&", "|", "^", "+ 2 *", "& 1 <<3 |"));
        add_expression(to, random, name, names, depth - 1);
    }
    text_add(to, ")");
}

static void add_condition(text *to, rng *random, const char *name, uint32_t names) {
    for (uint32_t i = 0, count = 1 + rng_below(random, 3); i < count; i++) {
        text_add(to, "%s", i > 0 ? PICK(random, " && ", " || ") : "");
        if (rng_one_in(random, 4)) {
            text_add(to, "%s %s%u", PICK(random, "defined", "!defined"), name,
                     rng_below(random, names + 2));
            continue;
        }
        add_expression(to, random, name, names, 2);
        text_add(to, " %s ", PICK(random, "<", "<=", ">", ">=", "==", "!="));
        add_expression(to, random, name, names, 1);
    }
}

/* O0 to O3 are object-like, V0 to V3 take (a, ...), and T0 to T3 take (a, b). */
static void add_tokens(text *to, rng *random, const char *second_parameter, int depth) {
    for (uint32_t count = rng_below(random, 4); count > 0; count--) {
        const uint32_t choice = rng_below(random, depth > 0 ? 9 : 6);
        const char *parameter = !second_parameter ? "y" : PICK(random, "a", second_parameter);
        if (choice == 0)
            text_add(to, " %s", PICK(random, "x", "1", "+", "O", "V", "2", "\"s\\\"\"", "/**/"));
        else if (choice < 3)
            text_add(to, " %s%u", PICK(random, "O", "V"), rng_below(random, 4));
        else if (choice == 3)
            text_add(to, " %s", parameter);
        else if (choice == 4 && second_parameter)
            text_add(to, " %s%s", PICK(random, "O ## ", "V##", "a ## ", "a##1##"), parameter);
        else if (choice == 5 && second_parameter)
            text_add(to, " #%s", parameter);
        if (choice < 6)
            continue;
        text_add(to, choice == 6 ? " (" : choice == 7 ? " V%u(" : " T%u(", rng_below(random, 4));
        /* The commas of __VA_ARGS__ would give a T too many arguments. */
        const char *inner =
            second_parameter && choice == 8 && *second_parameter == '_' ? "a" : second_parameter;
        add_tokens(to, random, inner, depth - 1);
        text_add(to, ",");
        add_tokens(to, random, inner, depth - 1);
        text_add(to, ")");
    }
}

static void add_macro_case(text *to, rng *random) {
    for (uint32_t i = 0; i < 4; i++) {
        text_add(to, "#undef O%u\n#undef V%u\n#undef T%u\n#undef N%u\n#define O%u", i, i, i, i, i);
        add_tokens(to, random, NULL, 1);
        text_add(to, "\n#define V%u(a, ...)", i);
        add_tokens(to, random, "__VA_ARGS__", 1);
        text_add(to, "\n#define T%u(a, b)", i);
        add_tokens(to, random, "b", 1);
        text_add(to, "\n#define N%u ", i);
        add_expression(to, random, "N", i, 1);
        text_add(to, "\n");
    }
    for (uint32_t i = 0; i < 3; i++) {
        text_add(to, i == 0 ? "#if " : i == 1 ? "#elif " : "#else");
        if (i < 2)
            add_condition(to, random, "N", 4);
        text_add(to, "\nbranch%u", i);
        for (int k = 0; k < 4; k++)
            add_tokens(to, random, NULL, 2);
        text_add(to, ";\n");
    }
    text_add(to, "#endif\n");
}

static text run_cpp(const char *code) {
    static char input[] = SCRATCH_DIR "/macros.in";
    static char output[] = SCRATCH_DIR "/macros.out";
    FILE *file = fopen(input, "wb");
    assert_true(file && fputs(code, file) >= 0 && fclose(file) == 0);
    /* In this mode cpp, like the reader, lets ## give two tokens. */
    char *arguments[] = {CPP,   "-E", "-P",   "-w", "-x", "assembler-with-cpp",
                         input, "-o", output, NULL};
    pid_t child = 0;
    int status = -1;
    assert_true(posix_spawn(&child, CPP, NULL, NULL, arguments, environ) == 0 &&
                waitpid(child, &status, 0) == child && status == 0);
    return text_from_file(output);
}

static text must_preprocess(const char *code) {
    vtx_error error;
    const text tokens = preprocess(HLSL(code), &error);
    assert_succeeds(tokens.bytes, error);
    return tokens;
}

/* C leaves the spaces in a string from # open where macros were expanded in it before. */
static void drop_spaces_in_strings(text *tokens) {
    size_t kept = 0;
    bool in_string = false;
    for (size_t i = 0; i < tokens->size; i++) {
        const char next = tokens->bytes[i];
        if (next == '\\')
            tokens->bytes[kept++] = tokens->bytes[i++];
        else
            in_string ^= next == '"';
        if (!in_string || next != ' ')
            tokens->bytes[kept++] = tokens->bytes[i];
    }
    tokens->bytes[tokens->size = kept] = '\0';
}

TEST(macros_expand_as_cpp_expands_them) {
    rng random = {.state = 1};
    for (uint64_t round = 0; round < rounds(); round++) {
        text code = {0};
        for (int i = 0; i < 300; i++)
            add_macro_case(&code, &random);
        const text expanded = run_cpp(code.bytes);
        text expected = must_preprocess(expanded.bytes); /* only to split it into tokens */
        text found = must_preprocess(code.bytes);
        drop_spaces_in_strings(&expected);
        drop_spaces_in_strings(&found);
        size_t same = 0;
        while (same < expected.size && expected.bytes[same] == found.bytes[same])
            same++;
        if (same < expected.size || found.size != expected.size)
            fail_msg("cpp: %.120s\nours: %.120s", expected.bytes + same - (same > 60 ? 60 : 0),
                     found.bytes + same - (same > 60 ? 60 : 0));
        free(code.bytes);
        free(expanded.bytes);
        free(expected.bytes);
        free(found.bytes);
    }
}

/* ---- glslang ---- */

static void assert_same_members(const vtx_layout *ours, const vtx_layout *theirs) {
    assert_int_equal(ours->member_count, theirs->member_count);
    vtx_error error;
    assert_succeeds(vtx_layout_match(ours, theirs, &error), error);
    for (size_t i = 0; i < ours->member_count; i++)
        assert_string_equal(ours->members[i].name, theirs->members[i].name);
}

static void assert_same_inputs(const vtx_entry_point *ours, const vtx_entry_point *theirs) {
    assert_int_equal(ours->input_count, theirs->input_count);
    for (size_t i = 0; i < ours->input_count; i++) {
        const vtx_input *a = &ours->inputs[i];
        const vtx_input *b = &theirs->inputs[i];
        assert_string_equal(a->name, b->name);
        assert_true(a->type == b->type && a->location == b->location &&
                    a->component == b->component);
    }
}

static void assert_same_as_glslang(const char *code, vtx_stage stage) {
    const text spirv = COMPILE(code, "-S", stage == VTX_STAGE_VERTEX ? "vert" : "frag",
                               "--target-env", "vulkan1.2");
    vtx_shader *theirs = must_read(vtx_shader_from_spirv, spirv.bytes, spirv.size);
    vtx_shader *ours = must_create(GLSL(code, .stage = stage));
    size_t count = 0;
    size_t their_count = 0;
    const vtx_block *blocks = vtx_shader_blocks(ours, &count);
    const vtx_block *their_blocks = vtx_shader_blocks(theirs, &their_count);
    assert_int_equal(count, their_count);
    for (size_t i = 0; i < count; i++) {
        const vtx_block *other = their_blocks;
        while (other < their_blocks + count - 1 &&
               strcmp(other->layout->name, blocks[i].layout->name) != 0)
            other++;
        assert_string_equal(blocks[i].name, other->name);
        assert_true(blocks[i].kind == other->kind && blocks[i].count == other->count);
        assert_true(blocks[i].set == other->set && blocks[i].binding == other->binding);
        assert_same_members(blocks[i].layout, other->layout);
    }
    if (stage == VTX_STAGE_VERTEX)
        assert_same_inputs(vtx_shader_vertex_entry_points(ours, NULL),
                           vtx_shader_vertex_entry_points(theirs, NULL));
    vtx_shader_destroy(ours);
    vtx_shader_destroy(theirs);
    free(spirv.bytes);
}

TEST(the_sample_is_what_glslang_makes_of_it) {
    const text code = text_from_file(SOURCE_SAMPLES_DIR "/scene.vert");
    assert_same_as_glslang(code.bytes, VTX_STAGE_VERTEX);
    free(code.bytes);
}

static void add_macro_member(text *to, rng *random, uint32_t index, uint32_t names) {
    text_add(to, "%s(", PICK(random, "MEMBER", "ARRAY"));
    text_add(to, "%s, ",
             PICK(random, "float", "JOIN(vec, 3)", "JOIN(JOIN(i, vec), SIZE)", "JOIN(mat, SIZE)",
                  "Inner", "SAME(SAME(dvec2))"));
    text_add(to, "%u, ", index);
    add_expression(to, random, PICK(random, "N", "c"), names, 2);
    text_add(to, ")\n");
}

/* A block whose members, their types and their lengths all come from macros and constants. */
static void add_macro_block(text *to, rng *random, uint32_t index) {
    text_add(to, "#define N%u (15 & ", index);
    add_expression(to, random, "c", 0, 2);
    text_add(to, ")\nconst int c%u = 15 & ", index);
    add_expression(to, random, PICK(random, "N", "c"), index, 2);
    text_add(to, ";\n#undef SIZE\n#define SIZE %u\n", 2 + rng_below(random, 3));
    const char *storage = PICK(random, "uniform", "buffer");
    if (rng_one_in(random, 4))
        text_add(to, "layout(%s) %s;\n",
                 PICK(random, "std140", "scalar", "row_major", "column_major"), storage);
    text_add(to, "layout(set = 1, binding = %u) %s JOIN(Made, %u) {\n", index, storage, index);
    for (uint32_t member = 0; member < 4; member++) {
        text_add(to, "#if ");
        add_condition(to, random, "N", index + 1);
        text_add(to, "\n");
        add_macro_member(to, random, member, index + 1);
        text_add(to, "#else\n");
        add_macro_member(to, random, member, index + 1);
        text_add(to, "#endif\n");
    }
    text_add(to, "} made%u;\n", index);
}

TEST(random_sources_are_what_glslang_makes_of_them) {
    static const vtx_rules rules[] = {VTX_RULES_STD140, VTX_RULES_STD430, VTX_RULES_SCALAR};
    rng random = {.state = 2};
    for (uint64_t round = 0; round < rounds(); round++) {
        text code = glsl_begin();
        for (uint32_t i = 0; i < 60; i++) {
            static declaration block;
            glsl_generate(&block, &random, rules[i % 3], true);
            glsl_add_block(&code, &block, rules[i % 3], i, NULL);
        }
        text_add(&code,
                 "#define SAME(x) x\n#define PASTE(a, b) a##b\n#define JOIN(a, b) PASTE(a, b)\n"
                 "#define MEMBER(type, index, length) type m##index;\n"
                 "#define ARRAY(type, index, length) type m##index[1 + (length & 3)];\n"
                 "struct Inner { float f; mat2x3 m; };\n");
        for (uint32_t i = 0; i < 100; i++)
            add_macro_block(&code, &random, i);
        assert_same_as_glslang(code.bytes, VTX_STAGE_FRAGMENT);
        free(code.bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(macros_expand_as_cpp_expands_them),
        cmocka_unit_test(the_sample_is_what_glslang_makes_of_it),
        cmocka_unit_test(random_sources_are_what_glslang_makes_of_them),
    };
    return RUN_NAMED_TESTS("compiled", tests, NULL, NULL);
}
