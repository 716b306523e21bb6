// W2 and W4 through meshoptimizer's quantizers, which its header gives only to C++.
#include "loops.h"
#include "records.h"

#include <meshoptimizer.h>
#include <string.h>

static void write_compact(const job *job) {
    const float *__restrict position = static_cast<const float *>(job->arrays[0]);
    const float *__restrict normal = static_cast<const float *>(job->arrays[1]);
    const float *__restrict tangent = static_cast<const float *>(job->arrays[2]);
    const float *__restrict uv = static_cast<const float *>(job->arrays[3]);
    compact_vertex *__restrict out = static_cast<compact_vertex *>(job->records);
    for (size_t i = 0, count = job->count; i < count; i++) {
        compact_vertex vertex;
        vertex.tangent = uint32_t(meshopt_quantizeSnorm(tangent[4 * i + 3], 2)) << 30;
        for (size_t c = 0; c < 3; c++) {
            vertex.position[c] = meshopt_quantizeHalf(position[3 * i + c]);
            vertex.normal[c] = int8_t(meshopt_quantizeSnorm(normal[3 * i + c], 8));
            vertex.tangent |= uint32_t(meshopt_quantizeSnorm(tangent[4 * i + c], 10) & 1023)
                              << 10 * c;
        }
        vertex.position[3] = meshopt_quantizeHalf(1);
        vertex.normal[3] = 127;
        for (size_t c = 0; c < 2; c++)
            vertex.uv[c] = uint16_t(meshopt_quantizeUnorm(uv[2 * i + c], 16));
        out[i] = vertex;
    }
}

static void write_skinned(const job *job) {
    const float *__restrict position = static_cast<const float *>(job->arrays[0]);
    const float *__restrict normal = static_cast<const float *>(job->arrays[1]);
    const uint16_t *__restrict uv = static_cast<const uint16_t *>(job->arrays[2]);
    const uint16_t *__restrict joints = static_cast<const uint16_t *>(job->arrays[3]);
    const float *__restrict weights = static_cast<const float *>(job->arrays[4]);
    skinned_vertex *__restrict out = static_cast<skinned_vertex *>(job->records);
    for (size_t i = 0, count = job->count; i < count; i++) {
        skinned_vertex vertex;
        memcpy(vertex.position, &position[3 * i], sizeof vertex.position);
        for (size_t c = 0; c < 3; c++)
            vertex.normal[c] = int16_t(meshopt_quantizeSnorm(normal[3 * i + c], 16));
        vertex.normal[3] = 32767;
        memcpy(vertex.uv, &uv[2 * i], sizeof vertex.uv);
        for (size_t c = 0; c < 4; c++) {
            vertex.joints[c] = uint8_t(joints[4 * i + c]);
            vertex.weights[c] = uint8_t(meshopt_quantizeUnorm(weights[4 * i + c], 8));
        }
        out[i] = vertex;
    }
}

const loop_set meshopt_loops = {__VERSION__, {nullptr, write_compact, nullptr, write_skinned}};
