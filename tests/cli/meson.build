if not get_option('cli').allowed()
  subdir_done()
endif

test('cli', python,
  args: [files('test_command.py'), vtxlayout_command, meson.project_version()],
  suite: 'cli',
  timeout: 300,
)
foreach name : ['reflection', 'source']
  test('cli ' + name, python, args: [files(f'test_@name@.py'), vtxlayout_command], suite: 'cli',
    timeout: 300,
  )
endforeach
test('cli paths', python, args: [files('test_paths.py'), vtxlayout_command], suite: ['cli', 'paths'])

if not meson.is_cross_build()
  cli_has_build_tools = true
  foreach tool : ['meson', 'cmake', 'ninja', 'c++']
    cli_has_build_tools = cli_has_build_tools and find_program(tool, required: false).found()
  endforeach
  if cli_has_build_tools
    test('cli in builds', python,
      args: [files('test_builds.py'), vtxlayout_command, cc.cmd_array()],
      suite: 'cli',
      timeout: 300,
    )
  else
    test('cli in builds', skip, args: 'needs meson, CMake, ninja and a C++ compiler', suite: 'cli')
  endif

  cli_glslang = find_program('glslangValidator', required: get_option('shader_tests'))
  if cli_glslang.found()
    test('cli on compiled shaders', python,
      args: [files('test_compiled.py'), vtxlayout_command, cli_glslang.full_path(), cc.cmd_array()],
      suite: 'cli',
      timeout: 300,
    )
  else
    test('cli on compiled shaders', skip, args: 'needs glslangValidator', suite: 'cli')
  endif
endif
