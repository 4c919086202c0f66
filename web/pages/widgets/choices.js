/** @import { ModelChoice, Site } from "../app/types.js" */
import { field, html, setOptions } from "./dom.js";

/** The rules of a game, and the network that plays or judges it. */
export class Choices {
  /** @type {Site["runs"]} */
  #runs = [];
  #rules = html("select");
  #run = html("select");
  #generation = html("select");
  #generationField = field("Checkpoint", this.#generation);
  fields = [field("Rules", this.#rules), field("Network", this.#run), this.#generationField];

  /** @param {(rulesChanged: boolean) => void} changed */
  constructor(changed) {
    this.#rules.onchange = () => changed(true);
    this.#generation.onchange = () => changed(false);
    this.#run.onchange = () => {
      const before = this.rules;
      this.#listGenerations("");
      this.rules = this.#chosenRun()?.rules ?? before;
      changed(this.rules !== before);
    };
  }

  get rules() {
    return this.#rules.value;
  }

  set rules(rules) {
    const known = [
      "ninuki",
      "pente",
      "open-pente",
      "boat-pente",
      "chek-ro",
      ...this.#runs.flatMap((run) => run.rules ?? []),
      rules,
    ];
    setOptions(
      this.#rules,
      [...new Set(known)].map((name) => [name]),
      rules,
    );
  }

  /** @returns {ModelChoice} */
  get model() {
    const generation = this.#generation.value;
    if (!this.#run.value) return {};
    return { run: this.#run.value, generation: generation ? Number(generation) : undefined };
  }

  /**
   * @param {Site} site
   * @param {string} rules
   * @param {{ run?: string, generation?: number | string }} model
   */
  show(site, rules, { run, generation } = this.model) {
    this.#runs = site.runs.filter((one) => one.rules && one.generations.length > 0);
    setOptions(this.#run, [["", "Default"], ...this.#runs.map(({ name }) => [name])], run ?? "");
    this.#listGenerations(String(generation ?? ""));
    this.rules = rules;
  }

  #chosenRun() {
    return this.#runs.find(({ name }) => name === this.#run.value);
  }

  /** @param {string} chosen */
  #listGenerations(chosen) {
    const kept = [...(this.#chosenRun()?.generations ?? [])].reverse();
    const options = kept.map((number) => [String(number), `Generation ${number}`]);
    setOptions(this.#generation, [["", "Newest"], ...options], chosen);
    this.#generationField.hidden = kept.length < 2;
  }
}

/**
 * For an address that may name a run, but no rules.
 * @param {Site} site
 * @param {URLSearchParams} address
 */
export function usualRules(site, address) {
  return site.runs.find(({ name }) => name === address.get("run"))?.rules ?? site.rules;
}
