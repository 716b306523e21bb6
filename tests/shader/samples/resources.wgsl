// Every kind of resource, used from three stages in different ways.
struct Camera { view: mat4x4f, jitter: vec2f }
struct Cell { position: vec3f, age: f32, weight: f32 }
struct Varying { @builtin(position) position: vec4f, @location(0) camera: vec2f }
struct Holder { map: texture_2d<f32> }
alias Shadows = texture_depth_2d_array;

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<storage> cells: array<Cell>;
@group(0) @binding(2) var<storage, read_write> output: array<u32, 3>;
@group(0) @binding(3) var<storage> raw: buffer<64>;
@group(1) @binding(0) var albedo: texture_cube<f32>;
@group(1) @binding(1) var linear: sampler;
@group(1) @binding(2) var shadows: Shadows;
@group(1) @binding(3) var nearer: sampler_comparison;
@group(1) @binding(4) var heights: texture_2d<f32>;
@group(1) @binding(5) var ids: texture_multisampled_2d<u32>;
@group(2) @binding(0) var volume: texture_storage_3d<rgba8sint, write>;
@group(2) @binding(1) var video: texture_external;
@group(2) @binding(2) var layers: binding_array<texture_1d<i32>, 4>;
@group(2) @binding(3) var scene: acceleration_structure;

@id(7) override side: u32 = 4;
override depth = side / 2;
override gain = -0.25 * 6;
override rows: i32;
override fog: bool = 1.5 > 1;

fn height(at: vec2u) -> f32 { return textureLoad(heights, at, 0).x * camera.jitter.x; }

@vertex fn vs(@builtin(vertex_index) ids: u32) -> Varying {
    var output: Varying;
    output.position.y = height(vec2u(ids)) + cells[ids].age;
    return output;
}

@fragment fn fs(given: Varying) -> @location(0) vec4f {
    for (var cells = 0; cells < 2; cells++) { _ = cells; }
    { let albedo = given.camera; } // volume
    return textureSample(albedo, linear, vec3f()) *
           textureSampleCompare(shadows, nearer, given.camera, 0, 1);
}

@compute @workgroup_size(side, rows, depth) fn cs() {
    let output = &output;
    output[0] = u32(height(vec2u())) + textureLoad(ids, vec2u(), 0).x;
    textureStore(volume, vec3u(), vec4i());
}
