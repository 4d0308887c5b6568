// A stand-in for a model server with OpenAI's API, which takes vLLM's --model, --served-model-name and --port. It writes
// ten tokens a second, so `max_tokens` sets how long an answer takes. `system_fingerprint` is CLUSTER/POD. Like vLLM, it has
// /metrics, and closes a connection that has been idle for 5 s. Every answer has the header `x-received-path`.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

const text = { type: 'string' };
const { values, positionals } = parseArgs({
  options: { model: text, 'served-model-name': text, port: text },
  strict: false,
});
const model = values['served-model-name'] ?? values.model ?? positionals[0];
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

async function chat(request, response) {
  const body = await json(request).catch(() => undefined);
  if (!Array.isArray(body?.messages)) return refuse(response, 400, 'The body must be JSON with `messages`.');
  if (body.model !== model) return refuse(response, 404, `The model \`${body.model}\` does not exist.`);

  metrics.requests_running++;
  response.on('close', () => metrics.requests_running--);
  const created = Math.floor(Date.now() / 1000);
  const answer = (object, choice) => ({
    id: `chatcmpl-${created}`,
    object,
    created,
    model,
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
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  for await (const content of all) response.write(event({ delta: { content } }));
  response.end(`${event({ delta: {}, finish_reason: 'stop' })}data: [DONE]\n\n`);
}

const server = createServer({ requestTimeout: 0, keepAliveTimeout: 5000 }, (request, response) => {
  if (request.headers['x-request-id']) proxyConnections.add(request.socket);
  response.setHeader('x-received-path', request.url);
  switch (`${request.method} ${request.url}`) {
    case 'GET /health':
      return send(response, 200, {});
    case 'GET /metrics':
      return response.end(
        Object.entries(metrics)
          .map(([name, value]) => `${name} ${value}\n`)
          .join(''),
      );
    case 'GET /v1/models':
      response.setHeader('x-received-headers', JSON.stringify(request.headers));
      return send(response, 200, { object: 'list', data: [{ id: model, object: 'model' }] });
    case 'POST /v1/chat/completions':
      return chat(request, response);
    default:
      return refuse(response, 404, 'Not Found');
  }
});
server.on('timeout', (socket) => {
  if (proxyConnections.has(socket)) metrics.idle_proxy_connections_closed++;
  socket.destroy();
});
server.listen(Number(values.port ?? 8000), POD_ADDRESS);
