library_sources += files(
  'fail.c',
  'memory.c',
  'pool.c',
  'text.c',
)
