/** @import { Opponent, Position, Site } from "../app/types.js" */
import { Choices, usualRules } from "../widgets/choices.js";
import { field, html, setOptions } from "../widgets/dom.js";
import { SIDES, nameOf } from "../widgets/words.js";

/** @type {Opponent} */
const FIRST_OPPONENT = { side: "black", level: "step:3", model: {} };

/** The rules and the opponent for the next game. */
export class GameForm {
  /** @type {Site} */
  site = { rules: "", levels: [], steps: [], runs: [], book: null };
  /** @type {Opponent | undefined} The last that was played. */
  remembered;
  #side = setOptions(html("select"), [...SIDES.map((side) => [side]), ["both", "Both sides"]]);
  #level = html("select");
  #said = html("p", { class: "remark wide", role: "status" });
  #choices;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#choices = new Choices(changed);
    this.#side.onchange = this.#level.onchange = changed;
    this.fields = [
      field("You play", this.#side),
      field("Level", this.#level),
      ...this.#choices.fields,
      this.#said,
    ];
  }

  get rules() {
    return this.#choices.rules;
  }

  /** @param {URLSearchParams} address */
  usualRules(address) {
    return usualRules(this.site, address);
  }

  /** @returns {Opponent} */
  opponent() {
    return { side: this.#side.value, level: this.#level.value, model: this.#choices.model };
  }

  /**
   * What the address does not say stays as it was.
   * @param {string} rules
   * @param {URLSearchParams} address
   */
  follow(rules, address) {
    const last = this.remembered ?? FIRST_OPPONENT;
    const kind = ["step", "level"].find((key) => address.has(key));
    const turn = last.side === "both" ? null : address.get("turn");
    const [run, generation] = [address.get("run"), address.get("generation")];
    this.show(rules, {
      side: address.get("side") ?? turn ?? last.side,
      level: kind ? `${kind}:${address.get(kind)}` : last.level,
      model: run ? { run, generation: generation ? Number(generation) : undefined } : last.model,
    });
  }

  /**
   * @param {string} rules
   * @param {Opponent} opponent
   */
  show(rules, opponent) {
    this.remembered = opponent;
    const steps = this.site.steps.map((name, index) => [
      `step:${index + 1}`,
      `${index + 1} · ${name}`,
    ]);
    // Addresses may still name the seven levels.
    const levels = this.site.levels.map((name, index) => [
      `level:${index + 1}`,
      `Level ${index + 1} of 7 · ${name}`,
    ]);
    setOptions(
      this.#level,
      [...steps, ...levels.filter(([value]) => value === opponent.level)],
      opponent.level,
    );
    this.#side.value = opponent.side;
    this.#side.value ||= "black";
    this.#choices.show(this.site, rules, opponent.model);
    const isGone = this.#choices.model.run !== opponent.model.run;
    this.say(isGone ? `${opponent.model.run} is not here, so the default network plays.` : "");
    if (isGone) opponent.model = {};
  }

  /** @param {Position} position */
  nameSides(position) {
    SIDES.forEach((side, index) => {
      this.#side.options[index].text = `${nameOf(position, side)} (${["first", "second"][index]})`;
    });
  }

  /** @param {string} text */
  say(text) {
    this.#said.textContent = text;
    this.#said.hidden = !text;
  }
}
