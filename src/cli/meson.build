# A project that only links the library does not pay for the command, unless it asks.
if meson.is_subproject() and not get_option('cli').enabled()
  subdir_done()
endif

vtxlayout_command = executable('vtxlayout',
  files(
    'check.c', 'escape.c', 'files.c', 'input.c', 'json.c', 'main.c', 'map.c', 'options.c',
    'reflection.c', 'report.c', 'structs.c', 'style.c', 'svg.c', 'system.c', 'text.c',
  ),
  c_args: strict_args + exact_float_args,
  # For two helpers of core/base that are all in their headers.
  include_directories: private_includes,
  dependencies: vtxlayout_dep,
  install: true,
)
meson.override_find_program('vtxlayout', vtxlayout_command)
