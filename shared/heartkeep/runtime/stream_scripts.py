"""The Lua that writes to the streams, and keeps each one's index of users in step with it.

An index is a sorted set of "USER ENTRY_ID", read by prefix, since a user id has no spaces. Its member with no user is
the last entry that it covers. It catches up from there, so it takes in entries whoever wrote them, and if it is lost
it is built again.

Every script is given the ids of recent events as its first key, and then each stream with its index. None handles more
than a batch, because Redis serves nobody else meanwhile.
"""

BATCH = 200

_INDEX = (
    f"local batch = {BATCH}"
    + """
local function members_of(index, user)
  return redis.call('ZRANGEBYLEX', index, '[' .. user .. ' ', '(' .. user .. '!', 'LIMIT', 0, batch)
end

local function each_member(entries, act)
  for _, entry in ipairs(entries) do
    for place = 1, #entry[2], 2 do
      if entry[2][place] == 'user_id' then act(entry[2][place + 1] .. ' ' .. entry[1]) end
    end
  end
end

local function catch_up(stream, index)
  local mark = members_of(index, '')[1]
  local entries = redis.call('XRANGE', stream, mark and '(' .. mark:sub(2) or '-', '+', 'COUNT', batch)
  if #entries > 0 then
    each_member(entries, function(member) redis.call('ZADD', index, 0, member) end)
    if mark then redis.call('ZREM', index, mark) end
    redis.call('ZADD', index, 0, ' ' .. entries[#entries][1])
  end
  return #entries < batch
end
"""
)

# Takes the time, and the events as JSON.
PUBLISH = (
    _INDEX
    + """
local written = {}
for _, event in ipairs(cjson.decode(ARGV[2])) do
  if redis.call('ZADD', KEYS[1], 'NX', ARGV[1], event.id) == 1 then
    redis.call('XADD', KEYS[event.stream], '*', unpack(event.fields))
    written[event.stream] = true
  end
end
for stream in pairs(written) do catch_up(KEYS[stream], KEYS[stream + 1]) end
"""
)

# The others take one stream, and give how many entries they removed and whether they have finished.

# Takes the user, the id of their erasure and the consumers' group.
PURGE = (
    _INDEX
    + """
-- Another sender has finished first, and what is there now is the erasure and what came after it.
if redis.call('ZSCORE', KEYS[1], ARGV[2]) then return {0, true} end
if not catch_up(KEYS[2], KEYS[3]) then return {0, false} end
local members, removed = members_of(KEYS[3], ARGV[1]), 0
for _, member in ipairs(members) do
  local id = member:sub(#ARGV[1] + 2)
  -- Redis 6.2 would keep it pending for ever.
  redis.call('XACK', KEYS[2], ARGV[3], id)
  removed = removed + redis.call('XDEL', KEYS[2], id)
  redis.call('ZREM', KEYS[3], member)
end
return {removed, #members < batch}
"""
)

# Takes the last millisecond to drop.
TRIM = (
    _INDEX
    + """
local entries = redis.call('XRANGE', KEYS[2], '-', ARGV[1], 'COUNT', batch)
each_member(entries, function(member) redis.call('ZREM', KEYS[3], member) end)
redis.call('XTRIM', KEYS[2], 'MAXLEN', redis.call('XLEN', KEYS[2]) - #entries)
return {#entries, #entries < batch}
"""
)

CATCH_UP = _INDEX + "return {0, catch_up(KEYS[2], KEYS[3])}"
