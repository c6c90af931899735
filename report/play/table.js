// A table is {rows, columns, raw, label, test, classes}. `columns` maps a name to its `numbers`
// (NaN where missing) and, for a column of text, its `texts` (null where missing). `raw` names
// the columns that the model starts from; `label` and `test` hold 0 or 1 for each row.
// An exercise's page may add `classNames` and `axisNames`: Maps to what its author calls them.

export const dataAddress = (file) => new URL(`data/${file}`, import.meta.url).href;

async function fetchText(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.text();
}

export const fetchData = (file) => fetchText(dataAddress(file));

/** An exercise's table. It also has the `axes` to open on, and the accuracy that is its `goal`. */
export async function fetchExercise(address) {
  const { columns, label, test, ...table } = JSON.parse(await fetchText(address));
  const read = (name, cells) =>
    table.raw.includes(name)
      ? { numbers: Float64Array.from(cells, (cell) => cell ?? NaN) }
      : { numbers: new Float64Array(cells.length).fill(NaN), texts: cells };
  return {
    ...table,
    rows: label.length,
    columns: new Map(columns.map(([name, cells]) => [name, read(name, cells)])),
    label: Uint8Array.from(label),
    test: Uint8Array.from(test),
  };
}

/** One of the build's datasets, as a Map from a column's name to its cells. */
export async function fetchPool(name) {
  const [header, ...records] = (await fetchData(`${name}.csv`)).trim().split("\n").map((line) => line.split(","));
  return new Map(header.map((column, j) => [column, records.map((record) => record[j])]));
}

/** The pool's first rows, with their noise vectors scaled by `noise`. */
export function drawTable(pool, noise = 0, rows = pool.get("label").length) {
  const first = (name) => pool.get(name).slice(0, rows);
  const raw = [...pool.keys()].filter((name) => !/^(label|test|shift_\d)$/.test(name));
  const columns = new Map(
    raw.map((name, j) => {
      const shift = pool.get(`shift_${j + 1}`);
      return [name, { numbers: Float64Array.from(first(name), (cell, i) => +cell + noise * (shift?.[i] ?? 0)) }];
    }),
  );
  const label = Uint8Array.from(first("label"), (cell) => cell === "B");
  return { rows, columns, raw, label, test: Uint8Array.from(first("test")), classes: ["A", "B"] };
}

export const axisName = (table, column) => table.axisNames?.get(column) ?? column;

export const sortedFinite = (values) => values.filter(Number.isFinite).sort();

/** Of the finite values; NaN if there are none. */
export function median(values) {
  const sorted = sortedFinite(values);
  return sorted[(sorted.length - 1) >> 1] / 2 + sorted[sorted.length >> 1] / 2;
}

/** The commonest text, or the median number. */
export function typical({ numbers, texts }) {
  if (!texts) return median(numbers);
  const counts = new Map();
  for (const text of texts) if (text !== null) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "";
}
