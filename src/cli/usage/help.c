/* This file prints --help. */
#include "cli/usage/help.h"

#include "base/text.h"

#include <stdio.h>

enum { HEAD_WIDTH = 26, LINE_WIDTH = 79 };

static void print_entry(const char *head, const char *text)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_printf(out, "  %-*s ", HEAD_WIDTH - 3, head);
    text_append_words(out, text, HEAD_WIDTH, LINE_WIDTH);
    puts(out->str);
}

static void print_setting(const Setting *setting)
{
    g_autofree char *head =
        g_strdup_printf("--%s %s", setting->name, setting->argument ? setting->argument : "");
    g_autofree char *help = setting_help(setting);
    g_autofree char *text =
        setting->initial ? g_strdup_printf("%s (%s)", help, setting->initial) : g_strdup(help);
    print_entry(head, text);
}

static void print_commands(void)
{
    puts("Usage: mlpscope [COMMAND] [DATA] [OPTION]...\n"
         "Watch a neural network learn by backpropagation, and steer it by keyboard.\n\n"
         "Commands:");
    for (const Command *const *command = commands; *command; command++) {
        g_autofree char *head = g_strjoin(" ", (*command)->name, (*command)->operands, NULL);
        print_entry(g_strchug(head), (*command)->summary);
    }
}

void help_print(const Command *command)
{
    const gboolean general = command == commands[0];
    if (general)
        print_commands();
    else
        printf("Usage: mlpscope %s %s [OPTION]...\n%c%s.\n", command->name, command->operands,
               g_ascii_toupper(command->summary[0]), command->summary + 1);
    puts("\nDATA is a file, - for standard input, or a built-in name such as iris, xor or\n"
         "moons; 'mlpscope describe' lists them. Defaults are in brackets, or else follow\n"
         "from the data and are printed in the report.");

    SettingGroup group = GROUP_COUNT;
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        const Setting *setting = flag_at(i);
        if (!general && !command_takes(command, setting))
            continue;
        if (setting->group != group)
            printf("\n%s:\n", setting_group_names[group = setting->group]);
        print_setting(setting);
    }
    puts("\nAbout the program:");
    print_entry("-h, --help", "print this");
    print_entry("-V, --version", "print the version");
    print_entry("--completion SHELL", "print the completion script for bash or zsh");
    puts("\nOn the screen, ? lists the keys. The manual: man mlpscope");
}
