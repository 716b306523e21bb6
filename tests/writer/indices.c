/* vtx_write_indices, vtx_index_count and vtx_index_buffer_size. */
#include "model/place.h"
#include "suite.h"
#include "support/guard.h"
#include "support/random.h"

/* More designators may follow. */
#define LIST(index_type, values)                                                                   \
    .type = (index_type), .data = (values), .size = sizeof(values), .count = VTX_COUNTOF(values)

static const vtx_type index_types[] = {VTX_U8, VTX_U16, VTX_U32};

static size_t size_of(vtx_type type, size_t count) {
    size_t size = 1;
    vtx_error error;
    assert_succeeds(vtx_index_buffer_size(type, count, &size, &error), error);
    return size;
}

TEST(sizes_are_rounded_up_to_four) {
    assert_int_equal(size_of(VTX_U16, 0), 0);
    assert_int_equal(size_of(VTX_U16, 3), 8);
    assert_int_equal(size_of(VTX_U16, 4), 8);
    assert_int_equal(size_of(VTX_U8, 5), 8);
    assert_int_equal(size_of(VTX_U32, 3), 12);
    size_t size = 1;
    vtx_error error;
    assert_fails(vtx_index_buffer_size(VTX_U8, SIZE_MAX - 2, &size, &error), error, VTX_ERROR_LIMIT,
                 "");
    assert_fails(vtx_index_buffer_size(VTX_U32, SIZE_MAX / 4 + 1, &size, &error), error,
                 VTX_ERROR_LIMIT, "");
    assert_fails(vtx_index_buffer_size(VTX_I16, 3, &size, &error), error, VTX_ERROR_ARGUMENT,
                 vtx_type_name(VTX_I16));
    assert_fails(vtx_index_buffer_size(VTX_U16, 3, NULL, &error), error, VTX_ERROR_ARGUMENT,
                 "size");
    assert_int_equal(size, 1);
}

TEST(padding_is_zeroed_where_there_is_room) {
    const uint16_t triangle[] = {0, 1, 2};
    const vtx_indices indices = {LIST(VTX_U16, triangle)};
    BUFFER(buffer, 10);
    assert_true(vtx_write_indices(VTX_U16, buffer, 6, &indices, NULL));
    assert_bytes(buffer, "0000 0100 0200 .... ....");
    assert_true(vtx_write_indices(VTX_U16, buffer, sizeof buffer, &indices, NULL));
    assert_bytes(buffer, "0000 0100 0200 0000 ....");
}

TEST(a_restart_stays_one_at_any_width) {
    const uint16_t strip[] = {1, 0xffff, 2};
    const vtx_indices indices = {LIST(VTX_U16, strip), .vertex_count = 3, .base_vertex = 0x10,
                                 .restart = true};
    BUFFER(buffer, 12);
    assert_true(vtx_write_indices(VTX_U8, buffer, sizeof buffer, &indices, NULL));
    assert_bytes(buffer, "11 ff 12 00 ........ ........");
    assert_true(vtx_write_indices(VTX_U32, buffer, sizeof buffer, &indices, NULL));
    assert_bytes(buffer, "11000000 ffffffff 12000000");
}

TEST(an_index_that_does_not_fit_is_named) {
    const uint32_t values[] = {0, 1, 65535};
    vtx_indices indices = {LIST(VTX_U32, values)};
    BUFFER(buffer, 12);
    vtx_error error;
    assert_fails(vtx_write_indices(VTX_U16, buffer, 12, &indices, &error), error, VTX_ERROR_RANGE,
                 "65535", "restart");
    assert_fails(vtx_write_indices(VTX_U8, buffer, 12, &indices, &error), error, VTX_ERROR_RANGE,
                 "65535", "2");
    indices.vertex_count = 400;
    assert_fails(vtx_write_indices(VTX_U32, buffer, 12, &indices, &error), error, VTX_ERROR_RANGE,
                 "65535", "400");
    assert_null(strstr(error.message, "`restart`"));
    const uint16_t strip[] = {0, 1, 2, 0xffff};
    assert_fails(
        vtx_write_indices(VTX_U16, buffer, 12, &(vtx_indices){LIST(VTX_U16, strip)}, &error), error,
        VTX_ERROR_RANGE, "indices[3]", "set `restart`");
    assert_fails(vtx_write_indices(VTX_U16, buffer, 12,
                                   &(vtx_indices){LIST(VTX_U16, strip), .vertex_count = 3}, &error),
                 error, VTX_ERROR_RANGE, "vertex_count 3", "set `restart`");
    indices = (vtx_indices){LIST(VTX_U32, values), .base_vertex = UINT32_MAX - 1000};
    assert_fails(vtx_write_indices(VTX_U32, buffer, 12, &indices, &error), error, VTX_ERROR_RANGE,
                 "65535");
    assert_untouched(buffer);
}

TEST(bad_arguments_are_refused) {
    const uint32_t values[] = {0, 1, 2, 3, 4, 5, 6};
    const vtx_indices good = {LIST(VTX_U32, values)};
    BUFFER(buffer, 64);
    vtx_error error;
    for (size_t size = 0; size < 14; size++)
        assert_fails(vtx_write_indices(VTX_U16, buffer, size, &good, &error), error,
                     VTX_ERROR_BOUNDS, "14", DECIMAL(size));
    vtx_indices bad = good;
    for (bad.size = 0; bad.size < sizeof values; bad.size++)
        assert_fails(vtx_write_indices(VTX_U16, buffer, 64, &bad, &error), error, VTX_ERROR_BOUNDS,
                     "28", DECIMAL(bad.size));
    assert_fails(vtx_write_indices(VTX_U16, buffer, SIZE_MAX, &good, &error), error,
                 VTX_ERROR_BOUNDS, "");
    assert_fails(vtx_write_indices(VTX_F32, buffer, 64, &good, &error), error, VTX_ERROR_ARGUMENT,
                 vtx_type_name(VTX_F32));
    assert_fails(vtx_write_indices(VTX_U16, NULL, 64, &good, &error), error, VTX_ERROR_ARGUMENT,
                 "NULL");
    assert_fails(vtx_write_indices(VTX_U16, buffer, 64, NULL, &error), error, VTX_ERROR_ARGUMENT,
                 "NULL");
    bad = (vtx_indices){LIST(VTX_I32, values)};
    assert_fails(vtx_write_indices(VTX_U16, buffer, 64, &bad, &error), error, VTX_ERROR_ARGUMENT,
                 vtx_type_name(VTX_I32));
    bad = (vtx_indices){.type = VTX_U8, .size = 4, .count = 4};
    assert_fails(vtx_write_indices(VTX_U16, buffer, 64, &bad, &error), error, VTX_ERROR_ARGUMENT,
                 "NULL");
    bad.data = buffer + 7;
    assert_fails(vtx_write_indices(VTX_U16, buffer, 64, &bad, &error), error, VTX_ERROR_ARGUMENT,
                 "overlap");
    bad = good;
    bad.count = SIZE_MAX / 2 + 2;
    assert_fails(vtx_write_indices(VTX_U16, buffer, 64, &bad, &error), error, VTX_ERROR_LIMIT, "");
    assert_untouched(buffer);
}

/* The expected lists are those of the glTF 2.0 specification's section on topology types. */
TEST(topologies_become_lists) {
    static const struct {
        vtx_topology topology;
        size_t given, listed;
        const char *bytes;
    } cases[] = {
        {VTX_TOPOLOGY_AS_IS, 4, 4, "00 01 02 03"},
        {VTX_TOPOLOGY_TRIANGLE_STRIP, 6, 12, "000102 010302 020304 030504"},
        {VTX_TOPOLOGY_TRIANGLE_FAN, 5, 9, "010200 020300 030400"},
        {VTX_TOPOLOGY_QUADS, 11, 12, "000102 000203 040506 040607"},
        {VTX_TOPOLOGY_LINE_STRIP, 3, 4, "0001 0102"},
        {VTX_TOPOLOGY_LINE_LOOP, 3, 6, "0001 0102 0200"},
        {VTX_TOPOLOGY_LINE_LOOP, 2, 4, "0001 0100"},
        {VTX_TOPOLOGY_LINE_LOOP, 1, 0, ""},
        {VTX_TOPOLOGY_TRIANGLE_FAN, 2, 0, ""},
    };
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++) {
        const vtx_indices indices = {
            .count = cases[i].given, .topology = cases[i].topology, .sequential = true};
        size_t count = 99;
        BUFFER(buffer, 12);
        assert_true(vtx_index_count(&indices, &count, NULL));
        assert_int_equal(count, cases[i].listed);
        assert_true(vtx_write_indices(VTX_U8, count ? buffer : NULL, count, &indices, NULL));
        assert_first_bytes(buffer, count, cases[i].bytes);
    }
}

TEST(a_restart_begins_the_winding_and_the_hub_anew) {
    const uint8_t values[] = {0xff, 0, 1, 2, 0xff, 0xff, 3, 4, 5, 6, 0xff, 7, 8};
    vtx_indices indices = {LIST(VTX_U8, values), .base_vertex = 0x10, .restart = true,
                           .topology = VTX_TOPOLOGY_TRIANGLE_STRIP};
    BUFFER(buffer, 14);
    assert_true(vtx_write_indices(VTX_U8, buffer, sizeof buffer, &indices, NULL));
    assert_bytes(buffer, "101112 131415 141615 000000 ....");
    indices.topology = VTX_TOPOLOGY_TRIANGLE_FAN;
    assert_true(vtx_write_indices(VTX_U8, buffer, sizeof buffer, &indices, NULL));
    assert_bytes(buffer, "111210 141513 151613 000000 ....");
}

TEST(a_mesh_without_indices_stops_before_the_restart_value) {
    vtx_indices indices = {.count = 65536, .topology = VTX_TOPOLOGY_QUADS, .sequential = true};
    static uint16_t buffer[65536 / 4 * 6];
    vtx_error error;
    assert_fails(vtx_write_indices(VTX_U16, buffer, sizeof buffer, &indices, &error), error,
                 VTX_ERROR_RANGE, "indices[65535]", "restart");
    indices.count = 65535;
    assert_succeeds(vtx_write_indices(VTX_U16, buffer, sizeof buffer, &indices, &error), error);
    indices.vertex_count = 100;
    assert_fails(vtx_write_indices(VTX_U16, buffer, sizeof buffer, &indices, &error), error,
                 VTX_ERROR_RANGE, "indices[100]", "vertex_count 100");
}

TEST(bad_strides_and_topologies_are_refused) {
    const uint16_t values[] = {0, 1, 2, 3};
    size_t count = 99;
    vtx_error error;
    vtx_indices bad = {LIST(VTX_U16, values), .stride = 1};
    assert_fails(vtx_index_count(&bad, &count, &error), error, VTX_ERROR_ARGUMENT, "stride 1");
    bad.stride = 4;
    assert_fails(vtx_index_count(&bad, &count, &error), error, VTX_ERROR_BOUNDS, "8", "14");
    bad.stride = SIZE_MAX / 2;
    assert_fails(vtx_index_count(&bad, &count, &error), error, VTX_ERROR_LIMIT, "stride");
    bad = (vtx_indices){LIST(VTX_U16, values), .topology = (vtx_topology)6};
    assert_fails(vtx_index_count(&bad, &count, &error), error, VTX_ERROR_ARGUMENT, "topology 6");
    bad = (vtx_indices){
        .count = SIZE_MAX / 2, .topology = VTX_TOPOLOGY_TRIANGLE_FAN, .sequential = true};
    assert_fails(vtx_index_count(&bad, &count, &error), error, VTX_ERROR_LIMIT, "overflow");
    assert_fails(vtx_index_count(&bad, NULL, &error), error, VTX_ERROR_ARGUMENT, "count");
    assert_fails(vtx_index_count(NULL, &count, &error), error, VTX_ERROR_ARGUMENT, "indices");
    assert_int_equal(count, 99);
}

/* The model: an assembler that takes one index at a time, as a GPU's does. */
typedef struct assembler {
    uint64_t *list;
    size_t count;
    uint64_t first, recent[4]; /* of this run; recent[0] is the newest */
    size_t taken;
} assembler;

#define EMIT(model, ...)                                                                           \
    emit(model, (const uint64_t[]){__VA_ARGS__}, VTX_COUNTOF(((const uint64_t[]){__VA_ARGS__})))

static void emit(assembler *model, const uint64_t *primitive, size_t count) {
    memcpy(model->list + model->count, primitive, count * sizeof *primitive);
    model->count += count;
}

static void assemble(assembler *model, vtx_topology topology, uint64_t index) {
    uint64_t *v = model->recent;
    memmove(v + 1, v, 3 * sizeof *v);
    v[0] = index;
    const size_t taken = ++model->taken;
    if (taken == 1)
        model->first = index;
    if (topology == VTX_TOPOLOGY_AS_IS)
        EMIT(model, v[0]);
    if (topology == VTX_TOPOLOGY_TRIANGLE_STRIP && taken >= 3)
        EMIT(model, v[2], v[taken % 2], v[1 - taken % 2]);
    if (topology == VTX_TOPOLOGY_TRIANGLE_FAN && taken >= 3)
        EMIT(model, v[1], v[0], model->first);
    if (topology == VTX_TOPOLOGY_QUADS && taken % 4 == 0)
        EMIT(model, v[3], v[2], v[1], v[3], v[1], v[0]);
    if (topology >= VTX_TOPOLOGY_LINE_STRIP && taken >= 2)
        EMIT(model, v[1], v[0]);
}

static void end_run(assembler *model, vtx_topology topology) {
    if (topology == VTX_TOPOLOGY_LINE_LOOP && model->taken >= 2)
        EMIT(model, model->recent[0], model->first);
    model->taken = 0;
}

static size_t stride_of(const vtx_indices *indices) {
    return indices->stride != 0 ? indices->stride : vtx_type_describe(indices->type).size;
}

/* False if an index must be refused. */
static bool assemble_all(assembler *model, const vtx_indices *indices, size_t width) {
    const size_t from_width = vtx_type_describe(indices->type).size;
    const uint64_t restart = low_bits(8 * (unsigned)width);
    const uint8_t *data = indices->data;
    bool all_fit = true;
    for (size_t i = 0; i < indices->count; i++) {
        const uint64_t value =
            indices->sequential ? i : load_word(data + i * stride_of(indices), from_width, true);
        if (!indices->sequential && indices->restart &&
            value == low_bits(8 * (unsigned)from_width)) {
            end_run(model, indices->topology);
            if (indices->topology == VTX_TOPOLOGY_AS_IS)
                EMIT(model, restart);
            continue;
        }
        all_fit &= (indices->vertex_count == 0 || value < indices->vertex_count) &&
                   value + indices->base_vertex < restart;
        assemble(model, indices->topology, value + indices->base_vertex);
    }
    end_run(model, indices->topology);
    return all_fit;
}

/* Values that fit, with the greatest among them, and now and then the least that does not. */
static void fill_indices(rng *random, vtx_indices *indices, uint8_t *data, size_t to_width) {
    const size_t width = vtx_type_describe(indices->type).size;
    const size_t stride = stride_of(indices);
    const uint64_t all_ones = low_bits(8 * (unsigned)width);
    const uint32_t run_length = rng_one_in(random, 2) ? 5 : 150;
    uint64_t limit = low_bits(8 * (unsigned)to_width);
    indices->base_vertex = rng_one_in(random, 2) ? rng_below(random, (uint32_t)limit) : 0;
    limit -= indices->base_vertex;
    limit = limit < all_ones ? limit : all_ones;
    if (rng_one_in(random, 2))
        limit = indices->vertex_count = 1 + rng_below(random, (uint32_t)limit);
    rng_fill(random, data, indices->size);
    for (size_t i = 0; i < indices->count; i++) {
        const uint64_t value = rng_one_in(random, 9) ? limit - 1 : rng_next(random) % limit;
        const bool restart = indices->restart && rng_one_in(random, run_length);
        store_word(data + i * stride, width, true, restart ? all_ones : value);
    }
    if (indices->count == 0 || !rng_one_in(random, 3))
        return;
    const size_t place =
        rng_one_in(random, 4) ? indices->count - 1 : rng_below(random, (uint32_t)indices->count);
    store_word(data + place * stride, width, true,
               rng_one_in(random, 3) ? all_ones - rng_below(random, 2) : limit);
}

static void check_indices(rng *random, vtx_type to, const vtx_indices *indices) {
    const size_t width = vtx_type_describe(to).size;
    assembler model = {.list = malloc((3 * indices->count + 1) * sizeof *model.list)};
    const bool all_fit = assemble_all(&model, indices, width);
    size_t count;
    vtx_error error;
    assert_succeeds(vtx_index_count(indices, &count, &error), error);
    assert_int_equal(count, model.count);

    const guarded buffer =
        guarded_create(count * width + rng_below(random, 6), (guard_side)rng_below(random, 2));
    memset(buffer.data, UNTOUCHED, buffer.size);
    assert_int_equal(vtx_write_indices(to, buffer.data, buffer.size, indices, &error), all_fit);
    if (!all_fit)
        assert_int_equal(error.status, VTX_ERROR_RANGE);
    for (size_t i = 0; all_fit && i < count; i++)
        assert_int_equal(load_word(buffer.data + i * width, width, false), model.list[i]);
    const size_t end = all_fit ? count * width : 0;
    for (size_t i = end; i < buffer.size; i++)
        if (buffer.data[i] != (i < (end + 3) / 4 * 4 ? 0 : UNTOUCHED))
            fail_msg("byte %zu, after the indices, is wrong", i);
    guarded_destroy(buffer);
    free(model.list);
}

static void try_indices(rng *random, vtx_type to, vtx_type from, size_t count) {
    const size_t width = vtx_type_describe(from).size;
    vtx_indices indices = {.type = from,
                           .count = count,
                           .restart = rng_one_in(random, 2),
                           .topology = (vtx_topology)(rng_below(random, 7) % 6),
                           .sequential = rng_one_in(random, 6)};
    if (rng_one_in(random, 4))
        indices.stride = width * (1 + rng_below(random, 4)) + rng_one_in(random, 4);
    indices.size = count > 0 ? (count - 1) * stride_of(&indices) + width : 0;
    const guarded data = guarded_create(indices.size, (guard_side)rng_below(random, 2));
    fill_indices(random, &indices, data.data, vtx_type_describe(to).size);
    indices.data = count > 0 && !indices.sequential ? data.data : NULL;
    check_indices(random, to, &indices);
    guarded_destroy(data);
}

TEST(every_topology_and_pair_of_widths_at_every_count) {
    rng random = {.state = 2};
    for (unsigned round = 0; round < rounds(2); round++)
        for (size_t count = 0; count <= 600; count += count < 200 ? 1 : 11)
            for (size_t pair = 0; pair < 9; pair++)
                try_indices(&random, index_types[pair / 3], index_types[pair % 3], count);
    for (size_t pair = 0; pair < 9; pair++)
        try_indices(&random, index_types[pair / 3], index_types[pair % 3], 20011);
}

TEST(a_base_vertex_past_the_type_is_refused) {
    const uint16_t zero = 0;
    const vtx_indices indices = {
        .type = VTX_U16, .data = &zero, .size = 2, .count = 1, .base_vertex = 70000};
    BUFFER(bytes, 4);
    vtx_error error;
    assert_fails(vtx_write_indices(VTX_U16, bytes, 4, &indices, &error), error, VTX_ERROR_RANGE,
                 "70000");
    assert_untouched(bytes);
}

int test_indices(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_are_rounded_up_to_four),
        cmocka_unit_test(padding_is_zeroed_where_there_is_room),
        cmocka_unit_test(a_restart_stays_one_at_any_width),
        cmocka_unit_test(an_index_that_does_not_fit_is_named),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(topologies_become_lists),
        cmocka_unit_test(a_restart_begins_the_winding_and_the_hub_anew),
        cmocka_unit_test(a_mesh_without_indices_stops_before_the_restart_value),
        cmocka_unit_test(bad_strides_and_topologies_are_refused),
        cmocka_unit_test(every_topology_and_pair_of_widths_at_every_count),
        cmocka_unit_test(a_base_vertex_past_the_type_is_refused),
    };
    RETURN_FAILURES_ON_EACH_KERNEL_SET(tests);
}
