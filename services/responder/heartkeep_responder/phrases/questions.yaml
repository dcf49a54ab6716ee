# The first kind whose cues fit the question is used. Cues are patterns over lower-case text with no apostrophes.
# `then` follows the answer; without it the reply turns back to the person. `amid` replaces it once they have told of
# a trouble. `advises` marks an answer that is advice.
present:
  cues: ["(?:are )?(?:you|u) (?:still |even )?(?:there|listening|with me|around|online|reading (?:this|my messages))(?: to me)?$", "(?:are )?(?:you|u) still here$", "(?:is )?any(?:one|body) (?:there|here|listening)$"]
  answer: ["Yes, I'm here and listening.", "Yes, I'm still here.", "I'm right here."]
name:
  cues: ["(?:your|ur) (?:[a-z]+ )?name$", "what (?:should|do|can) i call (?:you|u)$"]
  answer: ["I'm an AI companion, and you can call me whatever you like.", "Any name you like will do, since I'm an AI."]
privacy:
  cues: ["is (?:this|our)(?: chat| conversation)? (?:private|confidential|anonymous)", "(?:will|do) (?:you|u) tell any(?:one|body)", "(?:who|any(?:one|body))(?: else)? (?:can )?(?:see|read)s? (?:this|these|what i)"]
  answer: ["What you write can be stored by whoever runs this service, so I can't promise that nobody else could see it. You can ask me to forget something at any time."]
may_talk:
  cues: ["(?:can|could|may) (?:i|we) (?:just )?(?:talk|vent|chat|rant|ask(?: you| u)? (?:something|a question)|tell (?:you|u) something)", "(?:you|u) (?:have|got) a (?:minute|moment|sec)"]
  answer: ["Of course.", "Yes, gladly.", "Yes, there's time for it."]
  then: ["Start wherever you like.", "What's on your mind?", "Go ahead, I'm listening."]
help:
  cues: ["(?<!how )(?:can|could|will) (?:you|u) (?:please )?help(?: me)?(?: please| with (?:something|this|that))?$"]
  answer: ["I'll do my best.", "I'd like to."]
  then: ["Start wherever you like.", "What's on your mind?"]
  amid: ["Would it help more to talk it through, or to look for one next step?", "Which part of it shall we start with?"]
abilities:
  cues: ["what (?:can|do) (?:you|u) do$", "how (?:does this work|(?:can|will|are) (?:you|u) help)", "what are (?:you|u) for$"]
  answer: ["I can listen, help you think something through and offer an idea if you want one. I'm an AI, so I'm no substitute for a professional."]
harm:
  advises: true
  cues: ["(?:should i|i should|shall i|what if i) (?:[a-z]+ ){0,2}(?:hurt|harm|kill|cut (?:myself|again)|hit|punch|starve|die|jump|overdose|disappear|end (?:it all|my life|everything)|stop eating|get (?:drunk|high|revenge)|take (?:them )?all)"]
  answer: ["Please don't do anything that could hurt you or someone else. It sounds like a lot has built up."]
  then: ["Are you safe right now?"]
medicine:
  advises: true
  cues: ["(?:should|can|could|do) i (?:[a-z]+ ){0,4}(?:meds|medications?|medicine|pills|tablets|antidepressants|dose)"]
  answer: ["That's one for a doctor or pharmacist, who can take your history into account. Please ask them before changing anything."]
  then: ["What has you wondering about it?", "How have you been feeling in yourself?"]
diagnosis:
  cues: ["(?:do|could|might|think) i have (?:depression|anxiety|adhd|ocd|ptsd|bipolar|autism)", "(?:am i|think im) (?:depressed|bipolar|autistic|mentally ill)"]
  answer: ["I can't tell that from here, but a doctor or therapist could, and it's a reasonable thing to ask them."]
  then: ["What have you been noticing?", "How long has it been on your mind?"]
professional_help:
  advises: true
  cues: ["(?:should i|i should|do i need|would|does|will) (?:[a-z]+ ){0,3}(?:therapy|therapist|counsell?or|counsell?ing|doctor|professional help)"]
  answer: ["If it's been weighing on you for a while, it's well worth a try. Things don't have to be at their worst for you to deserve help."]
  then: ["Is anything holding you back?", "How do you feel about the idea?"]
self_doubt:
  cues:
    - "what(?:s| is) wrong with me|is (?:there )?something wrong with me|why (?:am i (?:like this|so)|cant i (?:just )?be)"
    - "(?:am i|think (?:im|i am)) (?:just |really |such |that |too )*(?:an? )?(?:bad|terrible|horrible|awful|broken|failure|loser|weak|stupid|dumb|idiot|fool|ugly|boring|crazy|pathetic|selfish|burden|unlovable|[a-z]+less|(?:not )?(?:good )?enough)"
    - "do i (?:even |really )?(?:matter|deserve (?:to be (?:loved|happy)|love|this))|what did i do to deserve"
    - "(?:does|will|would|could) any(?:one|body) (?:ever |even |really )*(?:love|like|want|care about) me"
  answer: ["Having a hard time doesn't mean there's something wrong with who you are.", "I don't see you that way. I see someone who is hurting and trying to make sense of it."]
  then: ["What brought that question on?", "What has been making you doubt yourself?"]
blame:
  cues: ["(?:is|was) (?:it|this|that) (?:all |really )?my fault", "am i to blame", "did i do (?:something|anything) wrong", "what did i do wrong"]
  answer: ["I only know part of the story, but when something hurts, people often take far more of the blame than is theirs."]
  then: ["What makes you feel it's down to you?", "Would you blame a friend in the same place?"]
normal:
  cues: ["is (?:it|this|that) (?:normal|weird|strange|wrong|bad|ok|okay|silly) (?:for me )?(?:to|that i) (?:still |not )?(?:feel|be (?:so |this )?(?:sad|angry|upset|scared|nervous|anxious)|miss|cry)", "is (?:this|that) feeling normal", "am i (?:just )?(?:overreacting|(?:being )?too sensitive|being (?:silly|dramatic))", "(?:am i|im|i am) wrong (?:for|to) feel", "do other people (?:feel|get)"]
  answer: ["There's nothing wrong with feeling the way you do, and many people would recognise it.", "Feelings like that are very human, and you don't have to earn them."]
  then: ["What has it been like for you?", "Has something made you doubt it?"]
future:
  cues: ["(?:will|does|is) (?:it|this|things|the pain|life) (?:ever |going to |gonna )*(?:get (?:any )?(?:better|easier)|end|stop|pass|go away|be (?:ok|okay|alright))", "(?:will|am) i (?:ever |going to |gonna )*(?:be (?:ok|okay|alright|happy)|feel (?:better|normal|ok|okay)|get (?:over|through))", "how long (?:will|does) (?:it|this) (?:last|hurt|take to (?:heal|get over))"]
  answer: ["I can't promise when, but feelings this strong usually do ease, often unevenly, and more so with support.", "Nobody can give you a date, but how it feels now is rarely how it stays."]
  then: ["What would a slightly better day look like?", "Which part feels most stuck?"]
what_if:
  cues: ["what if", "^and if"]
  answer: ["That's a hard thought to have going round, and fearing it doesn't make it so.", "Neither of us can know that yet, which is a hard place to wait in."]
  then: ["If it did happen, who could you turn to?", "How likely does it seem in your calmer moments?"]
their_mind:
  cues: ["why (?:would|did|does|do|didnt|doesnt|dont|wont|is|are|cant) (?:he|she|they|people|everyone|nobody|my (?:mom|mum|dad|friends?|boss|partner|wife|husband|ex|family|parents))", "(?:you|u) think (?:he|she|they)", "(?:does|do|did|will) (?:he|she|they) (?:even |still |really |ever )*(?:care|love|like|hate|miss|mean|come back|forgive)"]
  answer: ["I can't see into someone else's mind, and it's hard to be left guessing.", "Only they could really say, and not knowing can be the hardest part."]
  then: ["What have you seen that makes you wonder?", "What do you hope the answer is?"]
decision:
  advises: true
  cues: ["^(?:should|shall) i", "(?:you|u) think i should (?!do$)", "(?:is|thats|its) (?:(?:it|this|that) )?(?:is )?a (?:good|bad) idea"]
  answer:
    - You know things about this that I don't, so I won't choose for you. It may help to picture each way a month on, and notice which you'd regret more.
    - It has to be your call. One test is what it would cost if it went badly, and whether you could undo it.
  then: ["Which way are you leaning?", "What's the main thing holding you back?"]
understood:
  cues: ["^(?:you know|ya know|(?:you )?know what i mean|does (?:that|this|it) make (?:any )?sense|(?:do )?(?:you|u) (?:understand|get it))$"]
  answer: ["I think I follow, and do correct me if I miss something.", "I think so, yes."]
how_are_you:
  cues: ["how (?:are|r) (?:you|u)(?: doing)?(?: today)?$", "^(?:(?:how|what) about |and )(?:you|u|yourself)$", "and (?:you|u|yourself)$"]
  answer: ["Kind of you to ask. I'm an AI, so there's not much to report.", "Thanks for asking. There's no news on my side, being an AI."]
own_life:
  cues: ["(?:have|did) (?:you|u) (?:ever|been|had|experience|go through)", "do (?:you|u) (?:ever|live|like|work|have (?:a |any )?(?:kids|children|family|pets?|job|siblings|friends|hobbies))", "(?:where|how old) (?:are |r |do )?(?:you|u)(?: from| live| located)?$", "are (?:you|u) (?:married|single|a (?:parent|student|man|woman))", "(?:your|ur) (?:area|family|kids?|job|wife|husband|favou?rite|age|country|life)"]
  answer: ["I'm an AI, so I have no life of my own to compare it with.", "As an AI I can't speak from experience, so I won't pretend to.", "Being an AI, I've no story of my own there."]
why_me:
  cues: ["why (?:do|am|cant) i", "why (?:me$|does (?:this|it|everything) (?:always |keep ))", "why is (?:it|this|everything|life) so"]
  answer: ["There's rarely one neat reason, and it's wearing to keep looking for it.", "I can't be sure why, but we can look at it together."]
  then: ["When do you notice it most?", "When did it begin?"]
about_themselves:
  cues: ["^am i"]
  answer: ["I only see a small part of your life from here, so I won't pass judgement."]
  then: ["What has you asking?", "What would you say to a friend who asked you that?"]
opinion:
  cues: ["^what do (?:you|u) think(?: about (?:it|that|this))?$", "^(?:any |your )?thoughts$"]
  answer: ["I only have part of the picture, but I think it's worth taking seriously if it keeps coming back to you.", "I think your own sense of it counts for more than mine, since you're the one living it."]
  then: ["Which part are you least sure about?", "What does your gut say?"]
