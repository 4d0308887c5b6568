// The script in a real Envoy, set up as Envoy Gateway would: a filter that each route switches on, and routes named after
// their HTTPRoutes. Behind it is a server that tells what has reached it.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:http2';
import * as contract from '../../../src/gateway/script/contract.ts';
import { gatewayScript } from '../../../src/gateway/script/source.ts';
import { startEnvoy } from '../../../testkit/plane/data-plane/bare-envoy.ts';
import { reservePorts } from '../../../testkit/plane/system/ports.ts';

export const MAX_BYTES = 12 * 1024 * 1024;

/** The first opens every model of the service, and the second only some. */
export const KEY = 'sk-web-app_one';
export const LIMITED_KEY = 'sk-batch_two';

export const hashOf = (bytes: string | Uint8Array) => createHash('sha256').update(bytes).digest('hex');
export const digestOfKey = (key: string) => contract.digestOf(key.slice(3, key.indexOf('_')), hashOf(key));

const typed = (type: string, fields: object) => ({
  '@type': `type.googleapis.com/envoy.extensions.${type}`,
  ...fields,
});
const loopback = (port: number) => ({ socket_address: { address: '127.0.0.1', port_value: port } });

function routesOf(script: string): object[] {
  const forward = {
    route: { cluster: 'server', timeout: '0s' },
    request_headers_to_add: [{ header: { key: contract.CALLER_HEADER, value: contract.CALLER_VALUE } }],
  };
  const answer = (status: number) => ({ direct_response: { status } });
  const keyed = (key: string) => [
    { name: contract.DIGEST_HEADER, string_match: { exact: digestOfKey(key) } },
  ];
  const entry = `team-a/chat${contract.SERVICE_ROUTE_SUFFIX}`;
  const rows: [string, string, object[], object][] = [
    ['team-a/model/rule/0', '/team-a.chat/', [{ name: contract.MODEL_HEADER, present_match: true }], forward],
    [`${entry}/rule/0`, '/team-a.chat/', keyed(KEY), answer(404)],
    [`${entry}/rule/1`, '/team-a.chat/', keyed(LIMITED_KEY), answer(404)],
    [`${entry}/rule/10`, '/team-a.chat/', [], answer(401)],
    // A ModelRoute that is named like a service's HTTPRoute, and one whose path is in another namespace's name.
    [`${entry}/rule/0`, `/${entry}/`, [], forward],
    [`team-b/chat${contract.SERVICE_ROUTE_SUFFIX}/rule/0`, '/team-a.other/', [], forward],
    ['team-a/llama/rule/0', '/', [], forward],
  ];
  const lua = typed('filters.http.lua.v3.LuaPerRoute', { source_code: { inline_string: script } });
  return rows.map(([name, prefix, headers, action]) => ({
    name: `httproute/${name}/match/0/*`,
    match: { prefix, headers },
    typed_per_filter_config: { lua },
    ...action,
  }));
}

/** It takes headers with underscores, which Envoy Gateway would refuse, so that tests can see the script drop them. */
function listenerOf(port: number, script: string): object {
  const manager = typed('filters.network.http_connection_manager.v3.HttpConnectionManager', {
    stat_prefix: 'http',
    http2_protocol_options: {
      initial_stream_window_size: MAX_BYTES,
      initial_connection_window_size: MAX_BYTES,
    },
    route_config: { virtual_hosts: [{ name: 'all', domains: ['*'], routes: routesOf(script) }] },
    http_filters: [
      { name: 'lua', disabled: true, typed_config: typed('filters.http.lua.v3.Lua', {}) },
      { name: 'router', typed_config: typed('filters.http.router.v3.Router', {}) },
    ],
  });
  return {
    address: loopback(port),
    per_connection_buffer_limit_bytes: MAX_BYTES,
    filter_chains: [{ filters: [{ name: 'http', typed_config: manager }] }],
  };
}

export interface Sent {
  path?: string;
  method?: string;
  headers?: Record<string, string>;
  /** A list is sent in chunks, with no Content-Length. */
  body?: string | Uint8Array | Uint8Array[];
  /** The request is left open after its body, so an answer shows that nothing waited for the rest. */
  unfinished?: boolean;
  http2?: boolean;
  /** Goes to a Gateway that is not a front door. */
  plain?: boolean;
}

export async function startGateway(envoy: string) {
  const ports = await reservePorts();
  const [serverPort, plainPort, doorPort] = [ports.next(), ports.next(), ports.next()];
  const server = createServer(async (incoming, response) => {
    const hash = createHash('sha256');
    if (!incoming.url!.endsWith('/at-once')) for await (const chunk of incoming) hash.update(chunk);
    response.end(JSON.stringify({ headers: incoming.headers, bodyHash: hash.digest('hex') }));
  });
  server.keepAliveTimeout = 0;
  await once(server.listen(serverPort, '127.0.0.1'), 'listening');

  const endpoints = [{ lb_endpoints: [{ endpoint: { address: loopback(serverPort) } }] }];
  const static_resources = {
    listeners: [listenerOf(plainPort, gatewayScript()), listenerOf(doorPort, gatewayScript(MAX_BYTES))],
    clusters: [{ name: 'server', load_assignment: { cluster_name: 'server', endpoints } }],
  };
  const running = await startEnvoy(envoy, { static_resources }, doorPort);

  async function send(sent: Sent): Promise<{ status: number; json: any }> {
    const { path = '/team-a.chat/v1/chat/completions', method = 'POST', body = [] } = sent;
    const origin = `http://127.0.0.1:${sent.plain ? plainPort : doorPort}`;
    const length = Array.isArray(body) ? {} : { 'content-length': String(Buffer.byteLength(body)) };
    const headers = { authorization: `Bearer ${KEY}`, ...length, ...sent.headers };
    const session = sent.http2 ? connect(origin) : undefined;
    const outgoing = session
      ? session.request({ ':method': method, ':path': path, ...headers })
      : request(origin + path, { method, headers });
    // Envoy may close the connection on a body that it has refused.
    const answered = once(outgoing, 'response');
    outgoing.on('error', () => {});
    for (const chunk of Array.isArray(body) ? body : [body]) outgoing.write(chunk);
    if (!sent.unfinished) outgoing.end();

    const [response] = await answered;
    const chunks = await (session ? outgoing : response).toArray();
    const text = Buffer.concat(chunks).toString();
    const status = response.statusCode ?? response[':status'];
    if (sent.unfinished || status === 413) outgoing.destroy();
    session?.destroy();
    return { status, json: text.startsWith('{') ? JSON.parse(text) : text };
  }

  return {
    send,
    log: running.log,
    async stop() {
      await running.stop();
      server.closeAllConnections();
      server.close();
      ports.release();
    },
  };
}
