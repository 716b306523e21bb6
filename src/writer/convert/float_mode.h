/* Engines often run with flush-to-zero set, and debug builds with floating-point exceptions
 * unmasked. Conversions run between enter and leave, in IEEE 754's default mode, so that they give
 * the same bytes for everyone and never trap. */
#ifndef VTX_WRITER_CONVERT_FLOAT_MODE_H
#define VTX_WRITER_CONVERT_FLOAT_MODE_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__SSE2_MATH__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP == 2)
#include <xmmintrin.h>

#define VTX_MODE_BITS 0xffc0U /* MXCSR without its status flags */
#define VTX_DEFAULT_MODE 0x1f80U
#define VTX_FLUSH_BITS 0x8040U

static inline uint64_t vtx_get_float_mode(void) {
    return _mm_getcsr();
}

static inline void vtx_set_float_mode(uint64_t mode) {
    _mm_setcsr((unsigned)mode);
}

#elif defined(__i386__) && defined(__GNUC__)

#define VTX_MODE_BITS 0x0f3fU /* the x87's rounding, precision and exception masks */
#define VTX_DEFAULT_MODE 0x033fU
#define VTX_FLUSH_BITS 0U

static inline uint64_t vtx_get_float_mode(void) {
    uint16_t mode = 0;
    __asm__ volatile("fnstcw %0" : "=m"(mode));
    return mode;
}

/* A flag that is left set would trap as soon as its exception is unmasked. */
static inline void vtx_set_float_mode(uint64_t mode) {
    const uint16_t word = (uint16_t)mode;
    __asm__ volatile("fnclex; fldcw %0" : : "m"(word) : "memory");
}

#elif (defined(__aarch64__) && defined(__GNUC__)) || defined(_M_ARM64)

#define VTX_MODE_BITS UINT32_MAX
#define VTX_DEFAULT_MODE 0U
#define VTX_FLUSH_BITS 0x1000000U

#ifdef _MSC_VER
#include <intrin.h>

#define VTX_FPCR 0x5a20 /* ARM64_FPCR, which would take windows.h */

static inline uint64_t vtx_get_float_mode(void) {
    return (uint64_t)_ReadStatusReg(VTX_FPCR);
}

static inline void vtx_set_float_mode(uint64_t mode) {
    _WriteStatusReg(VTX_FPCR, (int64_t)mode);
}
#else
static inline uint64_t vtx_get_float_mode(void) {
    uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static inline void vtx_set_float_mode(uint64_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
#endif

#else /* Elsewhere the mode stays the caller's. */

#define VTX_MODE_BITS 0U
#define VTX_DEFAULT_MODE 0U
#define VTX_FLUSH_BITS 0U

static inline uint64_t vtx_get_float_mode(void) {
    return VTX_DEFAULT_MODE;
}

static inline void vtx_set_float_mode(uint64_t mode) {
    (void)mode;
}

#endif

/* Returns what vtx_float_mode_leave needs to restore the caller's mode. */
uint64_t vtx_float_mode_enter(void);
void vtx_float_mode_leave(uint64_t saved);

/* Whether shuffles can run in the caller's mode. Flushing changes nothing that they convert. */
static inline bool vtx_float_mode_suits_shuffles(void) {
    return (vtx_get_float_mode() & VTX_MODE_BITS & ~(uint64_t)VTX_FLUSH_BITS) == VTX_DEFAULT_MODE;
}

#endif
