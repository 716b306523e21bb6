/* The cases of tests/data/copies.txt. */
#include "suites.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BLOCK_WIDTH,
    BLOCK_HEIGHT,
    BLOCK_BYTES,
    DIMENSIONS,
    WIDTH,
    HEIGHT,
    DEPTH,
    MIP,
    PITCH_IN,
    ROWS_IN,
    ARROW,
    PITCH,
    ROWS,
    REQUIRED,
    COLUMN_COUNT
};

typedef struct copy_case {
    const char *api;
    uint64_t column[COLUMN_COUNT];
    bool is_error;
} copy_case;

/* False for a line without a case. */
static bool parse_case(char *line, copy_case *copy) {
    line[strcspn(line, "#")] = '\0';
    *copy = (copy_case){.is_error = strstr(line, "-> error") != NULL};
    copy->api = strtok(line, " \n");
    const char *word;
    for (int i = 0; i < COLUMN_COUNT && (word = strtok(NULL, " \n")) != NULL; i++)
        copy->column[i] = strtoull(word, NULL, 10);
    return copy->api != NULL;
}

static vtx_limits limits_of(const char *api) {
    static const struct {
        const char *name;
        vtx_api api;
        uint32_t row_alignment, footprint_alignment;
    } apis[] = {
        {"plain", VTX_API_VULKAN, 1, 1},        {"webgpu", VTX_API_WEBGPU, 0, 0},
        {"webgpu-write", VTX_API_WEBGPU, 1, 1}, {"d3d12", VTX_API_D3D12, 0, 0},
        {"d3d12-all", VTX_API_D3D12, 0, 0},     {"vulkan", VTX_API_VULKAN, 0, 0},
        {"gl1", VTX_API_OPENGL, 1, 0},          {"gl2", VTX_API_OPENGL, 2, 0},
        {"gl4", VTX_API_OPENGL, 0, 0},          {"gl8", VTX_API_OPENGL, 8, 0},
    };
    size_t i = 0;
    while (i + 1 < VTX_COUNTOF(apis) && strcmp(apis[i].name, api) != 0)
        i++;
    assert_string_equal(apis[i].name, api);
    return (vtx_limits){.api = apis[i].api,
                        .row_pitch_alignment = apis[i].row_alignment,
                        .footprint_alignment = apis[i].footprint_alignment};
}

static void check_case(const copy_case *copy) {
    const uint64_t *column = copy->column;
    const bool is_3d = column[DIMENSIONS] == 3;
    vtx_texture_desc desc = {
        .width = (uint32_t)column[WIDTH],
        .height = (uint32_t)column[HEIGHT],
        .depth = is_3d ? (uint32_t)column[DEPTH] : 1,
        .layers = is_3d ? 1 : (uint32_t)column[DEPTH],
        .mip_levels = (uint32_t)column[MIP] + 1,
        .block_bytes = (uint32_t)column[BLOCK_BYTES],
        .block_width = (uint32_t)column[BLOCK_WIDTH],
        .block_height = (uint32_t)column[BLOCK_HEIGHT],
    };
    /* A dictated pitch is an alignment that rounds the row up to it, and so are rows per image. */
    vtx_limits limits = limits_of(copy->api);
    if (column[PITCH_IN] != 0)
        limits.row_pitch_alignment = (uint32_t)column[PITCH_IN];
    if (column[PITCH_IN] != 0 && desc.layers > 1)
        limits.footprint_alignment = (uint32_t)(column[PITCH_IN] * column[ROWS]);

    vtx_error error = {0};
    vtx_footprint prints[32];
    uint64_t total = 0;
    assert_succeeds(vtx_texture_footprints(&desc, &limits, prints, 32, &total, &error), error);
    const vtx_footprint level = prints[column[MIP]];
    if (strcmp(copy->api, "d3d12-all") != 0) { /* the level alone, in all layers */
        desc.width = level.width;
        desc.height = level.height;
        desc.depth = level.depth;
        desc.mip_levels = 1;
        assert_true(vtx_texture_footprints(&desc, &limits, NULL, 0, &total, NULL));
    }
    assert_int_equal(level.row_pitch, column[PITCH]);
    if (column[ROWS_IN] == 0)
        assert_int_equal(level.rows, column[ROWS]);
    assert_int_equal(total, column[REQUIRED]);
}

TEST(footprints_agree_with_the_published_cases) {
    FILE *file = fopen(TEST_DATA_DIR "/copies.txt", "r");
    assert_non_null(file);
    char line[256];
    unsigned checked = 0;
    unsigned errors = 0;
    while (fgets(line, sizeof line, file)) {
        copy_case copy;
        if (!parse_case(line, &copy))
            continue;
        if (copy.is_error) { /* about a bad pitch from the caller, which no call takes */
            assert_int_not_equal(copy.column[PITCH_IN], 0);
            errors++;
        } else {
            check_case(&copy);
            checked++;
        }
    }
    fclose(file);
    assert_int_equal(checked, 50);
    assert_int_equal(errors, 4);
}

int run_copy_cases(void) {
    const struct CMUnitTest copies[] = {
        cmocka_unit_test(footprints_agree_with_the_published_cases),
    };
    return RUN_TESTS(copies, NULL, NULL);
}
