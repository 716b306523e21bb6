#include "shader/source/parser.h"

#include "core/base/arithmetic.h"
#include "core/layout/field.h"
#include "shader/source/expression.h"

source_word *vtx_parser_join(source_parser *parser, const source_word *outer, const char *separator,
                             const source_word *inner) {
    const size_t start = outer->length + strlen(separator);
    const size_t length = start + inner->length;
    char *text = vtx_file_spend(parser->unit, parser->cursor.next->at, length / 4)
                     ? vtx_unit_allocate(parser->unit, length)
                     : NULL;
    if (!text)
        return NULL;
    memcpy(text, outer->text, outer->length);
    memcpy(text + outer->length, separator, start - outer->length);
    memcpy(text + start, inner->text, inner->length);
    return vtx_unit_word(parser->unit, text, length, WORD_STRAY);
}

source_word *vtx_parser_qualify(source_parser *parser, source_word *name) {
    const source_word *outer = parser->scope->name;
    /* A name that is too long is refused when it is kept; until then it must not grow. */
    if (!outer || name->length > VTX_MAX_NAME_LENGTH)
        return name;
    if (outer->length > VTX_MAX_NAME_LENGTH)
        return parser->scope->name;
    return vtx_parser_join(parser, outer, "::", name);
}

source_scope *vtx_parser_add_scope(source_parser *parser, source_word *name) {
    const source_scope scope = {
        parser->scope, name ? vtx_parser_qualify(parser, name) : parser->scope->name, {0}};
    return !name || scope.name ? vtx_unit_copy(parser->unit, &scope, sizeof scope) : NULL;
}

/* A global symbol hangs on its name. Any other hangs on a word that is made of the addresses of its
 * scope and its name, so that the table of words serves as every scope's table. */
static source_symbol **slot_in_scope(source_parser *parser, const source_scope *scope,
                                     source_word *name) {
    const void *const key[] = {NULL, scope, name}; /* no token starts with a NUL */
    source_word *word = scope->parent
                            ? vtx_unit_word(parser->unit, (const char *)key, sizeof key, WORD_STRAY)
                            : name;
    return word ? &word->symbol : NULL;
}

source_symbol **vtx_parser_slot(source_parser *parser, source_word *name) {
    return slot_in_scope(parser, parser->scope, name);
}

source_symbol *vtx_parser_declare(source_parser *parser, source_word *name,
                                  source_symbol_kind kind) {
    source_symbol **slot = vtx_parser_slot(parser, name);
    source_symbol *symbol = slot ? vtx_unit_allocate(parser->unit, sizeof *symbol) : NULL;
    if (!symbol)
        return NULL;
    symbol->kind = kind;
    name->is_scoped |= parser->scope->parent != NULL;
    return *slot = symbol;
}

bool vtx_parser_declare_type(source_parser *parser, source_word *name, const source_type *type) {
    source_symbol *symbol = vtx_parser_declare(parser, name, SYMBOL_TYPE);
    if (!symbol)
        return false;
    symbol->as.type = *type;
    symbol->inside = type->structure ? type->structure->inside : NULL;
    return true;
}

/* In the scope itself, and then in those that it inherits. */
static bool find_in_scope(source_parser *parser, const source_scope *scope,
                          const source_token *name, source_symbol **found) {
    *found = scope->parent ? NULL : name->word->symbol;
    if (*found || !name->word->is_scoped)
        return true;
    for (size_t i = 0; !*found && i <= scope->inherited.count; i++) {
        const source_scope *next =
            i == 0 ? scope : ((source_scope **)scope->inherited.items)[i - 1];
        source_symbol **slot = slot_in_scope(parser, next, name->word);
        if (!slot || !vtx_file_spend(parser->unit, name->at, 1))
            return false;
        *found = *slot;
    }
    return true;
}

/* A built-in type becomes a global symbol when it is first used. */
static VTX_NOINLINE bool find_builtin_symbol(source_parser *parser, source_word *name,
                                             source_symbol **found) {
    source_symbol symbol = {.kind = SYMBOL_TYPE};
    if (!parser->find_builtin(parser, name, &symbol.as.type))
        return false;
    if (!symbol.as.type.numbers.scalar && !symbol.as.type.opaque)
        return true;
    *found = name->symbol = vtx_unit_copy(parser->unit, &symbol, sizeof symbol);
    return *found != NULL;
}

bool vtx_parser_read_symbol(source_parser *parser, source_symbol **found) {
    source_cursor *cursor = &parser->cursor;
    const source_scope *scope = source_accept(cursor, CODE_SCOPE) ? &parser->global : parser->scope;
    const source_token *name = vtx_cursor_name(cursor);
    if (!name)
        return false;
    for (*found = NULL; scope && !*found; scope = scope->parent)
        if (!find_in_scope(parser, scope, name, found))
            return false;
    if (!*found && !find_builtin_symbol(parser, name->word, found))
        return false;
    while (source_accept(cursor, CODE_SCOPE)) {
        scope = *found && (*found)->kind != SYMBOL_TEMPLATE ? (*found)->inside : NULL;
        *found = NULL;
        name = vtx_cursor_name(cursor);
        if (!name || (scope && !find_in_scope(parser, scope, name, found)))
            return false;
    }
    return true;
}

bool vtx_parser_spoil_type(source_parser *parser, const source_attempt *attempt,
                           source_type *type) {
    const source_problem *problem = vtx_cursor_recover(&parser->cursor, attempt);
    if (!type->problem)
        type->problem = problem;
    return problem != NULL;
}

bool vtx_parser_unknown_type(source_parser *parser, source_type *type) {
    const source_attempt here = vtx_cursor_attempt(&parser->cursor);
    const source_token *name = here.next - 1;
    vtx_file_report(parser->unit, name->at, VTX_ERROR_PARSE,
                    "%.60s is no known type; is an #include or a define missing?",
                    name->word->text);
    return vtx_parser_spoil_type(parser, &here, type);
}

/* Reads one [N], and inserts it before dimension `index`. */
static bool read_dimension(source_parser *parser, source_type *type, uint32_t index) {
    source_cursor *cursor = &parser->cursor;
    const source_token *bracket = cursor->next++;
    uint32_t length = VTX_RUNTIME_SIZED;
    if (type->array[VTX_MAX_ARRAY_RANK - 1] != 0 || index >= VTX_MAX_ARRAY_RANK)
        return PARSER_FAIL(parser, bracket, VTX_ERROR_UNSUPPORTED,
                           "an array may have at most %d dimensions", VTX_MAX_ARRAY_RANK);
    if (source_peek(cursor) != ']') {
        if (!vtx_expression_read(cursor))
            return false;
        type->has_specialized_length |=
            (source_top_values(cursor, 1)->flags & VALUE_SPECIALIZED) != 0;
        if (!vtx_expression_pop_count(cursor, bracket + 1, "an array's length", 1, &length))
            return false;
    }
    memmove(type->array + index + 1, type->array + index,
            (VTX_MAX_ARRAY_RANK - 1 - index) * sizeof length);
    type->array[index] = length;
    return vtx_cursor_expect(cursor, ']');
}

bool vtx_parser_read_dimensions(source_parser *parser, source_type *type) {
    source_cursor *cursor = &parser->cursor;
    for (uint32_t index = 0; source_peek(cursor) == '[' && cursor->next[1].word->code != '[';
         index++) {
        const source_attempt attempt = vtx_cursor_attempt(cursor);
        if (!read_dimension(parser, type, index) &&
            !(vtx_parser_spoil_type(parser, &attempt, type) && vtx_cursor_skip(cursor)))
            return false;
    }
    return true;
}

uint32_t vtx_type_element_count(const source_type *type) {
    uint64_t count = 1;
    for (uint32_t i = 0; i < vtx_array_rank(type->array); i++) {
        if (type->array[i] == VTX_RUNTIME_SIZED)
            return VTX_RUNTIME_SIZED;
        count = VTX_MIN(count * type->array[i], VTX_RUNTIME_SIZED - 1);
    }
    return (uint32_t)count;
}

source_struct *vtx_parser_begin_struct(source_parser *parser, source_word *name, uint32_t at) {
    const source_struct structure = {.name = name, .at = at};
    return name ? vtx_unit_copy(parser->unit, &structure, sizeof structure) : NULL;
}

/* The cases that packing.c has rules for. */
static bool is_quirky(const source_member *member) {
    const vtx_type_word *numbers = &member->type.numbers;
    const source_struct *inner = member->type.structure;
    if (inner)
        return inner->has_quirks || !inner->has_data;
    if (member->type.opaque)
        return member->type.array[0] != 0;
    const bool is_thin_matrix = numbers->is_matrix && (numbers->rows == 1 || numbers->columns == 1);
    return numbers->is_min_precision || is_thin_matrix ||
           (numbers->is_matrix && numbers->scalar == VTX_BOOL);
}

static bool check_nested_struct(source_parser *parser, const source_member *member) {
    const source_struct *inner = member->type.structure;
    if (!vtx_cursor_check(&parser->cursor, member->type.problem))
        return false;
    if (!inner)
        return true;
    if (inner->levels == 0)
        return PARSER_FAIL(parser, member, VTX_ERROR_PARSE, "struct %.60s is not complete here",
                           inner->name->text);
    if (inner->levels >= VTX_MAX_NESTING)
        return PARSER_FAIL(parser, member, VTX_ERROR_LIMIT, "structs are nested more than %d deep",
                           VTX_MAX_NESTING);
    return vtx_cursor_check(&parser->cursor, inner->problem);
}

static void note_member(source_struct *structure, const source_member *member) {
    const source_type *type = &member->type;
    const source_struct *inner = type->structure;
    structure->levels = VTX_MAX(structure->levels, inner ? inner->levels + 1 : 1);
    structure->has_data |= source_has_data(type);
    structure->has_matrices |= inner ? inner->has_matrices : type->numbers.is_matrix;
    structure->has_resources |= inner ? inner->has_resources : type->opaque != NULL;
    structure->has_odd_sizes |= inner ? inner->has_odd_sizes
                                      : type->numbers.scalar != VTX_TYPE_NONE &&
                                            vtx_type_describe(type->numbers.scalar).size != 4;
    structure->has_specialized_size |=
        type->has_specialized_length || (inner && inner->has_specialized_size);
    structure->has_quirks |= is_quirky(member) || (member->ends_base && structure->has_odd_sizes);
}

bool vtx_parser_end_struct(source_parser *parser, source_struct *structure, vtx_list *members,
                           size_t first) {
    const source_attempt here = vtx_cursor_attempt(&parser->cursor);
    const size_t count = members->count - first;
    const source_member *taken = count > 0 ? (source_member *)members->items + first : NULL;
    members->count = first;
    for (size_t i = 0; !structure->problem && i < count; i++)
        if (!check_nested_struct(parser, &taken[i]) &&
            !(structure->problem = vtx_cursor_recover(&parser->cursor, &here)))
            return false;
    structure->levels = 1;
    if (structure->problem)
        return true;
    for (size_t i = 0; i < count; i++)
        note_member(structure, &taken[i]);
    structure->member_count = (uint32_t)count;
    structure->members = vtx_unit_copy(parser->unit, taken, count * sizeof *taken);
    return structure->members != NULL;
}

bool vtx_parser_skip_member(source_parser *parser, const source_attempt *attempt,
                            source_struct *structure) {
    source_cursor *cursor = &parser->cursor;
    const source_problem *problem = vtx_cursor_recover(cursor, attempt);
    if (!structure->problem)
        structure->problem = problem;
    if (!problem || !vtx_cursor_skip_until(cursor, ";}"))
        return false;
    source_accept(cursor, ';');
    return true;
}

const char *vtx_parser_keep(source_parser *parser, source_word *word, uint32_t at) {
    if (!word->kept)
        word->kept = vtx_unit_keep(parser->unit, word);
    if (!word->kept)
        vtx_file_blame(parser->unit, at);
    return word->kept;
}
