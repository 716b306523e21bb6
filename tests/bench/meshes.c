/* bench_meshes [--check | WORD]: index buffers, gather and scatter, against loops that were written
 * for each job. WORD picks the jobs whose name has it, and --check only compares their bytes. */
#include "harness.h"
#include "mesh_loops.h"

#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct mesh_case {
    const char *name;
    mesh_job_id id;
    double at_most;   /* our time over the best loop's; 0: no target */
    vtx_indices kind; /* of an index buffer's indices; all zero where vertices are written */
    uint32_t longest_run;
    bool shuffled;
} mesh_case;

#define AS(index_type, shape) .kind = {.type = (index_type), .topology = VTX_TOPOLOGY_##shape}
#define RESTARTED                                                                                  \
    .kind = {.type = VTX_U32, .restart = true, .topology = VTX_TOPOLOGY_TRIANGLE_STRIP}

static const mesh_case mesh_cases[] = {
    {"u32 to u16", NARROW_INDICES, 2, AS(VTX_U32, AS_IS)},
    {"quads of u32", QUADS_FROM_U32, 1.2, AS(VTX_U32, QUADS)},
    {"quads of u16", QUADS_FROM_U16, 1.2, AS(VTX_U16, QUADS)},
    {"quads without indices", QUADS_FROM_NOTHING, 1.2,
     .kind = {.type = VTX_U16, .topology = VTX_TOPOLOGY_QUADS, .sequential = true}},
    {"a strip of u32", STRIP_FROM_U32, 1.2, AS(VTX_U32, TRIANGLE_STRIP)},
    {"a strip of u16", STRIP_FROM_U16, 1.2, AS(VTX_U16, TRIANGLE_STRIP)},
    {"strips of up to 16", STRIPS_WITH_RESTARTS, 1.2, RESTARTED, .longest_run = 16},
    {"strips of up to 256", STRIPS_WITH_RESTARTS, 1.2, RESTARTED, .longest_run = 256},
    {"gather, mesh order", GATHER_BY_LISTS, 1, .shuffled = false},
    {"gather, shuffled", GATHER_BY_LISTS, 1, .shuffled = true},
    {"gather OBJ corners, mesh order", GATHER_BY_CORNERS, 1, .shuffled = false},
    {"gather OBJ corners, shuffled", GATHER_BY_CORNERS, 1, .shuffled = true},
    {"scatter, shuffled", SCATTER_BY_LIST, 0, .shuffled = true},
};

typedef struct mesh_fixture {
    const mesh_case *row;
    mesh_job job;
    size_t to_size, value_count;
    uint32_t *indices;
    float *values;
    vtx_layout *layout; /* NULL for an index buffer */
} mesh_fixture;

static void fill_index_buffer(mesh_fixture *fixture, rng *random) {
    const mesh_case *row = fixture->row;
    for (size_t i = 0, run_end = 3; i < fixture->job.count; i++) {
        const uint32_t index = rng_below(random, UINT16_MAX);
        if (row->kind.type == VTX_U16)
            ((uint16_t *)fixture->indices)[i] = (uint16_t)index;
        else
            fixture->indices[i] = index;
        if (row->longest_run != 0 && i == run_end) {
            fixture->indices[i] = UINT32_MAX;
            run_end += 4 + rng_below(random, row->longest_run - 2);
        }
    }
    fixture->job.indices[0] = fixture->indices;
    fixture->to_size = 3 * fixture->job.count * sizeof(uint16_t);
}

/* In mesh order the corners walk a grid row by row, two triangles to a cell. */
static uint32_t corner_index(const mesh_fixture *fixture, size_t corner, rng *random) {
    static const size_t in_cell[6] = {0, 1, 64, 1, 65, 64};
    if (fixture->row->shuffled)
        return rng_below(random, (uint32_t)fixture->value_count);
    return (uint32_t)((corner / 6 + in_cell[corner % 6]) % fixture->value_count);
}

/* The values lie on their formats' codes, so the loops' inexact rounding gives the same bytes. */
static void fill_vertices(mesh_fixture *fixture, rng *random) {
    const size_t count = fixture->job.count;
    const bool interleaved = fixture->row->id == GATHER_BY_CORNERS;
    const bool has_all_values = fixture->row->id == SCATTER_BY_LIST || fixture->row->shuffled;
    const size_t values = fixture->value_count = has_all_values ? count : count / 6 + 1;
    float *next = fixture->values = allocate(8 * values * sizeof(float));
    fixture->job.positions = next;
    for (size_t i = 0; i < 3 * values; i++)
        *next++ = (float)rng_below(random, 2000) / 16;
    fixture->job.normals = next;
    for (size_t i = 0; i < 3 * values; i++)
        *next++ = ((float)rng_below(random, 255) - 127) / 127;
    fixture->job.uvs = next;
    for (size_t i = 0; i < 2 * values; i++)
        *next++ = (float)rng_below(random, 65536) / 65535;
    for (size_t list = 0; list < 3; list++) {
        uint32_t *indices = fixture->indices + (interleaved ? list : list * count);
        fixture->job.indices[list] = indices;
        for (size_t i = 0; i < count; i++)
            indices[interleaved ? 3 * i : i] = corner_index(fixture, i, random);
    }
    const vtx_field fields[] = {{.name = "position", .type = VTX_VEC4H},
                                {.name = "normal", .type = VTX_SNORM8X4},
                                {.name = "uv", .type = VTX_UNORM16X2}};
    fixture->layout = layout_struct_tight(fields, VTX_COUNTOF(fields), NULL);
    fixture->to_size = count * sizeof(quantized_vertex);
}

static mesh_fixture create_mesh_fixture(const mesh_case *row, size_t count) {
    mesh_fixture fixture = {.row = row, .job.count = count};
    rng random = {.state = count};
    fixture.indices = allocate(3 * count * sizeof *fixture.indices);
    (row->kind.type != VTX_TYPE_NONE ? fill_index_buffer : fill_vertices)(&fixture, &random);
    fixture.job.to = allocate(fixture.to_size);
    return fixture;
}

static void destroy_mesh_fixture(mesh_fixture *fixture) {
    vtx_layout_destroy(fixture->layout);
    free(fixture->indices);
    free(fixture->values);
    free(fixture->job.to);
}

static void write_index_buffer(const mesh_fixture *fixture) {
    vtx_indices indices = fixture->row->kind;
    indices.data = fixture->indices;
    indices.count = fixture->job.count;
    indices.size = indices.count * sizeof *fixture->indices;
    vtx_error error;
    require(vtx_write_indices(VTX_U16, fixture->job.to, fixture->to_size, &indices, &error),
            &error);
}

static void write_vertices(const mesh_fixture *fixture) {
    const mesh_job *job = &fixture->job;
    const size_t size = fixture->value_count * sizeof(float);
    const size_t stride = fixture->row->id == GATHER_BY_CORNERS ? 12 : 4;
    const bool scatters = fixture->row->id == SCATTER_BY_LIST;
    const vtx_indices in_turn = {.count = job->count, .sequential = true};
    vtx_indices lists[3];
    vtx_source sources[] = {
        {.path = "position", .type = VTX_VEC3F, .data = job->positions, .size = 3 * size},
        {.path = "normal", .type = VTX_VEC3F, .data = job->normals, .size = 3 * size},
        {.path = "uv", .type = VTX_VEC2F, .data = job->uvs, .size = 2 * size}};
    for (size_t i = 0; i < 3; i++) {
        lists[i] = (vtx_indices){.type = VTX_U32,
                                 .data = job->indices[i],
                                 .size = (job->count - 1) * stride + 4,
                                 .count = job->count,
                                 .stride = stride};
        sources[i].indices = scatters ? &in_turn : &lists[i];
    }
    const vtx_range range = {.count = job->count, .indices = scatters ? &lists[0] : NULL};
    vtx_error error;
    require(vtx_write_records(fixture->layout, job->to, fixture->to_size, range, sources,
                              VTX_COUNTOF(sources), &error),
            &error);
}

/* A loop, or else the library. */
typedef struct mesh_runner {
    const mesh_fixture *fixture;
    mesh_loop *loop;
} mesh_runner;

static void run_mesh_job(const void *context) {
    const mesh_runner *runner = context;
    if (runner->loop)
        runner->loop(&runner->fixture->job);
    else
        (runner->fixture->layout ? write_vertices : write_index_buffer)(runner->fixture);
}

/* Every contender must give the bytes of gcc's loop. */
static void check_runner(const mesh_runner *runner) {
    const mesh_fixture *fixture = runner->fixture;
    mesh_job expected = fixture->job;
    expected.to = allocate(fixture->to_size);
    gcc_mesh_loops[fixture->row->id](&expected);
    memset(fixture->job.to, 0, fixture->to_size);
    run_mesh_job(runner);
    if (memcmp(fixture->job.to, expected.to, fixture->to_size) != 0)
        die("%s, %zu: the contenders' bytes differ", fixture->row->name, expected.count);
    free(expected.to);
}

static void bench_mesh_case(const mesh_case *row, size_t count, bool check_only) {
    mesh_fixture fixture = create_mesh_fixture(row, count);
    const mesh_runner runners[] = {{&fixture, NULL},
                                   {&fixture, gcc_mesh_loops[row->id]},
                                   {&fixture, clang_mesh_loops[row->id]}};
    contender contenders[VTX_COUNTOF(runners)];
    for (size_t i = 0; i < VTX_COUNTOF(runners); i++) {
        check_runner(&runners[i]);
        contenders[i] = (contender){run_mesh_job, &runners[i], 0};
    }
    if (!check_only) {
        race(contenders, VTX_COUNTOF(contenders), 0.2);
        const double ours = contenders[0].best_ns, gcc = contenders[1].best_ns,
                     clang = contenders[2].best_ns;
        printf("| %s | %zu | %.3f | %.3f | %.3f |", row->name, count, ours / (double)count,
               gcc / (double)count, clang / (double)count);
        print_ratio(ours / (gcc < clang ? gcc : clang), (bound){.at_most = row->at_most});
        printf("\n");
    }
    destroy_mesh_fixture(&fixture);
}

int main(int argc, char **argv) {
    static const size_t counts[] = {4096, 65532, 1 << 21}; /* the second fills 16-bit indices */
    const bool check_only = argc > 1 && strcmp(argv[1], "--check") == 0;
    const char *word = argc > 1 && !check_only ? argv[1] : "";
    if (!check_only)
        printf("## Meshes\n\nNanoseconds for each given index, on the %s kernels.\n\n"
               "| Job | Indices | ours | gcc -O2 | clang, native | ours / best |\n"
               "|---|--:|--:|--:|--:|---|\n",
               vtx_kernel_name());
    for (const mesh_case *row = mesh_cases; row < mesh_cases + VTX_COUNTOF(mesh_cases); row++)
        for (size_t i = 0; i < (check_only ? 1 : VTX_COUNTOF(counts)); i++)
            if (strstr(row->name, word) && (!row->kind.sequential || counts[i] < UINT16_MAX))
                bench_mesh_case(row, counts[i], check_only);
    return 0;
}
