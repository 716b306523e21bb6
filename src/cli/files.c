#ifndef _WIN32
#define _XOPEN_SOURCE 700
#endif
#include "files.h"

#include "system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <vtxlayout.h>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#include <share.h>
#include <windows.h>

/* UTF-8 as the UTF-16 that Windows takes, for free(). */
static wchar_t *widen(const char *text) {
    const int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = allocate((size_t)length, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

static FILE *open_file(const char *path, bool for_writing) {
    wchar_t *wide = widen(path);
    FILE *stream = _wfsopen(wide, for_writing ? L"wb" : L"rb", _SH_DENYNO);
    free(wide);
    return stream;
}

static void remove_file(const char *path) {
    wchar_t *wide = widen(path);
    _wremove(wide);
    free(wide);
}

static file_identity identify_handle(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION info;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &info))
        return (file_identity){0};
    return (file_identity){true, info.dwVolumeSerialNumber,
                           (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow};
}

/* NULL is standard input. */
static file_identity identify(const char *path) {
    if (!path)
        return identify_handle(GetStdHandle(STD_INPUT_HANDLE));
    wchar_t *wide = widen(path);
    HANDLE handle =
        CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    free(wide);
    if (handle == INVALID_HANDLE_VALUE)
        return (file_identity){0};
    const file_identity identity = identify_handle(handle);
    CloseHandle(handle);
    return identity;
}

/* The file that a new one is to replace, for free(); NULL if the path is to be written directly. */
static char *file_to_replace(const char *path) {
    wchar_t *wide = widen(path);
    const bool is_new = GetFileAttributesW(wide) == INVALID_FILE_ATTRIBUTES;
    free(wide);
    return is_new || identify(path).is_regular ? join_text(path, strlen(path), "") : NULL;
}

static FILE *create_replacement(const char *temporary, const char *target) {
    (void)target;
    return open_file(temporary, true);
}

static bool replace_file(const char *temporary, const char *target) {
    wchar_t *from = widen(temporary);
    wchar_t *to = widen(target);
    const bool replaced = MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING);
    free(from);
    free(to);
    errno = EACCES; /* the usual reason; Windows does not set errno here */
    return replaced;
}

static long process_id(void) {
    return _getpid();
}
#else
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static FILE *open_file(const char *path, bool for_writing) {
    return fopen(path, for_writing ? "wb" : "rb");
}

static void remove_file(const char *path) {
    remove(path);
}

static file_identity identify(const char *path) {
    struct stat status;
    if ((path ? stat(path, &status) : fstat(STDIN_FILENO, &status)) != 0)
        return (file_identity){0};
    return (file_identity){S_ISREG(status.st_mode), (uint64_t)status.st_dev, status.st_ino};
}

/* A symbolic link stays, and the file behind it is replaced. */
static char *file_to_replace(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return join_text(path, strlen(path), "");
    return identify(path).is_regular && access(path, W_OK) == 0 ? realpath(path, NULL) : NULL;
}

static FILE *create_replacement(const char *temporary, const char *target) {
    signal(SIGXFSZ, SIG_IGN); /* past a size limit, fail the write and clean up */
    FILE *stream = fopen(temporary, "wbx");
    struct stat old;
    if (stream && stat(target, &old) == 0)
        fchmod(fileno(stream), old.st_mode & 0777);
    return stream;
}

static bool replace_file(const char *temporary, const char *target) {
    return rename(temporary, target) == 0;
}

static long process_id(void) {
    return getpid();
}
#endif

/* ---- reading ---- */

bool is_regular_file(const char *path) {
    return identify(path).is_regular;
}

static bool same_file(file_identity a, file_identity b) {
    return a.is_regular && b.is_regular && a.device == b.device && a.index == b.index;
}

static const loaded_file *find_loaded(const file_set *set, file_identity identity) {
    for (size_t i = 0; i < set->count; i++)
        if (same_file(set->files[i]->identity, identity))
            return set->files[i];
    return NULL;
}

static bool read_stream(FILE *stream, loaded_file *file) {
    for (size_t capacity = 4096;; capacity *= 2) {
        file->data = reallocate(file->data, capacity + 2, 1);
        file->size += fread(file->data + file->size, 1, capacity + 1 - file->size, stream);
        file->data[file->size] = '\0';
        if (file->size <= capacity || file->size > VTX_MAX_SHADER_SIZE)
            return !ferror(stream);
    }
}

const loaded_file *load_file(file_set *set, const char *path) {
    loaded_file file = {.is_standard_input = strcmp(path, "-") == 0};
    file.identity = identify(file.is_standard_input ? NULL : path);
    const loaded_file *known = find_loaded(set, file.identity);
    if (known)
        return known;
    FILE *stream = file.is_standard_input ? stdin : open_file(path, false);
    if (!stream)
        return NULL;
    const bool was_read = read_stream(stream, &file);
    const int reason = errno;
    if (!file.is_standard_input)
        fclose(stream);
    if (!was_read) {
        free(file.data);
        errno = reason;
        return NULL;
    }
    file.name = join_text("", 0, file.is_standard_input ? "<stdin>" : path);
    set->files = reallocate(set->files, set->count + 1, sizeof(loaded_file *));
    set->files[set->count] = allocate(1, sizeof file);
    *set->files[set->count] = file;
    return set->files[set->count++];
}

void free_files(file_set *set) {
    for (size_t i = 0; i < set->count; i++) {
        free(set->files[i]->name);
        free(set->files[i]->data);
        free(set->files[i]);
    }
    free(set->files);
}

/* ---- writing ---- */

static bool check_is_no_input(const char *path, const file_set *inputs) {
    const loaded_file *input = path ? find_loaded(inputs, identify(path)) : NULL;
    return !input || COMPLAIN("will not write %s: it is the input %s", path, input->name);
}

/* Complains with errno's reason unless it was written. */
static bool end_output(output_file *output, bool written) {
    if (!written)
        complain("cannot write %s: %s", output->path ? output->path : "standard output",
                 strerror(errno));
    if (!written && output->temporary && output->stream)
        remove_file(output->temporary);
    free(output->target);
    free(output->temporary);
    return written;
}

bool open_output(output_file *output, const char *path, const file_set *inputs) {
    *output = (output_file){.stream = stdout, .path = path};
    if (!path)
        return true;
    if (!check_is_no_input(path, inputs))
        return false;
    output->target = file_to_replace(path);
    if (output->target) {
        char name[48];
        snprintf(name, sizeof name, ".vtxlayout-%ld.tmp", process_id());
        output->temporary = join_text(output->target, directory_length(output->target), name);
    }
    output->stream = output->target ? create_replacement(output->temporary, output->target)
                                    : open_file(path, true);
    return output->stream || end_output(output, false);
}

bool close_output(output_file *output) {
    const bool failed_before = ferror(output->stream);
    const bool written = fclose(output->stream) == 0 && !failed_before &&
                         (!output->target || replace_file(output->temporary, output->target));
    return end_output(output, written);
}

static void put_make_path(FILE *out, const char *path) {
    for (; *path; path++) {
        if (strchr(" #$", *path))
            fputc(*path == '$' ? '$' : '\\', out);
        fputc(*path, out);
    }
}

bool write_depfile(const char *path, const char *target, const file_set *inputs) {
    if (strcmp(path, target) == 0 || same_file(identify(path), identify(target)))
        return COMPLAIN("will not write %s: --depfile and --output name one file", path);
    output_file output;
    if (!check_is_no_input(target, inputs) || !open_output(&output, path, inputs))
        return false;
    put_make_path(output.stream, target);
    fputc(':', output.stream);
    for (size_t i = 0; i < inputs->count; i++) {
        if (inputs->files[i]->is_standard_input)
            continue;
        fputs(" \\\n  ", output.stream);
        put_make_path(output.stream, inputs->files[i]->name);
    }
    fputc('\n', output.stream);
    return close_output(&output);
}
