// Splits text into parts. A part has `text`, a `kind` that colours it, and maybe `names`: the
// values, symbols or blocks that it stands for, by which it can be selected and lit.

const C_KEYWORDS = new Set(
  `auto break case char const continue default do double else enum extern float for goto if inline
  int long register return short signed sizeof static struct switch typedef union unsigned void
  volatile while`.split(/\s+/),
);

/** `pattern` has one named group for each kind of part. What lies between matches is plain. */
function split(text, pattern, namesOf = () => undefined) {
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(pattern)) {
    if (match.index > end) parts.push({ text: text.slice(end, match.index) });
    let kind;
    for (kind in match.groups) if (match.groups[kind] !== undefined) break;
    parts.push({ text: match[0], kind, names: namesOf(kind, match[0]) });
    end = match.index + match[0].length;
  }
  if (end < text.length) parts.push({ text: text.slice(end) });
  return parts;
}

function anyOf(patterns, flags = "g") {
  const groups = Object.entries(patterns).map(([kind, each]) => `(?<${kind}>${each.source})`);
  return new RegExp(groups.join("|"), flags);
}

const C_PATTERN = anyOf(
  {
    comment: /\/\*[^]*?(?:\*\/|(?![^]))|\/\/[^\n]*/,
    string: /"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\[^])*'?/,
    directive: /^[ \t]*#[ \t]*(?:include[ \t]*<[^>\n]*>|\w*)/,
    number: /\.?\d(?:[eE][+-]|[\w.])*/,
    member: /(?<=\.|->)[A-Za-z_$][\w$]*/,
    identifier: /[A-Za-z_$][\w$]*/,
  },
  "gm",
);

/** The parts of each line of a file. */
function sourceParts(text) {
  const lines = [[]];
  for (const part of split(text, C_PATTERN)) {
    const kind = part.kind === "identifier" && C_KEYWORDS.has(part.text) ? "keyword" : part.kind;
    part.text.split("\n").forEach((piece, index) => {
      if (index) lines.push([]);
      const names = kind === "identifier" ? [] : undefined;
      if (piece) lines.at(-1).push({ text: piece, kind, names });
    });
  }
  return lines;
}

const QUOTED = /"(?:[^"\\]|\\.)*"/;
const OPERATION = /(?<=^ {2,4}|^(?: {2}\S.*?) = )[a-z][\w.]*(?![\w.]*:)|^function/;
const IR_PATTERN = anyOf({
  string: QUOTED,
  global: /@[\w.$]+/,
  value: /[%$]\d+/,
  label: /\bb\d+\b/,
  type: /(?<=:)[a-z]\w*|\balias -?\d+|\bno_wrap\b/,
  keyword: OPERATION,
  number: /-?\b\d[\w.]*/,
});
const MACHINE_PATTERN = anyOf({
  value: /\bv\d+\b/,
  label: /\bb\d+\b/,
  register: /(?<=v\d+)[@:]\w+(?:\(\d+\))?/,
  keyword: OPERATION,
  type: /\b(?:general|vector|float)\d+(?: remake)?|clobbers\(.*\)|runs \S+|\(dropped\)/,
  number: /\$-?\d+/,
});

/** IR and machine code number their blocks apart. */
function blockName(label, isIr) {
  return `${isIr ? "ir" : "machine"} ${label}`;
}

function codeParts(text, isIr) {
  return split(text, isIr ? IR_PATTERN : MACHINE_PATTERN, (kind, word) => {
    if (kind === "label") return [blockName(word, isIr)];
    return kind === "value" || kind === "global" ? [word] : undefined;
  });
}

const ASSEMBLY_PATTERN = anyOf({
  string: QUOTED,
  comment: /#.*/,
  directive: /(?<=^\s+)\.\w+/,
  keyword: /(?<=^\s+)[a-z]\w*/,
  register: /-?\d*\(%r[sb]p\)|%\w+/,
  label: /\.L[\w.$]+/,
  number: /\$?-?\b\d\w*/,
  type: /@\w+/,
  global: /[A-Za-z_][\w.$]*/,
});

/** `values` gives the values that each operand holds. */
function assemblyParts(text, values) {
  return split(text, ASSEMBLY_PATTERN, (kind, word) => {
    if (kind === "global" || kind === "label") return [`@${word}`];
    return kind === "register" ? values[word] : undefined;
  });
}

function textOf(parts) {
  return parts.map((part) => part.text).join("");
}
