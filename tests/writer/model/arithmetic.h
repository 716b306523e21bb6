/* Arithmetic on doubles that rounds once, on every host. The x87 would round twice, so there fma
 * does it. Elsewhere fma is avoided, as MinGW's is inexact. */
#ifndef TESTS_WRITER_MODEL_ARITHMETIC_H
#define TESTS_WRITER_MODEL_ARITHMETIC_H

#include <float.h>
#include <math.h>

static inline double rounded_product(double a, double b) {
    return FLT_EVAL_METHOD == 2 ? fma(a, b, -0.0) : a * b;
}

static inline double rounded_sum(double a, double b) {
    return FLT_EVAL_METHOD == 2 ? fma(a, 1, b) : a + b;
}

#endif
