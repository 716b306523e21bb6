source_samples_dir = meson.current_source_dir() / 'samples'
source_test_args = '-DSOURCE_SAMPLES_DIR="@0@"'.format(source_samples_dir)
source_test_support = [
  static_library('source_test_support', 'reading.c', dependencies: test_dep),
  reader_test_support,
]

test('source',
  executable('test_source',
    files('cases.c', 'constants.c', 'glsl.c', 'hlsl.c', 'limits.c', 'main.c', 'preprocessor.c'),
    c_args: source_test_args,
    link_with: source_test_support,
    dependencies: test_dep,
  ),
  suite: 'shader',
  timeout: 240,
)

# `gcc -E` is cpp. To meson, the program 'cpp' is the C++ compiler.
c_preprocessor = find_program('gcc', required: shader_tests)
if glslang.found() and spirv_cross.found() and json_c.found() and c_preprocessor.found()
  source_tools = {
    'c_args': [
      source_test_args,
      '-DCPP="@0@"'.format(c_preprocessor.full_path()),
      '-DGLSLANG="@0@"'.format(glslang.full_path()),
      '-DSPIRV_CROSS="@0@"'.format(spirv_cross.full_path()),
      '-DSCRATCH_DIR="@0@"'.format(meson.current_build_dir()),
    ],
    'link_with': source_test_support,
    'dependencies': [test_dep, json_c.as_system()],
  }
  test('source_against_compilers',
    executable('test_source_compiled', 'compiled.c', '../compiled/glsl.c', '../compiled/tools.c',
      kwargs: source_tools,
    ),
    suite: 'shader',
    timeout: 120,
  )
  benchmark('source_reader',
    executable('bench_source', 'bench.c', '../compiled/tools.c', kwargs: source_tools),
    suite: 'shader',
    timeout: 300,
  )
elif not meson.is_cross_build()
  test('source_against_compilers', skip,
    args: 'needs glslangValidator, spirv-cross, json-c and gcc',
    suite: 'shader',
  )
endif
