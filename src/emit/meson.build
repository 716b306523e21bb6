library_sources += files(
  'assertions.c',
  'c.c',
  'emit.c',
  'fit.c',
  'names.c',
  'plan.c',
  'shading.c',
)
