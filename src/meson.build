strict_args = cc.get_supported_arguments(
  '-Wconversion', '-Wsign-conversion', '-Wshadow', '-Wvla', '-Wcast-qual', '-Wundef',
  '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wdouble-promotion', '-Wformat=2',
)
if get_option('strict')
  strict_args += cc.get_argument_syntax() == 'msvc' ? '/WX' : '-Werror'
endif

# A fused multiply-add would round scale and bias differently from one CPU to the next.
library_args = strict_args + cc.get_supported_arguments('-ffp-contract=off')
if host_machine.cpu_family() == 's390x'
  # In ISO mode, GCC would do float arithmetic in double there.
  library_args += cc.get_supported_arguments('-fexcess-precision=fast')
endif
# Position-independent code would otherwise keep GCC from inlining the library's own functions.
library_args += cc.get_supported_arguments('-fno-semantic-interposition')
# So that --gc-sections can drop what a program never calls.
library_args += cc.get_supported_arguments('-ffunction-sections', '-fdata-sections')
library_sources = files('version.c')

subdir('core/base')
subdir('core/layout')
subdir('core/device')
subdir('writer')
subdir('language')
subdir('shader')
subdir('emit')

vtxlayout = static_library('vtxlayout', library_sources,
  c_args: library_args,
  include_directories: [public_includes, private_includes],
  dependencies: libm,
  pic: true,
  install: not meson.is_subproject(),
)
vtxlayout_dep = declare_dependency(
  link_with: vtxlayout,
  include_directories: public_includes,
  dependencies: libm,
)
meson.override_dependency('vtxlayout', vtxlayout_dep)

if not meson.is_subproject()
  subdir('install')
endif
if get_option('cli').allowed()
  subdir('cli')
endif
