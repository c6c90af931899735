// A box for formulas, the score and the two pictures: the part that exercises and playground share.
import { onThemeChange, themeOf } from "./canvas.js";
import { showMessage, showPlaneCaption, showScore } from "./feedback.js";
import { spellName } from "./formula.js";
import { fit } from "./model.js";
import { drawPlane, drawRegions } from "./plane.js";
import { Problem, attempt } from "./problem.js";
import { scikitLearnSteps } from "./solver.js";
import { drawStrip } from "./strip.js";
import { element, offer, partsOf, shortened, unbroken, wordsOf } from "./words.js";

const PAUSE = 700; // ms without a keystroke before a screen reader is told the outcome

/** Sends "refit" after each change. */
export class Workbench extends EventTarget {
  keepRaw = false;
  #lastGood = "";

  constructor(root) {
    super();
    const parts = partsOf(root);
    Object.assign(this, { root, parts, words: wordsOf(root), theme: themeOf(root) });
    parts.scikitLearn.replaceChildren(...unbroken(`make_pipeline(\n${scikitLearnSteps().map((step) => `  ${step},\n`).join("")})`));
    parts.formulas.addEventListener("input", () => this.refit({ typing: true }));
    [parts.across, parts.up].forEach((select, side) => select.addEventListener("change", () => this.#turn(side, select.value)));
    // Cancelling the press keeps the focus, and so a phone's keyboard, in the box.
    parts.keys.addEventListener("pointerdown", (event) => event.preventDefault());
    parts.keys.addEventListener("click", ({ target }) => target.matches("button") && this.#insert(target.value));
    new ResizeObserver(() => this.#redraw()).observe(parts.points);
    onThemeChange(() => this.#redraw());
  }

  show(table, axes = table.raw.slice(0, 2)) {
    Object.assign(this, { table, axes, frame: null });
    const { parts } = this;
    parts.axes.hidden = table.raw.length < 3;
    parts.names.replaceChildren(
      ...table.raw.flatMap((name, j) => {
        const alias = `x${j + 1}`;
        const spelt = shortened(spellName(name), 40);
        return [j ? ", " : "", element("code", table.columns.has(alias) ? spelt : `${alias} = ${spelt}`)];
      }),
    );
    parts.keys.querySelector("[value='x3']").hidden = table.raw.length < 3;
    this.refit();
  }

  refit({ typing = false } = {}) {
    const { parts, table, words } = this;
    const text = parts.formulas.value;
    parts.formulas.rows = Math.min(Math.max(text.split("\n", 8).length, 2), 8);
    if (!table) return;
    const fitted = (formulas) => attempt(() => fit(formulas, table, this.keepRaw));
    const outcome = fitted(text);
    this.problem = outcome instanceof Problem ? outcome : null;
    showMessage(parts, words, this.problem, outcome.notes);
    this.root.classList.toggle("play-stale", !!this.problem);

    // Under a mistake the picture keeps the last formulas that worked or, failing those, none.
    if (!this.problem) {
      if (typing) this.#faceColumnsOf(outcome);
      [this.model, this.#lastGood] = [outcome, text];
    } else if (!typing) {
      const earlier = fitted(this.#lastGood);
      this.model = earlier instanceof Problem ? fitted("") : earlier;
    }
    if (!this.problem || !typing) this.#draw();
    if (typing) this.announce();
    this.dispatchEvent(new Event("refit"));
  }

  announce() {
    const { live, message, verdict, percent, count } = this.parts;
    clearTimeout(this.announcement);
    this.announcement = setTimeout(() => {
      const said = this.problem ? [message.lastChild] : [percent, count, verdict, message];
      live.textContent = said.map((part) => part.textContent).join(" ");
    }, PAUSE);
  }

  /** A formula that comes to use exactly two columns is best seen on their plane. */
  #faceColumnsOf({ uses }) {
    const pair = this.table.raw.filter((name) => uses.includes(name));
    const isNew = uses.length !== this.model.uses.length || uses.some((name) => !this.model.uses.includes(name));
    if (isNew && pair.length === 2 && pair.some((name) => !this.axes.includes(name))) Object.assign(this, { axes: pair, frame: null });
  }

  #turn(side, name) {
    this.axes = this.axes[1 - side] === name ? this.axes.toReversed() : this.axes.with(side, name);
    this.#redraw();
    this.dispatchEvent(new Event("refit"));
  }

  #insert(text) {
    const { formulas } = this.parts;
    formulas.focus();
    formulas.setRangeText(text, formulas.selectionStart, formulas.selectionEnd, "end");
    this.refit({ typing: true });
  }

  #redraw() {
    Object.assign(this, { frame: null, theme: themeOf(this.root) });
    if (this.model) this.#draw();
  }

  #draw() {
    const { parts, table, axes, model, theme, words } = this;
    if (!this.frame) {
      [parts.across, parts.up].forEach((select, side) => offer(select, table.raw, axes[side]));
      this.frame = drawPlane(parts.points, table, axes, theme, words);
    }
    drawRegions(parts.regions, this.frame, model, theme);
    drawStrip(parts.strip, table, model, theme, words);
    showScore(parts, words, model, table);
    showPlaneCaption(parts, words, model, axes, this.frame.grid);
  }
}
