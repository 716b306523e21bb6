if meson.is_cross_build()
  subdir_done()
endif
if not add_languages('cpp', required: false, native: false)
  test('C++17', skip, args: 'needs a C++ compiler (g++)', suite: 'cpp')
  subdir_done()
endif
cpp = meson.get_compiler('cpp')
if not cpp.has_header('glm/glm.hpp')
  test('C++17', skip, args: 'needs glm (libglm-dev)', suite: 'cpp')
  subdir_done()
endif

strict_cpp_args = cpp.get_supported_arguments(
  '-pedantic-errors', '-Wconversion', '-Wsign-conversion', '-Wshadow',
  get_option('strict') ? '-Werror' : [],
)
test('C++17',
  executable('test_cpp', 'cpp.cpp',
    # glm has its aligned types only with intrinsics.
    cpp_args: ['-DGLM_FORCE_INTRINSICS', strict_cpp_args],
    dependencies: [archive_dep, cmocka],
    override_options: ['cpp_std=c++17', 'cpp_eh=none', 'cpp_rtti=false', 'optimization=0'],
  ),
  suite: 'cpp',
)
test('misuse', python, args: [files('check_misuse.py'), cpp.cmd_array()], suite: 'cpp', timeout: 120)
