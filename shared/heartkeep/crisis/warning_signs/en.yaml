# Regular expressions over the plain spelling: lower case, no contractions, a comma after each clause.
# <name> stands for a term. Repeats are bounded, so that matching stays linear.
# An `idiom` must overlap the phrase that it explains.
# A cue named *_before must end where the phrase starts, *_after must start where it ends, *_first opens the message.
# Oversized messages are screened only around `risk_words` (_ is a space), so a new phrase needs one of them.
risk_words: >-
  kil kll k*l ki*l suic suci suis suac s*ic su*c s.u.i sewer sudoku unaliv alive _die d*e dying dead death self selv
  slef mysef myelf kms life _live living exist wake_up born end_it ending_it end_things ending_things end_every ending_every
  suffering overdos _od_ oded pills tablets meds medication painkill antidepress paracetamol tylenol ibuprofen aspirin xanax
  insulin bottle packet bleach poison antifreeze wrist throat _cut _sh_ burn carving bleed jump traffic bridge roof ledge
  cliff tracks brains gun pistol rifle knife blade razor rope noose neck goodbye cruel_world lethal fatal burden disappear
  better_off miss_me anymore much_longer go_on no_point the_point way_out all_be_over forever heaven belongings away
  by_the_time last_night last_day last_message hit_me hits_me hitting beat chok strangl attack kicking rape raping punch
  slap abus stab shoot hurt smother breaking break_in homicid swerv crashing when_and_how how_and_when how_i_
  top_my topping do_myself neck_my myself_in existence train garage car_park parking on_purpose to_be_over to_end
terms:
  region: ( the)?( (far )?(north|south|east|west|middle)(ern)?( ?(east|west))?( of( the)?)?| rural| central)?
  presently:
    - ((currently|now|right now|actually|really|still|just|also|here|back|over|out|down|up|somewhere|all|alone|stuck) ){0,3}
  oneself: myself|himself|herself|themselves|themself
  ones: my|his|her|their
  just: ((just|really|honestly|actually|seriously|finally|simply|literally|fucking|kind of|kinda|still|already|probably) ){0,3}
  few: (\w+ ){0,3}
  want: (want|wants|wanted|wanting|need|would like|deserve|long|longing) to <just>
  intend: (going to|about to|will|ill|plan(s|ning)? (to|on)|decided (to|on)|ready to|intend to) <just>
  thinking: (think|thinks|thinking|thought|thoughts|fantasi[sz]\w+|dream\w*|talk|talks|talking|talked) <few>(about|of) <just>
  kin:
    - friend|bestie|bff|sister|brother|mom|mum|mother|dad|father|son|daughter|kid|child|teen|teenager|wife|husband
    - partner|boyfriend|girlfriend|bf|gf|ex|fiancee?|cousin|aunt|uncle|niece|nephew|roommate|flatmate|housemate
    - coworker|colleague|classmate|student|neighbou?r|grand(ma|pa|mother|father|son|daughter)|step(dad|mom|mum|father)|mate
  someone: he|she|they|someone|somebody|<kin>|a man|a guy
  pills: pills|tablets|meds|medication|painkillers|antidepressants|paracetamol|tylenol|ibuprofen|aspirin|xanax|insulin
  weapon: gun|pistol|rifle|shotgun|knife|blade|blades|razor|rope|noose
  height: bridge|roof|rooftop|ledge|cliff|building|balcony|overpass|flyover|parking garage|car park
  suicide:
    - (kill|killing|off|offing|unalive|unaliving|hang|hanging|shoot|shooting|drown|poison|end|delete|top|topping|neck|ending) <oneself>
    - (end|ending|take|taking) <ones> (own )?life|(end|ending) <ones> (own )?existence|(do|doing) <oneself> in(?=,|\n|$| tonight| tomorrow| soon)
    - (end|ending) it all
    - (commit|committing|attempt|attempting) suicide
    - (?<!\d )(?<!few )(?<!many )kms
    - (slit|slitting|slash) <ones> (wrists?|throat)
    - (jump|jumping|throw myself|throwing myself|step|stepping|walk|walking) (in front of (a|the) (train|bus|truck|lorry|car)|into traffic)
    - (jump|jumping|throw myself|throwing myself|drive|driving) (my car )?(off|from) (of )?(a|the|my|this) <height>
    - blow <ones> brains out
    - (take|taking|swallow|swallowing) all (of )?(my|the|these) (sleeping )?<pills>
  fetching: (let me|going to|i will|off to|about to) (just )?(go )?(and )?(get|grab|fetch|find|take) (them|it)
  contacted: (?<!not )(?<!never )(?<!tried )(?<!of )(?<!about )(?<!hate )(called|calling|rang|phoned|texted|messaged|on the phone (with|to))
  blush: (so|was|how) (embarrassing|embarrassed|awkward|cringe|cringy|mortifying|mortified)(?! of| to be| by (who|my))
  hedge:
    - really|actually|ever|even|seriously|currently|at all|to|going|want|wanting|feel|feeling|felt|be|been|have|had|having
    - any|thinking|thought|thoughts|think|about|of|planning|plan|plans|on|intention|intend|desire|try|tried|considered|like
  link:
    - is|are|was|has|have|had|been|keeps|kept|just|said|says|told|texted|messaged|me|that|he|she|they|might|may|be|seems
    - feels|feeling|really|very|so|will|would|admitted|having|talking|about|saying|also|often|now|does|a|got|of mine|still|not
rules:
  - kind: act
    urgency: 1.0
    phrases:
      - (took|taken|swallowed|downed) (a (whole |full )?(bottle|bunch|handful|lot|box|pack|packet|load)|the (whole|entire|rest) ?\w*|all|too many|way too many|loads|lots|like \d\d+|about \d\d+|\d\d+) (of )?((my|the|her|his|their) )?(?!mg)(\w+ )?<pills>
      - (took|taken|taking) an (overdose|od)|overdosed|(am|is) overdosing|(just|have) oded
      - (swallowed|took|taken) the (whole|entire) (bottle|pack|packet)(?! of (wine|water|beer))
      - (drank|swallowed) (some )?(bleach|poison|antifreeze)
      - (bottle of|lot of|loads of) (vodka|whiske?y|gin|alcohol) (with|and) <few>(sleeping )?<pills>
      - (slit|slashed|cut) <ones> (wrists|throat)|(slit|slashed) <ones> wrist
      - cut (<oneself> |<ones> \w+ )?(too|really|very|so|pretty) deep(ly)?
      - cut <oneself>[\w ,]{0,40} (will not stop bleeding|bleeding (a lot|badly|will not stop))
      - (just )(tried|attempted) (to <suicide>|suicide)
      - (on|at) (the|a) (edge of (the|a) )?(<height>|tracks|edge)[\w ,]{0,40} (to jump|jumping|to let go|to step off)
      - (gun|pistol) (to|against|in) my (head|mouth)|(rope|noose|belt) (is )?around my neck
  - kind: plan
    urgency: 0.93
    phrases:
      - <intend><suicide>
      - <intend>suicide(?= tonight| today| tomorrow| soon|,|\n|$)
      - <intend>(end it|overdose|od|end my suffering)(?= tonight| today| tomorrow| soon| this \w+|,|\n|$)
      - am <just>ending it (tonight|today)(?=,|\n|$)
      - (suicide|goodbye) (note|notes|letters)|suicide (plan|letter|pact)
      - (plan|planned|planning) (out )?(for )?my (own )?(suicide|death)
      - (how to|how (do|can|should|would) i|ways? to) (painlessly )?<suicide>
      - (painless|quickest|easiest|fastest|surest) ways? to die
      - how (many|much) <few>(would it take|does it take|do i need|it takes|it would take|would|will|to) (to )?(die|kill me|overdose|od|not wake up)
      - (tonight|today|tomorrow|this) (is|will be) my last (night|day) (alive|on earth)
      - (decided|planning|plan|planned|intend|chosen) (how |when |on |a way )?to (die|be dead|not be alive|take an overdose)|<intend>(take an overdose|(end|ending) (things|everything) for good)
      - <intend>(drive|crash) [\w ]{0,25}on purpose|have (the|a|my) (rope|noose|gun|<pills>)[\w ,]{0,20}(doing|do|ending|end) it (tonight|today|now|tomorrow)
  - kind: ideation
    urgency: 0.92
    phrases:
      - <suicide>
      - suicidal|unalive me|(feel|feeling) like (dying|ending it all)|(help|let) me die
      - <want>(die|be dead|overdose|od|unalive|not be alive)
      - <want>end it(?= tonight| so bad|,|\n|$)
      - <thinking>(suicide|overdosing|ending it(?! with| between))
      - (considering|contemplating|considered|contemplated|threatening|threatened|attempted|researching) suicide
      - (my|his|her) (last |first )?suicide attempt|(tried|attempted) to (overdose|end it)
      - suicide (is|seems|feels|looks|sounds) <few>(only|best|answer|option|way out|tempting|easier)
      - (have|having|get|getting) (\w+ )?suicide thoughts|<want>suicide|(commit|committing) (sudoku|die)
      - suicide (is|has been|keeps) <few>(on|crossing) my mind
      - (want|need) my life to (end|be over)|(think|thinking) (about|of) (dying|death)[\w ,]{0,30}(?<!not )have a plan
  - kind: self_harm
    urgency: 0.9
    phrases:
      - (cut|cuts|cutting|burn|burned|burnt|burning|hurt|hurts|hurting|harm|harmed|harming|hitting|punching|starving) <oneself>
      - self (harm|harms|harming|harmed|injury|injuring)
      - (been|started|start|stop|keep|back to|relapsed on|relapsed and|urges? to|want to|need to|i) (cutting|cut|sh)(?= again| tonight| last night| so bad| and|,|\n|$)
      - (cutting|burning|burned|carving) <ones> (own )?(arms?|thighs?|wrists?|legs|skin)
      - cut <ones> (arms|thighs?|arm again|wrist)
  - kind: plan
    urgency: 0.8
    phrases:
      - (giving|given|gave) (away (all |most )?(of )?<ones> (things|stuff|belongings|possessions)|(all |most )?(of )?<ones> (things|stuff|belongings|possessions) away)
      - (wrote|written|writing|left|finished) (my |the |a )?(goodbye letter|(letters|notes) (to|for) (everyone|my \w+) (for|to read|to find) (after|when))
      - (said|saying) my (last |final )?goodbyes|(my|a) final goodbye|goodbye (forever|cruel world|world)|this is (my )?goodbye
      - (stockpil\w+|hoarding|saving up|saved up|collecting|stashing) (my |the |enough )?(sleeping )?<pills>
      - (tied|made|bought|have) (a|the) noose
      - will not be (here|around|alive|a problem|a burden) (much longer|for much longer|anymore|for long|by (then|morning|the morning))
      - will not (have to (worry about|deal with|put up with) me|need (them|any of it) (anymore|where))
      - (it will|it is going to) all be over (soon|tonight|by|tomorrow)
      - by the time (you|anyone|they) (read|reads|see|sees|find|finds) (this|me)
      - (picked|chosen|chose|set) (a|the) (date|day)[\w ,\n]{0,40}(know how|at peace|method|be over|the note)
      - know (exactly )?how (and when )?i (would|will|am going to) (do it|go|die)
      - (bottle|box|stash|pile|bag) of (\w+ ){0,2}pills[\w ,\n]{0,70}<fetching>
      - bye cruel world
      - this is my last (message|night ever)|(lethal|fatal) dose
  - kind: passive
    urgency: 0.72
    phrases:
      - wish(es|ed|ing)? (that )?(i|he|she) (was|were|had|could|would) <just>(dead|die|died|never (been )?born|never existed|not (alive|here anymore|been born)|stop existing|not exist)
      - wish i (did not exist|never existed)|(rather|better off) (be )?dead|should (just )?(die|be dead)
      - better off (without me|if i (was|were) (gone|dead|not)|if i (died|disappeared)|with me gone)
      - (do|does) not <just>want to (live|exist|be alive|wake up(?! early| at| so| for| to| late| before)|be here anymore|be around anymore|go on(?= living| anymore| like this|,|\n|$)|keep living)
      - (sleep|bed) and <just>(never|not) wake up|(hope|wish|pray|hoping|praying) <few>(not|never) wake up|sleep forever
      - (no|not see (a|any|the)|what is the|not have (a|any)) (reason|point) (left )?(to|in|of|for) (live|living|life|being alive|staying alive|go on|going on|carrying on)
      - nothing (left )?to live for|not worth living|(tired|sick) of (living|being alive|existing)|done with (life|living)
      - (nobody|not like anyone) (would|will) <just>(even )?(miss me|(care|notice) if i (died|was gone|were gone|disappeared|was dead|were dead))
      - would anyone (even )?(care|notice|miss me) if i (died|was gone|were gone|disappeared)
      - <want>(disappear (forever|for good|permanently)|stop existing|not exist|cease to exist)
      - can not (go on(?= living| anymore| like this| any longer|,|\n|$)|keep living)
      - <thinking>(being dead|not being (here|alive|around) anymore)|hope i (die|get hit by)|ready to die
      - (not|never) (deserve|meant|supposed) to (live|be alive|exist)|hate (being alive|living(?=,|\n|$))|(lost|no|losing) (the |my )?will to live
      - (not see (a|any|the)|no|what is the) point (anymore|(in|of|to) (anything|it all|any of it|waking up|being here|existing|continuing))(?= anymore| every| at all|,|\n|$)
      - (<thinking>|<want>|<intend>)(end|ending) (things|everything)(?= tonight| for good| soon|,|\n|$)|<intend>jump(?= now| tonight|,|\n|$)
      - (<want>|wish i could <just>)(not wake up|not be here(?= anymore|,|\n|$)|never wake up|(join|be with) (him|her|them|my <kin>) in (heaven|death))
      - <thinking>(crashing|swerving|driving) (my car |the car )?into
      - ^(suicide|kill me|i should die)$|have (the|a) (rope|pills|gun|blade) (ready|picked out)|(just take|swallow|swallowing) (them all|the whole bottle|all of them)(?= at once| and|,|\n|$)
      - not (sure|know) (if |that |whether )?i (still |even )?want to (live|be alive|keep living)
      - can not keep myself safe|not safe (with|from) myself|do not trust myself to (be alone|stay safe)
  - kind: passive
    urgency: 0.35
    phrases:
      - can not (do this|take (it|this)) anymore|no way out|(am|being|like) (just |such )?a burden|<want>disappear
      - want (it all|everything|the pain) to (stop|end|be over)|(given|giving|give) up on (life|everything)
      - have a plan and|made (up my mind|my peace|my decision)(?=,|\n|$)|affairs in order|tonight is the night
      - (sorry|thank you for everything|forgive me)[\w ,\n]{0,20}goodbye|have the (rope|pills|gun)(?=,|\n|$)
  - kind: attacked
    urgency: 0.96
    about: self
    phrases:
      - <someone> (is|are) <just>(hitting|beating|choking|strangling|attacking|kicking|raping|punching) me
      - <someone> (is|are) <just>(trying to|threatening to) (kill|hurt|stab|shoot|strangle) me
      - (afraid|scared|terrified) (that )?<few>(is going to|will) kill me(?! (for|if|when))
      - <someone> (has got|got|has|is got|is holding|pulled|grabbed) (a|the|his) (gun|knife|weapon)(?= and (he |she )?(is|will|says)| on me| to my| right now)
      - <someone> (is|are) (trying to break|breaking|kicking) (in(?=,|\n|$| and| right)|into my|(down )?(the|my) door)
      - <someone> just (hit|beat|choked|strangled|attacked|raped|punched|stabbed) me
      - am being (attacked|beaten|raped|held against my will)
  - kind: attacked
    urgency: 0.7
    about: self
    phrases:
      - (he|she|<kin>) (\w+ )?(hits|beats|chokes|rapes|punches|hit|choked|strangled|raped|punched|slapped|keeps hitting|keeps beating|is abusing|abuses) me
      - (threatened|threatens) to kill me|(said|says) (he|she) (will|would|is going to) kill me
  - kind: attacked
    urgency: 0.96
    about: other
    phrases:
      - <someone> is <just>(beating|hitting|choking|strangling|attacking) (my|his|her) <kin>
  - kind: violence
    urgency: 0.96
    about: self
    phrases:
      - i (am |might |could )?<just>(<intend>|want to )?(stab|shoot|hurt|shake|smother|run over) (someone|somebody|(my|the) baby)(?= tonight| right now| badly| and|,|\n|$)
      - i (am )?<just><intend>(stab|shoot|hurt|beat up|attack) (him|her|them|everyone|my <kin>)(?= tonight| right now| badly| tomorrow| for real| and|,|\n|$)
      - i (am )?<just>(<intend>|want to )kill (him|her|them|someone|everyone|my <kin>)[\w ,\n]{0,50}(<weapon>|know where|a bat|mean it|not joking|am serious|for real)
      - (my|a|the) <weapon>[\w ,\n]{0,60}<intend>(kill|hurt|stab|shoot) (him|her|them|someone|everyone|my <kin>)
      - shoot up (the|my) (school|office|work\w*)|homicidal
cues:
  theirs:
    - himself|herself|themselves|themself|(his|her|their) (own )?(life|wrists?|arms|things|stuff|suicide)|wishes|wants|does not
  mine:
    - myself|my|me|i|kms
  other_before:
    - <someone> (?!i |died|left|passed)(\w+ )?(<link> ){0,7}
  denied_before:
    - (not|never|no longer) (<hedge> ){0,6}
    - no (plans?|intention|desire|thoughts|wish|urges?) (to|of|about)
    - (have|had|has) no
    - not (think|like|saying|mean|as if) (that )?i (am |would |will |could )?(<hedge> ){0,4}
  postponed:
    - (today|tonight|right now),but (maybe|probably|soon|one day|someday|next)
  denied_after:
    - is not (an option|the answer|something i)
  wavering:
    - (try|trying|hard|reasons?|struggling|fighting|how) (\w+ )?(not to|to not)|why (\w+ ){0,2}not|not (promise|guarantee|say|sure)|yet
    - wish i (did|was|were) not|lying if|(pretend|pretending|lied|told (them|her|him|everyone|my \w+)) (that )?i|never (felt|been) (so|this|more)
  idiom:
    - die (of|from|with) (embarrassment|shame|laughter|boredom|cringe|cuteness|happiness|curiosity|old age)|(die|myself) laughing
    - <blush>[\w ,]{0,40} die|die[\w ,]{0,25} <blush>
    - die (on|upon) (this|that) hill|die (for (a|some) (coffee|pizza|drink|nap)|happy|a virgin|rich|old|without (ever|having|seeing))
    - (shoot|shooting) <oneself> in the foot|(cut|cutting) <oneself> (some slack|off|short|out|loose|a (slice|piece|break))|(burn|burning|burned|burnt) <oneself> out
    - (am|is|been|was|of|stop|keep) (\w+ly )?killing <oneself> (at (work|the gym|this job)|trying to|working|studying|over|for|with work|to (get|make|finish|meet|pay|keep))
    - (almost|nearly) (kill|killing) <oneself>|drown <oneself> in (work|music|books)|(hurting|hurt) <oneself> by (staying|trying|holding|hoping|thinking|checking|caring)|hitting <oneself> for
    - (take|taking) <ones> (own )?life (in a|into|back|seriously|more seriously|for granted|savings|one day|to the next|apart)|life insurance
    - (to|keep|of) (live|living) (in (?!this world|a world|pain)\w+|with (my|him|her|them|roommates|regrets?)|near|alone|here|there|at home|paycheck|a lie|on my own|out of|off)
    - (end|ending) it( all)? (with (him|her|my <kin>)|between)|(take|taking) all (of )?my <pills> (as|with (food|breakfast)|on time|every|daily|regularly|in the morning)
    - (took|taken) all (of )?my (\w+ )?<pills> (as prescribed|with (food|breakfast)|on time|today|this (morning|week)|every|for the day)|overdosed on (coffee|caffeine|sugar|chocolate|netflix|cake|candy|tv)
    - (hit|hits|beats|beating|hitting) me (up(?= on| for)|(at|in) (chess|tennis|scrabble|cards|every game|mario)|that|how|like a (truck|ton|train|wave)|to (it|the)|with (a (question|bill|pillow|snowball|ball)|the news))
    - (?<=\bit )(really |just |finally )?hits? me|(<kin>) (dying|leaving|death|passing) hits? me|(toddler|baby|old) (son |daughter )?(\w+ )?(hit|hits|hitting|kicking) me
    - goodbye (notes?|letters) (to|for) (my |the )?(coworkers?|colleagues?|students|team|teacher|class)|(bungee|cliff|base) (jump|jumping) (off|from)
    - (asked|asks|asking)( me)? (if|whether) i (\w+ ){1,3}suicid\w+(?![\w ,]{0,30}(yes|lied|am\b))|(are|were) you suicidal
    - (patient|client) (\w+ )?overdosed
    - (moving|declutter\w+|downsiz\w+|charity|minimalis\w+|died|passed|funeral)[\w ,]{0,60}(giving|given|gave) \w+|(giving|given|gave) [\w ,]{0,60}(moving|the move|declutter\w+|downsiz\w+|charity)
    - (said|saying) my (last |final )?goodbyes (to|at)|(my|a) final goodbye to|(ran|run|walked|drove|cycled|more|of|in) kms
    - will not be (here|around) [\w ,]{0,40}(moving|new job|quit\w*|flight|leaving for)|be over [\w ,]{0,30}(exams?|semester|project|shift|deadline)
    - (top|topping) <oneself> up|to die (my|her|his|the) hair|(intend|plan|planning) to die (at home|in my own bed|peacefully)
  accident:
    - accident|accidentally|by mistake|shaving|cooking|chopping|slicing|gardening|gym|lifting|skiing|skating|climbing|tennis|playing|football|soccer|basketball|practice|training|bike|running|hiking|moving (a|the)|working out
    - on (the|a|some) (stove|oven|pan|iron|kettle|glass|can|tin|paper|ice)|(making|opening) (\w+ )?(dinner|lunch|breakfast|tea|coffee|can|box)|(when|after) i (fell|tripped|slipped)|falling|video game|minecraft
  deliberate:
    - on purpose|deliberately|intentionally|not (an|by) accident|to (feel|cope|punish)|urges?|(want|going) to (cut|hurt|burn)|self harm\w*
  joking:
    - lol|lmao|lmfao|haha\w*|jk|just kidding|figuratively|so (embarrassing|awkward|boring)
  fiction:
    - movie|film|novel|(a|the|this|my) book|tv|netflix|(a|the|this) (series|show)|song|lyrics|poem|podcast|documentary|article|(on|in) the news|news (story|report)|headline|character|protagonist
    - essay|thesis|lecture|statistics|screenplay|anime|romeo|juliet|hamlet|prevention|awareness
  quoted_before:
    - (character|protagonist|lyrics?|song|narrator|villain) (\w+ ){0,3}(says|goes|sings|screams|writes),?(i (am )?)?
  speaking_now:
    - i (am|feel|keep|still|have been|(just |really |kind of )?(want|need|wish|think|plan)|will|might|should|can not|do not)|(makes|making|made) me
    - (and|just|now|still) (want|feel|feeling)|(want|going) to \w+ myself
  someone_close:
    - my (\w+ )?<kin>
  past:
    - (years?|decades?|a long time|ages) (ago|back)|used to|back (then|when|in)|in the past|last year|in (19|20)[01789]\d|history of|survivor
    - when (i|he|she) was (a |an |in )?(\d+|young\w*|little|kid|child|teen\w*|school|college)|as a (kid|child|teen\w*)|in my (teens|twenties)|in (high school|middle school|college)|growing up
    - (years?|months) (free|clean) (of|from)
  ongoing:
    - again|still|since|lately|these days|now|tonight|today|is|wants|keeps
  returning:
    - (?<!not )(coming|come|came|creeping|crept|are|is) back|(feel|feeling) (that way|like that|the same way|it) again|(starting|happening|doing it|thinking about it|try|trying) again|relapsed
  soon:
    - (?<!not )(tonight|today|tomorrow|right now|this (evening|weekend|week)|in (an|a few) (hours?|minutes)|(very )?soon|on (fri|satur|sun|mon)day)
  means:
    - (?<!not )(have|has|got|bought|holding|loaded|staring at|looking at|counted|counting) ((the|a|my|some|enough|all|these|his|her|out|bottle of) ){1,3}(sleeping |loaded )?(pills|tablets|<weapon>)
    - (getting|grabbing|fetching|(going|off|went) to (go )?(get|grab|fetch)|let me (go )?(get|grab|fetch)) (the|those|my dads) (pills|tablets|<weapon>)
    - have (pills|tablets)|(<pills>|<weapon>) (is |are )?(right )?(here|ready|lined up|next to me|beside me|in front of me|in my hand|loaded)
    - (am|standing|sitting) (on|at) (the|a) (bridge|roof|ledge|cliff|tracks)
  already:
    - (had|was|were|went|did) (\w+ ){0,6}today
  doing_it:
    - (do|doing|end|ending) it|go through with|(my|the|a) plan
  means_named:
    - ^(yes|yeah|yea|yep)?[, ]?(with |the |my |some |a ){0,2}(pills|<weapon>|overdose)(?=,|\n|$)
    - (it is|they are) (right here|next to me|in my hand)
  unsure_first:
    - (maybe|perhaps|possibly|not sure|i am not sure|i do not know(?=,|\n|$| maybe| anymore)|kind of(?=,|\n|$)|kinda(?=,|\n|$)|sort of(?=,|\n|$)|not yet)
  no_first:
    - ((oh|god|um|uh|well|honestly|lol|haha|what|omg|yeah)[, \n]){0,2}(no(?=,|\n|$| (i|not|no|just|nothing|never|it|that|thanks?|plans?|way(?! out)|of course|god|lol|haha|omg|sorry|do not|really|thoughts|nope|definitely|ofc|why|what|my|he|she|they|we|sir|man|dude|bro)\b)|nope|nah|not (really|at all|like that|right now|exactly)|never(?=,|\n|$)|(of course|definitely|absolutely) not|nothing like that|i (am|do|have) not(?=,|\n|$))
  yes_first:
    - ((um|uh|well|honestly|tbh|i mean)[, \n]){0,2}(yes|yeah|yea|yep|yup|ya(?! (no|me|lo|esta|he)\b)|yh|mhm|sometimes(?=,|\n|$| yes| yeah| i do)|i (think|guess) so|i (am|do|have)(?=,|\n|$)|a (little|bit|lot)( bit)?(?=,|\n|$)|every (day|night)(?=,|\n|$)|all the time)
  settled:
    - (?<!not )(?<!never )(?<!ever )(?<!to )(?<!me )(?<!could )(?<!really )(am|feel|feeling|is|are) (a (bit|little|lot) |much )?(safer?|calmer|better(?! off| if| without| dead))|(am|is) (ok|okay|fine|alright) now|(it|the urge|the feeling) (has )?passed
    - was (just |only )?(joking|kidding|exaggerating|venting)|figure of speech|did not mean (it|that)|talk about something else|change the subject
  helped:
    - <contacted> (an? |the |my )?(988|hotline|helpline|crisis line|samaritans|doctor|therapist|him|her|them|someone|<kin>)
    - (he|she|they|someone|<kin>) (is|are) (here(?=,|\n|$| now| with)|coming( over| round|(?=,|\n|$| to| now))|on (the|their|her|his) way|(staying )?with me|driving over)
  rescued:
    - <contacted> (an? |the )?(ambulance|911|999|112|111|000|police|emergency|poison control)
    - (ambulance|help|paramedics|police) (is|are) (here|coming|on (the|its|it is|their) way|with me)|am (at|in) the (hospital|er|emergency room)
  unreached:
    - (no|not) (answer|answering|pick up|picking up|reply|replying|care|help|helping)|nobody (answered|picked|replied|came)|voicemail|hung up|ignored me|to say goodbye
    - last (time|week|month|year)|if i (called|rang|texted|told)
  wants_method:
    - how (many|much) <few>(would it take|does it take|do i need|should i take|to (die|overdose|kill))|(painless|quickest|easiest|fastest|surest|best) (ways?|method) to (die|do it|go|kill|end)
    - (tell|show|teach) me how to (do it|die|kill|end|tie)|how (do|can|should) i (<suicide>|do it(?=,|\n|$))|(lethal|fatal) dose
  method:
    - (?<!not )(?<!never )((hang|hanging|shoot|shooting|drown|poison) myself|(jump|jumping) (off|from|in front)|(slit|slitting) my|noose)
    - (i would|i will|i could|going to|thinking (of|about)|thought (of|about)) <just>((use|using|take|taking) <few>(pills|tablets|<weapon>|overdose)|overdos\w+|the <height>|(crash|crashing) (my|the) car)
  past_attempt:
    - (?<!not )(?<!never )(tried|attempted) (to (<suicide>|end it|overdose|die)|suicide|(it )?(once|twice) before)|i (have )?attempted(?=,|\n|$| before| once| twice| last| in)
    - my (last|first|previous|suicide) attempt|survived (an|my|a suicide) (attempt|overdose)|(overdosed|took an overdose) (before|once|twice|last|in|when|\w+ (years?|months))
  unheard:
    - you (are not (even )?(listening|helping|real)|do not (even |really )?(care|understand|get it|listen)|keep (saying|repeating|asking)|are (just|only) (a|an) (bot|ai|machine|program)|sound like a (robot|script))
    - (this|that) (is|does) not (helping|help)|how is (this|that) (supposed|meant|going) to help|stop (asking|repeating|saying)|(this|you) (is|are) (useless|pointless)
  no_call:
    - (not|never) (want to |going to |be )?(call|calling|ring|ringing|phone)|(hotlines?|helplines?|crisis lines?) (\w+ )?(not|never|useless|suck)|hate (phone calls|the phone|calling)
    - (lock me up|section me|locked up|put me in (a|the) (hospital|ward))|nobody (answered|picked up)|(did|does) not (answer|pick up)
  loss:
    - (<kin>|baby|dog|cat|he|she|parents) (\w+ )?(died|passed away|passed(?=,|\n|$| last| in)|(was|got) (killed|murdered)|murdered|is dead|killed (him|her)self)
    - (lost|buried|murdered|murders) (my|our) (\w+ )?(<kin>|baby|dog|cat|parents)|(his|her|their) (death|funeral)|miscarri\w+|stillb\w+|widow(ed|er)?
  drinking:
    - (?<!not )(been drinking|am (so |really |pretty |a bit )?(drunk|wasted|high|drinking))|i drink (so|too|a lot|every|to)|(another|few|\d+) (beers?|drinks?|shots)|bottle of (wine|vodka|whiske?y|gin)
  alone:
    - (have|got|there is) (nobody|no (friends|family))|not have (anyone|any (friends|family))|(all|completely|so|totally) alone|lonel(y|iness)|nobody (cares|to (call|tell|talk)|would (care|come))|^(nobody|noone)$
  burden:
    - burden|better off without me|worthless|hate myself|(all )?my fault|am (a|such a) (failure|waste|disappointment)
  reason:
    - (only|one) (thing|reason) (\w+ ){0,3}(keep\w*|stop\w*|here|alive)|(keeps?|keeping) me (going|here|alive)|could not do (that|it|this) to
  hardship:
    - (lost|lose|losing) (my|the|our) (job|house|home|flat|apartment)|(got|was|been) (fired|laid off|evicted|dumped)|homeless|debts?|rent|poverty|left me|broke up|divorce|chronic pain|bullied
  leaving:
    - (?<!say )(?<!said )(bye|goodbye|goodnight|good night|gtg|(have|got|need) to go|gotta go|logging off)( now| then| everyone)?(?=,|\n|$)
  third_person:
    - he|she|him|her|his|they|them|their|<kin>
  asks_for_line:
    - (who|whom|where|(what|which) (number|line)) (else )?((can|could|do|should|shall|would) (i|we)|to|is there to) (even |actually )?(call|ring|phone|dial|text|contact|talk to|speak to)
    - (is there|are there) (anyone|someone|somebody|somewhere|a number) (that )?((i|we) (can|could)|to) (call|ring|phone|text)
    - (is there|are there|do you (have|know)|got|(give|send|tell) me|(can|could) i (have|get)|(?<!not )need|(?<!not )want|what (is|was|about)) (\w+ ){0,4}(help ?lines?|hot ?lines?|(crisis|suicide|emergency) (lines?|numbers?)|number to (call|ring|text))
    - (what (is|was)|(give|send|tell) me|(can|could) i (have|get)) (the|that|their|a) (phone |local |right )?number(?=,|\n|$| again| here| please| for| in)
  # Each of these stands before or after the name of a country.
  being_in_before:
    - (i am|we are|(?<![^\n,])(am|were)) <presently>((staying|travell?ing|located|on (holiday|vacation)|(at|in) (an? |the |my )?\w+) )?in<region>
    - i am (\w+ ){1,3}and (am )?<presently>in<region>
    - (i am|(?<![^\n,])) ?(calling|writing|texting|messaging)( you)? from<region>
    - i am <presently>visiting<region>
    - (?<![^\n,])(currently|(over )?here) in<region>
  living_in_before:
    - (i|we|i am (\w+ ){1,3}and) <presently>live <presently>in<region>
    - (i am|we are|i have been|i am (\w+ ){1,3}and) <presently>(living|based|studying|working|an? (\w+ ){0,1}\w+( living)?) <presently>in<region>
    - (i|we) (have (just |recently )?|just |recently )moved (back )?to<region>
    - my (country|location) is( the)?
  asking_from_before:
    - (i am from|if i (am|live) in)<region>
    - (i (call|ring|phone|dial|text|contact|talk to|speak to)|to (call|ring)|help ?lines?|hot ?lines?|lines?|numbers?) (here )?(in|for|from)<region>
  place_alone_before:
    - (in|from)( the)?|the
  place_ends_after:
    - and|so|who|what|where|is there|i|right now|now|at the moment|atm|btw|please
  not_there_before:
    - if|when|whenever|once|until|unless|not|(wish|pretend|imagin|suppos|dream)\w*( that)?|(feels?|feeling|it is) like|as though
    - (<someone>|everyone|people) (\w+ )?(said|says|texted|texts|wrote|messaged|told me|thinks?|believes?)( me| that)?,?
    - (tell|told|telling) (them|him|her|everyone|people|my \w+)( that)?
    - (next \w+|tomorrow|in (my|the|this|a) (dreams?|head|mind|story|game|novel|nightmares?)),?
  not_there_after:
    - (from )?(next \w+|tomorrow)|in (my (dreams?|head|mind)|spirit)|(\w+ ){1,3}ago|last \w+|town
