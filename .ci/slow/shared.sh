# The library as a shared object, under the command and the examples.

stage_shared() {
    CC=gcc setup "${no_outside_tools[@]}" -Ddefault_library=shared -Doptimization=1
    run_tests --suite={cli,examples}
}
