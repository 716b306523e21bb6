# src/ under clang-cl at /W4, for Windows on x86-64 and on Arm. It is compiled and not linked, as
# Microsoft's libraries are not free.

conda=(clang=23)

cl_flags=(--driver-mode=cl /std:c11 /W4 /WX /Iinclude /Isrc
    -imsvc/usr/share/mingw-w64/include /FI.ci/cross/clang-cl.h)

# usage: compile_sources CLANG PROCESSOR FLAG...
compile_sources() {
    git ls-files 'src/*.c' | xargs "$1" "${cl_flags[@]}" "--target=$2-pc-windows-msvc" "${@:3}"
}

# Microsoft's intrinsics name a system register by a number, which the assembly spells out.
manages_fpcr() {
    "$conda_prefix/bin/clang" "${cl_flags[@]}" --target=aarch64-pc-windows-msvc /O1 /c \
        "/Fo$build/" "/Fa$build/float_mode.s" src/writer/convert/float_mode.c &&
        grep -E 'mrs\s+x[0-9]+, FPCR' "$build/float_mode.s" &&
        grep -E 'msr\s+FPCR' "$build/float_mode.s"
}

stage_clang-cl() {
    rm -rf "$build"
    mkdir "$build"
    check "x86-64" compile_sources "$conda_prefix/bin/clang" x86_64 /O1 /c "/Fo$build/"
    check "x86-64, with Debian's older clang" compile_sources clang x86_64 /O1 /Zs
    check "Arm" compile_sources "$conda_prefix/bin/clang" aarch64 /O1 /Zs
    check "Arm's float mode" manages_fpcr
}
