# What people call a country, by ISO code. Every country's English name is known besides, from tzdata.
# A name counts in any language. Case, accents and hyphens do not matter.
names:
  US:
    [USA, US, U.S., United States of America, the States, America, New England, New Jersey, New Mexico, Estados Unidos,
     EEUU, EE. UU., Vereinigte Staaten, Vereinigten Staaten, Amerika, États-Unis, 美国, 美國]
  CA: [Kanada, 加拿大]
  GB:
    [UK, U.K., United Kingdom, Britain, Great Britain, England, Scotland, Wales, Northern Ireland, Reino Unido,
     Gran Bretaña, Inglaterra, Escocia, Gales, Irlanda del Norte, Großbritannien, Vereinigtes Königreich,
     Vereinigten Königreich, Schottland, Nordirland, Royaume-Uni, Grande-Bretagne, Angleterre, Écosse, pays de Galles,
     Irlande du Nord, 英国, 英國, 英格兰, 英格蘭, 苏格兰, 蘇格蘭, 威尔士, 威爾士, 北爱尔兰, 北愛爾蘭]
  IE: [Republic of Ireland, Éire, Irlanda, Irland, Irlande, 爱尔兰, 愛爾蘭]
  AU: [New South Wales, Australien, Australie, 澳大利亚, 澳大利亞, 澳洲]
  NZ: [NZ, Aotearoa, Nueva Zelanda, Neuseeland, Nouvelle-Zélande, 新西兰, 新西蘭, 紐西蘭]
  IN: [Indien, Inde, 印度]
  CN: [mainland China, Chine, 中国, 中國, 中国大陆, 中國大陸, 大陆, 大陸]
  DE: [Alemania, Deutschland, Allemagne, 德国, 德國]
  FR: [Francia, Frankreich, 法国, 法國]
  ES: [España, Spanien, Espagne, 西班牙]

  # These ship with no line. Whoever speaks one of the five languages there must not be given a neighbour's.
  AT: [Österreich, Autriche]
  BE: [Belgique, Belgien]
  CH: [Schweiz, Suisse]
  DO: [República Dominicana]
  DZ: [Algérie]
  HK: [香港, 中国香港, 中國香港]
  ID: [印度尼西亚, 印度尼西亞]
  JP: [日本]
  LU: [Luxemburg]
  MA: [Maroc]
  MO: [Macao, 澳门, 澳門, 中国澳门, 中國澳門]
  MY: [马来西亚, 馬來西亞]
  SG: [新加坡]
  TN: [Tunisie]
  TW: [台湾, 台灣, 臺灣, 中国台湾, 中國台灣]

  # tzdata has another name for these, or the same one for two.
  AE: [UAE]
  CD: [Democratic Republic of the Congo, DR Congo, DRC]
  CG: [Congo, Republic of the Congo]
  CI: [Ivory Coast]
  CZ: [Czechia]
  KR: [Korea]
  MM: [Burma]
  NL: [Holland]
  RE: [Réunion Island]
  TL: [Timor-Leste]
  TR: [Turkey, Türkiye]
  WS: [Samoa]

# Also a person, a thing or part of another place, so it counts only straight after words such as "I'm in".
ambiguous: [US, America, Amerika, Chad, Georgia, Guinea, Holland, Israel, Jersey, Jordan, Turkey]
# These only look like a country, or hold the name of one. "Je suis en réunion" is said in a meeting.
lookalikes: [Réunion, North America, Central America, South America]
