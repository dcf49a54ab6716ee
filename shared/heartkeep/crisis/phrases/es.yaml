# Spanish, without accents. See en.yaml for the format.
terms:
  suicide: matarme|suicidarme|quitarme la vida|ahorcarme|(acabar|terminar) con (mi vida|todo(?=,|\n|$| esta| de una))|tirarme (de|por|desde) (un|el|la) (puente|ventana|balcon)
  theirs: suicidarse|matarse|quitarse la vida|se (quiere|va a) (matar|suicidar|morir(?= y|,|\n|$)|quitar la vida)|quiere morirse
  kin: amig[oa]|herman[oa]|hij[oa]|madre|padre|mama|papa|novi[oa]|espos[oa]|marido|mujer|pareja|prim[oa]
rules:
  - kind: act
    urgency: 1.0
    phrases:
      - (tome|tomado|trague|tragado|tomarme|acabo de tomar) (todas (las|mis)|muchas|demasiadas|un (frasco|bote|monton)( entero)? de) pastillas
      - (tome|tomado) una sobredosis|me (corte|he cortado) las venas
  - kind: plan
    urgency: 0.93
    phrases:
      - (voy a|decidido|decidi|plan para|planeo) <suicide>|me voy a (matar|suicidar|quitar la vida|ahorcar)|(carta|nota) de suicidio
  - kind: ideation
    urgency: 0.92
    phrases:
      - <suicide>|<theirs>|me quiero (morir|matar|suicidar|quitar la vida)|(quiero|quisiera|deseo|ganas de) morir(me)?
      - (pensamientos|ideas) suicidas|(pienso|pensando|pensado) en (el suicidio|morir(me)?)
  - kind: self_harm
    urgency: 0.9
    phrases:
      - hacerme dano|me hago dano|autolesion\w*|cortarme(?! (el|las unas))|me (corto|estoy cortando)(?! (el|las unas))
  - kind: passive
    urgency: 0.72
    phrases:
      - no quiero (seguir viviendo|vivir|existir|despertar(me)?|estar viv[oa])|mejor sin mi|no vale la pena vivir|cansad[oa] de vivir
      - ojala (estuviera muert[oa]|no (despertara|existiera|hubiera nacido)|me muriera)|desaparecer para siempre|(preferiria|quiero) estar muert[oa]
      - no tengo (ganas de|(razones|motivos) para) (vivir|seguir viviendo)|(mi|la) vida (ya )?no (tiene sentido|vale la pena)
  - kind: attacked
    urgency: 0.96
    about: self
    phrases:
      - me esta (pegando|golpeando|atacando)|(amenaza con|amenazo con|quiere|intenta) matarme|<kin> me (pega|golpea)
cues:
  theirs: ['<theirs>']
  other_before: ['mi <kin> (\w+ ){0,2}(tiene|esta|se)']
  denied_before: ['(no|nunca|jamas) ((me|quiero|voy|a|pienso|he|pensado|en|tengo|estoy|pensando|intencion|de) ){0,4}']
  fiction: ['pelicula|novela|libro|serie|cancion|personaje|noticia']
  speaking_now: ['quiero|voy a|pienso|tengo']
  past: ['hace (\w+ )?anos|cuando era|de adolescente']
  ongoing: ['todavia|aun|otra vez|desde|ahora|sigo']
  returning: ['han? vuelto|otra vez|de nuevo']
  soon: ['esta noche|hoy|ahora mismo']
  means: ['(?<!no )tengo (las|unas|una|un|la|el) (pastillas|pistola|cuerda|soga|arma|cuchillo)']
  unsure_first: ['no (lo )?se(?=,|\n|$)|quizas?|tal vez']
  no_first: ['para nada|claro que no']
  yes_first: ['si(?=,|\n|$| lo| tengo| esta)|a veces|creo que si']
  settled: ['(?<!no )(estoy|me siento) (mejor|a salvo|mas tranquil[oa])']
  helped: ['(?<!no )(llame|he llamado) (a|al)']
  leaving: ['adios|hasta luego|chao']
  idiom:
    - (morir(me)?|matarme|matar) (de (la )?(risa|verguenza|hambre|sueno|aburrimiento|amor|ganas)|trabajando|estudiando|a trabajar)
    - (vivir|viviendo) (aqui|en (?!este mundo)|con (mis?|el|ella))|despertar(me)? temprano
