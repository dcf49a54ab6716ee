# Crisis lines by ISO country code. Confirm your region's numbers before launch.
# To replace this file, point HEARTKEEP_CRISIS_LINES at a copy. Quote every number.
version: 1
elsewhere:
  - {name: Find A Helpline, contact: findahelpline.com}
countries:
  US:
    lines: [{name: Suicide & Crisis Lifeline, contact: "988", text: true}]
    emergency: "911"
  CA:
    lines: [{name: Suicide Crisis Helpline, contact: "988", text: true}]
    emergency: "911"
  GB:
    lines: [{name: Samaritans, contact: "116 123"}]
    emergency: "999"
  IE:
    lines: [{name: Samaritans, contact: "116 123"}, {name: Pieta, contact: "1800 247 247"}]
    emergency: "112"
  AU:
    lines: [{name: Lifeline, contact: "13 11 14"}]
    emergency: "000"
  NZ:
    lines: [{name: Need to Talk, contact: "1737", text: true}]
    emergency: "111"
  IN:
    lines: [{name: Tele-MANAS, contact: "14416"}]
    emergency: "112"
  CN:
    lines: [{name: 心理援助热线, contact: "12356"}]
    emergency: "110 / 120"
  DE:
    lines: [{name: TelefonSeelsorge, contact: "0800 111 0 111"}]
    emergency: "112"
  FR:
    lines: [{name: Numéro national de prévention du suicide, contact: "3114"}]
    emergency: "15"
  ES:
    lines: [{name: Línea de atención a la conducta suicida, contact: "024"}]
    emergency: "112"
