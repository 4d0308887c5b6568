// One cluster's network: a bridge inside the run's network namespace, from which no route leads out.
import { execFile } from 'node:child_process';
import { readlinkSync } from 'node:fs';
import { promisify } from 'node:util';
import { eventually } from '../eventually.ts';
import { Program } from '../system/program.ts';
import type { Site } from '../system/site.ts';

export type Network = Awaited<ReturnType<typeof openNetwork>>;

/** Runs commands of `ip`. `enter` is the prefix that takes them into a pod's namespace. */
async function ip(commands: string[], enter: string[] = []): Promise<void> {
  const [program, ...args] = [...enter, 'ip', '-batch', '-'];
  const running = promisify(execFile)(program, args);
  running.child.stdin!.on('error', () => {}).end(`${commands.join('\n')}\n`);
  await running;
}

/** `id` is one of the cluster's ports. No other cluster of the run has it, so it gives the subnet and the links' names. */
export async function openNetwork(site: Site, id: number) {
  const subnet = `10.${128 + (id >> 8)}.${id & 255}`;
  const [bridge, node] = [`br${id}`, `${subnet}.1`];
  await ip([
    // With no MAC address of its own, a bridge changes it as pods come and go.
    `link add name ${bridge} address 02:00:00:00:00:01 type bridge`,
    `address add ${node}/24 dev ${bridge}`,
    `link set ${bridge} up`,
  ]);
  site.defer(() => ip([`link delete ${bridge}`]));

  const free = Array.from({ length: 253 }, (_, index) => `${subnet}.${index + 2}`);
  function take(): string {
    const address = free.shift();
    if (!address) throw new Error(`The subnet ${subnet}.0/24 is full.`);
    return address;
  }

  let links = 0;
  return {
    /** Where pods reach the plane's own servers. */
    node,

    /** A further address for the plane's own servers, such as a Service's. */
    async addAddress(): Promise<string> {
      const address = take();
      await ip([`address add ${address}/32 dev ${bridge}`]);
      return address;
    },

    /** While `lost` is true, every packet to or from one of those addresses is dropped, with no answer. */
    setLost: (address: string, lost: boolean) =>
      ip(
        lost
          ? [`address delete ${address}/32 dev ${bridge}`, `route add blackhole ${address}/32`]
          : [`route delete blackhole ${address}/32`, `address add ${address}/32 dev ${bridge}`],
      ),

    /** An address for a client to connect from, such as a public one. It exists only in the run's network namespace. */
    async addClient(address: string): Promise<string> {
      await ip([`address replace ${address}/32 dev ${bridge}`]);
      return address;
    },

    /** A network namespace for one pod. `enter` is the prefix of a command that runs in it. */
    async addSandbox(name: string) {
      const holder = new Program(site, `${name}-sandbox`, () => ({
        command: ['unshare', '--net', 'sleep', 'infinity'],
      }));
      await holder.start();
      const namespaceOf = (pid: unknown) => readlinkSync(`/proc/${pid}/ns/net`);
      await eventually(() => namespaceOf(holder.pid) !== namespaceOf('self'), 60_000, 'a namespace', 20);

      const [address, link] = [take(), `v${id}-${++links}`];
      const enter = ['nsenter', `--target=${holder.pid}`, '--net'];
      await ip([
        `link add name ${link} type veth peer name eth0 netns ${holder.pid}`,
        `link set ${link} master ${bridge} up`,
      ]);
      // The route lets a front door reach the load balancers of the run's other clusters.
      const inside = ['link set lo up', `address add ${address}/24 dev eth0`, 'link set eth0 up'];
      await ip([...inside, `route add default via ${node}`], enter);
      async function remove(): Promise<void> {
        await holder.stop();
        free.push(address);
      }
      return { address, enter, remove };
    },
  };
}
