reflect: ["I'm sorry {clause}.", "I hear that {clause}.", "It sounds like {clause}."]
told:
  - Thank you for telling me.
  - That helps me understand.
  - Thank you for sharing that with me.
  - I'm glad you said that.
  - I'm taking that in.
  - I see what you mean.
  - I appreciate you telling me.
  - That gives me a better sense of things.
cannot_answer:
  - That's a fair question, and I don't have a sure answer.
  - I wish I had a clear answer to that.
  - I can't say for certain, and I don't want to pretend.
  - I honestly don't know, but we can think about it together.
after_question: ["What makes you ask?", "What's your own sense of it?", "Tell me what's behind the question, if you like."]
clarify:
  - Can you tell me a little more about that?
  - How are you feeling about it?
  - What's that been like for you?
  - How is that sitting with you?
  - Would you say a bit more, so that I don't guess wrong?
  - What's on your mind about it?
  - What's the story there?
  - Where does that leave you?
ask:
  - What's the hardest part of it for you?
  - How long has it been like this?
  - Who else knows what you're dealing with?
  - What do you most need at the moment?
  - How is it affecting your days?
  - What do you wish were different?
  - What has kept you going so far?
  - What would you like to happen next?
invite:
  - Tell me more if you'd like to.
  - We can take it one piece at a time.
  - Say as much or as little as you want.
  - There's no rush here.
  - If it helps, start with whichever part is loudest.
  - I'm listening, whenever you want to go on.
  - You don't have to put it neatly.
chat: ["Tell me more, if you like.", "What else is going on for you?", "How do you feel about it?", "Would you like to say more about it?", "I'd be glad to hear more.", "Go on, if you'd like to.", "What else comes to mind?", "There's time to say more.", "Where would you like to go from there?"]
after_fact: ["I'd be glad to hear more, if you feel like it.", "What else would you like me to know?", "Is that on your mind today?", "How are things on that front?"]
an_idea: ["Here's one thought.", "One idea, to take or leave.", "I can offer a small suggestion.", "You know your situation best, but here's a place to start.", "This may or may not fit."]
another_idea: ["Here's one more thought.", "There's another thing you could add."]
after_advice:
  - Does that seem doable?
  - What have you tried so far?
  - If that doesn't fit, tell me and we'll look for something else.
  - What might get in the way of that?
  - Even a small version of it counts.
  - Take only what's useful from that.
advice:
  - Write the problem down in one sentence, then list what is in your hands and what isn't. Start with the smallest thing on the first list.
  - Think of what you'd tell a friend in your place, and try the first part of that yourself.
  - Tell one person you trust what's going on, and say whether you want ideas or only an ear.
  - Choose one thing that would make tomorrow slightly easier, and do only that today.
  - Look after the basics first, with some food, water and a few minutes outside. Problems tend to look more workable afterwards.
  - If this has gone on for weeks, a counsellor or your doctor could help you work through it in a way that I can't.
glad:
  news: ["That's wonderful to hear!", "Oh, that's lovely!", "I'm so glad to hear it!", "That's really good to hear!"]
  after_news: ["What's the best part?", "Take a moment to enjoy it.", "Who else would love to hear about it?", "Tell me more about it!"]
  eased: ["I'm really glad to hear that.", "I'm glad there's some relief.", "Good, I'm glad it has eased."]
  after_eased: ["What do you think made the difference?", "Let yourself enjoy the breathing room.", "How does it feel from this side of it?"]
  coped: ["I'm glad you found something that helped.", "It's good to know that made a difference."]
  after_coped: ["That's worth keeping in mind for next time.", "How are you feeling now?"]
  bright: ["That's good to hear.", "I'm glad to hear that.", "That sounds like something to hold on to.", "There's something good in that.", "I like hearing that.", "That sounds encouraging."]
  after_bright: ["Tell me more, if you like.", "What feels good about it?", "It's worth noticing things like that.", "What would help you build on it?", "Where would you like to take it from here?", "Small things like that can add up."]
insight:
  trigger: ["I've noticed that things often feel heavier when we talk about {topic}."]
  recovery_curve: ["For what it's worth, your low stretches have tended to ease after {span}, though this one can take its own time."]
  unusual: ["This seems heavier than how things usually are for you."]
