# Emscripten's build, and the library's suites under Node on the SIMD kernels.

debian=(xz-utils=xz)
conda=(emscripten=4.0.9)

stage_emscripten() {
    check clang-tidy clang-tidy --quiet src/writer/kernels/wasm.c -- \
        --target=wasm32-wasi --sysroot=/usr -msimd128 -std=c11 -Iinclude -Isrc

    PATH=$conda_prefix/bin:$PATH
    .ci/build-cmocka "$build-cmocka" emar emcc
    setup --cross-file=.ci/cross/emscripten.ini --cross-file="$build-cmocka/cross.ini" \
        "${no_outside_tools[@]}" -Dsimd=enabled -Doptimization=1
    run_tests --suite={core,device,writer,shader,emit,paths}
}
