# The composer understands English only, and says so rather than pretend.
other:
  limit: ["I'm sorry, I only understand English well, so I may have missed what you meant."]
  invite: ["If you can, tell me in English, even in a few simple words.", "A few words in English would be enough to start."]
zh:
  limit: ["谢谢你告诉我。我是一个 AI，目前只能较好地理解英文，可能没有完全明白你的意思。", "我在听。不过我的中文理解能力有限，不想假装都听懂了。"]
  invite: ["如果方便，可以用简单的英文说说。", "如果心里难受，也可以找一位信任的人聊聊。", "你愿意的话，用几个英文单词告诉我也可以。"]
  farewell: ["再见，照顾好自己。"]
  never_told: ["我没有找到相关的记录，你好像还没有告诉过我。"]
  remembered: ["好的，我会记住。"]
  remembered_exactly: ["好的，我会一字不差地记住。"]
  cannot_remember: ["我现在不会保存任何内容，所以之后没法想起来。"]
  forgotten: ["好的，已经删除 {count} 条记忆。"]
  for_good: ["已永久删除。"]
es:
  limit:
    - Gracias por contármelo. Soy una IA y por ahora solo entiendo bien el inglés, así que puedo perderme algo.
    - Te leo, pero entiendo poco español y no quiero fingir lo contrario.
  invite: ["Si puedes, cuéntamelo en inglés, aunque sea con pocas palabras.", "Si lo estás pasando mal, hablar con alguien de confianza puede ayudar."]
  farewell: ["Hasta luego. Cuídate."]
  never_told: ["No encuentro nada sobre eso; creo que no me lo has contado."]
  remembered: ["De acuerdo, lo recordaré."]
  forgotten: ["Hecho. Recuerdos borrados: {count}."]
  for_good: ["Es para siempre."]
de:
  limit:
    - Danke, dass du mir das schreibst. Ich bin eine KI und verstehe bisher nur Englisch gut, mir kann also etwas entgehen.
    - Ich lese mit, verstehe aber nur wenig Deutsch und möchte dir nichts vormachen.
  invite: ["Wenn du magst, schreib es mir auf Englisch, ein paar Worte reichen.", "Wenn es dir nicht gut geht, kann ein Gespräch mit einem vertrauten Menschen helfen."]
  farewell: ["Tschüss, pass gut auf dich auf."]
  never_told: ["Dazu finde ich nichts; das hast du mir wohl noch nicht erzählt."]
  remembered: ["Gut, das merke ich mir."]
  forgotten: ["Erledigt. Gelöschte Erinnerungen: {count}."]
  for_good: ["Das ist endgültig."]
fr:
  limit:
    - Merci de m'en parler. Je suis une IA et je ne comprends bien que l'anglais, donc des choses peuvent m'échapper.
    - Je vous lis, mais je comprends mal le français et je ne veux pas faire semblant.
  invite: ["Si vous le pouvez, dites-le-moi en anglais, même en quelques mots.", "Si c'est un moment difficile, en parler à une personne de confiance peut aider."]
  farewell: ["Au revoir, prenez soin de vous."]
  never_told: ["Je ne trouve rien à ce sujet ; vous ne me l'avez sans doute pas dit."]
  remembered: ["D'accord, je m'en souviendrai."]
  forgotten: ["C'est fait. Souvenirs effacés : {count}."]
  for_good: ["C'est définitif."]
