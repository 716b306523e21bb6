#include "samples.h"

#include "language/language.h"

#include "core/layout/field.h"
#include "core/layout/layout.h"

#include <stdio.h>
#include <stdlib.h>

char *emit_text(const vtx_layout *layout, vtx_language language, vtx_error *error) {
    size_t length;
    if (!vtx_emit(layout, language, NULL, 0, &length, error))
        return NULL;
    char *text = malloc(length + 1);
    assert_succeeds(vtx_emit(layout, language, text, length + 1, NULL, error), *error);
    assert_int_equal(strlen(text), length);
    return text;
}

char *emit_blocks_text(const vtx_block *blocks, size_t count, vtx_language language,
                       vtx_error *error) {
    size_t length;
    if (!vtx_emit_blocks(blocks, count, language, NULL, 0, &length, error))
        return NULL;
    char *text = malloc(length + 1);
    assert_succeeds(vtx_emit_blocks(blocks, count, language, text, length + 1, NULL, error),
                    *error);
    assert_int_equal(strlen(text), length);
    return text;
}

typedef struct redeclaration {
    vtx_struct_desc structs[1024];
    vtx_field fields[16384];
    size_t struct_count, field_count;
    bool keep_offsets;
} redeclaration;

static vtx_struct_desc *redeclare(redeclaration *pool, const vtx_layout *layout) {
    assert_true(pool->struct_count < VTX_COUNTOF(pool->structs));
    assert_true(pool->field_count + layout->member_count <= VTX_COUNTOF(pool->fields));
    vtx_struct_desc *desc = &pool->structs[pool->struct_count++];
    vtx_field *fields = &pool->fields[pool->field_count];
    pool->field_count += layout->member_count;
    *desc = (vtx_struct_desc){layout->name, fields, layout->member_count, 0};
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = vtx_member_by_offset(layout, i);
        fields[i] = (vtx_field){member->name, member->type, .row_major = member->row_major,
                                .offset = pool->keep_offsets ? member->offset : 0};
        memcpy(fields[i].array, member->array, sizeof member->array);
        if (!member->nested)
            continue;
        vtx_struct_desc *nested = redeclare(pool, member->nested);
        fields[i].nested = nested;
        if (pool->keep_offsets && member->array[0] != 0)
            nested->stride = member->array_stride[vtx_array_rank(member->array) - 1];
    }
    return desc;
}

vtx_layout *lay_out_under(const vtx_layout *layout, vtx_rules rules, bool keep_offsets) {
    static redeclaration pool;
    pool.struct_count = pool.field_count = 0;
    pool.keep_offsets = keep_offsets;
    return vtx_layout_create(redeclare(&pool, layout), rules, NULL, NULL);
}

static const uint32_t own_rules[] = {
    [VTX_LANGUAGE_C] = SET_OF(VTX_RULES_HOST),
    [VTX_LANGUAGE_GLSL] =
        SET_OF(VTX_RULES_STD140) | SET_OF(VTX_RULES_STD430) | SET_OF(VTX_RULES_SCALAR),
    [VTX_LANGUAGE_WGSL] = SET_OF(VTX_RULES_WGSL_UNIFORM) | SET_OF(VTX_RULES_WGSL_STORAGE),
    [VTX_LANGUAGE_HLSL] = SET_OF(VTX_RULES_HLSL_CBUFFER) | SET_OF(VTX_RULES_HLSL_STRUCTURED),
    [VTX_LANGUAGE_MSL] = SET_OF(VTX_RULES_METAL),
};

/* Bit 0: it holds a column-major matrix; bit 1: a row-major one. */
static unsigned matrix_orders(const vtx_layout *layout) {
    unsigned orders = 0;
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = &layout->members[i];
        if (member->nested)
            orders |= matrix_orders(member->nested);
        else if (member->matrix_stride != 0)
            orders |= 1U << member->row_major;
    }
    return orders;
}

/* What a language's rules of placement allow but its syntax does not. */
static bool is_beyond_syntax(const vtx_layout *layout, vtx_language language) {
    const vtx_member *last = &layout->members[layout->member_count - 1];
    if (language == VTX_LANGUAGE_HLSL)
        return last->array[0] == VTX_RUNTIME_SIZED && last->offset != 0;
    for (size_t i = 0; language == VTX_LANGUAGE_GLSL && i < layout->member_count; i++)
        if (layout->members[i].nested && matrix_orders(layout->members[i].nested) == 3)
            return true;
    return false;
}

/* C has no array whose last element is shorter than the others, or whose strides do not divide. */
static bool has_uneven_struct_array(const vtx_layout *layout) {
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = &layout->members[i];
        if (!member->nested)
            continue;
        bool uneven = (uint64_t)member->array[0] * member->array_stride[0] > member->size;
        for (uint32_t j = 1; j < vtx_array_rank(member->array); j++)
            uneven |= member->array_stride[j - 1] % member->array_stride[j] != 0;
        if (uneven || has_uneven_struct_array(member->nested))
            return true;
    }
    return false;
}

/* A description can widen a struct's stride and leave its tail to the next member. Source text can
 * widen it only with padding members, which take that tail. */
static bool uses_a_widened_tail(const vtx_layout *layout) {
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = &layout->members[i];
        if (!member->nested)
            continue;
        vtx_layout *plain = lay_out_under(member->nested, layout->rules, false);
        const bool widened = plain && plain->stride < member->nested->stride;
        vtx_layout_destroy(plain);
        if ((widened && (uint64_t)member->array[0] * member->array_stride[0] > member->size) ||
            uses_a_widened_tail(member->nested))
            return true;
    }
    return false;
}

static void assert_refusal_is_true(const vtx_layout *layout, vtx_language language,
                                   const vtx_error *error) {
    assert_int_equal(error->status, VTX_ERROR_UNSUPPORTED);
    assert_true(error->message[0] == 'm'); /* a member's path */
    if (language == VTX_LANGUAGE_C) {
        assert_true(has_uneven_struct_array(layout));
        return;
    }
    if (is_beyond_syntax(layout, language))
        return;
    if (own_rules[language] & SET_OF(layout->rules) && !uses_a_widened_tail(layout))
        fail_msg("a layout of the language's own rules was refused: %s", error->message);
    for (vtx_rules rules = 0; rules < RULES_COUNT; rules++) {
        if (!(own_rules[language] & SET_OF(rules)))
            continue;
        vtx_layout *twin = lay_out_under(layout, rules, true);
        if (twin && vtx_layout_match(layout, twin, NULL) && !uses_a_widened_tail(twin))
            fail_msg("%s can declare what was refused: %s", vtx_rules_name(rules), error->message);
        vtx_layout_destroy(twin);
    }
}

/* A third are as free as the rules allow; the others have what the language has, so that many are
 * taken. */
static vtx_layout *random_layout(rng *random, vtx_rules rules, vtx_language language,
                                 uint32_t scalars, size_t number) {
    const bool wild = rng_one_in(random, 3);
    const declaration_options options = {
        .scalars = scalars,
        .also_rules = wild ? 0 : own_rules[language],
        .no_runtime_array = !wild && language == VTX_LANGUAGE_HLSL,
        .no_row_major = !wild && !rng_one_in(random, 3),
        .no_matrices = !wild && rng_one_in(random, 2),
        .no_arrays = !wild && rng_one_in(random, 3),
        .allow_unaligned = wild,
        .allow_out_of_order = wild,
    };
    declaration declared;
    declaration_generate(&declared, random, rules, &options);
    char names[DECLARATION_MAX_STRUCTS][32];
    for (size_t i = 0; i < declared.struct_count; i++) {
        snprintf(names[i], sizeof names[i], "%sN%zu", declared.structs[i].name, number);
        declared.structs[i].name = names[i];
        for (size_t j = 0; j < declared.structs[i].field_count; j++)
            declared.names[i][j][0] = 'm'; /* f16 is a keyword */
    }
    vtx_error error;
    vtx_layout *layout = vtx_layout_create(declared.root, rules, NULL, &error);
    assert_succeeds(layout, error);
    return layout;
}

samples samples_create(vtx_language language, size_t tries, uint32_t scalars) {
    samples all = {calloc(tries * RULES_COUNT, sizeof *all.items), 0};
    rng random = {.state = language};
    for (vtx_rules rules = 0; rules < RULES_COUNT; rules++) {
        size_t taken = 0;
        for (size_t i = 0; i < tries; i++) {
            vtx_layout *layout = random_layout(&random, rules, language, scalars, all.count);
            vtx_error error;
            char *text = emit_text(layout, language, &error);
            if (text) {
                all.items[all.count++] = (sample){layout, text};
                taken++;
            } else {
                assert_refusal_is_true(layout, language, &error);
                vtx_layout_destroy(layout);
            }
        }
        print_message("%s: %zu of %zu taken\n", vtx_rules_name(rules), taken, tries);
        assert_true(taken >= (own_rules[language] & SET_OF(rules) ? tries * 4 / 5 : 1));
    }
    return all;
}

void samples_destroy(samples all) {
    for (size_t i = 0; i < all.count; i++) {
        vtx_layout_destroy(all.items[i].layout);
        free(all.items[i].text);
    }
    free(all.items);
}

void assert_reads_back(const sample *original, const vtx_layout *read) {
    vtx_error error;
    if (!vtx_layout_match(original->layout, read, &error))
        fail_msg("%s\n%s", error.message, original->text);
}

static bool write_nested(FILE *source, vtx_language language, const char *struct_name,
                         const char *member_name, const char *word, unsigned number) {
    char block_name[32];
    char variable_name[32];
    snprintf(block_name, sizeof block_name, "Outer%u", number);
    snprintf(variable_name, sizeof variable_name, "outer%u", number);
    const vtx_field fields[] = {{.name = member_name, .type = VTX_F32},
                                {.name = "after", .type = VTX_U32}};
    const vtx_field field = {variable_name,
                             .nested = &(vtx_struct_desc){struct_name, fields, 2, 0}};
    vtx_layout *layout = vtx_layout_create(&(vtx_struct_desc){block_name, &field, 1, 0},
                                           VTX_RULES_STD430, NULL, NULL);
    vtx_error error;
    char *text = emit_text(layout, language, &error);
    const bool taken = text != NULL;
    if (taken)
        fputs(text, source);
    else
        check_error(&error, VTX_ERROR_UNSUPPORTED, WORDS(word, "reserved"), __FILE__, __LINE__);
    free(text);
    vtx_layout_destroy(layout);
    return taken;
}

void write_awkward_names(FILE *source, vtx_language language) {
    FILE *words = fopen(EMIT_TEST_DIR "/words.txt", "r");
    assert_non_null(words);
    char word[128];
    size_t taken = 0;
    unsigned number = 0;
    /* Members first: in some languages, a struct's name would be a keyword from then on. */
    while (fscanf(words, "%127s", word) == 1) {
        /* WGSL lets a member have the name of a predeclared type, but wgpu 27 does not. */
        if (language == VTX_LANGUAGE_WGSL && vtx_is_reserved(language, word, true))
            continue;
        char name[32];
        snprintf(name, sizeof name, "Inner%u", number);
        taken += write_nested(source, language, name, word, word, number++);
    }
    rewind(words);
    while (fscanf(words, "%127s", word) == 1)
        taken += write_nested(source, language, word, "value", word, number++);
    fclose(words);
    assert_true(taken > number / 3);
}
