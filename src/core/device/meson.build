library_sources += files(
  'api.c',
  'attributes.c',
  'footprints.c',
  'formats.c',
  'locations.c',
  'uniform_check.c',
  'vertex_check.c',
)
