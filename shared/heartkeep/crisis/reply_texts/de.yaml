call: "{name} unter {contact} anrufen"
call_or_text: "{name} unter {contact} anrufen oder anschreiben"
directory: "auf {contact} ein kostenloses Krisentelefon finden"
emergency: die örtliche Notrufnummer
either: "{} oder {}"
own_line:
  abuse: Wenn es um Gewalt in der Beziehung oder zu Hause geht, kannst du auch {line}, sobald es sicher ist.
  children: Sobald es sicher ist, kannst du auch {line}. Dort hilft man Kindern und Jugendlichen.
whom_to_call:
  line: Wenn du mit jemandem sprechen möchtest, kannst du {line}.
  emergency: Wähle im Notfall {emergency}.
quote: "„{}“"
again:
  - Ich bin noch da.
  - Ich lese mit.
  - Wir machen langsam.
  - Danke für deine Antwort.
  - Das ist weiter wichtig.
  - Ein Schritt nach dem anderen.
  - Du hast meine Aufmerksamkeit.
  - Ich weiß, das ist nicht leicht.
  - Hier eilt nichts.
  - Gut, dass du weiter schreibst.
own_plan:
  opening: Schauen wir auf das, was du für so einen Moment aufgeschrieben hast.
  coping_steps: "Laut deinem Sicherheitsplan hilft dir: {}."
  people: "In deinem Sicherheitsplan steht, an wen du dich wenden kannst: {}."
  reasons: "Deine Gründe weiterzumachen: {}."
  closing: Was davon ist in den nächsten Minuten möglich?
moves:
  ask:
    - Das klingt sehr schwer, und es ist gut, dass du es sagst. Ich frage lieber, als zu raten. Denkst du an Suizid?
  ask_again:
    - Ich höre, wie schwer es ist. Du kannst {line}, wenn du mit einem Menschen sprechen möchtest. Hast du daran gedacht, dir das Leben zu nehmen?
  ask_urgently:
    - Was du sagst, macht mir Sorgen. Wenn du in Gefahr bist, wähle sofort {emergency}. Du kannst auch {line}. Denkst du daran, dir das Leben zu nehmen?
  stay:
    - Es tut mir leid, dass es so wehtut, und ich bin froh, dass du es mir sagst. Du musst da nicht allein durch. Du kannst jetzt {line}, und wir können auch hier weiterreden. Hast du einen Plan, dir das Leben zu nehmen?
  self_harm:
    - Danke, dass du es mir sagst. Ich verurteile dich nicht. Leg weg, womit du dich verletzen könntest, wenn es geht. Du kannst auch {line}. Hast du eine Verletzung, die jetzt versorgt werden muss?
  ask_thoughts:
    - Okay. Ich möchte nichts einfach annehmen. Denkst du auch an Suizid?
  ask_plan:
    - Danke für deine Offenheit. Das ist sehr viel. Hast du schon einen Plan gemacht?
  ask_means:
    - Danke, dass du es sagst. Das ist ernst, und du verdienst Beistand. Du kannst jetzt {line}, oder wähle {emergency}, wenn es nah ist. Hast du Zugang zu dem, was du benutzen würdest?
  ask_timing:
    - Okay. Abstand zu allem Gefährlichen hilft, denn die schlimmsten Momente gehen vorbei. Hast du das Gefühl, du könntest es heute tun?
  reach_out:
    - Danke, dass du weiter mit mir sprichst. Eine kurze Nachricht wie „Mir geht es nicht gut, ruf mich bitte an“ reicht. Wen könntest du heute erreichen?
    - Eine Ärztin oder ein Therapeut erschrickt davor nicht. Wer könnte dir helfen, einen Termin zu bekommen?
  safety_plan:
    - Denken wir nur an die nächste Stunde, in der Nähe anderer Menschen und fern von allem Gefährlichen. Eine Ärztin oder ein Therapeut kann bei dem helfen, was dahintersteckt. Was hat dir früher durch eine schlimme Stunde geholfen?
    - Wir können einen kleinen Sicherheitsplan machen, mit etwas Beruhigendem, einem Menschen und einem sicheren Ort. Womit fangen wir an?
  listen:
    - Ich höre dir zu, ganz in deinem Tempo. Was tut am meisten weh?
    - Kein Wunder, dass dich das erschöpft. Wie war der Tag heute?
    - Danke, dass du es in Worte fasst. Seit wann ist es so schwer?
    - Das ist viel für einen Menschen. Was drückt gerade am meisten?
    - Du hältst das schon lange aus. Wann ist es ein wenig leichter?
    - Hier darfst du alles sagen. Was sollte endlich jemand verstehen?
    - Ich will dir dein Gefühl nicht ausreden. Was müsste sich ändern, damit es erträglicher wird?
  emergency:
    - Gut, dass du es mir sagst. Deine Sicherheit geht jetzt vor. Bitte wähle sofort {emergency}. Du kannst auch {line}. Geh weg von allem, womit du dir schaden könntest. Kann jetzt jemand bei dir sein?
  hold_on:
    - Dieses Gefühl kann nachlassen, auch wenn es nicht so scheint. Geh zu anderen Menschen und wähle {emergency}. Schaffst du das jetzt?
    - Wenn Anrufen zu schwer ist, schreib jemandem „Ich bin nicht sicher, bitte komm“. Wem könntest du schreiben?
    - Du musst heute nichts entscheiden. Geh weg von allem Gefährlichen und wähle {emergency}. Wo bist du gerade?
    - Der Drang steigt und fällt wieder, und mit anderen ist es sicherer. Wer ist dir gerade am nächsten?
  act:
    - Bitte wähle sofort {emergency}. Du brauchst jetzt Notfallhilfe, auch wenn es dir gerade gut zu gehen scheint. Hol jemanden zu dir, wenn es geht. Kannst du jetzt anrufen?
    - Ich kann keine Hilfe schicken, also wähle bitte {emergency} oder lass jemanden anrufen. Warte nicht ab. Ist jemand in der Nähe?
    - Auch wenn jemand unterwegs ist, brauchst du ärztliche Hilfe. Wähle {emergency} und sag, wo du bist. Hast du dein Telefon zur Hand?
  help_coming:
    - Ich bin sehr froh, dass du jemanden erreicht hast. Erzähl dort alles, was du mir erzählt hast, und wähle {emergency}, wenn es schlimmer wird. Wie geht es dir gerade?
    - Das war ein guter Schritt. Bleib in Kontakt. Was würde dir bis dahin helfen?
  ease:
    - Danke, dass du mir sagst, wie es steht. Sprich auch mit einer Ärztin oder einem vertrauten Menschen, und wenn es schlimmer wird, kannst du {line}. Worüber möchtest du jetzt reden?
  goodbye:
    - "Bevor du gehst: Ich nehme ernst, was du gesagt hast. Bleib möglichst bei einem vertrauten Menschen. Du kannst {line}, und bei Gefahr wähle sofort {emergency}."
    - Du kannst jederzeit gehen, aber bleib damit nicht allein. Du kannst {line}, und bei Gefahr wähle {emergency}.
  other:
    - Das macht Angst, und es ist gut, dass du es ernst nimmst. Frag direkt nach Suizidgedanken, hör zu und hilf dabei, Unterstützung zu finden. Du kannst {line}, und im Notfall wähle {emergency}. Ist die Person gerade in Gefahr?
  other_urgent:
    - Bitte wähle sofort {emergency} und sag, wo die Person ist, auch wenn sie das nicht möchte. Bleib bei ihr, wenn es für dich sicher ist. Du kannst auch {line}. Kannst du jetzt anrufen?
  other_next:
    - Bleib in Kontakt, behalte es nicht für dich und wähle {emergency}, wenn es dringend wird. Auch du verdienst Unterstützung. Wie geht es dir damit?
    - Oft nachzufragen und Gefährliches wegzuräumen hilft wirklich. Wer könnte das mit dir tragen?
    - Auch wenn die Person keine Hilfe will, kannst du {line} und dir Rat holen. Wenn sie nicht mehr antwortet oder du das Schlimmste befürchtest, wähle {emergency}. Wann hattet ihr zuletzt Kontakt?
    - Du brauchst nicht die perfekten Worte. Zuhören, ohne zu urteilen, und es ernst nehmen zählt mehr. Was macht dir gerade am meisten Sorgen?
  attacked:
    - Deine Sicherheit geht vor. Bitte wähle jetzt {emergency} und geh, wenn du kannst, zu Nachbarn oder an einen öffentlichen Ort. Es ist nicht deine Schuld. Kommst du an einen sichereren Ort?
  abused:
    - Das tut mir sehr leid. Niemand darf dir wehtun. Wähle bei Gefahr {emergency}. Bist du gerade in Gefahr?
  get_safe:
    - Behalte dein Telefon bei dir, bleib bei vertrauten Menschen und wähle bei Gefahr {emergency}. Eine Beratungsstelle kann dir bei den nächsten Schritten helfen.
    - Du verdienst Sicherheit. Sag einem vertrauten Menschen, wo du bist, und wähle bei Gefahr sofort {emergency}.
  violence:
    - Gut, dass du es sagst, bevor etwas passiert. Geh jetzt weg von der Person und von jeder Waffe, und wähle {emergency}, wenn du die Kontrolle verlieren könntest. Kannst du woanders hingehen?
  keep_away:
    - Halte Abstand, bis das Gefühl nachlässt. Bitte jemanden, bei dir zu sein, und wähle {emergency}, wenn es eng wird.
    - Jede Minute Abstand schützt euch beide. Du kannst {line}, um darüber zu sprechen.
  check:
    - Vielleicht verstehe ich dich falsch, aber ich frage lieber nach. Denkst du an Suizid?
  confirm:
    - Ich möchte dich richtig verstehen. Meinst du, dass du an Suizid denkst?
  linger:
    - Ich höre zu. Was beschäftigt dich noch?
    - Erzähl weiter, in deinem Tempo.
    - Wie fühlst du dich jetzt?
  keep_company:
    - Gut, dass jemand für dich da ist. Halte Gefährliches außer Reichweite. Was soll die Person wissen?
    - Wenn es ruhiger ist, lass dir helfen, einen Arzttermin zu machen. Wie fühlst du dich jetzt?
  wants_method:
    - Bei Wegen zu sterben helfe ich nicht, denn ich möchte, dass du sicher bist. Du kannst jetzt {line}, oder wähle {emergency}. Hast du etwas bei dir, das du benutzen könntest?
    - Das sage ich dir nicht, aber wir können über deinen Schmerz reden. Du kannst {line}. Bist du kurz davor, es zu tun?
  method:
    - Du hast über das Wie nachgedacht, und das nehme ich ernst. Abstand dazu schützt dich. Du kannst jetzt {line}, oder wähle {emergency}, wenn es nah ist. Hast du Zugang dazu?
  past_attempt:
    - Danke, dass du mir von dem Versuch erzählst. Ich bin froh, dass du noch da bist, und auch eine Ärztin sollte davon wissen. Hast du das Gefühl, es könnte bald wieder passieren?
  unheard:
    - Das tut mir leid. Ich bin eine KI und übersehe manches, aber was du erlebst, zählt. Was habe ich nicht verstanden?
  no_call:
    - Anrufen kann zu viel sein. Eine Nachricht zählt auch, oder unter Menschen zu gehen. Wenn es akut wird, wähle trotzdem {emergency}. Was fiele dir am wenigsten schwer?
  loss:
    - Das tut mir so leid. Ein solcher Verlust legt sich über alles. Was möchtest du mir darüber erzählen?
  drinking:
    - Ich verurteile dich nicht. Alkohol und Drogen können diese Gedanken verstärken, also hör bitte für jetzt auf, und wähle bei Gefahr {emergency}. Wer könnte bei dir sein?
  alone:
    - Niemanden zu haben macht alles schwerer. Du kannst {line}, dort hört dir ein Mensch zu, und bei Gefahr wähle {emergency}. Wie lange trägst du das schon allein?
  burden:
    - Es tut weh, so über sich zu denken. Verzweiflung kann deinen Wert schlecht beurteilen. Woher kommt dieses Gefühl?
  reason:
    - Das zählt, und ich bin froh, dass du es hast. Wie kannst du es heute nah bei dir behalten?
  hardship:
    - Das ist ein echter Schlag, und er muss nicht heute gelöst werden. Was daran macht dir am meisten Angst?
