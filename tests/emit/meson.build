emit_test_dir = '-DEMIT_TEST_DIR="@0@"'.format(meson.current_source_dir())
emit_samples_dep = declare_dependency(
  link_with: static_library('emit_samples', 'samples.c', c_args: emit_test_dir,
                            dependencies: test_dep),
  compile_args: emit_test_dir,
  dependencies: test_dep,
)
emit_expecting = static_library('emit_expecting', 'expecting.c', dependencies: emit_samples_dep)
foreach name, source : {'emit': 'emit.c', 'emit_names': 'names.c', 'emit_limits': 'limits.c'}
  test(name,
    executable('test_' + name, source, link_with: emit_expecting, dependencies: emit_samples_dep),
    suite: 'emit',
  )
endforeach
test('stack',
  executable('test_stack', 'stack.c', link_with: reader_test_support, dependencies: test_dep),
  suite: 'emit',
  timeout: 120,
)

if meson.is_cross_build()
  subdir_done()
endif

emit_compilers = executable('test_emit_compilers', 'compilers.c', dependencies: emit_samples_dep)
test('emit c', emit_compilers,
  args: ['c', meson.current_build_dir(), cc.cmd_array()],
  suite: 'emit',
  timeout: 120,
)
foreach language, names : {
  'c++': ['g++', 'clang++', 'c++'],
  'msl': ['clang++'],
  'glsl': ['glslangValidator'],
  'hlsl': ['glslangValidator'],
}
  compiler = find_program(names, required: get_option('shader_tests'))
  if compiler.found()
    test('emit ' + language, emit_compilers,
      args: [language, meson.current_build_dir(), compiler.full_path()],
      suite: 'emit',
      timeout: 120,
    )
  else
    test('emit ' + language, skip, args: 'needs ' + names[0], suite: 'emit')
  endif
endforeach

if wgpu_device_dep.found() and get_option('gpu_tests').allowed()
  test('emit wgsl',
    executable('test_emit_wgpu', 'wgpu.c', dependencies: [emit_samples_dep, wgpu_device_dep]),
    suite: 'emit',
    timeout: 120,
  )
else
  test('emit wgsl', skip, args: 'needs wgpu-native', suite: 'emit')
endif
