#include "cli/command.h"

#include "base/error.h"
#include "train/saved/saved.h"

#include <stdio.h>

const Command *const commands[] = {
    &screen_command,
    &lesson_command,
    &describe_command,
    &train_command,
    &predict_command,
    &export_command,
    &step_command,
    &kfold_command,
    &sweep_command,
    &homework_command,
    &check_command,
    &report_command,
    NULL,
};

gboolean command_takes(const Command *command, const Setting *flag)
{
    return (flag->group != GROUP_COMMAND && flag->group != GROUP_RESULTS) ||
           command->takes[flag - options_table];
}

gboolean command_uses_no_setting(SettingId id G_GNUC_UNUSED)
{
    return FALSE;
}

void command_warn_unused(const Command *command, const Settings *settings, SettingId id)
{
    if (settings_given(settings, id))
        fprintf(stderr, "--%s is for training, and has no effect on %s\n", settings_table[id].name,
                command->name);
}

gboolean command_check_data(const Command *command, const Invocation *invocation, GError **error)
{
    const char *data = invocation->operands[command == &predict_command];
    if (!strstr(command->operands, "DATA") || !data || !saved_is_run(data))
        return TRUE;
    const char *hint = command == &predict_command ? "name the run first, and then the data"
                       : command->takes[OPTION_LOAD]
                           ? "put --load before it to go on with it"
                           : "'mlpscope report' shows it, and --weights starts from its weights";
    return fail_usage(error, "%s is a saved run, not data: %s", data, hint);
}
