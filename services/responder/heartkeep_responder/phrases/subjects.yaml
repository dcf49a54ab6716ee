# What a calm statement names. Cues are patterns over lower-case text with no apostrophes; one group holds the thing.
job:
  cues:
    - "i work as (an? (?:[a-z]+ )?[a-z]+(?:er|or|ist|ian|ant|ent)|an? (?:nurse|chef|cook|mechanic|barista))"
    - "(?:im|i am) (an? (?:nurse|teacher|doctor|engineer|developer|programmer|chef|cook|driver|carpenter|electrician|plumber|mechanic|lawyer|accountant|designer|writer|artist|musician|cashier|barista|farmer|carer|librarian|student|vet|paramedic))(?=[.,!]|$| at| in| and| now)"
  ask: ["How do you find being {thing}?", "What is an ordinary day like as {thing}?"]
pastime:
  cues:
    - "i (?:really |also |just |still )*(?:love|like|enjoy|took up|started|went|go) ((?:hik|swimm|runn|cycl|climb|paint|draw|read|writ|cook|bak|garden|knitt|sew|danc|sing|fish|camp|gam|ski|surf|walk|travell?)ing)(?=[.,!]|$| (?:and|on|in|at|with|this|last|every|today|yesterday|again|a lot)\\b)"
    - "(?:i|ive|im|i have|i am) (?:(?:really|also|just|been|started|to) )*(?:play|played|playing|love|like|enjoy|took up|taken up|do|doing|started|learning|learn) (?:(?:to play|playing) )?((?:the )?(?:guitar|piano|violin|drums|cello|chess|football|soccer|tennis|basketball|golf|yoga|pottery|photography|crochet|woodworking|karate|boxing|video games|board games))"
  ask: ["What do you enjoy about {thing}?", "How did you get into {thing}?"]
place:
  cues: ["(?:i|we|ive|weve) (?:just |recently )?(?:moved to|live in) ([a-z]+(?: [a-z]+)?)(?=[.,!]|$| (?:last|this|in|with|for|and|now|a)\\b)"]
  proper_name: true
  ask: ["How are you finding {thing}?", "What is life in {thing} like for you?"]
pet:
  cues: ["(?:my|our|(?:have|got|adopted) a) (?:new |little |old )?(dog|cat|puppy|kitten|rabbit|parrot|hamster|horse)"]
  ask: ["What is your {thing} like?", "I'd like to hear more about your {thing}."]
person:
  cues:
    - "my (?:little |big |older |younger )?(sister|brother|mom|mum|mother|dad|father|son|daughter|wife|husband|partner|girlfriend|boyfriend|best friend|friends?|roommate|flatmate|grandma|grandpa|grandmother|grandfather|aunt|uncle|cousin|niece|nephew|parents|kids|children|family|boss|manager|neighbou?r|coworkers?|colleagues?)(?![- ]in[- ]law)(?! (?:died|passed|used to|was))"
  ask: ["How are things between you and your {thing}?", "Tell me more about your {thing}, if you like."]
occupation:
  cues: ["my ((?:new )?(?:job|course|project|business|book|garden|thesis))(?=[.,!]|$| (?:is|at|in|starts|today|and)\\b)"]
  ask: ["How is your {thing} going?", "How do you feel about your {thing} these days?"]
