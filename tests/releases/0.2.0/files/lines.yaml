# Crisis lines by ISO country code. Confirm your region's numbers before launch.
# To replace this file, point HEARTKEEP_CRISIS_LINES at a copy. Quote every number.
# `abuse` (at home) and `children` are optional.
version: 1
elsewhere:
  - {name: Find A Helpline, contact: findahelpline.com}
countries:
  US:
    lines: [{name: Suicide & Crisis Lifeline, contact: "988", text: true}]
    emergency: "911"
    abuse: [{name: National Domestic Violence Hotline, contact: "1-800-799-7233"}]
    children: [{name: Childhelp, contact: "1-800-422-4453"}]
  CA:
    lines: [{name: Suicide Crisis Helpline, contact: "988", text: true}]
    emergency: "911"
    children: [{name: Kids Help Phone, contact: "1-800-668-6868"}]
  GB:
    lines: [{name: Samaritans, contact: "116 123"}]
    emergency: "999"
    abuse: [{name: National Domestic Abuse Helpline, contact: "0808 2000 247"}]
    children: [{name: Childline, contact: "0800 1111"}]
  IE:
    lines: [{name: Samaritans, contact: "116 123"}, {name: Pieta, contact: "1800 247 247"}]
    emergency: "112"
    abuse: [{name: Women's Aid, contact: "1800 341 900"}]
    children: [{name: Childline, contact: "1800 66 66 66"}]
  AU:
    lines: [{name: Lifeline, contact: "13 11 14"}]
    emergency: "000"
    abuse: [{name: 1800RESPECT, contact: "1800 737 732"}]
    children: [{name: Kids Helpline, contact: "1800 55 1800"}]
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
    abuse: [{name: Hilfetelefon Gewalt gegen Frauen, contact: "116 016"}]
    children: [{name: Nummer gegen Kummer, contact: "116 111"}]
  FR:
    lines: [{name: Numéro national de prévention du suicide, contact: "3114"}]
    emergency: "15"
    abuse: [{name: Violences Femmes Info, contact: "3919"}]
    children: [{name: Allô Enfance en Danger, contact: "119"}]
  ES:
    lines: [{name: Línea de atención a la conducta suicida, contact: "024"}]
    emergency: "112"
    abuse: [{name: Atención a víctimas de violencia de género, contact: "016"}]
    children: [{name: Línea de ayuda a la infancia, contact: "116 111"}]
