// Compare what a student typed with the right answers, which are stored in the page.
//
// attempt.js calls `isAccepted`. The types `Accepted` and `AnswerRules` are in common.js.
//
// quiz_answers.py makes the same comparison for the quiz in the terminal. That module also supplies
// the pattern that an answer must match, so the page and the quiz accept the same ways of writing.

"use strict";
/* exported isAccepted */

// The "(" at the start and the ")" at the end of a text such as "(1, 2, 6)".
const OUTER_BRACKETS = /^\(|\)$/g;

/**
 * An exact number. Infinity has the denominator 0, and the numerator 1 or -1.
 * @typedef {{numerator: bigint, denominator: bigint}} Fraction
 */

/**
 * Whether the text that a student typed is one of the accepted answers.
 * @param {string} typed
 * @param {Accepted} accepted
 * @param {AnswerRules} rules
 */
function isAccepted(typed, accepted, rules) {
  // Replace characters that only look like ASCII, such as a typographic minus sign.
  const characters = [...typed].map((character) => rules.look_alikes[character] ?? character);
  const text = characters.join("").normalize("NFKC").trim();

  // A formula may be typed with spaces, brackets and a multiplication sign: "(1/3) * x + 1".
  if (accepted.texts.map(normalizeFormula).includes(normalizeFormula(text))) {
    return true;
  }

  // With several players, an answer has a number for each player, as in "(1, 2, 6)".
  const hasSeveralPlayers = accepted.numbers.length > 1;
  const parts = hasSeveralPlayers ? text.replace(OUTER_BRACKETS, "").split(",") : [text];
  if (parts.length !== accepted.numbers.length) {
    return false;
  }
  return parts.every((part, index) => {
    const match = new RegExp(`^(?:${rules.pattern})$`, "i").exec(part.trim());
    if (!match?.groups) {
      return false;
    }
    // In the answer "<=2", the relation is "<=" and the number is "2".
    const { relation = "", number } = match.groups;
    const isRightNumber = accepted.numbers[index].some((right) => standsFor(number, right, rules));
    return isRightNumber && accepted.relations.includes(relation);
  });
}

/**
 * Remove spaces, brackets and multiplication signs, so that "(1/3) * x" becomes "1/3x".
 * @param {string} formula
 */
function normalizeFormula(formula) {
  return formula.replace(/[\s*()]/g, "");
}

/**
 * Whether a typed number equals the right one, or is the right one rounded, as 0.33 is for 1/3.
 * @param {string} typedText
 * @param {string} rightText
 * @param {AnswerRules} rules
 */
function standsFor(typedText, rightText, rules) {
  const typed = parseFraction(typedText);
  const right = parseFraction(rightText);
  // An infinite number has the denominator 0, and must match exactly.
  if (typed.denominator === 0n || right.denominator === 0n) {
    return typed.denominator === right.denominator && typed.numerator === right.numerator;
  }

  // This is the difference between the two numbers, multiplied by both denominators.
  const difference = typed.numerator * right.denominator - right.numerator * typed.denominator;
  const [, decimals = ""] = typedText.split(".");
  if (decimals.length < rules.min_decimal_places) {
    return difference === 0n;
  }
  // With two decimal places, as in 0.33, typed.denominator is 100. Rounding then changes a number
  // by at most 1/200. So we need |typed - right| <= 1 / (2 * typed.denominator). Multiplying both
  // sides by 2 and by both denominators gives |2 * difference| <= right.denominator.
  return -right.denominator <= 2n * difference && 2n * difference <= right.denominator;
}

/**
 * Read a number such as "3", "-.5", "1/3" or "-inf". The text must be a valid number.
 * @param {string} text
 * @returns {Fraction}
 */
function parseFraction(text) {
  const sign = text.startsWith("-") ? -1n : 1n;
  const isInfinite = !/\d/.test(text);
  if (isInfinite) {
    return { numerator: sign, denominator: 0n };
  }
  // `above` and `below` are the texts before and after the "/" of a fraction.
  const [above, below = "1"] = text.replace(/^[+-]/, "").split("/");
  const [whole, decimals = ""] = above.split(".");
  return {
    numerator: sign * BigInt(whole + decimals),
    denominator: BigInt(below) * 10n ** BigInt(decimals.length),
  };
}
