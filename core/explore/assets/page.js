// The page's state: the open function, each side's stage and the selection. The address keeps it.

class Page {
  constructor(index) {
    this.index = index;
    this.source = new SourceText(document.querySelectorAll("#source-column pre"));
    this.menu = document.getElementById("functions");
    this.menu.append(...index.functions.map((each) => element("option", {}, this.menuText(each))));
    this.menu.addEventListener("change", () => this.visit(this.menu.selectedIndex));
    this.sides = index.sides.map((build, number) => new Side(number, build, null));
    this.pick = new Pick(this.sides);
    this.latestRequest = 0;
    this.sourcePane = new SourcePane(this, this.sides[0], "Source");
    this.sourcePane.element.dataset.view = "source";
    document.getElementById("source-column").replaceChildren(this.sourcePane.element);
    this.redraw(this.sourcePane);
  }

  menuText({ name, instructions, differs }) {
    if (!name) return this.index.functions.length > 1 ? "(outside functions)" : "(the whole file)";
    const sizes = instructions.some(Boolean)
      ? ` · ${instructions.join(differs ? " ≠ " : " = ")} instructions`
      : "";
    return `${name}${sizes}`;
  }

  /** Goes to the state that the address names. */
  async restore() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    const { functions, sides } = this.index;
    const views = wanted.get("views")?.split(",") ?? firstViews(sides);
    this.tiles ??= new Tiles(this, views);
    this.tiles.open = new Set(views);
    const firstError = sides
      .flatMap((build) => build.messages)
      .find((each) => each.severity === "error");
    const line = this.source.lines[wanted.get("line") ?? firstError?.line]?.line ?? 0;
    const choices = [
      functions.findIndex((each) => each.name === wanted.get("function")),
      line ? this.functionAt(line) : -1,
      functions.findIndex(
        (each) => each.name && sides.some((build) => build.failedIn === each.name),
      ),
      functions.findIndex((each) => each.name && each.differs),
      functions.findIndex((each) => each.name === "main"),
      functions.findIndex((each) => each.instructions.some(Boolean)),
    ];
    await this.visit(choices.find((number) => number >= 0) ?? 0);
    const stages = wanted.get("pass")?.split(",").map(Number) ?? [];
    this.sides.forEach(
      (side, number) => side.stages[stages[number]] && this.setStage(side, stages[number]),
    );
    this.select(
      new Pick(this.sides, line, wanted.get("name") ?? "", this.sides[Number(wanted.get("side"))]),
    );
  }

  remember() {
    const { line, name, from } = this.pick;
    const state = {
      function: this.index.functions[this.functionNumber].name,
      views: [...this.tiles.open].join(),
      pass: this.sides.map((side) => side.stageNumber).join(),
      ...(line && { line }),
      ...(name && { name, side: from.number }),
    };
    // Browsers limit how often the address may change, and a held key would go past that.
    clearTimeout(this.addressTimer);
    const hash = `#${new URLSearchParams(state)}`.replaceAll("%2C", ",");
    this.addressTimer = setTimeout(() => history.replaceState(null, "", hash), 150);
  }

  functionAt(line) {
    const holds = ({ lines }) => lines && lines[0] <= line && line <= lines[1];
    const { functions } = this.index;
    return holds(functions[this.functionNumber] ?? {})
      ? this.functionNumber
      : functions.findIndex(holds);
  }

  /** False if a later request has overtaken this one. */
  async open(number) {
    const request = ++this.latestRequest;
    document.body.setAttribute("aria-busy", true);
    const data = await Promise.all(
      this.sides.map((side) => readData(`function-${number}-${side.number}`)),
    );
    if (request !== this.latestRequest) return false;
    this.functionNumber = this.menu.selectedIndex = number;
    this.sides = this.sides.map((side) => new Side(side.number, side.build, data[side.number]));
    this.source.bind(this.sides);
    this.pick = new Pick(this.sides);
    this.tiles.rebuild();
    document.body.setAttribute("aria-busy", false);
    return true;
  }

  async visit(number, line = 0) {
    if (!(await this.open(number))) return;
    this.select(new Pick(this.sides, line));
    if (!line) this.sourcePane.showLine(this.index.functions[number].lines?.[0]);
  }

  /** A line of another function opens that one. Blank lines and comments between them do not. */
  async selectInSource(line = 0, part = undefined, origin = this.sourcePane) {
    const outside = this.index.functions.length - 1;
    const isDeclaration = this.index.functions[outside].alsoLines.includes(line);
    const found = this.functionAt(line);
    const isKnownHere = part?.names?.length > 0;
    const number =
      found >= 0 ? found : isDeclaration && !isKnownHere ? outside : this.functionNumber;
    if (number !== this.functionNumber && !(await this.open(number))) return;
    this.select(
      Object.assign(new Pick(this.sides, line, part?.names?.[0]), { seeksName: false }),
      origin,
    );
  }

  /** The pane in which it was chosen does not scroll. */
  select(pick, origin = null) {
    this.pick = pick;
    const panes = [this.sourcePane, ...this.tiles.panes];
    for (const pane of panes) pane.light(pick);
    for (const pane of panes) if (pane !== origin) pane.reveal();
    this.showStatus();
    this.remember();
  }

  showStatus() {
    const { line, name } = this.pick;
    const elsewhere = this.index.functions.flatMap((each, number) => {
      if (!each.name || number === this.functionNumber || !each.alsoLines.includes(line)) return [];
      return element("button", { click: () => this.visit(number, line) }, each.name);
    });
    const hasCode = ({ data }) => data.assembly.some((row) => row[1] === line);
    const isBarren = line && !name && this.sides[0].data.instructions && !this.sides.some(hasCode);
    const items = [
      line && element("span", { class: "on-line place" }, this.source.placeOf(line)),
      name && element("span", { class: "lit" }, this.pick.describe()),
      isBarren && "No instruction of this function comes from this line.",
      elsewhere.length && element("span", {}, "inlined in ", elsewhere),
      !line && !name && "Click a source line, a variable or a value to light it up in every view.",
    ];
    document.getElementById("status").replaceChildren(...items.filter(Boolean));
  }

  redraw(pane) {
    pane.draw();
    pane.light(this.pick);
  }

  setStage(side, number) {
    side.stageNumber = number;
    for (const pane of this.tiles.panes) {
      if (pane.side !== side || !pane.constructor.followsStage) continue;
      this.redraw(pane);
      pane.reveal();
    }
  }

  /** Sides that run the same passes go through them together. */
  sidesInStepWith(side) {
    const titles = ({ stages }) => stages.map((stage) => stage.title).join();
    return this.sides.filter((each) => titles(each) === titles(side));
  }

  goToStage(side, number) {
    for (const each of this.sidesInStepWith(side)) this.setStage(each, number);
    this.remember();
  }

  stepStage(side, step) {
    const together = this.sidesInStepWith(side);
    for (let number = side.stageNumber + step; side.stages[number]; number += step) {
      if (together.some((each) => each.stages[number].isChanged))
        return this.goToStage(side, number);
    }
  }
}
