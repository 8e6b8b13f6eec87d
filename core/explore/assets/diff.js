// Compares two lists of strings. Rows that are unique in both anchor the match, as in patience
// diff, and what lies between anchors is matched exactly if it is small.

const LARGEST_EXACT_DIFF = 250_000;

/** For each index of `after`, the index of the same row in `before`, or -1. */
function matchRows(before, after) {
  const matches = new Array(after.length).fill(-1);
  const pending = [[0, before.length, 0, after.length]];
  while (pending.length) {
    let [a, aEnd, b, bEnd] = pending.pop();
    while (a < aEnd && b < bEnd && before[a] === after[b]) matches[b++] = a++;
    while (a < aEnd && b < bEnd && before[aEnd - 1] === after[bEnd - 1]) matches[--bEnd] = --aEnd;
    if (a === aEnd || b === bEnd) continue;
    const [left, right] = [before.slice(a, aEnd), after.slice(b, bEnd)];
    const isSmall = left.length * right.length <= LARGEST_EXACT_DIFF;
    const anchors = isSmall ? commonRows(left, right) : uniqueAnchors(left, right);
    let [aNext, bNext] = [a, b];
    for (const [i, j] of anchors) {
      matches[b + j] = a + i;
      if (!isSmall) pending.push([aNext, a + i, bNext, b + j]);
      [aNext, bNext] = [a + i + 1, b + j + 1];
    }
    if (!isSmall && anchors.length) pending.push([aNext, aEnd, bNext, bEnd]);
  }
  return matches;
}

/** A longest common subsequence, as pairs of indices. */
function commonRows(left, right) {
  const width = right.length + 1;
  const lengths = new Uint16Array((left.length + 1) * width);
  for (let i = left.length - 1; i >= 0; i--) {
    for (let j = right.length - 1; j >= 0; j--) {
      const at = i * width + j;
      const skipping = Math.max(lengths[at + width], lengths[at + 1]);
      lengths[at] = left[i] === right[j] ? lengths[at + width + 1] + 1 : skipping;
    }
  }
  const pairs = [];
  for (let i = 0, j = 0; i < left.length && j < right.length;) {
    if (left[i] === right[j]) pairs.push([i++, j++]);
    else if (lengths[(i + 1) * width + j] >= lengths[i * width + j + 1]) i++;
    else j++;
  }
  return pairs;
}

/** The longest run, in order on both sides, of rows that each side has once. */
function uniqueAnchors(left, right) {
  const [inLeft, inRight] = [left, right].map((rows) => {
    const places = new Map();
    rows.forEach((row, index) => places.set(row, places.has(row) ? -1 : index));
    return places;
  });
  const piles = [];
  for (const [row, j] of inRight) {
    const i = inLeft.get(row) ?? -1;
    if (i < 0 || j < 0) continue;
    let [low, high] = [0, piles.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (piles[middle].i < i) low = middle + 1;
      else high = middle;
    }
    piles[low] = { i, j, earlier: piles[low - 1] };
  }
  const pairs = [];
  for (let card = piles.at(-1); card; card = card.earlier) pairs.push([card.i, card.j]);
  return pairs.reverse();
}
