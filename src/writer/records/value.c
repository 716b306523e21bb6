#include "writer/records/value.h"

#include "core/base/arithmetic.h"
#include "writer/convert/swizzle.h"
#include "writer/kernels/endian.h"

/* A value as a grid of components. A packed type is one cell that holds all of its rows. */
typedef struct form {
    vtx_type type, scalar;
    vtx_rules rules;
    uint32_t columns, rows;
    uint32_t unit; /* the size of a cell */
    uint32_t offset, column_step, row_step;
} form;

static VTX_ALWAYS_INLINE form form_of(const vtx_member *member, uint32_t offset) {
    const vtx_type_info info = vtx_type_facts(member->type);
    const uint32_t unit = vtx_scalar_size(info.scalar, member->rules);
    const bool by_rows = member->row_major && info.columns > 1;
    return (form){member->type,
                  info.scalar,
                  member->rules,
                  info.columns,
                  info.rows,
                  unit,
                  offset,
                  by_rows ? unit : member->matrix_stride,
                  vtx_type_is_packed(info.scalar) ? 0
                  : by_rows                       ? member->matrix_stride
                                                  : unit};
}

static uint32_t cell_offset(const form *value, uint32_t column, uint32_t row) {
    return value->offset + column * value->column_step + row * value->row_step;
}

static uint32_t form_size(const form *value) {
    return cell_offset(value, value->columns - 1, value->rows - 1) - value->offset + value->unit;
}

uint32_t vtx_value_size(const vtx_member *member) {
    const form value = form_of(member, 0);
    return form_size(&value);
}

/* Plans `length` adjacent components, the first of them at (column, row). */
static bool plan_run(vtx_planner *planner, const form *to, const form *from, uint32_t column,
                     uint32_t row, uint32_t length) {
    const form *given = planner->plan.access == VTX_ACCESS_READ ? to : from;
    vtx_move move = {
        .to_offset = cell_offset(to, column, row),
        .from_offset = cell_offset(from, column, row),
        .entry = (uint8_t)(column * given->rows + row),
        .conversion =
            {
                .to = vtx_encoding_of(to->scalar, length, to->rules),
                .from = vtx_encoding_of(from->scalar, length, from->rules),
                .unit_sum = planner->options.unit_sum,
                .scaled = planner->options.scaled,
            },
    };
    vtx_conversion_prepare(&move.conversion);
    const bool copies = move.conversion.steps == 0 && !move.conversion.may_not_fit;
    move.kind = copies ? VTX_MOVE_COPY : VTX_MOVE_CONVERT;
    move.size = move.conversion.to.size;
    return vtx_plan_move(planner, &move);
}

/* Every element of the arrays around it gets the same bytes, which `value` has in host order. */
static bool plan_fill(vtx_planner *planner, const form *to, uint32_t offset, const uint8_t *value) {
    vtx_move move = {.to_offset = offset, .size = to->unit, .kind = VTX_MOVE_FILL};
    const bool swaps = vtx_host_is_big_endian() && to->rules != VTX_RULES_HOST;
    vtx_swap_bytes(move.fill, value, to->unit, swaps ? to->unit : 1);
    uint32_t from_steps[VTX_MAX_DIMENSIONS];
    const size_t count = planner->dimension_count;
    for (size_t i = 0; i < count; i++) {
        from_steps[i] = planner->dimensions[i].from_step;
        planner->dimensions[i].from_step = 0;
    }
    const bool planned = vtx_plan_move(planner, &move);
    for (size_t i = 0; i < count; i++)
        planner->dimensions[i].from_step = from_steps[i];
    return planned;
}

/* The components that `from` lacks: from (0, 0, 0, 1), or from the identity. */
static bool plan_missing(vtx_planner *planner, const form *to, const form *from) {
    static const uint8_t zero[8];
    if (vtx_type_is_packed(to->scalar))
        return true; /* its conversion fills it */
    for (uint32_t column = 0; column < to->columns; column++)
        for (uint32_t row = column < from->columns ? from->rows : 0; row < to->rows; row++) {
            const bool is_one = row == (to->columns > 1 ? column : 3) && !planner->options.unit_sum;
            if ((is_one || planner->plan.access != VTX_ACCESS_WRITE) &&
                !plan_fill(planner, to, cell_offset(to, column, row),
                           is_one ? vtx_one_of(to->scalar, to->unit) : zero))
                return false;
        }
    return true;
}

/* Each component has a scale of its own, so each is a move. */
static bool plan_scaled_matrix(vtx_planner *planner, const form *to, const form *from,
                               uint32_t columns, uint32_t rows) {
    for (uint32_t column = 0; column < columns; column++)
        for (uint32_t row = 0; row < rows; row++)
            if (!plan_run(planner, to, from, column, row, 1))
                return false;
    return true;
}

/* A matrix is an array of its columns, or of its rows; transposing it is an array of arrays. */
static bool plan_matrix(vtx_planner *planner, const form *to, const form *from, uint32_t columns,
                        uint32_t rows) {
    const bool columns_are_runs = to->row_step == to->unit && from->row_step == from->unit;
    const bool rows_are_runs = to->column_step == to->unit && from->column_step == from->unit;
    const size_t outer_dimensions = planner->dimension_count;
    if (!rows_are_runs)
        vtx_planner_push(planner, (vtx_repeat){columns, to->column_step, from->column_step});
    if (!columns_are_runs)
        vtx_planner_push(planner, (vtx_repeat){rows, to->row_step, from->row_step});
    const bool planned = plan_run(planner, to, from, 0, 0,
                                  columns_are_runs ? rows
                                  : rows_are_runs  ? columns
                                                   : 1);
    planner->dimension_count = outer_dimensions;
    return planned;
}

static form channel_of(const form *colour, uint32_t channel) {
    uint32_t byte = channel;
    if (colour->scalar == VTX_UNORM8X4_BGRA && channel != 3)
        byte = 2 - channel;
    else if (colour->scalar == VTX_HEX_RGBA && !vtx_host_is_big_endian())
        byte = 3 - channel;
    return (form){VTX_U8, VTX_U8, colour->rules, 1, 1, 1, colour->offset + byte, 0, 0};
}

/* Between byte orders of a colour nothing is computed. */
static bool plan_channels(vtx_planner *planner, const form *to, const form *from,
                          uint32_t channels) {
    for (uint32_t channel = 0; channel < channels; channel++) {
        const form to_byte = channel_of(to, channel);
        const form from_byte = channel_of(from, channel);
        if (!plan_run(planner, &to_byte, &from_byte, 0, 0, 1))
            return false;
    }
    return true;
}

static bool has_options(const vtx_planner *planner) {
    return planner->options.scaled || planner->options.unit_sum || planner->options.swizzle;
}

/* A letter for a component that `from` lacks reads as a fill does. */
static bool add_swizzle(const vtx_planner *planner, const form *to, const form *from,
                        vtx_conversion *conversion) {
    vtx_error *error = planner->error;
    if (to->columns > 1 || from->columns > 1)
        return VTX_FAIL_AT(error, VTX_ERROR_UNSUPPORTED, planner->trail,
                           "a swizzle is for scalars and vectors, not for %s",
                           vtx_type_name(to->columns > 1 ? to->type : from->type));
    if (!vtx_swizzle_parse(planner->options.swizzle, to->rows, conversion->picks, error))
        return error && VTX_FAIL_AT(error, error->status, planner->trail, "%s", error->message);
    for (uint8_t *pick = conversion->picks; pick < conversion->picks + to->rows; pick++)
        if (*pick >= from->rows && *pick < VTX_PICK_ZERO)
            *pick = *pick == 3 && !planner->options.unit_sum ? VTX_PICK_ONE : VTX_PICK_ZERO;
    conversion->swizzling =
        planner->plan.access == VTX_ACCESS_READ ? VTX_SWIZZLE_FIRST : VTX_SWIZZLE_LAST;
    return true;
}

/* A value that is swizzled, or part of a sum, is one move that writes all of it. */
static VTX_NOINLINE bool plan_whole_value(vtx_planner *planner, const form *to, const form *from) {
    const vtx_pair_options *options = &planner->options;
    const vtx_encoding stored = vtx_encoding_of(to->scalar, to->rows, to->rules);
    const uint32_t shared = VTX_MIN(to->rows, from->rows);
    vtx_move move = {
        .to_offset = to->offset,
        .from_offset = from->offset,
        .size = stored.size,
        .kind = VTX_MOVE_CONVERT,
        .conversion = {.to = stored,
                       .from = vtx_encoding_of(from->scalar, options->swizzle ? from->rows : shared,
                                               from->rules),
                       .unit_sum = options->unit_sum,
                       .scaled = options->scaled},
    };
    if (options->swizzle && !add_swizzle(planner, to, from, &move.conversion))
        return false;
    if (options->sum_role != VTX_IN_NO_SUM) {
        move.sum_role = (uint8_t)options->sum_role;
        move.code_unit = stored.unit;
        move.swaps_codes = stored.swapped;
        move.conversion.unit_sum = false;
        move.conversion.to =
            vtx_encoding_of(VTX_F32, options->swizzle ? to->rows : shared, VTX_RULES_HOST);
        if (vtx_type_is_srgb(from->scalar) && to->scalar == VTX_UNORM8) /* the codes count */
            move.conversion.from =
                vtx_encoding_of(VTX_UNORM8, options->swizzle ? from->rows : shared, from->rules);
        planner->plan.sums = true;
    }
    vtx_conversion_prepare(&move.conversion);
    return vtx_plan_move(planner, &move);
}

static bool plan_shared_components(vtx_planner *planner, const form *to, const form *from) {
    const uint32_t columns = VTX_MIN(to->columns, from->columns);
    const uint32_t rows = VTX_MIN(to->rows, from->rows);
    const bool is_plain = !has_options(planner);
    if (columns > 1)
        return (is_plain ? plan_matrix : plan_scaled_matrix)(planner, to, from, columns, rows);
    if (is_plain && to->scalar != from->scalar && vtx_is_byte_colour(to->scalar) &&
        vtx_is_byte_colour(from->scalar) && (rows == 4 || to->scalar == VTX_UNORM8))
        return plan_channels(planner, to, from, rows);
    return plan_run(planner, to, from, 0, 0, rows);
}

/* Bytes have no host order, so a raw word is little-endian in them even under VTX_RULES_HOST. */
static form as_word(const form *value) {
    const bool is_bytes = vtx_encoding_of(value->scalar, 1, value->rules).unit == 1;
    return (form){
        VTX_U32, VTX_U32, is_bytes ? VTX_RULES_EXPLICIT : value->rules, 1, 1, 4, value->offset,
        0,       0};
}

static bool plan_raw_word(vtx_planner *planner, const form *to, const form *from) {
    const form *other = to->scalar == VTX_RAW32 ? from : to;
    if (form_size(other) != 4)
        return VTX_FAIL_AT(planner->error, VTX_ERROR_UNSUPPORTED, planner->trail,
                           "VTX_RAW32 is 4 bytes, but %s is %u", vtx_type_name(other->type),
                           form_size(other));
    if (has_options(planner))
        return VTX_FAIL_AT(
            planner->error, VTX_ERROR_UNSUPPORTED, planner->trail,
            "VTX_RAW32 is stored as it is, and takes no scale, bias, unit_sum or swizzle");
    const form to_word = as_word(to);
    const form from_word = as_word(from);
    return plan_run(planner, &to_word, &from_word, 0, 0, 1);
}

static const char *shape_name(const form *value) {
    return value->columns > 1 ? "matrix" : value->rows > 1 ? "vector" : "scalar";
}

static bool is_integer_or_bool(vtx_kind kind) {
    return vtx_kind_is_integer(kind) || kind == VTX_KIND_BOOL;
}

/* Four bytes under the wrong name are not a word: the word types would reverse or hide them. */
static const char *way_between_kinds(const form *to, const form *from) {
    const form *given = to->rules == VTX_RULES_HOST && from->rules != VTX_RULES_HOST ? to : from;
    const form *stored = given == to ? from : to;
    if (vtx_kind_is_normalized(vtx_type_kind(given->scalar)))
        return "if the data is plain integers, give it an integer type";
    if (given->rows > 1 || form_size(given) != 4 || form_size(stored) != 4)
        return "if the data is normalized codes, give it a normalized type; else use floats, or a "
               "scale";
    if (stored->rows == 4)
        return "use VTX_HEX_RGBA for a colour 0xRRGGBBAA, or VTX_RAW32 for the word as it is";
    return "use VTX_RAW32 for the word as it is";
}

static bool check_convertible(const vtx_planner *planner, const form *to, const form *from) {
    const vtx_pair_options *options = &planner->options;
    if (options->unit_sum && ((to->scalar != VTX_UNORM8 && to->scalar != VTX_UNORM16) ||
                              to->columns > 1 || (to->rows == 1 && !options->sum_role)))
        return VTX_FAIL_AT(planner->error, VTX_ERROR_UNSUPPORTED, planner->trail,
                           "unit_sum needs a unorm8 or unorm16 vector, but the member is %s",
                           vtx_type_name(to->type));
    if (to->type == from->type)
        return true;
    const vtx_kind to_kind = vtx_type_kind(to->scalar);
    const vtx_kind from_kind = vtx_type_kind(from->scalar);
    if ((vtx_kind_is_normalized(to_kind) && is_integer_or_bool(from_kind) && !options->has_scale) ||
        (vtx_kind_is_normalized(from_kind) && is_integer_or_bool(to_kind)))
        return VTX_FAIL_AT(planner->error, VTX_ERROR_UNSUPPORTED, planner->trail,
                           "%s does not convert to %s, as only one is normalized; %s",
                           vtx_type_name(from->type), vtx_type_name(to->type),
                           way_between_kinds(to, from));
    if (!options->swizzle &&
        ((to->columns > 1) != (from->columns > 1) || (to->rows > 1) != (from->rows > 1)))
        return VTX_FAIL_AT(planner->error, VTX_ERROR_UNSUPPORTED, planner->trail,
                           "the %s %s does not convert to the %s %s; is the type that was "
                           "given the data's own?",
                           shape_name(from), vtx_type_name(from->type), shape_name(to),
                           vtx_type_name(to->type));
    return true;
}

bool vtx_value_converts(const vtx_member *to, const vtx_member *from) {
    const form to_form = form_of(to, 0);
    const form from_form = form_of(from, 0);
    if (to->type == VTX_RAW32 || from->type == VTX_RAW32)
        return form_size(&to_form) == form_size(&from_form);
    return check_convertible(&(const vtx_planner){0}, &to_form, &from_form);
}

/* The most common pair by far, and so worth a short cut: a scalar or vector that keeps its bytes.
 */
static bool is_verbatim(const vtx_planner *planner, const vtx_member *to, const vtx_member *from) {
    return to->type == from->type && to->matrix_stride == 0 && !has_options(planner) &&
           !vtx_host_is_big_endian() && vtx_type_kind(to->type) != VTX_KIND_BOOL;
}

bool vtx_plan_value(vtx_planner *planner, const vtx_member *to, const vtx_member *from,
                    uint32_t to_offset, uint32_t from_offset) {
    if (is_verbatim(planner, to, from)) {
        vtx_move move = {.to_offset = to_offset,
                         .from_offset = from_offset,
                         .kind = VTX_MOVE_COPY,
                         .size = vtx_type_facts(to->type).size};
        return vtx_plan_move(planner, &move);
    }
    const form to_form = form_of(to, to_offset);
    const form from_form = form_of(from, from_offset);
    if (to->type == VTX_RAW32 || from->type == VTX_RAW32)
        return plan_raw_word(planner, &to_form, &from_form);
    if (!check_convertible(planner, &to_form, &from_form))
        return false;
    if (planner->options.swizzle || planner->options.sum_role != VTX_IN_NO_SUM)
        return plan_whole_value(planner, &to_form, &from_form);
    return plan_shared_components(planner, &to_form, &from_form) &&
           plan_missing(planner, &to_form, &from_form);
}
