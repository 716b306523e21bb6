library_sources += files(
  'conversion.c',
  'float_mode.c',
  'precise.c',
  'run.c',
)
