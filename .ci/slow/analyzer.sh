# clang-tidy's analyzer at its full depth. The stage `tidy` follows fewer paths.

stage_analyzer() {
    CC=clang CXX=clang++ setup "${everything[@]}"
    check "the analyzer" .ci/lint analyze "$build"
}
