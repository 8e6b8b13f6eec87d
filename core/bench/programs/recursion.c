/* Call-heavy searches: queens, permutations, towers, partitions and a game tree. */
#include "bench.h"

#define QUEENS 10
#define PANCAKES 8
#define DISCS 16

struct peg { int discs[DISCS], count; };

static long queens(unsigned all, unsigned columns, unsigned rising, unsigned falling)
{
    unsigned open = all & ~(columns | rising | falling);
    long solutions = columns == all;
    while (open) {
        unsigned square = open & -open;
        open ^= square;
        solutions += queens(all, columns | square, (rising | square) << 1, (falling | square) >> 1);
    }
    return solutions;
}

static void swap(int *a, int *b)
{
    int old = *a;
    *a = *b;
    *b = old;
}

static int count_flips(const int *order)
{
    int stack[PANCAKES], flips, low, high;
    for (low = 0; low < PANCAKES; low++)
        stack[low] = order[low];
    for (flips = 0; stack[0] != 0; flips++)
        for (low = 0, high = stack[0]; low < high; low++, high--)
            swap(&stack[low], &stack[high]);
    return flips;
}

static void permute(int *order, int fixed)
{
    int i;
    if (fixed == PANCAKES)
        record(count_flips(order));
    for (i = fixed; i < PANCAKES; i++) {
        swap(&order[fixed], &order[i]);
        permute(order, fixed + 1);
        swap(&order[fixed], &order[i]);
    }
}

static long move_tower(int height, struct peg *from, struct peg *to, struct peg *spare)
{
    long moves;
    if (height == 0)
        return 0;
    moves = move_tower(height - 1, from, spare, to);
    to->discs[to->count++] = from->discs[--from->count];
    return moves + 1 + move_tower(height - 1, spare, to, from);
}

static long partitions(int total, int largest)
{
    if (total == 0)
        return 1;
    if (total < 0 || largest == 0)
        return 0;
    return partitions(total - largest, largest) + partitions(total, largest - 1);
}

static int has_line(unsigned marks)
{
    static const unsigned lines[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
    int i;
    for (i = 0; i < 8; i++)
        if ((marks & lines[i]) == lines[i])
            return 1;
    return 0;
}

/* The value of a noughts-and-crosses position for the player to move. */
static int negamax(unsigned mine, unsigned theirs, long *visited)
{
    int best = -1;
    unsigned square;
    ++*visited;
    if (has_line(theirs))
        return -1;
    if ((mine | theirs) == 0777)
        return 0;
    for (square = 1; square < 01000; square <<= 1) {
        if (!((mine | theirs) & square)) {
            int value = -negamax(theirs, mine | square, visited);
            if (value > best)
                best = value;
        }
    }
    return best;
}

static void search(void)
{
    struct peg pegs[3] = {{{0}, 0}};
    int order[PANCAKES], i;
    long visited = 0;
    record(queens((1U << QUEENS) - 1, 0, random_below(4), 0));
    for (i = 0; i < PANCAKES; i++)
        order[i] = i;
    swap(&order[0], &order[random_below(PANCAKES)]);
    permute(order, 0);
    for (i = DISCS; i > 0; i--)
        pegs[0].discs[pegs[0].count++] = i;
    record(move_tower(DISCS, &pegs[0], &pegs[1], &pegs[2]));
    require(pegs[1].count == DISCS && pegs[1].discs[0] == DISCS, "the tower has moved");
    record(partitions(42 + random_below(3), 40));
    record(negamax(0, 1U << random_below(9), &visited));
    record(visited);
}

int main(int argc, char **argv)
{
    return run_rounds(argc, argv, search);
}
