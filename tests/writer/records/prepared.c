/* vtx_writer and vtx_write. The trials also send half of all writes and updates through one. */
#include "support/allocator.h"
#include "writer/suite.h"

static const vtx_layout *sprite_layout(void) {
    return LAYOUT(VTX_RULES_TIGHT, {.name = "depth", .type = VTX_U16},
                  {.name = "color", .type = VTX_UNORM8X4});
}

static const vtx_source sprite_sources[] = {{.path = "depth", .type = VTX_U16},
                                            {.path = "color", .type = VTX_VEC3F}};
static const uint16_t depths[] = {0x1112, 0x2122, 0x3132};
static const float colors[][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
static const vtx_stream sprite_streams[] = {{.data = depths, .size = sizeof depths},
                                            {.data = colors, .size = sizeof colors}};

static vtx_writer *create(vtx_writer_desc desc) {
    vtx_error error;
    vtx_writer *writer = vtx_writer_create(&desc, NULL, &error);
    assert_succeeds(writer, error);
    return writer;
}

static vtx_writer *create_sprite_writer(void) {
    return create(
        (vtx_writer_desc){.layout = sprite_layout(), .sources = sprite_sources, .source_count = 2});
}

static vtx_batch sprites(size_t count) {
    return (vtx_batch){.streams = sprite_streams, .stream_count = 2, .count = count};
}

TEST(first_skips_on_both_sides_and_base_record_in_the_buffer) {
    vtx_writer *writer = create_sprite_writer();
    BUFFER(buffer, 32);
    vtx_error error;
    vtx_batch batch = sprites(2);
    batch.first = 1;
    batch.base_record = 1;
    assert_succeeds(vtx_write(writer, buffer, sizeof buffer, &batch, &error), error);
    assert_bytes(buffer, "........ ........ ........ ........ 22210000 00ff00ff 32310000 0000ffff");
    vtx_writer_destroy(writer);
}

TEST(a_writer_needs_nothing_that_it_was_made_from) {
    char path[] = "gain";
    char array[] = "lights";
    float scale = 2;
    const vtx_struct_desc *light =
        STRUCT({.name = "kind", .type = VTX_U32}, {.name = "gain", .type = VTX_F32});
    vtx_layout *layout = vtx_layout_create(
        STRUCT({.name = "lights", .nested = light, .array = {2}}), VTX_RULES_STD430, NULL, NULL);
    vtx_source source = {.path = path, .type = VTX_F32, .scale = &scale};
    vtx_writer *writer = create((vtx_writer_desc){
        .layout = layout, .sources = &source, .source_count = 1, .array = array, .update = true});
    vtx_layout_destroy(layout);
    path[0] = array[0] = '?';
    scale = 0;
    source = (vtx_source){0};

    const float gain = 1;
    vtx_stream stream = {.data = &gain, .size = sizeof gain};
    vtx_batch batch = {.streams = &stream, .stream_count = 1, .count = 1};
    BUFFER(buffer, 16);
    vtx_error error;
    assert_succeeds(vtx_write(writer, buffer, sizeof buffer, &batch, &error), error);
    stream.scale = (const float[]){4};
    batch.base_record = 1;
    assert_succeeds(vtx_write(writer, buffer, sizeof buffer, &batch, &error), error);
    assert_bytes(buffer, "........ 00000040 ........ 00008040");

    batch.base_record = 2;
    assert_fails(vtx_write(writer, buffer, sizeof buffer, &batch, &error), error,
                 VTX_ERROR_NOT_FOUND, "lights", "2 elements");
    stream.bias = &gain;
    batch.base_record = 0;
    assert_fails(vtx_write(writer, buffer, sizeof buffer, &batch, &error), error,
                 VTX_ERROR_ARGUMENT, "gain", "bias");
    vtx_writer_destroy(writer);
}

TEST(a_bad_batch_is_explained_and_writes_nothing) {
    vtx_writer *writer = create_sprite_writer();
    BUFFER(buffer, 32);
    vtx_error error;
    vtx_batch batch = sprites(4);
    assert_fails(vtx_write(writer, buffer, 32, &batch, &error), error, VTX_ERROR_BOUNDS, "depth");
    batch = sprites(3);
    assert_fails(vtx_write(writer, buffer, 23, &batch, &error), error, VTX_ERROR_BOUNDS, "buffer",
                 "24");
    assert_fails(vtx_write(writer, NULL, 32, &batch, &error), error, VTX_ERROR_ARGUMENT, "buffer");
    assert_fails(vtx_write(NULL, buffer, 32, &batch, &error), error, VTX_ERROR_ARGUMENT, "writer");
    assert_fails(vtx_write(writer, buffer, 32, NULL, &error), error, VTX_ERROR_ARGUMENT, "batch");
    batch.base_record = 2;
    assert_fails(vtx_write(writer, buffer, 32, &batch, &error), error, VTX_ERROR_BOUNDS, "40");
    batch.base_record = SIZE_MAX;
    assert_fails(vtx_write(writer, buffer, 32, &batch, &error), error, VTX_ERROR_LIMIT, "overflow");
    batch.first = 1;
    assert_fails(vtx_write(writer, buffer, 32, &batch, &error), error, VTX_ERROR_LIMIT,
                 "base_record");
    batch = sprites(1);
    batch.stream_count = 1;
    assert_fails(vtx_write(writer, buffer, 32, &batch, &error), error, VTX_ERROR_ARGUMENT,
                 "stream_count is 1", "2 sources");
    batch = (vtx_batch){.stream_count = 2, .count = 1};
    assert_fails(vtx_write(writer, buffer, 32, &batch, &error), error, VTX_ERROR_ARGUMENT,
                 "streams is NULL");
    batch.streams = (const vtx_stream[]){{.data = buffer + 7, .size = 2}, sprite_streams[1]};
    assert_fails(vtx_write(writer, buffer, 32, &batch, &error), error, VTX_ERROR_ARGUMENT, "depth",
                 "overlaps");
    batch.streams = (const vtx_stream[]){{0}, {0}};
    assert_fails(vtx_write(writer, buffer, 32, &batch, &error), error, VTX_ERROR_ARGUMENT, "depth");
    batch.count = 0;
    assert_succeeds(vtx_write(writer, NULL, 0, &batch, &error), error);
    assert_untouched(buffer);
    vtx_writer_destroy(writer);
}

TEST(a_bad_description_is_refused_at_once) {
    vtx_error error;
    vtx_writer_desc desc = {.sources = sprite_sources, .source_count = 2};
    assert_fails(vtx_writer_create(NULL, NULL, &error), error, VTX_ERROR_ARGUMENT, "desc");
    assert_fails(vtx_writer_create(&desc, NULL, &error), error, VTX_ERROR_ARGUMENT, "layout");
    desc.layout = sprite_layout();
    desc.stride = 4;
    assert_fails(vtx_writer_create(&desc, NULL, &error), error, VTX_ERROR_ARGUMENT, "stride 4");
    desc.stride = 0;
    desc.sources = (const vtx_source[]){sprite_sources[0], {.path = "colour", .type = VTX_VEC4F}};
    assert_fails(vtx_writer_create(&desc, NULL, &error), error, VTX_ERROR_NOT_FOUND, "colour");
    desc.sources = (const vtx_source[]){sprite_sources[0], sprite_sources[0]};
    assert_fails(vtx_writer_create(&desc, NULL, &error), error, VTX_ERROR_ARGUMENT, "both write");
    desc.sources = NULL;
    assert_fails(vtx_writer_create(&desc, NULL, &error), error, VTX_ERROR_ARGUMENT,
                 "sources is NULL");
    desc.source_count = VTX_MAX_SOURCES + 1;
    assert_fails(vtx_writer_create(&desc, NULL, &error), error, VTX_ERROR_LIMIT, "4097");
    vtx_writer_destroy(NULL);
}

TEST(each_allocation_of_a_writer_may_fail) {
    const vtx_writer_desc desc = {
        .layout = sprite_layout(), .sources = sprite_sources, .source_count = 2};
    for (size_t fail_at = 1; fail_at <= 3; fail_at++) {
        allocation_counts counts = {.fail_at = fail_at};
        const vtx_allocator allocator = counting_allocator(&counts);
        vtx_error error = {0};
        vtx_writer *writer = vtx_writer_create(&desc, &allocator, &error);
        assert_int_equal(writer == NULL, fail_at < 3);
        assert_int_equal(error.status, writer ? VTX_OK : VTX_ERROR_MEMORY);
        vtx_writer_destroy(writer);
        assert_int_equal(counts.live, 0);
    }
}

TEST(sources_are_held_to_those_of_the_writer) {
    static const float factors[3] = {1, 2, 3};
    static const struct {
        vtx_source color;
        const char *given, *own;
    } unlike[] = {
        {{.path = "colour", .type = VTX_VEC3F}, "path colour", "with color"},
        {{.type = VTX_VEC3F}, "path NULL", "with color"},
        {{.path = "color", .type = VTX_VEC4F}, "type vec4f", "with vec3f"},
        {{.path = "color", .type = (vtx_type)0x7fff}, "type", "with vec3f"},
        {{.path = "color", .type = VTX_VEC3F, .stride = 16}, "stride 16", "with 12"},
        {{.path = "color", .type = VTX_VEC3F, .length = 2}, "length 2", "with 0"},
        {{.path = "color", .type = VTX_VEC3F, .constant = true}, "constant 1", "with 0"},
        {{.path = "color", .type = VTX_VEC3F, .row_major = true}, "row_major 1", "with 0"},
        {{.path = "color", .type = VTX_VEC3F, .unit_sum = true}, "unit_sum 1", "with 0"},
        {{.path = "color", .type = VTX_VEC3F, .sum_with_previous = true},
         "sum_with_previous 1",
         "with 0"},
        {{.path = "color", .type = VTX_VEC3F, .swizzle = "bgr1"}, "swizzle bgr1", "with NULL"},
    };
    vtx_writer *writer = create_sprite_writer();
    vtx_source sources[] = {sprite_sources[0],
                            {.path = "color",
                             .type = VTX_VEC3F,
                             .data = colors,
                             .size = sizeof colors,
                             .stride = 12,
                             .scale = factors,
                             .bias = factors,
                             .indices = &(vtx_indices){0}}};
    vtx_error error;
    assert_succeeds(vtx_writer_check_sources(writer, sprite_sources, 2, &error), error);
    assert_succeeds(vtx_writer_check_sources(writer, sources, 2, &error), error);
    for (size_t i = 0; i < VTX_COUNTOF(unlike); i++) {
        sources[1] = unlike[i].color;
        assert_fails(vtx_writer_check_sources(writer, sources, 2, &error), error,
                     VTX_ERROR_MISMATCH, "color: source 1", unlike[i].given, unlike[i].own);
    }
    assert_fails(vtx_writer_check_sources(writer, sources, 1, &error), error, VTX_ERROR_MISMATCH,
                 "is 1", "with 2");
    assert_fails(vtx_writer_check_sources(writer, NULL, 2, &error), error, VTX_ERROR_ARGUMENT,
                 "sources is NULL");
    assert_fails(vtx_writer_check_sources(NULL, sources, 2, &error), error, VTX_ERROR_ARGUMENT,
                 "writer is NULL");
    vtx_writer_destroy(writer);
}

TEST(a_stride_counts_only_as_it_takes_effect) {
    vtx_source sources[] = {{.path = "depth", .type = VTX_U16, .constant = true, .stride = 8},
                            {.path = "color", .type = VTX_VEC3F, .stride = 32}};
    vtx_writer *writer =
        create((vtx_writer_desc){.layout = sprite_layout(), .sources = sources, .source_count = 2});
    vtx_error error;
    sources[0].stride = 0;
    assert_succeeds(vtx_writer_check_sources(writer, sources, 2, &error), error);
    sources[1].stride = 0;
    assert_fails(vtx_writer_check_sources(writer, sources, 2, &error), error, VTX_ERROR_MISMATCH,
                 "stride 12", "with 32");
    vtx_writer_destroy(writer);
}

int test_prepared(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(first_skips_on_both_sides_and_base_record_in_the_buffer),
        cmocka_unit_test(a_writer_needs_nothing_that_it_was_made_from),
        cmocka_unit_test(a_bad_batch_is_explained_and_writes_nothing),
        cmocka_unit_test(a_bad_description_is_refused_at_once),
        cmocka_unit_test(sources_are_held_to_those_of_the_writer),
        cmocka_unit_test(a_stride_counts_only_as_it_takes_effect),
        cmocka_unit_test(each_allocation_of_a_writer_may_fail),
    };
    RETURN_FAILURES_ON_EACH_KERNEL_SET(tests);
}
