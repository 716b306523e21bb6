/* Dear ImGui's back end: input goes in, and its draw lists come out as the renderer's triangles. */
#include "inspector/panels.h"

#include <algorithm>
#include <imgui.h>
#include <vector>

struct inspector {
    vtx_converter *converter; /* from ImDrawVert */
    size_t stride;
    std::vector<uint8_t> vertices;
    std::vector<uint32_t> indices;
    std::vector<gui_draw> draws;
};

static vtx_converter *create_converter(const vtx_layout *to, vtx_error *error) {
    /* A converter pairs members by name, so these take the renderer's names. */
    vtx_field fields[] = {VTX_HOST_FIELD(ImDrawVert, pos, VTX_VEC2F),
                          VTX_HOST_FIELD(ImDrawVert, uv, VTX_VEC2F),
                          VTX_HOST_FIELD(ImDrawVert, col, VTX_UNORM8X4)};
    fields[0].name = "position";
    fields[2].name = "color";
    const vtx_struct_desc desc = VTX_HOST_DESC(ImDrawVert, fields);
    vtx_layout *from = vtx_layout_create(&desc, VTX_RULES_HOST, nullptr, error);
    vtx_converter *converter = from ? vtx_converter_create(to, from, nullptr, error) : nullptr;
    vtx_layout_destroy(from);
    return converter;
}

inspector *inspector_create(const vtx_layout *vertex, font_mask *font, vtx_error *error) {
    vtx_converter *converter = create_converter(vertex, error);
    if (!converter)
        return nullptr;
    ImGui::CreateContext();
    ImGui::GetStyle().AntiAliasedLinesUseTex = false; /* that needs linear sampling */
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().Fonts->GetTexDataAsAlpha8(&font->coverage, &font->width, &font->height);
    return new inspector{converter, vertex->stride, {}, {}, {}};
}

void inspector_destroy(inspector *inspector) {
    if (!inspector)
        return;
    ImGui::DestroyContext();
    vtx_converter_destroy(inspector->converter);
    delete inspector;
}

/* WebGPU refuses a scissor rectangle that leaves the screen. */
static rect on_screen(ImVec4 clip, ImVec2 screen) {
    const int left = (int)std::max(clip.x, 0.0F), top = (int)std::max(clip.y, 0.0F);
    return {left, top, (int)std::min(clip.z, screen.x) - left,
            (int)std::min(clip.w, screen.y) - top};
}

/* Each list counts its 16-bit indices from 0. They are widened and rebased to share one buffer. */
static bool append(inspector &to, const ImDrawList &list, vtx_error *error) {
    const size_t first_byte = to.vertices.size(), first_index = to.indices.size();
    vtx_range vertices{};
    vertices.count = list.VtxBuffer.size();
    vtx_indices indices{};
    indices.type = sizeof(ImDrawIdx) == 2 ? VTX_U16 : VTX_U32;
    indices.data = list.IdxBuffer.Data;
    indices.size = list.IdxBuffer.size_in_bytes();
    indices.count = list.IdxBuffer.size();
    indices.vertex_count = vertices.count;
    indices.base_vertex = first_byte / to.stride;

    for (const ImDrawCmd &command : list.CmdBuffer) {
        const rect clip = on_screen(command.ClipRect, ImGui::GetIO().DisplaySize);
        if (clip.width > 0 && clip.height > 0 && command.ElemCount > 0)
            to.draws.push_back(
                {clip, (uint32_t)first_index + command.IdxOffset, command.ElemCount});
    }
    to.vertices.resize(first_byte + vertices.count * to.stride);
    to.indices.resize(first_index + indices.count);
    return vtx_convert(to.converter, to.vertices.data() + first_byte,
                       to.vertices.size() - first_byte, list.VtxBuffer.Data,
                       list.VtxBuffer.size_in_bytes(), vertices, error) &&
           vtx_write_indices(VTX_U32, to.indices.data() + first_index,
                             indices.count * sizeof(uint32_t), &indices, error);
}

bool inspector_run(inspector *inspector, const inspected *subject, gui_triangles *triangles,
                   vtx_error *error) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {(float)subject->width, (float)subject->height};
    io.MousePos = {(float)subject->mouse.at.x, (float)subject->mouse.at.y};
    io.MouseDown[0] = subject->mouse.down;
    io.MouseWheel = subject->mouse.wheel;
    ImGui::NewFrame();
    show_panels(*subject);
    ImGui::Render();

    inspector->vertices.clear();
    inspector->indices.clear();
    inspector->draws.clear();
    const ImDrawData *lists = ImGui::GetDrawData();
    for (int i = 0; i < lists->CmdListsCount; i++)
        if (!append(*inspector, *lists->CmdLists[i], error))
            return false;
    triangles->vertices = inspector->vertices.data();
    triangles->vertices_size = inspector->vertices.size();
    triangles->indices = inspector->indices.data();
    triangles->indices_size = inspector->indices.size() * sizeof(uint32_t);
    triangles->draws = inspector->draws.data();
    triangles->draw_count = inspector->draws.size();
    return true;
}
