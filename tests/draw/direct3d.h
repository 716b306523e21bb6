/* What the backends of Direct3D 11 and 12 share. It comes before their headers. */
#ifndef TESTS_DRAW_DIRECT3D_H
#define TESTS_DRAW_DIRECT3D_H

#define COBJMACROS
#include <initguid.h>
#include <windows.h>

#include <d3dcompiler.h>

#include "backend.h"

#define assert_hresult(call) assert_int_equal((uint32_t)(call), S_OK)
#define CODE(blob) ID3D10Blob_GetBufferPointer(blob)
#define CODE_SIZE(blob) ID3D10Blob_GetBufferSize(blob)

static inline void release(void *object) {
    IUnknown_Release((IUnknown *)object);
}

static inline ID3DBlob *compile_hlsl(const char *hlsl, const char *profile) {
    ID3DBlob *code = NULL;
    ID3DBlob *messages = NULL;
    if (FAILED(D3DCompile(hlsl, strlen(hlsl), NULL, NULL, NULL, "main", profile, 0, 0, &code,
                          &messages)))
        fail_msg("%s\n%s", hlsl, messages ? (char *)ID3D10Blob_GetBufferPointer(messages) : "");
    return code;
}

/* For vtx_shader_destroy. */
static inline vtx_shader *read_vertex_hlsl(const char *hlsl) {
    const vtx_shader_desc desc = {.language = VTX_LANGUAGE_HLSL,
                                  .code = hlsl,
                                  .size = strlen(hlsl),
                                  .stage = VTX_STAGE_VERTEX};
    vtx_error error;
    vtx_shader *shader = vtx_shader_create(&desc, NULL, &error);
    assert_succeeds(shader, error);
    return shader;
}

#endif
