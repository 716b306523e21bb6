if meson.is_cross_build()
  subdir_done()
endif

# Listings that use an adapter need its graphics API's headers.
api_header_args = wgpu.found() ? ['-isystem', wgpu_prefix / 'include'] : []
foreach name : ['vulkan', 'DirectX-Headers', 'assimp']
  api = dependency(name, method: 'pkg-config', required: false)
  if api.found()
    flags = run_command('pkg-config', '--cflags', name, check: true).stdout()
    api_header_args += flags.replace('-I/', '-isystem/').split()
  endif
endforeach

test('listings', python,
  args: ['-B', files('check_listings.py'), 'c', vtxlayout, compile_command, api_header_args],
  suite: 'docs',
  timeout: 120,
)
if is_variable('cpp')
  test('C++ listings', python,
    args: ['-B', files('check_listings.py'), 'cpp', vtxlayout, cpp.cmd_array(), instrumentation_args],
    suite: 'docs',
    timeout: 120,
  )
endif
test('names', python, args: ['-B', files('check_names.py')], suite: 'docs')
test('links', python, args: ['-B', files('check_links.py')], suite: 'docs')
