// Sends requests to a route's or a service's endpoint with OpenAI's own client.
import type { LookupFunction } from 'node:net';
import OpenAI from 'openai';
import { Agent, fetch } from 'undici';

/** An entry of a route's `status.endpoints`. */
export interface Endpoint {
  url: string;
  address: string;
}

export interface ClientOptions {
  model: string;
  /** With none, it sends no Authorization header. */
  apiKey?: string;
  /** The certificate authority to trust for HTTPS. */
  ca?: string | Buffer;
  /** The address to connect from, which `dataPlane.addClient` has added. Default: a private one. */
  localAddress?: string;
}

const TOKENS = 15;

const messages = [{ role: 'user' as const, content: 'Say hello.' }];

/** The stand-in model server signs each answer with CLUSTER/POD. */
const clusterOf = (answer: { system_fingerprint?: string }) => answer.system_fingerprint!.split('/')[0];

/** Each request rejects unless its answer is whole, and otherwise gives the name of the cluster that answered. */
export function modelClient({ model, apiKey, ca, localAddress }: ClientOptions) {
  const agents = new Map<string, Agent>();

  function openai({ url, address }: Endpoint): OpenAI {
    // In place of the DNS record that would lead from a listener's hostname to the address.
    const lookup: LookupFunction = (_, { all }, found) =>
      found(null, all ? [{ address, family: 4 }] : address, 4);
    if (!agents.has(address))
      agents.set(address, new Agent({ connect: { ca, lookup }, localAddress, autoSelectFamily: true }));
    return new OpenAI({
      baseURL: url,
      apiKey: apiKey ?? 'unused',
      defaultHeaders: apiKey ? {} : { authorization: null },
      // Retries would hide failures.
      maxRetries: 0,
      fetch: fetch as any,
      fetchOptions: { dispatcher: agents.get(address) as any },
    });
  }

  return {
    openai,

    chat: async (endpoint: Endpoint) =>
      clusterOf(await openai(endpoint).chat.completions.create({ model, messages })),

    /** The headers with which a request reaches the model server. */
    async headersReceived(endpoint: Endpoint): Promise<Record<string, string>> {
      const response = await openai(endpoint).models.list().asResponse();
      return JSON.parse(response.headers.get('x-received-headers')!);
    },

    /**
     * The server sends its headers at once, and then ten tokens a second. `onBegin` gets the cluster when those headers come.
     * If `onToken` returns false, the stream ends there, as a success.
     */
    async stream(
      endpoint: Endpoint,
      tokens = TOKENS,
      onToken: () => unknown = () => {},
      onBegin: (cluster: string) => unknown = () => {},
    ): Promise<string> {
      const request = { model, messages, max_tokens: tokens, stream: true as const };
      const { data, response } = await openai(endpoint).chat.completions.create(request).withResponse();
      onBegin(clusterOf({ system_fingerprint: response.headers.get('x-served-by')! }));
      let received = 0;
      for await (const chunk of data) {
        if (chunk.choices[0].finish_reason ? received === tokens : onToken() === false)
          return clusterOf(chunk);
        received++;
      }
      throw new Error(`The stream from ${endpoint.url} ended after ${received} of ${tokens} tokens.`);
    },

    close: () => Promise.all([...agents.values()].map((agent) => agent.destroy())),
  };
}
