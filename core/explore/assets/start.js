// Wires the page's own controls and keys, and opens it.

function showSides(builds) {
  const items = builds.map(({ label, failure }, number) => {
    const name = builds.length > 1 && [sideBadge(number), element("code", {}, label)];
    const verdict = failure && element("strong", { role: "alert" }, failure);
    return (name || verdict) && element("p", {}, name || [], verdict);
  });
  document.getElementById("sides").append(...items.filter(Boolean));
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

function wireSplitter() {
  const [splitter, column] = ["splitter", "source-column"].map((id) => document.getElementById(id));
  const resize = (width) => (column.style.width = `${clamp(width, 120, innerWidth - 240)}px`);
  splitter.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  });
  splitter.addEventListener("pointermove", (event) => {
    if (splitter.hasPointerCapture(event.pointerId)) resize(event.clientX - column.offsetLeft);
  });
  splitter.addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -40, ArrowRight: 40 }[key];
    if (step) resize(column.offsetWidth + step);
  });
}

function wireKeys(page) {
  const help = document.getElementById("help");
  document.getElementById("show-help").addEventListener("click", () => help.showModal());
  document.getElementById("theme").addEventListener("click", switchTheme);
  document.addEventListener("keydown", (event) => {
    // In a menu, letters look for an entry.
    const isTyping = event.target.matches("select") && /^\w$/.test(event.key);
    if (event.metaKey || event.ctrlKey !== event.altKey || help.open || isTyping) return;
    const side = page.sides[event.target.closest(".pane")?.dataset.side ?? 0];
    const zoomable = event.target.closest(".tile")?.dataset.view ?? page.tiles.zoomed;
    const view = page.tiles.views[event.key - 1];
    const action = view
      ? () => page.tiles.toggle(view.name)
      : {
          "[": () => page.stepStage(side, -1),
          "]": () => page.stepStage(side, 1),
          "?": () => help.showModal(),
          Escape: () => page.select(new Pick(page.sides)),
          f: () => page.menu.focus(),
          t: switchTheme,
          z: () => zoomable && page.tiles.zoom(zoomable),
        }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

readData("index").then(async (index) => {
  showSides(index.sides);
  const page = new Page(index);
  await page.restore();
  wireSplitter();
  wireKeys(page);
  addEventListener("hashchange", () => page.restore());
});
