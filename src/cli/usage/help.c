/* This file prints --help. What a beginner needs comes first. On a terminal, where a long text
 * would push that out of sight, the other options are only named. */
#include "cli/usage/help.h"

#include "base/text.h"

#include <stdio.h>
#include <unistd.h>

enum { HEAD_WIDTH = 26, LINE_WIDTH = 79 };

static void print_entry(const char *head, const char *text)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_printf(out, "  %-*s", HEAD_WIDTH - 2, head);
    if (strlen(head) > HEAD_WIDTH - 4)
        g_string_append_printf(out, "\n%*s", HEAD_WIDTH, "");
    text_append_words(out, text, HEAD_WIDTH, LINE_WIDTH);
    puts(out->str);
}

static void print_flag(const Setting *flag)
{
    g_autofree char *head =
        g_strdup_printf("--%s %s", flag->name, flag->argument ? flag->argument : "");
    g_autofree char *help = setting_help(flag);
    g_autofree char *text =
        flag->initial ? g_strdup_printf("%s (%s)", help, flag->initial) : g_strdup(help);
    print_entry(head, text);
}

static void print_commands(void)
{
    puts("Usage: mlpscope [COMMAND] [DATA] [OPTION]...\n"
         "Watch a neural network learn by backpropagation, and steer it by keyboard.\n\n"
         "To begin:");
    print_entry("mlpscope", "see a demonstration; ? lists the keys, and q quits");
    print_entry("mlpscope lesson", "list the guided lessons");
    print_entry("mlpscope mydata.csv", "watch a network learn your own table");
    puts("\nCommands:");
    for (const Command *const *command = commands + 1; *command; command++) {
        g_autofree char *head = g_strjoin(" ", (*command)->name, (*command)->operands, NULL);
        print_entry(head, (*command)->summary);
    }
}

/* Whether the help of this command lists a flag. The general help lists them all. */
static gboolean is_listed(const Command *command, size_t index)
{
    if (command == &screen_command)
        return TRUE;
    if (index < SETTING_COUNT)
        return !command->uses || command->uses(index);
    if (flag_at(index)->group == GROUP_SCREEN)
        return command == &lesson_command || index == SETTING_COUNT + OPTION_THREADS;
    return command_takes(command, flag_at(index));
}

static gboolean comes_first(const Command *command, const Setting *flag)
{
    return flag->basic || (command != &screen_command && flag->group == GROUP_COMMAND);
}

static void print_group(const Command *command, SettingGroup group, gboolean names_only)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        const Setting *flag = flag_at(i);
        if (flag->group != group || !is_listed(command, i) || comes_first(command, flag))
            continue;
        if (!names_only && names->len == 0)
            printf("\n%s:\n", setting_group_names[group]);
        if (!names_only)
            print_flag(flag);
        g_string_append_printf(names, "--%s ", flag->name);
    }
    if (names_only && names->len > 0)
        print_entry(setting_group_names[group], g_strchomp(names->str));
}

void help_print(const Command *command)
{
    if (command == &screen_command)
        print_commands();
    else
        printf("Usage: mlpscope %s %s [OPTION]...\n%c%s.\n", command->name, command->operands,
               g_ascii_toupper(command->summary[0]), command->summary + 1);
    if (strstr(command->operands, "DATA"))
        puts("\nDATA is a file, - for standard input, or a built-in name such as iris, xor or\n"
             "moons; 'mlpscope describe' lists them.");

    puts("\nMain options (the usual default is in brackets; some depend on the data):");
    for (size_t i = 0; i < FLAG_COUNT; i++)
        if (is_listed(command, i) && comes_first(command, flag_at(i)))
            print_flag(flag_at(i));
    print_entry("-h, --help", "print this; after a command, print its own help");
    print_entry("-V, --version", "print the version");

    const gboolean names_only = isatty(STDOUT_FILENO);
    if (names_only)
        printf("\nMore options, which 'mlpscope %s%s--help | less' explains:\n", command->name,
               *command->name ? " " : "");
    for (SettingGroup group = 0; group < GROUP_COUNT; group++)
        print_group(command, group, names_only);
    if (!names_only && command == &screen_command) {
        puts("\nFor the shell:");
        print_entry("--completion SHELL", "print the completion script for bash or zsh");
    }
    puts("\nA switch such as --freeze-bias is turned off by --freeze-bias=no.\nThe manual: man "
         "mlpscope");
}
