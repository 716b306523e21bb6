# These build the library afresh, as a user would, and read the result with GNU binutils.
if meson.is_cross_build() or host_machine.system() != 'linux'
  subdir_done()
endif

missing_tools = []
foreach tool : ['meson', 'git', 'cmake', 'pkg-config', 'gcc', 'nm', 'size']
  if not find_program(tool, required: false).found()
    missing_tools += tool
  endif
endforeach

foreach name : ['install', 'wrap']
  if missing_tools.length() == 0
    test(name, python,
      args: ['-B', files(f'check_@name@.py')],
      env: {'CC': ' '.join(cc.cmd_array())},
      suite: 'package',
      timeout: 600,
      priority: 1,
    )
  else
    test(name, skip, args: ['needs', missing_tools], suite: 'package')
  endif
endforeach

test('set-up', python, args: files('check_setup.py'), suite: 'package')
