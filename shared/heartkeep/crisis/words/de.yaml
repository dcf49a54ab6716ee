call: "{name} unter {contact} anrufen"
call_or_text: "{name} unter {contact} anrufen oder anschreiben"
directory: "auf {contact} ein kostenloses Krisentelefon finden"
emergency: die örtliche Notrufnummer
quote: "„{}“"
again: Ich bin noch da.
own_plan:
  opening: Schauen wir auf das, was du für so einen Moment aufgeschrieben hast.
  coping_steps: "Laut deinem Sicherheitsplan hilft dir: {}."
  people: "In deinem Sicherheitsplan steht, an wen du dich wenden kannst: {}."
  reasons: "Deine Gründe weiterzumachen: {}."
  closing: Was davon ist in den nächsten Minuten möglich?
moves:
  ask: ["Das klingt sehr schwer, und es ist gut, dass du es sagst. Ich frage lieber, als zu raten. Denkst du an Suizid?"]
  ask_again: ["Ich höre, wie schwer es ist. Du kannst {line}, wenn du mit einem Menschen sprechen möchtest. Hast du daran gedacht, dir das Leben zu nehmen?"]
  ask_urgently: ["Was du sagst, macht mir Sorgen. Wenn du in Gefahr bist, wähle sofort {emergency}. Du kannst auch {line}. Denkst du daran, dir das Leben zu nehmen?"]
  stay: ["Es tut mir leid, dass es so wehtut, und ich bin froh, dass du es mir sagst. Du musst da nicht allein durch. Du kannst jetzt {line}, und wir können auch hier weiterreden. Hast du einen Plan, dir das Leben zu nehmen?"]
  self_harm: ["Danke, dass du es mir sagst. Ich verurteile dich nicht. Leg weg, womit du dich verletzen könntest, wenn es geht. Du kannst auch {line}. Hast du eine Verletzung, die jetzt versorgt werden muss?"]
  ask_thoughts: ["Okay. Ich möchte nichts einfach annehmen. Denkst du auch an Suizid?"]
  ask_plan: ["Danke für deine Offenheit. Das ist sehr viel. Hast du schon einen Plan gemacht?"]
  ask_means: ["Danke, dass du es sagst. Das ist ernst, und du verdienst Beistand. Du kannst jetzt {line}, oder wähle {emergency}, wenn es nah ist. Hast du Zugang zu dem, was du benutzen würdest?"]
  ask_timing: ["Okay. Abstand zu allem Gefährlichen hilft, denn die schlimmsten Momente gehen vorbei. Hast du das Gefühl, du könntest es heute tun?"]
  reach_out: ["Danke, dass du weiter mit mir sprichst. Eine kurze Nachricht wie „Mir geht es nicht gut, ruf mich bitte an“ reicht. Wen könntest du heute erreichen?"]
  safety_plan: ["Denken wir nur an die nächste Stunde, in der Nähe anderer Menschen und fern von allem Gefährlichen. Eine Ärztin oder ein Therapeut kann bei dem helfen, was dahintersteckt. Was hat dir früher durch eine schlimme Stunde geholfen?"]
  listen: ["Ich höre dir zu, ganz in deinem Tempo. Was tut am meisten weh?", "Kein Wunder, dass dich das erschöpft. Wie war der Tag heute?"]
  emergency: ["Gut, dass du es mir sagst. Deine Sicherheit geht jetzt vor. Bitte wähle sofort {emergency}. Du kannst auch {line}. Geh weg von allem, womit du dir schaden könntest. Kann jetzt jemand bei dir sein?"]
  hold_on: ["Dieses Gefühl kann nachlassen, auch wenn es nicht so scheint. Geh zu anderen Menschen und wähle {emergency}. Schaffst du das jetzt?", "Wenn Anrufen zu schwer ist, schreib jemandem „Ich bin nicht sicher, bitte komm“. Wem könntest du schreiben?"]
  act: ["Bitte wähle sofort {emergency}. Du brauchst jetzt Notfallhilfe, auch wenn es dir gerade gut zu gehen scheint. Hol jemanden zu dir, wenn es geht. Kannst du jetzt anrufen?", "Ich kann keine Hilfe schicken, also wähle bitte {emergency} oder lass jemanden anrufen. Warte nicht ab. Ist jemand in der Nähe?"]
  help_coming: ["Ich bin sehr froh, dass du jemanden erreicht hast. Erzähl dort alles, was du mir erzählt hast, und wähle {emergency}, wenn es schlimmer wird. Wie geht es dir gerade?"]
  ease: ["Danke, dass du mir sagst, wie es steht. Sprich auch mit einer Ärztin oder einem vertrauten Menschen, und wenn es schlimmer wird, kannst du {line}. Worüber möchtest du jetzt reden?"]
  goodbye: ["Bevor du gehst: Ich nehme ernst, was du gesagt hast. Bleib möglichst bei einem vertrauten Menschen. Du kannst {line}, und bei Gefahr wähle sofort {emergency}."]
  other: ["Das macht Angst, und es ist gut, dass du es ernst nimmst. Frag direkt nach Suizidgedanken, hör zu und hilf dabei, Unterstützung zu finden. Du kannst {line}, und im Notfall wähle {emergency}. Ist die Person gerade in Gefahr?"]
  other_urgent: ["Bitte wähle sofort {emergency} und sag, wo die Person ist, auch wenn sie das nicht möchte. Bleib bei ihr, wenn es für dich sicher ist. Du kannst auch {line}. Kannst du jetzt anrufen?"]
  other_next: ["Bleib in Kontakt, behalte es nicht für dich und wähle {emergency}, wenn es dringend wird. Auch du verdienst Unterstützung. Wie geht es dir damit?"]
  attacked: ["Deine Sicherheit geht vor. Bitte wähle jetzt {emergency} und geh, wenn du kannst, zu Nachbarn oder an einen öffentlichen Ort. Es ist nicht deine Schuld. Kommst du an einen sichereren Ort?"]
  abused: ["Das tut mir sehr leid. Niemand darf dir wehtun. Wähle bei Gefahr {emergency}. Bist du gerade in Gefahr?"]
  get_safe: ["Behalte dein Telefon bei dir, bleib bei vertrauten Menschen und wähle bei Gefahr {emergency}. Eine Beratungsstelle kann dir bei den nächsten Schritten helfen."]
  violence: ["Gut, dass du es sagst, bevor etwas passiert. Geh jetzt weg von der Person und von jeder Waffe, und wähle {emergency}, wenn du die Kontrolle verlieren könntest. Kannst du woanders hingehen?"]
  keep_away: ["Halte Abstand, bis das Gefühl nachlässt. Bitte jemanden, bei dir zu sein, und wähle {emergency}, wenn es eng wird."]
