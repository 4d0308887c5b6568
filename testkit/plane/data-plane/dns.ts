// Plays the cluster's DNS, for the names of Services and of the run's load balancers.
import { createSocket } from 'node:dgram';
import type { Site } from '../system/site.ts';

const HEADER_BYTES = 12;
const TYPE_A = 1;
const [FOUND, NO_SUCH_NAME] = [0x8580, 0x8583];
/** A pointer to the question's name, type A, class IN, 5 s to live, and four bytes to follow. */
const RECORD = [0xc0, HEADER_BYTES, 0, TYPE_A, 0, 1, 0, 0, 0, 5, 0, 4];

type Lookup = (namespace: string, service: string) => string[];

/** The names outside any cluster, with their addresses. All the clusters of a process share these. */
export const PUBLIC_NAMES = new Map<string, string>();

/** As a kubelet writes it, but for the pod's own namespace. */
export const resolvConfFor = (server: string) =>
  `nameserver ${server}\nsearch svc.cluster.local cluster.local\noptions ndots:5\n`;

function answer(query: Buffer, lookup: Lookup): Buffer {
  const labels: string[] = [];
  let at = HEADER_BYTES;
  for (; query[at] > 0; at += query[at] + 1) labels.push(query.toString('ascii', at + 1, at + 1 + query[at]));
  const name = labels.join('.').toLowerCase();
  const service = /^([^.]+)\.([^.]+)\.svc\.cluster\.local$/.exec(name);
  const addresses = service ? lookup(service[2], service[1]) : [PUBLIC_NAMES.get(name) ?? []].flat();
  const wanted = query.readUInt16BE(at + 1) === TYPE_A ? addresses : [];

  const header = Buffer.alloc(HEADER_BYTES);
  const fields = [query.readUInt16BE(0), addresses.length > 0 ? FOUND : NO_SUCH_NAME, 1, wanted.length];
  fields.forEach((value, index) => header.writeUInt16BE(value, 2 * index));
  const question = query.subarray(HEADER_BYTES, at + 5);
  const records = wanted.flatMap((address) => [...RECORD, ...address.split('.').map(Number)]);
  return Buffer.concat([header, question, Buffer.from(records)]);
}

export function serveDns(site: Site, address: string, lookup: Lookup): void {
  const socket = createSocket('udp4', (query, from) =>
    socket.send(answer(query, lookup), from.port, from.address, () => {}),
  );
  socket.bind(53, address);
  site.defer(() => socket.close());
}
