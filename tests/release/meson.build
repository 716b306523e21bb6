if meson.is_cross_build() or host_machine.system() == 'windows'
  subdir_done()
endif

old_sprites = []
if get_variable('build_sprites', false)
  old_sprites = [
    '--sprites', '-isystem', wgpu_prefix / 'include', '-L' + wgpu_prefix / 'lib',
    '-Wl,-rpath,' + wgpu_prefix / 'lib', '-lwgpu_native',
  ]
endif
test('examples of 0.1.0', python,
  args: [files('check_release.py'), vtxlayout, compile_command, old_sprites],
  suite: 'package',
  timeout: 120,
)
