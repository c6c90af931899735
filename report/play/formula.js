// A formula's tree, values and text: the twin of featurelift.formulas.tree.
// A node is {op, args}, or a leaf: "number" {value}, "column", "missing" or "in" {name, categories}.

export const [OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, POWER, ATOM] = [1, 2, 3, 4, 5, 6, 7, 8, 9];
export const KEYWORDS = new Set(["and", "or", "not", "in"]);

const truth = (a) => Math.abs(a) > 0;

function power(a, b) {
  if (b === 2) return a * a;
  // JavaScript departs from IEEE 754 here and gives NaN.
  return a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b;
}

export const OPERATORS = new Map(
  [
    ["or", OR, (a, b) => +(truth(a) || truth(b))],
    ["and", AND, (a, b) => +(truth(a) && truth(b))],
    ["not", NOT, (a) => +!truth(a), 1],
    ["<", COMPARISON, (a, b) => +(a < b)],
    ["<=", COMPARISON, (a, b) => +(a <= b)],
    [">", COMPARISON, (a, b) => +(a > b)],
    [">=", COMPARISON, (a, b) => +(a >= b)],
    ["==", COMPARISON, (a, b) => +(a === b)],
    ["!=", COMPARISON, (a, b) => +(a !== b)],
    ["+", SUM, (a, b) => a + b],
    ["-", SUM, (a, b) => a - b],
    ["*", PRODUCT, (a, b) => a * b],
    ["/", PRODUCT, (a, b) => a / b],
    ["neg", SIGN, (a) => -a, 1],
    ["^", POWER, power],
    ...["abs", "sqrt", "log", "exp", "sin", "cos"].map((name) => [name, ATOM, Math[name], 1]),
    ["atan2", ATOM, Math.atan2],
    ["min", ATOM, Math.min, Infinity],
    ["max", ATOM, Math.max, Infinity],
  ].map(([op, rank, compute, arity = 2]) => [op, { rank, compute, arity }]),
);

/** One number a row, possibly infinite or NaN. `columns` maps a name to {numbers, texts}. */
export function evaluate(node, columns, rows) {
  if (node.op === "number") return new Float64Array(rows).fill(node.value);
  if (!node.args) {
    const { numbers, texts } = columns.get(node.name);
    if (node.op === "column") return numbers.slice();
    if (node.op === "in") return Float64Array.from(texts, (text) => node.categories.includes(text));
    return texts ? Float64Array.from(texts, (text) => text === null) : numbers.map(Number.isNaN);
  }
  const { compute } = OPERATORS.get(node.op);
  const [first, ...others] = node.args;
  const values = evaluate(first, columns, rows);
  if (!others.length) for (let i = 0; i < rows; i++) values[i] = compute(values[i]);
  for (const other of others) combine(node.op, compute, values, evaluate(other, columns, rows));
  return values;
}

// The common operators have loops of their own: a call for each cell is several times slower.
function combine(op, compute, a, b) {
  const rows = a.length;
  if (op === "+") for (let i = 0; i < rows; i++) a[i] += b[i];
  else if (op === "-") for (let i = 0; i < rows; i++) a[i] -= b[i];
  else if (op === "*") for (let i = 0; i < rows; i++) a[i] *= b[i];
  else if (op === "/") for (let i = 0; i < rows; i++) a[i] /= b[i];
  else if (op === "^") for (let i = 0; i < rows; i++) a[i] = power(a[i], b[i]);
  else for (let i = 0; i < rows; i++) a[i] = compute(a[i], b[i]);
}

export const columnsOf = (node) => node.args?.flatMap(columnsOf) ?? (node.op === "number" ? [] : [node.name]);

const quoted = (text, mark) => mark + text.replaceAll(mark, mark + mark) + mark;

export function spellName(name) {
  const bare = /^[\p{L}_][\p{L}\d_]*$/u.test(name) && name === name.normalize("NFKC") && !KEYWORDS.has(name);
  return bare ? name : quoted(name, "`");
}

/** Text that Python's `parse` reads as the same tree; bracketed if it binds more loosely than `least`. */
export function spell(node, least = OR) {
  const rank = node.args ? OPERATORS.get(node.op).rank : node.op === "in" ? COMPARISON : ATOM;
  const text = node.args ? spellOperator(node, rank) : spellLeaf(node);
  return rank < least ? `(${text})` : text;
}

function spellLeaf({ op, value, name, categories }) {
  if (op === "number") return String(value);
  if (op === "column") return spellName(name);
  if (op === "missing") return `missing(${spellName(name)})`;
  const listed = categories.map((category) => quoted(category, '"')).join(", ");
  return `${spellName(name)} ${categories.length > 1 ? `in (${listed})` : `== ${listed}`}`;
}

function spellOperator({ op, args }, rank) {
  const [left, right] = args;
  if (rank === ATOM) return `${op}(${args.map((arg) => spell(arg)).join(", ")})`;
  if (!right) return (rank === SIGN ? "-" : "not ") + spell(left, rank);
  if (rank === POWER) return `${spell(left, ATOM)}^${spell(right, SIGN)}`;
  return `${spell(left, rank === COMPARISON ? rank + 1 : rank)} ${op} ${spell(right, rank + 1)}`;
}
