library_sources += files(
  'dispatch.c',
  'portable.c',
  'strided.c',
)

# These let gcc vectorise the portable kernels at -O2. None changes a result.
library_args += cc.get_supported_arguments(
  '-ftree-vectorize', '-fno-trapping-math', '-fno-math-errno',
)

# gcc for Windows spills AVX registers to a stack that it does not align for them.
unaligned_spills = '-Wa,-muse-unaligned-vector-move'
misaligns_stack = host_machine.system() in ['windows', 'cygwin'] and cc.get_id() == 'gcc'
has_avx2 = host_machine.cpu_family() == 'x86_64' and (
  not misaligns_stack or cc.has_argument(unaligned_spills)
)
has_neon = host_machine.cpu_family() == 'aarch64' and host_machine.endian() == 'little'
simd = get_option('simd').require(has_avx2 or has_neon,
  error_message: 'vector kernels are for x86-64 and little-endian AArch64',
)

if simd.allowed() and has_avx2
  library_sources += files('avx2.c')
  library_args += ['-DVTX_HAVE_AVX2'] + (misaligns_stack ? [unaligned_spills] : [])
elif simd.allowed()
  library_sources += files('neon.c')
  library_args += '-DVTX_HAVE_NEON'
endif
summary({'Vector kernels': simd.allowed()}, bool_yn: true)
