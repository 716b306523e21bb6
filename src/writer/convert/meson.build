library_sources += files(
  'by_index.c',
  'conversion.c',
  'float_mode.c',
  'index_scan.c',
  'precise.c',
  'run.c',
  'swizzle.c',
  'weight_sum.c',
)
