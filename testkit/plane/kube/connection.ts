import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';
import type { Kind } from './objects.ts';

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const isNotFound = (error: unknown) => error instanceof ApiError && error.status === 404;

interface Options {
  body?: unknown;
  type?: string;
  signal?: AbortSignal;
}

/** HTTPS to one API server, and the paths of its kinds. */
export class Connection {
  readonly #agent: Agent;
  readonly #resources = new Map<string, { name: string; namespaced: boolean }>();

  constructor(
    private readonly server: string,
    ca: Buffer,
    private readonly token: string,
  ) {
    this.#agent = new Agent({ keepAlive: true, ca });
  }

  async open(method: string, path: string, { body, type, signal }: Options = {}): Promise<IncomingMessage> {
    const payload = body === undefined ? '' : JSON.stringify(body);
    const headers = {
      authorization: `Bearer ${this.token}`,
      'content-type': type ?? 'application/json',
      'content-length': Buffer.byteLength(payload),
      'user-agent': 'harness',
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(this.server + path, { method, headers, signal, agent: this.#agent }, resolve)
        .on('error', reject)
        .end(payload);
    });
    const status = response.statusCode ?? 0;
    if (status < 300) return response;
    const answer = await text(response);
    const message = answer.startsWith('{') ? JSON.parse(answer).message : answer;
    throw new ApiError(status, `${method} ${path}: ${status} ${message}`);
  }

  async json(method: string, path: string, options?: Options): Promise<any> {
    return JSON.parse(await text(await this.open(method, path, options)));
  }

  /** The path of a kind's collection. A kind that is not served gives a 404. */
  async collection({ apiVersion, kind }: Kind, namespace?: string): Promise<string> {
    const base = apiVersion.includes('/') ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
    if (!this.#resources.has(`${base}/${kind}`)) {
      for (const each of (await this.json('GET', base)).resources) {
        if (!each.name.includes('/')) this.#resources.set(`${base}/${each.kind}`, each);
      }
    }
    const resource = this.#resources.get(`${base}/${kind}`);
    if (!resource) throw new ApiError(404, `${apiVersion} has no kind ${kind}`);
    return `${base}${resource.namespaced && namespace ? `/namespaces/${namespace}` : ''}/${resource.name}`;
  }

  close(): void {
    this.#agent.destroy();
  }
}
