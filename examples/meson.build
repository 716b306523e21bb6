examples = {}
foreach name : ['quickstart', 'uniforms', 'check_shader']
  examples += {name: executable(name, name + '.c', dependencies: vtxlayout_dep)}
endforeach

# A cross build's pkg-config may answer for the build machine.
stb = dependency(meson.is_cross_build() ? '' : 'stb', required: false, include_type: 'system')
summary({'Image loading': stb.found()}, bool_yn: true)
if stb.found()
  texture_upload = executable('texture_upload', 'texture_upload.c',
    dependencies: [vtxlayout_dep, stb],
  )
endif

assimp = dependency('assimp', required: get_option('assimp'), include_type: 'system')
summary({'Model loading': assimp.found()}, bool_yn: true)
pack_mesh = executable('pack_mesh',
  files(
    'pack_mesh.c',
    'mesh/compact.c',
    'mesh/fail.c',
    'mesh/model.c',
    'mesh/pack.c',
    'mesh/report.c',
    'mesh/torus.c',
    host_machine.system() == 'windows' ? 'mesh/files_windows.c' : 'mesh/files_posix.c',
  ),
  assimp.found() ? files('mesh/load.c') : [],
  c_args: assimp.found() ? '-DHAVE_ASSIMP' : [],
  dependencies: [vtxlayout_dep, assimp, libm],
)

subdir('sprites')
