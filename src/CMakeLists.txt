# For add_subdirectory, and for FetchContent with SOURCE_SUBDIR src. It gives the target
# vtxlayout::vtxlayout. The tests and the examples are built by meson alone.
cmake_minimum_required(VERSION 3.16...3.31)

get_filename_component(include_dir ../include ABSOLUTE)
file(STRINGS "${include_dir}/vtxlayout.h" version_line REGEX "define VTX_VERSION_STRING")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(vtxlayout VERSION ${version} LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(VTXLAYOUT_CLI "Build the vtxlayout command, as vtxlayout::command" ${is_top_level})
option(VTXLAYOUT_INSTALL "Install libvtxlayout and its CMake package" ${is_top_level})
option(VTXLAYOUT_SIMD "Build libvtxlayout's vector kernels" ON)
if(is_top_level AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Every C file here is the library's, but for the command's and those of a build folder.
file(GLOB_RECURSE sources RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "CMakeFiles/")
set(command_sources ${sources})
list(FILTER command_sources INCLUDE REGEX "^cli/")
list(REMOVE_ITEM sources ${command_sources})

# The targets inherit the flags of the project that adds them. Its choice of warnings is meant for
# its own code, and -ffast-math would be refused: see core/base/exact_floats.h.
function(vtxlayout_set_up target)
  target_compile_features(${target} PRIVATE c_std_11)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
  target_include_directories(${target} BEFORE PRIVATE "${include_dir}" "${PROJECT_SOURCE_DIR}")
  if(MSVC)
    target_compile_options(${target} PRIVATE /WX- /fp:precise)
  elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -w -fno-fast-math -ffp-contract=off)
  endif()
endfunction()

add_library(vtxlayout ${sources})
add_library(vtxlayout::vtxlayout ALIAS vtxlayout)
vtxlayout_set_up(vtxlayout)
set_target_properties(vtxlayout PROPERTIES
  C_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(vtxlayout SYSTEM INTERFACE "$<BUILD_INTERFACE:${include_dir}>")
if(UNIX)
  target_link_libraries(vtxlayout PUBLIC m)
endif()
if(NOT VTXLAYOUT_SIMD)
  target_compile_definitions(vtxlayout PRIVATE VTX_NO_SIMD)
endif()

# These serve speed and size, and change no result. The meson files give the reason for each.
if(NOT MSVC AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(vtxlayout PRIVATE -ffunction-sections -fdata-sections -fno-math-errno)
endif()
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  target_compile_options(vtxlayout PRIVATE
    -ftree-vectorize -fno-trapping-math -fno-semantic-interposition)
endif()

# A DLL exports the functions that the public headers declare.
if(BUILD_SHARED_LIBS AND (WIN32 OR CYGWIN))
  file(GLOB headers "${include_dir}/vtxlayout.h" "${include_dir}/vtxlayout/*.h")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(exports "EXPORTS\n")
  foreach(header IN LISTS headers)
    file(READ "${header}" text)
    string(REGEX MATCHALL "\n[a-z][a-z0-9_ *]*[ *]vtx_[a-z0-9_]+\\(" declarations "${text}")
    list(FILTER declarations EXCLUDE REGEX "^\n(static|typedef)")
    list(TRANSFORM declarations REPLACE "^.*[ *](vtx_[a-z0-9_]+)\\($" "\\1\n")
    string(APPEND exports ${declarations})
  endforeach()
  file(GENERATE OUTPUT vtxlayout.def CONTENT "${exports}")
  target_sources(vtxlayout PRIVATE "${PROJECT_BINARY_DIR}/vtxlayout.def")
endif()

set(targets vtxlayout)
if(VTXLAYOUT_CLI)
  add_executable(vtxlayout_command ${command_sources})
  add_executable(vtxlayout::command ALIAS vtxlayout_command)
  vtxlayout_set_up(vtxlayout_command)
  set_target_properties(vtxlayout_command PROPERTIES
    OUTPUT_NAME vtxlayout EXPORT_NAME command PDB_NAME vtxlayout_command UNITY_BUILD OFF)
  target_link_libraries(vtxlayout_command PRIVATE vtxlayout)
  list(APPEND targets vtxlayout_command)
endif()

if(VTXLAYOUT_INSTALL)
  include(GNUInstallDirs)
  include(CMakePackageConfigHelpers)
  set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/vtxlayout")
  write_basic_package_version_file(vtxlayout-config-version.cmake COMPATIBILITY AnyNewerVersion)
  install(TARGETS ${targets} EXPORT vtxlayout INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(DIRECTORY "${include_dir}/" TYPE INCLUDE)
  install(EXPORT vtxlayout NAMESPACE vtxlayout:: FILE vtxlayout-config.cmake
    DESTINATION "${package_dir}")
  install(FILES "${PROJECT_BINARY_DIR}/vtxlayout-config-version.cmake" DESTINATION "${package_dir}")
endif()
