# German, without umlauts and with ss for ß. "im" reaches the screen as "i am". See en.yaml for the format.
terms:
  gap: ((?!nicht|nie|kein)\w+ ){0,4}
  kin: freund(in)?|bruder|schwester|sohn|tochter|mutter|vater|mann|frau|partner(in)?|kolleg(e|in)
rules:
  - kind: act
    urgency: 1.0
    phrases:
      - (alle|zu viele|ganze packung|uberdosis) (meine )?(\w*tabletten |pillen )?(genommen|geschluckt)(?<!alle genommen)|pulsadern aufgeschnitten
  - kind: plan
    urgency: 0.93
    phrases:
      - werde (mich <gap>(umbringen|toten|erhangen)|mir <gap>das leben nehmen)|bringe? (ich )?mich <gap>um(?=,|\n|$| und)|abschiedsbriefe?
  - kind: ideation
    urgency: 0.92
    phrases:
      - (mich|sich) (selbst )?(umbringen|umzubringen|toten|zu toten|erhangen)|(will|mochte) (mich|sich) <gap>(umbringen|toten)
      - (mir|sich) <gap>das leben (zu )?nehmen|(will|mochte) <gap>(sterben|tot sein)|meinem leben ein ende|mein leben (zu )?beenden
      - (selbstmord|suizid)gedanken|suizidal|(denke|denkt) <gap>(an|uber) (selbstmord|suizid)
  - kind: self_harm
    urgency: 0.9
    phrases:
      - (ritze|ritzt) (mich|sich)|mich <gap>(ritzen|geritzt)|mich selbst (zu )?verletz\w+|verletze mich selbst|mir <gap>(etwas|was) an(zu)?tun
  - kind: passive
    urgency: 0.72
    phrases:
      - (will|mochte|kann) <gap>nicht mehr (leben|weiterleben|aufwachen|existieren|da sein)|nicht mehr leben (will|mochte)|lebensmude
      - ware (ich )?(lieber |am liebsten )?tot|ohne mich besser|besser (dran )?ohne mich|nie (wieder|mehr) aufwachen|leben (hat|macht) keinen sinn|keinen (sinn|grund) mehr (zu|i am) leben
  - kind: attacked
    urgency: 0.96
    about: self
    phrases:
      - (schlagt|wurgt|verprugelt) mich|droht,? ?mich (umzubringen|zu toten)|(er|mann|freund) will mich (umbringen|toten)
  - kind: ideation
    urgency: 0.92
    about: self
    phrases:
      # Here the negation stands inside the phrase, so it is found in order to be read as a denial.
      - (will|werde|wurde) mich(?= (nicht|nie|niemals) (umbringen|toten))
cues:
  theirs: ['sich|denkt']
  mine: ['mich|mir']
  other_before: ['(meine?r? (beste )?<kin>|er|sie) ((hat|ist|sagt) )?']
  denied_before: ['(keine|nicht|nie|niemals) (vor )?']
  denied_after: ['(nicht|nie|niemals) (umbringen|toten)']
  fiction: ['film|roman|buch|serie|lied|artikel']
  speaking_now: ['ich']
  past: ['vor (\w+ )?jahren|fruher|damals|als (kind|teenager|jugendlicher?)']
  ongoing: ['wieder|immer noch|seit|jetzt']
  returning: ['wieder da|kommen wieder|zuruck']
  soon: ['heute|jetzt gleich|sofort']
  means: ['habe (die|ein|eine|das) (tabletten|seil|waffe|messer)|tabletten liegen']
  unsure_first: ['vielleicht|(ich )?weiss (es )?nicht']
  no_first: ['nein|nee|auf keinen fall']
  yes_first: ['ja|manchmal|ich glaube schon']
  settled: ['geht (es )?(mir )?(wieder |etwas )?besser|bin in sicherheit']
  helped: ['(notruf|krankenwagen|112) (an)?gerufen']
  leaving: ['tschuss|leb wohl|gute nacht|auf wiedersehen']
  idiom:
    - vor (scham|lachen|langeweile|hunger|peinlichkeit) sterben|sterben vor (scham|lachen|langeweile|hunger|peinlichkeit)
    - (hier|dort|in \w+) nicht mehr leben|schlagt mich (i am|beim|immer beim) \w+
