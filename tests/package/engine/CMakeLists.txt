# A C++ project with flags of its own, which takes the library from LIBRARY_URL or LIBRARY_FOLDER.
cmake_minimum_required(VERSION 3.18)
project(engine CXX)

set(CMAKE_CXX_STANDARD 17)
add_compile_options(-Wall -Wextra -Wpadded -Wswitch-enum -Wold-style-cast -Werror -ffast-math)

if(LIBRARY_URL)
  include(FetchContent)
  FetchContent_Declare(vtxlayout GIT_REPOSITORY ${LIBRARY_URL} GIT_TAG HEAD SOURCE_SUBDIR src)
  FetchContent_MakeAvailable(vtxlayout)
else()
  add_subdirectory("${LIBRARY_FOLDER}/src" vtxlayout)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE vtxlayout::vtxlayout)
install(TARGETS game)

if(VTXLAYOUT_CLI)
  add_custom_target(version ALL vtxlayout::command --version > version.txt)
endif()
