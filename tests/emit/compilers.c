/* Hands emitted text to a real compiler.
 * usage: compilers (c | c++ | glsl | hlsl | msl) DIRECTORY COMPILER [ARGUMENT...] */
#define _POSIX_C_SOURCE 200809L

#include "core/layout/field.h"
#include "core/layout/type.h"
#include "samples.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#define TRIES 60
#define BLOCKS_PER_SHADER 40

extern char **environ;
static const char *mode;
static char **compiler;
static char source_path[4096], binary_path[4096];

static FILE *open_source(void) {
    FILE *source = fopen(source_path, "w");
    assert_non_null(source);
    return source;
}

/* Closes the source, which stays on disk for a look. */
static void compile(FILE *source, const char *const *flags) {
    assert_int_equal(fclose(source), 0);
    char *command[64];
    size_t count = 0;
    for (char **word = compiler; *word; word++)
        command[count++] = *word;
    for (; *flags; flags++)
        command[count++] = (char *)*flags;
    command[count++] = source_path;
    command[count] = NULL;
    pid_t child;
    int status;
    assert_int_equal(posix_spawnp(&child, command[0], NULL, NULL, command, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    if (status != 0)
        fail_msg("%s does not compile", source_path);
}

static vtx_shader *read_binary(void) {
    static uint8_t code[1 << 22];
    FILE *file = fopen(binary_path, "rb");
    assert_non_null(file);
    const size_t size = fread(code, 1, sizeof code, file);
    fclose(file);
    vtx_error error;
    vtx_shader *shader = vtx_shader_from_spirv(code, size, NULL, &error);
    assert_succeeds(shader, error);
    return shader;
}

static const vtx_layout *find_layout(const vtx_shader *shader, const char *name) {
    vtx_error error;
    const vtx_layout *layout = vtx_shader_layout(shader, name, &error);
    assert_succeeds(layout, error);
    return layout;
}

/* ---- C and MSL: the compiler computes the place of the last value of every member ---- */

typedef struct probe {
    FILE *source;
    const sample *of;
    bool is_c;
    char path[512];
} probe;

static bool is_flattened(const probe *p, const vtx_member *member) {
    char declarator[16];
    snprintf(declarator, sizeof declarator, " %s[", member->name);
    for (const char *at = p->of->text; (at = strstr(at, declarator)) != NULL; at++) {
        const char *note = strstr(at, "flattened");
        if (note && note < strchr(at, '\n'))
            return true;
    }
    return false;
}

static uint32_t append_index(probe *p, uint32_t count, uint32_t stride) {
    const uint32_t index = count == VTX_RUNTIME_SIZED ? 0 : count - 1;
    const size_t length = strlen(p->path);
    snprintf(p->path + length, sizeof p->path - length, "[%u]", index);
    return index * stride;
}

/* In MSL a vector is the least that has a place; in C, a component of a plain type. */
static uint32_t append_value_indices(probe *p, const vtx_member *member) {
    const vtx_type_info info = vtx_type_describe(member->type);
    const uint32_t components = member->row_major ? info.columns : info.rows;
    uint32_t offset = 0;
    if (info.columns > 1) {
        const size_t length = strlen(p->path);
        snprintf(p->path + length, sizeof p->path - length, "%s", p->is_c ? "" : ".columns");
        offset +=
            append_index(p, member->row_major ? info.rows : info.columns, member->matrix_stride);
    }
    if (p->is_c && components > 1 && !vtx_type_is_packed(member->type))
        offset += append_index(p, components, vtx_scalar_size(member->type, member->rules));
    return offset;
}

static void probe_members(probe *p, const vtx_layout *layout, uint32_t base) {
    const size_t length = strlen(p->path);
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = &layout->members[i];
        snprintf(p->path + length, sizeof p->path - length, "%s%s", length ? "." : "",
                 member->name);
        uint32_t offset = base + member->offset;
        if (member->nested || !is_flattened(p, member)) {
            for (uint32_t j = 0; j < vtx_array_rank(member->array); j++)
                offset += append_index(p, member->array[j], member->array_stride[j]);
            offset += member->nested ? 0 : append_value_indices(p, member);
        }
        fprintf(p->source, "static_assert(__builtin_offsetof(%s, %s) == %u, \"\");\n",
                p->of->layout->name, p->path, offset);
        if (member->nested)
            probe_members(p, member->nested, offset);
    }
}

static FILE *write_probed(vtx_language language) {
    const samples all = samples_create(language, TRIES, 0);
    FILE *source = open_source();
    for (size_t i = 0; i < all.count; i++) {
        const vtx_layout *layout = all.items[i].layout;
        const bool is_c = language == VTX_LANGUAGE_C;
        fputs(all.items[i].text, source);
        probe_members(&(probe){source, &all.items[i], is_c, ""}, layout, 0);
        const bool has_stride =
            layout->members[layout->member_count - 1].array[0] != VTX_RUNTIME_SIZED &&
            (is_c ? layout->rules != VTX_RULES_EXPLICIT : !strstr(all.items[i].text, "An array"));
        if (has_stride)
            fprintf(source, "static_assert(sizeof(%s) == %u, \"\");\n", layout->name,
                    layout->stride);
    }
    samples_destroy(all);
    return source;
}

TEST(c_has_every_value_in_its_place) {
    FILE *source = write_probed(VTX_LANGUAGE_C);
    write_awkward_names(source, VTX_LANGUAGE_C);
    compile(source, WORDS("-x", mode, strcmp(mode, "c") == 0 ? "-std=gnu11" : "-std=gnu++11",
                          "-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only"));
}

TEST(msl_has_every_value_in_its_place) {
    FILE *source = write_probed(VTX_LANGUAGE_MSL);
    write_awkward_names(source, VTX_LANGUAGE_MSL);
    compile(source, WORDS("-x", "c++", "-std=c++14", "-I", EMIT_TEST_DIR, "-fsyntax-only"));
}

/* ---- GLSL: glslang's offsets are read back ---- */

static vtx_shader *compile_glsl(FILE *source) {
    fputs("void main() {}\n", source);
    compile(source, WORDS("-V", "--quiet", "--auto-map-bindings", "-S", "comp", "-o", binary_path));
    return read_binary();
}

static FILE *open_glsl(void) {
    FILE *source = open_source();
    fputs("#version 460\n", source);
    return source;
}

TEST(glsl_blocks_read_back) {
    const samples all = samples_create(VTX_LANGUAGE_GLSL, TRIES, 0);
    vtx_block *blocks = calloc(BLOCKS_PER_SHADER, sizeof *blocks);
    for (size_t first = 0; first < all.count; first += BLOCKS_PER_SHADER) {
        const sample *batch = &all.items[first];
        uint32_t count = 0;
        for (; count < BLOCKS_PER_SHADER && first + count < all.count; count++) {
            const bool uniform = !strstr(batch[count].text, "[]") && count % 2 == 0;
            blocks[count] = (vtx_block){"",
                                        uniform ? VTX_BLOCK_UNIFORM : VTX_BLOCK_STORAGE,
                                        count % 3,
                                        count,
                                        batch[count].layout,
                                        .count = 1};
        }
        vtx_error error;
        char *text = emit_blocks_text(blocks, count, VTX_LANGUAGE_GLSL, &error);
        assert_succeeds(text, error);
        FILE *source = open_glsl();
        fputs(text, source);
        free(text);

        vtx_shader *shader = compile_glsl(source);
        size_t read_count;
        const vtx_block *read = vtx_shader_blocks(shader, &read_count);
        assert_int_equal(read_count, count);
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(read[i].kind, blocks[read[i].binding].kind);
            assert_int_equal(read[i].set, read[i].binding % 3);
            assert_reads_back(&batch[read[i].binding], read[i].layout);
        }
        vtx_shader_destroy(shader);
    }
    free(blocks);
    samples_destroy(all);
}

/* Alone, a text has no other's extensions to lean on. */
TEST(glsl_of_one_layout_stands_alone) {
    const samples all = samples_create(VTX_LANGUAGE_GLSL, TRIES, 0);
    for (size_t i = 0; i < all.count; i += all.count / 6) {
        FILE *source = open_glsl();
        fputs(all.items[i].text, source);
        vtx_shader *shader = compile_glsl(source);
        assert_reads_back(&all.items[i], find_layout(shader, all.items[i].layout->name));
        vtx_shader_destroy(shader);
    }
    samples_destroy(all);
}

TEST(glsl_has_every_kind_of_block) {
    const vtx_field field = {.name = "Light", .type = VTX_VEC3F};
    vtx_layout *layout =
        vtx_layout_create(&(vtx_struct_desc){"Light", &field, 1, 0}, VTX_RULES_STD430, NULL, NULL);
    const size_t block_count = 5;
    const vtx_block *blocks = (const vtx_block[]){
        {"", VTX_BLOCK_UNIFORM, 1, 2, layout, .count = 3},
        {"Light_2", VTX_BLOCK_STORAGE, 0, 1, layout, .count = VTX_RUNTIME_SIZED},
        {"Light_2", VTX_BLOCK_PUSH_CONSTANT, 0, 0, layout, .count = 1},
        {"", VTX_BLOCK_SHADER_RECORD, 0, 0, layout, .count = 1},
        {"", VTX_BLOCK_REFERENCE, 0, 0, layout, .count = 1},
    };
    vtx_error error;
    char *text = emit_blocks_text(blocks, block_count, VTX_LANGUAGE_GLSL, &error);
    assert_succeeds(text, error);
    FILE *source = open_glsl();
    fprintf(source, "%sLight_7 reference;\nvoid main() {}\n", text);
    compile(source, WORDS("--target-env", "vulkan1.2", "--quiet", "-S", "rgen", "-o", binary_path));
    vtx_shader *shader = read_binary();
    size_t count;
    const vtx_block *read = vtx_shader_blocks(shader, &count);
    assert_int_equal(count, block_count);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(read[i].kind, blocks[i].kind);
        assert_int_equal(read[i].binding, blocks[i].binding);
        assert_reads_back(&(sample){layout, text}, read[i].layout);
    }
    assert_int_equal(read[0].count, 3);
    vtx_shader_destroy(shader);
    free(text);
    vtx_layout_destroy(layout);
}

TEST(glsl_takes_the_names_that_are_not_refused) {
    FILE *source = open_glsl();
    fputs("#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
          "#extension GL_EXT_nonuniform_qualifier : require\n"
          "#extension GL_KHR_memory_scope_semantics : require\n",
          source);
    write_awkward_names(source, VTX_LANGUAGE_GLSL);
    vtx_shader_destroy(compile_glsl(source));
}

/* ---- HLSL: glslang parses it, but does not pack as Direct3D does. So what it read is placed by
 * the library's HLSL rules, which are tested against FXC's and DXC's offsets. ---- */

static vtx_shader *compile_hlsl(FILE *source) {
    fputs("[numthreads(1, 1, 1)] void main() {}\n", source);
    compile(source, WORDS("-V", "-D", "-Od", "--quiet", "--hlsl-enable-16bit-types",
                          "--auto-map-bindings", "-e", "main", "-S", "comp", "-o", binary_path));
    return read_binary();
}

/* glslang knows them only by their older names. */
static void define_16_bit_types(FILE *source) {
    static const char *const names[][2] = {{"float16_t", "half"}, {"uint16_t", "min16uint"}};
    const char *const *shapes =
        WORDS("", "2", "3", "4", "2x2", "2x3", "2x4", "3x2", "3x3", "3x4", "4x2", "4x3", "4x4");
    for (; *shapes; shapes++)
        for (size_t i = 0; i < VTX_COUNTOF(names); i++)
            fprintf(source, "#define %s%s %s%s\n", names[i][0], *shapes, names[i][1], *shapes);
}

TEST(hlsl_parses_and_packs_back) {
    const uint32_t known_to_glslang = SET_OF(VTX_F16) | SET_OF(VTX_F32) | SET_OF(VTX_F64) |
                                      SET_OF(VTX_I32) | SET_OF(VTX_U32) | SET_OF(VTX_UNORM8);
    const samples all = samples_create(VTX_LANGUAGE_HLSL, TRIES, known_to_glslang);
    FILE *source = open_source();
    define_16_bit_types(source);
    for (size_t i = 0; i < all.count; i++)
        fprintf(source, "%scbuffer Buffer%zu { %s value%zu; };\n", all.items[i].text, i,
                all.items[i].layout->name, i);
    vtx_shader *shader = compile_hlsl(source);
    for (size_t i = 0; i < all.count; i++) {
        const sample *item = &all.items[i];
        char name[32];
        snprintf(name, sizeof name, "Buffer%zu", i);
        const vtx_rules rules =
            strstr(item->text, "cbuffer") ? VTX_RULES_HLSL_CBUFFER : VTX_RULES_HLSL_STRUCTURED;
        vtx_layout *packed =
            lay_out_under(find_layout(shader, name)->members[0].nested, rules, false);
        assert_non_null(packed);
        const vtx_member *first = &item->layout->members[0];
        if (first->array[0] == VTX_RUNTIME_SIZED) { /* the text declares its element */
            assert_int_equal(packed->stride, first->array_stride[0]);
            if (first->nested)
                assert_reads_back(&(sample){(vtx_layout *)first->nested, item->text},
                                  packed->members[0].nested);
        } else {
            assert_reads_back(item, packed);
            if (rules == VTX_RULES_HLSL_STRUCTURED && !strstr(item->text, "An array"))
                assert_int_equal(packed->stride, item->layout->stride);
        }
        vtx_layout_destroy(packed);
    }
    vtx_shader_destroy(shader);
    samples_destroy(all);
}

TEST(hlsl_takes_the_names_that_are_not_refused) {
    FILE *source = open_source();
    write_awkward_names(source, VTX_LANGUAGE_HLSL);
    vtx_shader_destroy(compile_hlsl(source));
}

int main(int argc, char **argv) {
    if (argc < 4)
        return 2;
    mode = argv[1];
    compiler = argv + 3;
    snprintf(source_path, sizeof source_path, "%s/emitted-%s.txt", argv[2], mode);
    snprintf(binary_path, sizeof binary_path, "%s/emitted-%s.spv", argv[2], mode);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(c_has_every_value_in_its_place),
        cmocka_unit_test(msl_has_every_value_in_its_place),
        cmocka_unit_test(glsl_blocks_read_back),
        cmocka_unit_test(glsl_of_one_layout_stands_alone),
        cmocka_unit_test(glsl_has_every_kind_of_block),
        cmocka_unit_test(glsl_takes_the_names_that_are_not_refused),
        cmocka_unit_test(hlsl_parses_and_packs_back),
        cmocka_unit_test(hlsl_takes_the_names_that_are_not_refused),
    };
    char filter[16];
    snprintf(filter, sizeof filter, "%s_*", strcmp(mode, "c++") == 0 ? "c" : mode);
    cmocka_set_test_filter(getenv("TEST_FILTER") ? getenv("TEST_FILTER") : filter);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
