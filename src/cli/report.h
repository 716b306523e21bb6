/* What the command has to say of a shader, and the three ways of saying it. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "escape.h"
#include "input.h"
#include "structs.h"
#include "system.h"

typedef enum rules_origin {
    RULES_DECLARED, /* by the shader's language; or EXPLICIT, where none fit */
    RULES_INFERRED, /* they give the offsets that the SPIR-V has */
    RULES_CHOSEN    /* by --rules */
} rules_origin;

typedef struct block_report {
    vtx_block block; /* its layout is the one to show */
    rules_origin origin;
    uint32_t size_in_shader; /* as vtx_usage.size, before --rules; 0 for a struct in no block */
    bool is_struct;          /* that --block has named; only the block's layout counts then */
    bool is_element;         /* such a struct may be an array's, so its stride matters */
} block_report;

typedef struct shader_report {
    shader_file file;
    bool is_whole; /* false under --block */
    block_report *blocks;
    size_t block_count;
    struct_table structs;
    vtx_layout_cache *cache;
    vtx_layout *lone_struct; /* one that is in no block, laid out here */
} shader_report;

/* Applies --block and --rules, or complains. The report needs freeing either way. */
bool build_report(const shader_file *file, const cli_options *options, shader_report *report);
void free_report(shader_report *report);

block_report report_of_struct(const vtx_layout *layout, bool is_element);

const char *kind_name(const block_report *report);
bool has_binding(const block_report *report);

/* "camera: Camera" */
phrase block_title(const vtx_block *block);
/* "uniform, set 0, binding 1" */
phrase block_place(const block_report *report);
/* "std140: 32 bytes, 4 of them padding (12%)" */
phrase block_summary(const block_report *block);
/* "Light[4]" */
phrase member_type(const vtx_member *member);
/* "; --block also takes its structs: Light, Fog", or nothing */
phrase struct_advice(const vtx_shader *shader);

void write_text(FILE *out, shader_report *report, bool color);
void write_json(FILE *out, shader_report *report);
void write_svg(FILE *out, shader_report *report);

#endif
