#ifndef SPRITES_INSPECTOR_PANELS_H
#define SPRITES_INSPECTOR_PANELS_H

#include "inspector/inspector.h"

/* The inspector's window. Call it between ImGui::NewFrame and ImGui::Render. */
void show_panels(const inspected &subject);

#endif
