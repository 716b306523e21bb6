# The rival loops get a fixed compiler and flags, whatever builds the library.
native_compiler = find_program('clang', required: false)
if meson.is_cross_build() or cc.sizeof('void *') != 8 or not native_compiler.found()
  subdir_done()
endif

pixel_loops = custom_target('pixel_loops',
  input: 'loops.c',
  output: 'pixel_loops.o',
  depend_files: files('loops.h'),
  command: [native_compiler, '-O3', '-march=native', '-fPIC', '-c', '@INPUT@', '-o', '@OUTPUT@'],
)
libyuv = cc.find_library('yuv', has_headers: 'libyuv.h', required: false)
bench_pixels = executable('bench_pixels', 'main.c', '../harness.c', pixel_loops,
  c_args: libyuv.found() ? '-DHAVE_LIBYUV' : [],
  dependencies: [test_dep, libyuv],
)
test('bench_pixels', bench_pixels, args: '--check', suite: 'bench')
benchmark('pixels', bench_pixels, suite: 'bench', timeout: 600, verbose: true)
