-- All that the nodes share in Redis. A call names an operation and the calling node, and takes
-- effect at once or not at all. Each may be repeated, since an answer can be lost.
--
--   nodes          set of the nodes' ids
--   node:ID        a node's lease; whatever names a node that has none is void
--   room:CODE      the room's owner
--   seat:PLAYER    the room that the player entered last, which says whether they still sit there
--   queue          hash of each queued player's ticket
--   lock:PLAYER    "NODE NONCE", while a node changes the player's seat or ticket
--   token:HASH, visitor:PLAYER, photo:ID, upload:ID    values that the database lacks, with an expiry

local node = ARGV[2]
local ops = {}

local NODES, QUEUE = 'tilerace:nodes', 'tilerace:queue'
-- Owners renew these keys. The expiry only clears up after rooms that went without a word.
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

local function owner_of(code)
  return unless_void(redis.call('GET', key('room', code)))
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

function ops.begin(lease_ms, last_term)
  redis.call('SET', key('node', node), '', 'PX', lease_ms)
  redis.call('SADD', NODES, node)
  ops.resign(last_term)
end

-- Returns the live nodes.
function ops.renew(lease_ms)
  redis.call('SET', key('node', node), '', 'PX', lease_ms)
  for _, id in ipairs(redis.call('SMEMBERS', NODES)) do
    if not is_alive(id) then redis.call('SREM', NODES, id) end
  end
  return redis.call('SMEMBERS', NODES)
end

-- Returns seconds and microseconds since 1970.
function ops.time()
  return redis.call('TIME')
end

-- Rooms

-- Returns a room's owner, which is the caller if it had none.
function ops.claim(code)
  local owner = owner_of(code)
  if not owner then redis.call('SET', key('room', code), node, 'EX', KEPT_SECONDS) end
  return owner or node
end

function ops.disclaim(code)
  if owner_of(code) == node then redis.call('DEL', key('room', code)) end
end

-- Returns those of the rooms that no other node owns.
function ops.unowned(...)
  local codes = {}
  for _, code in ipairs({ ... }) do
    if (owner_of(code) or node) == node then table.insert(codes, code) end
  end
  return codes
end

-- Renews a room's key, and points its players to it unless they have gone elsewhere.
function ops.keep(code, ...)
  redis.call('EXPIRE', key('room', code), KEPT_SECONDS)
  for _, player in ipairs({ ... }) do
    if (redis.call('GET', key('seat', player)) or code) == code then
      redis.call('SET', key('seat', player), code, 'EX', KEPT_SECONDS)
    end
  end
end

-- For a room that has closed, so that nobody need ask the database about it.
function ops.unseat(code, ...)
  for _, player in ipairs({ ... }) do
    if redis.call('GET', key('seat', player)) == code then redis.call('DEL', key('seat', player)) end
  end
end

-- Players' places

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

-- Moves two players from the queue to a new room of the caller's, if their tickets still stand.
function ops.pair(code, first, first_ticket, second, second_ticket)
  if owner_of(code) == node then return true end
  if lock_of(first) or lock_of(second) then return false end
  if ticket_of(first) ~= first_ticket or ticket_of(second) ~= second_ticket then return false end
  ops.claim(code)
  put(first, 'seat', code)
  put(second, 'seat', code)
  return true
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

if ARGV[1] ~= 'begin' and not is_alive(node) then
  return redis.error_reply('LAPSED the lease is gone')
end
return ops[ARGV[1]](unpack(ARGV, 3))
