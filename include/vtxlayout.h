/* libvtxlayout: GPU data layout. This includes the whole API except the opt-in adapters. */
#ifndef VTXLAYOUT_H
#define VTXLAYOUT_H

#include "vtxlayout/emit.h"
#include "vtxlayout/error.h"
#include "vtxlayout/format.h"
#include "vtxlayout/indices.h"
#include "vtxlayout/inspect.h"
#include "vtxlayout/layout.h"
#include "vtxlayout/limits.h"
#include "vtxlayout/pipeline.h"
#include "vtxlayout/shader.h"
#include "vtxlayout/texture.h"
#include "vtxlayout/type.h"
#include "vtxlayout/writer.h"

/* The version of these headers. */
#define VTX_VERSION_MAJOR 0
#define VTX_VERSION_MINOR 2
#define VTX_VERSION_PATCH 0
#define VTX_VERSION_STRING "0.2.0"

/* One number that grows with each release: #if VTX_VERSION >= VTX_MAKE_VERSION(0, 2, 0) */
#define VTX_MAKE_VERSION(major, minor, patch) (1000000 * (major) + 1000 * (minor) + (patch))
#define VTX_VERSION VTX_MAKE_VERSION(VTX_VERSION_MAJOR, VTX_VERSION_MINOR, VTX_VERSION_PATCH)

VTX_BEGIN_API_

/* The VTX_VERSION_STRING that the linked library was built with. Never NULL, never to be freed. */
const char *vtx_version(void);

VTX_END_API_

#endif
