#include "ui/player/trainer.h"

#include "ui/threads/monitor.h"

#define FRAME_US 33000
#define COPY_SHARE 50 /* snapshots may take one part in this many of the thread's time */

struct Trainer {
    pthread_t thread;
    Mailbox *mailbox;
    PlayerFlags flags;

    /* The thread's own. */
    Player *player;
    guint64 obeyed, published_serial;
    gboolean published_paused;
    gint64 next_frame;

    Monitor monitor; /* guards the rest */
    GQueue orders;
    guint64 sent, shown; /* orders in all, and those that a snapshot shows carried out */
    guint64 taken;       /* the same count in the last snapshot that the screen took */
    const Snapshot *fresh;
};

static guint64 orders_done(const Trainer *trainer)
{
    return trainer->obeyed - (player_has_goal(trainer->player) ? 1 : 0);
}

/* Frees a snapshot that the screen has not taken, so that the next need not stand beside it in
 * memory. One that answers an order stays, because the screen may be waiting for it. */
static void drop_unseen(Trainer *trainer)
{
    monitor_enter(&trainer->monitor);
    const Snapshot *unseen =
        trainer->taken == trainer->shown ? g_steal_pointer(&trainer->fresh) : NULL;
    monitor_leave(&trainer->monitor);
    snapshot_unref(unseen);
}

static void publish(Trainer *trainer)
{
    const gint64 began = g_get_monotonic_time();
    drop_unseen(trainer);
    Snapshot state = *player_state(trainer->player);
    state.orders = orders_done(trainer);
    const Snapshot *snapshot = snapshot_new(&state);
    trainer->published_serial = state.serial;
    trainer->published_paused = state.paused;
    trainer->next_frame = began + MAX(FRAME_US, COPY_SHARE * (g_get_monotonic_time() - began));

    monitor_enter(&trainer->monitor);
    const Snapshot *unseen = trainer->fresh;
    trainer->fresh = snapshot;
    trainer->shown = state.orders;
    monitor_notify(&trainer->monitor);
    monitor_leave(&trainer->monitor);
    snapshot_unref(unseen);
    mailbox_ring(trainer->mailbox);
}

/* When the next snapshot is due: at once for a stop or the last order, and otherwise each frame. */
static gint64 snapshot_due(Trainer *trainer)
{
    const Snapshot *state = player_state(trainer->player);
    monitor_enter(&trainer->monitor);
    const gboolean answered =
        orders_done(trainer) == trainer->sent && trainer->shown < trainer->sent;
    monitor_leave(&trainer->monitor);
    if (answered || state->paused != trainer->published_paused)
        return 0;
    return state->serial != trainer->published_serial ? trainer->next_frame : NEVER;
}

/* Waits for an order that can be obeyed now, but not past the deadline. FALSE is for closing. */
static gboolean await_order(Trainer *trainer, gint64 deadline, Order **order)
{
    monitor_enter(&trainer->monitor);
    while (!trainer->flags.closing && !trainer->orders.length &&
           monitor_wait(&trainer->monitor, deadline))
        continue;
    const gboolean open = !trainer->flags.closing;
    const Order *next = g_queue_peek_head(&trainer->orders);
    *order = NULL;
    if (open && next && player_accepts(trainer->player, next)) {
        *order = g_queue_pop_head(&trainer->orders);
        trainer->flags.abandon = FALSE;
    }
    trainer->flags.order_waits = trainer->orders.length > 0;
    monitor_leave(&trainer->monitor);
    return open;
}

static void order_free(void *data)
{
    Order *order = data;
    if (order)
        snapshot_unref(order->snapshot);
    g_free(order);
}

static void *serve(void *data)
{
    Trainer *trainer = data;
    gint64 deadline = 0;
    for (Order *order; await_order(trainer, deadline, &order); order_free(order)) {
        if (order) {
            player_obey(trainer->player, order);
            trainer->obeyed++;
        }
        deadline = order ? 0 : player_work(trainer->player);
        const gint64 due = snapshot_due(trainer);
        if (due <= g_get_monotonic_time())
            publish(trainer);
        else
            deadline = MIN(deadline, due);
    }
    return NULL;
}

Trainer *trainer_new(Run *run, const char *source, gboolean paused, double pace, Mailbox *mailbox)
{
    Trainer *trainer = g_new0(Trainer, 1);
    trainer->mailbox = mailbox;
    trainer->player = player_new(run, source, paused, pace, mailbox, &trainer->flags);
    trainer->taken = G_MAXUINT64;
    monitor_init(&trainer->monitor);
    publish(trainer);
    if (pthread_create(&trainer->thread, NULL, serve, trainer) != 0)
        g_error("cannot start the training thread");
    return trainer;
}

const Snapshot *trainer_finish(Trainer *trainer)
{
    monitor_enter(&trainer->monitor);
    trainer->flags.closing = TRUE;
    trainer->flags.abandon = TRUE;
    monitor_notify(&trainer->monitor);
    monitor_leave(&trainer->monitor);
    pthread_join(trainer->thread, NULL);

    snapshot_unref(trainer->fresh);
    const Snapshot *last = snapshot_new(player_state(trainer->player));
    player_free(trainer->player);
    g_queue_clear_full(&trainer->orders, order_free);
    monitor_clear(&trainer->monitor);
    g_free(trainer);
    return last;
}

guint64 trainer_send(Trainer *trainer, const Order *order)
{
    monitor_enter(&trainer->monitor);
    g_queue_push_tail(&trainer->orders, g_memdup2(order, sizeof *order));
    trainer->flags.order_waits = TRUE;
    const guint64 number = ++trainer->sent;
    monitor_notify(&trainer->monitor);
    monitor_leave(&trainer->monitor);
    return number;
}

void trainer_abandon(Trainer *trainer)
{
    trainer->flags.abandon = TRUE;
}

void trainer_settle(Trainer *trainer, gint64 patience)
{
    const gint64 deadline = g_get_monotonic_time() + patience;
    monitor_enter(&trainer->monitor);
    while (trainer->shown < trainer->sent && monitor_wait(&trainer->monitor, deadline))
        continue;
    monitor_leave(&trainer->monitor);
}

const Snapshot *trainer_take(Trainer *trainer)
{
    monitor_enter(&trainer->monitor);
    const Snapshot *snapshot = g_steal_pointer(&trainer->fresh);
    if (snapshot)
        trainer->taken = snapshot->orders;
    monitor_leave(&trainer->monitor);
    return snapshot;
}
