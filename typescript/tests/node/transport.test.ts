/** Answers that a healthy gateway does not give, from a server of the test's own. */

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { test, type TestContext } from "node:test";

import { Client, Unreachable, type ClientOptions } from "heartkeep";

import { refusal } from "./support.js";

const EVENTS = { "Content-Type": "text/event-stream" };
const TOKEN = 'event: token\ndata: {"text": "Tromsø"}\n\n';

async function clientOf(context: TestContext, answer: RequestListener, options: ClientOptions = {}) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  context.after(() => server.close().closeAllConnections());
  return new Client({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/base/`, ...options });
}

const BROKEN: Record<string, [RequestListener, number, RegExp]> = {
  "a dropped connection": [(request) => request.socket.destroy(), 503, /cannot reach/],
  "a stream that is cut": [(_, out) => out.writeHead(200, EVENTS).write(TOKEN, () => out.destroy()), 503, /cannot/],
  "a stream with no turn": [(_, out) => out.writeHead(200, EVENTS).end(TOKEN), 503, /ended early/],
  "broken JSON": [(_, out) => out.writeHead(200, EVENTS).end("event: turn\ndata: {\n\n"), 502, /broken JSON/],
  "a proxy's error": [(_, out) => out.writeHead(504).end("Timeout"), 502, /answered 504/],
  "another site's page": [(_, out) => out.writeHead(200, { "Content-Type": "text/html" }).end("<p>"), 502, /html/],
  "an error event": [
    (_, out) => out.writeHead(200, EVENTS).end(`${TOKEN}event: error\ndata: {"status": 500, "detail": "down"}\n\n`),
    500,
    /^down$/,
  ],
};

for (const [name, [answer, status, detail]] of Object.entries(BROKEN)) {
  test(`${name} is a problem`, async (context) => {
    const problem = await refusal((await clientOf(context, answer)).chat("Hello"));
    assert.deepEqual([problem.status, problem instanceof Unreachable], [status, status === 503]);
    assert.match(problem.detail, detail);
  });
}

test("silence ends a call, before the answer or within it", async (context) => {
  const silences: RequestListener[] = [() => {}, (_, out) => out.writeHead(200, EVENTS).write(TOKEN)];
  for (const answer of silences) {
    const client = await clientOf(context, answer, { timeoutSeconds: 0.2 });
    assert.match((await refusal(client.chat("Hello"))).detail, /silent for 0.2 s/);
  }
});

test("a piece arrives before the answer ends, and leaving the loop hangs up", async (context) => {
  let closed: Promise<unknown> | undefined;
  const client = await clientOf(context, (_, out) => {
    closed = once(out, "close");
    out.writeHead(200, EVENTS).write(`: still here\n\n${TOKEN}`);
  });
  for await (const piece of client.stream("Hello")) {
    assert.equal(piece, "Tromsø");
    break;
  }
  assert.ok(await closed);
});

test("an abort throws its own reason", async (context) => {
  const client = await clientOf(context, (_, out) => out.writeHead(200, EVENTS).write(TOKEN));
  const stop = new AbortController();
  const stream = client.stream("Hello", { signal: stop.signal });
  await stream.next();
  stop.abort(new RangeError("enough"));
  await assert.rejects(stream.next(), RangeError);
  await assert.rejects(client.memories("sam", { signal: stop.signal }), RangeError);
});

test("the address keeps its path, and a Date from plain JavaScript is sent as a time", async (context) => {
  const client = await clientOf(context, (request, out) => {
    out.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify({ text: request.url }));
  });
  const { text } = await client.briefing("a+b", { at: new Date(0) as never, character: null });
  assert.equal(text, "/base/api/users/a%2Bb/briefing?at=1970-01-01T00%3A00%3A00.000Z");
});
