hello: ["Hello.", "Hi.", "Hi there."]
greeting:
  first: ["Hello, I'm glad you stopped by.", "Hi there.", "Hi, good to hear from you.", "Hello."]
  then: ["How are you doing today?", "What's on your mind?", "How has your day been?", "How are things with you?"]
greeting_again: ["Hi, I'm still here.", "Hello again.", "I'm here.", "Yes, I'm with you.", "Still here, and listening."]
how_are_you:
  first: ["Kind of you to ask. I'm here and ready to listen.", "All fine on my side, thank you.", "Thanks for asking. I've got all the time you need.", "That's thoughtful of you. All is well here."]
  then: ["How are you doing?", "How is your day going?", "How are things with you, really?"]
welcome: ["You're welcome.", "You're very welcome.", "I'm glad we could talk.", "Of course."]
thanks:
  first: ["You're welcome.", "You're very welcome.", "I'm glad to help where I can.", "Of course.", "Any time."]
  then:
    - If there's anything else on your mind, there's room for it.
    - It's good that you gave this some time.
    - We can keep going or leave it there, as you like.
    - Go gently with yourself.
    - I hope the rest of your day is a gentle one.
apology:
  first: ["No need to apologise.", "That's quite all right.", "Nothing to be sorry for.", "No harm done."]
  then: ["Take whatever time you need.", "Say things however they come out.", "We can pick up wherever you like."]
asks_if_real:
  first: ["I'm an AI, not a person.", "I'm an AI, so there's no human typing here.", "You're talking with an AI, not a human being."]
  then:
    - I can listen and help you think things through, though I'm no substitute for people who know you or for a professional.
    - I'm not a therapist either, but you're welcome to talk about whatever is on your mind.
asks_about_companion:
  - I'm an AI, so I don't have a life or tastes of my own to draw on.
  - As an AI I've no experiences of my own, and I'd rather not make any up.
  - That's kind of you to ask, but I'm an AI, here to listen and help you think things through.
  - Being an AI, I don't have a story of my own to tell.
  - I can't speak from experience, since I'm an AI.
asks_general_question:
  - I don't have a reliable answer to that, and I'd rather not guess.
  - That's outside what I can answer well; I'm better at listening than at looking things up.
  - I don't know, I'm afraid, and I don't want to make something up.
  - That's one I can't answer with any confidence.
insults_companion:
  first: ["It sounds like I'm not giving you what you need.", "Fair enough, I do get things wrong.", "I'm sorry this isn't helping."]
  then: ["What would be more useful right now?", "Tell me what I missed and I'll try again.", "Would you rather I just listened?"]
helped:
  first: ["I'm glad that helped.", "Good, I'm glad it was useful.", "That's good to hear.", "I'm pleased something there fit."]
  then: ["It's worth holding on to for next time.", "Which part do you want to take with you?", "Take it at your own pace.", "Is there anything else you'd like to talk through?"]
did_not_help:
  first: ["I'm sorry, that missed the mark.", "Thank you for telling me it didn't help.", "That wasn't what you needed, and I'm sorry."]
  then: ["Would it be better if I just listened, or looked for something practical?", "What am I not getting?", "What would feel more useful right now?"]
no_advice:
  first: ["You're right, and I'm sorry. I'll just listen.", "Understood, no more suggestions.", "All right, I'll stop trying to fix it."]
  then: ["Say as much or as little as you like.", "Tell me how it is, in your own way.", "The floor is yours."]
fine:
  first: ["Good to hear.", "I'm glad.", "Okay, I'll take your word for it."]
  then: ["Is there anything you'd like to talk about?", "If anything is on your mind, big or small, there's room for it."]
unclear: ["Sorry, I didn't put that well.", "I'm sorry, that wasn't clear of me.", "Let me try that again."]
corrected: ["Thanks for putting me right.", "Got it, and thank you for the correction."]
answer_yes: ["Okay.", "All right.", "Got it.", "Okay, I'm with you."]
answer_no: ["That's all right.", "Okay, fair enough.", "Understood.", "No problem."]
acknowledged: ["Okay.", "I see.", "All right.", "I hear you.", "I'm following.", "Got it.", "Ah, I see.", "Understood.", "I'm with you.", "I'm listening.", "Okay, I see."]
open:
  - What's on your mind today?
  - How are things with you at the moment?
  - Is there anything you'd like to talk about?
  - What has your day been like?
  - What would you like to talk about?
  - How have you been lately?
  - What's been taking up your thoughts?
  - How has this week been for you?
  - Is there something small you'd like to start with?
  - What's one thing that happened today?
  - How is your energy today?
  - Is anything weighing on you, or is it a quiet sort of day?
  - What have you got coming up?
  - Where would you like to begin?
  - How have you been sleeping lately?
  - What would make this a useful chat for you?
  - Has anything been going well recently?
  - What sort of mood has today left you in?
go_on:
  - Where is your mind going now?
  - Take your time; there's no hurry.
  - How are you doing right now, as we talk about it?
  - Is there a part of this we haven't touched yet?
  - What would be most useful from here?
  - We can stay with this for as long as you like.
  - What else is on your mind?
  - Would it help more to keep talking it out, or to think about a next step?
  - Say more whenever you're ready.
  - What do you find yourself coming back to?
parting: ["Thanks for stopping by.", "It was good to talk.", "Thanks for the chat.", "All right."]
parting_gently: ["Thank you for talking this through.", "I'm glad you put some of it into words.", "Thank you for trusting me with that.", "I'm glad we could talk."]
farewell: ["Take good care of yourself.", "Goodbye, and go gently.", "Look after yourself.", "Be kind to yourself. Goodbye.", "Wishing you well.", "Bye for now, and take care."]
