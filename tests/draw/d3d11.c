#include "direct3d.h"

#include <vtxlayout/adapters/d3d11.h>

static vtx_error error;
static ID3D11Device *device;
static ID3D11DeviceContext *context;

static bool open_device(void) {
    return SUCCEEDED(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                       D3D11_SDK_VERSION, &device, NULL, &context));
}

static bool fetches(vtx_type type) {
    DXGI_FORMAT format;
    return vtx_d3d11_vertex_format(type, &format, NULL);
}

static ID3D11Buffer *create_buffer(UINT bind, const void *data, size_t size) {
    ID3D11Buffer *buffer = NULL;
    assert_hresult(ID3D11Device_CreateBuffer(
        device, (&(D3D11_BUFFER_DESC){.ByteWidth = (UINT)size, .BindFlags = bind}),
        &(D3D11_SUBRESOURCE_DATA){.pSysMem = data}, &buffer));
    return buffer;
}

/* Without `bind` it is a staging texture. */
static ID3D11Resource *create_texture(const vtx_texture_desc *desc, vtx_format format, UINT bind,
                                      const D3D11_SUBRESOURCE_DATA *data) {
    DXGI_FORMAT dxgi = DXGI_FORMAT_UNKNOWN;
    assert_succeeds(vtx_d3d11_texture_format(format, &dxgi, &error), error);
    const D3D11_USAGE usage = bind ? D3D11_USAGE_DEFAULT : D3D11_USAGE_STAGING;
    const UINT access = bind ? 0 : D3D11_CPU_ACCESS_READ;
    const D3D11_TEXTURE3D_DESC volume = {
        desc->width, desc->height, desc->depth, desc->mip_levels, dxgi, usage, bind, access, 0};
    const D3D11_TEXTURE2D_DESC flat = {desc->width,
                                       desc->height,
                                       desc->mip_levels,
                                       desc->layers,
                                       dxgi,
                                       {1, 0},
                                       usage,
                                       bind,
                                       access,
                                       0};
    ID3D11Texture3D *volume_texture = NULL;
    ID3D11Texture2D *flat_texture = NULL;
    assert_hresult(desc->depth > 1
                       ? ID3D11Device_CreateTexture3D(device, &volume, data, &volume_texture)
                       : ID3D11Device_CreateTexture2D(device, &flat, data, &flat_texture));
    return desc->depth > 1 ? (ID3D11Resource *)volume_texture : (ID3D11Resource *)flat_texture;
}

static ID3D11Resource *copy_to_staging(const vtx_texture_desc *desc, vtx_format format,
                                       ID3D11Resource *texture) {
    ID3D11Resource *staging = create_texture(desc, format, 0, NULL);
    ID3D11DeviceContext_CopyResource(context, staging, texture);
    release(texture);
    return staging;
}

static D3D11_MAPPED_SUBRESOURCE map(ID3D11Resource *staging, UINT subresource) {
    D3D11_MAPPED_SUBRESOURCE mapped;
    assert_hresult(
        ID3D11DeviceContext_Map(context, staging, subresource, D3D11_MAP_READ, 0, &mapped));
    return mapped;
}

static void read_level(vtx_footprint level, D3D11_MAPPED_SUBRESOURCE mapped, uint8_t *pixels) {
    const size_t slice_bytes = (size_t)level.row_bytes * level.rows;
    for (uint32_t z = 0; z < level.depth; z++) {
        vtx_footprint slice = {0};
        assert_succeeds(vtx_d3d11_mapped_footprint(level, &mapped, z, &slice, &error), error);
        assert_succeeds(vtx_read_rows(&slice, mapped.pData, slice.offset + slice.size,
                                      pixels + z * slice_bytes, slice_bytes, (vtx_rows){0}, &error),
                        error);
    }
}

static void bind_shaders(const draw_call *call) {
    vtx_d3d11_input input = {0};
    for (size_t i = 0; i < call->buffer_count; i++)
        assert_succeeds(vtx_d3d11_vertex_layout(call->buffers[i].layout, call->buffers[i].binding,
                                                NULL, &input, &error),
                        error);
    vtx_shader *source = read_vertex_hlsl(call->vertex_shader);
    assert_succeeds(vtx_d3d11_check_input(source, NULL, input.elements, input.count, &error),
                    error);
    ID3DBlob *vertex_code = compile_hlsl(call->vertex_shader, "vs_4_0");
    ID3DBlob *pixel_code = compile_hlsl(call->pixel_shader, "ps_4_0");
    ID3D11InputLayout *layout = NULL;
    ID3D11VertexShader *vertex = NULL;
    ID3D11PixelShader *pixel = NULL;
    assert_hresult(ID3D11Device_CreateInputLayout(
        device, input.elements, input.count, CODE(vertex_code), CODE_SIZE(vertex_code), &layout));
    assert_hresult(ID3D11Device_CreateVertexShader(device, CODE(vertex_code),
                                                   CODE_SIZE(vertex_code), NULL, &vertex));
    assert_hresult(ID3D11Device_CreatePixelShader(device, CODE(pixel_code), CODE_SIZE(pixel_code),
                                                  NULL, &pixel));
    ID3D11DeviceContext_IASetInputLayout(context, layout);
    ID3D11DeviceContext_VSSetShader(context, vertex, NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, pixel, NULL, 0);
    release(layout), release(vertex), release(pixel), release(vertex_code), release(pixel_code);
    vtx_shader_destroy(source);
}

/* The context keeps what is bound to it alive. */
static void bind_buffers(const draw_call *call) {
    for (size_t i = 0; i < call->buffer_count; i++) {
        ID3D11Buffer *vertices =
            create_buffer(D3D11_BIND_VERTEX_BUFFER, call->vertices[i], call->vertex_bytes[i]);
        ID3D11DeviceContext_IASetVertexBuffers(context, call->buffers[i].binding.slot, 1, &vertices,
                                               &call->buffers[i].layout->stride, &(UINT){0});
        release(vertices);
    }
    DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN;
    assert_succeeds(vtx_d3d11_index_format(call->index_type, &format, &error), error);
    ID3D11Buffer *indices =
        create_buffer(D3D11_BIND_INDEX_BUFFER, call->indices, call->index_bytes);
    ID3D11DeviceContext_IASetIndexBuffer(context, indices, format, 0);
    release(indices);
    if (call->constants) {
        ID3D11Buffer *constants =
            create_buffer(D3D11_BIND_CONSTANT_BUFFER, call->constants, call->constant_bytes);
        ID3D11DeviceContext_PSSetConstantBuffers(context, 0, 1, &constants);
        release(constants);
    }
}

static void draw(const draw_call *call, void *pixels) {
    vtx_texture_desc desc = call->target;
    desc.layers = desc.mip_levels = 1;
    ID3D11Resource *target = create_texture(&desc, desc.format, D3D11_BIND_RENDER_TARGET, NULL);
    ID3D11RenderTargetView *view = NULL;
    assert_hresult(ID3D11Device_CreateRenderTargetView(device, target, NULL, &view));
    ID3D11DeviceContext_ClearRenderTargetView(context, view, (float[4]){0});
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &view, NULL);
    const D3D11_VIEWPORT viewport = {0, 0, (float)desc.width, (float)desc.height, 0, 1};
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_POINTLIST);
    bind_shaders(call);
    bind_buffers(call);
    ID3D11DeviceContext_DrawIndexedInstanced(context, call->index_count, call->instance_count, 0, 0,
                                             0);
    ID3D11DeviceContext_ClearState(context);
    release(view);

    vtx_footprint footprint;
    assert_succeeds(vtx_texture_footprints(&desc, NULL, &footprint, 1, NULL, &error), error);
    ID3D11Resource *staging = copy_to_staging(&desc, desc.format, target);
    read_level(footprint, map(staging, 0), pixels);
    ID3D11DeviceContext_Unmap(context, staging, 0);
    release(staging);
}

static void copy_texture(const vtx_texture_desc *desc, vtx_format format) {
    texture_trial trial;
    texture_trial_begin(&trial, desc, vtx_api_limits(VTX_API_D3D12)); /* so that rows are padded */
    D3D11_SUBRESOURCE_DATA data[TRIAL_MAX_LEVELS];
    for (uint32_t i = 0; i < trial.count; i++)
        assert_succeeds(vtx_d3d11_texture_copy(trial.footprints[i], trial.staged, &data[i], &error),
                        error);
    ID3D11Resource *staging = copy_to_staging(
        desc, format, create_texture(desc, format, D3D11_BIND_SHADER_RESOURCE, data));
    uint8_t *ours = test_calloc(trial.pixels_size, 1);
    uint8_t *by_hand = test_calloc(trial.pixels_size, 1);
    for (uint32_t i = 0; i < trial.count; i++) {
        const packed_level level = trial.levels[i];
        const UINT subresource = level.mip + level.layer * desc->mip_levels;
        const D3D11_MAPPED_SUBRESOURCE mapped = map(staging, subresource);
        read_level(trial.footprints[i], mapped, ours + level.offset);
        for (size_t row = 0; row < (size_t)level.rows * level.depth; row++)
            memcpy(by_hand + level.offset + row * level.row_bytes,
                   (uint8_t *)mapped.pData + row / level.rows * mapped.DepthPitch +
                       row % level.rows * mapped.RowPitch,
                   level.row_bytes);
        ID3D11DeviceContext_Unmap(context, staging, subresource);
    }
    texture_trial_check_packed(&trial, by_hand);
    texture_trial_check_packed(&trial, ours);
    release(staging);
    test_free(ours);
    test_free(by_hand);
    texture_trial_end(&trial);
}

const graphics_backend backend = {.open = open_device,
                                  .fetches = fetches,
                                  .draw = draw,
                                  .copy_texture = copy_texture,
                                  .vertex_types = 45};
