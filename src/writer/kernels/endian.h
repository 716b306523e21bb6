/* Byte order, and loads and stores that need no alignment. */
#ifndef VTX_WRITER_KERNELS_ENDIAN_H
#define VTX_WRITER_KERNELS_ENDIAN_H

#include "core/base/compiler.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Compilers fold this to a constant. */
static VTX_ALWAYS_INLINE bool vtx_host_is_big_endian(void) {
    const uint16_t one = 1;
    uint8_t first = 0;
    memcpy(&first, &one, 1);
    return first == 0;
}

/* An unsigned integer of 1, 2, 4 or 8 bytes, in host order. */
static VTX_ALWAYS_INLINE uint64_t vtx_load(const uint8_t *from, size_t size) {
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } word;
    switch (size) {
    case 1:
        return *from;
    case 2:
        memcpy(&word.u16, from, 2);
        return word.u16;
    case 4:
        memcpy(&word.u32, from, 4);
        return word.u32;
    default:
        memcpy(&word.u64, from, 8);
        return word.u64;
    }
}

static VTX_ALWAYS_INLINE int64_t vtx_load_signed(const uint8_t *from, size_t size) {
    const uint64_t bits = vtx_load(from, size);
    switch (size) {
    case 1:
        return (int8_t)bits;
    case 2:
        return (int16_t)bits;
    case 4:
        return (int32_t)bits;
    default:
        return (int64_t)bits;
    }
}

/* The low 1, 2, 4 or 8 bytes of `bits`, in host order. */
static VTX_ALWAYS_INLINE void vtx_store(uint8_t *to, size_t size, uint64_t bits) {
    const uint16_t u16 = (uint16_t)bits;
    const uint32_t u32 = (uint32_t)bits;
    switch (size) {
    case 1:
        *to = (uint8_t)bits;
        break;
    case 2:
        memcpy(to, &u16, 2);
        break;
    case 4:
        memcpy(to, &u32, 4);
        break;
    default:
        memcpy(to, &bits, 8);
        break;
    }
}

static VTX_ALWAYS_INLINE float vtx_load_float(const uint8_t *from) {
    float value = 0;
    memcpy(&value, from, sizeof value);
    return value;
}

static VTX_ALWAYS_INLINE double vtx_load_double(const uint8_t *from) {
    double value = 0;
    memcpy(&value, from, sizeof value);
    return value;
}

static VTX_ALWAYS_INLINE void vtx_store_float(uint8_t *to, float value) {
    memcpy(to, &value, sizeof value);
}

static VTX_ALWAYS_INLINE uint32_t vtx_float_bits(float value) {
    return (uint32_t)vtx_load((const uint8_t *)&value, sizeof value);
}

static VTX_ALWAYS_INLINE float vtx_float_from_bits(uint32_t bits) {
    return vtx_load_float((const uint8_t *)&bits);
}

/* Copies `size` bytes, reversing each `unit` of them: what makes a big-endian host's stores
 * little-endian. */
static inline void vtx_swap_bytes(uint8_t *to, const uint8_t *from, size_t size, size_t unit) {
    for (size_t i = 0; i < size; i++)
        to[i] = from[i ^ (unit - 1)];
}

#endif
