/* The rule sets place nearly every struct. This file places the rest: members that are given
 * offsets, and the corners of Direct3D's packing that a vtx_field cannot express. */
#include "shader/source/packing.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/layout/field.h"
#include "core/layout/place.h"

#include <inttypes.h>

#define REGISTER_BYTES 16

/* A struct whose members are being given their offsets. */
typedef struct struct_packer {
    source_parser *parser;
    vtx_declared_struct *declared;
    vtx_rules rules;
    uint32_t end;   /* of the member before */
    uint32_t align; /* the largest so far */
    bool is_struct; /* and not a cbuffer's own members, which DXC packs by other code */
    bool deviates;  /* from what the rule set alone gives */
    /* What each compiler takes the current register of a cbuffer to hold. */
    bool fxc_in_min_precision, dxc_in_min_precision;
} struct_packer;

static bool is_row_major(const source_parser *parser, const source_type *type, int variant) {
    return source_is_row_major(type, parser->unit->is_hlsl ? parser->unit->desc->row_major
                                                           : variant == VARIANT_ROW_MAJOR);
}

/* A matrix of one row or one column is stored as one vector, or as an array of scalars. */
static bool describe_numbers(source_parser *parser, const source_member *member, bool row_major,
                             vtx_field *field) {
    const vtx_type_word *numbers = &member->type.numbers;
    if (!numbers->is_matrix || (numbers->columns > 1 && numbers->rows > 1)) {
        field->type = VTX_MAT(numbers->scalar, numbers->columns, numbers->rows);
        field->row_major = numbers->is_matrix && row_major;
        return true;
    }
    const uint32_t vectors = row_major ? numbers->rows : numbers->columns;
    field->type = VTX_VEC(numbers->scalar, row_major ? numbers->columns : numbers->rows);
    const uint32_t rank = vtx_array_rank(field->array);
    if (vectors > 1 && rank == VTX_MAX_ARRAY_RANK)
        return PARSER_FAIL(parser, member, VTX_ERROR_UNSUPPORTED,
                           "%.60s: a matrix that is stored as an array has too many dimensions",
                           member->name->text);
    if (vectors > 1)
        field->array[rank] = vectors;
    return true;
}

/* Which variant of a member's struct belongs in this variant of the outer one. */
static int inner_variant(const source_parser *parser, const source_type *type, int variant) {
    if (parser->unit->is_hlsl)
        return type->structure->has_quirks ? variant : VARIANT_PLAIN;
    return type->structure->has_matrices && is_row_major(parser, type, variant) ? VARIANT_ROW_MAJOR
                                                                                : VARIANT_PLAIN;
}

static bool describe_member(source_parser *parser, const source_member *member, int variant,
                            vtx_field *field) {
    const source_type *type = &member->type;
    *field = (vtx_field){.name = vtx_parser_keep(parser, member->name, member->at),
                         .offset = member->offset,
                         .align = member->align};
    memcpy(field->array, type->array, sizeof field->array);
    if (!field->name)
        return false;
    if (!type->structure)
        return describe_numbers(parser, member, is_row_major(parser, type, variant), field);
    field->nested = &type->structure->variants[inner_variant(parser, type, variant)]->desc;
    return true;
}

static uint32_t next_register(uint32_t offset) {
    return (uint32_t)vtx_round_up(offset, REGISTER_BYTES);
}

/* Where the rule set puts the field after a member that ends at `end`. */
static bool place_after(const struct_packer *packer, const source_member *member,
                        const vtx_field *field, uint32_t end, vtx_member *placed) {
    source_unit *unit = packer->parser->unit;
    const vtx_layout *nested = NULL;
    for (int i = 0; field->nested && i < VARIANT_COUNT; i++) {
        vtx_declared_struct *inner = member->type.structure->variants[i];
        if (inner && &inner->desc == field->nested &&
            !(nested = vtx_shader_place(unit->shader, inner, packer->rules, unit->error)))
            return vtx_file_blame(unit, member->at);
    }
    vtx_field alone = *field;
    alone.nested = NULL;
    return vtx_place_field(&alone, nested, packer->rules, end, placed, unit->error) ||
           vtx_file_blame(unit, member->at);
}

static bool ends_in_min_precision(const source_type *type) {
    while (type->structure && type->structure->member_count > 0)
        type = &type->structure->members[type->structure->member_count - 1].type;
    return type->numbers.is_min_precision;
}

/* FXC keeps min16float and its like out of the registers of other types. */
static uint32_t offset_by_fxc(struct_packer *packer, const source_type *type, uint32_t offset) {
    const bool changes = type->numbers.is_min_precision != packer->fxc_in_min_precision;
    packer->fxc_in_min_precision = ends_in_min_precision(type);
    return changes ? next_register(offset) : offset;
}

/* In a struct, DXC starts a matrix of one row or column where the default order would have it. */
static uint32_t offset_in_struct_by_dxc(const struct_packer *packer, const source_type *type,
                                        const vtx_member *placed) {
    const vtx_type_word *numbers = &type->numbers;
    const bool row_major = packer->parser->unit->desc->row_major;
    if (!numbers->is_matrix || type->array[0] != 0 ||
        (row_major ? numbers->rows : numbers->columns) > 1)
        return numbers->is_matrix ? next_register(placed->offset) : placed->offset;
    const uint32_t scalar_size = vtx_type_describe(numbers->scalar).size;
    const uint32_t start = (uint32_t)vtx_round_up(packer->end, scalar_size);
    const uint32_t size = numbers->rows * numbers->columns * scalar_size;
    return start % REGISTER_BYTES + size > REGISTER_BYTES ? next_register(start) : start;
}

/* DXC keeps precisions apart only among a cbuffer's own members. There it overlooks arrays, takes a
 * matrix of bools for minimum precision, and does not align a matrix that is one vector. */
static uint32_t offset_by_dxc(struct_packer *packer, const source_type *type,
                              const vtx_member *placed) {
    const vtx_type_word *numbers = &type->numbers;
    if (packer->is_struct)
        return offset_in_struct_by_dxc(packer, type, placed);
    if (type->array[0] != 0)
        return placed->offset;
    const bool is_one_vector =
        numbers->is_matrix && placed->matrix_stride == 0 && !placed->array[0];
    const uint32_t start = is_one_vector ? packer->end : placed->offset;
    const bool is_min =
        numbers->is_min_precision || (numbers->is_matrix && numbers->scalar == VTX_BOOL &&
                                      !packer->parser->unit->desc->native_16_bit);
    const bool changes = is_min != packer->dxc_in_min_precision;
    packer->dxc_in_min_precision = is_min;
    return changes || start % REGISTER_BYTES + placed->size > REGISTER_BYTES ? next_register(start)
                                                                             : start;
}

/* DXC counts the last vector of a 16-bit matrix at 4 bytes a component. The rule set knows that,
 * but not of a matrix that has become a vector or an array. */
static void widen_thin_matrix(const source_type *type, vtx_field *field, vtx_member *placed) {
    const vtx_type_info info = vtx_type_describe(field->type);
    if (!type->numbers.is_matrix || info.columns > 1 || info.size != 2 * info.rows)
        return;
    placed->size += info.size;
    field->size = placed->size;
}

/* Where the compilers differ, the source does not say which one counts, unless only DXC has its
 * 16-bit types. */
static bool pack_in_cbuffer(struct_packer *packer, const source_member *member, vtx_field *field,
                            vtx_member *placed) {
    widen_thin_matrix(&member->type, field, placed);
    const uint32_t by_fxc = offset_by_fxc(packer, &member->type, placed->offset);
    const uint32_t by_dxc = offset_by_dxc(packer, &member->type, placed);
    if (member->has_offset)
        return true;
    if (by_fxc != by_dxc && !packer->parser->unit->desc->native_16_bit)
        return PARSER_FAIL(packer->parser, member, VTX_ERROR_UNSUPPORTED,
                           "%.60s: FXC puts it at offset %" PRIu32 " and DXC at %" PRIu32
                           "; pad the member before it to a multiple of 16",
                           member->name->text, by_fxc, by_dxc);
    packer->deviates |= by_dxc != placed->offset || field->size != 0;
    placed->offset = by_dxc;
    return true;
}

static bool pack_member(struct_packer *packer, const source_member *member, vtx_field *field) {
    vtx_member placed = {0};
    if (!place_after(packer, member, field, member->has_offset ? 0 : packer->end, &placed))
        return false;
    if (packer->rules == VTX_RULES_HLSL_CBUFFER && !pack_in_cbuffer(packer, member, field, &placed))
        return false;
    packer->deviates |= member->type.structure && member->type.structure->deviates;
    field->offset = placed.offset;
    /* In HLSL, members that have no offset come after all those that have one. */
    const uint32_t end = placed.offset + placed.size;
    packer->end = packer->parser->unit->is_hlsl ? VTX_MAX(packer->end, end) : end;
    packer->align = VTX_MAX(packer->align, placed.align);
    /* A base struct keeps its tail padding in a structured buffer. */
    if (member->ends_base && packer->rules == VTX_RULES_HLSL_STRUCTURED) {
        const uint32_t padded = (uint32_t)vtx_round_up(packer->end, VTX_MAX(packer->align, 1));
        packer->deviates |= padded != packer->end;
        packer->end = padded;
    }
    return true;
}

/* In a cbuffer, a struct or an array that holds no numbers may start a new register all the same.
 * Only for resources among the cbuffer's own members do the compilers agree that it does not. */
static bool check_empty_member(const struct_packer *packer, const source_member *member) {
    const source_struct *inner = member->type.structure;
    const bool is_disputed =
        packer->is_struct ? inner || member->type.array[0] != 0 : inner && !inner->has_resources;
    return !is_disputed || packer->rules != VTX_RULES_HLSL_CBUFFER ||
           packer->end % REGISTER_BYTES == 0 ||
           PARSER_FAIL(packer->parser, member, VTX_ERROR_UNSUPPORTED,
                       "%.60s: FXC and DXC differ on the room for what holds no numbers; pad the "
                       "member before it to a multiple of 16",
                       member->name->text);
}

/* Gives an offset to each field whose member passes the filter. */
static bool pack_members(struct_packer *packer, const source_struct *structure, bool with_offset,
                         bool without_offset) {
    vtx_field *field = packer->declared->fields;
    for (uint32_t i = 0; i < structure->member_count; i++) {
        const source_member *member = &structure->members[i];
        const bool has_data = source_has_data(&member->type);
        if ((member->has_offset ? with_offset : without_offset) &&
            !(has_data ? pack_member(packer, member, field) : check_empty_member(packer, member)))
            return false;
        field += has_data;
    }
    return true;
}

/* An offset of 0 means "after the field before", so the field that is at 0 must come first. */
static bool move_first_field_up(source_parser *parser, vtx_declared_struct *declared) {
    bool has_first = declared->fields[0].offset == 0;
    for (size_t i = 1; i < declared->desc.field_count; i++) {
        const vtx_field field = declared->fields[i];
        if (field.offset != 0)
            continue;
        const vtx_origin origin =
            declared->field_origins ? declared->field_origins[i] : declared->origin;
        if (has_first) {
            vtx_report(parser->unit->error, VTX_ERROR_PARSE, "%.60s: offset 0 overlaps \"%.60s\"",
                       field.name, declared->fields[0].name);
            return vtx_blame_origin(origin, parser->unit->error);
        }
        has_first = true;
        memmove(declared->fields + 1, declared->fields, i * sizeof field);
        declared->fields[0] = field;
        if (declared->field_origins) {
            memmove(declared->field_origins + 1, declared->field_origins, i * sizeof origin);
            declared->field_origins[0] = origin;
        }
    }
    return true;
}

static VTX_NOINLINE bool pack_struct(source_parser *parser, source_struct *structure,
                                     vtx_declared_struct *declared, vtx_rules rules) {
    struct_packer packer = {.parser = parser,
                            .declared = declared,
                            .rules = rules,
                            .align = 1,
                            .is_struct = structure->inside != NULL};
    const bool is_packed = parser->unit->is_hlsl ? pack_members(&packer, structure, true, false) &&
                                                       pack_members(&packer, structure, false, true)
                                                 : pack_members(&packer, structure, true, true);
    structure->deviates |= packer.deviates;
    return is_packed &&
           (move_first_field_up(parser, declared) || vtx_file_blame(parser->unit, structure->at));
}

/* glslang leaves room for the default length, or for one element if the length is computed. */
static bool check_length_is_fixed(source_parser *parser, const source_struct *structure,
                                  uint32_t index) {
    const source_member *member = &structure->members[index];
    const source_type *type = &member->type;
    const source_struct *inner = type->structure;
    const bool is_last = index + 1 == structure->member_count;
    const bool has_firm_element =
        !inner || !inner->has_specialized_size || (is_last && !type->array[0]);
    if (has_firm_element && (!type->has_specialized_length || (is_last && !type->array[1])))
        return true;
    return PARSER_FAIL(parser, member, VTX_ERROR_UNSUPPORTED,
                       "%.60s: compilers leave no room for a length that specialization changes or "
                       "computes; make it the block's last member",
                       member->name->text);
}

/* The variants of the structs within are there. Out of line, so that its locals stay out of the
 * recursion. */
static VTX_NOINLINE vtx_declared_struct *
declare_fields(source_parser *parser, const source_struct *structure, int variant) {
    source_unit *unit = parser->unit;
    const char *name = vtx_parser_keep(parser, structure->name, structure->at);
    vtx_declared_struct *declared =
        name ? vtx_shader_begin_struct(unit->shader, name, vtx_file_origin(unit, structure->at),
                                       structure->member_count, unit->error)
             : NULL;
    for (uint32_t i = 0; declared && i < structure->member_count; i++) {
        const source_member *member = &structure->members[i];
        vtx_field field;
        if (!source_has_data(&member->type))
            continue;
        if (!check_length_is_fixed(parser, structure, i) ||
            !describe_member(parser, member, variant, &field))
            return NULL;
        vtx_struct_add_field(declared, &field, vtx_file_origin(unit, member->at));
    }
    return declared;
}

static bool has_given_offsets(const source_struct *structure) {
    for (uint32_t i = 0; i < structure->member_count; i++)
        if (structure->members[i].has_offset)
            return true;
    return false;
}

/* A failure stays with the struct, so that each of the structs around it does not repeat the work.
 */
static VTX_NOINLINE bool finish_variant(source_parser *parser, source_struct *structure,
                                        int variant, vtx_rules rules) {
    vtx_declared_struct *declared = declare_fields(parser, structure, variant);
    const bool needs_packing = variant >= VARIANT_CBUFFER || has_given_offsets(structure);
    if (declared && (!needs_packing || pack_struct(parser, structure, declared, rules))) {
        structure->variants[variant] = declared;
        return true;
    }
    const source_attempt here = vtx_cursor_attempt(&parser->cursor);
    structure->variant_problems[variant] = vtx_cursor_recover(&parser->cursor, &here);
    return false;
}

/* `rules` matter only for a block with offsets, and for the variants that are named after them. */
static bool declare_variant(source_parser *parser, source_struct *structure, int variant,
                            vtx_rules rules) {
    if (structure->variants[variant])
        return true;
    if (!vtx_cursor_check(&parser->cursor, structure->variant_problems[variant]))
        return false;
    for (uint32_t i = 0; i < structure->member_count; i++) {
        const source_type *type = &structure->members[i].type;
        if (!type->structure || !type->structure->has_data)
            continue;
        const int inner = inner_variant(parser, type, variant);
        if (!declare_variant(parser, type->structure, inner, rules)) {
            structure->variant_problems[variant] = type->structure->variant_problems[inner];
            return false;
        }
    }
    return finish_variant(parser, structure, variant, rules);
}

const vtx_layout *vtx_packing_place(source_parser *parser, source_struct *structure,
                                    vtx_rules rules) {
    source_unit *unit = parser->unit;
    const int special = rules == VTX_RULES_HLSL_CBUFFER ? VARIANT_CBUFFER : VARIANT_STRUCTURED;
    const int variant = unit->is_hlsl && structure->has_quirks ? special : VARIANT_PLAIN;
    const vtx_layout *layout =
        declare_variant(parser, structure, variant, rules)
            ? vtx_shader_place(unit->shader, structure->variants[variant], rules, unit->error)
            : NULL;
    if (!layout)
        vtx_file_blame(unit, structure->at);
    return layout;
}

static bool declare_for_any_rules(source_parser *parser, source_struct *structure) {
    if (!vtx_cursor_check(&parser->cursor, structure->problem))
        return false;
    if (!structure->has_data)
        return PARSER_FAIL(parser, structure, VTX_ERROR_UNSUPPORTED,
                           "struct %.60s holds no numbers", structure->name->text);
    if (structure->has_resources)
        return PARSER_FAIL(parser, structure, VTX_ERROR_UNSUPPORTED,
                           "struct %.60s holds a resource, which has no layout",
                           structure->name->text);
    if (structure->has_quirks &&
        !(declare_variant(parser, structure, VARIANT_CBUFFER, VTX_RULES_HLSL_CBUFFER) &&
          declare_variant(parser, structure, VARIANT_STRUCTURED, VTX_RULES_HLSL_STRUCTURED)))
        return false;
    if (structure->deviates)
        return PARSER_FAIL(parser, structure, VTX_ERROR_UNSUPPORTED,
                           "no rule set alone packs struct %.60s as Direct3D does; put it in a "
                           "buffer, and take that layout",
                           structure->name->text);
    return declare_variant(parser, structure, VARIANT_PLAIN, VTX_RULES_EXPLICIT);
}

bool vtx_packing_list_struct(source_parser *parser, source_struct *structure) {
    source_unit *unit = parser->unit;
    if (structure->name->length == 0 || structure->name->length > VTX_MAX_NAME_LENGTH)
        return true;
    const char *name = vtx_parser_keep(parser, structure->name, structure->at);
    if (!name)
        return false;
    if (declare_for_any_rules(parser, structure))
        return vtx_shader_add_struct(unit->shader, structure->variants[VARIANT_PLAIN], unit->error);
    return !unit->exhausted && vtx_shader_omit_struct(unit->shader, name, unit->error);
}
