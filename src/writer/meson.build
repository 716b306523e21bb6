library_sources += files(
  'bounds.c',
  'indices.c',
  'rows.c',
)

subdir('kernels')
subdir('convert')
subdir('records')
