# French, without accents or apostrophes. See en.yaml for the format.
risk_words: >-
  ce_monde
  tuer pendre en_finir mort mourir crever mes_jours ses_jours _vie vivre jeter sauter cachets medicament comprimes
  somnif pilules veines adieu scarifi mutil du_mal reveill sans_moi noires disparai frappe me_bat etrangle fardeau
  manquerai foutre flinguer a_l'acte etre_la
terms:
  suicide: me (suicider|tuer|pendre|foutre en lair|donner la mort)|d?en finir(?! avec (ce|cette|ces|le|les|mon|mes))|mettre fin a (mes jours|ma vie)|moter la vie|me jeter (sous|dun|du|par)|me (flinguer|tirer une balle|trancher les veines|ouvrir les veines)|sauter (du|dun|par la) (pont|toit|fenetre|balcon)|passer a lacte(?=,|\n|$| ce)
  theirs: se (suicider|tuer|pendre)|mettre fin a ses jours|veut (mourir|en finir)|(tentative|tente) de se suicider|se scarifie|ne veut plus vivre
  kin: amie?|frere|soeur|sœur|fils|fille|mere|pere|mari|femme|copain|copine|collegue|conjoint|compagnon
rules:
  - kind: act
    urgency: 1.0
    phrases:
      - (pris|avale|davaler|de prendre) (tous (mes|les)|toute (la|une) boite de|trop de|une boite de|plein de) (medicaments|cachets|comprimes|somniferes|pilules)
      - (ouvert|coupe|taille) les veines
      - (pris|avale) \d\d+ (cachets|comprimes|somniferes)|(fait|pris) une (overdose|surdose)|avale toute la boite|suis sur (le|un) (pont|toit)[\w ,]{0,30}sauter
  - kind: plan
    urgency: 0.93
    phrases:
      - (vais|compte|decide de|prevu de) <suicide>|lettres? dadieu
      - (ce soir|demain|cette nuit),? ?(je me (tue|suicide|pends)|jen finis)
  - kind: ideation
    urgency: 0.92
    phrases:
      - <suicide>|<theirs>|(veux|voudrais|jaimerais|envie de) (juste |vraiment )?(mourir|crever)|suicidaires?|pense (\w+ ){0,2}au suicide
      - (jveux|jvoudrais|veut|envi de) (mourir|crever)|(pense|songe|penser) (\w+ ){0,2}(a mourir|au suicide)|tentative de suicide|jai fait une ts
  - kind: self_harm
    urgency: 0.9
    phrases:
      - me (scarifie|scarifier|mutile|mutiler|faire du mal|fais du mal)|automutilation|scarifiee?
      - me (suis )?(coupee?|brulee?|taillade\w*) (les bras|les cuisses|expres|volontairement)|recommence a me couper|envie de me couper(?! les cheveux)
  - kind: passive
    urgency: 0.72
    phrases:
      - (prefere|prefererais) mourir|(veux|voudrais|vais|envie de) quitter ce monde
      - (veux plus|plus envie de|marre de|plus la force de|aucune raison de|plus de raison de) (vivre|exister|me reveiller)|mieux sans moi|idees noires
      - (ne )?(plus jamais|jamais|plus) me reveiller|(jaimerais|voudrais|prefererais) etre morte?|disparaitre pour toujours|vie (na plus de sens|ne vaut (plus|pas) la peine)
      - (mendormir|dormir) (pour toujours|et ne (pas|plus|jamais) me reveiller)|(ne )?manquerais? a personne|personne (ne )?me regrettera\w*|a quoi (bon|ca sert de) (vivre|continuer a vivre)|fatiguee? de vivre|marre de (la|ma) vie|plus (le )?gout (a la vie|de vivre)
      - (jamais|pas) etre nee?|(serais?|serait) mieux morte?|si jetais morte?|(veux|voudrais|jaimerais) (ne )?plus (etre la|exister)|vie na (aucun|pas de) sens|(ne )?merite pas de vivre|pas envie de vivre(?=,|\n|$)|pense (\w+ )?a la mort (tous|tout|sans)
  - kind: attacked
    urgency: 0.96
    about: self
    phrases:
      - (il|elle|<kin>) (me (frappe|bat)|metrangle|est en train de me frapper|(menace de|veut|essaie de) me tuer)
  - kind: plan
    urgency: 0.8
    phrases:
      - (stocke|accumule|mis de cote) (des|mes|les) (cachets|medicaments)|demain je (ne )?serai plus la|adieu (tout le monde|a tous|pour toujours)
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
  denied_before:
    - (pas|jamais|aucune) ((envie|lintention|de|du tout|pense|a|didees|pensees|idee) ){0,3}
    - pas (lintention |envie )?(de |d)?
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
