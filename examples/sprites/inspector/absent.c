/* Takes the inspector's place in a build without Dear ImGui. */
#include "inspector/inspector.h"

static bool refuse(vtx_error *error) {
    *error = (vtx_error){.status = VTX_ERROR_UNSUPPORTED,
                         .message = "this build has none; install Dear ImGui and build again"};
    return false;
}

inspector *inspector_create(const vtx_layout *vertex, font_mask *font, vtx_error *error) {
    (void)vertex, (void)font;
    refuse(error);
    return NULL;
}

void inspector_destroy(inspector *inspector) {
    (void)inspector;
}

bool inspector_run(inspector *inspector, const inspected *subject, gui_triangles *triangles,
                   vtx_error *error) {
    (void)inspector, (void)subject, (void)triangles;
    return refuse(error);
}
