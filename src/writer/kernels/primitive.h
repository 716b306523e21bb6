/* How a vector set defines its functions. It supplies TARGET, their attribute, and `lanes`. */
#ifndef VTX_WRITER_KERNELS_PRIMITIVE_H
#define VTX_WRITER_KERNELS_PRIMITIVE_H

#include "core/base/compiler.h"

#define KERNEL static TARGET
#define PRIMITIVE static VTX_ALWAYS_INLINE TARGET

#define UNARY(name, expression)                                                                    \
    PRIMITIVE lanes name(lanes a) {                                                                \
        return expression;                                                                         \
    }
#define BINARY(name, expression)                                                                   \
    PRIMITIVE lanes name(lanes a, lanes b) {                                                       \
        return expression;                                                                         \
    }
#define SHIFT(name, expression)                                                                    \
    PRIMITIVE lanes name(lanes a, int bits) {                                                      \
        return expression;                                                                         \
    }

#endif
