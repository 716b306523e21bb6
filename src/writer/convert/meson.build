library_sources += files(
  'chain.c',
  'conversion.c',
  'float_mode.c',
  'wide.c',
)
