shader_samples_dir = meson.current_source_dir() / 'samples'
reader_test_args = '-DSAMPLES_DIR="@0@"'.format(shader_samples_dir)
reader_test_support = static_library('reader_test_support',
  files('assembler.c', 'checks.c', 'described.c', 'text.c', 'workloads.c'),
  dependencies: test_dep,
)

test('readers',
  executable('test_readers',
    files(
      'comparing.c', 'inputs.c', 'limits.c', 'main.c', 'pipeline.c', 'queries.c', 'spirv.c',
      'spirv_errors.c', 'spirv_reflection.c', 'wgsl.c', 'wgsl_errors.c', 'wgsl_reflection.c',
      'writing.c',
    ),
    c_args: reader_test_args,
    link_with: reader_test_support,
    dependencies: test_dep,
  ),
  suite: 'shader',
  timeout: 120,
)

shader_tests = get_option('shader_tests').disable_auto_if(meson.is_cross_build())
glslang = find_program('glslangValidator', required: shader_tests)
spirv_cross = find_program('spirv-cross', required: shader_tests)
json_c = dependency('json-c', required: shader_tests)

# Compiled samples, which also seed the fuzzer.
spirv_samples = []
if glslang.found()
  foreach sample, arguments : {
    'constants.comp': [],
    'features.vert': [],
    'resources.frag': ['--target-env', 'vulkan1.2'],
    'features.hlsl': ['-D', '-S', 'vert', '-e', 'main'],
  }
    spirv_samples += custom_target(
      input: 'samples' / sample,
      output: sample + '.spv',
      build_by_default: true,
      command: [glslang, '--quiet', '-V', arguments, '-o', '@OUTPUT@', '@INPUT@'],
    )
  endforeach
endif

if glslang.found() and spirv_cross.found() and json_c.found()
  test('readers_against_compilers',
    executable('test_compiled',
      files(
        'compiled/glsl.c', 'compiled/main.c', 'compiled/reflection.c', 'compiled/resources.c',
        'compiled/tools.c',
      ),
      c_args: [
        reader_test_args,
        '-DGLSLANG="@0@"'.format(glslang.full_path()),
        '-DSPIRV_CROSS="@0@"'.format(spirv_cross.full_path()),
        '-DSCRATCH_DIR="@0@"'.format(meson.current_build_dir()),
      ],
      link_with: reader_test_support,
      dependencies: [test_dep, json_c.as_system()],
    ),
    suite: 'shader',
    timeout: 120,
  )
elif not meson.is_cross_build()
  test('readers_against_compilers', skip,
    args: 'needs glslangValidator, spirv-cross and json-c',
    suite: 'shader',
  )
endif

benchmark('shader_readers',
  executable('bench_readers', 'bench.c', link_with: reader_test_support, dependencies: test_dep),
  suite: 'shader',
  timeout: 120,
)
