const log = document.getElementById("log");
const field = document.getElementById("message");

function show(kind, text) {
  if (!text) return;
  log.append(Object.assign(document.createElement("p"), { className: kind, textContent: text }));
  log.scrollTop = log.scrollHeight;
}

async function api(path, body) {
  const options = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, options);
  const answer = await response.json();
  if (response.ok) return answer;
  show("note", answer.response ?? answer.detail);
  answer.help?.forEach(({ name, contact }) => show("note", `${name}: ${contact}`));
  throw new Error(answer.detail);
}

async function openSession() {
  log.replaceChildren();
  show("companion", (await api("users/default/sessions", {})).opening_message);
}

document.getElementById("new").addEventListener("click", openSession);
document.getElementById("composer").addEventListener("submit", async (event) => {
  event.preventDefault();
  const turn = await api("chat", { message: field.value });
  show("user", field.value);
  field.value = "";
  show("note", turn.notice);
  show("companion", turn.response);
  document.getElementById("state").textContent = `${turn.state.emotion.feeling} · replies: ${turn.generator}`;
});

const { items } = await api("users/default/history");
for (const { message, response } of items.reverse()) {
  show("user", message);
  show("companion", response);
}
if (!items.length) await openSession();
