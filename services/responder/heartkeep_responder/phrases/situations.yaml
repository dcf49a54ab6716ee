# The first situation whose cues match is used. Cues are patterns over lower-case text with no apostrophes.
# `grave` marks one that is never cheered, reframed or solved, and holds what is said instead.
# `needs_distress` marks one whose cues are harmless in a calm message; `lifts`, a grave one that can end well.
mistreatment:
  cues:
    - (?:he|she|they|partner|husband|wife|boyfriend|girlfriend|dad|mom|mum|father|mother) (?:hits?|beats?|chokes?|choked|slapped|threatens|threatened) me
    - abus(?:ed|es|ing) me
    - (?:was|been|being|got) (?:sexually )?(?:abused|assaulted|raped)
    - abusive
  heard: ["I'm so sorry. Nobody deserves to be treated that way.", "What you're describing is serious, and I'm glad you said it."]
  answer: ["Whatever else is true, it isn't your fault."]
  grave: ["It isn't your fault.", "You can say as much or as little about it as you want."]
  ask: ["Are you safe at the moment?", "Is there someone you trust who knows about it?"]
  advice: ["A confidential abuse support service can go through your options at your pace. If you're ever in danger, call the emergency number."]
grief:
  cues:
    - passed away(?! the)
    - (?:my|our) (?:(?!phone|laptop|car|battery|computer|plant|wifi|character)[a-z-]+ ){1,2}(?:just |has |recently )?(?:died|is dead)(?! laughing| of (?:laughter|embarrassment))
    - (?:he|she) (?:just )?died(?! laughing)
    - lost (?:my|our) (?:mom|mum|mother|dad|father|son|daughter|baby|child|wife|husband|brother|sister|grand[a-z]+|nan|aunt|uncle|dog|cat)
    - (?:funeral|grieving|miscarriage|miscarried|death of (?:my|our|a))
    - put (?:my|our) (?:dog|cat) (?:down|to sleep)
  heard: ["I'm so sorry for your loss.", "I'm so sorry. A loss like that changes the shape of every day."]
  grave: ["Grief keeps its own time, and there's no right way to do it.", "It hurts this much because they mattered.", "You don't have to be strong about it here."]
  ask: ["Would you like to tell me about them?", "Who is around you at the moment?", "If you'd like to talk about them, I'd be glad to listen."]
  advice:
    - Ask very little of yourself for now. Eat something, rest, and let one person help with something practical.
    - Some people find it helps to write to the one they lost, or to sit with others who are grieving.
self_judgement:
  cues:
    - (?:im|i am|i feel|i feel like|i feel like im) (?:(?:such|so|just|a|an|total|complete|completely|really|piece of) ){0,4}(?:failure|loser|idiot|stupid|worthless|useless|pathetic|ugly|trash|garbage|disappointment|unlovable|fraud)
    - (?:i hate myself|(?:im|i am) (?:not|never) good enough|all my fault|cant do anything right)
  heard: ["That's a harsh thing to hear from yourself, and I don't see you that way.", "It must hurt to be thinking about yourself like that.", "You're being very hard on yourself."]
  grave: ["A painful thought about yourself isn't a verdict on who you are.", "You deserve the same fairness you'd give a friend.", "Whatever went wrong, it isn't the whole of you."]
  ask: ["What happened that brought this on?", "Would you say that to someone you love?", "If something set this off, you can tell me about it."]
  advice: ["Write the harsh thought down, then answer it as you would for a close friend, sticking to what actually happened."]
betrayal:
  cues: ["cheat(?:ed|ing|s) on me", "(?:having|had) an affair", "betrayed(?: me)?", "(?:he|she|bf|gf|boyfriend|girlfriend|husband|wife|partner) cheated(?! (?:on (?:the|a|his|her)|at|in))", "behind my back", "(?:seeing|sleeping with|left me for) (?:someone|somebody) else"]
  heard: ["I'm sorry. Broken trust cuts deep.", "That's a painful thing to be dealing with."]
  ask: ["How are you holding up?", "What do you need most while you take it in?"]
  advice: ["You don't have to decide anything yet. Confide in one steady person, and work out what you'd need to know before choosing."]
breakup:
  cues: ["broke up", "broken up", "break ?up", "dumped me", "(?:was|got|been) dumped", "(?:partner|husband|wife|boyfriend|girlfriend|bf|gf) (?:just |has |cheated and )?left me", "ended (?:my|our|the) (?:relationship|marriage)", "divorce", "split up"]
  heard: ["I'm sorry. The end of a relationship can knock everything sideways.", "It's a real loss when something like that ends."]
  psychoeducation: ["A breakup is a kind of grief, so it tends to come in waves rather than fade in a straight line."]
  ask: ["Which times of day are hardest?", "Who have you been able to lean on?", "How long were you together?"]
  advice:
    - Give yourself some distance from their messages and photos for a while, and line up company for the hours you find hardest.
    - When you want to message them, write it somewhere else first and wait a day.
job_loss:
  cues: ["lost my job", "(?:got|was|been|being|get) (?:fired|sacked|let go|furloughed)", "laid off", "made redundant", "(?:im|i am|been) (?:unemployed|out of work)"]
  heard: ["I'm sorry. Losing a job shakes far more than the income.", "Being without work is a heavy thing to face."]
  cognitive_reframing: ["What happens to a job says much less about a person than it seems to at the time."]
  ask: ["How are you managing day to day?", "What's the most pressing part of it right now?"]
  advice:
    - Check this week what pay or benefits you're entitled to, and tell two or three people that you're looking.
    - Keep the job search to a set block each day, and give the rest of the day some shape of its own.
illness:
  lifts: true
  cues: ["(?:has|have|got|with) cancer", "in (?:the )?(?:hospital|icu|hospice)(?! as)", "(?:was|been|got) diagnosed", "chronic pain", "(?:is|are) (?:very |really |seriously )(?:ill|sick)"]
  heard: ["I'm sorry. Illness can turn everything upside down.", "That's a lot to take in and to live alongside."]
  grave: ["It's all right to take this one day at a time.", "You don't have to put a brave face on it here."]
  ask: ["How are you holding up through it?", "Who is supporting you?"]
  advice: ["Keep a running list of questions for the care team, and when someone offers help, give them one specific job."]
bullying:
  cues: ["bull(?:ied|ying|ies)", "(?:making|make|makes|made) fun of me", "pick(?:s|ing|ed)? on me", "humiliated me", "(?:yell|shout|scream)(?:s|ed|ing) at me", "(?:mocked|criticised|criticized|belittled) me"]
  heard: ["I'm sorry. Being treated like that hurts.", "That's a horrible thing to be on the receiving end of."]
  ask: ["Has it happened before?", "Is there anyone there who has your back?"]
  advice: ["Keep a note of what was said and when, and take it to someone you trust who is in a position to help."]
panic:
  cues: ["(?:panic|anxiety) attacks?", "panicking", "heart (?:is|was|keeps) (?:racing|pounding)"]
  heard: ["It's awful when your body sounds the alarm like that.", "That takes a lot out of a person."]
  ask: ["How is your body feeling right now?", "There's no hurry to explain it."]
  advice: ["Breathe out slowly and name five things you can see. If it's new, or comes with chest pain, get medical help to be safe."]
sleep:
  cues: ["(?:cant|cannot|couldnt|can not|barely|hardly|trouble|unable to) (?:sleep|sleeping|fall asleep)", "(?:havent|not) (?:slept|sleeping|been sleeping)", "insomnia", "(?:up|awake) (?:all|at) night"]
  heard: ["Everything is harder without sleep.", "Those long nights can really wear you down."]
  ask: ["What goes through your mind when you're lying awake?", "How long has sleep been like this?"]
  advice:
    - If you've been awake a while, get up and do something dull in low light until you're sleepy. Keep the same waking time even after a bad night.
    - An hour before bed, write down what's on your mind and one next step for each thing.
debt:
  needs_distress: true
  cues: ["debts?", "(?:cant|cannot|can not) (?:afford|pay)", "behind on (?:rent|my|the)", "evict(?:ed|ion)", "bills", "i owe", "(?:im|i am) broke"]
  heard: ["Money trouble has a way of getting into everything.", "It's draining when the numbers won't add up."]
  ask: ["Which payment is the most pressing?", "Have you been able to tell anyone about it?"]
  advice:
    - Contact whoever you owe before the due date and ask about a payment plan. A free, non-profit debt advice service can do that with you.
    - List what's due and when, and put housing, food and utilities first.
interview:
  needs_distress: true
  cues: ["interview", "presentation", "audition", "(?:a|my) speech"]
  heard: ["It's a lot of pressure, being the one everyone is looking at.", "Moments like that can loom very large."]
  ask: ["Which part of it is most on your mind?"]
  advice: ["Practise your first minute out loud a few times, and have two or three examples ready. Just before, take a few slow breaths out."]
exams:
  needs_distress: true
  cues: ["exams?", "finals", "midterms?", "thesis", "my grades"]
  heard: ["It can feel as though everything rides on those results.", "Studying under that kind of pressure is tough."]
  ask: ["Which part of it is weighing on you most?"]
  advice:
    - Pick the two topics that matter most and test yourself on them in short sessions, rather than rereading. Protect your sleep the night before.
overwork:
  needs_distress: true
  cues: ["burn(?:ed|t)? ?out", "overworked", "workload", "deadlines?", "too much work", "long hours", "overtime"]
  heard: ["That's a relentless pace to keep up.", "It sounds like work is taking more than its share of you."]
  ask: ["When did you last get a proper break?", "Does anyone there see how much you're carrying?"]
  advice: ["List what's on your plate and ask whoever sets the work which things come first and which can wait. Then guard one real break a day."]
argument:
  cues: ["(?:had|got into|got in) (?:a|an|another) (?:big |huge |bad )?(?:fight|argument|row)", "(?:keep|always|been) (?:fighting|arguing)", "fell out", "(?:not|stopped|isnt|wont) (?:talking|speaking|talk|speak) to me", "ignoring me"]
  heard: ["It's unsettling to be at odds with someone who matters.", "A rift like that can stay with you all day."]
  ask: ["What do you wish they had understood?", "How have things been left?"]
  advice: ["Once you've both had some time, open with what you'd like for the two of you, own your part if there is one, and ask how it looked to them."]
hard_conversation:
  needs_distress: true
  cues: ["how (?:do|should|can|to)(?: i)? (?:tell|confront|bring it up|apologi[sz]e)", "what (?:do|should|can) i (?:say|tell)"]
  heard: ["That's not an easy conversation to start."]
  ask: ["What do you most want them to understand?"]
  advice:
    - Choose a quiet moment, say the main thing in one plain sentence, then say what you need from them. It helps to try it aloud first.
isolation:
  needs_distress: true
  cues: ["(?:have|got) no (?:real |close )?(?:friends|one)", "(?:no one|nobody) to (?:talk|turn) to", "isolat(?:ed|ion)", "lonely", "(?:so|all|feel) alone", "lockdown", "quarantine", "stuck (?:at home|inside)"]
  heard: ["It's hard to go without people around you.", "Days can get very long without company."]
  ask: ["Is there anyone you've been meaning to get back in touch with?", "When do you notice it most?"]
  advice:
    - Set up one regular point of contact, such as a weekly call, class or volunteer shift. Seeing the same faces again does much of the work.
motivation:
  needs_distress: true
  cues: ["(?:no|lost|lack of|lacking|zero) (?:my |all )?(?:motivation|energy)", "unmotivated", "(?:get|getting|stay) motivated", "procrastinat[a-z]+", "get out of bed"]
  heard: ["It's hard when even getting started takes everything you have.", "Flat days like that are heavier than they look from outside."]
  ask: ["Is there anything that still gives you a flicker of interest?", "When did it start to feel like this?"]
  advice: ["Make the first step almost laughably small, two minutes at most, and stop there if you want. Motivation often turns up after starting."]
boredom:
  needs_distress: true
  cues: ["bored", "boredom"]
  heard: ["Days that all look the same can really drag.", "Empty time can be surprisingly wearing."]
  ask: ["What did you use to lose track of time doing?"]
  advice: ["Give tomorrow three fixed points: something that moves you, something you make or learn, and someone you talk to."]
