#include "ui/lesson/wording.h"

#include "base/error.h"
#include "ui/lesson/prose.h"

#include <math.h>
#include <string.h>

#define STAND_IN "000000"
#define NAME_END " .,()*/<>=:"

typedef struct {
    const char *at;
    const Scope *scope;
    gboolean lacks_page;
    GError **error;
} Reader;

static gboolean take(Reader *reader, const char *word)
{
    reader->at += strspn(reader->at, " ");
    const gboolean found = g_str_has_prefix(reader->at, word);
    reader->at += found ? strlen(word) : 0;
    return found;
}

static gboolean expected(const Reader *reader, const char *what)
{
    return *reader->at ? fail_with(reader->error, "expected %s at '%.20s'", what, reader->at)
                       : fail_with(reader->error, "expected %s at the end", what);
}

static gboolean take_number(Reader *reader, double *number)
{
    take(reader, "");
    char *end;
    *number = g_ascii_strtod(reader->at, &end);
    if (end == reader->at || g_ascii_isalpha(*reader->at) || !isfinite(*number))
        return FALSE;
    reader->at = end;
    *number /= take(reader, "%") ? 100 : 1;
    return TRUE;
}

static char *take_name(Reader *reader)
{
    const size_t length = strcspn(reader->at, NAME_END);
    reader->at += length;
    return g_strndup(reader->at - length, length);
}

static Value setting_of(const Run *run, const char *name)
{
    g_autofree char *raw = settings_get(&run->settings, setting_id(setting_find(name)));
    g_autofree char *text = text_fit(raw, 16);
    char *end;
    Value value = {g_ascii_strtod(raw, &end), ""};
    if (*end || end == raw)
        value.number = NAN;
    const gboolean count = setting_find(name)->type == TYPE_INTEGER && !isnan(value.number);
    g_strlcpy(value.text, count ? number_grouped(llround(value.number)).text : text,
              sizeof value.text);
    return value;
}

/* A name, and the moment that it speaks of: NULL when only checking. */
static char *read_name(Reader *reader, const Moment **moment)
{
    const Scope *scope = reader->scope;
    g_autofree char *name = take_name(reader);
    *moment = scope->now;
    if (!*name) {
        expected(reader, "a name or a number");
        return NULL;
    }
    if (*reader->at != '.')
        return g_steal_pointer(&name);
    guint page;
    if (!g_ptr_array_find_with_equal_func((GPtrArray *)scope->pages, name, g_str_equal, &page)) {
        fail_with(reader->error, "no earlier page is named [%s]", name);
        return NULL;
    }
    *moment = scope->now ? &scope->earlier[page] : NULL;
    reader->at++;
    return take_name(reader);
}

static gboolean look_up(Reader *reader, const char *name, const Moment *moment,
                        const double *arguments, int count, Value *value)
{
    const Fact *fact = fact_find(name, count);
    if (!fact && (count > 0 || !setting_find(name)))
        return fail_with(reader->error,
                         "there is no value named '%s%s': 'man 5 mlpscope' lists them", name,
                         count ? "(...)" : "");
    *value = (Value){NAN, ""};
    if (moment && moment->snapshot)
        *value =
            fact ? fact_value(fact, moment, arguments) : setting_of(moment->snapshot->run, name);
    reader->lacks_page |= moment && !moment->snapshot;
    return TRUE;
}

/* A number, or a name that takes no arguments. */
static gboolean read_argument(Reader *reader, double *number)
{
    if (take_number(reader, number))
        return TRUE;
    const Moment *moment;
    Value value = {NAN, ""};
    g_autofree char *name = read_name(reader, &moment);
    const gboolean found = name && look_up(reader, name, moment, number, 0, &value);
    *number = value.number;
    return found;
}

/* A number, a fact or a setting; the last two perhaps of an earlier page. */
static gboolean read_operand(Reader *reader, Value *value)
{
    if (take_number(reader, &value->number)) {
        g_strlcpy(value->text, number_exact(value->number).text, sizeof value->text);
        return TRUE;
    }
    const Moment *moment;
    g_autofree char *name = read_name(reader, &moment);
    if (!name)
        return FALSE;
    double arguments[FACT_MOST_ARGUMENTS];
    int count = 0;
    while (count < FACT_MOST_ARGUMENTS && take(reader, count ? "," : "("))
        if (!read_argument(reader, &arguments[count++]))
            return FALSE;
    if (count > 0 && !take(reader, ")"))
        return expected(reader, "')'");
    return look_up(reader, name, moment, arguments, count, value);
}

static gboolean read_term(Reader *reader, Value *value)
{
    if (!read_operand(reader, value))
        return FALSE;
    const gboolean times = take(reader, "*");
    if (!times && !take(reader, "/"))
        return TRUE;
    Value other = {0};
    if (!read_operand(reader, &other))
        return FALSE;
    const double number = times ? value->number * other.number : value->number / other.number;
    *value = (Value){isfinite(number) ? number : NAN, ""};
    const gboolean whole = (fabs(number) >= 10 || fabs(number - round(number)) < 1e-6) &&
                           fabs(number) < 1e12 && fabs(number) > 0.5;
    if (isfinite(number))
        g_strlcpy(value->text,
                  (whole ? number_grouped(llround(number)) : number_short(number, 2)).text,
                  sizeof value->text);
    return TRUE;
}

/* What stands between two braces: a term, and perhaps ":N" for so many decimals. */
static gboolean read_placeholder(const char *inside, const Scope *scope, Value *value,
                                 GError **error)
{
    Reader reader = {.at = inside, .scope = scope, .error = error};
    if (!read_term(&reader, value))
        return FALSE;
    if (take(&reader, ":")) {
        if (*reader.at < '0' || *reader.at > '6')
            return expected(&reader, "0 to 6 decimals");
        const char format[] = {'%', '.', *reader.at++, 'f', '\0'};
        if (!isnan(value->number))
            g_ascii_formatd(value->text, sizeof value->text, format, value->number);
    }
    if (!scope->now)
        g_strlcpy(value->text, STAND_IN, sizeof value->text);
    take(&reader, "");
    return !*reader.at || expected(&reader, "'}'");
}

char *wording_expand(const char *text, const Scope *scope, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    size_t sentence = 0;
    gboolean known = TRUE, in_key = FALSE;
    for (const char *at = text; *at; at++) {
        if (*at != '{') {
            in_key ^= *at == '`';
            g_string_append_c(out, *at == '`' ? *PROSE_KEY : *at);
        } else {
            const size_t length = strcspn(at, "}");
            g_autofree char *inside = g_strndup(at + 1, length - 1);
            Value value = {0};
            if (!(at[length] ? read_placeholder(inside, scope, &value, error)
                             : fail_with(error, "it has no closing '}'"))) {
                g_prefix_error(error, "{%.40s%s: ", inside, at[length] ? "}" : "");
                return NULL;
            }
            known &= *value.text != '\0';
            g_string_append_printf(out, PROSE_STRONG "%s" PROSE_STRONG, value.text);
            at += length;
        }
        if (!at[1] || (at[1] == ' ' && strchr(".?!", *at) && !in_key)) {
            sentence = known ? out->len : g_string_truncate(out, sentence)->len;
            known = TRUE;
        }
    }
    if (in_key) {
        fail_with(error, "a ` opens the name of a key, and none closes it");
        return NULL;
    }
    return g_strstrip(g_string_free(g_steal_pointer(&out), FALSE));
}

static gboolean read_comparison(Reader *reader, gboolean *holds)
{
    Value left = {0}, right = {0};
    reader->lacks_page = FALSE;
    if (!read_term(reader, &left))
        return FALSE;
    const gboolean less = take(reader, "<"), more = !less && take(reader, ">");
    const gboolean same = take(reader, "=");
    if (!less && !more && !same)
        return expected(reader, "<, <=, =, >= or >");
    if (!read_term(reader, &right))
        return FALSE;
    /* The curves are kept in single precision, where 90% is not 0.9. */
    const gboolean equal = fabs(left.number - right.number) <= 1e-7 * fabs(right.number);
    *holds &= reader->lacks_page || (equal  ? same
                                     : less ? left.number < right.number
                                            : more && left.number > right.number);
    return TRUE;
}

gboolean wording_judge(const char *claim, const Scope *scope, gboolean *holds, GError **error)
{
    Reader reader = {.at = claim, .scope = scope, .error = error};
    *holds = TRUE;
    do {
        if (!read_comparison(&reader, holds))
            return FALSE;
    } while (take(&reader, "and "));
    return !*reader.at || expected(&reader, "'and'");
}
