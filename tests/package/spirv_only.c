/* A program that reads and checks SPIR-V, and no other language. */
#include <vtxlayout.h>

int main(void) {
    vtx_shader *shader = vtx_shader_from_spirv("", 0, NULL, NULL);
    const bool agrees = vtx_shader_check_block(shader, "Frame", NULL, NULL) ||
                        vtx_shader_check_inputs(shader, NULL, NULL, 0, NULL);
    vtx_shader_destroy(shader);
    return agrees ? 1 : 0;
}
