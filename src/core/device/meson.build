library_sources += files(
  'api.c',
  'attributes.c',
  'footprints.c',
  'formats.c',
  'locations.c',
  'texture_format.c',
  'texture_gl.c',
  'texture_nearest.c',
  'texture_table.c',
  'uniform_check.c',
  'vertex_check.c',
)
