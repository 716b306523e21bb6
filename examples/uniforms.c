/* Ordinary C structs, with no padding placed by hand, into a ring of std140 uniform blocks:
 *
 *     struct Light { vec3 position; vec3 color; float radius; };
 *     layout(std140) uniform Object {
 *         mat4 model; mat3 normal_matrix; vec3 tint; bool lit; Light lights[2];
 *     };
 */
#include <stdio.h>
#include <stdlib.h>
#include <vtxlayout.h>

enum {
    LIGHT_COUNT = 2,
    OBJECT_COUNT = 3
};

typedef struct light {
    float position[3];
    float color[3];
    float radius;
} light;

typedef struct object {
    float model[16];
    float normal_matrix[9];
    float tint[3];
    bool lit;
    light lights[LIGHT_COUNT];
} object;

/* The block as the shader declares it. vtx_shader_layout can read this from the shader instead. */
static vtx_layout *create_block_layout(vtx_error *error) {
    const vtx_field light_fields[] = {
        {.name = "position", .type = VTX_VEC3F},
        {.name = "color", .type = VTX_VEC3F},
        {.name = "radius", .type = VTX_F32},
    };
    const vtx_struct_desc light_desc = {"Light", light_fields, VTX_COUNTOF(light_fields), 0};
    const vtx_field fields[] = {
        {.name = "model", .type = VTX_MAT4X4F},
        {.name = "normal_matrix", .type = VTX_MAT3X3F},
        {.name = "tint", .type = VTX_VEC3F},
        {.name = "lit", .type = VTX_BOOL},
        {.name = "lights", .nested = &light_desc, .array = {LIGHT_COUNT}},
    };
    return layout_struct(fields, VTX_COUNTOF(fields), error);
}

/* The C structs, as this compiler lays them out. */
static vtx_layout *create_host_layout(vtx_error *error) {
    const vtx_field light_fields[] = {
        VTX_HOST_FIELD(light, position, VTX_VEC3F),
        VTX_HOST_FIELD(light, color, VTX_VEC3F),
        VTX_HOST_FIELD(light, radius, VTX_F32),
    };
    const vtx_struct_desc light_desc = VTX_HOST_DESC(light, light_fields);
    const vtx_field fields[] = {
        VTX_HOST_FIELD(object, model, VTX_MAT4X4F),
        VTX_HOST_FIELD(object, normal_matrix, VTX_MAT3X3F),
        VTX_HOST_FIELD(object, tint, VTX_VEC3F),
        VTX_HOST_FIELD(object, lit, VTX_BOOL),
        VTX_HOST_STRUCT_ARRAY(object, lights, &light_desc),
    };
    const vtx_struct_desc desc = VTX_HOST_DESC(object, fields);
    return vtx_layout_create(&desc, VTX_RULES_HOST, NULL, error);
}

/* Once, at load time. The converter needs neither layout afterwards. */
static vtx_converter *create_converter(const vtx_layout *block, vtx_error *error) {
    vtx_layout *host = create_host_layout(error);
    vtx_converter *converter = host ? vtx_converter_create(block, host, NULL, error) : NULL;
    vtx_layout_destroy(host);
    return converter;
}

typedef struct uniform_ring {
    uint8_t *memory; /* in a renderer, a mapped buffer */
    size_t size;
    size_t slot_stride; /* from one dynamic offset to the next */
} uniform_ring;

static bool create_ring(const vtx_layout *block, uniform_ring *ring, vtx_error *error) {
    const vtx_limits limits = vtx_api_limits(VTX_API_VULKAN); /* or the device's own */
    if (!vtx_check_uniform_layout(block, &limits, error) ||
        !vtx_align_up(block->stride, limits.uniform_offset_alignment, &ring->slot_stride, error))
        return false;
    const vtx_range slots = {.count = OBJECT_COUNT, .stride = ring->slot_stride};
    if (!vtx_buffer_size(block, slots, &ring->size, error))
        return false;
    ring->memory = malloc(ring->size);
    if (!ring->memory)
        *error = (vtx_error){.status = VTX_ERROR_MEMORY, .message = "no memory for the ring"};
    return ring->memory != NULL;
}

/* Every frame: one call for all objects. */
static bool upload_objects(const vtx_converter *converter, const uniform_ring *ring,
                           vtx_error *error) {
    object objects[OBJECT_COUNT];
    for (int i = 0; i < OBJECT_COUNT; i++)
        objects[i] = (object){
            .model = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10 * (float)i, 0, 0, 1},
            .normal_matrix = {1, 0, 0, 0, 1, 0, 0, 0, 1},
            .tint = {1, 0.5F, 0.25F},
            .lit = i != 0,
            .lights = {{{0, 4, 0}, {1, 1, 1}, 8}, {{2, 1, -3}, {0, 0, 1}, 5}},
        };
    const vtx_range slots = {.count = OBJECT_COUNT, .stride = ring->slot_stride};
    return vtx_convert(converter, ring->memory, ring->size, objects, sizeof objects, slots, error);
}

/* One member of one slot, by name. Every other byte stays as it is. */
static bool turn_light_red(const vtx_layout *block, const uniform_ring *ring, size_t slot,
                           vtx_error *error) {
    const float red[3] = {1, 0, 0};
    const vtx_source color = {.path = "lights[1].color",
                              .type = VTX_VEC3F,
                              .data = red,
                              .size = sizeof red,
                              .constant = true};
    const vtx_range range = {.first = slot, .count = 1, .stride = ring->slot_stride};
    return vtx_update_records(block, ring->memory, ring->size, range, &color, 1, error);
}

static void print_slot(const vtx_layout *block, const uniform_ring *ring, size_t slot) {
    printf("%zu bytes in C, %u in std140; %d slots %zu apart take %zu\n", sizeof(object),
           block->stride, OBJECT_COUNT, ring->slot_stride, ring->size);
    printf("slot %zu, after setting lights[1].color:\n", slot);
    const size_t base = slot * ring->slot_stride;
    for (size_t row = 0; row < block->stride; row += 16) {
        printf("%5zu:", base + row);
        for (size_t i = 0; i < 16; i++)
            printf("%s%02x", i % 4 == 0 ? " " : "", ring->memory[base + row + i]);
        for (size_t i = 0; i < block->member_count; i++)
            if (block->members[i].offset / 16 == row / 16)
                printf("  %s", block->members[i].name);
        printf("\n");
    }
}

int main(void) {
    vtx_error error;
    uniform_ring ring = {0};
    vtx_layout *block = create_block_layout(&error);
    vtx_converter *converter = block ? create_converter(block, &error) : NULL;

    const bool ok = converter && create_ring(block, &ring, &error) &&
                    upload_objects(converter, &ring, &error) &&
                    turn_light_red(block, &ring, 1, &error);
    if (ok)
        print_slot(block, &ring, 1);
    else
        fprintf(stderr, "uniforms: %s\n", error.message);

    free(ring.memory);
    vtx_converter_destroy(converter);
    vtx_layout_destroy(block);
    return ok ? 0 : 1;
}
