"""Word lists that tell a fact from a figure of speech."""

from heartkeep.text.words import MONTHS, WEEKDAYS, listed

OCCUPATIONS = listed("""
    accountant actor actress administrator analyst architect artist assistant attorney baker banker barber barista
    bartender builder butcher caregiver carer carpenter cashier chef chemist cleaner clerk coach consultant contractor
    cook counsellor counselor courier dancer dentist designer developer dev director doctor driver editor electrician
    engineer farmer firefighter florist freelancer gardener guard hairdresser illustrator instructor janitor journalist
    lawyer lecturer librarian manager mechanic midwife musician nanny nurse officer painter paralegal paramedic pastor
    pharmacist photographer physio pilot plumber postman professor programmer realtor receptionist recruiter researcher
    salesman scientist secretary server soldier solicitor student surgeon teacher technician therapist trainer
    translator tutor vet veterinarian waiter waitress welder worker writer attendant agent operator owner specialist
""")
OCCUPATION_ENDINGS = ("ologist", "therapist", "iatrist", "ician")

JUDGEMENTS = listed("""
    mess failure loser idiot burden joke disaster wreck nightmare hell fraud waste disappointment jerk pain struggle
    problem issue worst best bad terrible awful horrible useless worthless stupid lousy rubbish crap shit good great
    hard fault lie blur toxic total complete bit little lot only same reason cause kind type way one thing worry concern
    challenge priority blessing difficult mistake big huge constant fear denial misery pieces chaos
""")
STATES = listed("""
    fine ok okay alright sorry sure sad happy glad good great well tired depressed stressed scared worried anxious upset
    angry lonely alone lost done sick ill dead gone here back new ready confused exhausted pregnant single married
    divorced gay trans broke busy crazy dumb ugly lazy fat weak selfish worthless useless stupid nervous bored
    struggling feeling doing going trying dying leaving cheating christian muslim jewish catholic hindu buddhist black
    white asian american british english irish scottish welsh canadian australian indian chinese japanese korean french
    german spanish italian mexican polish russian dutch brazilian african adhd ocd covid christmas thanksgiving god
""")
CALENDAR = frozenset(MONTHS + WEEKDAYS) - listed("april may june august")

NOT_PLACES = listed("""
    fear pain hope shame silence denial constant dread darkness hell misery poverty peace past future head world
    shadow moment state bubble fantasy fog terror regret isolation chaos limbo tears bed couch sofa floor room side
    anxiety despair guilt area place society time age reality
""")
VAGUE = listed("""
    it that this these those you your u him her his them their everything everyone anything anyone nothing something
    someone myself me how when what where why the_way the_idea the_fact the_sound the_thought life my_life us things
    being having feeling all both so very too more much
""")

STATED_ATTRIBUTES = listed("""
    name surname nickname home origin job employer studies school birthday anniversary allergy medication likes goal
    diagnosis age address email pronouns number code password pin type size sign language colour team
""")
"""Whatever follows "my ... is" is a fact if the attribute ends in one of these."""
PASSING_THINGS = listed("""
    life mind head heart brain body mood anxiety depression stress problem issue question point fear worry concern guess
    thought thoughts feeling feelings day week night morning world situation relationship marriage family friends
    house sleep health future past confidence esteem thing fault reason advice answer opinion time struggle hope pain
""")
COLOURS = listed("red orange yellow green blue purple pink brown black white grey gray silver gold teal")

CONDITIONS = listed("""
    adhd ocd ptsd cptsd bpd autism asthma diabetes epilepsy dyslexia arthritis cancer dementia alzheimer's alzheimers
    parkinson's parkinsons bipolar schizophrenia fibromyalgia endometriosis lupus migraines insomnia crohn's pcos ibs
""")
MEDICINES = listed("""
    lithium insulin prozac zoloft lexapro xanax wellbutrin adderall ritalin vyvanse concerta effexor cymbalta valium
    ativan klonopin seroquel abilify lamictal melatonin metformin bupropion buspirone trazodone gabapentin pregabalin
    ibuprofen aspirin warfarin methylphenidate antidepressants beta_blockers levothyroxine lamotrigine
""")
MEDICINE_ENDINGS = (
    "aline",
    "xetine",
    "opram",
    "azepam",
    "zolam",
    "apine",
    "faxine",
    "tyline",
    "olol",
    "pril",
    "statin",
)

EVENTS = listed("""
    interview exam test finals midterm quiz presentation appointment appt surgery operation scan mri biopsy checkup
    check-up wedding funeral meeting review deadline hearing trial audition recital performance concert gig flight trip
    date party birthday anniversary graduation defence defense viva session therapy race marathon match game tournament
    speech pitch procedure results dinner reunion visit holiday vacation move call assessment evaluation consultation
    chemo conference essay thesis assignment first_day last_day court
""")
COPING_THINGS = listed("""
    music exercise yoga meditation therapy prayer tea walk walks run bath shower nap sleep journal podcast blanket air
    breaths breath breathing gym counseling counselling medication routine list playlist water nature dog cat
""")
PASTIMES = listed("""
    piano guitar bass violin viola cello drums flute clarinet saxophone trumpet ukulele harp football soccer tennis
    basketball netball rugby hockey cricket golf volleyball badminton squash chess
""")
HARMFUL_AIMS = listed("die dead kill end hurt harm suicide overdose disappear jump hang starve myself pills")
