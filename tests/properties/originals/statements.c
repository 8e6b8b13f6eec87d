struct pair { int key; double value; };
void note(const char *, ...);
static int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }
double walk(struct pair *pairs, unsigned long count, void *extra)
{
    double sum = 0;
    int i, seen[3] = { 1, 2 };
    for (i = 0; i < count && pairs[i].key; i++) {
        switch (pairs->key & 3) {
        case 0: continue;
        case 1 + 1: sum *= (float)pairs[i].value; break;
        default: if (!extra || *(char *)extra > 'z') goto done; else seen[i % 3] ^= ~i;
        }
        do sum -= gcd(i, 6), --count; while (sum >= 1e9);
    }
    while (count >>= 1) note("%d", sizeof *pairs, -seen[1], &sum, pairs + 1 - pairs);
done:
    return sum / (short)count;
}
