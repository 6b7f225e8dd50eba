/* This is the one way in which the program shares work among the processor's cores. */
#pragma once

#include <stddef.h>

typedef void (*ParallelTask)(size_t index, void *context);

/* Sets the most threads that one parallel_for uses. The default, 0, is one for each core. */
void parallel_set_threads(int threads);

/* How many threads a parallel_for would use if it were called from here. */
size_t parallel_threads(void);

/* Calls the task once for each index below `count`, in no fixed order, and returns when all calls
 * are done. Any thread may call it. Inside another parallel_for it stays on the calling thread. */
void parallel_for(size_t count, ParallelTask task, void *context);
