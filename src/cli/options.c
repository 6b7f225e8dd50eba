#include "cli/options.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

gboolean command_takes(const Command *command, const Setting *setting)
{
    if (setting->group != GROUP_COMMAND && setting->group != GROUP_RESULTS)
        return TRUE;
    g_auto(GStrv) names = g_strsplit(command->options ? command->options : "", " ", -1);
    return g_strv_contains((const char *const *)names, setting->name);
}

static gboolean take_option(const char *option, const char *value, void *options, GError **error)
{
    return options_set_named(options, option + strlen("--"), value ? value : "yes", error);
}

static GOptionGroup *make_options(CommandLine *line, char **completion)
{
    GOptionGroup *group = g_option_group_new("", "", "", &line->invocation.options, NULL);
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        /* As file names, values arrive byte for byte, whatever the locale. */
        const int flags =
            flag_at(i)->type == TYPE_FLAG ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME;
        const GOptionEntry entries[] = {{.long_name = flag_at(i)->name,
                                         .flags = flags,
                                         .arg = G_OPTION_ARG_CALLBACK,
                                         .arg_data = (void *)take_option},
                                        {0}};
        g_option_group_add_entries(group, entries);
    }
    const GOptionEntry own[] = {
        {.long_name = "help", .short_name = 'h', .arg_data = &line->help},
        {.long_name = "version", .short_name = 'V', .arg_data = &line->version},
        {.long_name = "completion", .arg = G_OPTION_ARG_FILENAME, .arg_data = completion},
        {0},
    };
    g_option_group_add_entries(group, own);
    return group;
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
    int count = 0;
    for (; *words; words++) {
        if (strcmp(*words, "--") == 0)
            continue;
        if (count == command->most_operands && command == commands[0])
            return fail_usage(error, "'%s' is not a command, and the live screen takes one DATA",
                              line->invocation.operands[0]);
        if (count == command->most_operands)
            return fail_usage(error, "'%s' is one word too many for: mlpscope %s %s", *words,
                              command->name, command->operands);
        line->invocation.operands[count++] = text_intern(*words);
    }
    return count >= command->least_operands || line->help || line->version ||
           fail_usage(error, "%s needs %s", command->name, command->operands);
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
        return fail_usage(error, "--header and --no-header cannot both hold");
    if (options->given[OPTION_FIGURE] && !options->plot)
        return fail_usage(error, "--figure says what --plot draws: give --plot FILE too");
    if (options->load && settings->weights)
        return fail_usage(error,
                          "--load goes on with a run and --weights starts one: give only one");
    return TRUE;
}

gboolean command_line_parse(CommandLine *line, char *const *arguments, GError **error)
{
    *line = (CommandLine){.invocation.options = options_initial()};
    g_autofree char *completion = NULL;
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_main_group(context, make_options(line, &completion));
    g_auto(GStrv) words = g_strdupv((char **)arguments);
    g_autoptr(GError) fault = NULL;
    if (!g_option_context_parse_strv(context, &words, &fault))
        return fail_usage(error, "%s", fault->message);
    line->completion = text_intern(completion);
    return take_operands(line, words + 1, error) && check_options(line, error);
}
