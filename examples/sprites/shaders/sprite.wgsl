struct View {
    projection: mat4x4f,
    // Pixels to a texel, for instances.
    zoom: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

struct Vertex {
    @location(0) position: vec2f,
    @location(1) uv: vec2f,
    @location(2) color: vec4f,
}

struct Instance {
    @location(0) foot: vec2i,
    @location(1) texels: vec4i,
    @location(2) tint: vec4f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn vertex_main(in: Vertex) -> Fragment {
    return Fragment(view.projection * vec4f(in.position, 0.0, 1.0), in.uv, in.color);
}

// The corners go counter-clockwise from the top left. A negative width mirrors the picture, not
// the quad: that would turn its back to us, and be culled.
@vertex
fn instance_main(in: Instance, @builtin(vertex_index) index: u32) -> Fragment {
    let corner = vec2f(f32(index >= 2u), f32(index == 1u || index == 2u));
    let size = vec2f(abs(in.texels.zw)) * view.zoom;
    let position = vec2f(in.foot) - vec2f(floor(size.x / 2.0), size.y) + corner * size;
    let uv = (vec2f(in.texels.xy) + corner * vec2f(in.texels.zw)) / vec2f(textureDimensions(picture));
    return Fragment(view.projection * vec4f(position, 0.0, 1.0), uv, in.tint);
}

@fragment
fn fragment_main(in: Fragment) -> @location(0) vec4f {
    return textureSample(picture, picture_sampler, in.uv) * in.color;
}
