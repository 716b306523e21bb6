test_includes = [include_directories('..'), private_includes]
test_data_define = '-DTEST_DATA_DIR="@0@"'.format(test_data_dir)
# Sanitizers and unoptimised code add to every frame.
stack_define = []
if get_option('b_sanitize') == 'none' and get_option('optimization') not in ['0', 'plain']
  stack_define = ['-DMEASURES_STACK']
endif

# Tests may call private functions, which a shared library hides.
archive_dep = declare_dependency(
  link_with: vtxlayout,
  include_directories: public_includes,
  dependencies: libm,
)

# Emscripten's threads need shared memory, which most pages do without.
threads = host_machine.system() == 'emscripten' ? [] : dependency('threads')

# None of it needs cmocka, so that fuzzers and benchmarks can link it too.
test_support = static_library('test_support',
  files('allocator.c', 'cases.c', 'declaration.c', 'guard.c', 'stack.c'),
  c_args: test_data_define,
  include_directories: test_includes,
  dependencies: [archive_dep, threads],
)
test_support_dep = declare_dependency(
  link_with: test_support,
  include_directories: test_includes,
  compile_args: [test_data_define, stack_define],
  dependencies: [archive_dep, threads],
)

# What every cmocka suite depends on. Tests may include the library's private headers.
test_dep = declare_dependency(dependencies: [test_support_dep, cmocka])
