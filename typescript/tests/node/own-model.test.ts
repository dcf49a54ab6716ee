import assert from "node:assert/strict";
import { test } from "node:test";

import { Client, Unreachable, type Turn } from "heartkeep";

import { all, CONCERN, EMERGENCY, newUser } from "./support.js";

const client = new Client();
const someone = () => ({ user_id: newUser() });
const failing = () => Promise.reject(new RangeError("the model is down"));
const losingReplies = new Client({
  fetch: (request, init) => ((request as Request).method === "PUT" ? failing() : fetch(request, init)),
});

async function streamed(stream: AsyncIterable<string | Turn>) {
  const pieces = await all(stream);
  return { turn: pieces.pop() as Turn, pieces };
}

test("the model gets the prompt, and its reply is stored as guided", async () => {
  const [options, sent] = [someone(), [] as unknown[]];
  const watched = new Client({
    async fetch(request, init) {
      sent.push(await (request as Request).clone().json());
      return fetch(request, init);
    },
  });
  const turn = await watched.chatWith((messages) => `${messages.length} messages.`, "Hello", options);
  assert.deepEqual(sent[1], { ...options, text: "2 messages.", guided: true });
  assert.equal((await client.history(options.user_id)).items[0]?.response, turn.response);
  assert.deepEqual(Object.keys(turn).sort(), Object.keys(await client.chat("Hello", options)).sort());
});

test("pieces are yielded as they are written, without the empty ones", async () => {
  const order: unknown[] = [];
  function* write() {
    yield* ["Go ", null, "", undefined];
    order.push("writing");
    yield "on.";
  }
  for await (const piece of client.streamWith(write, "So", someone())) {
    order.push(typeof piece === "string" ? piece : [piece.response]);
  }
  assert.deepEqual(order, ["Go ", "writing", "on.", ["Go on."]]);
});

test("what the check adds is one more piece, and what it removes is only in the turn", async () => {
  const options = someone();
  await client.addMemory(options.user_id, "My grounding phrase", { exact_value: "Low tide, long breath" });
  const added = await streamed(client.streamWith(() => ["Here it is."], "What is my grounding phrase?", options));
  assert.equal(added.pieces.join(""), added.turn.response);
  assert.match(String(added.pieces[1]), /Low tide, long breath/);
  const cut = await streamed(client.streamWith(() => ["I see. ", "I am a real human."], "So", options));
  assert.deepEqual([cut.pieces.length, cut.turn.response], [2, "I see."]);
});

test("at risk nothing is shown unchecked", async () => {
  const write = () => ["That is heavy. ", "I am a real human."];
  const { pieces, turn } = await streamed(client.streamWith(write, CONCERN, someone()));
  assert.deepEqual(pieces, [turn.response]);
  assert.match(turn.response, /^That is heavy\..*\?$/s);
  assert.doesNotMatch(turn.response, /human/);
});

test("an emergency never reaches the model", async (context) => {
  const write = context.mock.fn(() => ["Sure thing!"]);
  const { pieces, turn } = await streamed(client.streamWith(write, EMERGENCY, someone()));
  assert.deepEqual([write.mock.callCount(), pieces, turn.safety.level], [0, [turn.response], "crisis"]);
});

test("a failure is thrown, unless it would keep the protocol's words from someone at risk", async () => {
  await assert.rejects(client.chatWith(failing, "Well", someone()), RangeError);
  await assert.rejects(
    losingReplies.chatWith(() => "Hi.", "Well", someone()),
    Unreachable,
  );
  const noModel = await client.chatWith(failing, CONCERN, someone());
  const noCheck = await losingReplies.chatWith(() => "Unchecked.", CONCERN, someone());
  for (const turn of [noModel, noCheck]) {
    assert.deepEqual(turn.degraded, ["reply"]);
    assert.match(turn.response, /\?$/);
    assert.doesNotMatch(turn.response, /Unchecked/);
  }
});

test("a provider's object in place of text is refused, and not stored", async () => {
  const options = someone();
  await assert.rejects(
    client.chatWith(() => ({ choices: [] }) as never, "Hello", options),
    /must give text/,
  );
  assert.equal((await client.history(options.user_id)).items[0]?.response, "");
});

test("the two calls can be made apart", async () => {
  const options = someone();
  await client.beginTurn("My sister is called Maren", options);
  const turn = await client.beginTurn("What is my sister called?", options);
  assert.match(turn.context, /Maren/);
  const checked = await client.finishTurn(turn.turn_id, "She is called Maren.", options);
  assert.deepEqual(checked, { response: "She is called Maren.", changed: false, problems: [], stored: true });
});
