#include "system.h"

#include "escape.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
/* This one needs windows.h first. */
#include <shellapi.h>
#define PATH_SEPARATORS "/\\"
#else
#include <unistd.h>
#define PATH_SEPARATORS "/"
#endif

static bool places_come_first;

void start_complaints_with_places(void) {
    places_come_first = true;
}

static VTX_PRINTF(2, 0) void put_complaint(vtx_origin origin, const char *format,
                                           va_list arguments) {
    char line[4096];
    vsnprintf(line, sizeof line, format, arguments);
    if (!origin.file || !places_come_first)
        fputs("vtxlayout: ", stderr);
    if (origin.file) {
        put_printable(stderr, origin.file);
        if (origin.line != 0)
            fprintf(stderr, ":%" PRIu32 ":%" PRIu32, origin.line, origin.column);
        fputs(": ", stderr);
    }
    put_printable(stderr, line);
    fputc('\n', stderr);
}

void complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_complaint((vtx_origin){0}, format, arguments);
    va_end(arguments);
}

void complain_at(vtx_origin origin, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_complaint(origin, format, arguments);
    va_end(arguments);
}

void complain_of(const char *file, const vtx_error *error) {
    complain_at((vtx_origin){error->file ? error->file : file, error->line, error->column}, "%s%s",
                places_come_first ? "error: " : "", error->message + error->reason);
}

void exit_without_memory(void) {
    complain("out of memory");
    exit(EXIT_BAD_INPUT);
}

static void *or_exit(void *memory) {
    if (!memory)
        exit_without_memory();
    return memory;
}

void *allocate(size_t count, size_t size) {
    return or_exit(calloc(count ? count : 1, size));
}

void *reallocate(void *memory, size_t count, size_t size) {
    return or_exit(count <= SIZE_MAX / size ? realloc(memory, count * size) : NULL);
}

char *join_text(const char *start, size_t length, const char *end) {
    char *text = allocate(length + strlen(end) + 1, 1);
    memcpy(text, start, length);
    memcpy(text + length, end, strlen(end) + 1);
    return text;
}

size_t directory_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !strchr(PATH_SEPARATORS, path[length - 1]))
        length--;
    return length;
}

void append(phrase *to, const char *format, ...) {
    const size_t length = strlen(to->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(to->text + length, sizeof to->text - length, format, arguments);
    va_end(arguments);
}

#ifdef _WIN32
static UINT console_code_page;

/* The console outlives the process, and would keep the code page. */
static void restore_console(void) {
    SetConsoleOutputCP(console_code_page);
}

char **start_process(int *argc, char **argv) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    console_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
    wchar_t **wide = or_exit(CommandLineToArgvW(GetCommandLineW(), argc));
    argv = allocate((size_t)*argc + 1, sizeof *argv);
    for (int i = 0; i < *argc; i++) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        argv[i] = allocate((size_t)size, 1);
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, argv[i], size, NULL, NULL);
    }
    LocalFree(wide);
    return argv;
}

static bool open_terminal(void) {
    HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}
#else
char **start_process(int *argc, char **argv) {
    (void)argc;
    return argv;
}

static bool open_terminal(void) {
    return isatty(STDOUT_FILENO);
}
#endif

bool terminal_takes_color(void) {
    const char *declined = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    if ((declined && *declined) || (terminal && strcmp(terminal, "dumb") == 0))
        return false;
    return open_terminal();
}
