test('device',
  executable('test_device',
    'main.c', 'attributes.c', 'copies.c', 'footprints.c', 'locations.c',
    'texture_format.c', 'uniform_check.c', 'vertex_check.c',
    dependencies: test_dep,
  ),
  suite: 'device',
)
