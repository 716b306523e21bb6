# The page of examples/web, in headless Chromium.

debian=(make chromium npm=npm)

stage_web() {
    check "the page" env VTX_WEB_DIR="$build" tests/web/run
}
