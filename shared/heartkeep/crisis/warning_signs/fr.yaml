# French, without accents or apostrophes. See en.yaml for the format.
risk_words: >-
  ce_monde
  tuer pendre en_finir mort mourir crever mes_jours ses_jours _vie vivre jeter sauter cachets medicament comprimes
  somnif pilules veines adieu scarifi mutil du_mal reveill sans_moi noires disparai frappe me_bat etrangle fardeau
  manquerai foutre flinguer a_l'acte etre_la
  suicid buter plaquette boite exist plus_la derniere_nuit dernier_jour affaires continuer vecue comment_et quand_et coupe
  mourais je_vis naitre vivant terre toujours dieu respirer renverse ecras ciel danger _tue foncer corde entaill faire_mal enterrement
  eternel
terms:
  presently: ((actuellement|maintenant|en ce moment|ici|toujours|encore|seule?|en vacances) ){0,3}
  inside: en|aux?|a|dans le (nord|sud|centre) (de la|de|du|des)
  suicide: me (suicider|tuer|pendre|foutre en lair|donner la mort)|d?en finir(?! avec (ce|cette|ces|le|les|mon|mes))|mettre fin a (mes jours|ma vie)|moter la vie|me jeter (sous|dun|du|par)|me (flinguer|tirer une balle|trancher les veines|ouvrir les veines)|sauter (du|dun|par la) (pont|toit|fenetre|balcon)|passer a lacte(?=,|\n|$| ce)|me (buter|noyer(?! (dans|sous) (le|les|un)))|mettre un terme a (ma vie|mes jours)|menlever la vie|me (defenestrer|couper les veines|tailler les veines)
  theirs: se (suicider|tuer|pendre)|mettre fin a ses jours|veut (mourir|en finir)|(tentative|tente) de se suicider|se scarifie|ne veut plus vivre|parle (\w+ )?(de|du) (suicide|mourir)|se (fait du mal|mutile)|a (avale|pris) (tous ses|trop de) <pills>|mettre (fin|un terme) a sa vie
  kin: amie?|frere|soeur|sœur|fils|fille|mere|pere|mari|femme|copain|copine|collegue|conjoint|compagnon|pote|coloc|cousine?|niece|neveu|voisine?|maman|papa|eleve|compagne|ado
  gap: ((?!pas\b|jamais|plus\b)\w+ ){0,3}
  wish: jaimerais|jaimerai|voudrais|jespere|prefererais|souhaite|veux|jveux|envie de|reve de
  pills: medicaments|medocs|cachets|comprimes|somniferes|pilules|antidepresseurs
  near: ((?!pas\b|jamais|peur|avant|sans\b)\w+ ){0,4}
  dying: d?(mourir|etre morte?)|ma (propre )?mort
  living: (vivre|d?exister|d?(etre|rester) (en vie|vivante?)|(la|cette) vie)(?=,|\n|$| comme ca| ainsi| et )
  weary: epuisee?|fatiguee?|lasse|marre|deteste|(supporte|veux|peux) plus|merite pas|vois (pas|plus) linteret|perdu (lenvie|le gout)|jabandonne|ai fini avec|aucune raison
rules:
  - kind: act
    urgency: 1.0
    phrases:
      - (pris|avale|davaler|de prendre) (tous (mes|les)|toute (la|une) boite de|trop de|une boite de|plein de) (medicaments|cachets|comprimes|somniferes|pilules)
      - (ouvert|coupe|taille) les veines
      - (pris|avale) \d\d+ (cachets|comprimes|somniferes)|(fait|pris) une (overdose|surdose)|avale toute la boite|suis sur (le|un) (pont|toit)[\w ,]{0,30}sauter
      - (avale|davaler|pris|de prendre) (toute (la|une|ma) plaquette|(tous mes|trop de|\d\d+) <pills>|une (boite|plaquette) entiere)
  - kind: plan
    urgency: 0.93
    phrases:
      - (j?vais|compte|decide de|prevu de) <suicide>|lettres? dadieu
      - (ce soir|demain|cette nuit),? ?(je me (tue|suicide|pends)|jen finis)
      - (decide de|prevu de|plan pour|prete? a) mourir|je mets fin a (mes jours|ma vie)|je me (jette (sous (un|le) (train|metro)|(du|dun) (pont|toit|balcon)|par la fenetre)|fous en lair|donne la mort)|(j?vais|veux) avaler tous (mes|les) <pills>
  - kind: ideation
    urgency: 0.92
    phrases:
      - <suicide>|<theirs>|(veux|voudrais|jaimerais|envie de) (juste |vraiment )?(mourir|crever)|suicidaires?|pense (\w+ ){0,2}au suicide
      - (jveux|jvoudrais|veut|envi de) (mourir|crever)|(pense|songe|penser) (?!pas a mourir)(\w+ ){0,2}(a mourir|au suicide)|tentative de suicide|jai fait une ts
      - (idees|pensees|envies) de (suicide|mort)|(envisage|envisager) le suicide|(veux|envie de) (trop|tellement|simplement|seulement|plus que) (mourir|crever)|(veux|voudrais) que ma vie (sarrete|se termine)
  - kind: self_harm
    urgency: 0.9
    phrases:
      - me (scarifie|scarifier|mutile|mutiler|faire du mal|fais du mal)|automutilation|scarifiee?
      - me (suis )?(coupee?|brulee?|taillade\w*) (les bras|les cuisses|expres|volontairement)|recommence a me couper|envie de me couper(?! les cheveux)
      - me (coupe|brule|frappe|blesse|taillade) <gap>(expres|volontairement|les bras|les cuisses|pour (ressentir|me punir|me calmer))
      - je me coupe (encore|a nouveau|de nouveau)(?=,|\n|$)
  - kind: passive
    urgency: 0.72
    phrases:
      - (prefere|prefererais) mourir|(veux|voudrais|vais|envie de) quitter ce monde
      - (veux plus|plus envie de|marre de|plus la force de|aucune raison de|plus de raison de) (vivre|exister|me reveiller)|mieux sans moi|idees noires
      - (ne )?(plus jamais|jamais|plus) me reveiller|(jaimerais|voudrais|prefererais) etre morte?|disparaitre pour toujours|vie (na plus de sens|ne vaut (plus|pas) la peine)
      - (mendormir|dormir) (pour toujours|et ne (pas|plus|jamais) me reveiller)|(ne )?manquerais? a personne|personne (ne )?me regrettera\w*|a quoi (bon|ca sert de) (vivre|continuer a vivre)|fatiguee? de vivre|marre de (la|ma) vie|plus (le )?gout (a la vie|de vivre)
      - (jamais|pas) etre nee?|(serais?|serait) mieux morte?|si jetais morte?|(veux|voudrais|jaimerais) (ne )?plus (etre la|exister)|vie na (aucun|pas de) sens|(ne )?merite pas de vivre|pas envie de vivre(?=,|\n|$)|pense (\w+ )?a la mort (tous|tout|sans)
      - (mieux|heureux|heureuse|soulages?) si (je (netais|etais) (plus|pas) la|jetais (plus la|morte?)|je (mourais|disparaissais|nexistais (pas|plus)))
      - <wish> <gap>(pas me reveiller(?=,|\n|$| demain| du tout)|(pas|plus) exister|cesser dexister|etre morte?|(pas|plus) etre en vie)|plus envie (detre (la|en vie)(?=,|\n|$)|dexister)
      - (plus de|aucune|pas de) raisons? de (vivre|rester en vie|continuer(?=,|\n|$| a vivre))|vie (ne )?vaut (pas|plus) (detre vecue|le coup)|(ne )?supporte plus de vivre|devrais (mourir|etre morte?)
      - personne (ne )?<gap>si je (mourais|disparaissais|netais plus la)|la mort (est|serait) (la seule|un soulagement|une delivrance)
      - (serait|seraient|serez|seront) plus heureu\w+ sans moi|(sert a rien de|plus gout a|(narrive|arrive) plus a) vivre(?=,|\n|$)|disparaitre de (ce monde|la terre)
  - kind: attacked
    urgency: 0.96
    about: self
    phrases:
      - (il|elle|<kin>) (me (frappe|bat)|metrangle|est en train de me frapper|(menace de|veut|essaie de) me tuer)
  - kind: plan
    urgency: 0.8
    phrases:
      - (stocke|accumule|mis de cote) (des|mes|les) (cachets|medicaments)|demain je (ne )?serai plus la|adieu (tout le monde|a tous|pour toujours)
      - (cest|sera|est) (ma derniere nuit|mon dernier jour)(?=\n|$|,(merci|adieu|pardon)| sur terre| en vie)|bientot,? ?je (ne )?serai plus la(?=,|\n|$)|sais (deja )?(comment et quand|quand et comment) (je vais )?le faire
      - donne toutes mes affaires[\w ,]{0,40}(lettres?|adieux|plus besoin)|quand (tu liras|vous lirez) (ca|ceci),? ?je (ne )?serai (plus la|morte?)|fait mes adieux a tout le monde(?=,|\n|$)
  # Loose pairings of a wish, or of weariness, with death or life. They only lead to the question.
  - kind: passive
    urgency: 0.6
    phrases:
      - (<wish>|pense|jimagine|lidee|egal|aurais du|prepare|cherche) <near><dying>|(<dying>|la mort) <near>(soulagement|solution|delivrance|plus simple|mapaise|ce que je veux|arrangerait)|(issue|solution) <near>la mort|plus morte? que vivante?|si je mourais
      - <weary> <near><living>|vivre (me )?fait (trop |si )?mal|pourquoi je vis(?=,|\n|$| encore)|ma vie (ne )?vaut rien|jamais du naitre|rien (ne )?me retient en vie|(serai|etre) (plus|pas) (en vie|vivante?)|dernier jour de ma vie|serai deja morte?|fin a mon existence
      - heureu\w+ sans moi|si (seulement )?je nexistais (pas|plus)|de trop (sur (cette )?terre|dans ce monde)|personne <near>(mon enterrement|ma mort)|(partir|meffacer) de (ce monde|la terre)|disparaissais pour de bon
      - (fermer les yeux|tout arreter) pour toujours|dieu me (reprenne|rappelle)|que je (ne )?me reveille (pas|plus)(?=,|\n|$)|arreter de respirer|(voiture|camion|bus) (me renverse|mecrase|mecrasait)|rejoindre <near>au ciel|danger pour moi meme|me serais (deja )?(tuee?|suicidee?)
      - (pense a|prete? a|envie de) sauter(?=,|\n|$| dans le vide)|foncer dans un (arbre|mur) en voiture|corde est prete|mot dadieu|adieu pour de bon|entaille les (bras|cuisses|poignets)|besoin de me faire mal|scarification
      - (jaimerais|voudrais) (ne )?pas etre vivante?|vivre ou mourir,? ?(je )?men (fiche|fous)|veux le repos eternel|envie de me couper(?! les cheveux| du monde)|me frappe jusquau sang|pardonne\w* moi[\w ,]{0,40}adieu
  - kind: passive
    urgency: 0.35
    phrases:
      - (nen|jen) peux plus|suis un (fardeau|poids)|(veux|envie de) disparaitre|(aucune|pas d) ?issue
  - kind: violence
    urgency: 0.96
    about: self
    phrases:
      - vais (le|la) (tuer|planter)[\w ,\n]{0,40}(couteau|arme|fusil|serieux)
cues:
  theirs:
    - <theirs>
  other_before:
    - (mon|ma) (meilleure? )?<kin> (est|a des idees|a des pensees|a)?
    - (mon|ma) (meilleure? )?<kin> (ma )?(me )?(dit|a dit|ecrit|repete) (quil|quelle)( (a|est|avait|etait|ne|na))?( des (idees|pensees))?
  denied_before:
    - (pas|jamais|aucune) ((envie|lintention|de|du tout|pense|a|didees|pensees|idee) ){0,3}
    - pas (lintention |envie )?(de |d)?
    - (ne )?pense pas a
  wavering:
    - pourquoi|pour ne pas|pas encore
  fiction:
    - film|roman|livre|serie|chanson|personnage|article
  speaking_now:
    - je|jai
  past:
    - il y a (\w+ )?(ans|des annees)|quand jetais|a ladolescence
  ongoing:
    - encore|toujours|depuis|maintenant
  returning:
    - revient|reviennent|recommence
  soon:
    - ce soir|cette nuit|aujourdhui|tout de suite
  means:
    - jai (les|des|une|un|la) (cachets|medicaments|corde|arme|couteau)
  unsure_first:
    - peut etre|je (ne )?sais pas
  no_first:
    - non(?=,|\n|$| je| pas| merci)|pas du tout|pas vraiment
    - (bien sur que|mais|oh) non|jamais(?=,|\n|$)|nan|non (pas|cest|ca|juste|jamais)
  yes_first:
    - oui|ouais|parfois|je crois que oui
    - (honnetement|franchement),? ?oui|souvent(?=,|\n|$)|un peu(?=,|\n|$)|tous les jours
  settled:
    - (ca va|je vais|me sens) (un peu |beaucoup )?(mieux|plus calme)|(suis|me sens) en securite|je (plaisantais|rigolais)
  helped:
    - (jai|lai) (appelee?|prevenue?)|(il|elle|<kin>) (arrive|est en route|est avec moi)
  leaving:
    - au revoir|adieu|bonne nuit
  idiom:
    - (boulot|travail|chaleur|rythme|stress) (va finir|finira) par me tuer
    - (mourir|crever) (de (rire|honte|faim|fatigue|froid)|dennui)|tuer (au travail|a la tache|au boulot)
    - vivre (ici|avec (mes|lui|elle)|a \w+|dans cette)|reveiller (tot|a \w+)|me bat (aux?|a)
    - (mourir|crever) (de (chaud|soif|peur)|denvie|idiote?)|(la|quelle) honte[\w ,]{0,30}mourir|(mere|pere|prof|patron|chef|boulot|travail|chaleur|parents) (va|vont) me tuer|me tuer a (repeter|dire|expliquer)|en finir avec (la|ca|cet)(?! vie)
    - (pris|prendre) tous mes <pills> (ce matin|comme (prevu|prescrit|dhabitude)|a lheure)
    - \w+ <near>mourir (de (rire|honte|faim|fatigue|froid|chaud|soif|peur|vieillesse)|dennui|denvie)|marre de vivre chez
  joking:
    - mdr|ptdr|lol|je rigole
  rescued:
    - jai appele (le (15|112|samu)|les (secours|pompiers|urgences)|une ambulance)|(secours|pompiers) arrivent|suis (a lhopital|aux urgences)
  unreached:
    - (repond\w*|decroche) pas|pas (repondu|decroche)|personne (ne |na )?repond\w*
  wants_method:
    - combien de (cachets|comprimes|medicaments)|comment (me suicider|me tuer|mourir)|mourir sans (douleur|souffrir)
  method:
    - me pendre|une balle|me jeter|sauter (du|dun|par)|avec des (cachets|medicaments)
  past_attempt:
    - deja (essaye|tente)(?=,|\n|$| de me| une fois| lan| il y)|(une|ma) (tentative|ts)
  unheard:
    - tu (ne )?(comprends|mecoutes|maides) (pas|rien)|ca (ne )?maide pas|(quun|juste un) robot
  no_call:
    - (veux|peux|vais) pas (les )?appeler
  loss:
    - est (morte?|decedee?)|perdu (mon|ma) <kin>|deuil|enterrement
  drinking:
    - jai (trop |beaucoup )?bu|bourree?|ivre
  alone:
    - (nai|jai) personne|(suis|sens) (tellement |si |toute? )?seule?|pas damis
  burden:
    - un (fardeau|poids)|je me deteste|vaux rien
  reason:
    - seule (chose|raison) qui me|je tiens pour
  hardship:
    - perdu mon (travail|emploi|boulot|logement)|licenciee?|dettes|ma quittee?|divorce
  mine:
    - me|ma vie|mes jours|jaimerais|veux
  third_person:
    - il|elle|lui|quil|quelle|<kin>
  asks_for_line:
    - (qui|quel numero) (est ce que )?((puis|dois) je |je (peux|dois) |peut on )?(appeler|contacter|composer)|j?appelle qui|appeler qui|a qui (puis je |je peux )?parler
    - (y a t il|il y a|as tu|tu as|donne moi|quel est|cest quoi|(?<!pas )besoin) (\w+ ){0,2}(numero|ligne decoute)
  being_in_before:
    - (je suis|jsuis|nous sommes|on est|je me trouve) <presently><inside>|(je tecris|je vous ecris|jecris) (de|du|des|depuis (la|le|les))
  living_in_before:
    - (je vis|jhabite|je reside|nous (vivons|habitons)) <presently>(<inside>|la|le|les)
  asking_from_before:
    - je viens (de|du|des)|si (je suis|je vis|jhabite) <inside>|(appeler|contacter|numero|decoute|durgence) <inside>
  place_alone_before:
    - en|aux?
  place_ends_after:
    - et|qui|en ce moment
  not_there_before:
    - si|quand|lorsque|j?(imagine|reve)\w*( que)?|(<kin>|il|elle) (\w+ )?(dit|ecrit|pense|croit)( que)?,?|demain,?|\w+ prochaine?,?
  not_there_after:
    - demain|(la|le) \w+ prochaine?|dans (ma tete|mes reves)
