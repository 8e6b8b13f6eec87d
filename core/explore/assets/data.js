// Reads the page's JSON, and holds what one selection of plugins made of the open function.

async function readData(identifier) {
  const holder = document.getElementById(identifier);
  if (!holder) return null;
  if (holder.type === "application/json") return JSON.parse(holder.textContent);
  const bytes = Uint8Array.from(atob(holder.textContent), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

const ABSENT_FUNCTION = {
  tokens: [],
  tree: [],
  symbols: [],
  rows: [],
  stages: [],
  graphs: [],
  values: {},
  origins: {},
  ranges: null,
  assembly: [],
  instructions: 0,
};

/** `build` has the label, the messages and how far the compile got. */
class Side {
  constructor(number, build, data) {
    this.number = number;
    this.build = build;
    this.isAbsent = data === null;
    this.data = data ?? ABSENT_FUNCTION;
    this.stages = [];
    this.parsed = [];
    for (const stage of this.data.stages) this.stages.push(this.expand(stage, this.stages.at(-1)));
    const isFinal = (stage) => stage.isChanged && (stage.isIr || build.failure);
    this.stageNumber = Math.max(0, this.stages.findLastIndex(isFinal));
  }

  get stage() {
    return this.stages[this.stageNumber];
  }

  /** `numbers` index the pool of rows. `matches` tie them to the rows of the stage `before`. */
  expand({ title, kind, runs, graph }, before) {
    const stage = { title, kind, isIr: kind === "ir", isChanged: runs !== undefined, before };
    if (!runs) return { ...stage, numbers: before.numbers, graph: before.graph };
    const numbers = [];
    for (let index = 0; index < runs.length; index += 2) {
      for (let count = 0; count < runs[index + 1]; count++) numbers.push(runs[index] + count);
    }
    Object.assign(stage, { numbers, graph: this.data.graphs[graph] });
    if (before?.kind === kind) {
      const texts = (each) => each.numbers.map((number) => this.data.rows[number][0]);
      stage.matches = matchRows(texts(before), texts(stage));
      stage.added = stage.matches.filter((match) => match < 0).length;
      stage.removed = before.numbers.length - (numbers.length - stage.added);
    }
    return stage;
  }

  codeRow(number, isIr) {
    const [text, line] = this.data.rows[number];
    const kind = /^b\d+[:(]/.test(text) ? "block-start" : "";
    return (this.parsed[number] ??= { line, kind, text, parts: codeParts(text, isIr) });
  }

  /** The IR value that a machine value was made from, or else the value itself. */
  rootOf(value) {
    return this.data.origins[value] ?? value;
  }

  factsOf(value) {
    const [line, column, symbol] = this.data.values[this.rootOf(value)] ?? [0, 0, ""];
    return { line, column, symbol };
  }

  valuesWhere(test) {
    return [...Object.keys(this.data.values), ...Object.keys(this.data.origins)].filter(test);
  }

  /** Why there is nothing to show of `phase`, which is one of `build.reached`. */
  excuse(phase, usual) {
    if (!this.build.reached.includes(phase)) return "The compile stopped before this phase.";
    return this.isAbsent ? "This selection has no such function." : usual;
  }

  excuseForCode(usual) {
    if (!this.stages.length) return this.excuse("irgen", "Only a function has this view.");
    const last = this.stages.findLast((stage) => stage.isChanged);
    if (last.numbers.length) return this.excuse("assembly", usual);
    return `The pass ${last.title} removed this function, as nothing calls it any more.`;
  }
}

/** A symbol's key is its name and the line of its declaration. */
function symbolOf(key) {
  const [name, line] = key.split(":");
  return { name, line: Number(line) };
}

const isValue = (name) => /^[%$v]\d+$/.test(name);
const isSymbol = (name) => /:\d+$/.test(name);
