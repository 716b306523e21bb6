#include "writer/convert/swizzle.h"

#include <string.h>

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "writer/convert/conversion.h"

bool vtx_swizzle_parse(const char *text, uint32_t components, uint8_t picks[4], vtx_error *error) {
    static const char letters[] = "xyzw01rgba";
    uint32_t count = 0;
    for (; count < components && text[count] != '\0'; count++) {
        const char *letter = strchr(letters, text[count]);
        if (text[count] == '-')
            return VTX_FAIL(
                error, VTX_ERROR_ARGUMENT,
                "swizzle \"%.16s\": has no minus; negate a component with a `scale` of -1", text);
        if (!letter)
            return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                            "swizzle \"%.16s\": character %u must be one of xyzw, rgba, 0 and 1",
                            text, (unsigned)count + 1);
        picks[count] = (uint8_t)((letter - letters) % (VTX_PICK_ONE + 1));
    }
    return (count == components && text[count] == '\0') ||
           VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                    "swizzle \"%.16s\": give %u %s, one for each component that is stored", text,
                    (unsigned)components, components == 1 ? "letter" : "letters");
}

void vtx_plan_reordering(vtx_reordering *order, vtx_type scalar, uint32_t unit, uint32_t from_count,
                         const uint8_t *picks, uint32_t count) {
    const uint8_t *one = vtx_one_of(scalar, unit);
    order->unit = (uint8_t)unit;
    order->to_size = (uint8_t)(count * unit);
    order->from_size = (uint8_t)(from_count * unit);
    size_t at = 0;
    for (uint32_t slot = 0; slot < count; slot++)
        for (uint32_t byte = 0; byte < unit; byte++, at++) {
            order->pick[at] = (uint8_t)(picks[slot] < VTX_PICK_ZERO ? picks[slot] * unit + byte
                                                                    : VTX_REORDER_FILL);
            order->fill[at] = picks[slot] == VTX_PICK_ONE ? one[byte] : 0;
        }
    /* Each later value is like the one before. No kernel uses a pick past its register. */
    for (; at < VTX_REORDER_BYTES; at++) {
        const uint32_t before = order->pick[at - order->to_size];
        order->pick[at] = (uint8_t)VTX_MIN(before + order->from_size, VTX_REORDER_FILL);
        order->fill[at] = order->fill[at - order->to_size];
    }
}
