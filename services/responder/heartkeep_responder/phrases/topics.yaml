work:
  ask: ["What's the hardest part of work at the moment?", "Does it follow you home?"]
  advice:
    - Name the one thing at work that would help most if it changed, and ask for a short conversation about only that.
    - Set a time when work ends today, and write tomorrow's first task down so that you needn't hold it in your head.
study:
  ask: ["Which part of your studies is weighing most?", "How much pressure is riding on it?"]
  advice:
    - Work for twenty-five minutes on one small piece, then take five off. Starting is usually the hardest part.
    - Tell a teacher or tutor where you're stuck, and do it early. They often have more room to help than it seems.
money:
  ask: ["Which cost is pressing hardest?", "Does anyone else know how tight things are?"]
  advice:
    - List what's due and when, with housing, food and utilities first. It's easier to face on paper.
family:
  ask: ["How are things between you now?", "What do you wish your family understood?"]
  advice:
    - Pick a calm moment and raise one thing only, starting from how it affects you rather than what they did wrong.
    - Decide beforehand what you can offer and where your limit is, so that you don't have to work it out in the moment.
romance:
  ask: ["What do you find yourself wishing for?", "How is it affecting you day to day?"]
  advice:
    - Work out what you need in one sentence. If it feels safe, say it at a quiet moment and ask how they see it.
    - Talk it over with a friend who cares about you and won't simply take a side.
friendship:
  ask: ["What has this friendship meant to you?", "How have things been left between you?"]
  advice:
    - Try a short, honest message that says the friendship matters and asks to talk. A call usually goes better than texts.
    - Before deciding what they meant, ask them. Say what you noticed and how it felt, then listen.
health:
  ask: ["How is it affecting your days?", "Do you have someone helping you with it?"]
  advice:
    - Note what you've noticed and when, with your top three questions, and take that to a doctor or nurse. I can't give medical advice, but they can.
self:
  ask: ["How long have you been feeling like this?", "What brings it on?"]
  advice:
    - Each evening, write down one thing you handled, however small. After a week, read the list back.
