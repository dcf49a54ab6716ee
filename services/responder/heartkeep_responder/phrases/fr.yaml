# The keys are explained in en.yaml. The user is "tu", as in the crisis replies, and no line gives them a gender.
heard:
  okay: ["D'accord.", "Entendu.", "Ça marche."]
  brief: ["Je vois.", "Compris.", "Ah, d'accord.", "Je te suis.", "Ah, je comprends.", "Mm, je vois bien."]
  told: ["Merci de me le dire.", "Merci de me raconter ça.", "Merci de partager ça avec moi.", "Ça m'aide à comprendre.", "Merci de me tenir au courant.", "Merci de m'en parler.", "Merci de m'en faire part."]
  soft: ["Je t'écoute.", "Je suis là, je te lis.", "J'entends ce que tu dis.", "Tu as toute mon attention.", "Je reste avec toi."]
  tender: ["Merci de me confier quelque chose d'aussi personnel.", "On sent que ça compte pour toi.", "Merci de ta confiance."]
  update: ["Merci de me tenir au courant.", "Ah, voilà donc où ça en est."]
  unreal: ["Quelque chose m'échappe peut-être, mais je te lis."]
  mild: ["Ça n'a pas l'air facile.", "Je comprends que ça te travaille.", "Ça a l'air pénible.", "C'est usant, ce genre de choses.", "Je comprends que ça te touche.", "Ça ne doit pas être simple."]
  heavy: ["Je suis désolé. Ça a l'air vraiment dur.", "C'est lourd à porter.", "Je suis vraiment désolé que tu traverses ça.", "On sent à quel point c'est difficile.", "C'est beaucoup pour une seule personne."]
situations:
  grief: ["Je suis vraiment désolé. Une perte, c'est très lourd à porter.", "Je suis désolé. L'absence peut faire si mal."]
  illness: ["Je suis désolé. Les soucis de santé peuvent prendre toute la place."]
  breakup: ["Je suis désolé. Ça fait mal quand un lien se défait."]
  betrayal: ["Je suis désolé. Ça blesse profondément quand la confiance est ébranlée."]
  job_loss: ["Je suis désolé. Ne pas pouvoir compter sur le travail bouscule beaucoup de choses."]
  mistreatment: ["Je suis désolé. Ça a l'air sérieux, et je le prends au sérieux."]
  bullying: ["Je suis désolé. Ça fait mal de subir ça."]
  self_judgement: ["Ça doit faire mal de porter ce regard sur toi."]
  panic: ["Ça fait peur, et ça épuise."]
  sleep: ["Sans vrai repos, tout est plus dur."]
  debt: ["Les soucis d'argent finissent par s'inviter partout."]
  interview: ["C'est beaucoup de pression pour un seul moment."]
  exams: ["C'est beaucoup de pression quand tant de choses semblent tenir à un résultat."]
  overwork: ["On dirait qu'on t'en demande énormément."]
  argument: ["Être en froid avec quelqu'un, ça remue."]
  hard_conversation: ["Ces conversations-là ne sont pas faciles."]
  isolation: ["C'est dur de ne sentir personne autour de soi."]
  motivation: ["C'est dur quand même commencer demande autant."]
  boredom: ["Le temps peut sembler bien long dans ces moments-là."]
feelings:
  anxiety: ["Je comprends que ça t'inquiète."]
  sadness: ["Ça a l'air douloureux, j'en suis désolé."]
  overwhelm: ["Ça fait beaucoup à la fois."]
  anger: ["Ça a l'air vraiment frustrant."]
  shame: ["Ça n'a pas dû être facile à dire."]
  loneliness: ["On sent beaucoup de solitude là-dedans."]
  uncertainty: ["C'est difficile de ne pas savoir à quoi s'en tenir."]
comfort:
  grief: ["Il n'y a pas de bonne façon de le vivre, ni de calendrier.", "Ici, tu n'as pas à tenir bon."]
  illness: ["Ici, tu n'as pas à faire bonne figure."]
  mistreatment: ["Personne ne mérite d'être maltraité, et ce que fait quelqu'un d'autre n'est pas ta faute."]
  self_judgement: ["Une pensée douloureuse sur toi n'est pas un verdict sur qui tu es."]
glad:
  news: [{positivity: "C'est une très bonne nouvelle."}, {positivity: "Oh, ça fait plaisir !"}]
  warm: [{positivity: "Ça a l'air bien."}, {positivity: "C'est agréable à lire."}]
  eased: [{positivity: "Tant mieux si c'est un peu plus léger."}]
  quiet: [{positivity: "Ça fait du bien d'entendre ça."}, {positivity: "C'est bon à entendre."}]
strategies:
  active_listening:
    move: ["J'aimerais bien comprendre."]
  emotional_validation:
    move: ["C'est compréhensible que ça t'atteigne.", "Tu n'as pas à justifier ce que tu ressens."]
    offer: ["Tu as le droit de le vivre comme ça."]
  empathic_reflection:
    move: ["Ça semble prendre beaucoup de place."]
    offer: ["On sent que ça te préoccupe."]
  companionable_silence:
    move: ["On peut simplement rester un moment avec ça."]
  gentle_guidance:
    move: [{advice: "Il suffit peut-être de penser à l'heure qui vient."}]
    offer: [{advice: "Si ça t'aide, on peut réfléchir à la suite, ou juste parler."}]
  strength_recognition:
    move: [{positivity: "Il faut du courage pour mettre des mots dessus."}]
    offer: [{positivity: "Pouvoir le dire, ça compte déjà."}]
  positive_reinforcement:
    move: [{positivity: "Tu fais bien de ne pas le garder pour toi."}]
  cognitive_reframing:
    move: [{positivity: "Ce qu'on voit au pire moment n'est peut-être pas tout."}]
    offer: [{positivity: "Si un jour tu veux le regarder sous un autre angle, on pourra."}]
  psychoeducation:
    move: ["La tension use le sommeil, la patience et la concentration, alors le quotidien coûte plus que d'habitude."]
    offer: ["Ces choses-là fatiguent souvent plus qu'on ne croit."]
  problem_solving:
    move: [{advice: "Si tu veux, on peut découper tout ça et n'en regarder qu'un morceau."}]
    offer: [{advice: "Si tu veux qu'on cherche ensemble, dis-le-moi."}]
insight:
  trigger: ["J'ai remarqué que c'est souvent plus lourd quand on parle {topic}."]
  recovery_curve: [{positivity: "Si ça peut aider, tes creux se sont souvent apaisés après {span}, même si celui-ci peut prendre son temps."}]
  unusual: ["Ça semble plus lourd que d'habitude pour toi."]
  spans: {hours: quelques heures, day: environ un jour, days: quelques jours}
ask:
  start: ["Comment ça va ?", "Comment se passe ta journée ?"]
  plain: ["Tu veux m'en dire plus ?", "Et toi, comment tu vis ça ?", "Tu as envie d'en raconter un peu plus ?", "Qu'est-ce que ça te fait ?"]
  anything: ["Y a-t-il autre chose dont tu aimerais parler ?"]
  clarify: ["Tu peux m'en dire un peu plus ?", "Comment c'est, pour toi ?"]
  mild: ["Tu veux qu'on en parle ?", "Comment tu fais face ?", "Qu'est-ce qui te pèse le plus ?"]
  hurting: ["Qu'est-ce qui est le plus dur en ce moment ?", "De quoi as-tu le plus besoin, là ?"]
  gentle: ["Comment tu le vis aujourd'hui ?", "Aimerais-tu en parler ?"]
  direct: ["Qu'est-ce qui t'affecte le plus en ce moment ?"]
  grief: ["Aimerais-tu me confier un souvenir ?"]
  mistreatment: ["Es-tu en sécurité en ce moment ?"]
  glad: ["Qu'est-ce que ça te fait ?", "Qu'est-ce qui t'a le plus plu ?"]
  eased: ["Comment te sens-tu maintenant ?"]
  repair: ["Qu'est-ce qui te serait plus utile, là ?"]
  after_question: ["Qu'est-ce qui t'amène à te le demander ?", "Et toi, qu'en penses-tu ?"]
  after_advice: ["Est-ce que ça te parle ?"]
  about:
    plan: ["Comment tu te sens à cette idée ?"]
    goal: ["Où en es-tu pour l'instant ?"]
    work: ["Comment ça se passe pour toi ?"]
    home: ["Et ça te convient ?"]
    health: ["Comment te sens-tu de ce côté-là ?"]
    past: ["Comment tu l'as vécu ?"]
    worry: ["Tu y penses souvent ?"]
room:
  start: ["Commence par où tu veux."]
  plain: ["Dis-m'en plus si tu en as envie.", "Continue, s'il y a une suite.", "On a le temps, si tu veux poursuivre.", "Dis-en autant ou aussi peu que tu veux.", "Reprends quand tu veux."]
  gentle: ["Prends ton temps.", "Je suis là si tu veux en dire plus.", "Rien ne presse ici.", "Pas besoin que ce soit bien dit.", "On peut y aller doucement.", "On peut rester là-dessus aussi longtemps que tu veux."]
  no_pressure: ["Pas besoin d'en dire plus si tu n'en as pas envie.", "On va à ton rythme."]
  glad: ["J'en entendrais volontiers plus."]
  repair: ["Dis-moi ce qui m'a échappé, si tu veux, ou je peux juste écouter."]
  after_thanks: ["On peut continuer ou en rester là, comme tu veux."]
  after_pain: ["Je reste là si tu veux ajouter quelque chose."]
  after_advice: ["N'en garde que ce qui te sert."]
advice:
  grief: ["Je ne crois pas qu'il y ait une bonne façon de traverser ça. Ce qui t'aide à passer la journée suffit pour l'instant."]
  illness: ["Les soignants peuvent conseiller là où je ne peux pas, et on a le droit de leur faire répéter."]
  breakup: ["Ça aide souvent de remettre au lendemain les décisions et les messages importants, et de prévoir quelque chose pour les heures les plus dures."]
  betrayal: ["Tu n'as rien à décider tout de suite. Ça peut aider de voir ce que tu aurais besoin de savoir d'abord."]
  job_loss: ["Ça peut aider de vérifier tôt tes droits, et de limiter les recherches à un moment fixe de la journée."]
  mistreatment: ["Un service d'écoute confidentiel peut voir tes options avec toi, à ton rythme. En cas de danger, appelle les secours."]
  bullying: [{writing reaching_out: "Ça peut aider de noter ce qui s'est passé et quand, puis d'en parler à une personne de confiance qui peut agir."}]
  self_judgement: ["Tu pourrais répondre à cette pensée comme tu le ferais pour un proche, en t'en tenant aux faits."]
  panic: [{breathing: "Essaie d'expirer lentement, plus longtemps que tu n'inspires. Si c'est nouveau ou si tu as mal à la poitrine, demande une aide médicale."}]
  sleep: ["Si le sommeil ne vient pas, ça peut aider de te lever et de faire quelque chose d'ennuyeux sous une lumière douce."]
  debt: ["Ça aide en général de faire passer logement, nourriture et énergie d'abord, et de demander tôt un échéancier. Des services gratuits peuvent t'accompagner."]
  interview: ["Ça peut aider de répéter la première minute à voix haute et d'avoir deux ou trois exemples prêts."]
  exams: ["Tu pourrais choisir les deux sujets qui comptent le plus, te tester par courtes séances et protéger ton sommeil."]
  overwork: ["Ça peut aider de clarifier ce qui passe d'abord et ce qui peut attendre, et de garder une vraie pause par jour."]
  argument: ["Une fois le calme revenu, tu pourrais commencer par ce que tu souhaites entre vous, puis écouter son point de vue."]
  hard_conversation: ["Tu pourrais choisir un moment calme, dire l'essentiel en une phrase, puis ce dont tu as besoin."]
  isolation: [{reaching_out: "Un petit contact régulier, comme un appel ou un cours chaque semaine, fait souvent plus qu'un grand effort."}]
  motivation: ["Tu pourrais rendre le premier pas minuscule, quelques minutes, et t'arrêter là si tu veux."]
  boredom: ["Ça peut aider de donner un repère à demain, une petite chose à faire, à apprendre ou à aller voir."]
  anxiety: [{breathing: "Tu pourrais expirer plus lentement que tu n'inspires, une minute ou deux."}, "Ça peut aider de séparer ce que tu sais de ce que tu crains, et de ne t'occuper que du premier pour l'instant."]
  sadness: ["Ça peut aider de t'en demander peu aujourd'hui, et de faire une petite chose qui te réconforte d'habitude."]
  overwhelm: ["Tu pourrais choisir la seule chose qui compte aujourd'hui et laisser le reste attendre."]
  anger: ["Ça peut aider d'attendre un peu avant de répondre, puis de décider ce que tu veux demander."]
  shame: ["S'il y a quelque chose à réparer, tu pourrais faire juste ça et laisser le reste."]
  loneliness: [{reaching_out: "Tu pourrais envoyer un petit mot à quelqu'un que tu apprécies. Un bonjour suffit."}]
  uncertainty: ["Tu pourrais faire comme si tu avais choisi, pendant une journée, et voir ce que ça te fait."]
  any: ["Ça peut aider de trier ce qui dépend de toi, et de commencer par le plus petit.", {reaching_out: "Tu pourrais en parler à une personne de confiance, en précisant si tu veux des idées ou juste une oreille."}]
  gentle: ["J'irais doucement, une petite chose après l'autre plutôt que tout à la fois."]
  practical: ["Je n'en sais pas assez pour dire ce qui est le mieux. Tu peux commencer par ce qui compte le plus pour toi ici, et voir quelle option y répond."]
  no_more: ["Je n'ai pas de meilleure idée et je préfère ne pas en inventer. On peut continuer à y réfléchir ensemble."]
  topics:
    work: ["Ça peut aider de choisir la chose que tu voudrais le plus changer au travail, et de voir qui pourrait t'aider sur ce seul point."]
    study: ["Tu pourrais ne viser que le prochain travail à faire, et demander tôt à un prof quelles sont tes options."]
    money: ["Ça aide souvent de réunir les vrais chiffres et de voir ce qui tombe en premier. Des services gratuits peuvent le faire avec toi."]
    family: ["En famille, ça aide de choisir un moment calme et de n'aborder qu'une chose, en partant de ce que ça te fait."]
    romance: ["Ça peut aider de savoir d'abord de quoi tu as besoin, puis de le dire simplement à un moment calme."]
    friendship: [{reaching_out: "Entre amis, un message court et sincère fait souvent plus que d'attendre les mots parfaits."}]
    health: ["Ça vaut la peine d'en parler à un médecin, et de lui dire à quel point ça pèse sur tes journées."]
    self: ["Tu pourrais commencer tout petit : une chose par jour qui te fait du bien, en remarquant quand c'est un peu plus léger."]
questions:
  present: ["Oui, je suis là.", "Oui, je te lis toujours."]
  name: ["Je suis une IA, et tu peux m'appeler comme tu veux."]
  privacy: ["Ce que tu écris peut être conservé par qui gère ce service, donc je ne peux pas promettre que personne d'autre ne le verra. Tu peux me demander d'oublier quelque chose à tout moment."]
  may_talk: ["Bien sûr. Vas-y, par où tu veux."]
  help: ["Je vais faire de mon mieux. Dis-moi par où commencer."]
  abilities: ["Je peux écouter, t'aider à réfléchir et proposer une idée si tu en veux. Je suis une IA, je ne remplace pas un professionnel."]
  harm: ["Si quelqu'un risque d'être blessé, toi y compris, attends s'il te plaît et fais passer la sécurité d'abord."]
  medicine: ["C'est une question pour un médecin ou un pharmacien. Demande-leur avant de changer quoi que ce soit."]
  diagnosis: ["Je ne peux pas le savoir d'ici, mais un médecin le pourrait, et c'est une question légitime."]
  professional_help: [{therapy: "Si ça continue de te peser, ça vaut la peine d'essayer. Pas besoin d'être au plus mal pour ça."}]
  self_doubt: ["Traverser un moment difficile ne veut pas dire que quelque chose cloche chez toi."]
  blame: ["Je ne connais qu'une partie de l'histoire, mais quand on a mal, on prend souvent plus que sa part de faute."]
  normal: ["Chacun réagit à sa façon, et les émotions n'ont pas à se mériter. S'il s'agit de santé, un médecin en dira plus que moi."]
  future: ["Je ne peux pas savoir comment ça va évoluer, et je ne ferai pas semblant. Ne pas savoir, c'est dur."]
  their_mind: ["Je ne peux pas lire dans la tête des autres, et c'est dur de devoir deviner."]
  decision: ["Tu en sais plus que moi, donc je ne choisirai pas à ta place, mais on peut peser le pour et le contre."]
  why_me: ["Je ne sais pas pourquoi, et il n'y a peut-être pas de réponse juste."]
  opinion: ["Je n'en vois qu'une partie, alors je me fierais plus à ton ressenti qu'au mien."]
  puzzled: ["Pardon, ce n'était pas clair, et j'ai peut-être mal compris."]
  unknown: ["J'aimerais avoir une bonne réponse, mais je n'en ai pas.", "Je ne sais pas, et je préfère ne pas deviner."]
  unclear: ["Je n'ai peut-être pas compris la question. Si tu la poses autrement, je réessaie.", "Je ne sais pas trop comment répondre à ça, et je préfère ne pas deviner."]
social:
  greeting: ["Bonjour.", "Salut, je suis là."]
  how_are_you: ["C'est gentil de demander. Je suis là, avec du temps pour t'écouter."]
  thanks: ["Je t'en prie.", "De rien.", "Quand tu veux."]
  apology: ["Pas besoin de t'excuser.", "Il n'y a pas de mal."]
  asks_if_real: ["Je suis une IA, pas une personne. Je peux écouter et t'aider à réfléchir, mais je ne remplace ni tes proches ni un professionnel."]
  asks_about_companion: ["Je suis une IA, je n'ai donc ni vie ni goûts à moi."]
  asks_general_question: ["Je n'ai pas de réponse fiable, et je préfère ne pas deviner.", "Je ne sais pas, et je ne veux rien inventer."]
  cannot_answer: ["Si tu me poses la question, je ne sais pas, et je ne le trouve pas dans ce que tu m'as dit."]
  insults_companion: ["Je suis désolé. Il m'arrive de me tromper."]
  helped: ["Tant mieux."]
  did_not_help: ["Je suis désolé que ça n'ait pas aidé."]
  no_advice: ["Compris, pas de conseils. Je t'écoute, c'est tout."]
  parting: ["Merci pour cet échange."]
  farewell: ["Prends bien soin de toi.", "Au revoir, prends soin de toi."]
boundary:
  leave_alone: ["Compris, je laisse ce sujet de côté.", "Bien sûr, on laisse ce sujet."]
  stop: ["Compris, j'arrête."]
  kept: ["Je m'y tiendrai désormais."]
  not_kept: ["Rien n'est enregistré en ce moment, donc il faudra peut-être me le redire."]
plan:
  opening: Voici ton plan de sécurité.
  warning_signs: "Tes signes d'alerte : {entries}."
  coping_steps: "Ce qui t'aide : {entries}."
  people: "Qui contacter : {entries}."
  reasons: "Tes raisons de continuer : {entries}."
  none: Je ne trouve pas de plan de sécurité enregistré. Tu peux en créer un dans « Safety plan », avec tes signes d'alerte, ce qui t'aide, qui contacter et tes raisons de continuer.
memory:
  answer:
    vague: ["Oui, il en a déjà été question, mais je ne peux pas entrer dans les détails ici."]
    topic: ["On a parlé {topic} {when}, mais je ne peux pas entrer dans les détails ici."]
    label: ["Tu as enregistré {label} {when}, mais je ne peux pas le répéter ici."]
    exact: ["Voici {label}, mot pour mot : {quoted}"]
    quote: ["{when}, tu m'as dit : {quoted}"]
    note: ["{when}, j'ai noté : {quoted}"]
    other: ["{when}, {speaker} a dit : {quoted}"]
  more:
    quote: ["Tu as aussi dit : {quoted}"]
  guess:
    exact: ["Sans certitude, c'est peut-être {label} : {quoted}"]
    quote: ["Sans certitude, le plus proche est ce que tu m'as dit {when} : {quoted}"]
    note: ["Sans certitude, le plus proche est ce que j'ai noté {when} : {quoted}"]
    other: ["Sans certitude, le plus proche est ce qu'a dit {speaker} {when} : {quoted}"]
  doubt:
    quote: ["Je ne sais pas si tu me l'as dit. Le plus proche est ce que tu as dit {when} : {quoted}"]
    note: ["Je ne sais pas si tu me l'as dit. Le plus proche est ce que j'ai noté {when} : {quoted}"]
    other: ["Je ne sais pas si tu me l'as dit. Le plus proche est ce qu'a dit {speaker} {when} : {quoted}"]
  mention:
    vague: ["Je crois qu'il a déjà été question de quelque chose de semblable."]
    topic: ["Je me souviens qu'on a aussi parlé {topic} {when}."]
    label: ["Tu m'as confié {label}, et tu peux me le demander quand tu veux."]
    exact: ["Si ça peut aider, voici {label} : {quoted}"]
    quote: ["Au cas où ce serait utile, tu m'as dit {when} : {quoted}"]
    note: ["Au cas où ce serait utile, j'ai noté {when} : {quoted}"]
  opener:
    vague: ["Quand on s'est parlé, quelque chose t'occupait l'esprit."]
    topic: ["{when}, on a parlé {topic}."]
    quote: ["{when}, tu m'as dit : {quoted}"]
    note: ["{when}, j'ai noté : {quoted}"]
  labels: {grounding_phrase: ta phrase d'ancrage, communication_script: le texte que tu as préparé, coping_strategy: ce qui t'aide, other: ce que tu voulais garder}
  topics: {work: du travail, study: de tes études, money: d'argent, family: de la famille, romance: de relations, friendship: d'amitié, health: de santé, self: de ce que tu ressens, everyday: du quotidien}
  falls_on: D'après mes calculs, c'est vers le {day}.
  changed_since: Ça a changé depuis.
  never_told: ["Je ne trouve rien à ce sujet ; tu ne me l'as sans doute pas dit.", "À ma connaissance, tu ne me l'as pas dit."]
  unavailable: Je n'ai pas accès à ma mémoire pour le moment, et je ne veux pas deviner. Redemande-moi dans un instant.
  memory_off: La mémoire est désactivée pour toi, donc je ne peux pas chercher. Tu peux l'activer dans les réglages.
  withheld: Je ne peux pas le répéter ici. Tu peux voir tout ce que je garde dans ta liste de souvenirs.
  remembered: ["D'accord, je m'en souviendrai.", "C'est noté, je m'en souviendrai."]
  remembered_exactly: ["Je m'en souviendrai mot pour mot. Demande-le-moi quand tu veux."]
  cannot_remember: Je n'enregistre rien en ce moment, donc je ne pourrai pas m'en souvenir plus tard.
  forgotten: C'est fait. Je l'ai oublié, et j'ai effacé les mots qui s'y rapportent.
  forgotten_everything: C'est fait. J'ai oublié tout ce que tu m'as dit.
  forgotten_aside: J'ai aussi oublié ce que tu m'as demandé d'oublier.
  removed: ["Cela faisait 1 souvenir.", "Cela faisait {count} souvenirs."] # One, then several.
  for_good: C'est définitif.
  nothing_found: Je n'ai rien trouvé à ce sujet, donc rien n'a été effacé. Dis-le autrement et je chercherai à nouveau.
  ambiguous: Plusieurs choses pourraient correspondre, donc rien n'a été effacé. De laquelle parles-tu ? Redemande-moi de l'oublier, avec un détail ou deux.
  needs_confirmation: Cela effacerait tout ce que tu m'as dit, sans retour possible. Tu confirmes ? Dis oui et je le fais.
  cancelled: D'accord, je n'ai rien effacé. Tout est comme avant.
  cannot_forget: Je n'ai pas accès à ma mémoire pour le moment, donc rien n'a encore été effacé. Redemande-moi dans un instant.
outreach:
  first: ["Bonjour, et bienvenue. De quoi as-tu envie de parler ?"]
  first_unasking: ["Bonjour, et bienvenue. Commence par où tu veux."]
  hello: ["Bonjour, te revoilà.", "Bonjour à nouveau."]
  plain: ["Comment vas-tu aujourd'hui ?", "Comment ça s'est passé, ces derniers temps ?"]
  leave_open: ["On peut y revenir ou partir d'autre chose, comme tu veux."]
  ask:
    passed: ["Comment ça s'est passé, si tu as envie d'en parler ?"]
    today: ["Si je ne me trompe pas, c'est aujourd'hui. Comment te sens-tu ?"]
    near: ["Je crois que ça approche. Comment te sens-tu ?"]
    goal: ["Où en es-tu ?"]
    open: ["Tu veux y revenir, ou parler d'autre chose ?"]
  check_in:
    gentle_unresolved_followup: ["Juste un petit mot. Si tu as envie de parler, c'est quand tu veux."]
    coping_strategy_checkin: [{advice: "Un petit rappel de prendre un moment pour toi aujourd'hui, si tu peux."}, "Juste un bonjour, sans pression. Pas besoin de répondre."]
    goal_progress_checkin: ["Un petit bonjour. Si tu veux raconter où en sont les choses, c'est quand tu veux."]
    soft_return: ["Juste un bonjour. Pas besoin de répondre."]
dates:
  today: aujourd'hui
  yesterday: hier
  this_year: le {day} {month}
  earlier: le {day} {month} {year}
  in_full: "{weekday} {day} {month}"
  first: 1er
  months: [janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre]
  weekdays: [lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche]
marks: {quote: "« {words} »", stop: ".", comma: ", "}
