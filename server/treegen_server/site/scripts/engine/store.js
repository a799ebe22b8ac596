// The game and the trees of trees.json, which data.py writes.

import { Tiling } from "../tiling.js";
import { quoted, Refusal } from "./errors.js";
import { decode, useTiling } from "./feedback.js";

export class Store {
  constructor({ game, words: { guesses, zipf }, trees, suited }) {
    const tiling = useTiling(new Tiling(game));
    /** The game as the API describes it. */
    this.description = game;
    this.game = {
      ...game,
      guesses,
      zipf,
      byTiles: tiling.isLiteral ? null : new Map(guesses.map((word) => [tiling.key(word), word])),
      answers: guesses.slice(0, game.answers),
      listed: new Set(guesses.slice(0, game.answers)),
      index: new Map(guesses.map((word, place) => [word, place])),
    };
    this.trees = new Map(trees.map((tree) => [tree.audit.name, new Tree(this.game, tree)]));
    /** For each mode, the names of the trees that are legal in it, the default first. */
    this.suited = suited;
  }

  pick({ name, mode } = {}) {
    const suited = this.suited[mode ?? "normal"];
    if (name && !this.trees.has(name))
      throw new Refusal(
        `This site has no tree ${quoted(name)}. Choose from ${[...this.trees.keys()].join(", ")}.`,
        "unknown_tree",
      );
    if (!suited.length)
      throw new Refusal(`This site has no tree for ${mode} mode. Choose another.`, "unknown_tree");
    return this.trees.get(name || suited[0]);
  }
}

class Tree {
  #data;

  constructor(game, data) {
    const { audit, cover, used, odds, widenedOdds } = (this.#data = data);
    Object.assign(this, { game, audit, cover, used, odds });
    this.widenedOdds = widenedOdds ?? odds;
    this.name = audit.name;
    this.mode = audit.mode;
    this.cap = audit.max_guesses;
    /** The words that the tree wins, with their weights. */
    this.weights = new Map(
      game.guesses.map((word, place) => [word, data.weights[place]]).filter(([, weight]) => weight),
    );
    /** A branch: a `guess`, and its `children` by feedback. A stored one has `alternatives` too. */
    this.root = this.#branches()[0];
  }

  /** The stored branch that `rows` lead to, if they stay on the tree. */
  branchAfter(rows) {
    return rows.reduce(
      (branch, { guess, feedback }) => (branch?.guess === guess ? branch.children.get(feedback) : undefined),
      this.root,
    );
  }

  /** Whether `word` may be played when it is not the likeliest answer. */
  mayProbe(word) {
    return this.#data.mayProbe?.[this.game.index.get(word)] !== 0;
  }

  #branches() {
    const { nodes, alternatives: others } = this.#data;
    const { guesses, length } = this.game;
    const branches = nodes.guess.map((place) => ({
      guess: guesses[place],
      children: new Map(),
      alternatives: [],
    }));
    nodes.parent.forEach((parent, node) =>
      branches[parent]?.children.set(decode(nodes.feedback[node], length), branches[node]),
    );
    others.node.forEach((node, entry) =>
      branches[node].alternatives.push({
        guess: guesses[others.guess[entry]],
        mean: others.mean[entry],
        worst: others.worst[entry],
        groups: others.groups[entry],
      }),
    );
    return branches;
  }
}
