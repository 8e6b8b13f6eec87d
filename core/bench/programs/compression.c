/* LZ77 with hash chains, then an adaptive binary range coder; and the way back. */
#include <string.h>
#include "bench.h"

#define TEXT_SIZE 60000
#define HASH_SIZE 4096
#define SHORTEST 4
#define LONGEST 259
#define CHAIN_LIMIT 24
#define PROBABILITY_BITS 12

typedef unsigned char byte;
enum model { LITERAL, LENGTH, DISTANCE_HIGH, DISTANCE_LOW, IS_MATCH, MODEL_COUNT };

struct coder {
    int decoding;
    unsigned low, high, code;
    byte *next;
    unsigned short probabilities[MODEL_COUNT][256];
};

static byte text[TEXT_SIZE], packed[2 * TEXT_SIZE], unpacked[TEXT_SIZE];

static void make_text(void)
{
    static const char *const words[] = {
        "the ", "of ", "and ", "river ", "stone ", "bridge ", "crosses ", "under ", "morning ",
        "light, ", "slowly ", "village ", "market ", "opens. ", "northern ", "road\n"
    };
    int length = 0;
    while (length < TEXT_SIZE) {
        const char *word = words[random_below(1 + random_below(16))];
        if (random_below(8) == 0)
            text[length++] = '0' + random_below(10);
        while (*word && length < TEXT_SIZE)
            text[length++] = *word++;
    }
}

static void start_coder(struct coder *coder, int decoding)
{
    int model, i;
    coder->decoding = decoding;
    coder->low = coder->code = 0;
    coder->high = ~0U;
    coder->next = packed;
    for (model = 0; model < MODEL_COUNT; model++)
        for (i = 0; i < 256; i++)
            coder->probabilities[model][i] = 1 << (PROBABILITY_BITS - 1);
    for (i = 0; decoding && i < 4; i++)
        coder->code = coder->code << 8 | *coder->next++;
}

/* Writes `bit`, or reads one in its place, and returns it. */
static int code_bit(struct coder *coder, unsigned short *probability, int bit)
{
    unsigned middle = coder->low + ((coder->high - coder->low) >> PROBABILITY_BITS) * *probability;
    if (coder->decoding)
        bit = coder->code <= middle;
    if (bit) {
        coder->high = middle;
        *probability += ((1 << PROBABILITY_BITS) - *probability) >> 5;
    } else {
        coder->low = middle + 1;
        *probability -= *probability >> 5;
    }
    while ((coder->low ^ coder->high) >> 24 == 0) {
        if (coder->decoding)
            coder->code = coder->code << 8 | *coder->next++;
        else
            *coder->next++ = coder->low >> 24;
        coder->low <<= 8;
        coder->high = coder->high << 8 | 255;
    }
    return bit;
}

static int code_byte(struct coder *coder, enum model model, int value)
{
    int node = 1, shift;
    for (shift = 7; shift >= 0; shift--)
        node = 2 * node + code_bit(coder, &coder->probabilities[model][node], value >> shift & 1);
    return node - 256;
}

static unsigned hash_at(const byte *at)
{
    return (((at[0] * 33U + at[1]) * 33 + at[2]) * 33 + at[3]) % HASH_SIZE;
}

static int longest_match(int position, int candidate, const int *previous, int *distance)
{
    int best = 0, tries, limit = TEXT_SIZE - position < LONGEST ? TEXT_SIZE - position : LONGEST;
    for (tries = 0; candidate >= 0 && tries < CHAIN_LIMIT; tries++) {
        int length = 0;
        while (length < limit && text[candidate + length] == text[position + length])
            length++;
        if (length > best) {
            best = length;
            *distance = position - candidate;
        }
        candidate = previous[candidate];
    }
    return best;
}

static long compress(void)
{
    static int heads[HASH_SIZE], previous[TEXT_SIZE];
    struct coder coder;
    int position = 0, shift;
    start_coder(&coder, 0);
    memset(heads, -1, sizeof heads);
    while (position < TEXT_SIZE) {
        int length = 0, distance = 0;
        if (position + SHORTEST <= TEXT_SIZE)
            length = longest_match(position, heads[hash_at(text + position)], previous, &distance);
        if (code_bit(&coder, coder.probabilities[IS_MATCH], length >= SHORTEST)) {
            code_byte(&coder, LENGTH, length - SHORTEST);
            code_byte(&coder, DISTANCE_HIGH, distance >> 8);
            code_byte(&coder, DISTANCE_LOW, distance & 255);
        } else {
            code_byte(&coder, LITERAL, text[position]);
            length = 1;
        }
        for (; length > 0; length--, position++) {
            if (position + SHORTEST <= TEXT_SIZE) {
                unsigned hash = hash_at(text + position);
                previous[position] = heads[hash];
                heads[hash] = position;
            }
        }
    }
    for (shift = 24; shift >= 0; shift -= 8)
        *coder.next++ = coder.low >> shift;
    return coder.next - packed;
}

static void expand(void)
{
    struct coder coder;
    byte *out = unpacked;
    start_coder(&coder, 1);
    while (out < unpacked + TEXT_SIZE) {
        if (code_bit(&coder, coder.probabilities[IS_MATCH], 0)) {
            int length = code_byte(&coder, LENGTH, 0) + SHORTEST;
            int distance = code_byte(&coder, DISTANCE_HIGH, 0) << 8;
            distance |= code_byte(&coder, DISTANCE_LOW, 0);
            for (; length > 0; length--, out++)
                *out = out[-distance];
        } else {
            *out++ = code_byte(&coder, LITERAL, 0);
        }
    }
}

static void round_trip(void)
{
    long size, i;
    make_text();
    size = compress();
    for (i = 0; i < size; i++)
        record(packed[i]);
    expand();
    require(memcmp(text, unpacked, TEXT_SIZE) == 0, "the text comes back unchanged");
}

int main(int argc, char **argv)
{
    return run_rounds(argc, argv, round_trip);
}
