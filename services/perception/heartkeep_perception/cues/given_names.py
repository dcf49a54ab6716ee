"""Common names of people and pets that are not also everyday words, and so can be known without a capital."""

from heartkeep.text.words import fold, listed

_NAMES = listed("""
    aaron abby abdul abigail adam aditi adrian ahmed aidan aisha alan alex alexis ali alice alicia alison amanda amara
    amelia amina amir amy ana andrea andrew andy angela anil anita ann anna anne annie anthony anya aoife arjun arthur
    ashley ava barbara bea becky bella ben beth betty bianca bob brandon brenda brian bruno caleb callum carl carla
    carlos carmen carol caroline cathy charlie charlotte chen chloe chris ciara claire clara cleo coco colin connor
    craig dan dana daniel danny darren dave david dean debbie deepa denise derek dev diana diane diego donna dylan
    eddie elena eli elif ella ellen ellie emily emma eric erin ethan eva evan evie farah fatima felix finn fiona fred
    freya gabe gareth gary gemma george gina greg hana hannah harry hassan heidi helen henry hugo ian ibrahim imran
    ines isaac isabel isla ivan jack jackie jacob jake james jamie jan jane janet jasmine jason javier jeff jen jenna
    jennifer jenny jess jessica jill jim jo joanna joe joel john jon jonas jordan jorge jose josh juan julia julie
    justin kai karen karim kate katie kayla keith kelly ken kenji kevin kim kyle lara laura lauren layla leah leila
    lena leo lewis liam lily linda lisa liz logan loki lola louis louise luca lucas lucy luis luke luna maddie marco
    marcus margaret maria marie marta martin mary mateo matt max maya megan mei mel melissa mia michael michelle
    miguel mike milo mina mochi mohammed molly monica nadia nala naomi natalie nate nathan neha neil niamh nick nico
    nicole nikhil nina noah noor nora olga oliver olivia ollie omar oscar otis owen pablo pam patrick paul paula pedro
    pete peter phil phoebe priya rachel rahul raj ravi rebecca rex richard rick rita robert rohan rosa rosie ross
    rufus ruth ryan sally sam samantha samir sana sandra sara sarah sasha scott sean sharon simba simon sofia sophia
    sophie stacy steph stephen steve stuart susan tanya tara tariq ted tess theo thomas tim tina toby todd tom tommy
    tony tracy tyler vanessa vicky victor vikram wei wendy william yara yasmin yuki yusuf zach zainab zara zoe
""")
_DESCRIPTIONS = listed("""
    psycho macho emo extra mega ultra loco wacko weirdo gaga aggro preggo solo mia anti semi drama trauma alpha latina
    latino filipino filipina iraqi israeli pakistani punjabi bengali saudi somali thai kiwi sunni shia blah meh
""")


def sounds_like_a_name(word: str) -> bool:
    """Few English descriptions end as "Zuleika" and "Kenzo" do."""
    return len(word) > 3 and word.endswith(("a", "i", "o", "ah")) and word not in _DESCRIPTIONS


def is_given_name(name: str) -> bool:
    return fold(name).partition(" ")[0] in _NAMES
