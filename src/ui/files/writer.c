#include "ui/files/writer.h"

#include "plot/render/export.h"
#include "train/export/export.h"
#include "train/saved/saved.h"

static void show_progress(double share, void *context)
{
    const FileWriter *writer = context;
    mailbox_post(writer->mailbox, INK_DIM, "Writing %s: %.0f%%", writer->path, 100 * share);
}

static void *write_file(void *data)
{
    FileWriter *writer = data;
    g_autoptr(Run) run = writer->kind == FILE_FIGURE ? NULL : snapshot_copy_run(writer->run);
    if (writer->kind == FILE_FIGURE)
        figure_write(writer->figure, writer->path, &writer->error);
    else if (writer->kind == FILE_MODEL)
        export_run(run, writer->path, &writer->error);
    else
        saved_write_showing(writer->path, run, writer->snapshot->source, show_progress, writer,
                            &writer->error);
    writer->done = TRUE;
    mailbox_ring(writer->mailbox);
    return NULL;
}

void file_writer_start(FileWriter *writer, Mailbox *mailbox)
{
    writer->mailbox = mailbox;
    if (pthread_create(&writer->thread, NULL, write_file, writer) != 0)
        g_error("cannot start a thread to write %s", writer->path);
}

void file_writer_finish(FileWriter *writer)
{
    pthread_join(writer->thread, NULL);
}

void file_writer_free(FileWriter *writer)
{
    g_free(writer->path);
    g_clear_pointer(&writer->figure, figure_free);
    snapshot_unref(writer->snapshot);
    g_clear_error(&writer->error);
    g_free(writer);
}
