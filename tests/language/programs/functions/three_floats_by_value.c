/* Three floats travel in two vector registers, and coming back overwrite nothing after them. */
/* verify: role=isel feature=struct-values */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct vector { float x, y, z; };
static struct vector turn(struct vector from)
{
    struct vector to;
    to.x = from.y, to.y = from.z, to.z = from.x;
    return to;
}
int main(void)
{
    struct vector (*volatile call)(struct vector) = turn;
    struct { struct vector vector; float guard; } holder = {{1, 2, 3}, 99};
    holder.vector = call(holder.vector);
    printf("%g %g %g %g\n", holder.vector.x, holder.vector.y, holder.vector.z, holder.guard);
    return 0;
}
