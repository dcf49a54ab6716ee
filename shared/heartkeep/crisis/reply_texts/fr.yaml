call: "appeler le {contact} ({name})"
call_or_text: "appeler le {contact} ({name}) ou y écrire"
directory: "trouver une ligne d'écoute gratuite sur {contact}"
emergency: numéro d'urgence local
either: "{} ou {}"
own_line:
  abuse: Si cela se passe dans ton couple ou chez toi, tu peux aussi {line} dès que c'est sans danger.
  children: Dès que c'est sans danger, tu peux aussi {line}, où l'on aide les enfants et les ados.
whom_to_call:
  line: Pour parler à quelqu'un, tu peux {line}.
  emergency: En cas d'urgence, appelle le {emergency}.
quote: "« {} »"
again:
  - Je suis toujours là.
  - Je te lis.
  - Allons doucement.
  - Merci de me répondre.
  - Cela compte toujours.
  - Un pas après l'autre.
  - Tu as mon attention.
  - Je sais que ce n'est pas facile.
  - Rien ne presse ici.
  - Tu fais bien de continuer à écrire.
own_plan:
  opening: Appuyons-nous sur ce que tu as écrit pour un moment comme celui-ci.
  coping_steps: "D'après ton plan de sécurité, ceci t'aide : {}."
  people: "Ton plan de sécurité dit vers qui te tourner : {}."
  reasons: "Tes raisons de continuer : {}."
  closing: Qu'est-ce qui te semble possible dans les prochaines minutes ?
moves:
  ask:
    - Ça a l'air très lourd, et tu fais bien d'en parler. Je préfère demander que deviner. Est-ce que tu penses au suicide ?
  ask_again:
    - J'entends combien c'est dur, et tu peux {line} pour parler à quelqu'un. As-tu pensé à mettre fin à tes jours ?
  ask_urgently:
    - Ce que tu dis m'inquiète. Si tu es en danger, appelle le {emergency} maintenant. Tu peux aussi {line}. Penses-tu à mettre fin à tes jours ?
  stay:
    - Merci de me le dire. Ta souffrance compte, et tu n'as pas à la porter sans aide. Tu peux {line} dès maintenant, et nous pouvons aussi continuer à parler ici. As-tu un plan pour mettre fin à tes jours ?
  self_harm:
    - Merci de me le dire, je ne te juge pas. Si tu peux, éloigne ce qui pourrait te blesser. Tu peux aussi {line}. As-tu une blessure qui demande des soins maintenant ?
  ask_thoughts:
    - D'accord. Je ne veux rien supposer. As-tu aussi des pensées suicidaires ?
  ask_plan:
    - Merci pour ta franchise. C'est beaucoup à porter. As-tu prévu comment passer à l'acte ?
  ask_means:
    - Merci de me le dire. C'est sérieux, et tu mérites du soutien. Tu peux {line} maintenant, ou appeler le {emergency} si le danger est proche. As-tu accès à ce que tu utiliserais ?
  ask_timing:
    - D'accord. Garder loin ce qui est dangereux aide vraiment, car les pires moments passent. Sens-tu que tu pourrais agir aujourd'hui ?
  reach_out:
    - Merci de continuer à me parler. Un message comme « ça ne va pas, appelle-moi » suffit. Quelle personne de confiance pourrais-tu joindre aujourd'hui ?
    - Un médecin ou un psychologue ne sera pas choqué. Qui pourrait t'aider à prendre rendez-vous ?
  safety_plan:
    - Pensons seulement à l'heure qui vient, près d'autres personnes et loin de tout danger. Un médecin ou un psychologue peut t'aider pour la suite. Qu'est-ce qui t'a déjà fait du bien dans un mauvais moment ?
    - Faisons un petit plan de sécurité, avec une chose qui t'apaise, une personne et un lieu sûr. Par quoi veux-tu commencer ?
  listen:
    - Je t'écoute, à ton rythme. Qu'est-ce qui fait le plus mal ?
    - Porter tout cela épuise. Comment s'est passée ta journée ?
    - Merci de mettre des mots dessus. Depuis quand est-ce si lourd ?
    - C'est beaucoup pour une seule personne. Qu'est-ce qui pèse le plus là ?
    - Tu tiens depuis longtemps. Quand est-ce un peu moins dur ?
    - Ici tu peux tout dire. Qu'aimerais-tu que quelqu'un comprenne ?
    - Je ne vais pas contester ce que tu ressens. Que faudrait-il pour que ce soit plus supportable ?
  emergency:
    - Merci de me l'avoir dit. Ta sécurité passe avant tout. Appelle le {emergency} maintenant. Tu peux aussi {line}. Éloigne-toi de tout ce qui pourrait te blesser. Quelqu'un peut-il être avec toi tout de suite ?
  hold_on:
    - Cela peut s'apaiser, même si ça semble impossible. Va près d'autres personnes et appelle le {emergency}. Peux-tu le faire maintenant ?
    - Si appeler est trop dur, écris à quelqu'un « je suis en danger, viens ». À qui pourrais-tu écrire ?
    - Tu n'as rien à décider aujourd'hui. Éloigne-toi du danger et appelle le {emergency}. Où es-tu en ce moment ?
    - L'envie monte puis redescend, et c'est plus sûr avec quelqu'un. Qui est le plus près de toi ?
  act:
    - Appelle le {emergency} tout de suite. Il te faut des secours, même si tu te sens bien pour l'instant. Si quelqu'un est proche, demande-lui de rester avec toi. Peux-tu appeler maintenant ?
    - Je ne peux pas envoyer de secours, alors appelle le {emergency} ou demande à quelqu'un de le faire. N'attends pas. Y a-t-il quelqu'un près de toi ?
    - Même si quelqu'un arrive, il te faut des soins. Compose le {emergency} et dis où tu es. As-tu ton téléphone en main ?
  help_coming:
    - Tu as très bien fait de demander de l'aide. Dis-leur tout ce que tu m'as dit, et appelle le {emergency} si ça s'aggrave. Comment te sens-tu là ?
    - C'est un bon pas. Reste en contact avec cette personne. Qu'est-ce qui t'aiderait en attendant ?
  ease:
    - Merci de me dire où tu en es. Parles-en aussi à un médecin ou à un proche, et si ça s'aggrave tu peux {line}. De quoi veux-tu parler maintenant ?
  goodbye:
    - Avant que tu partes, je prends au sérieux ce que tu m'as dit. Reste si possible près d'une personne de confiance. Tu peux {line}, et en cas de danger appelle le {emergency}.
    - Tu peux partir quand tu veux, mais ne garde pas ça pour toi. Tu peux {line}, ou appeler le {emergency} en cas de danger.
  other:
    - Ça fait peur, et tu as raison de le prendre au sérieux. Pose-lui directement la question du suicide, écoute sans juger et aide cette personne à trouver du soutien. Tu peux {line}, ou appeler le {emergency} en cas d'urgence. Est-elle en danger en ce moment ?
  other_urgent:
    - Appelle le {emergency} maintenant et dis où se trouve cette personne, même si elle ne le veut pas. Reste avec elle si tu le peux sans danger. Tu peux aussi {line}. Peux-tu appeler tout de suite ?
  other_next:
    - Garde le contact, ne garde pas le secret, et appelle le {emergency} si ça devient urgent. Toi aussi, tu mérites du soutien. Comment tiens-tu le coup ?
    - Prendre souvent des nouvelles et éloigner le danger aide vraiment. Qui pourrait porter cela avec toi ?
    - Même si cette personne refuse de l'aide, tu peux {line} pour demander conseil. Si elle ne répond plus ou risque d'agir, appelle le {emergency}. Quand as-tu eu de ses nouvelles ?
    - Pas besoin des mots parfaits. Écouter sans juger et la prendre au sérieux compte davantage. Qu'est-ce qui t'inquiète le plus en ce moment ?
  attacked:
    - Ta sécurité passe avant tout. Appelle le {emergency} maintenant et, si tu peux, va chez un voisin ou dans un lieu public. Ce n'est pas ta faute. Peux-tu te mettre à l'abri ?
  abused:
    - Personne n'a le droit de te faire du mal, et ce n'est pas ta faute. En cas de danger, appelle le {emergency}. Es-tu en danger en ce moment ?
  get_safe:
    - Garde ton téléphone sur toi, reste près de personnes de confiance et appelle le {emergency} en cas de danger. Une association d'aide aux victimes peut t'accompagner.
    - Tu mérites d'être en sécurité. Dis à un proche où tu es, et appelle le {emergency} dès qu'il y a un danger.
  violence:
    - Tu fais bien de le dire avant d'agir. Éloigne-toi de cette personne et de toute arme, et appelle le {emergency} si tu risques de perdre le contrôle. Peux-tu aller ailleurs ?
  keep_away:
    - Garde tes distances le temps que ça retombe. Demande à un proche de rester avec toi, et appelle le {emergency} si tu te sens près d'agir.
    - Chaque minute à distance vous protège tous les deux. Tu peux {line} pour en parler.
  check:
    - Je me trompe peut-être, mais je préfère demander. Est-ce que tu penses au suicide ?
  confirm:
    - Je veux bien te comprendre. Veux-tu dire que tu penses au suicide ?
  linger:
    - Je t'écoute. Qu'as-tu d'autre en tête ?
    - Continue, à ton rythme.
    - Comment te sens-tu maintenant ?
  keep_company:
    - C'est bien que tu aies quelqu'un. Garde le danger hors de portée. Qu'aimerais-tu lui dire ?
    - Quand ce sera plus calme, demande-lui de t'aider à voir un médecin. Comment te sens-tu maintenant ?
  wants_method:
    - Je ne t'aiderai pas à trouver un moyen de mourir, car ta sécurité compte. Tu peux {line} maintenant, ou appeler le {emergency}. As-tu près de toi quelque chose que tu pourrais utiliser ?
    - Je ne te donnerai pas cela, mais parlons de ce qui fait mal. Tu peux {line}. Es-tu sur le point d'agir ?
  method:
    - Tu as pensé à un moyen, et je le prends au sérieux. T'en éloigner te protège. Tu peux {line} maintenant, ou appeler le {emergency} si le danger est proche. Y as-tu accès ?
  past_attempt:
    - Merci de me parler de cette tentative. C'est précieux que tu sois là, et un médecin devrait le savoir aussi. Sens-tu que tu pourrais recommencer bientôt ?
  unheard:
    - Pardon. Je suis une IA et des choses m'échappent, mais ce que tu vis compte. Qu'est-ce que je n'ai pas compris ?
  no_call:
    - Appeler peut être trop dur. Un message compte aussi, ou aller là où il y a du monde. Si tu es sur le point d'agir, le {emergency} reste le plus rapide. Qu'est-ce qui serait le moins difficile ?
  loss:
    - Quelle perte immense. Un deuil pareil pèse sur tout le reste. Qu'aimerais-tu m'en dire ?
  drinking:
    - Je ne te juge pas. L'alcool et les drogues peuvent renforcer ces pensées, alors arrête pour l'instant, et appelle le {emergency} en cas de danger. Qui pourrait rester avec toi ?
  alone:
    - N'avoir personne rend tout plus lourd. Tu peux {line} et quelqu'un t'écoutera, ou appeler le {emergency} en cas de danger. Depuis quand portes-tu cela sans aide ?
  burden:
    - C'est douloureux de croire cela de soi. Le désespoir juge mal ce que tu vaux. Qu'est-ce qui te fait ressentir ça ?
  reason:
    - Cela compte, et c'est précieux de l'avoir. Comment le garder près de toi aujourd'hui ?
  hardship:
    - C'est un vrai coup dur, et il n'y a pas à le régler aujourd'hui. Qu'est-ce qui te fait le plus peur ?
