#include "term/key.h"

#include <string.h>

Key key_from_name(const char *name)
{
    static const struct {
        const char *name;
        Key key;
    } named[] = {
        {"Space", ' '},           {"Tab", KEYS_TAB},     {"Shift-Tab", KEYS_BACK_TAB},
        {"Enter", KEYS_ENTER},    {"Esc", KEYS_ESCAPE},  {"Backspace", KEYS_BACKSPACE},
        {"Delete", KEYS_DELETE},  {"Up", KEYS_UP},       {"Down", KEYS_DOWN},
        {"Left", KEYS_LEFT},      {"Right", KEYS_RIGHT}, {"PgUp", KEYS_PAGE_UP},
        {"PgDn", KEYS_PAGE_DOWN}, {"Home", KEYS_HOME},   {"End", KEYS_END},
    };
    if (g_utf8_strlen(name, -1) == 1)
        return g_utf8_get_char(name);
    if (g_str_has_prefix(name, "Ctrl-") && strlen(name) == 6)
        return KEYS_CONTROL(name[5]);
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        if (strcmp(named[i].name, name) == 0)
            return named[i].key;
    return 0;
}
