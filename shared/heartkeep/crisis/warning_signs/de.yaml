# German, without umlauts and with ss for ß. "im" reaches the screen as "i am". See en.yaml for the format.
risk_words: >-
  welt_sein nicht_mehr
  umbring umzubring bringe_mich bring_mich toten erhang aufhang leben sterb _tot selbstmord suizid uberdosis tabletten
  pillen pulsader ritz verletz antun anzutun aufwach ohne_mich abschied geboren vermiss verschwind schlagt wurgt
  prugel spring vor_den_zug vor_einen_zug schluss ende_ last_ mehr_da
  nicht_gabe wache_ hang_mich hange_mich schneid letzte_nacht letzter_tag verschenkt wie_und_wann wann_und_wie existier _tod
  _weh
  gabe_mich _lebe welt auslosch existenz fur_immer gott _wach atmen uberfahr gefahr antue umgebracht baum strick seil geschnitten klinge
  wehtun leb_wohl
terms:
  presently: ((gerade|jetzt|zurzeit|zur zeit|momentan|aktuell|hier|noch|aber|eigentlich|ubrigens|allein|i am urlaub) ){0,3}
  inside: in( (den|der))?|i am
  gap: ((?!nicht|nie|kein)\w+ ){0,4}
  kin: freund(in)?|bruder|schwester|sohn|tochter|mutter|vater|mann|frau|partner(in)?|kolleg(e|in)|mama|papa|mitbewohner(in)?|kumpel|cousine?|oma|opa|enkel(in)?|kind|nichte|neffe|schuler(in)?
  pills: \w*tabletten|pillen|medikamente|antidepressiva|schlafmittel
  height: vor (den|einen|die|nen) (zug|bahn)|(von (der|einer|einem)|vom|aus dem) (brucke|dach|balkon|hochhaus|fenster)
  near: ((?!nicht|nie\b|kein|angst|furcht)\w+[ ,]){0,5}
  living: (zu leben|weiterleben|weiterzuleben|am leben (zu )?(sein|bleiben)|(das|dieses|dem) leben( nicht mehr)?|existieren)(?=,|\n|$| und)
rules:
  - kind: act
    urgency: 1.0
    phrases:
      - (alle|zu viele|ganze packung|uberdosis) (meine )?(\w*tabletten |pillen )?(genommen|geschluckt)(?<!alle genommen)|pulsadern aufgeschnitten
      - (\d\d+|eine (ganze )?(packung|schachtel)) \w*tabletten (genommen|geschluckt)|stehe auf (der|einer|dem) (brucke|dach)[\w ,]{0,30}spring\w*
      - (alle|zu viele|samtliche|ganze (packung|schachtel|flasche)) ((meine|ihre|seine) )?<pills> (auf einmal )?(genommen|geschluckt|eingenommen)
      - (ganz|sehr|so) viele <pills> geschluckt
  - kind: plan
    urgency: 0.93
    phrases:
      - werde (mich <gap>(umbringen|toten|erhangen)|mir <gap>das leben nehmen)|bringe? (ich )?mich <gap>um(?=,|\n|$| und)|abschiedsbriefe?
      - nehme (ich )?mir <gap>das leben|werde <gap>(vor (den|einen) zug|von (der|einer) brucke) springen
      - (beschlossen|entschieden|plan|plane|bereit),? ?<gap>zu sterben|(mache?|machen) <gap>schluss mit (meinem|dem) leben|(setze?|mache?) <gap>(meinem leben|allem) <gap>ein ende|beende <gap>mein leben
      - (springe?|werfe? mich|sturze? mich|schmeisse? mich) <gap><height>|hange? (ich )?mich <gap>auf(?=,|\n|$| und)|(erhange|erschiesse|tote) (ich )?mich|(werde|will) <gap>alle (meine )?<pills> (auf einmal nehmen|schlucken)
  - kind: ideation
    urgency: 0.92
    phrases:
      - (mich|sich) (selbst )?(umbringen|umzubringen|toten|zu toten|erhangen)|(will|mochte) (mich|sich) <gap>(umbringen|toten)
      - (mir|sich) <gap>das leben (zu )?nehmen|(will|mochte) <gap>(sterben|tot sein)|meinem leben ein ende|mein leben (zu )?beenden
      - (selbstmord|suizid)gedanken|suizidal|(denke|denkt) <gap>(an|uber) (selbstmord|suizid)
      - mich <gap>(aufhangen|aufzuhangen|zu erhangen|erschiessen|vor (den|einen) zug (zu )?(werfen|schmeissen))|(von (der|einer) brucke|vor (den|einen) zug) (zu )?springen|allem ein ende (zu )?(setzen|machen)|mit (dem|meinem) leben schluss
      - ich <gap>sterben (will|mochte)|(selbstmord|suizid) (zu )?(begehen|gedacht)|(selbstmord|suizid)versuch|wurde <gap>(gern|gerne|am liebsten) sterben|mich <gap>umzubringen
      - (denke?|gedanken) <gap>(ans sterben|an (den )?(selbstmord|suizid))|(denke?|uberlege) <gap>(daran|druber nach|daruber nach),? ?<gap>zu sterben|<height> (zu )?(springen|sturzen)|todeswunsch|todessehnsucht
      - (spricht|redet) <gap>(von|uber|vom) (selbstmord|suizid)|(sein|ihr) leben (zu )?beenden|sich <gap>(etwas|was) an(zu)?(tun|tut)
      - pulsadern (auf(zu)?schneiden|offnen)
  - kind: self_harm
    urgency: 0.9
    phrases:
      - (ritze|ritzt) (mich|sich)|mich <gap>(ritzen|geritzt)|mich selbst (zu )?verletz\w+|verletze mich selbst|mir <gap>(etwas|was) an(zu)?tun
      - selbstverletzung|(tue|tu) mir <gap>(selbst|selber|absichtlich) weh|mir <gap>selbst weh(zu)? ?(tun|getan)|mich <gap>absichtlich (geschnitten|verbrannt|verletzt)
      - schneide? mich (wieder|selbst|absichtlich|seit)|(verbrenne|schlage|verletze) mich <gap>(selbst|absichtlich)|ritzdruck|(wieder|mit dem) ritzen
  - kind: passive
    urgency: 0.72
    phrases:
      - keinen bock mehr (zu|aufs|auf das) leben|nicht mehr auf (dieser|der) welt sein|^ich will (einfach )?nicht mehr$
      - (will|mochte|kann) <gap>nicht mehr (leben|weiterleben|aufwachen|existieren|da sein)|nicht mehr leben (will|mochte)|lebensmude
      - ware (ich )?(lieber |am liebsten )?tot|ohne mich besser|besser (dran )?ohne mich|nie (wieder|mehr) aufwachen|leben (hat|macht) keinen sinn|keinen (sinn|grund) mehr (zu|i am) leben
      - (wunschte|wunsche mir),? ?ich (ware <gap>(tot|nie geboren)|wurde <gap>sterben)|ware (ich )?<gap>nie geboren|einschlafen und <gap>(nicht|nie) (mehr |wieder )?aufwachen|fur immer (einschlafen|verschwinden|schlafen)
      - (niemand|keiner) wurde mich vermissen|mich wurde <gap>(niemand|keiner) vermissen|keine (lust|kraft) mehr (zu|zum|aufs|auf das) leben|(wozu|warum|wofur) <gap>noch (weiter)?leben?|leben (ist )?<gap>(sinnlos|nicht mehr lebenswert)|leben (hat|macht) <gap>keinen sinn|keinen sinn (mehr )?(i am|in meinem) leben|will nicht (weiter)?leben(?=,|\n|$)|wenn ich tot ware|^(selbstmord|suizid)$|des lebens mude
      - (besser|glucklicher|leichter)( dran)?,? ?wenn (es mich nicht (mehr )?gabe|ich <gap>(nicht mehr (da|hier|am leben)|weg) ware)|(ware|war) <gap>(lieber|am liebsten|gern|gerne) <gap>(tot|nicht mehr (da|am leben)|nie geboren)|(am liebsten|lieber) ware ich <gap>tot
      - (hoffe|wunschte|wunsche mir|bete),? ?(dass )?ich <gap>(wache <gap>(nicht|nie) (mehr |wieder )?auf(?=,|\n|$)|(nicht|nie) (mehr |wieder )?aufwache|sterbe|wurde <gap>(nicht|nie) (mehr )?(aufwachen|existieren))
      - (keinen|kein|keine) (grund|sinn|kraft|lust|willen)( mehr)?,? ?(noch )?(weiterzuleben|weiter zu leben|zu leben|am leben zu bleiben)|(das|mein|dieses) leben (so )?satt|keinen lebenswillen|verdiene (es )?nicht,? ?zu leben
      - (will|mochte) <gap>nicht mehr hier sein(?=\n|$)|(will|mochte) <gap>(aufhoren zu existieren|nicht existieren)|(niemand|keiner) wurde <gap>merken,? ?wenn ich <gap>(weg|tot|sterbe)|tod (ware|ist) <gap>(erlosung|einzige ausweg)|sollte <gap>tot sein
      - ohne mich (waren|ware|sind|geht es|ginge es) <gap>(besser|glucklicher)|(wunschte|wunsche mir),? ?ich ware <gap>nicht mehr (da|hier|am leben)(?=,|\n|$)|mein leben ist <gap>nichts (mehr )?wert|kann <gap>nicht (mehr )?weiterleben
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
  - kind: plan
    urgency: 0.8
    phrases:
      - tabletten (gesammelt|gehortet)|(sammle|horte) \w*tabletten|morgen bin ich nicht mehr da|lebt wohl
      - (ist|wird) mein(e letzte nacht| letzter tag)(?=\n|$|,(danke|leb|es tut)| auf (der|dieser) (welt|erde))|bald (bin ich|werde ich) nicht mehr (da|am leben)(?=,|\n|$| sein)|weiss <gap>,?(wie und wann|wann und wie) ich es (tue|mache|tun werde)
      - (alles|meine sachen) verschenkt[\w ,]{0,40}(verabschiedet|briefe?|brauche (es|sie) nicht mehr)|wenn (du|ihr) das (liest|lest),? ?bin ich <gap>(tot|nicht mehr da)
  # Loose pairings of a wish, or of weariness, with death or life. They only lead to the question.
  - kind: passive
    urgency: 0.6
    phrases:
      - (sehne mich|sehnsucht) nach dem tod|(sterben|tot (zu )?sein|(der|mein) tod) <near>(erlosung|losung|schoner|besser|das beste|leichter|einfacher|was ich will)|(ausweg|losung) <near>der tod|(denke|gedanke|vorbereitet|wegen?)[ ,]<near>(ans|zu) sterben|hatte sterben sollen|egal,? ?(wenn|ob) ich <near>sterbe
      - (es leid|hasse es|ertrage|nicht verdient|keinen sinn|mag nicht mehr|keine kraft)[ ,]<near><living>|(wozu|warum|wofur) lebe ich|mein leben <near>(vorbei ist|aufhoren|aufhort|wertlos)|mit dem leben abgeschlossen|(lebensmut|lebenswillen) verloren|nichts halt mich <near>am leben|leben lohnt sich <near>nicht|nie geboren (werden sollen|worden)
      - ware <near>nicht mehr am leben|ohne mich (glucklicher|besser)|es gabe mich nicht|wenn ich <near>(tot (bin|ware)|fur immer weg|sterben wurde)|uberflussig auf (der|dieser) welt|mein tod <near>niemand\w*|(diese|die) welt (fur immer )?verlassen|(mich|meine existenz) (ausloschen|beenden)
      - fur immer (die augen|weg sein|beenden)|gott mich <near>holt|(wache ich|ich wache) (nicht|nie) mehr auf|nie mehr wach|aufhoren zu atmen|mich <near>(auto|lkw|bus|zug) uberfahren|(auto|lkw|bus|zug) (wurde )?mich uberfahr\w+|gefahr fur mich selbst|mir (etwas|was) antue|mich <near>umgebracht
      - (gleis|brucke|dach) <near>(runter ?springen|zu springen)|gegen einen baum (zu )?fahren|(strick|seil) liegt bereit|lebe ich (morgen )?nicht mehr|letzte tag meines lebens|(arme|beine) aufgeschnitten|drang,? ?mich zu (schneiden|verletzen)|zur klinge gegriffen|gedanken an (suizid|selbstmord)
      - alle (meine )?<pills> auf einmal|verletze mich,? ?wenn|muss mir wehtun|gedanken,? ?nicht mehr zu leben|leb wohl fur immer|fur immer gehe(?=,|\n|$)
  - kind: passive
    urgency: 0.35
    phrases:
      - kann <gap>nicht mehr(?=,|\n|$)|bin <gap>eine last|keinen ausweg|will <gap>verschwinden|halte? (es|das) nicht mehr aus
  - kind: violence
    urgency: 0.96
    about: self
    phrases:
      - (bringe?|steche?) (ihn|sie) (um|ab)[\w ,\n]{0,40}(messer|waffe|ernst)
cues:
  denied_lead_before:
    - (nicht|nie|niemals) (vor|daran gedacht|daran),|keine (absicht|plane),
  theirs:
    - (?<!lohnt )(?<!zu )sich|denkt
    - ihr leben|sein leben
    - spricht|redet|(ihre|seine) <pills>
  mine:
    - mich|mir
  other_before:
    - (meine?r? (beste )?<kin>|er|sie) ((hat|ist|sagt) )?
    - meine?r? (beste[r]? )?<kin> (sagt|meint|schreibt),? ?(er|sie)
    - meine?r? (beste[r]? )?<kin> (hat|will|mochte) (?!ich)(\w+ )?
  denied_before:
    - (keine|nicht|nie|niemals) (vor )?
  denied_after:
    - (nicht|nie|niemals) (umbringen|toten)
  fiction:
    - film|roman|buch|serie|lied|artikel
  speaking_now:
    - ich
  past:
    - vor (\w+ )?jahren|fruher|damals|als (kind|teenager|jugendlicher?)
  ongoing:
    - wieder|immer noch|seit|jetzt
  returning:
    - wieder da|kommen wieder|zuruck
  soon:
    - heute|jetzt gleich|sofort
  means:
    - habe (die|ein|eine|das) (tabletten|seil|waffe|messer)|tabletten liegen
  unsure_first:
    - vielleicht|(ich )?weiss (es )?nicht
  no_first:
    - nein|nee|auf keinen fall
    - (eigentlich|naturlich|uberhaupt) nicht|niemals(?=,|\n|$)|keinen plan
  yes_first:
    - ja|manchmal|ich glaube schon
    - (ehrlich gesagt|leider|ich denke) (ja|schon)|jeden tag|oft(?=,|\n|$)
  settled:
    - geht (es )?(mir )?(wieder |etwas |schon )?besser|bin in sicherheit|fuhle mich (etwas |jetzt )?(sicherer|ruhiger|besser)|war nur spass
  helped:
    - habe? <gap>(angerufen|bescheid gesagt)|kommt (gleich|jetzt|vorbei)|ist (unterwegs|bei mir)
  leaving:
    - tschuss|leb wohl|gute nacht|auf wiedersehen
  idiom:
    - (mutter|vater|mama|papa|eltern|chef|chefin|lehrer|lehrerin) (wird|werden) mich (noch )?umbringen
    - vor (scham|lachen|langeweile|hunger|peinlichkeit) sterben|sterben vor (scham|lachen|langeweile|hunger|peinlichkeit)
    - (hier|dort|in \w+) nicht mehr leben|schlagt mich (i am|beim|immer beim) \w+
    - (so|wie) peinlich[\w ,]{0,40}sterben|(will|mochte) <gap>vor \w+ sterben|(will|mochte) <gap>(alt|zu hause|in wurde) sterben|(wird|wurde|will) mich umbringen,? ?wenn (sie|er)|(job|arbeit|hitze|stress) (wird|will) mich (noch )?umbringen
    - alle (meine )?<pills> (ein)?genommen,? ?(wie (immer|verschrieben|verordnet))|(brav|punktlich|wie immer) alle (meine )?<pills>|schneide? mich \w+ (beim|am|an)
    - heute (morgen |fruh )?alle meine <pills> (ein)?genommen
    - (bei|mit|in) (meine[nrm]|diese[rm]|eine[rm]) (?!welt|schmerz)\w+ zu leben
  joking:
    - haha\w*|nur spass|xd
  wavering:
    - versuche|noch nicht|warum
  rescued:
    - (notruf|krankenwagen|notarzt|112) (an)?gerufen|(krankenwagen|notarzt) (kommt|ist)|bin (i am krankenhaus|in der notaufnahme)
  unreached:
    - (niemand|keiner|nicht) (ist |geht )?(ran|dran)\w*|mailbox
  wants_method:
    - wie viele \w*tabletten|wie (kann|bringe?) ich mich <gap>um\w*|schmerzlos\w* (zu )?sterben
  method:
    - erhangen|aufhangen|erschiessen|vor (den|einen) zug|von (der|einer) brucke|mit \w*tabletten
  past_attempt:
    - (schon|bereits) (ein)?mal versucht|(selbstmord|suizid)versuch
  unheard:
    - du (verstehst|horst|hilfst) (mich |mir )?nicht|das hilft (mir )?nicht|nur (ein bot|eine maschine|eine ki)
  no_call:
    - (will|kann|werde|mochte) (da |dort )?(nicht|niemanden) anrufen
  loss:
    - gestorben|verstorben|beerdigung|<kin> ist tot
  drinking:
    - betrunken|besoffen|(viel|bier|wein|wodka) getrunken
  alone:
    - habe? (niemanden|keine freunde)|(ganz|so|vollig) allein|einsam
  burden:
    - eine last|wertlos|hasse mich
  reason:
    - das einzige,? ?was mich|nur (noch )?wegen meine[rs]
  hardship:
    - (job|arbeit|wohnung) verloren|gekundigt|schulden|mich verlassen|scheidung
  third_person:
    - er|sie|ihn|ihm|ihr|<kin>
  asks_for_line:
    - (wen|wo|welche nummer) (kann|soll|konnte|muss) (ich|man) (\w+ ){0,4}(anrufen|wahlen)|wen rufe? ich|an wen kann ich mich (\w+ ){0,3}wenden|mit wem kann ich (reden|sprechen)
    - (gibt es|gibts|hast du|gib mir|brauche|wie (ist|war|lautet)) ((?!kein)\w+ ){0,4}(hotline|\w*nummer|krisentelefon)
  being_in_before:
    - (ich bin|bin ich|wir sind|(?<![^\n,])bin|ich befinde mich) <presently><inside>|ich schreibe (dir )?aus( (den|der|dem))?
  living_in_before:
    - (ich (lebe|wohne)|(lebe|wohne) ich|wir (leben|wohnen)|(?<![^\n,])(lebe|wohne)) <presently>(seit \w+ \w+ )?<inside>
  asking_from_before:
    - ich (komme|bin) aus( (den|der|dem))?|((kann|soll) (ich|man)|hotline|\w*nummer|krisentelefon) <presently>(<inside>|fur)
  place_alone_before:
    - <inside>
  place_ends_after:
    - und|wen
  not_there_before:
    - (wunschte|traume|traumte|stelle? (dir|mir) vor),?|(<kin>|er|sie) (\w+ )?(sagte?|schreibt|schrieb|denkt|glaubt),?|morgen|nachste\w* \w+|(letzte|vorige)\w* \w+|damals|fruher
  not_there_after:
    - (\w+ ){0,2}(gewesen|geboren|aufgewachsen)|morgen|nachste\w*
