/* How a vector set defines its functions. It supplies VECTOR_TARGET, their attribute, and `lanes`.
 */
#ifndef VTX_WRITER_KERNELS_PRIMITIVE_H
#define VTX_WRITER_KERNELS_PRIMITIVE_H

#include "core/base/compiler.h"

#define VECTOR_KERNEL static VECTOR_TARGET
#define PRIMITIVE static VTX_ALWAYS_INLINE VECTOR_TARGET

#define UNARY_PRIMITIVE(name, expression)                                                          \
    PRIMITIVE lanes name(lanes a) {                                                                \
        return expression;                                                                         \
    }
#define BINARY_PRIMITIVE(name, expression)                                                         \
    PRIMITIVE lanes name(lanes a, lanes b) {                                                       \
        return expression;                                                                         \
    }
#define SHIFT_PRIMITIVE(name, expression)                                                          \
    PRIMITIVE lanes name(lanes a, int bits) {                                                      \
        return expression;                                                                         \
    }

#endif
