strict_args = cc.get_supported_arguments(
  '-Wconversion', '-Wsign-conversion', '-Wshadow', '-Wvla', '-Wcast-qual', '-Wundef',
  '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wdouble-promotion', '-Wformat=2',
)
if host_machine.system() == 'windows' and cc.get_id() == 'gcc'
  strict_args += '-Wno-float-conversion' # MinGW's isfinite and signbit macros trip it
endif
if get_option('strict')
  strict_args += cc.get_argument_syntax() == 'msvc' ? '/WX' : '-Werror'
endif

# A project that is built with -ffast-math would otherwise be refused: see exact_floats.h.
exact_float_args = cc.get_supported_arguments('-fno-fast-math', '-ffp-contract=off')
library_args = strict_args + exact_float_args
if host_machine.cpu_family() == 's390x'
  # In ISO mode, GCC would do float arithmetic in double there.
  library_args += cc.get_supported_arguments('-fexcess-precision=fast')
endif
# Position-independent code would otherwise keep GCC from inlining the library's own functions.
if cc.get_id() != 'emscripten' # which passes the check, and then warns that the flag is unused
  library_args += cc.get_supported_arguments('-fno-semantic-interposition')
endif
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

# The archive is built in any case, as tests call the library's private functions.
linkage = get_option('default_library')
vtxlayout = static_library('vtxlayout', library_sources,
  c_args: library_args,
  include_directories: [public_includes, private_includes],
  dependencies: libm,
  gnu_symbol_visibility: 'hidden',
  pic: true,
  install: linkage != 'shared' and not meson.is_subproject(),
)
public_library = vtxlayout
if linkage != 'static'
  # Elsewhere the headers' visibility pragma says what is exported; only Windows reads this list.
  exports = custom_target(output: 'vtxlayout.def',
    command: [find_program('install/list-exports'), '@OUTPUT@'],
    input: vtxlayout, # so that it is made again when a header changes
  )
  version = meson.project_version().split('.')
  public_library = shared_library('vtxlayout',
    link_whole: vtxlayout,
    dependencies: libm,
    vs_module_defs: exports,
    version: meson.project_version(),
    # Structs may grow in any release, so a program needs the one that it was compiled against.
    soversion: version[0] + '.' + version[1],
    install: true,
  )
endif
vtxlayout_dep = declare_dependency(
  link_with: public_library,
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
