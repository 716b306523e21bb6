public_headers = meson.project_source_root() / 'include'
install_headers(public_headers / 'vtxlayout.h', public_headers / 'vtxlayout.hpp')
install_subdir(public_headers / 'vtxlayout', install_dir: get_option('includedir'))

import('pkgconfig').generate(public_library,
  description: 'GPU data layout: vertex buffers, uniform blocks and texture rows',
)

# Written from templates because meson's cmake module would need CMake installed. Directories
# inside the prefix are found from the package file's own place, so the prefix can be moved.
fs = import('fs')
cmake_dir = get_option('libdir') / 'cmake' / 'vtxlayout'
cmake_prefix = get_option('prefix')
if not fs.is_absolute(cmake_dir)
  cmake_prefix = '${CMAKE_CURRENT_LIST_DIR}'
  foreach level : cmake_dir.split('/')
    cmake_prefix = cmake_prefix / '..'
  endforeach
endif

# A DLL is installed beside the programs, and is linked through an import library.
is_dll = linkage != 'static' and host_machine.system() in ['windows', 'cygwin']
library_dir = get_option(is_dll ? 'bindir' : 'libdir')
import_library = cc.get_argument_syntax() == 'msvc' ? 'vtxlayout.lib' : 'libvtxlayout.dll.a'

cmake_values = {
  'PREFIX': cmake_prefix,
  'KIND': linkage == 'static' ? 'STATIC' : 'SHARED',
  'LIBRARY': '${_vtxlayout_prefix}' / library_dir / fs.name(public_library.full_path()),
  'IMPORT_LIBRARY': is_dll ? '${_vtxlayout_prefix}' / get_option('libdir') / import_library : '',
  'INCLUDE_DIR': '${_vtxlayout_prefix}' / get_option('includedir'),
  'LIBRARIES': libm.found() ? 'm' : '',
  'VERSION': meson.project_version(),
  'POINTER_SIZE': cc.sizeof('void *'),
}
foreach name : ['vtxlayout-config.cmake', 'vtxlayout-config-version.cmake']
  configure_file(input: name + '.in', output: name, configuration: cmake_values,
    install_dir: cmake_dir,
  )
endforeach
