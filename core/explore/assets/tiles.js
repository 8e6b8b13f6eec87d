// Which views are open, and how they share the room beside the source.

const VIEWS = [
  { name: "tokens", title: "Tokens", Pane: TokensPane },
  { name: "tree", title: "Tree", Pane: TreePane },
  { name: "symbols", title: "Symbols", Pane: SymbolsPane },
  { name: "ir", title: "IR", Pane: PassesPane },
  { name: "cfg", title: "CFG", Pane: GraphPane },
  { name: "ranges", title: "Live ranges", Pane: RangesPane },
  { name: "assembly", title: "Assembly", Pane: AssemblyPane },
  { name: "messages", title: "Diagnostics", Pane: MessagesPane },
];
const ROOMY_PANE = 400;
const NARROWEST_PANE = 300;
const LOWEST_TILE = 238;
const SIDE_LETTERS = "AB";

function sideBadge(number) {
  return element("b", { class: "badge", "data-side": number }, SIDE_LETTERS[number]);
}

/** The views that say the most about this page's builds. */
function firstViews(builds) {
  const reach = (phase) => builds.every((build) => build.reached.includes(phase));
  if (!builds.some((build) => build.reached.includes("irgen"))) {
    return ["messages", ...(reach("lex") ? ["tokens"] : []), ...(reach("parse") ? ["tree"] : [])];
  }
  if (!reach("assembly")) return builds.length > 1 ? ["ir", "messages"] : ["ir", "cfg", "messages"];
  const ranges = builds.some((build) => build.backend) ? [] : ["ranges"];
  if (builds.length === 1) return ["ir", "cfg", ...ranges, "assembly"];
  const hasSamePasses = builds[0].passes.join() === builds[1].passes.join();
  return [hasSamePasses && ranges.length ? "ranges" : "ir", "assembly"];
}

class Tiles {
  constructor(page, open) {
    this.page = page;
    this.element = document.getElementById("tiles");
    this.open = new Set(open);
    this.zoomed = null;
    /** By a view's name, its element and panes, while it is open. */
    this.made = new Map();
    const messageCount = largest(page.index.sides.map((build) => build.messages.length));
    this.views = VIEWS.filter((view) => view.name !== "messages" || messageCount);
    this.toggles = this.views.map(({ name, title }, index) => {
      const attributes = {
        "data-view": name,
        title: `${title} (${index + 1})`,
        click: () => this.toggle(name),
      };
      const count = name === "messages" && element("b", { class: "count" }, `${messageCount}`);
      return element("button", attributes, title, count);
    });
    document.getElementById("toggles").append(...this.toggles);
    new ResizeObserver(() => this.share()).observe(this.element);
  }

  get panes() {
    return [...this.made.values()].flatMap((tile) => tile.panes);
  }

  get shown() {
    return this.views.filter(({ name }) => this.open.has(name) && (this.zoomed ?? name) === name);
  }

  toggle(name) {
    const wasShown = this.shown.some((view) => view.name === name);
    this.open[wasShown ? "delete" : "add"](name);
    this.zoomed = null;
    this.update();
  }

  zoom(name) {
    this.zoomed = this.zoomed ? null : name;
    this.update();
    this.made.get(name).panes[0].body.scroller?.focus();
  }

  /** For another function. */
  rebuild() {
    this.made.clear();
    this.element.replaceChildren();
    this.update();
  }

  update() {
    const { shown } = this;
    for (const [name, tile] of this.made) {
      if (shown.some((view) => view.name === name)) continue;
      tile.element.remove();
      this.made.delete(name);
    }
    const fresh = [];
    let next = null;
    for (const view of shown.toReversed()) {
      if (!this.made.has(view.name)) {
        const tile = this.makeTile(view);
        this.made.set(view.name, tile);
        this.element.insertBefore(tile.element, next);
        fresh.push(...tile.panes);
      }
      next = this.made.get(view.name).element;
    }
    this.toggles.forEach((button, index) =>
      button.setAttribute("aria-pressed", shown.includes(this.views[index])),
    );
    this.share();
    for (const pane of this.panes) {
      if (fresh.includes(pane)) this.page.redraw(pane);
      else pane.body.fit?.(0.7);
      pane.reveal();
    }
    this.page.remember();
  }

  /** Sides that agree in a view share one pane. */
  makeTile({ name, title, Pane }) {
    const { sides } = this.page;
    const agree = new Set(sides.map((side) => JSON.stringify(Pane.shown(side)))).size === 1;
    const panes = (agree ? sides.slice(0, 1) : sides).map(
      (side) => new Pane(this.page, side, title),
    );
    for (const pane of panes) {
      const badges = (agree ? sides : [pane.side]).map((side) => sideBadge(side.number));
      if (sides.length > 1) pane.bar.prepend(...badges);
      if (sides.length > 1 && agree)
        pane.bar.querySelector("h2").append(element("small", {}, " the same in both"));
    }
    panes.at(-1).tools.append(
      iconButton("⤢", `Give ${title} all the room, or give it back (z)`, () => this.zoom(name)),
      iconButton("×", `Close ${title}`, () => this.toggle(name)),
    );
    return {
      panes,
      element: element(
        "div",
        { class: "tile", "data-view": name },
        panes.map((pane) => pane.element),
      ),
    };
  }

  /** In as few rows as will do, filled evenly. */
  share() {
    const tiles = [...this.made.values()];
    const widest = largest(tiles.map((tile) => tile.panes.length));
    const { clientWidth, clientHeight } = this.element;
    const across = (paneWidth) => Math.max(1, Math.floor(clientWidth / (paneWidth * widest)));
    const fits = across(ROOMY_PANE) * Math.floor(clientHeight / LOWEST_TILE) >= tiles.length;
    const room = across(fits ? ROOMY_PANE : NARROWEST_PANE);
    const perRow = Math.ceil(tiles.length / Math.ceil(tiles.length / room));
    this.element.style.setProperty("--per-row", perRow || 1);
  }
}
