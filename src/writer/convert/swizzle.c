#include "writer/convert/swizzle.h"

#include <string.h>

#include "core/base/fail.h"

bool vtx_swizzle_parse(const char *text, uint32_t components, uint8_t picks[4], vtx_error *error) {
    static const char letters[] = "xyzw01rgba";
    uint32_t count = 0;
    for (; count < components && text[count] != '\0'; count++) {
        const char *letter = strchr(letters, text[count]);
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
