if not build_examples or host_machine.system() == 'windows'
  subdir_done()
endif

foreach name, program : examples
  test(name, python,
    args: ['-B', files('test_small.py'), program, 'Examples.test_' + name],
    suite: 'examples',
  )
endforeach

if stb.found()
  test('texture_upload', python, args: ['-B', files('test_texture_upload.py'), texture_upload],
    suite: 'examples',
  )
elif not meson.is_cross_build()
  test('texture_upload', skip, args: 'needs stb_image', suite: 'examples')
endif

test('pack_mesh', python,
  args: [
    '-B', files('test_pack_mesh.py'), pack_mesh,
    'BuiltIn', 'Output', assimp.found() ? [] : 'WithoutAssimp',
  ],
  suite: 'examples',
  timeout: 120,
)

if meson.is_cross_build() or get_option('assimp').disabled()
  subdir_done()
endif

engine_model = '/usr/share/assimp/models/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb'
if assimp.found() and import('fs').exists(engine_model)
  test('pack_mesh_models', python,
    args: ['-B', files('test_models.py'), pack_mesh],
    env: {'ENGINE_MODEL': engine_model},
    suite: 'examples',
    timeout: 120,
  )
else
  assert(not get_option('assimp').enabled(),
    'The tests of pack_mesh need @0@ (assimp-testmodels)'.format(engine_model))
  test('pack_mesh_models', skip, args: 'needs assimp and its test models', suite: 'examples')
endif
