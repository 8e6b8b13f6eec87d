/* A thread is cancelled deep in our frames, and `backtrace` counts them on the way. */
#include <alloca.h>
#include <execinfo.h>
#include <pthread.h>
#include <stdio.h>

static int depths[2], cleaned;

static void clean(void *unused) { cleaned++; }
static int descend(int n);
static int (*volatile next)(int) = descend;

static int descend(int n)
{
    void **frames = alloca(64 * sizeof *frames);
    if (n % 5 == 0)
        depths[n / 5] = backtrace(frames, 64);
    if (n == 0) {
        pthread_cancel(pthread_self());
        pthread_testcancel();
    }
    return next(n - 1) + n;
}

static void *thread(void *unused)
{
    pthread_cleanup_push(clean, 0);
    next(5);
    pthread_cleanup_pop(0);
    return 0;
}

int main(void)
{
    pthread_t id;
    void *result;
    pthread_create(&id, 0, thread, 0);
    pthread_join(id, &result);
    printf("%d %d %d\n", result == PTHREAD_CANCELED, cleaned, depths[0] - depths[1]);
    return 0;
}
