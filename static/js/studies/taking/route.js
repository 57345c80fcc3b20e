/** The way through a study: each stage's opening page, and then its trials. */

/**
 * @typedef {{passed: number, position: number}} Place
 *   How many stages' pages are behind the participant, and their current or next trial, from 1.
 * @typedef {{stage: number, prompt: number, practice: boolean, recogniser: "graph" | "symbol" | "none"}} Trial
 * @typedef {object} Script
 * @property {{timeLimit: number | null, keepPrompt: boolean, back: boolean}[]} stages
 * @property {Trial[]} trials
 * @property {Record<number, {text: string, picture: string | null}>} prompts
 * @property {boolean} needsPen
 * @property {import("../../board/board.js").Config} board without its socket
 * @property {{step: string, sockets: string}} urls
 */

/** @param {Script} script @param {Place} place @returns {Trial | undefined} none on a stage's page, or at the end */
export function trialAt({ trials }, { passed, position }) {
  const trial = trials[position - 1];
  return trial?.stage <= passed ? trial : undefined;
}

/** Where a step forwards leads. @param {Script} script @param {Place} place @returns {Place} */
export function after(script, { passed, position }) {
  return trialAt(script, { passed, position }) ? { passed, position: position + 1 } : { passed: passed + 1, position };
}

/** How many pages and trials are behind a place. @param {Place} place */
export const distanceTo = ({ passed, position }) => passed + position - 1;

/** Such as "Practice 1 of 2". @param {Script} script @param {Place} place */
export function countAt(script, place) {
  const trial = trialAt(script, place);
  if (!trial) return script.stages.length > 1 ? `Part ${place.passed + 1} of ${script.stages.length}` : "";
  const alike = script.trials.filter(({ stage, practice }) => stage === trial.stage && practice === trial.practice);
  return `${trial.practice ? "Practice " : ""}${alike.indexOf(trial) + 1} of ${alike.length}`;
}
