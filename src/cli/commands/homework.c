/* `mlpscope homework` writes a folder with all that a student needs to write backpropagation. */
#include "cli/command.h"

#include "base/text.h"
#include "cli/open_run.h"
#include "cli/progress.h"
#include "train/homework/homework.h"

#include <stdio.h>

static gboolean uses(SettingId id)
{
    return id != SETTING_PATIENCE && id != SETTING_STOP_ERROR && id != SETTING_EVAL_EVERY &&
           id != SETTING_THRESHOLD;
}

static gboolean write_homework(const Invocation *invocation, GError **error)
{
    const char *source, *folder = invocation->operands[1];
    g_autoptr(Run) run = cli_open_run(invocation, &source, error);
    g_autoptr(Homework) homework = run ? homework_new(run, cli_give_up, error) : NULL;
    if (!homework || !homework_write(homework, run, folder, error))
        return FALSE;
    g_autofree char *name = text_printable(folder);
    g_autofree char *shape = run_shape_text(run->learner->net);
    printf("%s: %s update%s of a %s network on %s row%s\n", name,
           number_grouped(homework->settings.updates).text, text_plural(homework->settings.updates),
           shape, number_grouped((gint64)homework->rows).text, text_plural(homework->rows));
    return TRUE;
}

const Command homework_command = {
    .name = "homework",
    .operands = "DATA FOLDER",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "write the files for a student who is to program backpropagation",
    .uses = uses,
    .run = write_homework,
};
