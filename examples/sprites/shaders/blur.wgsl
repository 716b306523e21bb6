// One direction of a Gaussian blur.

struct Blur {
    direction: vec2i,
    radius: i32,
    // By distance from the centre, four to an element: a uniform array cannot hold bare floats.
    weights: array<vec4f, 3>,
}

@group(0) @binding(0) var<uniform> blur: Blur;
@group(1) @binding(0) var picture: texture_2d<f32>;

// One counter-clockwise triangle that covers the target.
@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment_main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let last = vec2i(textureDimensions(picture)) - 1;
    var sum = vec4f(0.0);
    // The inspector can set any radius, but the weights end at 11.
    let radius = clamp(blur.radius, 0, 11);
    for (var i = -radius; i <= radius; i++) {
        let texel = clamp(vec2i(position.xy) + i * blur.direction, vec2i(0), last);
        sum += textureLoad(picture, texel, 0) * blur.weights[abs(i) / 4][abs(i) % 4];
    }
    return sum;
}
