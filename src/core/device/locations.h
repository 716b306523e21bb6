/* Which locations a binding gives the members of a vertex buffer. */
#ifndef VTX_CORE_DEVICE_LOCATIONS_H
#define VTX_CORE_DEVICE_LOCATIONS_H

#include "vtxlayout/limits.h"

/* The locations that are taken. It starts with only `available` and `limiter` set. */
typedef struct vtx_location_map {
    uint32_t available;  /* at most VTX_MAX_LOCATIONS */
    const char *limiter; /* whose limit that is, for messages */
    const char *owners[VTX_MAX_LOCATIONS];
} vtx_location_map;

/* Takes the locations of a layout that vtx_count_attributes took. Refuses a member that has none,
 * or one that is taken or not available. */
bool vtx_claim_locations(vtx_location_map *map, const vtx_layout *layout,
                         const vtx_binding *binding, vtx_error *error);

#endif
