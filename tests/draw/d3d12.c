#include "direct3d.h"

#include <vtxlayout/adapters/d3d12.h>

static vtx_error error;
static ID3D12Device *device;
static ID3D12CommandQueue *queue;
static ID3D12CommandAllocator *allocator;
static ID3D12GraphicsCommandList *commands;
static ID3D12RootSignature *root; /* one cbuffer */
static ID3D12DescriptorHeap *target_heap;

/* What a test has made, until release_all. */
static void *made[16];
static size_t made_count;

static void release_all(void) {
    while (made_count > 0)
        release(made[--made_count]);
}

static bool create_root_signature(void) {
    const D3D12_ROOT_PARAMETER constants = {.ParameterType = D3D12_ROOT_PARAMETER_TYPE_CBV};
    const D3D12_ROOT_SIGNATURE_DESC desc = {
        1, &constants, .Flags = D3D12_ROOT_SIGNATURE_FLAG_ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT};
    ID3DBlob *blob = NULL;
    return SUCCEEDED(
               D3D12SerializeRootSignature(&desc, D3D_ROOT_SIGNATURE_VERSION_1, &blob, NULL)) &&
           SUCCEEDED(ID3D12Device_CreateRootSignature(device, 0, CODE(blob), CODE_SIZE(blob),
                                                      &IID_ID3D12RootSignature, (void **)&root));
}

static bool open_device(void) {
    const D3D12_COMMAND_LIST_TYPE direct = D3D12_COMMAND_LIST_TYPE_DIRECT;
    const D3D12_DESCRIPTOR_HEAP_DESC heap = {D3D12_DESCRIPTOR_HEAP_TYPE_RTV, .NumDescriptors = 1};
    return SUCCEEDED(D3D12CreateDevice(NULL, D3D_FEATURE_LEVEL_11_0, &IID_ID3D12Device,
                                       (void **)&device)) &&
           SUCCEEDED(ID3D12Device_CreateCommandQueue(device,
                                                     &(D3D12_COMMAND_QUEUE_DESC){.Type = direct},
                                                     &IID_ID3D12CommandQueue, (void **)&queue)) &&
           SUCCEEDED(ID3D12Device_CreateCommandAllocator(
               device, direct, &IID_ID3D12CommandAllocator, (void **)&allocator)) &&
           SUCCEEDED(ID3D12Device_CreateCommandList(device, 0, direct, allocator, NULL,
                                                    &IID_ID3D12GraphicsCommandList,
                                                    (void **)&commands)) &&
           SUCCEEDED(ID3D12Device_CreateDescriptorHeap(device, &heap, &IID_ID3D12DescriptorHeap,
                                                       (void **)&target_heap)) &&
           create_root_signature();
}

static bool fetches(vtx_type type) {
    DXGI_FORMAT format;
    return vtx_d3d12_vertex_format(type, &format, NULL);
}

static void submit(void) {
    ID3D12Fence *fence = NULL;
    HANDLE done = CreateEventW(NULL, FALSE, FALSE, NULL);
    assert_hresult(ID3D12Device_CreateFence(device, 0, 0, &IID_ID3D12Fence, (void **)&fence));
    assert_hresult(ID3D12GraphicsCommandList_Close(commands));
    ID3D12CommandQueue_ExecuteCommandLists(queue, 1, (ID3D12CommandList **)&commands);
    assert_hresult(ID3D12CommandQueue_Signal(queue, fence, 1));
    assert_hresult(ID3D12Fence_SetEventOnCompletion(fence, 1, done));
    WaitForSingleObject(done, INFINITE);
    CloseHandle(done);
    release(fence);
    assert_hresult(ID3D12CommandAllocator_Reset(allocator));
    assert_hresult(ID3D12GraphicsCommandList_Reset(commands, allocator, NULL));
}

static ID3D12Resource *create_resource(const D3D12_RESOURCE_DESC *desc, D3D12_HEAP_TYPE heap,
                                       D3D12_RESOURCE_STATES state) {
    assert_hresult(ID3D12Device_CreateCommittedResource(
        device, &(D3D12_HEAP_PROPERTIES){.Type = heap}, 0, desc, state, NULL, &IID_ID3D12Resource,
        &made[made_count]));
    return made[made_count++];
}

static void *map(ID3D12Resource *buffer) {
    void *data = NULL;
    assert_hresult(ID3D12Resource_Map(buffer, 0, NULL, &data));
    return data;
}

/* Without data it is for a readback. */
static ID3D12Resource *create_buffer(const void *data, size_t size) {
    const D3D12_RESOURCE_DESC desc = {
        D3D12_RESOURCE_DIMENSION_BUFFER, 0, size, 1, 1, 1, DXGI_FORMAT_UNKNOWN, {1, 0},
        D3D12_TEXTURE_LAYOUT_ROW_MAJOR,  0};
    if (!data)
        return create_resource(&desc, D3D12_HEAP_TYPE_READBACK, D3D12_RESOURCE_STATE_COPY_DEST);
    ID3D12Resource *buffer =
        create_resource(&desc, D3D12_HEAP_TYPE_UPLOAD, D3D12_RESOURCE_STATE_GENERIC_READ);
    memcpy(map(buffer), data, size);
    ID3D12Resource_Unmap(buffer, 0, NULL);
    return buffer;
}

static D3D12_GPU_VIRTUAL_ADDRESS upload(const void *data, size_t size) {
    return ID3D12Resource_GetGPUVirtualAddress(create_buffer(data, size));
}

static D3D12_RESOURCE_DESC describe_texture(const vtx_texture_desc *desc, vtx_format format) {
    D3D12_RESOURCE_DESC result = {
        desc->depth > 1 ? D3D12_RESOURCE_DIMENSION_TEXTURE3D : D3D12_RESOURCE_DIMENSION_TEXTURE2D,
        .Width = desc->width,
        .Height = desc->height,
        .DepthOrArraySize = (UINT16)(desc->depth > 1 ? desc->depth : desc->layers),
        .MipLevels = (UINT16)desc->mip_levels,
        .SampleDesc = {1, 0}};
    assert_succeeds(vtx_d3d12_texture_format(format, &result.Format, &error), error);
    return result;
}

static void make_copy_source(ID3D12Resource *texture, D3D12_RESOURCE_STATES state) {
    const D3D12_RESOURCE_BARRIER barrier = {
        .Transition = {texture, D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES, state,
                       D3D12_RESOURCE_STATE_COPY_SOURCE}};
    ID3D12GraphicsCommandList_ResourceBarrier(commands, 1, &barrier);
}

static void copy_level(ID3D12Resource *texture, UINT subresource, ID3D12Resource *buffer,
                       D3D12_PLACED_SUBRESOURCE_FOOTPRINT placed, bool is_upload) {
    const D3D12_TEXTURE_COPY_LOCATION sides[] = {
        {texture, D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX, .SubresourceIndex = subresource},
        {buffer, D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT, .PlacedFootprint = placed}};
    ID3D12GraphicsCommandList_CopyTextureRegion(commands, &sides[!is_upload], 0, 0, 0,
                                                &sides[is_upload], NULL);
}

static void bind_pipeline(const draw_call *call, DXGI_FORMAT target) {
    vtx_d3d12_input input = {0};
    for (size_t i = 0; i < call->buffer_count; i++)
        assert_succeeds(vtx_d3d12_vertex_layout(call->buffers[i].layout, call->buffers[i].binding,
                                                NULL, &input, &error),
                        error);
    vtx_shader *source = read_vertex_hlsl(call->vertex_shader);
    assert_succeeds(vtx_d3d12_check_input(source, NULL, input.elements, input.count, &error),
                    error);
    vtx_shader_destroy(source);
    ID3DBlob *vertex = made[made_count++] = compile_hlsl(call->vertex_shader, "vs_4_0");
    ID3DBlob *pixel = made[made_count++] = compile_hlsl(call->pixel_shader, "ps_4_0");
    const D3D12_GRAPHICS_PIPELINE_STATE_DESC desc = {
        .pRootSignature = root,
        .VS = {CODE(vertex), CODE_SIZE(vertex)},
        .PS = {CODE(pixel), CODE_SIZE(pixel)},
        .BlendState.RenderTarget[0].RenderTargetWriteMask = D3D12_COLOR_WRITE_ENABLE_ALL,
        .SampleMask = UINT32_MAX,
        .RasterizerState = {D3D12_FILL_MODE_SOLID, .CullMode = D3D12_CULL_MODE_NONE},
        .InputLayout = {input.elements, input.count},
        .PrimitiveTopologyType = D3D12_PRIMITIVE_TOPOLOGY_TYPE_POINT,
        .NumRenderTargets = 1,
        .RTVFormats = {target},
        .SampleDesc = {1, 0}};
    assert_hresult(ID3D12Device_CreateGraphicsPipelineState(device, &desc, &IID_ID3D12PipelineState,
                                                            &made[made_count]));
    ID3D12GraphicsCommandList_SetPipelineState(commands, made[made_count++]);
    ID3D12GraphicsCommandList_SetGraphicsRootSignature(commands, root);
    ID3D12GraphicsCommandList_IASetPrimitiveTopology(commands, D3D_PRIMITIVE_TOPOLOGY_POINTLIST);
}

static void bind_buffers(const draw_call *call) {
    for (size_t i = 0; i < call->buffer_count; i++) {
        const D3D12_VERTEX_BUFFER_VIEW view = {upload(call->vertices[i], call->vertex_bytes[i]),
                                               (UINT)call->vertex_bytes[i],
                                               call->buffers[i].layout->stride};
        ID3D12GraphicsCommandList_IASetVertexBuffers(commands, call->buffers[i].binding.slot, 1,
                                                     &view);
    }
    D3D12_INDEX_BUFFER_VIEW view = {upload(call->indices, call->index_bytes),
                                    .SizeInBytes = call->index_bytes};
    assert_succeeds(vtx_d3d12_index_format(call->index_type, &view.Format, &error), error);
    ID3D12GraphicsCommandList_IASetIndexBuffer(commands, &view);
    if (call->constants)
        ID3D12GraphicsCommandList_SetGraphicsRootConstantBufferView(
            commands, 0, upload(call->constants, call->constant_bytes));
}

static ID3D12Resource *bind_target(D3D12_RESOURCE_DESC desc) {
    desc.Flags = D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET;
    ID3D12Resource *target =
        create_resource(&desc, D3D12_HEAP_TYPE_DEFAULT, D3D12_RESOURCE_STATE_RENDER_TARGET);
    D3D12_CPU_DESCRIPTOR_HANDLE view; /* C has no macro for a method that returns a struct */
    target_heap->lpVtbl->GetCPUDescriptorHandleForHeapStart(target_heap, &view);
    ID3D12Device_CreateRenderTargetView(device, target, NULL, view);
    ID3D12GraphicsCommandList_ClearRenderTargetView(commands, view, (float[4]){0}, 0, NULL);
    ID3D12GraphicsCommandList_OMSetRenderTargets(commands, 1, &view, FALSE, NULL);
    const D3D12_VIEWPORT viewport = {0, 0, (float)desc.Width, (float)desc.Height, 0, 1};
    const D3D12_RECT scissor = {0, 0, (LONG)desc.Width, (LONG)desc.Height};
    ID3D12GraphicsCommandList_RSSetViewports(commands, 1, &viewport);
    ID3D12GraphicsCommandList_RSSetScissorRects(commands, 1, &scissor);
    return target;
}

static void draw(const draw_call *call, void *pixels) {
    vtx_texture_desc desc = call->target;
    desc.layers = desc.mip_levels = 1;
    const D3D12_RESOURCE_DESC target_desc = describe_texture(&desc, desc.format);
    ID3D12Resource *target = bind_target(target_desc);
    bind_pipeline(call, target_desc.Format);
    bind_buffers(call);
    ID3D12GraphicsCommandList_DrawIndexedInstanced(commands, call->index_count,
                                                   call->instance_count, 0, 0, 0);

    const vtx_limits limits = vtx_api_limits(VTX_API_D3D12);
    vtx_footprint footprint;
    assert_succeeds(vtx_texture_footprints(&desc, &limits, &footprint, 1, NULL, &error), error);
    ID3D12Resource *readback = create_buffer(NULL, footprint.size);
    make_copy_source(target, D3D12_RESOURCE_STATE_RENDER_TARGET);
    copy_level(target, 0, readback, vtx_d3d12_texture_copy(footprint, DXGI_FORMAT_UNKNOWN), false);
    submit();
    assert_succeeds(vtx_read_rows(&footprint, map(readback), footprint.size, pixels,
                                  (size_t)footprint.row_bytes * footprint.rows, (vtx_rows){0},
                                  &error),
                    error);
    release_all();
}

/* The way back goes through the device's own footprints. */
static void copy_texture(const vtx_texture_desc *desc, vtx_format format) {
    texture_trial trial;
    texture_trial_begin(&trial, desc, vtx_api_limits(VTX_API_D3D12));
    const D3D12_RESOURCE_DESC texture_desc = describe_texture(desc, format);
    D3D12_PLACED_SUBRESOURCE_FOOTPRINT theirs[TRIAL_MAX_LEVELS];
    UINT64 total = 0;
    ID3D12Device_GetCopyableFootprints(device, &texture_desc, 0, trial.count, 0, theirs, NULL, NULL,
                                       &total);
    assert_int_equal(total, trial.staged_size);
    ID3D12Resource *texture =
        create_resource(&texture_desc, D3D12_HEAP_TYPE_DEFAULT, D3D12_RESOURCE_STATE_COPY_DEST);
    ID3D12Resource *staged = create_buffer(trial.staged, trial.staged_size);
    ID3D12Resource *readback = create_buffer(NULL, trial.staged_size);
    for (uint32_t i = 0; i < trial.count; i++) {
        const D3D12_PLACED_SUBRESOURCE_FOOTPRINT ours =
            vtx_d3d12_texture_copy(trial.footprints[i], texture_desc.Format);
        assert_int_equal(ours.Offset, theirs[i].Offset);
        assert_memory_equal(&ours.Footprint, &theirs[i].Footprint, sizeof ours.Footprint);
        copy_level(texture, i, staged, ours, true);
    }
    make_copy_source(texture, D3D12_RESOURCE_STATE_COPY_DEST);
    for (uint32_t i = 0; i < trial.count; i++)
        copy_level(texture, i, readback, theirs[i], false);
    submit();
    texture_trial_check_staged(&trial, map(readback));
    release_all();
    texture_trial_end(&trial);
}

const graphics_backend backend = {.open = open_device,
                                  .fetches = fetches,
                                  .draw = draw,
                                  .copy_texture = copy_texture,
                                  .vertex_types = 45};
