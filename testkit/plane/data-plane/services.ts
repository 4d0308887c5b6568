// Plays kube-proxy. Each Service gets an address, which relays each connection to the next of its ready pods. That address
// also serves as the Service's load balancer, which enforces its source ranges.
import { connect, createServer, type Server, type Socket } from 'node:net';
import type { Client } from '../kube/client.ts';
import { kinds, type KubeObject } from '../kube/objects.ts';
import type { Site } from '../system/site.ts';
import type { Network } from './network.ts';
import { admits } from './source-ranges.ts';

const keyOf = (namespace: string | undefined, name: string) => `${namespace}/${name}`;

export async function playServices(site: Site, kube: Client, network: Network) {
  const slices = new Map<string, KubeObject>();
  const services = new Map<string, { address: string; servers: Map<number, Server>; latest: KubeObject }>();
  const headless = new Set<string>();
  const fromOutside = new Set<Socket>();
  let reachable = true;
  let turn = 0;

  const addressOf = (namespace: string | undefined, name: string) =>
    services.get(keyOf(namespace, name))?.address;

  const slicesOf = (namespace: string | undefined, name: string) =>
    [...slices.values()].filter(
      ({ metadata }) =>
        metadata.namespace === namespace && metadata.labels['kubernetes.io/service-name'] === name,
    );

  function readyPods({ metadata, spec }: KubeObject, servicePort: number) {
    const { name = '' } = spec.ports.find(({ port }: any) => port === servicePort) ?? {};
    return slicesOf(metadata.namespace, metadata.name).flatMap(({ endpoints, ports }) => {
      const port = ports?.find((each: any) => each.name === name)?.port;
      const ready = port ? (endpoints ?? []).filter(({ conditions }: any) => conditions.ready) : [];
      return ready.map(({ addresses }: any) => ({ host: addresses[0], port }));
    });
  }

  function relay(near: Socket, service: KubeObject, port: number): void {
    const isOutside = service.spec.type === 'LoadBalancer';
    const isRefused = isOutside && !(reachable && admits(service, near.remoteAddress ?? ''));
    const pods = isRefused ? [] : readyPods(service, port);
    if (pods.length === 0) return void near.resetAndDestroy();
    const far = connect({ ...pods[turn++ % pods.length], noDelay: true });
    near.on('error', () => {}).on('close', () => far.destroy());
    far.on('error', () => near.destroy());
    near.pipe(far).pipe(near);
    if (isOutside) fromOutside.add(near.on('close', () => fromOutside.delete(near)));
  }

  async function sync(latest: KubeObject, deleted: boolean): Promise<void> {
    const key = keyOf(latest.metadata.namespace, latest.metadata.name);
    const service = services.get(key) ?? { address: await network.addAddress(), servers: new Map(), latest };
    service.latest = latest;
    const ports: number[] = deleted ? [] : latest.spec.ports.map(({ port }: any) => port);
    for (const [port, server] of service.servers) {
      if (!ports.includes(port) && service.servers.delete(port)) server.close();
    }
    for (const port of ports.filter((each) => !service.servers.has(each))) {
      const server = createServer({ noDelay: true }, (near) => relay(near, service.latest, port));
      service.servers.set(port, server.listen(port, service.address));
    }
    if (deleted) services.delete(key);
    else services.set(key, service);
  }

  let queue = Promise.resolve();
  const stops = [
    await kube.watch(kinds.EndpointSlice, (slice, type) =>
      type === 'DELETED' ? slices.delete(slice.metadata.uid) : slices.set(slice.metadata.uid, slice),
    ),
    await kube.watch(kinds.Service, (service, type) => {
      const key = keyOf(service.metadata.namespace, service.metadata.name);
      if (service.spec.clusterIP === 'None')
        return void (type === 'DELETED' ? headless.delete(key) : headless.add(key));
      queue = queue.then(() => sync(service, type === 'DELETED')).catch((error) => site.note(error.message));
    }),
  ];
  site.defer(async () => {
    stops.forEach((stop) => stop());
    await queue;
    for (const { latest } of services.values()) await sync(latest, true);
  });

  return {
    addressOf,
    /** What DNS has for a Service: its address, or if it is headless, those of its ready endpoints. */
    recordsOf(namespace: string, name: string): string[] {
      if (!headless.has(keyOf(namespace, name))) return [addressOf(namespace, name) ?? []].flat();
      return slicesOf(namespace, name)
        .flatMap(({ endpoints }) => endpoints ?? [])
        .flatMap(({ addresses, conditions }) => (conditions.ready ? addresses : []));
    },
    /** Gives a Service another address. The old one refuses new connections. The function that this returns cuts the rest. */
    async move(namespace: string | undefined, name: string): Promise<() => void> {
      const { latest, address } = services.get(keyOf(namespace, name))!;
      await (queue = queue.then(() => sync(latest, true)).then(() => sync(latest, false)));
      return () =>
        fromOutside.forEach((socket) => socket.localAddress === address && socket.resetAndDestroy());
    },
    /** False ends the connections through the cluster's load balancers, and refuses new ones. */
    setReachable(value: boolean): void {
      reachable = value;
      if (!reachable) fromOutside.forEach((socket) => socket.resetAndDestroy());
    },
  };
}
