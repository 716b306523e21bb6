#include "style.h"

#include "escape.h"

void set_style(const terminal *to, const char *style) {
    if (to->color)
        fprintf(to->out, "\033[%sm", style);
}

void put_styled(const terminal *to, const char *style, const char *text) {
    set_style(to, style);
    put_printable(to->out, text);
    set_style(to, "0");
}

/* Row 0 is the headings. */
static void fill_row(const table *content, size_t row, phrase *cells) {
    for (size_t i = 0; i < MAX_TABLE_COLUMNS; i++) {
        cells[i].text[0] = '\0';
        if (row == 0 && content->headings[i])
            append(&cells[i], "%s", content->headings[i]);
    }
    if (row > 0)
        content->fill(content->rows, row - 1, cells);
}

static void put_row(FILE *out, const table *content, const phrase *cells, const int *widths) {
    int spaces = 0; /* held back, so that no line ends in them */
    for (size_t i = 0; i < MAX_TABLE_COLUMNS && content->headings[i]; i++) {
        const printable cell = make_printable(cells[i].text, PRINTABLE_MAX_COLUMNS);
        const int gap = widths[i] - cell.columns;
        spaces += 2 + (i < content->number_columns ? gap : 0);
        if (cell.columns > 0) {
            fprintf(out, "%*s%s", spaces, "", cell.text);
            spaces = 0;
        }
        spaces += i < content->number_columns ? 0 : gap;
    }
}

void put_table(const terminal *to, const table *content) {
    phrase cells[MAX_TABLE_COLUMNS];
    int widths[MAX_TABLE_COLUMNS] = {0};
    for (size_t row = 0; row <= content->row_count; row++) {
        fill_row(content, row, cells);
        for (size_t i = 0; i < MAX_TABLE_COLUMNS; i++) {
            const int columns = make_printable(cells[i].text, PRINTABLE_MAX_COLUMNS).columns;
            widths[i] = columns > widths[i] ? columns : widths[i];
        }
    }
    for (size_t row = 0; row <= content->row_count; row++) {
        fill_row(content, row, cells);
        if (row == 0)
            set_style(to, FAINT);
        put_row(to->out, content, cells, widths);
        if (row == 0)
            set_style(to, "0");
        fputc('\n', to->out);
    }
}
