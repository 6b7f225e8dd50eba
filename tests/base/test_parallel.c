/* The pool of threads gives every task to exactly one thread, however it is called. */
#include "base/parallel.h"
#include "support/check.h"

#include <stdatomic.h>

static void add_index(size_t index, void *total)
{
    *(atomic_size_t *)total += index + 1;
}

/* Returns NULL if a loop did not add up. The pauses let the workers fall asleep. */
static void *run_many_loops(void *success)
{
    for (size_t turn = 0; turn < 300; turn++) {
        const size_t count = turn % 9;
        atomic_size_t total = 0;
        parallel_for(count, add_index, &total);
        if (total != count * (count + 1) / 2)
            return NULL;
        if (turn % 50 == 0)
            g_usleep(2000);
    }
    return success;
}

TEST(several_threads_run_loops_at_once)
{
    parallel_set_threads(3);
    GThread *threads[3];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new("caller", run_many_loops, threads);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        assert_non_null(g_thread_join(threads[i]));
}

static void loop_inside(size_t index G_GNUC_UNUSED, void *total)
{
    if (parallel_threads() == 1)
        parallel_for(4, add_index, total);
}

TEST(a_loop_inside_a_loop_stays_on_its_thread)
{
    parallel_set_threads(3);
    atomic_size_t total = 0;
    parallel_for(5, loop_inside, &total);
    assert_int_equal(total, 5 * 10);
    assert_int_equal(parallel_threads(), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_threads_run_loops_at_once),
        cmocka_unit_test(a_loop_inside_a_loop_stays_on_its_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
