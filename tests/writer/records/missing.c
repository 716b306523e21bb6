/* Converters between layouts that do not have the same members. */
#include "writer/suite.h"

static void convert_with(vtx_missing missing, const vtx_layout *to_layout, void *to, size_t to_size,
                         const vtx_layout *from_layout, const void *from, size_t from_size,
                         size_t count) {
    vtx_error error;
    vtx_converter *converter = vtx_converter_create_with(
        &(vtx_converter_desc){to_layout, from_layout, missing}, NULL, &error);
    assert_succeeds(converter, error);
    assert_succeeds(vtx_convert(converter, to, to_size, from, from_size, COUNT(count), &error),
                    error);
    vtx_converter_destroy(converter);
}

/* A shader was edited: one member is new, two changed beyond conversion, and two arrays changed
 * their lengths. */
TEST(a_reloaded_block_keeps_what_still_fits) {
    const vtx_layout *before =
        LAYOUT(VTX_RULES_EXPLICIT, {.name = "shorter", .type = VTX_U8, .array = {3}},
               {.name = "longer", .type = VTX_U8, .array = {1}, .offset = 3},
               {.name = "now_vector", .type = VTX_U8, .offset = 4},
               {.name = "now_array", .type = VTX_U8, .offset = 5},
               {.name = "wider", .type = VTX_U8X2, .offset = 6});
    const vtx_layout *after =
        LAYOUT(VTX_RULES_EXPLICIT, {.name = "shorter", .type = VTX_U8, .array = {2}},
               {.name = "longer", .type = VTX_U8, .array = {2}, .offset = 2},
               {.name = "now_vector", .type = VTX_U8X2, .offset = 4},
               {.name = "now_array", .type = VTX_U8, .array = {1}, .offset = 6},
               {.name = "new", .type = VTX_U8, .offset = 7},
               {.name = "wider", .type = VTX_U8X4, .offset = 8});
    const uint8_t from[] = {1, 2, 3, 4, 5, 6, 7, 8};
    BUFFER(to, 12);
    convert_with(VTX_MISSING_KEEP, after, to, sizeof to, before, from, sizeof from, 1);
    assert_bytes(to, "0102 04.. .... .. .. 07080001");
    convert_with(VTX_MISSING_ZERO, after, to, sizeof to, before, from, sizeof from, 1);
    assert_bytes(to, "0102 0400 0000 00 00 07080001");
}

TEST(members_of_nested_structs_may_be_missing) {
    const vtx_struct_desc *old_light = STRUCT({.name = "a", .type = VTX_U32});
    const vtx_struct_desc *new_light =
        STRUCT({.name = "b", .type = VTX_U32}, {.name = "a", .type = VTX_U32});
    const vtx_layout *before =
        LAYOUT(VTX_RULES_STD430, {.name = "lights", .nested = old_light, .array = {2}});
    const vtx_layout *after =
        LAYOUT(VTX_RULES_STD430, {.name = "lights", .nested = new_light, .array = {3}});
    const uint8_t from[] = {1, 0, 0, 0, 2, 0, 0, 0};
    BUFFER(to, 24);
    convert_with(VTX_MISSING_KEEP, after, to, sizeof to, before, from, sizeof from, 1);
    assert_bytes(to, "........ 01000000 ........ 02000000 ........ ........");
}

TEST(a_pointer_in_the_callers_struct_is_kept) {
    typedef struct object {
        float gain;
        const char *name;
    } object;
    const vtx_field fields[] = {VTX_HOST_FIELD(object, gain, VTX_F32)};
    const vtx_layout *host =
        make_layout(&(vtx_struct_desc)VTX_HOST_DESC(object, fields), VTX_RULES_HOST);
    const vtx_layout *gpu = LAYOUT(VTX_RULES_EXPLICIT, {.name = "gain", .type = VTX_UNORM8});
    static const char name[] = "lamp";
    object objects[300];
    uint8_t from[VTX_COUNTOF(objects)];
    memset(from, 0xff, sizeof from);
    for (size_t i = 0; i < VTX_COUNTOF(objects); i++)
        objects[i] = (object){0, name};
    convert_with(VTX_MISSING_KEEP, host, objects, sizeof objects, gpu, from, sizeof from,
                 VTX_COUNTOF(objects));
    for (size_t i = 0; i < VTX_COUNTOF(objects); i++)
        assert_true(objects[i].gain == 1 && objects[i].name == name);
}

TEST(the_other_stages_push_constants_are_kept) {
    const vtx_layout *push =
        LAYOUT(VTX_RULES_EXPLICIT, {.name = "id", .type = VTX_U32, .offset = 64});
    const vtx_layout *ours = LAYOUT(VTX_RULES_TIGHT, {.name = "id", .type = VTX_U32});
    const uint8_t from[] = {1, 2, 3, 4};
    BUFFER(to, 68);
    convert_with(VTX_MISSING_KEEP, push, to, sizeof to, ours, from, sizeof from, 1);
    check_untouched(to, 64, __FILE__, __LINE__);
    assert_first_bytes(to + 64, 4, "01020304");
}

TEST(what_cannot_be_a_converter_is_refused) {
    const vtx_layout *a =
        LAYOUT(VTX_RULES_TIGHT, {.name = "a", .type = VTX_F32}, {.name = "c", .type = VTX_F32});
    const vtx_layout *b =
        LAYOUT(VTX_RULES_TIGHT, {.name = "b", .type = VTX_F32}, {.name = "c", .type = VTX_MAT2X2F});
    vtx_error error;
    assert_fails(
        vtx_converter_create_with(&(vtx_converter_desc){a, b, VTX_MISSING_REFUSE}, NULL, &error),
        error, VTX_ERROR_MISMATCH, "a: is in `to`");
    assert_fails(
        vtx_converter_create_with(&(vtx_converter_desc){a, b, VTX_MISSING_ZERO}, NULL, &error),
        error, VTX_ERROR_MISMATCH, "no member");
    assert_fails(
        vtx_converter_create_with(&(vtx_converter_desc){a, b, VTX_MISSING_KEEP}, NULL, &error),
        error, VTX_ERROR_MISMATCH, "no member");
    assert_fails(
        vtx_converter_create_with(&(vtx_converter_desc){a, a, (vtx_missing)3}, NULL, &error), error,
        VTX_ERROR_ARGUMENT, "missing is 3");
    assert_fails(vtx_converter_create_with(NULL, NULL, &error), error, VTX_ERROR_ARGUMENT, "desc");
}

int test_missing(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reloaded_block_keeps_what_still_fits),
        cmocka_unit_test(members_of_nested_structs_may_be_missing),
        cmocka_unit_test(a_pointer_in_the_callers_struct_is_kept),
        cmocka_unit_test(the_other_stages_push_constants_are_kept),
        cmocka_unit_test(what_cannot_be_a_converter_is_refused),
    };
    RETURN_FAILURES_ON_EACH_KERNEL_SET(tests);
}
