library_sources += files(
  'avx2.c',
  'avx512.c',
  'cpu.c',
  'dispatch.c',
  'neon.c',
  'portable.c',
  'portable_colours.c',
  'portable_indices.c',
  'portable_pixels.c',
  'srgb_tables.c',
  'splice.c',
  'strided.c',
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
simd = get_option('simd').require(host_machine.cpu_family() == 'x86_64' or has_neon,
  error_message: 'vector kernels are for x86-64 and little-endian AArch64',
)
if get_option('simd').disabled()
  library_args += '-DVTX_NO_SIMD'
endif
summary({'Vector kernels': simd.allowed()}, bool_yn: true)
