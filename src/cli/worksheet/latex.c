#include "cli/worksheet/latex.h"

#include <string.h>

/* GitHub reads Markdown's escapes and emphasis before it reads the mathematics. So no backslash
 * here precedes punctuation, except to end a line, and no underscore follows a brace. */

#define LINE_CHARACTERS 54 /* about what fits across a page */

static const char *const symbols[][2] = {
    {"−", "-"},          {"·", "\\cdot "},       {"²", "^2"},
    {"∂", "\\partial "}, {"Δ", "\\Delta "},      {"α", "\\alpha "},
    {"β", "\\beta "},    {"δ", "\\delta "},      {"η", "\\eta "},
    {"λ", "\\lambda "},  {"ε", "\\varepsilon "},
};

static const char *symbol_at(const char *at)
{
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++)
        if (g_str_has_prefix(at, symbols[i][0]))
            return symbols[i][1];
    return NULL;
}

/* The accented letters that LaTeX's own fonts can build. */
static gboolean is_latin(gunichar character)
{
    return character >= 0xc0 && character <= 0x17e && g_unichar_isalpha(character) &&
           !g_utf8_strchr("ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų", -1, character);
}

void latex_append_text(GString *out, const char *text)
{
    g_autofree char *safe = text_printable(text);
    for (const char *at = safe; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (symbol_at(at))
            g_string_append_printf(out, "$%s$", symbol_at(at));
        else if (strchr("#$%&_{}", *at))
            g_string_append_printf(out, "\\%c", *at);
        else if (strchr("\\^~<>|\"`", *at))
            g_string_append_printf(out, "\\texttt{\\char%d}", *at);
        else if (strchr("-[]*", *at)) /* no ligature, and no argument to a line break */
            g_string_append_printf(out, "{%c}", *at);
        else if (character < 0x80 || is_latin(character))
            g_string_append_unichar(out, character);
        else
            g_string_append_printf(out, "{[U+%04X]}", character);
    }
}

/* "w[2]1,10" or "λ2" from just after its letter. */
static const char *append_indices(GString *out, const char *at)
{
    const int layer = *at == '[' ? (int)strcspn(at, "]") + 1 : 0;
    const int index = g_ascii_isdigit(at[layer]) ? (int)strspn(at + layer, G_CSET_DIGITS ",") : 0;
    if (index > 0)
        g_string_append_printf(out, "_{%.*s}", index, at + layer);
    if (layer > 0)
        g_string_append_printf(out, "^{%.*s}", layer, at);
    return at + layer + index;
}

static const char *append_number(GString *out, const char *at)
{
    const int length = (int)strspn(at, G_CSET_DIGITS ".");
    g_string_append_len(out, at, length);
    at += length;
    if (*at != 'e')
        return at;
    char *end;
    g_string_append_printf(out, "{\\times}10^{%ld}", strtol(at + 1, &end, 10));
    return end;
}

/* A function's name, or a word with the space that parts it from a neighbour. */
static const char *append_word(GString *out, const char *at, int length, gboolean after_space)
{
    if (at[length] == '(')
        g_string_append_printf(out, "\\mathrm{%.*s}", length, at);
    else
        g_string_append_printf(out, "\\text{%s%.*s}", after_space ? " " : "",
                               length + (at[length] == ' '), at);
    return at + length;
}

void latex_append_math(GString *out, const char *text)
{
    for (const char *at = text; *at;) {
        const int letters = (int)strspn(at, G_CSET_a_2_z G_CSET_A_2_Z);
        if (letters > 1) {
            at = append_word(out, at, letters, at > text && at[-1] == ' ');
        } else if (g_ascii_isdigit(*at)) {
            at = append_number(out, at);
        } else if (*at == '#') {
            char *end;
            g_string_append_printf(out, "{}^{\\sharp %ld}", strtol(at + 1, &end, 10));
            at = end;
        } else {
            g_string_append_len(out, symbol_at(at) ? symbol_at(at) : at, symbol_at(at) ? -1 : 1);
            const gboolean named = g_unichar_isalpha(g_utf8_get_char(at));
            at = g_utf8_next_char(at);
            at = named ? append_indices(out, at) : at;
        }
    }
}

static void append_side(GString *out, const Equation *equation, gboolean numbers)
{
    int column = 0;
    g_string_append(out, " &= ");
    for (guint i = 0; i < equation->pieces->len; i++) {
        const EquationPiece *piece = &g_array_index(equation->pieces, EquationPiece, i);
        const char *text = numbers ? piece->number : piece->operand.symbol;
        if (piece->may_break && column > LINE_CHARACTERS) {
            g_string_append(out, " \\\\\n &\\quad ");
            column = 0;
        }
        /* Braces keep a power apart from the indices before it. */
        const gboolean whole = piece->operand.role != ROLE_OPERATOR;
        const gboolean exponent = numbers && whole && *text != '(' && strstr(text, "e-");
        g_string_append(out, exponent ? "(" : whole ? "{" : "");
        latex_append_math(out, text);
        g_string_append(out, exponent ? ")" : whole ? "}" : "");
        column += text_width(text) + (exponent ? 4 : 0);
    }
}

void latex_append_equation(GString *out, const Equation *equation, gboolean blank)
{
    latex_append_math(out, equation->left.symbol);
    append_side(out, equation, FALSE);
    if (*equation->reference)
        g_string_append_printf(out, " \\qquad \\text{(%s)}", equation->reference);
    if (blank) {
        g_string_append(out, " \\\\\n &= \\underline{\\hspace{28em}}\n");
        return;
    }
    g_string_append(out, " \\\\\n");
    append_side(out, equation, TRUE);
    g_string_append(out, " = \\mathbf{");
    latex_append_math(out, equation->result.text);
    g_string_append(out, "}\n");
}
