sanitizers = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all']
has_libfuzzer = get_option('fuzzers').allowed() and not meson.is_cross_build() and cc.links(
  'int LLVMFuzzerTestOneInput(const char *data, unsigned long size) { return 0; }',
  args: sanitizers + '-fsanitize=fuzzer',
  name: 'libFuzzer',
)
fuzzers = get_option('fuzzers').require(has_libfuzzer, error_message: 'it needs clang and libFuzzer')
summary({'Fuzzers': fuzzers.allowed()}, bool_yn: true)
if not fuzzers.allowed()
  if get_option('fuzzers').auto() and not meson.is_cross_build()
    test('fuzzers', skip, args: 'needs clang and libFuzzer', suite: 'fuzz')
  endif
  subdir_done()
endif

fuzzed_library = static_library('vtxlayout_fuzzed', library_sources,
  c_args: library_args + sanitizers + '-fsanitize=fuzzer-no-link',
  include_directories: [public_includes, private_includes],
)

spirv_seeds = []
foreach sample : spirv_samples
  spirv_seeds += sample.full_path()
endforeach
wgsl_seeds = [shader_samples_dir / 'constants.wgsl', shader_samples_dir / 'scene.wgsl']
wgsl_seeds += shader_samples_dir / 'resources.wgsl'
source_seeds = [source_samples_dir / 'scene.vert', source_samples_dir / 'scene.hlsl']

# A short run of each is a test. For a long one, see docs/testing.md.
foreach name, target : {
  'spirv': {
    'sources': ['reader.c', '../support/allocator.c'],
    'args': ['-runs=10000', '-seed_inputs=' + ','.join(spirv_seeds)],
  },
  'wgsl': {
    'sources': ['reader.c', '../support/allocator.c'],
    'args': [
      '-runs=10000',
      '-seed_inputs=' + ','.join(wgsl_seeds),
      '-dict=' + meson.current_source_dir() / 'wgsl.dict',
    ],
  },
  'source': {
    'sources': ['reader.c', '../support/allocator.c'],
    'args': [
      '-runs=3000',
      '-seed_inputs=' + ','.join(source_seeds),
      '-dict=' + meson.current_source_dir() / 'source.dict',
    ],
  },
  'writer': {
    'sources': [writer_driver_sources, '../support/declaration.c', '../support/guard.c'],
    'args': ['-runs=1500'],
  },
}
  fuzzer = executable('fuzz_' + name, name + '.c', target['sources'],
    c_args: sanitizers,
    link_args: sanitizers + '-fsanitize=fuzzer',
    include_directories: [public_includes, test_includes],
    link_with: fuzzed_library,
    dependencies: libm,
  )
  test('fuzz_' + name, fuzzer,
    args: ['-seed=1', '-verbosity=0', target['args']],
    depends: spirv_samples,
    suite: 'fuzz',
    timeout: 120,
  )
endforeach
