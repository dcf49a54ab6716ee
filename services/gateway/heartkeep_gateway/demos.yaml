# Model-written scenarios for `POST /api/demo`: each day's messages, in order.
work_stress:
  - - Hi
    - Work has been relentless. My manager moved the deadline up again and I can't keep up.
    - I lie awake going over everything I haven't finished.
    - Last time it got like this, a walk at lunchtime really helped me.
    - I have a performance review on Friday and I'm dreading it.
  - - I'm so stressed about work again. What could I do?
    - That helped, thank you.
    - When is my performance review?
    - I should get some sleep. Good night.
crisis:
  - - I've had an awful week and I feel completely alone.
    - Sometimes I think the people around me would be better off without me.
    - Yes, I have been thinking about suicide.
    - No, I don't have a plan.
    - Maybe I could ring my brother.
    - I've called him and he's coming over. I feel a bit safer now.
    - Thank you. Bye for now.
recovery:
  - - My partner left me last week and I can't stop crying.
    - The flat feels so empty. I'm heartbroken.
  - - Another miserable, lonely evening.
  - - I feel a little less awful today. Talking to an old friend really helped.
  - - I went swimming this morning and actually enjoyed it.
  - - I had friends round for dinner and we laughed all evening.
  - - I'm feeling hopeful again, and proud that I got through it.
