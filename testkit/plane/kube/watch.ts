import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from './connection.ts';
import type { Kind, KubeObject } from './objects.ts';

export type Listener = (object: KubeObject, type: 'ADDED' | 'MODIFIED' | 'DELETED') => void;

export interface Selection {
  namespace?: string;
  /** A label selector, such as `app=envoy,tier!=test`. */
  labels?: string;
}

export const labelQuery = ({ labels = '' }: Selection) => `labelSelector=${encodeURIComponent(labels)}`;

async function* lines(stream: AsyncIterable<string>): AsyncGenerator<string> {
  let rest = '';
  for await (const chunk of stream) {
    const parts = (rest + chunk).split('\n');
    rest = parts.pop() ?? '';
    yield* parts;
  }
}

/**
 * Lists, then watches until `signal` aborts. After a break it lists again and reports the difference,
 * so it outlasts a restart of the API server and waits for a CRD. Resolves after the first try to list.
 */
export function watch(
  connection: Connection,
  kind: Kind,
  selection: Selection,
  listener: Listener,
  signal: AbortSignal,
): Promise<void> {
  const known = new Map<string, KubeObject>();

  function report(object: KubeObject, gone: boolean): void {
    const { uid, resourceVersion } = object.metadata;
    const before = known.get(uid);
    if (gone) known.delete(uid);
    else if (before?.metadata.resourceVersion === resourceVersion) return;
    else known.set(uid, object);
    // Outside the retry loop, which would swallow what the listener throws.
    queueMicrotask(() => listener(object, gone ? 'DELETED' : before ? 'MODIFIED' : 'ADDED'));
  }

  async function follow(listed: () => void): Promise<void> {
    const path = `${await connection.collection(kind, selection.namespace)}?${labelQuery(selection)}`;
    // From the watch cache: on an old etcd, a watch from any newer version may stall.
    const list = await connection.json('GET', `${path}&resourceVersion=0`);
    const present = new Set(list.items.map((item: KubeObject) => item.metadata.uid));
    for (const [uid, object] of known) {
      if (present.has(uid)) continue;
      const { resourceVersion } = list.metadata;
      report({ ...object, metadata: { ...object.metadata, resourceVersion } }, true);
    }
    for (const item of list.items) report({ apiVersion: kind.apiVersion, kind: kind.kind, ...item }, false);
    listed();
    const from = `${path}&watch=true&resourceVersion=${list.metadata.resourceVersion}`;
    const stream = await connection.open('GET', from, { signal });
    for await (const line of lines(stream.setEncoding('utf8'))) {
      const { type, object } = JSON.parse(line);
      if (type === 'ERROR') return;
      report(object, type === 'DELETED');
    }
  }

  return new Promise((listed) => {
    void (async () => {
      while (!signal.aborted) {
        await follow(listed).catch(() => {});
        listed();
        await sleep(500, undefined, { signal }).catch(() => {});
      }
      listed();
    })();
  });
}
