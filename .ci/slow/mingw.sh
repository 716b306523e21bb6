# The library, the command and the examples, compiled and linked for Windows.

stage_mingw() {
    setup --cross-file=.ci/cross/mingw.ini "${no_outside_tools[@]}" -Dtests=disabled
    check "the build" ninja -k0 -C "$build"
}
