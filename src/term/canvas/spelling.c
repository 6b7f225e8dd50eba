#include "term/canvas/spelling.h"

#include "base/text.h"

#include <string.h>

/* Each of the characters on the left is spelled as on the right. */
static const char *const spellings[][2] = {
    {"─━═┄┈╌╴╶−–—", "-"}, {"│┃║╵╷▏▕", "|"}, {"┆┊╎⋮", ":"},  {"╭╮╰╯┌┐└┘├┤┬┴┼", "+"},
    {"·•∙×◆★", "*"},      {"░", "."},       {"▁▂", "_"},    {"▒▃▄▀", "="},
    {"█▓▅▆▇■▌▐", "#"},    {"●○◇□", "o"},    {"▲△↑", "^"},   {"▼▽↓", "v"},
    {"◀◂‹", "<"},         {"▶▸›", ">"},     {"′‘’", "'"},   {"“”", "\""},
    {"÷╱", "/"},          {"╲", "\\"},      {"≈", "~"},     {"✗", "x"},
    {"✓", "ok"},          {"→", "->"},      {"←", "<-"},    {"…⋯", "..."},
    {"≤", "<="},          {"≥", ">="},      {"≠", "!="},    {"±", "+/-"},
    {"½", "1/2"},         {"²", "^2"},      {"³", "^3"},    {"√", "sqrt"},
    {"∞", "inf"},         {"∂", "d"},       {"Σ∑", "sum"},  {"Δ∆", "Delta "},
    {"α", "alpha"},       {"β", "beta"},    {"δ", "delta"}, {"ε", "eps"},
    {"η", "eta"},         {"λ", "lambda"},  {"μµ", "mu"},   {"σ", "sigma"},
};

static void append_spelling(GString *out, gunichar character)
{
    char bytes[8] = {0};
    g_unichar_to_utf8(character, bytes);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (strstr(spellings[i][0], bytes)) {
            g_string_append(out, spellings[i][1]);
            return;
        }
    }
    gunichar base;
    g_unichar_fully_decompose(character, TRUE, &base, 1);
    if (text_char_width(character) > 0)
        g_string_append_c(out, base < 0x80 ? (char)base : '?');
}

char *spell_in_ascii(const char *text)
{
    GString *out = g_string_new("");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        if ((guchar)*at < 0x80)
            g_string_append_c(out, *at);
        else
            append_spelling(out, g_utf8_get_char(at));
    }
    return g_string_free(out, FALSE);
}
