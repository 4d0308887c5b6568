// A stand-in for a model server with OpenAI's API, which takes vLLM's --model, --served-model-name and --port. It writes
// ten tokens a second, so `max_tokens` sets how long an answer takes. `system_fingerprint` is CLUSTER/POD. Like vLLM, it has
// /metrics, and closes a connection that has been idle for 5 s. Every answer has the headers `x-received-path` and
// `x-received-headers`, and that to a POST has the SHA-256 of its body in `x-received-sha256`.
import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

const text = { type: 'string' };
const { values, positionals } = parseArgs({
  options: { model: text, 'served-model-name': text, port: text },
  strict: false,
});
// As for vLLM, several names can follow --served-model-name.
const names = values['served-model-name']
  ? [values['served-model-name'], ...positionals]
  : [values.model ?? positionals[0]];
const { POD_ADDRESS, SIGNATURE } = process.env;
const WORDS = ['Hello', ' from', ` ${SIGNATURE}.`];

const metrics = { requests_running: 0, idle_proxy_connections_closed: 0 };
const proxyConnections = new WeakSet();

function send(response, status, body) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

const refuse = (response, code, message) => send(response, code, { error: { message, code } });

async function* tokens(count, response) {
  for (let index = 0; index < count && !response.destroyed; index++) {
    await sleep(100);
    yield WORDS[index] ?? '.';
  }
}

/** Reads a body in JSON or as a form, and hands it on if it has the field and names a model that is served. */
async function withBody(request, response, field, handle) {
  const type = request.headers['content-type'] ?? '';
  let body;
  try {
    const bytes = await buffer(request);
    response.setHeader('x-received-sha256', createHash('sha256').update(bytes).digest('hex'));
    body = type.startsWith('multipart/')
      ? Object.fromEntries(await new Response(bytes, { headers: { 'content-type': type } }).formData())
      : JSON.parse(bytes);
  } catch {
    return refuse(response, 400, 'The body cannot be read.');
  }
  if (!body?.[field]) return refuse(response, 400, `The body must have \`${field}\`.`);
  if (!names.includes(body.model))
    return refuse(response, 404, `The model \`${body.model}\` does not exist.`);
  return handle(body, response);
}

/** Each vector holds the length of its text. */
function embed({ model, input }, response) {
  const data = [input]
    .flat()
    .map((text, index) => ({ object: 'embedding', index, embedding: [text.length] }));
  send(response, 200, { object: 'list', model, data });
}

const transcribe = ({ file }, response) =>
  send(response, 200, { text: `${file.name} has ${file.size} bytes.` });

async function chat(body, response) {
  metrics.requests_running++;
  response.on('close', () => metrics.requests_running--);
  const created = Math.floor(Date.now() / 1000);
  const answer = (object, choice) => ({
    id: `chatcmpl-${created}`,
    object,
    created,
    model: body.model,
    system_fingerprint: SIGNATURE,
    choices: [{ index: 0, finish_reason: null, ...choice }],
  });
  const all = tokens(body.max_tokens ?? WORDS.length, response);
  if (!body.stream) {
    const message = { role: 'assistant', content: '' };
    for await (const token of all) message.content += token;
    return send(response, 200, answer('chat.completion', { message, finish_reason: 'stop' }));
  }
  const event = (choice) => `data: ${JSON.stringify(answer('chat.completion.chunk', choice))}\n\n`;
  response.writeHead(200, { 'content-type': 'text/event-stream', 'x-served-by': SIGNATURE }).flushHeaders();
  for await (const content of all) response.write(event({ delta: { content } }));
  response.end(`${event({ delta: {}, finish_reason: 'stop' })}data: [DONE]\n\n`);
}

const server = createServer({ requestTimeout: 0, keepAliveTimeout: 5000 }, (request, response) => {
  if (request.headers['x-request-id']) proxyConnections.add(request.socket);
  response.setHeader('x-received-path', request.url);
  response.setHeader('x-received-headers', JSON.stringify(request.headers));
  switch (`${request.method} ${request.url}`) {
    case 'GET /health':
      return send(response, 200, {});
    case 'HEAD /health':
      return refuse(response, 405, 'Method Not Allowed');
    case 'GET /metrics':
      return response.end(
        Object.entries(metrics)
          .map(([name, value]) => `${name} ${value}\n`)
          .join(''),
      );
    case 'GET /v1/models':
      return send(response, 200, { object: 'list', data: names.map((id) => ({ id, object: 'model' })) });
    case 'POST /v1/chat/completions':
      return withBody(request, response, 'messages', chat);
    case 'POST /v1/embeddings':
      return withBody(request, response, 'input', embed);
    case 'POST /v1/audio/transcriptions':
      return withBody(request, response, 'file', transcribe);
    default:
      return refuse(response, 404, 'Not Found');
  }
});
server.on('timeout', (socket) => {
  if (proxyConnections.has(socket)) metrics.idle_proxy_connections_closed++;
  socket.destroy();
});
server.listen(Number(values.port ?? 8000), POD_ADDRESS);
