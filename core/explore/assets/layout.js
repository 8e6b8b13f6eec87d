// Lays out a control-flow graph in layers, with each loop in a box.
//
// A natural loop has one way in, so it can be laid out alone and then be one item of the region
// round it. In a region: items go in layers by their longest path; an edge that skips a layer gets
// a waypoint there, which all edges to the same block share; sweeps order each layer to untangle
// the edges, and then straighten them. Edges back up the page run in lanes at the side.

const ITEM_GAP = 22;
const WAYPOINT_GAP = 12;
const LAYER_GAP = 30;
const LANE_GAP = 10;
const LOOP_PADDING = 12;
const LOOP_HEADROOM = 26;
const SWEEPS = 8;

/**
 * `sizes` has each block's width and height. Gives the whole size, a box for each block and loop,
 * and for each edge its points, of which one that `bends` is reached by a curve.
 */
function layOut(graph, sizes) {
  const rank = [];
  graph.order.forEach((block, index) => (rank[block] = index));
  const regions = graph.loops.map(([header]) => new Region(header, rank));
  const whole = new Region(null, rank);
  const regionOf = (loop) => regions[loop] ?? whole;
  graph.loops.forEach(([, parent], loop) => (regions[loop].parent = regionOf(parent)));

  const blocks = graph.successors.map((targets, block) => ({
    ...sizes[block],
    block,
    targets,
    entry: sizes[block].width / 2,
    parent: regionOf(graph.loopOf[block]),
  }));
  for (const item of [...blocks, ...regions]) item.parent.items.set(item.block, item);
  for (const region of [...regions.toReversed(), whole]) region.arrange();
  for (const item of [...regions, ...blocks]) {
    item.left = item.parent.left + item.x;
    item.top = item.parent.top + item.y;
  }
  const edges = blocks.flatMap((from) =>
    from.targets.map((to, index) => ({ from: from.block, to, index, ...trace(from, blocks[to]) })),
  );
  return { width: whole.width, height: whole.height, blocks, loops: regions, edges };
}

/** Joins an edge's routes through each region that it leaves. */
function trace(from, to) {
  const points = [];
  for (let item = from; ; item = item.parent) {
    const { left, top, items } = item.parent;
    const route = item.routes.get(to.block);
    for (const point of route.points)
      points.push({ ...point, x: left + point.x, y: top + point.y });
    if (items.has(to.block)) {
      points.push({ x: points.at(-1).x, y: to.top });
      return { points, isBack: route.isBack };
    }
  }
}

/** A loop or the whole function. To its parent it is an item, whose `block` is its header. */
class Region {
  constructor(header, rank) {
    Object.assign(this, { block: header, rank, items: new Map(), left: 0, top: 0 });
    /** By the block outside that it leads to, where an edge leaves the bottom. */
    this.exits = new Map();
  }

  arrange() {
    const items = [...this.items.values()].sort((a, b) => this.rank[a.block] - this.rank[b.block]);
    this.assignLayers(items);
    this.connect(items);
    this.untangle();
    this.placeAcross();
    this.straighten();
    this.addLanes(items);
    this.placeDown();
    for (const item of items) this.route(item);
    this.entry = items[0].x + items[0].entry;
    this.targets = [...this.exits.keys()];
  }

  goesBack(item, target) {
    return this.items.has(target) && this.rank[target] <= this.rank[item.block];
  }

  assignLayers(items) {
    for (const item of items) item.layer = 0;
    for (const item of items) {
      for (const target of item.targets) {
        const next = this.items.get(target);
        if (next && !this.goesBack(item, target)) next.layer = Math.max(next.layer, item.layer + 1);
      }
    }
    this.layers = Array.from({ length: largest(items.map((item) => item.layer)) + 2 }, () => []);
    for (const item of items)
      this.layers[item.layer].push(Object.assign(item, { above: [], below: [] }));
  }

  /** Links each item, a layer at a time, to its targets or to the exits in the last layer. */
  connect(items) {
    const waypoints = new Map();
    const link = (from, target) => {
      for (let isNew = true; isNew;) {
        const [layer, goal] = [from.layer + 1, this.items.get(target)];
        const key = `${target} ${layer}`;
        let to = goal?.layer === layer ? goal : waypoints.get(key);
        isNew = !to;
        if (isNew) {
          to = { width: 0, height: 0, entry: 0, layer, above: [], below: [], isWaypoint: true };
          waypoints.set(key, to);
          this.layers[layer].push(to);
        }
        const edge = { from, to, target, start: from.exits?.get(target).x ?? from.width / 2 };
        from.below.push(edge);
        to.above.push(edge);
        if (layer === this.layers.length - 1) return this.exits.set(target, to);
        from = to;
      }
    };
    for (const item of items) {
      for (const target of item.targets) if (!this.goesBack(item, target)) link(item, target);
    }
  }

  /** Sorts each layer by the mean place of its neighbours, and keeps the best order seen. */
  untangle() {
    const number = (layer) => layer.forEach((node, index) => (node.place = index));
    const startOf = (edge) => edge.from.place + (edge.start + 1) / (edge.from.width + 2) - 0.5;
    let best = { crossings: Infinity };
    this.layers.forEach(number);
    for (let sweep = 0; sweep < SWEEPS && best.crossings > 0; sweep++) {
      const isDown = sweep % 2 === 0;
      for (const layer of isDown ? this.layers : this.layers.toReversed()) {
        for (const node of layer) {
          const places = isDown ? node.above.map(startOf) : node.below.map((edge) => edge.to.place);
          node.pull = places.length ? places.reduce((a, b) => a + b) / places.length : null;
        }
        // Nodes that nothing pulls stay where they are.
        const pulled = layer
          .filter((node) => node.pull !== null)
          .sort((a, b) => b.pull - a.pull || b.place - a.place);
        layer.forEach((node, index) => node.pull !== null && (layer[index] = pulled.pop()));
        number(layer);
      }
      const crossings = this.layers.reduce((sum, layer) => sum + countCrossings(layer, startOf), 0);
      if (crossings < best.crossings)
        best = { crossings, layers: this.layers.map((layer) => [...layer]) };
    }
    this.layers = best.layers;
  }

  placeAcross() {
    for (const layer of this.layers) pack(layer, () => []);
    const weight = ({ from, to }) => (from.isWaypoint && to.isWaypoint ? 8 : 1);
    const fromAbove = (node) => node.above.map((e) => [e.from.x + e.start - node.entry, weight(e)]);
    const fromBelow = (node) => node.below.map((e) => [e.to.x + e.to.entry - e.start, weight(e)]);
    const fromBoth = (node) => [...fromAbove(node), ...fromBelow(node)];
    for (const layer of this.layers) pack(layer, fromAbove);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (const layer of this.layers.toReversed()) pack(layer, fromBoth);
      for (const layer of this.layers) pack(layer, sweep === SWEEPS - 1 ? fromAbove : fromBoth);
    }
  }

  /** Lines each waypoint up with the one above, and then the one below, where there is room. */
  straighten() {
    const align = (layer, linked) =>
      layer.forEach((node, index) => {
        const guide = node.isWaypoint && linked(node).find((other) => other.isWaypoint);
        const [before, after] = [layer[index - 1], layer[index + 1]];
        const least = before ? before.x + before.width + WAYPOINT_GAP / 2 : -Infinity;
        const most = after ? after.x - WAYPOINT_GAP / 2 : Infinity;
        if (guide && least <= guide.x && guide.x <= most) node.x = guide.x;
      });
    for (const layer of this.layers) align(layer, (node) => node.above.map((edge) => edge.from));
    for (const layer of this.layers.toReversed())
      align(layer, (node) => node.below.map((edge) => edge.to));
  }

  /** Gives each target of back edges a lane on the side nearer to them, and fixes the width. */
  addLanes(items) {
    const nodes = this.layers.flat();
    let left = nodes.reduce((least, node) => Math.min(least, node.x), Infinity);
    let right = nodes.reduce((most, node) => Math.max(most, node.x + node.width), -Infinity);
    const sources = new Map();
    for (const item of items) {
      for (const target of item.targets)
        if (this.goesBack(item, target)) addTo(sources, target, item);
    }
    this.lanes = new Map();
    for (const [target, from] of sources) {
      const lean = from.reduce((sum, item) => sum + 2 * item.x + item.width - left - right, 0);
      this.lanes.set(target, lean > 1 ? (right += LANE_GAP + 4) : (left -= LANE_GAP + 4));
    }
    const shift = LOOP_PADDING - left;
    for (const node of nodes) node.x += shift;
    for (const [target, x] of this.lanes) this.lanes.set(target, x + shift);
    this.width = right + shift + LOOP_PADDING;
  }

  /** The further that edges must go sideways, the more room they get between two layers. */
  placeDown() {
    let y = this.block === null ? LOOP_PADDING : LOOP_HEADROOM + LANE_GAP;
    this.bottoms = this.layers.map((layer) => {
      for (const node of layer) node.y = y;
      const bottom = y + largest(layer.map((node) => node.height));
      const edges = layer.flatMap((node) => node.below);
      const reach = largest(
        edges.map((edge) => Math.abs(edge.to.x + edge.to.entry - edge.from.x - edge.start)),
      );
      y = bottom + LAYER_GAP + Math.min(120, reach / 12);
      return bottom;
    });
    this.height = this.bottoms.at(-1);
  }

  route(item) {
    const firstEdges = new Map(item.below.map((edge) => [edge.target, edge]));
    const headingOf = (target) => {
      const next = firstEdges.get(target)?.to;
      return next ? next.x + next.entry : this.lanes.get(target) < item.x ? -Infinity : Infinity;
    };
    const targets = item.targets.toSorted((a, b) => headingOf(a) - headingOf(b) || 0);
    const spacing = Math.min(24, item.width / targets.length);
    item.routes = new Map();
    targets.forEach((target, index) => {
      const offset =
        item.exits?.get(target).x ?? item.width / 2 + (index - (targets.length - 1) / 2) * spacing;
      const start = { x: item.x + offset, y: item.y + item.height };
      const isBack = !firstEdges.has(target);
      const rest = isBack
        ? this.wayBack(item, start.x, target)
        : this.wayDown(firstEdges.get(target), start.x);
      item.routes.set(target, { points: [start, ...rest], isBack });
    });
  }

  wayDown(edge, x) {
    const points = [];
    for (; edge; edge = edge.to.isWaypoint && edge.to.below[0]) {
      points.push({ x, y: this.bottoms[edge.from.layer] });
      x = edge.to.x + edge.to.entry;
      points.push({ x, y: edge.to.y, bends: true });
    }
    return points;
  }

  wayBack(item, x, target) {
    const [goal, lane] = [this.items.get(target), this.lanes.get(target)];
    const [low, high] = [this.bottoms[item.layer] + LANE_GAP + 2, goal.y - LANE_GAP - 6];
    const end = goal.x + goal.entry + (lane < goal.x ? -16 : 16);
    return [
      { x, y: low },
      { x: lane, y: low },
      { x: lane, y: high },
      { x: end, y: high },
    ];
  }
}

function countCrossings(layer, startOf) {
  const edges = layer.flatMap((node) => node.below);
  edges.sort((a, b) => startOf(a) - startOf(b) || a.to.place - b.to.place);
  let crossings = 0;
  for (let later = 1; later < edges.length; later++) {
    for (let earlier = 0; earlier < later; earlier++)
      crossings += edges[earlier].to.place > edges[later].to.place;
  }
  return crossings;
}

/**
 * Puts a layer's nodes as near as their order allows to where they wish to be: neighbours that
 * would overlap are pooled, and move as one. `wishesOf` gives a node's pairs of a place and a weight.
 */
function pack(layer, wishesOf) {
  const pools = [];
  let offset = 0;
  layer.forEach((node, index) => {
    const before = layer[index - 1];
    if (before)
      offset += before.width + (before.isWaypoint && node.isWaypoint ? WAYPOINT_GAP : ITEM_GAP);
    const wishes = wishesOf(node);
    const pool = { members: [[node, offset]], sum: 0, weight: 0 };
    for (const [x, weight] of wishes.length ? wishes : [[node.x ?? 0, 0.01]]) {
      pool.sum += (x - offset) * weight;
      pool.weight += weight;
    }
    while (pools.length && pools.at(-1).sum / pools.at(-1).weight > pool.sum / pool.weight) {
      const { members, sum, weight } = pools.pop();
      Object.assign(pool, {
        members: members.concat(pool.members),
        sum: sum + pool.sum,
        weight: weight + pool.weight,
      });
    }
    pools.push(pool);
  });
  for (const { members, sum, weight } of pools)
    for (const [node, at] of members) node.x = sum / weight + at;
}
