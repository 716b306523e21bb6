gpu_tests = get_option('gpu_tests')
driver = static_library('driver', 'driver.c',
  c_args: '-DGPU_TESTS_REQUIRED=@0@'.format(gpu_tests.enabled().to_int()),
  build_by_default: false,
)

# Opens a headless WebGPU device: #include "gpu/wgpu_device.h". Not found where wgpu is not.
wgpu_device_dep = wgpu
if wgpu.found()
  wgpu_device_dep = declare_dependency(
    link_with: static_library('wgpu_device', 'wgpu_device.c', link_with: driver, dependencies: wgpu),
    include_directories: include_directories('..'),
    dependencies: wgpu,
  )
endif

not_found = dependency('', required: false)

if not meson.is_cross_build()
  vulkan = dependency('vulkan', required: gpu_tests)
  opengl = dependency('opengl', required: gpu_tests)
  egl = dependency('egl', required: gpu_tests)
  glslang = find_program('glslangValidator', required: gpu_tests)
  spirv_val = find_program('spirv-val', required: gpu_tests)
  if gpu_tests.enabled() and not wgpu.found()
    error('gpu_tests needs wgpu-native: set wgpu_prefix')
  endif

  trials = static_library('gpu_trials', 'block_trial.c', 'texture_trial.c', 'vertex_trial.c',
    'format_trial.c', '../writer/model/number.c', '../writer/model/pixel.c',
    '../writer/model/place.c', '../writer/model/srgb.c',
    dependencies: test_dep,
    build_by_default: false,
  )
  gpu_test_dep = declare_dependency(link_with: [trials, driver], dependencies: test_dep)

  # Mesa leaks as it draws. The other suites watch the library's own allocations.
  driver_environment = environment()
  driver_environment.append('ASAN_OPTIONS', 'detect_leaks=0', separator: ':')
  on_a_driver = {'suite': 'gpu', 'timeout': 180, 'env': driver_environment}

  if vulkan.found() and glslang.found() and spirv_val.found()
    vulkan_test = executable('vulkan_test',
      'vulkan.c', 'vulkan_device.c', 'vulkan_formats.c', 'vulkan_pipeline.c',
      'vulkan_reflection.c', 'spirv_tools.c',
      c_args: [
        '-DGLSLANG="@0@"'.format(glslang.full_path()),
        '-DSPIRV_VAL="@0@"'.format(spirv_val.full_path()),
        '-DBUILD_DIR="@0@"'.format(meson.current_build_dir()),
      ],
      dependencies: [gpu_test_dep, vulkan],
    )
    test('vulkan', vulkan_test, kwargs: on_a_driver)
  else
    test('vulkan', skip, args: 'needs Vulkan, glslangValidator and spirv-val', suite: 'gpu')
  endif

  if opengl.found() and egl.found()
    opengl_test = executable('opengl_test', 'opengl.c', 'opengl_formats.c',
      dependencies: [gpu_test_dep, opengl, egl],
    )
    test('opengl', opengl_test, kwargs: on_a_driver)
  else
    test('opengl', skip, args: 'needs OpenGL and EGL', suite: 'gpu')
  endif

  if wgpu.found() and gpu_tests.allowed()
    webgpu_test = executable('webgpu_test', 'webgpu.c', 'webgpu_formats.c', 'webgpu_reflection.c',
      dependencies: [gpu_test_dep, wgpu_device_dep],
    )
    test('webgpu', webgpu_test, kwargs: on_a_driver)
  else
    test('webgpu', skip, args: 'needs wgpu-native: set wgpu_prefix', suite: 'gpu')
  endif
endif
