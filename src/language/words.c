#include "language/words.h"

#include <string.h>

static bool matches(const char *pattern, const char *name);

/* `choice` is just after the "(". */
static bool matches_choice(const char *choice, const char *name) {
    const char *rest = strchr(choice, ')') + 1;
    while (choice < rest) {
        const size_t length = strcspn(choice, "|)");
        if (strncmp(choice, name, length) == 0 && matches(rest, name + length))
            return true;
        choice += length + 1;
    }
    return false;
}

static bool matches(const char *pattern, const char *name) {
    for (; *pattern != ' ' && *pattern != '\0'; pattern++, name++) {
        if (*pattern == '*')
            return true;
        if (*pattern == '(')
            return matches_choice(pattern + 1, name);
        if (*pattern == '^' ? *name < 'A' || *name > 'Z' : *name != *pattern)
            return false;
    }
    return *name == '\0';
}

bool vtx_is_listed(const char *list, const char *name) {
    for (const char *pattern = list; pattern; pattern = strchr(pattern, ' ')) {
        pattern += *pattern == ' ';
        if (matches(pattern, name))
            return true;
    }
    return false;
}
