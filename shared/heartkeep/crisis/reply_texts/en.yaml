# Each move's wordings are used in turn. The protocol reads the next message as the answer to the closing question,
# so every wording of a move must ask the same thing, with "yes" meaning the same.
call: "call {name} on {contact}"
call_or_text: "call or text {contact} ({name})"
directory: "find a free crisis line near you at {contact}"
emergency: your local emergency number
either: "{} or {}"
own_line:
  abuse: If this is a partner or someone at home, you can also {line} when it's safe to.
  children: When it's safe to, you can also {line}, where they help children and young people.
whom_to_call:
  line: To talk to someone, you can {line}.
  emergency: In an emergency, call {emergency}.
quote: "“{}”"
again:
  - I'm still with you.
  - I've read what you wrote.
  - We can take this slowly.
  - Thank you for writing back.
  - This still matters.
  - One step at a time.
  - I'm paying attention.
  - I know this isn't easy.
  - There's no hurry here.
  - I'm glad you're still writing.
own_plan:
  opening: Let's lean on what you wrote for a moment like this.
  coping_steps: "Your safety plan says this helps: {}."
  people: "Your safety plan names who to turn to: {}."
  reasons: "Your reasons to keep going: {}."
  closing: What feels possible in the next few minutes?
moves:
  ask:
    - That sounds really heavy, and I'm glad you said it. I'd rather ask than guess, and any answer is okay here. Are you having thoughts of suicide?
    - It sounds like you're in a lot of pain, and I want to understand it properly. Are you thinking about suicide?
  ask_again:
    - I hear how hard this is. If you'd like a person to talk to, you can {line}. I'm asking once more because it matters. Have you had thoughts of ending your life?
    - That's a lot to hold, and you can {line} if a voice would help. Has it reached the point of thinking about suicide?
  ask_urgently:
    - What you've just said worries me, and I don't want to pass over it. If you're in danger or have already hurt yourself, call {emergency} now. You can also {line}. Are you thinking of ending your life?
    - I'm taking that seriously. You can {line} now, or call {emergency} if you're in danger. Are you thinking about suicide?
  stay:
    - I'm so sorry it hurts this much, and I'm glad you told me. You don't have to face it alone. You can {line} and talk to someone right now, and we can keep talking here too. Do you have a plan for ending your life?
    - Thank you for telling me. I take it seriously, and I'm here to listen. To talk to a person now, you can {line}. Have you made a plan to act on these thoughts?
  self_harm:
    - I'm glad you told me, and I'm not judging you. It sounds like a lot of pain to carry. If you can, put some distance between you and anything you'd hurt yourself with, and you can {line} to talk it through. Do you have an injury that needs medical care right now?
    - Thank you for trusting me with that. Urges rise and fall, and being near someone can help one pass. You can also {line}. Are you hurt in a way that needs medical care now?
  ask_thoughts:
    - Okay. People hurt themselves for many reasons, and I don't want to assume yours. Are you also having thoughts of suicide?
    - Thank you for staying with this. Have thoughts of suicide been part of it too?
  ask_plan:
    - Thank you for being honest with me. That's a lot to be living with. Have you made a plan to act on those thoughts?
    - I hear you, and I'm still listening. Do you have a plan for ending your life?
  ask_means:
    - Thank you for telling me. This is serious, and you deserve someone with you in it. Please {line} now, or call {emergency} if you feel close to acting. You don't need to give me details. Do you have access to what you would use?
    - I'm glad you said it out loud, and I take it seriously. Please {line}, or call {emergency} if it feels close. Is what you would use within reach?
  ask_timing:
    - Okay. Keeping anything dangerous far away really does help, because the worst moments pass. Do you feel you might act on this today or tonight?
    - Thank you for answering. Does it feel like you could act on it soon?
  reach_out:
    - Thank you for staying and talking with me. This is too much to carry by yourself, and even a short message like “I'm not okay, can you call me” is enough to start. Who is someone you trust that you could reach today?
    - You shouldn't have to be alone with this. If nobody comes to mind, you can {line}. Who would be the easiest person to tell?
    - A doctor or counsellor has heard this many times, and won't be shocked. You could even show them what you wrote here. Who could help you get an appointment?
    - You wouldn't have to explain everything. Just being in the same room as someone can take the edge off. Where could you be near other people today?
  safety_plan:
    - Let's think about just the next hour. It can help to be where other people are, with anything dangerous out of reach. A doctor or counsellor can help with what's underneath, and it's worth asking for the first appointment they have. What has got you through a bad hour before?
    - We can make a small safety plan together, with one thing that steadies you, one person to contact and one place that feels safer. Which would you like to start with?
    - It helps to know your own warning signs, so that you can act early. What do you notice first when the thoughts get stronger?
    - Small things count right now, like water, something to eat, or a different room. What's one thing that would make the next hour a little easier?
  listen:
    - I'm listening, and you don't have to tidy any of it up for me. What's been hurting the most?
    - It makes sense that you're worn down, carrying all of this. What has today been like?
    - We can go as slowly as you need. What do you wish someone understood about this?
    - Thank you for putting that into words. When did it start to feel this heavy?
    - That's a lot for one person. Which part is pressing on you most right now?
    - I don't want to rush past what you just said. What is it like for you when it's at its worst?
    - You've been getting through this for a while, and that takes effort. When is it even slightly easier?
    - I won't try to argue you out of how it feels. What would need to change for it to be a little more bearable?
    - You can say the unsayable things here. What haven't you been able to tell anyone?
    - Pain like this narrows what we can see. What used to matter to you, before it got this bad?
    - I'm taking in what you've told me. How strong are the thoughts now, compared with when we started?
    - There's no right way to say any of this. What would help most from me right now?
  emergency:
    - I'm really glad you told me, and your safety comes first right now. Please call {emergency} now, or {line}. Move away from anything you could use to hurt yourself, or hand it to someone, and try not to be alone. Is there someone who can be with you right now?
    - This is an emergency, and you deserve help this minute. Please call {emergency}, or {line}, and put distance between you and anything you could use. Can someone come and be with you?
  hold_on:
    - I'm still here. This feeling can ease, even if that seems impossible now. Go to where other people are, away from anything you could use, and call {emergency}. All you need to say is “I'm not safe.” Can you do that now?
    - Thank you for still talking to me. If calling feels too hard, text someone you trust “I'm not safe, please come,” or knock on a neighbour's door. Which feels most possible?
    - Let's take only the next few minutes. I can't send anyone to you, so I'd like you to have a person there. You can {line}. What's making it hardest to reach out?
    - You don't have to decide anything tonight. Put a closed door between you and anything you could use, then call {emergency}. What's the first step you could take?
    - Part of you is still talking to me, and I'd like that part to have some backup. An emergency department will see you at any hour. How could you get there without driving yourself?
    - Let's get through this one minute at a time. Please call {emergency}, and we can keep writing while it rings. Where are you right now?
    - The strongest urges peak and then drop, and company makes the peak safer. Who is physically closest to you right now?
  act:
    - Please call {emergency} right now. This needs emergency help, even if you feel okay at the moment. If anyone is nearby, get them to stay with you, and move away from anything that could hurt you more. I'm glad you told me. Can you make that call now?
    - I can't send help to you, so please call {emergency} now, or ask anyone near you to call. Don't wait to see how you feel, and unlock the door if you can. Is anyone close by?
    - You're not in trouble, and you deserve care. Call {emergency} and tell them what happened and where you are. They'll guide you from there. Can you dial now?
    - Even if someone is on their way, you need medical help too, and minutes matter. Please call {emergency}, and don't drive yourself. Can you call now?
    - If speaking is hard, dial {emergency} anyway and say only where you are. They'll do the rest. Is your phone in your hand?
  help_coming:
    - I'm so glad you reached someone. That took a lot. Tell them everything you told me, and stay with them or on the line. If anything gets worse, call {emergency}. How are you doing this minute?
    - That was a good step. Stay close to them, and be as open as you've been here. What would help while you wait?
  ease:
    - Thank you for telling me where you are with it. It's worth sharing how heavy things have been with a doctor or someone you trust, and if it gets worse you can {line}. What would you like to talk about now?
    - Okay, I'll follow your lead. You can bring this up again at any time, and you can {line} if it gets heavier. What's on your mind?
  goodbye:
    - Before you go, I'm taking what you told me seriously, and your safety matters. Please be near someone you trust if you can. You can {line}, and if you feel you might hurt yourself, call {emergency} straight away.
    - You're free to go, and please don't be alone with this. Tell someone how you're feeling, or {line}. If you're in danger, call {emergency}.
  other:
    - That's frightening to carry, and it's good that you're taking it seriously. Ask them directly about suicide, which won't put the idea in their head, then listen without arguing and help them reach support. Either of you can {line}. If they may act soon, call {emergency}. Do you think they're in danger right now?
    - It's clear that you care about them. Stay in touch, ask plainly how bad it is, and bring in someone else they trust. You can {line} for advice on helping them. Are they in immediate danger?
  other_urgent:
    - Please call {emergency} now and say where they are, even if they asked you not to. If it's safe for you, stay with them or keep them talking, and get someone nearby to help. You can also {line} for guidance. Can you make that call now?
    - They need emergency help now, so please call {emergency}. Don't leave them alone if you can safely stay. Is anyone else there who can help?
  other_next:
    - You could say “I care about you, and I want to help you get support,” and offer to sit with them while they call a line or a doctor. Don't keep it secret, and call {emergency} if it turns urgent. This isn't yours to carry alone. How are you holding up?
    - Checking in often, and helping them put anything dangerous out of reach, both make a real difference. You need support too. Who else could share this with you?
    - If they don't want help, you can still {line} for advice. Should they stop answering, or you think they may act, call {emergency}. When did you last hear from them?
    - You don't need the perfect words. Listening without judging, and taking what they say seriously, matters more. What worries you most at the moment?
    - They may be upset that you told someone, and their safety still comes first. You can care a great deal without being their only support. What would help you get through today?
  attacked:
    - Your safety comes first. Please call {emergency} now. If you can, get out to a neighbour or a public place, or to a room that locks and has a way out. If you can't speak, text someone to call for you. This is not your fault. Can you get somewhere safer?
    - Please call {emergency} as soon as you can, and keep as far from them as possible. None of this is your fault. Is there a safe way out?
  abused:
    - I'm so sorry. Nobody has the right to hurt you, and it's not your fault. If you're ever in immediate danger, call {emergency}. You can also {line} and ask about abuse support near you. Are you in danger right now?
    - That should never happen to you, and I believe you. Call {emergency} if you feel threatened. Are you in danger at the moment?
  get_safe:
    - Thank you for telling me. Keep your phone with you, stay near people you trust or a way out, and call {emergency} if you're hurt or they come near you. An abuse support service can help you plan what comes next, at your own pace.
    - You deserve to be safe, and you did nothing to cause this. If you can, let one trusted person know where you are and what's happening. Call {emergency} the moment you feel in danger.
  violence:
    - I'm glad you said it before acting on it. Please get away from that person now, and leave behind anything that could be a weapon. If you might lose control, call {emergency}. You can also {line} to talk it down with someone. Can you go somewhere else right now?
    - Please put distance between you and them, and call {emergency} if anyone could get hurt. Can you step away now?
  keep_away:
    - Keep that distance, and stay off alcohol while the feeling is this strong. It will come down. Ask someone you trust to be with you, and call {emergency} if you feel close to acting.
    - Every minute that you stay away keeps you both safer. A counsellor can help with a feeling this big, and you can {line} now.
  check:
    - I may be reading too much into this, so I'd rather ask than guess. Are you having thoughts of suicide?
    - Tell me if I've got this wrong, but I'd like to check. Are you thinking about suicide at all?
    - This may be off the mark, and any answer is okay. Have you been having thoughts of ending your life?
  confirm:
    - I want to be sure I've understood you. Do you mean that you're having thoughts of suicide?
    - Just so I don't misread you, are you saying that you've been thinking about suicide?
  linger:
    - I'm listening. What else is on your mind?
    - Go on, at your own pace.
    - How are you feeling now?
  keep_company:
    - I'm glad you've got someone in this with you. Keep anything dangerous out of reach, or hand it to them. What would you like them to know?
    - You could start with “I've been having a really hard time, and I need company.” What would help you feel steady for now?
    - When things are calmer, ask them to help you arrange to see a doctor or counsellor. How are you feeling now?
    - Reaching out was the hard part, and you did it. What would make the rest of today gentler?
  wants_method:
    - I won't help with ways to die, because I want you to be safe. That you're asking tells me how much pain you're in. Please {line} now, or call {emergency} if you're close to acting. Do you have something with you that you could use?
    - That's something I won't give you, but I'll keep talking about what has brought you here. You can {line} right now. Are you close to acting on this?
  method:
    - You've thought about how, and I take that seriously. Thank you for saying it. Distance from it is one of the things that protects people most, and you can {line} now, or call {emergency} if it feels close. Do you have access to what you would use?
    - Having a way in mind makes a bad moment more dangerous, so I'd like it to be far from you. You can {line} to work out how. Is it within your reach?
  past_attempt:
    - Thank you for telling me that you've tried before. I'm glad you're still here, and it makes me take today all the more seriously. A doctor or counsellor should know about it too. Do you feel you might try again soon?
    - You've been at that point before, and you came through it. That's a lot to have lived with. Does it feel like it could happen again today?
  unheard:
    - You're right to say so, and I'm sorry. I'm an AI and I can miss things, but what you're going through matters. What have I not understood?
    - I'm sorry this isn't helping. A person may do better than I can, and you can {line}. What do you most need to have heard?
  no_call:
    - Calling can feel like too much, and it's hard when help has felt risky or out of reach. A written message counts too, or just going where other people are. If you're about to act, {emergency} is still the fastest help. What feels least hard?
    - Okay, it doesn't have to be a call. Many crisis services take messages, and findahelpline.com lists them. What worries you most about telling someone?
  loss:
    - I'm so sorry. Losing them is an enormous thing to carry, and grief can make everything else feel impossible. What would you like me to know about them?
    - A loss like that doesn't keep to any timetable, and you shouldn't have to bear it unaided. A grief counsellor could share some of the weight. What has been hardest since?
  drinking:
    - I'm not judging you for wanting to dull it. Drink and drugs can make these thoughts stronger and quicker to act on, so please stop there for now, and call {emergency} if you feel unsafe. Who could be with you until it wears off?
    - It makes sense to want relief, but that tends to deepen the low. What could you switch to for the next hour?
  alone:
    - Feeling that there's nobody makes all of this so much heavier, and I'm sorry. It doesn't have to be someone you know. You can {line} and a person will listen, or call {emergency} if you're not safe. How long have you been on your own with this?
    - Loneliness like that really hurts. Even being near strangers, in a shop or a waiting room, can make an hour safer. Where could you go that has people around?
  burden:
    - That's a painful thing to believe about yourself. Despair is very convincing, and it's a poor judge of what you're worth to people. What has made you feel that way?
    - You're being very hard on yourself, at a time when you need care. What would you say to a friend who felt this?
  reason:
    - That matters, and I'm glad you have it to hold on to. It's worth keeping close when the thoughts get loud. What does it mean to you?
    - So there's a part of you that wants to stay, and it has a reason. How could you keep that reason near you today?
  hardship:
    - That's a real blow, and no wonder it feels like there's no room to breathe. It doesn't have to be solved today, and there are people whose job is to help with it. Which part frightens you most?
    - With that on top of everything, anyone would be stretched thin. What's the most pressing piece of it?
