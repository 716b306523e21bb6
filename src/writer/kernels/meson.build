library_sources += files(
  'avx2.c',
  'avx512.c',
  'avx512_extras.c',
  'cpu.c',
  'dispatch.c',
  'extras.c',
  'neon.c',
  'portable.c',
  'portable_colours.c',
  'splice.c',
  'srgb_tables.c',
  'strided.c',
  'wasm.c',
)

# These let gcc vectorise the portable kernels at -O2. None changes a result.
library_args += cc.get_supported_arguments(
  '-ftree-vectorize', '-fno-trapping-math', '-fno-math-errno',
)

# What x86.h does for gcc on Windows, in a way that also lasts through link-time optimisation.
if host_machine.system() in ['windows', 'cygwin'] and cc.get_id() == 'gcc'
  library_args += cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move')
endif

has_neon = host_machine.cpu_family() == 'aarch64' and host_machine.endian() == 'little'
# A WebAssembly module with SIMD does not load without it, so there it must be asked for.
is_wasm = host_machine.cpu_family().startswith('wasm')
if is_wasm and get_option('simd').enabled()
  library_args += '-msimd128'
endif
has_wasm_simd = is_wasm and cc.get_define('__wasm_simd128__', args: library_args) != ''
simd = get_option('simd').require(host_machine.cpu_family() == 'x86_64' or has_neon or has_wasm_simd,
  error_message: 'vector kernels are for x86-64, little-endian AArch64 and WebAssembly',
)
if get_option('simd').disabled()
  library_args += '-DVTX_NO_SIMD'
endif
summary({'Vector kernels': simd.allowed()}, bool_yn: true)
