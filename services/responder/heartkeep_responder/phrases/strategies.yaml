# move: the sentence that carries the strategy. close: how it ends. calm: its form when nothing seems to be wrong.
active_listening:
  move:
    - I'd like to understand it properly.
    - I'm listening, and you can start anywhere.
    - I want to hear how it is from your side.
    - You have my full attention.
    - There's room here for the whole story.
    - It doesn't have to come out in order.
  close: ["What has been going on?", "Which part stays with you most?", "Go on, if you'd like to.", "What else is part of it?", "Tell me what it's been like."]
  calm: ["What else is part of it?", "Go on, I'm listening.", "Can you tell me more?"]
emotional_validation:
  move:
    - It makes sense that this affects you.
    - You're allowed to feel this as much as you do.
    - Plenty of people would find that hard.
    - You don't have to justify feeling this way.
    - There's nothing wrong with you for finding it difficult.
    - It matters, and so does how it's landing on you.
    - You don't have to talk yourself out of it.
  close: ["You don't need to be okay about it yet.", "What do you need most right now?", "Be as gentle with yourself as you can.", "Has anyone given you room to say this?", "It's all right to say it plainly here."]
  calm: ["However you feel about it is all right.", "How do you feel about it yourself?", "It's okay to have mixed feelings about it."]
empathic_reflection:
  move:
    - It seems this has been taking up a lot of room in you.
    - I get the sense that this touches something you really care about.
    - It sounds as if you've been holding this for a while.
    - Underneath it, I hear a wish for things to be different.
    - It seems like more than you should have to carry by yourself.
    - It sounds like it's hard to put down.
  close: ["Is that close to how it is?", "Correct me if I have that wrong.", "Have I understood?", "You'd know better than I would, though.", "What would you add?"]
  calm: ["It sounds like you've given this some thought.", "What does it mean to you?", "It seems this matters to you."]
companionable_silence:
  move: ["I'm here.", "We can just sit with it for a moment.", "Nothing needs fixing this minute.", "You don't have to make sense of it yet.", "We can go slowly.", "I'm staying right here with this."]
  close: ["Take your time.", "No rush at all.", "I'll listen whenever you want to go on.", "It can all wait a moment.", "Say more only if you want to."]
  calm: ["I'm here, no rush.", "Take your time.", "Say more whenever you feel like it."]
gentle_guidance:
  move:
    - It might help to look at just the next hour, rather than all of it.
    - Maybe we could find the one part that is asking for attention first.
    - It could be worth pausing to notice what you need right now.
    - Perhaps there's one small kindness you could do yourself today.
    - Sometimes it helps to let one other person in on it.
  close: ["What might a small first step be?", "Only if and when it feels right.", "What would make the rest of today a little easier?", "Small is fine."]
  calm: ["Where would you like to go with it?", "What would you like to come of it?", "We could look at what comes next, if you like."]
strength_recognition:
  move:
    - Putting it into words takes some courage, and you just did.
    - You're still facing it, which is no small thing.
    - That it troubles you shows how much you care.
    - You've kept going through this, even when it hasn't felt like strength.
    - You're being honest about something hard, and that counts.
  close: ["What has helped you keep going?", "I hope you can give yourself some credit for that.", "What got you through hard times before?", "That's yours, even on a bad day."]
  calm: ["You seem to know your own mind on this.", "Which of your strengths could you lean on here?"]
positive_reinforcement:
  move:
    - Talking about it is a good step, and you've taken it.
    - You noticed what's going on and said so, which is how change tends to start.
    - It's good that you're giving this some attention.
    - Reaching out was a good thing to do for yourself.
  close: ["Small steps like that add up.", "What's one thing that went even slightly right today?", "That's worth keeping up."]
  calm: ["It's good that you're making room to think about things.", "What's been going well lately?"]
cognitive_reframing:
  move:
    - How it looks on a hard day may not be the whole picture.
    - This is a difficult chapter, and it doesn't have to be the whole story.
    - A thought can feel completely true and still leave things out.
    - Struggling with something is different from failing at it.
  close: ["What would you say to a friend in the same place?", "Is there another way to read it that's just as true?", "You might try describing it the way a good friend would.", "How might it look a year from now?"]
  calm: ["Is there another angle on it that you've wondered about?", "How might someone who knows you well see it?"]
psychoeducation:
  move:
    - Under strain the mind narrows in on what's wrong, which makes options harder to see.
    - Strong feelings tend to come in waves, rising and then easing, even when nothing has been solved.
    - Putting a feeling into words often takes a little of the heat out of it.
    - Long stress draws on sleep, patience and focus, so ordinary things can cost more than usual.
  close: ["Does that match what you notice?", "It's a common response, and no flaw in you.", "Knowing that doesn't fix it, but it can make it less bewildering."]
  calm: ["Saying things out loud often makes them clearer.", "What do you notice in yourself when you think about it?"]
problem_solving:
  move:
    - We could split it into what you can change and what you can't.
    - Let's see if we can make it smaller, one piece at a time.
    - It may help to list the options, even the imperfect ones.
  close: ["Which piece would you want to tackle first?", "What have you already tried?", "Pick the easiest piece and start there.", "What's one thing you could do by tomorrow?"]
  calm: ["Is there anything there you'd like to work out together?", "What's the next step, as you see it?"]
