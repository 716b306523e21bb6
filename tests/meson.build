python = find_program('support/run_python.py')
# Stands in for a suite whose tool is absent: test('name', skip, args: 'what is missing').
skip = find_program('skip')
test_data_dir = meson.current_source_dir() / 'data'

# For the tests that compile programs of their own and link them to this build's archive.
instrumentation_args = get_option('b_coverage') ? ['--coverage'] : []
if get_option('b_sanitize') != 'none'
  instrumentation_args += '-fsanitize=' + get_option('b_sanitize')
endif
compile_command = cc.cmd_array() + instrumentation_args

subdir('support')
subdir('core/layout')
subdir('core/device')
subdir('language')
subdir('writer')
subdir('gpu')
subdir('shader')
subdir('shader/source')
subdir('emit')
subdir('cli')
subdir('adapters')
subdir('draw')
subdir('headers')
subdir('cpp')
subdir('unity')
subdir('docs')
subdir('examples')
subdir('package')
subdir('release')
subdir('fuzz')
subdir('bench')
subdir('bench/pixels')
subdir('sprites')
