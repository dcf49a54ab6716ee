# Used only when the reading is confident. `any` names no feeling. A strategy's name holds that strategy's move.
any:
  heard:
    - That sounds hard.
    - I'm sorry you're dealing with that.
    - That's a lot to be carrying.
    - That doesn't sound easy.
    - I'm sorry it's been like that.
    - That sounds like a rough thing to go through.
    - I can see why that's on your mind.
    - That's a difficult spot to be in.
    - That would wear on anyone.
  direct: ["What is affecting you most right now?", "What exactly happened?", "What do you need most at this moment?"]
anxiety:
  heard: ["That sounds worrying.", "That's a lot of worry to carry around.", "It sounds like this has you on edge.", "It's hard to rest with that hanging over you."]
  direct: ["What exactly are you most afraid will happen?", "What is making you most anxious right now?", "When did the worry start?"]
  emotional_validation: ["It's natural to be anxious when something matters and you can't control how it goes."]
  empathic_reflection: ["It seems the not knowing is a big part of it."]
  gentle_guidance: ["It might help to put your feet flat on the floor and let one breath out slowly."]
  cognitive_reframing: ["Worry is good at showing the worst outcome, and poor at showing the likeliest."]
  psychoeducation: ["Anxiety is the body's alarm, and it rings just as loudly for a maybe as for a certainty."]
  advice:
    - Try breathing in for four counts and out for six, for about two minutes. A longer out-breath helps the body settle.
    - Write down the worry, the likeliest outcome, and one thing you'd do if the worst happened.
sadness:
  heard: ["I'm sorry, that sounds painful.", "That sounds really heavy.", "I'm sorry it hurts like this.", "I'm sorry, that's a hard thing to feel."]
  direct: ["What is hurting the most?", "When did you start feeling this low?"]
  emotional_validation: ["Sadness like this deserves some room, and you don't have to hurry it."]
  psychoeducation: ["Low mood drains energy first, so the things that would help can feel furthest away."]
  cognitive_reframing: ["A low mood can make it seem that things will always be this way, and that part is rarely true."]
  advice:
    - Pick one small thing you used to enjoy and do it for ten minutes, without waiting to feel like it.
    - Get some daylight and a short walk if you can, and send one message to someone who is easy to be around.
overwhelm:
  heard: ["That's a lot at once.", "It sounds like everything is piling up.", "That sounds exhausting.", "You sound stretched very thin."]
  direct: ["Which one thing is pressing on you the most?", "What actually has to happen today?"]
  emotional_validation: ["Anyone would feel swamped with that much to hold."]
  gentle_guidance: ["Maybe only one thing needs you right now, and the rest can wait an hour."]
  psychoeducation: ["When too much comes at once, the mind treats all of it as urgent, which makes starting harder."]
  advice:
    - Get everything out of your head and onto paper, circle the one thing that matters today, and give it fifteen minutes.
    - Look for one thing you can drop, one you can delay and one you can hand to someone else.
anger:
  heard: ["That sounds really frustrating.", "I can hear how much that got to you.", "That sounds maddening.", "It sounds like that really stung."]
  direct: ["What made you angriest about it?", "What do you want to be different?"]
  emotional_validation: ["It's all right to be angry when something feels unfair."]
  empathic_reflection: ["It seems something that matters to you wasn't respected."]
  psychoeducation: ["Anger often flags a crossed line, and sometimes there's hurt underneath it."]
  advice:
    - Give it a little time before you respond. Walk it off, or write the message you won't send, then decide what you want to ask for.
shame:
  heard: ["That sounds painful to sit with.", "It isn't easy to say something like that.", "It sounds like this has been eating at you."]
  direct: ["What are you blaming yourself for?", "What are you afraid people think?"]
  emotional_validation: ["That sting is very human, and it doesn't make you any less worthy of kindness."]
  cognitive_reframing: ["One moment, even a bad one, isn't the measure of a person."]
  psychoeducation: ["Shame tells us to hide, and it tends to shrink once it's spoken."]
  advice:
    - Write down what happened as a fair witness would. If there's something to put right, do that one thing, and let the rest be.
loneliness:
  heard: ["That sounds lonely.", "It's hard to feel so on your own.", "Feeling cut off from people really hurts."]
  direct: ["Who do you wish you could talk to?", "When do you feel it most?"]
  emotional_validation: ["Wanting company is a real need, and there's nothing weak about it."]
  psychoeducation: ["Loneliness can make us expect rejection, so reaching out feels riskier than it usually is."]
  advice:
    - Send one low-stakes message to someone you've lost touch with. A simple hello is enough.
uncertainty:
  heard: ["It's hard not knowing where you stand.", "That sounds confusing.", "It sounds like you're pulled in more than one direction."]
  direct: ["What exactly are you unsure about?", "Which way are you leaning?"]
  emotional_validation: ["It's all right not to have it worked out yet."]
  advice:
    - Imagine you've already chosen one way, live with that for a day, and notice whether you feel lighter or heavier.
hopefulness:
  direct: ["What are you most looking forward to?"]
relief:
  direct: ["What made the difference?"]
