# One suite of draws and copies, through the adapters of Direct3D, SDL3 and sokol_gfx.
if is_windows
  draw_suite = static_library('draw_suite', 'suite.c',
    '../gpu/format_trial.c', '../gpu/texture_trial.c', '../gpu/vertex_trial.c',
    '../writer/model/number.c', '../writer/model/pixel.c', '../writer/model/place.c',
    '../writer/model/srgb.c',
    dependencies: test_dep,
  )
  draw_programs = {}
  foreach name : ['d3d11', 'd3d12']
    draw_programs += {name: executable('draw_' + name, name + '.c',
      link_whole: draw_suite,
      dependencies: [test_dep, cc.find_library(name), cc.find_library('d3dcompiler')],
    )}
  endforeach
  test('draw with d3d12', draw_programs['d3d12'], suite: ['draw', 'd3d12'], timeout: 180)
  # Wine 8 has two renderers for Direct3D 11. The one on OpenGL lacks six vertex formats and garbles
  # ufloat11-11-10. The one on Vulkan garbles a texture whose rows are no multiple of 4 bytes.
  foreach name, run : {'draw': ['--no-copies', 'vulkan'], 'copy': ['--no-draws', 'gl']}
    test(name + ' with d3d11', draw_programs['d3d11'],
      args: run[0],
      env: {'WINE_D3D_CONFIG': 'renderer=' + run[1]},
      suite: ['draw', 'd3d11'],
      timeout: 180,
    )
  endforeach
elif not meson.is_cross_build()
  if sdl3.found() and glslang.found() and spirv_val.found()
    test('draw with sdl3',
      executable('draw_sdl3', 'suite.c', 'sdl3.c', '../gpu/spirv_tools.c',
        c_args: [
          '-DGLSLANG="@0@"'.format(glslang.full_path()),
          '-DSPIRV_VAL="@0@"'.format(spirv_val.full_path()),
          '-DBUILD_DIR="@0@"'.format(meson.current_build_dir()),
        ],
        dependencies: [gpu_test_dep, sdl3],
      ),
      kwargs: on_a_driver + {'suite': ['draw', 'sdl3']},
    )
  endif
  if has_sokol and opengl.found() and egl.found()
    test('draw with sokol',
      executable('draw_sokol', 'suite.c', 'sokol.c', dependencies: [gpu_test_dep, opengl, egl]),
      kwargs: on_a_driver + {'suite': ['draw', 'sokol']},
    )
  endif
endif
