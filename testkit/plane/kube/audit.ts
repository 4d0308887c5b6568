import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';

export const auditPolicy = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [{ level: 'None', users: ['harness', 'system:apiserver'] }, { level: 'Metadata' }],
};

export interface AuditedRequest {
  at: number;
  verb: string;
  uri: string;
  /** The ServiceAccounts of Crossplane and provider-kubernetes appear as `core` and `provider`. */
  user: string;
  /** Whom the user impersonated. */
  as?: string;
  userAgent: string;
  /** The plural, such as `objects`. Discovery requests have none. */
  resource?: string;
  subresource?: string;
  namespace?: string;
  name?: string;
}

type Field = Exclude<keyof AuditedRequest, 'at'>;

/** A window by `Date.now()`, and fields to match: a string in full, or a pattern. */
export type RequestFilter = { since?: number; until?: number } & { [F in Field]?: string | RegExp };

export interface Tally {
  reads: number;
  writes: number;
}

const SHORT_NAMES: Record<string, string> = {
  'system:serviceaccount:crossplane-system:crossplane': 'core',
  'system:serviceaccount:crossplane-system:provider-kubernetes': 'provider',
};

async function* entries(file: string): AsyncGenerator<any> {
  for await (const line of createInterface(createReadStream(file))) {
    try {
      yield JSON.parse(line);
    } catch {
      // Half written.
    }
  }
}

function requestOf(entry: any): AuditedRequest {
  const { resource, subresource, namespace, name } = entry.objectRef ?? {};
  return {
    at: Date.parse(entry.requestReceivedTimestamp),
    verb: entry.verb,
    uri: entry.requestURI,
    user: SHORT_NAMES[entry.user.username] ?? entry.user.username,
    as: entry.impersonatedUser?.username,
    userAgent: entry.userAgent,
    resource,
    subresource,
    namespace,
    name,
  };
}

/** The requests in an audit log, but for watches, leases and the harness's own. */
export async function readRequests(file: string, filter: RequestFilter = {}): Promise<AuditedRequest[]> {
  const { since = 0, until = Infinity, ...fields } = filter;
  const matches = (request: AuditedRequest) =>
    Object.entries(fields).every(([field, wanted]) => {
      const value = request[field as Field] ?? '';
      return typeof wanted === 'string' ? value === wanted : (wanted?.test(value) ?? true);
    });
  const requests: AuditedRequest[] = [];
  for await (const entry of entries(file)) {
    const request = requestOf(entry);
    if (request.verb === 'watch' || request.resource === 'leases') continue;
    if (request.at >= since && request.at < until && matches(request)) requests.push(request);
  }
  return requests;
}

/** The requests that got 403 Forbidden, watches and leases too. */
export async function readForbidden(file: string): Promise<AuditedRequest[]> {
  const requests: AuditedRequest[] = [];
  for await (const entry of entries(file)) {
    if (entry.responseStatus?.code === 403) requests.push(requestOf(entry));
  }
  return requests;
}

export function tally(requests: AuditedRequest[]): Tally {
  const reads = requests.filter(({ verb }) => verb === 'get' || verb === 'list').length;
  return { reads, writes: requests.length - reads };
}

export function tallyBy(requests: AuditedRequest[], field: Field): Record<string, Tally> {
  const values = new Set(requests.map((request) => request[field]));
  return Object.fromEntries(
    [...values].map((value) => [value ?? '', tally(requests.filter((request) => request[field] === value))]),
  );
}
