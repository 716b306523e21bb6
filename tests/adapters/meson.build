# Each adapter against its API's own header. No driver is needed; tests/gpu/ has those.
test('metal', executable('metal_test', 'metal.c', dependencies: test_dep), suite: 'adapters')

# Debian 12 has neither of these layers, so without them their tests are left out and not skipped.
sdl3 = dependency('sdl3', include_type: 'system', required: false)
has_sokol = cc.has_header('sokol_gfx.h')
is_windows = host_machine.system() == 'windows'
sdl3_args = sdl3.found() ? ['-isystem', sdl3.get_variable(pkgconfig: 'includedir')] : []
compiled_alone = [['metal', 'metal', []]]
foreach name, present : {'sdl3': sdl3.found(), 'sokol': has_sokol, 'd3d11': is_windows}
  if present
    header_args = get_option('c_args') + sdl3_args
    test(name, executable(name + '_adapter_test', name + '.c', dependencies: [test_dep, sdl3]),
      suite: ['adapters', name],
    )
    test(name + ' in the manual', python,
      args: ['-B', files('check_listing.py'), name, cc.cmd_array(), header_args],
      suite: ['adapters', name],
    )
    compiled_alone += [[name, name, header_args]]
  endif
endforeach
if is_windows
  compiled_alone += [['d3d12', 'd3d12', []]]
endif

if not meson.is_cross_build()
  directx = dependency('DirectX-Headers', include_type: 'system', required: gpu_tests)
  directx_args = []
  if directx.found()
    foreach folder : ['wsl/stubs', 'directx']
      directx_args += ['-isystem', directx.get_variable(pkgconfig: 'includedir') / folder]
    endforeach
  endif

  # The dependency, and the flags that find its headers.
  adapters = {
    'vulkan': [vulkan, []],
    'webgpu': [gpu_tests.allowed() ? wgpu : not_found, ['-isystem', wgpu_prefix / 'include']],
    'opengl': [opengl, ['-include', 'GL/glcorearb.h']],
    'd3d12': [directx, directx_args],
  }
  api_count = 0
  foreach name, needs : adapters
    if needs[0].found()
      headers = needs[0].partial_dependency(compile_args: true, includes: true)
      test(name, executable(name + '_adapter_test', name + '.c', dependencies: [test_dep, headers]),
        suite: 'adapters',
      )
      compiled_alone += [[name, name, needs[1]]]
      api_count += 1
    else
      test(name, skip, args: 'needs the headers of ' + name, suite: 'adapters')
    endif
  endforeach
  # The table of texture formats, against all of the APIs at once.
  vk_xml = '/usr/share/vulkan/registry/vk.xml'
  if api_count == adapters.keys().length() and import('fs').exists(vk_xml)
    api_headers = []
    foreach name, needs : adapters
      api_headers += needs[0].partial_dependency(compile_args: true, includes: true)
    endforeach
    test('textures',
      executable('texture_adapter_test', 'textures.c', dependencies: [test_dep, api_headers]),
      suite: 'adapters',
    )
    test('texture formats', python,
      args: [
        '-B', files('check_formats.py'),
        executable('print_formats', 'print_formats.c', dependencies: [vtxlayout_dep, api_headers]),
        vk_xml, directx.get_variable(pkgconfig: 'includedir') / 'directx/dxgiformat.h',
        wgpu_prefix / 'include/webgpu.h', opengl.get_variable(pkgconfig: 'includedir'),
      ],
      suite: 'adapters',
    )
  else
    test('texture formats', skip, args: 'needs vk.xml and every API\'s headers, webgpu.h too', suite: 'adapters')
  endif

  test('an old webgpu.h', python,
    args: [files('check_old_webgpu.py'), cc.cmd_array()],
    suite: 'adapters',
  )
  if cc.has_header('GLES3/gl3.h', required: gpu_tests)
    compiled_alone += [['opengl for ES', 'opengl', ['-include', 'GLES3/gl3.h']]]
  else
    test('opengl for ES', skip, args: 'needs GLES3/gl3.h', suite: 'adapters')
  endif
endif

if meson.is_cross_build() and not is_windows
  subdir_done()
endif

# The C compiler's driver compiles C++ too, where a C++ compiler is installed.
if is_windows
  has_cxx = add_languages('cpp', required: false, native: false)
else
  has_cxx = find_program('c++', required: gpu_tests).found()
endif
languages = {'C99': ['-xc', '-std=c99']}
if has_cxx
  languages += {'C++11': ['-xc++', '-std=c++11']}
else
  test('as C++11', skip, args: 'needs a C++ compiler', suite: 'adapters')
endif
foreach header : compiled_alone
  foreach language, language_args : languages
    test('@0@ as @1@'.format(header[0], language), find_program('env'),
      args: [
        cc.cmd_array(), language_args, header[2], '-fsyntax-only', '-Werror', '-Wall', '-Wextra',
        '-pedantic', '-Wconversion', '-Wshadow', '-I', meson.project_source_root() / 'include',
        '-include', 'vtxlayout/adapters/@0@.h'.format(header[1]), '/dev/null',
      ],
      suite: ['adapters', header[1]],
    )
  endforeach
endforeach
