#include "cli/worksheet/handout.h"

#include "cli/worksheet/latex.h"
#include "term/canvas/spelling.h"

#include <string.h>

#define PAGE_WIDTH 79
#define INDENT 2

static char *plain(const Handout *handout, const char *text)
{
    g_autofree char *safe = text_printable(text);
    return handout->ascii ? spell_in_ascii(safe) : g_steal_pointer(&safe);
}

static int plain_width(const Handout *handout, const char *text)
{
    g_autofree char *spelled = plain(handout, text);
    return text_width(spelled);
}

static void append_text(const Handout *handout, const char *text)
{
    if (handout->format == FORMAT_LATEX) {
        latex_append_text(handout->out, text);
        return;
    }
    g_autofree char *safe = plain(handout, text);
    for (const char *at = safe; *at; at++) {
        if (handout->format == FORMAT_MARKDOWN && strchr("\\`*_[]<>|$&#~^@", *at))
            g_string_append_c(handout->out, '\\');
        g_string_append_c(handout->out, *at);
    }
}

static void append_heading(const Handout *handout, const char *text, int level)
{
    static const char *const before[][2] = {[FORMAT_TEXT] = {"", ""},
                                            [FORMAT_MARKDOWN] = {"# ", "## "},
                                            [FORMAT_LATEX] = {"\\section*{", "\\subsection*{"}};
    g_string_append(handout->out, before[handout->format][level]);
    append_text(handout, text);
    if (handout->format == FORMAT_TEXT) {
        g_autofree char *rule = g_strnfill(plain_width(handout, text), level == 0 ? '=' : '-');
        g_string_append_printf(handout->out, "\n%s", rule);
    }
    g_string_append(handout->out, handout->format == FORMAT_LATEX ? "}\n\n" : "\n\n");
}

void handout_begin(const Handout *handout, const char *title)
{
    if (handout->format == FORMAT_LATEX)
        g_string_append(handout->out, "\\documentclass[fleqn]{article}\n"
                                      "\\usepackage{amsmath}\n"
                                      "\\usepackage[margin=2cm]{geometry}\n"
                                      "\\setlength{\\parindent}{0pt}\n"
                                      "\\setlength{\\parskip}{1ex}\n"
                                      "\\setlength{\\jot}{1.2ex}\n"
                                      "\\begin{document}\n\n");
    append_heading(handout, title, 0);
}

void handout_end(const Handout *handout)
{
    if (handout->format == FORMAT_LATEX)
        g_string_append(handout->out, "\\end{document}\n");
    else
        g_string_truncate(handout->out, handout->out->len - 1);
}

void handout_name_line(const Handout *handout)
{
    if (handout->format == FORMAT_LATEX)
        g_string_append(handout->out, "Name: \\underline{\\hspace{20em}}\n\n");
    else
        handout_paragraph(handout, "Name: ________________________________________");
}

void handout_heading(const Handout *handout, const char *text)
{
    append_heading(handout, text, 1);
}

void handout_paragraph(const Handout *handout, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    int column = 0;
    for (char **word = words; *word; word++) {
        const int width = plain_width(handout, *word);
        /* In Markdown a new line that began with "-" or "1." would start a list. */
        if (handout->format != FORMAT_MARKDOWN && column > 0 && column + 1 + width > PAGE_WIDTH) {
            g_string_append_c(handout->out, '\n');
            column = 0;
        } else if (column > 0) {
            g_string_append_c(handout->out, ' ');
            column++;
        }
        append_text(handout, *word);
        column += width;
    }
    g_string_append(handout->out, "\n\n");
}

static void plain_table(const Handout *handout, const GPtrArray *cells, guint columns,
                        gboolean named)
{
    g_autofree int *widths = g_new0(int, columns);
    for (guint i = 0; i < cells->len; i++)
        widths[i % columns] = MAX(widths[i % columns], plain_width(handout, cells->pdata[i]));
    for (guint i = 0; i < cells->len; i++) {
        const gboolean last = i % columns == columns - 1;
        const int gap =
            last && named ? 0 : widths[i % columns] - plain_width(handout, cells->pdata[i]);
        g_string_append_printf(handout->out, "%*s", INDENT + gap, "");
        append_text(handout, cells->pdata[i]);
        g_string_append(handout->out, last ? "\n" : "");
    }
}

static void append_math(GString *out, const char *text)
{
    g_string_append_c(out, '$');
    latex_append_math(out, text);
    g_string_append_c(out, '$');
}

static void marked_table(const Handout *handout, const GPtrArray *cells, guint columns,
                         gboolean named)
{
    const gboolean latex = handout->format == FORMAT_LATEX;
    g_autoptr(GString) alignments = g_string_new(NULL);
    for (guint column = 0; column < columns; column++) {
        const gboolean left = named && column == columns - 1;
        g_string_append(alignments, latex ? (left ? "l" : "r") : left ? "|:--" : "|--:");
    }
    if (latex)
        g_string_append_printf(handout->out, "\\begin{tabular}{%s}\n", alignments->str);
    for (guint i = 0; i < cells->len; i++) {
        const gboolean last = i % columns == columns - 1;
        g_string_append(handout->out, latex ? "" : "| ");
        const char *cell = cells->pdata[i];
        if ((last && named) || !*cell)
            append_text(handout, cell);
        else
            append_math(handout->out, cell);
        g_string_append(handout->out, latex ? (last ? " \\\\\n" : " & ") : last ? " |\n" : " ");
        if (i == columns - 1)
            g_string_append_printf(handout->out, latex ? "\\hline\n" : "%s|\n", alignments->str);
    }
    g_string_append(handout->out, latex ? "\\end{tabular}\n" : "");
}

void handout_table(const Handout *handout, const GPtrArray *cells, guint columns, gboolean named)
{
    g_assert(columns > 0);
    (handout->format == FORMAT_TEXT ? plain_table : marked_table)(handout, cells, columns, named);
    g_string_append_c(handout->out, '\n');
}

void handout_givens(const Handout *handout, const GArray *givens)
{
    const gboolean marked = handout->format != FORMAT_TEXT;
    g_autoptr(GString) line = g_string_new("Given:");
    for (guint i = 0; i < givens->len; i++) {
        const Operand *given = &g_array_index(givens, Operand, i);
        g_autofree char *text =
            g_strdup_printf("%s = %s", given->symbol, number_of_operand(given).text);
        g_string_append(line, i > 0 ? "; " : " ");
        if (marked)
            append_math(line, text);
        else
            g_string_append(line, text);
    }
    if (marked)
        g_string_append_printf(handout->out,
                               handout->format == FORMAT_LATEX ? "\\par\\medskip %s\n" : "%s\n\n",
                               line->str);
    else
        handout_paragraph(handout, "%s", line->str);
}

/* Rows of plain text that an equation is being set into. */
typedef struct {
    const Handout *handout;
    GPtrArray *rows; /* of GString */
} TextRows;

static int measure_on_page(void *context, const char *text)
{
    return plain_width(((TextRows *)context)->handout, text);
}

static void free_row(void *row)
{
    g_string_free(row, TRUE);
}

static void place_on_page(void *context, const EquationSpan *span)
{
    const TextRows *page = context;
    while ((int)page->rows->len <= span->row)
        g_ptr_array_add(page->rows, g_string_new(NULL));
    GString *row = page->rows->pdata[span->row];
    g_autofree char *text = plain(page->handout, span->text);
    g_string_append_printf(row, "%*s%s", span->column - text_width(row->str), "", text);
}

static void plain_equation(const Handout *handout, const Equation *equation, gboolean blank)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(free_row);
    TextRows page = {handout, rows};
    const Typesetter setter = {PAGE_WIDTH - INDENT, measure_on_page, place_on_page, &page, blank};
    equation_set(equation, &setter);
    for (guint i = 0; i < rows->len; i++) {
        char *row = g_strchomp(((GString *)rows->pdata[i])->str);
        if (*row)
            g_string_append_printf(handout->out, "%*s%s\n", INDENT, "", row);
    }
}

void handout_equation(const Handout *handout, const Equation *equation, gboolean blank)
{
    const gboolean latex = handout->format == FORMAT_LATEX;
    if (handout->format == FORMAT_TEXT) {
        plain_equation(handout, equation, blank);
        g_string_append_c(handout->out, '\n');
        return;
    }
    g_string_append(handout->out, latex ? "\\begin{align*}\n" : "$$\n\\begin{aligned}\n");
    latex_append_equation(handout->out, equation, blank);
    g_string_append(handout->out, latex ? "\\end{align*}\n" : "\\end{aligned}\n$$\n\n");
}
