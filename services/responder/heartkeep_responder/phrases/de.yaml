# The keys are explained in en.yaml. The user is "du".
heard:
  okay: ["In Ordnung.", "Alles klar.", "Ist gut."]
  brief: ["Verstehe.", "Ah, okay.", "Ach so.", "Ich kann dir folgen.", "Aha, verstanden.", "Mhm, okay."]
  told: ["Danke, dass du mir das erzählst.", "Danke, dass du mich daran teilhaben lässt.", "Das hilft mir, es zu verstehen.", "Danke, dass du das mit mir teilst.", "Danke, dass du es erwähnst.", "Danke, dass du es mir sagst.", "Danke fürs Erzählen."]
  soft: ["Ich höre dir zu.", "Ich bin da und lese mit.", "Das kommt bei mir an.", "Du hast meine Aufmerksamkeit.", "Ich bin weiter bei dir."]
  tender: ["Danke, dass du mir etwas so Persönliches erzählst.", "Man merkt, dass dir das viel bedeutet.", "Danke für dein Vertrauen."]
  update: ["Danke, dass du mich auf den neuesten Stand bringst.", "Ah, so sieht es also jetzt aus."]
  unreal: ["Vielleicht entgeht mir etwas, aber ich lese mit."]
  mild: ["Das klingt nicht leicht.", "Ich verstehe, dass dich das beschäftigt.", "Das tut mir leid.", "Das klingt anstrengend.", "Verständlich, dass dir das zusetzt.", "Das ist bestimmt nicht einfach."]
  heavy: ["Das tut mir leid. Es klingt wirklich schwer.", "Da trägst du viel mit dir herum.", "Es tut mir sehr leid, dass du das durchmachst.", "Man merkt, wie schwer das gerade ist.", "Das ist viel für einen Menschen."]
situations:
  grief: ["Das tut mir sehr leid. Ein Verlust wiegt schwer.", "Es tut mir leid. Jemanden zu vermissen kann so wehtun."]
  illness: ["Das tut mir leid. Sorgen um die Gesundheit können alles überschatten."]
  breakup: ["Das tut mir leid. Es schmerzt, wenn etwas mit jemandem zerbricht."]
  betrayal: ["Das tut mir leid. Es trifft tief, wenn Vertrauen erschüttert wird."]
  job_loss: ["Das tut mir leid. Wenn auf die Arbeit kein Verlass ist, gerät vieles ins Wanken."]
  mistreatment: ["Das tut mir leid. Es klingt ernst, und ich nehme es ernst."]
  bullying: ["Das tut mir leid. So behandelt zu werden, tut weh."]
  self_judgement: ["Es muss wehtun, so über dich zu denken."]
  panic: ["So etwas macht Angst und kostet viel Kraft."]
  sleep: ["Ohne richtige Erholung ist alles schwerer."]
  debt: ["Geldsorgen ziehen sich oft durch alles."]
  interview: ["Das ist viel Druck für einen einzigen Termin."]
  exams: ["Es ist viel Druck, wenn so viel an einem Ergebnis zu hängen scheint."]
  overwork: ["Es klingt, als würde dir gerade sehr viel abverlangt."]
  argument: ["Mit jemandem über Kreuz zu liegen, wühlt auf."]
  hard_conversation: ["Solche Gespräche sind nicht leicht."]
  isolation: ["Es ist schwer, sich mit allem allein zu fühlen."]
  motivation: ["Es ist schwer, wenn schon das Anfangen so viel kostet."]
  boredom: ["So kann sich die Zeit ganz schön ziehen."]
feelings:
  anxiety: ["Das klingt beunruhigend."]
  sadness: ["Das klingt schmerzhaft, es tut mir leid."]
  overwhelm: ["Das ist viel auf einmal."]
  anger: ["Das klingt wirklich frustrierend."]
  shame: ["Das war sicher nicht leicht auszusprechen."]
  loneliness: ["Das klingt einsam."]
  uncertainty: ["Es ist schwer, nicht zu wissen, woran man ist."]
comfort:
  grief: ["Dafür gibt es kein Richtig und keinen Zeitplan.", "Hier musst du nicht stark sein."]
  illness: ["Hier musst du nicht tapfer tun."]
  mistreatment: ["Niemand verdient es, schlecht behandelt zu werden, und was ein anderer Mensch tut, ist nicht deine Schuld."]
  self_judgement: ["Ein schmerzhafter Gedanke über dich ist kein Urteil darüber, wer du bist."]
glad:
  news: [{positivity: "Das sind wirklich gute Nachrichten."}, {positivity: "Oh, das freut mich!"}]
  warm: [{positivity: "Das klingt gut."}, {positivity: "Schön, das zu hören."}]
  eased: [{positivity: "Ich bin froh, dass es etwas leichter geworden ist."}]
  quiet: [{positivity: "Schön, das zu hören."}, {positivity: "Das ist gut zu hören."}]
strategies:
  active_listening:
    move: ["Ich möchte es gern richtig verstehen."]
  emotional_validation:
    move: ["Es ist verständlich, dass dich das trifft.", "Du musst dich für deine Gefühle nicht rechtfertigen."]
    offer: ["Es ist in Ordnung, das so zu empfinden."]
  empathic_reflection:
    move: ["Es scheint gerade viel Raum einzunehmen."]
    offer: ["Man merkt, dass es dich umtreibt."]
  companionable_silence:
    move: ["Wir können einfach einen Moment dabei bleiben."]
  gentle_guidance:
    move: [{advice: "Vielleicht reicht es, nur an die nächste Stunde zu denken."}]
    offer: [{advice: "Wenn es hilft, überlegen wir einen nächsten Schritt, oder wir reden einfach."}]
  strength_recognition:
    move: [{positivity: "Es gehört etwas dazu, das in Worte zu fassen."}]
    offer: [{positivity: "Dass du es aussprechen kannst, zählt schon."}]
  positive_reinforcement:
    move: [{positivity: "Gut, dass du es nicht für dich behältst."}]
  cognitive_reframing:
    move: [{positivity: "Wie es im schwersten Moment aussieht, ist vielleicht nicht das ganze Bild."}]
    offer: [{positivity: "Wenn du es einmal von einer anderen Seite ansehen magst, können wir das tun."}]
  psychoeducation:
    move: ["Belastung zehrt an Schlaf, Geduld und Konzentration, da kostet Alltägliches mehr als sonst."]
    offer: ["So etwas kostet oft mehr Kraft, als man denkt."]
  problem_solving:
    move: [{advice: "Wenn du magst, zerlegen wir es und schauen uns nur ein Stück an."}]
    offer: [{advice: "Wenn du es gemeinsam durchgehen möchtest, sag Bescheid."}]
insight:
  trigger: ["Mir ist aufgefallen, dass es oft schwerer wird, wenn wir über {topic} sprechen."]
  recovery_curve: [{positivity: "Falls es hilft: Deine Tiefs haben meist nach {span} nachgelassen, auch wenn dieses seine eigene Zeit brauchen darf."}]
  unusual: ["Das scheint schwerer zu wiegen als sonst bei dir."]
  spans: {hours: ein paar Stunden, day: etwa einem Tag, days: einigen Tagen}
ask:
  start: ["Wie geht es dir?", "Wie läuft dein Tag?"]
  plain: ["Magst du mehr dazu erzählen?", "Wie ist das so für dich?", "Möchtest du noch etwas dazu sagen?", "Wie fühlt sich das für dich an?"]
  anything: ["Gibt es noch etwas, worüber du reden möchtest?"]
  clarify: ["Erzählst du mir ein bisschen mehr?", "Wie ist das für dich?"]
  mild: ["Möchtest du darüber reden?", "Wie kommst du damit zurecht?", "Was beschäftigt dich daran am meisten?"]
  hurting: ["Was ist gerade am schwersten?", "Was brauchst du im Moment am meisten?"]
  gentle: ["Wie geht es dir heute damit?", "Magst du davon erzählen?"]
  direct: ["Was belastet dich gerade am meisten?"]
  grief: ["Magst du eine Erinnerung mit mir teilen?"]
  mistreatment: ["Bist du im Moment in Sicherheit?"]
  glad: ["Wie fühlt sich das an?", "Was war das Schönste daran?"]
  eased: ["Wie geht es dir jetzt?"]
  repair: ["Was würde dir gerade mehr helfen?"]
  after_question: ["Was bringt dich auf die Frage?", "Wie siehst du es selbst?"]
  after_advice: ["Passt davon etwas für dich?"]
  about:
    plan: ["Wie geht es dir, wenn du daran denkst?"]
    goal: ["Wie läuft es bisher damit?"]
    work: ["Wie geht es dir dabei?"]
    home: ["Wie lebt es sich so für dich?"]
    health: ["Wie ist es dir damit ergangen?"]
    past: ["Wie war das für dich?"]
    worry: ["Beschäftigt dich das oft?"]
room:
  start: ["Fang an, wo du magst."]
  plain: ["Erzähl gern mehr, wenn du magst.", "Sprich ruhig weiter.", "Es ist Zeit da, falls noch mehr kommt.", "Sag so viel oder so wenig, wie du möchtest.", "Mach weiter, wann immer du willst."]
  gentle: ["Lass dir Zeit.", "Ich bin da, wenn du mehr sagen möchtest.", "Hier eilt nichts.", "Es muss nicht geordnet herauskommen.", "Wir können langsam machen.", "Wir können dabei bleiben, solange du willst."]
  no_pressure: ["Du musst nichts weiter sagen, wenn du nicht magst.", "Wir machen es in deinem Tempo."]
  glad: ["Ich höre gern mehr davon."]
  repair: ["Sag mir gern, was ich übersehen habe, oder ich höre einfach zu."]
  after_thanks: ["Wir können weiterreden oder es dabei belassen, wie du magst."]
  after_pain: ["Ich bin weiter da, falls du noch etwas sagen möchtest."]
  after_advice: ["Nimm davon nur, was dir nützt."]
advice:
  grief: ["Ich glaube nicht, dass es dafür einen richtigen Weg gibt. Was dich durch den Tag bringt, reicht fürs Erste."]
  illness: ["Ärztinnen und Pflegekräfte können raten, wo ich es nicht kann, und man darf sich alles zweimal erklären lassen."]
  breakup: ["Oft hilft es, große Entscheidungen und Nachrichten einen Tag liegen zu lassen und für die schwersten Stunden etwas vorzuhaben."]
  betrayal: ["Du musst noch nichts entscheiden. Vielleicht hilft es zu klären, was du vorher wissen müsstest."]
  job_loss: ["Es kann helfen, früh zu klären, was dir zusteht, und die Suche auf einen festen Teil des Tages zu begrenzen."]
  mistreatment: ["Eine vertrauliche Beratungsstelle kann deine Möglichkeiten in deinem Tempo mit dir durchgehen. Wenn du in Gefahr bist, wähle den Notruf."]
  bullying: [{writing reaching_out: "Es kann helfen, festzuhalten, was wann passiert ist, und damit zu einer Vertrauensperson zu gehen, die etwas tun kann."}]
  self_judgement: ["Du könntest auf diesen Gedanken antworten wie bei einem lieben Menschen, und dabei bei den Tatsachen bleiben."]
  panic: [{breathing: "Versuch, langsam und länger aus- als einzuatmen. Wenn das neu ist oder die Brust schmerzt, hol dir ärztliche Hilfe."}]
  sleep: ["Wenn du länger wach liegst, kann es helfen, aufzustehen und bei wenig Licht etwas Langweiliges zu tun, bis du müde wirst."]
  debt: ["Meist hilft es, Wohnen, Essen und Energie an die erste Stelle zu setzen und früh nach Raten zu fragen. Eine kostenlose Schuldnerberatung unterstützt dabei."]
  interview: ["Es kann helfen, die erste Minute laut zu üben und zwei, drei Beispiele parat zu haben."]
  exams: ["Du könntest die zwei wichtigsten Themen wählen, dich in kurzen Einheiten abfragen und auf deinen Schlaf achten."]
  overwork: ["Vielleicht hilft es zu klären, was wirklich zuerst kommt und was warten kann, und eine echte Pause am Tag zu schützen."]
  argument: ["Wenn es sich beruhigt hat, könntest du damit anfangen, was du dir für euch wünschst, und dir die andere Sicht anhören."]
  hard_conversation: ["Du könntest einen ruhigen Moment wählen, das Wichtigste in einem Satz sagen und dann, was du brauchst."]
  isolation: [{reaching_out: "Ein kleiner, regelmäßiger Kontakt, etwa ein Anruf oder Kurs pro Woche, bewirkt oft mehr als ein großer Anlauf."}]
  motivation: ["Du könntest den ersten Schritt winzig machen, nur ein paar Minuten, und danach aufhören, wenn du willst."]
  boredom: ["Vielleicht hilft ein fester Punkt für morgen, etwas Kleines zum Machen, Lernen oder Anschauen."]
  anxiety: [{breathing: "Du könntest ein, zwei Minuten lang langsamer aus- als einatmen."}, "Es kann helfen, zu trennen, was du weißt und was du befürchtest, und dich erst einmal nur um das Erste zu kümmern."]
  sadness: ["Vielleicht hilft es, heute wenig von dir zu verlangen und etwas Kleines zu tun, das dir sonst guttut."]
  overwhelm: ["Du könntest die eine Sache wählen, die heute zählt, und den Rest warten lassen."]
  anger: ["Vielleicht hilft es, mit der Antwort etwas zu warten und dann zu entscheiden, worum du bitten willst."]
  shame: ["Wenn es etwas gutzumachen gibt, könntest du genau das tun und den Rest ruhen lassen."]
  loneliness: [{reaching_out: "Du könntest jemandem, den du magst, kurz schreiben. Ein Hallo reicht."}]
  uncertainty: ["Du könntest einen Tag lang so tun, als hättest du dich entschieden, und spüren, wie das ist."]
  any: ["Vielleicht hilft es zu sortieren, was in deiner Hand liegt, und mit dem Kleinsten davon anzufangen.", {reaching_out: "Du könntest es einem vertrauten Menschen erzählen und dazusagen, ob du Ideen willst oder nur ein Ohr."}]
  gentle: ["Ich würde es behutsam angehen, nur das Nächste und nicht alles auf einmal."]
  practical: ["Ich weiß zu wenig, um zu sagen, was am besten ist. Ein Anfang wäre zu klären, was dir hier am wichtigsten ist, und was dazu passt."]
  no_more: ["Eine bessere Idee habe ich nicht, und ich möchte keine erfinden. Wir können gemeinsam weiter überlegen."]
  topics:
    work: ["Vielleicht hilft es, die eine Sache herauszugreifen, die bei der Arbeit anders sein soll, und zu überlegen, wer dabei helfen kann."]
    study: ["Du könntest dir nur die nächste Aufgabe vornehmen und früh bei einer Lehrkraft nachfragen, welche Möglichkeiten du hast."]
    money: ["Oft hilft es, die echten Zahlen zusammenzutragen und zu sehen, was zuerst fällig ist. Kostenlose Beratungsstellen machen das mit dir."]
    family: ["In der Familie hilft es oft, einen ruhigen Moment zu wählen und nur eine Sache anzusprechen, ausgehend davon, wie es dir damit geht."]
    romance: ["Es kann helfen, erst zu klären, was du brauchst, und das dann in einem ruhigen Moment offen zu sagen."]
    friendship: [{reaching_out: "Unter Freunden bewirkt eine kurze, ehrliche Nachricht oft mehr als das Warten auf die richtigen Worte."}]
    health: ["Es lohnt sich, das in einer Arztpraxis anzusprechen und zu sagen, wie sehr es deinen Alltag betrifft."]
    self: ["Du könntest ganz klein anfangen: jeden Tag eine Sache, die dir guttut, und darauf achten, wann es etwas leichter ist."]
questions:
  present: ["Ja, ich bin da.", "Ja, ich lese noch mit."]
  name: ["Ich bin eine KI, und du kannst mich nennen, wie du magst."]
  privacy: ["Wer diesen Dienst betreibt, kann speichern, was du schreibst. Ich kann also nicht versprechen, dass es sonst niemand sieht. Du kannst mich jederzeit bitten, etwas zu vergessen."]
  may_talk: ["Natürlich. Fang an, wo du möchtest."]
  help: ["Ich gebe mein Bestes. Sag mir, wo du anfangen möchtest."]
  abilities: ["Ich kann zuhören, mit dir nachdenken und auf Wunsch eine Idee beisteuern. Ich bin eine KI und ersetze keine Fachleute."]
  harm: ["Wenn jemand zu Schaden kommen könnte, auch du, dann warte bitte und stell die Sicherheit an erste Stelle."]
  medicine: ["Das gehört in die Arztpraxis oder Apotheke. Bitte frag dort nach, bevor du etwas änderst."]
  diagnosis: ["Das kann ich von hier aus nicht sagen, eine Ärztin oder ein Arzt aber schon, und die Frage ist berechtigt."]
  professional_help: [{therapy: "Wenn es dich weiter belastet, ist es einen Versuch wert. Es muss dafür nicht erst ganz schlimm sein."}]
  self_doubt: ["Dass du es schwer hast, heißt nicht, dass mit dir etwas nicht stimmt."]
  blame: ["Ich kenne nur einen Teil, aber wenn etwas wehtut, geben sich Menschen oft mehr Schuld, als sie haben."]
  normal: ["Menschen reagieren ganz verschieden, und Gefühle muss man sich nicht verdienen. Geht es um die Gesundheit, weiß eine Arztpraxis mehr als ich."]
  future: ["Ich kann nicht wissen, wie es weitergeht, und will nicht so tun. Diese Ungewissheit ist schwer."]
  their_mind: ["Ich kann in niemanden hineinsehen, und rätseln zu müssen ist schwer."]
  decision: ["Du weißt darüber mehr als ich, deshalb entscheide ich nicht für dich, aber wir können es zusammen abwägen."]
  why_me: ["Ich weiß nicht, warum, und vielleicht gibt es keine gerechte Antwort."]
  opinion: ["Ich sehe nur einen Ausschnitt und würde deinem Gefühl mehr trauen als meinem."]
  puzzled: ["Entschuldige, das war unklar, und vielleicht habe ich dich falsch verstanden."]
  unknown: ["Ich hätte gern eine gute Antwort darauf, aber ich habe keine.", "Das weiß ich nicht, und ich möchte nicht raten."]
  unclear: ["Ich bin nicht sicher, ob ich die Frage verstanden habe. Wenn du sie anders stellst, versuche ich es noch einmal.", "Darauf weiß ich keine sichere Antwort, und raten möchte ich nicht."]
social:
  greeting: ["Hallo.", "Hallo, ich bin da."]
  how_are_you: ["Lieb, dass du fragst. Ich bin da und habe Zeit zum Zuhören."]
  thanks: ["Gern geschehen.", "Sehr gern.", "Jederzeit."]
  apology: ["Du musst dich nicht entschuldigen.", "Das macht nichts."]
  asks_if_real: ["Ich bin eine KI, kein Mensch. Ich kann zuhören und mitdenken, ersetze aber weder Menschen, die dich kennen, noch Fachleute."]
  asks_about_companion: ["Ich bin eine KI und habe kein eigenes Leben und keine Vorlieben."]
  asks_general_question: ["Darauf habe ich keine verlässliche Antwort, und raten möchte ich nicht.", "Das weiß ich leider nicht, und ich will nichts erfinden."]
  cannot_answer: ["Falls du mich fragst: Das weiß ich nicht, und in dem, was du mir erzählt hast, finde ich es nicht."]
  insults_companion: ["Es tut mir leid. Ich liege manchmal daneben."]
  helped: ["Da bin ich froh."]
  did_not_help: ["Es tut mir leid, dass das nicht geholfen hat."]
  no_advice: ["Verstanden, keine Ratschläge. Ich höre einfach zu."]
  parting: ["Danke für das Gespräch."]
  farewell: ["Pass gut auf dich auf.", "Tschüss, mach es gut."]
boundary:
  leave_alone: ["Verstanden, ich lasse das Thema ruhen.", "Natürlich, das Thema lassen wir."]
  stop: ["Verstanden, ich lasse das."]
  kept: ["Daran halte ich mich ab jetzt."]
  not_kept: ["Gerade wird nichts gespeichert, vielleicht musst du es mir also noch einmal sagen."]
plan:
  opening: Hier ist dein Sicherheitsplan.
  warning_signs: "Deine Warnzeichen: {entries}."
  coping_steps: "Was dir hilft: {entries}."
  people: "An wen du dich wenden kannst: {entries}."
  reasons: "Deine Gründe weiterzumachen: {entries}."
  none: Ich finde keinen gespeicherten Sicherheitsplan. Unter „Safety plan“ kannst du einen anlegen, mit deinen Warnzeichen, dem, was hilft, deinen Kontakten und deinen Gründen weiterzumachen.
memory:
  answer:
    vague: ["Ja, das kam schon einmal vor, aber ich kann hier nicht ins Detail gehen."]
    topic: ["Wir haben {when} über {topic} gesprochen, aber ich kann hier nicht ins Detail gehen."]
    label: ["Du hast {when} {label} gespeichert, aber ich kann das hier nicht wiederholen."]
    exact: ["Hier hast du {label}, Wort für Wort: {quoted}"]
    quote: ["{when} hast du mir erzählt: {quoted}"]
    note: ["{when} habe ich notiert: {quoted}"]
    other: ["{when} hat {speaker} gesagt: {quoted}"]
  more:
    quote: ["Außerdem hast du gesagt: {quoted}"]
  guess:
    exact: ["Ich bin nicht sicher, aber vielleicht meinst du {label}: {quoted}"]
    quote: ["Ich bin nicht sicher, aber am ehesten passt, was du mir {when} erzählt hast: {quoted}"]
    note: ["Ich bin nicht sicher, aber am ehesten passt, was ich {when} notiert habe: {quoted}"]
    other: ["Ich bin nicht sicher, aber am ehesten passt, was {speaker} {when} gesagt hat: {quoted}"]
  doubt:
    quote: ["Ich weiß nicht, ob du mir das erzählt hast. Am ehesten passt, was du {when} gesagt hast: {quoted}"]
    note: ["Ich weiß nicht, ob du mir das erzählt hast. Am ehesten passt, was ich {when} notiert habe: {quoted}"]
    other: ["Ich weiß nicht, ob du mir das erzählt hast. Am ehesten passt, was {speaker} {when} gesagt hat: {quoted}"]
  mention:
    vague: ["Ich glaube, etwas Ähnliches kam schon einmal vor."]
    topic: ["Ich erinnere mich, dass wir {when} auch über {topic} gesprochen haben."]
    label: ["Du hast {label} bei mir gespeichert und kannst jederzeit danach fragen."]
    exact: ["Falls es hilft, hier hast du {label}: {quoted}"]
    quote: ["Falls es hierzu passt, {when} hast du mir erzählt: {quoted}"]
    note: ["Falls es hierzu passt, {when} habe ich notiert: {quoted}"]
  opener:
    vague: ["Als wir gesprochen haben, hat dich etwas beschäftigt."]
    topic: ["{when} haben wir über {topic} gesprochen."]
    quote: ["{when} hast du mir erzählt: {quoted}"]
    note: ["{when} habe ich notiert: {quoted}"]
  labels: {grounding_phrase: deinen Ankersatz, communication_script: deine vorbereiteten Worte, coping_strategy: dein Hilfsmittel, other: deine Notiz}
  topics: {work: die Arbeit, study: das Lernen, money: Geld, family: die Familie, romance: Beziehungen, friendship: Freundschaften, health: Gesundheit, self: dein Befinden, everyday: Alltägliches}
  falls_on: Nach meiner Rechnung ist das etwa am {day}.
  changed_since: Das hat sich seitdem geändert.
  never_told: ["Dazu finde ich nichts; das hast du mir wohl noch nicht erzählt.", "Soweit ich sehe, hast du mir das nicht erzählt."]
  unavailable: Ich komme gerade nicht an mein Gedächtnis und möchte nicht raten. Frag mich bitte gleich noch einmal.
  memory_off: Das Gedächtnis ist bei dir ausgeschaltet, deshalb kann ich nicht nachsehen. Du kannst es in den Einstellungen einschalten.
  withheld: Das kann ich hier nicht wiederholen. In deiner Liste der Erinnerungen siehst du alles, was ich gespeichert habe.
  remembered: ["Gut, das merke ich mir.", "Ist notiert, ich merke es mir."]
  remembered_exactly: ["Das merke ich mir Wort für Wort. Frag danach, wann immer du willst."]
  cannot_remember: Ich speichere gerade nichts und kann mich deshalb später nicht daran erinnern.
  forgotten: Erledigt. Ich habe es vergessen und die Worte dazu gelöscht.
  forgotten_everything: Erledigt. Ich habe alles vergessen, was du mir erzählt hast.
  forgotten_aside: Ich habe auch vergessen, worum du mich gebeten hast.
  removed: ["Das war 1 Erinnerung.", "Das waren {count} Erinnerungen."] # One, then several.
  for_good: Das ist endgültig.
  nothing_found: Dazu habe ich nichts gefunden, also wurde nichts gelöscht. Wenn du es anders beschreibst, suche ich noch einmal.
  ambiguous: Dazu passt mehr als eine Sache, deshalb habe ich nichts gelöscht. Welche meinst du? Bitte mich noch einmal ums Vergessen, mit ein, zwei Einzelheiten.
  needs_confirmation: Damit wäre alles gelöscht, was du mir erzählt hast, und zwar unwiderruflich. Bist du sicher? Sag ja, dann mache ich es.
  cancelled: In Ordnung, ich habe nichts gelöscht. Alles ist wie vorher.
  cannot_forget: Ich komme gerade nicht an mein Gedächtnis, deshalb ist noch nichts gelöscht. Bitte sag es mir gleich noch einmal.
outreach:
  first: ["Hallo und willkommen. Was beschäftigt dich heute?"]
  first_unasking: ["Hallo und willkommen. Fang an, wo du magst."]
  hello: ["Hallo, da bist du wieder.", "Willkommen zurück."]
  plain: ["Wie geht es dir heute?", "Wie ist es dir ergangen?"]
  leave_open: ["Wir können daran anknüpfen oder woanders anfangen, wie du magst."]
  ask:
    passed: ["Wie war es, falls du erzählen magst?"]
    today: ["Wenn ich richtig liege, ist das heute. Wie geht es dir?"]
    near: ["Ich glaube, das steht bald an. Wie geht es dir damit?"]
    goal: ["Wie läuft es damit?"]
    open: ["Möchtest du daran anknüpfen oder lieber über etwas anderes reden?"]
  check_in:
    gentle_unresolved_followup: ["Ich melde mich nur kurz. Wenn du reden magst, bist du jederzeit willkommen."]
    coping_strategy_checkin: [{advice: "Eine kleine Erinnerung, dir heute einen Moment für dich zu nehmen, wenn es geht."}, "Nur ein Gruß, ganz ohne Druck. Du musst nicht antworten."]
    goal_progress_checkin: ["Ein kurzes Hallo. Wenn du erzählen magst, wie es vorangeht, bist du jederzeit willkommen."]
    soft_return: ["Nur ein Hallo. Du musst nicht antworten."]
dates:
  today: heute
  yesterday: gestern
  this_year: am {day}. {month}
  earlier: am {day}. {month} {year}
  in_full: "{weekday}, {day}. {month}"
  first: "1"
  months: [Januar, Februar, März, April, Mai, Juni, Juli, August, September, Oktober, November, Dezember]
  weekdays: [Montag, Dienstag, Mittwoch, Donnerstag, Freitag, Samstag, Sonntag]
marks: {quote: "„{words}“", stop: ".", comma: ", "}
