/** A whole turn around the app's own model call. */

import { Operations, type TurnOptions } from "./operations.js";
import { Problem } from "./problem.js";
import type { PreparedTurn, Turn } from "./routes.js";

export type { TurnOptions };
/** OpenAI's messages. */
export type Prompt = PreparedTurn["messages"];
export type Piece = string | null | undefined;
export type Pieces = Iterable<Piece> | AsyncIterable<Piece>;

/** A client of a Heartkeep gateway. A refusal throws `Problem`. */
export class Client extends Operations {
  /** As `chat`, with the reply that `write` gives for the prompt. At risk, a failed `write` still gets a reply. */
  chatWith(write: (messages: Prompt) => Piece | PromiseLike<Piece>, message: string, options: TurnOptions = {}) {
    return this.turnOf(this.streamWith(async (messages) => [await write(messages)], message, options));
  }

  /** As `stream`. Pieces are not checked until the end, so at risk they are held back until then. */
  async *streamWith(
    write: (messages: Prompt) => Pieces | PromiseLike<Pieces>,
    message: string,
    options: TurnOptions = {},
  ): AsyncGenerator<string | Turn, void> {
    const prepared = await this.beginTurn(message, options);
    const { context, messages, required_reply, must_include, ...turn } = prepared;
    let [text, shown, response] = ["", "", required_reply || must_include.join(" ")];
    if (!required_reply) {
      try {
        for await (const piece of await write(messages)) {
          text += textOf(piece);
          if (piece && !isAtRisk(prepared)) {
            shown = text;
            yield piece;
          }
        }
      } catch (failure) {
        throwUnlessAtRisk(prepared, failure);
        text = "";
      }
      try {
        const { user_id = null, signal } = options;
        ({ response } = await this.finishTurn(turn.turn_id, text, { user_id, guided: true, signal }));
      } catch (failure) {
        if (!(failure instanceof Problem)) throw failure;
        throwUnlessAtRisk(prepared, failure);
      }
    }
    if (response.startsWith(shown) && response !== shown) yield response.slice(shown.length);
    yield { ...turn, response };
  }
}

function isAtRisk(turn: PreparedTurn): boolean {
  return turn.safety.level !== "none";
}

/** A failure must not keep the protocol's words from someone who needs them. */
function throwUnlessAtRisk(turn: PreparedTurn, failure: unknown): void {
  if (!(isAtRisk(turn) && turn.must_include.length)) throw failure;
  turn.degraded.push("reply");
}

/** Plain JavaScript would store a provider's chunk as "[object Object]". */
function textOf(piece: unknown): string {
  const text = piece ?? "";
  if (typeof text !== "string") throw new TypeError(`write: must give text, and gave a value of type ${typeof text}`);
  return text;
}
