# A memory's form follows from its detail level: vague, topic, label (an exact value, withheld), exact,
# quote (the user's words), note (a summary or an import) or other (another speaker's words).
mention:
  vague: ["Something like this has come up before.", "I think we've been near this subject before."]
  topic: ["We talked about {topic} {when}, too.", "I remember we spoke about {topic} {when}."]
  label: ["You saved {label} with me, and you can ask for it whenever you like."]
  exact: ["In case it helps, here is {label}: {quoted}", "You asked me to keep {label}, so here it is: {quoted}"]
  quote: ["I remember what you told me {when}: {quoted}", "It brings to mind something you said {when}: {quoted}"]
  note: ["I have a note from when we talked {when}: {quoted}"]
  other: ["I have what {speaker} said {when}: {quoted}"]
helped:
  quote:
    - "It may be worth starting with what has helped you before. You told me {when}: {quoted}"
    - "You've found something that works before, and it might again. You said {when}: {quoted}"
  note: ["It may be worth starting with what has helped you before. I noted {when}: {quoted}"]
answer:
  vague: ["Yes, that has come up before, though I can't go into the details here."]
  topic: ["We talked about {topic} {when}, though I can't go into the details here."]
  label: ["You saved {label} {when}, but I'm not able to repeat it here."]
  exact: ["Here is {label}, as you gave it to me {when}: {quoted}", "This is {label}, word for word: {quoted}"]
  quote: ["{when} you told me: {quoted}", "Here's what you said {when}: {quoted}"]
  note: ["Here's what I noted {when}: {quoted}", "My note from when we talked {when} says: {quoted}"]
  other: ["Here's what {speaker} said {when}: {quoted}"]
more:
  quote: ["You also said: {quoted}", "And: {quoted}"]
guess:
  quote: ["The closest I have is what you told me {when}: {quoted}", "You may mean this, which you told me {when}: {quoted}"]
  note: ["The closest I have is what I noted {when}: {quoted}"]
falls_on: ["I make that {day}."]
history:
  exact: ["This is an earlier version of {label}, from what you told me {when}: {quoted}"]
  quote: ["Before, {when}, you told me: {quoted}"]
  note: ["An older note, from when we talked {when}, says: {quoted}"]
answer_zh: {exact: "你让我记住的是：{quoted}", quote: "你之前告诉过我：{quoted}"}
answer_es: {exact: "Me pediste que guardara esto: {quoted}", quote: "Me contaste: {quoted}"}
answer_de: {exact: "Das sollte ich mir merken: {quoted}", quote: "Du hast mir erzählt: {quoted}"}
answer_fr: {exact: "Vous m'avez demandé de retenir ceci : {quoted}", quote: "Vous m'avez dit : {quoted}"}
opener:
  vague: ["We left something open last time."]
  topic: ["We talked about {topic} {when}."]
  quote: ["{when} you told me: {quoted}"]
  note: ["When we talked {when}, I noted this to come back to: {quoted}"]
link:
  - Is this connected to that?
  - Does today feel like the same thing, or something different?
  - If that has no bearing on today, we can leave it.
  - We can pick that up or stay with today, whichever you prefer.
labels:
  grounding_phrase: your grounding phrase
  communication_script: the wording you prepared
  coping_strategy: what you said helps
  other: what you wanted kept
topics:
  work: work
  study: your studies
  money: money
  family: family
  romance: relationships
  friendship: friendships
  health: health
  self: how you see yourself
  everyday: everyday things
never_told:
  - You haven't told me that, as far as I can find, and I don't want to guess. You're welcome to tell me now.
  - I've looked, and you haven't told me about that. I'd be glad to hear it.
  - As far as I can tell, you haven't told me that yet.
unavailable:
  - My memory is unavailable right now, so I can't check, and I don't want to guess. Please try me again in a little while.
memory_off: ["Memory is switched off for you, so it's unavailable and I can't look that up. You can turn it on in your settings."]
withheld: ["I'm not able to repeat that here. You can still see everything I hold in your list of memories."]
changed_since: ["That has changed since."]
several: ["More than one thing fits."]
which: ["Which one did you mean?"]
remembered: ["I'll remember that.", "Got it, I'll remember that.", "Thank you for telling me. I'll remember it.", "Noted. I'll remember it for you."]
remembered_exactly:
  - I'll remember that, word for word. Ask me for it whenever you want it.
  - Got it. I'll remember it exactly as you wrote it.
cannot_remember:
  - I'm not storing anything right now, so I won't be able to bring that back later. It may be worth writing it down somewhere safe.
care: ["And if today is a hard one, we can talk about that too.", "If there's something weighing on you, there's room for that too."]
forgotten: ["Done. I've forgotten that: {amount} removed.", "Of course. I've removed {amount}, along with the words behind it."]
forgotten_message: ["Done. I've forgotten what you said, and it's gone from our history."]
forgotten_everything: ["Done. I've forgotten everything you told me: {amount} removed. We can start fresh."]
for_good: ["It's gone for good."]
forgotten_aside: ["I've also forgotten what you asked me to."]
nothing_found: ["I looked, and found nothing stored about that, so nothing was removed. If you put it another way, I'll look again."]
needs_confirmation: ["That would erase everything you've told me, and it can't be undone. Are you sure? Say yes and I'll do it."]
cancelled: ["All right, I haven't erased anything. It's all as it was."]
cannot_forget: ["I can't reach my memory right now, so nothing has been removed yet. Please ask me again in a little while."]
