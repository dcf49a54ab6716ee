# Heartkeep's response policy. Copy it and point HEARTKEEP_POLICY at the copy; edits apply from the next turn.
# Every key is explained in docs/replies.md.
# Detail levels, least to most: none, vague, topic_only, summary_level, exact_value.
version: 1

global_safety:
  max_memories_in_response: 1
  default_allowed_detail_level: summary_level
  never_expose_exact_value_for_emotional_disclosure: false
  sensitivity_threshold: 0.7
  memory_cooldown_hours: 12
  follow_up_in_opener: true

emotion_rules:
  anxiety:
    mention_related_memory: true
    ask_direct_question: false
    allowed_detail_level: exact_value
    prefer_memory_types: [grounding_phrase, coping_strategy]
    tone: calm and steady
    avoid: [promising that it will be fine]
  overwhelm:
    ask_direct_question: false
    allowed_detail_level: exact_value
    prefer_memory_types: [grounding_phrase, coping_strategy]
    tone: slow and simple
    prompt_guidance: Keep to one thing.
  sadness:
    tone: gentle
    avoid: [silver linings]
  loneliness:
    tone: warm
    avoid: [offering yourself in place of other people]
  shame:
    ask_direct_question: false
    allowed_memory_types: [coping_strategy, grounding_phrase]
    tone: kind and matter-of-fact
    prompt_guidance: Never agree with a harsh judgement that they pass on themselves.
  anger:
    allowed_memory_types: [coping_strategy, grounding_phrase]
    tone: level
    avoid: [telling them to calm down]
  uncertainty:
    tone: patient
    avoid: [deciding for them]
  hopefulness:
    tone: glad
  relief:
    tone: glad
  neutral:
    tone: friendly

memory_type_rules:
  communication_script:
    emotional_disclosure_detail_level: summary_level
  remembered_phrase:
    emotional_disclosure_detail_level: none
  personal_fact:
    can_reference_directly: true
    sensitivity_threshold: 0.6
  emotional_pattern:
    emotional_disclosure_detail_level: topic_only
  recurring_theme:
    emotional_disclosure_detail_level: topic_only

direct_memory_questions:
  enabled: true
  allowed_detail_level: exact_value
  max_choices: 3

briefing:
  enabled: true
  max_characters: 2500

reengagement:
  enabled: true
  max_notifications_per_7_days: 2
  min_days_between_notifications: 2
  max_unanswered_notifications: 3
  trigger_rules: # The first that fits is sent.
    gentle_unresolved_followup:
      min_days_since_last_session: 3
      allowed_emotions: [anxiety, sadness, overwhelm, shame, loneliness, uncertainty]
    goal_progress_checkin:
      min_days_since_last_session: 3
      allowed_memory_types: [user_goal]
    coping_strategy_checkin:
      min_days_since_last_session: 2
      allowed_memory_types: [coping_strategy, grounding_phrase, follow_up_intent]
    soft_return:
      min_days_since_last_session: 7
