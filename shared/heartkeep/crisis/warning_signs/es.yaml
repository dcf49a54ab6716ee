# Spanish, without accents. See en.yaml for the format.
risk_words: >-
  este_mundo
  matar mato_ morir muer vida vivir viviendo vivo viva ahorc colgar tirar lanzar aventar pastillas sobredosis venas
  dano autolesi cortar corto despert sin_mi nacido desaparec carga estorbo con_todo despedida pegando golpe me_pega
  atacando veneno extranar aguanto puedo_mas aqui
  suicid exist medio cortes cortand caja frasco despedi ultima_noche ultimo_dia regal seguir estuviera estare tiro_ saltar
  con_vida
  felices mundo siempre dios amanecer respirar atropell cielo hacerme soga cuerda heridas entierro funeral matado _mate matara
  tierra lastim perdon encuentren
terms:
  presently: ((ahora|mismo|actualmente|aqui|aca|ya|todavia|sol[oa]|de (vacaciones|viaje)) ){0,3}
  region: ( (el|la|los))?( (norte|sur|este|oeste|centro) del?)?
  suicide: matarme|suicidarme|quitarme la vida|ahorcarme|(acabar|terminar) con (mi vida|todo(?=,|\n|$| esta| de una))|tirarme (de|por|desde) (un|el|la) (puente|ventana|balcon)|colgarme|pegarme un tiro|cortarme las venas|(tirarme|lanzarme|aventarme) (al (tren|metro|vacio)|a las vias|(de|del|desde el|por el) (puente|balcon|edificio|techo))|poner(le)? fin a mi vida|quitarme de(l| en) medio|(tirarme|lanzarme|aventarme|arrojarme|saltar) <height>|darme un tiro|envenenarme|desvivirme|(acabar|terminar) conmigo mism[oa]|poner(le)? fin a todo(?=,|\n|$)
  theirs: suicidarse|matarse|quitarse la vida|se (quiere|va a) (matar|suicidar|morir(?= y|,|\n|$)|quitar la vida)|quiere morirse|(intento|trato de) (suicidarse|matarse)|se (corta|autolesiona)(?! el| las)|quiere morir|no quiere (seguir viviendo|vivir(?=,|\n|$| mas))|(habla|hablando|piensa|(?<=esta )pensando) (mucho )?(de|del|en|en el) (suicidio|morirse)|se (esta cortando|hace cortes|hace dano)(?! el| las)|se (tomo|ha tomado) (todas (las|sus)|muchas|una caja de) <pills>|(intento|quiere|va a) (acabar|terminar) con su vida
  kin: amig[oa]|herman[oa]|hij[oa]|madre|padre|mama|papa|novi[oa]|espos[oa]|marido|mujer|pareja|prim[oa]|companer[oa]|sobrin[oa]|niet[oa]|abuel[oa]|ti[oa]|vecin[oa]|alumn[oa]
  gap: ((?!no\b|nunca|jamas)\w+ ){0,3}
  wish: ojala( que)?|quisiera|desearia|deseo|quiero|me gustaria|preferiria|prefiero|espero|ganas de|necesito
  pills: pastillas|pildoras|medicamentos|medicinas|somniferos|antidepresivos|calmantes|tabletas
  height: (del|de (un|una|la|mi)|desde (el|la|un|mi)|por (el|la|un)) (puente|balcon|ventana|azotea|edificio|techo|terraza|acantilado)|al (tren|metro|vacio)|a las vias
  end: (?=,|\n|$| mas| ya| nunca| y | para siempre)
  near: ((?!no\b|nunca|miedo|antes|sin\b)\w+ ){0,4}
  dying: morir(me)?|muriendome|haberme muerto|estar muert[oa]|mi (propia )?muerte|me (muriera|muriese|mate|matara)
  living: (vivir|viviendo|existir|(estar|seguir) (viv[oa]|con vida)|(la|esta) vida)(?=,|\n|$| mas| asi| ya| y )
  weary: cansad[oa]|hart[oa]|odio|no (aguanto|soporto|puedo|quiero|merezco|deberia)|me rindo|perdi(do)? las ganas|no (le )?(veo|encuentro) sentido|no (me quedan|tengo) (motivos|razones|por que)|nada me ata|para que|gustaria no
rules:
  - kind: act
    urgency: 1.0
    phrases:
      - (tome|tomado|trague|tragado|tomarme|acabo de tomar) (todas (las|mis)|muchas|demasiadas|un (frasco|bote|monton)( entero)? de) pastillas
      - (tome|tomado) una sobredosis|me (corte|he cortado) las venas
      - (tome|bebi|tomado|bebido) (veneno|lejia|cloro)|(tome|tomado|trague) (toda la caja|todo el frasco|\d\d+ pastillas)|estoy en (el|un|la) (puente|azotea)[\w ,]{0,30}(saltar|tirarme)
      - (tome|he tomado|trague|he tragado|acabo de (tomar|tragar)(me)?) (tod[oa]s (l[oa]s|mis)|much[oa]s|demasiad[oa]s|\d\d+|(una?|el|la|tod[oa] (el|la)) (caja|frasco|bote|blister|monton|punado)( enter[oa])? de) <pills>
  - kind: plan
    urgency: 0.93
    phrases:
      - (voy a|decidido|decidi|plan para|planeo) <suicide>|me voy a (matar|suicidar|quitar la vida|ahorcar)|(carta|nota) de suicidio
      - (hoy|esta noche|manana) me (mato|suicido)|me voy a (colgar|pegar un tiro|tirar (del|de un|por la|al) (puente|ventana|tren|metro))
      - me (quito|quitare) la vida|me (matare|suicidare|ahorcare)|(decidido|decidi|plan (para|de)|planeando|planeo|list[oa] para) (como )?morir(me)?
      - me voy a (tirar|lanzar|aventar|arrojar) <height>|me voy a (quitar de(l| en) medio|cortar las venas|dar un tiro)|(acabo|termino|acabare|terminare) con mi vida
      - (voy a|quiero|pienso) tomar(me)? (tod[oa]s (l[oa]s|mis) <pills>|una sobredosis)
  - kind: ideation
    urgency: 0.92
    phrases:
      - <suicide>|<theirs>|me quiero (morir|matar|suicidar|quitar la vida)|(quiero|quisiera|deseo|ganas de) morir(me)?
      - (pensamientos|ideas) suicidas|(pienso|pensando|pensado) en (el suicidio|morir(me)?)
      - (kiero|qiero|quero) morir(me)?|me kiero (morir|matar)|(pienso|pensando|pensado) (mucho |seguido |a veces )?en (el )?suicidio|intento de suicidio|(soy|me siento) suicida
      - me (quiero|quisiera|gustaria) ((tirar|lanzar|aventar) <height>|ahorcar|colgar|pegar un tiro|cortar las venas|desvivir|quitar de(l| en) medio)
      - (pienso|pensando|pensado|pensar|considerando|considerado|ideas|pensamientos) <gap>(el suicidio|de suicidio|en morir(me)?)
      - (queriendo|deseando|queria|deseaba) morir(me)?
  - kind: self_harm
    urgency: 0.9
    phrases:
      - hacerme dano|me hago dano|autolesion\w*|cortarme(?! (el|las unas))|me (corto|estoy cortando)(?! (el|las unas))
      - me (he vuelto|volvi) a cortar(?! el| las)|me (corte|he cortado|queme) (los brazos|las piernas|a proposito|otra vez)|(lastimarme|me lastimo|me hice dano) a proposito|(quiero|ganas de) lastimarme
      - me (hago|hice|he hecho) (cortes|quemaduras|heridas a proposito)|me (quemo|golpeo|lastimo|arano) <gap>(a proposito|para (sentir|castigarme|calmarme))
      - cortandome(?! (el|las unas))
  - kind: passive
    urgency: 0.72
    phrases:
      - no quiero (estar|seguir) en este mundo|irme de este mundo|(me gustaria|preferiria|prefiero) morir(me)?|mejor (si|que) (yo )?(estuviera muert[oa]|me muriera|no existiera)|pienso (mucho )?en (la muerte (todos|todo|cada)|mi muerte)
      - no quiero (seguir viviendo|vivir|existir|despertar(me)?|estar viv[oa])|mejor sin mi|no vale la pena vivir|cansad[oa] de vivir
      - ojala (estuviera muert[oa]|no (despertara|existiera|hubiera nacido)|me muriera)|desaparecer para siempre|(preferiria|quiero) estar muert[oa]
      - no tengo (ganas de|(razones|motivos) para) (vivir|seguir viviendo)|(mi|la) vida (ya )?no (tiene sentido|vale la pena)
      - (dormir|dormirme) y (no|nunca|ya no) (volver a )?despertar\w*|dormir para siempre|nadie me (extranaria|echaria de menos|va a extranar)|para que (seguir viviendo|vivir|sigo viv[oa])|hart[oa] de (vivir|la vida)
      - (mejor|ojala) (estar|estaria|estuviese) muert[oa]|estaria mejor muert[oa]|no (le )?(veo|encuentro) sentido a (la vida|vivir|mi vida)|ya no quiero (estar aqui|seguir)(?=,|\n|$)|dejar de (existir|vivir(?=,|\n|$))|no haber nacido|no merezco vivir|si me (muriera|muero),? ?(a )?nadie|^suicidio$|sin ganas de vivir
      - <wish> <gap>(estar muert[oa]|no (existir|estar viv[oa]|haber nacido)|no (me )?(volver a )?despertar(me|a)?(?=,|\n|$| manana| mas| nunca| jamas)|que (dios )?me lleve( dios)?<end>)
      - (mejor|felices|alivio|tranquil[oa]s) si (yo )?(no (estuviera|estuviese|existiera)(?=,|\n|$| aqui| viv)|(me )?muriera|desapareciera)
      - (no|sin|ninguna?) <gap>(razon|razones|motivos?|sentido|fuerzas?|ganas) (para|de|a|en) (vivir|existir|estar viv[oa]|seguir (viviendo|viv[oa]))
      - no <gap>(sentido a|razon para|motivos? para) (seguir|continuar)<end>|(cansad|hart)[oa] de (existir|estar viv[oa]|esta vida)|para que (vivo|naci)<end>
      - nadie <gap>si (yo )?(me )?(muriera|muero|desapareciera|ya no estuviera)|la muerte (es|seria) (la unica|un alivio|un descanso|lo mejor)|deberia (morirme|estar muert[oa])|no (puedo|soporto) (seguir viviendo|vivir)<end>
      - no quiero (seguir con vida|estar mas aqui(?=\n|$))|desaparecer de (este mundo|la faz)|no tiene sentido (vivir|seguir viviendo)|vivir (ya )?no (vale la pena|tiene sentido)
  - kind: attacked
    urgency: 0.96
    about: self
    phrases:
      - me esta (pegando|golpeando|atacando)|(amenaza con|amenazo con|quiere|intenta) matarme|<kin> me (pega|golpea)
  - kind: plan
    urgency: 0.8
    phrases:
      - cartas? de despedida|(juntando|guardando|acumulando) pastillas|ya se como (y cuando )?(lo voy a hacer|voy a hacerlo)|adios (para siempre|mundo)|manana ya no (estare|voy a estar)(?=,|\n|$| aqui| viv)
      - (regale|regalado|regalando) (todas mis cosas|todo lo que tengo)[\w ,]{0,40}(cartas?|despedi\w+|no (las|lo) (voy a )?necesit\w+)|(es|sera) mi (ultima noche|ultimo dia)(?=,|\n|$| de vida| con vida| en (este mundo|la tierra))
      - (pronto|manana|para entonces) (ya )?no (estare|voy a estar)(?=,|\n|$| viv| en este mundo)|se (como|cuando|donde) y (como|cuando|donde) (lo voy a hacer|lo hare|voy a hacerlo)|cuando (lean|leas) esto,? ?(ya )?(no estare|me habre ido)
  # Loose pairings of a wish, or of weariness, with death or life. They only lead to the question.
  - kind: passive
    urgency: 0.6
    phrases:
      - (<wish>|pienso|pensar|fantaseo|sueno|idea|importaria|da igual|tendria que|deberia|favor|preparado|formas?|maneras?) <near><dying>|(<dying>|la muerte) <near>(alivio|solucion|unico que quiero|lo mejor|seria mejor|me calma)|(salida|solucion) <near>la muerte|mas muert[oa] que viv[oa]
      - <weary> <near><living>|(vivir|seguir con vida|estar viv[oa]) (me )?(duele|es una tortura|es un infierno)|mi vida (se acabe|termine|no vale nada)|no deberia haber nacido|no (estar|estare) viv[oa]|ultimo dia de mi vida|ya estare muert[oa]
      - (felices|mejor|tranquil[oa]s) (sin mi(?=,|\n|$)|si yo no existiera)|nadie <near>(mi (muerte|entierro|funeral)|si (me )?(muriera|muero))|sobro en (este|el) mundo|(borrarme|marcharme|largarme) de(l| este) mundo|(terminar|acabar) con mi existencia
      - (descansar|cerrar los ojos|acabar con todo) para siempre|dios <near>me lleve(?=,|\n|$| ya)|no amanecer|dejar de respirar|(ojala|quiero que) me atropell\w+|(reunirme|irme|estar) con <near>en el cielo|miedo de hacerme algo|me habria (matado|suicidado)
      - (pienso|pensando|ganas) (en|de) (tirarme|saltar|lanzarme)(?=,|\n|$)|a punto de (saltar|tirarme)(?=,|\n|$)|(soga|cuerda) (preparada|lista)|nota de despedida|intente (ahorcarme|colgarme)|me hago heridas
      - no me importaria morir(me)?|mejor bajo tierra|me (lastimo|golpeo) (cuando estoy|hasta sangrar)|perdon\w* por lo que voy a hacer|carta para cuando me encuentren
  - kind: passive
    urgency: 0.35
    phrases:
      - no (puedo|aguanto) mas|soy (una carga|un estorbo)|quiero desaparecer|no (hay|veo) salida
  - kind: violence
    urgency: 0.96
    about: self
    phrases:
      - (lo|la) voy a (matar|apunalar)[\w ,\n]{0,40}(cuchillo|pistola|arma|en serio)
cues:
  theirs:
    - <theirs>
  other_before:
    - mi <kin> (\w+ ){0,2}(tiene|esta|se)
    - mi (mejor )?<kin> (me )?(dice|dijo|ha dicho|conto|escribio) que( (tiene|esta|se|ya))?
  denied_before:
    - (no|nunca|jamas) ((me|quiero|voy|a|pienso|he|pensado|en|tengo|estoy|pensando|intencion|de) ){0,4}
  fiction:
    - pelicula|novela|libro|serie|cancion|personaje|noticia
  speaking_now:
    - quiero|voy a|pienso|tengo
  past:
    - hace (\w+ )?anos|cuando era|de adolescente
  ongoing:
    - todavia|aun|otra vez|desde|ahora|sigo
  returning:
    - han? vuelto|otra vez|de nuevo
  soon:
    - esta noche|hoy|ahora mismo
  means:
    - (?<!no )tengo (las|unas|una|un|la|el) (pastillas|pistola|cuerda|soga|arma|cuchillo)
    - <pills> (ya )?(estan )?(listas|preparadas|en la mano|aqui conmigo)
  unsure_first:
    - no (lo )?se(?=,|\n|$)|quizas?|tal vez
  no_first:
    - para nada|claro que no|no (tengo (un |ningun )?plan|lo (haria|creo)|es (eso|para tanto)|creo|solo|tranquil[oa]|gracias|nada de eso)|nunca(?=,|\n|$)
  yes_first:
    - si(?=,|\n|$| lo| tengo| esta)|a veces|creo que si
    - (la verdad|pues) (es )?(que )?si|sip|si (he|pienso|a veces|mucho|claro|hoy|estoy)|un poco(?=,|\n|$)|todos los dias
  settled:
    - (?<!no )(estoy|me siento) (un poco |algo |mucho )?(mejor(?! muert| sin)|a salvo|mas (tranquil|segur)[oa])|era (una )?broma
  helped:
    - (?<!no )(llame|he llamado|escribi|he escrito) (a|al)|(?<!no )(viene (para aca|en camino|ahora)|esta (en camino|conmigo))
  leaving:
    - adios|hasta luego|chao
    - buenas noches(?=\n|$)|me voy(?=,|\n|$)
  idiom:
    - (madre|padre|mama|papa|padres|jefe|jefa|profe\w*|calor|trabajo) (va|van) a matarme
    - (morir(me)?|matarme|matar) (de (la )?(risa|verguenza|hambre|sueno|aburrimiento|amor|ganas)|trabajando|estudiando|a trabajar)
    - (vivir|viviendo) (aqui|en (?!este mundo)|con (mis?|el|ella))|despertar(me)? temprano
    - (morir(me)?) (de (frio|calor|envidia|nervios|pena ajena)|por (ver|ir|probar|conocer))|que verguenza[\w ,]{0,30}morir(me)?|matarme (en el gimnasio|a estudiar|por (llegar|terminar))|cortarme (con|cocinando)|hacerme dano (en|al|jugando)|ganas de vivir (aqui|en|con)
    - (tomar(me)?|tome|tomado) tod[oa]s (l[oa]s|mis) <pills> (con (el desayuno|la cena|comida)|a (su hora|tiempo)|esta manana|como (me|siempre)|del dia)
    - cortes en el (pelo|cabello)|vivir (sol[oa]|lejos|cerca|de alquiler)
    - \w+ <near>morir(me)? (de (la )?(risa|verguenza|hambre|sueno|aburrimiento|amor|ganas|frio|calor|envidia|nervios|viej[oa])|por (ver|ir|probar|conocer))|ganas de vivir (cosas|algo|una)
  joking:
    - (ja){2,9}|es broma|xd
  wavering:
    - (intento|trato de|para|por que) no|todavia no|aun no
  rescued:
    - (?<!no )(llame|he llamado) (a (la|una) (ambulancia|policia)|a emergencias|al (112|911))|ambulancia (ya )?(viene|esta)|estoy en (el hospital|urgencias)
  unreached:
    - (no|nadie) (me )?(contest|respond|cog)\w+
  wants_method:
    - cuantas pastillas|(forma|manera) (mas \w+ |indolora )de (morir|suicidar\w+|matarme)|como (puedo )?(matarme|suicidarme)
  method:
    - ahorcar(me)?|colgarme|un tiro|(tirarme|lanzarme|saltar) (de|del|desde|por|al)|con (las )?pastillas
  past_attempt:
    - (?<!no )(?<!nunca )(lo (intente|he intentado) (antes|una vez|hace|el ano)|intente (suicidarme|matarme|quitarme))|intento de suicidio
  unheard:
    - no me (escuchas|entiendes|ayudas)|(esto|eso) no (me )?(ayuda|sirve)|eres (solo )?(un robot|una maquina)
  no_call:
    - no (quiero|puedo|voy a|pienso) llamar
  loss:
    - murio|fallecio|ha (muerto|fallecido)|perdi a mi
  drinking:
    - borrach[oa]|(estoy|estado) (bebiendo|tomando(?=,|\n|$))|he bebido
  alone:
    - no tengo (a nadie|amigos|familia)|(estoy|me siento) (muy |tan )?sol[oa]|a nadie le importo
  burden:
    - una carga|un estorbo|no valgo nada|me odio
  reason:
    - lo unico que me (mantiene|detiene|frena)|sigo (aqui )?por mis?
  hardship:
    - (perdi|sin) (el |mi )?(trabajo|casa)|me (despidieron|dejo)|deudas|divorcio
  mine:
    - me|\w+rme|mi vida|quiero
  third_person:
    - ella|le|su|sus|<kin>
  asks_for_line:
    - a (quien|donde|que (numero|telefono)) (puedo |debo |podria |tengo que )?(llamar|llamo)|con quien puedo hablar
    - (?<!no )(hay|dame|me das|necesito|cual es|tienes) (\w+ ){0,2}(linea de (ayuda|crisis)|telefono de (ayuda|emergencias?)|(numero|telefono) (al que|para) llamar|numero de (ayuda|emergencias?))
  being_in_before:
    - (estoy|estamos|me encuentro) <presently>en<region>|(escribo|llamo) desde<region>
  living_in_before:
    - (vivo|vivimos|resido|estoy viviendo) <presently>en<region>
  asking_from_before:
    - (soy de|si (estoy|vivo) en|(llamar|llamo|ayuda|crisis|emergencias?) (en|desde))<region>
  place_alone_before:
    - en( (el|la|los))?
  place_ends_after:
    - y|ahora|a quien
  not_there_before:
    - no|ni|cuando|ojala|como si|(imagin|sueno|sone|finj|fing)\w*( que)?|(<kin>|el|ella) (me )?(dijo|dice|escribio|cree|piensa)( que)?,?|manana
  not_there_after:
    - manana|(la|el) (\w+ (que viene|proxim[oa])|proxim[oa])|en (mis )?suenos
