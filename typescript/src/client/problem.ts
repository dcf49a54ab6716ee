import type { Resource, Safety, Schemas } from "./routes.js";

/** A refusal or a failure. Show `help` and `response` to the user whenever they are there. */
export class Problem extends Error {
  override name = "Problem";
  readonly status: number;
  /** The cause, and the field that has it. */
  readonly detail: string;
  /** The crisis lines, for a message that got no reply. */
  readonly help: Resource[] | undefined;
  /** The crisis reply, if the refused words show risk. */
  readonly response: string | undefined;
  readonly safety: Safety | undefined;
  /** Seconds to wait, with a 429. */
  readonly retry_after: number | undefined;

  constructor(body: Omit<Schemas["Problem"], "title">, options?: ErrorOptions) {
    super(body.detail, options);
    this.status = body.status;
    this.detail = body.detail;
    this.help = body.help;
    this.response = body.response;
    this.safety = body.safety;
    this.retry_after = body.retry_after;
  }
}

/** No whole answer came from the gateway, so a second try may do better. */
export class Unreachable extends Problem {
  override name = "Unreachable";

  constructor(detail: string, options?: ErrorOptions) {
    super({ status: 503, detail }, options);
  }
}
