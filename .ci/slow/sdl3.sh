# SDL3's GPU API through its adapter, on lavapipe.

conda=(sdl3=3.4)

stage_sdl3() {
    # Only SDL comes from conda-forge, and not the Vulkan loader that is installed beside it.
    mkdir -p "$build-pkgconfig"
    cp "$conda_prefix/lib/pkgconfig/sdl3.pc" "$build-pkgconfig"
    CC=clang PKG_CONFIG_PATH=$build-pkgconfig setup "${everything[@]}" \
        -D{examples,cli,fuzzers}=disabled -Doptimization=0
    check clang-tidy clang-tidy --quiet -p "$build" '--checks=-clang-analyzer-*' \
        tests/draw/{suite,sdl3}.c tests/adapters/sdl3.c
    run_tests --suite=sdl3
}
