/* An AVL tree under random insertions, removals and searches, and a trie of the same keys. */
#include "bench.h"

#define OPERATIONS 12000
#define KEY_LIMIT 8000

struct node { struct node *child[2]; int key, height; };
struct trie { struct trie *child[4]; int count; };

static void *allocate(size_t size)
{
    void *memory = calloc(1, size);
    require(memory != NULL, "enough memory");
    return memory;
}

static int height(const struct node *node)
{
    return node ? node->height : 0;
}

static void update_height(struct node *node)
{
    int left = height(node->child[0]), right = height(node->child[1]);
    node->height = 1 + (left > right ? left : right);
}

/* Lifts the child on `side` above its parent. */
static struct node *rotate(struct node *node, int side)
{
    struct node *lifted = node->child[side];
    node->child[side] = lifted->child[!side];
    lifted->child[!side] = node;
    update_height(node);
    update_height(lifted);
    return lifted;
}

static struct node *rebalance(struct node *node)
{
    int lean = height(node->child[1]) - height(node->child[0]), side = lean > 0;
    struct node *taller = node->child[side];
    if (lean >= -1 && lean <= 1) {
        update_height(node);
        return node;
    }
    if (height(taller->child[!side]) > height(taller->child[side]))
        node->child[side] = rotate(taller, !side);
    return rotate(node, side);
}

static struct node *insert(struct node *node, int key)
{
    if (!node) {
        node = allocate(sizeof *node);
        node->key = key;
    } else if (key != node->key) {
        int side = key > node->key;
        node->child[side] = insert(node->child[side], key);
    }
    return rebalance(node);
}

static struct node *erase(struct node *node, int key)
{
    int side;
    if (!node)
        return NULL;
    side = key >= node->key;
    if (key == node->key) {
        struct node *successor = node->child[1];
        if (!successor) {
            struct node *rest = node->child[0];
            free(node);
            return rest;
        }
        while (successor->child[0])
            successor = successor->child[0];
        key = node->key = successor->key;
    }
    node->child[side] = erase(node->child[side], key);
    return rebalance(node);
}

static int contains(const struct node *node, int key)
{
    while (node && node->key != key)
        node = node->child[key > node->key];
    return node != NULL;
}

static void record_and_free(struct node *node)
{
    if (!node)
        return;
    record_and_free(node->child[0]);
    record(node->key * 32 + node->height);
    record_and_free(node->child[1]);
    free(node);
}

static int count_in_trie(struct trie *trie, unsigned key)
{
    for (; key != 0; key /= 4) {
        if (!trie->child[key % 4])
            trie->child[key % 4] = allocate(sizeof *trie);
        trie = trie->child[key % 4];
    }
    return ++trie->count;
}

static int free_trie(struct trie *trie)
{
    int nodes = 1, i;
    for (i = 0; i < 4; i++)
        if (trie->child[i])
            nodes += free_trie(trie->child[i]);
    free(trie);
    return nodes;
}

static void churn(void)
{
    struct node *root = NULL;
    struct trie *trie = allocate(sizeof *trie);
    int i;
    for (i = 0; i < OPERATIONS; i++) {
        int key = random_below(KEY_LIMIT);
        root = insert(root, key);
        record(count_in_trie(trie, key));
        record(contains(root, random_below(KEY_LIMIT)));
        root = erase(root, random_below(KEY_LIMIT));
    }
    record_and_free(root);
    record(free_trie(trie));
}

int main(int argc, char **argv)
{
    return run_rounds(argc, argv, churn);
}
