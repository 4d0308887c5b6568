-- The Gateway's script. It does the two things that Envoy cannot: it hashes a request's key, and it finds the model in a
-- request's body. It puts both in headers, and the HTTPRoutes decide the rest. contract.ts has the same rules for them.
--
-- Envoy runs this in LuaJIT, which has no SHA-256 and no JSON. Envoy Gateway first runs it in another Lua, which has no
-- `bit`, and fails every route if that raises an error. So only a request with a key may use `bit`.
--
-- One thread serves many tenants, so every loop here takes time in proportion to the body, whatever that holds.
-- source.ts drops indentation and comments. Keep each comment on a line of its own.

local DIGEST_HEADER, MODEL_HEADER, SCOPE_HEADER = 'x_key_digest', 'x_model', 'x_key_scope'
local HIDE_KEY_HEADER = 'x-hide-key'
local MAX_KEY_LENGTH, DIGEST_LENGTH = 512, 32

-- SHA-256, as FIPS 180-4 defines it.

local INITIAL_HASH = {
  0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
}
local ROUND_CONSTANTS = {
  0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
  0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
  0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
  0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
  0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
  0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
  0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
  0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
}

local function big_endian(number)
  return string.char(bit.rshift(number, 24), bit.rshift(number, 16) % 256, bit.rshift(number, 8) % 256, number % 256)
end

-- Mixes the 64 bytes of `message` that follow `offset` into `hash`.
local function compress(hash, message, offset)
  local band, bnot, bor, bxor, tobit = bit.band, bit.bnot, bit.bor, bit.bxor, bit.tobit
  local lshift, rshift, ror = bit.lshift, bit.rshift, bit.ror
  local words = {}
  for t = 1, 16 do
    local b1, b2, b3, b4 = message:byte(offset + 4 * t - 3, offset + 4 * t)
    words[t] = bor(lshift(b1, 24), lshift(b2, 16), lshift(b3, 8), b4)
  end
  for t = 17, 64 do
    local far, near = words[t - 15], words[t - 2]
    local sigma0 = bxor(ror(far, 7), ror(far, 18), rshift(far, 3))
    local sigma1 = bxor(ror(near, 17), ror(near, 19), rshift(near, 10))
    words[t] = tobit(sigma1 + words[t - 7] + sigma0 + words[t - 16])
  end
  local a, b, c, d, e, f, g, h = unpack(hash)
  for t = 1, 64 do
    local choice = bxor(band(e, f), band(bnot(e), g))
    local majority = bxor(band(a, b), band(a, c), band(b, c))
    local t1 = h + bxor(ror(e, 6), ror(e, 11), ror(e, 25)) + choice + ROUND_CONSTANTS[t] + words[t]
    local t2 = bxor(ror(a, 2), ror(a, 13), ror(a, 22)) + majority
    h, g, f, e = g, f, e, tobit(d + t1)
    d, c, b, a = c, b, a, tobit(t1 + t2)
  end
  local result = { a, b, c, d, e, f, g, h }
  for i = 1, 8 do hash[i] = tobit(hash[i] + result[i]) end
end

local function sha256(text)
  local zeros = (55 - #text) % 64
  local message = text .. string.char(0x80) .. string.char(0):rep(zeros) .. big_endian(0) .. big_endian(8 * #text)
  local hash = { unpack(INITIAL_HASH) }
  for offset = 0, #message - 64, 64 do compress(hash, message, offset) end
  local hex = ''
  for i = 1, 8 do hex = hex .. bit.tohex(hash[i]) end
  return hex
end

-- The key.

local function set_digest(handle)
  -- A client can send these only if an administrator has allowed underscores. Any edit makes Envoy match again.
  for _, header in ipairs({ DIGEST_HEADER, MODEL_HEADER, SCOPE_HEADER }) do
    if handle:headers():get(header) then handle:headers():remove(header) end
  end
  local authorization = handle:headers():get('authorization') or ''
  if handle:headers():get(HIDE_KEY_HEADER) then
    handle:headers():remove(HIDE_KEY_HEADER)
    handle:headers():remove('authorization')
  end
  if authorization:sub(1, 7):lower() ~= 'bearer ' or #authorization > 7 + MAX_KEY_LENGTH then return end
  local key, name = authorization:match('^ *(sk%-([a-z0-9.-]+)_[!-~]+)$', 8)
  if not key then return end
  handle:headers():add(DIGEST_HEADER, sha256(name .. ':' .. sha256(key)):sub(1, DIGEST_LENGTH))
  handle:streamInfo():dynamicMetadata():set('serving-stack', 'caller', name)
end

envoy_on_request = set_digest

-- Only a front door gets the rest of this file. source.ts puts its limit in the next line, or else cuts the script there.
local MAX_REQUEST_BYTES = 0
local MAX_MODEL_BYTES = 1024

-- The model in a JSON body. The model server validates the body, so this only follows its strings and brackets.

local QUOTE, BACKSLASH, COLON, SPACE = ('"\\: '):byte(1, 4)
local OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET = ('{}[]'):byte(1, 4)
local ESCAPED = { b = '\b', f = '\f', n = '\n', r = '\r', t = '\t' }

local function to_utf8(code)
  local function tail(shift) return 0x80 + math.floor(code / 2 ^ shift) % 64 end
  if code < 0x80 then return string.char(code) end
  if code < 0x800 then return string.char(0xc0 + math.floor(code / 2 ^ 6), tail(0)) end
  if code < 0x10000 then return string.char(0xe0 + math.floor(code / 2 ^ 12), tail(6), tail(0)) end
  return string.char(0xf0 + math.floor(code / 2 ^ 18), tail(12), tail(6), tail(0))
end

-- The UTF-16 code unit of a \u escape that starts at `at`, if one does.
local function unit_at(text, at)
  local digits = text:match('^\\u(%x%x%x%x)', at)
  return digits and tonumber(digits, 16)
end

-- Returns what the escape at `at` stands for, and its length.
local function read_escape(text, at)
  local unit = unit_at(text, at)
  if not unit then
    local letter = text:sub(at + 1, at + 1)
    return ESCAPED[letter] or letter, 2
  end
  if unit < 0xd800 or unit > 0xdfff then return to_utf8(unit), 6 end
  local low = unit_at(text, at + 6) or 0
  -- Half of a surrogate pair becomes the replacement character.
  if unit > 0xdbff or low < 0xdc00 or low > 0xdfff then return to_utf8(0xfffd), 6 end
  return to_utf8(0x10000 + (unit - 0xd800) * 0x400 + low - 0xdc00), 12
end

local function unescape(text)
  local pieces, from = {}, 1
  while true do
    local at = text:find('\\', from, true)
    if not at then return table.concat(pieces) .. text:sub(from) end
    local character, length = read_escape(text, at)
    pieces[#pieces + 1] = text:sub(from, at - 1) .. character
    from = at + length
  end
end

-- Where the string that starts at `start` ends: at the next quote with an even number of backslashes before it.
local function end_of_string(json, start)
  local quote = json:find('"', start + 1, true)
  while quote do
    local backslashes = 0
    while json:byte(quote - backslashes - 1) == BACKSLASH do backslashes = backslashes + 1 end
    if backslashes % 2 == 0 then return quote end
    quote = json:find('"', quote + 1, true)
  end
end

local function skip_spaces(json, at)
  while at <= #json and json:byte(at) <= SPACE do at = at + 1 end
  return at
end

-- Whether the string that starts at `start` is "model", of which any letter may be an escape.
local function is_model(json, start)
  local at = start + 1
  for i = 1, 5 do
    local letter = ('model'):byte(i)
    local byte = json:byte(at)
    if byte == letter then
      at = at + 1
    elseif byte == BACKSLASH and unit_at(json, at) == letter then
      at = at + 6
    else
      return false
    end
  end
  return json:byte(at) == QUOTE
end

-- Where the value of the outermost object's "model" starts. Of several the last counts, as it does for a model server.
local function find_model_value(json)
  local at, depth, value = skip_spaces(json, 1), 0, nil
  if json:byte(at) ~= OPEN_BRACE then return nil end
  while at <= #json do
    local byte = json:byte(at)
    if byte == QUOTE then
      local start = at
      at = end_of_string(json, start)
      if not at then return nil end
      if depth == 1 and is_model(json, start) then
        local after = skip_spaces(json, at + 1)
        if json:byte(after) == COLON then value = skip_spaces(json, after + 1) end
      end
    elseif byte == OPEN_BRACE or byte == OPEN_BRACKET then
      depth = depth + 1
    elseif byte == CLOSE_BRACE or byte == CLOSE_BRACKET then
      depth = depth - 1
      if depth == 0 then return value end
    end
    at = at + 1
  end
end

local function model_of_json(json)
  local start = find_model_value(json)
  local stop = start and json:byte(start) == QUOTE and end_of_string(json, start)
  -- An escape takes at most six bytes for each one that it stands for.
  return stop and stop - start - 1 <= 6 * MAX_MODEL_BYTES and unescape(json:sub(start + 1, stop - 1))
end

-- The model in a multipart form, such as an audio upload.

local MAX_BOUNDARY_LENGTH, MAX_PARTS, MAX_PART_HEADER_BYTES = 70, 1024, 1024

-- Whether a part with these headers is the field "model", and not a file.
local function is_model_field(part_headers)
  local _, before = part_headers:lower():find('\r\ncontent-disposition:', 1, true)
  local disposition = before and part_headers:match('^[^\r]*', before + 1) or ''
  return disposition:match(';%s*name="?([^";]*)') == 'model' and not disposition:find(';%s*filename')
end

local function model_of_form(form, boundary)
  if #boundary > MAX_BOUNDARY_LENGTH then return nil end
  local delimiter, model = '\r\n--' .. boundary, nil
  -- The first delimiter needs no line break before it.
  local _, before = form:find(delimiter:sub(3), 1, true)
  for _ = 1, MAX_PARTS do
    if not before then return nil end
    if form:sub(before + 1, before + 2) == '--' then return model end
    local stop, next_before = form:find(delimiter, before + 1, true)
    if not stop then return nil end
    local head = form:sub(before + 1, math.min(stop - 1, before + MAX_PART_HEADER_BYTES))
    local gap = head:find('\r\n\r\n', 1, true)
    if gap and is_model_field(head:sub(1, gap - 1)) then model = form:sub(before + gap + 4, stop - 1) end
    before = next_before
  end
end

local function boundary_of(content_type)
  local lower = content_type:lower()
  local at = lower:find('^multipart/form%-data') and lower:match('boundary="?()')
  return at and content_type:match('^[^";]+', at)
end

-- The request to a ModelService.

-- For a POST to a ModelService that lets its caller in, the value of SCOPE_HEADER.
local function scope_in_service(handle)
  local headers = handle:headers()
  local namespace = headers:get(':method') == 'POST' and headers:get(':path'):match('^/([a-z0-9-]+)%.')
  if not namespace then return nil end
  -- To give the route's metadata, Envoy has to match the request again, now with its digest.
  handle:metadata()
  local owner, rule = handle:streamInfo():routeName():match('^httproute/([^/]+)/[^/]+%.model%-service/rule/([01])/')
  if owner ~= namespace then return nil end
  return rule == '0' and 'all' or headers:get(DIGEST_HEADER)
end

local function refuse(handle, status, message, fields)
  local body = '{"error":{"message":"' .. message .. '","type":"invalid_request_error",' .. fields .. '}}'
  handle:respond({ [':status'] = status, ['content-type'] = 'application/json' }, body)
end

local function set_model(handle, scope)
  -- Envoy itself would answer 413 only once it has read that much.
  if (tonumber(handle:headers():get('content-length') or '') or 0) > MAX_REQUEST_BYTES then
    local message = ('The body is larger than %d bytes.'):format(MAX_REQUEST_BYTES)
    return refuse(handle, '413', message, '"param":null,"code":"request_too_large"')
  end
  local boundary = boundary_of(handle:headers():get('content-type') or '')
  local buffer = handle:body()
  local body = buffer and buffer:length() > 0 and buffer:getBytes(0, buffer:length()) or ''
  local model = (boundary and model_of_form or model_of_json)(body, boundary)
  if not model or #model == 0 or #model > MAX_MODEL_BYTES then
    return refuse(handle, '400', "Name a model in the body's model field.", '"param":"model","code":null')
  end
  local encoded = model:gsub('[^A-Za-z0-9_./-]', function(byte) return ('%%%02X'):format(byte:byte()) end)
  handle:headers():add(MODEL_HEADER, encoded)
  handle:headers():add(SCOPE_HEADER, scope)
end

function envoy_on_request(handle)
  set_digest(handle)
  local scope = scope_in_service(handle)
  if scope then set_model(handle, scope) end
end
