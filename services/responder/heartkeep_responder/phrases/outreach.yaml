first:
  - Hello, and welcome. What's on your mind today?
  - Hi, I'm glad you came by. How are you doing today?
  - Hello. We can talk about anything, big or small. How has your day been?
hello: ["Hello again.", "Welcome back.", "Hi again.", "Good to hear from you."]
plain:
  - How are you doing today?
  - What's on your mind today?
  - How have things been?
  - How is today treating you?
event:
  - "{when} you mentioned the {event}."
  - "{when} you told me about the {event}."
ask:
  passed: ["How did it go?", "How did it turn out?", "How was it, if you feel like saying?"]
  passed_solemn: ["How have you been since?", "How are things now, if you feel like saying?"]
  today: ["That's today, I think. How are you feeling about it?", "If I have it right, that's today. How are you doing?"]
  near: ["It's getting close. How are you feeling about it?", "That's coming up soon. How does it feel now?"]
  goal: ["How is that coming along?", "How has that been going?"]
  open:
    - How is that now, or is something else on your mind?
    - Would you like to pick that up, or start somewhere new?
events: [interview, exam, exams, test, presentation, meeting, appointment, wedding, deadline, audition, review, trip,
  flight, party, recital, concert, race, marathon, viva, speech, conference, reunion, graduation, dinner, finals]
solemn_events: [funeral, memorial, surgery, operation, scan, biopsy, hearing]
# These may show on a lock screen, so they take no slots.
check_in:
  gentle_unresolved_followup:
    - Just checking in. If you'd like to talk about how things are going, you're welcome any time.
    - A quiet hello. How have the last few days been? No need to reply.
    - Checking in, with no pressure. There's room to talk if it would help.
  coping_strategy_checkin:
    - A small reminder to take a moment for yourself today, if you can.
    - Just checking in. How have things been going? No need to reply.
  goal_progress_checkin:
    - Checking in on how things are coming along. Small steps count.
    - A quick hello. If you'd like to think through a next step, you're welcome any time.
  soft_return:
    - Hello. I hope the week is being kind to you. No need to reply.
    - Just a hello. If you ever feel like talking, you're welcome.
