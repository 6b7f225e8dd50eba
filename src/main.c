/* The program starts here. It reads the command line, runs one command, and turns any error into a
 * message and an exit status. */
#include "config.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "cli/progress.h"
#include "cli/usage/arguments.h"
#include "cli/usage/help.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>

static gboolean run(int count, char *const *arguments, GError **error)
{
    g_auto(CommandLine) line = {0};
    if (!command_line_parse(&line, count, arguments, error))
        return FALSE;
    if (line.help) {
        help_print(line.command);
        return TRUE;
    }
    if (line.version) {
        puts(PACKAGE_STRING);
        return TRUE;
    }
    if (line.completion)
        return help_print_completion(line.completion, error);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (line.command->uses && !line.command->uses(id))
            command_warn_unused(line.command, &line.invocation.options.settings, id);
    parallel_set_threads((int)line.invocation.options.threads);
    cli_catch_signals();
    return command_check_data(line.command, &line.invocation, error) &&
           line.command->run(&line.invocation, error);
}

int main(int count, char **arguments)
{
    setlocale(LC_CTYPE, ""); /* not LC_ALL, so that numbers always have a decimal point */
    g_autoptr(GError) error = NULL;
    run(count, arguments, &error);
    cli_progress_clear();
    if ((fflush(stdout) != 0 || ferror(stdout)) && !error)
        fail_with(&error, "cannot write the results: %s", g_strerror(errno));
    if (!error)
        return 0;

    g_autofree char *message = text_printable(error->message);
    fprintf(stderr, "mlpscope: %s\n", message);
    if (!g_error_matches(error, MLP_ERROR, MLP_ERROR_USAGE))
        return 1;
    fputs("Try 'mlpscope --help'.\n", stderr);
    return 2;
}
