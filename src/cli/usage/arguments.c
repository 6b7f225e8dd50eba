#include "cli/usage/arguments.h"

#include "base/error.h"

#include <getopt.h>
#include <string.h>

/* What getopt_long returns for an operand, for --completion and for the first row of the tables. */
enum { CODE_OPERAND = 1, CODE_COMPLETION = 256, CODE_FIRST_FLAG };

/* A switch takes its value only after an equals sign, as in --freeze-bias=no. */
static struct option *list_options(void)
{
    struct option *list = g_new0(struct option, FLAG_COUNT + 4), *next = list;
    for (int i = 0; i < FLAG_COUNT; i++)
        *next++ = (struct option){
            flag_at(i)->name, flag_at(i)->type == TYPE_FLAG ? optional_argument : required_argument,
            NULL, CODE_FIRST_FLAG + i};
    *next++ = (struct option){"help", no_argument, NULL, 'h'};
    *next++ = (struct option){"version", no_argument, NULL, 'V'};
    *next = (struct option){"completion", required_argument, NULL, CODE_COMPLETION};
    return list;
}

/* getopt_long accepts the beginning of a name, but a later option could make that ambiguous. */
static gboolean check_word(const char *word, int code, const char *full_name, GError **error)
{
    g_autofree char *typed = g_strndup(word, strcspn(word, "="));
    if (code == ':')
        return fail_usage(error, "%s needs a value", typed);
    if (code == '?')
        return fail_usage(error, "there is no option %s", word);
    return !full_name || g_str_equal(typed + strlen("--"), full_name) ||
           fail_usage(error, "there is no option %s: did you mean --%s?", typed, full_name);
}

/* The uses of a repeatable option are gathered and set at once, since there may be thousands. */
static gboolean take_flag(Options *options, int index, GString **gathered, GError **error)
{
    if (flag_at(index)->type != TYPE_LINES)
        return options_set_named(options, flag_at(index)->name, optarg ? optarg : "yes", error);
    if (gathered[index])
        g_string_append_printf(gathered[index], "\n%s", optarg);
    else
        gathered[index] = g_string_new(optarg);
    return TRUE;
}

/* Sets the options, and adds every other word to line->words. */
static gboolean take_options(CommandLine *line, int count, char *const *arguments, GError **error)
{
    Options *options = &line->invocation.options;
    g_autofree struct option *list = list_options();
    GString *gathered[FLAG_COUNT] = {0};
    gboolean valid = TRUE;
    while (valid) {
        const char *word = arguments[optind];
        int found = -1;
        const int code = getopt_long(count, arguments, "-:hV", list, &found);
        if (code == -1)
            break;
        valid = check_word(word, code, found < 0 ? NULL : list[found].name, error);
        line->help |= code == 'h';
        line->version |= code == 'V';
        if (code == CODE_OPERAND)
            g_ptr_array_add(line->words, optarg);
        else if (code == CODE_COMPLETION)
            line->completion = optarg;
        else if (valid && code >= CODE_FIRST_FLAG)
            valid = take_flag(options, code - CODE_FIRST_FLAG, gathered, error);
    }
    for (int i = optind; i < count; i++) /* those after "--" */
        g_ptr_array_add(line->words, arguments[i]);
    for (int i = 0; i < FLAG_COUNT; i++) {
        g_autoptr(GString) lines = gathered[i];
        if (lines && valid)
            valid = options_set_named(options, flag_at(i)->name, lines->str, error);
    }
    return valid;
}

static gboolean take_operands(CommandLine *line, char **words, GError **error)
{
    line->command = commands[0];
    for (const Command *const *command = commands + 1; *command && *words; command++)
        if (strcmp(*words, (*command)->name) == 0) {
            line->command = *command;
            words++;
            break;
        }
    const Command *command = line->command;
    const int count = (int)g_strv_length(words);
    line->invocation.operands = (const char *const *)words;
    if (count > command->most_operands && command == commands[0])
        return fail_usage(error, "'%s' is not a command, and the live screen takes one DATA",
                          *words);
    if (count > command->most_operands)
        return fail_usage(error, "'%s' is one word too many for: mlpscope %s %s",
                          words[command->most_operands], command->name, command->operands);
    return count >= command->least_operands || line->help || line->version ||
           fail_usage(error, "%s needs %s", command->name, command->operands);
}

/* With neither switch on, the reader guesses. So --header=no has to turn --no-header on. */
static void pair_header_switches(Settings *settings)
{
    if (settings_given(settings, SETTING_HEADER) == settings_given(settings, SETTING_NO_HEADER) ||
        settings->data.header || settings->data.no_header)
        return;
    const gboolean denied = settings_given(settings, SETTING_HEADER);
    settings_set(settings, denied ? SETTING_NO_HEADER : SETTING_HEADER, "yes", NULL);
}

static gboolean check_options(const CommandLine *line, GError **error)
{
    const Options *options = &line->invocation.options;
    const Settings *settings = &options->settings;
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (options->given[id] && !command_takes(line->command, &options_table[id]))
            return fail_usage(error, "--%s is not an option of %s", options_table[id].name,
                              *line->command->name ? line->command->name : "the live screen");
    if (settings->data.header && settings->data.no_header)
        return fail_usage(error, "--header and --no-header contradict each other: give only one");
    if (options->given[OPTION_FIGURE] && !options->plot)
        return fail_usage(error, "--figure says what --plot draws: give --plot FILE too");
    if (options->load && settings->weights)
        return fail_usage(error,
                          "--load goes on with a run and --weights starts one: give only one");
    return TRUE;
}

void command_line_clear(CommandLine *line)
{
    g_ptr_array_unref(line->words);
}

gboolean command_line_parse(CommandLine *line, int count, char *const *arguments, GError **error)
{
    *line = (CommandLine){.invocation.options = options_initial(), .words = g_ptr_array_new()};
    if (!take_options(line, count, arguments, error))
        return FALSE;
    g_ptr_array_add(line->words, NULL);
    pair_header_switches(&line->invocation.options.settings);
    return take_operands(line, (char **)line->words->pdata, error) && check_options(line, error);
}
