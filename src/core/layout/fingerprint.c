#include "core/layout/fingerprint.h"

#include "core/base/text.h"
#include "core/layout/field.h"
#include "core/layout/node.h"
#include "core/layout/type.h"

#include <string.h>

static uint64_t mix_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

static uint64_t mix_name(uint64_t hash, const char *name) {
    return vtx_hash_bytes(hash, name, strlen(name) + 1);
}

static uint64_t mix_pair(uint64_t hash, uint32_t high, uint32_t low) {
    return mix_word(hash, (uint64_t)high << 32 | low);
}

uint64_t vtx_take_fingerprint(const vtx_layout *layout) {
    uint64_t hash = mix_name(VTX_EMPTY_HASH, layout->name);
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = &layout->members[i];
        const uint32_t rank = vtx_array_rank(member->array);
        hash = mix_name(hash, member->name);
        hash = mix_pair(hash, member->offset, (uint32_t)member->type);
        hash = mix_pair(hash, member->matrix_stride, rank * 2 + member->row_major);
        hash = mix_word(hash, member->nested ? vtx_node_of(member->nested)->fingerprint
                                             : vtx_scalar_size(member->type, member->rules));
        for (uint32_t j = 0; j < rank; j++)
            hash = mix_pair(hash, member->array[j], member->array_stride[j]);
    }
    return hash;
}

bool vtx_same_struct(const vtx_layout *a, const vtx_layout *b) {
    return vtx_node_of(a)->fingerprint == vtx_node_of(b)->fingerprint &&
           a->member_count == b->member_count;
}
