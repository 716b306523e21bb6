# The sources and the amalgamation, compiled by hand with flags that could change the bytes.

stage_sources() {
    CC=gcc setup -D{tests,examples,cli}=disabled -Doptimization=1
    ninja -C "$build"
    check "hand-made builds" python3 -B tests/package/check_sources.py "$build/src/libvtxlayout.a"
}
