/* Colours and tables for the terminal. */
#ifndef CLI_STYLE_H
#define CLI_STYLE_H

#include "system.h"

#define BOLD "1"
#define FAINT "2"
#define PADDING_STYLE "31"
#define ADVICE_STYLE "32"

#define MAX_NAME_COLUMNS 56

typedef struct terminal {
    FILE *out;
    bool color;
} terminal;

/* "0" ends a style. */
void set_style(const terminal *to, const char *style);
void put_styled(const terminal *to, const char *style, const char *text);

#define MAX_TABLE_COLUMNS 5

typedef struct table {
    const char *headings[MAX_TABLE_COLUMNS]; /* up to the first NULL */
    size_t number_columns;                   /* so many at the left are aligned to the right */
    size_t row_count;
    const void *rows;
    /* Appends to the empty cells of one row. */
    void (*fill)(const void *rows, size_t row, phrase *cells);
} table;

void put_table(const terminal *to, const table *content);

#endif
