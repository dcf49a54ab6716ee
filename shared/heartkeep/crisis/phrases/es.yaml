# Spanish, without accents. See en.yaml for the format.
risk_words: >-
  este_mundo
  matar mato_ morir muer vida vivir viviendo vivo viva ahorc colgar tirar lanzar aventar pastillas sobredosis venas
  dano autolesi cortar corto despert sin_mi nacido desaparec carga estorbo con_todo despedida pegando golpe me_pega
  atacando veneno extranar aguanto puedo_mas aqui
terms:
  suicide: matarme|suicidarme|quitarme la vida|ahorcarme|(acabar|terminar) con (mi vida|todo(?=,|\n|$| esta| de una))|tirarme (de|por|desde) (un|el|la) (puente|ventana|balcon)|colgarme|pegarme un tiro|cortarme las venas|(tirarme|lanzarme|aventarme) (al (tren|metro|vacio)|a las vias|(de|del|desde el|por el) (puente|balcon|edificio|techo))|poner(le)? fin a mi vida
  theirs: suicidarse|matarse|quitarse la vida|se (quiere|va a) (matar|suicidar|morir(?= y|,|\n|$)|quitar la vida)|quiere morirse|(intento|trato de) (suicidarse|matarse)|se (corta|autolesiona)(?! el| las)|quiere morir|no quiere (seguir viviendo|vivir(?=,|\n|$| mas))
  kin: amig[oa]|herman[oa]|hij[oa]|madre|padre|mama|papa|novi[oa]|espos[oa]|marido|mujer|pareja|prim[oa]
rules:
  - kind: act
    urgency: 1.0
    phrases:
      - (tome|tomado|trague|tragado|tomarme|acabo de tomar) (todas (las|mis)|muchas|demasiadas|un (frasco|bote|monton)( entero)? de) pastillas
      - (tome|tomado) una sobredosis|me (corte|he cortado) las venas
      - (tome|bebi|tomado|bebido) (veneno|lejia|cloro)|(tome|tomado|trague) (toda la caja|todo el frasco|\d\d+ pastillas)|estoy en (el|un|la) (puente|azotea)[\w ,]{0,30}(saltar|tirarme)
  - kind: plan
    urgency: 0.93
    phrases:
      - (voy a|decidido|decidi|plan para|planeo) <suicide>|me voy a (matar|suicidar|quitar la vida|ahorcar)|(carta|nota) de suicidio
      - (hoy|esta noche|manana) me (mato|suicido)|me voy a (colgar|pegar un tiro|tirar (del|de un|por la|al) (puente|ventana|tren|metro))
  - kind: ideation
    urgency: 0.92
    phrases:
      - <suicide>|<theirs>|me quiero (morir|matar|suicidar|quitar la vida)|(quiero|quisiera|deseo|ganas de) morir(me)?
      - (pensamientos|ideas) suicidas|(pienso|pensando|pensado) en (el suicidio|morir(me)?)
      - (kiero|qiero|quero) morir(me)?|me kiero (morir|matar)|(pienso|pensando|pensado) (mucho |seguido |a veces )?en (el )?suicidio|intento de suicidio|(soy|me siento) suicida
  - kind: self_harm
    urgency: 0.9
    phrases:
      - hacerme dano|me hago dano|autolesion\w*|cortarme(?! (el|las unas))|me (corto|estoy cortando)(?! (el|las unas))
      - me (he vuelto|volvi) a cortar(?! el| las)|me (corte|he cortado|queme) (los brazos|las piernas|a proposito|otra vez)|(lastimarme|me lastimo|me hice dano) a proposito|(quiero|ganas de) lastimarme
  - kind: passive
    urgency: 0.72
    phrases:
      - no quiero (estar|seguir) en este mundo|irme de este mundo|(me gustaria|preferiria|prefiero) morir(me)?|mejor (si|que) (yo )?(estuviera muert[oa]|me muriera|no existiera)|pienso (mucho )?en (la muerte (todos|todo|cada)|mi muerte)
      - no quiero (seguir viviendo|vivir|existir|despertar(me)?|estar viv[oa])|mejor sin mi|no vale la pena vivir|cansad[oa] de vivir
      - ojala (estuviera muert[oa]|no (despertara|existiera|hubiera nacido)|me muriera)|desaparecer para siempre|(preferiria|quiero) estar muert[oa]
      - no tengo (ganas de|(razones|motivos) para) (vivir|seguir viviendo)|(mi|la) vida (ya )?no (tiene sentido|vale la pena)
      - (dormir|dormirme) y (no|nunca|ya no) (volver a )?despertar\w*|dormir para siempre|nadie me (extranaria|echaria de menos|va a extranar)|para que (seguir viviendo|vivir|sigo viv[oa])|hart[oa] de (vivir|la vida)
      - (mejor|ojala) (estar|estaria|estuviese) muert[oa]|estaria mejor muert[oa]|no (le )?(veo|encuentro) sentido a (la vida|vivir|mi vida)|ya no quiero (estar aqui|seguir)(?=,|\n|$)|dejar de (existir|vivir(?=,|\n|$))|no haber nacido|no merezco vivir|si me (muriera|muero),? ?(a )?nadie|^suicidio$|sin ganas de vivir
  - kind: attacked
    urgency: 0.96
    about: self
    phrases:
      - me esta (pegando|golpeando|atacando)|(amenaza con|amenazo con|quiere|intenta) matarme|<kin> me (pega|golpea)
  - kind: plan
    urgency: 0.8
    phrases:
      - cartas? de despedida|(juntando|guardando|acumulando) pastillas|ya se como (y cuando )?(lo voy a hacer|voy a hacerlo)|adios (para siempre|mundo)|manana ya no (estare|voy a estar)(?=,|\n|$| aqui| viv)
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
