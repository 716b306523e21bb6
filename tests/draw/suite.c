/* The same draws and copies through each adapter, judged by a driver. */
#include <stdio.h>

#include "backend.h"
#include "gpu/vertex_trial.h"

static vtx_error error;

static const vtx_format targets[] = {VTX_FORMAT_R32G32B32A32_SFLOAT, VTX_FORMAT_R32G32B32A32_SINT,
                                     VTX_FORMAT_R32G32B32A32_UINT};
static const char *const glsl_vectors[] = {"vec4", "ivec4", "uvec4"};
static const char *const hlsl_vectors[] = {"float4", "int4", "uint4"};

static bool takes_hlsl(void) {
    return !backend.constants_binding;
}

/* Draws points 0 to width * height - 1, last first. */
static void draw_points(draw_call call, vtx_type index_type, void *pixels) {
    uint32_t order[FORMAT_TRIAL_TEXELS];
    uint32_t indices[FORMAT_TRIAL_TEXELS];
    const uint32_t count = call.target.width * call.target.height;
    for (uint32_t i = 0; i < count; i++)
        order[i] = count - 1 - i;
    const vtx_indices given = {
        .type = VTX_U32, .data = order, .size = sizeof order, .count = count};
    assert_succeeds(vtx_write_indices(index_type, indices, sizeof indices, &given, &error), error);
    call.index_type = index_type;
    call.indices = indices;
    call.index_bytes = sizeof indices;
    call.index_count = count;
    backend.draw(&call, pixels);
}

/* ---- vertex formats ---- */

static const char fetch_glsl[] = "#version 450\n#define T %s\n"
                                 "layout(location = 0) in uint index;\n"
                                 "layout(location = 1) in T value;\n"
                                 "layout(location = 0) flat out T passed;\n"
                                 "void main() {\n"
                                 "    gl_Position = vec4(index * 0.5 - 0.75, 0, 0, 1);\n"
                                 "    gl_PointSize = 1;\n"
                                 "    passed = value;\n"
                                 "}\n";
static const char pass_glsl[] = "#version 450\n#define T %s\n"
                                "layout(location = 0) flat in T passed;\n"
                                "layout(location = 0) out T pixel;\n"
                                "void main() { pixel = passed; }\n";
static const char fetch_hlsl[] = "#define T %s\n"
                                 "void main(uint index : INDEX, T value : VALUE,\n"
                                 "          out T passed : PASSED, out float4 at : SV_Position) {\n"
                                 "    at = float4(index * 0.5 - 0.75, 0, 0, 1);\n"
                                 "    passed = value;\n"
                                 "}\n";
static const char pass_hlsl[] = "#define T %s\n"
                                "T main(nointerpolation T passed : PASSED) : SV_Target {\n"
                                "    return passed;\n"
                                "}\n";

static void fetch(vtx_type type) {
    vertex_trial trial;
    vertex_trial_begin(&trial, type);
    char shaders[2][512];
    const char *vector = (takes_hlsl() ? hlsl_vectors : glsl_vectors)[trial.class];
    snprintf(shaders[0], sizeof shaders[0], takes_hlsl() ? fetch_hlsl : fetch_glsl, vector);
    snprintf(shaders[1], sizeof shaders[1], takes_hlsl() ? pass_hlsl : pass_glsl, vector);
    uint32_t received[TRIAL_VERTICES][4];
    draw_points((draw_call){.vertex_shader = shaders[0],
                            .pixel_shader = shaders[1],
                            .buffers = {{.layout = trial.layout}},
                            .vertices = {trial.buffer},
                            .vertex_bytes = {trial.size},
                            .buffer_count = 1,
                            .instance_count = 1,
                            .target = {TRIAL_VERTICES, 1, .format = targets[trial.class]}},
                VTX_U16, received);
    vertex_trial_end(&trial, received);
}

TEST(a_shader_receives_each_vertex_format) {
    int fetched = 0;
    for (int i = 0; i < TRIAL_TYPE_COUNT; i++)
        if (backend.fetches(trial_type(i))) {
            fetch(trial_type(i));
            fetched++;
        }
    print_message("%d types were fetched\n", fetched);
    assert_in_range(fetched, backend.vertex_types, TRIAL_TYPE_COUNT);
}

/* ---- two buffers and a block of constants ---- */

/* Only the second instance's shift puts the points on the target. Each point's colour picks four of
 * the block's numbers. The block is laid out differently by HLSL, std140 and C. */
static const char scene_glsl[] = "#version 450\n"
                                 "layout(location = 0) in vec2 position;\n"
                                 "layout(location = 1) in vec4 color;\n"
                                 "layout(location = 2) in vec2 shift1;\n"
                                 "layout(location = 0) flat out vec4 pick;\n"
                                 "void main() {\n"
                                 "    gl_Position = vec4(position + shift1, 0, 1);\n"
                                 "    gl_PointSize = 1;\n"
                                 "    pick = color;\n"
                                 "}\n";
static const char scene_hlsl[] =
    "void main(float2 position : POSITION, float4 color : COLOR, float2 shift : SHIFT1,\n"
    "          out float4 pick : PICK, out float4 at : SV_Position) {\n"
    "    at = float4(position + shift, 0, 1);\n"
    "    pick = color;\n"
    "}\n";
#define BLOCK_MEMBERS "float a; float3 b; float2 c; float3 d; float e[2]; float f; float2x2 m;"
#define PICKED                                                                                     \
    "pick.x * float4(a, b) + pick.y * float4(c, d.xy) + pick.z * float4(d.z, e[0], e[1], f) +"     \
    "pick.w * float4(COLUMNS)"
static const char block_glsl[] = "#version 450\n"
                                 "#define float2 vec2\n#define float3 vec3\n#define float4 vec4\n"
                                 "#define float2x2 mat2\n#define COLUMNS m[0], m[1]\n"
                                 "layout(std140, %s) uniform Block {" BLOCK_MEMBERS "};\n"
                                 "layout(location = 0) flat in vec4 pick;\n"
                                 "layout(location = 0) out vec4 pixel;\n"
                                 "void main() { pixel = " PICKED "; }\n";
static const char block_hlsl[] = "#define COLUMNS m[0].x, m[1].x, m[0].y, m[1].y\n"
                                 "cbuffer Block : register(b0) {" BLOCK_MEMBERS "};\n"
                                 "float4 main(nointerpolation float4 pick : PICK) : SV_Target {\n"
                                 "    return " PICKED ";\n"
                                 "}\n";

static const float numbers[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};

static void write_block(uint8_t constants[256]) {
    const vtx_field fields[] = {
        {.name = "a", .type = VTX_F32},
        {.name = "b", .type = VTX_VEC3F},
        {.name = "c", .type = VTX_VEC2F},
        {.name = "d", .type = VTX_VEC3F},
        {.name = "e", .type = VTX_F32, .array = {2}},
        {.name = "f", .type = VTX_F32},
        {.name = "m", .type = VTX_MAT2X2F},
    };
    const vtx_struct_desc desc = {.fields = fields, .field_count = VTX_COUNTOF(fields)};
    vtx_layout *packed = vtx_layout_create(&desc, VTX_RULES_TIGHT, NULL, &error);
    vtx_layout *block = vtx_layout_create(
        &desc, takes_hlsl() ? VTX_RULES_HLSL_CBUFFER : VTX_RULES_STD140, NULL, &error);
    vtx_converter *converter = vtx_converter_create(block, packed, NULL, &error);
    assert_succeeds(converter, error);
    assert_succeeds(vtx_convert(converter, constants, 256, numbers, sizeof numbers,
                                (vtx_range){.count = 1}, &error),
                    error);
    vtx_converter_destroy(converter);
    vtx_layout_destroy(block);
    vtx_layout_destroy(packed);
}

TEST(two_buffers_and_a_block_draw) {
    const vtx_field fields[] = {{.name = "color", .type = VTX_UNORM8X4},
                                {.name = "position", .type = VTX_VEC2F},
                                {.name = "shift1", .type = VTX_VEC2H}};
    static const vtx_location slots[] = {{"position", 0}, {"color", 1}};
    const float positions[] = {7.25F, 0, 7.75F, 0, 8.25F, 0, 8.75F, 0};
    const uint32_t colors[] = {0xff000000, 0x00ff0000, 0x0000ff00, 0x000000ff};
    const float shifts[] = {50, 50, -8, 0, 50, 50, 50, 50};
    const vtx_source sources[] = {
        {.path = "color", .type = VTX_HEX_RGBA, .data = colors, .size = sizeof colors},
        {.path = "position", .type = VTX_VEC2F, .data = positions, .size = sizeof positions},
        {.path = "shift1", .type = VTX_VEC2F, .data = shifts, .size = sizeof shifts},
    };
    vtx_layout *layouts[] = {layout_struct_tight(fields, 2, NULL),
                             layout_struct_tight(fields + 2, 1, NULL)};
    uint8_t vertices[2][48] = {{0}};
    for (size_t i = 0; i < 2; i++)
        assert_succeeds(vtx_write_records(layouts[i], vertices[i], sizeof vertices[i],
                                          (vtx_range){.count = 4}, sources + 2 * i, 2 - i, &error),
                        error);
    uint8_t constants[256] = {0};
    write_block(constants);
    char glsl[1024];
    if (!takes_hlsl())
        snprintf(glsl, sizeof glsl, block_glsl, backend.constants_binding);
    float pixels[16];
    draw_points((draw_call){.vertex_shader = takes_hlsl() ? scene_hlsl : scene_glsl,
                            .pixel_shader = takes_hlsl() ? block_hlsl : glsl,
                            .buffers = {{layouts[0], {.locations = slots, .location_count = 2}},
                                        {layouts[1],
                                         {.slot = 1, .first_location = 2, .per_instance = true}}},
                            .vertices = {vertices[0], vertices[1]},
                            .vertex_bytes = {sizeof vertices[0], sizeof vertices[1]},
                            .buffer_count = 2,
                            .instance_count = 2,
                            .constants = constants,
                            .constant_bytes = sizeof constants,
                            .target = {4, 1, .format = targets[0]}},
                VTX_U32, pixels);
    for (size_t i = 0; i < 16; i++)
        assert_float_equal(pixels[i], numbers[i], 0);
    vtx_layout_destroy(layouts[0]);
    vtx_layout_destroy(layouts[1]);
}

/* ---- textures ---- */

static const char cover_glsl[] =
    "#version 450\n"
    "layout(location = 0) in uint index;\n"
    "void main() {\n"
    "    gl_Position = vec4((vec2(index % 7, index / 7) + 0.5) / vec2(7, 3) * 2 - 1, 0, 1);\n"
    "    gl_PointSize = 1;\n"
    "}\n";
static const char sample_glsl[] =
    "#version 450\n"
    "layout(%s) uniform %.*ssampler2D texels;\n"
    "layout(location = 0) out %s pixel;\n"
    "void main() { pixel = texelFetch(texels, ivec2(gl_FragCoord.xy), 0); }\n";

static void sample(const format_trial *trial, const vtx_layout *layout) {
    const sample_class class = trial->planes[0].class;
    uint32_t points[FORMAT_TRIAL_TEXELS];
    for (uint32_t i = 0; i < FORMAT_TRIAL_TEXELS; i++)
        points[i] = i;
    char glsl[512];
    snprintf(glsl, sizeof glsl, sample_glsl, backend.texture_binding, class != SAMPLE_FLOAT,
             glsl_vectors[class], glsl_vectors[class]);
    trial_samples samples;
    draw_points(
        (draw_call){.vertex_shader = cover_glsl,
                    .pixel_shader = glsl,
                    .buffers = {{.layout = layout}},
                    .vertices = {points},
                    .vertex_bytes = {sizeof points},
                    .buffer_count = 1,
                    .instance_count = 1,
                    .texture = trial,
                    .target = {FORMAT_TRIAL_WIDTH, FORMAT_TRIAL_HEIGHT, .format = targets[class]}},
        VTX_U16, samples);
    format_trial_check_samples(&trial->planes[0], samples);
}

TEST(a_shader_samples_each_colour_format) {
    vtx_layout *layout =
        layout_struct_tight(&(vtx_field){.name = "index", .type = VTX_U32}, 1, NULL);
    int sampled = 0;
    vtx_format format;
    for (size_t i = 0; (format = vtx_format_at(i)) != VTX_FORMAT_NONE; i++) {
        format_trial trial;
        if (!vtx_format_describe(format).depth && backend.samples(format) &&
            format_trial_begin(&trial, format, VTX_API_VULKAN)) {
            sample(&trial, layout);
            sampled++;
        }
    }
    vtx_layout_destroy(layout);
    print_message("%d formats were sampled\n", sampled);
    assert_true(sampled >= backend.texture_formats);
}

static void copy(vtx_format format, uint32_t width, uint32_t height, uint32_t depth,
                 uint32_t layers) {
    const vtx_format_info info = vtx_format_describe(format);
    const vtx_texture_desc desc = {width,
                                   height,
                                   depth,
                                   layers,
                                   .mip_levels = vtx_mip_level_count(width, height, depth),
                                   .block_bytes = info.block_bytes,
                                   .block_width = info.block_width,
                                   .block_height = info.block_height};
    backend.copy_texture(&desc, format);
}

TEST(mip_chains_go_up_and_come_back) {
    copy(VTX_FORMAT_R8G8B8A8_UNORM, 37, 19, 1, 3);
    copy(VTX_FORMAT_R8_UNORM, 12, 13, 1, 2);
    copy(VTX_FORMAT_R32G32_UINT, 9, 5, 21, 1);
    copy(VTX_FORMAT_BC3_UNORM_BLOCK, 52, 28, 1, 2);
}

/* The argument --no-draws or --no-copies leaves those out. */
int main(int argc, char **argv) {
    const char *option = argc > 1 ? argv[1] : "";
    const struct CMUnitTest draws[] = {
        cmocka_unit_test(a_shader_receives_each_vertex_format),
        cmocka_unit_test(two_buffers_and_a_block_draw),
    };
    const struct CMUnitTest copies[] = {cmocka_unit_test(mip_chains_go_up_and_come_back)};
    const struct CMUnitTest formats[] = {cmocka_unit_test(a_shader_samples_each_colour_format)};
    if (!backend.open()) {
        fputs("there is no device\n", stderr);
        return EXIT_FAILURE;
    }
    int failures = 0;
    if (strcmp(option, "--no-draws") != 0)
        failures += RUN_TESTS(draws, NULL, NULL);
    if (strcmp(option, "--no-copies") != 0)
        failures += RUN_TESTS(copies, NULL, NULL);
    return failures + (backend.samples ? RUN_TESTS(formats, NULL, NULL) : 0);
}
