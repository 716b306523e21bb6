library_sources += files(
  'c.c',
  'emit.c',
  'fit.c',
  'names.c',
  'plan.c',
  'shading.c',
)
