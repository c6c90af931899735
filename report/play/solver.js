// Least squares and logistic regression on standardised features.
import { dot, gram, project, solve, weightedSum } from "./design.js";

// Both penalties are so weak that they only keep the weights finite and unique.
const LOGISTIC_ALPHA = 0.000001;
const RIDGE_ALPHA = 0.001;
const MOST_STEPS = 100;

/** The scikit-learn steps that give the same model. */
export const scikitLearnSteps = (isRegression) => [
  'SimpleImputer(strategy="median")',
  "StandardScaler()",
  isRegression ? `Ridge(alpha=${RIDGE_ALPHA})` : `LogisticRegression(alpha=${LOGISTIC_ALPHA}, tol=1e-10, max_iter=10000)`,
];

/** A block for the training values of one feature. One that varies only by rounding gets no weight. */
export function standardised(training) {
  const rows = training.length;
  const ones = rowsOfOnes(training);
  if (ones?.length && ones.length < rows) return { values: training, ones, width: 1, scales: [scaleOfFlag(ones.length / rows)] };
  const values = new Float64Array(rows);
  let sum = 0;
  for (let i = 0; i < rows; i++) sum += training[i];
  const mean = sum / rows;
  for (let i = 0; i < rows; i++) values[i] = training[i] - mean;
  const deviation = Math.sqrt(dot(values, values) / rows);
  const spread = deviation > rows * Math.abs(mean) * Number.EPSILON ? deviation : Infinity;
  for (let i = 0; i < rows; i++) values[i] /= spread;
  return { values, width: 1, scales: [{ mean, spread, penalty: 1 }] };
}

/** A block for one-hot columns. */
export function oneHot(codes, width) {
  const counts = new Int32Array(width);
  for (let i = 0; i < codes.length; i++) counts[codes[i]]++;
  return { codes, width, scales: Array.from(counts, (count) => scaleOfFlag(count / codes.length)) };
}

/** Zeros and ones stay as they are: a penalty by their variance equals standardising them. */
const scaleOfFlag = (share) => ({ mean: 0, spread: 1, penalty: share * (1 - share) || 1 });

/** Null if there is any value but 0 and 1. */
function rowsOfOnes(values) {
  const rows = [];
  for (let i = 0; i < values.length; i++) {
    if (values[i] === 1) rows.push(i);
    else if (values[i] !== 0) return null;
  }
  return Int32Array.from(rows);
}

/** {weights, intercept} in the features' own units. */
export const fitLeastSquares = (blocks, answers) =>
  fitWith(blocks, answers.length, RIDGE_ALPHA, (design, penalties) =>
    solve(gram(design, design[0].values), penalties, project(design, answers)),
  );

/** {weights, intercept} in the features' own units. Labels are 0 or 1. */
export const fitLogistic = (blocks, labels) => fitWith(blocks, labels.length, LOGISTIC_ALPHA, (design, penalties) => minimise(design, penalties, labels));

// The first column of the design is the intercept's, which bears no penalty.
function fitWith(blocks, rows, strength, findWeights) {
  const scales = blocks.flatMap((block) => block.scales);
  const design = [{ values: new Float64Array(rows).fill(1), width: 1 }, ...blocks];
  const [level, ...solution] = findWeights(design, [0, ...scales.map(({ penalty }) => strength * penalty)]);
  const weights = scales.map(({ spread }, j) => solution[j] / spread);
  return { weights, intercept: scales.reduce((sum, { mean }, j) => sum - weights[j] * mean, level) };
}

/** Newton's method, from the best model without features. */
function minimise(design, penalties, labels) {
  const rows = labels.length;
  const column = () => new Float64Array(rows);
  let [at, trial, further] = [0, 1, 2].map(() => ({ margins: column(), errors: column(), curvature: column() }));
  const [shift, scratch] = [column(), column()];
  let direction;
  const move = (size, into) => {
    into.weights = at.weights.map((w, j) => w - size * direction[j]);
    into.loss = logLoss(at.margins, shift, size, labels, into) + into.weights.reduce((sum, w, j) => sum + (penalties[j] * w * w) / 2, 0);
    return into;
  };
  const positives = dot(labels, labels);
  const level = Math.log(positives / (rows - positives));
  at.weights = Float64Array.from(penalties, (_, j) => (j ? 0 : level));
  at.loss = logLoss(at.margins.fill(level), shift, 0, labels, at);

  for (let step = 0; step < MOST_STEPS; step++) {
    const gradient = project(design, at.errors).map((slope, j) => slope + penalties[j] * at.weights[j]);
    direction = solve(gram(design, at.curvature, scratch), penalties, gradient);
    const gain = dot(direction, gradient);
    if (!(gain > 1e-13 * at.loss)) break;
    weightedSum(design, direction, 0, rows, shift);
    let size = 1;
    while (!(move(size, trial).loss <= at.loss - 1e-4 * size * gain) && size > 1e-9) size /= 2;
    // A step gains half of `gain` on a parabola. Where a feature separates some rows it gains
    // more, and Newton's method would creep: longer steps save most of the way.
    if (size === 1 && at.loss - trial.loss > 0.6 * gain) {
      while (move((size *= 2), further).loss < trial.loss) [trial, further] = [further, trial];
    }
    if (!(trial.loss < at.loss)) break;
    [at, trial] = [trial, at];
  }
  return at.weights;
}

/** The total loss at the margins `from - size * shift`. It fills in those, and each row's two derivatives. */
function logLoss(from, shift, size, labels, { margins, errors, curvature }) {
  let loss = 0;
  let excess = 0; // the product of the rows' (1 + odds), less one, so that one logarithm serves many rows
  for (let i = 0; i < labels.length; i++) {
    const sign = 1 - 2 * labels[i];
    const wrongness = sign * (margins[i] = from[i] - size * shift[i]);
    const odds = Math.exp(-Math.abs(wrongness));
    const share = 1 / (1 + odds);
    errors[i] = sign * (wrongness > 0 ? share : odds * share);
    curvature[i] = odds * share * share;
    if (wrongness > 0) loss += wrongness;
    excess += odds + odds * excess;
    if (excess < 1e100) continue;
    loss += Math.log1p(excess);
    excess = 0;
  }
  return loss + Math.log1p(excess);
}
