/* This file prints the scripts with which bash and zsh complete the program's words. */
#include "cli/usage/help.h"

#include "base/error.h"
#include "data/builtin.h"
#include "train/settings/value.h"
#include "ui/lesson/lesson.h"

#include <stdio.h>
#include <string.h>

/* The words that a setting's value can be, with blanks between. */
static char *value_words(const Setting *setting)
{
    GString *words = g_string_new(setting->word);
    for (int i = 0; setting->choices && i < setting_choice_count(setting); i++)
        g_string_append_printf(words, "%s%s", words->len ? " " : "", setting->choices[i]);
    return g_string_free(words, FALSE);
}

static void print_bash(const char *command_names, const char *data_names, const char *lessons)
{
    printf("# bash completion for mlpscope\n"
           "_mlpscope() {\n"
           "    local word=${COMP_WORDS[COMP_CWORD]} words='%s' files=yes\n"
           "    ((COMP_CWORD > 1)) || words+=' %s'\n"
           "    [[ $word != -* ]] || files='' words='--help --version",
           data_names, command_names);
    for (size_t i = 0; i < FLAG_COUNT; i++)
        printf(" --%s", flag_at(i)->name);
    printf("'\n    case ${COMP_WORDS[COMP_CWORD - 1]} in\n"
           "    lesson) [[ $word == -* ]] || words='%s' ;;\n",
           lessons);
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        const Setting *setting = flag_at(i);
        g_autofree char *words = value_words(setting);
        if (setting->type != TYPE_FLAG)
            printf("    --%s) words='%s' files='%s' ;;\n", setting->name, words,
                   setting->type == TYPE_FILE ? "yes" : "");
    }
    puts("    esac\n"
         "    mapfile -t COMPREPLY < <(\n"
         "        compgen -W \"$words\" -- \"$word\"\n"
         "        [[ -z $files ]] || compgen -f -- \"$word\"\n"
         "    )\n"
         "}\n"
         "complete -o filenames -F _mlpscope mlpscope");
}

static void print_zsh_option(const Setting *setting)
{
    g_autoptr(GString) spec = g_string_new(setting->type == TYPE_LINES ? "*" : "");
    g_string_append_printf(spec, "--%s[%s]", setting->name, setting->help);
    g_autofree char *words = value_words(setting);
    if (setting->type == TYPE_FILE)
        g_string_append(spec, ":file:_files");
    else if (setting->type != TYPE_FLAG)
        g_string_append_printf(spec, *words ? ":%s:(%s)" : ":%s: %s", setting->name, words);
    g_autofree char *quoted = g_shell_quote(spec->str);
    printf("    %s \\\n", quoted);
}

static void print_zsh(const char *command_names, const char *data_names, const char *lessons)
{
    puts("#compdef mlpscope\n_arguments '--help[print help]' '--version[print the version]' \\");
    for (size_t i = 0; i < FLAG_COUNT; i++)
        print_zsh_option(flag_at(i));
    printf("    '1: :{compadd %s %s; _files}' \\\n", command_names, data_names);
    printf(
        "    '*: :{if [[ $line[1] == lesson ]]; then compadd %s; else compadd %s; fi; _files}'\n",
        lessons, data_names);
}

gboolean help_print_completion(const char *shell, GError **error)
{
    const gboolean bash = strcmp(shell, "bash") == 0;
    if (!bash && strcmp(shell, "zsh") != 0)
        return fail_usage(error, "--completion takes bash or zsh, not '%s'", shell);
    g_autoptr(GString) command_names = g_string_new(commands[1]->name);
    for (const Command *const *command = commands + 2; *command; command++)
        g_string_append_printf(command_names, " %s", (*command)->name);
    g_autoptr(GString) data_names = g_string_new(builtins->name);
    for (const Builtin *builtin = builtins + 1; builtin->name; builtin++)
        g_string_append_printf(data_names, " %s", builtin->name);
    g_auto(GStrv) names = lesson_names();
    g_autofree char *lessons = g_strjoinv(" ", names);
    (bash ? print_bash : print_zsh)(command_names->str, data_names->str, lessons);
    return TRUE;
}
