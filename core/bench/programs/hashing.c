/* SHA-1, CRC-32 and Adler-32 over a buffer, and an open-addressing table keyed by FNV-1a. */
#include <string.h>
#include "bench.h"

#define DATA_SIZE (1 << 18)
#define TABLE_SIZE (1 << 15)
#define KEY_SIZE 5
#define ROTATE(word, count) ((word) << (count) | (word) >> (32 - (count)))

typedef unsigned char byte;
struct entry { const byte *key; unsigned hash, count; };

static byte data[DATA_SIZE];
static struct entry table[TABLE_SIZE];

static void sha1_block(unsigned state[5], const byte *block)
{
    unsigned schedule[80], a = state[0], b = state[1], c = state[2], d = state[3], e = state[4];
    int i;
    for (i = 0; i < 16; i++, block += 4)
        schedule[i] = (unsigned)block[0] << 24 | block[1] << 16 | block[2] << 8 | block[3];
    for (; i < 80; i++) {
        unsigned mixed = schedule[i - 3] ^ schedule[i - 8] ^ schedule[i - 14] ^ schedule[i - 16];
        schedule[i] = ROTATE(mixed, 1);
    }
    for (i = 0; i < 80; i++) {
        unsigned sum = ROTATE(a, 5) + e + schedule[i];
        if (i < 20)
            sum += ((b & c) | (~b & d)) + 0x5a827999;
        else if (i < 40)
            sum += (b ^ c ^ d) + 0x6ed9eba1;
        else if (i < 60)
            sum += ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc;
        else
            sum += (b ^ c ^ d) + 0xca62c1d6;
        e = d;
        d = c;
        c = ROTATE(b, 30);
        b = a;
        a = sum;
    }
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
    state[4] += e;
}

/* The first word of the digest. */
static unsigned sha1(const byte *bytes, size_t size)
{
    unsigned state[5] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
    byte tail[128] = {0};
    size_t rest = size % 64, padded = rest < 56 ? 64 : 128, i;
    for (i = 0; i + 64 <= size; i += 64)
        sha1_block(state, bytes + i);
    memcpy(tail, bytes + i, rest);
    tail[rest] = 0x80;
    for (i = 0; i < 8; i++)
        tail[padded - 1 - i] = (byte)(size * 8 >> 8 * i);
    for (i = 0; i < padded; i += 64)
        sha1_block(state, tail + i);
    return state[0];
}

static unsigned crc32(const byte *bytes, size_t size)
{
    unsigned remainders[256], crc, i, bit;
    for (i = 0; i < 256; i++) {
        for (crc = i, bit = 0; bit < 8; bit++)
            crc = crc & 1 ? crc >> 1 ^ 0xedb88320 : crc >> 1;
        remainders[i] = crc;
    }
    for (crc = ~0U; size > 0; size--)
        crc = remainders[(crc ^ *bytes++) & 255] ^ crc >> 8;
    return ~crc;
}

static unsigned adler32(const byte *bytes, size_t size)
{
    unsigned low = 1, high = 0;
    size_t i;
    for (i = 0; i < size; i++) {
        low = (low + bytes[i]) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

static unsigned count_key(const byte *key)
{
    unsigned hash = 2166136261U, slot, i;
    for (i = 0; i < KEY_SIZE; i++)
        hash = (hash ^ key[i]) * 16777619;
    for (slot = hash % TABLE_SIZE; table[slot].key; slot = (slot + 1) % TABLE_SIZE)
        if (table[slot].hash == hash && memcmp(table[slot].key, key, KEY_SIZE) == 0)
            break;
    table[slot].key = key;
    table[slot].hash = hash;
    return ++table[slot].count;
}

static void hash_data(void)
{
    int i;
    for (i = 0; i < DATA_SIZE; i++)
        data[i] = 'a' + random_below(7);
    record(sha1(data, DATA_SIZE));
    record(crc32(data, DATA_SIZE));
    record(adler32(data, DATA_SIZE));
    memset(table, 0, sizeof table);
    for (i = 0; i + KEY_SIZE <= DATA_SIZE; i += KEY_SIZE)
        record(count_key(data + i));
}

int main(int argc, char **argv)
{
    require(sha1((const byte *)"abc", 3) == 0xa9993e36, "the SHA-1 test vector");
    require(crc32((const byte *)"123456789", 9) == 0xcbf43926, "the CRC-32 test vector");
    return run_rounds(argc, argv, hash_data);
}
