#include "writer/kernels/dispatch.h"

#include "core/base/compiler.h"
#include "vtxlayout/writer.h"
#include "writer/kernels/sets.h"

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define LOAD_SHARED(word) _InterlockedOr(&(word), 0)
#define SWAP_SHARED(word, value) _InterlockedExchange(&(word), value)
#else
#define LOAD_SHARED(word) __atomic_load_n(&(word), __ATOMIC_ACQUIRE)
#define SWAP_SHARED(word, value) __atomic_exchange_n(&(word), value, __ATOMIC_ACQ_REL)
#endif

/* The vector sets of this CPU family. Each builds on the one before it. */
static const struct {
    unsigned feature;
    void (*overwrite)(vtx_kernels *kernels);
} vector_sets[] = {
#if VTX_HAS_AVX2
    {VTX_CPU_AVX2, vtx_use_avx2},
    {VTX_CPU_AVX512, vtx_use_avx512},
#elif VTX_HAS_NEON
    {VTX_CPU_NEON, vtx_use_neon},
#elif VTX_HAS_WASM_SIMD
    {VTX_CPU_WASM_SIMD, vtx_use_wasm},
#else
    {0, NULL},
#endif
};

vtx_kernels vtx_portable_kernels;
static vtx_kernels vector_tables[VTX_COUNTOF(vector_sets)];
static unsigned cpu_features;

typedef struct once_flag_pair {
    volatile long is_claimed, is_done;
} once_flag_pair;

static once_flag_pair filling, extending;
static volatile long allowed_features = -1;
static volatile long streaming_threshold = VTX_DEFAULT_STREAMING_THRESHOLD;

/* True for the first thread, which does the work. Another that comes in those few microseconds
 * waits. */
static bool claim_work(once_flag_pair *work) {
    if (!SWAP_SHARED(work->is_claimed, 1))
        return true;
    while (!LOAD_SHARED(work->is_done))
        continue;
    return false;
}

static VTX_NOINLINE void fill_tables(void) {
    if (!claim_work(&filling))
        return;
    cpu_features = vtx_detect_cpu();
    vtx_use_portable(&vtx_portable_kernels);
    for (size_t i = 0; i < VTX_COUNTOF(vector_sets) && cpu_features & vector_sets[i].feature; i++) {
        vector_tables[i] = i == 0 ? vtx_portable_kernels : vector_tables[i - 1];
        vector_sets[i].overwrite(&vector_tables[i]);
        vector_tables[i].unmasked =
            i > 0 && vector_tables[i].has_masks ? &vector_tables[i - 1] : NULL;
    }
    (void)SWAP_SHARED(filling.is_done, 1);
}

unsigned vtx_cpu_features(void) {
    if (!LOAD_SHARED(filling.is_done))
        fill_tables();
    return cpu_features;
}

void vtx_extend_tables(void (*add)(vtx_kernels *kernels, unsigned features)) {
    if (LOAD_SHARED(extending.is_done) || !claim_work(&extending))
        return;
    const unsigned available = vtx_cpu_features();
    unsigned features = 0;
    add(&vtx_portable_kernels, features);
    for (size_t i = 0; i < VTX_COUNTOF(vector_sets) && available & vector_sets[i].feature; i++) {
        features |= vector_sets[i].feature;
        add(&vector_tables[i], features);
    }
    (void)SWAP_SHARED(extending.is_done, 1);
}

void vtx_cpu_set_mask(unsigned mask) {
    (void)SWAP_SHARED(allowed_features, (long)mask);
}

unsigned vtx_streaming_threshold(void) {
    return (unsigned)LOAD_SHARED(streaming_threshold);
}

void vtx_set_streaming_threshold(unsigned bytes) {
    (void)SWAP_SHARED(streaming_threshold, (long)bytes);
}

const vtx_kernels *vtx_kernels_get(void) {
    const unsigned usable = vtx_cpu_features() & (unsigned)LOAD_SHARED(allowed_features);
    for (size_t i = VTX_COUNTOF(vector_sets); i-- > 0;)
        if (usable & vector_sets[i].feature)
            return &vector_tables[i];
    return &vtx_portable_kernels;
}

const char *vtx_kernel_name(void) {
    return vtx_kernels_get()->name;
}
