/* `mlpscope export` writes a saved network in a form that other programs can run. */
#include "cli/command.h"

#include "train/export/export.h"

#include <stdio.h>

static gboolean export(const Invocation *invocation, GError **error)
{
    g_autofree char *warning = NULL;
    if (!export_saved_run(invocation->operands[0], invocation->operands[1], &warning, error))
        return FALSE;
    if (warning)
        fprintf(stderr, "%s\n", warning);
    return TRUE;
}

const Command export_command = {
    .name = "export",
    .operands = "RUN FILE",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "write a saved network as FILE.onnx, or as C code in FILE.c",
    .uses = command_uses_no_setting,
    .run = export,
};
