/* The SPIR-V reader on what glslang compiles. */
#include "glsl.h"
#include "reflection.h"
#include "resources.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BLOCKS_PER_SHADER = 60,
    EDITED_BLOCKS = 30
};

static const vtx_rules glsl_rules[] = {VTX_RULES_STD140, VTX_RULES_STD430, VTX_RULES_SCALAR};

static vtx_rules rules_for(size_t index) {
    return glsl_rules[index % VTX_COUNTOF(glsl_rules)];
}

static vtx_layout *must_create(const vtx_struct_desc *desc, vtx_rules rules) {
    vtx_error error;
    vtx_layout *layout = vtx_layout_create(desc, rules, NULL, &error);
    assert_succeeds(layout, error);
    return layout;
}

static void check_random_blocks(rng *random, const char *version, bool stripped) {
    vtx_layout *ours[BLOCKS_PER_SHADER];
    text source = glsl_begin();
    for (uint32_t i = 0; i < BLOCKS_PER_SHADER; i++) {
        declaration block;
        glsl_generate(&block, random, rules_for(i), true);
        glsl_add_block(&source, &block, rules_for(i), i, NULL);
        ours[i] = must_create(block.root, rules_for(i));
    }
    vtx_shader *shader = read_compiled(
        COMPILE(source.bytes, "-S", "frag", "--target-env", version, stripped ? "-g0" : NULL));
    json_object *reflection = reflect_last_compiled();
    assert_same_as_spirv_cross(shader, reflection);

    /* This also covers the strides of inner dimensions, which spirv-cross does not give. */
    size_t count = 0;
    const vtx_block *blocks = vtx_shader_blocks(shader, &count);
    assert_int_equal(count, BLOCKS_PER_SHADER);
    for (size_t i = 0; i < BLOCKS_PER_SHADER; i++) {
        vtx_error error;
        assert_int_equal(blocks[i].binding, i);
        assert_int_equal(*blocks[i].name == '\0', stripped);
        if (!vtx_layout_match(ours[i], blocks[i].layout, &error))
            fail_msg("binding %zu: %s", i, error.message);
        vtx_layout_destroy(ours[i]);
    }
    json_object_put(reflection);
    vtx_shader_destroy(shader);
    free(source.bytes);
}

TEST(random_blocks_reflect_as_in_spirv_cross) {
    rng random = {.state = 6};
    for (int minor = 0; minor <= 6; minor++) {
        char version[32];
        snprintf(version, sizeof version, "spirv1.%d", minor);
        check_random_blocks(&random, version, false);
        check_random_blocks(&random, version, true);
    }
}

static bool can_edit(const edit *change) {
    const vtx_struct_desc *owner = change->owner;
    if (change->kind == EDIT_SWAP)
        return change->index + 1 < owner->field_count &&
               owner->fields[change->index + 1].array[0] != VTX_RUNTIME_SIZED;
    return change->kind != EDIT_DROP || owner->field_count > 1;
}

/* Steps through every edit of every member, from a zeroed *position. */
static bool next_edit(const declaration *block, size_t *position, edit *change) {
    for (; *position < block->struct_count * DECLARATION_MAX_FIELDS * EDIT_KINDS;) {
        const size_t member = *position / EDIT_KINDS;
        *change = (edit){(edit_kind)(*position % EDIT_KINDS),
                         &block->structs[member / DECLARATION_MAX_FIELDS],
                         member % DECLARATION_MAX_FIELDS};
        ++*position;
        if (change->index < change->owner->field_count && can_edit(change))
            return true;
    }
    return false;
}

static bool ends_at(const char *path, const char *name) {
    const char *dot = strrchr(path, '.');
    return strcmp(dot ? dot + 1 : path, name) == 0;
}

static bool holds(const vtx_layout *layout, const char *struct_name) {
    bool found = layout && strcmp(layout->name, struct_name) == 0;
    for (size_t i = 0; layout && i < layout->member_count; i++)
        found |= holds(layout->members[i].nested, struct_name);
    return found;
}

/* The message starts with a path to the member. Only where the edit changed a struct's alignment,
 * so that all of it has moved, may the path end at that. Gives true for the first case. */
static bool check_report(const vtx_layout *ours, const vtx_layout *theirs, const edit *change) {
    vtx_error error;
    assert_fails(vtx_layout_match(ours, theirs, &error), error, VTX_ERROR_MISMATCH, ": ");
    char path[sizeof error.message];
    snprintf(path, sizeof path, "%.*s", (int)strcspn(error.message, ":"), error.message);
    vtx_member found;
    assert_true(vtx_layout_find(ours, path, &found, NULL));
    const vtx_field *field = &change->owner->fields[change->index];
    if (ends_at(path, field->name) || (change->kind == EDIT_SWAP && ends_at(path, field[1].name)))
        return true;
    const bool realigned = (change->kind == EDIT_RETYPE || change->kind == EDIT_DROP) &&
                           holds(found.nested, change->owner->name) &&
                           strstr(error.message, ": offset ");
    if (!realigned)
        fail_msg("edit %d of %s: %s", change->kind, field->name, error.message);
    return false;
}

TEST(an_edit_of_any_one_member_is_reported_with_its_path) {
    static declaration blocks[EDITED_BLOCKS];
    rng random = {.state = 7};
    text source = glsl_begin();
    uint32_t edits = 0;
    edit change;
    for (size_t i = 0; i < EDITED_BLOCKS; i++) {
        glsl_generate(&blocks[i], &random, rules_for(i), false);
        for (size_t position = 0; next_edit(&blocks[i], &position, &change);)
            glsl_add_block(&source, &blocks[i], rules_for(i), edits++, &change);
    }
    vtx_shader *shader = read_compiled(COMPILE(source.bytes, "-S", "frag"));
    const vtx_block *edited = vtx_shader_blocks(shader, NULL);
    uint32_t exact = 0;
    for (size_t i = 0; i < EDITED_BLOCKS; i++) {
        vtx_layout *ours = must_create(blocks[i].root, rules_for(i));
        for (size_t position = 0; next_edit(&blocks[i], &position, &change); edited++)
            exact += check_report(ours, edited->layout, &change);
        vtx_layout_destroy(ours);
    }
    print_message("%u edits, %u reported at the member itself\n", edits, exact);
    assert_true(edits > 500 && exact > edits * 9 / 10);
    vtx_shader_destroy(shader);
    free(source.bytes);
}

/* Every shape in both orders, each followed by a float4: glslang does not pack into tails. */
TEST(hlsl_matrices_match_their_declarations) {
    enum {
        MATRICES = 3 * 3 * 2
    };
    char names[MATRICES][2][8];
    vtx_field fields[2 * MATRICES];
    text source = {0};
    text_add(&source, "cbuffer Matrices {\n");
    for (uint32_t i = 0; i < MATRICES; i++) {
        const uint32_t rows = 2 + i % 3;
        const uint32_t columns = 2 + i / 3 % 3;
        const bool row_major = i >= MATRICES / 2;
        snprintf(names[i][0], sizeof names[i][0], "m%u", i);
        snprintf(names[i][1], sizeof names[i][1], "v%u", i);
        fields[2 * i] = (vtx_field){
            .name = names[i][0], .type = VTX_MAT(VTX_F32, columns, rows), .row_major = row_major};
        fields[2 * i + 1] = (vtx_field){.name = names[i][1], .type = VTX_VEC4F};
        text_add(&source, "%s float%ux%u m%u; float4 v%u;\n", row_major ? "row_major" : "", rows,
                 columns, i, i);
    }
    text_add(&source, "};\nfloat4 main() : SV_Position { return v0; }\n");
    vtx_shader *shader = read_compiled(COMPILE(source.bytes, "-D", "-S", "vert", "-e", "main"));
    vtx_layout *ours = must_create(
        &(vtx_struct_desc){.fields = fields, .field_count = 2 * MATRICES}, VTX_RULES_HLSL_CBUFFER);
    vtx_error error;
    assert_succeeds(vtx_shader_check_block(shader, "Matrices", ours, &error), error);
    vtx_layout_destroy(ours);
    vtx_shader_destroy(shader);
    free(source.bytes);
}

static void check_sample(const char *path, const char *const *options, const char *expected) {
    const text source = text_from_file(path);
    const text code = compile(source.bytes, options);
    assert_int_equal(check_every_truncation(vtx_shader_from_spirv, code.bytes, code.size), 0);
    check_every_allocation(vtx_shader_from_spirv, code.bytes, code.size);
    assert_shader_is(read_compiled(code), expected);
    free(source.bytes);
}

TEST(descriptor_arrays_references_and_inputs) {
    static const char *const versions[] = {"vulkan1.0", "vulkan1.3"};
    for (size_t i = 0; i < VTX_COUNTOF(versions); i++)
        check_sample(SAMPLES_DIR "/features.vert",
                     (const char *const[]){"-S", "vert", "--target-env", versions[i], NULL},
                     "uniform 1.2 scene: Scene {lights Light {position vec3f @0, color vec3f "
                     "@16}[3/32] @64, "
                     "view mat4x3f/16 rows @0, foggy u32 @160}\n"
                     "uniform 2.0 x6 materials: Material {tint vec4f @0}\n"
                     "storage 3.1 x* meshes: Mesh {count u32 @0, points vec3f[*/16] @16}\n"
                     "push 0.0 : Draw {list u64 @0, weights f32[7/4] @8}\n"
                     "reference 0.0 : Node {next u64 @0, value vec3f @16}\n"
                     "main(0 position vec3f, 1 model mat3x4f, 4 origin vec3d, 6.1 flags u32, "
                     "7 cells vec2i[2])\n");
}

TEST(hlsl_buffers_and_inputs) {
    check_sample(
        SAMPLES_DIR "/features.hlsl", (const char *const[]){"-D", "-S", "vert", "-e", "main", NULL},
        "uniform 1.0 : Camera {view mat4x4f/16 @0, by_columns mat4x3f/16 @64, "
        "by_rows mat4x3f/16 rows @128, time f32 @176, eye vec3f @180}\n"
        "storage 1.1 bones: bones {@data Bone {pose mat3x4f/16 @0, weight f32 @48}[*/64] @0}\n"
        "main(0 position vec3f, 1 bone u32)\n");
}

TEST(lengths_from_specialization_constants) {
    check_sample(SAMPLES_DIR "/constants.comp", (const char *const[]){"-S", "comp", NULL},
                 "storage 0.0 a: A {values f32[16/4] @0}\n"
                 "storage 0.1 b: B {values f32[3/4] @0}\n"
                 "storage 0.2 c: C {values f32[12/4] @0}\n"
                 "storage 0.3 d: D {values f32[6/4] @0}\n"
                 "storage 0.4 e: E {values f32[2/4] @0}\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_blocks_reflect_as_in_spirv_cross),
        cmocka_unit_test(an_edit_of_any_one_member_is_reported_with_its_path),
        cmocka_unit_test(hlsl_matrices_match_their_declarations),
        cmocka_unit_test(descriptor_arrays_references_and_inputs),
        cmocka_unit_test(hlsl_buffers_and_inputs),
        cmocka_unit_test(lengths_from_specialization_constants),
    };
    const int failures = RUN_TESTS(tests, NULL, NULL);
    return failures + run_compiled_resource_tests() != 0;
}
