/* Dates from evenly spaced rows are compared in pairs, so a few mistyped ones do no harm. Only
 * their order matters, and so no calendar is needed. */
#include "data/infer/dates.h"

#include "data/infer/kinds.h"

#define SAMPLE_SIZE 200
#define MOST_PARTS 6 /* year, month, day, hour, minute and second */
#define WORDS_TRIED 50

#define WEEKDAY "((mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+)?"
#define MONTH                                                                      \
    "(jan(uary?)?|feb(ruary?)?|mar(ch)?|apr(il)?|may|jun[ei]?|jul[yi]?|aug(ust)?|" \
    "sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)\\.?"
#define DAY "\\d\\d?(st|nd|rd|th|\\.)?"
#define YEAR "(\\d\\d){1,2}"
#define TIME "\\d\\d?:\\d\\d([:.,]\\d+)*( ?[ap]m)?( ?(z|[a-z]{2,3}t|utc|[-+]\\d\\d:?(\\d\\d)?))?"

/* A day of the week may come before any of these, and a time after it. */
static const char *const date_patterns[] = {
    "\\d{4}([-/.])\\d\\d?\\g-1\\d\\d?",                   /* 2024-01-31 */
    "\\d\\d?([-/.])\\d\\d?\\g-1" YEAR,                    /* 31.01.24 or 1/31/2024 */
    "(19|20)\\d\\d[-/m](0\\d|1[0-2])",                    /* 2024-01 */
    "(0?\\d|1[0-2])[-/](19|20)\\d\\d",                    /* 01/2024 */
    "\\d{8}(?=t)",                                        /* 20240131T120000 */
    "\\d{4}[- ]?q[1-4]",                                  /* 2024 Q1 */
    "\\d{4}[- /]" MONTH "([- /]\\d\\d?)?",                /* 2024-Jan-31 */
    "\\d{4}[年년] ?\\d\\d?[月월]( ?\\d\\d?[日일])?",      /* 2024年1月31日 */
    DAY "[- /]?" MONTH "[- /,]*" YEAR,                    /* 31 January 2024 or 31JAN24 */
    MONTH "([- ]" DAY ",?[- ]\\d{4}|[- ]\\d{4}|-\\d\\d)", /* January 31, 2024 or Jan-24 */
    MONTH " +\\d\\d? " TIME " \\d{4}",                    /* Jan 31 12:00:00 2024 */
    "\\d\\d?:\\d\\d:\\d\\d",                              /* 12:00:00 */
    NULL,
};

/* The dates that release 1.1.0 knew. The runs that it saved have any others as inputs. */
#define FIRST_MONTH "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?"
static const char first_pattern[] =
    "^((\\d{4}([-/.])\\d\\d?\\g-1\\d\\d?|\\d\\d?([-/.])\\d\\d?\\g-1" YEAR
    "|(19|20)\\d\\d[-/](0\\d|1[0-2])|\\d{8}(?=t)|\\d\\d?[- /]" FIRST_MONTH "[- /,]+" YEAR
    "|" FIRST_MONTH "[- ](\\d\\d?,?[- ])?\\d{4}|\\d{4}[- ]?q[1-4])"
    "([t ,]+(\\d\\d?:\\d\\d([:.,]\\d+)*( ?[ap]m)?( ?(z|utc|gmt|[-+]\\d\\d:?(\\d\\d)?))?|\\d{6}))?"
    "|\\d\\d?:\\d\\d:\\d\\d)$";

GRegex *dates_pattern_new(gboolean first_rules)
{
    if (first_rules)
        return g_regex_new(first_pattern, G_REGEX_CASELESS, 0, NULL);
    g_autofree char *dates = g_strjoinv("|", (char **)date_patterns);
    g_autofree char *pattern =
        g_strdup_printf("^" WEEKDAY "(%s)([t ,]+(" TIME "|\\d{6}))?$", dates);
    return g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
}

gboolean dates_recognize(const GRegex *pattern, const Levels *words)
{
    const int count = MIN(words->count, WORDS_TRIED);
    int dates = 0;
    for (int i = 0; i < count; i++)
        dates += g_regex_match(pattern, words->names[i * words->count / count], 0, NULL);
    return dates > 0 && dates * 10 >= count * 9;
}

/* The numbers in a date, as they are written. */
typedef struct {
    double parts[MOST_PARTS];
    int count, date_parts; /* the others are the time of day */
    int month;             /* if it is written as a word, from 1; otherwise 0 */
    char half_day;         /* the a of am or the p of pm; otherwise NUL */
} DateParts;

static void read_word(DateParts *date, const char *word)
{
    static const char months[] = "janfebmaraprmayjunjulaugsepoctnovdec";
    for (size_t m = 0; m < 12; m++)
        if (g_ascii_strncasecmp(word, months + 3 * m, 3) == 0)
            date->month = (int)m + 1;
    if (g_ascii_tolower(word[1]) == 'm')
        date->half_day = g_ascii_tolower(*word);
}

static DateParts take_apart(const char *text)
{
    DateParts date = {.date_parts = MOST_PARTS};
    for (const char *at = text; *at;) {
        const size_t digits = strspn(at, "0123456789");
        if (g_ascii_isalpha(*at) && (at == text || !g_ascii_isalpha(at[-1])))
            read_word(&date, at);
        if (digits > 0 && at[digits] == ':')
            date.date_parts = MIN(date.date_parts, date.count);
        if (digits > 0 && date.count < MOST_PARTS)
            date.parts[date.count++] = (double)g_ascii_strtoull(at, NULL, 10);
        at += MAX(digits, 1);
    }
    const double year = date.parts[MAX(date.count, 1) - 1];
    if (date.month && date.date_parts == 1 && year > 1000) { /* it comes after the time */
        memmove(date.parts + 2, date.parts + 1, (MOST_PARTS - 2) * sizeof *date.parts);
        date.parts[date.date_parts++] = year;
    }
    date.date_parts = MIN(MIN(date.date_parts, date.count), 3);
    return date;
}

/* 01/02/2024 may be in January or in February, so each reading is tried in turn. */
typedef enum { DAY_FIRST, MONTH_FIRST, YEAR_FIRST, DATE_ORDER_COUNT } DateOrder;

/* A number that is larger for a later date. */
static double sort_key(const DateParts *date, DateOrder order)
{
    const double *part = date->parts;
    const int last = MAX(date->date_parts, 1) - 1;
    if (part[0] > 31)
        order = YEAR_FIRST;
    double year = date->date_parts == 0 ? 0 : part[order == YEAR_FIRST ? 0 : last];
    double month = date->month, day = 0;
    if (last > 0 && date->month) {
        day = part[order == YEAR_FIRST ? last : 0];
    } else if (last > 0) {
        month = part[order != MONTH_FIRST];
        day = last < 2 ? 0 : part[order == YEAR_FIRST ? 2 : order == MONTH_FIRST];
    }
    if (order != YEAR_FIRST && year < 100)
        year += year < 69 ? 2000 : 1900;
    const double *time = part + date->date_parts;
    const double hour = date->half_day ? fmod(time[0], 12) + 12 * (date->half_day == 'p') : time[0];
    return ((((year * 13 + month) * 32 + day) * 24 + hour) * 60 + time[1]) * 60 + time[2];
}

/* 1 if the keys rise, -1 if they fall, and otherwise 0. */
static int direction_of(const double *keys, size_t count)
{
    size_t rising = 0, falling = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t k = i + 1; k < count; k++) {
            rising += keys[k] > keys[i];
            falling += keys[k] < keys[i];
        }
    const size_t pairs = count * (count - 1) / 2, out_of_order = MIN(rising, falling);
    if (count < FEW_ROWS || out_of_order * 50 > pairs || (rising + falling) * 5 < pairs * 3)
        return 0;
    return rising > falling ? 1 : -1;
}

/* A very long column lists only its first words, and the order is judged by those. */
static gboolean has_date(Cell cell)
{
    return cell_is_number(cell) || cell_word(cell) >= WORD_FIRST;
}

static int direction_of_column(const Table *table, int column, RowSet rows)
{
    size_t dated = 0;
    for (size_t i = 0; i < rows.count; i++)
        dated += has_date(table_row(table, rows.list[i])[column]);
    const size_t wanted = MIN(dated, SAMPLE_SIZE);
    double keys[DATE_ORDER_COUNT][SAMPLE_SIZE];
    size_t count = 0;
    for (size_t i = 0, seen = 0; i < rows.count && count < wanted; i++) {
        const Cell cell = table_row(table, rows.list[i])[column];
        if (!has_date(cell) || seen++ < count * dated / wanted)
            continue;
        const char *word = table_word(table, rows.list[i], column);
        const DateParts date = take_apart(word ? word : "");
        for (int order = 0; order < DATE_ORDER_COUNT; order++)
            keys[order][count] = cell_is_number(cell) ? table_number(table, rows.list[i], column)
                                                      : sort_key(&date, (DateOrder)order);
        count++;
    }
    int direction = 0;
    for (int order = 0; order < DATE_ORDER_COUNT && !direction; order++)
        direction = direction_of(keys[order], count);
    return direction;
}

/* As in 20240131. A float may have rounded the day by one. */
static gboolean is_compact_date(double number)
{
    const int digits = number >= 19000101 && number <= 21001231 ? (int)number : 0;
    return digits == number && digits / 100 % 100 <= 12 && digits % 100 <= 32 &&
           digits % 10000 >= 100;
}

/* Dates may also be numbers, such as the seconds since 1970 in a column that is named for them. */
static gboolean holds_dates(const Dataset *dataset, int column)
{
    const Variable *variable = &dataset->columns[column];
    if (variable->role == ROLE_TARGET || kinds_is_mostly_empty(variable))
        return FALSE;
    return variable->holds_dates ||
           (is_compact_date(variable->summary.min) && is_compact_date(variable->summary.max)) ||
           (variable->summary.min >= 10000 && variable->summary.words == 0 &&
            g_regex_match_simple("(^|[^a-z])(date|day|time)", variable->name, G_REGEX_CASELESS, 0));
}

int dates_find_order(const Dataset *dataset, gboolean *newest_first)
{
    for (int c = 0; c < dataset->width; c++) {
        const int direction = holds_dates(dataset, c)
                                  ? direction_of_column(dataset->table, c, dataset->rows[SET_TRAIN])
                                  : 0;
        *newest_first = direction < 0;
        if (direction)
            return c;
    }
    return -1;
}
