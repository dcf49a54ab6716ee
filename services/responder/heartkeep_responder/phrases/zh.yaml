# The keys are explained in en.yaml.
heard:
  okay: ["好的。", "嗯，好。", "行。"]
  brief: ["明白了。", "这样啊。", "嗯，知道了。", "原来如此。", "嗯嗯，了解。", "哦，是这样。"]
  told: ["谢谢你告诉我。", "这样我就更了解情况了。", "谢谢你跟我说这些。", "谢谢你让我知道。", "谢谢你愿意和我分享。", "谢谢你说给我听。", "这让我更明白你的情况了。"]
  soft: ["我在听。", "嗯，我听到了。", "你说的我都在认真看。", "我在这儿呢。", "嗯，我听着呢。"]
  tender: ["谢谢你跟我说这么私人的事。", "看得出这对你很重要。", "谢谢你的信任。"]
  update: ["谢谢你告诉我最新的情况。", "哦，原来现在是这样。"]
  unreal: ["我可能没有全看懂，不过我在跟着看。"]
  mild: ["听起来不太容易。", "难怪你会放在心上。", "这确实挺磨人的。", "碰上这种事，是不好受。", "能理解这会影响到你。", "真是难为你了。"]
  heavy: ["听起来真的很难。", "你扛着的东西太重了。", "你正在经历这些，真的很不容易。", "听得出来，这有多难熬。", "这对一个人来说实在太多了。"]
situations:
  grief: ["听到这些我很难过。失去是很沉重的事。", "想念的滋味，有时真的很疼。"]
  illness: ["牵涉到健康的事，总是让人格外揪心。"]
  breakup: ["一段关系出了裂痕，是很疼的。"]
  betrayal: ["信任被动摇，是很伤人的。"]
  job_loss: ["工作没了着落，很多事都会跟着不安稳。"]
  mistreatment: ["这听起来不是小事，我会认真对待。"]
  bullying: ["被那样对待，一定很难受。"]
  self_judgement: ["这样看待自己，心里一定不好受。"]
  panic: ["那种感觉很吓人，也很耗人。"]
  sleep: ["休息不好，做什么都更吃力。"]
  debt: ["钱上的压力，常常会渗进生活的方方面面。"]
  interview: ["这种场合，压力确实不小。"]
  exams: ["好像很多事都系在成绩上，压力确实大。"]
  overwork: ["听起来压在你身上的事太多了。"]
  argument: ["和人闹得不愉快，心里总会堵得慌。"]
  hard_conversation: ["这样的话，确实不好开口。"]
  isolation: ["觉得身边没有人，是很难受的。"]
  motivation: ["连开始都很费劲的时候，真的不好过。"]
  boredom: ["这种时候，时间会过得特别慢。"]
feelings:
  anxiety: ["这确实让人担心。"]
  sadness: ["听起来很让人难过。"]
  overwhelm: ["一下子这么多事，太累人了。"]
  anger: ["这确实让人窝火。"]
  shame: ["能把这些说出来，并不容易。"]
  loneliness: ["听起来挺孤单的。"]
  uncertainty: ["心里没底的感觉，不好受。"]
comfort:
  grief: ["难过没有对错，也没有期限。", "在这里，你不用逞强。"]
  illness: ["在这里，你不用装作没事。"]
  mistreatment: ["没有人应该被伤害，别人怎么做也不是你的错。"]
  self_judgement: ["一个让你难受的念头，并不能定义你是怎样的人。"]
glad:
  news: [{positivity: "这真是个好消息。"}, {positivity: "真替你高兴！"}]
  warm: [{positivity: "听起来不错。"}, {positivity: "这样挺好的。"}]
  eased: [{positivity: "能轻松一点就好。"}]
  quiet: [{positivity: "听到这个真好。"}, {positivity: "那就好。"}]
strategies:
  active_listening:
    move: ["我想好好了解一下。"]
  emotional_validation:
    move: ["你会受影响，是很自然的。", "你不需要为自己的感受找理由。"]
    offer: ["有这样的感受很正常。"]
  empathic_reflection:
    move: ["这件事好像在你心里占了很大的位置。"]
    offer: ["看得出你挺在意的。"]
  companionable_silence:
    move: ["我们可以就这样静静待一会儿。"]
  gentle_guidance:
    move: [{advice: "也许先顾好接下来这一个小时就够了。"}]
    offer: [{advice: "需要的话，我们可以想想下一步，也可以只是聊聊。"}]
  strength_recognition:
    move: [{positivity: "把这些说出口，是需要勇气的。"}]
    offer: [{positivity: "能说出来，本身就不简单。"}]
  positive_reinforcement:
    move: [{positivity: "你没有憋在心里，这很好。"}]
  cognitive_reframing:
    move: [{positivity: "最难的时候看到的，也许还不是全部。"}]
    offer: [{positivity: "哪天想换个角度看看，我们可以一起。"}]
  psychoeducation:
    move: ["压力会消耗睡眠、耐心和注意力，平常的事也会变得更费力。"]
    offer: ["这类事往往比想象中更耗神。"]
  problem_solving:
    move: [{advice: "愿意的话，我们可以把它拆开，先看其中一小块。"}]
    offer: [{advice: "想一起理一理的话，跟我说一声就好。"}]
insight:
  trigger: ["我注意到，聊到{topic}的时候，你常常会更沉重一些。"]
  recovery_curve: [{positivity: "你以往的低落多半在{span}后有所缓解，不过这一次可以慢慢来。"}]
  unusual: ["这次好像比你平时更沉重。"]
  spans: {hours: 几个小时, day: 一天左右, days: 几天}
ask:
  start: ["你最近怎么样？", "今天过得怎么样？"]
  plain: ["想再多说一点吗？", "这件事还有别的想说的吗？", "你自己感觉怎么样？", "愿意多讲讲吗？"]
  anything: ["还有别的想说的吗？"]
  clarify: ["能再跟我多讲一点吗？", "这对你来说是什么感觉？"]
  mild: ["想聊聊这件事吗？", "你还应付得来吗？", "最让你在意的是什么？"]
  hurting: ["现在最难的是什么？", "此刻你最需要什么？"]
  gentle: ["你今天还好吗？", "愿意说一说吗？"]
  direct: ["现在对你影响最大的是什么？"]
  grief: ["愿意跟我讲讲你们的回忆吗？"]
  mistreatment: ["你现在安全吗？"]
  glad: ["你现在心情怎么样？", "最让你开心的是什么？"]
  eased: ["现在感觉怎么样？"]
  repair: ["现在怎样会对你更有帮助？"]
  after_question: ["是什么让你想到这个问题？", "你自己怎么看？"]
  after_advice: ["你觉得这样可行吗？"]
  about:
    plan: ["想到这件事，你是什么心情？"]
    goal: ["目前进展怎么样？"]
    work: ["你觉得还适应吗？"]
    home: ["住得还习惯吗？"]
    health: ["最近这方面怎么样？"]
    past: ["当时你感觉怎么样？"]
    worry: ["你常常想着这件事吗？"]
room:
  start: ["想从哪儿说起都可以。"]
  plain: ["愿意的话，可以再说说。", "你接着说。", "不着急，想说就说。", "说多说少都随你。", "想到什么，随时说。"]
  gentle: ["慢慢来。", "想多说一点的话，我都在。", "在这里不用着急。", "不用说得很有条理。", "想说多少就说多少。", "这件事想聊多久都可以。"]
  no_pressure: ["不想多说也没关系。", "按你的节奏来就好。"]
  glad: ["我很想多听一点。"]
  repair: ["你可以告诉我哪里理解错了，我也可以只听着。"]
  after_thanks: ["继续聊或者先到这儿，都可以。"]
  after_pain: ["还想说的话，我一直在。"]
  after_advice: ["挑对你有用的就好。"]
advice:
  grief: ["我想这件事没有什么正确的做法。眼下能把一天过下来，就已经够了。"]
  illness: ["医生和护士能给出我给不了的建议，没听明白的地方，完全可以请他们再讲一遍。"]
  breakup: ["重要的决定和消息不妨先放一天，再给最难熬的时段安排点事做。"]
  betrayal: ["你不必马上做决定。可以先想想，自己还需要弄清楚什么。"]
  job_loss: ["可以尽早查清自己应得的补偿和补助，找工作只占一天里固定的一段时间。"]
  mistreatment: ["保密的援助机构可以按你的节奏，陪你看看有哪些选择。如果有危险，请马上报警。"]
  bullying: [{writing reaching_out: "可以把发生的事和时间记下来，交给信得过、也帮得上忙的人。"}]
  self_judgement: ["可以试着像对好朋友那样回应这个念头，只看实际发生了什么。"]
  panic: [{breathing: "试着慢慢呼气，呼得比吸得长一些。如果是头一次，或者伴有胸痛，请及时就医。"}]
  sleep: ["躺了很久还睡不着的话，可以起来在暗一点的灯下做点无聊的事，困了再回去。"]
  debt: ["一般先保住房租、吃饭和水电，再尽早和对方商量分期。"]
  interview: ["可以把开头一分钟出声练几遍，再准备两三个例子。"]
  exams: ["可以挑最重要的两块内容，分小段自测，同时保证睡眠。"]
  overwork: ["可以先理清哪些事真的要紧、哪些能等，每天给自己留一段真正的休息。"]
  argument: ["等都冷静下来，可以先说你希望彼此怎样相处，再听听对方的想法。"]
  hard_conversation: ["可以挑个安静的时候，用一句话说出重点，再说你需要什么。"]
  isolation: [{reaching_out: "一点固定的小联系，比如每周一通电话或一节课，往往比一次大的努力更管用。"}]
  motivation: ["可以把第一步缩到很小，只做几分钟，想停就停。"]
  boredom: ["可以给明天安排一件小事，做点什么、学点什么，或者去看看什么。"]
  anxiety: [{breathing: "可以试一两分钟，让呼气比吸气慢一些。"}, "可以把已经知道的和担心的分开，眼下只处理前一种。"]
  sadness: ["今天可以少要求自己一点，做一件平时能让你舒服些的小事。"]
  overwhelm: ["可以只挑今天最要紧的一件事，其余的先放一放。"]
  anger: ["可以先缓一缓再回应，然后想清楚自己要的是什么。"]
  shame: ["如果有需要弥补的，就只做那一件，其余的先放下。"]
  loneliness: [{reaching_out: "可以给合得来的人发条消息，打个招呼就够了。"}]
  uncertainty: ["可以假设自己已经选定了，这样过一天，看看心里是什么感觉。"]
  any: ["可以先分清哪些是自己能掌控的，从其中最小的一件做起。", {reaching_out: "可以跟信任的人说说，并告诉对方你是想要建议，还是只想有人听。"}]
  gentle: ["不妨慢一点，只顾眼前的一小步，不用一下子面对全部。"]
  practical: ["我了解得不够，说不准怎样最好。可以先想清楚你最看重什么，再看哪个选择更合适。"]
  no_more: ["我暂时没有更好的主意，也不想随口乱说。我们可以接着一起想。"]
  topics:
    work: ["可以先挑出工作里你最想改变的一件事，再想想谁能在这件事上帮你。"]
    study: ["不妨只盯住接下来的一项任务，也早点问问老师有哪些办法。"]
    money: ["把实际的数目放在一起，看看哪一笔最先到期，心里会清楚一些。"]
    family: ["和家里人谈的时候，可以挑个平静的时机，只说一件事，从你的感受说起。"]
    romance: ["可以先想清楚自己需要什么，再找个平静的时候直接说出来。"]
    friendship: [{reaching_out: "对朋友，一句简短的真心话，往往比一直等合适的措辞更管用。"}]
    health: ["这值得问问医生，也告诉对方它对你的日常影响有多大。"]
    self: ["可以从很小的事做起：每天做一件照顾自己的事，留意什么时候会轻松一点。"]
questions:
  present: ["在的，我在听。", "嗯，我还在。"]
  name: ["我是一个 AI 伙伴，你想怎么叫我都可以。"]
  privacy: ["你写的内容可能会被服务的运营方保存，所以我不能保证别人一定看不到。你随时可以让我忘掉某件事。"]
  may_talk: ["当然可以，从哪儿说起都行。"]
  help: ["我会尽力。告诉我你想从哪里开始。"]
  abilities: ["我可以听你说，陪你理清思路，你需要时也能出点主意。我是 AI，代替不了专业人士。"]
  harm: ["如果可能有人受伤，包括你自己，请先停一停，把安全放在第一位。"]
  medicine: ["这需要问医生或药师。做任何调整之前，请先问问他们。"]
  diagnosis: ["这个我没法判断，但医生可以，去问一问是很合理的。"]
  professional_help: [{therapy: "如果这件事一直压着你，值得试一试，不必等到最糟的时候。"}]
  self_doubt: ["过得辛苦，并不代表你这个人有问题。"]
  blame: ["我只知道一部分，不过人在难受的时候，常常会把过多的责任揽到自己身上。"]
  normal: ["每个人的反应都不一样，有感受不需要理由。如果和身体有关，医生会比我更清楚。"]
  future: ["以后会怎样，我没法知道，也不想装作知道。悬着的感觉不好受。"]
  their_mind: ["别人心里怎么想，我没法知道，只能猜的感觉也不好受。"]
  decision: ["你比我更了解情况，所以我不替你决定，但我们可以一起权衡。"]
  why_me: ["我也不知道为什么，也许本来就没有一个公平的答案。"]
  opinion: ["我只看到一部分，所以更相信你自己的感觉。"]
  puzzled: ["抱歉，我没说清楚，也可能误会了你的意思。"]
  unknown: ["我很想给你一个答案，可我确实不知道。", "这个我说不准，也不想乱猜。"]
  unclear: ["我可能没弄明白你的问题。换个说法的话，我再试试。", "这个我不太确定该怎么回答，也不想乱猜。"]
social:
  greeting: ["你好。", "你好呀，我在。"]
  how_are_you: ["谢谢关心。我在这儿，随时可以听你说。"]
  thanks: ["不客气。", "不用谢。", "别客气。"]
  apology: ["不用道歉。", "没关系的。"]
  asks_if_real: ["我是 AI，不是真人。我可以听你说、陪你想，但代替不了了解你的人和专业人士。"]
  asks_about_companion: ["我是 AI，没有自己的生活和喜好。"]
  asks_general_question: ["这个我没有可靠的答案，也不想乱猜。", "这个我不知道，不想随便编。"]
  cannot_answer: ["如果你是在问我，这个我不知道，在你说过的话里也没有找到。"]
  insults_companion: ["对不起，我确实会出错。"]
  helped: ["那就好，我很高兴。"]
  did_not_help: ["抱歉，没能帮上忙。"]
  no_advice: ["明白，不提建议了，我只听着。"]
  parting: ["谢谢你和我聊天。"]
  farewell: ["照顾好自己。", "再见，多保重。"]
boundary:
  leave_alone: ["明白，这件事我不提了。", "好，我们不聊这个。"]
  stop: ["明白，我不这样做了。"]
  kept: ["以后我也会注意。"]
  not_kept: ["现在不会保存任何内容，所以之后可能需要你再提醒我。"]
plan:
  opening: 这是你的安全计划。
  warning_signs: "你的预警信号：{entries}。"
  coping_steps: "对你有帮助的事：{entries}。"
  people: "可以联系的人：{entries}。"
  reasons: "支撑你的理由：{entries}。"
  none: 我没有找到已保存的安全计划。你可以在“Safety plan”里写一份，包括预警信号、对你有帮助的事、可以联系的人和支撑你的理由。
memory:
  answer:
    vague: ["这件事以前提到过，不过我不能在这里细说。"]
    topic: ["我们{when}聊过{topic}，不过我不能在这里细说。"]
    label: ["你{when}保存了{label}，不过我不能在这里复述。"]
    exact: ["这是{label}，一字不差：{quoted}"]
    quote: ["你{when}告诉过我：{quoted}"]
    note: ["我{when}记下的是：{quoted}"]
    other: ["{speaker}{when}说过：{quoted}"]
  more:
    quote: ["你还说过：{quoted}"]
  guess:
    exact: ["我不太确定，你指的可能是{label}：{quoted}"]
    quote: ["我不太确定，最接近的是你{when}说的：{quoted}"]
    note: ["我不太确定，最接近的是我{when}记下的：{quoted}"]
    other: ["我不太确定，最接近的是{speaker}{when}说的：{quoted}"]
  doubt:
    quote: ["我不知道你有没有告诉过我。最接近的是你{when}说的：{quoted}"]
    note: ["我不知道你有没有告诉过我。最接近的是我{when}记下的：{quoted}"]
    other: ["我不知道你有没有告诉过我。最接近的是{speaker}{when}说的：{quoted}"]
  mention:
    vague: ["类似的事，以前好像也提到过。"]
    topic: ["我记得我们{when}也聊过{topic}。"]
    label: ["你在我这里存过{label}，想看随时可以问我。"]
    exact: ["也许用得上，这是{label}：{quoted}"]
    quote: ["也许和这有关，你{when}说过：{quoted}"]
    note: ["也许和这有关，我{when}记下过：{quoted}"]
  opener:
    vague: ["之前聊的时候，你心里有件事。"]
    topic: ["我们{when}聊过{topic}。"]
    quote: ["你{when}跟我说过：{quoted}"]
    note: ["我{when}记下过：{quoted}"]
  labels: {grounding_phrase: 让你安心的那句话, communication_script: 你准备好的说法, coping_strategy: 你说过有用的办法, other: 你让我记住的内容}
  topics: {work: 工作, study: 学业, money: 钱的事, family: 家里的事, romance: 感情, friendship: 朋友, health: 健康, self: 你的感受, everyday: 日常的事}
  falls_on: 算下来大约是{day}。
  changed_since: 这后来有了变化。
  never_told: ["我没有找到相关的记录，你好像还没有告诉过我。", "我查过了，你应该还没有告诉过我。"]
  unavailable: 我现在读取不了记忆，也不想乱猜。请过一会儿再问我。
  memory_off: 你的记忆功能已关闭，所以我查不了。可以在设置里打开。
  withheld: 这个我不能在这里复述。我保存的内容，你都可以在记忆列表里看到。
  remembered: ["好的，我会记住。", "嗯，我记住了。"]
  remembered_exactly: ["好的，我会一字不差地记住。"]
  cannot_remember: 我现在不会保存任何内容，所以之后没法想起来。
  forgotten: 好的，我已经忘记了，相关的话也删除了。
  forgotten_everything: 好的，你告诉过我的一切都已经删除。
  forgotten_aside: 你让我忘掉的内容，我也已经删除了。
  removed: ["共 1 条记忆。", "共 {count} 条记忆。"] # One, then several.
  for_good: 已永久删除。
  nothing_found: 我没有找到相关的记录，所以什么都没有删除。换个说法，我可以再找找。
  ambiguous: 符合的不止一件事，所以我还没有删除。你指的是哪一件？请加上一两个细节，再让我忘掉它。
  needs_confirmation: 这会删除你告诉过我的一切，而且无法恢复。你确定吗？回答“是”，我就删除。
  cancelled: 好的，我什么都没有删除，一切照旧。
  cannot_forget: 我现在读取不了记忆，所以还没有删除。请过一会儿再跟我说一次。
outreach:
  first: ["你好，欢迎你。今天想聊点什么？"]
  first_unasking: ["你好，欢迎你。想从哪儿说起都可以。"]
  hello: ["你好，又见面了。", "欢迎回来。"]
  plain: ["今天还好吗？", "这段时间过得怎么样？"]
  leave_open: ["接着聊那件事，或者说点别的，都可以。"]
  ask:
    passed: ["愿意说的话，后来怎么样了？"]
    today: ["没记错的话就是今天。你还好吗？"]
    near: ["好像快到了。你现在感觉怎么样？"]
    goal: ["最近进展怎么样？"]
    open: ["想接着聊那件事，还是说点别的？"]
  check_in:
    gentle_unresolved_followup: ["来问候一声。想聊的话，随时都可以。"]
    coping_strategy_checkin: [{advice: "小小提醒一下，可以的话，今天给自己留一点时间。"}, "只是问候一声，不用回复。"]
    goal_progress_checkin: ["打个招呼。想聊聊近来的进展，随时都可以。"]
    soft_return: ["只是打个招呼，不用回复。"]
dates:
  today: 今天
  yesterday: 昨天
  this_year: "{month}{day}日"
  earlier: "{year}年{month}{day}日"
  in_full: "{month}{day}日（{weekday}）"
  first: "1"
  months: [1月, 2月, 3月, 4月, 5月, 6月, 7月, 8月, 9月, 10月, 11月, 12月]
  weekdays: [星期一, 星期二, 星期三, 星期四, 星期五, 星期六, 星期日]
marks: {quote: "“{words}”", stop: "。", comma: "、"}
