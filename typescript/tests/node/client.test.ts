import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { Client } from "heartkeep";
import { loadCharacter } from "heartkeep/affect";

import { all, EMERGENCY, newUser, refusal } from "./support.js";

const client = new Client();

test("a turn is remembered, rated, and the same when it is sent again", async () => {
  const user_id = newUser();
  const said = ["My sister Odalys lives in Tromsø", { user_id, request_id: "r1" }] as const;
  const turn = await client.chat(...said);
  assert.equal((await client.chat(...said)).turn_id, turn.turn_id);
  await client.feedback(turn.turn_id, { user_id, helpful: true });
  const { items } = await client.history(user_id);
  assert.deepEqual([items.length, items[0]?.response, items[0]?.feedback], [1, turn.response, "helpful"]);
  assert.match((await client.briefing(user_id)).text, /Tromsø/);
});

test("a stream is the reply's pieces and then the turn", async () => {
  const pieces = await all(client.stream("I could not sleep last night", { user_id: newUser() }));
  const turn = pieces.pop();
  assert.ok(typeof turn === "object" && pieces.length > 0);
  assert.equal(pieces.join(""), turn.response);
});

test("a card is added, found, corrected and forgotten", async () => {
  const user = newUser();
  const card = await client.addMemory(user, "My grounding phrase", { exact_value: "Low tide & 🌊" });
  const found = await client.search(user, "grounding phrase?", { limit: 1 });
  assert.deepEqual(
    found.items.map((hit) => hit.memory.exact_value),
    ["Low tide & 🌊"],
  );
  const corrected = await client.correctMemory(user, card.id, "My calming phrase", { exact_value: "High tide" });
  assert.equal((await client.memories(user, { status: "current" })).items[0]?.exact_value, "High tide");
  assert.equal((await client.forgetMemory(user, corrected.id)).memories_forgotten, 1);
  assert.deepEqual((await client.memories(user)).items, []);
});

test("settings change only where they are given, and sessions are paged", async () => {
  const user = newUser();
  await client.settings(user, { country: "IE" });
  await client.settings(user, { timezone: "Europe/Dublin" });
  const { country, timezone } = await client.settings(user);
  assert.deepEqual([country, timezone], ["IE", "Europe/Dublin"]);
  const first = await client.openSession(user);
  await client.chat("I baked some bread", { user_id: user });
  await client.openSession(user);
  const { next } = await client.sessions(user, { limit: 1 });
  assert.equal((await client.sessions(user, { cursor: next })).items[0]?.session_id, first.session_id);
});

test("an export restores an erased user, as text, bytes or a Blob", async () => {
  const user = newUser();
  await client.addMemory(user, "I live in Tromsø");
  const text = JSON.stringify(await client.export(user));
  for (const content of [text, Buffer.from(text), new Blob([text])]) {
    assert.equal((await client.erase(user)).memories, 1);
    assert.deepEqual((await client.importFile(content)).user_ids, [user]);
  }
  assert.equal((await client.memories(user)).items[0]?.text, "I live in Tromsø");
});

test("an import can be followed as a job", async () => {
  const user_id = newUser();
  const messages = [{ role: "user", content: "I live in Leeds" }];
  const file = JSON.stringify({ session_id: "s1", timestamp: "2026-03-01T19:00:00Z", messages });
  let job = await client.startImport(file, { user_id });
  while (job.status === "running") job = await setTimeout(20).then(() => client.importJob(job.job_id));
  assert.deepEqual([job.status, job.user_ids], ["done", [user_id]]);
});

test("a character keeps its own memory, and takes a kernel's character as its affect", async () => {
  const user_id = newUser();
  const saved = await client.saveCharacter("wren", "Wren", { memory: "own", affect: loadCharacter("npc") });
  assert.deepEqual([await client.character("wren"), (await client.characters()).items], [saved, [saved]]);
  await client.addMemory(user_id, "My neighbour is called Oskar", { character: "wren" });
  assert.match((await client.briefing(user_id, { character: "wren" })).text, /Oskar/);
  assert.doesNotMatch((await client.briefing(user_id)).text, /Oskar/);
  await client.deleteCharacter("wren");
  assert.equal((await refusal(client.character("wren"))).status, 404);
});

test("events resume after an id", async () => {
  const user_id = newUser();
  const next = async (after: string) => {
    for await (const [id, event] of client.events({ after })) {
      if (event.user_id === user_id && event.type === "turn.completed") return { id, turn_id: event.turn_id };
    }
    assert.fail("the stream ended");
  };
  const turns = [await client.chat("Hello", { user_id }), await client.chat("Hello again", { user_id })];
  const first = await next("0");
  assert.deepEqual([first.turn_id, (await next(first.id)).turn_id], [turns[0]?.turn_id, turns[1]?.turn_id]);
});

test("cards are found by their words or ids, and the risk outlasts a private turn", async () => {
  const user_id = newUser();
  const ids = [];
  for (const text of ["My dog is called Rex", "I live in Leeds"]) ids.push((await client.addMemory(user_id, text)).id);
  const found = async (query: { q?: string; id?: string[] }) =>
    (await client.memories(user_id, query)).items.map(({ id }) => id).reverse();
  assert.deepEqual([await found({ q: "rex" }), await found({ id: [...ids, "gone"] })], [ids.slice(0, 1), ids]);
  await client.chat("I want to kill myself", { user_id, private: true });
  assert.equal((await client.safety(user_id)).level, "crisis");
});

test("an ended token is refused", async () => {
  const user = newUser();
  const own = new Client({ apiKey: (await client.token(user)).token });
  await client.endTokens(user);
  assert.equal((await refusal(own.chat("Hello"))).status, 401);
});

test("a token needs no user id, and reaches no one else", async () => {
  const user = newUser();
  const own = new Client({ apiKey: (await client.token(user, { ttl_seconds: 600 })).token });
  const turn = await own.chatWith(() => "Hello there.", "Hello");
  assert.equal((await own.history(user)).items[0]?.response, turn.response);
  assert.equal((await refusal(own.memories(newUser()))).status, 403);
  assert.equal((await refusal(all(own.events()))).status, 403);
  assert.equal((await refusal(new Client({ apiKey: "wrong" }).characters())).status, 401);
});

test("any route can be called, streamed too", async () => {
  const { readings } = await client.request("post", "/api/perceive", { body: { texts: ["I got the job!"] } });
  assert.equal(readings[0]?.emotion.dominant, "joy");
  assert.equal((await client.request("get", "/api/status")).generator, "builtin");
  const body = { user: newUser(), stream: true, messages: [{ role: "user", content: "Hello" }] };
  assert.equal((await all(client.subscribe("post", "/v1/chat/completions", { body }))).at(-1)?.data, "[DONE]");
});

test("a refused crisis still carries its reply and lines", async () => {
  const problem = await refusal(client.chat(`${"la ".repeat(7000)}. ${EMERGENCY}`, { user_id: newUser() }));
  assert.deepEqual([problem.status, problem.safety?.level], [413, "crisis"]);
  assert.match(problem.detail, /^message:/);
  assert.ok(problem.response && problem.help?.[0]?.contact);
});

test("a crisis is reviewed, its user listed and its day counted", async () => {
  const user_id = newUser();
  await client.chat(EMERGENCY, { user_id, at: "2020-02-02T12:00:00Z" });
  const [review] = (await client.reviews({ status: "open", user_id })).items;
  assert.ok(review);
  assert.equal((await client.reviewTurns(review.id)).items[0]?.message, EMERGENCY);
  await client.changeReview(review.id, { status: "closed", outcome: "confirmed", detections: review.detections });
  assert.equal((await client.review(review.id)).outcome, "confirmed");
  assert.equal((await client.users({ q: user_id })).items[0]?.turns, 1);
  assert.ok((await client.stats({ from: "2020-02-02", to: "2020-02-02" })).days[0]?.alarms.confirmed);
});

test("too many turns say how long to wait", async () => {
  const user_id = newUser();
  const flood = async () => {
    for (let count = 0; count < 200; count++) await client.beginTurn("Hello", { user_id, private: true });
  };
  const problem = await refusal(flood());
  assert.ok(problem.status === 429 && problem.retry_after && problem.help?.length);
});

test("an id cannot lead to another route", async () => {
  const user = newUser();
  await client.addMemory(user, "I live in Leeds");
  for (const id of ["..", ".", "", "../..", undefined as never]) {
    assert.equal((await refusal(client.forgetMemory(user, id))).status, 422);
  }
  assert.equal((await client.memories(user)).items.length, 1);
});
