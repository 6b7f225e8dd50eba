/* Each read_ function here looks at the start of the parser's bytes. It returns how many of them
 * form one event, or UNFINISHED if more must arrive first. The syntax is that of ECMA-48. */
#include "term/input.h"

#include <stdlib.h>
#include <string.h>

#define ESC '\033'
#define UNFINISHED 0
#define MOST_PARAMETERS 32

#define ESCAPE_KEY_US 25000   /* an ESC that stays alone this long is the Esc key */
#define SPLIT_REPLY_US 400000 /* or this long, when it may be the start of a reply */
#define SEQUENCE_US 3000000   /* for the rest of what is surely a sequence */

/* ESC [, then perhaps one of < = > ?, then numbers between semicolons, then a final letter. */
typedef struct {
    char prefix, final;
    int count;
    int parameters[MOST_PARAMETERS];
} ControlSequence;

static Event key_event(Key key)
{
    return (Event){.kind = key ? EVENT_KEY : EVENT_NONE, .key = key};
}

static Event reply_event(ReplyKind kind, int value, int height)
{
    return (Event){.kind = EVENT_REPLY, .reply = {kind, value, height}};
}

/* Only the left button and the wheel are used. Columns and rows count from 1. */
static Event mouse_event(int code, int column, int row)
{
    enum { LEFT = 0, MODIFIERS = 4 | 8 | 16, WHEEL_UP = 64, WHEEL_DOWN = 65 };
    const int button = code & ~MODIFIERS, wheel = (button == WHEEL_UP) - (button == WHEEL_DOWN);
    if ((button != LEFT && !wheel) || column < 1 || row < 1)
        return key_event(0);
    return (Event){.kind = EVENT_MOUSE, .mouse = {column - 1, row - 1, wheel}};
}

static Key lettered_key(char letter)
{
    static const Key keys[128] = {
        ['A'] = KEYS_UP,   ['B'] = KEYS_DOWN, ['C'] = KEYS_RIGHT,    ['D'] = KEYS_LEFT,
        ['H'] = KEYS_HOME, ['F'] = KEYS_END,  ['Z'] = KEYS_BACK_TAB,
    };
    return keys[(guchar)letter];
}

static Key numbered_key(int number)
{
    static const Key keys[] = {
        [1] = KEYS_HOME,      [3] = KEYS_DELETE, [4] = KEYS_END, [5] = KEYS_PAGE_UP,
        [6] = KEYS_PAGE_DOWN, [7] = KEYS_HOME,   [8] = KEYS_END,
    };
    return number < (int)G_N_ELEMENTS(keys) ? keys[number] : 0;
}

/* In application mode a key of the numeric keypad sends ESC O and its own character plus 64. */
static Key keypad_key(char letter)
{
    if (letter >= 'j' && letter <= 'y')
        return letter - 64;
    return letter == 'M' ? KEYS_ENTER : letter == 'X' ? '=' : lettered_key(letter);
}

static gboolean lists_sixel(const ControlSequence *attributes)
{
    for (int i = 1; i < attributes->count; i++)
        if (attributes->parameters[i] == 4)
            return TRUE;
    return FALSE;
}

static Event interpret(const ControlSequence *sequence)
{
    const int *numbers = sequence->parameters;
    const char prefix = sequence->prefix, final = sequence->final;
    if (prefix == '<' && final == 'M')
        return mouse_event(numbers[0], numbers[1], numbers[2]);
    if (prefix == '?' && final == 'c')
        return reply_event(REPLY_ATTRIBUTES, lists_sixel(sequence), 0);
    if (prefix == '?' && final == 'S' && numbers[0] == 1 && numbers[1] == 0)
        return reply_event(REPLY_SIXEL_COLOURS, numbers[2], 0);
    if (prefix)
        return key_event(0);
    if (final == 't' && numbers[0] == 6)
        return reply_event(REPLY_CELL_SIZE, numbers[2], numbers[1]);
    return key_event(final == '~' ? numbered_key(numbers[0]) : lettered_key(final));
}

/* For ESC [ and ESC O. A control character breaks the sequence off, and is left for later. */
static int read_control_sequence(const InputParser *parser, Event *event)
{
    ControlSequence sequence = {.count = 1};
    for (int i = 2; i < parser->length; i++) {
        const char byte = parser->bytes[i];
        int *number = &sequence.parameters[sequence.count - 1];
        if (!g_ascii_isprint(byte))
            return i;
        if (g_ascii_isdigit(byte)) {
            *number = MIN(10 * *number + byte - '0', G_MAXINT16);
        } else if (byte == ';') {
            sequence.count = MIN(sequence.count + 1, MOST_PARAMETERS);
        } else if (strchr("<=>?", byte) || (byte == '[' && i == 2)) {
            sequence.prefix = byte; /* the Linux console's F1 is ESC [ [ A */
        } else if (byte >= '@' || (byte == '$' && !sequence.prefix)) {
            sequence.final = byte; /* rxvt ends shifted keys with $ */
            *event = parser->bytes[1] == 'O' ? key_event(keypad_key(byte)) : interpret(&sequence);
            return i + 1;
        }
    }
    return UNFINISHED;
}

/* The old form of a mouse report: ESC [ M and three bytes, each 32 more than its number. */
static int read_old_mouse_report(const InputParser *parser, Event *event)
{
    const guchar *bytes = (const guchar *)parser->bytes;
    if (parser->length < 6)
        return UNFINISHED;
    *event = mouse_event(bytes[3] - 32, bytes[4] - 32, bytes[5] - 32);
    return 6;
}

/* The reply is "]11;rgb:RRRR/GGGG/BBBB", with one to four digits in each part. */
static Event background_event(const char *reply)
{
    g_auto(GStrv) parts = g_strsplit_set(reply, ":/", -1);
    if (g_strv_length(parts) < 4)
        return key_event(0);
    int rgb = 0;
    for (int i = 1; i <= 3; i++) {
        const char digits[] = {parts[i][0], parts[i][strlen(parts[i]) > 1], '\0'};
        rgb = rgb << 8 | (int)(strtoul(digits, NULL, 16) & 0xff);
    }
    return reply_event(REPLY_BACKGROUND, rgb, 0);
}

/* For ESC ], ESC _ and ESC P: text that ends with BEL or with ESC \. */
static int read_string(const InputParser *parser, Event *event)
{
    int end = 2;
    while ((guchar)parser->bytes[end] >= ' ')
        end++;
    const char *ending = parser->bytes + end;
    if (end + (*ending == ESC) >= parser->length)
        return UNFINISHED;
    g_autofree char *text = g_strndup(parser->bytes + 1, end - 1);
    if (g_str_has_prefix(text, "]11;rgb"))
        *event = background_event(text);
    else if (g_str_has_prefix(text, "_G") && g_str_has_suffix(text, ";OK"))
        *event = reply_event(REPLY_KITTY, TRUE, 0);
    return end + (*ending == '\a' ? 1 : g_str_has_prefix(ending, "\033\\") ? 2 : 0);
}

/* The third byte tells a reply from the Esc key followed by ], _ or P. */
static gboolean starts_string(const char *bytes)
{
    return (bytes[1] == ']' && g_ascii_isdigit(bytes[2])) || (bytes[1] == '_' && bytes[2] == 'G') ||
           (bytes[1] == 'P' && bytes[2] && strchr("01>!", bytes[2]));
}

static int read_escape(const InputParser *parser, Event *event)
{
    const char *bytes = parser->bytes;
    if (parser->length == 1 || (parser->length == 2 && strchr("]_P", bytes[1])))
        return UNFINISHED;
    if (g_str_has_prefix(bytes, "\033[M"))
        return read_old_mouse_report(parser, event);
    if (bytes[1] == '[' || bytes[1] == 'O')
        return read_control_sequence(parser, event);
    if (starts_string(bytes))
        return read_string(parser, event);
    *event = key_event(KEYS_ESCAPE);
    return 1;
}

static int read_character(const InputParser *parser, Event *event)
{
    const gunichar character = g_utf8_get_char_validated(parser->bytes, parser->length);
    if (character == (gunichar)-2 && parser->bytes[0] && parser->length < 4)
        return UNFINISHED;
    if (!g_unichar_validate(character))
        return 1;
    *event = key_event(character == '\r'   ? KEYS_ENTER
                       : character == '\b' ? KEYS_BACKSPACE
                                           : character);
    return g_unichar_to_utf8(character, NULL);
}

static void drop(InputParser *parser, int count)
{
    parser->length -= count;
    memmove(parser->bytes, parser->bytes + count, parser->length + 1);
}

/* Whether these bytes are the rest of a reply whose ESC came long before them. */
static gboolean continues_a_reply(const char *bytes, int count)
{
    static const char *const starts[] = {"]11;", "[?", "[<", "[6;", "_Gi"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (count >= (int)strlen(starts[i]) && memcmp(bytes, starts[i], strlen(starts[i])) == 0)
            return TRUE;
    return FALSE;
}

void input_add(InputParser *parser, const char *bytes, int count)
{
    if (parser->after_escape && continues_a_reply(bytes, count))
        parser->bytes[parser->length++] = ESC;
    parser->after_escape = FALSE;
    /* A sequence this long means nothing here. Its middle goes, and its end is still awaited. */
    if (parser->length > INPUT_READ_SIZE) {
        parser->bytes[INPUT_READ_SIZE - 1] = parser->bytes[parser->length - 1];
        parser->length = INPUT_READ_SIZE;
    }
    memcpy(parser->bytes + parser->length, bytes, count);
    parser->length += count;
    parser->bytes[parser->length] = '\0';
}

gboolean input_take(InputParser *parser, Event *event)
{
    *event = key_event(0);
    if (parser->length == 0)
        return FALSE;
    const int used = (parser->bytes[0] == ESC ? read_escape : read_character)(parser, event);
    drop(parser, used);
    return used != UNFINISHED;
}

/* Up to two bytes could be keys that someone typed. */
static gboolean may_be_typed(const InputParser *parser)
{
    return parser->bytes[0] == ESC && parser->length <= 2;
}

gint64 input_patience(const InputParser *parser, gboolean reply_is_due)
{
    if (parser->length == 0)
        return -1;
    if (!may_be_typed(parser))
        return SEQUENCE_US;
    return reply_is_due || parser->length == 2 ? SPLIT_REPLY_US : ESCAPE_KEY_US;
}

Event input_give_up(InputParser *parser)
{
    const gboolean typed = may_be_typed(parser);
    parser->after_escape = typed && parser->length == 1;
    drop(parser, parser->length);
    return key_event(typed ? KEYS_ESCAPE : 0);
}
