#include "lesson/wording.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

#define STAND_IN "000000"
#define GAP "______"
#define NAME_END " .,()*/<>=:"

typedef struct {
    const char *at;
    const Scope *scope;
    gboolean lacks_page;    /* it has met a page that the reader skipped */
    gboolean quotes_result; /* it has met a fact of an earlier page */
    GError **error;
} TermParser;

static gboolean take(TermParser *parser, const char *word)
{
    parser->at += strspn(parser->at, " ");
    const gboolean found = g_str_has_prefix(parser->at, word);
    parser->at += found ? strlen(word) : 0;
    return found;
}

static gboolean expected(const TermParser *parser, const char *what)
{
    return *parser->at ? fail_with(parser->error, "expected %s at '%.20s'", what, parser->at)
                       : fail_with(parser->error, "expected %s at the end", what);
}

static gboolean take_number(TermParser *parser, double *number)
{
    take(parser, "");
    char *end;
    *number = g_ascii_strtod(parser->at, &end);
    if (end == parser->at || g_ascii_isalpha(*parser->at) || !isfinite(*number))
        return FALSE;
    parser->at = end;
    *number /= take(parser, "%") ? 100 : 1;
    return TRUE;
}

static char *take_name(TermParser *parser)
{
    const size_t length = strcspn(parser->at, NAME_END);
    parser->at += length;
    return g_strndup(parser->at - length, length);
}

static FactValue setting_of(const Run *run, const char *name)
{
    g_autofree char *raw = settings_get(&run->settings, setting_id(setting_find(name)));
    g_autofree char *text = text_fit(raw, 16);
    char *end;
    FactValue value = {g_ascii_strtod(raw, &end), ""};
    if (*end || end == raw)
        value.number = NAN;
    const gboolean count = setting_find(name)->type == TYPE_INTEGER && !isnan(value.number);
    g_strlcpy(value.text, count ? number_grouped(llround(value.number)).text : text,
              sizeof value.text);
    return value;
}

/* A name, and the moment that it speaks of: NULL when only checking. */
static char *read_name(TermParser *parser, const Moment **moment)
{
    const Scope *scope = parser->scope;
    g_autofree char *name = take_name(parser);
    *moment = scope->now;
    if (!*name) {
        expected(parser, "a name or a number");
        return NULL;
    }
    if (*parser->at != '.')
        return g_steal_pointer(&name);
    guint page;
    if (!g_ptr_array_find_with_equal_func((GPtrArray *)scope->pages, name, g_str_equal, &page)) {
        fail_with(parser->error, "no earlier page is named [%s]", name);
        return NULL;
    }
    *moment = scope->now ? &scope->earlier[page] : NULL;
    parser->at++;
    return take_name(parser);
}

static gboolean look_up(TermParser *parser, const char *name, const Moment *moment,
                        const double *arguments, int count, FactValue *value)
{
    const Fact *fact = fact_find(name, count);
    if (!fact && (count > 0 || !setting_find(name)))
        return fail_with(parser->error,
                         "there is no value named '%s%s': 'man mlpscope-lesson' lists them", name,
                         count ? "(...)" : "");
    *value = (FactValue){NAN, ""};
    if (moment && moment->run)
        *value = fact ? fact_value(fact, moment, arguments) : setting_of(moment->run, name);
    parser->quotes_result |= fact && moment != parser->scope->now;
    parser->lacks_page |= moment && !moment->run;
    return TRUE;
}

/* A number, or a name that takes no arguments. */
static gboolean read_argument(TermParser *parser, double *number)
{
    if (take_number(parser, number))
        return TRUE;
    const Moment *moment;
    FactValue value = {NAN, ""};
    g_autofree char *name = read_name(parser, &moment);
    const gboolean found = name && look_up(parser, name, moment, number, 0, &value);
    *number = value.number;
    return found;
}

/* A number, a fact or a setting; the last two perhaps of an earlier page. */
static gboolean read_operand(TermParser *parser, FactValue *value)
{
    if (take_number(parser, &value->number)) {
        g_strlcpy(value->text, number_exact(value->number).text, sizeof value->text);
        return TRUE;
    }
    const Moment *moment;
    g_autofree char *name = read_name(parser, &moment);
    if (!name)
        return FALSE;
    double arguments[FACT_MOST_ARGUMENTS];
    int count = 0;
    while (count < FACT_MOST_ARGUMENTS && take(parser, count ? "," : "("))
        if (!read_argument(parser, &arguments[count++]))
            return FALSE;
    if (count > 0 && !take(parser, ")"))
        return expected(parser, "')'");
    return look_up(parser, name, moment, arguments, count, value);
}

static gboolean read_term(TermParser *parser, FactValue *value)
{
    if (!read_operand(parser, value))
        return FALSE;
    const gboolean times = take(parser, "*");
    if (!times && !take(parser, "/"))
        return TRUE;
    FactValue other = {0};
    if (!read_operand(parser, &other))
        return FALSE;
    const double number = times ? value->number * other.number : value->number / other.number;
    *value = (FactValue){isfinite(number) ? number : NAN, ""};
    const gboolean whole = (fabs(number) >= 10 || fabs(number - round(number)) < 1e-6) &&
                           fabs(number) < 1e12 && fabs(number) > 0.5;
    if (isfinite(number))
        g_strlcpy(value->text,
                  (whole ? number_grouped(llround(number)) : number_short(number, 2)).text,
                  sizeof value->text);
    return TRUE;
}

/* What stands between two braces: a term, and perhaps ":N" for so many decimals. */
static gboolean read_placeholder(const char *inside, const Scope *scope, FactValue *value,
                                 GError **error)
{
    TermParser parser = {.at = inside, .scope = scope, .error = error};
    if (!read_term(&parser, value))
        return FALSE;
    if (take(&parser, ":")) {
        if (*parser.at < '0' || *parser.at > '6')
            return expected(&parser, "0 to 6 decimals");
        const char format[] = {'%', '.', *parser.at++, 'f', '\0'};
        if (!isnan(value->number))
            g_ascii_formatd(value->text, sizeof value->text, format, value->number);
    }
    if (!scope->now || (scope->blank && parser.quotes_result))
        g_strlcpy(value->text, scope->now ? GAP : STAND_IN, sizeof value->text);
    take(&parser, "");
    return !*parser.at || expected(&parser, "'}'");
}

char *wording_expand(const char *text, const Scope *scope, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    size_t sentence = 0;   /* where the present one begins in `out` */
    gboolean known = TRUE; /* whether the run has every value of that sentence */
    gboolean in_key = FALSE;
    for (const char *at = text; at && *at; at++) {
        if (*at != '{') {
            in_key ^= *at == '`';
            g_string_append_c(out, *at == '`' ? *PROSE_KEY : *at);
        } else {
            const size_t length = strcspn(at, "}");
            g_autofree char *inside = g_strndup(at + 1, length - 1);
            FactValue value = {0};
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

static gboolean read_comparison(TermParser *parser, gboolean *holds)
{
    FactValue left = {0}, right = {0};
    parser->lacks_page = FALSE;
    if (!read_term(parser, &left))
        return FALSE;
    const gboolean less = take(parser, "<"), more = !less && take(parser, ">");
    const gboolean same = take(parser, "=");
    if (!less && !more && !same)
        return expected(parser, "<, <=, =, >= or >");
    if (!read_term(parser, &right))
        return FALSE;
    /* The curves are kept in single precision, where 90% is not 0.9. */
    const gboolean equal = fabs(left.number - right.number) <= 1e-7 * fabs(right.number);
    *holds &= parser->lacks_page || (equal  ? same
                                     : less ? left.number < right.number
                                            : more && left.number > right.number);
    return TRUE;
}

gboolean wording_judge(const char *claim, const Scope *scope, gboolean *holds, GError **error)
{
    TermParser parser = {.at = claim, .scope = scope, .error = error};
    *holds = TRUE;
    do {
        if (!read_comparison(&parser, holds))
            return FALSE;
    } while (take(&parser, "and "));
    return !*parser.at || expected(&parser, "'and'");
}
