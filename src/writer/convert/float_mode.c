#include "writer/convert/float_mode.h"

#if defined(__SSE__) || defined(_M_X64)
#include <xmmintrin.h>

#define MODE_BITS 0xffc0U /* MXCSR without its status flags */
#define DEFAULT_MODE 0x1f80U

static uint64_t get_mode(void) {
    return _mm_getcsr();
}

static void set_mode(uint64_t mode) {
    _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__) && defined(__GNUC__)

#define MODE_BITS UINT32_MAX
#define DEFAULT_MODE 0U

static uint64_t get_mode(void) {
    uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void set_mode(uint64_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

#else /* Elsewhere the mode stays the caller's. */

#define MODE_BITS 0U
#define DEFAULT_MODE 0U

static uint64_t get_mode(void) {
    return DEFAULT_MODE;
}

static void set_mode(uint64_t mode) {
    (void)mode;
}

#endif

uint64_t vtx_float_mode_enter(void) {
    const uint64_t mode = get_mode();
    if ((mode & MODE_BITS) != DEFAULT_MODE)
        set_mode(DEFAULT_MODE);
    return mode;
}

void vtx_float_mode_leave(uint64_t saved) {
    if ((saved & MODE_BITS) != DEFAULT_MODE)
        set_mode(saved);
}
