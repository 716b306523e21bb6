# MinGW's programs under wine: the library's suites, the command, and Direct3D 11 and 12.

debian=(wine wine64 g++-mingw-w64-x86-64-win32 xz-utils=xz)

stage_wine() {
    .ci/build-cmocka "$build-cmocka" x86_64-w64-mingw32-{ar,gcc}
    # MinGW's macros paste the suffix that cert-dcl16-c objects to.
    check clang-tidy clang-tidy --quiet '--checks=-clang-analyzer-*,-cert-dcl16-c' \
        tests/draw/d3d1{1,2}.c tests/adapters/d3d11.c -- --target=x86_64-w64-mingw32 -std=c11 \
        -Iinclude -Isrc -Itests -D_UINTPTR_T -isystem "$build-cmocka/include"
    setup --cross-file=.ci/cross/{mingw,wine}.ini --cross-file="$build-cmocka/cross.ini" \
        "${no_outside_tools[@]}" -Dexamples=disabled -Doptimization=1

    # Wine reads file names in the locale's encoding, and would offer to download Mono and Gecko.
    export WINEPREFIX=$build-prefix WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8
    xvfb-run -a sh -c 'wineboot --init && wineserver --wait'
    runner=(xvfb-run -a "${runner[@]}")
    run_tests "${library_suites[@]}" --suite={draw,paths}
    wineserver --wait
}
