project('vtxlayout', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: [
    'c_std=c11', 'warning_level=3', 'buildtype=debugoptimized', 'default_library=static',
  ],
)

cc = meson.get_compiler('c')
libm = cc.find_library('m', required: false)
public_includes = include_directories('include')
private_includes = include_directories('src')

subdir('src')

build_examples = false
build_tests = false
if not meson.is_subproject()
  # wgpu-native ships no pkg-config file.
  wgpu_prefix = get_option('wgpu_prefix')
  wgpu = dependency('', required: false)
  if wgpu_prefix != ''
    wgpu = declare_dependency(
      dependencies: cc.find_library('wgpu_native', dirs: wgpu_prefix / 'lib'),
      compile_args: ['-isystem', wgpu_prefix / 'include'],
      link_args: '-Wl,-rpath,' + wgpu_prefix / 'lib',
    )
  endif

  build_examples = get_option('examples').allowed()
  if build_examples
    subdir('examples')
  endif

  cmocka = dependency('cmocka', required: false)
  # Without pkg-config, only the compiler can find it.
  if not cmocka.found()
    cmocka = cc.find_library('cmocka', has_headers: 'cmocka.h', required: get_option('tests'))
  endif
  build_tests = cmocka.found() and get_option('tests').allowed()
  if build_tests
    subdir('tests')
  endif
endif

summary({
  'Command': is_variable('vtxlayout_command'),
  'Examples': build_examples,
  'Tests': build_tests,
}, bool_yn: true)
