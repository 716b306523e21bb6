if not (build_examples and build_sprites)
  test('sprites', skip, args: 'needs wgpu-native, SDL2 and libpng', suite: 'sprites')
  subdir_done()
endif

# The exit status of a test that finds no graphics adapter.
without_adapter = get_option('sprites').enabled() ? '1' : '77'

test('logic', executable('logic', 'logic.c', dependencies: [test_dep, sprites_dep]), suite: 'sprites')

# The test counts these calls itself, rather than trust the renderer's own figures.
counted = []
foreach name : [
  'QueueSubmit', 'RenderPassEncoderDraw', 'RenderPassEncoderDrawIndexed', 'DeviceCreateBindGroup',
  'DeviceCreateBuffer',
]
  counted += '-Wl,--wrap=wgpu' + name
endforeach
pixels = executable('pixels', 'pixels.c', 'calls.c',
  c_args: '-DEXIT_WITHOUT_ADAPTER=' + without_adapter,
  link_args: counted,
  dependencies: [test_dep, sprites_dep, wgpu_device_dep],
)
test('pixels', pixels, args: meson.current_build_dir() / 'walk.png', suite: 'sprites', timeout: 120)

if build_inspector
  overlay = executable('overlay', 'overlay.c',
    c_args: '-DEXIT_WITHOUT_ADAPTER=' + without_adapter,
    dependencies: [test_dep, sprites_dep, wgpu_device_dep],
  )
  test('overlay', overlay, suite: 'sprites', timeout: 120)
else
  test('overlay', skip, args: 'needs Dear ImGui (libimgui-dev) and a C++ compiler', suite: 'sprites')
endif

# The program as it is built without Dear ImGui.
without_imgui = executable('without_imgui',
  '../../examples/sprites/main.c', '../../examples/sprites/inspector/absent.c',
  dependencies: sprites_dep,
)
script_arguments = [sprites, without_adapter, without_imgui, build_inspector ? 'yes' : 'no']

test('command', python,
  args: ['-B', files('command.py'), script_arguments],
  suite: 'sprites',
  timeout: 120,
)

xvfb = find_program('Xvfb', required: get_option('sprites'))
xdotool = find_program('xdotool', required: get_option('sprites'))
if xvfb.found() and xdotool.found()
  test('window', python,
    args: ['-B', files('window.py'), script_arguments],
    suite: 'sprites',
    timeout: 180,
  )
else
  test('window', skip, args: 'needs Xvfb and xdotool', suite: 'sprites')
endif
