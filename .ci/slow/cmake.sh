# The library in CMake projects, and as a shared library.

stage_cmake() {
    check "CMake" python3 -B tests/package/check_cmake.py
    check "meson's shared library" python3 -B tests/package/check_shared.py
}
