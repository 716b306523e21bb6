/* Hints that each compiler spells differently. All are safe to leave empty. */
#ifndef VTX_CORE_BASE_COMPILER_H
#define VTX_CORE_BASE_COMPILER_H

#include "core/base/exact_floats.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define VTX_SANITIZED 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) ||                         \
    __has_feature(memory_sanitizer) || __has_feature(undefined_behavior_sanitizer)
#define VTX_SANITIZED 1
#endif
#endif

#if defined(__GNUC__) || defined(__clang__) /* clang-cl defines only the second */
/* Without optimisation, each inlined copy would keep its own stack slots. With a sanitizer's checks
 * in each copy, the kernels would take minutes to compile. */
#if defined(__OPTIMIZE__) && !defined(VTX_SANITIZED)
#define VTX_ALWAYS_INLINE inline __attribute__((always_inline))
/* VTX_UNROLL goes before a loop of a few, constant, rounds. Given a number, clang would make that
 * many copies before inlining has shown the count, and nested loops would grow to a megabyte. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed" /* a loop that stays a loop is no fault */
#define VTX_UNROLL _Pragma("clang loop unroll(full)")
#else
#define VTX_UNROLL _Pragma("GCC unroll 8")
#endif
#else
#define VTX_ALWAYS_INLINE inline
#define VTX_UNROLL
#endif
#define VTX_NOINLINE __attribute__((noinline))
#define VTX_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define VTX_PREFETCH(address) __builtin_prefetch(address)
#define VTX_UNUSED __attribute__((unused))
#elif defined(_MSC_VER)
#define VTX_ALWAYS_INLINE __forceinline
#define VTX_NOINLINE __declspec(noinline)
#define VTX_LIKELY(condition) (condition)
#define VTX_PREFETCH(address) ((void)(address))
#define VTX_UNUSED
#define VTX_UNROLL
#else
#define VTX_ALWAYS_INLINE inline
#define VTX_NOINLINE
#define VTX_LIKELY(condition) (condition)
#define VTX_PREFETCH(address) ((void)(address))
#define VTX_UNUSED
#define VTX_UNROLL
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define VTX_PRINTF(string, first) __attribute__((format(gnu_printf, string, first)))
#elif defined(__GNUC__) || defined(__clang__)
#define VTX_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define VTX_PRINTF(string, first)
#endif

#endif
