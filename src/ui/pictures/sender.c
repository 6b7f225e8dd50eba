/* One frame's pictures are painted or sent at a time. Of the frames that come meanwhile, only the
 * newest is kept. */
#include "ui/pictures/sender.h"

#include "ui/pictures/paint_job.h"

#define MOST_SHIFT 3 /* rows */

/* What the terminal shows in a rectangle of cells. */
typedef struct {
    Rect rect;
    Bitmap bitmap;
    guint32 id;
    gboolean stale; /* a kitty image that only stands in until the next frame's are sent */
} ShownPatch;

struct PictureSender {
    Terminal *terminal;
    TerminalGraphics graphics;
    SixelPalette *palette;
    GArray *shown;  /* of ShownPatch */
    GArray *layout; /* the Rect of each patch of the latest frame */
    guint32 last_id;

    PaintJob *waiting, *current;
    gboolean layout_changed; /* since `current` was started */
    guint patch, packet;     /* the next of `current` to send */
    gint64 painting;         /* how long the last frame took to paint */
};

static void shown_clear(void *shown)
{
    cairo_surface_destroy(((ShownPatch *)shown)->bitmap.surface);
}

PictureSender *picture_sender_new(Terminal *terminal)
{
    PictureSender *sender = g_new0(PictureSender, 1);
    sender->terminal = terminal;
    sender->shown = g_array_new(FALSE, FALSE, sizeof(ShownPatch));
    g_array_set_clear_func(sender->shown, shown_clear);
    sender->layout = g_array_new(FALSE, FALSE, sizeof(Rect));
    return sender;
}

static void forget_everything(PictureSender *sender)
{
    g_clear_pointer(&sender->waiting, paint_job_free);
    g_clear_pointer(&sender->current, paint_job_free);
    g_clear_pointer(&sender->palette, g_free);
    g_array_set_size(sender->shown, 0);
    g_array_set_size(sender->layout, 0);
    sender->patch = sender->packet = 0;
}

void picture_sender_free(PictureSender *sender)
{
    forget_everything(sender);
    g_array_unref(sender->shown);
    g_array_unref(sender->layout);
    g_free(sender);
}

static gboolean is_kitty(const PictureSender *sender)
{
    return sender->graphics.protocol == PROTOCOL_KITTY;
}

/* It also tells the terminal what to send if the screen must be cleared or left now. */
static void write_out(const PictureSender *sender, const GString *out)
{
    if (is_kitty(sender))
        terminal_set_cleanup(sender->terminal, sender->packet > 0
                                                   ? KITTY_END_TRANSFER KITTY_DELETE_ALL
                                                   : KITTY_DELETE_ALL);
    if (out->len > 0)
        terminal_write(out->str);
}

static Patch *patch_at(const PaintJob *job, guint index)
{
    return &g_array_index(job->patches, Patch, index);
}

static gboolean has_patch(const PaintJob *job, Rect rect)
{
    for (guint i = 0; i < job->patches->len; i++)
        if (rect_equal(patch_at(job, i)->rect, rect))
            return TRUE;
    return FALSE;
}

static ShownPatch *find_shown(const PictureSender *sender, Rect rect)
{
    for (guint i = 0; i < sender->shown->len; i++) {
        ShownPatch *shown = &g_array_index(sender->shown, ShownPatch, i);
        if (!shown->stale && rect_equal(shown->rect, rect))
            return shown;
    }
    return NULL;
}

/* When a dialog opens, or a legend or the advice grows, the parts of a kitty image that are still
 * wanted stay in sight, so that nothing blinks. A picture whose bottom left corner has hardly moved
 * is taken to be the same chart. */
static void crop_image(GString *out, const ShownPatch *shown, const PaintJob *wanted)
{
    const Rect old = shown->bitmap.rect;
    kitty_remove(out, shown->id, FALSE);
    for (guint i = 0; i < wanted->patches->len; i++) {
        const Rect now = patch_at(wanted, i)->picture->rect;
        const Rect part = rect_intersect(shown->rect, patch_at(wanted, i)->rect);
        if (part.width > 0 && part.height > 0 && now.x == old.x &&
            ABS(now.y + now.height - (old.y + old.height)) <= MOST_SHIFT)
            kitty_place(out, shown->id, shown->rect, part, shown->bitmap.cell);
    }
}

/* Text has already wiped out a sixel picture whose cells it took, but kitty must be told. */
static void drop_unwanted(PictureSender *sender, const PaintJob *wanted)
{
    g_autoptr(GString) out = g_string_new("");
    for (guint i = sender->shown->len; i-- > 0;) {
        ShownPatch *shown = &g_array_index(sender->shown, ShownPatch, i);
        if (!shown->stale && has_patch(wanted, shown->rect))
            continue;
        shown->stale = TRUE;
        if (is_kitty(sender))
            crop_image(out, shown, wanted);
        else
            g_array_remove_index_fast(sender->shown, i);
    }
    const PaintJob *job = sender->current;
    for (guint i = sender->patch; job && i < job->patches->len; i++)
        patch_at(job, i)->obsolete |= !has_patch(wanted, patch_at(job, i)->rect);

    /* No other command may come between the packets of a kitty image, so it starts again. */
    if (job && sender->packet > 0 && (out->len > 0 || patch_at(job, sender->patch)->obsolete)) {
        g_string_prepend(out, is_kitty(sender) ? KITTY_END_TRANSFER : "");
        sender->packet = 0;
    }
    write_out(sender, out);
}

static gboolean same_layout(const GArray *layout, const PaintJob *job)
{
    for (guint i = 0; i < layout->len; i++)
        if (!has_patch(job, g_array_index(layout, Rect, i)))
            return FALSE;
    return layout->len == job->patches->len;
}

void picture_sender_show(PictureSender *sender, const Canvas *canvas)
{
    const TerminalGraphics graphics = terminal_graphics(sender->terminal);
    if (graphics.repaints != sender->graphics.repaints)
        forget_everything(sender);
    sender->graphics = graphics;
    if (graphics.protocol == PROTOCOL_NONE)
        return;
    PaintJob *job = paint_job_new(canvas);
    g_clear_pointer(&sender->waiting, paint_job_free);
    sender->waiting = job;
    if (same_layout(sender->layout, job))
        return;
    g_array_set_size(sender->layout, 0);
    for (guint i = 0; i < job->patches->len; i++)
        g_array_append_val(sender->layout, patch_at(job, i)->rect);
    sender->layout_changed = TRUE;
    drop_unwanted(sender, job);
}

void picture_sender_paint(PictureSender *sender)
{
    if (sender->current || !sender->waiting)
        return;
    PaintJob *job = sender->current = g_steal_pointer(&sender->waiting);
    for (guint i = 0; i < job->patches->len; i++) {
        Patch *patch = patch_at(job, i);
        const ShownPatch *shown = find_shown(sender, patch->rect);
        patch->id = ++sender->last_id;
        if (shown) {
            patch->before = shown->bitmap;
            cairo_surface_reference(patch->before.surface);
        }
    }
    if (!sender->palette && !is_kitty(sender)) {
        const PictureTheme theme = theme_for_background(sender->graphics.background);
        sender->palette = sixel_palette_new(&theme);
    }
    job->graphics = sender->graphics;
    job->palette = sender->palette;
    job->packet_size = connection_burst_size(terminal_connection(sender->terminal));
    sender->layout_changed = FALSE;
    paint_job_start(job);
}

static void forget_shown(PictureSender *sender, GString *out, const ShownPatch *shown)
{
    if (is_kitty(sender))
        kitty_remove(out, shown->id, TRUE);
    g_array_remove_index_fast(sender->shown, shown - (ShownPatch *)sender->shown->data);
}

/* A new kitty image has a new id, and the old one goes only now, so that there is no gap. */
static void finish_patch(PictureSender *sender, GString *out, const Patch *patch)
{
    const ShownPatch *old = find_shown(sender, patch->rect);
    if (old)
        forget_shown(sender, out, old);
    const ShownPatch shown = {patch->rect, patch->after, .id = patch->id};
    cairo_surface_reference(shown.bitmap.surface);
    g_array_append_val(sender->shown, shown);
}

static void finish_job(PictureSender *sender, GString *out)
{
    for (guint i = sender->shown->len; i-- > 0 && !sender->layout_changed;)
        if (g_array_index(sender->shown, ShownPatch, i).stale)
            forget_shown(sender, out, &g_array_index(sender->shown, ShownPatch, i));
    sender->painting = sender->current->took;
    g_clear_pointer(&sender->current, paint_job_free);
    sender->patch = 0;
}

static void fill_burst(PictureSender *sender, GString *out, size_t limit)
{
    for (; sender->patch < sender->current->patches->len; sender->patch++, sender->packet = 0) {
        const Patch *patch = patch_at(sender->current, sender->patch);
        if (patch->obsolete || patch->packets->len == 0)
            continue;
        for (; sender->packet < patch->packets->len; sender->packet++) {
            const char *packet = patch->packets->pdata[sender->packet];
            if (out->len > 0 && out->len + strlen(packet) > limit)
                return;
            g_string_append(out, packet);
        }
        finish_patch(sender, out, patch);
    }
    finish_job(sender, out);
}

gboolean picture_sender_is_ready(const PictureSender *sender)
{
    return sender->current && sender->current->done;
}

size_t picture_sender_send(PictureSender *sender, size_t limit)
{
    g_autoptr(GString) out = g_string_new("");
    fill_burst(sender, out, limit);
    write_out(sender, out);
    return out->len;
}

gint64 picture_sender_painting_time(const PictureSender *sender)
{
    return sender->painting;
}
