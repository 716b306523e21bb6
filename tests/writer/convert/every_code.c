/* Every code of the formats that have at most 16 bits. */
#include "writer/driver/trial.h"
#include "writer/suite.h"

enum {
    MOST_CODES = 65536
};

static const vtx_type narrow_types[] = {
    VTX_VEC4H,           VTX_UNORM8X4,        VTX_SNORM8X4,       VTX_UNORM16X4, VTX_SNORM16X4,
    VTX_UNORM10_10_10_2, VTX_SNORM10_10_10_2, VTX_UFLOAT11_11_10, VTX_SRGB8X4};

static uint8_t codes[MOST_CODES * 8], values[MOST_CODES * 32];

/* A read of records that hold every code between them. With `in_every_lane`, or if the type is
 * packed, each component has them all. */
static job read_of_every_code(vtx_type type, vtx_source *target, bool in_every_lane) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "v", .type = type});
    place at = place_in_member(layout->members, codes);
    const size_t code_count = (size_t)1 << place_coding(&at, 0).bits;
    const size_t count = in_every_lane || code_count < MOST_CODES ? code_count : code_count / 4;
    for (size_t i = 0; i < count; i++, at.bytes += layout->stride)
        for (unsigned c = 0; c < place_code_count(&at); c++)
            place_store(&at, c, i + c * code_count / 4);
    return (job){.kind = JOB_READ,
                 .layout = layout,
                 .range = {.count = count},
                 .buffer = codes,
                 .buffer_size = count * layout->stride,
                 .sources = target,
                 .source_count = 1};
}

static bool check_value(const move *m, void *user) {
    (void)user;
    if (move_was_made(m))
        return true;
    move_print(m);
    return false;
}

static void check_every_code(vtx_type from, vtx_type to) {
    vtx_source target = {OVER("v", to, values)};
    const job j = read_of_every_code(from, &target, is_full_run());
    vtx_error error;
    assert_succeeds(job_run(&j, &error), error);
    assert_true(job_each_move(&j, check_value, NULL));
}

/* Going by way of a float rounds twice, which shows on only a few codes. */
TEST(each_is_rounded_once_into_each_type) {
    for (size_t from = 0; from < VTX_COUNTOF(narrow_types); from++) {
        check_every_code(narrow_types[from], VTX_VEC4F);
        check_every_code(narrow_types[from], VTX_VEC4D);
        check_every_code(narrow_types[from], VTX_UFLOAT9_9_9_E5);
        check_every_code(VTX_UFLOAT9_9_9_E5, narrow_types[from]);
        for (size_t to = 0; to < VTX_COUNTOF(narrow_types); to++)
            check_every_code(narrow_types[from], narrow_types[to]);
    }
}

/* m->to holds the code that came back; `offset` leads from there to the original. */
static bool came_back(const move *m, void *offset) {
    place original = m->to;
    original.bytes -= *(size_t *)offset;
    for (unsigned i = 0; i < place_code_count(&original); i++) {
        const coding c = place_coding(&original, i);
        const uint64_t code = place_load(&original, i);
        const bool lowest_snorm = c.kind == CODE_SNORM && code == low_bits(c.bits - 1) + 1;
        if (number_decode(c, code).nan)
            assert_true(number_decode(c, place_load(&m->to, i)).nan);
        else
            assert_int_equal(place_load(&m->to, i), code + lowest_snorm);
    }
    return true;
}

TEST(each_survives_decoding_and_encoding) {
    for (size_t i = 0; i < VTX_COUNTOF(narrow_types); i++) {
        vtx_source floats = {OVER("v", VTX_VEC4F, values)};
        job j = read_of_every_code(narrow_types[i], &floats, false);
        vtx_error error;
        flush_subnormals(true);
        bool done = job_run(&j, &error);
        j.kind = JOB_WRITE;
        j.buffer += j.buffer_size;
        done = done && job_run(&j, &error);
        flush_subnormals(false);
        assert_succeeds(done, error);
        job_each_move(&j, came_back, &j.buffer_size);
    }
}

int test_every_code(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_rounded_once_into_each_type),
        cmocka_unit_test(each_survives_decoding_and_encoding),
    };
    RETURN_FAILURES_ON_EACH_KERNEL_SET(tests);
}
