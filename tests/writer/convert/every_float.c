/* Floats into each narrow format. A usual run takes both sides of every rounding boundary and a
 * spread of other floats; --full takes all 2^32. */
#include <inttypes.h>

#include "writer/model/place.h"
#include "writer/suite.h"

#define SIGN 0x80000000U
#define INFINITE 0x7f800000U

enum {
    BATCH = 3 * 4096,       /* floats in one call: whole records at any number of lanes */
    MOST_RUNS = 65536 + 16, /* a run for each code, and a few more */
    SAMPLE_STEP = 16411     /* a prime, so that the low bits vary */
};

typedef uint32_t float_bits;

/* The components of a vector type that share one coding. */
typedef struct format {
    vtx_type type;
    unsigned first_lane, lanes;
} format;

/* From `first` up to the next run, the floats, in the order of their bits, all give `code`. */
typedef struct run {
    uint64_t first;
    uint32_t code;
    bool any_nan;
} run;

static run runs[MOST_RUNS];
static size_t run_count;

static uint32_t code_of(coding c, uint64_t bits) {
    uint64_t code;
    number_encode(c, number_decode(CODING_F32, bits), &code);
    return (uint32_t)code;
}

/* Rounding never goes down as a magnitude goes up, so bisection finds the end of a run. The length
 * of the one before is a good first guess. */
static uint64_t end_of_run(coding c, uint64_t first, uint64_t end, uint64_t guess) {
    const uint32_t code = code_of(c, first);
    uint64_t inside = first;
    if (guess > 2 && first + guess < end && code_of(c, first + guess - 2) == code)
        inside = first + guess - 2;
    uint64_t step = 1;
    for (; inside + step < end && code_of(c, inside + step) == code; step *= 2)
        inside += step;
    while ((step /= 2) > 0)
        if (inside + step < end && code_of(c, inside + step) == code)
            inside += step;
    return inside + 1;
}

static void add_run(run next) {
    assert_true(run_count < MOST_RUNS);
    runs[run_count++] = next;
}

static void find_runs(coding c) {
    run_count = 0;
    for (uint64_t sign = 0; sign <= SIGN; sign += SIGN) {
        const uint64_t nans = sign + INFINITE + 1;
        for (uint64_t first = sign, length = 0; first < nans; first += length) {
            add_run((run){first, code_of(c, first), false});
            length = end_of_run(c, first, nans, length) - first;
        }
        add_run((run){nans, code_of(c, nans), !coding_is_normalized(c)});
    }
    add_run((run){.first = (uint64_t)UINT32_MAX + 1});
}

/* The floats of one call, and what became of them. */
typedef struct batch {
    format format;
    const vtx_layout *layout;
    const vtx_converter *converters[MOST_KERNEL_SETS];
    size_t count;
    float_bits vectors[BATCH][4];
    uint8_t first_stored[BATCH * 8], stored[BATCH * 8];
    const run *current;
} batch;

static float_bits *float_number(batch *b, size_t index) {
    return &b->vectors[index / b->format.lanes][b->format.first_lane + index % b->format.lanes];
}

static const run *run_of(batch *b, float_bits bits) {
    while (bits < b->current->first)
        b->current--;
    while (bits >= b->current[1].first)
        b->current++;
    return b->current;
}

static void check_codes(batch *b, size_t count) {
    place at = place_in_member(b->layout->members, b->first_stored);
    const coding c = place_coding(&at, b->format.first_lane);
    for (size_t i = 0, record = 0; i < count; record++, at.bytes += b->layout->stride)
        for (unsigned lane = 0; lane < b->format.lanes && i < count; lane++, i++) {
            const float_bits bits = b->vectors[record][b->format.first_lane + lane];
            const run *expected = run_of(b, bits);
            const uint64_t code = place_load(&at, b->format.first_lane + lane);
            if (code != expected->code && !(expected->any_nan && number_decode(c, code).nan))
                fail_msg("float %08" PRIx32 " to %u bits of %s: %" PRIx64 ", not %" PRIx32, bits,
                         c.bits, vtx_type_name(at.type), code, expected->code);
        }
}

/* The vector sets convert either in a pass of its own or while they assemble a record, and these
 * calls reach both. */
typedef enum route {
    BY_UPDATE,
    BY_CONVERTER,
    BY_WRITE, /* this and the next repeat those kernels, so they get only the samples */
    ONE_AT_A_TIME,
    ROUTE_COUNT
} route;

static bool store(const batch *b, route way, unsigned set, size_t records, uint8_t *stored) {
    const vtx_source source = {OVER("v", VTX_VEC4F, b->vectors)};
    const size_t size = records * b->layout->stride;
    if (way == BY_UPDATE)
        return vtx_update_records(b->layout, stored, size, COUNT(records), &source, 1, NULL);
    if (way == BY_WRITE)
        return vtx_write_records(b->layout, stored, size, COUNT(records), &source, 1, NULL);
    vtx_range range = {.count = way == ONE_AT_A_TIME ? 1 : records};
    for (; range.first < records; range.first += range.count)
        if (!vtx_convert(b->converters[set], stored, size, b->vectors, sizeof b->vectors, range,
                         NULL))
            return false;
    return true;
}

/* The very first run leaves its bytes in first_stored, and every other is held to them. */
static void store_and_compare(batch *b, route way, unsigned set, bool flush) {
    const size_t records = (b->count + b->format.lanes - 1) / b->format.lanes;
    const size_t size = records * b->layout->stride;
    const bool is_first = way == BY_UPDATE && set == 0 && !flush;
    uint8_t *stored = is_first ? b->first_stored : b->stored;
    memset(stored, UNTOUCHED, size);
    flush_subnormals(flush);
    const bool done = store(b, way, set, records, stored);
    flush_subnormals(false);
    assert_true(done);
    if (!is_first && memcmp(stored, b->first_stored, size) != 0)
        fail_msg("route %d of the %s kernels%s differs on %s from float %08" PRIx32 " on", (int)way,
                 vtx_kernel_name(), flush ? ", flushing," : "", vtx_type_name(b->format.type),
                 *float_number(b, 0));
}

static void check_samples_so_far(batch *b) {
    for (unsigned set = 0; select_kernel_set(set); set++)
        for (route way = BY_UPDATE; way < ROUTE_COUNT; way++) {
            store_and_compare(b, way, set, false);
            if (FLOAT_MODE_FLUSH != 0)
                store_and_compare(b, way, set, true);
        }
    check_codes(b, b->count);
    b->count = 0;
}

static void add_sample(batch *b, uint64_t bits) {
    *float_number(b, b->count++) = (float_bits)bits;
    if (b->count == BATCH)
        check_samples_so_far(b);
}

static void check_samples(batch *b) {
    /* Five floats for each boundary, so that boundaries come by every lane. */
    for (size_t i = 1; i + 1 < run_count; i++)
        for (uint64_t bits = runs[i].first - 2; bits <= runs[i].first + 2; bits++)
            add_sample(b, bits);
    for (uint64_t bits = 0; bits <= UINT32_MAX; bits += SAMPLE_STEP)
        add_sample(b, bits);
    check_samples_so_far(b);
}

/* Most batches lie inside one run. Where their records are all alike, the first speaks for all. */
static void check_all_floats(batch *b) {
    const size_t stride = b->layout->stride;
    const size_t records = BATCH / b->format.lanes;
    float_bits step[4] = {0};
    for (unsigned lane = 0; lane < b->format.lanes; lane++)
        step[b->format.first_lane + lane] = BATCH;
    for (b->count = 0; b->count < BATCH; b->count++)
        *float_number(b, b->count) = (float_bits)b->count;

    for (uint64_t first = 0; first <= UINT32_MAX; first += BATCH) {
        for (unsigned set = 0; select_kernel_set(set); set++) {
            store_and_compare(b, BY_UPDATE, set, false);
            if (set > 0)
                store_and_compare(b, BY_CONVERTER, set, false);
        }
        const bool alike =
            first + BATCH <= run_of(b, (float_bits)first)[1].first &&
            memcmp(b->first_stored, b->first_stored + stride, (records - 1) * stride) == 0;
        check_codes(b, alike ? b->format.lanes : BATCH);
        for (size_t record = 0; record < records; record++)
            for (size_t lane = 0; lane < 4; lane++)
                b->vectors[record][lane] += step[lane];
    }
}

static void check_format(format f) {
    static batch b;
    memset(&b, 0, sizeof b);
    b.format = f;
    b.layout = LAYOUT(VTX_RULES_TIGHT, {.name = "v", .type = f.type});
    const vtx_layout *floats = LAYOUT(VTX_RULES_HOST, {.name = "v", .type = VTX_VEC4F});
    for (unsigned set = 0; select_kernel_set(set); set++)
        b.converters[set] = make_converter(b.layout, floats);
    b.current = runs;
    const place at = place_in_member(b.layout->members, NULL);
    find_runs(place_coding(&at, f.first_lane));
    check_samples(&b);
    if (is_full_run())
        check_all_floats(&b);
}

TEST(to_f16) {
    check_format((format){VTX_VEC4H, 0, 4});
}

TEST(to_8_bits) {
    check_format((format){VTX_UNORM8X4, 0, 4});
    check_format((format){VTX_SNORM8X4, 0, 4});
}

TEST(to_16_bits) {
    check_format((format){VTX_UNORM16X4, 0, 4});
    check_format((format){VTX_SNORM16X4, 0, 4});
}

TEST(to_10_bits) {
    check_format((format){VTX_UNORM10_10_10_2, 0, 3});
    check_format((format){VTX_SNORM10_10_10_2, 0, 3});
}

TEST(to_11_and_10_bit_floats) {
    check_format((format){VTX_UFLOAT11_11_10, 0, 2});
    check_format((format){VTX_UFLOAT11_11_10, 2, 1});
}

TEST(to_2_bits) {
    check_format((format){VTX_UNORM10_10_10_2, 3, 1});
    check_format((format){VTX_SNORM10_10_10_2, 3, 1});
}

int test_every_float(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(to_f16),
        cmocka_unit_test(to_8_bits),
        cmocka_unit_test(to_16_bits),
        cmocka_unit_test(to_10_bits),
        cmocka_unit_test(to_11_and_10_bit_floats),
        cmocka_unit_test(to_2_bits),
    };
    return RUN_TESTS(tests, NULL, destroy_made);
}
