#include "cli/command.h"

const Command *const commands[] = {
    &screen_command,  &train_command,    &step_command,   &kfold_command, &sweep_command,
    &predict_command, &describe_command, &lesson_command, NULL,
};
