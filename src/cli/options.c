#include "options.h"

#include "system.h"

#include <stdlib.h>
#include <string.h>

void print_help(FILE *out) {
    fputs(
        "Shows how a shader's buffers are laid out, declares them in other languages, and checks\n"
        "that shaders agree.\n"
        "\n"
        "usage: vtxlayout show [--json | --svg] [OPTIONS] FILE\n"
        "       vtxlayout emit --lang LANGUAGE [--block NAME --assert TYPE] [OPTIONS] FILE\n"
        "       vtxlayout check [--api NAME] [OPTIONS] FILE...\n"
        "\n"
        "FILE is SPIR-V, WGSL, GLSL or HLSL; - is standard input.\n"
        "\n"
        "show prints offsets, strides and padding, a member order that saves bytes, and the\n"
        "shader's resources, entry points and constants.\n"
        "  --json             for scripts\n"
        "  --svg              as a drawing\n"
        "  --color WHEN       auto (on a terminal, unless NO_COLOR is set), always or never\n"
        "\n"
        "emit declares the blocks with exactly their offsets.\n"
        "  --lang LANGUAGE    c, glsl, wgsl, hlsl or msl\n"
        "  --assert TYPE      instead, assert that your own C or C++ struct matches the block\n"
        "\n"
        "check fails if blocks of one name differ between the files.\n"
        "  --api NAME         or break the rules of webgpu, vulkan, d3d12, metal, opengl or "
        "webgl2\n"
        "  --any-uniform-placement\n"
        "                     the device has scalarBlockLayout or uniform_buffer_standard_layout\n"
        "\n"
        "OPTIONS:\n"
        "  --block NAME       only the block with this variable or type name, or SET.BINDING; for\n"
        "                     show and emit, any struct\n"
        "  --rules NAME       lay the same members out under std140, tight, std430, scalar,\n"
        "                     wgsl_uniform, wgsl_storage, hlsl_cbuffer, hlsl_structured or metal\n"
        "  -D NAME[=VALUE]    a macro, a specialization constant or a WGSL override\n"
        "  -o, --output PATH  write to a file; check writes an empty one if it passes\n"
        "  --depfile PATH     list the files that the output depends on, as a rule for Make\n"
        "  -h, --help\n"
        "  --version\n"
        "\n"
        "For GLSL and HLSL:\n"
        "  --from LANGUAGE    glsl or hlsl, for the files that follow, whatever their extensions\n"
        "  -I DIRECTORY       where to look for includes that are not beside the file\n"
        "  --stage NAME       vertex, fragment, compute and so on, if the extension does not say\n"
        "  --entry NAME       the entry point, if it is not main\n"
        "  --row-major        matrices are row-major unless they say otherwise, as with -Zpr\n"
        "  --16-bit           half has 16 bits, as with -enable-16bit-types\n"
        "\n"
        "Exit status: 0 success, 1 bad input, a mismatch or a failed write, 2 bad usage.\n",
        out);
}

static const char *const command_names[] = {
    [COMMAND_SHOW] = "show", [COMMAND_EMIT] = "emit", [COMMAND_CHECK] = "check"};

typedef enum option_id {
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_JSON,
    OPTION_SVG,
    OPTION_ROW_MAJOR,
    OPTION_16_BIT,
    OPTION_ANY_PLACEMENT,
    OPTION_COLOR, /* from here on they take a value */
    OPTION_LANG,
    OPTION_ASSERT,
    OPTION_API,
    OPTION_BLOCK,
    OPTION_RULES,
    OPTION_DEFINE,
    OPTION_OUTPUT,
    OPTION_DEPFILE,
    OPTION_FROM,
    OPTION_INCLUDE,
    OPTION_STAGE,
    OPTION_ENTRY,
    OPTION_COUNT
} option_id;

static const struct {
    const char *name, *short_name;
    cli_command only_for; /* COMMAND_NONE: for any */
} known_options[OPTION_COUNT] = {
    [OPTION_HELP] = {"--help", .short_name = "-h"},
    [OPTION_VERSION] = {.name = "--version"},
    [OPTION_JSON] = {"--json", .only_for = COMMAND_SHOW},
    [OPTION_SVG] = {"--svg", .only_for = COMMAND_SHOW},
    [OPTION_ROW_MAJOR] = {.name = "--row-major"},
    [OPTION_16_BIT] = {.name = "--16-bit"},
    [OPTION_ANY_PLACEMENT] = {"--any-uniform-placement", .only_for = COMMAND_CHECK},
    [OPTION_COLOR] = {.name = "--color"},
    [OPTION_LANG] = {"--lang", .only_for = COMMAND_EMIT},
    [OPTION_ASSERT] = {"--assert", .only_for = COMMAND_EMIT},
    [OPTION_API] = {"--api", .only_for = COMMAND_CHECK},
    [OPTION_BLOCK] = {.name = "--block"},
    [OPTION_RULES] = {.name = "--rules"},
    [OPTION_DEFINE] = {.name = "-D"},
    [OPTION_OUTPUT] = {"--output", .short_name = "-o"},
    [OPTION_DEPFILE] = {.name = "--depfile"},
    [OPTION_FROM] = {.name = "--from"},
    [OPTION_INCLUDE] = {.name = "-I"},
    [OPTION_STAGE] = {.name = "--stage"},
    [OPTION_ENTRY] = {.name = "--entry"},
};

typedef struct parser {
    cli_options *options;
    bool given[OPTION_COUNT];
    cli_input from;    /* what the last --from said */
    bool from_is_used; /* a file has followed it */
} parser;

/* ---- values that are one of a list ---- */

static const char *color_name(size_t choice) {
    static const char *const names[] = {
        [COLOR_AUTO] = "auto", [COLOR_ALWAYS] = "always", [COLOR_NEVER] = "never"};
    return names[choice];
}

static const char *language_name(size_t choice) {
    return vtx_language_name((vtx_language)choice);
}

static const vtx_language text_languages[] = {VTX_LANGUAGE_GLSL, VTX_LANGUAGE_HLSL,
                                              VTX_LANGUAGE_WGSL};

static const char *text_language_name(size_t choice) {
    return vtx_language_name(text_languages[choice]);
}

static const char *api_name(size_t choice) {
    return vtx_api_name((vtx_api)choice);
}

static const char *rules_name(size_t choice) {
    return vtx_rules_name((vtx_rules)choice);
}

#define STAGE_COUNT 14

static const char *stage_name(size_t choice) {
    return vtx_stage_name((vtx_stage)(1U << choice));
}

/* Finds the value among the names in lower case, or lists them. */
static bool choose(option_id id, const char *value, const char *(*name_of)(size_t), size_t count,
                   size_t *choice) {
    phrase list = {""};
    for (*choice = 0; *choice < count; ++*choice) {
        phrase name = {""};
        append(&name, "%s", name_of(*choice));
        for (char *at = name.text; *at; at++)
            *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
        if (strcmp(value, name.text) == 0)
            return true;
        append(&list, "%s%s", *choice ? ", " : "", name.text);
    }
    *choice = 0;
    return COMPLAIN("%s: '%s' is not one of %s", known_options[id].name, value, list.text);
}

static bool set_choice(parser *p, option_id id, const char *value) {
    cli_options *options = p->options;
    size_t choice = 0;
    bool known = false;
    if (id == OPTION_COLOR) {
        known = choose(id, value, color_name, COLOR_NEVER + 1, &choice);
        options->color = (color_choice)choice;
    } else if (id == OPTION_LANG) {
        known = options->has_language =
            choose(id, value, language_name, VTX_LANGUAGE_MSL + 1, &choice);
        options->language = (vtx_language)choice;
    } else if (id == OPTION_API) {
        known = options->has_api = choose(id, value, api_name, VTX_API_WEBGL2 + 1, &choice);
        options->limits = vtx_api_limits((vtx_api)choice);
    } else if (id == OPTION_RULES) { /* those that place members by themselves */
        known = options->has_rules = choose(id, value, rules_name, VTX_RULES_EXPLICIT, &choice);
        options->rules = (vtx_rules)choice;
    } else if (id == OPTION_STAGE) {
        known = choose(id, value, stage_name, STAGE_COUNT, &choice);
        options->shader.stage = (vtx_stage)(1U << choice);
    } else {
        known = choose(id, value, text_language_name, VTX_COUNTOF(text_languages), &choice);
        p->from = (cli_input){.has_language = true, .language = text_languages[choice]};
        p->from_is_used = false;
    }
    return known;
}

/* ---- the rest ---- */

static bool add_define(cli_options *options, const char *definition) {
    const size_t length = strcspn(definition, "=");
    if (length == 0)
        return COMPLAIN("-D needs a name before the = in '%s'", definition);
    const size_t index = options->shader.define_count++;
    options->define_texts[index] = join_text(definition, length, "");
    options->defines[index] = (vtx_define){options->define_texts[index],
                                           definition[length] ? definition + length + 1 : NULL};
    return true;
}

static bool set_value(parser *p, option_id id, const char *value) {
    cli_options *options = p->options;
    if (id == OPTION_DEFINE)
        return add_define(options, value);
    if (id == OPTION_ASSERT)
        options->asserted_type = value;
    else if (id == OPTION_BLOCK)
        options->block = value;
    else if (id == OPTION_OUTPUT)
        options->output = strcmp(value, "-") == 0 ? NULL : value;
    else if (id == OPTION_DEPFILE)
        options->depfile = value;
    else if (id == OPTION_INCLUDE)
        options->include_directories[options->include_count++] = value;
    else if (id == OPTION_ENTRY)
        options->shader.entry_point = value;
    else
        return set_choice(p, id, value);
    return true;
}

/* What follows the option's name in the argument; NULL if the argument is another option. */
static const char *after_name(const char *argument, const char *name, option_id id) {
    if (!name || strncmp(argument, name, strlen(name)) != 0)
        return NULL;
    const char *rest = argument + strlen(name);
    const bool takes_rest =
        id == OPTION_DEFINE || id == OPTION_INCLUDE || (id >= OPTION_COLOR && *rest == '=');
    return *rest == '\0' || takes_rest ? rest : NULL;
}

/* Takes "--name value", "--name=value" and "-Dvalue", and moves *next past what it used. */
static bool parse_option(parser *p, const char *argument, char ***next) {
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const char *rest = after_name(argument, known_options[id].name, id);
        rest = rest ? rest : after_name(argument, known_options[id].short_name, id);
        if (!rest)
            continue;
        p->given[id] = true;
        if (id < OPTION_COLOR)
            return true;
        const char *value = *rest ? rest + (*rest == '=' && id != OPTION_DEFINE) : *(*next)++;
        if (!value || !*value)
            return COMPLAIN("%.*s needs a value", (int)(rest - argument), argument);
        return set_value(p, id, value);
    }
    return COMPLAIN("unknown option '%s'", argument);
}

static bool parse_word(parser *p, const char *word) {
    cli_options *options = p->options;
    if (options->command == COMMAND_NONE) {
        for (cli_command command = COMMAND_SHOW; command <= COMMAND_CHECK; command++)
            if (strcmp(word, command_names[command]) == 0)
                options->command = command;
        return options->command != COMMAND_NONE ||
               COMPLAIN("unknown command '%s'; the commands are show, emit and check", word);
    }
    if (options->input_count > 0 && options->command != COMMAND_CHECK)
        return COMPLAIN("one FILE at a time, not '%s' and '%s'", options->inputs[0].path, word);
    p->from.path = word;
    p->from_is_used = true;
    options->inputs[options->input_count++] = p->from;
    return true;
}

static bool check_combination(const parser *p) {
    const cli_options *options = p->options;
    if (options->command == COMMAND_NONE)
        return COMPLAIN("a command is missing: show, emit or check");
    if (options->input_count == 0)
        return COMPLAIN("FILE is missing; - is standard input");
    if (options->json && options->svg)
        return COMPLAIN("choose one of --json and --svg");
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const cli_command owner = known_options[id].only_for;
        if (p->given[id] && owner != COMMAND_NONE && owner != options->command)
            return COMPLAIN("%s belongs to %s, not to %s", known_options[id].name,
                            command_names[owner], command_names[options->command]);
    }
    if (options->command == COMMAND_CHECK && options->has_rules)
        return COMPLAIN("--rules belongs to show and emit, not to check");
    if (options->command == COMMAND_EMIT && !options->has_language)
        return COMPLAIN("emit needs --lang: c, glsl, wgsl, hlsl or msl");
    if (options->asserted_type && options->language != VTX_LANGUAGE_C)
        return COMPLAIN("--assert needs --lang c, which suits C++ too");
    if (p->given[OPTION_ANY_PLACEMENT] && !options->has_api)
        return COMPLAIN("--any-uniform-placement needs --api");
    if (options->depfile && !options->output)
        return COMPLAIN("--depfile needs --output, which is the target of its rule");
    return true;
}

static void apply_flags(const parser *p) {
    cli_options *options = p->options;
    options->json = p->given[OPTION_JSON];
    options->svg = p->given[OPTION_SVG];
    options->shader.row_major = p->given[OPTION_ROW_MAJOR];
    options->shader.native_16_bit = p->given[OPTION_16_BIT];
    options->limits.any_uniform_placement = p->given[OPTION_ANY_PLACEMENT];
    /* A --from after the last file is for the files before it. */
    for (size_t i = 0; p->from.has_language && !p->from_is_used && i < options->input_count; i++)
        if (!options->inputs[i].has_language)
            options->inputs[i] = (cli_input){options->inputs[i].path, true, p->from.language};
}

bool parse_options(int argc, char **argv, cli_options *options) {
    const size_t most = (size_t)argc;
    *options = (cli_options){
        .inputs = allocate(most, sizeof(cli_input)),
        .defines = allocate(most, sizeof(vtx_define)),
        .define_texts = allocate(most, sizeof(char *)),
        .include_directories = allocate(most, sizeof(const char *)),
    };
    options->shader.defines = options->defines;
    parser p = {.options = options};
    bool only_words = false;
    for (char **next = argv + 1; next < argv + argc;) {
        const char *argument = *next++;
        if (only_words || argument[0] != '-' || argument[1] == '\0') {
            if (!parse_word(&p, argument))
                return false;
        } else if (strcmp(argument, "--") == 0) {
            only_words = true;
        } else if (!parse_option(&p, argument, &next)) {
            return false;
        }
        if (p.given[OPTION_HELP] || p.given[OPTION_VERSION]) {
            options->command = p.given[OPTION_HELP] ? COMMAND_HELP : COMMAND_VERSION;
            return true;
        }
    }
    apply_flags(&p);
    return check_combination(&p);
}

void free_options(cli_options *options) {
    for (size_t i = 0; i < options->shader.define_count; i++)
        free(options->define_texts[i]);
    free(options->inputs);
    free(options->defines);
    free(options->define_texts);
    free(options->include_directories);
}
