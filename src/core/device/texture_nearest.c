/* The format to store where a device may not be able to sample the one at hand. */
#include "core/device/texture_format.h"

/* Whether every code of `from_bits` survives the way to `to_bits` of the other numeric and back. */
static bool holds_codes(vtx_numeric to, uint32_t to_bits, vtx_numeric from, uint32_t from_bits) {
    if (to == from)
        return to_bits >= from_bits;
    if (to != VTX_NUMERIC_SFLOAT)
        return false;
    /* A shader samples all of these as floats too. */
    const uint32_t digits = to_bits == 16 ? 11 : 24;
    if (from == VTX_NUMERIC_UFLOAT || from == VTX_NUMERIC_UNORM || from == VTX_NUMERIC_USCALED)
        return from_bits <= digits;
    return (from == VTX_NUMERIC_SNORM || from == VTX_NUMERIC_SSCALED) && from_bits - 1 <= digits;
}

static bool holds_format(const vtx_format_facts *to, const vtx_format_facts *from) {
    const vtx_format_info to_info = vtx_format_describe(to->format);
    const vtx_format_info from_info = vtx_format_describe(from->format);
    if (to_info.planes != from_info.planes || to_info.depth != from_info.depth ||
        to_info.compressed || to->numeric == VTX_NUMERIC_UFLOAT)
        return false;
    if (to_info.stencil && !from_info.stencil)
        return false;
    for (uint32_t component = 0; component < 4; component++) {
        const int to_field = vtx_format_field(to, component);
        const int from_field = vtx_format_field(from, component);
        if (from_field >= 0 &&
            (to_field < 0 || !holds_codes((vtx_numeric)to->numeric, to->bits[to_field],
                                          (vtx_numeric)from->numeric, from->bits[from_field])))
            return false;
    }
    return true;
}

/* Lower is better: the fewest bytes, then the same numeric, then the fewest components. */
static uint32_t cost_of_storing(const vtx_format_facts *to, const vtx_format_facts *from) {
    return 16U * to->block_bytes + (to->numeric != from->numeric ? 8 : 0) +
           vtx_format_describe(to->format).components;
}

vtx_format vtx_nearest_format(vtx_format format, vtx_api api) {
    const vtx_format_facts *from = vtx_format_facts_of(format, "format", NULL);
    if (!from || !vtx_api_facts_of(api, NULL))
        return VTX_FORMAT_NONE;
    if (from->sampled >> api & 1)
        return format;
    if (!vtx_format_is_plain(from) && from->storage != VTX_STORAGE_DEPTH_STENCIL)
        return VTX_FORMAT_NONE;
    const vtx_format_facts *best = NULL;
    for (const vtx_format_facts *to = vtx_format_table; to < vtx_format_table + vtx_format_count;
         to++)
        if ((to->sampled >> api & 1) && holds_format(to, from) &&
            (!best || cost_of_storing(to, from) < cost_of_storing(best, from)))
            best = to;
    return best ? best->format : VTX_FORMAT_NONE;
}
