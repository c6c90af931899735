// Everything that the workbench says in words.
import { equation } from "./model.js";
import { MOST_RINGED } from "./plane.js";
import { element, unbroken } from "./words.js";

// A formula in the middle of being typed is no mistake yet.
const UNFINISHED = new Set(["unfinished", "unclosed", "brackets"]);
const CONTEXT = 36; // characters shown on either side of the spot

const withPi = (text) => text.replace(/\b3\.141592653589793\b/g, "π");

export function showMessage({ message, formulas }, words, problem, notes) {
  const lines = (problem ? [problem] : notes.slice(0, 2)).map(({ key, values }) => element("p", ...words.nodes(`formula.${key}`, values)));
  if (problem?.place) lines.unshift(pointAt(problem.place));
  message.replaceChildren(...lines);
  message.dataset.kind = problem && !UNFINISHED.has(problem.key) ? "mistake" : "note";
  formulas.setAttribute("aria-invalid", message.dataset.kind === "mistake");
}

function pointAt({ line, start, end }) {
  const stop = Math.min(end, start + CONTEXT);
  const before = (start > CONTEXT ? "…" : "") + line.slice(Math.max(0, start - CONTEXT), start);
  const after = line.slice(stop, stop + CONTEXT) + (line.length > stop + CONTEXT ? "…" : "");
  const spot = element("p", before, element("mark", line.slice(start, stop) || "\u00a0"), after);
  spot.className = "play-spot";
  return spot;
}

export function showScore(parts, words, model, table) {
  const { test, train, features, missed } = model;
  const percent = words.percent(test);
  parts.percent.textContent = percent;
  parts.count.textContent = words.text("score.count", { ...test, train: words.percent(train) });
  Object.assign(parts.count.dataset, test);
  parts.bar.style.width = `${(100 * test.correct) / test.rows}%`;
  const verdict = verdictOn(model, table);
  parts.verdict.textContent = words.text(`verdict.${verdict}`);
  parts.score.classList.toggle("play-solved", !missed.length || verdict === "reached");

  const [a, b] = table.classes;
  const [nameA, nameB] = table.classes.map((each) => table.classNames?.get(each));
  parts.classA.textContent = nameA ?? words.text("picture.class", { name: a });
  parts.classB.textContent = nameB ?? words.text("picture.class", { name: b });
  parts.missed.hidden = !missed.length || missed.length > MOST_RINGED;
  parts.rule.textContent = words.text(nameB ? "score.rule_named" : "score.rule", { name: nameB ?? b });
  parts.equation.replaceChildren(...unbroken(withPi(equation(model))));
  const along = features.length === 1 ? ["picture.along_feature", { formula: withPi(features[0].text) }] : ["picture.along_sum"];
  parts.along.replaceChildren(...words.nodes(...along));
  parts.strip.setAttribute("aria-label", words.text(missed.length ? "picture.strip_mixed" : "picture.strip_apart"));
}

function verdictOn({ typed, features, test }, table) {
  if (test.correct === test.rows) return features.length > 1 ? "solved_by_several" : "solved";
  if (!typed) return "raw";
  if (test.correct / test.rows >= table.goal) return "reached";
  // Measured against always naming the larger class, which on lopsided data already scores well.
  const second = table.label.reduce((count, kind, i) => count + kind * table.test[i], 0);
  const left = (test.rows - test.correct) / Math.min(second, test.rows - second);
  return left <= 0.12 ? "close" : left <= 0.6 ? "better" : "poor";
}

export function showPlaneCaption({ points, held }, words, model, [x, y], grid) {
  points.setAttribute("aria-label", words.text("picture.plane", { x, y, percent: words.percent(model.test) }));
  const others = model.uses.filter((name) => name !== x && name !== y);
  const values = others.map((name) => {
    const value = grid.get(name).held;
    return `${name} = ${typeof value === "number" ? +value.toPrecision(3) : value}`;
  });
  held.replaceChildren(...(others.length ? words.nodes("picture.held", { values: values.join(", ") }) : []));
}
