import { once } from 'node:events';
import { connect } from 'node:http2';
import type { ConnectionOptions } from 'node:tls';
import { encodeRequest, RUN_FUNCTION } from '../../../testkit/support/server.ts';

export const STACK = {
  meta: { tag: 'tag' },
  input: { apiVersion: 'servingstack.fn.crossplane.io/v1alpha1', kind: 'Stack' },
  observed: {
    composite: {
      resource: {
        apiVersion: 'inference.fn.crossplane.io/v1alpha1',
        kind: 'ServingStack',
        metadata: { name: 'east', namespace: 'default' },
        spec: { secrets: [{ type: 'Kubeconfig', name: 'workload', key: 'kubeconfig' }] },
      },
    },
  },
};

/** What the answer to STACK must hold. */
export const SERVED = {
  meta: { tag: 'tag' },
  desired: { resources: { 'provider-config-kubernetes': { resource: { kind: 'ProviderConfig' } } } },
};

export const HEADERS = {
  ':method': 'POST',
  ':path': RUN_FUNCTION,
  'content-type': 'application/grpc',
  te: 'trailers',
};

/** STACK behind gRPC's prefix: a flag for compression, and the length. */
export const FRAMED = Buffer.concat([Buffer.alloc(5), encodeRequest(STACK)]);
FRAMED.writeUInt32BE(FRAMED.length - 5, 1);

/** A call for STACK of which the server has received all but the last byte. */
export async function beginCall(address: string, tls?: ConnectionOptions) {
  const session = connect(`${tls ? 'https' : 'http'}://${address}`, tls).on('error', () => undefined);
  const stream = session.request(HEADERS);
  let status: string | undefined;
  const note = (headers: any) => (status ??= headers['grpc-status']);
  stream
    .on('response', note)
    .on('trailers', note)
    .on('error', () => undefined)
    .resume();
  await once(session, 'connect');
  await new Promise((resolve) => stream.write(FRAMED.subarray(0, -1), resolve));
  // Frames are handled in order, so the answer to a ping shows that the call has arrived.
  await new Promise((resolve) => session.ping(resolve));
  const closed = new Promise<string | undefined>((resolve) => {
    stream.on('close', () => {
      session.close();
      resolve(status);
    });
  });
  /** `closed` resolves to the gRPC status, if one came. */
  return { stream, closed, lastByte: FRAMED.subarray(-1) };
}
