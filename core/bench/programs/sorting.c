/* Quicksort, heapsort and radix sort on integers; merge sort on records, through a callback. */
#include <string.h>
#include "bench.h"

#define COUNT 14000
#define SMALL 12

struct item { unsigned key; int position; double weight; };
typedef int comparison(const struct item *, const struct item *);

static void swap(unsigned *a, unsigned *b)
{
    unsigned old = *a;
    *a = *b;
    *b = old;
}

static void insertion_sort(unsigned *keys, int count)
{
    int i, j;
    for (i = 1; i < count; i++) {
        unsigned key = keys[i];
        for (j = i; j > 0 && keys[j - 1] > key; j--)
            keys[j] = keys[j - 1];
        keys[j] = key;
    }
}

static void quicksort(unsigned *keys, int count)
{
    while (count > SMALL) {
        unsigned pivot = keys[(count - 1) / 2];
        int left = -1, right = count;
        for (;;) {
            do left++; while (keys[left] < pivot);
            do right--; while (keys[right] > pivot);
            if (left >= right)
                break;
            swap(&keys[left], &keys[right]);
        }
        quicksort(keys, right + 1);
        keys += right + 1;
        count -= right + 1;
    }
    insertion_sort(keys, count);
}

static void sift_down(unsigned *heap, int parent, int count)
{
    int child;
    while ((child = 2 * parent + 1) < count) {
        if (child + 1 < count && heap[child + 1] > heap[child])
            child++;
        if (heap[parent] >= heap[child])
            return;
        swap(&heap[parent], &heap[child]);
        parent = child;
    }
}

static void heap_sort(unsigned *keys, int count)
{
    int i;
    for (i = count / 2 - 1; i >= 0; i--)
        sift_down(keys, i, count);
    while (--count > 0) {
        swap(&keys[0], &keys[count]);
        sift_down(keys, 0, count);
    }
}

static void radix_sort(unsigned *keys, int count)
{
    static unsigned spare[COUNT];
    int shift, i;
    for (shift = 0; shift < 32; shift += 8) {
        int starts[257] = {0};
        for (i = 0; i < count; i++)
            starts[(keys[i] >> shift & 255) + 1]++;
        for (i = 1; i < 256; i++)
            starts[i] += starts[i - 1];
        for (i = 0; i < count; i++)
            spare[starts[keys[i] >> shift & 255]++] = keys[i];
        memcpy(keys, spare, count * sizeof *keys);
    }
}

static void merge_sort(struct item *items, struct item *spare, int count, comparison *compare)
{
    int half = count / 2, left = 0, right = half, out = 0;
    if (count < 2)
        return;
    merge_sort(items, spare, half, compare);
    merge_sort(items + half, spare, count - half, compare);
    memcpy(spare, items, half * sizeof *items);
    while (left < half) {
        if (right < count && compare(&items[right], &spare[left]) < 0)
            items[out++] = items[right++];
        else
            items[out++] = spare[left++];
    }
}

static int by_key(const struct item *a, const struct item *b)
{
    return (a->key > b->key) - (a->key < b->key);
}

static void sort_all(void)
{
    static void (*const sorts[])(unsigned *, int) = {quicksort, heap_sort, radix_sort};
    static unsigned original[COUNT], keys[COUNT];
    static struct item items[COUNT], spare[COUNT];
    int i, sort;
    for (i = 0; i < COUNT; i++) {
        items[i].key = original[i] = random_below(1000000000);
        items[i].position = i;
        items[i].weight = i * 0.5;
    }
    merge_sort(items, spare, COUNT, by_key);
    for (i = 0; i < COUNT; i++)
        record(items[i].position + (long)items[i].weight);
    for (sort = 0; sort < 3; sort++) {
        memcpy(keys, original, sizeof keys);
        sorts[sort](keys, COUNT);
        for (i = 0; i < COUNT; i++)
            require(keys[i] == items[i].key, "all sorts agree");
    }
}

int main(int argc, char **argv)
{
    return run_rounds(argc, argv, sort_all);
}
