#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_setaffinity */
#include "net/fast/blas.h"

#include <cblas.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Each call in progress takes one of OpenBLAS's buffers, which it keeps for reuse. When it cannot
 * map another it tries for ever, and past its table's size it gives up on the process. */
#define BUFFER_BYTES ((size_t)128 << 20)
#define FEWEST_BUFFERS 50

static struct {
    pthread_mutex_t lock;
    pthread_cond_t freed;
    int busy, known; /* calls in progress, and the most that there is known to be room for */
    int limit, used; /* the most allowed, and the most so far */
} buffers = {.lock = PTHREAD_MUTEX_INITIALIZER, .freed = PTHREAD_COND_INITIALIZER};

#ifdef __linux__
/* While it loads, OpenBLAS starts a thread for each core, and each maps a buffer and spins. No
 * call can come early enough to stop that, so the process has one core until the libraries are in.
 */
static cpu_set_t all_cores;

static void hide_cores(void)
{
    const int current = sched_getcpu();
    if (current < 0 || sched_getaffinity(0, sizeof all_cores, &all_cores) != 0)
        return;
    cpu_set_t one = {0};
    CPU_SET(current, &one);
    sched_setaffinity(0, sizeof one, &one);
}

__attribute__((section(".preinit_array"), used)) static void (*before_libraries)(void) = hide_cores;
#endif

__attribute__((constructor)) static void set_up(void)
{
#ifdef __linux__
    if (CPU_COUNT(&all_cores) > 0)
        sched_setaffinity(0, sizeof all_cores, &all_cores);
#endif
    openblas_set_num_threads(1);

    /* On a processor newer than itself, OpenBLAS falls back to its kernel for the Pentium 4. */
    if (g_ascii_strcasecmp(openblas_get_corename(), "Prescott") == 0)
        return;
    const char *threads = strstr(openblas_get_config(), "MAX_THREADS=");
    const int most = threads ? (int)strtol(strchr(threads, '=') + 1, NULL, 10) : 0;
    buffers.limit = MAX(FEWEST_BUFFERS, most);
}

/* Asks for one buffer more, so that OpenBLAS never takes the last of the room. */
static gboolean has_room(int count)
{
    const size_t bytes = (count + 1) * BUFFER_BYTES;
    void *trial = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return trial != MAP_FAILED && munmap(trial, bytes) == 0;
}

static void look_for_room(void)
{
    if (buffers.busy < buffers.known || buffers.known == buffers.limit)
        return;
    if (has_room(buffers.known + 1))
        buffers.known++;
    else
        buffers.limit = buffers.known;
}

gboolean blas_is_usable(void)
{
    pthread_mutex_lock(&buffers.lock);
    look_for_room();
    const gboolean usable = buffers.known > 0;
    pthread_mutex_unlock(&buffers.lock);
    return usable;
}

/* Returns whether this call is likely to get a buffer that none has had before. */
static gboolean take_buffer(void)
{
    pthread_mutex_lock(&buffers.lock);
    look_for_room();
    while (buffers.busy == buffers.known)
        pthread_cond_wait(&buffers.freed, &buffers.lock);
    const gboolean fresh = buffers.busy++ == buffers.used;
    buffers.used += fresh;
    pthread_mutex_unlock(&buffers.lock);
    return fresh;
}

static void return_buffer(void)
{
    pthread_mutex_lock(&buffers.lock);
    buffers.busy--;
    pthread_cond_signal(&buffers.freed);
    pthread_mutex_unlock(&buffers.lock);
}

/* OpenBLAS prefetches from beyond the part of its buffer that a narrow product uses. While those
 * pages are untouched, each prefetch walks the page tables, and products take up to three times as
 * long. One wide product touches them. */
static void touch_buffer(void)
{
    enum { ROWS = 64, COLUMNS = 704, DEPTH = 704 };
    g_autofree float *zeros = g_new0(float, (ROWS + DEPTH) * COLUMNS);
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, ROWS, COLUMNS, DEPTH, 1, zeros, DEPTH,
                zeros, COLUMNS, 0, zeros + DEPTH * COLUMNS, COLUMNS);
}

static enum CBLAS_TRANSPOSE orientation(const Matrix *matrix)
{
    return matrix->column_stride == 1 && matrix->row_stride >= matrix->columns ? CblasNoTrans
                                                                               : CblasTrans;
}

static int leading(const Matrix *matrix)
{
    return (int)MAX(matrix->row_stride, matrix->column_stride);
}

void blas_multiply(const PaddedMatrix *c, const Matrix *a, const Matrix *b, gboolean add)
{
    if (take_buffer())
        touch_buffer();
    cblas_sgemm(CblasRowMajor, orientation(a), orientation(b), (int)c->rows, (int)c->columns,
                (int)a->columns, 1, a->values, leading(a), b->values, leading(b), add ? 1 : 0,
                c->values, (int)c->stride);
    return_buffer();
}
