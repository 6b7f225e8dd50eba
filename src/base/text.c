#include "base/text.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

/* GLib has a lock of its own here, but one that the thread sanitizer cannot see. */
const char *text_intern(const char *text)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const char *interned = g_intern_string(text);
    pthread_mutex_unlock(&lock);
    return interned;
}

static gboolean is_harmful(gunichar character)
{
    const GUnicodeType type = g_unichar_type(character);
    return type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
           type == G_UNICODE_PARAGRAPH_SEPARATOR || (character >= 0x202a && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

char *text_printable(const char *text)
{
    const char *plain = text;
    while (g_ascii_isprint(*plain))
        plain++;
    if (!*plain)
        return g_strdup(text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(out, is_harmful(character) ? '?' : character);
    }
    return g_string_free(out, FALSE);
}

int text_char_width(gunichar character)
{
    if (character < 0x300)
        return 1;
    if (g_unichar_iszerowidth(character))
        return 0;
    return g_unichar_iswide(character) ? 2 : 1;
}

int text_width(const char *text)
{
    int width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        width += text_char_width(g_utf8_get_char(at));
    return width;
}

char *text_fit(const char *text, int width)
{
    g_autofree char *safe = text_printable(text);
    if (text_width(safe) <= MAX(width, 0))
        return g_steal_pointer(&safe);
    const char *mark = width > 3 ? ".." : "";
    int room = width - (int)strlen(mark);
    const char *end = safe;
    while ((room -= text_char_width(g_utf8_get_char(end))) >= 0)
        end = g_utf8_next_char(end);
    return g_strdup_printf("%.*s%s", (int)(end - safe), safe, mark);
}

void text_append_column(GString *out, const char *text, int width)
{
    g_autofree char *fitted = text_fit(text, ABS(width));
    const int gap = ABS(width) - text_width(fitted);
    g_string_append_printf(out, "%*s%s%*s", width < 0 ? gap : 0, "", fitted, width < 0 ? 0 : gap,
                           "");
}

void text_append_wrapped(GString *out, const char *item, int indent, int width)
{
    const char *newline = strrchr(out->str, '\n');
    const int used = text_width(newline ? newline + 1 : out->str);
    if (used > indent && used + 1 + text_width(item) > width)
        g_string_append_printf(out, "\n%*s", indent, "");
    else if (used > indent)
        g_string_append_c(out, ' ');
    g_string_append(out, item);
}

void text_append_words(GString *out, const char *text, int indent, int width)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++)
        text_append_wrapped(out, *word, indent, width);
}

const char *text_plural(guint64 count)
{
    return count == 1 ? "" : "s";
}

static gboolean is_formula(const char *text)
{
    text += strspn(text, " ");
    if (!*text || !strchr("=+-@", *text))
        return FALSE;
    char *end;
    return !isfinite(g_ascii_strtod(text, &end)) || *end;
}

void text_append_csv(GString *out, const char *text)
{
    g_autofree char *safe = text_printable(text);
    g_autoptr(GString) cell = g_string_new(is_formula(safe) ? "'" : "");
    g_string_append(cell, safe);
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(out, strpbrk(safe, ",;\"") ? "\"%s\"" : "%s", cell->str);
}

void text_append_shell_word(GString *out, const char *word)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+.,/:=@%";
    if (*word && *word != '=' && !word[strspn(word, plain)]) {
        g_string_append(out, word);
        return;
    }
    g_autofree char *safe = text_printable(word);
    if (strcmp(safe, word) == 0) {
        g_autofree char *quoted = g_shell_quote(word);
        g_string_append(out, quoted);
        return;
    }
    /* Control characters are spelled out, so that they reach the shell and not the terminal. */
    g_autofree char *escaped = g_strescape(word, NULL);
    g_autoptr(GString) body = g_string_new(escaped);
    g_string_replace(body, "'", "\\047", 0);
    g_string_append_printf(out, "$'%s'", body->str);
}

NumberText number_exact(double value)
{
    NumberText number;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (g_ascii_strtod(number.text, NULL) == value)
            break;
    }
    return number;
}

NumberText number_short(double value, int digits)
{
    NumberText number;
    const double size = fabs(value);
    if (isnan(value)) {
        g_strlcpy(number.text, "NaN", sizeof number.text);
    } else if (size == 0) {
        g_strlcpy(number.text, "0", sizeof number.text);
    } else if (size < 1e-4 || size >= 1e7) {
        snprintf(number.text, sizeof number.text, "%.*e", digits - 1, value);
    } else {
        /* Rounding may carry into the next power of ten: 0.09999 is 0.100. */
        const double carried = size / (1 - 0.5 * pow(10, -digits));
        const int decimals = digits - 1 - (int)floor(log10(carried));
        snprintf(number.text, sizeof number.text, "%.*f", CLAMP(decimals, 0, 20), value);
    }
    return number;
}

double number_round_down(double value)
{
    const double decade = pow(10, floor(log10(value)));
    return decade * (value >= 5 * decade ? 5 : value >= 2 * decade ? 2 : 1);
}

NumberText number_grouped(gint64 value)
{
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, value);
    NumberText number = {{0}};
    char *out = number.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && digits[i - 1] != '-' && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return number;
}
