# The reference model and the random driver. The fuzzer builds them too.
writer_driver_sources = files(
  'driver/call.c',
  'driver/layouts.c',
  'driver/meshes.c',
  'driver/mistakes.c',
  'driver/row_trial.c',
  'driver/samples.c',
  'driver/scenario.c',
  'driver/trial.c',
  'model/job.c',
  'model/number.c',
  'model/pixel.c',
  'model/place.c',
  'model/srgb.c',
  'model/steps.c',
  'model/value.c',
)

writer_suites = [
  'bounds',
  'indices',
  'rows',
  'pixels/pixels',
  'kernels/each_kernel',
  'kernels/kernels',
  'convert/conversions',
  'convert/every_code',
  'convert/every_float',
  'records/buffer_size',
  'records/converter',
  'records/limits',
  'records/meshes',
  'records/missing',
  'records/pinned',
  'records/prepared',
  'records/properties',
  'records/records',
  'records/refusals',
  'records/resources',
  'records/strategy',
]

writer_test_sources = [writer_driver_sources, files('large.c', 'suite.c')]
foreach name : writer_suites
  writer_test_sources += files(name + '.c')
endforeach

writer_test_args = []
wrap_malloc = cc.get_supported_link_arguments('-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc')
if wrap_malloc.length() > 0
  writer_test_args += '-DWRAPS_MALLOC'
endif

# `test_writer --full [SUITE...]` takes every float, and fifty times the random cases.
test_writer = executable('test_writer', writer_test_sources,
  c_args: writer_test_args,
  link_args: wrap_malloc,
  dependencies: [test_dep, threads],
)
foreach path : writer_suites
  name = path.split('/')[-1]
  test(name, test_writer, args: name, suite: 'writer', timeout: 300)
endforeach

# The same tests with the AVX-512 kernels emulated, for a CPU that lacks them.
if host_machine.cpu_family() == 'x86_64' and simd.allowed() and not meson.is_cross_build()
  if cc.has_header('simde/x86/avx512.h')
    test_emulated = executable('test_writer_emulated', 'kernels/emulated_avx512.c',
      objects: test_writer.extract_all_objects(recursive: false),
      # SIMDe lets signed lanes overflow.
      c_args: cc.get_supported_arguments('-O1', '-ffp-contract=off', '-fwrapv', '-Wno-psabi'),
      link_args: wrap_malloc,
      dependencies: [test_dep, threads],
    )
    test('emulated_avx512', test_emulated, args: ['each_kernel', 'prepared', 'missing', 'records'],
      suite: 'writer', timeout: 300,
    )
  else
    test('emulated_avx512', python, args: ['-c', 'raise SystemExit(77)'], suite: 'writer')
  endif
endif

test('threads', executable('test_threads', 'threads.c', dependencies: [test_dep, threads]),
  suite: 'threads',
)
