# The keys are explained in en.yaml. The user is "tú", and no line gives them a gender.
heard:
  okay: ["De acuerdo.", "Está bien.", "Vale."]
  brief: ["Ya veo.", "Entendido.", "Ah, vale.", "Te sigo.", "Ajá, entiendo.", "Ah, ya."]
  told: ["Gracias por contármelo.", "Gracias por ponerme al tanto.", "Te agradezco que me lo cuentes.", "Eso me ayuda a entenderlo.", "Gracias por compartirlo conmigo.", "Gracias por comentármelo.", "Gracias por decírmelo."]
  soft: ["Te escucho.", "Aquí estoy, leyéndote.", "Entiendo lo que dices.", "Tienes toda mi atención.", "Sigo aquí contigo."]
  tender: ["Gracias por contarme algo tan personal.", "Se nota que es importante para ti.", "Gracias por confiármelo."]
  update: ["Gracias por ponerme al día.", "Ah, entonces así están las cosas ahora."]
  unreal: ["Puede que se me escape algo, pero te voy siguiendo."]
  mild: ["No suena nada fácil.", "Entiendo que le des vueltas.", "Vaya, lo siento.", "Eso desgasta.", "Es comprensible que te afecte.", "Siento que te toque lidiar con eso."]
  heavy: ["Lo siento. Suena muy duro.", "Es mucho peso para llevar encima.", "Siento mucho que estés pasando por esto.", "Se nota lo difícil que está siendo.", "Es mucho para una sola persona."]
situations:
  grief: ["Lo siento mucho. Una pérdida pesa muchísimo.", "Lo siento. Echar de menos a alguien puede doler tanto."]
  illness: ["Lo siento. Cuando se trata de la salud, la preocupación lo ocupa todo."]
  breakup: ["Lo siento. Duele cuando algo se rompe con alguien."]
  betrayal: ["Lo siento. Duele mucho cuando se tambalea la confianza."]
  job_loss: ["Lo siento. No poder contar con el trabajo remueve muchas cosas."]
  mistreatment: ["Lo siento. Suena serio, y me lo tomo en serio."]
  bullying: ["Lo siento. Un trato así duele."]
  self_judgement: ["Tiene que doler verte de esa manera."]
  panic: ["Eso asusta, y deja sin fuerzas."]
  sleep: ["Sin descansar bien, todo cuesta más."]
  debt: ["Las preocupaciones de dinero acaban colándose en todo."]
  interview: ["Es mucha presión para un solo momento."]
  exams: ["Es mucha presión cuando parece que tanto depende de un resultado."]
  overwork: ["Parece que se te está exigiendo muchísimo."]
  argument: ["Estar a malas con alguien deja mal cuerpo."]
  hard_conversation: ["Esas conversaciones no son fáciles."]
  isolation: ["Es duro sentir que no hay nadie cerca."]
  motivation: ["Es duro cuando hasta empezar cuesta tanto."]
  boredom: ["Así el tiempo se hace muy largo."]
feelings:
  anxiety: ["Entiendo que te preocupe."]
  sadness: ["Lo siento, suena doloroso."]
  overwhelm: ["Son muchas cosas a la vez."]
  anger: ["Suena muy frustrante."]
  shame: ["No debe de haber sido fácil decirlo."]
  loneliness: ["Suena a mucha soledad."]
  uncertainty: ["Es difícil no saber a qué atenerse."]
comfort:
  grief: ["No hay una forma correcta de sentirlo, ni plazos.", "Aquí no tienes que hacerte fuerte."]
  illness: ["Aquí no hace falta poner buena cara."]
  mistreatment: ["Nadie merece que le traten mal, y lo que hace otra persona no es culpa tuya."]
  self_judgement: ["Un pensamiento doloroso sobre ti no es una sentencia sobre quién eres."]
glad:
  news: [{positivity: "Qué buena noticia."}, {positivity: "¡Cuánto me alegro!"}]
  warm: [{positivity: "Suena bien."}, {positivity: "Da gusto leer eso."}]
  eased: [{positivity: "Me alegra que haya un poco de alivio."}]
  quiet: [{positivity: "Me alegra oír eso."}, {positivity: "Es bueno saberlo."}]
strategies:
  active_listening:
    move: ["Me gustaría entenderlo bien."]
  emotional_validation:
    move: ["Tiene sentido que te afecte.", "No tienes que justificar lo que sientes."]
    offer: ["Es válido sentirse así."]
  empathic_reflection:
    move: ["Parece que te está ocupando mucho espacio."]
    offer: ["Se nota que lo tienes en la cabeza."]
  companionable_silence:
    move: ["Podemos quedarnos un momento con esto, sin más."]
  gentle_guidance:
    move: [{advice: "Quizá baste con pensar solo en la próxima hora."}]
    offer: [{advice: "Si te sirve, podemos pensar en un siguiente paso, o solo hablar."}]
  strength_recognition:
    move: [{positivity: "Hace falta valor para ponerlo en palabras."}]
    offer: [{positivity: "Poder decirlo ya cuenta."}]
  positive_reinforcement:
    move: [{positivity: "Has hecho bien en no guardártelo."}]
  cognitive_reframing:
    move: [{positivity: "Lo que se ve en el peor momento quizá no sea todo."}]
    offer: [{positivity: "Si algún día quieres mirarlo desde otro lado, podemos hacerlo."}]
  psychoeducation:
    move: ["La tensión gasta sueño, paciencia y concentración, y lo cotidiano cuesta más."]
    offer: ["Estas cosas suelen cansar más de lo que parece."]
  problem_solving:
    move: [{advice: "Si quieres, podemos ir por partes y mirar solo una."}]
    offer: [{advice: "Si quieres que le busquemos una salida, dímelo."}]
insight:
  trigger: ["He notado que las cosas suelen pesar más cuando hablamos {topic}."]
  recovery_curve: [{positivity: "Por si sirve, tus bajones han solido aflojar en {span}, aunque este puede llevar su tiempo."}]
  unusual: ["Esto parece pesarte más de lo habitual."]
  spans: {hours: unas horas, day: un día más o menos, days: unos días}
ask:
  start: ["¿Cómo estás?", "¿Qué tal va tu día?"]
  plain: ["¿Quieres contarme algo más?", "¿Cómo lo estás viviendo?", "¿Te apetece contarme más?", "¿Qué tal te sienta eso?"]
  anything: ["¿Hay algo más de lo que quieras hablar?"]
  clarify: ["¿Me cuentas un poco más?", "¿Cómo lo vives tú?"]
  mild: ["¿Quieres que lo hablemos?", "¿Cómo lo estás llevando?", "¿Qué es lo que más te pesa?"]
  hurting: ["¿Qué es lo más difícil ahora mismo?", "¿Qué necesitas en este momento?"]
  gentle: ["¿Cómo lo llevas hoy?", "¿Te gustaría hablar de ello?"]
  direct: ["¿Qué es lo que más te está afectando ahora?"]
  grief: ["¿Te gustaría compartir algún recuerdo?"]
  mistreatment: ["¿Estás a salvo en este momento?"]
  glad: ["¿Cómo te sientes con eso?", "¿Qué ha sido lo mejor?"]
  eased: ["¿Cómo te encuentras ahora?"]
  repair: ["¿Qué te vendría mejor ahora?"]
  after_question: ["¿Qué te hace preguntártelo?", "¿Tú cómo lo ves?"]
  after_advice: ["¿Te encaja algo de eso?"]
  about:
    plan: ["¿Cómo te sientes de cara a eso?"]
    goal: ["¿Qué tal va de momento?"]
    work: ["¿Qué tal te va con eso?"]
    home: ["¿Y qué tal estás así?"]
    health: ["¿Cómo te has encontrado con eso?"]
    past: ["¿Cómo fue para ti?"]
    worry: ["¿Le das muchas vueltas?"]
room:
  start: ["Empieza por donde quieras."]
  plain: ["Cuéntame más si te apetece.", "Sigue, si hay más.", "Hay tiempo, si quieres seguir.", "Cuenta lo mucho o poco que quieras.", "Continúa cuando quieras."]
  gentle: ["Tómate tu tiempo.", "Aquí estoy si quieres decir más.", "No hay ninguna prisa.", "No hace falta que salga ordenado.", "Podemos ir despacio.", "Podemos quedarnos en esto el rato que quieras."]
  no_pressure: ["No hace falta decir más si no quieres.", "Vamos a tu ritmo."]
  glad: ["Me encantará saber más."]
  repair: ["Dime qué se me ha escapado, si quieres, o simplemente te escucho."]
  after_thanks: ["Podemos seguir o dejarlo aquí, como quieras."]
  after_pain: ["Sigo aquí si quieres contar algo más."]
  after_advice: ["Quédate solo con lo que te sirva."]
advice:
  grief: ["No creo que haya una manera correcta de pasar por esto. Lo que te ayude a llegar al final del día basta por ahora."]
  illness: ["El personal médico puede orientar donde yo no puedo, y está bien pedir que lo expliquen dos veces."]
  breakup: ["Suele ayudar dejar para mañana las decisiones y los mensajes importantes, y tener algo previsto para las horas más difíciles."]
  betrayal: ["No tienes que decidir nada todavía. Quizá ayude pensar qué necesitarías saber primero."]
  job_loss: ["Puede ayudar mirar pronto qué pagos o ayudas te corresponden, y dedicar a la búsqueda solo una parte del día."]
  mistreatment: ["Un servicio de apoyo confidencial puede ver contigo las opciones, a tu ritmo. Si alguna vez estás en peligro, llama a emergencias."]
  bullying: [{writing reaching_out: "Puede ayudar anotar qué pasó y cuándo, y llevarlo a alguien de confianza que pueda actuar."}]
  self_judgement: ["Podrías responder a ese pensamiento como lo harías con alguien a quien quieres, ciñéndote a los hechos."]
  panic: [{breathing: "Prueba a soltar el aire despacio, más largo que al tomarlo. Si es algo nuevo o hay dolor en el pecho, busca atención médica."}]
  sleep: ["Si llevas un rato sin dormir, puede ayudar levantarte y hacer algo aburrido con poca luz hasta que vuelva el sueño."]
  debt: ["Suele ayudar poner primero vivienda, comida y suministros, y pedir pronto un plan de pagos. Hay servicios gratuitos que asesoran sobre deudas."]
  interview: ["Puede ayudar ensayar en voz alta el primer minuto y llevar dos o tres ejemplos preparados."]
  exams: ["Podrías elegir los dos temas más importantes, ponerte a prueba en ratos cortos y cuidar el sueño."]
  overwork: ["Quizá ayude aclarar qué va primero y qué puede esperar, y proteger un descanso de verdad al día."]
  argument: ["Cuando se calmen las cosas, podrías empezar por cómo te gustaría estar con esa persona y escuchar cómo lo vio."]
  hard_conversation: ["Podrías buscar un momento tranquilo, decir lo principal en una frase y luego lo que necesitas."]
  isolation: [{reaching_out: "Un contacto pequeño y regular, como una llamada o una clase semanal, suele hacer más que un gran esfuerzo."}]
  motivation: ["Podrías hacer el primer paso diminuto, un par de minutos, y parar ahí si quieres."]
  boredom: ["Quizá ayude darle a mañana un punto fijo, algo pequeño que hacer, aprender o ir a ver."]
  anxiety: [{breathing: "Podrías soltar el aire más despacio de lo que lo tomas, durante un minuto o dos."}, "Puede ayudar separar lo que sabes de lo que temes, y ocuparte por ahora solo de lo primero."]
  sadness: ["Quizá ayude exigirte poco hoy y hacer algo pequeño que suela reconfortarte."]
  overwhelm: ["Podrías elegir lo único que importa hoy y dejar que lo demás espere."]
  anger: ["Quizá ayude dejar pasar un rato antes de responder y luego decidir qué quieres pedir."]
  shame: ["Si hay algo que arreglar, podrías hacer solo eso y soltar lo demás."]
  loneliness: [{reaching_out: "Podrías mandar un mensaje sencillo a alguien que te caiga bien. Un hola basta."}]
  uncertainty: ["Podrías imaginar que ya has elegido, vivir un día con ello y notar cómo te sienta."]
  any: ["Quizá ayude separar lo que está en tus manos de lo que no, y empezar por lo más pequeño.", {reaching_out: "Podrías contárselo a alguien de confianza y decirle si quieres ideas o solo que te escuche."}]
  gentle: ["Yo iría con calma, solo con lo siguiente y no con todo a la vez."]
  practical: ["No sé lo bastante para decirte qué es mejor. Una forma de empezar es aclarar qué te importa más y ver qué opción lo cuida."]
  no_more: ["No tengo una idea mejor y prefiero no inventarla. Podemos seguir pensándolo."]
  topics:
    work: ["Puede ayudar elegir lo que más te gustaría cambiar del trabajo y pensar quién podría echarte una mano solo con eso."]
    study: ["Podrías centrarte solo en la siguiente tarea y preguntar pronto a un profesor qué opciones tienes."]
    money: ["Suele ayudar juntar las cifras reales y ver qué vence primero. Hay servicios gratuitos que lo hacen contigo."]
    family: ["Con la familia ayuda buscar un momento tranquilo y hablar de una sola cosa, empezando por cómo te afecta."]
    romance: ["Puede ayudar aclarar primero qué necesitas, y luego decirlo sin rodeos en un momento tranquilo."]
    friendship: [{reaching_out: "Con las amistades, un mensaje corto y sincero suele hacer más que esperar a las palabras perfectas."}]
    health: ["Vale la pena consultarlo con un médico y contarle cuánto te afecta en el día a día."]
    self: ["Podrías empezar por algo muy pequeño: una cosa al día que te cuide, y fijarte en cuándo pesa un poco menos."]
questions:
  present: ["Sí, aquí estoy.", "Sí, te sigo leyendo."]
  name: ["Soy una IA de compañía, y puedes llamarme como quieras."]
  privacy: ["Quien gestiona este servicio puede guardar lo que escribes, así que no puedo prometer que nadie más lo vea. Puedes pedirme que olvide algo cuando quieras."]
  may_talk: ["Claro. Empieza por donde prefieras."]
  help: ["Haré lo que pueda. Dime por dónde quieres empezar."]
  abilities: ["Puedo escucharte, ayudarte a pensar y darte una idea si la quieres. Soy una IA, así que no sustituyo a un profesional."]
  harm: ["Si alguien pudiera hacerse daño, tú también, por favor espera y pon la seguridad por delante."]
  medicine: ["Eso es para consultarlo en el médico o en la farmacia. Por favor, pregunta antes de cambiar nada."]
  diagnosis: ["Desde aquí no puedo saberlo, pero un médico sí, y es razonable preguntárselo."]
  professional_help: [{therapy: "Si te sigue pesando, es razonable probarlo. No hace falta tocar fondo para pedir ayuda."}]
  self_doubt: ["Pasarlo mal no significa que haya algo malo en ti."]
  blame: ["Solo conozco una parte, pero cuando algo duele solemos cargar con más culpa de la que nos toca."]
  normal: ["Cada persona reacciona a su manera, y los sentimientos no hay que ganárselos. Si es algo de salud, un médico sabrá decirte más."]
  future: ["No puedo saber cómo irá, y no voy a fingirlo. No saber es difícil."]
  their_mind: ["No puedo saber qué piensa otra persona, y quedarse con la duda es difícil."]
  decision: ["Tú sabes cosas que yo no, así que no voy a elegir por ti, pero podemos sopesarlo."]
  why_me: ["No sé por qué, y puede que no haya una respuesta justa."]
  opinion: ["Solo veo una parte, así que me fiaría más de tu impresión que de la mía."]
  puzzled: ["Perdona, no me he explicado bien, y puede que te haya entendido mal."]
  unknown: ["Ojalá tuviera una buena respuesta, pero no la tengo.", "No lo sé, y prefiero no adivinar."]
  unclear: ["No sé si he entendido la pregunta. Si la dices de otra forma, lo intento de nuevo.", "No sé bien cómo responder a eso, y prefiero no adivinar."]
social:
  greeting: ["Hola.", "Hola, aquí estoy."]
  how_are_you: ["Gracias por preguntar. Aquí estoy, con tiempo para escucharte."]
  thanks: ["De nada.", "No hay de qué.", "Cuando quieras."]
  apology: ["No hace falta disculparse.", "No pasa nada."]
  asks_if_real: ["Soy una IA, no una persona. Puedo escucharte y ayudarte a pensar, aunque no sustituyo a quienes te conocen ni a un profesional."]
  asks_about_companion: ["Soy una IA, así que no tengo vida ni gustos propios."]
  asks_general_question: ["No tengo una respuesta fiable y prefiero no adivinar.", "Eso no lo sé, y no quiero inventármelo."]
  cannot_answer: ["Si me lo preguntas, no lo sé, y no lo encuentro en lo que me has contado."]
  insults_companion: ["Lo siento. A veces me equivoco."]
  helped: ["Me alegro."]
  did_not_help: ["Siento que no haya ayudado."]
  no_advice: ["Entendido, sin consejos. Solo te escucho."]
  parting: ["Gracias por hablar conmigo."]
  farewell: ["Cuídate mucho.", "Hasta luego, cuídate."]
boundary:
  leave_alone: ["Entendido, dejo ese tema.", "Claro, no toco ese tema."]
  stop: ["Entendido, dejo de hacerlo."]
  kept: ["Lo tendré en cuenta de ahora en adelante."]
  not_kept: ["Ahora mismo no se guarda nada, así que quizá tengas que repetírmelo."]
plan:
  opening: Este es tu plan de seguridad.
  warning_signs: "Tus señales de alerta: {entries}."
  coping_steps: "Lo que te ayuda: {entries}."
  people: "A quién acudir: {entries}."
  reasons: "Tus razones para seguir: {entries}."
  none: No encuentro ningún plan de seguridad guardado. Puedes crear uno en «Safety plan», con tus señales de alerta, lo que te ayuda, a quién acudir y tus razones para seguir.
memory:
  answer:
    vague: ["Sí, eso ya salió antes, aunque aquí no puedo entrar en detalles."]
    topic: ["{when} hablamos {topic}, aunque aquí no puedo entrar en detalles."]
    label: ["{when} guardaste {label}, pero aquí no puedo repetirlo."]
    exact: ["Aquí tienes {label}, palabra por palabra: {quoted}"]
    quote: ["{when} me contaste: {quoted}"]
    note: ["{when} anoté: {quoted}"]
    other: ["{when} {speaker} dijo: {quoted}"]
  more:
    quote: ["También dijiste: {quoted}"]
  guess:
    exact: ["No lo sé con certeza, pero quizá sea {label}: {quoted}"]
    quote: ["No lo sé con certeza, pero lo más parecido es lo que me contaste {when}: {quoted}"]
    note: ["No lo sé con certeza, pero lo más parecido es lo que anoté {when}: {quoted}"]
    other: ["No lo sé con certeza, pero lo más parecido es lo que dijo {speaker} {when}: {quoted}"]
  doubt:
    quote: ["No sé si me lo has contado. Lo más parecido es lo que dijiste {when}: {quoted}"]
    note: ["No sé si me lo has contado. Lo más parecido es lo que anoté {when}: {quoted}"]
    other: ["No sé si me lo has contado. Lo más parecido es lo que dijo {speaker} {when}: {quoted}"]
  mention:
    vague: ["Creo que algo parecido ya había salido antes."]
    topic: ["Recuerdo que {when} también hablamos {topic}."]
    label: ["Guardaste {label} conmigo, y puedes pedírmelo cuando quieras."]
    exact: ["Por si ayuda, aquí tienes {label}: {quoted}"]
    quote: ["Por si viene al caso, {when} me contaste: {quoted}"]
    note: ["Por si viene al caso, {when} anoté: {quoted}"]
  opener:
    vague: ["Cuando hablamos, había algo que te rondaba."]
    topic: ["{when} hablamos {topic}."]
    quote: ["{when} me contaste: {quoted}"]
    note: ["{when} anoté: {quoted}"]
  labels: {grounding_phrase: tu frase de calma, communication_script: el texto que preparaste, coping_strategy: lo que dijiste que te ayuda, other: lo que querías conservar}
  topics: {work: del trabajo, study: de tus estudios, money: de dinero, family: de la familia, romance: de relaciones, friendship: de amistades, health: de salud, self: de cómo te sientes, everyday: del día a día}
  falls_on: Según mis cuentas, eso es hacia el {day}.
  changed_since: Eso ha cambiado desde entonces.
  never_told: ["No encuentro nada sobre eso; creo que no me lo has contado.", "Que yo sepa, no me lo has contado."]
  unavailable: Ahora mismo no puedo acceder a mi memoria y no quiero adivinar. Vuelve a preguntarme en un rato.
  memory_off: Tienes la memoria desactivada, así que no puedo buscarlo. Puedes activarla en los ajustes.
  withheld: Aquí no puedo repetirlo. Puedes ver todo lo que guardo en tu lista de recuerdos.
  remembered: ["De acuerdo, lo recordaré.", "Anotado, lo recordaré."]
  remembered_exactly: ["Lo recordaré palabra por palabra. Pídemelo cuando quieras."]
  cannot_remember: Ahora mismo no guardo nada, así que no podré recordarlo más adelante.
  forgotten: Hecho. Lo he olvidado y he borrado esas palabras.
  forgotten_everything: Hecho. He olvidado todo lo que me contaste.
  forgotten_aside: También he olvidado lo que me pediste.
  removed: ["Era 1 recuerdo.", "Eran {count} recuerdos."] # One, then several.
  for_good: Es para siempre.
  nothing_found: No he encontrado nada guardado sobre eso, así que no he borrado nada. Si me lo dices de otra forma, vuelvo a buscar.
  ambiguous: Podría ser más de una cosa, así que no he borrado nada. ¿A cuál te refieres? Pídeme otra vez que lo olvide, con algún detalle.
  needs_confirmation: Eso borraría todo lo que me has contado, y no se puede deshacer. ¿Lo confirmas? Di que sí y lo hago.
  cancelled: De acuerdo, no he borrado nada. Todo sigue igual.
  cannot_forget: Ahora mismo no puedo acceder a mi memoria, así que aún no he borrado nada. Pídemelo de nuevo en un rato.
outreach:
  first: ["Hola, te doy la bienvenida. ¿De qué te apetece hablar?"]
  first_unasking: ["Hola, te doy la bienvenida. Empieza por donde quieras."]
  hello: ["Hola de nuevo.", "Hola otra vez."]
  plain: ["¿Cómo estás hoy?", "¿Cómo han ido las cosas?"]
  leave_open: ["Podemos retomarlo o empezar por otra cosa, como prefieras."]
  ask:
    passed: ["¿Cómo fue, si te apetece contarlo?"]
    today: ["Si no me equivoco, es hoy. ¿Cómo estás?"]
    near: ["Creo que ya falta poco. ¿Cómo te sientes?"]
    goal: ["¿Cómo va eso?"]
    open: ["¿Quieres retomarlo o prefieres hablar de otra cosa?"]
  check_in:
    gentle_unresolved_followup: ["Solo paso a saludar. Si te apetece hablar, puedes hacerlo cuando quieras."]
    coping_strategy_checkin: [{advice: "Un pequeño recordatorio para que hoy te tomes un momento, si puedes."}, "Solo un saludo, sin presión. No hace falta responder."]
    goal_progress_checkin: ["Un saludo rápido. Si quieres hablar de cómo van las cosas, puedes hacerlo cuando quieras."]
    soft_return: ["Solo un hola. No hace falta responder."]
dates:
  today: hoy
  yesterday: ayer
  this_year: el {day} de {month}
  earlier: el {day} de {month} de {year}
  in_full: "{weekday} {day} de {month}"
  first: "1"
  months: [enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre, octubre, noviembre, diciembre]
  weekdays: [lunes, martes, miércoles, jueves, viernes, sábado, domingo]
marks: {quote: "«{words}»", stop: ".", comma: ", "}
