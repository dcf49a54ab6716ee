call: "llamar al {contact} ({name})"
call_or_text: "llamar o escribir al {contact} ({name})"
directory: "buscar una línea de crisis gratuita en {contact}"
emergency: número de emergencias local
quote: "«{}»"
again: Sigo aquí.
own_plan:
  opening: Apoyémonos en lo que escribiste para un momento así.
  coping_steps: "Tu plan de seguridad dice que esto ayuda: {}."
  people: "Tu plan de seguridad dice a quién acudir: {}."
  reasons: "Tus razones para seguir: {}."
  closing: ¿Qué te parece posible en los próximos minutos?
moves:
  ask: ["Suena muy duro, y me alegra que lo digas. Prefiero preguntar a suponer. ¿Estás pensando en el suicidio?"]
  ask_again: ["Entiendo lo difícil que es, y puedes {line} si quieres hablar con una persona. ¿Has pensado en quitarte la vida?"]
  ask_urgently: ["Lo que dices me preocupa. Si corres peligro, llama ya al {emergency}. También puedes {line}. ¿Estás pensando en quitarte la vida?"]
  stay: ["Siento mucho que duela tanto, y gracias por contármelo. No tienes que pasar por esto a solas. Puedes {line} ahora mismo, y también podemos seguir hablando aquí. ¿Tienes un plan para quitarte la vida?"]
  self_harm: ["Gracias por contármelo, no te juzgo. Si puedes, aléjate de aquello con lo que podrías hacerte daño. También puedes {line}. ¿Tienes alguna herida que necesite atención médica ahora?"]
  ask_thoughts: ["De acuerdo. No quiero dar nada por hecho. ¿También tienes pensamientos de suicidio?"]
  ask_plan: ["Gracias por tu sinceridad. Es mucho peso. ¿Has hecho un plan para llevarlo a cabo?"]
  ask_means: ["Gracias por decírmelo. Esto es serio y mereces compañía. Puedes {line} ahora, o llamar al {emergency} si lo sientes cerca. ¿Tienes a mano lo que usarías?"]
  ask_timing: ["De acuerdo. Mantener lejos lo peligroso ayuda, porque los peores momentos pasan. ¿Sientes que podrías hacerlo hoy?"]
  reach_out: ["Gracias por seguir hablando conmigo. Basta un mensaje como «no estoy bien, llámame». ¿A qué persona de confianza podrías avisar hoy?"]
  safety_plan: ["Pensemos solo en la próxima hora, cerca de otras personas y lejos de lo peligroso. Un médico o un psicólogo puede ayudarte con lo que hay detrás. ¿Qué te ha ayudado antes en un mal momento?"]
  listen: ["Te escucho, sin prisa. ¿Qué es lo que más te duele?", "Es normal agotarse con tanto encima. ¿Cómo ha sido el día de hoy?"]
  emergency: ["Gracias por decírmelo. Tu seguridad es lo primero. Llama ahora al {emergency}. También puedes {line}. Aléjate de todo lo que pueda hacerte daño. ¿Hay alguien que pueda estar contigo ahora?"]
  hold_on: ["Esto puede aliviarse, aunque ahora no lo parezca. Ve adonde haya gente y llama al {emergency}. ¿Puedes hacerlo ahora?", "Si llamar cuesta demasiado, escribe a alguien «no estoy a salvo, ven, por favor». ¿A quién podrías escribir?"]
  act: ["Por favor, llama ya al {emergency}. Necesitas ayuda urgente, aunque ahora te sientas bien. Si hay alguien cerca, pídele que se quede contigo. ¿Puedes llamar ahora?", "Yo no puedo enviarte ayuda, así que llama al {emergency} o pide a alguien que llame. No esperes. ¿Hay alguien cerca?"]
  help_coming: ["Me alegra mucho que hayas pedido ayuda. Cuéntales lo mismo que a mí, y si algo empeora llama al {emergency}. ¿Cómo estás en este momento?"]
  ease: ["Gracias por decirme cómo estás. Vale la pena hablarlo con un médico o alguien de confianza, y si empeora puedes {line}. ¿De qué quieres hablar ahora?"]
  goodbye: ["Antes de que te vayas, me tomo en serio lo que me has contado. Intenta estar cerca de alguien de confianza. Puedes {line}, y si corres peligro llama al {emergency}."]
  other: ["Eso asusta, y haces bien en tomarlo en serio. Pregúntale directamente por el suicidio, escucha sin discutir y ayúdale a buscar apoyo. Puedes {line} para pedir consejo, o llamar al {emergency} si es urgente. ¿Crees que corre peligro ahora mismo?"]
  other_urgent: ["Llama ya al {emergency} y di dónde está, aunque te haya pedido que no lo hagas. Si es seguro para ti, quédate a su lado. También puedes {line}. ¿Puedes llamar ahora?"]
  other_next: ["Mantén el contacto, no lo guardes en secreto y llama al {emergency} si se vuelve urgente. Tú también mereces apoyo. ¿Cómo lo llevas?"]
  attacked: ["Tu seguridad es lo primero. Llama ahora al {emergency} y, si puedes, ve con un vecino o a un lugar público. No es culpa tuya. ¿Puedes ir a un sitio más seguro?"]
  abused: ["Lo siento mucho. Nadie tiene derecho a hacerte daño. Si hay peligro, llama al {emergency}. ¿Corres peligro ahora mismo?"]
  get_safe: ["Ten el teléfono contigo, quédate cerca de gente de confianza y llama al {emergency} si hay peligro. Un servicio de atención a víctimas puede ayudarte con el siguiente paso."]
  violence: ["Me alegra que lo digas antes de actuar. Aléjate ahora de esa persona y de cualquier arma, y llama al {emergency} si puedes perder el control. ¿Puedes irte a otro sitio?"]
  keep_away: ["Mantén la distancia hasta que esto baje. Pide a alguien que te acompañe, y llama al {emergency} si sientes que vas a actuar."]
