// What is selected: a source line, and maybe a thing that has a name in each view.

class Pick {
  /** `name` is as the side `from` knows it. */
  constructor(sides, line = 0, name = "", from = sides[0]) {
    Object.assign(this, { line, name, from, symbol: "" });
    /** Whether views should scroll to the named thing, rather than to the line. */
    this.seeksName = name !== "";
    this.names = sides.map(() => new Set());
    if (isValue(name) && !name.startsWith("$")) this.takeValue(sides);
    else if (isValue(name)) this.takeSymbol(sides, from.factsOf(name).symbol);
    else if (isSymbol(name)) this.takeSymbol(sides, name);
    else if (name.startsWith("@")) this.takeGlobal(sides);
    if (name) this.names[from.number].add(name);
  }

  takeValue(sides) {
    const root = this.from.rootOf(this.name);
    const facts = this.from.factsOf(root);
    this.line = facts.line || this.line;
    this.symbol = facts.symbol;
    for (const side of sides) {
      const isAlike = (value) => {
        const { line, column, symbol } = side.factsOf(value);
        return line === facts.line && column === facts.column && symbol === facts.symbol;
      };
      // Where the sides number their values differently, the place in the source must do.
      const keepsNumber = side === this.from || (root in side.data.values && isAlike(root));
      const isPlaced = facts.column > 0 || facts.symbol !== "";
      const test = (value) =>
        keepsNumber ? side.rootOf(value) === root : isPlaced && isAlike(value);
      this.names[side.number] = new Set([...side.valuesWhere(test), facts.symbol]);
    }
  }

  takeSymbol(sides, key) {
    if (!key) return;
    this.symbol = key;
    for (const side of sides) {
      const values = side.valuesWhere((value) => side.factsOf(value).symbol === key);
      const names = (this.names[side.number] = new Set([key, ...values]));
      if (globalKeys(side).includes(key)) names.add(`@${symbolOf(key).name}`);
    }
  }

  takeGlobal(sides) {
    const key = globalKeys(this.from).find((each) => `@${symbolOf(each).name}` === this.name);
    this.takeSymbol(sides, key);
  }

  /** For a view that has the named thing itself, where its whole line would only distract. */
  withoutLine() {
    return Object.assign(Object.create(this), { line: 0 });
  }

  lights(names, side) {
    return names !== undefined && names.some((name) => this.names[side.number].has(name));
  }

  isOnLine(row) {
    return this.line > 0 && (row.line === this.line || row.lines?.has(this.line) === true);
  }

  /** In words, for the status bar. */
  describe() {
    if (!this.name) return "";
    const variable = this.symbol && symbolOf(this.symbol).name;
    if (!isValue(this.name)) return variable || this.name.replace(/^(ir|machine) /, "block ");
    const values = [...this.names[this.from.number]].filter(isValue).slice(0, 6).join(" = ");
    const held = (this.from.data.ranges?.bars ?? []).filter((bar) =>
      this.lights([`v${bar[1]}`], this.from),
    );
    const lanes = this.from.data.ranges?.lanes.filter(([at]) => held.some((bar) => bar[0] === at));
    const places = held.length ? `, held in ${lanes.map((lane) => lane[1]).join(", ")}` : "";
    return `${values}${variable ? `, a value of ${variable}` : ""}${places}`;
  }
}

function globalKeys(side) {
  const isGlobal = ([, , description]) => /^(external|internal|system) /.test(description);
  return side.data.symbols.filter(isGlobal).map(([key]) => key);
}
