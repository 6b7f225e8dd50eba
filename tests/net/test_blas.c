/* OpenBLAS keeps to the calling thread, and to the memory that there is. */
#include "base/parallel.h"
#include "net/examples.h"
#include "net/fast/blas.h"
#include "support/check.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define THREADS 300 /* more than OpenBLAS has buffers for */
#define SIDE 64

/* A line of Linux's account of a process. */
static char *status_of(pid_t process, const char *name)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", (int)process), *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return NULL;
    const char *value = strstr(text, name) + strlen(name);
    return g_strndup(value, strcspn(value, "\n"));
}

TEST(loading_starts_no_thread_and_gives_the_cores_back)
{
    g_autofree char *threads = status_of(getpid(), "Threads:\t");
    if (!threads)
        skip();
    assert_string_equal(threads, "1");
    g_autofree char *ours = status_of(getpid(), "Cpus_allowed:");
    g_autofree char *inherited = status_of(getppid(), "Cpus_allowed:");
    assert_string_equal(ours, inherited);
}

static void square_ones(size_t index, void *context)
{
    float ones[SIDE * SIDE], product[SIDE * SIDE] = {0};
    for (int at = 0; at < SIDE * SIDE; at++)
        ones[at] = 1;
    const Matrix matrix = {ones, SIDE, SIDE, SIDE, 1};
    blas_multiply(&(PaddedMatrix){product, SIDE, SIDE, SIDE}, &matrix, &matrix, FALSE);
    ((float *)context)[index] = product[SIDE * SIDE - 1];
}

TEST(many_threads_may_call_at_once)
{
    if (!blas_is_usable())
        skip();
    float corners[THREADS];
    parallel_set_threads(THREADS);
    parallel_for(THREADS, square_ones, corners);
    parallel_set_threads(0);
    for (int index = 0; index < THREADS; index++)
        assert_near(corners[index], SIDE, 0);
}

/* With no room for a buffer, and with room for fewer buffers than threads. */
TEST(a_memory_cap_changes_no_score)
{
    g_autofree char *kilobytes = status_of(getpid(), "VmSize:");
    if (!kilobytes)
        skip();
    g_autoptr(Example) example = example_new("600-130-2", ACTIVATION_TANH, ACTIVATION_LINEAR, 2100);
    const Net *net = example->learner->net;
    for (rlim_t megabytes = 110; megabytes <= 400; megabytes += 290) {
        const pid_t child = fork();
        if (child == 0) {
            const rlim_t cap = (strtoull(kilobytes, NULL, 10) + megabytes * 1024) * 1024;
            alarm(120);
            parallel_set_threads(3);
            setrlimit(RLIMIT_AS, &(struct rlimit){cap, cap});
            const double loss = net_score(net, LOSS_SQUARED, &example->rows).loss;
            double right = 0; /* from pieces too small for BLAS */
            for (size_t row = 0; row < 2100; row += 100) {
                const Rows rows = {example->rows.x + row * 600, example->rows.r + row * 2, 100};
                right += net_score(net, LOSS_SQUARED, &rows).loss / 21;
            }
            _exit(fabs(loss - right) < 1e-5 ? 0 : 1);
        }
        int status;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_int_equal(status, 0);
    }
}

int main(void)
{
    /* In this order, since OpenBLAS keeps its buffers. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_starts_no_thread_and_gives_the_cores_back),
        cmocka_unit_test(a_memory_cap_changes_no_score),
        cmocka_unit_test(many_threads_may_call_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
