#include "fixture.h"

#include "support/random.h"
#include "writer/kernels/dispatch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Inputs repeat after this many records: too many for a branch predictor, and quick to make. */
#define PERIOD 65521

/* True where the loops' inexact rounding, or meshoptimizer's flushing, could change a code. */
static bool is_delicate(float value) {
    static const double max_codes[] = {1, 127, 255, 511, 32767, 65535};
    for (size_t i = 0; i < VTX_COUNTOF(max_codes); i++) {
        const double product = fabs(value * max_codes[i]);
        if (fabs(product - (double)(int32_t)product - 0.5) < 0.01)
            return true;
    }
    return fabsf(value) < 0x1p-14F;
}

static float random_float(rng *random, value_kind kind) {
    const float high = kind == COORDINATES ? 100 : 1;
    const float low = kind == UNIT ? 0 : -high;
    float value;
    do
        value = low + (high - low) * (float)(rng_next(random) >> 40) * 0x1p-24F;
    while (is_delicate(value));
    return value;
}

static uint32_t given_size(const attribute *attribute) {
    return vtx_type_describe(attribute->given).size * (attribute->length ? attribute->length : 1);
}

/* Fills the first period. One seed gives the same values whatever the stride. */
static void fill(const attribute *attribute, uint64_t seed, uint8_t *values, size_t stride,
                 size_t count) {
    rng random = {.state = seed};
    const size_t size = given_size(attribute);
    for (size_t i = 0; i < count && i < PERIOD; i++) {
        void *value = values + i * stride;
        if (attribute->kind == SMALL_WORDS)
            for (size_t c = 0; c < size / sizeof(uint16_t); c++)
                ((uint16_t *)value)[c] = (uint16_t)rng_below(&random, 256);
        else
            for (size_t c = 0; c < size / sizeof(float); c++)
                ((float *)value)[c] = random_float(&random, attribute->kind);
    }
}

static void repeat_first_period(uint8_t *values, size_t stride, size_t count) {
    for (size_t i = PERIOD; i < count; i += PERIOD)
        memcpy(values + i * stride, values, (count - i < PERIOD ? count - i : PERIOD) * stride);
}

static size_t attribute_count(const workload *workload) {
    size_t count = 0;
    while (count < MAX_ATTRIBUTES && workload->attributes[count].name)
        count++;
    return count;
}

/* Under VTX_RULES_HOST the caller's struct; under other rules the GPU's record. */
static vtx_layout *create_layout(const workload *workload, vtx_rules rules) {
    vtx_field fields[MAX_ATTRIBUTES];
    vtx_struct_desc desc = {.name = workload->name, .fields = fields};
    for (size_t i = 0; i < attribute_count(workload); i++) {
        const attribute *attribute = &workload->attributes[i];
        vtx_field field = {
            .name = attribute->name, .type = attribute->stored, .array = {attribute->length}};
        if (rules == VTX_RULES_HOST) {
            field.type = attribute->given;
            field.offset = desc.stride;
            desc.stride += given_size(attribute);
        }
        if (field.type != VTX_TYPE_NONE)
            fields[desc.field_count++] = field;
    }
    vtx_error error;
    vtx_layout *layout = vtx_layout_create(&desc, rules, NULL, &error);
    require(layout != NULL, &error);
    return layout;
}

static vtx_converter *create_converter(const vtx_layout *to, const vtx_layout *from,
                                       unsigned cpu_mask) {
    vtx_error error;
    vtx_cpu_set_mask(cpu_mask);
    vtx_converter *converter = vtx_converter_create(to, from, NULL, &error);
    vtx_cpu_set_mask(~0U);
    require(converter != NULL, &error);
    return converter;
}

/* The room for an array. Arrays that lie a power of two apart would share cache sets. */
static size_t staggered(size_t size) {
    return (size + 63) / 64 * 64 + 5 * 64;
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

/* Points the job's arrays and structs into `values`, and fills them. */
static void place_values(fixture *fixture, uint8_t *values, size_t arrays_size, bool has_structs) {
    const size_t count = fixture->job.count, struct_size = fixture->struct_size;
    uint8_t *array = values, *structs = values + arrays_size;
    size_t offset = 0;
    for (size_t i = 0; i < attribute_count(fixture->workload); i++) {
        const attribute *attribute = &fixture->workload->attributes[i];
        const size_t size = given_size(attribute), n = fixture->source_count;
        if (size == 0)
            continue;
        const vtx_source source = {.path = attribute->name, .type = attribute->given};
        if (arrays_size > 0) {
            fill(attribute, i, array, size, count);
            repeat_first_period(array, size, count);
            fixture->job.arrays[i] = array;
            fixture->array_sources[n] = source;
            fixture->array_sources[n].data = array;
            fixture->array_sources[n].size = size * count;
            fixture->targets[n] = (vtx_target){
                .path = source.path, .type = source.type, .data = array, .size = size * count};
            array += staggered(size * count);
        }
        if (has_structs) {
            fill(attribute, i, structs + offset, struct_size, count);
            fixture->struct_sources[n] = source;
            fixture->struct_sources[n].data = structs + offset;
            fixture->struct_sources[n].size = struct_size * count - offset;
            fixture->struct_sources[n].stride = struct_size;
        }
        offset += size;
        fixture->source_count++;
    }
    if (has_structs) {
        repeat_first_period(structs, struct_size, count);
        fixture->job.structs = structs;
    }
}

fixture fixture_create(const workload *workload, size_t count) {
    fixture result = {.workload = workload, .job.count = count};
    result.layout = create_layout(workload, workload->rules);

    const bool converts = workload->call == CONVERT || workload->call == CONVERT_EACH;
    if (converts) {
        vtx_layout *host = create_layout(workload, VTX_RULES_HOST);
        for (column c = LIBRARY; c <= PORTABLE; c++)
            result.converters[c] = create_converter(result.layout, host, cpu_mask_of(c));
        vtx_layout_destroy(host);
    }

    size_t arrays_size = 0;
    for (size_t i = 0; i < attribute_count(workload); i++) {
        result.struct_size += given_size(&workload->attributes[i]);
        arrays_size += converts ? 0 : staggered(given_size(&workload->attributes[i]) * count);
    }
    const bool has_structs = converts || workload->also_interleaved;
    const size_t values_size = arrays_size + (has_structs ? result.struct_size * count : 0);
    const size_t records_size = result.layout->stride * count;
    result.half_moved_size = (records_size + result.struct_size * count) / 2;

    uint8_t *values = allocate(larger(values_size, result.half_moved_size));
    uint8_t *records = allocate(larger(records_size, result.half_moved_size));
    result.job.records = records;
    place_values(&result, values, arrays_size, has_structs);

    const bool reads = workload->call == READ;
    if (reads)
        reference_loops.loop[W2](&result.job);
    result.input = reads ? records : values;
    result.output = reads ? values : records;
    result.output_size = reads ? values_size : records_size;
    return result;
}

void fixture_destroy(fixture *fixture) {
    for (column c = LIBRARY; c <= PORTABLE; c++)
        vtx_converter_destroy(fixture->converters[c]);
    vtx_layout_destroy(fixture->layout);
    free(fixture->input);
    free(fixture->output);
}
