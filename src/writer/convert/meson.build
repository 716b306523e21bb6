library_sources += files(
  'conversion.c',
  'float_mode.c',
  'index_scan.c',
  'precise.c',
  'run.c',
  'swizzle.c',
)
