static int included(volatile int *cells, int index)
{
    cells[index] = index; /* included */
    return cells[0]; /* included-return */
}
