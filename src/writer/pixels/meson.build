library_sources += files(
  'fields.c',
  'layout.c',
  'plan.c',
  'steps.c',
)
