# Every language's file has these keys. A line must fit almost any message of its class, and must not wound when the
# reading is wrong. `{breathing: "…"}` tags a line with the techniques that it uses; a question is tagged by its mark.
heard:
  okay: ["Okay.", "All right.", "Okay, then.", "Mm-hm."]
  brief: ["I see.", "Got it.", "Ah, okay.", "I'm following.", "Okay, I'm with you.", "Right, I follow.", "Understood.", "Ah, right.", "I'm with you so far.", "Mm, okay."]
  told: ["Thanks for telling me.", "Thank you for telling me about that.", "Thanks for filling me in.", "I appreciate you telling me.", "Thanks for sharing that with me.", "Thank you for mentioning it.", "Thanks for letting me know.", "I appreciate you sharing that.", "Thanks for keeping me posted.", "Thank you for letting me in on that."]
  soft: ["I hear you.", "I'm listening.", "I'm taking that in.", "I'm here, and following.", "I hear what you're saying.", "You have my attention.", "I'm still with you.", "Mm, I'm with you."]
  tender: ["Thank you for telling me something so personal.", "That sounds close to your heart.", "That's no small thing to share.", "Thank you for trusting me with that.", "I can tell this matters."]
  update: ["Thanks for the update.", "Okay, thanks for bringing me up to date.", "Ah, so that's how it stands now."]
  unreal: ["I may be missing some of that, but I'm following along.", "I might not catch all of it, but I'm with you."]
  mild: ["That doesn't sound easy.", "That sounds like a lot to deal with.", "I can see why that's on your mind.", "I'm sorry, that sounds rough.", "That sounds wearing.", "I can see how that would get to you.", "That sounds tough.", "Sorry you've got that to deal with.", "That can't be easy.", "I can understand that weighing on you."]
  heavy: ["I'm sorry. That sounds really hard.", "That's a lot to be carrying.", "I'm so sorry it's like this.", "That sounds very hard to go through.", "I'm sorry you're facing that.", "I'm sorry it's this hard.", "I can hear how hard this is.", "I'm sorry. That sounds like a really hard place to be."]
# Said only when the network is sure and the message is low. None assumes who, or what exactly.
situations:
  grief: ["I'm so sorry. Loss is a heavy thing to carry.", "I'm sorry. Missing someone can hurt so much."]
  illness: ["I'm sorry. Health worries can take over everything.", "It's a lot to cope with when health is involved."]
  breakup: ["I'm sorry. It hurts when things come apart with someone."]
  betrayal: ["I'm sorry. It cuts deep when trust is shaken."]
  job_loss: ["I'm sorry. Not being able to count on work shakes a lot of things."]
  mistreatment: ["I'm sorry. That sounds serious, and I'm taking it seriously."]
  bullying: ["I'm sorry. It hurts to be treated that way."]
  self_judgement: ["That sounds like a painful way to be feeling about yourself.", "It sounds like you're being hard on yourself."]
  panic: ["That sounds frightening, and it takes a lot out of a person."]
  sleep: ["Everything is harder without proper rest."]
  debt: ["Money worries have a way of getting into everything."]
  interview: ["That's a lot of pressure to be under."]
  exams: ["It's a lot of pressure when results seem to count for so much."]
  overwork: ["It sounds like a great deal is being asked of you."]
  argument: ["It's unsettling to be at odds with someone."]
  hard_conversation: ["Conversations like that aren't easy."]
  isolation: ["It's hard to feel on your own with things."]
  motivation: ["It's hard when even getting started takes so much."]
  boredom: ["Time can really drag when it's like that."]
feelings:
  anxiety: ["That sounds worrying.", "It's hard to have that hanging over you."]
  sadness: ["I'm sorry, that sounds painful.", "That sounds really sad."]
  overwhelm: ["That's a lot at once.", "That sounds exhausting."]
  anger: ["That sounds really frustrating.", "I can hear how much that got to you."]
  shame: ["That sounds uncomfortable to sit with.", "That can't have been easy to say."]
  loneliness: ["That sounds lonely."]
  uncertainty: ["It's hard not knowing where things stand."]
comfort:
  grief: ["There's no right way to feel, and no timetable for it.", "You don't have to be strong about it here."]
  illness: ["You don't have to put a brave face on it here."]
  mistreatment: ["Nobody deserves to be mistreated, and how someone else behaves is not your fault."]
  self_judgement: ["A painful thought about yourself isn't a verdict on who you are."]
glad:
  news: [{positivity: "That's really good news."}, {positivity: "Oh, I'm glad to hear that!"}, {positivity: "That's lovely to hear."}]
  warm: [{positivity: "That sounds good."}, {positivity: "That's nice to hear."}, {positivity: "I like hearing that."}, {positivity: "I'm pleased to hear it."}]
  eased: [{positivity: "I'm glad things have eased a little."}, {positivity: "That sounds like some relief."}]
  quiet: [{positivity: "That's good to hear."}, {positivity: "I'm glad to hear that."}, {positivity: "That sounds like a good thing."}, {positivity: "I'm glad you told me that too."}]
# `move` carries the strategy out, on a heavy message. `offer` only holds it out, on a mild one.
strategies:
  active_listening:
    move: ["I'd like to understand it properly.", "It doesn't have to come out in order."]
  emotional_validation:
    move: ["It makes sense that this affects you.", "You don't have to justify how you feel.", "You're allowed to find this hard.", "It's understandable to feel this way."]
    offer: ["It's fair to feel that way.", "That's understandable."]
  empathic_reflection:
    move: ["It sounds like this is taking a lot out of you.", "It sounds hard to get any distance from it."]
    offer: ["It sounds like it matters a good deal to you."]
  companionable_silence:
    move: ["We can just stay with it for a moment.", "You don't have to make sense of it yet."]
  gentle_guidance:
    move: [{advice: "It may be enough to think about just the next hour."}]
    offer: [{advice: "If it would help, we can think about a next step, or just talk."}]
  strength_recognition:
    move: [{positivity: "It takes something to put that into words."}]
    offer: [{positivity: "It counts for something that you can say so."}]
  positive_reinforcement:
    move: [{positivity: "I'm glad you said it rather than keeping it in."}]
  cognitive_reframing:
    move: [{positivity: "How it looks at the hardest moment may not be all there is to it."}]
    offer: [{positivity: "If you ever want to look at it from another side, we can."}]
  psychoeducation:
    move: ["Strain draws on sleep, patience and focus, so ordinary things can cost more than usual."]
    offer: ["Things like that often take more out of people than they expect."]
  problem_solving:
    move: [{advice: "If you want, we can take it apart and look at one piece."}]
    offer: [{advice: "If you'd like to work through it together, say the word."}]
insight:
  trigger: ["I've noticed that things often feel heavier when we talk about {topic}."]
  recovery_curve: [{positivity: "For what it's worth, your low stretches have tended to ease after {span}, though this one can take its own time."}]
  unusual: ["This seems heavier than how things usually are for you."]
  spans: {hours: a few hours, day: about a day, days: some days}
ask:
  start: ["How are things with you?", "What's on your mind today?", "How is your day going?"]
  plain: ["Would you like to say more about that?", "How are you finding that?", "Would you like to tell me more?", "How is that for you?", "How does that sit with you?", "How do you feel about that?", "What's that been like?"]
  anything: ["Is there anything else on your mind?", "Is there anything you'd like to talk about?"]
  clarify: ["Can you tell me a little more?", "How is that for you?", "Would you say a bit more, so that I don't guess wrong?", "What's on your mind about it?"]
  mild: ["Do you want to talk it through?", "How are you doing with it?", "What's weighing on you most?", "Would it help to say more about it?", "How is it sitting with you now?"]
  hurting: ["What's the hardest part right now?", "How are you holding up?", "What do you most need at the moment?"]
  gentle: ["How are you doing with it today?", "Would you like to talk about it?", "How are you, in the middle of all this?"]
  direct: ["What is affecting you most right now?", "What do you need most at this moment?"]
  grief: ["Would you like to tell me about them?"]
  mistreatment: ["Do you feel safe at the moment?"]
  glad: ["How are you feeling about it?", "What's been the best part?"]
  eased: ["How are you feeling now?", "What do you think made the difference?"]
  repair: ["What would be more useful right now?", "What am I missing?"]
  after_question: ["What has you wondering?", "What's your own sense of it?"]
  after_advice: ["Does any of that fit?", "What have you tried so far?"]
  about: # By the kind of fact.
    plan: ["How are you feeling about it?", "How do you feel about that coming up?"]
    goal: ["How is that going so far?", "What would it mean to you?"]
    work: ["How are you finding it?"]
    home: ["How is that suiting you?"]
    health: ["How have you been with that?"]
    past: ["How was that for you?"]
    worry: ["Has that been on your mind much?"]
room:
  start: ["Start wherever you like.", "We can talk about anything, big or small."]
  plain: ["Tell me more if you'd like to.", "Go on, if there's more.", "There's time, if you want to say more.", "Say as much or as little as you like.", "Feel free to carry on.", "If there's more to it, I'd like to hear.", "Carry on whenever you like.", "I'd like to hear more, whenever you're ready."]
  gentle: ["Take your time.", "I'm here if you want to say more.", "There's no rush here.", "You don't have to put it neatly.", "Say only as much as you want to.", "We can go slowly.", "I'll listen for as long as you like.", "You can talk about it here, or not, as you prefer.", "We can stay with that for as long as you like."]
  no_pressure: ["No need to say more unless you want to.", "I'm here if anything comes to mind.", "We can go at your pace."]
  glad: ["I'd be glad to hear more.", "Tell me about it, if you feel like it."]
  repair: ["Tell me what I missed, if you want, or I can just listen.", "We can go at it your way."]
  after_thanks: ["We can keep going or leave it there, as you like.", "If anything else comes up, there's room for it."]
  after_pain: ["I'm still here if you want to say more.", "There's no hurry to wrap up."]
  after_advice: ["Take only what's useful from that.", "You know your situation better than I do."]
# Given only when asked for.
advice:
  grief: ["I don't think there's a right way to do this. Whatever gets you through the day is enough for now."]
  illness: [{writing: "It can help to keep a list of questions for the doctor or nurse, who can advise where I can't."}, "A doctor or nurse can advise where I can't, and it's fine to ask them to go over things twice."]
  breakup: ["It often helps to put off big decisions and messages for a day, and to plan something for the hours you find hardest."]
  betrayal: ["You don't have to decide anything yet. It may help to work out what you'd need to know first."]
  job_loss: ["It may help to check early what pay or support you're entitled to, and to keep any searching to a set part of the day."]
  mistreatment: ["A confidential support service can go through your options at your pace. If you're ever in danger, call the emergency number."]
  bullying: [{writing reaching_out: "It can help to note what happened and when, and take that to someone you trust who can act on it."}]
  self_judgement: ["You could try answering that thought as you would for a close friend, keeping to what actually happened."]
  panic: [{breathing: "Try letting each breath out slowly, for longer than you breathe in. If this is new or comes with chest pain, get medical help."}, {grounding: "It can help to press your feet into the floor and name what you can see. If this is new or comes with chest pain, get medical help."}]
  sleep: ["If you've been awake a while, it can help to get up and do something dull in low light until you're sleepy."]
  debt: ["It usually helps to put housing, food and energy first, and to ask about a payment plan early. A free debt advice service can do that with you."]
  interview: ["It can help to practise your first minute out loud, and to have two or three examples ready."]
  exams: ["You could pick the two topics that matter most and test yourself in short sessions, and protect your sleep."]
  overwork: ["It may help to settle which things really come first and which can wait, and to guard one proper break a day."]
  argument: ["Once things have cooled, you could start with what you'd like between you, and hear how it looked to them."]
  hard_conversation: ["You could choose a quiet moment, say the main thing in one plain sentence, and then say what you need."]
  isolation: [{reaching_out: "One small, regular point of contact, such as a weekly call or class, often does more than a big effort."}]
  motivation: ["You could make the first step tiny, a couple of minutes at most, and stop there if you want."]
  boredom: ["It might help to give tomorrow one fixed point, something small to make, learn or go and see."]
  anxiety: [{breathing: "You could try breathing out more slowly than you breathe in, for a minute or two."}, "It can help to separate what you know from what you fear, and deal only with the first for now."]
  sadness: ["It may help to ask little of yourself today, and do one small thing that usually brings some comfort."]
  overwhelm: ["You could pick the one thing that matters today and let the rest wait."]
  anger: ["It may help to let the first heat of it pass, and then decide what you want to be different."]
  shame: ["If there's something to put right, you could do that one thing, and let the rest be."]
  loneliness: [{reaching_out: "You could send one easy message to someone you like. A simple hello is enough."}]
  uncertainty: ["You could imagine having chosen one way, live with that for a day, and notice how it feels."]
  any: ["It may help to sort what's in your hands from what isn't, and start with the smallest thing that is.", {reaching_out: "You could tell one person you trust, and say whether you want ideas or only an ear."}, {writing: "Writing the problem down in one sentence can make the next step clearer."}, {movement: "If you can, a few minutes outside before deciding anything may help."}]
  gentle: ["I'd go gently, and take only the next small thing rather than all of it.", {reaching_out: "If there's someone you trust, it may help to let them share some of this."}]
  practical: ["I don't know enough to say what's best. One way in is to settle what matters most to you here, and see which option serves that.", "I can't judge the details, but you could start with the smallest step that's easy to undo."]
  no_more: ["I don't have a better idea than that, and I'd rather not make one up. We can keep thinking it through together."]
  topics:
    work: ["It may help to pick the one thing about work that you'd most like to be different, and think who could help with just that."]
    study: ["You could narrow it to the very next piece of work, and ask a teacher or tutor early what your options are."]
    money: ["It can help to get the real figures in one place and see what's due first. Free money advice services can do that with you."]
    family: ["With family, it can help to choose a calm moment and raise one thing only, starting from how it affects you."]
    romance: ["It may help to get clear on what you need first, and then to say that plainly at a calm moment."]
    friendship: [{reaching_out: "With friends, a short, honest message often does more than waiting for the right words."}]
    health: ["It's worth putting this to a doctor or nurse, and telling them how much it affects your days."]
    self: ["You could start very small: one thing each day that looks after you, and noticing when it feels a little lighter."]
questions:
  present: ["Yes, I'm here and listening.", "Yes, I'm still here.", "I'm right here."]
  name: ["I'm an AI companion, and you can call me whatever you like."]
  privacy: ["What you write can be stored by whoever runs this service, so I can't promise that nobody else could see it. You can ask me to forget something at any time."]
  may_talk: ["Of course. Start wherever you like.", "Yes, go ahead. I'm listening."]
  help: ["I'll do my best. Tell me where you'd like to start.", "I'd like to help. Tell me what would be useful."]
  abilities: ["I can listen, help you think something through and offer an idea if you want one. I'm an AI, so I'm no substitute for a professional."]
  harm: ["If anyone could get hurt, you included, please hold off and put safety first."]
  medicine: ["That's one for a doctor or pharmacist, who can take the whole history into account. Please ask them before changing anything."]
  diagnosis: ["I can't tell that from here, but a doctor could, and it's a reasonable thing to ask one."]
  professional_help: [{therapy: "If it keeps weighing on you, seeing a doctor or counsellor is a reasonable step. Things don't have to be at their worst first."}]
  self_doubt: ["Having a hard time doesn't mean there's something wrong with who you are.", "I wouldn't judge you by a hard moment."]
  blame: ["I only know part of the story, but when something hurts, people often take more of the blame than is theirs."]
  normal: ["People react in all sorts of ways, and feelings don't have to be earned. If it's about your body or health, a doctor can say more than I can."]
  future: ["I can't know how it will go, and I won't pretend to. Not knowing is hard.", "I wish I could tell you for certain, but I can't."]
  their_mind: ["I can't see into someone else's mind, and it's hard to be left guessing.", "Only they could really say."]
  decision: ["You know things about this that I don't, so I won't choose for you, but we can weigh it up together.", "It has to be your call, though I can help you think through each way."]
  why_me: ["I don't know why, and there may be no fair answer.", "I wish I had an answer to that."]
  opinion: ["I only have part of the picture, so I'd trust your sense of it over mine.", "I can't judge that well from here, but we can think it through."]
  puzzled: ["Sorry, I didn't put that well, and I may have misunderstood you.", "I'm sorry, that wasn't clear of me. Please carry on."]
  unknown: ["I wish I had a good answer to that, but I don't.", "I don't know, and I'd rather not guess.", "That's a fair question, and I can't answer it for certain."]
  unclear: ["I'm not sure I've understood the question. If you put it another way, I'll try again.", "I'm not sure how to answer that one, and I'd rather not guess."]
social:
  greeting: ["Hello.", "Hi there.", "Hi, I'm here."]
  how_are_you: ["Kind of you to ask. I'm here and ready to listen.", "Thanks for asking. There's not much to report, being an AI."]
  thanks: ["You're welcome.", "Of course.", "Any time.", "You're very welcome."]
  apology: ["No need to apologise.", "That's quite all right.", "Nothing to be sorry for."]
  asks_if_real:
    - I'm an AI, not a person. I can listen and help you think, though I'm no substitute for people who know you or for a professional.
    - You're talking with an AI, not a human being. You're still welcome to talk about whatever is on your mind.
  asks_about_companion: ["I'm an AI, so I don't have a life or tastes of my own to draw on.", "As an AI I can't speak from experience, and I'd rather not make any up."]
  asks_general_question: ["I don't have a reliable answer to that, and I'd rather not guess.", "That's outside what I can answer well. I'm better at listening than at looking things up.", "I don't know, I'm afraid, and I don't want to make something up."]
  cannot_answer: ["If you're asking me, I don't know, and I can't find it in what you've told me.", "I don't have anything on that, so I won't guess, but I'm listening."]
  insults_companion: ["I'm sorry. I do get things wrong.", "I'm sorry I'm not giving you what you need."]
  helped: ["I'm glad.", "Good, I'm glad of that."]
  did_not_help: ["I'm sorry that hasn't helped.", "I'm sorry, that wasn't what you needed."]
  no_advice: ["Understood. I'll just listen.", "All right, no suggestions."]
  parting: ["Thanks for talking with me.", "Thank you for the conversation."]
  farewell: ["Take good care of yourself.", "Bye for now, and take care.", "Look after yourself."]
boundary:
  leave_alone: ["Understood, I'll leave that alone.", "Of course. We'll leave that subject be."]
  stop: ["Understood, I'll stop that.", "All right, no more of that."]
  kept: ["I'll keep to that from now on.", "That holds for later conversations too."]
  not_kept: ["Nothing is being saved just now, so you may have to tell me again."]
plan:
  opening: Here is your safety plan.
  warning_signs: "Your warning signs: {entries}."
  coping_steps: "What helps: {entries}."
  people: "Who to contact: {entries}."
  reasons: "Your reasons to keep going: {entries}."
  none: I can't find a saved safety plan. You can make one under “Safety plan”, with your warning signs, what helps, who to contact and your reasons to keep going.
# A memory's form follows from its detail level: vague, topic, label (an exact value, withheld), exact, quote (the
# user's words), note (anyone else's account of them) or other (another speaker's words). `answer` has every form.
memory:
  answer:
    vague: ["Yes, that has come up before, though I can't go into the details here."]
    topic: ["We talked about {topic} {when}, though I can't go into the details here."]
    label: ["You saved {label} {when}, but I'm not able to repeat it here."]
    exact: ["Here is {label}, as you gave it to me {when}: {quoted}"]
    quote: ["{when} you told me: {quoted}", "Here's what you said {when}: {quoted}"]
    note: ["Here's what I noted {when}: {quoted}"]
    other: ["Here's what {speaker} said {when}: {quoted}"]
  more:
    quote: ["You also said: {quoted}", "And: {quoted}"]
  guess:
    exact: ["I'm not sure, but you may mean {label}: {quoted}"]
    quote: ["I'm not sure, but the closest I have is what you told me {when}: {quoted}"]
    note: ["I'm not sure, but the closest I have is what I noted {when}: {quoted}"]
    other: ["I'm not sure, but the closest I have is what {speaker} said {when}: {quoted}"]
  doubt:
    quote: ["I'm not sure you've told me that. The closest I have is what you said {when}: {quoted}"]
    note: ["I'm not sure you've told me that. The closest I have is what I noted {when}: {quoted}"]
    other: ["I'm not sure you've told me that. The closest I have is what {speaker} said {when}: {quoted}"]
  mention:
    vague: ["I think something like this has come up before."]
    topic: ["I remember we talked about {topic} {when}, too."]
    label: ["You saved {label} with me, and you can ask for it whenever you like."]
    exact: ["In case it helps, here is {label}: {quoted}"]
    quote: ["In case it bears on this, you told me {when}: {quoted}"]
    note: ["In case it bears on this, I noted {when}: {quoted}"]
  opener:
    vague: ["There was something on your mind when we talked before."]
    topic: ["We talked about {topic} {when}."]
    quote: ["{when} you told me: {quoted}"]
    note: ["When we talked {when}, I noted: {quoted}"]
  labels: {grounding_phrase: your grounding phrase, communication_script: the wording you prepared, coping_strategy: what you said helps, other: what you wanted kept}
  topics: {work: work, study: your studies, money: money, family: family, romance: relationships, friendship: friendships, health: health, self: how you've been feeling, everyday: everyday things}
  falls_on: I make that on or around {day}.
  changed_since: That has changed since.
  never_told: ["You haven't told me that, as far as I can find.", "I've looked, and I think you haven't told me that.", "As far as I can tell, you haven't told me that yet."]
  unavailable: My memory is unavailable right now, so I can't check, and I don't want to guess. Please try me again in a little while.
  memory_off: Memory is switched off for you, so it's unavailable and I can't look that up. You can turn it on in your settings.
  withheld: I'm not able to repeat that here. You can still see everything I hold in your list of memories.
  remembered: ["I'll remember that.", "Got it, I'll remember it.", "Noted. I'll remember it for you."]
  remembered_exactly: ["I'll remember that, word for word. Ask me for it whenever you want it.", "Got it. I'll remember it exactly as you wrote it."]
  cannot_remember: I'm not storing anything right now, so I won't be able to bring that back later.
  forgotten: Done. I've forgotten that, and removed the words behind it.
  forgotten_everything: Done. I've forgotten everything you told me.
  forgotten_aside: I've also forgotten what you asked me to.
  removed: ["That was 1 memory.", "That was {count} memories."] # One, then several.
  for_good: It's gone for good.
  nothing_found: I looked, and found nothing stored about that, so nothing was removed. If you put it another way, I'll look again.
  ambiguous: More than one thing could fit, so nothing was removed. Which do you mean? Ask me to forget it again with a detail or two.
  needs_confirmation: That would erase everything you've told me, and it can't be undone. Are you sure? Say yes and I'll do it.
  cancelled: All right, I haven't erased anything. It's all as it was.
  cannot_forget: I can't reach my memory right now, so nothing has been removed yet. Please ask me again in a little while.
outreach:
  first: ["Hello, and welcome. What's on your mind today?", "Hello. We can talk about anything, big or small. How has your day been?"]
  first_unasking: ["Hello, and welcome. Start wherever you like."]
  hello: ["Hello again.", "Welcome back.", "Hi again."]
  plain: ["How are you doing today?", "What's on your mind today?", "How have things been?"]
  leave_open: ["We can pick that up or start somewhere new, as you like."]
  ask:
    passed: ["How did it go, if you feel like saying?", "How have things been since?"]
    today: ["If I have it right, that's today. How are you doing?"]
    near: ["I think that's coming up soon. How are you feeling about it?"]
    goal: ["How has that been going?"]
    open: ["How are things now? We can pick that up or leave it be.", "Would you like to pick that up, or start somewhere new?"]
  check_in: # These may show on a lock screen, so they take no slots.
    gentle_unresolved_followup: ["Just checking in. If you'd like to talk, you're welcome any time.", "A quiet hello. How have the last few days been? No need to reply."]
    coping_strategy_checkin: [{advice: "A small reminder to take a moment for yourself today, if you can."}, "Just checking in, with no pressure. No need to reply."]
    goal_progress_checkin: ["A quick hello. If you'd like to talk about how things are coming along, you're welcome any time."]
    soft_return: ["Just a hello. If you ever feel like talking, you're welcome.", "A quiet hello, with no need to reply."]
dates:
  today: earlier today
  yesterday: yesterday
  this_year: on {day} {month}
  earlier: on {day} {month} {year}
  in_full: "{weekday} {day} {month}"
  first: "1"
  months: [January, February, March, April, May, June, July, August, September, October, November, December]
  weekdays: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
marks: {quote: "“{words}”", stop: ".", comma: ", "}
