/* This file writes the log. An earlier log of that name is moved aside, and is deleted only when
 * the new one is complete. */
#include "cli/log.h"

#include "base/error.h"
#include "base/output.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define FLUSH_MICROSECONDS 200000

static int quantities(const Run *run)
{
    return run->problem->task == TASK_CLASSIFICATION ? QUANTITY_COUNT : QUANTITY_ACCURACY;
}

/* The new log must grow under its own name, for `tail -F`, so the earlier one is renamed. */
static FILE *open_in_place_of_earlier(Log *log, mode_t mode)
{
    log->file = realpath(log->path, NULL);
    if (!log->file)
        return NULL;
    g_autofree char *aside = g_strconcat(log->file, ".XXXXXX", NULL);
    const int descriptor = g_mkstemp(aside);
    if (descriptor < 0)
        return NULL;
    close(descriptor);
    if (rename(log->file, aside) != 0) {
        const int cause = errno;
        unlink(aside);
        errno = cause;
        return NULL;
    }
    log->earlier = g_steal_pointer(&aside);
    FILE *stream = fopen(log->file, "w");
    if (stream)
        fchmod(fileno(stream), mode & 0777);
    return stream;
}

/* Deletes the earlier log, or puts it back if `cause`, an errno, is not 0. */
static gboolean finish_replacing(Log *log, int cause, GError **error)
{
    g_autofree char *file = g_steal_pointer(&log->file);
    g_autofree char *earlier = g_steal_pointer(&log->earlier);
    if (!earlier)
        return cause == 0 || output_failed(log->path, cause, error);
    if (cause == 0) {
        unlink(earlier);
        return TRUE;
    }
    return fail_with(error, "cannot write %s: %s; the earlier file is %s", log->path,
                     g_strerror(cause), rename(earlier, file) == 0 ? "unchanged" : earlier);
}

gboolean log_open(Log *log, const char *path, const Run *run, GError **error)
{
    *log = (Log){.path = path, .epoch = -1, .flushed = g_get_monotonic_time()};
    if (!path)
        return TRUE;
    struct stat status;
    /* Renaming would break a hard link, or carry off the messages on standard error. */
    const gboolean has_earlier = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                                 status.st_size > 0 && status.st_nlink == 1 &&
                                 !output_same_file(path, "/dev/stderr");
    log->stream = has_earlier ? open_in_place_of_earlier(log, status.st_mode) : fopen(path, "w");
    if (!log->stream)
        return finish_replacing(log, errno, error);
    fputs("epoch", log->stream);
    for (int quantity = 0; quantity < quantities(run); quantity++)
        fprintf(log->stream, ",%s,%s", history_names[SET_TRAIN][quantity],
                history_names[SET_VALIDATION][quantity]);
    fputc('\n', log->stream);
    log_update(log, run);
    return TRUE;
}

static void write_line(FILE *stream, const Run *run, const HistoryPoint *point)
{
    fprintf(stream, "%" G_GINT64_FORMAT, point->epoch);
    for (int quantity = 0; quantity < quantities(run); quantity++)
        for (SetKind set = SET_TRAIN; set <= SET_VALIDATION; set++)
            if (run_rows(run, set).count > 0)
                fprintf(stream, ",%.9g", point->values[set][quantity]);
            else
                fputc(',', stream);
    fputc('\n', stream);
}

void log_update(Log *log, const Run *run)
{
    if (!log->stream || (run->unscored && run->update == 0)) /* Epoch 0 has no figures yet. */
        return;
    const History *history = run->history;
    size_t next = history->count;
    while (next > 0 && history->points[next - 1].epoch > log->epoch)
        next--;
    for (; next < history->count; next++)
        write_line(log->stream, run, &history->points[next]);
    log->epoch = history_last(history)->epoch;

    const gint64 now = g_get_monotonic_time();
    if (now - log->flushed > FLUSH_MICROSECONDS) {
        fflush(log->stream);
        log->flushed = now;
    }
    if (!log->fault && ferror(log->stream))
        log->fault = errno;
}

gboolean log_close(Log *log, GError **error)
{
    if (!log->stream)
        return TRUE;
    return finish_replacing(log, fclose(g_steal_pointer(&log->stream)) == 0 ? log->fault : errno,
                            error);
}
