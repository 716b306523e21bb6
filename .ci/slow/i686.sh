# The library's suites on 32-bit x86, with the x87's floats.

stage_i686() {
    under_qemu i386
}
