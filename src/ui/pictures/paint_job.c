#include "ui/pictures/paint_job.h"

static void patch_clear(void *data)
{
    Patch *patch = data;
    cairo_surface_destroy(patch->before.surface);
    cairo_surface_destroy(patch->after.surface);
    g_ptr_array_unref(patch->packets);
}

/* A run of cells in one row lengthens the patch just above it, or starts a new one. */
static void add_run(GArray *patches, Rect run, const Picture *picture)
{
    for (guint i = patches->len; i-- > 0;) {
        Patch *patch = &g_array_index(patches, Patch, i);
        if (patch->picture == picture && patch->rect.x == run.x && patch->rect.width == run.width &&
            patch->rect.y + patch->rect.height == run.y) {
            patch->rect.height++;
            return;
        }
    }
    const Patch patch = {run, picture, .packets = g_ptr_array_new_with_free_func(g_free)};
    g_array_append_val(patches, patch);
}

PaintJob *paint_job_new(const Canvas *canvas)
{
    PaintJob *job = g_new0(PaintJob, 1);
    job->pictures = g_ptr_array_ref(canvas->pictures);
    job->patches = g_array_new(FALSE, FALSE, sizeof(Patch));
    g_array_set_clear_func(job->patches, patch_clear);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0, end = 1; x < canvas->width; x = end++) {
            const guint32 number = canvas_cell(canvas, x, y)->picture;
            while (end < canvas->width && canvas_cell(canvas, end, y)->picture == number)
                end++;
            if (number)
                add_run(job->patches, (Rect){x, y, end - x, 1}, job->pictures->pdata[number - 1]);
        }
    }
    return job;
}

static gboolean differs(const Patch *patch, Rect part)
{
    const PixelSize cell = patch->after.cell;
    for (int y = 0; y < part.height * cell.height; y++)
        if (memcmp(bitmap_line(&patch->before, part, y), bitmap_line(&patch->after, part, y),
                   sizeof(guint32) * part.width * cell.width) != 0)
            return TRUE;
    return FALSE;
}

/* The smallest rectangle that holds every changed cell. It is cut down from each side in turn. */
static Rect changed_part(const Patch *patch)
{
    static Rect (*const cuts[])(Rect *, int) = {rect_cut_top, rect_cut_bottom, rect_cut_left,
                                                rect_cut_right};
    Rect part = patch->rect;
    for (size_t side = 0; side < G_N_ELEMENTS(cuts) && patch->before.surface; side++)
        for (Rect rest = part; part.height > 0 && !differs(patch, cuts[side](&rest, 1));)
            part = rest;
    return part;
}

static Bitmap draw(const PaintJob *job, const Patch *patch)
{
    for (const Patch *other = (const Patch *)job->patches->data; other < patch; other++)
        if (other->picture == patch->picture)
            return (Bitmap){cairo_surface_reference(other->after.surface), other->after.rect,
                            other->after.cell};
    const PixelSize cell = job->graphics.cell;
    const Rect rect = patch->picture->rect;
    const PictureTheme theme = theme_for_background(job->graphics.background);
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, rect.width * cell.width, rect.height * cell.height);
    picture_draw(patch->picture, surface, &theme, cell);
    cairo_surface_flush(surface);
    return (Bitmap){surface, rect, cell};
}

static void *work(void *data)
{
    PaintJob *job = data;
    const gint64 began = g_get_monotonic_time();
    for (guint i = 0; i < job->patches->len; i++) {
        Patch *patch = &g_array_index(job->patches, Patch, i);
        patch->after = draw(job, patch);
        if (!cairo_image_surface_get_data(patch->after.surface))
            continue; /* It is too large for cairo, or for the memory. */
        const Rect changed = changed_part(patch);
        if (changed.height > 0 && job->graphics.protocol == PROTOCOL_KITTY)
            kitty_encode(patch->packets, &patch->after, patch->rect, patch->id, job->packet_size);
        else if (changed.height > 0)
            sixel_encode_part(patch->packets, &patch->after, changed, job->palette,
                              job->packet_size);
    }
    job->took = g_get_monotonic_time() - began;
    job->done = TRUE;
    terminal_wake();
    return NULL;
}

void paint_job_start(PaintJob *job)
{
    if (pthread_create(&job->thread, NULL, work, job) != 0)
        g_error("cannot start the thread that draws the pictures");
}

void paint_job_free(PaintJob *job)
{
    if (job->packet_size > 0)
        pthread_join(job->thread, NULL);
    g_array_unref(job->patches);
    g_ptr_array_unref(job->pictures);
    g_free(job);
}
