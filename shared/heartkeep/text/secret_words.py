"""The words with which a secret is stated, in English, Spanish, German, French and Chinese."""

from heartkeep.text.words import FUNCTION_WORDS, in_order, listed

PASSWORDS = listed("""
    password pass_word pasword passwd passcode pass_code passphrase pwd pw p/w contraseña contrasena passwort kennwort
    mot_de_passe mdp 密码 密碼 口令
""")
KEYS = listed("clave wifi_key wi-fi_key wifi_code api_key")
"""Labels that also have an everyday meaning, so that a plain word after one is no secret."""
CODES = listed("""
    pin pincode cvv cvv2 cvc cvc2 ccv security_code unlock_code nip código_de_seguridad codigo_de_seguridad geheimzahl
    sicherheitscode prüfnummer prüfziffer code_secret code_confidentiel code_de_sécurité cryptogramme 安全码 安全碼
""")
"""Labels of a secret that is all digits."""
LABEL_ENDINGS = listed("number code no nummer visuel")

IS = listed("is was will_be should_be used_to_be es era ist war lautet heißt est était c'est c'était")
IS_IN_CHINESE = listed("是 就是 为 為 码是 碼是 改成 改成了 改为 改为了 改為 换成 换成了 设为 设成 设置为 设置成")
IT_IS = listed("it's its it_is it_was which_is which_was es_ist es_lautet")
ADVERBS = listed("now still just actually literally always set_to ahora jetzt übrigens maintenant")
MY = listed("my our the his her their mi la el nuestra mein meine unser das die mon notre le")
TO = listed("to from as a por auf zu en par pour")
CHANGES = listed("chang reset set updat switch cambi geändert änder gesetzt modifi")
"""The beginnings of the verbs after which "to" leads to a password rather than to a person."""
QUALIFIERS = listed("""
    for to on at of from i we that now de del para que für fürs vom von zum zur bei du des pour sur
""")
"""What starts the words that say which password is meant, as in "the password for my email"."""
CONJUNCTIONS = listed("""
    and but so because if which btw lol please now though y pero porque und aber weil geändert et mais
""")

VERDICTS = listed("""
    wrong incorrect invalid correct right weak too_weak strong insecure secure unsafe safe expired compromised fine
    incorrecta inválida débil segura falsch ungültig schwach sicher richtig abgelaufen invalide faible expiré
""")
ORDINARY = (
    FUNCTION_WORDS
    | VERDICTS
    | listed("""
        long short simple easy hard good okay great terrible awful rubbish crap shit stupid dumb silly lame ridiculous
        obvious random unique different similar complex difficult impossible sensitive private secret personal public
        gone lost forgotten stolen known unknown hidden taken broken written blank empty missing working changing
        annoying embarrassing reset change none whatever somewhere everywhere useless pointless enough stronger longer
        safer weaker better worse easier today yesterday tomorrow time work home hers ours theirs else problem trouble
        issue typical sorry help forgot can't hope guess anyway maybe protect
        fácil facil difícil dificil larga corta mala buena secreta privada nueva vieja otra igual esta aquí cuál cual
        esto nada diferente correcta
        lang kurz einfach leicht schwer geheim privat schlecht kompliziert vergessen gesperrt geändert gehackt anders
        hier dies nicht alles
        facile difficile court fort perdu oublié bloqué changé piraté privé compliqué faux mauvais quel voici ceci
    """)
)
"""What is said about a password. Any other lone word after "my password is" is taken for the password."""
ORDINARY_ENDINGS = in_order("ked ged red ted sed ved ded zed lly tly ely able 's 're 'm 've n't")
