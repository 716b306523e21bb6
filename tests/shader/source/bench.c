/* The GLSL and HLSL reader against glslang, and what ten times the source costs. */
#define _POSIX_C_SOURCE 200809L
#include "../compiled/tools.h"
#include "reading.h"
#include "support/allocator.h"

#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

enum {
    SMALL = 400,
    ROUNDS = 15,
    /* The caches make it a little more than 10; a quadratic cost makes it 100. */
    WORST_GROWTH = 25,
    LEAST_SPEEDUP = 20
};

/* Each piece is written `n` times, with its number for @ and the one before for $. */
static const struct source_workload {
    const char *name;
    vtx_language language;
    bool has_code; /* without any, glslang has nothing to compile, and no speedup is asked */
    const char *first, *piece, *last;
} workloads[] = {
    {"GLSL, blocks and functions", VTX_LANGUAGE_GLSL, true,
     "#version 450\n#define SATURATE(x) clamp(x, 0.0, 1.0)\nvec3 shade0(vec3 n) { return n; }\n",
     "// Material @ has a light of its own.\n"
     "struct Light@ { vec3 direction; float power; mat4 shadow; };\n"
     "layout(std140, binding = @) uniform Material@ { Light@ lights[2]; vec4 tint; } material@;\n"
     "vec3 shade@(vec3 normal) {\n    vec3 sum = shade$(normal);\n"
     "    for (int i = 0; i < 2; i++) {\n"
     "        float facing = SATURATE(dot(normal, material@.lights[i].direction));\n"
     "        sum += material@.tint.rgb * pow(facing, material@.lights[i].power);\n    }\n"
     "    return sum / (sum + vec3(1.0));\n}\n",
     "void main() {}\n"},
    {"GLSL, only declarations", VTX_LANGUAGE_GLSL, false, "#version 450\nconst int n0 = 1;\n",
     "const int n@ = n$ % 3 + 1;\n"
     "layout(std430, binding = @) buffer Block@ { vec3 a; float b[n@]; mat3 c; uvec2 d; } "
     "block@;\n",
     "void main() {}\n"},
    {"HLSL, cbuffers and functions", VTX_LANGUAGE_HLSL, true,
     "#define SLOT(n) register(b##n)\nfloat3 shade0(float3 n) { return n; }\n",
     "struct Light@ { float3 direction; float power; float4x4 shadow; };\n"
     "cbuffer Material@ : SLOT(@) { Light@ lights@[2]; float4 tint@; };\n"
     "float3 shade@(float3 normal) {\n    float3 sum = shade$(normal);\n"
     "    [unroll] for (int i = 0; i < 2; i++)\n"
     "        sum += tint@.rgb * pow(saturate(dot(normal, lights@[i].direction)), "
     "lights@[i].power);\n"
     "    return sum / (sum + 1.0);\n}\n",
     "void main() {}\n"},
    {"HLSL, macros and namespaces", VTX_LANGUAGE_HLSL, false,
     "#define FIELD(type, name) type name;\n",
     "#define N@ (@ % 4 + 1)\n#if N@ > 0\nnamespace space@ { static const int N = N@; }\n"
     "FIELD(float, global@[space@::N])\n#endif\n",
     "void main() {}\n"},
};

static text make_source(const struct source_workload *kind, int n) {
    text code = {0};
    text_add(&code, "%s", kind->first);
    for (int i = 1; i <= n; i++)
        for (const char *next = kind->piece; *next; next++)
            if (*next == '@' || *next == '$')
                text_add(&code, "%d", i - (*next == '$'));
            else
                text_add(&code, "%c", *next);
    text_add(&code, "%s", kind->last);
    return code;
}

typedef struct source_cost {
    double bytes, seconds, peak_bytes;
} source_cost;

/* The time is the least of several rounds, in CPU time. */
static source_cost measure_reader(vtx_language language, text code) {
    const vtx_shader_desc desc = {.language = language, .code = code.bytes, .size = code.size};
    allocation_counts counts = {0};
    const vtx_allocator allocator = counting_allocator(&counts);
    vtx_shader_destroy(vtx_shader_create(&desc, &allocator, NULL));
    source_cost least = {(double)code.size, 1e9, (double)counts.peak_bytes};
    for (int round = 0; round < ROUNDS; round++) {
        const clock_t start = clock();
        vtx_shader_destroy(must_create(desc));
        const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        least.seconds = seconds < least.seconds ? seconds : least.seconds;
    }
    return least;
}

static double seconds_of_children(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static double measure_glslang(vtx_language language, const char *code) {
    double least = 1e9;
    for (int round = 0; round < 2; round++) {
        const double start = seconds_of_children();
        free(COMPILE(code, "-S", "frag", "-e", "main", "-Od",
                     language == VTX_LANGUAGE_HLSL ? "-D" : NULL)
                 .bytes);
        const double seconds = seconds_of_children() - start;
        least = seconds < least ? seconds : least;
    }
    return least;
}

int main(void) {
    bool is_met = true;
    printf("%-30s %7s %6s %8s | %s %7s %7s %7s %13s\n", "", "KiB", "MB/s", "glslang",
           "ten times:", "input", "time", "memory", "memory/input");
    for (size_t i = 0; i < VTX_COUNTOF(workloads); i++) {
        const struct source_workload *kind = &workloads[i];
        const text small_code = make_source(kind, SMALL);
        const text large_code = make_source(kind, 10 * SMALL);
        const source_cost small = measure_reader(kind->language, small_code);
        const source_cost large = measure_reader(kind->language, large_code);
        /* Its start, which an empty shader shows, is not held against it. */
        const double glslang =
            measure_glslang(kind->language, large_code.bytes) -
            measure_glslang(kind->language, kind->language == VTX_LANGUAGE_HLSL
                                                ? "void main() {}"
                                                : "#version 450\nvoid main() {}");
        const double speedup = glslang / large.seconds;
        const double time_growth = large.seconds / small.seconds;
        const double memory_growth = large.peak_bytes / small.peak_bytes;
        printf("%-30s %7.0f %6.0f %7.0fx | %17.1fx %6.1fx %6.1fx %13.1f\n", kind->name,
               large.bytes / 1024, large.bytes / large.seconds / 1e6, speedup,
               large.bytes / small.bytes, time_growth, memory_growth,
               large.peak_bytes / large.bytes);
        is_met &= time_growth < WORST_GROWTH && memory_growth < WORST_GROWTH &&
                  (speedup >= LEAST_SPEEDUP || !kind->has_code);
        free(small_code.bytes);
        free(large_code.bytes);
    }
    return is_met ? EXIT_SUCCESS : EXIT_FAILURE;
}
