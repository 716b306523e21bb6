sprites_option = get_option('sprites').require(wgpu.found(),
  error_message: 'the sprite renderer needs wgpu-native; set wgpu_prefix',
)
sdl2 = dependency('sdl2', required: sprites_option, include_type: 'system')
libpng = dependency('libpng', required: sprites_option, include_type: 'system')
build_sprites = sdl2.found() and libpng.found()
summary({'Sprite renderer': build_sprites}, bool_yn: true)
if not build_sprites
  subdir_done()
endif

imgui = dependency('imgui', required: false, include_type: 'system')
build_inspector = imgui.found() and add_languages('cpp', required: false, native: false)
summary({'Sprite inspector': build_inspector}, bool_yn: true)
if build_inspector
  inspector = static_library('inspector', 'inspector/inspector.cpp', 'inspector/panels.cpp',
    override_options: ['cpp_std=c++20'],
    dependencies: [vtxlayout_dep, imgui],
  )
else
  inspector = static_library('inspector', 'inspector/absent.c', dependencies: vtxlayout_dep)
endif

# Each shader becomes a C string. Editing one makes meson run this again.
embedded = {}
foreach name : ['sprite', 'blur']
  text = import('fs').read('shaders' / name + '.wgsl')
  embedded += {name: text.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n"\n    "')}
endforeach
shaders = configure_file(input: 'shaders/shaders.c.in', output: 'shaders.c', configuration: embedded)

# All but main(), so that the tests can link it too.
sprites_dependencies = [vtxlayout_dep, wgpu, sdl2, libpng]
sprites_parts = static_library('sprites_parts',
  'app.c', 'headless.c', 'options.c', 'support.c', 'surface.c', 'window.c',
  'art/art.c', 'art/canvas.c', 'art/creatures.c', 'art/figures.c', 'art/nature.c', 'art/props.c',
  'art/tiles.c',
  'game/draw_entities.c', 'game/draw_ground.c', 'game/draw_hud.c', 'game/draw_light.c',
  'game/game.c', 'game/map.c', 'game/sight.c', 'game/world.c',
  'render/batch.c', 'render/capture.c', 'render/gpu.c', 'render/gui.c', 'render/instances.c',
  'render/mesh.c', 'render/pipeline.c', 'render/renderer.c', 'render/shadow.c',
  'render/textures.c', 'render/uniforms.c',
  shaders,
  link_with: inspector,
  dependencies: sprites_dependencies,
)
sprites_dep = declare_dependency(
  link_with: sprites_parts,
  include_directories: '.',
  dependencies: sprites_dependencies,
)
sprites = executable('sprites', 'main.c', dependencies: sprites_dep)
