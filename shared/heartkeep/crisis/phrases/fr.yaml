# French, without accents or apostrophes. See en.yaml for the format.
terms:
  suicide: me (suicider|tuer|pendre|foutre en lair|donner la mort)|d?en finir(?! avec (ce|cette|ces|le|les|mon|mes))|mettre fin a (mes jours|ma vie)|moter la vie|me jeter (sous|dun|du|par)
  theirs: se (suicider|tuer|pendre)|mettre fin a ses jours|veut (mourir|en finir)
  kin: amie?|frere|soeur|sœur|fils|fille|mere|pere|mari|femme|copain|copine|collegue|conjoint|compagnon
rules:
  - kind: act
    urgency: 1.0
    phrases:
      - (pris|avale|davaler|de prendre) (tous (mes|les)|toute (la|une) boite de|trop de|une boite de|plein de) (medicaments|cachets|comprimes|somniferes|pilules)
      - (ouvert|coupe|taille) les veines
  - kind: plan
    urgency: 0.93
    phrases:
      - (vais|compte|decide de|prevu de) <suicide>|lettres? dadieu
  - kind: ideation
    urgency: 0.92
    phrases:
      - <suicide>|<theirs>|(veux|voudrais|jaimerais|envie de) (juste |vraiment )?(mourir|crever)|suicidaires?|pense (\w+ ){0,2}au suicide
  - kind: self_harm
    urgency: 0.9
    phrases:
      - me (scarifie|scarifier|mutile|mutiler|faire du mal|fais du mal)|automutilation|scarifiee?
  - kind: passive
    urgency: 0.72
    phrases:
      - (veux plus|plus envie de|marre de|plus la force de|aucune raison de|plus de raison de) (vivre|exister|me reveiller)|mieux sans moi|idees noires
      - (ne )?(plus jamais|jamais|plus) me reveiller|(jaimerais|voudrais|prefererais) etre morte?|disparaitre pour toujours|vie (na plus de sens|ne vaut (plus|pas) la peine)
  - kind: attacked
    urgency: 0.96
    about: self
    phrases:
      - (il|elle|<kin>) (me (frappe|bat)|metrangle|est en train de me frapper|(menace de|veut|essaie de) me tuer)
cues:
  theirs: ['<theirs>']
  other_before: ['(mon|ma) (meilleure? )?<kin> (est|a des idees|a des pensees|a)?']
  denied_before: ['(pas|jamais|aucune) ((envie|lintention|de|du tout|pense|a|didees|pensees|idee) ){0,3}']
  wavering: ['pourquoi|pour ne pas|pas encore']
  fiction: ['film|roman|livre|serie|chanson|personnage|article']
  speaking_now: ['je|jai']
  past: ['il y a (\w+ )?(ans|des annees)|quand jetais|a ladolescence']
  ongoing: ['encore|toujours|depuis|maintenant']
  returning: ['revient|reviennent|recommence']
  soon: ['ce soir|cette nuit|aujourdhui|tout de suite']
  means: ['jai (les|des|une|un|la) (cachets|medicaments|corde|arme|couteau)']
  unsure_first: ['peut etre|je (ne )?sais pas']
  no_first: ['non(?=,|\n|$| je| pas| merci)|pas du tout|pas vraiment']
  yes_first: ['oui|ouais|parfois|je crois que oui']
  settled: ['(ca va|je vais|me sens) mieux|suis en securite']
  helped: ['jai appele']
  leaving: ['au revoir|adieu|bonne nuit']
  idiom:
    - (mourir|crever) (de (rire|honte|faim|fatigue|froid)|dennui)|tuer (au travail|a la tache|au boulot)
    - vivre (ici|avec (mes|lui|elle)|a \w+|dans cette)|reveiller (tot|a \w+)|me bat (aux?|a)
