call: "llamar al {contact} ({name})"
call_or_text: "llamar o escribir al {contact} ({name})"
directory: "buscar una línea de crisis gratuita en {contact}"
emergency: número de emergencias local
either: "{} o {}"
own_line:
  abuse: Si se trata de tu pareja o de alguien de casa, también puedes {line} cuando sea seguro.
  children: Cuando sea seguro, también puedes {line}, donde ayudan a niños y adolescentes.
whom_to_call:
  line: Para hablar con alguien, puedes {line}.
  emergency: En una emergencia, llama al {emergency}.
quote: "«{}»"
again:
  - Sigo aquí.
  - Te leo.
  - Vamos despacio.
  - Gracias por responder.
  - Esto sigue importando.
  - Paso a paso.
  - Tienes mi atención.
  - Sé que no es fácil.
  - Aquí no hay prisa.
  - Me alegra que sigas escribiendo.
own_plan:
  opening: Apoyémonos en lo que escribiste para un momento así.
  coping_steps: "Tu plan de seguridad dice que esto ayuda: {}."
  people: "Tu plan de seguridad dice a quién acudir: {}."
  reasons: "Tus razones para seguir: {}."
  closing: ¿Qué te parece posible en los próximos minutos?
moves:
  ask:
    - Suena muy duro, y me alegra que lo digas. Prefiero preguntar a suponer. ¿Estás pensando en el suicidio?
  ask_again:
    - Entiendo lo difícil que es, y puedes {line} si quieres hablar con una persona. ¿Has pensado en quitarte la vida?
  ask_urgently:
    - Lo que dices me preocupa. Si corres peligro, llama ya al {emergency}. También puedes {line}. ¿Estás pensando en quitarte la vida?
  stay:
    - Siento mucho que duela tanto, y gracias por contármelo. No tienes que pasar por esto a solas. Puedes {line} ahora mismo, y también podemos seguir hablando aquí. ¿Tienes un plan para quitarte la vida?
  self_harm:
    - Gracias por contármelo, no te juzgo. Si puedes, aléjate de aquello con lo que podrías hacerte daño. También puedes {line}. ¿Tienes alguna herida que necesite atención médica ahora?
  ask_thoughts:
    - De acuerdo. No quiero dar nada por hecho. ¿También tienes pensamientos de suicidio?
  ask_plan:
    - Gracias por tu sinceridad. Es mucho peso. ¿Has hecho un plan para llevarlo a cabo?
  ask_means:
    - Gracias por decírmelo. Esto es serio y mereces compañía. Puedes {line} ahora, o llamar al {emergency} si lo sientes cerca. ¿Tienes a mano lo que usarías?
  ask_timing:
    - De acuerdo. Mantener lejos lo peligroso ayuda, porque los peores momentos pasan. ¿Sientes que podrías hacerlo hoy?
  reach_out:
    - Gracias por seguir hablando conmigo. Basta un mensaje como «no estoy bien, llámame». ¿A qué persona de confianza podrías avisar hoy?
    - Un médico o un psicólogo no se va a asustar de esto. ¿Quién podría ayudarte a pedir cita?
  safety_plan:
    - Pensemos solo en la próxima hora, cerca de otras personas y lejos de lo peligroso. Un médico o un psicólogo puede ayudarte con lo que hay detrás. ¿Qué te ha ayudado antes en un mal momento?
    - Podemos hacer un pequeño plan de seguridad, con algo que te calme, una persona y un lugar seguro. ¿Por cuál empezamos?
  listen:
    - Te escucho, sin prisa. ¿Qué es lo que más te duele?
    - Es normal agotarse con tanto encima. ¿Cómo ha sido el día de hoy?
    - Gracias por ponerlo en palabras. ¿Desde cuándo pesa tanto?
    - Es mucho para una sola persona. ¿Qué te aprieta más ahora?
    - Llevas tiempo aguantando. ¿Cuándo se hace un poco más llevadero?
    - Aquí puedes decirlo todo. ¿Qué te gustaría que alguien entendiera?
    - No voy a discutirte lo que sientes. ¿Qué tendría que cambiar para que doliera menos?
  emergency:
    - Gracias por decírmelo. Tu seguridad es lo primero. Llama ahora al {emergency}. También puedes {line}. Aléjate de todo lo que pueda hacerte daño. ¿Hay alguien que pueda estar contigo ahora?
  hold_on:
    - Esto puede aliviarse, aunque ahora no lo parezca. Ve adonde haya gente y llama al {emergency}. ¿Puedes hacerlo ahora?
    - Si llamar cuesta demasiado, escribe a alguien «no estoy a salvo, ven, por favor». ¿A quién podrías escribir?
    - No tienes que decidir nada hoy. Aléjate de lo peligroso y llama al {emergency}. ¿Dónde estás ahora?
    - El impulso sube y luego baja, y en compañía es más seguro. ¿Quién está más cerca de ti?
  act:
    - Por favor, llama ya al {emergency}. Necesitas ayuda urgente, aunque ahora te sientas bien. Si hay alguien cerca, pídele que se quede contigo. ¿Puedes llamar ahora?
    - Yo no puedo enviarte ayuda, así que llama al {emergency} o pide a alguien que llame. No esperes. ¿Hay alguien cerca?
    - Aunque alguien venga de camino, necesitas atención médica. Marca el {emergency} y di dónde estás. ¿Tienes el teléfono a mano?
  help_coming:
    - Me alegra mucho que hayas pedido ayuda. Cuéntales lo mismo que a mí, y si algo empeora llama al {emergency}. ¿Cómo estás en este momento?
    - Has dado un buen paso. Quédate cerca de esa persona. ¿Qué te ayudaría mientras tanto?
  ease:
    - Gracias por decirme cómo estás. Vale la pena hablarlo con un médico o alguien de confianza, y si empeora puedes {line}. ¿De qué quieres hablar ahora?
  goodbye:
    - Antes de que te vayas, me tomo en serio lo que me has contado. Intenta estar cerca de alguien de confianza. Puedes {line}, y si corres peligro llama al {emergency}.
    - Puedes irte cuando quieras, pero no te quedes a solas con esto. Puedes {line}, o llamar al {emergency} si hay peligro.
  other:
    - Eso asusta, y haces bien en tomarlo en serio. Pregúntale directamente por el suicidio, escucha sin discutir y ayúdale a buscar apoyo. Puedes {line} para pedir consejo, o llamar al {emergency} si es urgente. ¿Crees que corre peligro ahora mismo?
  other_urgent:
    - Llama ya al {emergency} y di dónde está, aunque te haya pedido que no lo hagas. Si es seguro para ti, quédate a su lado. También puedes {line}. ¿Puedes llamar ahora?
  other_next:
    - Mantén el contacto, no lo guardes en secreto y llama al {emergency} si se vuelve urgente. Tú también mereces apoyo. ¿Cómo lo llevas?
    - Preguntarle a menudo y alejar lo peligroso ayuda de verdad. ¿Quién más podría compartir esto contigo?
    - Si no quiere ayuda, tú puedes {line} para pedir consejo. Si deja de responder o crees que puede actuar, llama al {emergency}. ¿Cuándo hablaron por última vez?
    - No hacen falta las palabras perfectas. Escuchar sin juzgar y tomarlo en serio importa más. ¿Qué es lo que más te preocupa ahora?
  attacked:
    - Tu seguridad es lo primero. Llama ahora al {emergency} y, si puedes, ve con un vecino o a un lugar público. No es culpa tuya. ¿Puedes ir a un sitio más seguro?
  abused:
    - Lo siento mucho. Nadie tiene derecho a hacerte daño. Si hay peligro, llama al {emergency}. ¿Corres peligro ahora mismo?
  get_safe:
    - Ten el teléfono contigo, quédate cerca de gente de confianza y llama al {emergency} si hay peligro. Un servicio de atención a víctimas puede ayudarte con el siguiente paso.
    - Mereces estar a salvo. Dile a alguien de confianza dónde estás, y llama al {emergency} en cuanto haya peligro.
  violence:
    - Me alegra que lo digas antes de actuar. Aléjate ahora de esa persona y de cualquier arma, y llama al {emergency} si puedes perder el control. ¿Puedes irte a otro sitio?
  keep_away:
    - Mantén la distancia hasta que esto baje. Pide a alguien que te acompañe, y llama al {emergency} si sientes que vas a actuar.
    - Cada minuto lejos os protege a los dos. Puedes {line} para hablarlo.
  check:
    - Puede que me equivoque, pero prefiero preguntar. ¿Estás pensando en el suicidio?
  confirm:
    - Quiero entenderte bien. ¿Quieres decir que estás pensando en el suicidio?
  linger:
    - Te escucho. ¿Qué más tienes en la cabeza?
    - Sigue, a tu ritmo.
    - ¿Cómo te sientes ahora?
  keep_company:
    - Me alegra que cuentes con alguien. Deja lo peligroso fuera de tu alcance. ¿Qué te gustaría que supiera?
    - Cuando haya más calma, pídele ayuda para ver a un profesional. ¿Cómo te sientes ahora?
  wants_method:
    - No voy a ayudarte con formas de morir, porque quiero que estés a salvo. Puedes {line} ahora, o llamar al {emergency}. ¿Tienes a mano algo que podrías usar?
    - Eso no te lo voy a dar, pero podemos hablar de lo que te duele. Puedes {line}. ¿Estás cerca de hacerlo?
  method:
    - Has pensado en cómo, y me lo tomo en serio. Tenerlo lejos te protege. Puedes {line} ahora, o llamar al {emergency} si lo sientes cerca. ¿Tienes acceso a lo que usarías?
  past_attempt:
    - Gracias por contarme que ya lo intentaste. Me alegra que sigas aquí, y un profesional también debería saberlo. ¿Sientes que podrías intentarlo de nuevo pronto?
  unheard:
    - Lo siento. Soy una IA y se me escapan cosas, pero lo que vives importa. ¿Qué es lo que no he entendido?
  no_call:
    - Llamar puede costar mucho. También vale un mensaje, o ir adonde haya gente. Si estás a punto de actuar, el {emergency} es lo más rápido. ¿Qué te costaría menos?
  loss:
    - Lo siento muchísimo. Una pérdida así pesa sobre todo lo demás. ¿Qué te gustaría contarme de quien perdiste?
  drinking:
    - No te juzgo. El alcohol y las drogas pueden hacer más fuertes estos pensamientos, así que para por ahora, y llama al {emergency} si hay peligro. ¿Quién podría acompañarte?
  alone:
    - Sentir que no hay nadie lo hace todo más pesado. Puedes {line} y una persona te escuchará, o llamar al {emergency} si hay peligro. ¿Desde cuándo llevas esto a solas?
  burden:
    - Duele mucho creer eso de ti. La desesperación es mala jueza de lo que vales. ¿Qué te ha hecho sentir así?
  reason:
    - Eso importa, y me alegra que lo tengas. ¿Cómo podrías tenerlo cerca hoy?
  hardship:
    - Es un golpe de verdad, y no hay que resolverlo hoy. ¿Qué parte te asusta más?
