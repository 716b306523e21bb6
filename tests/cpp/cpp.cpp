/* vtxlayout.hpp and its glm adapter. The expected words follow from each rule set's offsets. */
#include "types.hpp"

#include <vtxlayout/adapters/glm.hpp>

#include <glm/gtc/type_aligned.hpp>

#include <cstring>
#include <vector>

#include <setjmp.h>
#include <stdarg.h>
extern "C" {
#include <cmocka.h>
}

namespace {

vtx_error error;

#define assert_works(call)                                                                         \
    do {                                                                                           \
        if (!(call))                                                                               \
            fail_msg("%s", error.message);                                                         \
    } while (0)

template <class T> void assert_holds(const std::vector<T> &actual, const std::vector<T> &expected) {
    assert_int_equal(actual.size(), expected.size());
    assert_memory_equal(actual.data(), expected.data(), expected.size() * sizeof(T));
}

/* The struct as the floats of a GLSL block, filled through a converter. */
template <class Struct>
std::vector<float> as_block(const Struct &value, const vtx::layout_ptr &ours, const char *glsl) {
    assert_works(ours);
    const auto shader = vtx::create_shader(VTX_LANGUAGE_GLSL, VTX_STAGE_VERTEX, glsl, &error);
    assert_works(shader);
    const vtx_layout *block = vtx_shader_layout(shader.get(), "Block", &error);
    assert_works(block);
    const auto converter = vtx::create_converter(block, ours.get(), &error);
    assert_works(converter);
    std::vector<float> floats(block->stride / sizeof(float), -1);
    assert_works(vtx::convert(converter.get(), floats, value, &error));
    return floats;
}

enum class Kind : int16_t {
    none
};

struct Everything {
    bool flag;
    Kind kind;
    const long long big;
    unsigned char bytes[2][3];
    std::array<PaddedVec3, 2> points[5];
    double real;
    float bones[8][16];
    uint8_t color[4];
};

constexpr vtx_field points = VTX_MEMBER(Everything, points);
constexpr vtx_field bones = VTX_MEMBER_AS(Everything, bones, VTX_MAT4X4F);
static_assert(VTX_MEMBER(Everything, flag).type == VTX_BOOL);
static_assert(VTX_MEMBER(Everything, kind).type == VTX_I16);
static_assert(VTX_MEMBER(Everything, big).type == VTX_I64);
static_assert(VTX_MEMBER(Everything, real).type == VTX_F64);
static_assert(VTX_MEMBER(Everything, real).offset == offsetof(Everything, real));
static_assert(VTX_MEMBER(Everything, bytes).type == VTX_U8);
static_assert(VTX_MEMBER(Everything, bytes).array[1] == 3);
static_assert(points.type == VTX_VEC3F && points.array[0] == 5 && points.array[1] == 2);
static_assert(points.array_stride[0] == 32 && points.array_stride[1] == 16);
static_assert(bones.type == VTX_MAT4X4F && bones.array[0] == 8 && bones.array[1] == 0);
static_assert(VTX_MEMBER_AS(Everything, color, VTX_UNORM8X4).array[0] == 0);
static_assert(VTX_MEMBER_AS(Everything, color, VTX_UNORM8).array[0] == 4);
static_assert(vtx::type_of<glm::mat4x3>::type == VTX_MAT4X3F);
static_assert(vtx::type_of<glm::dmat2x4>::type == VTX_MAT2X4D);
static_assert(vtx::type_of<glm::u16vec2>::type == VTX_U16X2);
static_assert(vtx::type_of<glm::bvec3>::type == VTX_VEC3B);
static_assert(vtx::type_of<glm::vec1>::type == VTX_F32);
static_assert(sizeof(vtx::layout_ptr) == sizeof(void *));

void the_header_knows_the_size_of_every_type(void **) {
    unsigned valid = 0;
    for (unsigned value = 0; value < 0x4000; value++) {
        const auto type = static_cast<vtx_type>(value);
        const vtx_type_info info = vtx_type_describe(type);
        if (info.size == 0)
            continue;
        assert_int_equal(vtx::detail::size_of(type), info.size / (info.scalar == VTX_BOOL ? 4 : 1));
        valid++;
    }
    assert_true(valid > 200);
}

void an_engines_own_types_fill_a_block(void **) {
    struct Scene {
        Light lights[2];
        PaddedVec3 points[2];
        Affine model;
        PaddedMat3 normal;
    };
    const Scene scene = {{{{1, 2, 3}, 4, "a"}, {{5, 6, 7}, 8, "b"}},
                         {{9, 10, 11}, {12, 13, 14}},
                         {{{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}}},
                         {{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}}};
    const auto ours = vtx::host_layout<Scene>({VTX_MEMBER(Scene, lights), VTX_MEMBER(Scene, points),
                                               VTX_MEMBER(Scene, model), VTX_MEMBER(Scene, normal)},
                                              &error);
    const char *glsl = "struct Light { vec3 color; float range; };"
                       "layout(std140) uniform Block {"
                       "  Light lights[2]; vec3 points[2]; mat4x3 model; mat3 normal; };";
    assert_holds(as_block(scene, ours, glsl),
                 {1, 2, 3, 4, 5, 6, 7,  8, 9, 10, 11, 0, 12, 13, 14, 0, /* lights, points */
                  1, 5, 9, 0, 2, 6, 10, 0, 3, 7,  11, 0, 4,  8,  12, 0, /* model */
                  1, 2, 3, 0, 4, 5, 6,  0, 7, 8,  9,  0});
    assert_string_equal(ours->members[0].nested->name, "Light");
    assert_int_equal(vtx::host_layout<Light>(&error)->stride, sizeof(Light));
}

template <glm::qualifier Q> void glm_types_fill_a_block(void **) {
    struct Frame {
        float time;
        glm::vec<3, float, Q> points[2];
        glm::mat<3, 3, float, Q> normals[2];
        glm::qua<float, Q> turn;
    };
    const Frame frame = {
        0.5F, {{1, 2, 3}, {4, 5, 6}}, {{1, 2, 3, 4, 5, 6, 7, 8, 9}, glm::mat3(2)}, {4, 1, 2, 3}};
    const auto ours = vtx::host_layout<Frame>({VTX_MEMBER(Frame, time), VTX_MEMBER(Frame, points),
                                               VTX_MEMBER(Frame, normals), VTX_MEMBER(Frame, turn)},
                                              &error);
    const char *glsl =
        "layout(std140) uniform Block { vec4 turn; vec3 points[2]; mat3 normals[2]; float time; };";
    assert_holds(as_block(frame, ours, glsl),
                 {1, 2, 3, 4, 1, 2, 3, 0, 4, 5, 6, 0, 1, 2, 3, 0, 4,    5, 6, 0,
                  7, 8, 9, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0.5F, 0, 0, 0});
}

void a_struct_is_checked_against_its_shader(void **) {
    struct Packed {
        float time;
        glm::vec3 eye;
    };
    struct Aligned {
        float time;
        glm::aligned_vec3 eye;
    };
    const auto shader =
        vtx::create_shader(VTX_LANGUAGE_WGSL, VTX_STAGE_VERTEX,
                           "struct B { time: f32, eye: vec3f } @group(0) @binding(0)"
                           "var<uniform> b: B;",
                           &error);
    const auto packed =
        vtx::host_layout<Packed>({VTX_MEMBER(Packed, time), VTX_MEMBER(Packed, eye)}, &error);
    const auto aligned =
        vtx::host_layout<Aligned>({VTX_MEMBER(Aligned, time), VTX_MEMBER(Aligned, eye)}, &error);
    assert_works(vtx_shader_check_block(shader.get(), "b", aligned.get(), &error));
    assert_false(vtx_shader_check_block(shader.get(), "b", packed.get(), &error));
    assert_int_equal(error.status, VTX_ERROR_MISMATCH);
    assert_non_null(std::strstr(error.message, "eye"));
}

struct Vertex {
    int id;
    float uv[2];
    float weights[2];
};

/* A view of another make than std::span. */
struct Floats {
    const float *start;
    size_t count;
    const float *data() const {
        return start;
    }
    size_t size() const {
        return count;
    }
};

vtx::layout_ptr vertex_layout() {
    return vtx::create_layout(VTX_RULES_TIGHT,
                              {vtx::field("at", VTX_VEC3F), vtx::field("uv", VTX_VEC2F),
                               vtx::field("weights", VTX_F32, 3), vtx::field("tint", VTX_VEC4F)},
                              &error);
}

void sources_and_targets_come_from_containers(void **) {
    const auto layout = vertex_layout();
    const std::vector<glm::aligned_vec3> at = {{1, 2, 3}, {4, 5, 6}};
    const std::array<Vertex, 2> vertices = {{{-1, {7, 8}, {9, 10}}, {-2, {11, 12}, {13, 14}}}};
    const uint32_t magenta = 0xff00ffff;
    std::vector<float> buffer(24, -1);
    assert_works(vtx::write_records(layout.get(), buffer, vtx::range(2),
                                    {vtx::source("at", at),
                                     vtx::source<VTX_VEC2F>("uv", vertices, &Vertex::uv),
                                     vtx::source("weights", vertices, &Vertex::weights),
                                     vtx::constant<VTX_HEX_RGBA>("tint", magenta)},
                                    &error));
    assert_holds(buffer,
                 {1, 2, 3, 7, 8, 9, 10, 0, 1, 0, 1, 1, 4, 5, 6, 11, 12, 13, 14, 0, 1, 0, 1, 1});

    const float flat[] = {20, 21, 22, 23};
    assert_works(vtx::update_records(layout.get(), {buffer.data(), 96}, vtx::range(1, 1),
                                     {vtx::source<VTX_VEC2F>("uv", Floats{flat, 4})}, &error));

    std::vector<double> uvs(4);
    std::vector<Light> lights(2);
    assert_works(vtx::read_records(
        layout.get(), buffer, vtx::range(2),
        {vtx::target<VTX_VEC2D>("uv", uvs), vtx::target("at", lights, &Light::color)}, &error));
    assert_holds(uvs, {7, 8, 22, 23});
    assert_true(lights[1].color.z == 6 && lights[1].range == 0);
}

void a_short_container_is_refused(void **) {
    const auto layout = vertex_layout();
    const std::vector<Light> lights(2);
    std::vector<float> buffer(36);
    const std::vector<vtx_source> sources = {vtx::source("at", lights, &Light::color)};
    assert_false(vtx::write_records(layout.get(), buffer, vtx::range(3), sources, &error));
    assert_int_equal(error.status, VTX_ERROR_BOUNDS);
    assert_null(vtx::create_layout(VTX_RULES_TIGHT, {}, &error).get());
    assert_null(vtx::shader_from_spirv(buffer, &error).get());
    assert_int_equal(error.status, VTX_ERROR_PARSE);
}

void a_writer_is_prepared_before_there_are_values(void **) {
    const auto layout = vtx::create_layout(VTX_RULES_TIGHT, {vtx::field("range", VTX_F32)}, &error);
    std::vector<Light> lights;
    const auto writer =
        vtx::create_writer(layout.get(), {vtx::source("range", lights, &Light::range)}, &error);
    assert_works(writer);

    lights = {{{}, 10, "a"}, {{}, 20, "b"}};
    const uint16_t order[] = {1, 0, 1};
    const vtx_indices indices = vtx::indices(order);
    vtx_source ranges = vtx::source("range", lights, &Light::range);
    ranges.indices = &indices;
    std::vector<float> buffer(5, -1);
    assert_works(vtx::write(writer.get(), buffer, vtx::batch(3, 1), {ranges}, &error));
    assert_holds(buffer, {-1, 20, 10, 20, -1});

    const float packed[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    assert_false(
        vtx::write(writer.get(), buffer, vtx::batch(2), {vtx::source("range", packed)}, &error));
    assert_int_equal(error.status, VTX_ERROR_MISMATCH);
    assert_holds(buffer, {-1, 20, 10, 20, -1});
}

void a_loaders_pointers_and_corners_are_written(void **) {
    struct Corner {
        uint32_t position;
        uint16_t normal;
    };
    const Corner corners[] = {{2, 7}, {0, 8}, {1, 9}};
    const float loaded[] = {10, 20, 30};
    const float *const pointer = loaded;
    const vtx_indices positions = vtx::indices(corners, &Corner::position);
    vtx_source source = vtx::source("x", vtx::span(pointer, 3));
    source.indices = &positions;
    const auto layout = vtx::create_layout(VTX_RULES_TIGHT, {vtx::field("x", VTX_F32)}, &error);
    assert_int_equal(vtx::buffer_size(layout.get(), vtx::range(3)), 12);
    std::vector<float> buffer(3);
    assert_works(vtx::write_records(layout.get(), buffer, vtx::range(3), {source}, &error));
    assert_holds(buffer, {30, 10, 20});

    uint8_t normals[4];
    assert_works(
        vtx::write_indices(VTX_U8, normals, vtx::indices(corners, &Corner::normal), &error));
    assert_memory_equal(normals, "\7\10\11", 4);
}

void a_converter_may_keep_what_is_missing(void **) {
    const auto to = vtx::create_layout(
        VTX_RULES_TIGHT, {vtx::field("gain", VTX_F32), vtx::field("range", VTX_F32)}, &error);
    const auto from = vtx::host_layout<Light>(&error);
    assert_null(vtx::create_converter(to.get(), from.get(), &error).get());
    const auto converter = vtx::create_converter(to.get(), from.get(), VTX_MISSING_KEEP, &error);
    std::vector<float> buffer(2, -1);
    assert_works(vtx::convert(converter.get(), buffer, Light{{}, 10, "a"}, &error));
    assert_holds(buffer, {-1, 10});
}

void a_handle_destroys_its_object_once(void **) {
    int live = 0;
    const vtx_allocator counting = {
        [](void *user, size_t size) { return ++*static_cast<int *>(user), malloc(size); },
        [](void *user, void *memory) { --*static_cast<int *>(user), free(memory); }, &live};
    const auto light = vtx::host_layout<Light>(&error);
    vtx::layout_ptr first(vtx_layout_create_like(light.get(), VTX_RULES_STD140, &counting, &error));
    vtx::layout_ptr second = std::move(first);
    assert_int_equal(live, 1);
    second.reset();
    assert_int_equal(live, 0);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(the_header_knows_the_size_of_every_type),
        cmocka_unit_test(an_engines_own_types_fill_a_block),
        cmocka_unit_test(glm_types_fill_a_block<glm::packed_highp>),
        cmocka_unit_test(glm_types_fill_a_block<glm::aligned_highp>),
        cmocka_unit_test(a_struct_is_checked_against_its_shader),
        cmocka_unit_test(sources_and_targets_come_from_containers),
        cmocka_unit_test(a_short_container_is_refused),
        cmocka_unit_test(a_writer_is_prepared_before_there_are_values),
        cmocka_unit_test(a_loaders_pointers_and_corners_are_written),
        cmocka_unit_test(a_converter_may_keep_what_is_missing),
        cmocka_unit_test(a_handle_destroys_its_object_once),
    };
    cmocka_set_test_filter(getenv("TEST_FILTER"));
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
