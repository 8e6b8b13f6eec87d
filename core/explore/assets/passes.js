// The code after each pass, with what that pass changed.

function changeOf(stage) {
  if (!stage.isChanged) return "no change";
  return stage.matches ? `+${stage.added} −${stage.removed}` : counted(stage.numbers.length, "row");
}

/** Buttons and a menu that take a pane's side to another stage. */
class StagePicker {
  constructor({ page, side }) {
    this.side = side;
    const options = side.stages.map((stage) =>
      element("option", {}, `${stage.title}  (${changeOf(stage)})`),
    );
    const change = () => page.goToStage(side, this.menu.selectedIndex);
    this.menu = element("select", { "aria-label": "Pass", change }, options);
    this.elements = [
      iconButton("‹", "Previous change ([)", () => page.stepStage(side, -1)),
      this.menu,
      iconButton("›", "Next change (])", () => page.stepStage(side, 1)),
    ];
  }

  update() {
    this.menu.selectedIndex = this.side.stageNumber;
  }
}

class PassesPane extends Pane {
  static shown = ({ data }) => [data.rows, data.stages];
  static followsStage = true;
  showsChanges = true;

  draw() {
    const { side } = this;
    if (!side.stages.length) return this.showNote(side.excuseForCode());
    if (!this.picker) this.addTools();
    this.picker.update();
    const top = this.body?.scroller?.scrollTop ?? 0;
    const rows = this.rows(side.stage);
    this.showRows(rows, rows.length && !side.stage.numbers.length ? "the function is gone" : "", {
      isCode: true,
    });
    this.holder.prepend(this.rail);
    this.markRail();
    this.body.scroller.scrollTop = top;
    const changed = rows.flatMap((row, index) => (/added|removed/.test(row.kind) ? [index] : []));
    if (changed.length && !changed.some((index) => this.body.isInSight(index)))
      this.body.scrollTo(changed[0]);
    this.body.fillInSight();
  }

  addTools() {
    this.picker = new StagePicker(this);
    const toggle = toggleButton("diff", this.showsChanges, (isOn) => {
      this.showsChanges = isOn;
      this.page.redraw(this);
    });
    this.tools.prepend(...this.picker.elements, toggle);
    const buttons = this.side.stages.map((stage, number) => {
      const counts = stage.matches && [
        stage.added && element("ins", {}, `+${stage.added}`),
        stage.removed && element("del", {}, `−${stage.removed}`),
      ];
      const attributes = {
        class: `${stage.isChanged ? "" : "idle"} ${stage.kind === stage.before?.kind ? "" : "phase"}`,
        title: `${stage.title}: ${changeOf(stage)}`,
        tabindex: -1,
        click: () => this.page.goToStage(this.side, number),
      };
      return element("button", attributes, element("span", {}, stage.title), counts ?? []);
    });
    this.rail = element("nav", { class: "rail", "aria-label": "Passes", tabindex: -1 }, buttons);
    this.rail.addEventListener("scroll", () => (this.railTop = this.rail.scrollTop));
  }

  markRail() {
    const current = this.rail.children[this.side.stageNumber];
    this.rail.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current.setAttribute("aria-current", "step");
    const [top, height] = [current.offsetTop, this.rail.clientHeight];
    this.rail.scrollTop = clamp(
      this.railTop ?? top - height / 2,
      top + 3 * ROW_HEIGHT - height,
      top - 2 * ROW_HEIGHT,
    );
  }

  rows(stage) {
    const rowsOf = (each) =>
      each.numbers.map((number) => {
        const row = this.side.codeRow(number, each.isIr);
        return { ...row, gutter: this.page.source.numberOf(row.line) };
      });
    const rows = rowsOf(stage);
    if (!this.showsChanges || !stage.isChanged) return rows;
    if (stage.matches) return withChanges(rowsOf(stage.before), rows, stage.matches);
    // The allocator rewrites every row, but what it adds is indented further.
    return rows.map((row) => (row.text.startsWith("    ") ? { ...row, kind: "added" } : row));
  }
}

function withChanges(before, after, matches) {
  const rows = [];
  let [next, added] = [0, []];
  const endHunk = (end) => {
    const removed = before.slice(next, end);
    for (const row of markWords(removed, added, "removed")) rows.push(row);
    for (const row of markWords(added, removed, "added")) rows.push(row);
    [next, added] = [end + 1, []];
  };
  after.forEach((row, index) => {
    if (matches[index] < 0) return added.push(row);
    endHunk(matches[index]);
    rows.push(row);
  });
  endHunk(before.length);
  return rows;
}

/** Where one of `others` starts with the same word as a row, marks the words that it lacks. */
function markWords(rows, others, kind) {
  const keyOf = (row) => `${row.parts.find((part) => part.kind)?.text} ${row.line}`;
  const twins = new Map(others.map((row) => [keyOf(row), row]));
  return rows.map((row) => {
    const words = twins.get(keyOf(row))?.parts.map((part) => part.text);
    const mark = (part) => ({
      ...part,
      isChanged: part.kind && words && !words.includes(part.text),
    });
    return { ...row, kind: `${row.kind} ${kind}`, parts: row.parts.map(mark) };
  });
}
