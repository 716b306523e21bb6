library_sources += files(
  'bounds.c',
  'indices.c',
  'rows.c',
  'topology.c',
)

subdir('kernels')
subdir('convert')
subdir('pixels')
subdir('records')
