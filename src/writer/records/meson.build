library_sources += files(
  'binding.c',
  'converter.c',
  'disjoint.c',
  'job.c',
  'misfit.c',
  'move.c',
  'planner.c',
  'program.c',
  'records.c',
  'value.c',
  'whole.c',
)
