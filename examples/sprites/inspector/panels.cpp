#include "inspector/panels.h"

#include <algorithm>
#include <imgui.h>
#include <string>

static void show_times(const frame_cost &cost) {
    ImGui::Text("batching %6.2f ms   packing %6.2f ms", cost.batching * 1e3, cost.packing * 1e3);
    ImGui::Text("upload   %6.2f ms   drawing %6.2f ms", cost.upload * 1e3, cost.drawing * 1e3);
    ImGui::Text("%zu quads, %zu draws, %zu KB", cost.quads, cost.draws, cost.vertex_bytes / 1000);
}

static void show_entities(const world &entities) {
    static const char *const kinds[KIND_COUNT] = {"hero",    "creature", "coin",
                                                  "scenery", "moth",     "gone"};
    ImGui::TextDisabled("%7s %-9s%6s%6s  tint", "entity", "kind", "x", "y");
    ImGui::BeginChild("rows", {0, std::max(ImGui::GetContentRegionAvail().y, 100.0F)});
    ImGuiListClipper visible;
    visible.Begin((int)entities.count, ImGui::GetTextLineHeightWithSpacing());
    while (visible.Step())
        for (int i = visible.DisplayStart; i < visible.DisplayEnd; i++)
            ImGui::Text("%7d %-9s%6d%6d  %08x", i, kinds[entities.kinds[i]], entities.feet[i].x,
                        entities.feet[i].y, entities.tints[i]);
    ImGui::EndChild();
}

/* A row of numbers for each column. They are doubles whatever the member's type, and the library
 * converts both ways. It refuses what the type cannot hold, such as a u32 below 0. */
static void edit_numbers(const uniform_block &block, size_t base, const std::string &path,
                         const vtx_member &member) {
    const vtx_type_info shape = vtx_type_describe(member.type);
    const bool whole = shape.scalar == VTX_I32 || shape.scalar == VTX_U32;
    double numbers[16] = {};
    vtx_target target{};
    target.path = path.c_str();
    target.type = VTX_MAT(VTX_F64, shape.columns, shape.rows);
    target.data = numbers;
    target.size = sizeof numbers;
    vtx_range one{};
    one.count = 1;
    if (!vtx_read_records(block.layout, block.bytes + base, block.size - base, one, &target, 1,
                          nullptr))
        return;

    bool changed = false;
    for (uint32_t column = 0; column < shape.columns; column++) {
        const std::string label = column == 0 ? path : "##" + path + "/" + std::to_string(column);
        changed |=
            ImGui::DragScalarN(label.c_str(), ImGuiDataType_Double, numbers + column * shape.rows,
                               (int)shape.rows, whole ? 0.1F : 0.01F, nullptr, nullptr,
                               whole ? "%.0f" : "%.4f", ImGuiSliderFlags_NoInput);
    }
    vtx_source source{};
    source.type = target.type;
    source.data = numbers;
    source.size = sizeof numbers;
    if (changed &&
        vtx_write_member(&member, block.bytes + base, block.size - base, &source, nullptr))
        std::fill_n(block.edited + base + member.offset, member.size, true);
}

/* `base` is where the record starts. Arrays and structs are followed down to their numbers. */
static void edit_member(const uniform_block &block, size_t base, const std::string &path) {
    vtx_member member;
    if (!vtx_layout_find(block.layout, path.c_str(), &member, nullptr))
        return;
    if (member.array[0] > 0)
        for (uint32_t i = 0; i < member.array[0]; i++)
            edit_member(block, base, path + "[" + std::to_string(i) + "]");
    else if (member.nested)
        for (size_t i = 0; i < member.nested->member_count; i++)
            edit_member(block, base, path + "." + member.nested->members[i].name);
    else
        edit_numbers(block, base, path, member);
}

static void edit_block(const uniform_block &block) {
    for (size_t record = 0; record < block.records.count; record++) {
        const std::string title = block.layout->name + (" " + std::to_string(record));
        if (!ImGui::TreeNodeEx(title.c_str(), record == 0 ? ImGuiTreeNodeFlags_DefaultOpen : 0))
            continue;
        for (size_t i = 0; i < block.layout->member_count; i++)
            edit_member(block, record * block.records.stride, block.layout->members[i].name);
        ImGui::TreePop();
    }
}

static void edit_blocks(const inspected &subject) {
    const bool undo = ImGui::Button("Undo all edits");
    for (size_t i = 0; i < subject.block_count; i++) {
        if (undo)
            std::fill_n(subject.blocks[i].edited, subject.blocks[i].size, false);
        edit_block(subject.blocks[i]);
    }
}

void show_panels(const inspected &subject) {
    const float top = 72; /* below the coin count */
    ImGui::SetNextWindowPos({8, top}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({380, std::clamp((float)subject.height - top - 8, 100.0F, 640.0F)},
                             ImGuiCond_Once);
    if (ImGui::Begin("Inspector (F1)")) {
        show_times(subject.cost);
        if (ImGui::CollapsingHeader("Uniforms", ImGuiTreeNodeFlags_DefaultOpen))
            edit_blocks(subject);
        const std::string title = "Entities (" + std::to_string(subject.entities->count) + ")";
        if (ImGui::CollapsingHeader(title.c_str(), ImGuiTreeNodeFlags_DefaultOpen))
            show_entities(*subject.entities);
    }
    ImGui::End();
}
