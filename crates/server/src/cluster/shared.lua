-- All that the nodes share in Redis. A call names an operation and the calling node, and takes
-- effect at once or not at all. Each may be repeated, since an answer can be lost.
--
--   nodes          set of the nodes' ids
--   node:ID        a node's lease, which holds its version; whatever names a node that has none is void
--   KIND:ID        the owner of something, such as room:CODE
--   seat:PLAYER    the room that the player entered last, which says whether they still sit there
--   queue          hash of each queued player's ticket
--   lock:PLAYER    "NODE NONCE", while a node changes the player's seat or ticket
--   token:HASH, visitor:PLAYER, photo:ID, upload:ID    values that the database lacks, with an expiry
--   attempts:HASH  empty; it expires when someone's wrong guesses have all been forgiven

local node = ARGV[2]
local ops = {}

local NODES, QUEUE = 'tilerace:nodes', 'tilerace:queue'
-- Owners renew these keys. The expiry only clears up after an owner that died.
local KEPT_SECONDS = 2 * 60 * 60
local LOCK_SECONDS = 10 * 60

local function key(kind, id)
  return 'tilerace:' .. kind .. ':' .. id
end

local function is_alive(id)
  return redis.call('EXISTS', key('node', id)) == 1
end

-- A value that begins with the id of a live node, or else false.
local function unless_void(value)
  return value and is_alive(string.match(value, '%d+')) and value
end

local function owner_of(kind, id)
  return unless_void(redis.call('GET', key(kind, id)))
end

local function lock_of(player)
  return unless_void(redis.call('GET', key('lock', player)))
end

local function ticket_of(player)
  return unless_void(redis.call('HGET', QUEUE, player))
end

-- Leases

function ops.resign(id)
  redis.call('DEL', key('node', id))
  redis.call('PUBLISH', NODES, '')
end

-- Returns an error if a live node has another version.
function ops.check(version)
  for _, id in ipairs(redis.call('SMEMBERS', NODES)) do
    if (redis.call('GET', key('node', id)) or version) ~= version then
      return redis.error_reply('VERSION a node of another version is in the cluster')
    end
  end
end

-- Returns the live nodes.
function ops.renew(version, lease_ms)
  local refusal = ops.check(version)
  if refusal then return refusal end
  redis.call('SET', key('node', node), version, 'PX', lease_ms)
  redis.call('SADD', NODES, node)
  for _, id in ipairs(redis.call('SMEMBERS', NODES)) do
    if not is_alive(id) then redis.call('SREM', NODES, id) end
  end
  return redis.call('SMEMBERS', NODES)
end

function ops.begin(version, lease_ms, last_lease)
  ops.resign(last_lease)
  return ops.renew(version, lease_ms)
end

-- Returns seconds and microseconds since 1970.
function ops.time()
  return redis.call('TIME')
end

-- Ownership

-- Returns the owner of each, which is the caller if it had none. Renews the caller's own.
function ops.claim(kind, ...)
  local owners = {}
  for index, id in ipairs({ ... }) do
    owners[index] = owner_of(kind, id) or node
    if owners[index] == node then redis.call('SET', key(kind, id), node, 'EX', KEPT_SECONDS) end
  end
  return owners
end

function ops.disclaim(kind, ...)
  for _, id in ipairs({ ... }) do
    if owner_of(kind, id) == node then redis.call('DEL', key(kind, id)) end
  end
end

-- Players' places

-- Points players to a room, and returns those who have another place or may be taking one.
function ops.keep_seats(code, ...)
  local elsewhere = {}
  for _, player in ipairs({ ... }) do
    local room = redis.call('GET', key('seat', player))
    if room == code or not (room or ticket_of(player) or lock_of(player)) then
      redis.call('SET', key('seat', player), code, 'EX', KEPT_SECONDS)
    else
      table.insert(elsewhere, player)
    end
  end
  return elsewhere
end

local function put(player, kind, value)
  redis.call('DEL', key('seat', player))
  redis.call('HDEL', QUEUE, player)
  if kind == 'seat' then redis.call('SET', key('seat', player), value, 'EX', KEPT_SECONDS) end
  if kind == 'ticket' then redis.call('HSET', QUEUE, player, value) end
end

-- Returns the player's room and ticket, or nothing while another has the lock.
function ops.lock(player, nonce)
  local own = node .. ' ' .. nonce
  if (lock_of(player) or own) ~= own then return false end
  redis.call('SET', key('lock', player), own, 'EX', LOCK_SECONDS)
  return { redis.call('GET', key('seat', player)), ticket_of(player) }
end

-- `kind` is seat, ticket, nowhere, or same.
function ops.unlock(player, nonce, kind, value)
  if lock_of(player) ~= node .. ' ' .. nonce then return end
  redis.call('DEL', key('lock', player))
  if kind ~= 'same' then put(player, kind, value) end
end

-- Returns up to `count` tickets, picked at random.
function ops.tickets(count)
  local tickets = {}
  for _, player in ipairs(redis.call('HRANDFIELD', QUEUE, count)) do
    local ticket = ticket_of(player)
    if ticket then table.insert(tickets, ticket) else redis.call('HDEL', QUEUE, player) end
  end
  return tickets
end

local function still_stands(player, stamp)
  return not lock_of(player) and string.match(ticket_of(player) or '', '"stamp":(%d+)') == stamp
end

-- Moves two players from the queue to a new room of the caller's, if their tickets still stand.
function ops.pair(code, first, first_stamp, second, second_stamp)
  if owner_of('room', code) == node then return true end
  if not (still_stands(first, first_stamp) and still_stands(second, second_stamp)) then return false end
  ops.claim('room', code)
  put(first, 'seat', code)
  put(second, 'seat', code)
  return true
end

-- Limits on guessing

-- Returns whether one more attempt is within the rate, and with `counts` uses that one up. A call
-- that is repeated counts twice, which only makes the limit stricter.
function ops.attempt(id, every_ms, burst, counts)
  local owed_ms = math.max(redis.call('PTTL', key('attempts', id)), 0) + every_ms
  if owed_ms > every_ms * burst then return 0 end
  if counts == '1' then redis.call('SET', key('attempts', id), '', 'PX', owed_ms) end
  return 1
end

-- Plain values

function ops.get(kind, id)
  return redis.call('GET', key(kind, id))
end

function ops.set(kind, id, value, seconds)
  redis.call('SET', key(kind, id), value, 'EX', seconds)
end

function ops.delete(kind, id)
  redis.call('DEL', key(kind, id))
end

if ARGV[1] ~= 'check' and ARGV[1] ~= 'begin' and not is_alive(node) then
  return redis.error_reply('LAPSED the lease is gone')
end
return ops[ARGV[1]](unpack(ARGV, 3))
