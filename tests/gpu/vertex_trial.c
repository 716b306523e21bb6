#include "vertex_trial.h"

#include <math.h>
#include <stdio.h>

vtx_type trial_type(int index) {
    if (index < 16 * 4)
        return VTX_VEC(VTX_F16 + index / 4, 1 + index % 4);
    const int packed = VTX_UNORM10_10_10_2 + index - 16 * 4;
    return (vtx_type)(packed < VTX_HEX_RGBA ? packed : packed - VTX_HEX_RGBA + VTX_SRGB8X3);
}

/* Values run from low to high in multiples of a step that the type holds exactly, or with an error
 * of half of 1 / codes. */
typedef struct value_range {
    shader_class class;
    double low, high, step, codes;
} value_range;

static const value_range ranges[] = {
    [VTX_F16] = {CLASS_FLOAT, -100, 120, 0.125, 0},
    [VTX_F32] = {CLASS_FLOAT, -10000, 12000, 0x1p-10, 0},
    [VTX_F64] = {CLASS_DOUBLE, -10000, 12000, 0x1p-36, 0},
    [VTX_I8] = {CLASS_INT, -128, 127, 1, 0},
    [VTX_U8] = {CLASS_UINT, 0, 255, 1, 0},
    [VTX_I16] = {CLASS_INT, -32768, 32767, 1, 0},
    [VTX_U16] = {CLASS_UINT, 0, 65535, 1, 0},
    [VTX_I32] = {CLASS_INT, INT32_MIN, INT32_MAX, 1, 0},
    [VTX_U32] = {CLASS_UINT, 0, UINT32_MAX, 1, 0},
    [VTX_I64] = {CLASS_INT64, -0x1p50, 0x1p50, 1, 0},
    [VTX_U64] = {CLASS_UINT64, 0, 0x1p50, 1, 0},
    [VTX_UNORM8] = {CLASS_FLOAT, 0, 1, 0x1p-20, 255},
    [VTX_SNORM8] = {CLASS_FLOAT, -1, 1, 0x1p-20, 127},
    [VTX_UNORM16] = {CLASS_FLOAT, 0, 1, 0x1p-20, 65535},
    [VTX_SNORM16] = {CLASS_FLOAT, -1, 1, 0x1p-20, 32767},
    [VTX_UNORM10_10_10_2] = {CLASS_FLOAT, 0, 1, 0x1p-20, 1023},
    [VTX_SNORM10_10_10_2] = {CLASS_FLOAT, -1, 1, 0x1p-20, 511},
    [VTX_UFLOAT11_11_10] = {CLASS_FLOAT, 0, 15, 0.25, 0},
    [VTX_UNORM8X4_BGRA] = {CLASS_FLOAT, 0, 1, 0x1p-20, 255},
    [VTX_OCT_SNORM8X2] = {CLASS_FLOAT, -1, 1, 0x1p-20, 127},
    [VTX_OCT_SNORM16X2] = {CLASS_FLOAT, -1, 1, 0x1p-20, 32767},
    [VTX_SRGB8X3] = {CLASS_FLOAT, 0, 1, 0x1p-20, 255},
    [VTX_SRGB8X4] = {CLASS_FLOAT, 0, 1, 0x1p-20, 255},
    [VTX_UFLOAT9_9_9_E5] = {CLASS_FLOAT, 0, 15, 0.25, 0},
};

/* All sixteen differ, and x takes both ends of the range. */
static double value_at(const value_range *range, int vertex, int component) {
    static const int places[TRIAL_VERTICES][4] = {
        {0, 23, 41, 53}, {59, 7, 31, 13}, {17, 47, 3, 37}, {43, 11, 19, 29}};
    const double value = range->low + (range->high - range->low) * places[vertex][component] / 59;
    return round(value / range->step) * range->step;
}

/* Projects onto the octahedron, and folds its lower half outwards. */
static void fold(double v[4]) {
    const double sum = fabs(v[0]) + fabs(v[1]) + fabs(v[2]);
    const double x = v[0] / sum;
    const double y = v[1] / sum;
    v[0] = v[2] >= 0 ? x : copysign(1 - fabs(y), x);
    v[1] = v[2] >= 0 ? y : copysign(1 - fabs(x), y);
    v[2] = 0;
}

/* The shader gets sRGB's codes, and decodes them itself. */
static void encode_colour(double v[4]) {
    for (int c = 0; c < 3; c++)
        v[c] = v[c] <= 0.0031308 ? 12.92 * v[c] : 1.055 * pow(v[c], 1 / 2.4) - 0.055;
}

static void write_vertices(vertex_trial *trial, int rows) {
    const vtx_field fields[] = {
        {.name = "index", .type = VTX_U32},
        {.name = "value", .type = trial->type, .align = trial->class >= CLASS_DOUBLE ? 8 : 0}};
    const uint32_t indices[TRIAL_VERTICES] = {0, 1, 2, 3};
    const vtx_source sources[] = {
        {.path = "index", .type = VTX_U32, .data = indices, .size = sizeof indices},
        {.path = "value",
         .type = VTX_VEC(VTX_F64, rows),
         .data = trial->expected,
         .size = sizeof trial->expected,
         .stride = sizeof trial->expected[0]},
    };
    vtx_error error = {0};
    trial->layout = layout_struct_tight(fields, 2, &error);
    assert_succeeds(vtx_write_records(trial->layout, trial->buffer, sizeof trial->buffer,
                                      (vtx_range){.count = TRIAL_VERTICES}, sources, 2, &error),
                    error);
    trial->size = TRIAL_VERTICES * trial->layout->stride;
}

void vertex_trial_begin(vertex_trial *trial, vtx_type type) {
    const vtx_type_info info = vtx_type_describe(type);
    const value_range *range = &ranges[info.scalar];
    const int rows = (int)info.rows;
    *trial = (vertex_trial){.type = type, .class = range->class};
    trial->components = range->class >= CLASS_DOUBLE ? rows : 4;
    for (int c = 0; c < 4; c++) {
        for (int v = 0; v < TRIAL_VERTICES; v++)
            trial->expected[v][c] = c < rows ? value_at(range, v, c) : c == 3;
        if (c < rows && range->codes != 0)
            trial->tolerance[c] = 0.5 / range->codes + 2e-7; /* and a float's own rounding */
    }
    if (type == VTX_UNORM10_10_10_2 || type == VTX_SNORM10_10_10_2)
        trial->tolerance[3] = type == VTX_UNORM10_10_10_2 ? 0.5 / 3 : 0.5;
    write_vertices(trial, rows);
    for (int v = 0; v < TRIAL_VERTICES && type >= VTX_OCT_SNORM8X2 && type <= VTX_OCT_SNORM16X2;
         v++)
        fold(trial->expected[v]);
    for (int v = 0; v < TRIAL_VERTICES && (type == VTX_SRGB8X3 || type == VTX_SRGB8X4); v++)
        encode_colour(trial->expected[v]);
}

const char *vertex_trial_glsl(const vertex_trial *trial) {
    static const char *const scalars[] = {"float", "int", "uint", "double", "int64_t", "uint64_t"};
    static const char *const prefixes[] = {"", "i", "u", "d", "i64", "u64"};
    static char text[1024];
    char type[16];
    snprintf(type, sizeof type, "%svec%d", prefixes[trial->class], trial->components);
    snprintf(text, sizeof text,
             "#version 450\n"
             "#extension GL_ARB_gpu_shader_int64 : enable\n"
             "layout(location = 0) in uint index;\n"
             "layout(location = 1) in %s value;\n"
             "layout(binding = 0, std430) buffer Received { %s received[]; };\n"
             "void main() {\n"
             "    for (int c = 0; c < %d; c++)\n"
             "        received[index * 4 + c] = value%s;\n"
             "    gl_Position = vec4(0, 0, 0, 1);\n"
             "    gl_PointSize = 1;\n"
             "}\n",
             trial->components == 1 ? scalars[trial->class] : type, scalars[trial->class],
             trial->components, trial->components == 1 ? "" : "[c]");
    return text;
}

static double component_at(const void *received, shader_class class, int index) {
    switch (class) {
    case CLASS_FLOAT:
        return ((const float *)received)[index];
    case CLASS_INT:
        return ((const int32_t *)received)[index];
    case CLASS_UINT:
        return ((const uint32_t *)received)[index];
    case CLASS_DOUBLE:
        return ((const double *)received)[index];
    default:
        return (double)((const int64_t *)received)[index];
    }
}

void vertex_trial_end(vertex_trial *trial, const void *received) {
    vtx_layout_destroy(trial->layout);
    for (int v = 0; v < TRIAL_VERTICES; v++)
        for (int c = 0; c < trial->components; c++) {
            const double value = component_at(received, trial->class, v * 4 + c);
            if (!(fabs(value - trial->expected[v][c]) <= trial->tolerance[c]))
                fail_msg("%s, vertex %d, component %d: wrote %.17g, the shader received %.17g",
                         vtx_type_name(trial->type), v, c, trial->expected[v][c], value);
        }
}

const char orange_vertex_glsl[] = "#version 450\n"
                                  "layout(location = 0) in vec2 position;\n"
                                  "layout(location = 5) in vec4 color;\n"
                                  "layout(location = 2) in vec2 shift;\n"
                                  "layout(location = 0) out vec4 tint;\n"
                                  "void main() {\n"
                                  "    gl_Position = vec4(position + shift, 0, 1);\n"
                                  "    tint = color;\n"
                                  "}\n";

const char orange_fragment_glsl[] = "#version 450\n"
                                    "layout(location = 0) in vec4 tint;\n"
                                    "layout(location = 0) out vec4 pixel;\n"
                                    "void main() { pixel = tint; }\n";

void orange_scene_begin(orange_scene *scene) {
    const vtx_field fields[] = {{.name = "position", .type = VTX_VEC2F},
                                {.name = "color", .type = VTX_UNORM8X4},
                                {.name = "shift", .type = VTX_VEC2H}};
    static const vtx_location slots[] = {{"position", 0}, {"color", 5}};
    *scene = (orange_scene){
        .layouts = {layout_struct_tight(fields, 2, NULL), layout_struct_tight(fields + 2, 1, NULL)},
        .bindings = {{.locations = slots, .location_count = VTX_COUNTOF(slots)},
                     {.slot = 1, .first_location = 2, .per_instance = true}},
    };
    const float positions[] = {9, -1, 13, -1, 9, 3};
    const float shifts[] = {50, 50, -10, 0, 50, 50};
    const uint32_t orange = vtx_pack_rgba(255, 128, 0, 255);
    const vtx_source sources[] = {
        {.path = "position", .type = VTX_VEC2F, .data = positions, .size = sizeof positions},
        {.path = "color", .type = VTX_HEX_RGBA, .data = &orange, .size = 4, .constant = true},
        {.path = "shift", .type = VTX_VEC2F, .data = shifts, .size = sizeof shifts},
    };
    vtx_error error = {0};
    for (size_t i = 0; i < 2; i++)
        assert_succeeds(vtx_write_records(scene->layouts[i], scene->buffers[i],
                                          sizeof scene->buffers[i], (vtx_range){.count = 3},
                                          sources + 2 * i, 2 - i, &error),
                        error);
}

void orange_scene_end(orange_scene *scene, const uint8_t rgba[4]) {
    vtx_layout_destroy(scene->layouts[0]);
    vtx_layout_destroy(scene->layouts[1]);
    assert_memory_equal(rgba, ((const uint8_t[]){255, 128, 0, 255}), 4);
}
