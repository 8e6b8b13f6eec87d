/* Storing a bit-field keeps a fresh value in the plain member that shares its unit. */
/* verify: role=pass role=irgen feature=optimisation feature=bit-fields */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct packet { unsigned kind : 5; short length; };
static int update(struct packet *packet, short *length)
{
    packet->kind = 3;
    *length = 500;
    packet->kind += 4;
    return *length;
}
int main(void)
{
    static struct packet packet;
    struct packet *volatile whole = &packet;
    short *volatile part = &packet.length;
    int seen = update(whole, part);
    printf("%d %d %d\n", seen, whole->kind, whole->length);
    return 0;
}
